"""Every `also` word changes a fight, is refused, or is said to have no effect in it."""

from functools import partial

import pytest

from bot.rules.duel.declarations.idle_words import noting_idle_words
from bot.rules.duel.declarations.statement import Stated, shot_of
from bot.rules.duel.game import SHOT
from bot.rules.duel.settings import DuelSettings
from bot.rules.duel.shot.circumstances import VOCABULARY
from bot.rules.duel.shot.planned import OrdnanceShot
from bot.rules.duel.shot.victims import victim
from bot.rules.duel.units.terms import Ammo, Aspect, Phase
from bot.rules.errors import Refusal
from bot.rules.odds import Sampled
from tests.rules.duel.situations import unit
from tests.support.effort import THOROUGH

SHOTS = [("M4A1", "PzKpfw IVH", Phase.PREP), ("4-6-7, MMG", "6-6-6", Phase.FIRST_FIRE)]
ONLY_CONFIRM = ("open ground", "Subsequent First Fire", *Ammo)
"""They name what is assumed without them, or settle a choice."""


def stated(firer, target, phase, firer_also="", target_also=""):
    state = partial(shot_of, hexes=3, phase=phase, mp=None, settings=DuelSettings())
    one = Stated("firer", [unit(firer, id=1)], also=firer_also)
    other = Stated("target", [unit(target, id=2)], also=target_also)
    return noting_idle_words(SHOT, state, one, other)


class Noting(Sampled):
    def __init__(self, seed):
        super().__init__(seed=seed)
        self.notes = []

    def note(self, note):
        self.notes.append(note)


def consequences(situation):
    """Its numbers, and the units after other dice than those that found the idle words."""
    shot = situation.shot(situation.firer.pivot or Aspect.TURRET)
    if isinstance(shot, OrdnanceShot):
        yield shot.number, shot.modifiers, shot.penetrations, shot.rof, shot.breakdown
        yield shot.target.is_hull_down, shot.hits_twice, shot.doubles_lower, shot.depletion
        yield victim(shot.target, tem=False)
    else:
        yield shot.shares, shot.modifiers, shot.cowering, shot.victim
    for seed in range(3):
        play = Noting(seed)
        yield SHOT.changes(situation, SHOT.run(situation, play), play.notes)


@pytest.mark.parametrize("role", ["firer", "target"])
@pytest.mark.parametrize("shot", SHOTS, ids=["a gun", "a fire group"])
def test_no_word_is_ignored_in_silence(shot, role):
    plain = stated(*shot)
    usual, wrong = list(consequences(plain)), []
    words = [word for word in VOCABULARY if word not in ONLY_CONFIRM]
    for word in words if THOROUGH else words[SHOTS.index(shot) :: len(SHOTS)]:
        try:
            situation = stated(*shot, **{f"{role}_also": word})
        except Refusal:
            continue
        party, same = getattr(situation, role), list(consequences(situation)) == usual
        explained = party.queries or word in party.overrides or word in getattr(plain, role).assumed
        if bool(party.idle) != same and not (same and explained):
            wrong.append(word)
    assert wrong == []


@pytest.mark.parametrize(
    ("firer_also", "target_also", "idle"),
    [("backblast", "", ["backblast"]), ("", "other DRM +1", ["other DRM +1"]), ("CE", "woods", [])],
)
def test_the_idle_ones_are_named(firer_also, target_also, idle):
    situation = stated(*SHOTS[0], firer_also, target_also)
    assert [*situation.firer.idle, *situation.target.idle] == idle
