"""Fire that goes straight to the IFT: each member's FP, doubled and halved (A7.2)."""

from collections.abc import Sequence
from fractions import Fraction

from bot.rules.duel.shot.circumstances import Flag
from bot.rules.duel.shot.drm.firer import leadership
from bot.rules.duel.shot.drm.heroes import is_short_handed
from bot.rules.duel.shot.drm.ift import on_the_ift
from bot.rules.duel.shot.drm.infantry_movement import is_dashing
from bot.rules.duel.shot.engagement import Engagement
from bot.rules.duel.shot.firers import Firer, NoShot
from bot.rules.duel.shot.party import Party
from bot.rules.duel.shot.planned import FireAttack, Share
from bot.rules.duel.shot.turn.subsequent_fire import is_second_shot, second_shot_name
from bot.rules.duel.shot.victims import Victim
from bot.rules.duel.units.counters import Nerve
from bot.rules.duel.units.terms import (
    INFANTRY_MGS,
    Modifier,
    Phase,
    Weapon,
    applying,
)

_COWERING = {Nerve.STEADY: 0, Nerve.ORDINARY: 1, Nerve.INEXPERIENCED: 2}  # A7.9
_UNDIRECTED = 16  # A9.4


def fire_attack(
    engagement: Engagement,
    firers: tuple[Firer, ...],
    excuses: tuple[str, ...],
    exposed: Victim,
    *,
    kills_vehicle: bool,
) -> FireAttack:
    party = engagement.firer
    short = tuple(
        f"the {firer.name} {why}" for firer in firers if (why := _short(engagement, firers, firer))
    )
    undirected = any(_needs_direction(engagement, firer) for firer in firers)
    firers = tuple(firer for firer in firers if not _short(engagement, firers, firer))
    if not firers:
        out_of_range = f"{party.name} is out of range at {engagement.range} hexes"
        raise NoShot(short[-1] if undirected else out_of_range)
    shares = tuple(
        Share(firer, multipliers(engagement, firer), _has_assault_fire(engagement, firer))
        for firer in firers
    )
    firepower = sum((share.firepower for share in shares), Fraction())
    if firepower < 1:
        raise NoShot(f"{party.name} has less than 1 FP at range {engagement.range}")
    common = on_the_ift(engagement, firers)
    cover = exposed.groups[0].cover if exposed.groups else Modifier(*engagement.target.cover)
    return FireAttack(
        engagement=engagement,
        firers=firers,
        excuses=tuple(dict.fromkeys((*excuses, *short))),
        modifiers=(*common, *applying(cover)),
        shares=shares,
        firepower=firepower,
        cowering=cowering(party, firers),
        victim=exposed,
        common=common,
        vehicle_cover=applying(Modifier(*engagement.target.cover)) if kills_vehicle else None,
    )


def cowering(party: Party, firers: Sequence[Firer]) -> int:
    """The columns that it loses on doubles (A7.9)."""
    nerves = (Nerve.INEXPERIENCED if party.is_inexperienced else f.nerve for f in firers)
    can_cower = any(f.place is not None for f in firers) and not leadership(party, firers)
    return max(_COWERING[nerve] for nerve in nerves) if can_cower else 0


def _has_assault_fire(engagement: Engagement, firer: Firer) -> bool:
    if firer.weapon is not Weapon.SMALL_ARMS or firer.place is None:
        return False
    able = engagement.firer.troops[firer.place].has_assault_fire(engagement.settings.date.year)
    return able and engagement.is_advancing and engagement.range <= firer.range


def _short(engagement: Engagement, firers: Sequence[Firer], firer: Firer) -> str:
    """Why a member cannot reach the target, if it cannot (A7.22, A9.4, C13.24)."""
    if engagement.range > firer.range * (1 if firer.weapon is Weapon.ATR else 2):
        return "is out of range"
    if _needs_direction(engagement, firer) and not leadership(engagement.firer, firers):
        return f"needs a leader's direction beyond {_UNDIRECTED} hexes (A9.4)"
    return ""


def _needs_direction(engagement: Engagement, firer: Firer) -> bool:
    return engagement.range > _UNDIRECTED and firer.weapon in INFANTRY_MGS


def _is_hard_to_make_out(engagement: Engagement, firer: Firer) -> bool:
    """At such a range, infantry count as concealed unless broken or overstacked (A9.4)."""
    target = engagement.target
    on_foot = target.vehicle is None and any(man.is_good_order for man in target.troops)
    plain = target.is_concealed or target.also.overstacked
    return _needs_direction(engagement, firer) and on_foot and not plain


def _closeness(engagement: Engagement) -> list[tuple[Fraction, str]]:
    """No more than one level below the target. Men aboard take triple from overhead (A7.21)."""
    above = engagement.firer.above
    if engagement.range == 0 and (above == 0 or (above > 0 and engagement.target.vehicle)):
        return [(Fraction(3), "same Location")]
    return [(Fraction(2), "adjacent")] if engagement.range <= 1 and above >= -1 else []


def multipliers(engagement: Engagement, firer: Firer) -> tuple[tuple[Fraction, str], ...]:
    """A7.2, D2.42, D3.31, D6."""
    party, vehicle, hexes = engagement.firer, engagement.firer.vehicle, engagement.range
    aimed = firer.weapon is Weapon.CMG and party.is_stabilized and party.acquisition < 0
    sheltered = vehicle is None or firer.place is None or (vehicle.carrier and vehicle.is_armoured)
    halved = {
        "long range": hexes > firer.range,
        "concealed target": engagement.target.is_concealed,
        "over 16 hexes": _is_hard_to_make_out(engagement, firer),
        "dashing target": is_dashing(engagement),
        "pinned": firer.pinned,
        "one leader": is_short_handed(party, firer),
        "bounding fire": engagement.phase is Phase.BOUNDING and not aimed,
        "AFPh": engagement.is_advancing and not aimed,
        "not stopped": party.is_non_stopped and not aimed,
        "mounted": not sheltered,
        second_shot_name(engagement, firer): firer.again,
        "half FP": party.says(Flag.HALF_FP) and not is_second_shot(engagement, firer),
        "Spraying Fire": party.says(Flag.SPRAYING),
        "Snap Shot": party.says(Flag.SNAP_SHOT),
    }
    halvings = ((Fraction(1, 2), why) for why, applies in halved.items() if applies)
    return (*_closeness(engagement), *halvings)
