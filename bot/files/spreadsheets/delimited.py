"""CSV and TSV, with whichever separator they were saved."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TypeAlias

from bot.files import limits
from bot.files.limits import Deadline, too_much, unreadable
from bot.files.spreadsheets.cells import Line, guard, untyped, within_limits
from bot.rules.errors import Invalid

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50
"""Rows, not counting empty ones."""
LONGEST_LINE = 100_000
MOST_LINES = 2**20  # A spreadsheet's height: some save every row of it.

Judge: TypeAlias = Callable[[Sequence[Line]], int]
"""Scores the first rows."""

_SPACE_AFTER_QUOTE = re.compile(r'" +(?=[,;\t|\r\n]|$)')


def read(text: str, judges: Iterable[Judge], deadline: Deadline) -> Iterator[Line]:
    """The rows, parted by the separator that scores highest with the first judge to score any."""
    if max(map(text.count, "\r\n")) > MOST_LINES:
        raise too_much("rows", limits.MOST_ROWS)
    lines = io.StringIO(text, newline="").readlines()
    if any(len(line) > LONGEST_LINE for line in lines):
        raise too_much("characters in one line", LONGEST_LINE)

    starts: dict[str, list[Line]] = {separator: [] for separator in SEPARATORS}
    for separator, start in starts.items():
        with suppress(Invalid):  # With the wrong separator, quotes need not pair up.
            start.extend(islice(_rows(lines, separator, deadline), HEADER_WITHIN))
    for judge in judges:
        scores = {separator: judge(start) for separator, start in starts.items()}
        if any(scores.values()):
            return _rows(lines, max(scores, key=scores.__getitem__), deadline)
    return _rows(lines, SEPARATORS[0], deadline)


def _rows(lines: Sequence[str], separator: str, deadline: Deadline) -> Iterator[Line]:
    def records() -> Iterator[Line]:
        reader = csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=True)
        number = start = 0
        try:
            for number, record in enumerate(reader, 1):
                if reader.line_num > start + 1:
                    _check_quotes(lines[start : reader.line_num], separator, number)
                start = reader.line_num
                if any(record):
                    deadline.check()
                    cells = enumerate(record)
                    yield Line(number, {i: untyped(cell) for i, cell in cells if cell.strip()})
        except csv.Error:
            raise _unclosed(number + 1) from None

    return within_limits(records())


def _check_quotes(lines: Iterable[str], separator: str, number: int) -> None:
    """A row may span lines, but a stray quote must not swallow the rows below it."""
    tidy = (_SPACE_AFTER_QUOTE.sub('"', line) for line in lines)
    try:
        list(csv.reader(tidy, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise _unclosed(number) from None


def _unclosed(number: int) -> Invalid:
    advice = 'Inside quotes, an inch mark is written twice: 24"".'
    return unreadable(f"Row {number} opens a quote that does not close properly. {advice}")


def write(grid: Iterable[Sequence[str]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(guard, row) for row in grid)
    written = text.getvalue()
    # Excel needs the mark to read accents; other programs are happier without it.
    return written.encode("ascii" if written.isascii() else "utf-8-sig")
