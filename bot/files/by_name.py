"""Units that a file only names, as entries with a library's stats."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from bot.files import limits
from bot.files.entries import Entry, Fault, by_any_name, label, with_secrecy
from bot.files.limits import Deadline
from bot.rules.cells import parse_number
from bot.rules.errors import Ambiguous, Invalid, quoted
from bot.rules.game import AnyGame
from bot.rules.names import closest, counted, fold, listed, numbered, unknown
from bot.rules.unit import Unit
from bot.table.limits import MOST_MODELS, MOST_UNITS

Finder: TypeAlias = Callable[[AnyGame, str], Unit | None]
"""The unit that a name stands for in a game. It is sent to a worker, so it must pickle."""

FEWEST_MODELS = 5
"""From here up, a number beside a squad is likelier to count its models than its copies."""

_BULLET = re.compile(r"^(?:[-•*·]|[0-9]{1,3}[.)]) ")
_COUNTED = (
    re.compile(r"(?i)(?P<count>[0-9]{1,3})(?: ?[x×] ?| )(?P<name>.+)"),
    re.compile(r"(?i)(?P<name>.+?) ?(?:[x×] ?|\([x×]?)(?P<count>[0-9]{1,3})\)?"),
)


def built_in(game: AnyGame, name: str) -> Unit | None:
    unit: Unit | None = game.from_library(name)
    return unit


@dataclass(frozen=True)
class Wanted:
    """One row's cells."""

    listed: str
    name: str = ""
    count: str = ""
    models: str = ""
    side: str = ""
    owner: str = ""
    hidden: str = ""
    game: str = ""
    place: str = ""
    is_dated: bool = False


class _Found(NamedTuple):
    units: dict[AnyGame, Unit]
    copies: str = ""
    """From the name itself: `2x Panther G`."""


class Library:
    def __init__(
        self,
        games: Sequence[AnyGame],
        default: AnyGame | None = None,
        find: Finder = built_in,
        deadline: Deadline | None = None,
    ) -> None:
        self._games, self._default, self._find = games, default, find
        self._deadline = deadline or Deadline()
        self._found: dict[str, _Found] = {}

    def knows(self, text: str) -> bool:
        return bool(self._look_up(label(text)).units)

    def has(self, wanted: Wanted) -> bool:
        return self.knows(wanted.listed) or self.knows(wanted.name)

    def near(self, text: str) -> list[str]:
        self._deadline.check()
        return closest(label(text), self._names)

    def is_stat(self, title: str) -> bool:
        return any(fold(title) in by_any_name(game.sheet.columns) for game in self._games)

    def game_named(self, typed: str) -> AnyGame | None:
        return next((g for g in self._games if fold(typed) in (fold(g.key), fold(g.title))), None)

    @cached_property
    def _names(self) -> list[str]:
        return [unit.name for game in self._games for unit in game.library]

    def _exactly(self, name: str) -> dict[AnyGame, Unit]:
        self._deadline.check()
        units = {}
        for game in self._games if name else ():
            try:
                unit = self._find(game, name)
            except Invalid:  # It began as a stack of counters does.
                continue
            if unit:
                units[game] = unit
        return units

    def _look_up(self, text: str) -> _Found:
        if text not in self._found:
            name = _BULLET.sub("", text)
            counts = filter(None, (pattern.fullmatch(name) for pattern in _COUNTED))
            ways = [(name, ""), *((match["name"], match["count"]) for match in counts)]
            found = (_Found(self._exactly(name), count) for name, count in ways)
            self._found[text] = next((each for each in found if each.units), _Found({}))
        return self._found[text]

    def entries(self, rows: Sequence[Wanted], others: Sequence[Entry] = ()) -> list[list[Entry]]:
        """Each row's. `others` are the file's units that have stats of their own."""
        limits.check_room(len(rows))
        choices = [self._choices(row) for row in rows]
        settled = {game.key for games in choices if len(games) == 1 for game in games}
        settled |= {entry.game for entry in others}
        found: list[list[Entry]] = []
        for row, games in zip(rows, choices, strict=True):
            found.append(self._entries(row, games, settled))
            limits.check_room(sum(map(len, found)))
        return _told_apart(found)

    def _choices(self, row: Wanted) -> list[AnyGame]:
        games = list((self._look_up(row.listed).units or self._look_up(row.name).units).keys())
        if named := self.game_named(row.game):
            return [named] if named in games else []
        return [self._default] if self._default in games and self._default else games

    def _entries(self, row: Wanted, games: Sequence[AnyGame], settled: set[str]) -> list[Entry]:
        likely = [game for game in games if game.key in settled] or games
        if len(likely) > 1:
            keys = listed((game.key for game in likely), "or")
            problem = f"The name does not show whether {row.place} is for {keys}. Say which."
            raise Ambiguous("game", problem, likely[0].key)
        game = likely[0] if likely else self._default or self._games[0]
        entry = Entry(game=game.key, name=row.listed, side=row.side, owner=row.owner, rows=())
        entry = with_secrecy(entry.but(places=(row.place,) if row.place else ()), row.hidden)
        if row.game and not self.game_named(row.game):
            entry = entry.but(ignored=(f"the game {quoted(row.game)}",))
        if len(games) > 1:
            entry = entry.guessing(f"It is in several games. Taken for {game.key}, as others are.")
        try:
            if not likely:
                raise self._unknown(row)
            return self._filled(entry, row, game)
        except Invalid as error:
            name = f"{row.count}x {row.listed}" if row.count.isdigit() else row.listed
            return [entry.but(name=name, fault=Fault(problem=error.problem))]

    def _unknown(self, row: Wanted) -> Invalid:
        if row.is_dated:
            cure = "Format the column as text, and type it again."
            return Invalid("Unit", f"A spreadsheet made a cell of this row a date. {cure}")
        if self.has(row):
            return Invalid("Unit", f"It is not in the library of {quoted(row.game)}.")
        self._deadline.check()
        return unknown(row.listed, self._names, "Unit", "library unit")

    def _filled(self, entry: Entry, row: Wanted, game: AnyGame) -> list[Entry]:
        found, name = self._look_up(row.listed), row.name
        if not found.units:  # Type is the player's own note, and Unit the library's name.
            found, name = self._look_up(row.name), ""
            entry = entry.guessing(f"No library has {quoted(row.listed)}. Taken as {row.name}.")
        unit = found.units[game]
        rows = [dict(each) for each in game.sheet.write(unit)]
        counts = {_number(text, MOST_UNITS) for text in (row.count, found.copies) if text} or {1}
        if len(counts) > 1:
            raise Invalid("Count", f"It has two counts: {listed(map(str, sorted(counts)))}.")
        (copies,), size = counts, unit.model_count
        models = _number(row.models, MOST_MODELS) if row.models else size
        if size > 1 and not row.models and copies >= min(size, FEWEST_MODELS):
            entry = entry.guessing(f"{copies} is taken as its models, not as {copies} units.")
            copies, models = 1, copies
        if models != size:
            entry = entry.guessing(_resize(rows, game, models - size, unit.name))
        entry, places = entry.but(listed=unit.name), entry.places * len(rows)
        return [entry.but(name=name or unit.name, rows=tuple(rows), places=places)] * copies


def _number(text: str, most: int) -> int:
    return parse_number(text.strip("xX× "), "Count", 1, most)


def _resize(rows: Sequence[dict[str, str]], game: AnyGame, more: int, name: str) -> str:
    """The rank and file make up the difference."""
    ranks = max(rows, key=lambda row: int(row.get("Count", 0)))
    if not game.sheet.part or (number := int(ranks["Count"]) + more) < 1:
        raise Invalid("Count", f"{name} cannot have that many models.")
    ranks["Count"] = str(number)
    return f"It has {counted(number, 'model')} of {ranks[game.sheet.part]}, not {number - more}."


def _told_apart(found: Sequence[Sequence[Entry]]) -> list[list[Entry]]:
    """Two of the Panther G are Panther G 1 and Panther G 2, as `/roster add` names them."""
    times = Counter(fold(entry.name) for entries in found for entry in entries if entry.rows)
    spare: dict[str, Iterator[str]] = {}

    def named(entry: Entry) -> Entry:
        if not entry.rows or times[fold(entry.name)] == 1:
            return entry
        names = spare.setdefault(fold(entry.name), numbered(entry.name, 1))
        return entry.but(name=next(name for name in names if fold(name) not in times))

    return [[named(entry) for entry in entries] for entries in found]
