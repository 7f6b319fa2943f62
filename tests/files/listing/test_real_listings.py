"""VASL's own files, against the guide that lies beside them."""

import csv
import random
import re

import pytest

from bot.rules.duel.game import DUEL, SHOT
from bot.rules.duel.library import stack_of
from bot.rules.duel.sheet.stacks import looks_like_counters
from bot.rules.duel.units.combatants import Stack, TowedGun
from bot.rules.duel.units.counters import Kind, Trait
from bot.rules.duel.units.support import weapon_of
from bot.rules.duel.units.terms import SMOKES
from bot.rules.names import fold, valid_name
from tests.rules.duel.anything import Chancy
from tests.rules.duel.situations import shot, side, unit
from tests.support.listings import (
    REAL,
    cells_of,
    needs_real_listings,
    real,
    real_unit,
    unread_rows,
)

pytestmark = needs_real_listings

FORMS = ("vehicles", "ordnance", "mmc", "sw", "smc")
COUNTED = {
    f"{nation}_{form}": count
    for nation, counts in {
        "german": (118, 30, 49, 13, 21),
        "russian": (86, 29, 22, 13, 24),
        "american": (63, 27, 45, 16, 13),
        "british": (128, 25, 18, 22, 13),
    }.items()
    for form, count in zip(FORMS, counts, strict=True)
}


def counted_rows(file):
    """The numbers of the rows that the guide counts as units."""
    with (REAL / f"{file}.csv").open(encoding="utf-8", newline="") as text:
        rows = list(enumerate(csv.DictReader(text), 2))
    match file.partition("_")[2]:
        case "mmc":
            return {number for number, row in rows if row["firepower"]}
        case "sw":
            return {number for number, row in rows if row["range"]}
        case "smc":
            return {number for number, row in rows if re.fullmatch(r"\d+[-+]\d", row["values"])}
    supplied = [(number, row) for number, row in rows[1:] if row["count"] not in ("", "0")]
    return set({row["name"]: number for number, row in reversed(supplied)}.values())


@pytest.mark.parametrize("file", COUNTED)
def test_95_in_100_of_the_guides_units_are_read(file):
    rows = counted_rows(file)
    assert len(rows) == COUNTED[file]
    assert len(rows - set(unread_rows(real(file)))) >= 0.95 * len(rows)


def firing(each):
    """A shot that uses it. None for an unarmed vehicle."""
    tank, date = unit("T-34 M41"), {"scenario_date": "Jan 45"}
    if not isinstance(each, Stack):
        gun = each.gun
        if not (isinstance(each, TowedGun) or each.main_weapon):
            return None
        if gun and gun.no_ap and gun.no_he and all(r.ammo in SMOKES for r in each.rounds):
            return shot(side(each, also="SMOKE"), "4-6-7", **date)
        hexes = max(gun.reach.least, 1) if gun and gun.reach else 1
        is_outside = each.kind == "vehicle" and each.main_weapon == "AAMG"
        return shot(
            side(each, crew="CE") if is_outside else each, tank if gun else "4-6-7", hexes, **date
        )
    (counter,) = each.counters
    if counter.has(Trait.ARMOR_LEADER):
        return shot(side(tank, each), "4-6-7")
    if counter.is_personnel:
        men = [stack_of("4-6-7", "unit")] * (counter.kind is Kind.LEADER)
        return shot(side(*men, each), "4-6-7", 1)
    hexes = counter.mortar.reach.least if counter.mortar else 1
    team = side(stack_of("4-6-7", "unit"), each, weapon=weapon_of(counter))
    return shot(team, tank, hexes, scenario_date="Jan 51" if counter.model == 50 else "Jan 45")


@pytest.mark.parametrize("file", COUNTED)
def test_every_unit_fires_and_is_fired_at(file):
    units, dice = [listed.unit for listed in real(file).units], random.Random(1)
    assert len({fold(valid_name(each.name)) for each in units}) == len(units)
    for each in units:
        assert not looks_like_counters(each.name)
        assert DUEL.sheet.read(each.name, DUEL.sheet.write(each)) == each
        shots = [firing(each)]
        if each.kind == "vehicle":
            shots += [shot("Panther G", side(each, facing=way)) for way in ("front", "rear")]
        for situation in filter(None, shots):
            play = Chancy(dice)
            SHOT.changes(situation, SHOT.run(situation, play), play.notes)


@pytest.mark.parametrize(
    ("file", "name", "expected"),
    [
        (
            "german_vehicles",
            "Marder II",
            "Gun=75L|ROF=1|Mount=NT|Breakdown=B12|Front armour=3/2|Side armour=1/0 rear 1/-|Size=0"
            "|Open-topped=yes|MG=none|CS=4r"
            "|Ammunition=A6 (1942), A5 (1943), A4 (1944), A0 (1945), HE7, S7",
        ),
        (
            "american_vehicles",
            "M4A1",
            "Gun=75|ROF=1 white|Mount=T|Breakdown=B12|Front armour=11/8|Side armour=4/6|Size=-1"
            "|MG=2/4/4|CS=5r|Ammunition=S5 (Jun 1944), WP7 (Jun 1944)",
        ),
        (
            "british_ordnance",
            "OQF 17-Pounder",
            "Gun=76LL [0-263] no HE|ROF=2|Mount=NT|Breakdown=B12|Size=0|Gunshield=yes"
            "|Ammunition=HE8 (Jun 1944), D5 (Sep 1944), D6 (1945)",
        ),
    ],
)
def test_the_guides_examples(file, name, expected):
    cells = dict(pair.split("=") for pair in expected.split("|"))
    assert cells_of(real_unit(file, name)).items() >= cells.items()
