"""Special rules, and the saves that are only in the description of a piece of wargear."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from bot.rules.cells import is_blank
from bot.rules.errors import Invalid
from bot.rules.firefight.units.army_rules.codex import unknown_rules, unknown_traits
from bot.rules.firefight.units.special_rules import (
    Rule,
    parse_rules,
    parse_traits,
)

_TYPES = {
    r"\bjump\b|retropropuls": Rule.JUMP_INFANTRY,
    r"monstrous creature|criatura monstruosa": Rule.MONSTROUS_CREATURE,
    r"walker|b[ií]pode": Rule.WALKER,
    r"jet ?bike": Rule.JETBIKE,
    r"jet ?pack": Rule.JET_PACK,
    r"open[- ]topped": Rule.OPEN_TOPPED,
    r"assault vehicle": Rule.ASSAULT_VEHICLE,
    r"(?<!jet)(?<!jet )bike|\bmoto": Rule.BIKE,
    r"descubierto": Rule.OPEN_TOPPED,
    r"gravit": Rule.SKIMMER,
    r"r[aá]pido": Rule.FAST,
}
_NEED = r"(?:([2-6]) ?\+\+?|\+([2-6]))"
_IS = r"(?:of|becomes|(?:is )?(?:improved |increased )?to)"
_ARMOUR = re.compile(rf"(?i){_NEED} armou?r save|armou?r save {_IS} {_NEED}")
_WARD = re.compile(rf"(?i){_NEED} invul|invulnerable save {_IS} {_NEED}")
_CHANGES = re.compile(r"(?i)\+ ?1 (?:to (?:its |his |their )?)?Toughness|Feel No Pain|\bFNP\b")
_IN_ASSAULT = re.compile(r"(?i)close combat|melee|assault phase|fight sub")


@lru_cache(maxsize=4096)
def _known(
    name: str,
    parse: Callable[[str], tuple[str, ...]],
    unknown: Callable[[Iterable[str]], list[str]],
) -> tuple[str, ...]:
    try:
        parsed = parse(name)
    except Invalid:  # Too long to be a rule.
        return ()
    # Infantry Transport is a rule of its own, not two run together.
    return parsed if len(parsed) == 1 and not unknown(parsed) else ()


def known_rules(names: Iterable[str]) -> list[str]:
    """Those of the names that are rules which a firefight knows, in its spelling."""
    return [rule for name in names for rule in _known(name, parse_rules, unknown_rules)]


def known_traits(names: Iterable[str]) -> list[str]:
    return [trait for name in names for trait in _known(name, parse_traits, unknown_traits)]


def unit_types(text: str) -> list[str]:
    """`Vehicle (Fast, Open-topped)`, without the types that say nothing new."""
    types = known_rules([*re.split(r"[(),/]", text), *re.findall(r"[\w-]+", text)])
    types += [str(rule) for pattern, rule in _TYPES.items() if re.search(pattern, text, re.I)]
    return [each for each in dict.fromkeys(types) if each not in (Rule.INFANTRY, Rule.VEHICLE)]


def unknown_types(text: str) -> list[str]:
    """The words of a unit type that `unit_types` makes nothing of, such as Flyer."""
    for pattern in (*_TYPES, r"infanter[ií]a|veh[ií]culo|(?<!independent )character"):
        text = re.sub(rf"(?i)(?:{pattern})(?:s|atorio|ores|as?)?\b", " ", text)
    pieces = (piece.split() for piece in re.split(r"[(),/]", text) if not known_rules([piece]))
    unknown = (" ".join(word for word in words if not known_rules([word])) for words in pieces)
    return [words for words in unknown if not is_blank(words)]


def saves_in(prose: str) -> tuple[int | None, int | None]:
    """The first armour and invulnerable saves that hold outside close combat."""
    if "+" not in prose:
        return None, None
    clauses = re.split(r"[.;]|,? and (?=an? )|, (?=increas|improv|but |or )", prose)
    shooting = [c for c in clauses if "shooting" in c.lower() or not _IN_ASSAULT.search(c)]

    def first(pattern: re.Pattern[str]) -> int | None:
        match = pattern.search(". ".join(shooting))
        return int(next(filter(None, match.groups()))) if match else None

    return first(_ARMOUR), first(_WARD)


def changes_in(prose: str) -> list[str]:
    """What would change a firefight, but is too loosely worded to apply."""
    return list(dict.fromkeys(_CHANGES.findall(prose)))
