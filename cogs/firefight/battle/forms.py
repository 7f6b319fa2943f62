"""All of a player's units at once, five to a page: their moves, their fire and their charges."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.rules.errors import Illegal, Invalid, Stale, every_fault
from bot.rules.firefight.battle import procedure, shooting_phase
from bot.rules.firefight.battle.assault.charge import why_not_charge, why_not_charge_at_all
from bot.rules.firefight.battle.assault.consolidation import spoils_of
from bot.rules.firefight.battle.field import Field as Battlefield
from bot.rules.firefight.battle.movement import pace
from bot.rules.firefight.battle.movement.moves import allowance, middle_of, why_held, why_not_move
from bot.rules.firefight.battle.movement.transports import why_not_disembark
from bot.rules.firefight.battle.situation import Charge, Disembark, Move, Shot, Turn, UnitOrder, Way
from bot.rules.firefight.declarations.unit_orders import (
    THEN_CHARGE,
    THROUGH_COVER,
    Line,
    in_sequence,
    move_of,
)
from bot.rules.firefight.declarations.words import COMPASS
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.measures import write_inches
from bot.rules.firefight.targeting.fire_discipline import bars_a_charge
from bot.rules.firefight.units.army_rules.in_force import in_force
from bot.rules.firefight.units.squads import Squad
from bot.rules.firefight.units.weapons import Type
from bot.rules.names import capitalised, counted
from bot.table.card import Card, bold, lines
from bot.table.table import Table
from cogs.firefight import wording
from cogs.firefight.battle import giving
from cogs.firefight.battle import turn as turns
from cogs.ui.controls import Press, control, form
from cogs.ui.delivery import screen
from cogs.ui.delivery.layout import MENU_OPTIONS
from cogs.ui.reply import Choice, Field, Form, Reply

PAGE = 5
_MOST_TARGETS = 14
_WORTH_A_CHARGE = 6
"""Inches beyond its reach. Nobody may measure before declaring, so the list gives little away."""


def _by_nearness(field: Battlefield, unit: Squad) -> list[tuple[float, Squad]]:
    own = field.transport_of(unit) or unit
    return sorted(
        ((field.distance(own, e) or 0, e) for e in field.enemies_of(unit)), key=lambda pair: pair[0]
    )


def _state(field: Battlefield, unit: Squad) -> str:
    transport = field.transport_of(unit)
    where = f"in {transport.name}" if transport else wording.whereabouts(unit)
    return " ".join(filter(None, [wording.strength(unit), where]))


def _can_move(field: Battlefield, unit: Squad) -> bool:
    if unit.is_embarked:
        return not why_not_disembark(field, Disembark(unit=unit.id))
    order = move_of(field, unit, Way(inches=0))
    return (
        order.do != "consolidate"
        and not why_not_move(field, order)
        and (order.do == "jet" or allowance(field, unit) > 0.1)
    )


def _move_box(field: Battlefield, unit: Squad) -> Field:
    example = "14, 21  or  toward Mast 4  or  4 north" if unit.on_map else '6"  or  difficult'
    if unit.is_embarked:
        example = "disembark, then where to  or  disembark after"
    elif unit.is_character:
        example += "  or  join a unit"
    reach = (
        ""
        if unit.is_embarked
        else f", up to {write_inches(allowance(field, unit) or pace.JET_MOVE)}"
    )
    return Field("", "", example=example, note=f"{_state(field, unit)}{reach}. Blank stays.")


def _can_run(field: Battlefield, unit: Squad) -> bool:
    return not why_not_move(field, Move(do="run", unit=unit.id))


def _can_shoot(field: Battlefield, unit: Squad) -> bool:
    return not shooting_phase.why_not_fire(field, unit) or _can_run(field, unit)


def _must_choose_to_charge(field: Battlefield, unit: Squad) -> bool:
    """It has weapons that would bar a charge, and others that would not."""
    bars = {
        bars_a_charge(weapon, kind, in_force(unit, kind))
        for kind in unit.kinds
        for weapon in kind.weapons
        if kind.standing and weapon.type is not Type.MELEE
    }
    return len(bars) > 1 and not why_not_charge_at_all(field, unit)


def _ways(field: Battlefield, unit: Squad, verb: str, enemies: int) -> list[Choice]:
    """Objectives and terrain, nearest first; then enemies; then the compass."""
    battle, centre = field.battle, middle_of(unit).centre
    places = {a.name: a.shape.centre for a in battle.terrain} | {
        o.name: o.at for o in battle.objectives if o.at
    }
    names = sorted(places, key=lambda name: math.dist(centre, places[name]))[:5]
    names += [enemy.name for _, enemy in _by_nearness(field, unit)[:enemies] if enemy.on_map]
    ways = [*(f"toward {name}" for name in dict.fromkeys(names)), *sorted(COMPASS, key=len)]
    return [Choice(capitalised(f"{verb} {way}".strip())) for way in ways]


def _fire_box(field: Battlefield, unit: Squad) -> Field:
    draft, note = field.battle.drafts.get(unit.id, ""), _state(field, unit)
    note += ", has moved" if field.deeds(unit).moved else ""
    carrier = field.transport_of(unit) or unit
    enemies = [] if shooting_phase.why_not_fire(field, unit) else _by_nearness(field, unit)
    legal = [pair for pair in enemies if not shooting_phase.why_no_target(unit, pair[1])]
    if not carrier.on_map:
        example = f'{legal[0][1].name} 18" ruins  or  run' if legal else "run"
        return Field("", "", draft, example, note=f"{note}. Blank holds fire.")
    choices = [Choice(enemy.name, note=_state(field, enemy)) for _, enemy in legal[:_MOST_TARGETS]]
    if _must_choose_to_charge(field, unit):
        reach = pace.charge_reach(unit) + _WORTH_A_CHARGE
        close = [enemy for apart, enemy in legal[:2] if apart <= reach]
        choices += [
            Choice(f"{e.name}, {THEN_CHARGE}", note="Only pistols and Assault weapons")
            for e in close
        ]
    choices += _ways(field, unit, "run", 2) if _can_run(field, unit) else []
    return Field("", "", draft, "Hold fire", choices=choices[:MENU_OPTIONS], note=note)


def _charges(field: Battlefield, unit: Squad) -> list[Squad]:
    if why_not_charge_at_all(field, unit):
        return []
    reach = pace.charge_reach(unit) + _WORTH_A_CHARGE
    near = (enemy for apart, enemy in _by_nearness(field, unit) if apart <= reach)
    return [e for e in near if not why_not_charge(field, Charge(unit=unit.id, targets=(e.id,)))]


def _charge_box(field: Battlefield, unit: Squad) -> Field:
    targets = _charges(field, unit)[: MENU_OPTIONS // 2]
    choices = [Choice(enemy.name, note=_state(field, enemy)) for enemy in targets]
    why = "For terrain that the map does not show" if unit.on_map else "It rolls for the distance"
    choices += [Choice(f"{enemy.name}, {THROUGH_COVER}", note=why) for enemy in targets]
    return Field("", "", example="No charge", choices=choices, note=_state(field, unit))


def _consolidation_box(field: Battlefield, unit: Squad) -> Field:
    spoils = spoils_of(field, unit)
    assert spoils
    into = ", even into combat" if spoils.into_combat else ""
    enemies = [Choice(f"Toward {enemy.name}") for enemy in field.enemies_of(unit)]
    choices = _ways(field, unit, "", 5) if unit.on_map else enemies[:MENU_OPTIONS]
    note = f"{write_inches(spoils.inches)}{into}. {_state(field, unit)}"
    return Field("", "", example="Stay", choices=choices, note=note)


def _can_consolidate(field: Battlefield, unit: Squad) -> bool:
    """Off the map the move is the player's own, and only one into combat concerns Umpire."""
    spoils = spoils_of(field, unit)
    return bool(
        spoils
        and (unit.on_map or (spoils.into_combat and field.enemies_of(unit)))
        and not why_held(field, unit)
    )


class Sort(NamedTuple):
    title: str
    nobody: str
    can: Callable[[Battlefield, Squad], object]
    box: Callable[[Battlefield, Squad], Field]


SORTS = {
    "move": Sort("Move", "can move", _can_move, _move_box),
    "shoot": Sort("Shoot or run", "can shoot or run", _can_shoot, _fire_box),
    "charge": Sort("Charge", "can charge anything near it", _charges, _charge_box),
    "consolidate": Sort("Consolidate", "may consolidate", _can_consolidate, _consolidation_box),
}


def able(field: Battlefield, sort: str, among: Iterable[Squad]) -> Iterator[Squad]:
    units = (unit for unit in among if unit.side == field.side or sort == "consolidate")
    return (unit for unit in units if SORTS[sort].can(field, unit))


def _place(unit: Squad) -> tuple[bool, int]:
    """Vehicles come last, so that they have not yet moved when their passengers get in or out."""
    return unit.is_vehicle, unit.id


class _Page:
    """From the unit whose id is a button's second argument. Those before it have had their page."""

    def __init__(self, table: Table, press: Press) -> None:
        self.sort, first = press.args[0], int(press.args[1])
        holdings = table.roster.holdings(FIREFIGHTS)
        own = {h.unit.id for h in holdings if table.rights.speaks_for(h.owner)}
        own = own or {h.unit.id for h in holdings if table.rights.referees(h.owner)}
        roster = [unit for unit in table.roster.units(FIREFIGHTS) if unit.id in own]
        if not roster:
            raise Illegal("You have no Warhammer 40,000 units here. Add some with /roster add.")
        self.turn: Turn = turns.now(table, roster[0])
        procedure.check(self.turn)
        self.field = field = procedure.looked_at(self.turn)
        if self.sort != "consolidate" and all(unit.side != field.side for unit in roster):
            raise Illegal(f"It is the turn of {field.side}. /table next ends it.")
        self.own = sorted((unit for unit in field.living if unit.id in own), key=_place)
        start = _place(field[first]) if first in field else (False, 0)
        later = (unit for unit in self.own if _place(unit) >= start)
        units = list(able(field, self.sort, later))
        self.units, self.later = units[:PAGE], units[PAGE:]

    @property
    def keys(self) -> dict[str, Squad]:
        """A script fills a box by its unit's name: `red_mob`."""
        keys: dict[str, Squad] = {}
        for unit in sorted(self.own, key=lambda unit: unit.id):
            key = re.sub(r"[^a-z0-9]+", "_", unit.name.casefold()).strip("_")[:40]
            keys[key if key[:1].isalpha() and key not in keys else f"unit_{unit.id}"] = unit
        return keys

    def lines(self, fields: Mapping[str, str]) -> list[tuple[Squad, str]]:
        keys = self.keys
        if any(text and key not in keys for key, text in fields.items()):
            raise Stale("A unit on that form has gone, or has another name. Open it again.")
        return [(keys[key], text) for key, text in fields.items() if key in keys]


def _form(table: Table, press: Press) -> Form:
    page = _Page(table, press)
    sort, keys = SORTS[page.sort], {unit.id: key for key, unit in page.keys.items()}
    if not page.units:
        raise Illegal(
            f"You have no unit that {sort.nobody} now. /battle status says where things stand."
        )
    boxes = [
        replace(sort.box(page.field, unit), key=keys[unit.id], label=unit.name, required=False)
        for unit in page.units
    ]
    more = f" ({len(page.later)} more to come)" if page.later else ""
    return Form(sort.title + more, boxes)


@form("battle.orders", _form)
def orders(table: Table, press: Press, fields: Mapping[str, str]) -> Reply:
    page = _Page(table, press)
    table.procedures.invocation = None
    if page.sort == "shoot":
        return _draft(table, page, page.lines(fields))
    parsed: list[tuple[Line, list[UnitOrder]]] = []
    with every_fault() as checking:
        for unit, text in page.lines(fields):
            with checking():
                if not (line := Line(page.field, unit, text, unit.name)).is_blank:
                    parsed.append((line, _orders_in(page, unit, line)))
    given = (
        [order for _, own in parsed for order in own]
        if page.sort == "charge"
        else in_sequence(page.field, parsed)
    )
    if not (given or page.later):
        raise Invalid(page.units[0].name if page.units else "orders", "No unit was given an order.")
    reply = (
        giving.give(table, page.turn, given)
        if given
        else Reply(Card(title="Those units do nothing"), private=True)
    )
    return _with_more(reply, page)


def _orders_in(page: _Page, unit: Squad, line: Line) -> list[UnitOrder]:
    """Whether it can embark or join may depend on the others' moves, so that is seen to later."""
    own: list[UnitOrder] = [line.as_charge()] if page.sort == "charge" else line.as_moves()
    if page.sort == "consolidate":
        own = [order.but(do="consolidate") if isinstance(order, Move) else order for order in own]
    if own[0].do not in ("embark", "join") and (why := procedure.why_not(page.field, own[0])):
        raise Invalid(unit.name, f"It {why}.")
    return own


def _with_more(reply: Reply, page: _Page) -> Reply:
    if not page.later:
        return reply
    more = orders.button("More units", page.sort, page.later[0].id, style="primary")
    rest = (
        replace(b, style="secondary")
        for b in reply.buttons
        if b.custom_id != orders.custom_id(page.sort, 0)
    )
    return replace(reply, buttons=[more, *rest])


def _fire_of(page: _Page, drafts: Mapping[int, str]) -> list[Shot | Move]:
    given = []
    with every_fault() as checking:
        for unit in (unit for unit in page.own if unit.id in drafts):
            with checking():
                if not (line := Line(page.field, unit, drafts[unit.id], unit.name)).is_blank:
                    given.append(order := line.as_fire())
                    if why := procedure.why_not(page.field, order):
                        raise Invalid(unit.name, f"It {why}.")
    return given


def _drafts(page: _Page) -> dict[int, str]:
    """A unit that has fired since, by a command, has no orders left."""
    drafts = page.field.battle.drafts
    units = (unit for unit in page.field.living if unit.id in drafts)
    return {unit.id: drafts[unit.id] for unit in able(page.field, "shoot", units)}


def _draft(table: Table, page: _Page, typed: Sequence[tuple[Squad, str]]) -> Reply:
    """Nothing is rolled until the last page, so that the other side confirms once."""
    drafts = _drafts(page) | {unit.id: text for unit, text in typed}
    given = _fire_of(page, drafts)
    if not page.later:
        return _open_fire(table, page, given)
    turns.remember(
        table, page.turn.battle.but(drafts={i: text for i, text in drafts.items() if text})
    )
    rows = [f"{bold(page.field[order.unit].name)}: {drafts[order.unit]}" for order in given]
    card = Card(
        title=f"Orders to shoot, for {counted(len(given), 'unit')} so far", text=lines(rows)
    )
    card = card.in_short(card.title, screen.within(14, rows[-14:], table.header.names))
    return _with_more(
        Reply(card, buttons=[open_fire.button("Fire now", "shoot", 0)] if given else []), page
    )


def _open_fire(table: Table, page: _Page, given: Sequence[Shot | Move]) -> Reply:
    if not given:
        raise Invalid(
            page.units[0].name if page.units else "orders", "No unit was told to shoot or run."
        )
    return giving.shots(table, page.turn, given)


@control("battle.fire")
def open_fire(table: Table, press: Press) -> Reply:
    page = _Page(table, press)
    return replace(_open_fire(table, page, _fire_of(page, _drafts(page))), pressed="retire")
