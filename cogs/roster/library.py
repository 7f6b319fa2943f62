"""The three games' libraries and the server's own, searched as one."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.rules.errors import Ambiguous
from bot.rules.game import AnyGame
from bot.rules.names import fold, listed, unknown
from bot.rules.unit import Unit
from bot.table.card import Card, lines
from bot.table.state.documents import Origin
from bot.table.table import Table
from cogs.ui.autocomplete import LIBRARY, added_units, roster_units
from cogs.ui.option_text import Suggestions
from cogs.ui.reply import Reply
from cogs.ui.units import unit_card


def _games(table: Table, key: str | None) -> list[AnyGame]:
    return [game for game in table.games.values() if key in (None, game.key)]


def has(table: Table, name: str) -> bool:
    return any(table.libraries.unit(game, name) for game in table.games.values())


def find(table: Table, name: str, key: str | None) -> tuple[AnyGame, Unit, Origin | None]:
    """One game's added unit never makes another's built-in name ambiguous."""
    games, shelf = _games(table, key), table.libraries
    found = [(game, unit) for game in games if (unit := game.from_library(name))]
    if not found:
        added = [(game, unit) for game in games if (unit := shelf.unit(game, name))]
        found = [(game, unit) for game, unit in added if fold(unit.name) == fold(name)] or added
    if not found:
        names = (each for game in games for each in shelf.names_like(game, name))
        raise unknown(name, names, "unit", "library unit")
    if len(found) > 1:
        titles = listed(game.title for game, _ in found)
        raise Ambiguous(
            "game", f"{titles} each have a {found[0][1].name}. Say which.", found[0][0].key
        )
    ((game, unit),) = found
    return game, unit, shelf.origin(game, name)


def show(table: Table, name: str, key: str | None) -> Reply:
    game, unit, origin = find(table, name, key)
    card = unit_card(table, table.roster.borrow(game, unit, origin=origin))
    guesses, ignored = notes(table, origin)
    brief = card.brief and card.brief.but(text=lines(card.brief.text, remark(guesses)))
    return Reply(annotated(card, guesses, ignored).but(brief=brief))


def notes(table: Table, origin: Origin | None) -> tuple[Sequence[str], Sequence[str]]:
    """What was guessed and left out on reading a unit. Once it has picks, the picker says."""
    stock = None if origin and origin.picks else table.libraries.copied(origin)
    return (stock.guesses, stock.ignored) if stock else ((), ())


def annotated(card: Card, guesses: Sequence[str], ignored: Sequence[str]) -> Card:
    return card.plus("Notes", lines(guesses)).plus("Not used", ", ".join(ignored))


def remark(guesses: Sequence[str]) -> str:
    """For a brief."""
    if len(guesses) > 1:
        return f"Note 1 of {len(guesses)}: {guesses[0]}"
    return f"Note: {guesses[0]}" if guesses else ""


def suggestions(table: Table, options: Mapping[str, Any]) -> Suggestions:
    titles: dict[str, list[str]] = {}
    for game in _games(table, options.get("game")):
        for unit in game.library:
            titles.setdefault(unit.name, []).append(game.title)
    built_in = {name: listed(games, "or") for name, games in titles.items()}
    return {**built_in, **added_units(table, table.games.get(options.get("game") or ""))}


def roster_first(table: Table, options: Mapping[str, Any]) -> Suggestions:
    """The library's come once something is typed, so that a roster is not lost among them."""
    own = roster_units()(table, options)
    if not options.get("unit"):
        return own
    built_in = (unit.name for game in table.games.values() for unit in game.library)
    return {**own, **dict.fromkeys(built_in, LIBRARY), **added_units(table), **own}
