"""Both sides drawn up: all that can be worked out once, however often the fight is played."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from bot.rules.firefight import orders
from bot.rules.firefight.board.coherency import links_of, without_splitting
from bot.rules.firefight.hits.attacks import Attack
from bot.rules.firefight.hits.boons import at_range
from bot.rules.firefight.hits.groups import (
    Group,
    as_written,
    groups_of,
    majority_toughness,
    why_not_to_ground,
)
from bot.rules.firefight.hits.wounds import Left
from bot.rules.firefight.targeting.lines_of_fire import Idle, Outlook, Sightlines
from bot.rules.firefight.targeting.situation import Loan, Situation
from bot.rules.firefight.targeting.survey import Base
from bot.rules.firefight.targeting.weapon_choice import (
    VEHICLE_WORTH,
    Plan,
    Planner,
    without_overkill,
)
from bot.rules.firefight.units.army_rules.effects import On, Scope, When
from bot.rules.firefight.units.army_rules.in_force import InForce, among, lent_by
from bot.rules.firefight.units.squads import Kind, Squad
from bot.rules.procedure import Option, Question

OPENING = "ground"
"""The key of the question before the dice, whose answers follow."""
FIGHT, GROUND = "fight", "ground"
_OCCASIONS = {
    "firefight": (When.SHOOTING,),
    "shooting": (When.SHOOTING, When.SHOOTING_PHASE),
    "assault": (When.MELEE,),
}


def rules_in(
    situation: Situation, unit: Squad, living: Iterable[Kind], loans: Iterable[Loan], kind: Kind
) -> InForce:
    """Those of one kind of model, while its unit has the `living` ones."""
    if not situation.army_rules:
        return as_written(kind)
    lent = (effect for loan in loans for effect in lent_by(loan.rule, loan.distance))
    return among(kind, living, unit.powers, lent).during(*_OCCASIONS[situation.phase])


class Team(NamedTuple):
    """Models of one group with the same ways to fire."""

    group: int
    slots: tuple[int, ...]
    """Their places among the group's members."""
    plans: tuple[Plan, ...]


@dataclass(eq=False)
class Force:
    unit: Squad
    camp: int
    groups: list[Group]
    aboard: bool = False
    outside: bool = False
    """A bystander, which only a stray blast or an explosion can touch."""
    loans: tuple[Loan, ...] = ()
    outlooks: dict[int, Outlook] = field(default_factory=dict)
    plans: dict[int, tuple[Plan, ...] | Idle] = field(default_factory=dict)
    """By model's number, as is `outlooks`."""

    @classmethod
    def of(cls, unit: Squad, situation: Situation, *, outside: bool = False) -> "Force":
        loans = tuple(loan for loan in situation.loans if loan.to == unit.id)
        living = [kind for kind in unit.kinds if kind.standing]
        groups = groups_of(
            unit, unit.survivors(), partial(rules_in, situation, unit, living, loans)
        )
        return cls(unit, situation.camp_of(unit), groups, unit.is_embarked, outside, loans)

    @property
    def fights(self) -> bool:
        return not (self.aboard or self.outside)

    @cached_property
    def left(self) -> list[Left]:
        return [group.left for group in self.groups]

    @cached_property
    def standing(self) -> int:
        return sum(len(group.members) for group in self.groups)

    @cached_property
    def worths(self) -> list[tuple[float, float]]:
        """Of each group's models: once they have fired, and before."""
        return [(g.worth(yet_to_fire=False), g.worth(yet_to_fire=True)) for g in self.groups]

    @cached_property
    def rules(self) -> set[str]:
        return {rule for g in self.groups for rule in (*g.rules.names, *g.rules.granted)}

    @cached_property
    def shares_rules(self) -> bool:
        """Whether a model has any that it would lose with another's death."""
        effects = (effect for group in self.groups for effect in group.rules.effects)
        return any(effect.scope in (Scope.UNIT, Scope.FRIENDS) for effect in effects)

    @cached_property
    def reanimates(self) -> bool:
        return any(e.on is On.CASUALTIES for group in self.groups for e in group.rules.effects)

    @cached_property
    def toughness(self) -> int:
        """At the start."""
        return majority_toughness(self.groups, [len(group.members) for group in self.groups])

    @cached_property
    def one_toughness(self) -> bool:
        return len({group.kind.toughness for group in self.groups}) == 1

    @cached_property
    def may_go_to_ground(self) -> bool:
        return not why_not_to_ground(self.unit)

    @property
    def endurance(self) -> float:
        """The wounds that it can lose, or their like for vehicles."""
        if self.unit.is_vehicle:
            return VEHICLE_WORTH * self.standing
        return sum(sum(group.left) for group in self.groups)

    def alike(self, group: Group) -> dict[tuple[Plan, ...], list[int]]:
        """The slots of a group's firers, by their ways to fire."""
        slots: dict[tuple[Plan, ...], list[int]] = {}
        ways = (self.plans.get(member.number, Idle.HELD) for member in group.members)
        for plans, run in groupby(enumerate(ways), key=itemgetter(1)):  # Plans are slow to hash.
            if not isinstance(plans, Idle):
                slots.setdefault(plans, []).extend(slot for slot, _ in run)
        return slots

    @cached_property
    def teams(self) -> dict[int, list[Team]]:
        """By Initiative."""
        teams: dict[int, list[Team]] = {}
        for index, group in enumerate(self.groups):
            for plans, slots in self.alike(group).items():
                teams.setdefault(group.initiative, []).append(Team(index, tuple(slots), plans))
        return teams


class Lineup:
    def __init__(self, situation: Situation, *, volley: bool = False) -> None:
        """For a `volley`, only the first camp fires, and at any range."""
        self.situation = situation
        self.settings = situation.settings
        self._cover: dict[tuple[int, int | None], int | None] = {}
        self._recounts: dict[object, Attack] = {}
        # By name, so that neither the order of the sides nor of their units changes any chance.
        units = sorted(situation.everyone, key=lambda unit: (unit.name, unit.id))
        outside = {unit.id for unit in situation.outsiders}
        if situation.phase == "assault":  # A vehicle that cannot strike back is no party to it.
            outside |= {unit.id for unit in units if unit.is_hull}
        self.forces = [Force.of(unit, situation, outside=unit.id in outside) for unit in units]
        self._forces = {force.unit.id: force for force in self.forces}
        volley = volley or situation.phase == "shooting"
        self.sightlines = Sightlines(situation, any_range=volley)
        if situation.phase == "assault" or len(situation.camps) == 1:
            return
        firing = [force for force in self.forces if force.fights and not (volley and force.camp)]
        self._plan(firing, self.sightlines)
        for force in firing:
            self._choose_casualties(force)
        if situation.phase == "shooting" and situation.on_map:
            self._spare_the_front(self._forces[situation.camps[1].units[0].id], firing[0])

    def _plan(self, forces: list[Force], sightlines: Sightlines) -> None:
        groups = {force.unit.id: force.groups for force in self.forces}
        planner = Planner(self.situation, sightlines, groups, self.cover)
        for force in forces:
            members = [member for group in force.groups for member in group.members]
            force.outlooks = sightlines.outlooks(force.unit, members)
            # Off the map, most models of a kind have the same outlook and are in the same state.
            known: dict[object, tuple[Plan, ...] | Idle] = {}
            for member in members:
                outlook, f = force.outlooks[member.number], member.figure
                key = id(member.kind), id(outlook), f.shaken, f.stunned, f.destroyed, f.spent
                if key not in known:
                    known[key] = planner.plans(force.unit, member, outlook)
                force.plans[member.number] = known[key]
        self._spread_fire(forces)

    def _spread_fire(self, forces: list[Force]) -> None:
        """The quickest and the most numerous choose first, and the rest allow for their fire."""
        room = {force.unit.id: force.endurance for force in self.forces}
        teams = [
            (-group.initiative, index, -len(slots), force, group, plans, slots)
            for index, force in enumerate(forces)
            for group in force.groups
            for plans, slots in force.alike(group).items()
        ]
        usual: dict[Force, int] = {}
        for *_, force, group, plans, slots in sorted(teams, key=lambda team: team[:3]):
            spread = without_overkill(plans, len(slots), room, usual.get(force))
            usual.setdefault(force, spread[0].target)
            force.plans |= {group.members[slot].number: spread for slot in slots}

    def _choose_casualties(self, force: Force) -> None:
        """Any model can be a casualty: those that cannot fire go first, then the rearmost."""
        if not (self.situation.on_map or self.situation.aims):
            return

        def expendability(number: int) -> tuple[bool, float]:
            nearest = min((line.range for line in force.outlooks[number].lines), default=math.inf)
            return not isinstance(force.plans[number], Idle), -round(nearest, 5)

        links = links_of(force.unit) if self.situation.on_map else {}
        for group in force.groups:
            members = {member.number: member for member in group.members}
            order = without_splitting(sorted(members, key=expendability), links)
            group.members[:] = (members[number] for number in order)

    def _spare_the_front(self, target: Force, firer: Force) -> None:
        """Ours: a unit that is shot at loses its furthest models first."""
        assert self.sightlines.survey
        placed, links = self.sightlines.survey.footprints, links_of(target.unit)
        shapes, threat = placed[target.unit.id].shapes, placed[firer.unit.id].outline
        for group in target.groups:
            members = {member.number: member for member in group.members}
            far = {n: math.dist(shapes[n].centre, threat.centre) for n in members if n in shapes}
            order = sorted(members, key=lambda number: -round(far.get(number, math.inf), 5))
            group.members[:] = (members[number] for number in without_splitting(order, links))

    def recounted(
        self, firer: Force, model: int, attack: Attack, target: int, alive: frozenset[int]
    ) -> Attack:
        """A template or blast on the map, laid again over those of its target who are left."""
        key = firer.unit.id, model, attack, target, alive
        if key not in self._recounts:
            line = firer.outlooks[model].line_to(target)
            covers, centre = self.sightlines.covered(key[:2], attack.gun.weapon, line, alive)
            self._recounts[key] = attack._replace(covers=covers, centre=centre)
        return self._recounts[key]

    def remeasured(self, dead: Collection[Base]) -> list[Force]:
        """The forces with their plans made afresh, for a table that measures again."""
        forces = [Force(f.unit, f.camp, f.groups, f.aboard, f.outside) for f in self.forces]
        self._plan([force for force in forces if force.fights], Sightlines(self.situation, dead))
        return forces

    def cover(self, target: int, firer: int | None = None) -> int | None:
        if (target, firer) not in self._cover:
            force = self._forces[target]
            cover = self.situation.cover_of(force.unit, firer)
            rules = max(force.groups, key=lambda group: len(group.members)).rules
            if rules.effects and self.situation.has_shooting_cover:
                rules = rules.during(*at_range(self._apart(target, firer)))
                cover = rules.need(On.COVER, cover)
                cover = cover and max(cover - rules.bonus(On.COVER), 2)
            self._cover[target, firer] = cover
        return self._cover[target, firer]

    def _apart(self, target: int, firer: int | None) -> float:
        placed = self.sightlines.survey.footprints if self.sightlines.survey else {}
        if firer in placed and target in placed:
            return min(placed[target].nearest(shape)[0] for shape in placed[firer].shapes.values())
        return self.situation.range or 0

    @cached_property
    def steps(self) -> list[int]:
        return sorted({step for force in self.forces for step in force.teams}, reverse=True)

    @cached_property
    def openings(self) -> list[tuple[int, Question]]:
        """Each camp's questions before the dice. One that cannot go to ground just fights."""
        questions = []
        for camp in range(len(self.situation.camps)):
            forces = [force for force in self.forces if force.camp == camp and force.fights]
            able = [force for force in forces if force.may_go_to_ground]
            questions += [(camp, _opening(force)) for force in able or forces[:1]]
        return questions

    @cached_property
    def habits(self) -> dict[int, tuple[Question, ...]]:
        """The silent questions that every unit needs answered."""
        usual = (orders.BEST_TARGET, orders.USE_ONE_SHOT, orders.SPARE_BEST)
        return {f.unit.id: tuple(orders.habit(o, f.unit.id) for o in usual) for f in self.forces}


@lru_cache(maxsize=2)
def lineup_of(situation: Situation) -> Lineup:
    """Shared by a fight's replays and its cards. Fighting changes nothing in a lineup."""
    return Lineup(situation)


def _opening(force: Force) -> Question:
    options = [Option(FIGHT, "Fight", together=True)]
    ground = FIGHT
    if force.may_go_to_ground:
        options.append(Option(GROUND, "Go to ground", final=True, aside=True))
        ground = GROUND
    return Question(
        key=OPENING,
        unit=force.unit.id,
        prompt="Fight, or go to ground?" if force.may_go_to_ground else "Ready to fight?",
        options=tuple(options),
        default=FIGHT,
        orders={
            orders.NEVER_GROUND.name: FIGHT,
            orders.ALWAYS_GROUND.name: ground,
            orders.GROUND_IF_HARMLESS.name: FIGHT if force.teams else ground,
        },
    )
