"""Finding room among other models: on a move, round a hull, and in base contact."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from bot.rules.firefight.board.coherency import COHERENCY
from bot.rules.firefight.board.geometry import Point, Shape, bearing_to, gap, on_table
from bot.rules.firefight.board.paths import open_share
from bot.rules.firefight.board.placing import CONTACT
from bot.rules.firefight.board.terrain import along
from bot.rules.firefight.charts import TOLERANCE, within
from bot.rules.firefight.measures import ENEMY_GAP
from bot.rules.firefight.settings import Settings

_CELL = 3
_HAIR = 0.01
_MOST_TRIED = 8
"""Neighbours that a model tries to stand beside, of each sort."""


class Body(NamedTuple):
    """Something that takes up room."""

    shape: Shape
    unit: int = 0
    number: int = 0
    berth: float = 0
    """How far the movers must keep from it."""


class Crowd:
    """Bodies by their squares of the table, so that a search costs no more in a larger game."""

    def __init__(self, bodies: Iterable[Body], settings: Settings) -> None:
        self._table = settings.map_width, settings.map_depth
        self._squares = defaultdict[tuple[int, int], list[Body]](list)
        for body in bodies:
            self.add(body)

    def _under(self, shape: Shape, margin: float = 0) -> Iterator[list[Body]]:
        reach = shape.reach + margin
        xs, ys = (
            range(int((v - reach) // _CELL), int((v + reach) // _CELL) + 1) for v in shape[:2]
        )
        return (self._squares[x, y] for x in xs for y in ys)

    def add(self, body: Body) -> None:
        for square in self._under(body.shape):
            square.append(body)

    def remove(self, body: Body) -> None:
        for square in self._under(body.shape):
            square.remove(body)

    def near(self, shape: Shape, inches: float) -> list[tuple[float, Body]]:
        """With their distances, nearest first."""
        bodies = {body for square in self._under(shape, inches) for body in square}
        found = ((round(gap(shape, body.shape), 7), body) for body in bodies)
        return sorted(pair for pair in found if within(pair[0], inches))

    def has_room(self, shape: Shape) -> bool:
        bodies = (body for square in self._under(shape, ENEMY_GAP) for body in square)
        is_clear = all(gap(shape, body.shape) >= body.berth - TOLERANCE for body in bodies)
        return is_clear and on_table(shape, *self._table)

    def first_with_room(self, spots: Iterable[Shape]) -> Shape | None:
        return next(filter(self.has_room, spots), None)


def _at(shape: Shape, x: float, y: float) -> Shape:
    return Shape(x, y, *shape[2:])


def _beside(mover: Shape, other: Shape, bearing: float, apart: float = _HAIR) -> Shape:
    """So far from the other's edge, on a bearing from its centre."""
    spot = _at(mover, *other.centre).moved(bearing, mover.reach + other.reach + apart)
    for _ in range(0 if mover.radius and other.radius else 5):
        spot = spot.moved(bearing, apart - gap(spot, other))
    return spot


def _round(mover: Shape, other: Shape, arc: int = 180, apart: float = _HAIR) -> Iterator[Shape]:
    """Places beside the other: the nearest first, and up to `arc` degrees either way."""
    straight = bearing_to(other.centre, mover.centre)
    step = max(round(30 * mover.reach / other.reach), 8) if other.reach > mover.reach else 30
    turns = sorted(range(-(arc // step) * step, arc + 1, step), key=abs)
    return (_beside(mover, other, straight + turn, apart) for turn in turns)


def advance(
    starts: Mapping[int, Shape], ends: Mapping[int, Shape], crowd: Crowd
) -> dict[int, Shape]:
    """Each model goes as far along its way as there is room to stand. The foremost go first."""

    def lead(number: int) -> float:
        (x, y), (to_x, to_y) = starts[number].centre, ends[number].centre
        return (to_x - x) * to_x + (to_y - y) * to_y

    moved = {}
    for number in sorted(starts, key=lambda number: -round(lead(number), 6)):
        start = _at(ends[number], *starts[number].centre)
        aside = (spot for apart in (_HAIR, 1, 2) for spot in _round(start, start, apart=apart))
        spot = crowd.first_with_room(along(start, ends[number].centre))
        moved[number] = spot or crowd.first_with_room(aside) or starts[number]
        crowd.add(Body(moved[number]))
    return moved


def huddle(
    models: Mapping[int, Shape], hulls: Sequence[Shape], aim: Point, crowd: Crowd
) -> dict[int, Shape]:
    """Within 2" of a hull, as near to a point as there is room. Those with none are left out."""
    stood = {}
    spots: dict[Shape, list[Shape]] = {}
    for number, model in models.items():
        base = _at(model, *aim)
        if base not in spots:
            rings = (
                _beside(base, hull, bearing, apart)
                for hull in hulls
                for apart in (_HAIR, COHERENCY / 2, COHERENCY - _HAIR)
                for bearing in range(0, 360, 5)
            )
            spots[base] = sorted(rings, key=lambda spot: -round(math.dist(spot.centre, aim), 6))
        while spots[base] and number not in stood:
            if crowd.has_room(spot := spots[base].pop()):
                stood[number] = spot
                crowd.add(Body(spot))
    return stood


def close_in(
    movers: Sequence[Body], foes: set[int], reach: float, crowd: Crowd
) -> dict[int, Shape]:
    """A charge or a pile-in, by models of one unit that are in the crowd, in the order given.

    Each makes base contact if it can, with a free enemy first. Failing that it ends behind a friend
    who has, or else as near as it can get. Its way is a straight line, which may not cross
    impassable terrain or an enemy that it is not charging.
    """

    def touched(shape: Shape) -> set[Body]:
        return {body for _, body in crowd.near(shape, CONTACT) if body.unit in foes}

    front = {mover.number for mover in movers if touched(mover.shape)}
    taken = {foe for mover in movers for foe in touched(mover.shape)}
    moved = {}
    for mover in (mover for mover in movers if mover.number not in front):
        crowd.remove(mover)
        start, nearby = mover.shape, [body for _, body in crowd.near(mover.shape, reach + 1)]
        enemies = [body for body in nearby if body.unit in foes]
        free = [body for body in enemies if body not in taken]
        friends = [body for body in nearby if body.unit == mover.unit and body.number in front]
        others = (free, [body for body in enemies if body in taken], friends)
        spots = (
            s for sort in others for b in sort[:_MOST_TRIED] for s in _round(start, b.shape, 90)
        )
        walls = [body.shape for body in nearby if body.berth or not body.unit]
        ways = chain(spots, _towards(start, foes, reach, crowd))
        spot = crowd.first_with_room(s for s in ways if _reaches(start, s, reach, walls)) or start
        crowd.add(mover._replace(shape=spot))
        moved[mover.number] = spot
        if contacts := touched(spot):
            front.add(mover.number)
            taken |= contacts
    return moved


def _reaches(start: Shape, spot: Shape, reach: float, walls: Sequence[Shape]) -> bool:
    is_near = within(math.dist(start.centre, spot.centre), reach + _HAIR)
    return is_near and open_share(start, spot.centre, walls) == 1


def _towards(start: Shape, foes: set[int], reach: float, crowd: Crowd) -> Iterator[Shape]:
    for inches in (reach + 1, 3 * reach + 6):
        for distance, body in crowd.near(start, inches):
            if body.unit in foes:
                way = bearing_to(start.centre, body.shape.centre)
                yield from along(start, start.moved(way, min(reach, distance)).centre)
                return
