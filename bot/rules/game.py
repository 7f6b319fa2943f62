"""All that the table knows about a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from pydantic import TypeAdapter

from bot.rules.names import closest, fold
from bot.rules.procedure import Play, Procedure
from bot.rules.sheet import ByHand, Column, Row, Sheet, UnitT
from bot.rules.unit import Model

__all__ = [
    "WAIVE", "AnyGame", "ByHand", "Chore", "Column", "Ending", "Game", "Order", "Row",
    "SettingsT", "Sheet", "UnitT", "library_entry",
]  # fmt: skip

SettingsT = TypeVar("SettingsT", bound=Model)


@dataclass(frozen=True)
class Order:
    """A standing order. A unit has at most one on each topic."""

    name: str
    """As typed and stored, such as "always duel". Unique across the games."""
    topic: str
    help: str
    group: str = ""
    """The heading of its picker, in a game that has more orders than one picker holds."""


WAIVE = Order("waive confirmation", "confirmation", "Accept what an opponent types about my units")
"""The table's own order. It also answers any confirmation that a game asks for itself."""


@dataclass(frozen=True)
class Ending:
    """The end of a phase, or of a player turn and so of its last phase too."""

    what: Literal["phase", "turn"]
    side: str
    """Whose player turn it has been."""
    phases: tuple[str, ...] = ()
    """When phases end and the turn goes on: their names, in order, if the game has any."""


@dataclass(frozen=True)
class Chore(Generic[UnitT]):
    """Something that expires, or is rolled for, at an ending."""

    preview: str
    """Said beforehand, after the unit's name: "rolls to recover from Shock"."""
    do: Callable[[UnitT, Play], tuple[UnitT, str]]
    """The unit afterwards, and what happened: "dr 2: recovers from Shock"."""


def _unaliased(name: str, aliases: Mapping[str, str]) -> str:
    wanted = fold(name)
    return next((fold(real) for alias, real in aliases.items() if fold(alias) == wanted), wanted)


def library_entry(name: str, library: Sequence[UnitT], aliases: Mapping[str, str]) -> UnitT | None:
    """The unit with that name or alias."""
    wanted = _unaliased(name, aliases)
    return next((unit for unit in library if fold(unit.name) == wanted), None)


@dataclass(frozen=True, eq=False)
class Game(Generic[UnitT, SettingsT]):
    key: str
    """Stored, and typed as the `game` option."""
    title: str
    unit: TypeAdapter[UnitT]
    library: Sequence[UnitT]
    sheet: Sheet[UnitT]
    settings: type[SettingsT]
    """Each field is a table setting, with a default and a docstring of up to 70 characters."""
    procedures: Sequence[Procedure[Any, Any]]
    orders: Sequence[Order]
    chores: Callable[[UnitT, Ending, SettingsT], Sequence[Chore[UnitT]]]
    at_full_strength: Callable[[UnitT], UnitT]
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other names for library units."""
    improvise: Callable[[str], UnitT | None] = lambda _: None
    """A unit stated in a word, such as the squad `4-6-7`, that the library does not list."""
    phases: Sequence[str] = ()
    """The names of a player turn's phases, in order."""
    keeps_phases: Callable[[SettingsT], bool] = lambda _: True
    """Whether a table plays by them. If not, they are only names."""

    def unaliased(self, name: str) -> str:
        """The folded name of the library unit that an alias stands for, or else its own."""
        return _unaliased(name, self.aliases)

    def from_library(self, name: str) -> UnitT | None:
        return library_entry(name, self.library, self.aliases) or self.improvise(name)

    def library_names(self, typed: str) -> list[str]:
        """To suggest: each library unit's name, or an alias where only that is near."""
        names = {unit.name: [unit.name] for unit in self.library}
        for alias, name in self.aliases.items():
            names[name].append(alias)
        return [
            (closest(typed, own[:1]) or closest(typed, own) or own)[0] for own in names.values()
        ]


AnyGame: TypeAlias = Game[Any, Any]
