"""Standing units on the map and moving them, whole or a model at a time."""

import math
from collections.abc import Sequence
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from bot.rules.errors import Illegal, Invalid
from bot.rules.firefight.board.geometry import (
    Point,
    Shape,
    gap,
    near,
    on_table,
    shape_of,
    shapes_of,
)
from bot.rules.firefight.charts import within
from bot.rules.firefight.measures import ENEMY_GAP, MM_PER_INCH, PLACES, write_inches
from bot.rules.firefight.settings import Settings
from bot.rules.firefight.units.squads import Member, Position, Squad, State

SLACK = 0.05
"""Nobody types a position to the hundredth of an inch, so touching is not overlapping."""
CONTACT = 0.25


class Formation(StrEnum):
    BLOCK = "block"
    LINE = "line"
    TWO_RANKS = "two ranks"
    COLUMN = "column"
    WEDGE = "wedge"

    def ranks(self, models: int) -> list[int]:
        """How many models stand in each rank, from the front."""
        widths = {
            Formation.BLOCK: math.ceil(math.sqrt(models)),
            Formation.LINE: models,
            Formation.TWO_RANKS: math.ceil(models / 2),
            Formation.COLUMN: 1,
        }
        ranks: list[int] = []
        while sum(ranks) < models:
            ranks.append(min(widths.get(self, len(ranks) + 1), models - sum(ranks)))
        return ranks


class Destination(NamedTuple):
    """Where the middle of some models is to be."""

    x: float
    y: float
    bearing: float | None = None
    formation: Formation | None = None


class Moved(NamedTuple):
    unit: Squad
    distance: float = 0
    """The furthest that any model went."""
    allowance: float = 0
    """The consolidation that the move used, if it was one."""
    engages: tuple[Squad, ...] = ()


def _spacing(millimetres: float) -> float:
    """A base and about half an inch, in round numbers."""
    return math.ceil(2 * millimetres / MM_PER_INCH + 0.9) / 2


def _in_formation(members: Sequence[Member], formation: Formation) -> list[Point]:
    """Each model's place to the right of the middle, and ahead of it."""
    sizes = [member.kind.size for member in members]
    across = _spacing(max(width for width, _ in sizes))
    deep = _spacing(max(length or width for width, length in sizes))
    ranks = formation.ranks(len(members))
    return [
        ((file - (width - 1) / 2) * across, ((len(ranks) - 1) / 2 - rank) * deep)
        for rank, width in enumerate(ranks)
        for file in range(width)
    ]


def middle(positions: Sequence[Position]) -> Shape:
    """Halfway across and halfway back, as the first of them faces."""
    frame = Shape(
        fmean(at.x for at in positions), fmean(at.y for at in positions), 0, positions[0].bearing
    )
    rights, aheads = zip(*(frame.local(at.x, at.y) for at in positions), strict=True)
    x, y = frame.world((min(rights) + max(rights)) / 2, (min(aheads) + max(aheads)) / 2)
    return frame._replace(x=x, y=y)


def consolidation(unit: Squad) -> float:
    """The inches that it has rolled and not used."""
    return max((member.figure.consolidation for member in unit.survivors()), default=0)


def towards(unit: Squad, bearing: float, inches: float) -> Destination:
    """So far from where a unit on the map stands."""
    now = middle([member.figure.at for member in unit.survivors() if member.figure.at])
    return Destination(*now.moved(bearing, inches).centre)


def positions_at(
    members: Sequence[Member], to: Destination, *, as_it_stands: bool
) -> list[Position]:
    was = [member.figure.at for member in members if member.figure.at]
    before = was[0].bearing if was else 0
    frame = Shape(to.x, to.y, 0, before if to.bearing is None else to.bearing)
    if len(members) == 1:
        return [Position(to.x, to.y, frame.bearing)]
    if as_it_stands and to.formation is None:
        origin = middle(was)
        places = [(origin.local(at.x, at.y), at.bearing - before) for at in was]
    else:
        places = [(place, 0) for place in _in_formation(members, to.formation or Formation.BLOCK)]
    points = [(frame.world(*place), (frame.bearing + turn) % 360) for place, turn in places]
    return [Position(round(x, PLACES), round(y, PLACES), bearing) for (x, y), bearing in points]


def _stand(
    unit: Squad,
    members: Sequence[Member],
    positions: Sequence[Position],
    others: Sequence[Squad],
    settings: Settings,
) -> Squad:
    if not members:
        raise Illegal(f"{unit.name} has no models left.")
    pairs = list(zip(members, positions, strict=True))
    figures = {member.number: member.figure.but(at=at, consolidation=0) for member, at in pairs}
    owners = {s: other.name for other in others for s in shapes_of(other).values()}
    owners |= {s: f"its own #{n}" for n, s in shapes_of(unit).items() if n not in figures}
    width, depth = settings.map_width, settings.map_depth
    for member, at in pairs:
        shape, who = shape_of(member.kind, at), f"{member.kind.name} #{member.number}"
        if not on_table(shape, width, depth):
            west, _, east, _ = shape.bounds()
            problem = (
                f'{who} would be off the table, which is {width:g}" by {depth:g}". '
                "x and y are the middle of what you place."
            )
            raise Invalid("x" if west < 0 or east > width else "y", problem, f"{depth / 2:g}")
        for other in near(owners, shape, 0):
            if gap(shape, other) < -SLACK:
                raise Illegal(f"{who} would overlap {owners[other]} at ({at.x:g}, {at.y:g}).")
    placed = unit.with_figures(figures).with_states(without=(State.EMBARKED,))
    return placed.but(transport=None, blocked=())


def place(
    unit: Squad,
    members: Sequence[Member],
    to: Destination,
    others: Sequence[Squad],
    settings: Settings,
) -> Moved:
    """Put models down anywhere: to deploy them, or to correct the map."""
    positions = positions_at(members, to, as_it_stands=False) if members else []
    return Moved(_stand(unit, members, positions, others, settings))


def move(
    unit: Squad,
    members: Sequence[Member],
    to: Destination,
    others: Sequence[Squad],
    settings: Settings,
) -> Moved:
    """Move models as they stand. While a consolidation is unused, the move is held to it."""
    members = [member for member in members if member.figure.at and not unit.is_embarked]
    if not members:
        raise Illegal(f"{unit.name} has no such model on the map. Use /firefight place first.")
    if any(member.figure.immobilised or member.figure.stunned for member in members):
        raise Illegal(f"{unit.name} is immobilised or stunned. /firefight place corrects the map.")
    positions = positions_at(members, to, as_it_stands=True)
    starts = [member.figure.at[:2] for member in members if member.figure.at]
    distance = max(math.dist(start, at[:2]) for start, at in zip(starts, positions, strict=True))
    allowance = max(member.figure.consolidation for member in members)
    if allowance and distance > allowance + SLACK:
        now = middle([member.figure.at for member in members if member.figure.at])
        raise Illegal(
            f"{unit.name} may consolidate {write_inches(allowance)}, and that move is "
            f"{write_inches(distance)}. If the phase is over, end it with /table next. "
            f"Its middle is now at ({round(now.x, 1):g}, {round(now.y, 1):g})."
        )
    moved = _stand(unit, members, positions, others, settings)
    engages = _consolidation_into(moved, others, settings) if allowance else ()
    moved = moved.with_states(State.ENGAGED) if engages else moved
    return Moved(moved, distance, allowance, tuple(e.with_states(State.ENGAGED) for e in engages))


def enemies_within(unit: Squad, others: Sequence[Squad], distance: float) -> list[Squad]:
    own = list(shapes_of(unit).values())
    return [
        other
        for other in others
        if other.side != unit.side
        and any(
            within(gap(shape, enemy), distance)
            for enemy in shapes_of(other).values()
            for shape in near(own, enemy, distance)
        )
    ]


def _consolidation_into(unit: Squad, others: Sequence[Squad], settings: Settings) -> list[Squad]:
    close = enemies_within(unit, others, ENEMY_GAP)
    touched = enemies_within(unit, close, CONTACT) if settings.consolidate_into_combat else []
    if close and not touched:
        unless = ", or in base contact" if settings.consolidate_into_combat else ""
        raise Illegal(f'A consolidation must end over {ENEMY_GAP}" from {close[0].name}{unless}.')
    return touched
