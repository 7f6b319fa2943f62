"""The 5th edition charts. The referee and the odds both read them."""

from enum import StrEnum

FIREFIGHT_RANGE = 6
SUPPORT_RANGE = 2
RETREAT = 6
RAPID_FIRE_RANGE = 12
TEMPLATE_LENGTH = 8
FEARLESS_MOB = 11
TOLERANCE = 1e-6
"""Without it, a fifth of bases placed exactly 6" apart would come out of range."""

# fmt: off
#                BS 0     1     2     3     4     5     6  7  8  9  10
TO_HIT =        (None,    6,    5,    4,    3,    2,    2, 2, 2, 2, 2)
TO_HIT_AGAIN =  (None, None, None, None, None, None,    6, 5, 4, 3, 2)

#    Strength - Toughness
_TO_WOUND = {+2: 2,  +1: 3,  0: 4,  -1: 5,  -2: 6,  -3: 6}

COVER = {
    6: ("wire",),
    5: ("grass", "crops", "bushes", "hedges", "fences"),
    4: ("units", "woods", "ruins", "walls", "craters", "trenches", "sandbags", "wrecks", "hills"),
    3: ("fortifications",),
}
# fmt: on
OBSCURED = 4
"""The cover of a vehicle under smoke, or of a skimmer that went flat out."""
TURBO_BOOST_COVER = 3


def within(distance: float, limit: float) -> bool:
    return distance <= limit + TOLERANCE


def to_wound(strength: int | None, toughness: int) -> int | None:
    return None if strength is None else _TO_WOUND.get(min(strength - toughness, 2))


def to_hit_in_melee(ws: int, against: int) -> int:
    """A model with WS 0 is hit without a roll, which is a need of 1."""
    if not against:
        return 1
    return 3 if ws > against else 5 if against > 2 * ws else 4


def cover_save(cover: int | None, *, gone_to_ground: bool, stealth: bool) -> int | None:
    if gone_to_ground:
        cover = cover - 1 if cover else 6
    if not cover:
        return None
    return max(cover - 1 if stealth else cover, 2)


class Damage(StrEnum):
    SHAKEN = "shaken"
    STUNNED = "stunned"
    WEAPON_DESTROYED = "weapon destroyed"
    IMMOBILISED = "immobilised"
    WRECKED = "wrecked"
    EXPLODES = "explodes"
