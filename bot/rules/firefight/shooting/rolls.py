"""The names under which a firefight's rolls are stored.

A fight that is waiting for an answer finds its dice again by these names, so none may ever change.
What players see is worded apart, in `wording`.
"""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from bot.rules.names import listed


class Roll(StrEnum):
    """`{}` is the weapon or the models that the roll is for."""

    SHOTS = "{} shots"
    TO_HIT = "{} to hit"
    TO_HIT_REROLL = "{} re-roll to hit"
    TO_HIT_SECOND = "{} second roll to hit"
    GETS_HOT = "{} Gets Hot"
    SCATTER_DIE = "{} scatter die, on target on"
    SCATTER_DISTANCE = "{} scatter distance"
    SCATTER_DIRECTION = "{} scatter direction"
    TO_WOUND = "{} to wound"
    TO_WOUND_REROLL = "{} re-roll to wound"
    ARMOUR_SAVE = "{} armour save"
    INVULNERABLE_SAVE = "{} invulnerable save"
    COVER_SAVE = "{} cover save"
    FEEL_NO_PAIN = "{} Feel No Pain"
    PENETRATION = "{} armour penetration"
    PENETRATION_REROLL = "{} re-roll armour penetration"
    RENDING = "{} Rending D3s (halved)"
    VEHICLE_SAVE = "{} save"
    DAMAGE = "Vehicle damage"
    EXPLOSION_REACH = "Explosion's reach"
    EXPLOSION_TO_WOUND = "Explosion to wound"
    PINNING = "Pinning test"
    MORALE = "Morale check"
    FALL_BACK = "Fall back"
    CONSOLIDATION = "Consolidation"
    SAVE_REROLL = "{} re-roll save"
    SHRUG_OFF = "Ignore {}"
    MORALE_REROLL = "Morale re-roll"
    REANIMATION = "{} reanimation"
    REGROUP = "Regroup"
    COUNTER_ATTACK = "Counter-attack"
    PSYCHIC = "Psychic test"
    DIFFICULT_TERRAIN = "Difficult terrain"
    DANGEROUS_TERRAIN = "Dangerous terrain"
    DANGEROUS_REROLL = "Dangerous terrain re-roll"
    RUN = "Run"
    CRUISING = "Cruising speed"
    SWEEP = "Sweeping advance"
    HIT_AND_RUN = "Hit and Run test"
    BREAK_OFF = "Hit and Run move"
    GAME_LENGTH = "Another game turn"


Subject = str | tuple[str, ...]
"""The name of a weapon or a kind of model, or those of all the kinds in a group."""


class Naming(NamedTuple):
    stored: str
    label: str
    purpose: str
    """The label without the score that is needed."""


def _stored(roll: Roll, names: tuple[str, ...], need: int | None) -> str:
    *most, last = names
    name = roll.format(f"{', '.join(most)} and {last}" if most else last)
    return f"{name} {need}+" if need else name


def wording(roll: Roll, names: tuple[str, ...]) -> str:
    """Free to change. To reword one roll, give it a case here and leave its value alone."""
    return roll.format(listed(names))


@lru_cache(maxsize=4096)
def naming(roll: Roll, of: Subject = "", need: int | None = None) -> Naming:
    names = (of,) if isinstance(of, str) else of
    purpose = wording(roll, names)
    return Naming(_stored(roll, names, need), f"{purpose} {need}+" if need else purpose, purpose)
