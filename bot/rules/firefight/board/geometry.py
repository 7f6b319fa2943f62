"""Bases and hulls on the table, measured edge to edge in inches."""

import math
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple, TypeAlias

from bot.rules.firefight.charts import TOLERANCE
from bot.rules.firefight.measures import MM_PER_INCH
from bot.rules.firefight.units.squads import Facing, Kind, Position, Squad
from bot.rules.unit import per_object

Point: TypeAlias = tuple[float, float]


class Shape(NamedTuple):
    """A round base, which has a radius, or a rectangle, which has a width and length."""

    x: float
    y: float
    radius: float = 0
    bearing: float = 0
    half_width: float = 0
    half_length: float = 0

    @property
    def centre(self) -> Point:
        return self.x, self.y

    @property
    def reach(self) -> float:
        """From its centre to its furthest point."""
        return self.radius or math.hypot(self.half_width, self.half_length)

    def local(self, x: float, y: float) -> Point:
        """How far a point is to the right of its centre, and ahead."""
        east, north = heading(self.bearing)
        dx, dy = x - self.x, y - self.y
        return dx * north - dy * east, dx * east + dy * north

    def world(self, right: float, ahead: float) -> Point:
        east, north = heading(self.bearing)
        return self.x + right * north + ahead * east, self.y - right * east + ahead * north

    def corners(self) -> list[Point]:
        """Clockwise from the front left."""
        signs = ((-1, 1), (1, 1), (1, -1), (-1, -1))
        return [self.world(r * self.half_width, a * self.half_length) for r, a in signs]

    def moved(self, bearing: float, distance: float) -> "Shape":
        east, north = heading(bearing)
        return Shape(self.x + east * distance, self.y + north * distance, *self[2:])

    def bounds(self) -> tuple[float, float, float, float]:
        """West, south, east and north."""
        if radius := self.radius:
            return self.x - radius, self.y - radius, self.x + radius, self.y + radius
        xs, ys = zip(*self.corners(), strict=True)
        return min(xs), min(ys), max(xs), max(ys)


def heading(bearing: float) -> Point:
    """One inch on a compass bearing."""
    angle = math.radians(bearing)
    return math.sin(angle), math.cos(angle)


def bearing_to(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])) % 360


def shape_of(kind: Kind, at: Position) -> Shape:
    width, length = kind.size
    half = 0.5 / MM_PER_INCH
    if length is None:
        return Shape(at.x, at.y, width * half, at.bearing)
    return Shape(at.x, at.y, 0, at.bearing, width * half, length * half)


def shapes_of(unit: Squad) -> dict[int, Shape]:
    """Its surviving models that stand on the map, by number."""
    return {} if unit.is_embarked else _shapes(unit.kinds).copy()


@per_object
def _shapes(kinds: tuple[Kind, ...]) -> dict[int, Shape]:
    shapes, numbers = {}, count(1)
    for kind in kinds:
        _, _, radius, _, *halves = shape_of(kind, Position(0, 0))
        for figure, number in zip(kind.figures, numbers, strict=False):
            if (at := figure.at) and not figure.lost:
                shapes[number] = Shape(at.x, at.y, radius, at.bearing, *halves)
    return shapes


def distance_to(shape: Shape, x: float, y: float) -> float:
    """From a point to the shape's edge. Negative inside it."""
    if shape.radius:
        return math.hypot(x - shape.x, y - shape.y) - shape.radius
    right, ahead = shape.local(x, y)
    dx, dy = abs(right) - shape.half_width, abs(ahead) - shape.half_length
    return math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0)


def _separation(a: Shape, b: Shape) -> float:
    """How far all of rectangle `b` lies beyond one of the edges of `a`."""
    rights, aheads = zip(*(a.local(*corner) for corner in b.corners()), strict=True)
    across = max(min(rights), -max(rights)) - a.half_width
    return float(max(across, max(min(aheads), -max(aheads)) - a.half_length))


def gap(a: Shape, b: Shape) -> float:
    """Edge to edge. Negative if they overlap."""
    if a.radius and b.radius:
        return math.hypot(a.x - b.x, a.y - b.y) - a.radius - b.radius
    if a.radius or b.radius:
        base, hull = (a, b) if a.radius else (b, a)
        return distance_to(hull, base.x, base.y) - base.radius
    if (separation := max(_separation(a, b), _separation(b, a))) <= 0:
        return separation
    pairs = ((a, b), (b, a))
    return min(distance_to(one, *corner) for one, other in pairs for corner in other.corners())


def _nearest_on(shape: Shape, x: float, y: float) -> Point:
    right, ahead = shape.local(x, y)
    width, length = shape.half_width, shape.half_length
    return shape.world(min(max(right, -width), width), min(max(ahead, -length), length))


def bearing_away(mover: Shape, enemy: Shape) -> float:
    """The direction that opens the gap between two shapes fastest."""
    lines = [(_nearest_on(enemy, *corner), corner) for corner in mover.corners()]
    lines += [(corner, _nearest_on(mover, *corner)) for corner in enemy.corners()]
    start, end = min(lines, key=lambda line: math.dist(*line))
    touching = math.dist(start, end) <= TOLERANCE
    return bearing_to(enemy.centre, mover.centre) if touching else bearing_to(start, end)


def edge_on(shape: Shape, bearing: float) -> Shape:
    """The point on a shape's edge that lies on a bearing from its centre."""
    centre = Shape(shape.x, shape.y, 0, bearing)
    if shape.radius:
        return centre.moved(bearing, shape.radius)
    right, ahead = shape.local(*centre.moved(bearing, 1).centre)
    inside = 1 / max(abs(right) / shape.half_width, abs(ahead) / shape.half_length)
    return centre.moved(bearing, inside)


def facing_towards(vehicle: Shape, x: float, y: float) -> Facing:
    """The arcs are split by diagonals through the corners. On one, front and side are preferred."""
    right, ahead = vehicle.local(x, y)
    diagonal = abs(right) * (1 if vehicle.radius else vehicle.half_length / vehicle.half_width)
    if ahead >= diagonal - TOLERANCE:
        return Facing.FRONT
    return Facing.SIDE if ahead >= -diagonal - TOLERANCE else Facing.REAR


def enclosing(shapes: Sequence[Shape]) -> Shape:
    """A circle round all of them, to rule distant units out cheaply."""
    x = sum(shape.x for shape in shapes) / len(shapes)
    y = sum(shape.y for shape in shapes) / len(shapes)
    return Shape(x, y, max(math.hypot(s.x - x, s.y - y) + s.reach for s in shapes))


def near(shapes: Iterable[Shape], centre: Shape, distance: float) -> list[Shape]:
    """Every shape within `distance` of `centre`, and perhaps a few that are not quite."""
    limit = centre.reach + distance + TOLERANCE
    return [s for s in shapes if math.hypot(s.x - centre.x, s.y - centre.y) - s.reach <= limit]


def least_gap(ones: Iterable[Shape], others: Sequence[Shape]) -> float:
    """Between the nearest pair."""
    outline, least = enclosing(others), math.inf
    for one in sorted(ones, key=lambda shape: math.dist(shape.centre, outline.centre)):
        if gap(one, outline) < least:
            least = min(least, *(gap(one, other) for other in others))
    return least


def on_table(shape: Shape, width: float, depth: float) -> bool:
    west, south, east, north = shape.bounds()
    return min(west, south, width - east, depth - north) >= -TOLERANCE
