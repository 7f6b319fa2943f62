"""Men who are killed or reduced: KIA, K/#, Casualty Reduction and Random Selection (A7.3, A.9)."""

from collections.abc import Sequence
from functools import cache

from bot.rules.duel.charts.ift import Effect
from bot.rules.duel.resolution.checks import VEHICLE_CREW, Check, CheckKind, Verdict, Who
from bot.rules.duel.resolution.notes import Befell, Checked, Selected
from bot.rules.duel.shot.victims import CREW, Harm, Victim
from bot.rules.duel.units.counters import Counter, Kind, State, Trait
from bot.rules.duel.units.quality import desperate
from bot.rules.duel.units.terms import Status
from bot.rules.procedure import Play

_MORTAL_WOUND = 5  # A17.11


def select(play: Play, names: tuple[str, ...], wanted: int, by: int) -> tuple[int, ...]:
    """Random Selection: the highest dice are chosen, with all who tie with them (A.9)."""
    if len(names) <= wanted:
        return tuple(range(len(names)))
    dice = play.roll("Random Selection", len(names), by=by)
    play.note(Selected(names, dice))
    lowest = sorted(dice, reverse=True)[wanted - 1]
    return tuple(index for index, die in enumerate(dice) if die >= lowest)


class Men:
    """A side's counters, and its vehicle's crew as one more, while one attack is resolved."""

    def __init__(self, play: Play, victim: Victim) -> None:
        self.play = play
        self.victim = victim
        self.counters = dict(enumerate(victim.troops))
        if victim.vehicle:
            self.counters[CREW] = _crew(victim.vehicle.morale)

    def choose(self, places: Sequence[int], wanted: int) -> list[int]:
        names = tuple(self.who(place).label for place in places)
        chosen = self.play.step("selection", select, names, wanted, self.victim.id)
        return [places[index] for index in chosen]

    def take_casualties(self, places: Sequence[int], effect: Effect) -> None:
        """A KIA kills its number and breaks the rest. A K/# reduces one unit."""
        if effect.kind == "KIA":
            self._kill(places, effect.number)
        elif effect.kind == "K":
            self.reduce_one_of(places)

    def reduce_one_of(self, places: Sequence[int]) -> None:
        for place in self.choose(places, 1):
            self.become(place, self._reduced(place), announce=True)

    def demoralize(self, places: Sequence[int]) -> None:
        """DM for those who are broken (A10.62)."""
        for place in places:
            self.become(place, desperate(self.counters[place]))

    def harm(self) -> Harm:
        victim = self.victim
        troops = tuple(man for place, man in self.counters.items() if place != CREW)
        harm = Harm(troops=None if troops == victim.troops else troops)
        vehicle = victim.vehicle
        state = self.counters[CREW].state if vehicle else State.READY
        if vehicle is None or state is State.READY:
            return harm
        if state is State.PINNED:
            return harm._replace(pinned=True)
        if vehicle.crew_breaks:
            status = Status.BROKEN if state is State.BROKEN else Status.ABANDONED
            return harm._replace(status=status)
        recall = state is State.ELIMINATED or vehicle.recalled_by_stun
        return harm._replace(status=Status.STUNNED, recalled=recall)  # D5.34, D5.341

    def who(self, place: int) -> Who:
        return VEHICLE_CREW if place == CREW else Who.of(self.counters[place])

    def become(self, place: int, man: Counter, *, announce: bool = False) -> None:
        if announce and man != self.counters[place]:
            self.play.note(Befell(self.who(place).label, fate(self.counters[place], man)))
        self.counters[place] = man

    def _kill(self, places: Sequence[int], number: int) -> None:
        dead = self.choose(places, number)
        for place in places:
            man = self.counters[place]
            if place in dead:
                man = man.but(state=State.ELIMINATED)
            elif not man.can_break:  # A7.301
                man = self._reduced(place)
            else:
                man = man.but(state=State.BROKEN)
            self.become(place, man, announce=True)

    def _reduced(self, place: int) -> Counter:
        return self.play.step("casualty", casualty_reduction, self.counters[place], self.victim.id)


@cache
def _crew(morale: int) -> Counter:
    return Counter(kind=Kind.CREW, morale=morale)


def casualty_reduction(play: Play, man: Counter, by: int) -> Counter:
    """Casualty Reduction (A7.302)."""
    if man.is_single:
        return wound(play, man, by)
    lives = man.kind is Kind.SQUAD and not man.reduced
    return man.but(reduced=True) if lives else man.but(state=State.ELIMINATED)


def wound(play: Play, man: Counter, by: int, *, grievous: bool = False) -> Counter:
    """A17.11. A `grievous` wound is rolled for as if it were his second (A10.31)."""
    die = play.roll("Wound severity", 1, by=by)
    drm = 1 if man.reduced or grievous else 0
    lives = die[0] + drm < _MORTAL_WOUND
    result: Verdict = "a light wound" if lives else "mortal"
    play.note(Checked(Who.of(man), Check(CheckKind.WOUND), die, drm, _MORTAL_WOUND - 1, result, by))
    return man.but(reduced=True) if lives else man.but(state=State.ELIMINATED)


def fate(was: Counter, now: Counter) -> str:
    if not now.is_alive:
        return "casualties" if was.kind is Kind.CREW and not was.firepower else "eliminated"
    label = now.now.label
    fates = {
        "wounded": now.is_single and now.reduced != was.reduced,
        f"reduced to a {label}": now.now.kind is not was.now.kind and not now.offspring,
        f"split into two {label}s": now.kind is not was.kind and bool(now.offspring),
        f"Replaced by a {label}": now.now.kind is was.now.kind and now.printed != was.printed,
        "breaks": now.state is State.BROKEN and was.state is not State.BROKEN,
        "is Disrupted": now.has(Trait.DISRUPTED) and not was.has(Trait.DISRUPTED),
        "goes berserk": now.has(Trait.BERSERK) and not was.has(Trait.BERSERK),
    }
    return " and ".join(fate for fate, befell in fates.items() if befell) or "no worse"
