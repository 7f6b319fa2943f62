"""A unit with all its options. A library stores it, so these fields are a released format."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from pydantic import TypeAdapter

Picks: TypeAlias = Mapping[str, int]
"""How many of an option a player has taken, by its path, where that is not the usual number."""


@dataclass
class Kit:
    """What one entry brings."""

    bodies: list[dict[str, str]] = field(default_factory=list)
    """The stats of each model that it is."""
    weapons: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    saves: dict[str, tuple[int | None, int | None]] = field(default_factory=dict)
    """The armour and invulnerable saves that its wargear describes, by name."""
    cells: dict[str, str] = field(default_factory=dict)
    """Those of the whole unit, such as its Capacity."""
    promotes: bool = False
    """Its stats are for a model that the unit has already."""
    crewed: bool = False
    """It is an artillery piece, so its gun is one model's."""
    mounts: bool = False
    """It is a bike, which adds 1 to Toughness."""
    twins: bool = False
    """It makes the gun that it is chosen under twin-linked."""
    guesses: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    @property
    def matters(self) -> bool:
        return bool(self.bodies or self.weapons or self.rules or self.saves or self.twins)


@dataclass
class Shift:
    """A group's other limits, once it holds enough of one member: a weapon team is two men."""

    member: str
    at_least: int
    least: int | None = None
    most: int | None = None


@dataclass
class Option:
    """An entry, or a group of them. Numbers are for each one of the entry above."""

    name: str
    is_group: bool = False
    least: int = 0
    most: int | None = None
    usual: int = 0
    points: float = 0
    kit: Kit = field(default_factory=Kit)
    options: list["Option"] = field(default_factory=list)
    shifts: list[Shift] = field(default_factory=list)
    guess: str = ""
    """How a group's usual choice was made, if the catalogue does not make it."""

    def walk(self) -> Iterator["Option"]:
        yield self
        for option in self.options:
            yield from option.walk()

    @property
    def has_models(self) -> bool:
        return any(each.kit.bodies and not each.kit.promotes for each in self.walk())

    @property
    def is_armed(self) -> bool:
        return any(each.kit.weapons for each in self.walk())


@dataclass
class Recipe:
    root: Option
    role: str = ""


RECIPE = TypeAdapter(Recipe)


class Place(NamedTuple):
    """An option, and where it is in its unit."""

    option: Option
    path: str = ""
    groups: tuple["Place", ...] = ()
    """Those between it and the entry above, outermost first."""

    def children(self) -> Iterator["Place"]:
        groups = (*self.groups, self) if self.option.is_group else ()
        for index, option in enumerate(self.option.options):
            yield Place(option, f"{self.path}/{index}", groups)

    def entries(self) -> Iterator["Place"]:
        """Those next below it, through any groups."""
        for child in self.children():
            yield from child.entries() if child.option.is_group else [child]

    def number(self, picks: Picks) -> int:
        if self.option.is_group:
            return sum(entry.number(picks) for entry in self.entries())
        return picks.get(self.path, self.option.usual)

    def chosen(self, picks: Picks) -> Iterator["Place"]:
        """Itself, and every entry below it that is taken."""
        yield self
        for entry in self.entries():
            if entry.number(picks):
                yield from entry.chosen(picks)

    def limits(self, picks: Picks) -> tuple[int, int | None]:
        least, most = self.option.least, self.option.most
        for shift in self.option.shifts:
            members = (each for each in self.children() if each.option.name == shift.member)
            if sum(member.number(picks) for member in members) >= shift.at_least:
                least = least if shift.least is None else shift.least
                most = most if shift.most is None else shift.most
        return least, most

    def is_legal(self, picks: Picks) -> bool:
        (least, most), number = self.limits(picks), self.number(picks)
        return least <= number and (most is None or number <= most)
