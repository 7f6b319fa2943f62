"""Corrections to a unit: one field at a time, or all of them in a form."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from bot.rules.errors import Checking, Invalid, Stale, every_fault
from bot.rules.game import Column, Row
from bot.rules.names import counted
from bot.rules.sheet import YES_OR_NO, column_named
from bot.rules.unit import Unit
from bot.table import sheets
from bot.table.card import Card, bold, lines
from bot.table.state.documents import Holding
from bot.table.table import Table
from cogs.roster import picking
from cogs.ui.controls import Press, control, form, named_values
from cogs.ui.delivery import screen
from cogs.ui.delivery.components import FORM_VALUE
from cogs.ui.delivery.render import size
from cogs.ui.option_text import Suggestions
from cogs.ui.reply import Button, Field, Form, Reply
from cogs.ui.units import ownership, unit_card, unit_line

FORM_FIELDS = 5
MOST_CHANGES = 6
"""On a brief."""


def save(table: Table, before: Holding, after: Holding) -> list[Reply]:
    """Everyone gets the usual card for a unit in the open, even if it names a hidden one too."""
    changes = sheets.differences(table, before, after)
    table.roster.replace(after)
    in_full = _saved(table, before, after, changes)
    if before.hidden or after.hidden or not table.roster.secrets:
        return [in_full]
    secrets, table.roster.secrets = table.roster.secrets, {}
    if public := sheets.differences(table, before, after):
        return [_saved(table, before, after, public), replace(in_full, private=True)]
    table.roster.secrets = secrets
    return [in_full]


def _saved(
    table: Table, before: Holding, after: Holding, differences: Sequence[sheets.Difference]
) -> Reply:
    changes = list(map(str, differences))
    card = unit_card(table, after.unit)
    name = table.roster.holding(after.unit).unit.name
    title = f"Changed {name}" if changes else f"{name} is unchanged"
    if before.hidden and not after.hidden:  # Its earlier stats were nobody else's business.
        title, changes = f"Revealed {name}", []
    card = card.but(
        title=title, text="\n\n".join(filter(None, [lines(map(bold, changes)), card.text]))
    )
    now, more = table.roster.holding(after.unit), len(changes[MOST_CHANGES:])
    brief = Card(
        title=title,
        text=lines(
            screen.within(12, [*changes[:MOST_CHANGES], unit_line(table, now)], table.header.names),
            f"{counted(more, 'more change')} in Details." if more else "",
        ),
        footer=ownership(table, now),
    )
    return Reply(card.but(brief=brief), buttons=buttons(after.unit), whole_if_it_fits=True)


def buttons(unit: Unit) -> list[Button]:
    """For a unit's card."""
    return [choose_field.button("Change a field", unit.id)] if unit.id > 0 else []


def edited(table: Table, press: Press) -> Holding:
    holdings = table.roster.labels().values()
    holding = next((h for h in holdings if str(h.unit.id) == press.args[0]), None)
    if holding is None:
        raise Stale("That unit has left the roster.")
    table.roster.check_may_change(holding)
    return holding


def _sheet_form(table: Table, press: Press) -> Form:
    holding = edited(table, press)
    text = table.plain(as_lines(sheets.rows(table, holding)))
    if size(text) > FORM_VALUE:
        raise Invalid("field", f"{holding.unit.name} is too big for a form. Name a field.", "Side")
    pickers = (cell.field for cell in _usual_cells(table, holding))
    box = Field("sheet", "One field a line", text, long=True)
    return Form(f"Edit {holding.unit.name}", [*pickers, box])


def _usual_cells(table: Table, holding: Holding) -> list[picking.Cell]:
    names = (*table.games[holding.game].sheet.often, sheets.SIDE.name)
    columns = (sheets.find_column(table, holding, name) for name in names)
    cells = [cell for column in columns for cell in picking.cells(table, holding, column)]
    return cells[: FORM_FIELDS - 1]


@form("roster.edit", _sheet_form)
def edit_sheet(table: Table, press: Press, fields: Mapping[str, str]) -> list[Reply]:
    holding = edited(table, press)
    part = table.games[holding.game].sheet.part
    usual = _usual_cells(table, holding)
    with every_fault() as checking:
        rows = from_lines(fields["sheet"], sheets.columns(table, holding), part, checking)
        if len(rows) == len(sheets.rows(table, holding)):
            rows = picking.filled(rows, usual, fields)
        elif any(picking.changed(usual, fields)):
            with checking():
                raise Invalid("sheet", "You added or removed a model, so type the picks there too.")
        after = sheets.with_rows(table, holding, rows)
    return save(table, holding, after)


@control("roster.fields")
def choose_field(table: Table, press: Press) -> Reply:
    holding = edited(table, press)
    card = Card(
        title=f"Change {holding.unit.name}", text="Which field? These menus can be used again."
    )
    as_text = edit_sheet.button("All as text", holding.unit.id)
    return Reply(card, private=True, buttons=[*_field_options(table, holding), as_text])


def _field_options(table: Table, holding: Holding) -> Iterator[Button]:
    """A squad of more kinds than a form has room for takes several."""
    menus: dict[str, list[Button]] = {
        "Fields with choices": [],
        "Yes-or-no fields": [],
        "Fields to type": [],
    }
    for column in sheets.columns(table, holding):
        cells = picking.cells(table, holding, column)
        for first in range(0, len(cells), FORM_FIELDS):
            menu = "Fields with choices" if cells[0].field.choices else "Fields to type"
            menu = "Yes-or-no fields" if column.values == YES_OR_NO else menu
            label = f"{cells[first].field.label} onwards" if first else column.name
            args = (holding.unit.id, column.name, first)
            menus[menu].append(edit_field.button(label, *args, menu=menu, note=column.help))
    return chain.from_iterable(menus.values())


def _asked(table: Table, holding: Holding, press: Press) -> list[picking.Cell]:
    _, name, first = press.args
    cells = picking.cells(table, holding, sheets.find_column(table, holding, name), "value")
    if asked := cells[int(first) :][:FORM_FIELDS]:
        return asked
    raise Stale(f"{holding.unit.name} no longer has that field.")


def _field_form(table: Table, press: Press) -> Form:
    holding = edited(table, press)
    return Form(f"Edit {holding.unit.name}", [cell.field for cell in _asked(table, holding, press)])


@form("roster.field", _field_form)
def edit_field(table: Table, press: Press, fields: Mapping[str, str]) -> list[Reply]:
    holding = edited(table, press)
    rows = picking.filled(sheets.rows(table, holding), _asked(table, holding, press), fields)
    return save(table, holding, sheets.with_rows(table, holding, rows))


def as_lines(rows: Iterable[Row]) -> str:
    """A unit's rows for a form: one field a line."""
    return "\n\n".join(lines(f"{k}: {v}" for k, v in row.items()) for row in rows)


def from_lines(
    text: str, columns: Sequence[Column], part: str, checking: Checking
) -> list[dict[str, str]]:
    """Without the lines that are at fault."""
    rows: list[dict[str, str]] = [{}]
    for line in text.splitlines():
        with checking():
            for name, value in named_values(line, "sheet", "a field", "Side: Allies"):
                column = column_named(name, columns, "field", "field")
                if column == part and part in rows[-1]:
                    rows.append({})
                rows[-1][column] = value
    return rows


def _so_far(table: Table, options: Mapping[str, Any]) -> Holding:
    return table.roster.find_own(options.get("unit") or "")


def fields(table: Table, options: Mapping[str, Any]) -> Suggestions:
    return {column.name: column.help for column in sheets.columns(table, _so_far(table, options))}


def values(table: Table, options: Mapping[str, Any]) -> Suggestions:
    holding = _so_far(table, options)
    column = sheets.find_column(table, holding, options.get("field") or "")
    now = (table.plain(row.get(column.name, "")) for row in sheets.rows(table, holding))
    few = dict.fromkeys(sheets.values(table, holding, column), "")
    suggested = (few or {column.example: "for example"}) | dict.fromkeys(now, "now")
    return {value: note for value, note in suggested.items() if value}


def parts(table: Table, options: Mapping[str, Any]) -> Suggestions:
    holding = _so_far(table, options)
    part = table.games[holding.game].sheet.part
    return {row[part]: "" for row in sheets.rows(table, holding) if part}
