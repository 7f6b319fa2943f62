"""An armor leader who is named as a unit. He is one of a vehicle's crew, and no Rider (D3.4)."""

from collections.abc import Sequence

from bot.rules.duel.units.combatants import DuelUnit, Stack
from bot.rules.duel.units.counters import Trait
from bot.rules.errors import Invalid


def in_the_turret(units: Sequence[DuelUnit], option: str) -> tuple[list[DuelUnit], str]:
    """The other units, and the `also` word that he amounts to."""
    stacks = [unit for unit in units if isinstance(unit, Stack) and has_armor_leader(unit)]
    if not stacks:
        return list(units), ""
    leader, *others = (counter for stack in stacks for counter in stack.counters)
    if others or not any(unit.kind == "vehicle" for unit in units):
        problem = "An armor leader fights only in a vehicle, one to each, and joins no stack."
        raise Invalid(option, problem, "M4A1, 9-1 armor leader")
    word = f"leader {leader.now.printed}" if leader.is_alive else ""
    return [unit for unit in units if unit is not stacks[0]], word


def has_armor_leader(stack: Stack) -> bool:
    return any(counter.has(Trait.ARMOR_LEADER) for counter in stack.counters)
