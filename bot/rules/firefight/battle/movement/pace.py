"""How far each type of unit goes, and what difficult terrain does to it."""

from enum import Enum, auto
from typing import NamedTuple

from bot.rules.firefight.units.army_rules.in_force import all_have, in_force
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import Kind, Squad, State
from bot.rules.firefight.units.unit_types import UnitType

COMBAT_SPEED, CRUISING_SPEED, FLAT_OUT, SKIMMING = 6, 12, 18, 24
TURBO_BOOST, TURBO_BOOST_FOR_COVER = 24, 18
REGROUP_MOVE, JET_MOVE = 3, 6


class InTerrain(Enum):
    SLOWED = auto()
    IMPERILLED = auto()
    IMPERILLED_AT_THE_ENDS = auto()
    """It flies over the rest."""


class Pace(NamedTuple):
    move: int
    runs: bool
    charge: int
    terrain: InTerrain
    charging: InTerrain


_SLOWED, _IMPERILLED, _FLIES = InTerrain
# fmt: off
PACES = {
    UnitType.INFANTRY:           Pace(6,  True,  6,  _SLOWED,     _SLOWED),
    UnitType.WALKER:             Pace(6,  True,  6,  _SLOWED,     _SLOWED),
    UnitType.MONSTROUS_CREATURE: Pace(6,  True,  6,  _SLOWED,     _SLOWED),
    UnitType.BEAST:              Pace(6,  True,  12, _SLOWED,     _SLOWED),
    UnitType.CAVALRY:            Pace(6,  True,  12, _SLOWED,     _SLOWED),
    UnitType.JUMP_INFANTRY:      Pace(12, True,  6,  _FLIES,      _SLOWED),
    UnitType.JET_PACK:           Pace(6,  True,  6,  _FLIES,      _SLOWED),
    UnitType.BIKE:               Pace(12, False, 6,  _IMPERILLED, _IMPERILLED),
    UnitType.JETBIKE:            Pace(12, False, 6,  _FLIES,      _IMPERILLED),
    UnitType.ARTILLERY:          Pace(6,  False, 0,  _SLOWED,     _SLOWED),
    UnitType.VEHICLE:            Pace(12, False, 0,  _IMPERILLED, _IMPERILLED),
}
# fmt: on


def pace_of(kind: Kind) -> Pace:
    pace = PACES[kind.type]
    if kind.type is not UnitType.VEHICLE:
        return pace
    skims = Rule.SKIMMER in kind.rules
    move = (SKIMMING if skims else FLAT_OUT) if Rule.FAST in kind.rules else CRUISING_SPEED
    return pace._replace(move=move, terrain=_FLIES if skims else _IMPERILLED)


def paces(unit: Squad) -> list[Pace]:
    """A unit goes at its slowest model's."""
    return [pace_of(kind) for kind in unit.kinds if kind.standing]


def charge_reach(unit: Squad) -> int:
    return min(each.charge for each in paces(unit))


def flies(unit: Squad) -> bool:
    return all(each.terrain is _FLIES for each in paces(unit))


def all_are(unit: Squad, *types: UnitType) -> bool:
    return all(kind.type in types for kind in unit.kinds if kind.standing)


def is_always_slowed(unit: Squad) -> bool:
    kinds = (kind for kind in unit.kinds if kind.standing)
    return any(in_force(unit, kind).has(Rule.SLOW_AND_PURPOSEFUL) for kind in kinds)


def terrain_dice(unit: Squad) -> int:
    return 3 if all_have(unit, Rule.MOVE_THROUGH_COVER) else 2


def speed_state(inches: float) -> State:
    """Of a vehicle that has moved."""
    if inches <= COMBAT_SPEED:
        return State.COMBAT_SPEED
    return State.CRUISING_SPEED if inches <= CRUISING_SPEED else State.FLAT_OUT
