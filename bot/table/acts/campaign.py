"""Carries a roster and its settings over to the next table of a campaign."""

from bot.rules.errors import Illegal
from bot.rules.names import fold
from bot.table.card import player
from bot.table.state.documents import Holding, Seat, Setting
from bot.table.state.draft import Person
from bot.table.table import Table


def copy(source: Table, table: Table, *, full_strength: bool) -> list[Holding]:
    """Add the units that `table` has no namesake of. Returns them.

    Of the hidden units only the actor's own come along: the new table may have another referee.
    Their other owners bring them by copying in their turn.
    """
    present = {fold(label) for label in table.roster.labels()}
    is_first = not table.roster.holdings()
    wanted: dict[str, Holding] = {}
    for holding in sorted(source.roster.holdings(hidden=True), key=lambda holding: holding.hidden):
        name = fold(holding.unit.name)
        if name not in present and (not holding.hidden or holding.owner == source.actor):
            wanted.setdefault(name, holding)
    settings = source.all(Setting) if is_first else []
    if not (wanted or settings):
        raise Illegal("That table has nothing to copy that this one lacks.")
    for setting in settings:
        table.put(setting)
    moved = [_moved(source, table, holding, full_strength) for holding in wanted.values()]
    return table.roster.add_all(moved, as_they_were=is_first)


def _moved(source: Table, table: Table, holding: Holding, full_strength: bool) -> Holding:
    unit = holding.unit
    if full_strength:
        unit = table.games[holding.game].at_full_strength(unit)
    leader = next((seat for seat in source.players if player(seat) == unit.side), None)
    side = player(_reseat(source, table, leader)) if leader else unit.side
    owner = _reseat(source, table, holding.owner)
    moved = Holding(game=holding.game, owner=owner, hidden=holding.hidden, unit=unit.but(side=side))
    return moved.but(origin=holding.origin)


def _reseat(source: Table, table: Table, seat: Seat) -> Seat:
    seated = source.players[seat]
    return table.seat(Person(seated.user_id, seated.name)) if seated.user_id else table.actor
