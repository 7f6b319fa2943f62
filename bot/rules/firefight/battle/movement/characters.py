"""Independent Characters join units and leave them, in the Movement phase."""

from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement.moves import middle_of, move, why_not_move
from bot.rules.firefight.battle.situation import ASSAULT, Join, Leave, Move, Way
from bot.rules.firefight.board.coherency import COHERENCY
from bot.rules.firefight.board.geometry import shapes_of
from bot.rules.firefight.charts import within
from bot.rules.firefight.measures import write_inches
from bot.rules.firefight.units.joining import has_room
from bot.rules.firefight.units.squads import Squad, State


def _own(field: Field, unit_id: int) -> Squad:
    """Without anyone that it is with."""
    return next(unit for unit in field.roster if unit.id == unit_id)


def _why_busy(field: Field, unit: Squad) -> str:
    if field.phase == ASSAULT:
        return "can join or leave only in the Movement phase"
    busy = {State.ENGAGED: "locked in close combat", State.FALLING_BACK: "falling back"}
    doing = next((text for state, text in busy.items() if state in unit.states), "")
    return doing and f"cannot join or leave while {unit.name} is {doing}"


def why_not_join(field: Field, order: Join) -> str:
    character, host = _own(field, order.unit), field[order.host]
    is_lone = host.model_count == 1 and not host.is_character
    bars = {
        "is not an Independent Character": not character.is_character,
        "has no models left": not character.standing,
        f"is with {field[character.id].name} already": bool(field[character.id].characters),
        "cannot join himself": host.id == character.id,
        f"cannot join {host.name}, which has no models left": not host.standing,
        f"cannot join {host.name}, an enemy": host.side != character.side,
        f"cannot join {host.name}: no vehicle or lone model can be joined": host.is_vehicle
        or is_lone,
        f"cannot join {host.name}, which is as large as a unit can be": not has_room(
            host, character
        ),
        "must disembark first": character.is_embarked and character.transport != host.transport,
    }
    why = next((why for why, holds in bars.items() if holds), "")
    return why or _why_busy(field, character) or _why_busy(field, host)


def attach(field: Field, character: Squad, host: Squad) -> None:
    """If one model has moved, all have."""
    own, theirs = field.deeds(character), field.deeds(host)
    field.regroup([u.but(joined=host.id) if u.id == character.id else u for u in field.roster])
    field.did(host, moved=own.moved or theirs.moved, no_charge=own.no_charge or theirs.no_charge)
    field.note(notes.Joined(character.id, host.id, stays=True))


def join(field: Field, order: Join) -> None:
    """He moves to within 2" first, if he must and can. While the armies deploy, he is put there."""
    character, host = field[order.unit], field[order.host]
    apart = field.distance(character, host)
    if host.on_map and (apart is None or (field.battle.first_turn is None and apart > COHERENCY)):
        field.stand(
            character, field.stand_by(character, [*shapes_of(host).values()], middle_of(host))
        )
    elif character.on_map and not host.on_map:
        field.note(notes.NotDone(character.id, f"is on the map, and {host.name} is not"))
        return
    elif apart is not None and not within(apart, COHERENCY):
        towards = Move(unit=character.id, way=Way(unit=host.id))
        if not why_not_move(field, towards):
            move(field, towards)
        apart = field.distance(field[character.id], host)
        if apart is None or not within(apart, COHERENCY):
            far = f'is {write_inches(apart or 0)} from {host.name}, and must be within {COHERENCY}"'
            field.note(notes.NotDone(character.id, far))
            return
    attach(field, field[character.id], host)


def why_not_leave(field: Field, order: Leave) -> str:
    host = field[order.unit]
    return "is not with a unit" if host.id == order.unit else _why_busy(field, host)


def leave(field: Field, order: Leave) -> None:
    host = field[order.unit]
    deeds = field.deeds(host).but(fallen={})
    field.regroup([u.but(joined=None) if u.id == order.unit else u for u in field.roster])
    field.battle = field.battle.but(deeds=field.battle.deeds | {order.unit: deeds})
    field.note(notes.Joined(order.unit, host.id, stays=False))
