"""What a firefight leaves on the roster."""

from collections.abc import Sequence

from bot.rules.firefight.board.flight import Flight
from bot.rules.firefight.fight.procedure import Outcome
from bot.rules.firefight.fight.retreats import flights
from bot.rules.firefight.shooting.fray import Troops
from bot.rules.firefight.shooting.scars import scarred, standing_at, wiped_out, with_consolidation
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.joining import apart
from bot.rules.firefight.units.squads import Squad, State
from bot.rules.names import fold


def changes(situation: Situation, outcome: Outcome, notes: Sequence[object] = ()) -> list[Squad]:
    return apart(afterwards(situation, outcome))


def afterwards(situation: Situation, outcome: Outcome) -> list[Squad]:
    """Those who fought or were thrown out, with their characters still among them."""
    moved = flights(situation, outcome)
    shifted = {
        fold(t.force.unit.name) for t in outcome.fates.values() if t.retreats or t.falls_back
    }
    units = []
    for troops in outcome.fates.values():
        if troops.thrown_out or troops.force.fights:
            unit = after(troops, moved.get(troops.id))
            # A line of sight that was marked as blocked lasts until either end moves.
            kept = (name for name in unit.blocked if not {fold(name), fold(unit.name)} & shifted)
            units.append(unit.but(blocked=tuple(kept)))
    return units


def after(troops: Troops, flight: Flight | None) -> Squad:
    unit = scarred(troops)
    if not unit.standing or (flight and flight.destroyed):
        return wiped_out(unit)
    unit = with_consolidation(standing_at(unit, flight.shapes) if flight else unit, troops)
    unit = unit.with_states(State.FOUGHT)
    if troops.falls_back:
        unit = unit.with_states(State.FALLING_BACK)
    return unit.but(gone_to_ground="new" if troops.down else "")
