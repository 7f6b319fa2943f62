"""Casualties that get up again, once morale has been checked."""

from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.rolls import Roll
from bot.rules.firefight.units.army_rules.effects import On, When
from bot.rules.firefight.units.squads import State


def reanimate(fray: Fray, troops: Troops) -> None:
    """With 1 wound. None do if the unit fell back, or if only characters are left of it."""
    force = troops.force
    if troops.standing == force.standing or not force.reanimates:
        return
    has_fled = troops.falls_back or State.FALLING_BACK in force.unit.states
    is_alone = has_fled or all(group.kind.is_character for group, _ in troops.living_groups())
    after = troops.left.copy()
    for index, group in enumerate(force.groups):
        rules = troops.rules_of(group).during(When.ALONE)
        ever_living = any(When.ALONE in effect.when for effect in rules.each(On.CASUALTIES))
        fallen = [slot for slot, left in enumerate(after[index]) if not left]
        if fallen and (need := rules.need(On.CASUALTIES)) and (ever_living or not is_alone):
            count = fray.passes(troops, Roll.REANIMATION, len(fallen), need, of=group.names)
            risen = fallen[len(fallen) - count :]
            after[index] = tuple(1 if slot in risen else n for slot, n in enumerate(after[index]))
            numbers = tuple(group.members[slot].number for slot in risen)
            fray.note(notes.Reanimated(troops.id, len(fallen), need, numbers))
    troops.reduce_to(after)
