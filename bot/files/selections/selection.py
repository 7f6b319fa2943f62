"""One choice in a list, with all that is under it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from bot.files.selections.profiles import Profile, Sort
from bot.files.selections.wargear import known_traits

GAME = "firefight"
POINTS = ("pts", "points", "puntos", "ptos")
"""The names of the cost that is in points."""


@dataclass(frozen=True, eq=False)
class Selection:
    name: str
    custom_name: str
    number: int
    """Already the total for the whole unit: ten models hold ten guns."""
    type: str
    """Unit, model or upgrade. It is often wrong."""
    group: str
    """Its categories, and the heading that it was chosen under."""
    points: int
    profiles: tuple[Profile, ...]
    rules: tuple[str, ...]
    children: tuple["Selection", ...]
    categories: tuple[str, ...] = ()
    """The one that it fills in its army comes first."""

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @cached_property
    def sorts(self) -> set[Sort]:
        """Of every profile on it or under it."""
        return {profile.sort for each in self.walk() for profile in each.profiles}

    @cached_property
    def stats(self) -> list[Profile]:
        """Its own model and vehicle profiles, each once."""
        return list(dict.fromkeys(profile for profile in self.profiles if profile.body))

    @cached_property
    def weapons(self) -> list[Profile]:
        return list(dict.fromkeys(p for p in self.profiles if p.sort is Sort.WEAPON))

    @property
    def holds_weapons(self) -> bool:
        """Whether it has a weapon's profile, or is a heading over other choices."""
        return bool(self.weapons) or any(not known_traits([c.name]) for c in self.children)

    @property
    def traits(self) -> list[str]:
        """What may be rules for its weapon: its own, and upgrades that are only a name."""
        return [*self.rules, *(child.name for child in self.children if not child.children)]

    @cached_property
    def all_stats(self) -> list[Profile]:
        return self.stats + [profile for child in self.children for profile in child.all_stats]
