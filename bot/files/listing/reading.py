"""A whole listing. Every row becomes a unit, or is reported."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from bot.files.limits import Deadline
from bot.files.listing import grid, guns, men, naming, nations, ordnance, vehicles, weapons
from bot.files.listing.grid import Form, Grid, Record
from bot.files.listing.nations import Nationality
from bot.files.listing.row import LONGEST_CELL, Draft, NoUnit, Row
from bot.rules.duel.sheet.rows import SHEET
from bot.rules.duel.units.combatants import Armed, DuelUnit
from bot.rules.errors import Invalid, abridged, faults_of, quoted
from bot.rules.names import LONGEST_NAME, clean, listed

_NO_HEADER = "Under no listing's header, or in a hidden tab"
_NAMING = ("name", "counter", "values", "piece")
_NEEDED = {
    Form.VEHICLES: (
        "size ot cs gt rof_ife breakdown intensive_fire bmg cmg aamg sa ammunition "
        "smoke_depletion smoke_discharger transport overrides"
    ),
    Form.ORDNANCE: "breakdown range target_size special overrides",
    Form.MMC: "assault_fire smoke elr self_rally assault_engineer",
    Form.SMC: "wounded",
    Form.SW: "breakdown repair",
}


class Listed(NamedTuple):
    unit: DuelUnit
    nation: str
    """As the listing has it, so `Hungarian` where the unit's is minor. Empty if it has none."""
    notes: tuple[str, ...]
    """Each guess, and whatever the row says that the unit does not hold."""


class Listing(NamedTuple):
    units: list[Listed]
    unread: list[tuple[str, str]]
    """A name or a row, and why. Rows that are not meant as units come last, several together."""


def is_listing(data: bytes) -> bool:
    try:
        return grid.has_header(data)
    except Invalid:
        return False


def read_listing(filename: str, data: bytes) -> Listing:
    """Raises `Invalid` for the whole file."""
    deadline = Deadline()
    drafts, units, unread = list[Draft](), list[Listed](), list[tuple[str, str]]()
    others = defaultdict(list)
    for each in grid.read(data, deadline):
        for record, outcome in _outcomes(each, filename, deadline):
            if isinstance(outcome, NoUnit):
                others[record.tab, str(outcome)].append(record.number)
            elif isinstance(outcome, Invalid):
                unread.append((_label(record), " ".join(map(_reason, faults_of(outcome)))))
            else:
                drafts.append(outcome[0])
                units.append(outcome[1])
    for place, name in enumerate(naming.told_apart(drafts)):
        units[place] = units[place]._replace(unit=units[place].unit.but(name=name))
    unread += [(_place(tab, rows), f"{why}.") for (tab, why), rows in others.items()]
    return Listing(units, unread)


def _outcomes(
    each: Grid, filename: str, deadline: Deadline
) -> Iterator[tuple[Record, tuple[Draft, Listed] | NoUnit | Invalid]]:
    if each.form is None:
        yield from ((record, NoUnit(_NO_HEADER)) for record in each.records)
        return
    rows = []
    for record in each.records:
        deadline.check()
        if max(map(len, record.cells.values())) > LONGEST_CELL:
            yield record, Invalid("", f"A cell has more than {LONGEST_CELL} characters.")
        elif (row := Row(record)).peek("count").text != "#":  # The second header.
            rows.append((record, row, nations.stated(row, each.form)))
    usual = nations.usual((code for *_, code in rows), filename)
    lacking = [column for column in _NEEDED[each.form].split() if column not in each.columns]
    for place, (record, row, code) in enumerate(rows, 1):
        deadline.check()
        if lacking:
            row.note(f"The file has no column {listed(lacking, 'or')}. Taken as blank.")
        whose = nations.nationality(row, code, usual)
        back = rows[place][1] if place < len(rows) else None
        try:
            yield record, _unit(row, _draft(each.form, row, whose, back), whose)
        except (NoUnit, Invalid) as error:
            yield record, error


def _draft(form: Form, row: Row, whose: Nationality, back: Row | None) -> Draft:
    if form is Form.SW:
        return weapons.draft(row, whose, back)
    readers = {
        Form.VEHICLES: vehicles.draft,
        Form.ORDNANCE: ordnance.draft,
        Form.MMC: men.multi_man,
        Form.SMC: men.single_man,
    }
    return readers[form](row, whose)


def _unit(row: Row, draft: Draft, whose: Nationality) -> tuple[Draft, Listed]:
    name = naming.plain(draft.name)
    if len(draft.name) >= LONGEST_NAME:
        row.note(f"Its whole name is {draft.name}.")
    unit = SHEET.read(name, [draft.cells | {"Nation": whose.nation or ""}])
    for gap in guns.gaps(unit) if isinstance(unit, Armed) else ():
        row.note(gap)
    return draft._replace(name=name), Listed(unit, whose.name, row.notes())


def _reason(fault: Invalid) -> str:
    return f"{fault.option}: {fault.problem}" if fault.option else fault.problem


def _label(record: Record) -> str:
    row = Row(record._replace(cells={c: record.cells.get(c, "")[:LONGEST_CELL] for c in _NAMING}))
    name = next(filter(None, (row.peek(column).shown for column in _NAMING)), "")
    place = _place(record.tab, [record.number])
    return f"{abridged(name, LONGEST_NAME)} ({place})" if name else place


def _place(tab: str, numbers: Iterable[int]) -> str:
    """`row 7`, or `rows 3, 5-9`."""
    grouped = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in grouped]
    spans = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    rows = f"row {spans}" if spans.isdigit() else f"rows {spans}"
    return f"{rows} of {quoted(clean(tab))}" if tab else rows
