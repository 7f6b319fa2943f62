"""Squads, leaders and support weapons. Each name means the same when it is typed as a counter."""

from collections.abc import Iterable
from contextlib import suppress

from bot.rules.duel.sheet.stacks import looks_like_counters, read_counters
from bot.rules.duel.units.combatants import Stack
from bot.rules.duel.units.counters import Counter
from bot.rules.errors import Invalid
from bot.rules.names import LONGEST_NAME

_COUNTERS = (
    *("4-6-7", "4-6-8", "5-4-8", "6-6-6", "6-6-7", "7-4-7", "4-4-7", "4-5-7", "4-5-8", "6-2-8"),
    *("8-3-8", "6-5-8", "4-3-6", "5-2-7", "4-2-6", "5-4-6", "6-4-8", "Russian 4-4-7"),
    *("2-4-7", "3-4-6", "2-2-8", "7-0", "8-0", "8-1", "9-1", "9-2", "10-2", "10-3"),
    *("LMG", "MMG", "HMG", "ATR", "Russian LMG", "Russian MMG", "Russian HMG"),
    *("British LMG", "British MMG", "U.S. MMG", "U.S. HMG"),
    *("50mm mortar", "51mm mortar", "60mm mortar", "PSK", "BAZ 44", "PIAT", "FT", "DC"),
)


def stack_of(text: str, option: str) -> Stack:
    """Infantry named for their counters."""
    counters = read_counters(text, option)
    return Stack(name=name_of(counters), counters=counters)


def name_of(counters: Iterable[Counter]) -> str:
    name = ", ".join(counter.label for counter in counters)
    return name if len(name) <= LONGEST_NAME else "Stack"


def improvise(text: str) -> Stack | None:
    if looks_like_counters(text):
        with suppress(Invalid):
            return stack_of(text, "unit")
    return None


INFANTRY = [Stack(name=name, counters=read_counters(name, "unit")) for name in _COUNTERS]
