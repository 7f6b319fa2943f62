"""Units as rows of text: what every game's sheet and library are made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Generic, TypeAlias, TypeVar

from bot.rules.cells import write_cell
from bot.rules.names import look_up
from bot.rules.unit import Unit

UnitT = TypeVar("UnitT", bound=Unit)

Fields: TypeAlias = dict[str, Any]
"""A unit's values by field name, where it is a column that says which field."""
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
    values: tuple[str, ...] = ()
    """What a picker offers, where the answers are few. Other text may still be typed."""
    several: bool = False
    """Its cell holds any number of them, by commas."""


YES_OR_NO = ("yes", "no")


def numbers(least: int, most: int, form: str = "{}") -> tuple[str, ...]:
    """A column's values."""
    return tuple(map(form.format, range(least, most + 1)))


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
    """Raises `Invalid` with every fault, each with its column's name as its option."""
    part: str = ""
    check_link: Callable[[UnitT, UnitT], None] = lambda unit, target: None
    """Raises `Invalid` if a link column may not join these two, such as a gun towing a gun."""
    by_hand: ByHand = ByHand()
    often: tuple[str, ...] = ()
    """The columns that players change most. They have pickers in the form for the whole unit."""
    settle: Callable[[Sequence[UnitT], Sequence[UnitT]], Mapping[int, tuple[UnitT, str]]] = (
        lambda arriving, present: {}
    )
    """By id, each imported unit that must change to stand beside those present, and how it has."""


def column_named(typed: str, columns: Iterable[Column], option: str, what: str) -> str:
    """A column's own name, from that or another name for it."""
    known = {name: column.name for column in columns for name in (column.name, *column.aliases)}
    return look_up(typed, known, option, what)


@dataclass(frozen=True)
class Stat:
    """A column, and how its cell is read and written."""

    column: Column
    field: str
    """A unit that has this field has the column. A dot leads into one of the field's own."""
    read: Callable[[str, str], Fields]
    """From the cell and the column's name."""
    write: Callable[[Any], str]
    """From a unit that has the column."""

    def applies_to(self, kind: type[Unit]) -> bool:
        return self.field.partition(".")[0] in kind.model_fields


def plain_stat(
    column: Column, field: str, parse: Callable[[str, str], object], nothing: str = ""
) -> Stat:
    """A column that is one field. `nothing` is written where that has no value."""
    return Stat(
        column,
        field,
        lambda text, option: {field: parse(text, option)},
        lambda unit: write_cell(attrgetter(field)(unit), nothing),
    )


def write_stats(unit: Unit, stats: Iterable[Stat]) -> dict[str, str]:
    return {stat.column.name: stat.write(unit) for stat in stats if stat.applies_to(type(unit))}


def read_library(sheet: Sheet[UnitT], chart: str, more: Callable[[str], Row]) -> list[UnitT]:
    """Units from a chart with headings, a `|` between cells, and their names in the first column.

    A line with no name is another row of the unit above. `more` gives, by a unit's name, the cells
    that the chart has no room for.
    """
    (_, *headings), *lines = (map(str.strip, line.split("|")) for line in chart.strip().split("\n"))
    columns = [column_named(heading, sheet.columns, "chart", "column") for heading in headings]
    units: dict[str, list[Row]] = {}
    name = ""
    for first, *cells in lines:
        name = first or name
        units.setdefault(name, []).append({**dict(zip(columns, cells, strict=True)), **more(name)})
    return [sheet.read(name, rows) for name, rows in units.items()]
