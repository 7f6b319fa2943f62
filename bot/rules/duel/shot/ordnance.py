"""A gun's ammunition and its breakdowns, and what a hit must roll to kill."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from bot.rules.duel.charts import hit_and_kill, ift
from bot.rules.duel.shot.circumstances import Flag
from bot.rules.duel.shot.drm.captured import misuse_of
from bot.rules.duel.shot.engagement import Engagement
from bot.rules.duel.shot.party import Party
from bot.rules.duel.units.combatants import Armed
from bot.rules.duel.units.terms import SMOKES, Ammo, Aspect, Facing, Modifier, total

ARMOUR_PIERCING = (Ammo.APDS, Ammo.APCR, Ammo.HEAT)
SOLID_SHOT = (Ammo.AP, Ammo.APCR, Ammo.APDS)
LARGEST_MG = 15  # C7.7
_SQUEEZE_BORES = ("28LL", "40LL")
NEVER = 13


def unavailable(engagement: Engagement, unit: Armed, ammo: Ammo) -> str:
    """Why a gun cannot fire this ammunition at this target, if it cannot."""
    date = engagement.settings.date
    if ammo in unit.depleted:
        return f"{unit.name} has no {ammo} left"
    if ammo not in unlimited(unit) and unit.listed_round(ammo, date) is None:
        if any(entry.ammo is ammo for entry in unit.rounds):
            return f"{unit.name} has no {ammo} in {date} (the table's scenario date)"
        return f"{unit.name} has no {ammo}"
    if ammo not in (*SMOKES, Ammo.CANISTER) and basic_to_kill(unit, ammo) is None:
        remedy = " (give it one with /roster edit)" if ammo is Ammo.AP else ""
        return f"the chart has no {ammo} To Kill number for a {unit.gun}{remedy}"
    return ""


def is_squeeze_bore(unit: Armed) -> bool:
    """Its ordinary shot is APCR, and never runs out (C4.3, C7.32)."""
    return str(unit.gun) in _SQUEEZE_BORES and not unit.ap_to_kill


def unlimited(unit: Armed) -> tuple[Ammo, ...]:
    """C2.21."""
    gun = unit.gun
    has = {
        Ammo.AP: not (gun and (gun.no_ap or gun.is_mortar)),
        Ammo.HE: not (gun and gun.no_he),
        Ammo.APCR: is_squeeze_bore(unit),
    }
    return tuple(ammo for ammo, carried in has.items() if carried)


def basic_to_kill(unit: Armed, ammo: Ammo) -> int | None:
    assert unit.gun
    if ammo is Ammo.AP and unit.ap_to_kill:
        return unit.ap_to_kill
    return hit_and_kill.basic_to_kill(unit.gun, ammo, unit.nation)


def usable(engagement: Engagement, unit: Armed) -> Iterator[Ammo]:
    """What it could fire at this target, its default first (C2.21)."""
    target = engagement.target.vehicle
    at_hex = engagement.firer.says(Flag.AREA) or engagement.firer.fires_mortar
    armoured = target is not None and target.is_armoured and not at_hex
    order = (Ammo.AP, *ARMOUR_PIERCING, Ammo.HE) if armoured else (Ammo.HE, Ammo.AP, Ammo.HEAT)
    carried = (*unlimited(unit), *(entry.ammo for entry in unit.rounds))
    return (ammo for ammo in order if ammo in carried and not unavailable(engagement, unit, ammo))


def depletion_number(engagement: Engagement, unit: Armed, ammo: Ammo) -> int | None:
    listed = unit.listed_round(ammo, engagement.settings.date)
    elite = unit.elite or engagement.firer.says(Flag.ELITE)  # C8.2
    if listed is None:
        return None
    return listed.depletion + 1 if elite else listed.depletion


class Mishap(StrEnum):
    LOW_AMMO = "Low Ammo"
    MALFUNCTION = "malfunctions"
    LOSS = "is disabled"


class Breakdown(NamedTuple):
    """The lowest Original DR that brings each mishap."""

    malfunction: int
    loss: int = NEVER
    low_ammo: int = NEVER

    def mishap(self, original: int) -> Mishap | None:
        if original >= self.loss:
            return Mishap.LOSS
        if original >= self.malfunction:
            return Mishap.MALFUNCTION
        return Mishap.LOW_AMMO if original >= self.low_ammo else None


def gun_breakdown(party: Party, unit: Armed) -> Breakdown:
    """When misuse lowers the B#, the printed one becomes an X# (A.11). D3.71 has Low Ammo."""
    printed = unit.breakdown
    lower = 2 if party.says(Flag.INTENSIVE_FIRE) else 0
    lower += 2 * len(misuse_of(party))
    if unit.low_ammo:
        return Breakdown(printed - 1 - lower, loss=printed)
    if unit.breakdown_mark == "X":
        return Breakdown(NEVER, loss=printed - lower)
    if unit.breakdown_mark == "circled":
        return Breakdown(12 - lower, loss=12 if lower else NEVER, low_ammo=printed - lower)
    return Breakdown(printed - lower, loss=printed if lower else NEVER)


def support_breakdown(party: Party, printed: int, *, sustained: bool = False) -> Breakdown:
    lower = 2 * (len(misuse_of(party)) + sustained)  # A9.3
    return Breakdown(printed - lower, loss=printed) if lower else Breakdown(printed)


class Projectile(NamedTuple):
    """What arrives at the target."""

    ammo: Ammo
    calibre: int
    basic: int
    """Its Basic TK# against armour."""
    firepower: int
    """On the IFT, against anyone exposed."""
    is_mg: bool = False
    indirect: bool = False
    """A mortar's (C9.1)."""


class Penetration(NamedTuple):
    """A Final TK# and its working (C7.2)."""

    aspect: Aspect
    facing: Facing
    critical: bool
    basic: int
    """Before a Critical Hit doubles it."""
    range_change: int | None = 0
    """None if the round is spent at this range."""
    armour: int | None = None
    doubles_lower: bool = False
    """Schuerzen against HEAT (D11.23)."""
    changes: tuple[Modifier, ...] = ()
    """To the Basic TK# of flame."""
    is_flame: bool = False
    is_aerial: bool = False
    """`armour` is the Aerial AF."""

    @property
    def rear(self) -> int:
        return 1 if self.facing is Facing.REAR and self.armour is not None else 0

    @property
    def final(self) -> int | None:
        if self.range_change is None:
            return None
        basic = self.basic * (2 if self.critical else 1)
        return basic + total(self.changes) + self.rear + self.range_change - (self.armour or 0)


def penetration(
    engagement: Engagement, shell: Projectile, aspect: Aspect, facing: Facing, *, critical: bool
) -> Penetration:
    target = engagement.target
    assert target.vehicle
    armour = target.armour(aspect, facing)
    if armour is None and shell.is_mg:  # A9.61: on the vehicle line of the IFT.
        return Penetration(
            aspect, facing, critical, ift.vehicle_kill_number(ift.column_for(shell.firepower))
        )
    if armour is None:
        basic = hit_and_kill.unarmoured_to_kill(shell.calibre, shell.ammo) or 0
        return Penetration(aspect, facing, critical, basic)
    has_skirts = target.vehicle.schuerzen or target.says(Flag.SCHUERZEN)
    all_round = aspect is Aspect.TURRET and target.has_turret  # D11.2
    covered = facing is Facing.SIDE or (facing is Facing.REAR and all_round)
    change = hit_and_kill.range_change(shell.calibre, shell.ammo, engagement.range)
    skirted = has_skirts and covered and shell.ammo is Ammo.HEAT
    return Penetration(aspect, facing, critical, shell.basic, change, armour, skirted)
