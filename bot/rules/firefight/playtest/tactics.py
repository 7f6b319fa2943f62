"""Four simple ways to play a unit. Each goes by the nearest enemy, and by nothing else."""

import math
from enum import StrEnum

from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement.moves import middle_of
from bot.rules.firefight.battle.movement.pace import charge_reach
from bot.rules.firefight.battle.situation import Charge, Move, Shot, Way
from bot.rules.firefight.board.geometry import Point, bearing_to
from bot.rules.firefight.charts import RAPID_FIRE_RANGE, TEMPLATE_LENGTH, within
from bot.rules.firefight.units.squads import Squad, State
from bot.rules.firefight.units.weapons import Type

CLOSE = 3
"""Inches from the enemy, which brings a second and a third rank into a firefight."""
HELD_BACK = RAPID_FIRE_RANGE - 2
"""Its nearest model is this far off, so that its second rank is within 12"."""
_NEAR_ENOUGH = 1
_ON_THE_OBJECTIVE = 3


class Tactic(StrEnum):
    CLOSE_IN = "close in"
    HOLD = "hold at 12"
    CHARGE = "charge"
    STAND = "stand"


def usual_tactic(unit: Squad) -> Tactic:
    """An attacker charges if most of its models have two Attacks, or two weapons for blows."""
    fierce = sum(
        kind.standing
        for kind in unit.kinds
        if (kind.attacks or 0) > 1 or sum(bool(weapon.blade) for weapon in kind.weapons) > 1
    )
    return Tactic.CHARGE if 2 * fierce > unit.standing else Tactic.CLOSE_IN


def nearest(field: Field, unit: Squad, *, free: bool = False) -> tuple[float, Squad] | None:
    """With `free`, among the enemies that are not locked in combat."""
    enemies = (e for e in field.enemies_of(unit) if not (free and State.ENGAGED in e.states))
    found = ((field.distance(unit, enemy) or 0, enemy) for enemy in enemies)
    return min(found, key=lambda pair: pair[0], default=None)


def _to_the_objective(unit: Squad, objective: Point) -> Way | None:
    is_there = math.dist(middle_of(unit).centre, objective) <= _ON_THE_OBJECTIVE
    return None if is_there else Way(toward=objective)


def move(field: Field, unit: Squad, tactic: Tactic, post: Point, most: float) -> Way | None:
    """`post` is where a unit that stands is to be. Once its enemy flees, any unit goes there."""
    found = nearest(field, unit)
    if found is None or tactic is Tactic.STAND:
        return _to_the_objective(unit, post)
    apart, enemy = found
    if tactic is Tactic.CHARGE:
        return Way(unit=enemy.id)
    if State.FALLING_BACK in enemy.states:
        return _to_the_objective(unit, post)
    excess = apart - (CLOSE if tactic is Tactic.CLOSE_IN else HELD_BACK)
    if excess > _NEAR_ENOUGH:
        return Way(unit=enemy.id, inches=min(excess, most))
    if excess < -_NEAR_ENOUGH and tactic is Tactic.HOLD:
        away = bearing_to(middle_of(enemy).centre, middle_of(unit).centre)
        return Way(bearing=away, inches=min(-excess, most))
    return None


def fire(field: Field, unit: Squad, tactic: Tactic) -> Shot | Move | None:
    """A unit that is coming on runs if it has nothing in range, and cannot yet charge."""
    if (found := nearest(field, unit, free=True)) is None:
        return None
    apart, enemy = found
    will_charge = tactic is Tactic.CHARGE and within(apart, charge_reach(unit))
    has_moved = field.deeds(unit).moved and not unit.is_vehicle
    ranges = [
        min(reach, RAPID_FIRE_RANGE) if has_moved and weapon.type is Type.RAPID_FIRE else reach
        for kind in unit.kinds
        for weapon in kind.weapons
        if kind.standing and (reach := TEMPLATE_LENGTH if weapon.template else weapon.range)
    ]
    if within(apart, max(ranges, default=0)):
        return Shot(unit=unit.id, target=enemy.id, means_to_charge=will_charge)
    if tactic in (Tactic.CHARGE, Tactic.CLOSE_IN) and not will_charge:
        return Move(do="run", unit=unit.id, way=Way(unit=enemy.id))
    return None


def charge(field: Field, unit: Squad, tactic: Tactic) -> Charge | None:
    found = nearest(field, unit) if tactic is Tactic.CHARGE else None
    if found is None or not within(found[0], charge_reach(unit)):
        return None
    return Charge(unit=unit.id, targets=(found[1].id,))
