"""One row of a listing, with an account of it: whatever no reader takes ends in a note."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.files.listing.grid import Record
from bot.files.listing.markup import Cell, as_written, read_cell
from bot.rules.cells import is_date, parse_flag
from bot.rules.errors import Invalid, quoted
from bot.rules.names import listed

LONGEST_CELL = 400

DRAWING = ("count", "version", "version2", "piece", "image", "svg_image_transform")
"""The columns that only number or draw the counter."""
_DRAWING_OVERRIDES = (
    *("announce", "bkg", "copy", "counter_size", "ignore", "mt", "name", "nat2", "opacity"),
    *("qual", "shift_armor_down"),
)
_OF_MOVEMENT = ("mp", "man", "pp", "tow")
_ASTERISK = re.compile(r"\[[bw_]?\*\]|<[bw]?\*>")
_SHORT_BARREL = re.compile(r"([0-9](?:</t?span>|</u>)*)<[bw]?\*>")
_PLACING = re.compile(r"@(?:in_gs|mgs|above_mgs|before_tow|sz[-+][0-9.]+|(?:[SME]:)?[0-9.:-]+)")


class NoUnit(Exception):
    """A row that is not meant as a unit. The message says what such rows are."""


class Draft(NamedTuple):
    name: str
    cells: dict[str, str]
    """A row of the duel's sheet, but for its Nation."""
    kind: str = ""
    """Its class, which first tells it from another of its name."""
    details: tuple[str, ...] = ()
    """What else may, the most telling first."""


class Row:
    def __init__(self, record: Record) -> None:
        self.marked = dict(record.cells)
        self._taken = {*DRAWING, "overrides"}
        self._notes: list[str] = []
        self._left: list[str] = []
        self._footnoted: list[str] = []
        pieces = as_written(self.marked.get("overrides", "")).split("|")
        pairs = (_PLACING.sub("", piece).partition("=") for piece in pieces if piece.strip())
        self._overrides = [(key.strip(), value.strip()) for key, _, value in pairs]

    def peek(self, column: str) -> Cell:
        """Without counting it as used."""
        return read_cell(self.marked.get(column, ""))

    def cell(self, column: str, *overrides: str) -> Cell:
        """The caller uses all of its text, or says that it has not."""
        cell = self.peek(column)
        self._taken.add(column)
        if cell.footnoted:
            self._footnoted.append(column)
        for key in overrides:
            cell = self.overridden(key, cell)
        return cell

    def has(self, override: str) -> bool:
        return any(key == override for key, _ in self._overrides)

    def take(self, override: str) -> str | None:
        """Its value, with its markup. Of two with one key, the first is left over."""
        for pair in reversed(self._overrides):
            if pair[0] == override:
                self._overrides.remove(pair)
                return pair[1]
        return None

    def switch(self, override: str) -> bool:
        """One that has no value."""
        found = (override, "") in self._overrides
        if found:
            self._overrides.remove((override, ""))
        return found

    def overridden(self, key: str, cell: Cell) -> Cell:
        """As the counter is drawn. `$$` stands for the listed value."""
        if (marked := self.take(key)) is None:
            return cell
        marked = _SHORT_BARREL.sub(r"\1*", marked) if key in ("ma", "sa") else marked
        drawn = read_cell(_ASTERISK.sub("", marked))
        if "$$" in drawn.text:
            text = drawn.text.replace("$$", cell.text, 1)
            drawn = cell._replace(text=text, styles=cell.styles | drawn.styles)
        if cell.text and drawn.text != cell.text:
            self.note(f"The override {key} puts {shown(drawn)} in place of {shown(cell)}.")
        elif drawn.text and cell.styles - drawn.styles:
            self.note(f"The override {key} draws {shown(cell)} without the listing's markup.")
        return drawn

    def need(self, column: str, cell: Cell, pattern: str, wanted: str) -> re.Match[str]:
        """Without it there is no unit."""
        if not cell.is_date and (match := re.fullmatch(pattern, cell.text)):
            return match
        raise Invalid(column, _fault(cell, wanted))

    def want(self, column: str, cell: Cell, pattern: str, instead: str) -> re.Match[str] | None:
        """None for a blank, and with a note for what cannot be read."""
        match = re.fullmatch(pattern, cell.text) if cell.text else None
        if cell.text and not match:
            self.note(f"I cannot read {shown(cell)} in {column}. {instead}")
        return match

    def says_yes(self, column: str) -> bool:
        try:
            return parse_flag((cell := self.cell(column)).text, column)
        except Invalid:
            self.note(f"I cannot read {shown(cell)} in {column}. Taken as no.")
            return False

    def note(self, text: str) -> None:
        self._notes.append(text)

    def leave(self, text: str) -> None:
        """Something true of the unit that Umpire does not apply."""
        self._left.append(text)

    def notes(self) -> tuple[str, ...]:
        notes = list(self._notes)
        if self._footnoted:
            columns = listed(dict.fromkeys(self._footnoted))
            notes.append(f"Chapter H has notes (†) on its {columns}, which are not in the file.")
        if left := [*self._left, *self._untaken()]:
            notes.append(f"Left to the players: {'; '.join(left)}.")
        return tuple(dict.fromkeys(notes))

    def _untaken(self) -> Iterator[str]:
        for column in (column for column in self.marked if column not in self._taken):
            text = read_cell(_PLACING.sub("", self.marked[column])).shown
            if text not in ("", "no"):
                yield column if text in ("•", "yes") else f"{column} {text}"
        for key, value in self._overrides:
            text = read_cell(_ASTERISK.sub("", value)).shown
            if key not in _DRAWING_OVERRIDES and not (key in _OF_MOVEMENT and text == "$$"):
                yield f"{read_cell(key).shown}={text}" if value else read_cell(key).shown


def shown(cell: Cell) -> str:
    return quoted(cell.shown, LONGEST_CELL) if cell.text else "nothing"


def _fault(cell: Cell, wanted: str) -> str:
    cure = "Send the file as it was downloaded, or import every column as text."
    if cell.is_date or is_date(cell.text):
        return f"A spreadsheet made a date of it, {shown(cell)}. {cure}"
    if cell.text.startswith(("#", "Err:")):
        return f"A spreadsheet took it for a formula, and saved {shown(cell)}. {cure}"
    return f"It must be {wanted}, not {shown(cell)}."
