"""The moves that a unit is forced to make: a firefight's retreat, and falling back."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from bot.rules.firefight.board.geometry import Shape, enclosing, gap, heading, near
from bot.rules.firefight.board.paths import run_past
from bot.rules.firefight.charts import RETREAT, TOLERANCE
from bot.rules.firefight.measures import ENEMY_GAP
from bot.rules.firefight.settings import Edge, Settings

_WIDEST_TOGETHER = 75
_DETOURS = sorted(range(-90, 91, 15), key=abs)

Shapes = Mapping[int, Shape]
Obstacle = Literal["edge", "enemy", "friend"]
Doom = Literal["off the table", "trapped"]


class Flight(NamedTuple):
    """Where a unit's forced moves leave it."""

    shapes: Shapes
    retreated: float = 0
    stopped_by: Obstacle | None = None
    destroyed: Doom | None = None
    """Why, if falling back was the end of it."""


def _room(shape: Shape, settings: Settings) -> dict[Edge, float]:
    west, south, east, north = shape.bounds()
    return {
        Edge.NORTH: settings.map_depth - north,
        Edge.EAST: settings.map_width - east,
        Edge.SOUTH: south,
        Edge.WEST: west,
    }


def _runs_to_edges(shape: Shape, bearing: float, settings: Settings) -> dict[Edge, float]:
    pace = {edge: heading(bearing - edge.bearing)[1] for edge in Edge}
    room = _room(shape, settings)
    return {edge: max(room[edge], 0) / pace[edge] for edge in Edge if pace[edge] > TOLERANCE}


def _is_free(shape: Shape, others: Sequence[Shape]) -> bool:
    return all(gap(shape, other) >= -TOLERANCE for other in near(others, shape, 0))


class Surroundings(NamedTuple):
    """What may be in a unit's way."""

    friends: list[Shape]
    enemies: list[Shape]
    settings: Settings

    def within(self, shapes: Shapes, inches: float) -> "Surroundings":
        outline, reach = enclosing(list(shapes.values())), inches + ENEMY_GAP
        friends, enemies = near(self.friends, outline, reach), near(self.enemies, outline, reach)
        return Surroundings(friends, enemies, self.settings)


def retreat(shapes: Shapes, mobile: Collection[int], away: float, around: Surroundings) -> Flight:
    """As one body, so that it keeps its coherency. It stops when any model must.

    Ours: with a friend in the way, it takes the straightest line that is open for the whole 6".
    Failing that, it takes the one that gets it furthest away.
    """
    around = around.within(shapes, RETREAT)
    around.friends.extend(shape for number, shape in shapes.items() if number not in mobile)
    straight = _retreat_on(away, shapes, mobile, around)
    if straight.stopped_by != "friend":
        return straight
    gains = []
    for detour in (detour for detour in _DETOURS if abs(detour) <= _WIDEST_TOGETHER):
        flight = _retreat_on(away + detour, shapes, mobile, around)
        if not flight.stopped_by:
            return flight
        gains.append((flight.retreated * heading(detour)[1], flight))
    return max(gains, key=lambda gain: gain[0])[1]


def _retreat_on(
    bearing: float, shapes: Shapes, mobile: Collection[int], around: Surroundings
) -> Flight:
    distance = float(RETREAT)
    stopped_by: Obstacle | None = None
    for shape in (shape for number, shape in shapes.items() if number in mobile):
        runs: dict[Obstacle, float] = {
            "edge": min(_runs_to_edges(shape, bearing, around.settings).values()),
            "enemy": run_past(shape, bearing, distance, around.enemies, ENEMY_GAP),
            "friend": run_past(shape, bearing, distance, around.friends, 0),
        }
        for obstacle, run in runs.items():
            if run < distance - TOLERANCE:
                distance, stopped_by = run, obstacle
    moved = {n: s.moved(bearing, distance) if n in mobile else s for n, s in shapes.items()}
    return Flight(moved, distance, stopped_by)


def _ways_home(shapes: Shapes, inches: int, home: Edge, around: Surroundings) -> list[int]:
    """The straightest bearing that is open to every model, or else all for each to try."""

    def is_open(shape: Shape, bearing: int) -> bool:
        edges = _runs_to_edges(shape, bearing, around.settings)
        run = min(inches, edges.get(home, inches))
        stays_on = min(edges.values()) >= run
        return stays_on and run_past(shape, bearing, run, around.enemies, ENEMY_GAP) >= run

    for bearing in (home.bearing + d for d in _DETOURS if abs(d) <= _WIDEST_TOGETHER):
        if all(is_open(shape, bearing) for shape in shapes.values()):
            return [bearing]
    return [home.bearing + detour for detour in _DETOURS]


def fall_back(flight: Flight, inches: int, home: Edge, around: Surroundings) -> Flight:
    """It makes for its own edge, going round any enemy as one body if it can."""
    friends, enemies, settings = around = around.within(flight.shapes, inches)
    bearings, moved = _ways_home(flight.shapes, inches, home, around), {}
    for number, shape in sorted(flight.shapes.items(), key=lambda m: _room(m[1], settings)[home]):
        clear: list[int] = []
        for bearing in bearings:
            edges = _runs_to_edges(shape, bearing, settings)
            edge = min(edges, key=edges.__getitem__)
            run = min(inches, edges[edge])
            if run_past(shape, bearing, run, enemies, ENEMY_GAP) < run:
                continue
            if edge is home and edges[edge] <= inches and not clear:
                return flight._replace(shapes={}, destroyed="off the table")
            if run == inches:
                clear.append(bearing)
                if _is_free(shape.moved(bearing, inches), friends):
                    break
        if not clear:
            return flight._replace(shapes={}, destroyed="trapped")
        stops = (shape.moved(b, half / 2) for half in range(2 * inches, 0, -1) for b in clear)
        moved[number] = next((stop for stop in stops if _is_free(stop, friends)), shape)
        friends.append(moved[number])
    return flight._replace(shapes=moved)
