"""New units: from the library, or a player's own through a form."""

from collections.abc import Mapping, Sequence

from bot.rules import terms
from bot.rules.errors import every_fault
from bot.rules.names import listed, valid_name
from bot.rules.unit import Unit
from bot.table.card import Card, bold, lines
from bot.table.table import Table
from cogs.roster import editing, library, outfitting
from cogs.ui.controls import Press, form
from cogs.ui.delivery import screen
from cogs.ui.reply import Field, Form, Reply
from cogs.ui.units import ownership, unit_card
from cogs.ui.views import GAME_VIEWS

HIDDEN, OPEN = "hidden", "open"


def added(table: Table, units: Sequence[Unit]) -> Reply:
    first, *others = units
    holding, card = table.roster.holding(first), unit_card(table, first)
    names = listed(unit.name for unit in units)
    summary = GAME_VIEWS[holding.game].as_imported(table, first, bold(first.name))
    text = card.brief.text if card.brief else summary
    guesses, ignored = library.notes(table, holding.origin)
    card, remark = library.annotated(card, guesses, ignored), library.remark(guesses)
    rows = [*text.splitlines(), remark] if remark else text.splitlines()
    brief = Card(
        title=f"Added {len(units)} units, from {first.name} on" if others[1:] else f"Added {names}",
        text=lines(screen.within(12 if holding.origin else 13, rows, table.header.names)),
        footer=ownership(table, holding),
    )
    buttons = [] if others else [*outfitting.buttons(table, first), *editing.buttons(first)]
    return Reply(
        card.but(title=f"Added {names}", brief=brief), buttons=buttons, whole_if_it_fits=True
    )


def _new_unit_form(table: Table, press: Press) -> Form:
    view = GAME_VIEWS[press.args[0]]
    return Form(f"New unit: {view.game.title}", [Field("name", "Name"), *view.form])


@form("roster.new", _new_unit_form)
def new_unit(table: Table, press: Press, fields: Mapping[str, str]) -> Reply:
    game, secrecy = press.args
    view = GAME_VIEWS[game]
    name = "This unit"
    with every_fault() as checking:
        with checking():
            name = valid_name(fields["name"])
            table.roster.check_name(name, secrecy == HIDDEN)
        with terms.known(table.libraries.terms):
            unit = view.read_form(name, fields)
    return added(table, [table.roster.add(view.game, unit, hidden=secrecy == HIDDEN)])
