"""The winners' move, after a close combat or a firefight."""

import math

from bot.rules.firefight import orders
from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.assault.charge import lock, touching
from bot.rules.firefight.battle.assault.contact import approach, pile_in
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement.moves import middle_of, travel, why_held
from bot.rules.firefight.battle.situation import Move, Way
from bot.rules.firefight.battle.state import Spoils
from bot.rules.firefight.board import placing
from bot.rules.firefight.board.geometry import shapes_of
from bot.rules.firefight.charts import within
from bot.rules.firefight.units.squads import Squad


def spoils_of(field: Field, unit: Squad) -> Spoils | None:
    """From the battle's own fights, or from one that `/firefight start` began."""
    inches = placing.consolidation(unit)
    won = Spoils(inches=inches, into_combat=field.settings.consolidate_into_combat)
    return field.battle.spoils.get(unit.id, won if inches else None)


def award(field: Field, unit: Squad, inches: int, *, into_combat: bool) -> None:
    spoils = field.battle.spoils | {unit.id: Spoils(inches=inches, into_combat=into_combat)}
    field.battle = field.battle.but(spoils=spoils)


def by_standing_orders(field: Field) -> None:
    """Once every fight is over, so that none is joined while it is being fought."""
    for unit_id, spoils in field.battle.spoils.items():
        unit = field[unit_id]
        if not unit.on_map or why_held(field, unit):
            continue
        habit = field.play.ask(orders.habit(orders.OWN_CONSOLIDATION, unit.id))
        enemies = {
            d: e.id for e in field.enemies_of(unit) if (d := field.distance(unit, e)) is not None
        }
        points = [objective.at for objective in field.battle.objectives if objective.at]
        if habit == orders.AT_THE_ENEMY.name and enemies:
            way = Way(unit=enemies[min(enemies)])
        elif habit == orders.TO_OBJECTIVES.name and points:
            centre = middle_of(unit).centre
            way = Way(toward=min((math.dist(centre, point), point) for point in points)[1])
        else:
            continue
        field.note(notes.Episode("move"))
        consolidate(field, Move(do="consolidate", unit=unit.id, way=way.but(inches=spoils.inches)))


def why_not_consolidate(field: Field, order: Move) -> str:
    unit = field[order.unit]
    return why_held(field, unit) or ("" if spoils_of(field, unit) else "has won no consolidation")


def consolidate(field: Field, order: Move) -> None:
    """Into combat, it is as in 4th edition: not a charge, and no blows until the next turn."""
    unit = field[order.unit]
    spoils = spoils_of(field, unit)
    assert spoils
    unit = unit.with_figures({m.number: m.figure.but(consolidation=0) for m in unit.survivors()})
    field.put(unit)
    field.forgo_spoils(unit)
    foe = field[order.way.unit] if order.way.unit else unit
    reach = min(spoils.inches, order.way.inches or spoils.inches)
    may_engage = spoils.into_combat and foe in field.enemies_of(unit)
    if not (may_engage and _makes_contact(field, unit, foe, reach)):
        travel(field, unit, order, spoils.inches)
        return
    field.note(notes.Contact(unit.id, foe.id))
    is_free = not field.foes_of(foe)
    lock(field, field[unit.id], [foe], charged=False)
    if is_free:
        pile_in(field, field[foe.id], [unit.id])


def _makes_contact(field: Field, unit: Squad, foe: Squad, reach: float) -> bool:
    """Off the map, it is its owner's word."""
    apart = field.distance(unit, foe)
    if apart is None or not within(apart, reach):
        return not unit.on_map
    places = shapes_of(unit) | approach(field, unit, [foe], reach)
    if reached := bool(touching(field, places, [foe])):
        field.stand(unit, places)
    return reached
