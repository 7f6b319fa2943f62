"""Phrases about units and terrain that both cards and pictures use."""

from bot.rules.firefight.board.geometry import Point
from bot.rules.firefight.board.placing import middle
from bot.rules.firefight.board.terrain import Area, Objective
from bot.rules.firefight.declarations.words import write_bearing, write_numbers
from bot.rules.firefight.units.squads import Squad
from bot.rules.names import counted


def strength(unit: Squad) -> str:
    if not unit.standing:
        return "destroyed"
    whole = counted(unit.model_count, "vehicle" if unit.is_vehicle else "model")
    return whole if unit.standing == unit.model_count else f"{unit.standing} of {whole}"


def whereabouts(unit: Squad) -> str:
    if not unit.on_map:
        return ""
    placed = [member.figure.at for member in unit.survivors() if member.figure.at]
    centre = middle(placed)
    text = f"at {point(centre.centre)}"
    if unit.is_vehicle:
        text += f" facing {write_bearing(centre.bearing)}"
    missing = [member.number for member in unit.survivors() if not member.figure.at]
    return f"{text}, with {write_numbers(missing)} not placed" if missing else text


def point(at: Point) -> str:
    return f"({round(at[0], 1):g}, {round(at[1], 1):g})"


def area(terrain: Area) -> str:
    shape, cover = terrain.shape, f"{terrain.cover}+ cover" if terrain.cover else "no cover"
    size = f'{2 * shape.half_width:g}" by {2 * shape.half_length:g}"'
    return f"{terrain.name} at {point(shape.centre)}: {size}, {terrain.going}, {cover}"


def objective(marker: Objective) -> str:
    return f"{marker.name} at {point(marker.at)}" if marker.at else marker.name
