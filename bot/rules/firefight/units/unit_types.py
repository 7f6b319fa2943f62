"""How a unit moves, and its place in an army."""

from collections.abc import Collection
from enum import StrEnum

from bot.rules.firefight.units.special_rules import Rule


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

    @classmethod
    def on_foot(cls, rules: Collection[str | None]) -> "UnitType":
        marked = (each for each in cls if each in rules and each not in (cls.WALKER, cls.VEHICLE))
        return next(marked, cls.INFANTRY)


class Role(StrEnum):
    HQ = "HQ"
    ELITES = "Elites"
    TROOPS = "Troops"
    FAST_ATTACK = "Fast Attack"
    HEAVY_SUPPORT = "Heavy Support"
    DEDICATED_TRANSPORT = "Dedicated Transport"
