"""[Size and weapons]: the picker for a unit whose library gives its options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.files.catalogue import muster, picker
from bot.files.catalogue.picker import Question
from bot.files.catalogue.recipe import RECIPE, Picks, Recipe
from bot.files.entries import Entry, checked
from bot.rules.errors import Invalid, Stale, abridged
from bot.rules.names import listed
from bot.rules.unit import Unit
from bot.table import sheets
from bot.table.card import Card, lines
from bot.table.state.documents import Holding, Origin
from bot.table.table import Table
from cogs.roster import editing, library
from cogs.ui.controls import Press, form, token
from cogs.ui.delivery import screen
from cogs.ui.delivery.layout import MENU_OPTIONS
from cogs.ui.reply import Button, Choice, Field, Form, Reply
from cogs.ui.units import ownership, unit_card
from cogs.ui.views import GAME_VIEWS

AFRESH = "Sending this undoes the unit's edits, losses and place on the map."


@dataclass(frozen=True)
class _Outfit:
    holding: Holding
    origin: Origin
    recipe: Recipe

    @property
    def pages(self) -> dict[str, Sequence[Question]]:
        """By a token of what each asks, so that a form is never read as another's answers."""
        asked, size = picker.questions(self.recipe, self.origin.picks), editing.FORM_FIELDS
        pages = (asked[first : first + size] for first in range(0, len(asked), size))
        return {token(*(question.key for question in page)): page for page in pages}

    def entry(self, table: Table, picks: Picks) -> Entry:
        game = table.games[self.holding.game]
        entry, _ = checked(muster.entry(self.holding.unit.name, self.recipe, picks), game)
        if fault := entry.fault:
            raise Invalid(fault.column, fault.problem)
        return entry

    def unit(self, table: Table, entry: Entry) -> Unit:
        old = self.holding.unit
        unit = entry.built(table.games[self.holding.game]).but(id=old.id, side=old.side)
        return unit.linked({link: getattr(old, link) for link in old.links})


def _outfit(table: Table, holding: Holding) -> _Outfit | None:
    stock = table.libraries.copied(holding.origin)
    if not (holding.origin and stock and stock.recipe):
        return None
    return _Outfit(holding, holding.origin, RECIPE.validate_json(stock.recipe))


def buttons(table: Table, unit: Unit) -> list[Button]:
    """The first page has a button, and any others a menu."""
    outfit = _outfit(table, table.roster.holding(unit))
    if not (pages := list(outfit.pages.items()) if outfit else []):
        return []
    more = [
        choose.button(
            f"More choices {number}",
            unit.id,
            key,
            menu="More choices",
            note=listed(abridged(question.label, 30) for question in page),
        )
        for number, (key, page) in enumerate(pages[1 : MENU_OPTIONS + 1], 1)
    ]
    return [choose.button("Size and weapons", unit.id, pages[0][0]), *more]


def _asked(table: Table, press: Press) -> tuple[_Outfit, Sequence[Question]]:
    holding = editing.edited(table, press)
    if (outfit := _outfit(table, holding)) is None:
        raise Stale("Its library has changed since. Add the unit again, or use /roster edit.")
    if (page := outfit.pages.get(press.args[1])) is None:
        raise Stale(f"Its choices have changed. /roster show unit:{holding.unit.name} has them.")
    return outfit, page


def _form(table: Table, press: Press) -> Form:
    outfit, page = _asked(table, press)
    fields = [
        Field(
            question.key,
            question.label,
            "\n".join(question.picked),
            required=question.required,
            choices=[Choice(name) for name in question.choices],
            several=question.several,
            note=question.note,
        )
        for question in page
    ]
    if outfit.unit(table, outfit.entry(table, outfit.origin.picks)) != outfit.holding.unit:
        fields[0] = replace(fields[0], note=AFRESH)
    return Form(outfit.holding.unit.name, fields)


@form("roster.outfit", _form)
def choose(table: Table, press: Press, fields: Mapping[str, str]) -> Reply:
    outfit, page = _asked(table, press)
    picks = picker.answered(outfit.recipe, outfit.origin.picks, page, fields)
    entry, before = outfit.entry(table, picks), outfit.holding
    after = before.but(unit=outfit.unit(table, entry), origin=outfit.origin.but(picks=picks))
    changes = list(map(str, sheets.differences(table, before, after)))
    table.roster.replace(after)
    unit, points = after.unit, muster.points(outfit.recipe, picks)
    title = f"Changed {unit.name}" if changes else f"{unit.name} is unchanged"
    title += f": {points:g} points" if points else ""
    ignored = [what for what in entry.ignored if what not in unit.ignored]
    card = library.annotated(unit_card(table, unit), entry.guesses, ignored)
    summary = GAME_VIEWS[after.game].as_imported(table, unit, "").splitlines()
    rows = [*summary, *filter(None, [library.remark(entry.guesses)])]
    brief = Card(
        title=title,
        text=lines(screen.within(11, rows, table.header.names)),
        footer=ownership(table, after),
    )
    card = card.but(title=title, brief=brief).plus("Changed", lines(changes))
    return Reply(card, buttons=[*buttons(table, unit), *editing.buttons(unit)])
