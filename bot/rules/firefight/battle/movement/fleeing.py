"""Falling back, turn after turn, and regrouping."""

from collections.abc import Collection

from bot.rules.firefight import orders
from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.board.flight import Flight, fall_back
from bot.rules.firefight.board.geometry import shapes_of
from bot.rules.firefight.charts import within
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.morale import passes_test, roll_to_fall_back
from bot.rules.firefight.shooting.rolls import Roll
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import Squad, State
from bot.rules.procedure import Option, Question

TOO_CLOSE = 6


def flee(field: Field, unit: Squad, inches: int, through: Collection[int] = ()) -> None:
    """It may pass through the enemies that it was fighting."""
    field.put(unit.with_states(State.FALLING_BACK).but(gone_to_ground=""))
    field.release(unit)
    if unit.on_map:
        around = field.surroundings(unit, through)
        flight = fall_back(Flight(shapes_of(unit)), inches, field.home_of(unit), around)
        if flight.destroyed:
            field.destroy(field[unit.id])
            field.note(notes.Destroyed(unit.id, flight.destroyed))
        else:
            field.stand(field[unit.id], dict(flight.shapes))


def _is_threatened(field: Field, unit: Squad) -> bool:
    if unit.on_map:
        distances = (field.distance(unit, enemy) for enemy in field.enemies_of(unit))
        return any(apart is not None and within(apart, TOO_CLOSE) for apart in distances)
    question = Question(
        key="room",
        unit=unit.id,
        prompt=f'{unit.name} may try to regroup, unless an enemy is within {TOO_CLOSE}". Is one?',
        options=(Option("no", "No enemy is near"), Option("yes", "An enemy is near")),
        default="no",
        orders={orders.ASSUME_REACH.name: "no"},
    )
    return field.play.ask(question) == "yes"


def regroups(fray: Fray, troops: Troops) -> bool:
    """The test itself, whatever the conditions."""
    spared = Rule.KNOW_NO_FEAR if troops.has(Rule.KNOW_NO_FEAR) else ""
    spared = Rule.FEARLESS if troops.fearless else spared
    if passed := bool(spared) or passes_test(fray, troops, Roll.REGROUP, "regroup"):
        fray.note(notes.Regrouped(troops.id, spared))
    return passed


def rally(field: Field, unit: Squad) -> None:
    """As its turn begins. Ours: since Umpire has moved it, it is taken to be in coherency."""
    fray, troops = field.alone(unit)
    is_shattered = 2 * unit.standing < unit.model_count and not troops.has(Rule.KNOW_NO_FEAR)
    if not troops.fearless and is_shattered:
        field.note(notes.CannotRegroup(unit.id, "below half strength"))
    elif not troops.fearless and _is_threatened(field, unit):
        field.note(notes.CannotRegroup(unit.id, 'an enemy is within 6"'))
    elif regroups(fray, troops):
        field.put(unit.with_states(without=(State.FALLING_BACK,)))
        field.did(unit, moved=True, regrouped=True)
        return
    roll_to_fall_back(fray, troops)
    field.did(unit, moved=True)
    flee(field, unit, troops.falls_back)
