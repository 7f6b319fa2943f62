"""`/battle odds`: one unit's fire, or a round of close combat."""

from collections.abc import AsyncIterator, Iterator
from typing import NamedTuple

from bot.rules.errors import Illegal, Invalid
from bot.rules.firefight.battle import shooting_phase
from bot.rules.firefight.battle.assault import profiles
from bot.rules.firefight.battle.assault.blows import Strikers
from bot.rules.firefight.battle.odds import AssaultOdds, assault_odds
from bot.rules.firefight.battle.procedure import looked_at
from bot.rules.firefight.battle.situation import Shot, Turn
from bot.rules.firefight.battle.state import Battle, Deeds, Lock
from bot.rules.firefight.declarations.words import at_speed, parse_save
from bot.rules.firefight.fight.muster import as_if_free
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.hits.chances import mean
from bot.rules.firefight.targeting.fire_discipline import speed_of
from bot.rules.firefight.targeting.lineup import Force
from bot.rules.firefight.units.joining import apart
from bot.rules.firefight.units.squads import Facing, Squad, State
from bot.rules.names import counted, listed
from bot.rules.odds import percent
from bot.table.card import Card, bold, lines
from bot.table.table import Table
from bot.workers import Work
from cogs.firefight import battlefield
from cogs.firefight.battle import turn as turns
from cogs.firefight.cards import unit as unit_cards
from cogs.firefight.cards import volley
from cogs.firefight.cards.fitting import fullest
from cogs.firefight.cards.odds import interval
from cogs.ui.reply import Reply

_ROOM = 16
_SPEEDS = ("stationary", "at combat speed", "at cruising speed", "flat out")


class Asked(NamedTuple):
    range: float | None
    cover: str | None
    facing: Facing | None
    covers: int | None
    moved: str | None
    charging: bool | None


def _pair(table: Table, name: str, other: str) -> tuple[Squad, Squad]:
    """Odds look ahead, to when both are free."""
    unit, target = (
        as_if_free(battlefield.whole(table, table.roster.find_or_borrow(FIREFIGHTS, typed, option)))
        for typed, option in ((name, "unit"), (other, "target"))
    )
    if unit.id == target.id:
        raise Illegal(f"{unit.name} cannot attack itself.")
    if gone := [each.name for each in (unit, target) if not each.standing]:
        raise Illegal(f"{gone[0]} has no models left.")
    return unit, target if target.side != unit.side else target.but(side=f"{target.side} 2")


def _between(table: Table, unit: Squad, target: Squad, battle: Battle) -> Turn:
    """The rest of the roster is there for the rules that it lends them."""
    turn, own = turns.now(table), apart([unit, target])
    others = (each for each in turn.units if each.id not in {u.id for u in own})
    friends = () if min(unit.id, target.id) < 0 else (as_if_free(u) for u in others if u.on_map)
    return turn.but(
        units=(*own, *friends), battle=battle.but(terrain=turn.battle.terrain), side=unit.side
    )


def _unused(**options: object) -> str:
    given = [name for name, value in options.items() if value is not None]
    return f"Ignored, as it changes nothing here: {listed(given)}" if given else ""


def of_shooting(table: Table, name: str, other: str, asked: Asked) -> Reply:
    unit, target = _pair(table, name, other)
    has_moved = battlefield.battle(table).deeds.get(unit.id, Deeds()).moved or bool(speed_of(unit))
    if asked.moved is not None:
        unit, has_moved = at_speed(unit, asked.moved)
    turn = _between(table, unit, target, Battle(deeds={unit.id: Deeds(moved=has_moved)}))
    cover = None if asked.cover is None else parse_save(asked.cover) or 0
    order = Shot(
        unit=unit.id,
        target=target.id,
        range=asked.range,
        facing=asked.facing,
        cover=cover,
        covers=asked.covers,
    )
    situation = shooting_phase.situation_of(looked_at(turn), order)
    reply = volley.reply(situation.but(passengers=(), outsiders=()))
    note = _unused(charging=asked.charging)
    return reply.with_card(lambda card: card.throughout(lambda each: each.footnote(note)))


def of_assault(table: Table, name: str, other: str, asked: Asked) -> Reply:
    unit, target = _pair(table, name, other)
    if unit.is_hull:
        raise Invalid("unit", f"{unit.name} is a vehicle, and strikes no blows.")
    if asked.moved is not None and target.is_hull:
        target, _ = at_speed(target, asked.moved)
    charging = asked.charging is not False
    through_cover = charging and bool(asked.cover and parse_save(asked.cover))
    assumed = [
        f"{unit.name} charges{' through cover' if through_cover else ''}"
        if charging
        else "Nobody charges"
    ]
    assumed.append("every model is engaged")
    assumed += [f"{target.name} was {_SPEEDS[speed_of(target)]}"] if target.is_hull else []
    pair = []
    for each in (unit, target):
        guesses = {kind.name: profiles.guess_for(kind) for kind in profiles.lacking(each)}
        assumed += [
            bold(f"{model} has {profiles.written(own)} (a guess)") for model, own in guesses.items()
        ]
        whole = profiles.with_values(each, guesses)
        pair.append(whole if target.is_hull else whole.with_states(State.ENGAGED))
    lock = Lock(
        unit=unit.id,
        foe=target.id,
        charged=charging,
        through_cover=through_cover,
        foe_was_down=bool(target.gone_to_ground),
        fought=not charging,
    )
    turn = _between(table, pair[0], pair[1], Battle(locks=(lock,)))
    unused = _unused(
        range=asked.range,
        facing=asked.facing,
        covers=asked.covers,
        moved=None if target.is_hull else asked.moved,
        cover=None if charging else asked.cover,
    )
    remarks = lines(f"Assumed: {', '.join(assumed)}", unused, map(unit_cards.ignored, pair))

    async def refine(work: Work) -> AsyncIterator[Reply]:
        yield await work.shared(worked_out, turn, unit.id, target.id, remarks)

    return Reply(
        Card(title=f"{unit.name} against {target.name}", text="Working it out…"), refine=refine
    )


def _blows(strikers: Strikers, force: Force) -> str:
    target, (initiative, attack), _ = strikers.choices[0]
    gun, models = attack.gun, len(strikers.slots)
    strength = attack.piercing.strength if attack.piercing else gun.wound.strength
    parts = [counted(models * attack.rate, "attack") + ("" if gun.haywire else f" at S{strength}")]
    parts.append("hit automatically" if attack.need == 1 else f"hit on {attack.need}+")
    if (piercing := attack.piercing) and gun.haywire:
        parts.append("2 to 5 glances, 6 penetrates")
    elif piercing:
        bonus = f"+{piercing.bonus}" if piercing.bonus else ""
        parts.append(f"+{piercing.dice}D6{bonus} at {piercing.facing} {piercing.armour}")
    else:
        parts.append(f"wound on {gun.to_wound(target.mark.toughness)}+")
    parts += ["no armour save"] if gun.wound.ap and not piercing else []
    at = f" at {target.foe.character}" if target.foe.character else ""
    weapon = "" if gun.name == "Close combat" else f", {gun.name}"
    who = f"{models} {force.groups[strikers.group].name}{weapon}{at}"
    return f"I{initiative} · {who}: {', '.join([*parts, *gun.because])}"


def _figures(odds: AssaultOdds) -> Iterator[str]:
    """The first unit's blows first."""
    for side, force in enumerate(odds.forces):
        victim, name = odds.forces[1 - side].unit, force.unit.name
        if force.unit.is_hull:
            continue
        if victim.is_vehicle:
            destroyed = sum(
                p for left, p in odds.standing(1 - side).items() if left < victim.standing
            )
            yield f"{name} at {victim.name}: Destroyed {percent(round(destroyed, 12))}"
        else:
            yield f"{name} at {victim.name}: Average wounds {mean(odds.suffered(1 - side)):.2f}"


def worked_out(turn: Turn, first: int, second: int, remarks: str) -> Reply:
    odds = assault_odds(turn, first, second)
    forces = {force.unit.id: force for force in odds.forces}
    headline, *figures = _figures(odds)
    unit, target = (force.unit for force in odds.forces)
    if not target.is_hull:
        wins, loses = (round(odds.wins(side), 12) for side in (0, 1))
        draw = percent(round(max(1 - wins - loses, 0), 9))
        figures.append(f"{unit.name} wins {percent(wins)}, draws {draw}, loses {percent(loses)}")
    if odds.counter_attack is not None:
        figures.append(
            f"Counter-attack, passed {percent(odds.counter_attack)} of the time, is counted"
        )
    method = (
        f"Sampled: {odds.samples:,} rounds, {interval(odds.samples)}"
        if odds.samples
        else "Exact odds"
    )
    method += ", for one round's blows, before No Retreat! and sweeping advances"
    in_order = sorted(odds.strikers, key=lambda each: -each.choices[0].blow.initiative)
    blows = lines(_blows(strikers, forces[strikers.unit]) for strikers in in_order)
    card = Card(title=headline, text=lines(figures, remarks, method)).plus("The blows", blows)
    brief = fullest(_ROOM, {}, [*figures, blows, remarks, method], [*figures, remarks, method])
    return Reply(card.in_short(headline, brief))
