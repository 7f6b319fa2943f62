"""One unit's fire at one target. The dice are those of a firefight's volley."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from bot.rules.firefight import orders
from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement.moves import middle_of
from bot.rules.firefight.battle.movement.transports import fire_points_of
from bot.rules.firefight.battle.situation import ASSAULT, Shot
from bot.rules.firefight.board.geometry import Shape, bearing_to, edge_on, shape_of, shapes_of
from bot.rules.firefight.fight.procedure import end_step
from bot.rules.firefight.fight.targets import declare
from bot.rules.firefight.hits.attacks import Wound, gun_of
from bot.rules.firefight.hits.wounds import Shelter, harm
from bot.rules.firefight.shooting import notes as dice_notes
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.scars import standing_at
from bot.rules.firefight.shooting.volley import fire
from bot.rules.firefight.targeting.fire_discipline import Discipline, bars_a_charge, speed_of
from bot.rules.firefight.targeting.lines_of_fire import Idle
from bot.rules.firefight.targeting.lineup import GROUND, Force, Lineup
from bot.rules.firefight.targeting.situation import Aim, Situation
from bot.rules.firefight.units.squads import Position, Squad, State
from bot.rules.firefight.units.weapons import Type
from bot.rules.names import counted, fold, listed
from bot.rules.procedure import Option, Question


def why_not_fire(field: Field, unit: Squad, *, means_to_charge: bool = False) -> str:
    """At anything."""
    transport = field.transport_of(unit)
    bars = {
        "has no models left": not unit.standing,
        "is too late to shoot: the Shooting phase is over": field.phase == ASSAULT,
        "is locked in close combat": State.ENGAGED in unit.states,
        "has gone to ground": unit.gone_to_ground,
        "is embarked, but Umpire does not know in what": unit.is_embarked and not transport,
    }
    if transport:
        crew = [member.figure for member in transport.survivors()]
        bars |= {
            f"cannot fire: {transport.name} has no fire points": fire_points_of(transport) == 0,
            f'cannot fire: {transport.name} went over 6"': speed_of(transport) > 1,
            f"cannot fire: {transport.name} is shaken or stunned": all(
                f.shaken or f.stunned for f in crew
            ),
        }
    if why := next((why for why, holds in bars.items() if holds), field.deeds(unit).no_fire):
        return why
    situation = _stance(field, field.among([unit], measure=False), unit, means_to_charge)
    groups = Force.of(unit, situation).groups
    usable = [
        Discipline.of(situation, unit, g, m.figure).usable() for g in groups for m in g.members
    ]
    idle = [each for each in usable if isinstance(each, Idle)]
    return f"cannot fire: {listed(dict.fromkeys(idle))}" if len(idle) == len(usable) else ""


def why_no_target(unit: Squad, target: Squad) -> str:
    bars = {
        "is a friend": target.side == unit.side,
        "has no models left": not target.standing,
        "is embarked": target.is_embarked,
        "is locked in close combat": State.ENGAGED in target.states,
    }
    return next((f"cannot shoot: {target.name} {why}" for why, holds in bars.items() if holds), "")


def why_not_shoot(field: Field, order: Shot) -> str:
    unit, target = field[order.unit], field[order.target]
    why = why_not_fire(field, unit, means_to_charge=order.means_to_charge)
    return why or why_no_target(unit, target)


def _stance(field: Field, situation: Situation, unit: Squad, means_to_charge: bool) -> Situation:
    """Passengers have moved if their transport has."""
    transport = field.transport_of(unit)
    moved = field.deeds(unit).moved or bool(transport and speed_of(transport))
    return situation.but(phase="shooting", moved=moved, means_to_charge=means_to_charge)


def _at_the_fire_points(unit: Squad, transport: Squad, target: Squad) -> Squad:
    """Ours: passengers fire from the part of the hull that faces their target."""
    firing = unit.with_states(without=(State.EMBARKED,)).but(transport=None)
    if not (transport.on_map and target.on_map):
        return firing
    hull = next(iter(shapes_of(transport).values()))
    way = bearing_to(hull.centre, middle_of(target).centre)
    edge = edge_on(hull, way)
    reach = min(shape_of(kind, Position(0, 0)).reach for kind in unit.kinds)
    spot = Shape(*edge.moved(way, -reach).centre)
    return standing_at(firing, {member.number: spot for member in unit.survivors()})


def _aims(unit: Squad, order: Shot, most: int | None) -> Iterator[Aim]:
    """Where only some may fire, those with the best guns do."""

    def menace(index: int) -> float:
        guns = (weapon for weapon in unit.kinds[index].weapons if weapon.type is not Type.MELEE)
        return max((gun_of(weapon).menace for weapon in guns), default=0)

    left = unit.standing if most is None else most
    for index in sorted(range(len(unit.kinds)), key=lambda index: -menace(index)):
        kind = unit.kinds[index]
        named = (
            i for i, weapon in enumerate(kind.weapons) if fold(weapon.name) == fold(order.weapon)
        )
        count = min(left, kind.standing)
        left -= count
        yield Aim(unit=unit.id, kind=index, count=count, weapons=tuple(named))


def situation_of(field: Field, order: Shot) -> Situation:
    unit, target = field[order.unit], field[order.target]
    firer, limits = unit, [order.models]
    if transport := field.transport_of(unit):
        firer = _at_the_fire_points(unit, transport, target)
        limits.append(fire_points_of(transport))
    if firer.side == target.side:  # Only for odds.
        target = target.but(side=f"{target.side} 2")
    situation = field.among([firer, target], measure=order.range is None and order.facing is None)
    if transport:
        others = (other for other in situation.bystanders if other.name != transport.name)
        passengers = (other for other in situation.passengers if other.id != unit.id)
        situation = situation.but(bystanders=tuple(others), passengers=tuple(passengers))
    if not situation.on_map:
        apart = field.distance(firer, target) if order.range is None else order.range
        situation = situation.but(range=apart and round(apart, 1), facing=order.facing)
    if order.cover is not None:
        situation = situation.with_save(target.id, None, order.cover or None)
    most = min((limit for limit in limits if limit is not None), default=None)
    if order.weapon or most is not None:
        situation = situation.but(aims=tuple(_aims(firer, order, most)))
    return _stance(field, situation.but(covers=order.covers), unit, order.means_to_charge)


def shoot(field: Field, order: Shot) -> None:
    """The target is declared before measuring, so a unit that is out of range loses its fire."""
    unit, target = field[order.unit], field[order.target]
    situation = situation_of(field, order)
    field.note(notes.Episode("volley", situation))
    fray = Fray(Lineup(situation), field.play)
    fray.take_orders()
    firer, victim = fray.troops[unit.id], fray.troops[target.id]
    idle = Counter(plans for plans in firer.force.plans.values() if isinstance(plans, Idle))
    for why, models in idle.items():
        field.note(notes.Silent(unit.id, models, why))
    teams = [(firer, team) for teams in firer.force.teams.values() for team in teams]
    barred = field.deeds(unit).no_charge
    for volley in declare(fray, teams):
        fire(fray, volley, partial(_may_duck, fray, firer, victim))
        for attack, gunners in volley.attacks.items():
            groups = (firer.force.groups[group] for group, _ in gunners)
            if any(bars_a_charge(attack.gun.weapon, g.kind, g.rules) for g in groups):
                barred = barred or f"fired a {attack.gun.weapon.type} weapon"
    end_step(fray)
    spilled = [troops.id for troops in fray.troops.values() if troops.thrown_out]
    field.absorb(situation, fray.troops.values())
    if unit.is_embarked and (after := field[unit.id]).standing:
        inside = after.with_figures({m.number: m.figure.but(at=None) for m in after.survivors()})
        field.put(inside.with_states(State.EMBARKED).but(transport=unit.transport))
    field.did(unit, no_fire="has fired", no_charge=barred, shot_at=(target.id, *spilled))


def _may_duck(fray: Fray, firer: Troops, victim: Troops, pool: dict[Wound, int]) -> None:
    """A unit may go to ground after the wounds are rolled, and before it saves."""
    if victim.down or not victim.force.may_go_to_ground:
        return
    cover = fray.lineup.cover(victim.id, firer.id)
    helps = any(
        harm(wound, group.body, Shelter(cover, True)).chance
        < harm(wound, group.body, Shelter(cover)).chance
        for wound in pool
        for group, _ in victim.living_groups()
    )
    habit = fray.play.ask(orders.habit(orders.STAND_UNDER_FIRE, victim.id)) if helps else ""
    if habit == orders.ASK_UNDER_FIRE.name:
        wounds = counted(sum(pool.values()), "wound")
        question = Question(
            key="duck",
            unit=victim.id,
            prompt=f"{victim.force.unit.name} has {wounds} to save. Go to ground?",
            options=(Option("stand", "Stay up"), Option(GROUND, "Go to ground", final=True)),
            default="stand",
            orders={orders.STAND_UNDER_FIRE.name: "stand", orders.DUCK_UNDER_FIRE.name: GROUND},
        )
        victim.down = fray.play.ask(question) == GROUND
    else:
        victim.down = habit == orders.DUCK_UNDER_FIRE.name
    if victim.down:
        fray.note(dice_notes.WentToGround(victim.id))
