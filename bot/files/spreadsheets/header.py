"""Finds a spreadsheet's header, and which game's columns it has."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.files.entries import LONGEST_LABEL, by_any_name, label
from bot.files.spreadsheets.cells import Line
from bot.rules.game import AnyGame, Column
from bot.rules.names import fold

UNIT = Column("Unit", "The unit's name", "Red 1", ("Unit name", "Name", "Squad"))
SIDE = Column("Side", "Units of one side are friends. Blank: its owner's own", "Allies")
GAME = Column("Game", "Needed only where the columns do not show it", "firefight")
OWNER = Column("Owner", "A player at the table. Blank: whoever imports it", "", ("Player",))
HIDDEN = Column("Hidden", "Known only to its owner and the named referee", "no")
OWN = (UNIT, SIDE, GAME, OWNER, HIDDEN)
"""The columns that every game has."""

_NAMES_UNIT = re.compile("|".join((UNIT.name, *UNIT.aliases)), re.IGNORECASE)
_DECORATION = re.compile(r"\(.*\)|\[.*\]|[*:?#]|\.$")
_NOTE = re.compile(r"[(\[](.+)[)\]]")
_MEASURES = {"cm": "cm", "mm": "mm", "in": '"', "inch": '"', "inches": '"', '"': '"'}


@dataclass(frozen=True)
class Header:
    titles: Mapping[int, str]
    columns: Mapping[AnyGame, Mapping[int, Column]]
    """What each game makes of the titles."""

    def stats(self, game: AnyGame, among: Iterable[int]) -> int:
        """How many of those columns are the game's own."""
        columns = self.columns[game]
        return sum(columns.get(index, UNIT) not in OWN for index in among)

    def measured(self, index: int, cell: str) -> str:
        """Under `Calibre (cm)`, a bare number is centimetres."""
        measure = _MEASURES.get(fold(self._note(index)), "")
        return cell + measure if cell[-1:].isdigit() else cell

    def _note(self, index: int) -> str:
        return note[1] if (note := _NOTE.search(self.titles[index])) else ""

    def notes(self, games: Iterable[AnyGame]) -> list[str]:
        """The titles that were known only once the words in their brackets were taken away."""
        known = sorted({index for game in games for index in self.columns[game]})
        return [self.titles[i] for i in known if fold(self._note(i)) not in ("", *_MEASURES)]

    def cell(self, line: Line, own: Column) -> str:
        """A row's cell in one of the columns that every game has."""
        columns = next(iter(self.columns.values()))
        cells = (text for index, text in line.cells.items() if columns.get(index) is own)
        return next(cells, "")

    def likeliest(self, line: Line) -> list[AnyGame]:
        """The games that fit the header best, and then the cells that the row fills."""
        fits = {g: (self.stats(g, line.cells), self.stats(g, self.titles)) for g in self.columns}
        return [game for game, fit in fits.items() if fit == max(fits.values())]

    def unread(self, games: Iterable[AnyGame]) -> list[str]:
        """The titles that mean nothing to any of these games."""
        known = {index for game in games for index in self.columns[game]}
        return [title for index, title in self.titles.items() if index not in known]

    @property
    def unknown(self) -> list[str]:
        return self.unread(self.columns)


class Headers:
    def __init__(self, games: Sequence[AnyGame]) -> None:
        self._known = {
            game: by_any_name((*game.sheet.columns, *game.sheet.by_hand.columns, *OWN))
            for game in games
        }

    def read(self, line: Line) -> Header | None:
        """A header names the Unit column and two of a game's, or one if it names nothing else."""
        if not any(_NAMES_UNIT.search(text[:LONGEST_LABEL]) for text in line.cells.values()):
            return None
        titles = {index: label(text) for index, text in line.cells.items()}
        for index, title in titles.items():  # After Front, Side is armour and not an army.
            if fold(title) == "side" and fold(titles.get(index - 1, "")).startswith("front"):
                titles[index] = "Side armour"
        header = Header(
            titles, {game: _match(titles, known) for game, known in self._known.items()}
        )
        least = 2 if header.unknown else 1
        fitting = {
            game: columns
            for game, columns in header.columns.items()
            if UNIT in columns.values() and header.stats(game, titles) >= least
        }
        return Header(titles, fitting) if fitting else None

    def score(self, lines: Iterable[Line]) -> int:
        headers = filter(None, map(self.read, lines))
        return max((len(header.titles) - len(header.unknown) for header in headers), default=0)


def _match(titles: Mapping[int, str], known: Mapping[str, Column]) -> dict[int, Column]:
    """Beside a column's own name, an alias is some other column: Name beside Unit, say."""
    folded = {index: fold(title) for index, title in titles.items()}
    found = {
        index: column
        for index, title in titles.items()
        if (column := known.get(folded[index]) or known.get(fold(_DECORATION.sub("", title))))
    }
    named = {column.name for index, column in found.items() if folded[index] == fold(column.name)}
    return {
        index: column
        for index, column in found.items()
        if column.name not in named or folded[index] == fold(column.name)
    }
