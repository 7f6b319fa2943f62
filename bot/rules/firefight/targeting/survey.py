"""Steps 1, 2 and 4 on the map: which units are involved, and whom each model may fire at."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from bot.rules.firefight.board.geometry import Shape, enclosing, gap, near, shapes_of
from bot.rules.firefight.charts import FIREFIGHT_RANGE, SUPPORT_RANGE, TOLERANCE, within
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Squad

Base: TypeAlias = tuple[int, int]
"""A unit's id and a model's number."""
_Reaches: TypeAlias = Iterator[tuple[Base, set[int]]]


class Footprint(NamedTuple):
    """A unit as it stands on the map."""

    unit: Squad
    shapes: Mapping[int, Shape]
    outline: Shape

    def nearest(self, shape: Shape) -> tuple[float, int]:
        """The distance to its nearest model, and that model's number."""
        return min((gap(shape, own), number) for number, own in self.shapes.items())

    def touches(self, other: "Footprint", distance: float) -> bool:
        return within(gap(self.outline, other.outline), distance) and any(
            within(other.nearest(shape)[0], distance)
            for shape in near(self.shapes.values(), other.outline, distance)
        )


def footprints(units: Sequence[Squad], dead: Collection[Base] = ()) -> list[Footprint]:
    placed = []
    for unit in units:
        shapes = {n: shape for n, shape in shapes_of(unit).items() if (unit.id, n) not in dead}
        if shapes:
            placed.append(Footprint(unit, shapes, enclosing(list(shapes.values()))))
    return placed


def chains(units: Sequence[Squad]) -> Iterator[list[Squad]]:
    """Step 1: each set of units that are linked, enemy to enemy, by gaps of 6" or less."""
    unlinked = footprints(units)
    while unlinked:
        chain = [unlinked.pop(0)]
        for link in chain:
            linked = [
                other.unit.side != link.unit.side and link.touches(other, FIREFIGHT_RANGE)
                for other in unlinked
            ]
            chain += [other for other, joins in zip(unlinked, linked, strict=True) if joins]
            unlinked = [other for other, joins in zip(unlinked, linked, strict=True) if not joins]
        if len(chain) > 1:
            yield [link.unit for link in chain]


class Survey:
    """The measurements of one firefight, with any models that have since fallen left out."""

    def __init__(self, situation: Situation, dead: Collection[Base] = ()) -> None:
        self._camps = [footprints(camp.units, dead) for camp in situation.camps]
        self._own_only = situation.settings.support_from == "same unit"
        everyone = (*self._camps, footprints(situation.outsiders))
        self.footprints = {placed.unit.id: placed for camp in everyone for placed in camp}
        self.friends: dict[int, tuple[Shape, ...]] = {}
        """By unit, every model of its side on the map, in this firefight or not."""
        for camp, own in zip(situation.camps, self._camps, strict=True):
            shapes = [shape for placed in own for shape in placed.shapes.values()]
            shapes += [s for b in situation.bystanders if b.side == camp.side for s in b.shapes]
            self.friends |= dict.fromkeys((placed.unit.id for placed in own), tuple(shapes))

    @cached_property
    def close(self) -> dict[Base, set[int]]:
        """The enemy units within 6" of each model."""
        close: dict[Base, set[int]] = {}
        for friends in self._camps:
            enemies = [placed for camp in self._camps if camp is not friends for placed in camp]
            for placed in friends:
                close.update(_in_range(placed, enemies))
        return close

    @cached_property
    def targets(self) -> dict[Base, set[int]]:
        """Step 4: those, and the ones within 6" of a friend within 2"."""
        targets: dict[Base, set[int]] = {}
        for friends in self._camps:
            for placed in friends:
                targets.update(self._supported(placed, [placed] if self._own_only else friends))
        return targets

    def _supported(self, placed: Footprint, friends: Sequence[Footprint]) -> _Reaches:
        anchors = [
            (shape, close)
            for friend in friends
            if within(gap(placed.outline, friend.outline), SUPPORT_RANGE)
            for number, shape in friend.shapes.items()
            if (close := self.close[friend.unit.id, number])
        ]
        for number, shape in placed.shapes.items():
            targets = set(self.close[placed.unit.id, number])
            for anchor, close in anchors:
                if not close <= targets and within(gap(shape, anchor), SUPPORT_RANGE):
                    targets |= close
            yield (placed.unit.id, number), targets


def _in_range(placed: Footprint, enemies: Sequence[Footprint]) -> _Reaches:
    nearby = [e for e in enemies if within(gap(placed.outline, e.outline), FIREFIGHT_RANGE)]
    fronts = {e.unit.id: near(e.shapes.values(), placed.outline, FIREFIGHT_RANGE) for e in nearby}
    for number, shape in placed.shapes.items():
        close = {
            enemy
            for enemy, front in fronts.items()
            if any(gap(shape, other) <= FIREFIGHT_RANGE + TOLERANCE for other in front)
        }
        yield (placed.unit.id, number), close
