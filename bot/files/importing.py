"""Puts a file's units on a table: under which names, whose, and linked to what."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import chain

from bot.files.entries import Entry, Reading, side_key
from bot.rules.cells import is_blank
from bot.rules.errors import Invalid, quoted
from bot.rules.names import fold, numbered
from bot.rules.unit import Unit
from bot.table.state.documents import Holding, Seat
from bot.table.table import Table


@dataclass
class Arrival:
    """What importing would do with one entry."""

    index: int
    entry: Entry
    unit: Unit
    """Under a name that is free."""
    owner: Seat
    namesake: Holding | None
    """The unit at the table that has the name it wanted."""
    links: dict[str, "Arrival | Unit"] = field(default_factory=dict)
    guesses: list[str] = field(default_factory=list)
    settled: tuple[Unit, str] | None = None
    """The unit as it must be to stand beside the others, and what changed, if anything did."""

    @property
    def doubts(self) -> list[str]:
        return [*self.guesses, self.settled[1]] if self.settled else self.guesses

    @property
    def placed(self) -> Unit:
        return self.settled[0] if self.settled else self.unit


class Plan:
    """Changes nothing until it is carried out. It is made afresh for every press."""

    def __init__(self, table: Table, reading: Reading, owner: Seat | None = None) -> None:
        """`owner` takes every unit. Otherwise each goes to the player it names, or the actor."""
        self.table, self.reading, self.owner = table, reading, owner
        self.faulty = {i: entry for i, entry in enumerate(reading.entries) if entry.fault}
        self.absent: list[str] = []
        """Owners named in the file who are not at this table."""
        self._present = {fold(label): holding for label, holding in table.roster.labels().items()}
        self.arrivals = list(self._arrivals())
        self._by_name: dict[tuple[str, str], list[Arrival]] = {}
        for arrival in self.arrivals:
            key = arrival.entry.game, fold(arrival.entry.name)
            self._by_name.setdefault(key, []).append(arrival)
        for arrival in self.arrivals:
            self._link(arrival)
        self._settle(replacing=False)

    @property
    def _has_secrets(self) -> bool:
        return any(entry.hidden for entry in self.reading.entries)

    @property
    def clashes(self) -> list[Arrival]:
        return [arrival for arrival in self.arrivals if arrival.namesake]

    @property
    def is_doubtful(self) -> bool:
        guessed = self.reading.guesses or any(arrival.doubts for arrival in self.arrivals)
        return bool(guessed or self.faulty or self.clashes)

    def in_the_open(self, placed: Sequence[Holding]) -> tuple["Plan", list[Holding]]:
        """What was carried out, as if the file had held only the units that are now public."""
        pairs = [(a, h) for a, h in zip(self.arrivals, placed, strict=True) if not h.hidden]
        part = copy(self)
        part.reading = Reading(source=self.reading.source, entries=())
        part.faulty = {i: entry for i, entry in self.faulty.items() if not entry.hidden}
        part.absent = [name for name in self.absent if any(a.entry.owner == name for a, _ in pairs)]
        part.arrivals = [
            replace(a, guesses=list(a.entry.guesses), namesake=_public(a.namesake))
            for a, _ in pairs
        ]
        return part, [holding for _, holding in pairs]

    def may_replace(self, arrival: Arrival) -> bool:
        """Only one's own unit, and only with one's own: not even a referee overwrites another's."""
        old, actor = arrival.namesake, self.table.actor
        return bool(old and old.game == arrival.entry.game and old.owner == arrival.owner == actor)

    def _arrivals(self) -> Iterator[Arrival]:
        public_first = sorted(enumerate(self.reading.entries), key=lambda pair: pair[1].hidden)
        sound = {i: entry for i, entry in public_first if not entry.fault}
        taken = {key for key, h in self._present.items() if not h.hidden or self._has_secrets}
        taken |= {fold(entry.name) for entry in sound.values()}
        seen: set[str] = set()
        spare: dict[str, Iterator[str]] = {}
        for index, entry in sound.items():
            name, wanted, guesses = entry.name, fold(entry.name), list(entry.guesses)
            namesake = None if wanted in seen else self._present.get(wanted)
            # A public name that gave way to a hidden one would betray it.
            if wanted in seen or (namesake and (entry.hidden or not namesake.hidden)):
                names = spare.setdefault(wanted, numbered(name, 2))
                name = next(name for name in names if fold(name) not in taken)
                taken.add(fold(name))
            if wanted in seen:
                guesses.append(f"The file has another unit of that name, so this one is {name}.")
            seen.add(wanted)
            unit = entry.built(self.table.games[entry.game]).but(id=index + 1, name=name)
            yield Arrival(index, entry, unit, self._owner(entry), namesake, guesses=guesses)

    def _settle(self, *, replacing: bool) -> None:
        """A unit that replaces another takes its place. No public one gives way to a hidden one."""
        heirs = [a for a in self.arrivals if replacing and self.may_replace(a)]
        gone = {a.namesake.key for a in heirs if a.namesake}
        staying = [holding for holding in self._present.values() if holding.key not in gone]
        for arrival in heirs:
            arrival.settled = None
        for key, hidden in {(a.entry.game, a.entry.hidden) for a in self.arrivals}:
            own = [a for a in self.arrivals if (a.entry.game, a.entry.hidden) == (key, hidden)]
            own = [a for a in own if not (replacing and self.may_replace(a))]
            present = [h.unit for h in staying if h.game == key and (hidden or not h.hidden)]
            changed = self.table.games[key].sheet.settle([a.unit for a in own], present)
            for arrival in own:
                arrival.settled = changed.get(arrival.unit.id)

    def _owner(self, entry: Entry) -> Seat:
        table = self.table
        if self.owner or not entry.owner:
            return self.owner or table.actor
        for seat in chain([table.actor], filter(table.is_present, table.players)):
            if fold(table.players[seat].name) == fold(entry.owner):
                return seat
        if entry.owner not in self.absent:
            self.absent.append(entry.owner)
        return table.actor

    def _link(self, arrival: Arrival) -> None:
        entry, sheet = arrival.entry, self.table.games[arrival.entry.game].sheet
        for column in sheet.columns:
            name = entry.cell(column.name) if column.link else ""
            if is_blank(name) and (entry.game, fold(name)) not in self._by_name:
                continue
            try:
                target = self._target(arrival, name, column.name)
                if column.link not in arrival.unit.links:
                    raise Invalid(column.name, "This unit cannot have one.")
                sheet.check_link(
                    arrival.unit, target.unit if isinstance(target, Arrival) else target
                )
                arrival.links[column.link] = target
            except Invalid as error:
                arrival.guesses.append(f"{column.name} is left blank. {error.problem}")

    def _target(self, arrival: Arrival, name: str, column: str) -> "Arrival | Unit":
        """A unit of the file, one of the same side first; else a unit at the table."""
        entry = arrival.entry
        others = [a for a in self._by_name.get((entry.game, fold(name)), ()) if a is not arrival]
        if others:
            return max(others, key=lambda other: fold(other.entry.side) == fold(entry.side))
        holding = self._present.get(fold(name))
        if holding and holding.game == entry.game and holding is not arrival.namesake:
            return holding.unit
        raise Invalid(column, f"No other unit here is called {quoted(name)}.")

    def carry_out(self, *, replacing: bool = False) -> list[Holding]:
        """Add every sound unit, or raise. If `replacing`, the actor's namesakes give way."""
        roster = self.table.roster
        sides = self._sides()
        if replacing:
            self._settle(replacing=True)
        placed: dict[int, Holding] = {}
        new: dict[int, Holding] = {}
        for arrival, side in zip(self.arrivals, sides, strict=True):
            entry, old, unit = arrival.entry, arrival.namesake, arrival.placed.but(side=side)
            holding = Holding(game=entry.game, owner=arrival.owner, hidden=entry.hidden, unit=unit)
            origin = self.table.libraries.origin(self.table.games[entry.game], entry.listed)
            holding = holding.but(origin=origin)
            if old and replacing and self.may_replace(arrival):
                side = side if entry.side else old.unit.side
                unit = unit.but(id=old.unit.id, name=old.unit.name, side=side)
                placed[arrival.index] = holding.but(unit=unit, hidden=old.hidden or entry.hidden)
                roster.replace(placed[arrival.index])
            else:
                new[arrival.index] = holding
        placed |= zip(new, roster.add_all(list(new.values())), strict=True)
        for arrival in self.arrivals:
            ids = {
                link: (placed[to.index].unit if isinstance(to, Arrival) else to).id
                for link, to in arrival.links.items()
            }
            roster.write_back(placed[arrival.index].unit.linked(ids))
        return [roster.holding(placed[arrival.index].unit) for arrival in self.arrivals]

    def _sides(self) -> Sequence[str]:
        """Each arrival's side. Spellings of one name are one side."""
        known: dict[str | Seat, str] = {}
        keys = [side_key(arrival.entry.side) or arrival.owner for arrival in self.arrivals]
        for key, arrival in zip(keys, self.arrivals, strict=True):
            if key not in known:
                known[key] = self.table.roster.side(arrival.entry.side, arrival.owner)
        return [known[key] for key in keys]


def _public(holding: Holding | None) -> Holding | None:
    return None if holding and holding.hidden else holding
