"""Whose turn it is, who holds what, and the score."""

from collections.abc import Iterator

from bot.rules.firefight.battle.assault.consolidation import spoils_of
from bot.rules.firefight.battle.assault.contact import combats
from bot.rules.firefight.battle.objectives import Control, Score, score
from bot.rules.firefight.battle.procedure import looked_at
from bot.rules.firefight.battle.situation import Turn
from bot.rules.firefight.chores import PHASES
from bot.rules.firefight.settings import Mission
from bot.rules.firefight.units.squads import State
from bot.rules.names import capitalised, counted, listed
from bot.table.card import bold
from cogs.firefight.cards.fitting import few


def clock(turn: Turn) -> str:
    if turn.battle.is_over:
        return final_result(turn)
    length = turn.settings.game_turns
    of = "" if length == "random" else f" of {length}"
    return f"Game turn {turn.game_turn}{of}, {turn.side}: {PHASES[turn.phase - 1]}"


def _points(now: Score, points: int) -> str:
    return counted(points, "objective" if now.by_objectives else "kill point")


def final_result(turn: Turn) -> str:
    now = score(turn)
    if (winner := now.winner) is None:
        return f"Game over: a draw, {_points(now, max(now.points.values(), default=0))} each"
    if len(now.wiped_out) == len(now.points) - 1 and now.wiped_out:
        return f"Game over: win for {winner}, with {listed(now.wiped_out)} wiped out"
    next_best = max((n for side, n in now.points.items() if side != winner), default=0)
    return f"Game over: win for {winner}, {_points(now, now.points[winner])} to {next_best}"


def _control(control: Control) -> str:
    if control.is_contested:
        return f"contested by {few([unit.name for unit in control.near])}"
    if holder := control.holder:
        return f"{holder.side}, by {holder.name}"
    return f"nobody ({control.near[0].name} cannot score)" if control.near else "nobody"


def scoreboard(turn: Turn) -> Iterator[str]:
    now, mission = score(turn), turn.settings.mission
    name = capitalised(mission) if mission is not Mission.AUTO else ""
    what = "objectives" if now.by_objectives else "kill points"
    points = ", ".join(f"{side} {points}" for side, points in now.points.items())
    yield f"{bold(f'{name}, {what}' if name else capitalised(what))}: {points}"
    for control in now.controls:
        yield f"{control.objective.name}: {_control(control)}"
    if now.by_objectives and not now.controls:
        yield "There are none yet: /battle objective places one."


def loose_ends(turn: Turn) -> Iterator[str]:
    field = looked_at(turn)
    for units in combats(field):
        yield f"In combat: {few([field[unit].name for unit in units], 4)}"
    states = {
        "Falling back": [u.name for u in field.living if State.FALLING_BACK in u.states],
        "Gone to ground": [u.name for u in field.living if u.gone_to_ground],
        "May consolidate": [u.name for u in field.living if spoils_of(field, u)],
    }
    yield from (f"{state}: {few(names)}" for state, names in states.items() if names)
