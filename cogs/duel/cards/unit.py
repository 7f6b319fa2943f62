"""A unit's card, and its line in a list."""

import re
from collections.abc import Iterator

from bot.rules.duel.game import DUEL
from bot.rules.duel.sheet import rows, stats
from bot.rules.duel.sheet.marks import write_marks
from bot.rules.duel.sheet.stacks import written
from bot.rules.duel.shot.ordnance import basic_to_kill, unlimited
from bot.rules.duel.units.combatants import Armed, DuelUnit, Stack, TowedGun, Vehicle
from bot.rules.duel.units.counters import Kind
from bot.rules.duel.units.terms import Ammo, Status
from bot.rules.names import capitalised, listed
from bot.table.card import Card, bold, lines
from bot.table.table import Table

_LONE_WEAPONS = {
    Kind.PF: "Panzerfaust",
    Kind.PFK: "early Panzerfaust",
    Kind.BAZ: "bazooka",
    Kind.PSK: "Panzerschreck",
    Kind.PIAT: "anti-tank projector",
    Kind.FT: "flamethrower",
    Kind.DC: "demolition charge",
}


def unit_card(table: Table, unit: DuelUnit) -> Card:
    state = lines(_states(table, unit))
    if isinstance(unit, Stack):
        shown = Card(title=unit.name, text=lines(_kind(unit), _counter_lines(unit)))
    else:
        shown = Card(title=unit.name, text=lines(_kind(unit), _stat_lines(table, unit)))
    return shown.plus("State", state)


def unit_line(table: Table, unit: DuelUnit) -> str:
    if isinstance(unit, Stack):
        what = written(unit.counters)
    elif isinstance(unit, Vehicle):
        armour = f"AF {unit.front}" if unit.is_armoured else "unarmoured"
        weapons = [stats.write_gun(unit)] if unit.gun or unit.main_mg else []
        weapons += [str(unit.flamethrower)] if unit.flamethrower else []
        what = f"{', '.join(weapons) or 'unarmed'}, {armour}"
    else:
        what = f"{stats.write_gun(unit)} Gun"
    return " · ".join([what, *_states(table, unit)])


def _kind(unit: DuelUnit) -> str:
    kind = "infantry" if isinstance(unit, Stack) else "towed Gun"
    if isinstance(unit, Vehicle):
        top = "open-topped" if unit.open_topped else "closed-topped"
        kind = f"{top} AFV" if unit.is_armoured else "unarmoured vehicle"
    return f"{unit.nation} {kind}" if unit.nation else capitalised(kind)


def _counter_lines(stack: Stack) -> Iterator[str]:
    for counter in stack.counters:
        what: str = counter.kind
        if counter.kind in _LONE_WEAPONS:
            what = _LONE_WEAPONS[counter.kind]
        elif counter.mortar:
            reach = counter.mortar.reach_for(stack.nation)
            what = f"range {reach}, ROF {counter.rof}, B{counter.breakdown}, R{counter.repair}"
        elif not counter.is_personnel:
            what = f"FP {counter.firepower}, range {counter.range}"
            what += f", ROF {counter.rof}, B{counter.breakdown}, R{counter.repair}"
        now = f", now {counter.now.label}" if counter.reduced else ""
        yield f"{bold(written([counter]))} · {what}{now}"


def _stat_lines(table: Table, unit: Vehicle | TowedGun) -> Iterator[str]:
    (row,) = rows.write(unit)
    if isinstance(unit, TowedGun) or unit.gun or unit.main_mg:
        yield f"{bold(row['Gun'])} · {unit.mount} · ROF {row['ROF']} · {row['Breakdown']}"
    if unit.gun:
        yield _ammunition(table, unit)
    if isinstance(unit, Vehicle):
        if unit.is_armoured:
            back = f"side and rear {bold(unit.flank)}"
            if unit.rear:
                back = f"side {bold(unit.flank)}, rear {bold(unit.rear)}"
            yield f"Armour, hull/turret: front {bold(unit.front)}, {back}"
        yield f"MG {row['MG']} · size {unit.size:+} · CS {row['CS']} · morale {unit.morale}"
        yield f"Flamethrower {bold(unit.flamethrower)}" if unit.flamethrower else ""
        yield f"Smoke dispenser {row['Smoke dispenser']}" if unit.dispensers else ""
        yield f"Armor leader {unit.leader}" if unit.leader else ""
    else:
        yield f"Size {unit.size:+} · crew {unit.crew.now.label}"
    yield ", ".join(_traits(unit))


def _traits(unit: Vehicle | TowedGun) -> Iterator[str]:
    traits = {
        "Takes Passengers": isinstance(unit, Vehicle) and unit.carrier,
        "Stabilized": isinstance(unit, Vehicle) and unit.stabilized,
        "Schuerzen": isinstance(unit, Vehicle) and unit.schuerzen,
        "Gunshield": isinstance(unit, TowedGun) and unit.gunshield,
        "Elite": unit.elite,
        "Captured": unit.captured,
        "Inexperienced": isinstance(unit, Vehicle) and unit.inexperienced,
    }
    return (trait for trait, applies in traits.items() if applies)


def _ammunition(table: Table, unit: Armed) -> str:
    settings = table.settings.of(DUEL)
    rounds = []
    for ammo in Ammo:
        entry, basic = unit.listed_round(ammo, settings.date), basic_to_kill(unit, ammo)
        if entry or ammo in unlimited(unit):
            facts = [f"TK# {basic}"] if basic else []
            if entry:
                facts.append(f"depletes on {entry.depletion}")
            if ammo is Ammo.AP and not facts:
                facts.append("not on the chart")
            rounds.append(f"{ammo} ({', '.join(facts)})" if facts else ammo)
    if not any(r.year for r in unit.rounds):
        return ", ".join(rounds)
    by_date = re.sub(r"\b[A-Z]+0\b", "none", stats.write_rounds(unit))
    return f"{', '.join(rounds)} in {settings.scenario_date}\nBy date: {by_date}"


def _states(table: Table, unit: DuelUnit) -> Iterator[str]:
    if isinstance(unit, Stack):
        if vehicle := table.roster.linked(unit.aboard):
            yield f"aboard {vehicle.name}"
        if unit.has_fired:
            yield "has fired"
    else:
        if unit.status is not Status.READY:
            yield bold(unit.status)
        if unit.status not in (Status.ELIMINATED, Status.BURNING):
            yield from _crew_states(table, unit)
            yield from _weapon_states(table, unit)
    if unit.acquisition:
        target = table.roster.linked(unit.acquired_on)
        where = unit.acquired_hex or (target.name if target else "no unit")
        yield f"{'Area ' if unit.area_acquired else ''}Acquisition {unit.acquisition} on {where}"
    if unit.concealed:
        yield "concealed"
    if unit.kept:
        yield ", ".join(unit.kept) + (" (has moved since)" if unit.strayed else "")


def _crew_states(table: Table, unit: Vehicle | TowedGun) -> Iterator[str]:
    if isinstance(unit, TowedGun):
        yield "emplaced" if unit.emplaced else "not emplaced"
        if written([unit.crew]) != unit.crew.label:
            yield f"crew {written([unit.crew])}"
        return
    if unit.is_armoured:
        yield "CE" if unit.is_exposed else "BU"
    marks = {
        "has moved": unit.has_moved,
        "in Motion": unit.in_motion,
        "pinned": unit.pinned,
        "immobilized": unit.immobilized,
        "Stun +1": unit.stun,
        "Recalled": unit.recalled,
    }
    yield from (mark for mark, applies in marks.items() if applies)
    aboard = [h.unit.name for h in table.roster.linking("aboard", unit) if not h.hidden]
    if aboard:
        yield f"carrying {listed(aboard)}"


def _weapon_states(table: Table, unit: Armed) -> Iterator[str]:
    states = {
        "disabled": unit.disabled,
        "malfunctioned": unit.malfunctioned,
        "has no ROF left": [
            w for w in unit.spent if w not in (*unit.disabled, *unit.malfunctioned)
        ],
        "depleted": unit.depleted,
    }
    yield from (f"{listed(which)} {state}" for state, which in states.items() if which)
    if unit.fired_this_phase and not unit.spent:
        yield "has fired, ROF kept"
    if unit.intensive_fired:
        yield "Intensive Fire used"
    if unit.marks:
        yield write_marks(unit.marks)
    if unit.low_ammo:
        yield "Low Ammo"
