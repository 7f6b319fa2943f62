"""What an army rule can do, to what, for whom and when."""

from collections.abc import Iterable
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple


class Does(Enum):
    ADD = auto()
    SET = auto()
    CAP = auto()
    REROLL = auto()
    SAVE = auto()
    IGNORE = auto()
    SIX = auto()
    """A natural 6 does more."""
    DICE = auto()
    """The best or the worst of several."""
    GRANT = auto()
    RETURN = auto()


class On(StrEnum):
    """A value or a roll, as a player writes it."""

    WS = "WS"
    BS = "BS"
    STRENGTH = "Strength"
    """Of blows."""
    INITIATIVE = "Initiative"
    """In close combat."""
    ATTACKS = "Attacks"
    LEADERSHIP = "Ld"
    ARMOUR = "armour"
    """A vehicle's."""
    SHOTS = "shots"
    SHOT_STRENGTH = "shot Strength"
    PENETRATION_DICE = "penetration dice"
    WEAPONS = "weapons"
    """How many it may fire."""
    FIRING_SPEED = "firing speed"
    """How fast a vehicle counts as going when it fires: 0 stationary, 1 combat speed, and so on."""
    COVER = "cover"
    INVULNERABLE = "invulnerable save"
    TARGET_COVER = "target's cover"
    TARGET_PINNING = "target's pinning Ld"
    TO_HIT = "to hit"
    TO_WOUND = "to wound"
    PENETRATION = "to penetrate"
    SAVES = "to save"
    MORALE = "for morale"
    PINNING = "for pinning"
    DAMAGE = "for damage"
    RUN = "to run"
    DANGEROUS_TERRAIN = "for dangerous terrain"
    SHAKEN = "shaken"
    STUNNED = "stunned"
    RULES = "rules"
    CASUALTIES = "casualties"


class Scope(Enum):
    MODEL = auto()
    UNIT = auto()
    FRIENDS = auto()
    """Its own unit, and every friendly one within some inches of it."""
    ENEMIES = auto()
    """Whoever attacks it."""


class When(StrEnum):
    SHOOTING = "when shooting"
    """In the Shooting phase, or in a firefight."""
    SHOOTING_PHASE = "in the Shooting phase"
    MELEE = "in melee"
    CHARGING = "when charging"
    COUNTER_ATTACKING = "when counter-attacking"
    """It was charged while not already locked, and has passed a Leadership test."""
    FIRST_ROUND = "in the first round"
    FRONT_OR_SIDE = "at front or side"
    BEYOND_12 = 'beyond 12"'
    AT_LARGE_TARGET = "at vehicles or monsters"
    AT_WS = "at foes with a WS"
    UNPIERCED = "until penetrated"
    COMBAT_SPEED = "up to combat speed"
    ON_FOOT = "if not a vehicle"
    VEHICLE = "if a vehicle"
    ALONE = "even alone"
    """None of its unit's rank and file is left."""


class Reroll(IntEnum):
    """Which dice are rolled again. No die is re-rolled twice, so only the widest counts."""

    NONE = 0
    ONES = 1
    FAILED = 2

    def among(self, faces: Iterable[int], need: int) -> int:
        """How many of these dice."""
        return sum(face < (0, 2, need)[self] for face in faces)

    def share(self, passing: float) -> float:
        """The chance of it, for a die that passes with that chance."""
        return (0, 1 / 6, 1 - passing)[self]


class Price(StrEnum):
    """What a morale re-roll costs."""

    FREE = ""
    WOUND = "for a wound"
    EXECUTION = "for an execution"


class Effect(NamedTuple):
    rule: str
    """The name that the account gives for it."""
    does: Does
    on: On
    amount: int = 0
    """What is added, a roll's score, a `Reroll`, or how many dice: negative for the worst."""
    grants: str = ""
    price: Price = Price.FREE
    scope: Scope = Scope.MODEL
    inches: int = 0
    when: frozenset[When] = frozenset()
    """All of them must hold."""
    weapon: str = ""
    """The folded name of the only weapon that it holds for."""
