"""What a firefight is fought under: range, cover, settings, and who stays out."""

from bot.rules.firefight.settings import Settings
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Squad
from bot.table.card import bold, lines
from bot.table.settings import shown
from cogs.firefight.cards.fitting import few

ASSUMED = " (assumed)"
_OFF_THE_MAP = (
    f"This {bold('overrides')} the map, where nothing is measured or moved. To use it, leave out "
    "units."
)
_NOT_OF_A_FIREFIGHT = {
    *("map_width", "map_depth", "home_edges"),
    *("mission", "game_turns", "consolidate_after_assault", "firefights"),
}


def versus(situation: Situation) -> str:
    return " against ".join(camp.side for camp in situation.camps)


def _cover(situation: Situation, most: int | None) -> list[str]:
    """With `most`, units in like cover share a phrase, which names only so many."""
    stated = [(unit.name, situation.stated_cover(unit.id)) for unit in situation.units]
    saves = {cover and (cover.save or 0) for _, cover in stated}
    if saves == {None}:
        return [f"no cover{ASSUMED}"]
    if len(saves) == 1:
        return [f"{save}+ cover" if (save := saves.pop()) else "no cover"]
    covered = [(name, cover.save) for name, cover in stated if cover and cover.save]
    if most is None:
        return [f"{name} in {save}+ cover" for name, save in covered]
    alike = {save: [name for name, own in covered if own == save] for _, save in covered}
    parts = [f"{few(names, most)} in {save}+ cover" for save, names in alike.items()]
    if len(covered) < len(stated):
        parts.append(f"no {'other ' if covered else ''}cover{ASSUMED if None in saves else ''}")
    return parts


def stated(situation: Situation, most: int | None = None) -> str:
    """What holds for every unit, but for those whose lines say otherwise."""
    if situation.on_map:
        parts = ["Measured on the map"]
    elif situation.range is None:
        parts = [f'Range {situation.assumed_range:g}"{ASSUMED}']
    else:
        parts = [f'Range {situation.range:g}"']
    parts += _cover(situation, most)
    if not situation.on_map and any(unit.is_vehicle for unit in situation.units):
        parts.append(f"{situation.facing} armour" if situation.facing else f"front armour{ASSUMED}")
    text = " · ".join(parts)
    if situation.aims or any(cover.firer for cover in situation.cover):
        text += ", except as edited"
    unmeasured = not situation.on_map and any(unit.on_map for unit in situation.units)
    unmeasured &= situation.phase == "firefight"
    return lines(text, _OFF_THE_MAP if unmeasured else "")


def in_short(situation: Situation, most: int = 2) -> str:
    settings = house_rules(situation.settings)
    return lines(stated(situation, most), f"Settings: {settings}" if settings else "")


def house_rules(settings: Settings) -> str:
    changed = settings.model_dump(exclude_defaults=True, exclude=_NOT_OF_A_FIREFIGHT)
    return ", ".join(f"{name.replace('_', ' ')}: {shown(value)}" for name, value in changed.items())


def staying_out(situation: Situation) -> str:
    return lines(
        (f"{name} {why}." for name, why in situation.left_out),
        (
            f"{u.name} is aboard {situation.unit(u.transport or 0).name}."
            for u in situation.passengers
        ),
    )


def has_own_cover(situation: Situation, unit: Squad) -> bool:
    cover = situation.stated_cover(unit.id)
    return situation.cover_of(unit) != (cover.save if cover else None)


def own_cover(situation: Situation, unit: Squad) -> str:
    cover = situation.cover_of(unit)
    if has_own_cover(situation, unit):
        return f"{cover}+ cover from smoke or speed"
    return "A vehicle's cover needs half of the facing hidden" if cover and unit.is_vehicle else ""
