"""A server's own names for what a sheet's cell may hold, such as the weapons of its catalogues.

They are in force for a block, since a sheet is read from deep inside every form and file reader.
What is read is stored in full, so no unit depends on them afterwards.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeAlias

from rapidfuzz import fuzz, process

from bot.rules.names import fold


class Term(NamedTuple):
    name: str
    text: str
    """As the sheet writes it."""


Terms: TypeAlias = Mapping[str, Term]
"""By folded name."""

_KNOWN: ContextVar[Terms] = ContextVar("terms")


@contextmanager
def known(terms: Terms) -> Iterator[None]:
    token = _KNOWN.set(terms)
    try:
        yield
    finally:
        _KNOWN.reset(token)


def meaning(name: str) -> str | None:
    """In the singular or the plural."""
    terms, key = _KNOWN.get({}), fold(name)
    term = terms.get(key) or terms.get(key.removesuffix("s")) or terms.get(f"{key}s")
    return term.text if term else None


def near(name: str) -> list[str]:
    """A few to suggest from."""
    terms = _KNOWN.get({})
    found = process.extract(fold(name[:100]), list(terms), scorer=fuzz.ratio, limit=5)
    return [terms[key].name for key, _, _ in found]
