"""What every reader makes of a file: units as the text of their game's sheet.

Only `Game.sheet` turns that text into a unit, so a file can hold nothing that `/roster edit` would
refuse. A reading is stored while its preview waits, so these fields are a released format.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pydantic import JsonValue

from bot.rules.cells import parse_flag
from bot.rules.errors import Invalid, every_fault, faults_of, quoted
from bot.rules.game import AnyGame, Column, Row
from bot.rules.names import clean, counted, fold, listed, valid_name
from bot.rules.unit import Model, Unit

LONGEST_LABEL = 200
MOST_FAULTS = 12
"""Listed for one unit. With more, it is not of this game at all."""


class Fault(Model):
    """Why a unit is left out."""

    problem: str
    column: str = ""
    row: int | None = None
    """An index into the entry's rows."""
    example: str = ""
    others: tuple["Fault", ...] = ()
    """The unit's further faults."""


class Entry(Model):
    """One unit of a file."""

    game: str
    name: str
    side: str = ""
    owner: str = ""
    hidden: bool = False
    rows: tuple[dict[str, str], ...]
    """A link's cell is a unit's name."""
    places: tuple[str, ...] = ()
    """Where each row is in a spreadsheet: "row 7"."""
    guesses: tuple[str, ...] = ()
    """Whatever the player should look at before the unit is imported."""
    ignored: tuple[str, ...] = ()
    listed: str = ""
    """Its name in a library, if the file gave no more than that."""
    fault: Fault | None = None
    unit: JsonValue = None
    """What `checked` made of the rows, unless there is a fault."""

    def built(self, game: AnyGame) -> Unit:
        unit: Unit = game.unit.validate_python(self.unit)
        return unit

    def cell(self, column: str) -> str:
        """A cell that is the whole unit's may be on any of its rows."""
        return next((row[column] for row in self.rows if row.get(column)), "")

    def guessing(self, *guesses: str) -> "Entry":
        return self.but(guesses=tuple(dict.fromkeys((*self.guesses, *guesses))))


class Reading(Model):
    source: str
    """What kind of file it was."""
    entries: tuple[Entry, ...]
    guesses: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()


def tidy(text: str) -> str:
    """A file's text as one line. A Mac may have stored each accent apart from its letter."""
    return unicodedata.normalize("NFC", clean(text))


def label(text: str) -> str:
    """A name from a file, fit to show whatever it holds."""
    return tidy(text[:LONGEST_LABEL])


def side_key(side: str) -> str:
    """Equal for spellings of one side: a stray full stop must not make enemies."""
    return fold(side).rstrip(".")


def with_secrecy(entry: Entry, typed: str) -> Entry:
    """A word that is neither yes nor no hides the unit: that mistake can be put right."""
    try:
        return entry.but(hidden=parse_flag(label(typed), "Hidden"))
    except Invalid:
        guess = f"Hidden is {quoted(label(typed))}, not yes or no. Taken as yes."
        return entry.but(hidden=True).guessing(guess)


def checked(entry: Entry, game: AnyGame) -> tuple[Entry, int]:
    """The entry with its unit or its fault, and its number of models."""
    if entry.fault:
        return entry, 0
    sheet = game.sheet
    stats = {column.name for column in sheet.columns if not column.link}
    rows = [{name: text for name, text in row.items() if name in stats} for row in entry.rows]
    try:
        with every_fault() as checking:
            name = "Unit"
            with checking():
                name = valid_name(entry.name, "Unit")
            with checking():
                side = entry.side and valid_name(entry.side, "Side")
            unit = _read(game, name, rows)
    except Invalid as error:
        first, *others = _faults(game, rows, error)
        return entry.but(fault=first.but(others=tuple(others)), unit=None), 0
    entry = entry.but(
        name=name,
        side=side,
        unit=game.unit.dump_python(unit, mode="json"),
        ignored=tuple(dict.fromkeys((*entry.ignored, *unit.ignored))),
    )
    return entry.guessing(*_blanks(game, rows, unit)), unit.model_count


def _read(game: AnyGame, name: str, rows: Sequence[Row]) -> Unit:
    if not rows or (len(rows) > 1 and not game.sheet.part):
        raise Invalid("Unit", f"It needs a row of stats, and has {counted(len(rows), 'row')}.")
    unit: Unit = game.sheet.read(name, rows)
    return unit


def _faults(game: AnyGame, rows: Sequence[Row], error: Invalid) -> Iterator[Fault]:
    """Each in the next row that has a fault in that column by itself."""
    at_fault = defaultdict[str, list[int]](list)
    for index, row in enumerate(rows if len(rows) > 1 else ()):
        try:
            _read(game, "Unit", [row])
        except Invalid as own:
            for fault in faults_of(own):
                at_fault[fault.option].append(index)
    for fault in faults_of(error)[:MOST_FAULTS]:
        found = at_fault[fault.option] if len(rows) != 1 else [0]
        at = found.pop(0) if found else None
        yield Fault(problem=fault.problem, column=fault.option, row=at, example=fault.example)


def _blanks(game: AnyGame, rows: Iterable[Row], unit: Unit) -> Iterator[str]:
    """The stats that were left blank, for which the game took a default."""
    sheet = game.sheet
    for given, taken in zip(rows, sheet.write(unit), strict=False):
        defaults = [
            f"{spelled_out(column)} as {quoted(taken[column.name])}"
            for column in sheet.columns
            if column.expected and taken.get(column.name) and not given.get(column.name)
        ]
        if defaults:
            whose = f" for {taken[sheet.part]}" if sheet.part else ""
            yield f"Not given{whose}, so taken: {listed(defaults)}."


def spelled_out(column: Column) -> str:
    """`T (Toughness)`."""
    is_short = len(column.name) <= 2 and column.aliases
    return f"{column.name} ({column.aliases[0]})" if is_short else column.name


def by_any_name(columns: Iterable[Column]) -> dict[str, Column]:
    """Columns by their folded names and aliases. A name outranks an alias."""
    columns = list(columns)
    aliases = {fold(alias): column for column in columns for alias in column.aliases}
    return aliases | {fold(column.name): column for column in columns}
