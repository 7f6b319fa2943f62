"""Suggestions while a player types. They read the table without waiting for its lock."""

from collections.abc import Callable, Coroutine, Mapping
from functools import partial
from itertools import chain, islice
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

from discord import app_commands

from bot.rules.errors import Refusal
from bot.rules.game import AnyGame
from bot.rules.names import closest, fold
from bot.table.card import player
from bot.table.libraries.shelf import Shelf
from bot.table.table import Table
from cogs.ui.delivery.call import Interaction, occasion
from cogs.ui.option_text import (
    LONGEST_LABEL,
    SOURCES,
    Command,
    Source,
    Suggestions,
    as_meant,
    label,
)

MOST = 25
LIBRARY = "library"
"""Begins the note beside a suggested unit that is not on the roster."""
_OPENING_QUOTES = '"“„«'

Callback: TypeAlias = Callable[
    [Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]
]

_ADDED: WeakKeyDictionary[Shelf, dict[AnyGame | None, Suggestions]] = WeakKeyDictionary()

LISTS: set[object] = set()
"""The callbacks of options that take several values, by commas."""


def suggesting(source: Source, *, several: bool = False) -> Callback:
    """An autocomplete callback. With `several` it completes the last item of a comma list.

    There the player will type on, so a suggestion's label is its value and no more.
    """

    async def callback(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        slash = interaction.command
        assert isinstance(slash, app_commands.Command)
        sent = dict(iter(interaction.namespace))
        focused = next(name for name, text in sent.items() if text == typed)
        try:
            table = await interaction.client.tables.look(occasion(interaction))
            work = partial(suggest, table, slash, sent, focused)
            return await interaction.client.desks.run(table.occasion.table_id, work)
        except Refusal:
            return []

    def suggest(
        table: Table, slash: Command, sent: Mapping[str, Any], focused: str
    ) -> list[app_commands.Choice[str]]:
        options = as_meant(table, slash, sent)
        suggestions = source(table, options)
        typed = options[focused].lstrip(_OPENING_QUOTES)
        head, comma, last = typed.rpartition(",") if several else ("", "", typed)
        before = f"{head}, " if comma else ""
        return [
            app_commands.Choice(
                name=value if several else label(table, value, suggestions[name]), value=value
            )
            for name in _matching(last, suggestions, table.libraries)
            if len(value := before + name) <= LONGEST_LABEL
        ]

    SOURCES[callback] = source
    if several:
        LISTS.add(callback)
    return callback


def _matching(typed: str, names: Suggestions, shelf: Shelf) -> list[str]:
    """A shelf has its thousands of names folded already, and a quick way to the near ones."""
    wanted, added = fold(typed[:LONGEST_LABEL]), shelf.folded
    found = {name: key for name in names if wanted in (key := added.get(name) or fold(name))}
    if found:
        starting = (name for name, key in found.items() if key.startswith(wanted))
        exact = (name for name, key in found.items() if key == wanted)
        ranked = chain(exact, islice(starting, MOST), islice(found, 2 * MOST))
        return list(dict.fromkeys(ranked))[:MOST]
    near = shelf.shortlist(typed, [name for name in names if name in added])
    return closest(typed, [*(name for name in names if name not in added), *near])


def roster_units(game: AnyGame | None = None, *, library: bool = False) -> Source:
    """The units that the player may see, of one game or all; then the libraries'."""

    def source(table: Table, _: Mapping[str, Any]) -> Suggestions:
        suggestions = {
            label: f"{player(holding.owner)}, hidden" if holding.hidden else player(holding.owner)
            for label, holding in table.roster.labels().items()
            if game is None or holding.game == game.key
        }
        for unit in game.library if game and library else ():
            suggestions.setdefault(unit.name, LIBRARY)
        for name, note in added_units(table, game).items() if library else ():
            suggestions.setdefault(name, note)
        return suggestions

    return source


def added_units(table: Table, game: AnyGame | None = None) -> Suggestions:
    """Those of the server's libraries."""
    shelf = table.libraries
    by_game = _ADDED.setdefault(shelf, {})
    if game not in by_game:
        notes = {volume.library: f"{LIBRARY} ({volume.library})" for volume in shelf.volumes}
        items = (item for item in shelf.items if game is None or item.game == game.key)
        by_game[game] = {item.label: notes[item.library] for item in items}
    return by_game[game]


def fixed(suggestions: Suggestions) -> Source:
    return lambda table, options: suggestions


any_unit = suggesting(roster_units())
sides = suggesting(lambda table, _: {table.plain(side): "" for side in table.roster.sides()})
