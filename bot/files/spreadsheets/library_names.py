"""A sheet of library names alone, with or without a heading: `Panther G, 2, Axis`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from bot.files.by_name import Library, Wanted
from bot.files.entries import by_any_name, label
from bot.files.spreadsheets.cells import Dated, Line, column_letters, is_ruled, is_total
from bot.files.spreadsheets.delimited import HEADER_WITHIN
from bot.files.spreadsheets.header import GAME, HIDDEN, OWN, OWNER, SIDE, UNIT
from bot.rules.cells import bare
from bot.rules.errors import quoted
from bot.rules.game import Column
from bot.rules.names import fold, listed

LISTED = Column("Type", "A library's name for it", "Panther G", ("Library", "Library unit"))
NAME = Column("Name", "Its own name", "Red 1", ("Called", "Nickname", "Callsign", "ID", "Label"))
COUNT = Column("Count", "How many", "2", ("Number", "No", "#", "Qty", "Quantity", "Copies", "x"))
MODELS = Column("Models", "How many in a squad", "10", ("Squad size", "Unit size"))
WIDEST = 8
"""In filled cells. A longer row is of stats, whatever it is called."""

_TITLES = by_any_name((*OWN, LISTED, COUNT, MODELS))
_TITLES |= dict.fromkeys(("units", "vehicle", "vehicles"), UNIT)
_TITLES |= dict.fromkeys(map(fold, NAME.aliases), NAME)
_NUMBER = re.compile(r"(?i)[x×]? ?[0-9]+(?:[.,]0*)? ?[x×]?")

Columns = Mapping[int, Column]


def columns_of(titles: Mapping[int, str]) -> dict[int, Column]:
    """Beside Unit, Name is the player's own name for it. A repeated title is not read."""
    found: dict[int, Column] = {}
    names_last = sorted(titles, key=lambda index: fold(titles[index]) == fold(NAME.name))
    for index in names_last:
        key = fold(label(titles[index]).rstrip(".:*"))
        column = NAME if key == fold(NAME.name) and UNIT in found.values() else _TITLES.get(key)
        if column and column not in found.values():
            found[index] = column
    return found


def wanted_in(line: Line, columns: Columns, place: str) -> Wanted:
    cells = {column: label(line.cells.get(index, "")) for index, column in columns.items()}
    unit, kind = cells.get(UNIT, ""), cells.get(LISTED, "")
    return Wanted(
        listed=kind or unit,
        name=cells.get(NAME) or (unit if kind else ""),
        count=cells.get(COUNT, ""),
        models=cells.get(MODELS, ""),
        side=cells.get(SIDE, ""),
        owner=cells.get(OWNER, ""),
        hidden=cells.get(HIDDEN, ""),
        game=cells.get(GAME, ""),
        place=place,
        is_dated=any(isinstance(line.cells.get(index), Dated) for index in columns),
    )


def score(line: Line, library: Library) -> int:
    """How many of a row's cells mean something, to tell which separator parts them."""
    if len(line.cells) > WIDEST:
        return 0
    return len(columns_of(line.cells)) + sum(map(library.knows, line.cells.values()))


class NamesTab:
    """A tab that has no header of stats."""

    def __init__(self, lines: Sequence[Line], library: Library, place: Callable[[Line], str]):
        self.wanted: list[Wanted] = []
        self.guesses: list[str] = []
        self.ignored: list[str] = []
        self._library, self._place = library, place
        self._titles: Mapping[int, str] = {}
        lines = [line for line in lines if not is_ruled(line)]
        start = next((n for n, line in enumerate(lines) if self._is_heading(line)), None)
        self.has_heading = start is not None
        if start is None:
            self._without_heading(lines)
        else:
            for line in lines[:start]:
                self._pass_over(line)
            self._under_heading(lines[start:])

    @property
    def known(self) -> int:
        return sum(map(self._library.has, self.wanted))

    def _is_heading(self, line: Line) -> bool:
        """`Name, Bob` above the list is a title: a heading is mostly of titles, or names Unit."""
        columns = columns_of(line.cells)
        if not {UNIT, LISTED} & set(columns.values()) or self._names_in(line):
            return False
        titles = {fold(line.cells[index]) for index in columns}
        return len(columns) * 2 > len(line.cells) or titles != {fold(NAME.name)}

    def _names_in(self, line: Line) -> list[int]:
        cells = line.cells.items() if len(line.cells) <= WIDEST else ()
        return [index for index, text in cells if self._library.knows(text)]

    def _pass_over(self, line: Line) -> None:
        self.ignored.append(f"{self._place(line)}, {line.quoted}, which is not a unit")

    def _under_heading(self, lines: Sequence[Line]) -> None:
        columns: Columns = {}
        for line in lines:
            if self._is_heading(line):
                columns, self._titles = columns_of(line.cells), line.cells
                unread = [label(t) for index, t in line.cells.items() if index not in columns]
                self.ignored += [f"the column {quoted(title)}" for title in unread]
                if stats := [quoted(title) for title in unread if self._library.is_stat(title)]:
                    self.guesses.append(f"Stats are the library's. Not read: {listed(stats)}.")
            else:
                self._add(line, columns)

    def _add(self, line: Line, columns: Columns) -> None:
        wanted = wanted_in(line, columns, self._place(line))
        if not wanted.listed or is_total(line):
            self._pass_over(line)
            return
        self.wanted.append(wanted)
        self.guesses += [
            f"In {wanted.place}, {quoted(text)} is under no heading, and is not read."
            for index, text in line.cells.items()
            if index not in columns and index not in self._titles
        ]

    def _without_heading(self, lines: Sequence[Line]) -> None:
        if not any(map(self._names_in, lines[:HEADER_WITHIN])):
            return
        found = [(line, self._names_in(line)) for line in lines]
        firsts = [names[0] for _, names in found if names]
        if len(firsts) * 2 < len(lines) - 1:
            return
        plain = [line for line, names in found if 0 < len(names) < len(line.cells)]
        columns = dict(self._inferred(plain, max(set(firsts), key=firsts.count)))
        for line, names in found:
            if len(names) == len(line.cells):
                self.wanted += self._only_names(line)
            elif not (names or self.wanted) and self._is_title(line):
                self._pass_over(line)
            else:
                self._add(line, columns)

    def _is_title(self, line: Line) -> bool:
        """Above the first name, unless it may be a name mistyped."""
        return line.text.startswith("#") or not self._library.near(line.text)

    def _only_names(self, line: Line) -> list[Wanted]:
        """`4-6-7, LMG, 9-2` is one stack, and `Panther G, Tiger I` two tanks."""
        names = [line.text] if self._library.knows(line.text) else line.cells.values()
        return [Wanted(label(name), place=self._place(line)) for name in names]

    def _inferred(self, lines: Sequence[Line], names: int) -> Iterator[tuple[int, Column]]:
        yield names, UNIT
        free = [COUNT, SIDE, OWNER, NAME]
        for index in sorted({index for line in lines for index in line.cells} - {names}):
            cells = [line.cells[index] for line in lines if index in line.cells]
            if cells[2:] and cells == [str(n + 1) for n in range(len(cells))] and index < names:
                likely = []  # The rows' own numbers.
                self._titles = {**self._titles, index: ""}
                self.ignored.append(f"column {column_letters(index)}, which numbers the rows")
            elif all(_NUMBER.fullmatch(bare(cell)) for cell in cells):
                likely = [COUNT]
            elif all(map(self._library.game_named, cells)):
                likely, free = [GAME], [*free, GAME]
            else:
                are_distinct = len(set(cells)) == len(cells) > 2
                likely = [NAME] if are_distinct else [SIDE, OWNER, NAME]
            if column := next((column for column in likely if column in free), None):
                free.remove(column)
                yield index, column
                if column not in (COUNT, GAME):
                    which = f"Column {column_letters(index)}, with {quoted(cells[0])}"
                    self.guesses.append(f"{which}, has no heading. Taken as {column.name}.")
