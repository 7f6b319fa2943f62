"""What an import read, guessed and ignored."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from bot.files.entries import Entry, Fault, spelled_out
from bot.files.importing import Plan
from bot.rules.names import counted, listed
from bot.rules.unit import Unit
from bot.table.card import Card, bold, code, lines, player
from bot.table.state.documents import Holding
from bot.table.table import Table
from cogs.ui.delivery import screen
from cogs.ui.views import GAME_VIEWS

LEFT_OUT, CLASHES, GUESSED = "Left out", "Names taken", "Guessed"
READ, GUNS, IGNORED = "Read", "Guns", "Ignored"
ROOM = {LEFT_OUT: 600, CLASHES: 400, GUESSED: 1200, READ: 1900, GUNS: 450, IGNORED: 350}
"""Characters for each section, which also gets what those above leave. The rest is attached."""
BRIEF_LINES = 12


def preview(plan: Plan, corrected: int | None = None) -> Card:
    """If the entry that was just `corrected` is still at fault, the brief is of that alone."""
    units = [arrival.placed for arrival in plan.arrivals]
    leaving = f", leaving {len(plan.faulty)} out" if plan.faulty else ""
    title = f"Import {_size(units)}{leaving}?" if units else "No unit can be imported yet"
    card = Card(title=title, text=f"From {plan.reading.source}.", tone="waiting")
    read = [_unit(plan, a.entry, a.placed, a.owner) for a in plan.arrivals]
    card = _with_sections(card, plan, {CLASHES: list(_clashes(plan)), READ: read})
    advice = "Nothing has changed yet. Correct a unit here, or later with /roster edit."
    card = card.footnote(advice if units else "Correct it here, or fix the file and send it again.")
    if corrected is not None and corrected in plan.faulty:
        entry = plan.faulty[corrected]
        faults = (_placed(_where(plan.table, entry, f), f.problem) for f in _each(entry))
        brief = Card(title=title, text=lines(f"{LEFT_OUT}: {bold(_name(entry))}", faults))
    else:
        brief = Card(title=title, text=_in_short(plan, units, list(_clashes(plan))))
    return card.but(brief=brief.footnote("Nothing has changed yet."))


def imported(plan: Plan, placed: Sequence[Holding]) -> Card:
    units = [holding.unit for holding in placed]
    pairs = list(zip(plan.arrivals, placed, strict=True))
    replaced = [h.unit.name for a, h in pairs if a.namesake and a.namesake.key == h.key]
    text = lines(
        f"From {plan.reading.source}.", f"Replaced {listed(replaced)}." if replaced else ""
    )
    card = Card(title=f"Imported {_size(units)}", text=text)
    read = [_unit(plan, a.entry.but(hidden=h.hidden), h.unit, h.owner) for a, h in pairs]
    card = _with_sections(card, plan, {READ: read})
    card = card.footnote("/roster edit corrects a unit. /table undo takes the whole import back.")
    text = _in_short(plan, units, [], replaced)
    return card.but(
        brief=Card(title=card.title, text=text, footer="/table undo takes it all back.")
    )


def _in_short(
    plan: Plan, units: Sequence[Unit], clashes: Sequence[str], replaced: Sequence[str] = ()
) -> str:
    """Doubts first, a row for each kind: its first, and how many more the details have."""
    left_out = [
        _placed([bold(_name(entry)), *_where(plan.table, entry, fault)], fault.problem)
        for entry in plan.faulty.values()
        for fault in _each(entry)
    ]
    doubts = {LEFT_OUT: left_out, CLASHES: clashes, GUESSED: list(_guesses(plan))}
    nouns = {LEFT_OUT: ("fault",), CLASHES: ("clash", "clashes"), GUESSED: ("guess", "guesses")}
    kinds = sum(map(bool, doubts.values()))
    each = 3 if kinds == 1 else 1
    more = [counted(len(items[each:]), *nouns[t]) for t, items in doubts.items() if items[each:]]
    if ignored := _ignored(plan):
        more.append(f"{len(ignored)} ignored")
    rows = [
        item if index else f"{bold(f'{title}:')} {item}"
        for title, items in doubts.items()
        for index, item in enumerate(items[:each])
    ]
    rest = {
        "Already in play": list(_worn(plan, units)),
        "Not here yet, so yours": plan.absent,
        "Replaced": replaced,
        READ: [u.name for u in units],
    }
    rows += [f"{bold(f'{title}:')} {_first_few(names)}" for title, names in rest.items() if names]
    tail = f"More in Details: {', '.join(more)}." if more else "Details has every stat."
    return lines(screen.within(BRIEF_LINES - 2, rows, plan.table.header.names), tail)


def _worn(plan: Plan, units: Sequence[Unit]) -> Iterator[str]:
    """Those whose line in a list would differ at the start of a game."""
    for arrival, unit in zip(plan.arrivals, units, strict=True):
        view = GAME_VIEWS[arrival.entry.game]
        fresh = view.game.at_full_strength(unit)
        if fresh != unit and (line := view.unit_line(plan.table, unit)) != view.unit_line(
            plan.table, fresh
        ):
            yield f"{unit.name} ({line})"


def _first_few(names: Iterable[str], most: int = 3) -> str:
    names = list(names)
    return listed([*names[:most], f"{len(names) - most} more"] if names[most:] else names)


def _size(units: Sequence[Unit]) -> str:
    size, models = counted(len(units), "unit"), sum(unit.model_count for unit in units)
    return f"{size} of {models} models" if models > len(units) else size


def _with_sections(card: Card, plan: Plan, more: Mapping[str, list[str]]) -> Card:
    sections = {
        LEFT_OUT: [
            _fault(plan.table, e, fault) for e in plan.faulty.values() for fault in _each(e)
        ],
        GUESSED: list(_guesses(plan)),
        GUNS: _guns(plan),
        IGNORED: _ignored(plan),
    } | dict(more)
    overflow, room = [], 0
    for title, share in ROOM.items():
        items = sections.get(title, [])
        shown = _fitting(items, room + share)
        room += share - sum(len(item) + 2 for item in shown)
        rest = items[len(shown) :]
        text = "; ".join(shown) if title == IGNORED else lines(shown)
        if rest:
            text = lines(text, f"{len(rest)} more in the attached file.")
            overflow.append(lines(f"{title}, continued", rest))
        card = card.plus(title, text)
    if plan.absent:
        note = f"Not at this table yet: {listed(plan.absent)}. Their units go to you, and "
        card = card.but(text=lines(card.text, f"{note}{code('/roster edit owner:')} hands one on."))
    return card.but(detail="\n\n".join(overflow))


def _fitting(items: Sequence[str], room: int) -> Sequence[str]:
    for index, item in enumerate(items):
        room -= len(item) + 2
        if room < 0:
            return items[:index]
    return items


def _each(entry: Entry) -> tuple[Fault, ...]:
    return (entry.fault, *entry.fault.others) if entry.fault else ()


def _name(entry: Entry) -> str:
    return entry.name or "A unit with no name"


def _where(table: Table, entry: Entry, fault: Fault) -> list[str]:
    columns = table.games[entry.game].sheet.columns
    column = next((spelled_out(c) for c in columns if c.name == fault.column), fault.column)
    where = list(entry.places[fault.row or 0 :][:1])
    return [*where, f"column {column}" if entry.places else column] if column else where


def _placed(where: Sequence[str], problem: str) -> str:
    return f"{', '.join(where)}: {problem}" if where else problem


def _fault(table: Table, entry: Entry, fault: Fault) -> str:
    """`Rhino, row 6, column Armour: A spreadsheet made it a date.`"""
    example = f" Example: {code(fault.example)}" if fault.example else ""
    return _placed([bold(_name(entry)), *_where(table, entry, fault)], fault.problem + example)


def _clashes(plan: Plan) -> Iterator[str]:
    for arrival in plan.clashes:
        assert arrival.namesake is not None
        mine = arrival.namesake.owner == plan.table.actor
        whose = "yours" if mine else f"owned by {player(arrival.namesake.owner)}"
        choice = ", unless you replace it" if plan.may_replace(arrival) else ""
        yield f"{bold(arrival.entry.name)} ({whose}): the new one is {arrival.unit.name}{choice}."


def _guesses(plan: Plan) -> Iterator[str]:
    yield from plan.reading.guesses
    for arrival in plan.arrivals:
        if arrival.doubts:
            yield f"{bold(arrival.unit.name)}: {' '.join(arrival.doubts)}"


def _ignored(plan: Plan) -> list[str]:
    of_units = (what for arrival in plan.arrivals for what in arrival.entry.ignored)
    return list(dict.fromkeys((*plan.reading.ignored, *of_units)))


def _unit(plan: Plan, entry: Entry, unit: Unit, owner: int) -> str:
    table = plan.table
    notes = [entry.side] if entry.side else []
    if entry.hidden:
        notes.append("hidden")
    if owner != table.actor and entry.side != table.plain(player(owner)):
        notes.append(f"owned by {player(owner)}")
    name = bold(unit.name) + (f" ({', '.join(notes)})" if notes else "")
    return GAME_VIEWS[entry.game].as_imported(table, unit, name)


def _guns(plan: Plan) -> list[str]:
    profiles = (GAME_VIEWS[a.entry.game].weapon_profiles(a.unit) for a in plan.arrivals)
    return list(dict.fromkeys(chain.from_iterable(profiles)))
