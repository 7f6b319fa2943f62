"""What a wound does to a model: its saves, Feel No Pain and Instant Death."""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from bot.rules.firefight.charts import cover_save
from bot.rules.firefight.hits.attacks import Body, Rider, Wound
from bot.rules.firefight.units.army_rules.effects import Reroll

Left: TypeAlias = tuple[int, ...]
"""The wounds that each model of a group has left, with the first to be removed first."""
SaveName: TypeAlias = Literal["armour", "invulnerable", "cover"]


class Shelter(NamedTuple):
    cover: int | None = None
    gone_to_ground: bool = False


class Harm(NamedTuple):
    """One wound against one kind of model."""

    save: int | None
    save_name: SaveName | None
    feel_no_pain: int | None
    instant_death: bool
    multiple: int
    pinning: bool
    reroll: Reroll = Reroll.NONE
    """Of failed saves."""
    doubted: bool = False
    """Passed saves are rolled again."""
    rider: Rider = ""

    @property
    def chance(self) -> float:
        """That it is neither saved nor ignored."""
        unsaved: float = (self.save or 7) - 1
        if self.reroll or self.doubted:
            passes = 1 - unsaved / 6
            stands = passes if self.doubted else 1
            unsaved = 6 * (1 - passes * (stands + self.reroll.share(passes)))
        return unsaved * ((self.feel_no_pain or 7) - 1) / 36


def cover_against(wound: Wound, cover: int | None) -> int | None:
    """The save that is left to a target, after what the shot does to it."""
    if not (cover and wound.allows_cover) or cover - wound.cover_modifier > 6:
        return None
    return max(cover - wound.cover_modifier, 2)


@lru_cache(maxsize=4096)
def harm(wound: Wound, body: Body, shelter: Shelter) -> Harm:
    cover = cover_save(shelter.cover, gone_to_ground=shelter.gone_to_ground, stealth=body.stealth)
    pierced = wound.ap is not None and body.save is not None and wound.ap <= body.save
    saves: dict[SaveName, int | None] = {
        "armour": None if pierced else body.save,
        "invulnerable": body.invulnerable,
        "cover": cover_against(wound, cover),
    }
    best = min(saves, key=lambda name: saves[name] or 7)
    lethal = (wound.strength or 0) >= 2 * body.own_toughness
    return Harm(
        save=saves[best],
        save_name=best if saves[best] else None,
        feel_no_pain=None if lethal or wound.ap in (1, 2) else body.feel_no_pain,
        instant_death=lethal and not body.eternal and body.wounds > 1,
        multiple=2 if wound.area and body.swarm else 1,
        pinning=wound.pinning,
        reroll=body.rerolls_saves if saves[best] else Reroll.NONE,
        doubted=wound.cover_doubted and best == "cover",
        rider=wound.rider if body.wounds > 1 else "",
    )


@lru_cache(maxsize=16384)
def strike(left: Left, instant: int, ordinary: int) -> Left:
    """A group after its unsaved wounds. Any surplus is lost.

    Instant Death comes first, and takes unhurt models while there are any. Other wounds finish a
    hurt model before they start on the next.
    """
    after = list(left)
    for index in sorted(range(len(after)), key=lambda i: -after[i])[:instant]:
        after[index] = 0
    for index in sorted(range(len(after)), key=after.__getitem__):
        taken = min(after[index], ordinary)
        after[index] -= taken
        ordinary -= taken
    return tuple(after)
