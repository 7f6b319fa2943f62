"""Psychic powers, orders and tokens: rules that are put on a unit for a while."""

from enum import StrEnum
from typing import NamedTuple

from bot.rules.firefight.units.army_rules.codex import ArmyRule, written


class Lasts(StrEnum):
    SHOOTING_PHASE = "until the Shooting phase ends"
    TURN = "until this turn ends"
    TO_ITS_TURN = "until its next turn begins"
    TO_ENEMY_TURN = "until the enemy's next turn begins"
    GAME = "for the game"


class Power(NamedTuple):
    lasts: Lasts
    steps: tuple[ArmyRule, ...]
    """What it does the first time that it is put on a unit, the second, and so on."""


def _power(name: str, lasts: Lasts, *steps: str) -> tuple[str, Power]:
    return name, Power(lasts, tuple(written(name, words) for words in steps))


def _for_shooting(name: str, words: str, times: int = 1) -> tuple[str, Power]:
    phrases = "; ".join(f"{phrase} in the Shooting phase" for phrase in words.split("; "))
    return _power(name, Lasts.SHOOTING_PHASE, *[phrases] * times)


INCOMING = "Incoming"
PAIN_TOKEN = "Pain Token"
WAAAGH = "Waaagh!"
IN_SYNAPSE = "In Synapse"

POWERS = dict(
    (
        _for_shooting("Guide", "re-roll failed hits"),
        _power("Doom", Lasts.TO_ENEMY_TURN, "enemies re-roll failed wounds"),
        _power("Fortune", Lasts.TO_ITS_TURN, "re-roll failed saves"),
        _for_shooting("Markerlight BS", "+1 BS; BS at most 5", times=4),
        _for_shooting("Markerlight Cover", "-1 target's cover", times=5),
        _for_shooting("Markerlight Pinning", "-1 target's pinning Ld", times=8),
        _for_shooting("First Rank", "+1 shot with lasguns"),
        _for_shooting("Bring It Down", "gains Twin-linked at vehicles or monsters"),
        _for_shooting("Fire on my Target", "re-roll passed cover saves of its target"),
        _for_shooting("Move! Move! Move!", "best of 3 dice to run"),
        _power(INCOMING, Lasts.TO_ITS_TURN, "+1 cover in the Shooting phase"),
        _power(WAAAGH, Lasts.TURN, "gains Fleet"),
        _power(
            PAIN_TOKEN, Lasts.GAME, "gains Feel No Pain", "gains Furious Charge", "gains Fearless"
        ),
        _power(IN_SYNAPSE, Lasts.TURN, "gains Fearless"),
        _power("In Force Field", Lasts.TO_ITS_TURN, "5+ cover; 4+ cover if a vehicle"),
    )
)


def rules_from(powers: tuple[str, ...]) -> list[ArmyRule]:
    """A unit lists a power once for each time that it has been put on it."""
    names = dict.fromkeys(powers)
    return [rule for name in names for rule in POWERS[name].steps[: powers.count(name)]]
