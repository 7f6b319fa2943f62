"""An effect in plain words: who has it, what it does, and when.

`friends within 6" have 5+ cover when shooting` has all three, and only the middle is needed.
"""

import re
from collections.abc import Callable, Iterable

from bot.rules.cells import INCH_MARK
from bot.rules.errors import Invalid, quoted
from bot.rules.firefight.units.army_rules.effects import (
    Does,
    Effect,
    On,
    Price,
    Reroll,
    Scope,
    When,
)
from bot.rules.firefight.units.special_rules import usual_name
from bot.rules.names import clean, fold

EXAMPLE = "re-roll 1s to hit in melee"

_VALUES = {
    fold(on): on
    for on in (
        *(On.WS, On.BS, On.STRENGTH, On.INITIATIVE, On.ATTACKS, On.LEADERSHIP, On.ARMOUR),
        *(On.SHOTS, On.SHOT_STRENGTH, On.PENETRATION_DICE, On.WEAPONS, On.FIRING_SPEED),
    )
} | {
    "s": On.STRENGTH,
    "i": On.INITIATIVE,
    "a": On.ATTACKS,
    "attack": On.ATTACKS,
    "leadership": On.LEADERSHIP,
    "armor": On.ARMOUR,
    "shot": On.SHOTS,
    "weapon": On.WEAPONS,
}
_ADDED_ONLY = {fold(on): on for on in (On.COVER, On.TARGET_COVER, On.TARGET_PINNING)}
_OF_ONE_DIE = {fold(on): on for on in (On.TO_HIT, On.TO_WOUND, On.SAVES, On.DANGEROUS_TERRAIN)}
_ROLLS = (
    _OF_ONE_DIE
    | {fold(on): on for on in (On.PENETRATION, On.MORALE, On.PINNING)}
    | {"hits": On.TO_HIT, "wounds": On.TO_WOUND, "saves": On.SAVES, "penetration": On.PENETRATION}
    | {"morale": On.MORALE, "pinning": On.PINNING}
)
_OF_ATTACKERS = (
    *(On.WS, On.BS, On.STRENGTH, On.INITIATIVE, On.ATTACKS, On.SHOTS, On.SHOT_STRENGTH),
    *(On.PENETRATION_DICE, On.TO_HIT, On.TO_WOUND, On.PENETRATION, On.DAMAGE),
)
_SCOPE = re.compile(
    rf"(?:(?P<unit>(?:its |the )?unit)|(?P<enemies>enemies|enemy)"
    rf"|friends within (?P<inches>[1-9][0-9]?) ?{INCH_MARK}?):? (?:ha(?:s|ve) |gets? )?"
)
_WHENS = {when.casefold(): when for when in When} | {
    "in close combat": When.MELEE,
    "on the charge": When.CHARGING,
    "against shooting": When.SHOOTING,
    "beyond 12": When.BEYOND_12,
}
_WHEN = re.compile(rf",? ({'|'.join(map(re.escape, _WHENS))})$")
_WITH = re.compile(r" with (?P<weapon>[\w -]+?)s?$")


def _effect(does: Does, on: On | None, amount: int | str = 0) -> Effect | None:
    return Effect("", does, on, int(amount)) if on else None


def _reroll(match: re.Match[str]) -> Effect | None:
    if match["ones"]:
        return _effect(Does.REROLL, _OF_ONE_DIE.get(fold(match["roll"])), Reroll.ONES)
    on, price = _ROLLS.get(fold(match["roll"])), Price(match["price"] or "")
    if on is None or (price and on is not On.MORALE):
        return None
    return Effect("", Does.REROLL, on, Reroll.FAILED, price=price)


def _grant(match: re.Match[str]) -> Effect | None:
    name = usual_name(match[1])
    return Effect("", Does.GRANT, On.RULES, grants=name) if name else None


_PHRASES: dict[str, Callable[[re.Match[str]], Effect | None]] = {
    r"([-+][1-9]) (.+)": lambda m: _effect(Does.ADD, (_VALUES | _ADDED_ONLY).get(fold(m[2])), m[1]),
    r"(.+) at most (1[0-4]|[1-9])": lambda m: _effect(Does.CAP, _VALUES.get(fold(m[1])), m[2]),
    r"(.+?) ?(1[0-4]|[1-9])": lambda m: _effect(Does.SET, _VALUES.get(fold(m[1])), m[2]),
    r"re-?rolls? passed cover saves of its target": lambda _: _effect(
        Does.REROLL, On.TARGET_COVER, Reroll.FAILED
    ),
    r"re-?rolls? (?:(?P<ones>1s|ones) |failed (?:rolls )?)?(?P<roll>.+?)"
    r"(?: (?P<price>for a wound|for an execution))?": _reroll,
    r"([2-6])\+ cover(?: save)?": lambda m: _effect(Does.SAVE, On.COVER, m[1]),
    r"([2-6])\+(?:\+| invulnerable)(?: save)?": lambda m: _effect(Does.SAVE, On.INVULNERABLE, m[1]),
    r"ignores? (shaken|stunned) on ([2-6])\+": lambda m: _effect(Does.IGNORE, On(m[1]), m[2]),
    r"6s to hit add ([1-3]) hits?": lambda m: _effect(Does.SIX, On.TO_HIT, m[1]),
    r"6s to penetrate glance": lambda _: _effect(Does.SIX, On.PENETRATION, 1),
    r"(?:rolls? )?(?:the )?(best|worst) of ([23]) dice (for damage|to run)": lambda m: _effect(
        Does.DICE, On(m[3]), int(m[2]) * (1 if m[1] == "best" else -1)
    ),
    r"gains? (.+)": _grant,
    r"(?:casualties )?returns? on ([2-6])\+": lambda m: _effect(Does.RETURN, On.CASUALTIES, m[1]),
}


def _core(text: str) -> Effect | None:
    matches = ((re.fullmatch(pattern, text), read) for pattern, read in _PHRASES.items())
    return next((effect for match, read in matches if match and (effect := read(match))), None)


def _without_whens(text: str) -> tuple[str, frozenset[When]]:
    whens = set()
    while match := _WHEN.search(text):
        whens.add(_WHENS[match[1]])
        text = text[: match.start()]
    return text, frozenset(whens)


def parse_effect(rule: str, words: str, option: str = "effect") -> Effect:
    text = re.sub("[”″“]", '"', clean(words).casefold().replace("’", "'")).rstrip(".")
    scope, inches = Scope.MODEL, 0
    if who := _SCOPE.match(text):
        scope = Scope.UNIT if who["unit"] else Scope.ENEMIES if who["enemies"] else Scope.FRIENDS
        text, inches = text[who.end() :], int(who["inches"] or 0)
    text, when = _without_whens(text)
    weapon = ""
    if only := _WITH.search(text):
        text, weapon = text[: only.start()], fold(only["weapon"])
    effect = _core(text)
    if effect is None:
        problem = f"{quoted(words)} is not an effect that I can apply."
        raise Invalid(option, problem, EXAMPLE)
    if scope is Scope.ENEMIES and effect.on not in _OF_ATTACKERS:
        problem = f"{quoted(words)}: a rule can change only an enemy's attacks on its bearer."
        raise Invalid(option, problem, "enemies have -1 BS")
    return effect._replace(rule=rule, scope=scope, inches=inches, when=when, weapon=weapon)


def parse_effects(rule: str, words: str, option: str = "effect") -> tuple[Effect, ...]:
    """By semicolons."""
    phrases: Iterable[str] = filter(None, map(str.strip, words.split(";")))
    return tuple(parse_effect(rule, phrase, option) for phrase in phrases)
