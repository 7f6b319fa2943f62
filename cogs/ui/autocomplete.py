"""Suggestions while a player types. They read the table without waiting for its lock."""

from collections.abc import Callable, Coroutine, Iterable, Mapping
from typing import Any, TypeAlias

from discord import app_commands

from bot.rules.errors import Refusal
from bot.rules.game import AnyGame
from bot.rules.names import DETAIL, closest, fold
from bot.table.card import player
from bot.table.table import Table
from cogs.ui.call import Interaction, occasion
from cogs.ui.render import shorten

MOST, LONGEST = 25, 100

Suggestions: TypeAlias = Mapping[str, str]
"""Values, each with a detail to show beside it (or "")."""
Source: TypeAlias = Callable[[Table, Mapping[str, Any]], Suggestions]
"""Takes the table and the options typed so far."""
Callback: TypeAlias = Callable[
    [Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]
]


def suggesting(source: Source, *, several: bool = False) -> Callback:
    """An autocomplete callback. With `several` it completes the last item of a comma list."""

    async def callback(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            table = await interaction.client.tables.look(occasion(interaction))
            suggestions = source(table, dict(iter(interaction.namespace)))
        except Refusal:
            return []
        head, comma, last = typed.rpartition(",") if several else ("", "", typed)
        before = f"{head}, " if comma else ""
        return [
            app_commands.Choice(name=_label(table, value, suggestions[name]), value=value)
            for name in _matching(last, suggestions)
            if len(value := before + name) <= LONGEST
        ]

    return callback


def _label(table: Table, value: str, detail: str) -> str:
    fits = detail and len(value) + len(DETAIL) < LONGEST - 1
    return shorten(f"{value}{DETAIL}{table.plain(detail)}", LONGEST) if fits else value


def _matching(typed: str, names: Iterable[str]) -> list[str]:
    wanted = fold(typed[:LONGEST])
    found = [name for name in names if wanted in fold(name)]
    found.sort(key=lambda name: (fold(name) != wanted, not fold(name).startswith(wanted)))
    return found[:MOST] or closest(typed, names)


def roster_units(game: AnyGame | None = None, *, library: bool = False) -> Source:
    """The units that the player may see, of one game or all; then that game's library."""

    def source(table: Table, _: Mapping[str, Any]) -> Suggestions:
        suggestions = {
            label: player(holding.owner) + ", hidden" * holding.hidden
            for label, holding in table.roster.labels().items()
            if game is None or holding.game == game.key
        }
        for unit in game.library if game and library else ():
            suggestions.setdefault(unit.name, "library")
        return suggestions

    return source


def fixed(suggestions: Suggestions) -> Source:
    return lambda table, options: suggestions


any_unit = suggesting(roster_units())
sides = suggesting(lambda table, _: {table.plain(side): "" for side in table.roster.sides()})
