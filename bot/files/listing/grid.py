"""A listing's rows, by column name, however the file was saved."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from bot.files import limits
from bot.files.containers import Archive, as_text
from bot.files.limits import Deadline, unreadable
from bot.files.spreadsheets import delimited, workbook
from bot.files.spreadsheets.cells import Line
from bot.rules.errors import quoted


class Form(StrEnum):
    VEHICLES = "vehicles"
    ORDNANCE = "ordnance"
    MMC = "mmc"
    SMC = "smc"
    SW = "sw"


_TELLING = {
    Form.VEHICLES: {"name", "af", "ta", "ma"},
    Form.ORDNANCE: {"name", "gun_type", "caliber", "rof_ife"},
    Form.MMC: {"class", "firepower", "range", "morale"},
    Form.SMC: {"values", "armor", "broken"},
    Form.SW: {"counter", "value", "range", "rof"},
}


class Record(NamedTuple):
    tab: str
    """Empty for a CSV file."""
    number: int
    cells: dict[str, str]
    """Those that are not empty. One under no heading is in `column 35`."""


class Grid(NamedTuple):
    form: Form | None
    """None for rows under no listing's header, and for a hidden tab."""
    columns: frozenset[str]
    records: list[Record]


def has_header(data: bytes) -> bool:
    tabs = _tabs(data, Deadline())
    return any(_form(line) for _, tab in tabs for line in islice(tab, delimited.HEADER_WITHIN))


def read(data: bytes, deadline: Deadline) -> list[Grid]:
    """One for each header, since people paste listings under one another."""
    grids: list[Grid] = []
    rows = 0
    for tab, lines in _tabs(data, deadline):
        headings: dict[int, str] = {}
        grids.append(Grid(None, frozenset(), []))
        for line in lines:
            if (rows := rows + 1) > limits.MOST_ROWS:
                raise limits.too_much("rows", limits.MOST_ROWS)
            if form := _form(line):
                headings = _headings(line)
                _check_distinct(list(headings.values()))
                grids.append(Grid(form, frozenset(headings.values()), []))
            else:
                cells = {headings.get(x, f"column {x + 1}"): text for x, text in line.cells.items()}
                grids[-1].records.append(Record(tab, line.number, cells))
    if not any(grid.form for grid in grids):
        raise unreadable("It is not a VASL listing: no row names the columns of one.")
    return grids


def _tabs(data: bytes, deadline: Deadline) -> Iterator[tuple[str, Iterator[Line]]]:
    limits.check_size(len(data))
    if not data.startswith(b"PK\x03"):
        yield "", delimited.read(as_text(data).text, [_has_form], deadline)
    elif main := workbook.main_part(archive := Archive(data)):
        book = workbook.Workbook(archive, main, deadline)
        yield from book.tabs()
        yield from ((name, iter([Line(1, {0: "hidden"})])) for name in book.hidden_tabs)


def _has_form(lines: Sequence[Line]) -> bool:
    return any(map(_form, lines))


def _headings(line: Line) -> dict[int, str]:
    return {x: re.sub(r"[\s_-]+", "_", text[:60].strip().lower()) for x, text in line.cells.items()}


def _form(line: Line) -> Form | None:
    headings = set(_headings(line).values())
    return next((form for form, telling in _TELLING.items() if telling <= headings), None)


def _check_distinct(headings: Sequence[str]) -> None:
    if twice := [heading for heading in headings if headings.count(heading) > 1]:
        raise unreadable(f"It has two columns called {quoted(twice[0])}. Remove one.")
