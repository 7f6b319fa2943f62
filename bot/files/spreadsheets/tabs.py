"""A whole spreadsheet: its tabs, each with its headers of stats or its list of names."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain

from bot.files import limits
from bot.files.by_name import Library
from bot.files.entries import Entry, Reading
from bot.files.limits import too_much, unreadable
from bot.files.spreadsheets import library_names
from bot.files.spreadsheets.cells import Line, is_ruled
from bot.files.spreadsheets.header import Header, Headers
from bot.files.spreadsheets.library_names import NamesTab
from bot.files.spreadsheets.rows import Block
from bot.rules.errors import quoted
from bot.rules.game import AnyGame
from bot.rules.names import fold

GUIDE = "Guide"
"""The tab of an exported workbook that explains the columns."""


def _place(tab: str, line: Line) -> str:
    return f"row {line.number}" + (f" of {quoted(tab)}" if tab else "")


def _has_stats(header: Header) -> bool:
    """`Unit, Count` is a list of names. Type may be a name, or a game's kind of unit."""
    naming = library_names.columns_of(header.titles)
    others = [i for i in header.titles if naming.get(i) in (None, library_names.LISTED)]
    return any(header.stats(game, others) for game in header.columns)


class Spreadsheet:
    """Gathers units from one tab after another. A tab may have several headers."""

    def __init__(self, games: Sequence[AnyGame], default: AnyGame | None, library: Library) -> None:
        self.headers = Headers(games)
        self.ignored: list[str] = []
        self._default, self._library = default, library
        self._blocks: list[Block] = []
        self._lists: list[tuple[str, NamesTab]] = []
        self._rows = 0

    def score_as_names(self, lines: Iterable[Line]) -> int:
        return sum(library_names.score(line, self._library) for line in lines)

    def add_tab(self, lines: Iterable[Line], tab: str = "") -> None:
        block = None
        above: list[Line] = []
        for line in lines:
            self._rows += 1
            if self._rows > limits.MOST_ROWS:
                raise too_much("rows", limits.MOST_ROWS)
            header = self.headers.read(line)
            if not block and not (header and _has_stats(header)):
                above.append(line)
            elif header and not (block and block.header.titles == header.titles):
                block = Block(header, self._default, self._library)
                self._blocks.append(block)
            elif block and not header:
                block.add(line, _place(tab, line))
        if block:
            titles = (line for line in above if not (is_ruled(line) or line.text == "sep="))
            self.ignored += [f"{_place(tab, t)}, {t.quoted}, above the header" for t in titles]
        elif tab != GUIDE:
            self._lists.append((tab, NamesTab(above, self._library, partial(_place, tab))))

    def _rosters(self, entries: Sequence[Entry]) -> list[NamesTab]:
        """Beside a fuller tab, a list of names may be only an index, or a menu's choices."""
        taken = {fold(entry.name) for entry in entries}
        is_headed = self._blocks or any(each.has_heading and each.known for _, each in self._lists)
        rosters = []
        for tab, each in self._lists:
            is_index = any(fold(row.listed) in taken for row in each.wanted)
            is_own = each.has_heading and each.known and not is_index
            if is_own if is_headed else each.has_heading or each.known:
                rosters.append(each)
            elif tab:
                self.ignored.append(f"the tab {quoted(tab)}, which has no header of stats")
        return rosters

    def reading(self, source: str) -> Reading:
        blocks = self._blocks
        entries = [unit.entry() for block in blocks for unit in block.units]
        lists = self._rosters(entries)
        if not (blocks or lists):
            raise unreadable(
                "I found no header: a row that names the Unit column and the stats, such as "
                "Unit, Model, Count, BS, T. Nor is it a list of library names. "
                "In an empty channel, /roster export gives a template."
            )
        wanted = [*chain(*(b.wanted for b in blocks), *(each.wanted for each in lists))]
        entries += chain(*self._library.entries(wanted, entries))
        guesses = chain(*(b.guesses() for b in blocks), *(each.guesses for each in lists))
        ignored = chain(*(b.ignored() for b in blocks), *(e.ignored for e in lists), self.ignored)
        return Reading(
            source=source,
            entries=tuple(entries),
            guesses=tuple(dict.fromkeys(guesses)),
            ignored=tuple(dict.fromkeys(ignored)),
        )
