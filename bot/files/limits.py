"""How much of a file is read. Together these cap the time and memory that any file can take."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bot.rules.errors import Invalid
from bot.table.limits import MOST_MODELS, MOST_UNITS

MEGABYTE = 1024 * 1024

LARGEST_FILE = 10 * MEGABYTE
LARGEST_UNZIPPED = 10 * MEGABYTE
MOST_ZIPPED_FILES = 500
DEEPEST = 64
MOST_PARTS = 600_000
"""XML elements and attributes, or JSON values."""
MOST_ROWS = 10_000
MOST_COLUMNS = 256
LONGEST_CELL = 10_000
MOST_TEXT = 2_000_000
"""Characters in all the cells that are used, which a preview has to store."""
SECONDS = 10

_FOR_A_TABLE = ContextVar("for a table", default=True)


def unreadable(problem: str) -> Invalid:
    """The refusal of a whole file."""
    return Invalid("file", problem)


def too_much(what: str, limit: int) -> Invalid:
    return unreadable(f"It has more than {limit:,} {what}, which is the most that I read.")


def too_deep() -> Invalid:
    return too_much("levels of nesting", DEEPEST)


def check_size(size: int, most: int | None = None) -> None:
    if size > (most := most or LARGEST_FILE):
        raise unreadable(f"It is over {most // MEGABYTE} MB, the most that I read.")


@contextmanager
def for_a_library() -> Iterator[None]:
    """What is read meanwhile need not fit a table."""
    token = _FOR_A_TABLE.set(False)
    try:
        yield
    finally:
        _FOR_A_TABLE.reset(token)


def check_room(units: int, models: int = 0) -> None:
    if units > MOST_ROWS and not _FOR_A_TABLE.get():
        raise too_much("units", MOST_ROWS)
    if _FOR_A_TABLE.get() and (units > MOST_UNITS or models > MOST_MODELS):
        raise unreadable(
            f"It has more than a table holds: {MOST_UNITS} units and {MOST_MODELS:,} models. "
            "Split it between threads, which are tables of their own."
        )


class Deadline:
    """Readers check it between one small piece of work and the next."""

    def __init__(self) -> None:
        self._end = time.monotonic() + SECONDS

    def check(self) -> None:
        if time.monotonic() > self._end:
            raise unreadable(f"Reading it took over {SECONDS} seconds. Split it into parts.")
