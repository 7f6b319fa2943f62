"""The Assault phase after the charges: defenders react, then firefights, then close combats."""

from collections.abc import Sequence

from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.assault import contact, profiles
from bot.rules.firefight.battle.assault.blows import Round, as_ordered, impetus_of, strike
from bot.rules.firefight.battle.assault.consolidation import award, by_standing_orders
from bot.rules.firefight.battle.assault.result import conclude, hit_and_run
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement.fleeing import regroups
from bot.rules.firefight.battle.situation import Fight
from bot.rules.firefight.board.geometry import shapes_of
from bot.rules.firefight.fight import muster
from bot.rules.firefight.fight.procedure import fight, who_goes_to_ground
from bot.rules.firefight.fight.retreats import flights
from bot.rules.firefight.shooting.fray import Fray
from bot.rules.firefight.shooting.morale import passes_test
from bot.rules.firefight.shooting.rolls import Roll
from bot.rules.firefight.targeting.lineup import Lineup
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import Squad, State


def firefights(field: Field) -> list[list[int]]:
    """On the map, all that the range brings about. Off it, those of charges that fell short."""
    if not field.settings.firefights:
        return []
    busy = {unit for lock in field.battle.locks for unit in lock.pair}
    free = {u.id: u for u in field.living if u.id not in busy and not muster.why_out(u)}
    found = [[unit.id for unit in units] for units in muster.find_firefights(list(free.values()))]
    brushes = ([brush.unit, brush.foe] for brush in field.battle.brushes)
    return contact.linked([*found, *(pair for pair in brushes if set(pair) <= free.keys())])


def is_due(field: Field) -> bool:
    return not field.battle.fought and bool(field.battle.locks or firefights(field))


def fight_it_out(field: Field, order: Fight) -> None:
    profiles.complete(field, [field[unit] for units in contact.combats(field) for unit in units])
    _react(field)
    fights = firefights(field)
    lineups = [Lineup(_situation(field, units)) for units in fights]
    grounded = list(who_goes_to_ground(lineups, field.play))
    for units, lineup in zip(fights, lineups, strict=True):
        # An earlier one may have changed the table round it.
        _firefight(field, lineup if lineup is lineups[0] else None, units, grounded)
    for units in contact.combats(field):
        _combat(field, [field[unit] for unit in units if field[unit].standing], order)
    field.set_locks(
        lock.but(charged=False, through_cover=False, fought=True) for lock in field.battle.locks
    )
    field.battle = field.battle.but(fought=True, brushes=())
    for unit in field.living:
        hit_and_run(field, field[unit.id])
    by_standing_orders(field)


def _react(field: Field) -> None:
    """A unit that is caught falling back must regroup, whatever the conditions, or be destroyed."""
    fresh = [lock for lock in field.battle.locks if not lock.fought]
    for unit in (field[foe] for foe in dict.fromkeys(lock.foe for lock in fresh)):
        if State.FALLING_BACK in unit.states:
            field.note(notes.Episode("rally"))
            if not regroups(*field.alone(unit)):
                field.destroy(unit)
                field.note(notes.Destroyed(unit.id, "run down"))
                continue
        field.put(unit.with_states(without=(State.FALLING_BACK,)).but(gone_to_ground=""))
    charged = dict.fromkeys(lock.foe for lock in fresh if lock.charged and lock.foe_was_free)
    for units in contact.combats(field):
        for defender in filter(charged.__contains__, units):
            contact.pile_in(field, field[defender], units)
        contact.relock(field, units)


def _situation(field: Field, ids: Sequence[int]) -> Situation:
    ranges = [brush.range for brush in field.battle.brushes if brush.unit in ids]
    situation = field.among([field[i] for i in ids if field[i].standing], measure=not ranges)
    return situation.but(range=max(ranges)) if ranges else situation


def _firefight(field: Field, lineup: Lineup | None, units: list[int], grounded: list[int]) -> None:
    if len({field[unit].side for unit in units if field[unit].standing}) < 2:
        return
    lineup = lineup or Lineup(_situation(field, units))
    situation = lineup.situation
    field.note(notes.Episode("firefight", situation))
    outcome = fight(lineup, field.play, grounded)
    moved = flights(situation, outcome)
    fighters = [troops for troops in outcome.fates.values() if troops.force.fights]
    field.absorb(situation, outcome.fates.values(), checked=True)
    for troops in (troops for troops in fighters if field[troops.id].standing):
        unit, flight = field[troops.id], moved.get(troops.id)
        if troops.retreats:
            field.note(notes.Retreated(unit.id, flight.retreated if flight else None))
        if flight and flight.destroyed:
            field.destroy(unit)
            field.note(notes.Destroyed(unit.id, flight.destroyed))
            continue
        unit = field.stand(unit, dict(flight.shapes)) if flight else unit
        states = [State.FOUGHT, *([State.FALLING_BACK] if troops.falls_back else [])]
        field.put(unit.with_states(*states).but(gone_to_ground="new" if troops.down else ""))
        if troops.consolidates:
            into_combat = field.settings.consolidate_into_combat
            award(field, unit, troops.consolidates, into_combat=into_combat)


def round_of(
    field: Field, units: Sequence[Squad], order: Fight
) -> tuple[Lineup, contact.Engagement]:
    is_measured = not order.engaged.keys() & {u.id for u in units} and all(map(shapes_of, units))
    engaged = contact.measured(field, units) if is_measured else {}
    situation = field.among(units, measure=bool(engaged)).but(phase="assault", cover=())
    return Lineup(situation), engaged or contact.stated(field, units, order.engaged)


def may_counter_attack(field: Field, fray: Fray, unit: Squad) -> bool:
    locks = (lock for lock in field.battle.locks if lock.foe == unit.id)
    is_charged = any(lock.charged and lock.foe_was_free for lock in locks)
    return is_charged and fray.troops[unit.id].has(Rule.COUNTER_ATTACK)


def _combat(field: Field, units: Sequence[Squad], order: Fight) -> None:
    if len({unit.side for unit in units}) < 2:
        return
    lineup, engaged = round_of(field, units, order)
    field.note(notes.Episode("combat", lineup.situation))
    impetus = {unit.id: impetus_of(field, unit) for unit in units}
    fixed = Round(lineup, engaged, impetus, field.battle.dazed)
    fray = Fray(lineup, field.play)
    fray.take_orders()
    for unit in (unit for unit in units if not unit.is_hull):
        models = sum((unit.id, member.number) in engaged for member in unit.survivors())
        field.note(notes.Engaged(unit.id, models, unit.standing))
        if may_counter_attack(field, fray, unit):
            passed = passes_test(fray, fray.troops[unit.id], Roll.COUNTER_ATTACK, "Counter-attack")
            impetus[unit.id] = impetus[unit.id]._replace(counter_attacks=passed)
    everyone = list(as_ordered(fray, fixed.strikers))
    dazed = dict(field.battle.dazed)
    for victim, numbers in strike(fray, everyone).items():
        dazed[victim] = dazed.get(victim, {}) | dict.fromkeys(numbers, field.number + 1)
    field.battle = field.battle.but(dazed=dazed)
    conclude(field, fray, everyone, [unit.id for unit in units])
