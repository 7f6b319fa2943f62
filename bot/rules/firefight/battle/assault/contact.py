"""Who is in which close combat, which models are engaged, and the moves that close the gaps."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.state import Lock
from bot.rules.firefight.board.crowd import Body, Crowd, close_in
from bot.rules.firefight.board.geometry import Shape, enclosing, gap, shapes_of
from bot.rules.firefight.board.placing import CONTACT
from bot.rules.firefight.charts import SUPPORT_RANGE
from bot.rules.firefight.targeting.survey import Base
from bot.rules.firefight.units.squads import Member, Squad

PILE_IN = 6
_FRONT = 30
"""The model nearest to an enemy is among this many that are nearest to its middle."""


class Foe(NamedTuple):
    """What blows are aimed at: a unit's rank and file, or a character who is with it."""

    unit: int
    character: str = ""


Engagement: TypeAlias = Mapping[Base, frozenset[Foe]]
"""The engaged models, and whom each may attack."""


def foe_of(unit: Squad, member: Member) -> Foe:
    return Foe(unit.id, member.kind.name if member.kind.is_character else "")


def linked(pairs: Iterable[Collection[int]]) -> list[list[int]]:
    """Each set of units that the pairs chain together, in the order that they were first met."""
    sets: list[dict[int, None]] = []
    for pair in pairs:
        touched = [each for each in sets if not each.keys().isdisjoint(pair)]
        whole = dict.fromkeys([*(unit for each in touched for unit in each), *pair])
        place = sets.index(touched[0]) if touched else len(sets)
        sets = [each for each in sets if each not in touched]
        sets.insert(place, whole)
    return [list(each) for each in sets]


def combats(field: Field) -> list[list[int]]:
    return linked((lock.unit, lock.foe) for lock in field.battle.locks)


def _bodies(unit: Squad) -> list[Body]:
    return [Body(shape, unit.id, number) for number, shape in shapes_of(unit).items()]


def measured(field: Field, units: Sequence[Squad]) -> Engagement:
    """In contact, or within 2" of a model of its own unit that is. A character must touch."""
    crowd = Crowd((body for unit in units for body in _bodies(unit)), field.settings)
    foes = {(unit.id, m.number): foe_of(unit, m) for unit in units for m in unit.survivors()}
    sides = {unit.id: unit.side for unit in units}
    engaged: dict[Base, frozenset[Foe]] = {}
    for unit in units:
        front = {}
        for body in _bodies(unit):
            others = (b for _, b in crowd.near(body.shape, CONTACT) if sides[b.unit] != unit.side)
            if touched := frozenset(foes[other.unit, other.number] for other in others):
                front[body.number] = touched
        for body in _bodies(unit):
            base = unit.id, body.number
            if body.number in front:
                engaged[base] = front[body.number]
            elif not foes[base].character:
                mates = (b for _, b in crowd.near(body.shape, SUPPORT_RANGE) if b.unit == unit.id)
                ranks = (b.number for b in mates if not foes[unit.id, b.number].character)
                if reached := frozenset(foe for number in ranks for foe in front.get(number, ())):
                    engaged[base] = reached
    return engaged


def stated(field: Field, units: Sequence[Squad], counts: Mapping[int, int]) -> Engagement:
    """Off the map: every model, or the first so many, with all that its unit is in contact with."""
    engaged: dict[Base, frozenset[Foe]] = {}
    for unit in units:
        foes = frozenset(foe_of(foe, m) for foe in field.foes_of(unit) for m in foe.survivors())
        members = sorted(unit.survivors(), key=lambda member: not member.kind.is_character)
        engaged |= {(unit.id, m.number): foes for m in members[: counts.get(unit.id)]}
    return engaged


def approach(field: Field, unit: Squad, foes: Sequence[Squad], reach: float) -> dict[int, Shape]:
    """Where its models would stand: the nearest goes first, then its characters, then the rest."""
    ids = {foe.id for foe in foes}
    shapes = [shape for foe in foes for shape in shapes_of(foe).values()]
    own, outline = enclosing(list(shapes_of(unit).values())), enclosing(shapes)
    crowd = field.crowd(unit.side, foes=ids, around=Shape(*own.centre, own.radius + reach))
    movers = sorted(
        _bodies(unit), key=lambda body: round(math.dist(body.shape[:2], outline[:2]), 6)
    )
    first = min(movers[:_FRONT], key=lambda body: min(gap(body.shape, shape) for shape in shapes))
    characters = {member.number for member in unit.survivors() if member.kind.is_character}
    movers.sort(key=lambda body: (body is not first, body.number not in characters))
    return close_in(movers, ids, reach, crowd)


def pile_in(field: Field, unit: Squad, among: Collection[int]) -> None:
    """Up to 6" towards the enemies in its combat, ignoring terrain."""
    foes = [field[i] for i in among if field[i].side != unit.side and field[i].on_map]
    is_stuck = any(m.figure.immobilised or m.figure.stunned for m in unit.survivors())
    if foes and unit.on_map and not (unit.is_hull or is_stuck):
        field.stand(unit, approach(field, unit, foes, PILE_IN))


def relock(field: Field, among: Collection[int]) -> None:
    """On the map, the units that are now in contact are locked, and no others."""
    units = [field[unit] for unit in among if field[unit].standing]
    if not all(unit.on_map for unit in units):
        return
    touching = {
        frozenset((own, f.unit)) for (own, _), foes in measured(field, units).items() for f in foes
    }
    kept = [lock for lock in field.battle.locks if lock.unit not in among or lock.pair in touching]
    fresh = sorted(map(sorted, touching - {lock.pair for lock in kept}))
    field.set_locks([*kept, *(Lock(unit=one, foe=other, fought=True) for one, other in fresh)])
