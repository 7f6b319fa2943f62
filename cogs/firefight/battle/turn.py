"""The battle as it stands at a table, and the units that a command names."""

from collections.abc import Sequence

from bot.rules.errors import Illegal
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.procedure import looked_at
from bot.rules.firefight.battle.situation import MOVEMENT, Turn
from bot.rules.firefight.battle.state import Battle
from bot.rules.firefight.chores import PHASES
from bot.rules.firefight.game import BATTLE, FIREFIGHTS
from bot.rules.firefight.units.squads import Squad
from bot.table.state.documents import Seat
from bot.table.table import Table
from cogs.firefight import battlefield

_KEYS = {procedure.key for procedure in BATTLE.values()}


def now(table: Table, acting: Squad | None = None, also: Sequence[Squad] = ()) -> Turn:
    """Until somebody has said whose turn it is, it is that of the first unit to act.

    `also` are hidden units that come into the open.
    """
    units = {unit.id: unit for unit in (*table.roster.units(FIREFIGHTS), *also)}
    battle, turns = battlefield.battle(table), table.turns
    is_named = turns.phase in PHASES
    if battle.first_turn is None and is_named and turns.clock.turn > 1:
        battle = battle.but(first_turn=1)
    sides = [unit.side for unit in units.values()]
    side = turns.side if turns.side in sides else next(iter(sides), "")
    return Turn(
        units=tuple(units.values()),
        battle=battle,
        settings=table.settings.of(FIREFIGHTS),
        number=turns.clock.turn,
        phase=turns.clock.phase if is_named else MOVEMENT,
        side=acting.side if acting and battle.first_turn is None else side,
    )


def practice(table: Table, unit: Squad, *enemies: Squad) -> Turn:
    """Between units of which one is the library's. Nothing else on the table has a part in it."""
    units = [unit, *enemies]
    if any(enemy.side == unit.side for enemy in enemies):
        units = [each.but(side=each.name) if each.id < 0 else each for each in units]
    if len({each.name for each in units}) < len(units):
        units[0] = units[0].but(name=f"{unit.name[:55]} 2", side=f"{units[0].side} 2")
    settings = table.settings.of(FIREFIGHTS)
    return Turn(units=tuple(units), settings=settings, side=units[0].side, is_practice=True)


def field(table: Table, acting: Squad | None = None) -> Field:
    return looked_at(now(table, acting))


def in_the_open(table: Table, name: str, option: str = "unit") -> Squad:
    unit = table.roster.find(FIREFIGHTS, name, option)
    if table.roster.holding(unit).hidden:
        raise Illegal(
            f"{unit.name} is hidden, and so no part of the battle. /roster edit field:Hidden "
            "value:no reveals it, and /firefight move moves it in secret."
        )
    return unit


def players_of(table: Table, side: str) -> frozenset[Seat]:
    holdings = table.roster.holdings(FIREFIGHTS)
    return frozenset(h.owner for h in holdings if h.unit.side == side) & table.rights.players


def check_plays_for(table: Table, side: str, what: str) -> None:
    if table.actor not in (seats := players_of(table, side)):
        for seat in sorted(seats):
            table.rights.act_for(seat, what)


def remember(table: Table, battle: Battle) -> None:
    """Not while orders are being carried out, since they will store the battle as they leave it."""
    for record in table.procedures.all():
        if record.procedure in _KEYS:
            raise table.roster.held(f"{record.title} {record.id} is still open.", record)
    is_under_way = battle.first_turn is not None or bool(battle.objectives)
    table.turns.remember(FIREFIGHTS, battle, is_under_way=is_under_way)
