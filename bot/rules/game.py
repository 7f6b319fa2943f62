"""All that the table knows about a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from pydantic import TypeAdapter

from bot.rules.names import closest, fold
from bot.rules.procedure import Play, Procedure
from bot.rules.unit import Model, Unit

UnitT = TypeVar("UnitT", bound=Unit)
SettingsT = TypeVar("SettingsT", bound=Model)

Row: TypeAlias = Mapping[str, str]
"""Text by column name. A blank or absent cell takes the default, where there is one."""


@dataclass(frozen=True)
class Column:
    """One stat or state, as `/roster edit` and spreadsheets name it."""

    name: str
    help: str
    example: str
    aliases: tuple[str, ...] = ()
    link: str = ""
    """The `Unit.links` field that it stands for. Its cell is a unit's name, so the table reads and
    writes it, and the game's own `read` and `write` leave it out."""
    expected: bool = False
    """A blank takes a default, but one that changes results, so an import asks about it."""


@dataclass(frozen=True)
class ByHand:
    """How people write a game's spreadsheet when they have not seen its template."""

    as_meant: Callable[[str, Row], tuple[Sequence[Row], Sequence[str]]] = lambda _, row: ([row], [])
    """From a unit's name and a row: the sheet's rows, and what had to be guessed."""
    columns: tuple[Column, ...] = ()
    """Those that only `as_meant` reads."""


@dataclass(frozen=True)
class Sheet(Generic[UnitT]):
    """A unit as rows of text. `read(name, write(unit))` loses nothing but its id, side and links.

    Most units take one row. One with several takes a row for each value of the `part` column.
    The columns Unit, Game, Side, Owner and Hidden are the table's.
    """

    columns: tuple[Column, ...]
    write: Callable[[UnitT], Sequence[Row]]
    read: Callable[[str, Sequence[Row]], UnitT]
    """Raises `Invalid`, with the column's name as its option."""
    part: str = ""
    check_link: Callable[[UnitT, UnitT], None] = lambda unit, target: None
    """Raises `Invalid` if a link column may not join these two, such as a gun towing a gun."""
    by_hand: ByHand = ByHand()


@dataclass(frozen=True)
class Order:
    """A standing order. A unit has at most one on each topic."""

    name: str
    """As typed and stored, such as "always duel". Unique across the games."""
    topic: str
    help: str


WAIVE = Order("waive confirmation", "confirmation", "Accept what an opponent types about my units")
"""The table's own order. It also answers any confirmation that a game asks for itself."""


@dataclass(frozen=True)
class Ending:
    """The end of a phase, or of a player turn and so of its last phase too."""

    what: Literal["phase", "turn"]
    side: str
    """Whose player turn it has been."""


@dataclass(frozen=True)
class Chore(Generic[UnitT]):
    """Something that expires, or is rolled for, at an ending."""

    preview: str
    """Said beforehand, after the unit's name: "rolls to recover from Shock"."""
    do: Callable[[UnitT, Play], tuple[UnitT, str]]
    """The unit afterwards, and what happened: "dr 2: recovers from Shock"."""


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

    def unaliased(self, name: str) -> str:
        """The folded name of the library unit that an alias stands for, or else its own."""
        wanted = fold(name)
        return next((fold(v) for k, v in self.aliases.items() if fold(k) == wanted), wanted)

    def from_library(self, name: str) -> UnitT | None:
        wanted = self.unaliased(name)
        listed = next((unit for unit in self.library if fold(unit.name) == wanted), None)
        return listed or self.improvise(name)

    def library_names(self, typed: str) -> list[str]:
        """To suggest: each library unit's name, or an alias where only that is near."""
        names = {unit.name: [unit.name] for unit in self.library}
        for alias, name in self.aliases.items():
            names[name].append(alias)
        return [
            (closest(typed, own[:1]) or closest(typed, own) or own)[0] for own in names.values()
        ]


AnyGame: TypeAlias = Game[Any, Any]
