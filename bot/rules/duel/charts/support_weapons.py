"""The numbers of shaped charges (C13), flame (A22) and demolition charges (A23, C7.346)."""

from bisect import bisect_left
from enum import StrEnum
from typing import NamedTuple

from bot.rules.duel.settings import Date


class Launcher(NamedTuple):
    since: Date
    to_hit: tuple[int, ...]
    """At range 0, 1, 2 and so on."""
    to_kill: int
    firepower: int


# fmt: off
LAUNCHERS = {
    "PFk":    Launcher(Date(1943, 8),  (10, 8),              22, 12),
    "PF":     Launcher(Date(1943, 10), (10, 8, 6, 4),        31, 16),
    "BAZ 43": Launcher(Date(1942, 11), (11, 9, 8, 7, 4),     13, 8),
    "BAZ 44": Launcher(Date(1944, 1),  (11, 9, 8, 7, 4),     16, 8),
    "BAZ 45": Launcher(Date(1945, 1),  (11, 10, 9, 8, 6, 4), 16, 8),
    "BAZ 50": Launcher(Date(1950, 1),  (11, 10, 9, 8, 6, 4), 32, 12),  # As VASL draws it.
    "PSK":    Launcher(Date(1943, 9),  (11, 9, 8, 7, 4),     26, 12),
    "PIAT":   Launcher(Date(1943, 4),  (11, 9, 7, 5),        15, 8),
}
_WORST_AF =  (1, 2, 3, 6)  # and thicker
_AERIAL_AF = (0, 1, 2, 3, 4)
# fmt: on

BAZ_43_FAILS_ON = 10
FT_FIREPOWER, FT_TO_KILL = 24, 8
MOL_FIREPOWER, MOL_TO_KILL = 4, 6
DC_FIREPOWER, SET_DC_FIREPOWER, DC_TO_KILL = 30, 36, 16


def latest_bazooka(date: Date) -> int:
    """C13.4."""
    return min(max(date.year - 1900, 43), 45)


def panzerfaust_range(date: Date) -> int:
    """C13.32."""
    return 1 if date < Date(1944, 6) else 2 if date.year < 1945 else 3


def aerial_armour(worst: int) -> int:
    """C7.12."""
    return _AERIAL_AF[bisect_left(_WORST_AF, worst)]


class Position(StrEnum):
    OPTIMAL = "optimal"
    SUCCESSFUL = "successful"
    POOR = "poor"
    WIDE = "no effect"


def position(final: int) -> Position:
    """Of a DC on an AFV (C7.346)."""
    return tuple(Position)[bisect_left((5, 8, 11), final)]
