"""Special rules. One that is neither here nor an army rule is kept, and shown as ignored."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache

from bot.rules.errors import Invalid, quoted
from bot.rules.names import clean, fold

MOST_RULES = 40
LONGEST_RULE = 80


class Rule(StrEnum):
    """A model's special rule or unit type."""

    BEAST = "Beast"
    BIKE = "Bike"
    CAVALRY = "Cavalry"
    CHARACTER = "Independent Character"
    COMBAT_TACTICS = "Combat Tactics"
    ETERNAL_WARRIOR = "Eternal Warrior"
    EXTRA_ARMOUR = "Extra Armour"
    FAST = "Fast"
    FEARLESS = "Fearless"
    FEEL_NO_PAIN = "Feel No Pain"
    JETBIKE = "Jetbike"
    JUMP_INFANTRY = "Jump Infantry"
    MOB_RULE = "Mob Rule"
    MONSTROUS_CREATURE = "Monstrous Creature"
    OPEN_TOPPED = "Open-topped"
    SKIMMER = "Skimmer"
    STEALTH = "Stealth"
    STUBBORN = "Stubborn"
    SWARM = "Swarm"
    TANK_HUNTERS = "Tank Hunters"
    TWO_RIDERS = "Two Riders"
    WALKER = "Walker"
    # These change nothing in a firefight, and matter only in the rest of the turn.
    ARTILLERY = "Artillery"
    ASSAULT_VEHICLE = "Assault Vehicle"
    BULKY = "Bulky"
    COUNTER_ATTACK = "Counter-attack"
    FLEET = "Fleet"
    FURIOUS_CHARGE = "Furious Charge"
    HIT_AND_RUN = "Hit and Run"
    INFANTRY = "Infantry"
    JET_PACK = "Jet Pack"
    KNOW_NO_FEAR = "And They Shall Know No Fear"
    MOVE_THROUGH_COVER = "Move Through Cover"
    PREFERRED_ENEMY = "Preferred Enemy"
    RELENTLESS = "Relentless"
    SKILLED_RIDER = "Skilled Rider"
    SLOW_AND_PURPOSEFUL = "Slow and Purposeful"
    TANK = "Tank"
    TERMINATOR_ARMOUR = "Terminator Armour"
    TRANSPORT = "Transport"
    VEHICLE = "Vehicle"


class Trait(StrEnum):
    """A weapon's special rule, or how it is mounted on a vehicle."""

    BARRAGE = "Barrage"
    BLAST = "Blast"
    LARGE_BLAST = "Large Blast"
    GETS_HOT = "Gets Hot"
    IGNORES_COVER = "Ignores Cover"
    LANCE = "Lance"
    MASTER_CRAFTED = "Master-crafted"
    MELTA = "Melta"
    ONE_SHOT = "One Shot"
    PINNING = "Pinning"
    POISONED = "Poisoned"
    RENDING = "Rending"
    SNIPER = "Sniper"
    TWIN_LINKED = "Twin-linked"
    TWO_HANDED = "Two-handed"
    HULL_MOUNTED = "Hull-mounted"
    LEFT_SPONSON = "Left Sponson"
    RIGHT_SPONSON = "Right Sponson"
    REAR_MOUNTED = "Rear-mounted"


def _spellings(rules: Iterable[str], others: Mapping[str, str]) -> dict[str, str]:
    return {fold(rule): str(rule) for rule in rules} | {fold(k): str(v) for k, v in others.items()}


_RULES = _spellings(
    Rule,
    {
        "ATSKNF": Rule.KNOW_NO_FEAR,
        "Beasts": Rule.BEAST,
        "Bikes": Rule.BIKE,
        "Extra Armor": Rule.EXTRA_ARMOUR,
        "FNP": Rule.FEEL_NO_PAIN,
        "IC": Rule.CHARACTER,
        "Fleet of Foot": Rule.FLEET,
        "Hit & Run": Rule.HIT_AND_RUN,
        "Jetbikes": Rule.JETBIKE,
        "Jet Packs": Rule.JET_PACK,
        "Terminator Armor": Rule.TERMINATOR_ARMOUR,
        "Jump Pack": Rule.JUMP_INFANTRY,
        "Jump Packs": Rule.JUMP_INFANTRY,
        "MC": Rule.MONSTROUS_CREATURE,
        "Swarms": Rule.SWARM,
        "Tank Hunter": Rule.TANK_HUNTERS,
        "Coraje": Rule.FEARLESS,
        "Guerrero eterno": Rule.ETERNAL_WARRIOR,
        "No hay dolor": Rule.FEEL_NO_PAIN,
        "Personaje independiente": Rule.CHARACTER,
        "Sigilo": Rule.STEALTH,
        "Y no conocerán el miedo": Rule.KNOW_NO_FEAR,
    },
)
_TRAITS = _spellings(
    Trait,
    {
        "Armourbane (Melta)": Trait.MELTA,
        "Barrage 1": Trait.BARRAGE,
        "Ignore Cover": Trait.IGNORES_COVER,
        'Blast (3")': Trait.BLAST,
        'Blast (5")': Trait.LARGE_BLAST,
        'Large Blast (5")': Trait.LARGE_BLAST,
        "Small Blast": Trait.BLAST,
        "Hull": Trait.HULL_MOUNTED,
        "One Use": Trait.ONE_SHOT,
        "One Use Only": Trait.ONE_SHOT,
        "Poison": Trait.POISONED,
        "Rending (6+)": Trait.RENDING,
        "TL": Trait.TWIN_LINKED,
    },
)
_WITH_A_NUMBER = (Rule.FEEL_NO_PAIN, Trait.POISONED)
_NUMBERED = re.compile(r"(?P<name>.*?)\(?(?P<need>[2-6])\+\)?")
_USUAL_NUMBER = 4


def _known(text: str, spellings: Mapping[str, str]) -> str | None:
    key = fold(text.rstrip("!*."))
    if key in spellings:
        return spellings[key]
    numbered = _NUMBERED.fullmatch(key)
    if numbered and (name := spellings.get(numbered["name"])) in _WITH_A_NUMBER:
        return name if int(numbered["need"]) == _USUAL_NUMBER else f"{name} ({numbered['need']}+)"
    return None


@lru_cache(maxsize=4096)
def usual_name(text: str) -> str | None:
    """Of a model's rule or a weapon's. One that was stored before it was known is as typed."""
    return _known(text, _RULES) or _known(text, _TRAITS)


def _run_together(text: str, spellings: Mapping[str, str]) -> list[str] | None:
    """Known rules with no commas between them, such as `Melta Twin-linked`."""
    words, found = text.split(), []
    while words:
        for length in range(min(len(words), 6), 0, -1):
            if rule := _known(" ".join(words[:length]), spellings):
                found.append(rule)
                words = words[length:]
                break
        else:
            return None
    return found


def balanced(text: str) -> str:
    """The text, without its brackets if they do not pair up."""
    depth = 0
    for char in text:
        if char == "(":
            depth += 1
        elif char == ")":
            depth -= 1
        if depth < 0:
            break
    return clean(re.sub(r"[()]", " ", text)) if depth else text


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """The non-blank pieces between matches of a pattern, other than those inside brackets."""
    pieces, depth, start = [], 0, 0
    for match in re.finditer(rf"[()]|{separator}", text, re.IGNORECASE):
        if match[0] in "()":
            depth = max(depth + (1 if match[0] == "(" else -1), 0)
        elif not depth:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [tidy for piece in (*pieces, text[start:]) if (tidy := clean(piece))]


def _read(text: str, spellings: Mapping[str, str], option: str, example: str) -> tuple[str, ...]:
    rules: list[str] = []
    for piece in split_outside_brackets(balanced(text.replace("\n", ",")), "[,;]"):
        if len(piece) > LONGEST_RULE:
            problem = f"{quoted(piece)} is too long for a rule's name. Put commas between rules."
            raise Invalid(option, problem, example)
        if piece not in ("-", "–", "—") and piece.casefold() != "none":
            rules += _run_together(piece, spellings) or [piece]
    if len(set(rules)) > MOST_RULES:
        raise Invalid(option, f"List at most {MOST_RULES} special rules.", example)
    return tuple(dict.fromkeys(rules))


def parse_rules(text: str, option: str = "Rules") -> tuple[str, ...]:
    """A model's rules, by commas or semicolons. Known ones get their usual spelling."""
    return _read(text, _RULES, option, "Fearless, Feel No Pain")


def parse_traits(text: str, option: str = "Weapons") -> tuple[str, ...]:
    """A weapon's rules, likewise."""
    return _read(text, _TRAITS, option, '12" S8 AP1 Assault 1, Melta')


def ignored_rules(rules: Iterable[str]) -> list[str]:
    return [rule for rule in rules if not _known(rule, _RULES)]


def ignored_traits(traits: Iterable[str]) -> list[str]:
    return [trait for trait in traits if not _known(trait, _TRAITS)]


def number_of(rule: Rule | Trait, rules: tuple[str, ...]) -> int | None:
    """The roll that Feel No Pain or Poisoned needs, or None without the rule."""
    for written in rules:
        if written.startswith(rule):
            if written == rule:
                return _USUAL_NUMBER
            if numbered := re.fullmatch(r" \(([2-6])\+\)", written.removeprefix(rule)):
                return int(numbered[1])
    return None
