"""Laying a Fire Lane, and the FP that it leaves along its hex row (A9.22)."""

from collections.abc import Sequence

from bot.rules.duel.charts import ift
from bot.rules.duel.shot.circumstances import Flag
from bot.rules.duel.shot.engagement import Engagement
from bot.rules.duel.shot.firers import Firer, NoShot
from bot.rules.duel.units.terms import INFANTRY_MGS


def laying(engagement: Engagement, firers: Sequence[Firer]) -> list[Firer]:
    """The MGs that declare one with this shot. Raises `NoShot` if it is declared and none can."""
    party = engagement.firer
    if not party.says(Flag.FIRE_LANE) or party.says(Flag.RESIDUAL):
        return []
    able = [
        firer
        for firer in firers
        if firer.weapon in INFANTRY_MGS and not (firer.again or firer.pinned or party.vehicle)
        if 1 <= engagement.range <= firer.range
    ]
    if not able:
        raise NoShot(
            "a Fire Lane needs an infantry MG that is unpinned and not yet marked, and a target "
            "in another hex within its Normal Range (A9.22)"
        )
    return able


def lane_firepower(firer: Firer) -> int:
    """One column below its own. It is doubled in the adjacent hex."""
    return ift.shifted(firer.firepower, 1)
