"""What a unit's Class does for it, and the counter that it becomes when that changes."""

from collections.abc import Iterable

from bot.rules.duel.units.armies import Army, Figures, Quality, ranks_of, ratings_of
from bot.rules.duel.units.counters import Counter, Kind, Nerve, State, Trait

_STEADY_BRITISH = (Quality.ELITE, Quality.FIRST_LINE)
_RIFLES = (4, 4, 7)  # A25.211
_OF_ITS_CLASS = (Trait.ELITE, Trait.ENGINEERS, Trait.ASSAULT_FIRE, Trait.NOT_UNDERLINED)


def is_inexperienced(man: Counter, among: Iterable[Counter]) -> bool:
    """Conscripts always are, and green troops unless an unbroken leader is with them (A19.3)."""
    if man.nerve is Nerve.INEXPERIENCED or man.quality is Quality.CONSCRIPT:
        return True
    led = any(other.kind is Kind.LEADER and other.can_fire for other in among)
    return man.quality is Quality.GREEN and not led


def nerve_of(man: Counter, among: Iterable[Counter]) -> Nerve:
    """How it cowers (A7.9, A10.8, A15.42, A25.45, A25.7)."""
    steady = (
        man.nerve is Nerve.STEADY
        or man.is_single
        or man.has(Trait.FANATIC)
        or man.has(Trait.BERSERK)
        or (man.army is Army.FINNISH and man.quality is not Quality.CONSCRIPT)
        or (man.army is Army.BRITISH and man.quality in _STEADY_BRITISH)
    )
    if steady:
        return Nerve.STEADY
    return Nerve.INEXPERIENCED if is_inexperienced(man, among) else Nerve.ORDINARY


def is_charted(man: Counter) -> bool:
    """Whether Umpire knows the counters above and below it."""
    if man.kind is Kind.LEADER:
        return (man.morale, man.leadership) in ranks_of(man.army)
    return man.rating is not None


def worse(man: Counter) -> Counter | None:
    """The counter that Replaces it, or None for the last in line (A19.13)."""
    if man.kind is Kind.LEADER:
        return _ranked(man, -1)
    return _rerated(man, man.rating.worse) if man.rating else None


def better(man: Counter, year: int = 1944) -> Counter | None:
    """The counter that it Battle Hardens to, or None for the best of its line (A15.3)."""
    if man.kind is Kind.LEADER:
        return _ranked(man, +1)
    rating = man.rating
    if rating is None or man.has(Trait.ELITE) or man.has(Trait.ENGINEERS):
        return None
    early = (rating.army, rating.quality) == (Army.RUSSIAN, Quality.CONSCRIPT) and year < 1941
    return _rerated(man, _RIFLES if early else rating.better)


def half_of(squad: Counter) -> Counter:
    """One of a squad's half-squads, as a counter in its own right."""
    half = squad.but(reduced=True).now
    return half.but(reduced=False, smoke=None).without(Trait.ASSAULT_FIRE)


def squad_of(half: Counter) -> Counter | None:
    """The squad that two such half-squads Recombine into, if the chart has it (A1.32)."""
    if half.kind is Kind.SQUAD:
        return half.but(reduced=False)
    if half.rating is None:
        return None
    firepower, reach, morale = half.rating.squad.figures
    squad = half.but(kind=Kind.SQUAD, firepower=firepower, range=reach, morale=morale)
    return squad.but(broken_morale=half.broken_morale and half.broken_morale + 1)


def rallied(man: Counter) -> Counter:
    return man.but(state=State.READY).without(Trait.DM, Trait.LAPSING, Trait.DISRUPTED)


def desperate(man: Counter) -> Counter:
    """Under DM, if it is broken (A10.62)."""
    return man.plus(Trait.DM).without(Trait.LAPSING) if man.state is State.BROKEN else man


def newly_desperate(was: Counter, now: Counter) -> Counter:
    """A unit is under DM in the Player Turn in which it breaks. The dead bear no markers."""
    if now.state is State.ELIMINATED:
        return now.without(Trait.DM, Trait.LAPSING, Trait.DISRUPTED, Trait.BERSERK)
    if was.state is State.BROKEN:
        return now
    return desperate(now.but(offspring=tuple(map(desperate, now.offspring))))


def is_worse_off(was: Counter, now: Counter) -> bool:
    """DM alone is no harm."""
    fell = now.state is not was.state and now.state is not State.READY
    disrupted = now.has(Trait.DISRUPTED) and not was.has(Trait.DISRUPTED)
    return fell or disrupted or now.reduced > was.reduced


def _ranked(leader: Counter, step: int) -> Counter | None:
    ranks = ranks_of(leader.army)
    if not is_charted(leader):
        return None
    rank = ranks.index((leader.morale, leader.leadership)) + step
    if not 0 <= rank < len(ranks):
        return None
    return leader.but(morale=ranks[rank][0], leadership=ranks[rank][1], broken_morale=0)


def _rerated(man: Counter, squad: Figures | None) -> Counter | None:
    if squad is None or man.rating is None:
        return None
    army = man.rating.army
    # SS who fall this way are SS no longer (A19.132).
    army = Army.GERMAN if army is Army.SS and squad == man.rating.worse else army
    rating = ratings_of(squad, army, half=False)[0]
    firepower, reach, morale = squad if man.kind is Kind.SQUAD else rating.half_squad.figures
    man = man.but(firepower=firepower, range=reach, morale=morale, army=rating.army)
    nerve = Nerve.ORDINARY if man.nerve is Nerve.INEXPERIENCED else man.nerve
    return man.but(broken_morale=0, smoke=None, nerve=nerve).without(Trait.GREEN, *_OF_ITS_CLASS)
