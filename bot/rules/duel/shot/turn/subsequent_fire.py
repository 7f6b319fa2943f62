"""A DEFENDER that fires after its First Fire does so at half FP (A8.3, A8.31, A8.4, A9.3)."""

from collections.abc import Sequence

from bot.rules.duel.shot.circumstances import Flag
from bot.rules.duel.shot.engagement import Engagement
from bot.rules.duel.shot.firers import Excused, Firer, NoShot
from bot.rules.duel.shot.party import Party
from bot.rules.duel.shot.turn.marks import man_of, mark_of
from bot.rules.duel.units.markers import Marker
from bot.rules.duel.units.sequence import DEFENSIVE
from bot.rules.duel.units.terms import INFANTRY_MGS, Phase, Weapon

_SAID_AGAIN = (Flag.SUBSEQUENT, Flag.FPF, Flag.HALF_FP)


def with_second_shots(
    engagement: Engagement, firers: Sequence[Firer]
) -> tuple[tuple[Firer, ...], tuple[str, ...]]:
    """The firers, each knowing whether it fires again, and excuses for those that cannot."""
    party = engagement.firer
    _check_declared(engagement)
    if engagement.phase not in DEFENSIVE:
        return tuple(firers), ()
    able = [firer for firer in firers if _can_sustain(engagement, firer)]
    again = [firer for firer in able if _is_marked(party, firer)]
    if not again and any(map(party.says, _SAID_AGAIN)):
        again = able
    if engagement.phase is Phase.FIRST_FIRE:  # A8.3: a unit's MGs share in its second shot.
        men = {firer.place for firer in again if firer.weapon is Weapon.SMALL_ARMS}
        again = [firer for firer in able if firer in again or man_of(party, firer) in men]
    declared = party.says(Flag.SUBSEQUENT) or party.says(Flag.FPF)
    barred = [firer for firer in firers if declared and firer not in able]
    excuses = tuple(
        f"the {firer.name} cannot use Subsequent First Fire or FPF (A8.3, A9.3)" for firer in barred
    )
    if len(barred) == len(firers):
        raise Excused(excuses[0])
    return tuple(f._replace(again=f in again) for f in firers if f not in barred), excuses


def is_second_shot(engagement: Engagement, firer: Firer) -> bool:
    """Whether the word `half FP` is about First Fire already used, and so is judged here."""
    return engagement.phase in DEFENSIVE and _can_sustain(engagement, firer)


def second_shot_name(engagement: Engagement, firer: Firer) -> str:
    if firer.weapon is not Weapon.SMALL_ARMS:
        return "Sustained Fire"
    if engagement.phase is Phase.FINAL:
        return "Final Fire"
    return Flag.FPF.value if engagement.firer.says(Flag.FPF) else Flag.SUBSEQUENT.value


def in_final_protective_fire(engagement: Engagement, firers: Sequence[Firer]) -> list[Firer]:
    """Others may join the fire group, at no risk to themselves (A8.31)."""
    party = engagement.firer
    if not party.says(Flag.FPF):
        return []
    marked = [firer for firer in firers if mark_of(party, firer).borne is Marker.FINAL]
    return marked or [firer for firer in firers if firer.again]


def _check_declared(engagement: Engagement) -> None:
    party = engagement.firer
    for flag in (Flag.SUBSEQUENT, Flag.FPF, Flag.SNAP_SHOT, Flag.FIRE_LANE):
        if party.says(flag) and engagement.phase is not Phase.FIRST_FIRE:
            raise NoShot(f"{flag} is for the enemy's Movement Phase, not {engagement.phase} (A8.1)")
    if party.says(Flag.FPF) and engagement.range > 1:
        raise NoShot("FPF is only at a target in the same or an adjacent hex (A8.31)")


def _is_marked(party: Party, firer: Firer) -> bool:
    return mark_of(party, firer).borne in (Marker.FIRST, Marker.FINAL)


def _can_sustain(engagement: Engagement, firer: Firer) -> bool:
    """Small arms, MGs and IFE; of a vehicle's weapons only the MA, and only in the DFPh."""
    party = engagement.firer
    man = man_of(party, firer)
    if firer.weapon is Weapon.MA and party.says(Flag.IFE):
        return party.towed is not None or engagement.phase is Phase.FINAL
    if man is None:
        is_main = party.vehicle is not None and firer.weapon is party.vehicle.main_mg
        return is_main and engagement.phase is Phase.FINAL
    if firer.weapon in INFANTRY_MGS:
        return not party.troops[man].is_single or len(firer.men) > 1
    return firer.weapon is Weapon.SMALL_ARMS
