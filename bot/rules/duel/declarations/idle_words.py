"""The `also` words that change nothing in a situation, so that its card can say so.

No rule has to own up to ignoring a word. The situation is stated again without it, and both are
rehearsed with the same dice: if every number and result agrees, the word is idle.
"""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from itertools import cycle, islice
from typing import Any

from bot.rules.dice import Faces
from bot.rules.duel.declarations.statement import Stated
from bot.rules.duel.shot.circumstances import Flag, read_circumstances
from bot.rules.duel.shot.engagement import Engagement
from bot.rules.duel.shot.ordnance import support_breakdown
from bot.rules.duel.shot.party import Party
from bot.rules.duel.shot.planned import FireAttack, OrdnanceShot
from bot.rules.duel.shot.terrain import Terrain
from bot.rules.duel.shot.victims import victim
from bot.rules.duel.units.terms import Ammo
from bot.rules.errors import Refusal
from bot.rules.procedure import Play, Procedure, Question, SituationT
from bot.rules.unit import Model

_REHEARSALS = ("1", "12", "2166", "1211", "1312", "1233", "2145", "43", "52", "6", "56")
"""Dice, each run repeated for as long as it is needed: hits, misses, and both ends of a check."""
_SETTLE_A_CHOICE = frozenset[str]({Terrain.OPEN, Flag.SUBSEQUENT, *Ammo})
"""Even where they name what would have been taken anyway."""


def noting_idle_words(
    procedure: Procedure[SituationT, Any],
    state: Callable[[Stated, Stated], SituationT],
    one: Stated,
    other: Stated,
) -> SituationT:
    """The situation that `state` makes of two sides, with the `idle` words of each."""
    situation, sides = state(one, other), [one, other]
    course = _Course(procedure, situation)
    for index, side in enumerate(sides):
        words, idle = read_circumstances(side.also or "", side.role).words, list[str]()
        for word in (word for word in words if word not in _SETTLE_A_CHOICE):
            rest = ", ".join(each for each in words if each != word and each not in idle)
            trial = [*sides[:index], replace(side, also=rest), *sides[index + 1 :]]
            try:
                without = state(*trial)
            except Refusal:
                continue
            party = _party(without, side)[1]
            if word not in (*party.assumed, *party.remembered) and course.is_that_of(without):
                idle.append(str(word))
                sides[index] = trial[index]  # Of two words that say the same, one counts.
        if idle:
            name, party = _party(situation, side)
            situation = situation.model_copy(update={name: party.but(idle=tuple(idle))})
    return situation


def _party(situation: Model, side: Stated) -> tuple[str, Party]:
    ids = {unit.id for unit in side.units}
    return next((name, p) for name, p in situation if isinstance(p, Party) and p.id in ids)


class _Course:
    """How a situation goes. Most words show in the first rehearsal, so the rest wait."""

    def __init__(self, procedure: Procedure[Any, Any], situation: Model) -> None:
        self._procedure, self._situation = procedure, situation
        self._rehearsed: dict[str, object] = {}

    def is_that_of(self, other: Model) -> bool:
        for dice in _REHEARSALS:
            if dice not in self._rehearsed:
                self._rehearsed[dice] = self._rehearse(self._situation, dice)
            if self._rehearse(other, dice) != self._rehearsed[dice]:
                return False
        return True

    def _rehearse(self, situation: Model, dice: str) -> object:
        play = _Rehearsal(dice)
        outcome = self._procedure.run(situation, play)
        return _figures(play.notes), list(self._procedure.changes(situation, outcome, play.notes))


class _Rehearsal(Play):
    def __init__(self, dice: str) -> None:
        self._dice = cycle(map(int, dice))
        self.notes: list[object] = []

    def roll(self, name: str, count: int, sides: int = 6, *, by: int, label: str = "") -> Faces:
        return Faces(islice(self._dice, count))

    def ask_all(self, *questions: Question) -> tuple[str, ...]:
        return tuple(question.default for question in questions)

    def note(self, note: object) -> None:
        self.notes.append(note)


def _figures(value: object) -> object:
    """A note with the words taken out of it: only what came of them is left."""
    if isinstance(value, Party):
        return value.id
    if isinstance(value, Model):
        return [_figures(each) for _, each in value]
    if isinstance(value, Engagement) or callable(value):
        return None
    if isinstance(value, dict):
        return _figures(list(value.items()))
    if is_dataclass(value):
        own = (getattr(value, field.name) for field in fields(value))
        return _figures([*own, *_prospects(value)])
    return [_figures(each) for each in value] if isinstance(value, list | tuple) else value


def _prospects(shot: object) -> Iterator[object]:
    """What a hit would meet, which no few rehearsals could all reach."""
    if isinstance(shot, OrdnanceShot):
        yield from (shot.rof, shot.hits_twice, shot.penetrations, shot.target.is_hull_down)
        yield victim(shot.target, tem=False)
    if isinstance(shot, FireAttack):
        for firer in (firer for firer in shot.firers if firer.breakdown):
            yield support_breakdown(shot.firer, firer.breakdown or 0, sustained=firer.again)
