"""What the dice leave on a unit's models."""

from collections.abc import Mapping

from bot.rules.firefight.board.geometry import Shape
from bot.rules.firefight.measures import PLACES
from bot.rules.firefight.shooting.fray import UNDAMAGED, Troops
from bot.rules.firefight.units.army_rules.codex import POWER_FROM_PAIN
from bot.rules.firefight.units.army_rules.powers import PAIN_TOKEN
from bot.rules.firefight.units.squads import Figure, Member, Position, Squad, State


def scarred(troops: Troops) -> Squad:
    """With its wounds, damage and spent weapons, and out of any wreck. It has not moved."""
    figures = {
        member.number: _figure(troops, member, left) for member, left in troops.wounds_left()
    }
    unit = troops.force.unit.with_figures(figures)
    if not unit.standing:
        return wiped_out(unit)
    if troops.thrown_out:
        unit = unit.with_states(without=(State.EMBARKED,)).but(transport=None)
    if troops.kills and troops.has(POWER_FROM_PAIN):
        unit = unit.but(powers=unit.powers + (PAIN_TOKEN,) * troops.kills)
    return unit


def wiped_out(unit: Squad) -> Squad:
    """A wreck stays where it is."""
    gone = unit.with_figures({member.number: Figure(lost=True) for member in unit.survivors()})
    return gone.but(states=(), gone_to_ground="", transport=None)


def standing_at(unit: Squad, shapes: Mapping[int, Shape]) -> Squad:
    def position(shape: Shape) -> Position:
        x, y = (max(round(inches, PLACES), 0) for inches in shape.centre)
        return Position(x, y, shape.bearing)

    moved = (member for member in unit.survivors() if member.number in shapes)
    return unit.with_figures({n: figure.but(at=position(shapes[n])) for n, _, figure in moved})


def _figure(troops: Troops, member: Member, left: int) -> Figure:
    number, kind, was = member
    hull = troops.hulls.get(number, UNDAMAGED)
    if not left:
        return Figure(lost=True, at=was.at if kind.armour and not hull.exploded else None)
    is_whole = hull is UNDAMAGED and left == kind.wounds - was.wounds_lost
    if is_whole and not (troops.spent or troops.thrown_out):
        return was
    return was.but(
        wounds_lost=kind.wounds - left,
        at=None if troops.thrown_out else was.at,
        shaken="new" if hull.shaken else was.shaken,
        stunned="new" if hull.stunned else was.stunned,
        immobilised=was.immobilised or hull.immobilised,
        pierced=was.pierced or hull.pierced,
        destroyed=tuple(sorted({*was.destroyed, *hull.destroyed})),
        spent=tuple(sorted({*was.spent, *(gun for n, gun in troops.spent if n == number)})),
    )


def with_consolidation(unit: Squad, troops: Troops) -> Squad:
    """Each model on the map that can move keeps the unit's roll, until it is used."""

    def inches(member: Member) -> float:
        _, kind, figure = member
        can_move = not kind.armour or (kind.is_walker and troops.is_mobile(member))
        return troops.consolidates if figure.at and can_move else 0

    changed = (m for m in unit.survivors() if m.figure.consolidation != inches(m))
    return unit.with_figures({m.number: m.figure.but(consolidation=inches(m)) for m in changed})
