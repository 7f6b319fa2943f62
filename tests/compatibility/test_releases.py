"""Whatever an earlier release stored, posted or named still works."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from pkgutil import resolve_name

import pytest
from simcord.actors import _component_interaction

from bot.files.verify import read, verify
from tests.compatibility.record import interface
from tests.support import reference
from tests.support.gateway import Said

RELEASES = sorted((Path(__file__).parent / "releases").iterdir())
UNITS = {"Sherman", "Panther", "Rifles", "Anton", "Opel", "Marines", "Rhino", "Orks"}

# What "Adding a game", in 0.1.0's docs/architecture.md, tells an author to use.
TO_IMPORT = {
    "bot.client": "COGS",
    "bot.games": "GAMES",
    "bot.rules.game": "Game",
    "bot.table.table": "Table",
    "bot.table.table:Table": "plain seat",
    "cogs.ui.autocomplete": "roster_units suggesting",
    "cogs.ui.commands": "Member at_table",
    "cogs.ui.controls": "control form",
    "cogs.ui.offers": "action",
    "cogs.ui.questions": "opened report",
    "cogs.ui.reply": "Reply",
    "cogs.ui.reply:Reply": "refine",
    "cogs.ui.rerun": "offer_to_run",
    "cogs.ui.units": "unit_card",
    "cogs.ui.views": "GameView register",
    "cogs.ui.views:GameView": "progress",
    "tests.support.scripted": "Scripted",
}
ON_A_TABLE = {
    "procedures": "amend start",
    "roster": "add check_free find find_or_borrow holding linked split units update",
    "settings": "of",
    "turns": "side",
}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
async def upgraded(club, release):
    """Today's bot on that release's database."""
    then = json.loads((release / "discord.json").read_text("utf-8"))
    ids = {then["guild"]: club.guild.id, then["channel"]: club.channel.id}
    if "battle" in then:
        await club.say("!channel battle")
        ids[then["battle"]] = club.channel.id
        await club.say("!channel table")
    ids |= {old: club.member(name).id for name, old in then["players"].items()}
    dump = (release / "database.sql").read_text("utf-8")
    dump = re.sub(r"[0-9]{15,}", lambda n: str(ids.get(int(n[0]), n[0])), dump)
    await club.say("!wait 1 day\nann: /help")  # Ids repeat in a fresh practice server.
    await club.bot.release()
    club.bot.database.path.unlink()
    with closing(sqlite3.connect(club.bot.database.path)) as database:
        database.executescript(dump)
    await club.restart()

    async def press_old(player, label):
        await club.say(f"{player}: /roster list")
        *_, message = club.env.backend.messages[club.channel.id].values()
        await _component_interaction(club.member(player), message, then["buttons"][label])
        return Said(await club.news())

    club.press_old = press_old
    return club


async def test_its_units_orders_and_log_open_whole(upgraded):
    assert set(await upgraded.suggest("ann", "roster remove", "unit")) == UNITS
    assert set(await upgraded.suggest("bob", "roster remove", "unit")) == UNITS | {"Lurker"}
    assert "Opel" in await upgraded.say("bob: /roster show unit:Anton")
    assert "Orks: fearless retreats" in await upgraded.say("bob: /table orders")
    assert "Player turn 2 (Axis)" in await upgraded.say("ann: /table show")
    said = await upgraded.say(
        "bob: /table dice reveal:true\nbob: [Reveal]\nann: /table export format:json"
    )
    assert verify(read(said.files["umpire-log.json"])).checked == 2


async def test_its_open_duel_goes_on_from_the_dice_already_rolled(upgraded):
    # To Hit 4,2 hit the Panther's rear hull, where the Final TK# is 9; half of that burns it.
    said = await upgraded.say("ann: /table answer dice:2,2")
    assert "4,2 (typed)" in said
    assert "Panther burns" in said


async def test_its_open_firefight_answers_to_the_button_already_posted(upgraded):
    said = await upgraded.press_old("bob", "Fight")
    assert "Boltgun ×10: 20 shots" in said


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
async def test_its_open_battle_goes_on_and_its_libraries_open(upgraded):
    assert "Fuel: contested" in await upgraded.say("!channel battle\nann: /battle status")
    said = await upgraded.press_old("ann", "Confirm")
    assert (said.title.startswith("Close combat"), "Warboss" in said) == (True, True)
    assert "11 models" in await upgraded.say("ann: /roster show unit:Bob's Lads")
    assert "watch" in (await upgraded.say("ann: /library list")).casefold()


async def test_its_steps_can_be_undone(upgraded):
    await upgraded.say("!manager ref")
    assert (await upgraded.say("ref: /table undo entry:11")).title == "Undone"
    assert "20 models" in await upgraded.say("bob: /roster show unit:Orks")


@pytest.mark.parametrize("suffix", ["json", "csv"])
async def test_its_roster_export_imports(club, release, suffix):
    file = release / f"roster.{suffix}"
    await club.say(f'ann: /roster import file:"{file}"')
    assert set(await club.suggest("ann", "roster remove", "unit")) == UNITS
    assert "Opel" in await club.say("ann: /roster show unit:Anton")


def test_its_log_export_verifies(release):
    verdict = verify(read((release / "umpire-log.json").read_bytes()))
    assert (verdict.checked, verdict.sealed) == (1, 1)


async def test_its_names_are_all_still_there(club, release):
    promised = set((release / "interface.txt").read_text("utf-8").splitlines())
    assert sorted(promised - interface(club.bot)) == []


async def test_no_command_has_gained_a_required_option(club, release):
    promised = (release / "interface.txt").read_text("utf-8").splitlines()
    new_and_required = [
        (name, option["name"])
        for name, leaf in reference.leaves(reference.tree(club.bot))
        for option in leaf["options"]
        if option["required"] and f"/{name}" in promised
        if not any(line.startswith(f"/{name} {option['name']}: ") for line in promised)
    ]
    assert new_and_required == []


def missing(owner, names):
    return [name for name in names.split() if not hasattr(owner, name)]


@pytest.mark.parametrize("place", TO_IMPORT)
def test_a_fourth_game_written_for_0_1_0_finds_its_imports(place):
    assert missing(resolve_name(place), TO_IMPORT[place]) == []


@pytest.mark.parametrize("part", ON_A_TABLE)
def test_a_fourth_game_written_for_0_1_0_finds_the_parts_of_a_table(table, part):
    assert missing(getattr(table, part), ON_A_TABLE[part]) == []
