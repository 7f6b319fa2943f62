"""`terrain`, `objective`, `power` and `status`."""

from dataclasses import replace

from bot.rules.errors import Illegal, Invalid
from bot.rules.firefight.board.terrain import Objective
from bot.rules.firefight.declarations import scenery
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.units.army_rules.powers import POWERS
from bot.rules.names import look_up, valid_name
from bot.table.card import Card, lines
from bot.table.table import Table
from cogs.firefight import battlefield, mapping, wording
from cogs.firefight.battle import standing
from cogs.firefight.battle import turn as turns
from cogs.firefight.cards.fitting import fullest
from cogs.ui.reply import Reply

_ROOM = 15


def with_the_map(table: Table, reply: Reply) -> Reply:
    units = table.roster.units(FIREFIGHTS)
    if not (focus := mapping.everything(table, units)):
        return reply
    return replace(reply, refine=mapping.mapped(table, reply.card, units, focus).refine)


def terrain(
    table: Table,
    name: str,
    sizes: dict[str, float | None],
    cover: str | None,
    kind: str | None,
    *,
    remove: bool,
) -> Reply:
    battle = battlefield.battle(table)
    if remove:
        areas, card = (
            scenery.without_piece(battle.terrain, name, "terrain"),
            Card(title=f"Removed {name}"),
        )
    else:
        area = scenery.area_of(name, scenery.named(name, battle.terrain), sizes, cover, kind)
        scenery.check_on_table(*area.shape.centre, table.settings.of(FIREFIGHTS))
        text = "A unit with half its models in it has that cover. Line of sight is your word."
        areas = scenery.with_piece(battle.terrain, area)
        card = Card(title=wording.area(area), text=text if area.cover else "")
    turns.remember(table, battle.but(terrain=areas))
    return with_the_map(table, Reply(card))


def objective(
    table: Table, name: str, x: float | None, y: float | None, holder: str | None, *, remove: bool
) -> Reply:
    battle = battlefield.battle(table)
    if remove:
        markers, title = (
            scenery.without_piece(battle.objectives, name, "objective"),
            f"Removed {name}",
        )
    else:
        if (x is None) != (y is None):
            raise Invalid("x" if x is None else "y", "Give both x and y, or neither.", "x:14 y:21")
        marker = scenery.named(name, battle.objectives) or Objective(name=valid_name(name))
        if x is not None and y is not None:
            scenery.check_on_table(x, y, table.settings.of(FIREFIGHTS))
            marker = marker.but(at=(x, y))
        if holder and marker.at:
            raise Invalid(
                "held_by", f"{marker.name} is on the map, so Umpire measures who holds it."
            )
        marker = marker.but(
            holder=turns.in_the_open(table, holder, "held_by").id if holder else None
        )
        markers, title = (
            scenery.with_piece(battle.objectives, marker),
            f"Objective {wording.objective(marker)}",
        )
    turns.remember(table, battle.but(objectives=markers))
    return with_the_map(
        table, Reply(Card(title=title, text=lines(standing.scoreboard(turns.now(table)))))
    )


def power(table: Table, name: str, typed: str, *, remove: bool) -> Reply:
    """Anyone's unit may be given one, since Doom is put on an enemy. Players roll any test."""
    unit = turns.in_the_open(table, name)
    chosen = look_up(typed, {each: each for each in POWERS}, "power", "power or order")
    steps, had = POWERS[chosen].steps, unit.powers.count(chosen)
    if remove and not had:
        raise Illegal(f"{unit.name} does not have {chosen}.")
    if not remove and had == len(steps):
        raise Illegal(f"{unit.name} can gain nothing more from {chosen}.")
    table.roster.check_free(unit)
    powers = (
        tuple(each for each in unit.powers if each != chosen) if remove else (*unit.powers, chosen)
    )
    table.roster.write_back(unit.but(powers=powers))
    if remove:
        return Reply(Card(title=f"{unit.name} loses {chosen}"))
    return Reply(
        Card(title=f"{unit.name} has {chosen}", text=f"{steps[had].words}, {POWERS[chosen].lasts}.")
    )


def status(table: Table) -> Reply:
    turn = turns.now(table)
    if not turn.units:
        raise Illegal("There are no Warhammer 40,000 units here. Add some with /roster add.")
    score, rest = list(standing.scoreboard(turn)), list(standing.loose_ends(turn))
    note = "" if turn.battle.is_over else "The score is as if the game ended now."
    card = Card(title=standing.clock(turn), text=lines(score, rest), footer=note)
    brief = fullest(
        _ROOM, table.header.names, [*score, *rest], score, [score[0], "Details has the rest."]
    )
    return with_the_map(table, Reply(card.but(brief=card.but(text=brief)), whole_if_it_fits=True))
