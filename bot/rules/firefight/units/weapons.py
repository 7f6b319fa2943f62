"""A weapon: its type, its values and what its rules make of it."""

from collections.abc import Sequence
from enum import StrEnum

from bot.rules.firefight.units import melee
from bot.rules.firefight.units.army_rules.codex import unknown_traits
from bot.rules.firefight.units.special_rules import (
    Trait,
    number_of,
    usual_name,
)
from bot.rules.unit import Model


class Type(StrEnum):
    RAPID_FIRE = "Rapid Fire"
    PISTOL = "Pistol"
    ASSAULT = "Assault"
    HEAVY = "Heavy"
    ORDNANCE = "Ordnance"
    SALVO = "Salvo"
    MELEE = "Melee"


HANDY = (Type.RAPID_FIRE, Type.PISTOL, Type.ASSAULT)
"""Step 2: the only types that may be used in a firefight."""


class Weapon(Model):
    name: str
    type: Type
    shots: str = "1"
    """A number or dice, or `2/4` for a Salvo. Rapid Fire doubles it at short range."""
    range: float | None = None
    least_range: float = 0
    template: bool = False
    strength: int | None = None
    """None is Strength X."""
    ap: int | None = None
    traits: tuple[str, ...] = ()
    alternative: bool = False
    """Another way to fire the weapon listed before it, such as a combi-weapon's second barrel."""

    @property
    def blast(self) -> float:
        """The marker's diameter in inches, or 0."""
        if Trait.LARGE_BLAST in self.traits:
            return 5
        if Trait.BLAST in self.traits:
            return 3
        if self.type is Type.ORDNANCE and not self.template:
            return 5
        return 3 if self.is_barrage else 0

    @property
    def is_barrage(self) -> bool:
        return Trait.BARRAGE in map(usual_name, self.traits)

    @property
    def blade(self) -> melee.Blade | None:
        """What it is in close combat. A pistol lends neither its Strength nor its AP."""
        if self.type is Type.MELEE:
            return melee.blade_of(self.name, self.strength, self.traits)
        return melee.PLAIN if self.type is Type.PISTOL else None

    @property
    def grenade(self) -> melee.Grenade | None:
        return melee.grenade_named(self.name) if self.type is Type.MELEE else None

    @property
    def wounds_on(self) -> int | None:
        """The fixed roll that a Poisoned or Sniper weapon needs."""
        sniper = 4 if Trait.SNIPER in self.traits else None
        return number_of(Trait.POISONED, self.traits) or sniper

    @property
    def ignored(self) -> list[str]:
        unknown = unknown_traits(self.traits)
        if self.type is Type.MELEE:
            return [trait for trait in unknown if not melee.describes_a_blade(trait)]
        has_range = self.range or self.template or any(t.startswith("Range ") for t in unknown)
        return unknown if has_range else [*unknown, "a profile with no range"]

    @property
    def profile(self) -> str:
        """Text that `parse_profile` reads back."""
        stats = []
        if self.template:
            stats.append("Template")
        elif self.range is not None:
            least = f"{self.least_range:g}-" if self.least_range else ""
            stats.append(f'{least}{self.range:g}"')
        if stats or self.strength or self.ap:
            stats += [f"S{self.strength or 'X'}", f"AP{self.ap or '-'}"]
        plain = self.shots == "1" and self.type in (Type.RAPID_FIRE, Type.PISTOL, Type.MELEE)
        stats.append(self.type if plain else f"{self.type} {self.shots}")
        return ", ".join([" ".join(stats), *self.traits])


def mounts(weapons: Sequence[Weapon]) -> list[list[int]]:
    """The weapons' indexes, with the alternative profiles of one weapon together."""
    grouped: list[list[int]] = []
    for index, weapon in enumerate(weapons):
        if weapon.alternative and grouped:
            grouped[-1].append(index)
        else:
            grouped.append([index])
    return grouped
