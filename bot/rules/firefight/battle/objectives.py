"""Who holds each objective, and the score if the game ended now."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.firefight.battle.situation import Turn
from bot.rules.firefight.board.geometry import distance_to, shapes_of
from bot.rules.firefight.board.terrain import Objective
from bot.rules.firefight.charts import within
from bot.rules.firefight.settings import Mission
from bot.rules.firefight.units.squads import Squad, State

CONTROL_RANGE = 3


class Control(NamedTuple):
    objective: Objective
    near: tuple[Squad, ...]
    """Within 3", of any side."""

    @property
    def is_contested(self) -> bool:
        return len({unit.side for unit in self.near}) > 1

    @property
    def holder(self) -> Squad | None:
        return None if self.is_contested else next((u for u in self.near if u.scores), None)


class Score(NamedTuple):
    by_objectives: bool
    points: dict[str, int]
    """By side."""
    controls: list[Control]
    wiped_out: tuple[str, ...]

    @property
    def winner(self) -> str | None:
        """An army that is wiped out loses, whatever its points."""
        points = {side: n for side, n in self.points.items() if side not in self.wiped_out}
        best = [side for side, n in points.items() if n == max(points.values())]
        return best[0] if len(best) == 1 else None


def counts_as_destroyed(unit: Squad) -> bool:
    return not unit.standing or State.FALLING_BACK in unit.states


def control_of(objective: Objective, units: Sequence[Squad]) -> Control:
    """Passengers count, from the hull."""
    by_id = {unit.id: unit for unit in units}

    def is_near(unit: Squad) -> bool:
        if objective.at is None:
            return unit.id == objective.holder
        shapes = shapes_of(by_id.get(unit.transport or 0, unit)).values()
        return any(within(distance_to(shape, *objective.at), CONTROL_RANGE) for shape in shapes)

    return Control(objective, tuple(u for u in units if not counts_as_destroyed(u) and is_near(u)))


def score(turn: Turn) -> Score:
    """Ours: with three sides or more, each scores for every enemy unit that is destroyed."""
    mission, objectives = turn.settings.mission, turn.battle.objectives
    by_objectives = bool(objectives) if mission is Mission.AUTO else mission != Mission.ANNIHILATION
    controls = [control_of(objective, turn.units) for objective in objectives]
    held = Counter(control.holder.side for control in controls if control.holder)
    lost = Counter(unit.side for unit in turn.units if counts_as_destroyed(unit))
    points = {
        side: held[side] if by_objectives else lost.total() - lost[side] for side in turn.sides
    }
    standing = {unit.side for unit in turn.units if unit.standing}
    return Score(by_objectives, points, controls, tuple(s for s in turn.sides if s not in standing))
