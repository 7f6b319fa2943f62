"""New units: from the library, or a player's own through a form."""

from collections.abc import Mapping, Sequence

from bot.rules.names import listed, valid_name
from bot.rules.unit import Unit
from bot.table.table import Table
from cogs.ui.controls import Press, form
from cogs.ui.reply import Field, Form, Reply
from cogs.ui.units import unit_card
from cogs.ui.views import GAME_VIEWS

HIDDEN, OPEN = "hidden", "open"


def added(table: Table, units: Sequence[Unit]) -> Reply:
    card = unit_card(table, units[0])
    return Reply(card.but(title=f"Added {listed(unit.name for unit in units)}"))


def _new_unit_form(table: Table, press: Press) -> Form:
    view = GAME_VIEWS[press.args[0]]
    return Form(f"New unit: {view.game.title}", [Field("name", "Name"), *view.form])


@form("roster.new", _new_unit_form)
def new_unit(table: Table, press: Press, fields: Mapping[str, str]) -> Reply:
    game, secrecy = press.args
    view = GAME_VIEWS[game]
    unit = view.read_form(valid_name(fields["name"]), fields)
    return added(table, [table.roster.add(view.game, unit, hidden=secrecy == HIDDEN)])
