"""Lines of fire: at which units each model may fire, from the map or from its owner's word."""

from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.rules.firefight.board.geometry import Point, Shape, facing_towards
from bot.rules.firefight.board.templates import ASSUMED_COVERED, best_blast, best_template
from bot.rules.firefight.charts import TOLERANCE
from bot.rules.firefight.targeting.situation import Aim, Mark, Situation
from bot.rules.firefight.targeting.survey import Base, Footprint, Survey
from bot.rules.firefight.units.special_rules import Trait
from bot.rules.firefight.units.squads import Facing, Member, Squad
from bot.rules.firefight.units.weapons import Weapon

MOUNTINGS = frozenset(
    {Trait.HULL_MOUNTED, Trait.LEFT_SPONSON, Trait.RIGHT_SPONSON, Trait.REAR_MOUNTED}
)


class Idle(StrEnum):
    """Why a model does not fire."""

    TOO_FAR = 'not within 6" of an enemy, or 2" of a friend who is'
    HELD = "out of reach or holding fire, as declared"
    BLIND = "no line of sight"
    UNARMED = "no gun"
    CUMBERSOME = "only Rapid Fire, Pistol and Assault weapons may fire"
    UNSKILLED = "BS 0"
    SHAKEN = "shaken or stunned"
    TOO_FAST = "moved too fast"
    BANNED = "used smoke or turbo-boost this turn"
    MOVED = "its weapons cannot fire on the move"
    CHARGING = "its weapons would bar the charge"
    DISARMED = "its weapons are destroyed or spent"
    OUT_OF_RANGE = "no target within its weapons' range or arc"
    HURRIED = 'out of range: on the move, Rapid Fire reaches 12" and Heavy weapons do not fire'
    MASKED = "its template or blast covers nobody, or would touch a friend"
    HARMLESS = "cannot hurt any target"


class Line(NamedTuple):
    target: int
    range: float
    facing: Facing
    covers: int | None = None
    preference: int = 0
    """Lower is chosen first, whatever it would achieve."""
    nearest: int | None = None
    """On the map, the number of the target's nearest model."""
    blind_mountings: frozenset[str] = frozenset()


class Outlook(NamedTuple):
    """One model's lines of fire, or why it has none."""

    lines: tuple[Line, ...] = ()
    weapons: tuple[int, ...] = ()
    idle: Idle | None = None

    def line_to(self, target: int) -> Line:
        return next(line for line in self.lines if line.target == target)


def _blind_mountings(vehicle: Shape, target: Footprint) -> frozenset[str]:
    """Ours: a hull gun covers the front quarter, a rear gun the rear, and a sponson its side."""
    bearing = set()
    for shape in target.shapes.values():
        right, ahead = vehicle.local(shape.x, shape.y)
        slack = shape.reach + TOLERANCE
        arcs = {
            Trait.HULL_MOUNTED: ahead + slack >= abs(right),
            Trait.REAR_MOUNTED: slack - ahead >= abs(right),
            Trait.LEFT_SPONSON: right <= slack,
            Trait.RIGHT_SPONSON: right >= -slack,
        }
        bearing |= {mounting for mounting, bears in arcs.items() if bears}
    return MOUNTINGS - bearing


class Sightlines:
    """With `any_range`, as for a volley's odds, models on the map need not be within 6"."""

    def __init__(
        self, situation: Situation, dead: Collection[Base] = (), *, any_range: bool = False
    ) -> None:
        self._situation = situation
        self._any_range = any_range
        self.survey = Survey(situation, dead) if situation.on_map else None

    def outlooks(self, unit: Squad, members: Sequence[Member]) -> dict[int, Outlook]:
        """By model's number."""
        enemies = [enemy.id for enemy in self._situation.enemies_of(unit)]
        if self.survey:
            outlooks = {m.number: self._measured(self.survey, unit, m, enemies) for m in members}
        else:
            range_ = self._situation.range_of(Mark()) or 0
            facing = self._situation.facing or Facing.FRONT
            stated = self._seen(unit, [Line(enemy, range_, facing) for enemy in enemies])
            outlooks = dict.fromkeys((member.number for member in members), stated)
        aims = [aim for aim in self._situation.aims if aim.unit == unit.id]
        for kind in sorted({aim.kind for aim in aims}):
            numbers = [member.number for member in members if member.kind is unit.kinds[kind]]
            free = {number: outlooks[number] for number in numbers if outlooks[number].lines}
            own = [aim for aim in aims if aim.kind == kind]
            held = max(len(free) - sum(aim.count for aim in own), 0)
            for aim in own:
                outlooks.update(self._aimed(aim, free))
            # A model that was counted, but cannot reach its mark, fires at what it can.
            outlooks |= dict.fromkeys(sorted(free, reverse=True)[:held], Outlook(idle=Idle.HELD))
        return outlooks

    def _seen(self, unit: Squad, lines: Sequence[Line]) -> Outlook:
        situation = self._situation
        lobbed = situation.phase == "shooting"  # A barrage needs no line of sight.
        seen = tuple(line for line in lines if lobbed or situation.sees(unit.id, line.target))
        return Outlook(seen, idle=None if seen else Idle.BLIND if lines else Idle.TOO_FAR)

    def _measured(self, survey: Survey, unit: Squad, member: Member, enemies: list[int]) -> Outlook:
        lines = []
        placed = survey.footprints.get(unit.id)
        if placed and (shape := placed.shapes.get(member.number)):
            reached = enemies if self._any_range else survey.targets[unit.id, member.number]
            for enemy in (enemy for enemy in enemies if enemy in reached):
                target = survey.footprints[enemy]
                distance, nearest = target.nearest(shape)
                facing = facing_towards(target.shapes[nearest], shape.x, shape.y)
                blind = _blind_mountings(shape, target) if unit.is_vehicle else frozenset()
                lines.append(
                    Line(enemy, round(max(distance, 0), 7), facing, None, 0, nearest, blind)
                )
        return self._seen(unit, lines)

    def _aimed(self, aim: Aim, free: dict[int, Outlook]) -> Iterator[tuple[int, Outlook]]:
        """Give the aim to the nearest models that can follow it, and take them out of `free`."""
        able = [(lines, n) for n, was in free.items() if (lines := _marked(aim.marks, was.lines))]
        able.sort(key=lambda pair: (pair[0][0].preference, pair[0][0].range, pair[1]))
        for lines, number in able[: aim.count]:
            if self.survey:  # The map knows who else is in reach, should its targets fall first.
                marked = {line.target for line in lines}
                others = [line for line in free[number].lines if line.target not in marked]
                lines += [line._replace(preference=len(aim.marks)) for line in others]
            del free[number]
            yield number, Outlook(tuple(lines), aim.weapons)

    def covered(
        self, base: Base, weapon: Weapon, line: Line, alive: Collection[int] | None = None
    ) -> tuple[int, Point | None]:
        """How many models a template or blast covers, and where a blast on the map is centred."""
        stated = self._situation.covers if line.covers is None else line.covers
        if self.survey is None:
            return ASSUMED_COVERED[weapon.blast] if stated is None else stated, None
        own = self.survey.footprints[base[0]]
        friends = self.survey.friends[base[0]]
        shapes = self.survey.footprints[line.target].shapes
        targets = [shape for number, shape in shapes.items() if alive is None or number in alive]
        firer, centre = own.shapes[base[1]], None
        if weapon.template:
            covered = best_template(firer, targets, friends)
        else:
            avoided = friends if stated is None else ()
            covered, centre = best_blast(firer, weapon.blast, weapon.range or 0, targets, avoided)
        return covered if stated is None else stated, centre


def _marked(marks: Sequence[Mark], lines: Sequence[Line]) -> list[Line]:
    marked: dict[int, Line] = {}
    for preference, mark in enumerate(marks):
        for line in lines:
            if mark.target in (None, line.target) and line.target not in marked:
                marked[line.target] = line._replace(
                    range=line.range if mark.range is None else mark.range,
                    facing=mark.facing or line.facing,
                    covers=mark.covers,
                    preference=preference,
                )
    return list(marked.values())
