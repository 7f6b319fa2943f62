"""Unit ids differ in every table. Without them, the same question looks the same anywhere."""

from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Squad


def renumbered(situation: Situation) -> Situation:
    """With ids from 1, in the order that they had. That of a unit elsewhere comes after."""
    own = sorted({unit.id for unit in situation.units + situation.passengers})
    numbers = {old: number for number, old in enumerate(own, 1)}

    def new(old: int) -> int:
        return numbers.setdefault(old, len(numbers) + 1)

    def if_any(old: int | None) -> int | None:
        return None if old is None else new(old)

    def squads(units: tuple[Squad, ...]) -> tuple[Squad, ...]:
        return tuple(
            unit.but(id=new(unit.id), transport=if_any(unit.transport), joined=None, characters=())
            for unit in units
        )

    return situation.but(
        camps=tuple(camp.but(units=squads(camp.units)) for camp in situation.camps),
        outsiders=squads(situation.outsiders),
        loans=tuple(loan.but(to=new(loan.to), by=new(loan.by)) for loan in situation.loans),
        passengers=squads(situation.passengers),
        cover=tuple(c.but(target=new(c.target), firer=if_any(c.firer)) for c in situation.cover),
        blocked=tuple((new(a), new(b)) for a, b in situation.blocked),
        aims=tuple(
            aim.but(
                unit=new(aim.unit),
                marks=tuple(mark.but(target=if_any(mark.target)) for mark in aim.marks),
            )
            for aim in situation.aims
        ),
        edits=tuple(edit.but(units=tuple(map(new, edit.units))) for edit in situation.edits),
    )
