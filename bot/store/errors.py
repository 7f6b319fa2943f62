"""What can go wrong with the database, in words that say what to do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


class StorageError(Exception):
    """The database could not be used. Nothing was changed."""


class Repeated(Exception):
    """Discord has delivered an interaction for a second time. Nothing was changed."""


_UNWRITABLE = (
    "The database cannot be written. Check that its folder exists and is writable, "
    "or set UMPIRE_DATABASE to another path."
)
DAMAGED = "The database is damaged, or is not a database. Restore it from a backup."
_ADVICE = {
    sqlite3.SQLITE_FULL: "The database's disk is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "The database's disk is full or failing. Check it and try again.",
    sqlite3.SQLITE_BUSY: "The database is locked by another program. Close it and try again.",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
}


@contextmanager
def explained() -> Iterator[None]:
    """Turn the faults that a host can mend into `StorageError`. Our own bugs pass through."""
    try:
        yield
    except sqlite3.Error as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if advice := _ADVICE.get(primary_code):
            raise StorageError(advice) from error
        raise
    except OSError as error:
        raise StorageError(f"{_UNWRITABLE} ({error.strerror})") from error
