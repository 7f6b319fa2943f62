"""How a unit moves, and its place in an army."""

from enum import StrEnum
from functools import lru_cache

from bot.rules.firefight.units.special_rules import Rule, usual_name


class UnitType(StrEnum):
    """But for infantry and vehicles, each is also the rule that marks it. The first found holds."""

    JETBIKE = Rule.JETBIKE
    BIKE = Rule.BIKE
    JET_PACK = Rule.JET_PACK
    JUMP_INFANTRY = Rule.JUMP_INFANTRY
    BEAST = Rule.BEAST
    CAVALRY = Rule.CAVALRY
    ARTILLERY = Rule.ARTILLERY
    MONSTROUS_CREATURE = Rule.MONSTROUS_CREATURE
    INFANTRY = Rule.INFANTRY
    WALKER = Rule.WALKER
    VEHICLE = Rule.VEHICLE


@lru_cache(maxsize=1024)
def type_on_foot(rules: tuple[str, ...]) -> UnitType:
    names = set(map(usual_name, rules)) - {UnitType.WALKER, UnitType.VEHICLE}
    return next((each for each in UnitType if each in names), UnitType.INFANTRY)


class Role(StrEnum):
    HQ = "HQ"
    ELITES = "Elites"
    TROOPS = "Troops"
    FAST_ATTACK = "Fast Attack"
    HEAVY_SUPPORT = "Heavy Support"
    DEDICATED_TRANSPORT = "Dedicated Transport"
