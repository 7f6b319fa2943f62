"""The game's small vocabularies. Their values are typed by players and stored."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias

OURS = "our ruling"
"""Marks a point on which the rules are silent, or their sources disagree."""


class Facing(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


class Aspect(StrEnum):
    """The part of a vehicle that is hit, or that turns."""

    TURRET = "turret"
    HULL = "hull"


class Hatches(StrEnum):
    CE = "CE"
    BU = "BU"


class Mount(StrEnum):
    T = "T"
    ST = "ST"
    RST = "RST"
    ONE_MAN = "1MT"
    NT = "NT"


class Weapon(StrEnum):
    MA = "MA"
    BMG = "BMG"
    CMG = "CMG"
    AAMG = "AAMG"
    PASSENGERS = "Passengers"
    SMALL_ARMS = "small arms"
    LMG = "LMG"
    MMG = "MMG"
    HMG = "HMG"
    ATR = "ATR"
    PF = "PF"
    PFK = "PFk"
    BAZ = "BAZ"
    PSK = "PSK"
    PIAT = "PIAT"
    FT = "FT"
    DC = "DC"
    MOL = "MOL"
    MORTAR = "mortar"


INFANTRY_MGS = (Weapon.LMG, Weapon.MMG, Weapon.HMG)
VEHICLE_MGS = (Weapon.BMG, Weapon.CMG, Weapon.AAMG)
ACQUIRING = (Weapon.MA, Weapon.MORTAR)  # C6.5
PANZERFAUSTS = (Weapon.PF, Weapon.PFK)
SHAPED_CHARGES = (*PANZERFAUSTS, Weapon.BAZ, Weapon.PSK, Weapon.PIAT)  # C13.9


class Ammo(StrEnum):
    AP = "AP"
    HE = "HE"
    HEAT = "HEAT"
    APCR = "APCR"
    APDS = "APDS"
    SMOKE = "SMOKE"
    WP = "WP"
    CANISTER = "canister"


SMOKES = (Ammo.SMOKE, Ammo.WP)


class Nation(StrEnum):
    GERMAN = "German"
    US = "U.S."
    BRITISH = "British"
    RUSSIAN = "Russian"
    JAPANESE = "Japanese"
    FRENCH = "French"
    ITALIAN = "Italian"
    FINNISH = "Finnish"
    CHINESE = "Chinese"
    MINOR = "minor"


class Status(StrEnum):
    """Of a vehicle or a Gun."""

    READY = "in action"
    STUNNED = "stunned"
    BROKEN = "broken"
    SHOCKED = "shocked"
    UK = "Unconfirmed Kill"
    ABANDONED = "abandoned"
    ELIMINATED = "eliminated"
    BURNING = "burning"


DESTROYED = (Status.ELIMINATED, Status.BURNING)


class Phase(StrEnum):
    """When a shot is taken."""

    PREP = "Prep Fire"
    FIRST_FIRE = "Defensive First Fire"
    BOUNDING = "Bounding First Fire"
    FINAL = "Final Fire"
    ADVANCING = "Advancing Fire"


class TargetType(StrEnum):
    VEHICLE = "Vehicle"
    INFANTRY = "Infantry"
    AREA = "Area"


# fmt: off
Case: TypeAlias = Literal[
    "", "A", "B", "C", "C1", "C2", "C3", "C4", "D", "E", "F", "G", "H", "I",
    "J", "J1", "J2", "J3", "J4", "K", "L", "M", "N", "O", "P", "Q", "R",
]
# fmt: on


class Modifier(NamedTuple):
    value: int
    why: str
    case: Case = ""
    """Its letter on the To Hit chart, if it has one."""
    detail: str = ""


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def applying(*modifiers: Modifier) -> tuple[Modifier, ...]:
    """Those that are not zero."""
    return tuple(modifier for modifier in modifiers if modifier.value)
