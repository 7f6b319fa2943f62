"""The table's 40k units and battle, as the rules take them."""

from bot.rules.firefight.battle.state import Battle
from bot.rules.firefight.board.terrain import Area, wrecks
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.units.joining import together
from bot.rules.firefight.units.squads import Squad
from bot.table.table import Table


def battle(table: Table) -> Battle:
    return Battle.model_validate(table.turns.state_of(FIREFIGHTS) or {})


def squads(table: Table) -> list[Squad]:
    """Those in the open, with characters inside the units that they have joined."""
    return together(table.roster.units(FIREFIGHTS))


def whole(table: Table, unit: Squad) -> Squad:
    """With its characters or, if it is one, with the unit that he has joined."""
    joined = (each for each in squads(table) if each.characters)
    return next((u for u in joined if unit.id in (u.id, *(c.id for c in u.characters))), unit)


def terrain(table: Table) -> list[Area]:
    """Wrecks count once the players have put terrain on the map, or have begun a battle."""
    now = battle(table)
    has_wrecks = now.terrain or now.first_turn
    return [*now.terrain, *(wrecks(table.roster.units(FIREFIGHTS)) if has_wrecks else ())]
