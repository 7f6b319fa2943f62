"""The end of a phase, of a player turn and of the game."""

from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.assault.phase import fight_it_out, is_due
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement.fleeing import flee, rally
from bot.rules.firefight.battle.situation import ASSAULT, MOVEMENT, End, Fight, Turn
from bot.rules.firefight.chores import PHASES, expiries
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.morale import holds, must_check_morale, roll_to_fall_back
from bot.rules.firefight.shooting.reanimation import reanimate
from bot.rules.firefight.shooting.rolls import Roll
from bot.rules.firefight.shooting.scars import scarred
from bot.rules.firefight.units.squads import Squad, State
from bot.rules.game import Ending

SHORTEST_GAME = 5
TO_GO_ON = {5: 3, 6: 4}
"""After that game turn."""


def as_the_phase_found_it(field: Field, unit: Squad) -> tuple[Fray, Troops]:
    """With this phase's casualties as the losses of a fray, for its morale and reanimation."""
    lost = {member.number for member in unit.members() if member.figure.lost}
    fallen = {n: figure for n, figure in field.deeds(unit).fallen.items() if n in lost}
    fray, troops = field.alone(unit.with_figures(fallen))
    fray.settings = fray.settings.but(quarter_of="models at start")
    left = {m.number: m.kind.wounds - m.figure.wounds_lost for m in unit.survivors()}
    troops.reduce_to([tuple(left.get(m.number, 0) for m in g.members) for g in troops.force.groups])
    return fray, troops


def _is_exposed(unit: Squad) -> bool:
    """No morale check is taken while locked, or aboard a transport."""
    return not (State.ENGAGED in unit.states or unit.is_embarked)


def owes_a_check(field: Field, unit: Squad) -> bool:
    """For losing a quarter in this phase."""
    if not (field.deeds(unit).fallen and _is_exposed(unit)):
        return False
    fray, troops = as_the_phase_found_it(field, unit)
    return must_check_morale(fray.settings, troops)


def _count_the_cost(field: Field, unit: Squad) -> None:
    fray, troops = as_the_phase_found_it(field, unit)
    if (
        _is_exposed(unit)
        and must_check_morale(fray.settings, troops)
        and not holds(fray, troops, 0)
    ):
        roll_to_fall_back(fray, troops)
    reanimate(fray, troops)
    field.put(scarred(troops))
    field.did(unit, fallen={})
    if troops.falls_back and troops.alive:
        flee(field, field[unit.id], troops.falls_back)


def _expire(field: Field, ending: Ending) -> None:
    for unit in field.living:
        for chore in expiries(unit, ending):
            after, text = chore.do(field[unit.id], field.play)
            field.put(after)
            field.note(notes.Expired(unit.id, text))


def _drop_spoils(field: Field) -> None:
    """Ours: a side that won in the enemy's turn may consolidate in its own Movement phase."""
    others = {i: won for i, won in field.battle.spoils.items() if i in field}
    kept = {i: won for i, won in others.items() if field[i].side != field.side}
    field.battle = field.battle.but(spoils=kept if field.phase == ASSAULT else {})


def end_phase(field: Field) -> None:
    field.note(notes.Episode("ending"))
    for unit_id, deeds in field.battle.deeds.items():
        if deeds.fallen and unit_id in field:
            _count_the_cost(field, field[unit_id])
    _drop_spoils(field)
    field.battle = field.battle.but(drafts={}) if field.phase != MOVEMENT else field.battle
    if field.phase != ASSAULT:
        _expire(field, Ending("phase", field.side, (PHASES[field.phase - 1],)))
        field.phase += 1


def end(field: Field, order: End) -> None:
    """Firefights and close combats are not optional, so any that are due are fought first."""
    for _ in range(order.phases):
        if field.phase == ASSAULT and is_due(field):
            fight_it_out(field, Fight())
            if any(field[unit].side == field.side for unit in field.battle.spoils):
                field.note(notes.Paused())
                return
        is_the_last = field.phase == ASSAULT
        end_phase(field)
        if is_the_last:
            _end_turn(field, order.next_side)
            return


def _end_turn(field: Field, next_side: str) -> None:
    _expire(field, Ending("turn", field.side))
    dazed = {
        unit: kept
        for unit, models in field.battle.dazed.items()
        if (kept := {number: last for number, last in models.items() if last > field.number})
    }
    field.battle = field.battle.but(deeds={}, fought=False, brushes=(), dazed=dazed)
    if _is_over(field, field.as_it_stands()):
        field.battle = field.battle.but(is_over=True, spoils={})
        return
    field.number, field.phase, field.side = field.number + 1, MOVEMENT, next_side
    for unit in field.living:
        if unit.side == next_side and State.FALLING_BACK in unit.states:
            field.note(notes.Episode("rally"))
            rally(field, field[unit.id])


def ends_a_game_turn(turn: Turn) -> bool:
    return (turn.turns_played + 1) % len(turn.sides) == 0


def _is_over(field: Field, turn: Turn) -> bool:
    if len({unit.side for unit in field.living}) < min(len(turn.sides), 2):
        return True
    length = field.settings.game_turns
    if not ends_a_game_turn(turn):
        return False
    if length != "random":
        return turn.game_turn >= int(length)
    if turn.game_turn not in TO_GO_ON:
        return turn.game_turn >= SHORTEST_GAME
    need = TO_GO_ON[turn.game_turn]
    roller = next(unit for unit in turn.units if unit.side == field.side)
    (die,) = field.roll(roller, Roll.GAME_LENGTH, 1, need)
    field.note(notes.GoesOn(die, need))
    return die < need
