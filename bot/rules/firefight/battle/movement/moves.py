"""A unit's move, its run, and the second move of a jet pack. It keeps its shape where it can."""

import math
from typing import NamedTuple

from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement import pace
from bot.rules.firefight.battle.movement.hazards import Route, brave, roll_for_terrain
from bot.rules.firefight.battle.situation import ASSAULT, MOVEMENT, Move, Way
from bot.rules.firefight.board.coherency import is_coherent
from bot.rules.firefight.board.crowd import advance
from bot.rules.firefight.board.flight import Shapes
from bot.rules.firefight.board.geometry import (
    Point,
    Shape,
    bearing_to,
    enclosing,
    near,
    shape_of,
    shapes_of,
)
from bot.rules.firefight.board.paths import open_share
from bot.rules.firefight.board.placing import SLACK, Destination, middle, positions_at
from bot.rules.firefight.board.terrain import Area, Going
from bot.rules.firefight.measures import ENEMY_GAP, write_inches
from bot.rules.firefight.shooting.rolls import Roll
from bot.rules.firefight.units.army_rules.codex import LUMBERING_BEHEMOTH
from bot.rules.firefight.units.army_rules.effects import On, When
from bot.rules.firefight.units.army_rules.in_force import all_have, in_force
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import SPEEDS, Squad, State
from bot.rules.firefight.units.unit_types import UnitType

_ELBOW_ROOM = 0.1
_RIDERS = (UnitType.BIKE, UnitType.JETBIKE)


class Course(NamedTuple):
    """Where a unit's models stand, and where they would."""

    starts: Shapes
    ends: Shapes

    @property
    def inches(self) -> float:
        ways = (math.dist(self.starts[n].centre, end.centre) for n, end in self.ends.items())
        return max(ways, default=0)

    def cut_to(self, inches: float) -> "Course":
        if self.inches <= inches:
            return self
        share = inches / self.inches
        ends = {}
        for number, end in self.ends.items():
            x, y = self.starts[number].centre
            ends[number] = Shape(x + (end.x - x) * share, y + (end.y - y) * share, *end[2:])
        return Course(self.starts, ends)


def middle_of(unit: Squad) -> Shape:
    return middle([member.figure.at for member in unit.survivors() if member.figure.at])


def destination(field: Field, unit: Squad, way: Way, most: float) -> Point:
    """For its middle. It stops short of a unit that it goes towards."""
    start, inches = middle_of(unit), most if way.inches is None else way.inches
    if way.to:
        return way.to
    if way.bearing is not None:
        return start.moved(way.bearing, inches).centre
    goal = way.toward
    if (
        way.unit is not None
        and (apart := field.distance(unit, other := field[way.unit])) is not None
    ):
        berth = _ELBOW_ROOM + (0 if other.side == unit.side else ENEMY_GAP)
        goal, inches = middle_of(other).centre, min(inches, max(apart - berth, 0))
    if goal is None:
        return start.moved(start.bearing, way.inches or 0).centre
    return start.moved(
        bearing_to(start.centre, goal), min(inches, math.dist(start[:2], goal))
    ).centre


def course_of(field: Field, unit: Squad, way: Way, most: float) -> Course:
    """Unless it is told otherwise, a vehicle ends facing as it began."""
    members = [member for member in unit.survivors() if member.figure.at]
    to = Destination(*destination(field, unit, way, most), way.facing, way.formation)
    ends = zip(members, positions_at(members, to, as_it_stands=True), strict=True)
    return Course(
        shapes_of(unit), {member.number: shape_of(member.kind, at) for member, at in ends}
    )


def why_held(field: Field, unit: Squad) -> str:
    """What keeps it from moving, running and charging alike."""
    bars = {
        "has no models left": not unit.standing,
        "is embarked, and must disembark first": unit.is_embarked,
        "is locked in close combat": State.ENGAGED in unit.states,
        "has gone to ground": unit.gone_to_ground,
        "is immobilised": any(member.figure.immobilised for member in unit.survivors()),
        "is stunned": any(member.figure.stunned for member in unit.survivors()),
    }
    return next((why for why, holds in bars.items() if holds), "")


def why_not_move(field: Field, order: Move) -> str:
    unit = field[order.unit]
    deeds = field.deeds(unit)
    if order.smoke and (not unit.is_vehicle or unit.id in field.battle.smoked):
        return "has used its smoke" if unit.is_vehicle else "is no vehicle, so has no smoke"
    if order.smoke and order.way == Way() and unit.standing:
        return "" if field.phase == MOVEMENT else "can use smoke only in the Movement phase"
    if why := why_held(field, unit):
        return why
    if order.do == "run":
        if not all(each.runs for each in pace.paces(unit)):
            return "cannot run: bikes, artillery and vehicles other than walkers never do"
        return (
            "is too late to run: the Shooting phase is over"
            if field.phase == ASSAULT
            else deeds.no_fire
        )
    if State.FALLING_BACK in unit.states:
        return "is falling back"
    if order.do == "jet":
        return "is too late: the fights are over" if field.battle.fought else deeds.no_move
    if field.phase == ASSAULT or (field.phase != MOVEMENT and deeds.no_fire):
        return "is too late to move. /firefight move corrects the map"
    return deeds.no_move


def allowance(field: Field, unit: Squad) -> float:
    """What is left of its move in the Movement phase."""
    deeds, inches = field.deeds(unit), min(each.move for each in pace.paces(unit))
    if deeds.regrouped:
        inches = pace.REGROUP_MOVE + (inches if all_have(unit, Rule.KNOW_NO_FEAR) else 0)
    return max(min(inches, deeds.slowed_to or inches) - deeds.inches, 0)


def move(field: Field, order: Move) -> None:
    unit = field[order.unit]
    if order.do == "run":
        _run(field, unit, order.way)
    elif order.do == "jet":
        travel(field, unit, order, pace.JET_MOVE)
        field.did(unit, no_move="has made its second move", no_charge="used its jet move")
    elif order.way != Way() or not order.smoke:
        _march(field, unit, order)
    if order.smoke and field[unit.id].standing:
        field.put(field[unit.id].with_states(State.SMOKE))
        field.did(unit, no_move="has used its smoke")
        field.battle = field.battle.but(smoked=(*field.battle.smoked, unit.id))
        field.note(notes.Smoked(unit.id))


def _march(field: Field, unit: Squad, order: Move) -> None:
    deeds, way = field.deeds(unit), order.way
    if field.phase != MOVEMENT:
        field.note(notes.Query(unit.id, "the Movement phase was over"))
    if way.to and not unit.on_map:
        _arrive(field, unit, Destination(*way.to, way.facing, way.formation))
        return
    field.forgo_spoils(unit)
    most = allowance(field, unit)
    boosts = pace.all_are(unit, *_RIDERS) and not deeds.regrouped
    inches = travel(field, unit, order, most, pace.TURBO_BOOST - deeds.inches if boosts else most)
    total = deeds.inches + inches
    field.did(unit, inches=total, moved=True)
    if boosts and total > pace.CRUISING_SPEED + SLACK:
        field.did(unit, no_fire="has turbo-boosted", no_charge="has turbo-boosted")
        if total >= pace.TURBO_BOOST_FOR_COVER - SLACK and field[unit.id].standing:
            field.put(field[unit.id].with_states(State.TURBO_BOOSTED))


def _arrive(field: Field, unit: Squad, to: Destination) -> None:
    members = unit.survivors()
    places = zip(members, positions_at(members, to, as_it_stands=False), strict=True)
    shapes = {member.number: shape_of(member.kind, at) for member, at in places}
    unit = field.stand(unit, advance(shapes, shapes, field.crowd(unit.side)))
    field.put(unit.with_states(State.COMBAT_SPEED) if unit.is_vehicle else unit)
    field.did(unit, moved=True, no_move="has just come onto the table")
    field.note(notes.Went(unit.id, "deploy", None, middle_of(unit).centre))


def _run(field: Field, unit: Squad, way: Way) -> None:
    """Never slowed. One that is falling back runs towards its own edge."""
    rules = (in_force(unit, kind).during(When.SHOOTING_PHASE) for kind in unit.kinds)
    dice = max(each.dice(On.RUN) for each in rules)
    rolled = (max if dice > 0 else min)(field.roll(unit, Roll.RUN, abs(dice)))
    if State.FALLING_BACK in unit.states:
        way = Way(bearing=field.home_of(unit).bearing)
    elif not way.has_a_direction:
        way = way.but(inches=min(way.inches or rolled, rolled))
    travel(field, unit, Move(do="run", unit=unit.id, way=way), rolled, rolled=rolled)
    barred = field.deeds(unit).no_charge or ("" if all_have(unit, Rule.FLEET) else "has run")
    field.did(unit, no_fire="has run", no_charge=barred)


def travel(
    field: Field,
    unit: Squad,
    order: Move,
    usual: float,
    utmost: float | None = None,
    rolled: int | None = None,
) -> float:
    """Make a move of any sort, and give its length. A roll is a limit, and an allowance a query."""
    way, terrain = order.way, field.terrain
    course = course_of(field, unit, way, usual) if unit.on_map else Course({}, {})
    wanted = course.inches if unit.on_map else usual if way.inches is None else way.inches
    heeds_terrain = order.do in ("move", "jet") and wanted > 0
    route = Route(unit, terrain, *course, difficult=way.difficult)
    limit: float | None = usual if order.do in ("run", "consolidate") else None
    if heeds_terrain and (route.is_slowed or pace.is_always_slowed(unit)):
        deeds = field.deeds(unit)
        rolled = deeds.slowed_to or roll_for_terrain(field, unit)
        field.did(unit, slowed_to=rolled)
        limit = allowance(field, unit) if order.do == "move" else min(rolled, usual)
    elif order.do == "move" and _lumbers(field, unit, wanted):
        rolled = field.deeds(unit).slowed_to or pace.COMBAT_SPEED + sum(
            field.roll(unit, Roll.CRUISING, 1)
        )
        field.did(unit, slowed_to=rolled)
        limit = allowance(field, unit)
    inches = wanted if limit is None else min(wanted, limit)
    if inches > (most := usual if utmost is None else utmost) + SLACK:
        doubt = f"{write_inches(inches)} is more than its {write_inches(most)}"
        field.note(notes.Query(unit.id, doubt))
    course = planned = course.cut_to(inches)
    if unit.on_map and (obstacle := _first_in_the_way(field, unit, course)):
        share, name = obstacle
        if way.to:
            field.note(notes.Query(unit.id, f"its straight way is blocked by {name}"))
        else:
            course = course.cut_to(course.inches * share)
    ends = advance(*course, field.crowd(unit.side, without=unit.id)) if unit.on_map else {}
    made = Course(course.starts, ends)
    inches = made.inches if ends else inches
    speed = _set_speed(field, unit, inches) if order.do == "move" else ""
    route = Route(unit, terrain, *made, difficult=way.difficult)
    at_risk = route.imperilled(by_difficult=heeds_terrain) if inches else []
    stuck = unit.is_vehicle and brave(field, field[unit.id], at_risk)
    if stuck and ends:
        made = _stuck(made, route.areas_of(at_risk[0]))
    moved = field.stand(field[unit.id], dict(made.ends))
    field.release(moved)
    to = middle_of(moved).centre if moved.on_map else None
    is_stated = bool(ends) or way.inches is not None or limit is not None
    length = (made.inches if ends else inches) if is_stated else None
    field.note(notes.Went(unit.id, order.do, length, to, rolled, speed, ends != planned.ends))
    if not is_coherent(moved) and is_coherent(unit):
        field.note(notes.Query(unit.id, "it is out of coherency"))
    if not unit.is_vehicle:
        brave(field, moved, at_risk)
    return inches


def _lumbers(field: Field, unit: Squad, inches: float) -> bool:
    is_cruising = field.deeds(unit).inches + inches > pace.COMBAT_SPEED + SLACK
    return is_cruising and all_have(unit, LUMBERING_BEHEMOTH)


def _first_in_the_way(field: Field, unit: Squad, course: Course) -> tuple[float, str] | None:
    """How much of the course is open, and the enemy or impassable terrain that ends it."""
    walls = [(a.name, [a.shape], 0.0) for a in field.terrain if a.going is Going.IMPASSABLE]
    walls += [
        (other.name, list(shapes_of(other).values()), ENEMY_GAP + _ELBOW_ROOM)
        for other in field.living
        if other.side != unit.side
    ]
    bounds = enclosing([*course.starts.values(), *course.ends.values()])
    shares = (
        (open_share(course.starts[number], end.centre, close, berth), name)
        for name, shapes, berth in walls
        if not pace.flies(unit) and (close := near(shapes, bounds, berth))
        for number, end in course.ends.items()
    )
    return min((each for each in shares if each[0] < 1), default=None)


def _set_speed(field: Field, unit: Squad, inches: float) -> str:
    """A vehicle that only pivots is stationary."""
    total = field.deeds(unit).inches + inches
    if pace.all_are(unit, *_RIDERS) and total > pace.CRUISING_SPEED + SLACK:
        return State.TURBO_BOOSTED.value
    if not unit.is_hull or total <= SLACK:
        return ""
    state = pace.speed_state(total - SLACK)
    field.put(unit.with_states(without=SPEEDS).with_states(state))
    return state.value


def _stuck(course: Course, areas: list[Area]) -> Course:
    """An immobilised vehicle stops where it meets the terrain."""
    quarters = (course.cut_to(quarter / 4) for quarter in range(int(4 * course.inches) + 1))
    met = (c for c in quarters if any(a.holds(end) for a in areas for end in c.ends.values()))
    return next(met, course)
