"""The army rules that Umpire knows, in the words in which a club would write its own.

A club's rule carries its words in brackets: `Iron Hide (5+ invulnerable save)`.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bot.rules.errors import Invalid
from bot.rules.firefight.units.army_rules.effects import Effect
from bot.rules.firefight.units.army_rules.phrases import parse_effects
from bot.rules.firefight.units.special_rules import Rule, ignored_rules, ignored_traits, usual_name
from bot.rules.names import fold

POWER_FROM_PAIN = "Power from Pain"
LUMBERING_BEHEMOTH = "Lumbering Behemoth"
MACHINE_SPIRIT = "Machine Spirit"
STORM_SHIELD = "Storm Shield"
SYNAPSE = "Synapse"

UNIVERSAL: dict[str, str] = {
    Rule.BEAST: "gains Fleet",
    Rule.BIKE: "gains Relentless",
    Rule.CAVALRY: "gains Fleet",
    Rule.CHARACTER: "gains Move Through Cover; gains Skilled Rider",
    Rule.COUNTER_ATTACK: "+1 Attacks when counter-attacking",
    Rule.FURIOUS_CHARGE: "+1 Strength when charging; +1 Initiative when charging",
    Rule.JET_PACK: "gains Relentless",
    Rule.JETBIKE: "gains Relentless",
    Rule.MONSTROUS_CREATURE: "gains Relentless; gains Move Through Cover",
    Rule.PREFERRED_ENEMY: "re-roll failed hits in melee at foes with a WS",
    Rule.SKILLED_RIDER: "re-roll 1s for dangerous terrain",
    Rule.SLOW_AND_PURPOSEFUL: "gains Relentless",
    Rule.STEALTH: "unit gains Stealth",
    Rule.STUBBORN: "unit gains Stubborn",
    Rule.TERMINATOR_ARMOUR: "gains Relentless; gains Bulky",
}
OF_ARMIES = {
    "Adrenal Glands": "gains Furious Charge",
    "Apothecary": "unit gains Feel No Pain",
    "Banshee Mask": "Initiative 10 in the first round",
    "Bosspole": "unit re-rolls failed morale for a wound",
    "Chaplain": "unit gains Fearless; unit re-rolls failed hits when charging",
    "Commissar": "unit re-rolls failed morale for an execution; unit gains Stubborn",
    "Disruption Pod": '4+ cover beyond 12"',
    "Dozer Blade": "re-roll 1s for dangerous terrain",
    "Energy Field": "enemies have shot Strength at most 8 at front or side; "
    "enemies have penetration dice at most 1 when shooting at front or side",
    "Ever-living": "returns on 5+ even alone",
    "Flickerfield": "5+ invulnerable save",
    "Gauss": "6s to penetrate glance when shooting",
    "Holo-field": "enemies roll the worst of 2 dice for damage",
    "Kustom Force Field": 'friends within 6" have 5+ cover; '
    'friends within 6" have 4+ cover if a vehicle',
    "Living Metal": "ignores shaken on 2+; ignores stunned on 4+",
    LUMBERING_BEHEMOTH: "+1 weapon up to combat speed",
    MACHINE_SPIRIT: "+1 weapon",
    "Mega Armour": "gains Slow and Purposeful; gains Bulky",
    "Multi-tracker": "+1 weapon if not a vehicle; -1 firing speed if a vehicle",
    "Painboy": "unit gains Feel No Pain",
    "Quantum Shielding": "+2 armour at front or side until penetrated",
    "Reanimation Protocols": "returns on 5+",
    "Resurrection Orb": "unit returns on 4+",
    "Scything Talons": "re-roll 1s to hit in melee",
    STORM_SHIELD: "3+ invulnerable save",
    SYNAPSE: 'friends within 12" gain Fearless',
    "Tesla": "6s to hit add 2 hits when shooting",
    "Toxin Sacs": "gains Poisoned in melee",
    "Two Scything Talons": "re-roll failed hits in melee",
    "Waaagh! Banner": "unit has +1 WS",
}
BY_STATE = {
    POWER_FROM_PAIN: "a pain token for each unit that it destroys, other than a vehicle",
    "Smoke Launchers": "used with the state smoke",
    "Turbo-boosters": "used with the state turbo-boosted",
}
"""Rules that do nothing until a state is put on the unit."""
_OTHER_NAMES = {
    "Disruption Pods": "Disruption Pod",
    "Dok's Tools": "Painboy",
    "Dozer Blades": "Dozer Blade",
    "Flicker Fields": "Flickerfield",
    "Holo-fields": "Holo-field",
    "KFF": "Kustom Force Field",
    "Liturgies of Battle": "Chaplain",
    "Narthecium": "Apothecary",
    "Power of the Machine Spirit": MACHINE_SPIRIT,
    "Reanimation": "Reanimation Protocols",
    "Summary Execution": "Commissar",
    "Synapse Creature": SYNAPSE,
    "Turbo-boost": "Turbo-boosters",
}
_OWN = re.compile(r"(?P<name>[^()]+?) ?\((?P<words>.+)\)")


class ArmyRule(NamedTuple):
    name: str
    words: str
    effects: tuple[Effect, ...] = ()


def written(name: str, words: str) -> ArmyRule:
    return ArmyRule(str(name), words, parse_effects(str(name), words))


_KNOWN = {fold(name): written(name, words) for name, words in (UNIVERSAL | OF_ARMIES).items()}
_KNOWN |= {fold(name): ArmyRule(name, words) for name, words in BY_STATE.items()}
_KNOWN |= {fold(other): _KNOWN[fold(name)] for other, name in _OTHER_NAMES.items()}


@lru_cache(maxsize=4096)
def army_rule(text: str) -> ArmyRule | None:
    """From one entry of a model's rules, or of a weapon's."""
    if known := _KNOWN.get(fold(usual_name(text) or text.rstrip("*."))):
        return known
    own = _OWN.fullmatch(text)
    try:
        rule = written(own["name"], own["words"]) if own else None
    except Invalid:  # Brackets may hold anything, as in Preferred Enemy (Orks).
        return None
    return rule if rule and rule.effects else None


def unknown_rules(rules: Iterable[str]) -> list[str]:
    """Those of a model's rules that play no part."""
    return [rule for rule in ignored_rules(rules) if not army_rule(rule)]


def unknown_traits(traits: Iterable[str]) -> list[str]:
    return [trait for trait in ignored_traits(traits) if not army_rule(trait)]
