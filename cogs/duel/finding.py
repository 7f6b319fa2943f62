"""The units that a command's two sides name, and who plays those that are on no roster."""

from bot.rules.duel.declarations.sides import check_friends, out_of_hiding
from bot.rules.duel.declarations.transport import check_not_left_aboard, shares_fate
from bot.rules.duel.game import DUEL
from bot.rules.duel.library import stack_of
from bot.rules.duel.sheet.stacks import looks_like_counters
from bot.rules.duel.units.combatants import EMPTY_HEX, DuelUnit
from bot.rules.errors import Invalid, every_fault
from bot.rules.names import fold
from bot.table.state.documents import Holding, Seat
from bot.table.state.draft import Person
from bot.table.table import Table

Named = tuple[str, str]
"""An option, and what was typed in it."""


def both_sides(
    table: Table, mine: Named, theirs: Named, opponent: Person | None
) -> tuple[list[DuelUnit], list[DuelUnit]]:
    """A library name is the opponent's if it faces the caller's unit, and otherwise the caller's.
    Where both sides are library names, the caller plays `mine`."""
    caller = table.author
    other = table.seat(opponent) if opponent else caller
    owners = [_owner(table, text) for _, text in (mine, theirs)]
    first_owner = owners[0] or (other if owners[1] == caller else caller)
    second_owner = owners[1] or (other if first_owner == caller else caller)
    with every_fault() as checking:
        with checking():
            first = units_named(table, *mine, first_owner)
        second = units_named(table, *theirs, second_owner)
    return _told_apart(first, second, mine[0]), _told_apart(second, first, theirs[0])


def _on_roster(table: Table, name: str) -> Holding | None:
    holding = table.roster.named(name)
    return holding if holding and holding.game == DUEL.key else None


def _owner(table: Table, text: str) -> Seat | None:
    holdings = (_on_roster(table, name) for name in table.roster.split(text))
    return next((holding.owner for holding in holdings if holding), None)


def units_named(table: Table, option: str, text: str, owner: Seat) -> list[DuelUnit]:
    units, counters = [], []
    if not (names := table.roster.split(text)):
        raise Invalid(option, "Name a unit, a library unit or a stack.", "M4A1")
    for name in names:
        is_named = _on_roster(table, name) or table.libraries.added(DUEL, name)
        if looks_like_counters(name) and not is_named:
            counters.append(name)
        elif fold(name) == fold(EMPTY_HEX.name) and not _on_roster(table, name):
            units.append(table.roster.borrow(DUEL, EMPTY_HEX, owner))
        else:
            units.append(table.roster.find_or_borrow(DUEL, name, option, owner))
    check_not_left_aboard(option, units)
    units += _aboard(table, units)
    if counters:
        units.append(table.roster.borrow(DUEL, stack_of(", ".join(counters), option), owner))
    check_friends(option, units)
    return [out_of_hiding(unit) if table.roster.holding(unit).hidden else unit for unit in units]


def _aboard(table: Table, units: list[DuelUnit]) -> list[DuelUnit]:
    return [
        table.roster.find(DUEL, label)
        for label, holding in table.roster.labels().items()
        if shares_fate(holding.unit, units) and not holding.hidden
    ]


def _told_apart(units: list[DuelUnit], enemies: list[DuelUnit], role: str) -> list[DuelUnit]:
    taken = {enemy.name for enemy in enemies}
    return [u.but(name=f"{u.name} ({role})") if u.id < 0 and u.name in taken else u for u in units]
