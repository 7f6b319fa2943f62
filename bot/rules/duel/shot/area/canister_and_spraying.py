"""Fire on the IFT that is spread about: canister (C8.4) and Spraying Fire (A7.34, A9.5)."""

from collections.abc import Sequence
from fractions import Fraction

from bot.rules.duel.charts import ift
from bot.rules.duel.shot import ordnance
from bot.rules.duel.shot.circumstances import Flag
from bot.rules.duel.shot.drm.ift import on_the_ift
from bot.rules.duel.shot.engagement import Engagement
from bot.rules.duel.shot.firers import Firer, NoShot
from bot.rules.duel.shot.ordnance import Projectile
from bot.rules.duel.shot.party import Party
from bot.rules.duel.shot.planned import Canister, Share
from bot.rules.duel.shot.victims import Victim
from bot.rules.duel.units.counters import Kind
from bot.rules.duel.units.terms import INFANTRY_MGS, Ammo, Modifier, Weapon, applying

_FARTHEST_HEX = 3
_SQUAD_SPRAYS_TO = 3


def canister(
    engagement: Engagement, gun: Firer, exposed: Victim, *, kills_vehicle: bool
) -> Canister:
    party, unit = engagement.firer, engagement.firer.armed
    assert unit
    assert unit.gun
    if reason := ordnance.unavailable(engagement, unit, Ammo.CANISTER):
        raise NoShot(reason)
    if not 1 <= engagement.range <= _FARTHEST_HEX:
        raise NoShot("canister strikes hexes at range 2 and 3, and at 1 on its way there (C8.4)")
    firepower = ift.round_firepower(unit.gun.calibre, Ammo.CANISTER)
    gun = gun._replace(name=f"{gun.name} canister", firepower=firepower)
    share = Share(gun, tuple((Fraction(1, 2), why) for why in _halvings(engagement, gun)))
    common, terrain = on_the_ift(engagement, (gun,)), Modifier(*engagement.target.cover)
    return Canister(
        engagement=engagement,
        firers=(gun,),
        excuses=(),
        modifiers=(*common, *applying(exposed.groups[0].cover if exposed.groups else terrain)),
        shares=(share,),
        firepower=share.firepower,
        cowering=0,
        victim=exposed,
        common=common,
        vehicle_cover=applying(terrain) if kills_vehicle else None,
        shell=Projectile(Ammo.CANISTER, unit.gun.calibre, 0, firepower),
        breakdown=ordnance.gun_breakdown(party, unit),
        depletion=ordnance.depletion_number(engagement, unit, Ammo.CANISTER),
    )


def _halvings(engagement: Engagement, gun: Firer) -> list[str]:
    party, target, is_adjacent = engagement.firer, engagement.target, engagement.range == 1
    moved_up = engagement.is_advancing and party.says(Flag.MOVED)
    halved = {
        "on the way to its vertex": is_adjacent,
        "along a hexside": is_adjacent and engagement.either_says(Flag.ALONG_A_HEXSIDE),
        "bounding fire": engagement.is_bounding or moved_up,
        "not stopped": party.is_non_stopped,
        "Intensive Fire": party.says(Flag.INTENSIVE_FIRE),
        "pinned": gun.pinned,
        "concealed target": target.is_concealed,
        "half FP": engagement.either_says(Flag.HALF_FP),
    }
    return [why for why, applies in halved.items() if applies]


def check_spraying(engagement: Engagement, firers: Sequence[Firer]) -> None:
    """Every member of the fire group must be able to (A9.52)."""
    if not engagement.range:
        raise NoShot("Spraying Fire is never at the firer's own Location (A9.5)")
    for firer in firers:
        if not _sprays(engagement.firer, firer):
            raise NoShot(f"the {firer.name} has no Spraying Fire: leave it out (A9.52)")
        if firer.weapon is Weapon.SMALL_ARMS and engagement.range > _SQUAD_SPRAYS_TO:
            raise NoShot(f"a squad's Spraying Fire reaches {_SQUAD_SPRAYS_TO} hexes (A7.34)")


def _sprays(party: Party, firer: Firer) -> bool:
    if firer.weapon is Weapon.MA:
        return party.says(Flag.IFE)
    if firer.place is None:
        return party.vehicle is not None and firer.weapon is party.vehicle.main_mg
    return firer.weapon in INFANTRY_MGS or party.troops[firer.place].now.kind is Kind.SQUAD
