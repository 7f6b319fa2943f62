"""One server's libraries as they stand: which name means which unit.

A built-in name always means the built-in unit. Of added units that share a name, the oldest has it.
Any other goes by its name with its army after it: `Tactical Squad (Space Marines)`. Names are given
afresh whenever a shelf is loaded, so a release may add built-in units.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from bot.rules.game import AnyGame, Game, UnitT
from bot.rules.names import LONGEST_NAME, fold
from bot.rules.terms import Term, Terms
from bot.rules.unit import Unit
from bot.store.libraries import Stored, UnitRow
from bot.table.libraries.documents import Stock, Volume
from bot.table.state.documents import Origin

SHORTLIST = 20
_LONGEST_ASIDE = 24


class Item(NamedTuple):
    """An added unit. Its stats stay packed until it is used."""

    label: str
    """What a player types."""
    game: str
    name: str
    army: str
    library: str
    file: str
    """Its volume's key."""
    body: bytes

    @property
    def stock(self) -> Stock:
        return Stock.unpacked(self.body)

    def unit(self, game: Game[UnitT, Any]) -> UnitT:
        return game.unit.validate_python(self.stock.unit).but(name=self.label)

    @property
    def origin(self) -> Origin:
        mark = hashlib.blake2s(self.body, digest_size=6).hexdigest()
        return Origin(library=self.library, name=self.name, mark=mark)


@dataclass(frozen=True)
class Vocabulary:
    """As much of a shelf as a worker needs, to read a file that uses its names."""

    items: Mapping[tuple[str, str], Item]
    terms: Terms

    def unit(self, game: AnyGame, name: str) -> Unit | None:
        """Built-in or added."""
        item = self.items.get((game.key, fold(name)))
        found: Unit | None = game.from_library(name) or (item and item.unit(game))
        return found


class Shelf:
    """It never changes, so any thread may read it. Making a large one takes a thread too."""

    def __init__(
        self,
        games: Mapping[str, AnyGame],
        stored: Sequence[Stored] = (),
        before: "Shelf | None" = None,
    ) -> None:
        """`before` spares it from asking every game about each name again."""
        self._games, self._known_free = games, set(before.folded if before else ())
        self.volumes = [Volume.model_validate_json(each.file.body) for each in stored]
        self.sizes = {each.file.key: each.file.size + each.source_size for each in stored}
        """The bytes that each file takes in the database."""
        self.items: list[Item] = []
        self.folded: dict[str, str] = {}
        """By label."""
        self._by_name: dict[tuple[str, str], Item] = {}
        self._labels: set[str] = set()
        listed = (n for g in games.values() for n in (*(u.name for u in g.library), *g.aliases))
        self._built_in = set(map(fold, listed)) if stored else set()
        for volume, each in zip(self.volumes, stored, strict=True):
            for row in each.file.units:
                self._shelve(volume, row)
        self._alias()
        self._known_free.clear()
        commas = (pair for item in self.items for pair in pairwise(item.label.split(",")))
        self._commas = {(fold(a), fold(b)) for a, b in commas if a.strip() and b.strip()}
        named = (pair for volume in reversed(self.volumes) for pair in volume.terms.items())
        self.terms = {fold(name): Term(name, text) for name, text in named}
        # A file need not say its game, so it has no use for a name that means another game's unit.
        plain = {(i.game, fold(i.name)) for i in self.items if i.label != i.name}
        sure = {k: i for k, i in self._by_name.items() if k not in plain or i.label == i.name}
        self.vocabulary = Vocabulary(sure, self.terms)

    def _shelve(self, volume: Volume, row: UnitRow) -> None:
        label = next(filter(self._is_free, _labels(row.name, row.army, volume.library)))
        item = Item(label, row.game, row.name, row.army, volume.library, volume.key, row.body)
        self.items.append(item)
        self.folded[label] = key = fold(label)
        self._labels.add(key)
        self._by_name[row.game, key] = item

    def _alias(self) -> None:
        """The longer names always work, and so does the plain one where its game has no other."""
        for item in self.items:
            for name in (item.name, *(_with(item.name, a) for a in (item.army, item.library) if a)):
                self._by_name.setdefault((item.game, fold(name)), item)

    def _is_free(self, name: str) -> bool:
        if (key := fold(name)) in self._labels or key in self._built_in:
            return False
        return name in self._known_free or not any(g.improvise(name) for g in self._games.values())

    def added(self, game: AnyGame, name: str) -> Item | None:
        """The added unit that a name means in that game."""
        item = self._by_name.get((game.key, fold(name)))
        return None if item is None or game.from_library(name) else item

    def unit(self, game: Game[UnitT, Any], name: str) -> UnitT | None:
        """Built-in or added."""
        item = self.added(game, name)
        return item.unit(game) if item else game.from_library(name)

    def origin(self, game: AnyGame, name: str) -> Origin | None:
        item = self.added(game, name)
        return item.origin if item else None

    def parts(self, text: str) -> list[str]:
        """By commas, but for those inside the name of an added unit."""
        first, *rest = text.split(",")
        parts = [first]
        for part in rest:
            before, after = fold(parts[-1][-LONGEST_NAME:]), fold(part)
            if any(before.endswith(a) and after.startswith(b) for a, b in self._commas):
                parts[-1] += f",{part}"
            else:
                parts.append(part)
        return parts

    def copied(self, origin: Origin | None) -> Stock | None:
        """What a unit was copied from, unless its library has changed since."""
        namesakes = (item for item in self.items if item.name == origin.name) if origin else ()
        return next((i.stock for i in namesakes if origin and i.origin.mark == origin.mark), None)

    def names_like(self, game: AnyGame, typed: str) -> list[str]:
        """To suggest: the built-in names, and the nearest of the added ones."""
        labels = [item.label for item in self.items if item.game == game.key]
        return [*game.library_names(typed), *self.shortlist(typed, labels)]

    def shortlist(self, typed: str, labels: Iterable[str]) -> list[str]:
        """Few enough for `closest`, which is too slow for thousands."""
        keys, wanted = {label: self.folded[label] for label in labels}, fold(typed[:100])
        near = process.extract(wanted, keys, scorer=fuzz.ratio, limit=SHORTLIST)
        starts = {label: key[: len(wanted)] for label, key in keys.items()}
        near += process.extract(wanted, starts, scorer=fuzz.ratio, limit=SHORTLIST)
        return list(dict.fromkeys(label for _, _, label in near))


def _with(name: str, aside: str) -> str:
    aside = f" ({aside[:_LONGEST_ASIDE].strip()})"
    return name[: LONGEST_NAME - len(aside)].rstrip() + aside


def _labels(name: str, army: str, library: str) -> Iterator[str]:
    yield name
    yield from (_with(name, aside) for aside in (army, library) if aside)
    yield from (_with(name, f"{(army or library)[:16]} no. {number}") for number in count(2))
