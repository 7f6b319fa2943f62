"""How far a model gets in a straight line, before something is in its way."""

import math
from collections.abc import Sequence

from bot.rules.firefight.board.geometry import Point, Shape, bearing_to, gap, near
from bot.rules.firefight.charts import TOLERANCE

_SHORTEST_STRIDE = 0.02


def _run(shape: Shape, bearing: float, limit: float, obstacle: Shape, clearance: float) -> float:
    """How far it gets before it is too near an obstacle. It may always move away from one."""
    travelled, last = 0.0, gap(shape, obstacle)
    keep = min(clearance, last)
    while travelled < limit:
        stride = min(max(last - keep, _SHORTEST_STRIDE), limit - travelled)
        now = gap(shape.moved(bearing, travelled + stride), obstacle)
        if now < keep - TOLERANCE:
            return travelled
        if now > last:  # Both are convex, so it will never be nearer again.
            break
        travelled, last = travelled + stride, now
    return limit


def run_past(
    shape: Shape, bearing: float, limit: float, obstacles: Sequence[Shape], clearance: float
) -> float:
    path = Shape(*shape.moved(bearing, limit / 2).centre, shape.reach + limit / 2)
    for obstacle in near(obstacles, path, clearance):
        limit = _run(shape, bearing, limit, obstacle, clearance)
    return limit


def open_share(start: Shape, end: Point, obstacles: Sequence[Shape], clearance: float = 0) -> float:
    """How much of the way is open, from 0 to 1."""
    length = math.dist(start.centre, end)
    if not (length and obstacles):
        return 1
    return run_past(start, bearing_to(start.centre, end), length, obstacles, clearance) / length
