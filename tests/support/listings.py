"""VASL listings of our own invention, and the real ones if they lie beside the checkout."""

import csv
import io
import re
from functools import cache

import pytest

from bot.files.listing import read_listing
from bot.rules.duel.sheet.rows import SHEET
from tests.support.rosters import ROOT

REAL = ROOT.parent / "shared" / "libraries" / "asl"
needs_real_listings = pytest.mark.skipif(not REAL.is_dir(), reason="the listings are not here")


def _row(blank, **cells):
    return dict.fromkeys(blank.split(), "") | cells


VEHICLE = _row(
    "count name radioless dates size af ta ot cs mp gt ma rof_ife breakdown intensive_fire bmg "
    "cmg aamg sa ammunition smoke_depletion smoke_discharger transport notes piece overrides",
    count="3",
    name="Badger <i>MT</i>",
    dates="41-45",
    size="0",
    af="8/4",
    cs="5",
    mp="14",
    gt="T",
    ma="T75",
    rof_ife="1",
    overrides="nat=it",
)
GUN = _row(
    "count name gun_type caliber rof_ife breakdown range target_size dates special piece overrides",
    count="2",
    name="Thumper",
    gun_type="AT",
    caliber="47L",
    rof_ife="2",
    range="90",
    target_size="1",
    special="NT",
    piece="frThump",
)
SQUAD = _row(
    "nationality class firepower range morale assault_fire smoke elr self_rally assault_engineer "
    "size piece overrides",
    **{"nationality": "ja", "class": "1", "firepower": "5", "range": "3", "morale": "7"},
    smoke="0",
    piece="ja537S",
)
LEADER = _row(
    "nationality values armor assault_engineer broken wounded piece",
    nationality="it",
    values="9-1",
)
WEAPON = _row(
    "nationality counter value range rof pp breakdown repair piece overrides",
    nationality="fi",
    counter="MMG",
    value="5",
    range="9",
    rof="2",
)
MALFUNCTIONED = dict.fromkeys(WEAPON, "") | {"counter": "Malf", "repair": "4/6"}


def over(text):
    return f'<span style="text-decoration:overline">{text}</span>'


def under(text):
    return f'<span style="text-decoration:underline">{text}</span>'


VARIED = [
    VEHICLE
    | {"af": "4/2/★T", "ta": "-F/+SR", "rof_ife": "2 (4)", "cmg": "Opt 2<sup>R2</sup>†"}
    | {"ammunition": "A4<sup>J2</sup>/5<sup>3+</sup>; H6[9]", "smoke_discharger": "7; sM8"},
    VEHICLE | {"ma": "BF24", "breakdown": "X11", "bmg": "2", "overrides": "nat=ge|mgs=3/-|far=6"},
    VEHICLE | {"ma": "CMG", "cmg": "4", "ammunition": "H6", "overrides": "nat=ge|size=1|cap=ru"},
    GUN | {"special": "NT, no IF, s7, LF [40, 1 ROF]", "overrides": "ma=[*]$$|range=$$"},
    GUN | {"gun_type": "MTR", "caliber": over(50), "range": "2-9", "special": "3PP, s7"},
    GUN | {"gun_type": "ATR", "caliber": "20L", "range": "12"},
    SQUAD,
    SQUAD | {"nationality": "ge", "class": "ss", "piece": "ge537H"},
    LEADER,
    WEAPON,
    WEAPON | {"counter": "PSK", "value": "12", "range": "4", "breakdown": "X10"},
    WEAPON | {"counter": "MTR", "value": "50", "range": "[2-9]"},
]


def grid(*rows):
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def saved(lines, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(lines)
    return text.getvalue().encode(encoding, "replace")


def read(*rows, filename="listing.csv"):
    return read_listing(filename, saved(grid(*rows)))


def one(base, **cells):
    listing = read(base | cells)
    assert listing.unread == []
    (listed,) = listing.units
    return listed


def cells_of(listed):
    (row,) = SHEET.write(listed.unit)
    return row


def says(listed, text):
    return any(text in note for note in listed.notes)


def unread_rows(listing):
    """The numbers of the rows that it reports."""
    places = (re.findall(r"rows? ([-0-9, ]+)", place)[-1] for place, _ in listing.unread)
    spans = (span.split("-") for place in places for span in place.split(","))
    return sorted(n for span in spans for n in range(int(span[0]), int(span[-1]) + 1))


@cache
def real(name):
    return read_listing(f"{name}.csv", (REAL / f"{name}.csv").read_bytes())


def real_unit(file, name):
    return next(listed for listed in real(file).units if listed.unit.name == name)
