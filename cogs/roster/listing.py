"""The whole roster: at a glance, or cleared."""

from collections import defaultdict
from collections.abc import Collection

from bot.rules.errors import Illegal
from bot.rules.names import counted, listed
from bot.table.card import Card, code, lines
from bot.table.state.documents import GameState, Holding
from bot.table.table import Table
from cogs.ui.offers import NO, YES, Taken, action
from cogs.ui.reply import Reply
from cogs.ui.units import unit_line


def roster_card(table: Table, holdings: list[Holding]) -> Card:
    if not holdings:
        text = f"Add one with {code('/roster add')}, or a whole list with {code('/roster import')}."
        return Card(title="No units yet", text=text)
    sides = defaultdict[str, list[str]](list)
    for holding in holdings:
        sides[holding.unit.side].append(unit_line(table, holding))
    card = Card(title=f"Roster: {counted(len(holdings), 'unit')}")
    for side, units in sides.items():
        card = card.plus(side, lines(units))
    if any(holding.hidden for holding in holdings):
        card = card.footnote("Only you see this list, because it has hidden units.")
    return card


def offer_to_clear(table: Table) -> Reply:
    holdings = [
        h
        for h in table.roster.holdings()
        if h.owner == table.actor or table.rights.referees(h.owner)
    ]
    if not holdings:
        raise Illegal("You have no units in the open here. /roster remove takes a hidden one.")
    for holding in holdings:
        table.roster.check_free(holding.unit)
    units = counted(len(holdings), "unit")
    card = Card(
        title=f"Remove {units}?", text=listed(h.unit.name for h in holdings), tone="waiting"
    )
    card = card.footnote("Hidden units stay: /roster remove takes those.")
    choices = {YES: "Clear", NO: "Keep them"}
    return clear.offer(table, card, [h.unit.id for h in holdings], choices, private=True)


@action("roster.clear")
def clear(table: Table, taken: Taken) -> Reply:
    holdings = [holding for holding in table.roster.holdings() if holding.unit.id in taken.payload]
    table.roster.remove(*holdings)
    names = listed(holding.unit.name for holding in holdings)
    card = Card(title=f"Removed {counted(len(holdings), 'unit')}", text=names)
    if _end_deserted_game(table, {holding.game for holding in holdings}):
        card = card.footnote("With no units left, the battle is over, and its terrain has gone.")
    return Reply(card.footnote("/table undo brings them back."))


def _end_deserted_game(table: Table, cleared: Collection[str]) -> bool:
    """Otherwise the next game here would begin in the middle of this one's turn."""
    deserted = [
        state.game
        for state in table.all(GameState)
        if state.is_under_way and state.game in cleared
        if not table.roster.holdings(table.games[state.game])
    ]
    if (kept := table.turns.kept_game) and kept.key in deserted:
        table.put(table.turns.clock.but(phase=1, side=None))
    for game in deserted:
        table.put(GameState(game=game))
    return bool(deserted)
