"""Rows of a spreadsheet as units, for any game."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.files import limits
from bot.files.by_name import Library, Wanted
from bot.files.entries import Entry, Fault, label, side_key, tidy, with_secrecy
from bot.files.limits import too_much
from bot.files.spreadsheets import library_names
from bot.files.spreadsheets.cells import Dated, Line, column_letters, is_ruled, is_total
from bot.files.spreadsheets.header import GAME, HIDDEN, OWN, OWNER, SIDE, UNIT, Header
from bot.rules.cells import is_blank
from bot.rules.errors import Ambiguous, quoted
from bot.rules.game import AnyGame, Column
from bot.rules.names import fold, listed

MOST_STRAYS = 5

_DATED = "A spreadsheet made it a date, {}. Format the column as text, and type the value again."


@dataclass
class _Unit:
    """The rows of one unit, as they are found."""

    game: AnyGame
    own: dict[Column, str]
    rows: list[dict[str, str]] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def admits(self, own: dict[Column, str]) -> bool:
        """A later row may leave out its unit's side, but not have another."""
        pairs = ((own[column], self.own[column]) for column in (SIDE, OWNER, HIDDEN))
        return all(not a or not b or side_key(a) == side_key(b) for a, b in pairs)

    def add(self, header: Header, line: Line, place: str, own: dict[Column, str]) -> None:
        self.own = {column: self.own[column] or own[column] for column in OWN}
        row: dict[str, str] = {}
        for index, column in header.columns[self.game].items():
            cell = line.cells.get(index, "")
            if len(cell) > limits.LONGEST_CELL:
                raise too_much(f"characters in {place}, column {column.name}", limits.LONGEST_CELL)
            text = _one_line(
                cell, " " if column.name == self.game.sheet.part or column.link else "; "
            )
            text, earlier = header.measured(index, text), row.get(column.name, "")
            if isinstance(cell, Dated):
                self._fault(column, _DATED.format(quoted(cell)))
            elif earlier and text and fold(label(earlier)) != fold(label(text)):
                both = f"{quoted(earlier)} and {quoted(text)}"
                self._fault(column, f"Two columns have that name, and they say {both}.")
            row[column.name] = earlier or text
        of_others = {index for columns in header.columns.values() for index in columns}
        self.ignored += [
            f"{header.titles[index]} {quoted(label(text))} in {place}"
            for index, text in line.cells.items()
            if index in of_others and index not in header.columns[self.game] and not is_blank(text)
        ]
        if strays := [quoted(text) for i, text in line.cells.items() if i > max(header.titles)]:
            advice = "A cell that holds the separator needs quotes round it."
            self.guesses.append(
                f"In {place}, {' '.join(strays[:MOST_STRAYS])} is under no heading. {advice}"
            )
        stats = {name: text for name, text in row.items() if all(name != c.name for c in OWN)}
        rows, guesses = self.game.sheet.by_hand.as_meant(self.own[UNIT], stats)
        self.rows += map(dict, rows)
        self.places += [place] * len(rows)
        self.guesses += guesses

    def _fault(self, column: Column, problem: str) -> None:
        row = len(self.rows)
        self.faults.append(
            Fault(problem=problem, column=column.name, row=row, example=column.example)
        )

    def entry(self) -> Entry:
        entry = Entry(
            game=self.game.key,
            name=self.own[UNIT],
            side=self.own[SIDE],
            owner=self.own[OWNER],
            rows=tuple(self.rows),
            places=tuple(self.places),
            guesses=tuple(self.guesses),
            ignored=tuple(self.ignored),
            fault=next(iter(self.faults), None),
        )
        return with_secrecy(entry, self.own[HIDDEN])


def _one_line(cell: str, line_break: str) -> str:
    pieces = [tidy(piece).rstrip(",;") for piece in cell.splitlines()]
    return line_break.join(filter(None, pieces)) if len(pieces) > 1 else tidy(cell)


class Block:
    """The rows under one header."""

    def __init__(self, header: Header, default: AnyGame | None, library: Library) -> None:
        self.header, self._default, self._library = header, default, library
        self._naming = library_names.columns_of(header.titles)
        self._named: dict[str, Wanted] = {}
        """Rows that give no stats, but a library's name, by place."""
        self._unheaded: dict[int, str] = {}
        """The last cell of each column that has no heading, between those that have."""
        self.units: list[_Unit] = []
        self.remarks: dict[str, str] = {}
        """Rows that are not units, by place."""
        self._namesakes = defaultdict[tuple[AnyGame, str], list[_Unit]](list)
        self._above: _Unit | None = None
        self._heading: tuple[str, dict[Column, str]] | None = None
        """A name on a row of its own, which may have its models below it."""

    def add(self, line: Line, place: str) -> None:
        own = {column: label(self.header.cell(line, column)) for column in OWN}
        if is_ruled(line):
            return
        last = max(self.header.titles)
        self._unheaded |= {
            i: t for i, t in line.cells.items() if i < last and i not in self.header.titles
        }
        is_named = self._take_by_name(line, place)
        if self._is_remark(line):
            self.remarks[place] = line.quoted
            self._heading = (place, own) if own[UNIT] else self._heading
            return
        if is_named:
            self._above = self._heading = None
            return
        if self._heading and not own[UNIT]:
            self._named.pop(self._heading[0], None)
            del self.remarks[self._heading[0]]
            own = {column: own[column] or self._heading[1][column] for column in OWN}
        self._heading = None
        self._above = self._unit_for(line, place, own)
        self._above.add(self.header, line, place, own)
        if own[GAME] and self._library.game_named(own[GAME]) is not self._above.game:
            self._above.ignored.append(f"the game {quoted(own[GAME])} in {place}")

    def _take_by_name(self, line: Line, place: str) -> bool:
        header = self.header
        others = [index for index in line.cells if index not in self._naming]
        if any(header.stats(game, others) for game in header.columns):
            return False
        wanted = library_names.wanted_in(line, self._naming, place)
        if not self._library.knows(wanted.listed) or max(line.cells) > max(header.titles):
            return False
        self._named[place] = wanted
        return True

    @property
    def wanted(self) -> list[Wanted]:
        return list(self._named.values())

    def guesses(self) -> Iterator[str]:
        """Among rows of stats, a name alone may be only a heading."""
        for place in (place for place in self._named if place in self.remarks and self.units):
            yield f"{self.remarks[place]} in {place} has no stats. Taken from the library."

    def ignored(self) -> Iterator[str]:
        header = self.header
        games = {unit.game for unit in self.units} or header.columns
        naming = [header.titles[index] for index in self._naming] if not self.units else []
        yield from (f"the column {quoted(t)}" for t in header.unread(games) if t not in naming)
        yield from (f"the brackets in the heading {quoted(t)}" for t in header.notes(games))
        for index, text in sorted(self._unheaded.items()):
            yield f"column {column_letters(index)}, with {quoted(label(text))} and no heading"
        for place, text in self.remarks.items():
            if place not in self._named:
                yield f"{place}, {text}, which is not a unit"

    def _is_remark(self, line: Line) -> bool:
        """A heading, a note or a total: anything else is a unit, if a faulty one."""
        header = self.header
        is_note = len(line.cells) == 1 and min(line.cells) == min(header.titles)
        has_stats = any(header.stats(game, line.cells) for game in header.columns)
        return is_total(line) or is_note or not has_stats

    def _unit_for(self, line: Line, place: str, own: dict[Column, str]) -> _Unit:
        """In a game of mixed units, rows of one name are one unit, and so is a row with none."""
        above = self._above
        game = self._game(line, place, own[GAME])
        if not own[UNIT] and above and above.game is game and game.sheet.part and above.admits(own):
            return above
        namesakes = self._namesakes[game, fold(own[UNIT])]
        joinable = reversed(namesakes) if game.sheet.part and own[UNIT] else ()
        if unit := next((unit for unit in joinable if unit.admits(own)), None):
            if unit is not above and not any(self._is_part(game, i) for i in line.cells):
                unit.guesses.append(f"The same name is in {place}. Taken as one unit.")
            return unit
        self.units.append(_Unit(game, own))
        namesakes.append(self.units[-1])
        limits.check_room(len(self.units))
        return self.units[-1]

    def _is_part(self, game: AnyGame, index: int) -> bool:
        column = self.header.columns[game].get(index)
        return column is not None and column.name == game.sheet.part

    def _game(self, line: Line, place: str, typed: str) -> AnyGame:
        """A Game cell that names no game is taken for the player's own note."""
        games = self.header.columns
        if (named := self._library.game_named(typed)) and named in games:
            return named
        likeliest = self.header.likeliest(line)
        if self._default and self._default in games:
            return self._default
        if len(likeliest) > 1:
            keys = listed((game.key for game in likeliest), "or")
            problem = f"The columns do not show whether {place} is for {keys}. Say which."
            raise Ambiguous("game", problem, likeliest[0].key)
        return likeliest[0]
