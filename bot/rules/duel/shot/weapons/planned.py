"""A support weapon's own attack, as it stands before any die."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from bot.rules.duel.charts.support_weapons import Position
from bot.rules.duel.shot.ordnance import Penetration
from bot.rules.duel.shot.planned import FireAttack, OrdnanceShot
from bot.rules.duel.shot.victims import Victim
from bot.rules.duel.units.terms import PANZERFAUSTS, Aspect, Modifier, total


class Hurdle(StrEnum):
    """The values are the names of stored rolls."""

    PF = "PF Check"
    MOL = "MOL Check"
    SET_DC = "NTC to detonate"


class Precondition(NamedTuple):
    """A roll that must be passed before the weapon can be used at all."""

    hurdle: Hurdle
    number: int
    modifiers: tuple[Modifier, ...]

    @property
    def dice(self) -> int:
        return 2 if self.hurdle is Hurdle.SET_DC else 1

    @property
    def passes_on(self) -> int:
        return self.number - total(self.modifiers)


@dataclass(frozen=True, eq=False)
class Launch(OrdnanceShot):
    """A shaped charge (C13.9)."""

    user: int
    """His place among the side's troops."""
    precondition: Precondition | None
    wounds_on: int | None
    """The Original DR from which a PF misses, and reduces its user (C13.36)."""
    is_desperate: bool
    """Its backblast will strike its own Location (C13.81)."""

    @property
    def is_panzerfaust(self) -> bool:
        return self.firers[0].weapon in PANZERFAUSTS


@dataclass(frozen=True, eq=False)
class Flame(FireAttack):
    """Of a FT or a Molotov. Against an AFV its one DR is also the To Kill DR."""

    to_kill: Penetration | None

    @property
    def roll_name(self) -> str:
        return "To Kill" if self.to_kill else "IFT"


@dataclass(frozen=True, eq=False)
class Jet(Flame):
    """Of a flamethrower."""

    fails_on: int
    """Its X#."""


@dataclass(frozen=True, eq=False)
class Molotov(Flame):
    """A fire group, one of whose units throws it."""

    user: int
    precondition: Precondition
    without_it: FireAttack | None
    """What still attacks if the MOL Check fails."""
    without_him: FireAttack | None
    """What still attacks if he drops it (A22.6111)."""

    @cached_property
    def fire_group(self) -> FireAttack | None:
        """The attack without it, on everyone in the Location."""
        attacks = [each.without_it for each in self.each if each.without_it]
        return replace(attacks[0], others=tuple(attacks[1:])) if attacks else None


class Placement(NamedTuple):
    """What a DC must roll To Kill, for each part of the AFV on which it may come to rest."""

    successful: dict[Aspect, Penetration]
    optimal: dict[Aspect, Penetration]

    def to_kill(self, where: Position, aspect: Aspect) -> Penetration | None:
        by_position = {Position.OPTIMAL: self.optimal, Position.SUCCESSFUL: self.successful}
        return by_position[where][aspect] if where in by_position else None


class Blowback(NamedTuple):
    """A thrown DC's attack on its thrower's Location (A23.6)."""

    victim: Victim
    modifiers: tuple[Modifier, ...]


@dataclass(frozen=True, eq=False)
class Charge(FireAttack):
    """A DC. With a `placement` its first roll, and its modifiers, are for the Position DR."""

    user: int
    precondition: Precondition | None
    dud_on: int
    gun_cover: tuple[Modifier, ...] | None
    """The TEM of a Gun, on which it may score a Direct Hit (C11.4)."""
    placement: Placement | None
    blowback: Blowback | None

    @property
    def roll_name(self) -> str:
        return "DC Position" if self.placement else "IFT"
