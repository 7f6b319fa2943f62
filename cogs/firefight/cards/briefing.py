"""The card before the first die: who will fire at whom, who cannot and why, and what is assumed."""

from collections.abc import Collection, Iterator, Sequence

from bot.rules.firefight.declarations.aims import doubtful_range
from bot.rules.firefight.hits.groups import why_not_to_ground
from bot.rules.firefight.targeting.lineup import GROUND, OPENING, Lineup, lineup_of
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Squad
from bot.rules.names import listed
from bot.table.card import Card, bold, lines
from bot.table.state.documents import OpenProcedure
from bot.table.table import Table
from cogs.firefight import wording
from cogs.firefight.cards import briefing_in_short, conditions
from cogs.firefight.cards import unit as unit_cards
from cogs.firefight.cards.fire_plans import barred_weapons, fire_plan, idle_models
from cogs.firefight.pictures import scenes
from cogs.firefight.pictures.legend import Legend
from cogs.firefight.pictures.map_picture import with_map
from cogs.ui.reply import Button, Reply


def _remarks(situation: Situation, unit: Squad) -> Iterator[str]:
    yield barred_weapons(unit, situation.settings)
    yield from unit_cards.damage(unit)
    if unit.gone_to_ground:
        yield "Startled up from the ground: -1 Initiative"
    yield conditions.own_cover(situation, unit)
    if not unit.is_vehicle and (why := why_not_to_ground(unit)):
        yield f"Cannot go to ground: {why}"
    if unseen := [e.name for e in situation.enemies_of(unit) if not situation.sees(unit.id, e.id)]:
        yield f"No line of sight to {listed(unseen)}"
    if inches := doubtful_range(situation, unit):
        yield f'{bold("Check:")} is a model at {inches:g}" within 2" of a friend within 6"?'
    lent = (loan.rule for loan in situation.loans if loan.to == unit.id)
    if rules := dict.fromkeys(
        [*unit_cards.army_rules(unit), *lent] if situation.army_rules else ()
    ):
        yield f"Army rules: {listed(rules)}"
    yield unit_cards.ignored(unit)


def card(lineup: Lineup, legend: Legend, down: Collection[int] = ()) -> Card:
    situation = lineup.situation
    turn = situation.turn if situation.turn in (camp.side for camp in situation.camps) else ""
    briefing = Card(
        title=f"Firefight: {conditions.versus(situation)}",
        text=lines(
            conditions.stated(situation),
            f"Turn: {turn}. The other side may wait to see its choice." if turn else "",
        ),
    )
    forces = {force.unit.id: force for force in lineup.forces}
    for unit in situation.units:
        force = forces[unit.id]
        fire = [*fire_plan(situation, force), *idle_models(situation, force)]
        briefing = briefing.plus(
            f"{legend.label(unit)} · {wording.strength(unit)}",
            lines(
                "Gone to ground: no shots" if unit.id in down else fire, _remarks(situation, unit)
            ),
        )
    briefing = briefing.plus("Staying out", conditions.staying_out(situation), essential=True)
    return briefing.plus("This table's settings", conditions.house_rules(situation.settings))


def reply(
    table: Table, situation: Situation, record: OpenProcedure, buttons: Sequence[Button], room: int
) -> Reply:
    """`room` is the lines of the screen that are left for the brief's text."""
    lineup, legend = lineup_of(situation), Legend.of_fight(table, situation)
    down = [unit for unit in situation.units if record.answer_of(unit.id, OPENING) == GROUND]
    declared = lines(f"{unit.name} has gone to ground." for unit in down)
    ids = [unit.id for unit in down]
    briefing = card(lineup, legend, ids).plus("Declared", declared, essential=True)
    brief = briefing_in_short.text(lineup, ids, legend.label, room, table.header.names)
    plain = Reply(briefing.in_short(briefing.title, brief), buttons=buttons)
    return with_map(plain, scenes.before(lineup, legend)) if situation.on_map else plain
