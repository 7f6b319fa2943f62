"""Hidden passengers: once the dice are done, they are thrown out of any wreck."""

from collections.abc import Iterator, Sequence

from bot.rules.firefight.fight.aftermath import after
from bot.rules.firefight.fight.procedure import Outcome
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.wrecks import throw_out
from bot.rules.firefight.targeting.lineup import Lineup
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.joining import apart, together
from bot.rules.firefight.units.squads import Squad, State
from bot.rules.procedure import Play


def stowaways(
    situation: Situation, outcome: Outcome, _: object, hidden: Sequence[Squad], play: Play
) -> Iterator[Squad]:
    for carrier in outcome.fates.values():
        yield from thrown_out(situation, carrier, hidden, play)


def thrown_out(
    situation: Situation, carrier: Troops, hidden: Sequence[Squad], play: Play
) -> Iterator[Squad]:
    """Each one's `Troops` is noted, as its fate."""
    aboard = tuple(u for u in together(hidden) if u.transport == carrier.id and u.standing)
    if not (aboard and carrier.last_wreck):
        return
    fray = Fray(Lineup(situation.but(passengers=aboard)), play)
    fates = [fray.troops[unit.id] for unit in aboard]
    for troops in fates:
        *_habits, troops.allocation = play.ask_all(*fray.lineup.habits[troops.id])
    throw_out(fray, carrier, carrier.last_wreck)
    for troops in fates:
        whole = after(troops, None)
        if situation.phase != "firefight":
            whole = whole.with_states(without=(State.FOUGHT,))
        for unit in apart([whole]):
            play.note(troops)
            yield unit
