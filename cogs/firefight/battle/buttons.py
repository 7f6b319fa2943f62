"""What a player is likely to want next, and the defender's word on cover."""

from collections.abc import Mapping
from dataclasses import replace

from bot.rules.errors import Stale
from bot.rules.firefight.battle.assault.phase import is_due
from bot.rules.firefight.battle.procedure import looked_at
from bot.rules.firefight.battle.situation import ASSAULT, MOVEMENT, Shot, Turn
from bot.rules.firefight.charts import COVER
from bot.rules.firefight.declarations.words import parse_save
from bot.table.card import player
from bot.table.procedures import AnyProgress
from bot.table.table import Table
from cogs.firefight.battle import forms, giving
from cogs.firefight.battle import turn as turns
from cogs.ui import questions
from cogs.ui.controls import Press, control, form
from cogs.ui.reply import Button, Choice, Field, Form, Reply

_LABELS = {"move": "Move", "shoot": "Shoot", "charge": "Charge", "consolidate": "Consolidate"}
_AS_MEASURED = "as shown"
_MOST = 3


def next_steps(table: Table, turn: Turn) -> list[Button]:
    """The likeliest first. The last is always the way on."""
    if turn.battle.is_over or turn.is_practice:
        return []
    if turn.battle.first_turn is None:
        return [forms.orders.button(_LABELS[sort], sort, 0) for sort in ("move", "shoot")]
    field = looked_at(turn)
    has_moved = any(deeds.inches for deeds in turn.battle.deeds.values())
    sorts = ["shoot", "move"] if has_moved or turn.phase != MOVEMENT else ["move", "shoot"]
    sorts = ["consolidate", *(sorts if turn.phase == MOVEMENT else sorts[:1]), "charge"]
    steps = [
        forms.orders.button(_LABELS[s], s, 0)
        for s in sorts
        if any(forms.able(field, s, field.living))
    ][:_MOST]
    if is_due(field):
        steps.insert(
            0 if turn.phase == ASSAULT and not steps else len(steps),
            fight.button("Fight", turn.number),
        )
    else:
        steps.append(end_turn.button("End turn", turn.number))
    return [replace(steps[0], style="primary"), *steps[1:]]


def _still(table: Table, press: Press) -> Turn:
    turn = turns.now(table)
    if turn.number != int(press.args[0]):
        raise Stale("That turn is over. /battle status has this one's buttons.")
    return turn


@control("battle.fight")
def fight(table: Table, press: Press) -> Reply:
    _still(table, press)
    return giving.fight(table)


@control("battle.end")
def end_turn(table: Table, press: Press) -> Reply:
    """For the side whose turn it is. Anyone else goes by `/table next`, which says whose it was."""
    turns.check_plays_for(table, _still(table, press).side, "This turn")
    return giving.end(table, table.turns.plan("turn"))


def before_the_dice(progress: AnyProgress) -> list[Button]:
    record, shots = progress.record, _shots(progress.situation)
    pages = range(0, len(shots), forms.PAGE)
    return [
        cover.button(
            f"Cover {first // forms.PAGE + 1}" if len(pages) > 1 else "Cover",
            record.id,
            record.revision,
            first,
        )
        for first in pages
    ]


def _shots(turn: Turn) -> list[int]:
    return [index for index, order in enumerate(turn.orders) if isinstance(order, Shot)]


def _cover_form(table: Table, press: Press) -> Form:
    record = questions.opened(table, press)
    table.procedures.check_may_dispute(record)
    turn, first = Turn.model_validate(record.situation), int(press.args[2])
    names = {unit.id: unit.name for unit in turn.units}
    saves = [Choice(f"{save}+", note=", ".join(terrain)[:100]) for save, terrain in COVER.items()]
    choices = [
        Choice(_AS_MEASURED, note="By the map's terrain, if any"),
        Choice("none"),
        *saves,
        Choice("2+"),
    ]
    boxes = []
    for index in _shots(turn)[first : first + forms.PAGE]:
        order = turn.orders[index]
        assert isinstance(order, Shot)
        now = _AS_MEASURED if order.cover is None else f"{order.cover}+" if order.cover else "none"
        note = f"Against {names[order.unit]}"
        boxes.append(
            Field(f"shot_{index + 1}", names[order.target], now, choices=choices, note=note)
        )
    return Form("The targets' cover", boxes)


@form("battle.cover", _cover_form)
def cover(table: Table, press: Press, fields: Mapping[str, str]) -> Reply:
    record = questions.opened(table, press)
    turn = Turn.model_validate(record.situation)
    orders = list(turn.orders)
    for key, text in fields.items():
        index = int(key.removeprefix("shot_")) - 1
        if isinstance(order := orders[index], Shot):
            orders[index] = order.but(
                cover=None if text == _AS_MEASURED else parse_save(text, key) or 0
            )
    progress = table.procedures.amend(record, turn.but(orders=tuple(orders)))
    return replace(
        questions.report(table, progress), chosen=f"{player(table.actor)} changed the cover."
    )
