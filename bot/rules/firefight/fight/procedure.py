"""The firefight itself, from going to ground to consolidation."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.rules.firefight.fight.targets import declare
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.casualties import burn
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.morale import consolidate, give_ground, morale_check, pinning_test
from bot.rules.firefight.shooting.reanimation import reanimate
from bot.rules.firefight.shooting.volley import fire
from bot.rules.firefight.shooting.wrecks import clear_up
from bot.rules.firefight.targeting.lineup import GROUND, Lineup, Team, lineup_of
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.procedure import Play, Question


class Outcome(NamedTuple):
    suffered: tuple[int, ...]
    """The wounds that each camp suffered."""
    winner: int | None
    losers: tuple[int, ...]
    fates: Mapping[int, Troops]


def firefight(situation: Situation, play: Play) -> Outcome:
    # Steps 1, 2 and 4 are settled before any dice, in the lineup.
    return fight(lineup_of(situation), play)


def fight(lineup: Lineup, play: Play, grounded: Collection[int] | None = None) -> Outcome:
    """`grounded` are the units that go to ground, if their owners have been asked already."""
    fray = Fray(lineup, play)
    for unit in who_goes_to_ground([lineup], play) if grounded is None else grounded:
        if unit in fray.troops and fray.troops[unit].force.fights:
            fray.troops[unit].down = True
            fray.note(notes.WentToGround(unit))
    fray.take_orders()

    # Steps 3 and 5
    for fray.step in lineup.steps:
        if teams := teams_to_fire(fray):
            play.note(notes.Step(fray.step))
            for volley in declare(fray, teams):
                fire(fray, volley)
            end_step(fray)

    # Step 6
    scored = fray.verdict(survivors_win=fray.settings.survivors_win)
    play.note(scored)
    fray.step, fray.scoring = 0, False

    # Step 7
    survivors = [troops for troops in fray.fighters() if troops.alive]
    losers = [troops for troops in survivors if troops.force.camp in scored.losers]
    give_ground(fray, losers, scored.margin)
    for troops in (troops for troops in survivors if troops not in losers):
        if fray.settings.winners_check_morale:
            morale_check(fray, troops, 0)
        if troops.force.camp == scored.winner:
            consolidate(fray, troops)
    for troops in fray.fighters():
        reanimate(fray, troops)
    return Outcome(*scored, fray.troops)


def who_goes_to_ground(lineups: Sequence[Lineup], play: Play) -> Iterator[int]:
    """Only now, before the first die. A unit that was already down has been startled up."""
    first: list[Question] = []
    rest: list[Question] = []
    for lineup in lineups:
        situation = lineup.situation
        for camp, question in lineup.openings:
            has_the_turn = situation.camps[camp].side == situation.turn
            (first if has_the_turn and lineup.settings.declare_in_turn else rest).append(question)
    for questions, ask in ((first, play.ask_all), (rest, play.agree)):
        answers = zip(questions, ask(*questions), strict=True)
        yield from (question.unit for question, answer in answers if answer == GROUND)


def teams_to_fire(fray: Fray) -> list[tuple[Troops, Team]]:
    forces = fray.lineup.forces
    if fray.settings.remeasure and fray.lineup.situation.on_map:
        models = [(t.id, *model) for t in fray.fighters() for model in t.wounds_left()]
        if dead := {(unit, member.number) for unit, member, wounds in models if not wounds}:
            forces = fray.lineup.remeasured(dead)
    teams = []
    for force in forces:
        troops = fray.troops[force.unit.id]
        if troops.pinned or not troops.down:
            teams += [(troops, team) for team in force.teams.get(fray.step, ())]
    return teams


def end_step(fray: Fray) -> None:
    for firer, group, slot in fray.burns:
        burn(fray, firer, group, slot)
    for wreck in fray.wrecks:
        clear_up(fray, wreck)
    if fray.settings.pinning or fray.lineup.situation.phase == "shooting":
        for troops in fray.pins:
            pinning_test(fray, troops)
    fray.burns, fray.wrecks, fray.pins = [], [], []
