"""The words for men in a stack: their army, their ELR, and what has become of them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.rules.duel.units.armies import Army, Figures, crews_of, ratings_of
from bot.rules.duel.units.counters import (
    MULTI_MAN,
    PERSONNEL,
    RATED,
    Counter,
    Kind,
    State,
    Trait,
)
from bot.rules.errors import Invalid, quoted

ARMIES = {army.lower().replace(".", ""): army for army in Army} | {
    "american": Army.US,
    "soviet": Army.RUSSIAN,
    "marine": Army.USMC,
    "finn": Army.FINNISH,
}
TRAITS = {trait.lower(): trait for trait in Trait}
ELR = re.compile(r"\belr ?(?P<elr>[0-9]+|unset)\b")

_BREAKABLE = (*MULTI_MAN, Kind.LEADER)
_BEARERS = {
    Trait.COMMISSAR: (Kind.LEADER,),
    Trait.HEROIC: (Kind.LEADER,),
    Trait.ARMOR_LEADER: (Kind.LEADER,),
    Trait.ELITE: MULTI_MAN,
    Trait.GREEN: MULTI_MAN,
    Trait.ENGINEERS: RATED,
    Trait.ASSAULT_FIRE: (Kind.SQUAD,),
    Trait.UNDERLINED: RATED,
    Trait.NOT_UNDERLINED: RATED,
    Trait.GURKHA: PERSONNEL,
    Trait.FANATIC: PERSONNEL,
    Trait.BERSERK: _BREAKABLE,
    Trait.DISRUPTED: _BREAKABLE,
    Trait.DM: _BREAKABLE,
    Trait.LAPSING: _BREAKABLE,
    Trait.SELF_RALLY: MULTI_MAN,
    Trait.ACTED: PERSONNEL,
}
_OF_THE_BROKEN = (Trait.DISRUPTED, Trait.DM)
_OF_THE_UNBROKEN = (Trait.BERSERK, Trait.HEROIC)


def usual_kind(figures: Figures, army: Army | None) -> Kind:
    if army and ratings_of(figures, army, half=False):
        return Kind.SQUAD
    crews = [crew.figures for crew in crews_of(army)] if army else []
    if figures in (crews or [(2, 2, 8), (1, 2, 7)]):
        return Kind.CREW
    return Kind.SQUAD if figures[0] >= 4 else Kind.HALF_SQUAD


def described(counter: Counter, words: Sequence[str], option: str) -> Counter:
    """With the armies and traits among the words. DM and Disrupted say that it is broken."""
    for word in words:
        bearers = _BEARERS[TRAITS[word]] if word in TRAITS else PERSONNEL
        if counter.kind not in bearers:
            raise Invalid(option, f"A {counter.kind} cannot be {quoted(word)}.", "4-6-7 broken DM")
    armies = {ARMIES[word] for word in words if word in ARMIES}
    if len(armies) > 1:
        raise Invalid(option, f"The {counter.label} can be of only one army.", "4-4-7 Russian")
    counter = counter.plus(*(TRAITS[word] for word in words if word in TRAITS))
    if any(map(counter.has, _OF_THE_BROKEN)) and counter.can_fire:
        counter = counter.but(state=State.BROKEN)
    if counter.state is State.BROKEN and any(map(counter.has, _OF_THE_UNBROKEN)):
        problem = f"A berserk or heroic {counter.label} is never broken (A15.2, A15.42)."
        raise Invalid(option, problem, "9-1 heroic wounded")
    return counter.but(army=armies.pop()) if armies else counter


def read_elr(text: str, option: str) -> int | None:
    if text != "unset" and int(text) > 5:
        raise Invalid(option, "An ELR is from 0 to 5 (A19.1).", "4-6-7, 9-1, ELR 3")
    return None if text == "unset" else int(text)


def with_elr(counters: Sequence[Counter], elr: int | None) -> list[Counter]:
    return [counter.but(elr=elr) if counter.is_personnel else counter for counter in counters]


def by_elr(counters: Sequence[Counter]) -> Iterator[tuple[list[Counter], str]]:
    """Runs of counters, each with the words for its ELR, if any man has one."""
    men = [counter for counter in counters if counter.is_personnel]
    elr = men[0].elr if men else None
    keyed = [(elr := c.elr if c.is_personnel else elr, c) for c in counters]
    stated = any(man.elr is not None for man in men)
    for number, run in groupby(keyed, key=lambda pair: pair[0]):
        words = f"ELR {'unset' if number is None else number}" if stated else ""
        yield [counter for _, counter in run], words
