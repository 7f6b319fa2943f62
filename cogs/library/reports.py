"""What a library holds, and what could not be read, was guessed or is missing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from bot.rules.names import counted, fold, listed, look_up
from bot.table.card import Card, bold, code, lines
from bot.table.libraries.documents import Volume
from bot.table.libraries.shelf import Item, Shelf
from bot.table.table import Table
from cogs.ui.delivery import screen
from cogs.ui.option_text import Suggestions

MISSING, LEFT_OUT, RENAMED, NOTED = "Missing", "Left out", "Names taken", "Notes"
MOST_ROWS, MOST_OPENED = 400, 1000
"""In one section; and units whose notes are unpacked for one card."""
BRIEF_LINES = 13


@dataclass
class Outcome:
    """Of one upload."""

    library: str = ""
    keys: list[str] = field(default_factory=list)
    """Of the files that it added."""
    again: list[str] = field(default_factory=list)
    """Of the stored files that were read again, with a new one."""
    replaced: Mapping[str, str] = field(default_factory=dict)
    """The library that each older copy was in, by key."""
    refused: list[tuple[str, str]] = field(default_factory=list)
    """A file, and why."""


def names(table: Table, _: Mapping[str, Any]) -> Suggestions:
    units = Counter(item.library for item in table.libraries.items)
    weapons: dict[str, set[str]] = {}
    for volume in table.libraries.volumes:
        weapons.setdefault(volume.library, set()).update(map(fold, volume.terms))
    return {
        name: counted(len(terms), "weapon name")
        if terms and not units[name]
        else counted(units[name], "unit")
        for name, terms in weapons.items()
    }


def every(table: Table) -> Card:
    shelf, held = table.libraries, names(table, {})
    wanting = {volume.library for volume in shelf.volumes if volume.lacks}
    rows = [
        f"{bold(name)}: {n}{', lacks a file' if name in wanting else ''}"
        for name, n in held.items()
    ]
    built_in = sum(len(game.library) for game in table.games.values())
    return Card(
        title=counted(len(held), "library", "libraries") if held else "No libraries are added yet",
        text=lines(rows, f"Built in: {built_in} units"),
        footer="/library search finds a unit." if held else "A manager can use /library add.",
    )


def one(table: Table, typed: str) -> Card:
    name = look_up(typed, {name: name for name in names(table, {})}, "name", "library")
    keys = [volume.key for volume in table.libraries.volumes if volume.library == name]
    return _report(table, Outcome(name, keys), "{library}: {units}")


def added(table: Table, outcome: Outcome) -> Card:
    has_units = any(item.file in outcome.keys for item in table.libraries.items)
    return _report(table, outcome, "Added {library}: {units}" if has_units else "Added {library}")


def _report(table: Table, outcome: Outcome, title: str) -> Card:
    shelf, keys, touched = table.libraries, set(outcome.keys), {*outcome.keys, *outcome.again}
    volumes = [volume for volume in shelf.volumes if volume.key in touched]
    items = [item for item in shelf.items if item.file in keys]
    unread = [*(pair for volume in volumes for pair in volume.unread), *outcome.refused]
    title = title.format(library=outcome.library, units=counted(len(items), "unit"))
    title += f", leaving {len(unread)} out" if unread else ""
    doubts = {
        MISSING: list(_missing(volumes)),
        LEFT_OUT: [f"{bold(name)}: {why}" for name, why in unread],
        RENAMED: [f"{item.name} is {item.label}" for item in items if item.label != item.name],
        NOTED: [*_notes(shelf, volumes), *_guesses(items)],
    }
    about = list(_about(shelf, outcome, [volume for volume in volumes if volume.key in keys]))
    card = Card(title=title, text=lines(about))
    for heading, rows in doubts.items():
        card = card.plus(heading, lines(_first(rows)), essential=heading == MISSING)
    card = card.plus("Units", "; ".join(_first([item.label for item in items])))
    if items[MOST_OPENED:]:
        card = card.footnote(f"Past the first {MOST_OPENED:,} units, notes are on their own cards.")
    firsts = [f"{bold(_heading(name, rows))} {rows[0]}" for name, rows in doubts.items() if rows]
    example = [code(f"/roster add unit:{items[0].label}")] if items else []
    text = lines(screen.within(BRIEF_LINES, [*about, *firsts, *example], table.header.names))
    return card.but(brief=Card(title=title, text=text, footer="Details has the rest."))


def _heading(name: str, rows: Sequence[str]) -> str:
    return f"{name} ({len(rows)}):" if rows[1:] else f"{name}:"


def _first(rows: Sequence[str]) -> Sequence[str]:
    more = len(rows) - MOST_ROWS
    return [*rows[:MOST_ROWS], f"and {more:,} more"] if more > 0 else rows


def _few(words: Iterable[str]) -> str:
    words = list(dict.fromkeys(words))
    return listed([*words[:3], f"{len(words) - 3} more"] if words[4:] else words)


def _about(shelf: Shelf, outcome: Outcome, volumes: Sequence[Volume]) -> Iterator[str]:
    if files := [volume for volume in volumes if volume.kind]:
        weapons = len({fold(name) for volume in files for name in volume.terms})
        named = f", with {counted(weapons, 'weapon name')}" if weapons else ""
        yield f"From {files[0].kind if len(files) == 1 else f'{len(files)} files'}{named}."
    if outcome.replaced:
        yield f"It replaces the older copy in {_few(outcome.replaced.values())}."
    if again := set(outcome.again):
        whose = _few(volume.library for volume in shelf.volumes if volume.key in again)
        units = counted(sum(item.file in again for item in shelf.items), "unit")
        yield f"Read again with it: {whose}, now {units}."
    is_alone = not any(volume.link in other.needs for volume in files for other in shelf.volumes)
    if is_alone and all(volume.link and not volume.needs for volume in files) and files:
        yield "Now add each army's catalogue (.cat or .catz)."


def _missing(volumes: Sequence[Volume]) -> Iterator[str]:
    wanting: dict[str, list[str]] = {}
    for volume in volumes:
        for link in volume.lacks:
            wanting.setdefault(volume.needs[link], []).append(volume.filename)
    for what, files in wanting.items():
        yield (
            f"{_few(files)} needs {what}. Add that, and I read it again. "
            "Until then its units may lack weapons and rules."
        )


def _notes(shelf: Shelf, volumes: Sequence[Volume]) -> Iterator[str]:
    for volume in volumes:
        yield from (f"{bold(volume.filename)}: {note}" for note in volume.notes)
        held = ((name, text, shelf.terms[fold(name)].text) for name, text in volume.terms.items())
        if others := [name for name, text, first in held if fold(text) != fold(first)]:
            yield (
                f"{bold(volume.filename)}: typed in a form or a sheet, {listed(others)} will have "
                "the profile that an earlier file gives."
            )


def _guesses(items: Iterable[Item]) -> Iterator[str]:
    for item in islice(items, MOST_OPENED):
        if guesses := item.stock.guesses:
            yield f"{bold(item.label)}: {' '.join(guesses)}"
