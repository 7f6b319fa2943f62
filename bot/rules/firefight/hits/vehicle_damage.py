"""Armour penetration, and the damage table: its modifiers, and what changes a result."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple

from bot.rules.firefight.charts import Damage
from bot.rules.firefight.hits.attacks import Gun, Piercing

_DAMAGE_TABLE = dict(enumerate(Damage, start=1))
Modifier = Literal["glancing", "AP-", "AP1", "open-topped"]


class Pierce(Enum):
    BOUNCES = auto()
    GLANCES = auto()
    PENETRATES = auto()


def pierce(
    gun: Gun, piercing: Piercing, faces: Sequence[int], scores: Sequence[int], *, clipped: bool
) -> Pierce:
    """One hit. `scores` are its dice with what Rending adds. A clipped blast has half Strength."""
    if gun.haywire:
        return {1: Pierce.BOUNCES, 6: Pierce.PENETRATES}.get(faces[0], Pierce.GLANCES)
    strength = piercing.strength // 2 if clipped else piercing.strength
    total = strength + piercing.bonus + (max(scores) if piercing.highest else sum(scores))
    if total > piercing.armour:
        return Pierce.PENETRATES
    glances = total == piercing.armour or (gun.sixes_glance and 6 in faces)
    return Pierce.GLANCES if glances else Pierce.BOUNCES


def damage_modifiers(*, glancing: bool, ap: int | None, open_topped: bool) -> dict[Modifier, int]:
    modifiers: dict[Modifier, int] = {}
    if glancing:
        modifiers["glancing"] = -2
    if ap is None:
        modifiers["AP-"] = -1
    if ap == 1:
        modifiers["AP1"] = +1
    if open_topped:
        modifiers["open-topped"] = +1
    return modifiers


class Chassis(NamedTuple):
    """What can change a result on the damage table."""

    weapons: int
    immobilised: bool
    squadron: bool
    extra_armour: bool
    flat_out_skimmer: bool

    def after(self, result: Damage) -> "Chassis":
        if result is Damage.WEAPON_DESTROYED:
            return self._replace(weapons=self.weapons - 1)
        return self._replace(immobilised=True) if result is Damage.IMMOBILISED else self


def _on_the_table(total: int) -> Damage:
    return _DAMAGE_TABLE[min(max(total, 1), 6)]


def damage(total: int, vehicle: Chassis) -> Damage:
    result = _on_the_table(total)
    if result is Damage.STUNNED and (vehicle.squadron or vehicle.extra_armour):
        return Damage.SHAKEN
    if result not in (Damage.WEAPON_DESTROYED, Damage.IMMOBILISED):
        return result
    if vehicle.weapons and (result is Damage.WEAPON_DESTROYED or vehicle.immobilised):
        return Damage.WEAPON_DESTROYED
    crippled = vehicle.immobilised or vehicle.squadron or vehicle.flat_out_skimmer
    return Damage.WRECKED if crippled else Damage.IMMOBILISED


def why_changed(total: int, result: Damage, vehicle: Chassis) -> str:
    """Why the result is not what the table shows, if it is not."""
    shown = _on_the_table(total)
    if result is shown:
        return ""
    if shown is Damage.STUNNED:
        return "in a squadron" if vehicle.squadron else "Extra Armour"
    reasons = {
        "no weapon left": not vehicle.weapons
        and (shown is not Damage.IMMOBILISED or vehicle.immobilised),
        "already immobilised": vehicle.immobilised,
        "immobilised in a squadron": vehicle.squadron and not vehicle.immobilised,
        "immobilised when flat out": vehicle.flat_out_skimmer and not vehicle.immobilised,
    }
    return ", ".join(reason for reason, applies in reasons.items() if applies)
