"""`/library search`: built-in and added units, by name, nation or army."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from bot.files.libraries.uploads import NATION
from bot.rules.cells import is_blank
from bot.rules.errors import Invalid, Stale, quoted
from bot.rules.game import AnyGame
from bot.rules.names import closest, counted, fold, listed
from bot.table.card import Card, bold, lines
from bot.table.state.documents import Invocation
from bot.table.table import Table
from cogs.library.keywords import ARMY_OF, GAMES, kind_of
from cogs.ui.controls import Press, control, token
from cogs.ui.delivery.layout import MENU_OPTIONS
from cogs.ui.reply import Answer, Reply
from cogs.ui.rerun import run

MOST_LISTED = 200


class Found(NamedTuple):
    name: str
    game: str
    where: str
    words: str
    """All that it can be found by, folded."""
    nation: str


@lru_cache(maxsize=1024)
def _as_nation(game: AnyGame, word: str) -> str:
    """As the game's sheet writes it, so that American finds U.S. Blank if it is no nation."""
    example = game.library[0]
    row = game.sheet.write(example)[0]
    with suppress(Invalid):
        if word and NATION in row:
            unit = game.sheet.read(example.name, [{**row, NATION: word}])
            return "" if is_blank(nation := game.sheet.write(unit)[0][NATION]) else nation
    return ""


@cache
def _built_in(game: AnyGame) -> list[Found]:
    found = []
    for unit in game.library:
        nation = game.sheet.write(unit)[0].get(NATION, "")
        nation = "" if is_blank(nation) else nation
        aliases = [alias for alias, name in game.aliases.items() if name == unit.name]
        army = nation or ARMY_OF.get(unit.name, "")
        words = " ".join(map(fold, (unit.name, army, *aliases)))
        where = _where(army, f"built in ({game.key})")
        found.append(Found(unit.name, game.key, where, words, nation))
    return found


def _where(army: str, library: str) -> str:
    return library if fold(army) in fold(library) else f"{army}, {library}"


def _every(table: Table) -> Iterator[Found]:
    shelf = table.libraries
    for game in table.games.values():
        yield from _built_in(game)
    filenames = {volume.key: volume.filename.rpartition(".")[0] for volume in shelf.volumes}
    for item in shelf.items:
        others = map(fold, (item.army, item.library, filenames[item.file], kind_of(item.name)))
        words = " ".join((shelf.folded[item.label], *others))
        nation = _as_nation(table.games[item.game], item.army)
        yield Found(item.label, item.game, _where(item.army, item.library), words, nation)


def search(table: Table, query: str, game: str | None) -> Reply:
    whole, words = fold(query), [word for word in map(fold, query.split()) if word]
    if not words:
        raise Invalid("query", "Give a word of a name, nation or army.", "German")
    nations = {w: {_as_nation(g, w) for g in table.games.values()} - {""} for w in words}
    found = [
        each
        for each in _every(table)
        if game in (None, each.game)
        if all(
            word in each.words or each.nation in nations[word] or each.game == GAMES.get(word)
            for word in words
        )
    ]
    if not found:
        return Reply(_nothing(table, query, game), private=True)
    found.sort(key=lambda each: (not each.words.startswith(f"{whole} "), whole not in each.words))
    rows = [f"{bold(each.name)}: {each.where}" for each in found[:MOST_LISTED]]
    more = f"{len(found) - MOST_LISTED:,} more. Add a word." if found[MOST_LISTED:] else ""
    card = Card(title=f"{counted(len(found), 'unit')} for {quoted(query)}", text=lines(rows, more))
    buttons = [
        add.button(f"Add {f.name}", token(f.game, f.name), menu="Add to this table", note=f.where)
        for f in found[:MENU_OPTIONS]
    ]
    return Reply(card, private=True, buttons=buttons)


def _nothing(table: Table, query: str, key: str | None) -> Card:
    games = (game for game in table.games.values() if key in (None, game.key))
    near = closest(query, (n for game in games for n in table.libraries.names_like(game, query)))
    advice = f"Did you mean {listed(near, 'or')}?" if near else "/library list shows what is here."
    return Card(title=f"No unit for {quoted(query)}", text=advice)


@control("library.add")
def add(table: Table, press: Press) -> Answer:
    found = next((f for f in _every(table) if token(f.game, f.name) == press.args[0]), None)
    if found is None:
        raise Stale("That unit has left the library. Search again.")
    options = {"unit": found.name, "game": found.game}
    return run(table, press.bot, Invocation(name="roster add", options=options, author=table.actor))
