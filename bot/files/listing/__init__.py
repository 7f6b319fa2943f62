"""VASL's counter listings, as units of the duel game."""

import re
from typing import NamedTuple

from bot.files.limits import Deadline
from bot.files.listing import grid
from bot.rules.duel.sheet.rows import SHEET
from bot.rules.duel.units.combatants import DuelUnit
from bot.rules.errors import Invalid
from bot.rules.names import fold, valid_name


class Listed(NamedTuple):
    unit: DuelUnit
    nation: str
    notes: tuple[str, ...]


class Listing(NamedTuple):
    units: list[Listed]
    unread: list[tuple[str, str]]
    """A name or a row, and why."""


def is_listing(data: bytes) -> bool:
    try:
        return grid.has_header(data)
    except Invalid:
        return False


def read_listing(filename: str, data: bytes) -> Listing:
    """Raises `Invalid` for the whole file."""
    units: dict[str, Listed] = {}
    unread = []
    nation = filename.rpartition("/")[2].partition("_")[0]
    for place, marked in (r for each in grid.read(data, Deadline()) for r in each.records):
        cells = {k: re.sub(r"<sup>.*?</sup>|<[^>]*>|†", "", v) for k, v in marked.items()}
        try:
            name = valid_name(re.sub(r"<i>.*?</i>|<[^>]*>", "", marked.get("name", "")))
            front, _, side = cells.get("af", "").replace("★", "-").partition("/")
            row = {
                "Type": "vehicle" if "af" in cells else "gun",
                "Nation": nation,
                "Gun": re.sub(r"^[TB](?=\d)", "", cells.get("ma", cells.get("caliber", ""))),
                "ROF": cells.get("rof_ife", "")[:1],
                "Front armour": front,
                "Side armour": side or front,
            }
            unit = SHEET.read(name, [row])
        except Invalid as error:
            unread.append((place, str(error)))
        else:
            notes = ("Only its gun and hull armour were read.",)
            units.setdefault(fold(name), Listed(unit, unit.nation or "", notes))
    return Listing(list(units.values()), unread)
