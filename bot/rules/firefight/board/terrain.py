"""Area terrain, which gives cover and slows movement, and objectives."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from bot.rules.firefight.board.geometry import Point, Shape, gap, shape_of, shapes_of
from bot.rules.firefight.charts import TOLERANCE
from bot.rules.firefight.units.squads import Save, Squad
from bot.rules.unit import Model

WRECK_COVER = 4
_STRIDE = 0.25


class Going(StrEnum):
    DIFFICULT = "difficult"
    DANGEROUS = "dangerous"
    """And difficult too."""
    IMPASSABLE = "impassable"
    CLEAR = "clear"


class Area(Model):
    name: str
    shape: Shape
    cover: Save | None
    going: Going = Going.DIFFICULT

    def holds(self, shape: Shape) -> bool:
        """Any part of the base or hull."""
        return gap(self.shape, shape) < -TOLERANCE

    def lies_on(self, start: Shape, end: Shape) -> bool:
        """Whether a model on that straight way starts in it, enters it or crosses it."""
        length = math.dist(start.centre, end.centre)
        halfway = Shape((start.x + end.x) / 2, (start.y + end.y) / 2, start.reach + length / 2)
        return self.holds(halfway) and any(map(self.holds, along(start, end.centre)))


class Objective(Model):
    name: str
    at: Point | None = None
    holder: int | None = None
    """Off the map, the unit that the players say is holding it."""


def along(start: Shape, end: Point) -> Iterator[Shape]:
    """A model at short intervals on its straight way, from the far end back to the start."""
    steps = max(math.ceil(math.dist(start.centre, end) / _STRIDE), 1)
    east, north = (end[0] - start.x) / steps, (end[1] - start.y) / steps
    return (
        Shape(start.x + east * n, start.y + north * n, *start[2:]) for n in range(steps, -1, -1)
    )


def wrecks(units: Iterable[Squad]) -> Iterator[Area]:
    for unit in units:
        for _, kind, figure in unit.members() if unit.is_vehicle else ():
            if figure.lost and figure.at:
                shape = shape_of(kind, figure.at)
                yield Area(name=f"the wreck of {unit.name}", shape=shape, cover=WRECK_COVER)


def cover_in(unit: Squad, terrain: Sequence[Area]) -> int | None:
    """With half of its models in cover, the commonest save. A tie goes to the worse.

    Area terrain is not enough for a vehicle.
    """
    shapes = () if unit.is_vehicle or not terrain else shapes_of(unit).values()
    best = (min((a.cover for a in terrain if a.cover and a.holds(s)), default=0) for s in shapes)
    saves = Counter(save for save in best if save)
    if not saves or 2 * saves.total() < len(shapes):
        return None
    return max(saves, key=lambda save: (saves[save], save))
