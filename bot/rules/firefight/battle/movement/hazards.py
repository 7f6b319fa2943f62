"""Difficult and dangerous terrain: who is slowed, who must test, and the dice for both."""

from collections.abc import Sequence

from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement.pace import InTerrain, pace_of, terrain_dice
from bot.rules.firefight.board.flight import Shapes
from bot.rules.firefight.board.terrain import Area, Going
from bot.rules.firefight.fight.procedure import end_step
from bot.rules.firefight.hits.attacks import Wound
from bot.rules.firefight.shooting.casualties import wound_one
from bot.rules.firefight.shooting.rolls import Roll
from bot.rules.firefight.shooting.vehicles import immobilise
from bot.rules.firefight.units.army_rules.effects import On
from bot.rules.firefight.units.army_rules.in_force import in_force
from bot.rules.firefight.units.squads import Member, Squad

_ROUGH = (Going.DIFFICULT, Going.DANGEROUS)
NO_ARMOUR = Wound(ap=2, allows_cover=False)


class Route:
    """The straight ways of a unit's models. Off the map, all that is known is its owner's word."""

    def __init__(
        self,
        unit: Squad,
        terrain: Sequence[Area],
        starts: Shapes,
        ends: Shapes,
        *,
        difficult: bool = False,
        charging: bool = False,
    ) -> None:
        self._members = [m for m in unit.survivors() if m.number in ends or not starts]
        self._terrain = [area for area in terrain if area.going in _ROUGH]
        self._starts, self._ends = starts, ends
        self._difficult, self._charging = difficult, charging

    def _manner(self, member: Member) -> InTerrain:
        pace = pace_of(member.kind)
        return pace.charging if self._charging else pace.terrain

    def areas_of(self, member: Member) -> list[Area]:
        if member.number not in self._starts:
            return []
        start, end = self._starts[member.number], self._ends[member.number]
        if self._manner(member) is InTerrain.IMPERILLED_AT_THE_ENDS:
            return [area for area in self._terrain if area.holds(start) or area.holds(end)]
        return [area for area in self._terrain if area.lies_on(start, end)]

    @property
    def is_slowed(self) -> bool:
        slowed = (m for m in self._members if self._manner(m) is InTerrain.SLOWED)
        return any(self._difficult or self.areas_of(member) for member in slowed)

    def imperilled(self, *, by_difficult: bool = True) -> list[Member]:
        def must_test(member: Member) -> bool:
            areas = self.areas_of(member)
            if by_difficult and self._manner(member) is not InTerrain.SLOWED:
                return self._difficult or bool(areas)
            return any(area.going is Going.DANGEROUS for area in areas)

        return list(filter(must_test, self._members))


def roll_for_terrain(field: Field, unit: Squad) -> int:
    return max(field.roll(unit, Roll.DIFFICULT_TERRAIN, terrain_dice(unit)))


def brave(field: Field, unit: Squad, members: Sequence[Member]) -> set[int]:
    """A 1 is a wound with no armour or cover save, or immobilises a vehicle. Gives who failed."""
    if not members:
        return set()
    faces = field.roll(unit, Roll.DANGEROUS_TERRAIN, len(members), 2)
    unlucky = [member for member, face in zip(members, faces, strict=True) if face == 1]
    skilled = [m for m in unlucky if in_force(unit, m.kind).reroll(On.DANGEROUS_TERRAIN)]
    again = field.roll(unit, Roll.DANGEROUS_REROLL, len(skilled), 2)
    spared = {member.number for member, face in zip(skilled, again, strict=True) if face > 1}
    numbers = {member.number for member in unlucky} - spared
    field.note(notes.Imperilled(unit.id, len(members), len(numbers)))
    if numbers:
        fray, troops = field.alone(unit)
        for index, group in enumerate(troops.force.groups):
            for slot, member in enumerate(group.members):
                if member.number in numbers and unit.is_vehicle:
                    immobilise(fray, troops, member)
                elif member.number in numbers:
                    wound_one(fray, troops, index, slot, NO_ARMOUR)
        end_step(fray)
        field.absorb(fray.lineup.situation, fray.troops.values())
    return numbers
