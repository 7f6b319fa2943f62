"""A shot that must roll To Hit: its ammunition, its Target Type and its number (C3, C4)."""

from bot.rules.duel.charts import hit_and_kill, ift
from bot.rules.duel.shot import ordnance
from bot.rules.duel.shot.area import mortars
from bot.rules.duel.shot.area.target_type import gun_target_type
from bot.rules.duel.shot.circumstances import Flag
from bot.rules.duel.shot.drm.captured import misuse_of
from bot.rules.duel.shot.drm.firer import firer_based
from bot.rules.duel.shot.drm.target import target_based
from bot.rules.duel.shot.engagement import Engagement
from bot.rules.duel.shot.firers import Firer, NoShot
from bot.rules.duel.shot.ordnance import Breakdown, Projectile
from bot.rules.duel.shot.planned import OrdnanceShot
from bot.rules.duel.shot.terrain import Terrain
from bot.rules.duel.units.terms import (
    SMOKES,
    Ammo,
    Modifier,
    TargetType,
    Weapon,
    total,
)

_DELIBERATE_RANGE = 6  # C5.71


def gun_shot(engagement: Engagement, firer: Firer) -> OrdnanceShot:
    party, unit = engagement.firer, engagement.firer.armed
    assert unit
    assert unit.gun
    ammo = party.also.ammo or next(ordnance.usable(engagement, unit), Ammo.AP)
    if reason := ordnance.unavailable(engagement, unit, ammo):
        raise NoShot(reason)
    if unit.gun.is_atr and engagement.target.vehicle is None:
        raise NoShot("Umpire fires a vehicle's ATR only at vehicles: at men, name an MG")
    calibre = unit.gun.calibre
    basic = ordnance.basic_to_kill(unit, ammo) or 0
    is_mg = calibre <= ordnance.LARGEST_MG and not unit.gun.is_atr
    shell = Projectile(ammo, calibre, basic, ift.round_firepower(calibre, ammo), is_mg)
    mortars.check_reach(engagement, firer.name, unit.gun.reach)
    if unit.gun.is_mortar:
        shell, firer = mortars.bomb(party, calibre), mortars.as_spotted(party, firer)
    red = hit_and_kill.uses_red(
        unit.nation, engagement.settings.date, towed=party.towed is not None
    )
    return ordnance_shot(
        engagement,
        firer,
        shell,
        gun_target_type(engagement, ammo),
        ordnance.gun_breakdown(party, unit),
        barrel=unit.gun.barrel,
        red=red,
        depletion=ordnance.depletion_number(engagement, unit, ammo),
    )


def check_deliberate(engagement: Engagement, shell: Projectile) -> None:
    if engagement.firer.says(Flag.DELIBERATE) and (reason := _not_deliberate(engagement, shell)):
        raise NoShot(f"Deliberate Immobilization {reason} (C5.7)")


def _not_deliberate(engagement: Engagement, shell: Projectile) -> str:
    target = engagement.target
    if target.vehicle is None or not target.vehicle.is_armoured or shell.ammo in SMOKES:
        return "is a shot to kill at an AFV"
    if engagement.range > _DELIBERATE_RANGE:
        return f"needs a range of {_DELIBERATE_RANGE} or less"
    if target.is_hull_down:
        return "cannot be used against a hull-down target"
    thinnest = min(target.vehicle.front.hull or 0, target.vehicle.flank.hull or 0)
    return "" if shell.basic > thinnest else f"needs a Basic TK# above the hull's {thinnest} AF"


def ordnance_shot(
    engagement: Engagement,
    firer: Firer,
    shell: Projectile,
    target_type: TargetType,
    breakdown: Breakdown,
    *,
    barrel: str = "",
    red: bool = False,
    depletion: int | None = None,
) -> OrdnanceShot:
    party, firers = engagement.firer, (firer,)
    if firer.weapon in (Weapon.MA, Weapon.ATR):
        check_deliberate(engagement, shell)
    red = red or bool(misuse_of(party))
    basic = hit_and_kill.basic_to_hit(target_type, engagement.range, red=red)
    tapered = firer.weapon is Weapon.MA and party.armed and ordnance.is_squeeze_bore(party.armed)
    flight = Ammo.APCR if tapered else Ammo.SMOKE if shell.ammo in SMOKES else shell.ammo  # C4
    changes = hit_and_kill.to_hit_changes(barrel, shell.calibre, flight, engagement.range)
    case_c4 = party.is_non_stopped and target_type is not TargetType.AREA
    steadied = party.is_stabilized and firer.weapon is Weapon.MA
    on_the_roll = (
        *firer_based(engagement, firers, target_type),
        *([Modifier(1, "stabilized, not stopped", "C4")] if case_c4 and steadied else []),
        *target_based(engagement, firers, target_type),
    )
    if _pierces_pillbox(engagement, shell):
        on_the_roll = tuple(modifier for modifier in on_the_roll if modifier.case != "Q")
    return OrdnanceShot(
        engagement=engagement,
        firers=firers,
        excuses=(),
        modifiers=on_the_roll,
        shell=shell,
        target_type=target_type,
        red=red,
        basic=basic,
        changes=changes,
        number=basic + total(changes),
        doubles_lower=case_c4 and not steadied,
        breakdown=breakdown,
        depletion=depletion,
    )


def _pierces_pillbox(engagement: Engagement, shell: Projectile) -> bool:
    """It is no cover against a Basic TK# of more than twice its TEM (B30.35)."""
    target, is_solid = engagement.target, shell.ammo in ordnance.SOLID_SHOT
    return (
        Terrain.PILLBOX in target.also.terrains and is_solid and shell.basic > 2 * target.cover[0]
    )
