"""Giving orders: from a command's options to a procedure that carries them out."""

from collections.abc import Sequence

from bot.rules.errors import Illegal, Invalid, every_fault, quoted
from bot.rules.firefight.battle import procedure
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.situation import (
    ASSAULT,
    AnyOrder,
    Charge,
    Disembark,
    Embark,
    End,
    Fight,
    Move,
    Shot,
    Turn,
    Way,
)
from bot.rules.firefight.declarations.unit_orders import checked, move_of, way_toward
from bot.rules.firefight.game import BATTLE, FIREFIGHTS
from bot.rules.firefight.units.squads import Squad
from bot.rules.names import counted
from bot.table.table import Table
from bot.table.turns import Upkeep
from cogs.firefight.battle import turn as turns
from cogs.ui import questions
from cogs.ui.reply import Reply

_NAMED_AFTER = {
    "shoot": "shoot",
    "run": "shoot",
    "charge": "charge",
    "fight": "fight",
    "end": "end",
}


def give(table: Table, turn: Turn, orders: Sequence[AnyOrder]) -> Reply:
    """Only the owners of the units that are attacked, or must fight, are asked to confirm."""
    turn = turn.but(orders=tuple(orders))
    field = procedure.looked_at(turn)
    for order in orders:
        if not isinstance(order, Fight | End):
            own = next(unit for unit in turn.units if unit.id == order.unit)
            whose = own if order.do in ("join", "leave") else field[own.id]
            table.rights.act_for(table.roster.holding(whose).owner, whose.name)
    procedure.check(turn)
    named = BATTLE[_NAMED_AFTER.get(orders[-1].do, "move")]
    progress = table.procedures.start(named, turn, turn.units, at_stake=procedure.at_stake(turn))
    return questions.report(table, progress)


def encounter(table: Table, name: str, others: Sequence[str]) -> tuple[Turn, Squad, list[Squad]]:
    """A hidden unit that attacks is revealed. With a library unit, it is only practice."""
    with every_fault() as checking:
        with checking():
            unit = table.roster.find_or_borrow(FIREFIGHTS, name, "unit")
        targets = [table.roster.find_or_borrow(FIREFIGHTS, other, "target") for other in others]
    if any(each.id < 0 for each in (unit, *targets)):
        return turns.practice(table, unit, *targets), unit, targets
    return turns.now(table, unit, [unit, *targets]), unit, targets


def charge(
    table: Table, name: str, others: str, through_cover: bool, range_: float | None
) -> Reply:
    turn, unit, targets = encounter(table, name, table.roster.split(others) or [others])
    ids = tuple(target.id for target in targets)
    order = Charge(unit=unit.id, targets=ids, through_cover=through_cover, range=range_)
    return give(table, turn, [order, Fight()] if turn.is_practice else [order])


def way_of(field: Field, x: float | None, y: float | None, toward: str | None) -> Way:
    if (x is None) != (y is None):
        raise Invalid("x" if x is None else "y", "Give both x and y, or neither.", "x:14 y:21")
    way = way_toward(field, toward) if toward else Way()
    return way if x is None or y is None else way.but(to=(x, y))


def embark(table: Table, unit: Squad, name: str | None) -> Reply:
    turn = turns.now(table, unit)
    if name:
        transport = turns.in_the_open(table, name, "transport")
        return give(table, turn, [Embark(unit=unit.id, transport=transport.id)])
    field = procedure.looked_at(turn)
    hulls = [other for other in field.living if other.is_hull and other.side == unit.side]
    hulls.sort(key=lambda hull: field.distance(field[unit.id], hull) or 0)
    orders = [Embark(unit=unit.id, transport=hull.id) for hull in hulls]
    possible = [order for order in orders if not procedure.why_not(field, order)]
    if not orders or (len(possible) > 1 and not unit.on_map):
        raise Invalid("transport", f"Say which vehicle {unit.name} boards.")
    return give(table, turn, (possible or orders)[:1])


def disembark(
    table: Table,
    name: str,
    transport: str | None,
    where: tuple[float | None, float | None, str | None],
) -> Reply:
    """A hidden unit that gets out is revealed."""
    unit = table.roster.find(FIREFIGHTS, name)
    if (
        transport
        and (named := turns.in_the_open(table, transport, "transport")).id != unit.transport
    ):
        raise Illegal(f"{unit.name} is not in {named.name}.")
    turn = turns.now(table, unit, [unit])
    field = procedure.looked_at(turn)
    way = checked(field, field[unit.id], way_of(field, *where), "toward", may_stay=True)
    return give(table, turn, [Disembark(unit=unit.id, way=way if way.has_a_direction else None)])


def move(
    table: Table, unit: Squad, way: Way, *, run: bool, smoke: bool, consolidate: bool
) -> Reply:
    turn = turns.now(table, unit)
    field = procedure.looked_at(turn)
    whole = field[unit.id]
    if sum((run, smoke, consolidate)) > 1:
        raise Invalid("run", "Choose one of run, smoke and consolidate.")
    way = checked(field, whole, way, "x" if way.to else "toward", may_stay=smoke)
    order = move_of(field, whole, way, smoke=smoke)
    if run or consolidate:
        order = Move(do="run" if run else "consolidate", unit=whole.id, way=way)
    return give(table, turn, [order])


def fight(table: Table, engaged: str | None = None) -> Reply:
    turn = turns.now(table)
    if not turn.units:
        raise Illegal("There are no Warhammer 40,000 units here. Add some with /roster add.")
    if turn.battle.first_turn is None:
        own = (h.unit.side for h in table.roster.holdings(FIREFIGHTS) if h.owner == table.actor)
        turn = turn.but(side=next(own, turn.side))
    turns.check_plays_for(table, turn.side, "This Assault phase")
    field, counts = procedure.looked_at(turn), {}
    for entry in table.roster.split(engaged or ""):
        name, _, number = entry.rpartition(" ")
        if not (name and number.isascii() and number.isdigit() and len(number) < 4):
            problem = f"{quoted(entry)} is not a unit and a number of models."
            raise Invalid("engaged", problem, "Shoota Boyz 12")
        unit = field[turns.in_the_open(table, name, "engaged").id]
        if not field.foes_of(unit):
            raise Invalid("engaged", f"{unit.name} is not in a close combat.")
        if int(number) > unit.standing:
            raise Invalid("engaged", f"{unit.name} has only {counted(unit.standing, 'model')}.")
        counts[unit.id] = int(number)
    return give(table, turn, [Fight(engaged=counts)])


def ending(turn: Turn, upkeep: Upkeep) -> End:
    phases = len(upkeep.ended) if upkeep.what == "phase" else ASSAULT + 1 - turn.phase
    return End(phases=phases, next_side=upkeep.next_side)


def end(table: Table, upkeep: Upkeep) -> Reply:
    turn = turns.now(table)
    return give(table, turn, [ending(turn, upkeep)])


def shots(table: Table, turn: Turn, orders: Sequence[Shot | Move]) -> Reply:
    """Runs come last, so that nobody runs into a friend's blast."""
    return give(table, turn, sorted(orders, key=lambda order: order.do == "run"))
