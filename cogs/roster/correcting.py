"""The form that corrects one unit of a file before it is imported."""

from collections.abc import Mapping

from bot.files.entries import Entry, Fault, checked, label, spelled_out, with_secrecy
from bot.rules.game import AnyGame, Column
from bot.table.sheets import HIDDEN, NAME, SIDE
from cogs.roster.editing import as_lines, from_lines
from cogs.ui.render import FORM_VALUE, size
from cogs.ui.reply import Field, Form

DECLINED = "You left it out."


def form_for(entry: Entry, game: AnyGame) -> Form:
    """The name, the one cell that is at fault, and every other cell if they fit."""
    fields = [Field("name", "Name (clear it to leave the unit out)", entry.name, required=False)]
    if faulty := _faulty_cell(entry, game):
        row, column = faulty
        whose = entry.rows[row].get(game.sheet.part)
        title = spelled_out(column) + (f" of {whose}" if whose else "")
        text = entry.rows[row].get(column.name, "")
        fields.append(Field("value", title, text, column.example, required=False))
    own = {SIDE.name: entry.side, HIDDEN.name: "yes" if entry.hidden else "no"}
    text = as_lines([own, *entry.rows])
    if size(text) > FORM_VALUE:
        text = as_lines([own, *({k: v for k, v in row.items() if v} for row in entry.rows)])
    if size(text) <= FORM_VALUE:
        fields.append(Field("sheet", "One field a line", text, long=True))
    return Form(f"Correct {entry.name}", fields)


def _faulty_cell(entry: Entry, game: AnyGame) -> tuple[int, Column] | None:
    fault = entry.fault
    if fault is None or fault.row is None:
        return None
    return next(((fault.row, c) for c in game.sheet.columns if c.name == fault.column), None)


def corrected(entry: Entry, game: AnyGame, fields: Mapping[str, str]) -> Entry:
    """The player has seen what was guessed, so it is a guess no more."""
    if not fields["name"]:
        return entry.but(fault=Fault(problem=DECLINED), unit=None)
    new = entry.but(name=label(fields["name"]), guesses=(), fault=None)
    rows = [dict(row) for row in entry.rows]
    if "sheet" in fields:
        rows = from_lines(
            fields["sheet"], (NAME, SIDE, HIDDEN, *game.sheet.columns), game.sheet.part
        )
        own = {c: row.pop(c.name) for row in rows for c in (NAME, SIDE, HIDDEN) if c.name in row}
        new = new.but(name=label(own.get(NAME, new.name)), side=label(own.get(SIDE, entry.side)))
        new = with_secrecy(new, own[HIDDEN]) if HIDDEN in own else new
    same_rows = len(rows) == len(entry.rows)
    if (faulty := _faulty_cell(entry, game)) and same_rows:
        row, column = faulty
        if fields["value"] != entry.rows[row].get(column.name, ""):
            rows[row][column.name] = fields["value"]
    return checked(new.but(rows=tuple(rows), places=entry.places if same_rows else ()), game)[0]
