"""A unit's card and its line in a list, for any game."""

from bot.rules.unit import Unit
from bot.table.card import Card, bold, player
from bot.table.state.documents import Holding
from bot.table.table import Table
from cogs.ui.views import GAME_VIEWS


def unit_card(table: Table, unit: Unit) -> Card:
    """The game's card for a unit that was found or added, with its owner and side."""
    holding = table.roster.holding(unit)
    card = GAME_VIEWS[holding.game].unit_card(table, holding.unit)
    if holding.unit.id < 0:
        whose = f"the library {holding.origin.library}" if holding.origin else "the library"
        note = f"From {whose}. /roster add puts it on this table."
    else:
        note = ownership(table, holding)
    return card.throughout(lambda each: each.footnote(note))


def ownership(table: Table, holding: Holding) -> str:
    notes = [f"Owner: {player(holding.owner)}"]
    if holding.unit.side != player(holding.owner):
        notes.append(f"Side: {holding.unit.side}")
    if holding.origin:
        notes.append(f"Library: {holding.origin.library}")
    if fight := table.roster.fight_of(holding.unit):
        notes.append(f"As it was before {fight.title} {fight.id}, which is still open")
    if holding.hidden:
        referees = [
            player(seat)
            for seat in table.rights.referees_of(holding.owner)
            if seat != holding.owner
        ]
        notes.append(f"Hidden from all but {', '.join([player(holding.owner), *referees])}")
    return " · ".join(notes)


def unit_line(table: Table, holding: Holding) -> str:
    unit = holding.unit
    notes = [] if unit.side == player(holding.owner) else [player(holding.owner)]
    if holding.hidden:
        notes.append("hidden")
    if fight := table.roster.fight_of(unit):
        notes.append(f"as before {fight.title} {fight.id}")
    aside = f" ({', '.join(notes)})" if notes else ""
    return f"{bold(unit.name)}{aside}: {GAME_VIEWS[holding.game].unit_line(table, unit)}"
