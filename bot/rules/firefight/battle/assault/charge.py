"""A charge: who may make one, how far it reaches, and whether it gets home."""

from collections.abc import Sequence

from bot.rules.firefight import orders
from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.assault.contact import approach
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement import pace
from bot.rules.firefight.battle.movement.hazards import Route, brave, roll_for_terrain
from bot.rules.firefight.battle.movement.moves import why_held
from bot.rules.firefight.battle.situation import Charge
from bot.rules.firefight.battle.state import Brush, Lock
from bot.rules.firefight.board.geometry import Shape, least_gap, shapes_of
from bot.rules.firefight.board.placing import CONTACT
from bot.rules.firefight.charts import FIREFIGHT_RANGE, within
from bot.rules.firefight.units.squads import Squad, State
from bot.rules.procedure import Option, Question

REACHES, SHORT, FAR = "reaches", "short", "far"
_USUAL_REACH = 6


def why_not_charge_at_all(field: Field, unit: Squad) -> str:
    if why := why_held(field, unit):
        return why
    bars = {
        "cannot charge: vehicles and artillery never do": not all(
            p.charge for p in pace.paces(unit)
        ),
        "is falling back": State.FALLING_BACK in unit.states,
        "has been in a firefight this phase": State.FOUGHT in unit.states,
        "is too late to charge: the fights are over": field.battle.fought,
    }
    barred = field.deeds(unit).no_charge
    return next(
        (why for why, holds in bars.items() if holds), barred and f"cannot charge: it {barred}"
    )


def why_not_charge(field: Field, order: Charge) -> str:
    unit, targets = field[order.unit], [field[target] for target in order.targets]
    if why := why_not_charge_at_all(field, unit):
        return why
    shot_at = [field[other] for other in field.deeds(unit).shot_at if other in field]
    if shot_at and targets[0] not in shot_at:
        return f"may charge only {shot_at[0].name}, at which it shot"
    for target in targets:
        bars = {
            "is a friend": target.side == unit.side,
            "has no models left": not target.standing,
            "is embarked": target.is_embarked,
            "is not on the map": unit.on_map and not target.on_map,
        }
        if why := next((why for why, holds in bars.items() if holds), ""):
            return f"cannot charge: {target.name} {why}"
    return ""


def touching(field: Field, places: dict[int, Shape], targets: Sequence[Squad]) -> list[Squad]:
    gaps = ((t, least_gap(places.values(), [*shapes_of(t).values()])) for t in targets if t.on_map)
    return [target for target, apart in gaps if apart <= CONTACT]


def charge(field: Field, order: Charge) -> None:
    """Declare, then measure. A unit that cannot reach its first target does not move."""
    unit = field[order.unit]
    targets = list({field[target].id: field[target] for target in order.targets}.values())
    field.note(notes.Episode("charge"))
    field.did(unit, no_charge="has declared a charge already")
    is_measured = order.range is None and unit.on_map
    distance = field.distance(unit, targets[0]) if is_measured else order.range
    full = reach = pace.charge_reach(unit)
    in_reach = distance is None or within(distance, reach)
    starts = shapes_of(unit) if is_measured and in_reach else {}
    ends = starts | approach(field, unit, targets, reach) if starts else {}
    route = Route(unit, field.terrain, starts, ends, difficult=order.through_cover, charging=True)
    if is_slowed := in_reach and (route.is_slowed or pace.is_always_slowed(unit)):
        reach = roll_for_terrain(field, unit) * full // _USUAL_REACH
    if distance is not None:
        verdict = SHORT if within(distance, FIREFIGHT_RANGE) else FAR
        verdict = REACHES if within(distance, reach) else verdict
    else:
        verdict = _ask(field, unit, targets[0], reach) if is_slowed else REACHES
    is_blocked = False
    if verdict == REACHES and starts:
        ends = starts | approach(field, unit, targets, reach) if reach < full else ends
        if reached := touching(field, ends, targets):
            targets, unit = reached, field.stand(unit, ends)
            route = Route(
                unit, field.terrain, starts, ends, difficult=order.through_cover, charging=True
            )
        else:
            verdict, is_blocked = SHORT, True
    is_a_brush = verdict == SHORT and State.ENGAGED not in targets[0].states
    ids = tuple(target.id for target in targets)
    is_home = verdict == REACHES
    field.note(
        notes.Charged(unit.id, ids, distance, reach, is_slowed, is_home, is_a_brush, is_blocked)
    )
    if is_home:
        at_risk = route.imperilled()
        lock(field, unit, targets, charged=True, through_cover=is_slowed or bool(at_risk))
        brave(field, field[unit.id], at_risk)
    elif is_a_brush and not is_measured:
        brush = Brush(unit=unit.id, foe=targets[0].id, range=distance or FIREFIGHT_RANGE)
        field.battle = field.battle.but(brushes=(*field.battle.brushes, brush))


def lock(
    field: Field, unit: Squad, foes: Sequence[Squad], *, charged: bool, through_cover: bool = False
) -> None:
    """A foe that was first charged in this phase does not count as having been locked already."""
    earlier = {i for each in field.battle.locks if not each.charged for i in each.pair}
    fresh = [
        Lock(
            unit=unit.id,
            foe=foe.id,
            charged=charged,
            through_cover=through_cover,
            foe_was_free=foe.id not in earlier or State.ENGAGED not in foe.states,
            foe_was_down=bool(foe.gone_to_ground),
        )
        for foe in foes
    ]
    field.set_locks([*field.battle.locks, *fresh])


def _ask(field: Field, unit: Squad, target: Squad, reach: int) -> str:
    question = Question(
        key="reach",
        unit=unit.id,
        prompt=f'{unit.name} rolls {reach}" to charge through cover. Does it reach {target.name}?',
        options=(
            Option(REACHES, "It reaches"),
            Option(SHORT, f'Short, within {FIREFIGHT_RANGE}"'),
            Option(FAR, f'Short, over {FIREFIGHT_RANGE}"'),
        ),
        default=REACHES,
        orders={orders.ASSUME_REACH.name: REACHES},
    )
    return field.play.ask(question)
