"""A vehicle's armour: the hull's from `af`, and the turret's a step from that by `ta` (D1.6)."""

import re

from bot.files.listing.markup import Cell
from bot.files.listing.row import Row, shown
from bot.rules.duel.sheet.stats import ARMOUR_STEPS
from bot.rules.duel.units.terms import Facing

_STAR = "[★☆*?]"  # Windows-1252 has no star, so Excel saves a question mark.
_FACTOR = rf"(?:[0-9]{{1,2}}T?|{_STAR}T?)"
_FACTORS = rf"{_FACTOR}(?:/{_FACTOR}){{0,2}}(?:/?\.)?"
_STEPS = rf"\.?(?:{_STAR}|[-+][FSR]{{1,3}}(?:/[-+][FSR]{{1,3}}){{0,2}})?"
_LETTERS = dict(zip("FSR", Facing, strict=True))
_OVERRIDES = {Facing.FRONT: "far", Facing.SIDE: "sar", Facing.REAR: "rar"}


def cells(row: Row) -> dict[str, str]:
    factors, steps = _factors(row), _steps(row)
    hull, faces = "-", {}
    for facing in Facing:
        factor = factors[facing]
        # `★T` leaves the hull as on the facing before.
        hull = factor.rstrip("T") if factor[0].isdigit() else hull if "T" in factor else "-"
        bare = steps is None or not factor[0].isdigit()
        step = (steps or {}).get(facing, 0)
        if step > 0 and hull == "-":
            row.note(f"Its turret's {facing} is a step above an unarmoured hull. Taken as none.")
        faces[facing] = f"{hull}/{'-' if bare else _stepped(row, int(hull), step)}"
    side = f"{faces[Facing.SIDE]} rear {faces[Facing.REAR]}"
    return {"Front armour": faces[Facing.FRONT], "Side armour": side}


def _factors(row: Row) -> dict[Facing, str]:
    cell = row.cell("af")
    if cell.footnoted and not cell.text:
        row.note("Its armour is only in a note. Taken as unarmoured.")
        cell = Cell("★")
    text = row.need("af", cell, _FACTORS, "armour factors, such as 8/3 or ★")[0]
    if "?" in text:
        row.note("A ? in af is taken as a ★, unarmoured, that was lost when the file was saved.")
    if re.search("[0-9]T", text):
        row.note(f"The T in its armour, {shown(cell)}, is not explained. Taken as the hull's AF.")
    printed, factors, factor = text.rstrip("/.").split("/"), {}, ""
    for place, facing in enumerate(Facing):
        given = Cell(printed[place] if place < len(printed) else factor)
        # A lone front value is also the side's, whatever overrides the front.
        drawn = row.overridden(_OVERRIDES[facing], given)
        factors[facing] = row.need(_OVERRIDES[facing], drawn, _FACTOR, "an armour factor")[0]
        factor = given.text if facing is Facing.FRONT else drawn.text
    return factors


def _steps(row: Row) -> dict[Facing, int] | None:
    """None for a turret with no armour."""
    text = row.need("ta", row.cell("ta", "ta"), _STEPS, "steps, such as -F/+SR")[0]
    if re.search(_STAR, text):
        row.note("A ★ in ta is taken as a turret with no armour.")
        return None
    groups = re.findall("([-+])([FSR]+)", text)
    return {_LETTERS[letter]: int(f"{sign}1") for sign, letters in groups for letter in letters}


def _stepped(row: Row, hull: int, step: int) -> int:
    if hull not in ARMOUR_STEPS:
        return hull  # The sheet refuses it.
    place = ARMOUR_STEPS.index(hull) + step
    if 0 <= place < len(ARMOUR_STEPS):
        return ARMOUR_STEPS[place]
    row.note(f"No AF is a step {'above' if step > 0 else 'below'} {hull}. Its turret has {hull}.")
    return hull
