"""Keeps a cell's text from what spreadsheets do to it, and notices when they have done it.

An apostrophe before a cell makes it text. Export adds one where it is needed and import takes it
away, so every cell comes back unchanged.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from xlsxwriter.utility import xl_col_to_name

from bot.files import limits
from bot.files.entries import label
from bot.files.limits import too_much
from bot.rules.errors import quoted

LONGEST_REMARK = 80

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DAY = r"[0-9]{1,2}"
_DATE = (
    rf"(?:[12][0-9]{{3}}[-/.]{_DAY}[-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.][12][0-9]{{3}}"
    rf"|{_DAY}-{_MONTH}(?:-[0-9]{{2,4}})?|{_MONTH}-[0-9]{{2}})(?:[ T]{_DAY}:[0-9:]+Z?)?"
)
_FORMULA = "[-=+@＝＋－＠]"

_IS_DATE = re.compile(_DATE, re.IGNORECASE)
_HARMLESS = re.compile(r"-[0-9]*")
_WOULD_CHANGE = re.compile(rf"{_FORMULA}.*|[0-9]+(?:[-/:][0-9]+)+|0[0-9]+|{_DATE}", re.I | re.S)
_MARKED = re.compile(rf"'+(?:{_FORMULA}|[0-9]|{_MONTH}-)", re.IGNORECASE)
# Where semicolons separate columns, a spreadsheet starts a new cell after each.
_AFTER_SEMICOLON = re.compile(rf"(?<=;)(?='*{_FORMULA})")
_MARK_AFTER_SEMICOLON = re.compile(rf"(?<=;)'(?='*{_FORMULA})")
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?\b|sum$", re.IGNORECASE)
_SUM = re.compile(r"[-+0-9., ]+")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


class Dated(str):
    """A cell that a spreadsheet has turned into a date."""


class Line(NamedTuple):
    """A row that has something in it."""

    number: int
    cells: dict[int, str]
    """By column, from 0."""

    @property
    def text(self) -> str:
        return ", ".join(self.cells.values())

    @property
    def quoted(self) -> str:
        return quoted(label(self.text), LONGEST_REMARK)


def is_ruled(line: Line) -> bool:
    return not any(cell.strip("-:=—– ") for cell in line.cells.values())


def is_total(line: Line) -> bool:
    first, *rest = line.cells.values()
    return bool(_TOTAL.match(first)) and all(map(_SUM.fullmatch, rest))


def column_letters(index: int) -> str:
    """As a spreadsheet heads it: 0 is A."""
    letters: str = xl_col_to_name(index)
    return letters


def guard(text: str) -> str:
    """For CSV, where nothing else can say that a cell is text."""
    risky = _WOULD_CHANGE.fullmatch(text) and not _HARMLESS.fullmatch(text)
    guarded = _AFTER_SEMICOLON.sub("'", text)
    return f"'{guarded}" if risky or _MARKED.match(text) else guarded


def guard_typed(text: str) -> str:
    """For a cell that is stored as text: only what `unguard` would alter needs the mark."""
    return text if unguard(text) == text else guard(text)


def unguard(text: str) -> str:
    if formula := _TEXT_FORMULA.fullmatch(text):  # ="11/11/10" is the other way to keep text.
        return formula[1]
    return _MARK_AFTER_SEMICOLON.sub("", text[1:] if _MARKED.match(text) else text)


def untyped(text: str) -> str:
    """A cell of a CSV file."""
    text = text.strip()
    return Dated(text) if _IS_DATE.fullmatch(text) else unguard(text)


def within_limits(lines: Iterable[Line]) -> Iterator[Line]:
    """The rows that are not empty. A workbook can use one long text in any number of cells."""
    characters = 0
    for rows, line in enumerate((line for line in lines if line.cells), 1):
        characters += sum(map(len, line.cells.values()))
        if rows > limits.MOST_ROWS:
            raise too_much("rows", limits.MOST_ROWS)
        if len(line.cells) > limits.MOST_COLUMNS:
            raise too_much("columns", limits.MOST_COLUMNS)
        if characters > limits.LARGEST_UNZIPPED:
            raise too_much("characters", limits.LARGEST_UNZIPPED)
        yield line
