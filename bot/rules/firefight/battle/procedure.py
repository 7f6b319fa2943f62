"""A player's orders, carried out in turn. One of a later phase ends those before it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bot.rules.errors import Illegal
from bot.rules.firefight.battle import notes, shooting_phase
from bot.rules.firefight.battle.assault import charge, consolidation, contact, phase
from bot.rules.firefight.battle.endings import end, end_phase
from bot.rules.firefight.battle.field import Field, battle_of
from bot.rules.firefight.battle.movement import characters, moves, transports
from bot.rules.firefight.battle.situation import (
    ASSAULT,
    AnyOrder,
    Charge,
    End,
    Fight,
    Shot,
    Turn,
    UnitOrder,
    phase_of,
)
from bot.rules.firefight.fight.stowaways import thrown_out
from bot.rules.firefight.shooting.fray import Troops
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Squad
from bot.rules.odds import Sampled
from bot.rules.procedure import Passage, Play


class Outcome(NamedTuple):
    turn: Turn
    wrecked: Sequence[tuple[Situation, Troops]]


_RULES: Mapping[str, tuple[Callable[[Field, Any], str], Callable[[Field, Any], None]]] = {
    **dict.fromkeys(("move", "run", "jet"), (moves.why_not_move, moves.move)),
    "consolidate": (consolidation.why_not_consolidate, consolidation.consolidate),
    "embark": (transports.why_not_embark, transports.embark),
    "disembark": (transports.why_not_disembark, transports.disembark),
    "join": (characters.why_not_join, characters.join),
    "leave": (characters.why_not_leave, characters.leave),
    "shoot": (shooting_phase.why_not_shoot, shooting_phase.shoot),
    "charge": (charge.why_not_charge, charge.charge),
}
"""For each order to a unit: what would bar it, and what carries it out."""


def why_not(field: Field, order: UnitOrder) -> str:
    """What follows the unit's name in a refusal. Empty if it may."""
    needs_the_turn = order.do != "consolidate" and not _is_deployment(field, order)
    if needs_the_turn and field[order.unit].side != field.side:
        return f"must wait: it is the turn of {field.side}. /table next ends it"
    return _RULES[order.do][0](field, order)


def _is_deployment(field: Field, order: AnyOrder) -> bool:
    return field.battle.first_turn is None and order.do in ("embark", "join", "leave")


def carry_out(field: Field, order: AnyOrder) -> bool:
    """Says whether it could be. One that earlier dice have made impossible is only noted."""
    while field.phase < phase_of(order):
        end_phase(field)
    if isinstance(order, Fight):
        phase.fight_it_out(field, order)
    elif isinstance(order, End):
        end(field, order)
    else:
        field.note(notes.Episode("move"))
        if why := why_not(field, order):
            field.note(notes.NotDone(order.unit, why))
            return False
        _RULES[order.do][1](field, order)
    return True


def play_out(turn: Turn, play: Play) -> Outcome:
    field = Field(turn, play)
    for order in turn.orders:
        if not (_is_deployment(field, order) or (field.battle.first_turn and field.battle.homes)):
            field.battle = battle_of(turn.but(battle=field.battle))
        carry_out(field, order)
    return Outcome(field.as_it_stands(), field.wrecked)


def looked_at(turn: Turn) -> Field:
    """To ask questions of. Its dice are thrown away."""
    return Field(turn, Sampled(0))


def check(turn: Turn) -> None:
    """Refuse, before any die, what cannot be done. Of several moves, one may rest on another."""
    if turn.battle.is_over:
        raise Illegal(
            "The game is over: /battle status has the score. A thread is a fresh table. To play "
            "on here, /table undo the last turn's end and raise the setting game turns."
        )
    field, refusals = looked_at(turn), []
    for order in turn.orders:
        if isinstance(order, Fight) and field.battle.fought:
            refusals.append("This turn's fights are over. /table next ends the turn.")
        elif isinstance(order, Fight | End):
            continue
        elif (len(turn.orders) == 1 or isinstance(order, Shot | Charge)) and (
            why := why_not(field, order)
        ):
            name = next(unit.name for unit in turn.units if unit.id == order.unit)
            refusals.append(f"{name} {why}.")
    if refusals:
        raise Illegal("\n".join(refusals))


def fights_ahead(turn: Turn) -> tuple[list[list[Squad]], list[list[Squad]]]:
    """The firefights and the close combats that its orders lead to, as things stand."""
    field = looked_at(turn)
    reaches = any(
        o.do == "fight" or (isinstance(o, End) and turn.phase + o.phases > ASSAULT)
        for o in turn.orders
    )
    if not reaches or field.battle.fought:
        return [], []
    shot, struck = (
        [[field[i] for i in ids] for ids in each]
        for each in (phase.firefights(field), contact.combats(field))
    )
    return shot, struck


def at_stake(turn: Turn) -> set[int]:
    """The units whose owners must agree before the dice: those that are attacked, or must fight."""
    firefights, combats = fights_ahead(turn)
    ids = {unit.id for units in (*firefights, *combats) for unit in units}
    if turn.is_practice:
        return {unit.id for unit in turn.units}
    return ids | {order.target for order in turn.orders if isinstance(order, Shot)}


def changes(turn: Turn, outcome: Outcome, _: Sequence[object] = ()) -> list[Squad]:
    return [now for was, now in zip(turn.units, outcome.turn.units, strict=True) if now != was]


def passage(turn: Turn, outcome: Outcome) -> Passage | None:
    now = outcome.turn
    is_under_way = now.battle.first_turn is not None or bool(now.battle.objectives)
    return (
        None
        if turn.is_practice
        else Passage(now.battle, is_under_way, now.number, now.phase, now.side)
    )


def stowaways(
    turn: Turn, outcome: Outcome, _: object, hidden: Sequence[Squad], play: Play
) -> Iterator[Squad]:
    for situation, carrier in outcome.wrecked:
        yield from thrown_out(situation, carrier, hidden, play)
