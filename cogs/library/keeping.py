"""`/library save` and `/library remove`."""

from collections.abc import Mapping
from typing import Any

from bot.rules.errors import Illegal, NotAllowed, Unknown, quoted
from bot.rules.names import counted, fold, unknown, valid_name
from bot.table.card import Card, code, lines, player
from bot.table.libraries.documents import SAVED
from bot.table.table import Table
from cogs.library import reports, rights
from cogs.ui.delivery.call import Call
from cogs.ui.option_text import Suggestions
from cogs.ui.reply import Reply


async def save(call: Call, typed: str, name: str) -> None:
    rights.check_place(call.interaction)
    table = await call.look()
    holding = table.roster.find_own(typed)
    if holding.owner != table.actor:
        whose = f"{holding.unit.name} belongs to {player(holding.owner)}"
        raise NotAllowed(f"{whose}. You may save only a unit of your own.")
    if holding.hidden:
        raise Illegal(f"{holding.unit.name} is hidden, and everyone can read the library.")
    unit = holding.unit.but(name=valid_name(name or holding.unit.name))
    await call.bot.tables.libraries.save(table.occasion, table.games[holding.game], unit)
    text = lines(
        "At full strength, for every table of this server.", code(f"/roster add unit:{unit.name}")
    )
    card = Card(title=f"Saved {unit.name}", text=text, footer=f"Library: {SAVED}")
    await call.act(lambda _: Reply(card))


def removable(table: Table, options: Mapping[str, Any]) -> Suggestions:
    saved = {item.label: "a saved unit" for item in table.libraries.items if item.library == SAVED}
    return {**reports.names(table, options), **saved}


async def remove(call: Call, name: str) -> None:
    rights.check_place(call.interaction)
    libraries, here = call.bot.tables.libraries, (table := await call.look()).occasion
    shelf, wanted = table.libraries, fold(name)
    if volumes := [volume for volume in shelf.volumes if fold(volume.library) == wanted]:
        rights.check_manages(call.interaction, "remove a library")
        keys = {volume.key for volume in volumes}
        units = counted(sum(item.file in keys for item in shelf.items), "unit")
        title = f"Removed the library {volumes[0].library}, of {units}"
        async with libraries.turn(here.guild_id):
            await libraries.remove(here.guild_id, keys)
    else:
        item = next((i for i in shelf.items if shelf.folded[i.label] == wanted), None)
        if item is None or item.library != SAVED:
            raise _not_there(table, name, item.library if item else "")
        if item.file not in await libraries.store.saved_by(here.guild_id, here.person.user_id):
            rights.check_manages(call.interaction, "remove a unit that another player saved")
        title = f"Removed {item.label} from the library"
        await libraries.remove(here.guild_id, [item.file])
    await call.act(lambda _: Reply(Card(title=title, text="Units on rosters stay as they are.")))


def _not_there(table: Table, name: str, library: str) -> Unknown:
    if library:
        problem = f"{quoted(name)} is part of the library {library}, which goes whole."
        return Unknown("name", problem, library)
    if any(game.from_library(name) for game in table.games.values()):
        return Unknown("name", f"{quoted(name)} is built in, and cannot be removed.")
    return unknown(name, removable(table, {}), "name", "library or saved unit")
