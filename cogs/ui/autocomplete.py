"""Suggestions while a player types. They read the table without waiting for its lock."""

from collections.abc import Callable, Coroutine, Iterable, Mapping
from functools import partial
from typing import Any, TypeAlias

from discord import app_commands

from bot.rules.errors import Refusal
from bot.rules.game import AnyGame
from bot.rules.names import closest, fold
from bot.table.card import player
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
"""The note beside a suggested unit that is not on the roster."""
_OPENING_QUOTES = '"“„«'

Callback: TypeAlias = Callable[
    [Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]
]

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
            for name in _matching(last, suggestions)
            if len(value := before + name) <= LONGEST_LABEL
        ]

    SOURCES[callback] = source
    if several:
        LISTS.add(callback)
    return callback


def _matching(typed: str, names: Iterable[str]) -> list[str]:
    wanted = fold(typed[:LONGEST_LABEL])
    found = [name for name in names if wanted in fold(name)]
    found.sort(key=lambda name: (fold(name) != wanted, not fold(name).startswith(wanted)))
    return found[:MOST] or closest(typed, names)


def roster_units(game: AnyGame | None = None, *, library: bool = False) -> Source:
    """The units that the player may see, of one game or all; then that game's library."""

    def source(table: Table, _: Mapping[str, Any]) -> Suggestions:
        suggestions = {
            label: f"{player(holding.owner)}, hidden" if holding.hidden else player(holding.owner)
            for label, holding in table.roster.labels().items()
            if game is None or holding.game == game.key
        }
        for unit in game.library if game and library else ():
            suggestions.setdefault(unit.name, LIBRARY)
        return suggestions

    return source


def fixed(suggestions: Suggestions) -> Source:
    return lambda table, options: suggestions


any_unit = suggesting(roster_units())
sides = suggesting(lambda table, _: {table.plain(side): "" for side in table.roster.sides()})
