"""Rules that reach from one unit to its friends."""

from collections.abc import Iterator, Sequence

from bot.rules.firefight.board.geometry import Shape, gap, shape_of, shapes_of
from bot.rules.firefight.targeting.situation import Loan
from bot.rules.firefight.units.army_rules.in_force import auras_of, lent_by
from bot.rules.firefight.units.squads import Kind, Squad


def _places(unit: Squad, roster: Sequence[Squad], kind: Kind | None = None) -> list[Shape]:
    """A passenger measures from the hull."""
    if unit.is_embarked:
        return [s for u in roster if u.id == unit.transport for s in shapes_of(u).values()]
    members = (m for m in unit.survivors() if kind is None or m.kind is kind)
    return [shape_of(m.kind, m.figure.at) for m in members if m.figure.at]


def loans_to(units: Sequence[Squad], roster: Sequence[Squad]) -> Iterator[Loan]:
    """Ours: with no map to measure, friends in the same fight are near enough, and no others."""
    present = {unit.id for unit in units}
    bearers = [
        (unit, kind, rule)
        for unit in {each.id: each for each in (*roster, *units)}.values()
        for kind in unit.kinds
        for rule in auras_of(kind)
        if kind.standing
    ]
    for bearer, kind, rule in bearers:
        sources = _places(bearer, roster, kind)
        for friend in (u for u in units if u.side == bearer.side and u.id != bearer.id):
            gaps = [gap(source, shape) for shape in _places(friend, roster) for source in sources]
            distance = round(max(min(gaps, default=0), 0), 4)
            if (gaps or bearer.id in present) and lent_by(rule, distance):
                yield Loan(
                    to=friend.id, by=bearer.id, model=kind.name, rule=rule, distance=distance
                )
