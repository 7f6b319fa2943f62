"""Fire at a mover that ignores part of its cover: Snap Shots, Residual FP and Fire Lanes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.rules.duel.shot.circumstances import Circumstances, Flag
from bot.rules.duel.shot.drm.ift import on_the_ift
from bot.rules.duel.shot.engagement import Engagement
from bot.rules.duel.shot.firers import Firer, NoShot
from bot.rules.duel.shot.party import Party
from bot.rules.duel.shot.planned import FireAttack, Share
from bot.rules.duel.shot.terrain import HEXSIDES, Terrain
from bot.rules.duel.shot.turn.fire_lanes import lane_firepower
from bot.rules.duel.shot.turn.marks import mark_of
from bot.rules.duel.shot.victims import under_small_arms
from bot.rules.duel.units.counters import Counter, State
from bot.rules.duel.units.terms import (
    INFANTRY_MGS,
    VEHICLE_MGS,
    Aspect,
    Modifier,
    Phase,
    Weapon,
    applying,
)

RESIDUAL_FP = (1, 2, 4, 6, 8, 12)

_ON_A_HEXSIDE = HEXSIDES | {Terrain.WOODEN_RUBBLE, Terrain.STONE_RUBBLE}
_IN_THE_HEX = frozenset(Terrain) - HEXSIDES
_SNAPPING = (Weapon.SMALL_ARMS, *INFANTRY_MGS, *VEHICLE_MGS)


def as_it_falls(engagement: Engagement) -> Engagement:
    """With only what counts of the target's terrain (A8.15, A8.2, A9.222)."""
    firer, target = engagement.firer, engagement.target
    if firer.says(Flag.SNAP_SHOT):
        target = _only(target, _ON_A_HEXSIDE, besides=(Flag.FORTIFIED,))
    elif firer.says(Flag.RESIDUAL) and not firer.says(Flag.FIRE_LANE):
        target = _only(target, _IN_THE_HEX, besides=(Flag.HEIGHT, Flag.HULL_DOWN)).but(above=0)
    else:
        return engagement
    return replace(engagement, target=target)


def _only(target: Party, terrains: Collection[Terrain], *, besides: Collection[Flag]) -> Party:
    left = [each for each in target.also.terrains if each in terrains]
    main = next(iter(left), target.also.terrain and Terrain.OPEN)
    flags = tuple(flag for flag in target.also.flags if flag not in besides)
    return target.but(also=target.also.but(terrain=main, features=tuple(left[1:]), flags=flags))


def check_snap_shot(engagement: Engagement, firers: Sequence[Firer]) -> None:
    party = engagement.firer
    if not party.says(Flag.SNAP_SHOT):
        return
    if party.says(Flag.TO_KILL) or any(firer.weapon not in _SNAPPING for firer in firers):
        raise NoShot("a Snap Shot is for small arms and MGs, on the IFT (A8.15)")
    if not engagement.range:
        raise NoShot("there is no Snap Shot at a unit that enters the firer's hex (A8.15)")
    if not party.faces_enemy:
        raise NoShot("an MG that must change its covered arc has no Snap Shot (A8.15)")


def residual_attack(engagement: Engagement, firers: Sequence[Firer]) -> FireAttack:
    """It attacks alone, is never halved, and has no leader and no cowering (A8.22, A8.224)."""
    party, target = engagement.firer, engagement.target
    if engagement.phase is not Phase.FIRST_FIRE:
        raise NoShot("Residual FP attacks only in the Movement Phase (A8.2)")
    is_lane = party.says(Flag.FIRE_LANE)
    share = _of_a_lane(engagement, firers) if is_lane else _of_a_counter(firers)
    exposed = under_small_arms(target, own_hex=False)
    soft = target.vehicle is not None and target.armour(Aspect.HULL, target.hull) is None
    if not (exposed.groups or soft):
        raise NoShot(f"{target.name} has nobody exposed to Residual FP (A8.222)")
    common = _without_a_firer(engagement, share.firer, is_lane=is_lane)
    cover = exposed.groups[0].cover if exposed.groups else Modifier(*target.cover)
    return FireAttack(
        engagement=engagement,
        firers=(share.firer,),
        excuses=(),
        modifiers=(*common, *applying(cover)),
        shares=(share,),
        firepower=share.firepower,
        cowering=0,
        victim=exposed,
        common=common,
        vehicle_cover=applying(Modifier(*target.cover)) if soft else None,
    )


def _of_a_counter(firers: Sequence[Firer]) -> Share:
    firer, *others = firers
    if others or firer.breakdown or firer.firepower not in RESIDUAL_FP:
        raise NoShot("Residual FP is one counter, of 1 to 12 FP: use /duel residual (A8.2)")
    return Share(firer._replace(name=f"Residual FP {firer.firepower}"), ())


def _of_a_lane(engagement: Engagement, firers: Sequence[Firer]) -> Share:
    party = engagement.firer
    mgs = [firer for firer in firers if firer.weapon in INFANTRY_MGS and not firer.pinned]
    if not mgs:
        raise NoShot("a Fire Lane lasts only while its MG works and its men are unpinned (A9.223)")
    mg = max(mgs, key=lambda firer: mark_of(party, firer).lane)
    if not 1 <= engagement.range <= mg.range:
        raise NoShot(f"the Fire Lane of the {mg.name} is from 1 to {mg.range} hexes (A9.22)")
    doubled = ((Fraction(2), "adjacent"),) if engagement.range == 1 else ()
    return Share(mg._replace(firepower=lane_firepower(mg), rof=0, men=()), doubled)


def _without_a_firer(
    engagement: Engagement, firer: Firer, *, is_lane: bool
) -> tuple[Modifier, ...]:
    """Nothing about those who left it counts. Grain and the like only cancel FFMO (A9.222)."""
    party = engagement.firer
    also = Circumstances(hindrance=party.also.hindrance, other=party.also.other)
    nobody = party.but(also=also).with_troops(tuple(map(_absent, party.troops)))
    each = on_the_ift(replace(engagement, firer=nobody), [firer])
    soft = Modifier(engagement.hindrance, "hindrance")
    return tuple(modifier for modifier in each if not (is_lane and modifier == soft))


def _absent(counter: Counter) -> Counter:
    return counter.but(state=State.ELIMINATED)
