"""Imported units that would stand where others do."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.firefight.board.geometry import Shape, gap, near, shapes_of
from bot.rules.firefight.board.placing import SLACK
from bot.rules.firefight.units.squads import Squad


class _Footprint(NamedTuple):
    name: str
    shapes: list[Shape]
    west: float
    south: float
    east: float
    north: float

    def overlaps(self, other: "_Footprint") -> bool:
        across = self.west < other.east and other.west < self.east
        if not (across and self.south < other.north and other.south < self.north):
            return False
        return any(gap(a, b) < -SLACK for a in self.shapes for b in near(other.shapes, a, 0))


def _footprint(unit: Squad) -> _Footprint:
    shapes = list(shapes_of(unit).values())
    wests, souths, easts, norths = zip(*(shape.bounds() for shape in shapes), strict=True)
    return _Footprint(unit.name, shapes, min(wests), min(souths), max(easts), max(norths))


def settle(arriving: Sequence[Squad], present: Sequence[Squad]) -> dict[int, tuple[Squad, str]]:
    standing = [_footprint(unit) for unit in present if unit.on_map]
    changed = {}
    for unit in (unit for unit in arriving if unit.on_map):
        own = _footprint(unit)
        if other := next(filter(own.overlaps, standing), None):
            lifted = {member.number: member.figure.but(at=None) for member in unit.members()}
            note = f"It would stand on {other.name}, so it is left off the map."
            changed[unit.id] = unit.with_figures(lifted), note
        else:
            standing.append(own)
    return changed
