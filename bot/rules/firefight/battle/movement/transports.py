"""Embarking and disembarking. Ours: on the map, the whole hull is an access point."""

from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement import pace
from bot.rules.firefight.battle.movement.characters import attach
from bot.rules.firefight.battle.movement.hazards import Route, roll_for_terrain
from bot.rules.firefight.battle.movement.moves import allowance, middle_of, move, why_held
from bot.rules.firefight.battle.situation import ASSAULT, Disembark, Embark, Move, Way
from bot.rules.firefight.board.geometry import Shape, bearing_to, gap, shapes_of
from bot.rules.firefight.board.placing import SLACK
from bot.rules.firefight.library import LIBRARY
from bot.rules.firefight.measures import write_inches
from bot.rules.firefight.units.army_rules.in_force import in_force
from bot.rules.firefight.units.special_rules import Rule, usual_name
from bot.rules.firefight.units.squads import Squad, State
from bot.rules.firefight.units.unit_types import UnitType

ACCESS = 2
_BY_MODEL = {unit.kinds[0].name: unit for unit in LIBRARY if unit.is_vehicle}


def capacity_of(transport: Squad) -> int | None:
    """One that was stored with none has its library namesake's, as it has for fire points."""
    known = _BY_MODEL.get(transport.kinds[0].name, transport)
    return known.capacity if transport.capacity is None else transport.capacity


def fire_points_of(transport: Squad) -> int | None:
    if Rule.OPEN_TOPPED in transport.kinds[0].rules:
        return capacity_of(transport)
    known = _BY_MODEL.get(transport.kinds[0].name, transport)
    return known.fire_points if transport.fire_points is None else transport.fire_points


def seats_for(unit: Squad) -> int:
    return sum(k.standing * (2 if in_force(unit, k).has(Rule.BULKY) else 1) for k in unit.kinds)


def why_not_embark(field: Field, order: Embark) -> str:
    unit, transport = field[order.unit], field[order.transport]
    aboard, capacity, name = field.passengers_of(transport), capacity_of(transport), transport.name
    seats = sum(map(seats_for, [unit, *aboard]))
    squads = [each for each in (unit, *aboard) if not each.is_character]
    deeds = field.deeds(unit)
    bars = {
        "is embarked already": unit.transport is not None,
        f"cannot board {name}, which is not a transport": not transport.is_hull or capacity == 0,
        f"cannot board {name}, which is destroyed": not transport.standing,
        f"cannot board {name}, an enemy": transport.side != unit.side,
        "cannot embark: only infantry can": not pace.all_are(unit, UnitType.INFANTRY),
        f"cannot board {name}, which carries one unit and its characters": len(squads) > 1,
        f"cannot board {name}: that takes {seats} places of its {capacity}": seats
        > (capacity or seats),
        f"cannot board {name}, which went flat out": State.FLAT_OUT in transport.states,
        "is falling back": State.FALLING_BACK in unit.states,
        "has disembarked this turn": deeds.disembarked,
        "can embark only in the Movement phase": field.phase == ASSAULT or deeds.no_fire,
    }
    why = next((why for why, holds in bars.items() if holds), "")
    return why or why_held(field, unit.with_states(without=(State.EMBARKED,)))


def _gets_to_the_hull(field: Field, unit: Squad, transport: Squad) -> bool:
    """Every model must come within 2". If terrain stops one, the unit only moves nearer."""
    starts, hulls = shapes_of(unit), list(shapes_of(transport).values())
    if not (starts and hulls) or field.battle.first_turn is None:
        return True
    needs = {n: max(min(gap(s, hull) for hull in hulls) - ACCESS, 0) for n, s in starts.items()}
    ends = {n: s.moved(bearing_to(s.centre, hulls[0].centre), needs[n]) for n, s in starts.items()}
    need = max(needs.values())
    if need > SLACK and Route(unit, field.terrain, starts, ends).is_slowed:
        field.did(unit, slowed_to=field.deeds(unit).slowed_to or roll_for_terrain(field, unit))
        if need > allowance(field, unit) + SLACK:
            move(field, Move(unit=unit.id, way=Way(unit=transport.id, difficult=True)))
            return False
    if need > (most := allowance(field, unit)) + SLACK:
        doubt = f"a model is {write_inches(need)} from boarding, and may move {write_inches(most)}"
        field.note(notes.Query(unit.id, doubt))
    return True


def embark(field: Field, order: Embark) -> None:
    """A character who shares a transport with a unit has joined it."""
    unit, transport = field[order.unit], field[order.transport]
    if not _gets_to_the_hull(field, unit, transport):
        field.note(notes.NotDone(unit.id, f"does not reach {transport.name}"))
        return
    others = field.passengers_of(transport)
    inside = unit.with_figures({m.number: m.figure.but(at=None) for m in unit.survivors()})
    field.put(inside.with_states(State.EMBARKED).but(transport=transport.id, blocked=()))
    field.note(notes.Carried(unit.id, transport.id, aboard=True))
    if capacity_of(transport) is None:
        field.note(notes.Query(unit.id, f"{transport.name} has no Capacity on its sheet"))
    if field.battle.first_turn is not None:
        field.did(unit, moved=True, embarked=True)
        if field.deeds(transport).inches:
            field.did(transport, no_move="was boarded after it had moved")
    host, *characters = sorted([*others, field[unit.id]], key=lambda each: each.is_character)
    for character in (c for each in characters for c in (each, *each.characters)):
        attach(field, character, host)


def why_not_disembark(field: Field, order: Disembark) -> str:
    unit = field[order.unit]
    transport = field.transport_of(unit) or unit
    bars = {
        "is not embarked": not unit.is_embarked,
        "has embarked this turn": field.deeds(unit).embarked,
        f"cannot get out: {transport.name} went flat out": State.FLAT_OUT in transport.states,
        "can disembark only in the Movement phase": field.phase == ASSAULT
        or field.deeds(unit).no_fire,
    }
    return next((why for why, holds in bars.items() if holds), "")


def _aim(field: Field, hull: Shape, way: Way | None) -> Shape:
    """With no word from its owner, a unit gets out at the back."""
    way = way or Way()
    point = way.to or way.toward
    if way.unit is not None and field[way.unit].on_map:
        point = middle_of(field[way.unit]).centre
    bearing = hull.bearing + 180 if way.bearing is None else way.bearing
    return Shape(*point, 0, hull.bearing) if point else hull.moved(bearing, hull.reach + ACCESS)


def disembark(field: Field, order: Disembark) -> None:
    unit = field[order.unit]
    transport = field[unit.transport] if unit.transport and unit.transport in field else unit
    hulls = list(shapes_of(transport).values())
    places = field.stand_by(unit, hulls, _aim(field, hulls[0], order.way)) if hulls else {}
    if hulls and len(places) < unit.standing:
        field.note(notes.NotDone(unit.id, f"has no room to get out of {transport.name}"))
        return
    field.stand(unit.with_states(without=(State.EMBARKED,)).but(transport=None), places)
    field.did(unit, moved=True, disembarked=True)
    field.note(notes.Carried(unit.id, transport.id, aboard=False))
    if transport is not unit and field.deeds(transport).moved:
        late = f"got out after {transport.name} had moved"
        ramps = {Rule.OPEN_TOPPED, Rule.ASSAULT_VEHICLE} & {
            *map(usual_name, transport.kinds[0].rules)
        }
        field.did(unit, no_move=late, no_charge="" if ramps else late)
        field.did(transport, no_move="let its passengers out after it had moved")
        if order.way:
            field.note(notes.NotDone(unit.id, f"goes no further: it {late}"))
    elif order.way:
        move(field, Move(unit=unit.id, way=order.way))
