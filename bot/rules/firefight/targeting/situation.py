"""Everything that is settled before a firefight's first die."""

from collections.abc import Iterable
from itertools import chain
from typing import Literal, Self

from pydantic import Field

from bot.rules.firefight.board.geometry import Shape
from bot.rules.firefight.charts import (
    FIREFIGHT_RANGE,
    OBSCURED,
    RAPID_FIRE_RANGE,
    TURBO_BOOST_COVER,
)
from bot.rules.firefight.settings import Edge, Settings
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import Facing, Squad, State
from bot.rules.unit import Model


class Camp(Model):
    """One side's units in a firefight."""

    side: str
    units: tuple[Squad, ...]
    home: Edge | None = None
    """Known only on the map."""


class Mark(Model):
    """A unit to fire at. What is left out is measured on the map, or else assumed."""

    target: int | None = None
    """None is whichever enemy is best."""
    range: float | None = None
    facing: Facing | None = None
    covers: int | None = None
    """Models under each template or blast."""


class Aim(Model):
    """What an owner says about some models of one kind. Those that no aim counts do not fire."""

    unit: int
    kind: int
    count: int
    marks: tuple[Mark, ...] = (Mark(),)
    """In order of preference."""
    weapons: tuple[int, ...] = ()
    """Empty leaves the choice to Umpire."""


class Cover(Model):
    target: int
    firer: int | None = None
    """None is against everyone."""
    save: int | None


class Edit(Model):
    """What one player has changed on the card. No rule reads it."""

    seat: int
    units: tuple[int, ...]
    what: tuple[str, ...]


class Bystander(Model):
    """A unit on the map that is not in this firefight, but may be in the way of it."""

    name: str
    side: str
    vehicle: bool
    shapes: tuple[Shape, ...]


class Loan(Model):
    """A rule, such as Synapse, whose bearer is near enough to lend it to a friend."""

    to: int
    by: int
    model: str
    rule: str
    distance: float = 0


class Situation(Model):
    """The Shooting phase and close combat are resolved on one too, by the same dice."""

    camps: tuple[Camp, ...] = Field(min_length=1)
    """One alone is a unit that takes a test."""
    settings: Settings = Settings()
    passengers: tuple[Squad, ...] = ()
    on_map: bool = False
    bystanders: tuple[Bystander, ...] = ()
    left_out: tuple[tuple[str, str], ...] = ()
    """The names of units that would be involved but must stay out, and why."""
    turn: str = ""
    """The side whose turn it is, if the table knows."""
    range: float | None = None
    facing: Facing | None = None
    covers: int | None = None
    cover: tuple[Cover, ...] = ()
    blocked: tuple[tuple[int, int], ...] = ()
    """Pairs of units with no line of sight to each other."""
    aims: tuple[Aim, ...] = ()
    edits: tuple[Edit, ...] = ()
    army_rules: bool = False
    """False as 0.1.0 stored it, so that a fight which it left waiting ends as it began."""
    loans: tuple[Loan, ...] = ()
    outsiders: tuple[Squad, ...] = ()
    """In a battle, the bystanders whose hits are resolved as they fall."""
    phase: Literal["firefight", "shooting", "assault"] = "firefight"
    moved: bool = False
    """Whether the firer has, in the Shooting phase."""
    means_to_charge: bool = False
    """It fires only what leaves it free to."""

    @property
    def units(self) -> tuple[Squad, ...]:
        return tuple(unit for camp in self.camps for unit in camp.units)

    @property
    def everyone(self) -> tuple[Squad, ...]:
        return self.units + self.passengers + self.outsiders

    def unit(self, unit_id: int) -> Squad:
        return next(unit for unit in self.everyone if unit.id == unit_id)

    def camp_of(self, unit: Squad) -> int:
        """An index. Passengers belong with their transport, and outsiders with their side."""
        ids, camps = {unit.id, unit.transport}, list(enumerate(self.camps))
        own = (index for index, camp in camps if any(each.id in ids for each in camp.units))
        friendly = (index for index, camp in camps if camp.units[0].side == unit.side)
        return next(chain(own, friendly), len(camps) - 1)

    def enemies_of(self, unit: Squad) -> tuple[Squad, ...]:
        own = self.camps[self.camp_of(unit)]
        return tuple(enemy for camp in self.camps if camp is not own for enemy in camp.units)

    def range_of(self, mark: Mark) -> float | None:
        """None if it is left to the map."""
        if mark.range is not None or self.on_map:
            return mark.range
        return self.assumed_range if self.range is None else self.range

    @property
    def assumed_range(self) -> float:
        return RAPID_FIRE_RANGE if self.phase == "shooting" else FIREFIGHT_RANGE

    def facing_of(self, mark: Mark) -> Facing | None:
        """None if it is left to the map."""
        return mark.facing if self.on_map else mark.facing or self.facing or Facing.FRONT

    def sees(self, a: int, b: int) -> bool:
        return (a, b) not in self.blocked and (b, a) not in self.blocked

    def with_sight(self, a: int, b: int, *, blocked: bool) -> Self:
        kept = tuple(pair for pair in self.blocked if set(pair) != {a, b})
        return self.but(blocked=(*kept, (a, b)) if blocked else kept)

    def stated_cover(self, target: int, firer: int | None = None) -> Cover | None:
        stated = {cover.firer: cover for cover in self.cover if cover.target == target}
        return stated.get(firer) or stated.get(None)

    @property
    def has_shooting_cover(self) -> bool:
        """Whether smoke, speed and force fields give any."""
        return self.phase == "shooting" or (self.phase == "firefight" and self.settings.smoke_cover)

    def cover_of(self, target: Squad, firer: int | None = None) -> int | None:
        """Its cover save before Stealth and going to ground."""
        stated = self.stated_cover(target.id, firer)
        save = stated.save if stated else None
        if not self.has_shooting_cover:
            return save
        if State.TURBO_BOOSTED in target.states and self.army_rules:
            return min(save or TURBO_BOOST_COVER, TURBO_BOOST_COVER)
        skimming = State.FLAT_OUT in target.states and Rule.SKIMMER in target.kinds[0].rules
        if target.is_vehicle and (skimming or State.SMOKE in target.states):
            return min(save or OBSCURED, OBSCURED)
        return save

    def with_cover(self, stated: Iterable[Cover]) -> Self:
        pairs = {(cover.target, cover.firer): cover for cover in (*self.cover, *stated)}
        return self.but(cover=tuple(pairs.values()))

    def with_save(self, target: int, firer: int | None, save: int | None) -> Self:
        return self.with_cover([Cover(target=target, firer=firer, save=save)])

    def without_cover(self, target: int, firer: int | None) -> Self:
        kept = (cover for cover in self.cover if (cover.target, cover.firer) != (target, firer))
        return self.but(cover=tuple(kept))
