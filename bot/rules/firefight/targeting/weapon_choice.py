"""Steps 2 and 4: the ways in which a model could fire, best first."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bot.rules.firefight.board.geometry import Point
from bot.rules.firefight.hits.attacks import Attack, Gun, in_range
from bot.rules.firefight.hits.boons import shot_at
from bot.rules.firefight.hits.chances import mean_hits, passes, piercing_chances, wound_chances
from bot.rules.firefight.hits.groups import Group, majority_toughness
from bot.rules.firefight.hits.wounds import Shelter, cover_against, harm
from bot.rules.firefight.targeting.fire_discipline import Discipline
from bot.rules.firefight.targeting.lines_of_fire import Idle, Line, Outlook, Sightlines
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Facing, Member, Squad
from bot.rules.firefight.units.weapons import mounts

PENETRATION_WORTH = 2.5
"""Ours: in choosing a target, a penetrating hit counts as this many wounds, and a glance as one."""
VEHICLE_WORTH = 3 * PENETRATION_WORTH
"""Ours: about three penetrating hits destroy one."""
_SLIGHT = 1e-6


class Use(NamedTuple):
    weapon: int
    attack: Attack


class Plan(NamedTuple):
    """A model fires everything at one unit."""

    target: int
    uses: tuple[Use, ...]
    optional_one_shot: bool
    """It spends a weapon that its owner did not name."""
    remoteness: int
    """Its place among the model's targets, by the owner's preference and then by range."""
    preference: int
    """The owner's: lower is chosen first, whatever it would achieve."""
    value: float
    """The wounds that it should inflict."""


def without_overkill(
    plans: tuple[Plan, ...], models: int, room: dict[int, float], usual: int | None
) -> tuple[Plan, ...]:
    """First, the plan that should do most to what others leave of its target.

    `room` is the wounds that each target has yet to lose, and this fire is taken off it. A tie goes
    to the `usual` target, which the rest of the unit has chosen.
    """

    def merit(plan: Plan) -> tuple[float, bool]:
        return round(min(plan.value * models, max(room[plan.target], 0)), 9), plan.target == usual

    best = max((plan for plan in plans if plan.preference == plans[0].preference), key=merit)
    room[best.target] -= best.value * models
    return (best, *(plan for plan in plans if plan is not best))


def breaches_a_hit(attack: Attack) -> float:
    """Its worth against a vehicle, which is slight if the shielding must fall first."""
    if attack.piercing is None:
        return 0
    glances, penetrates = piercing_chances(attack.gun, attack.piercing)
    later = _SLIGHT * sum(piercing_chances(attack.gun, attack.piercing.unshielded))
    return glances + PENETRATION_WORTH * penetrates or later


def wounds_a_hit(gun: Gun, groups: Sequence[Group], toughness: int, shelter: Shelter) -> float:
    total = 0.0
    for wound, chance in wound_chances(gun, toughness):
        for group in groups:
            result = harm(wound, group.body, shelter)
            wounds = result.multiple * (group.body.wounds if result.instant_death else 1)
            total += chance * result.chance * wounds * len(group.members)
    return total / sum(len(group.members) for group in groups)


class Planner:
    def __init__(
        self,
        situation: Situation,
        sightlines: Sightlines,
        groups: dict[int, list[Group]],
        cover: Callable[[int, int], int | None],
    ) -> None:
        self._situation = situation
        self._sightlines = sightlines
        self._groups = groups
        self._cover = cover
        self._units = {unit.id: unit for unit in situation.units}
        self._models = {
            unit: {member.number: (group, member) for group in own for member in group.members}
            for unit, own in groups.items()
        }
        self._values: dict[tuple[Gun, int, int | None], float] = {}
        self._salvos: dict[tuple[int, int, str], tuple[int, Point]] = {}

    def plans(self, unit: Squad, member: Member, outlook: Outlook) -> tuple[Plan, ...] | Idle:
        group, _ = self._models[unit.id][member.number]
        discipline = Discipline.of(self._situation, unit, group, member.figure)
        usable = discipline.usable()
        if isinstance(usable, Idle):
            return usable
        if outlook.idle:
            return outlook.idle
        if outlook.weapons and not (usable := [i for i in usable if i in outlook.weapons]):
            return Idle.DISARMED
        ranked, idle = [], discipline.why_out_of_range
        lines = sorted(outlook.lines, key=self._nearness)
        for remoteness, line in enumerate(lines):
            uses = list(self._uses(unit, member, discipline, usable, line))
            target = self._units[line.target]
            cover = self._cover(target.id, unit.id)
            values = {
                use: value for use in uses if (value := self._value(use.attack, target, cover))
            }
            if uses:
                idle = Idle.HARMLESS if any(use.attack.covers for use in uses) else Idle.MASKED
            elif not self._situation.sees(unit.id, target.id):
                idle = Idle.BLIND
            for chosen in _choices(discipline, values):
                spends = not outlook.weapons and any(use.attack.gun.one_shot for use in chosen)
                value = round(sum(values[use] for use in chosen), 9)
                plan = Plan(line.target, chosen, spends, remoteness, line.preference, value)
                ranked.append(((line.preference, -value, remoteness, spends), plan))
        return tuple(plan for _, plan in sorted(ranked, key=lambda pair: pair[0])) or idle

    def _nearness(self, line: Line) -> tuple[int, float, str, int]:
        """Ties go by name, so that the order in which units were listed never matters."""
        return line.preference, round(line.range, 5), self._units[line.target].name, line.target

    def _uses(
        self, unit: Squad, member: Member, discipline: Discipline, usable: list[int], line: Line
    ) -> Iterator[Use]:
        models = self._models[line.target]
        target, nearest = models[line.nearest or next(iter(models))]
        seen = self._situation.sees(unit.id, line.target)
        for index in usable:
            weapon = discipline.as_fired(member.kind.weapons[index], line.range, seen=seen)
            if not (weapon and in_range(weapon, line.range)):
                continue
            if not line.blind_mountings.isdisjoint(weapon.traits):
                continue
            is_lobbed = weapon.is_barrage and self._situation.phase == "shooting"
            facing = Facing.SIDE if is_lobbed else line.facing
            attack = shot_at(weapon, discipline.group, target, nearest, line.range, facing)
            if weapon.template or weapon.blast:
                covers, centre = self._sightlines.covered((unit.id, member.number), weapon, line)
                if is_lobbed and centre:  # A salvo is aimed as one.
                    key = unit.id, line.target, weapon.name
                    covers, centre = self._salvos.setdefault(key, (covers, centre))
                attack = attack._replace(covers=min(covers, len(models)), centre=centre)
            # A barrage that is fired blind scatters the whole distance.
            yield Use(index, attack if seen else attack._replace(bs=0))

    def _value(self, attack: Attack, target: Squad, cover: int | None) -> float:
        """The wounds that an attack should inflict, or their like against a vehicle."""
        if target.is_vehicle:
            unsaved = 1 - passes(cover_against(attack.gun.wound, cover))
            return mean_hits(attack) * breaches_a_hit(attack) * unsaved
        key = attack.gun, target.id, cover
        if key not in self._values:
            groups = self._groups[target.id]
            toughness = majority_toughness(groups, [len(group.members) for group in groups])
            self._values[key] = wounds_a_hit(attack.gun, groups, toughness, Shelter(cover))
        return mean_hits(attack) * self._values[key]


def _choices(discipline: Discipline, values: dict[Use, float]) -> list[tuple[Use, ...]]:
    """Each gun, for a model that fires one. For the rest, the best sets with and without
    one-shot weapons."""
    if discipline.fires_one:
        return [(use,) for use in values]
    best_first = sorted(values, key=lambda use: -values[use])
    lasting = [use for use in best_first if not use.attack.gun.one_shot]
    sets = (each for uses in (best_first, lasting) for each in _together(discipline, uses))
    return list(dict.fromkeys(sets))


def _together(discipline: Discipline, best_first: Sequence[Use]) -> Iterator[tuple[Use, ...]]:
    weapons = discipline.group.kind.weapons
    mount_of = {index: mount[0] for mount in mounts(weapons) for index in mount}
    one_mode_each: dict[int, Use] = {}
    for use in best_first:
        one_mode_each.setdefault(mount_of[use.weapon], use)
    uses = list(one_mode_each.values())
    for chosen in discipline.sets([use.attack.gun.weapon for use in uses]):
        yield tuple(sorted((uses[index] for index in chosen), key=lambda use: use.weapon))
