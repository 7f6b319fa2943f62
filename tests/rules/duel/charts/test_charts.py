"""Every cell of the ASL charts, against the transcription in `printed`.

Figures are read through the look-ups. A private table is opened only to see that it has no row or
column which the transcription lacks.
"""

import re
from fractions import Fraction
from itertools import pairwise, product

import pytest

from bot.rules.duel.charts import depletion, hit_and_kill, ift
from bot.rules.duel.library import LIBRARY
from bot.rules.duel.resolution.notes import Landed, ToKill
from bot.rules.duel.resolution.to_kill import damage_of
from bot.rules.duel.settings import Date
from bot.rules.duel.sheet import stats
from bot.rules.duel.shot.drm.firer import _NOT_ON_AREA
from bot.rules.duel.shot.ordnance import Penetration, Projectile
from bot.rules.duel.shot.terrain import Terrain
from bot.rules.duel.units.combatants import Gun, Round, Vehicle
from bot.rules.duel.units.terms import (
    VEHICLE_MGS,
    Ammo,
    Aspect,
    Facing,
    Mount,
    Nation,
    Phase,
    TargetType,
)
from bot.rules.errors import Invalid
from tests.rules.duel.charts import printed
from tests.rules.duel.situations import cases, fight, shot, side, unit

CALIBRES = range(12, 401)
FARTHEST = 120
MONTHS = [Date(year, month) for year in range(1939, 1946) for month in range(1, 13)]
TARGET = "T-34/85"  # Of average size.


def band(heading, among):
    """Those that fall under a heading such as `2`, `7-12`, `55+` or `57mm or less`."""
    figures = [float(figure) for figure in re.findall(r"[0-9.]+", heading)]
    low = min(among) if heading.endswith("or less") else figures[0]
    high = max(among) if heading.endswith(("+", "or more")) else figures[-1]
    under = [each for each in among if low <= each <= high]
    assert under, heading
    return under


def by_range(row):
    """A row's cell for every hex."""
    cells = {n: cell for heading, cell in row.items() for n in band(heading, range(FARTHEST + 1))}
    assert len(cells) == FARTHEST + 1
    return cells


def highest_reached(headings, value):
    return max((heading for heading in headings if heading <= value), default=None)


def either(cell, *, second):
    """One side of `10/8`. A cell with no stroke serves for both."""
    return cell.split("/")[-1 if second else 0]


def gun(name):
    calibre, barrel = re.fullmatch(r"([0-9]+)(\*|L*)", name).groups()
    return Gun(calibre=int(calibre), barrel=barrel)


def tank(also="", crew="CE", *, counter=None, **options):
    """A firer with no modifiers of its own."""
    return side(unit("PzKpfw IVH", **counter or {}), crew=crew, also=also, **options)


def drms(*situation, **more):
    return cases(shot(*situation, **more).shot().modifiers)


# To Hit


@pytest.mark.parametrize("target_type", TargetType)
@pytest.mark.parametrize("red", [False, True])
def test_basic_to_hit_numbers(target_type, red):
    row = by_range(printed.TO_HIT[target_type])
    found = {hexes: hit_and_kill.basic_to_hit(target_type, hexes, red=red) for hexes in row}
    assert found == {hexes: int(either(cell, second=red)) for hexes, cell in row.items()}


def test_barrel_ammunition_and_calibre_change_the_to_hit_number():
    rows = {
        name: by_range(row)
        for heading, row in printed.TO_HIT.items()
        for name in heading.split("/")
    }
    for barrel, ammo, calibre in product(("*", "", "L", "LL"), Ammo, (12, 40, 41, 57, 58, 400)):
        small = [name for name in rows if "mm" in name and calibre in band(name, CALIBRES)]
        applying = [name for name in (barrel, ammo, *small) if name in rows]
        for hexes in range(FARTHEST + 1):
            expected = {
                name: int(rows[name][hexes]) for name in applying if rows[name][hexes] != "0"
            }
            found = cases(hit_and_kill.to_hit_changes(barrel, calibre, ammo, hexes))
            assert found == expected, (barrel, ammo, calibre, hexes)


def test_the_to_hit_chart_has_no_other_rows_or_columns():
    rows = [
        *hit_and_kill._BLACK.items(),
        *hit_and_kill._RED.items(),
        *hit_and_kill._TO_HIT_CHANGES.items(),
    ]
    names = {name for heading in printed.TO_HIT for name in heading.split("/")}
    assert {name for name, _ in rows} == names
    widths = {len(hit_and_kill._TO_HIT_RANGES) + 1, *(len(row) for _, row in rows)}
    assert widths == {len(printed.TO_HIT["Vehicle"])}


def test_who_uses_the_red_numbers():
    for nation, date, mount in product(Nation, MONTHS, ("Gun", "AFV")):
        if nation is Nation.US:
            red = date < printed.US_BLACK_FROM
        else:
            red = printed.COLOURS[nation][mount] == "red"
        assert hit_and_kill.uses_red(nation, date, towed=mount == "Gun") == red, (
            nation,
            date,
            mount,
        )


@pytest.mark.parametrize("mount", Mount)
def test_case_a(mount):
    factors = {"": 1} | {terrain: int(row["Case A"]) for terrain, row in printed.TERRAIN.items()}
    pivot = "hull" if mount is Mount.NT else "turret"
    for (spines, drm), (terrain, factor) in product(printed.CASE_A[mount].items(), factors.items()):
        firer = tank(terrain, "BU", counter={"mount": mount}, turn=int(spines), pivot=pivot)
        assert drms(firer, TARGET)["A"] == int(drm) * factor, (spines, terrain)


def test_a_hull_that_pivots_under_its_turret_pays_the_nt_rate():
    for spines, drm in printed.CASE_A["NT"].items():
        assert drms(tank(turn=int(spines), pivot="hull"), TARGET) == {"A": int(drm)}


HALF_MP = [half / 2 for half in range(1, 13)]


@pytest.mark.parametrize("mount", printed.CASE_C)
def test_case_c(mount):
    firer = tank(counter={"stabilized": True} if mount == "stabilized" else {"mount": Mount(mount)})
    for heading, drm in printed.CASE_C[mount].items():
        for mp in band(heading, HALF_MP):
            assert shot(firer, TARGET, phase=Phase.BOUNDING, mp=mp).shot().drm == int(drm), mp


@pytest.mark.parametrize("when", printed.FIRER_BASED)
def test_the_other_firer_based_modifiers(when):
    firer, hexes, phase = {
        "AFPh": (tank(), 3, Phase.ADVANCING),
        "AFPh in woods": (tank("woods"), 3, Phase.ADVANCING),
        "ATR in the AFPh": (side("4-6-7, ATR", weapon="ATR"), 3, Phase.ADVANCING),
        "spotted": (side("German 81mm mortar", also="spotted"), 3, Phase.PREP),
        "CX": (side("PaK 40", also="CX"), 3, Phase.PREP),
        "stabilized, not stopped": (tank(when), 3, Phase.BOUNDING),
        "pinned": (side("PaK 40", also="pinned"), 3, Phase.PREP),
        "own hex": (tank(), 0, Phase.PREP),
        "own hex in woods": (tank("woods"), 0, Phase.PREP),
        "BU": (tank(crew="BU"), 3, Phase.PREP),
    }.get(when, (tank(when), 3, Phase.PREP))
    row = printed.FIRER_BASED[when]
    assert drms(firer, TARGET, hexes, phase)[row["Case"]] == int(row["DRM"])


def test_case_j():
    for heading, row in printed.CASE_J.items():
        for mp in band(heading, HALF_MP):
            found = drms(tank(), side(TARGET, also="moved"), phase=Phase.FIRST_FIRE, mp=mp)
            assert found == {row["Case"]: int(row["DRM"])}, mp


def test_the_other_target_based_modifiers():
    for when, row in printed.TARGET_BASED.items():
        found = drms(tank(), side("4-4-7", also=when), phase=Phase.FIRST_FIRE)
        assert found == {row["Case"]: int(row["DRM"])}
    assert {n: drms(tank(), TARGET, n).get("L", 0) for n in printed.CASE_L} == printed.CASE_L
    assert drms(tank("bore sighted"), TARGET) == {"M": printed.CASE_M}
    for drm in printed.CASE_N:
        assert drms(tank(acquired=drm), TARGET) == {"N": drm}
    for size, drm in printed.CASE_P.items():
        found = shot(tank(), unit(TARGET, size=stats.read_size(size, "Size"))).shot().modifiers
        assert [(each.value, each.why) for each in found] == [(drm, f"{size} target")] * bool(drm)
    assert set(_NOT_ON_AREA) == printed.NOT_ON_THE_AREA_TYPE


def test_target_based_cases_that_exclude_each_other():
    assert drms(tank("bore sighted", acquired=-2), TARGET) == {"N": -2}
    assert drms(tank(), side(TARGET, moving=True), 1) == {"J": 2}
    assert drms(tank(), side(TARGET, also="woods, hull down")) == {}


def test_terrain_and_other_cover():
    found = {terrain: drms(tank(), side("4-4-7", also=terrain)).get("Q", 0) for terrain in Terrain}
    assert found == {terrain: int(row["TEM"]) for terrain, row in printed.TERRAIN.items()}
    assert drms(tank(), side("PaK 40", also="emplaced"))["Q"] == printed.EMPLACED
    assert drms("4-4-7", side("PaK 40", also="not emplaced")) == {"gunshield": printed.GUNSHIELD}
    assert shot("4-4-7", tank()).shot().drm == printed.CREW_EXPOSED


def test_the_facing_in_the_same_hex():
    for heading, facing in printed.OWN_HEX_FACING.items():
        for die in band(heading, range(1, 7)):
            (roll,) = fight(shot(tank(), TARGET, 0), f"{die},2 6,6").noted(ToKill)
            assert roll.penetration.facing == facing, die


def test_improbable_hits():
    hopeless = shot(tank("other DRM +9"), TARGET)
    for heading, row in printed.IMPROBABLE_HIT.items():
        for die in band(heading, range(1, 7)):
            dud = " 6,6" * (row["Result"] != "miss")
            (landed,) = fight(hopeless, f"1,1 {die}{dud}").noted(Landed)
            assert (landed.result, landed.aspect or "-") == (row["Result"], row["Aspect"]), die


# To Kill

TO_KILL = {
    Ammo.AP: printed.AP,
    Ammo.APCR: printed.APCR,
    Ammo.APDS: printed.APDS,
    Ammo.HEAT: printed.HEAT,
}
# A nation and a calibre do not tell these from other guns, so such a unit states its own TK#.
PARTICULAR_GUNS = ("Grant's 75", "Japanese Year-38 75*")
# Not on the chart: a gun's calibre is a whole number, and these stand for 12.7.
HALF_INCH = ("12", "13")


def to_kill_entries(ammo):
    """{`75L` or `Russian 76L`: TK#}. Australians count as British."""
    entries = {}
    for number, row in TO_KILL[ammo].items():
        for entry in set(row["Guns"].split(", ")) - set(PARTICULAR_GUNS):
            nations, _, weapon = entry.replace("Australian", "British").rpartition(" ")
            entries |= {f"{nation} {weapon}".strip(): int(number) for nation in nations.split("/")}
    return entries


@pytest.mark.parametrize("ammo", TO_KILL)
def test_basic_to_kill_numbers(ammo):
    entries = to_kill_entries(ammo)
    names = {entry.split()[-1] for chart in TO_KILL for entry in to_kill_entries(chart)}
    for name, nation in product(names, (None, *Nation)):
        weapon = name if name in ("MG", "ATR", "12.7") else gun(name)
        listed = name.rstrip("*L") if ammo is Ammo.HEAT else name
        expected = entries.get(f"{nation} {listed}", entries.get(listed))
        assert hit_and_kill.basic_to_kill(weapon, ammo, nation) == expected, (nation, name)


def test_the_to_kill_charts_have_no_other_guns():
    expected = {ammo: set(to_kill_entries(ammo)) for ammo in TO_KILL}
    expected[Ammo.AP] |= set(HALF_INCH)
    assert {ammo: set(guns) for ammo, guns in hit_and_kill._BASIC.items()} == expected


def test_he_to_kill_numbers():
    headings = {int(heading.rstrip("+")): heading for heading in printed.HE["armoured"]}
    for calibre in CALIBRES:
        column = headings.get(highest_reached(headings, calibre))
        found = {
            "armoured": hit_and_kill.basic_to_kill(Gun(calibre=calibre), Ammo.HE, None),
            "unarmoured": hit_and_kill.unarmoured_to_kill(calibre, Ammo.HE),
        }
        assert found == {name: column and int(row[column]) for name, row in printed.HE.items()}, (
            calibre
        )
    rows = hit_and_kill._HE_CALIBRES, hit_and_kill._HE_AT_ARMOUR, hit_and_kill._HE_AT_UNARMOURED
    assert set(map(len, rows)) == {len(headings)}


def test_other_to_kill_numbers_against_the_unarmoured():
    for heading, number in printed.AP_AT_UNARMOURED.items():
        for calibre, ammo in product(band(heading, CALIBRES), (Ammo.AP, Ammo.APCR, Ammo.APDS)):
            assert hit_and_kill.unarmoured_to_kill(calibre, ammo) == number, (calibre, ammo)
    found = {hit_and_kill.unarmoured_to_kill(calibre, Ammo.HEAT) for calibre in CALIBRES}
    assert found == {printed.HEAT_AT_UNARMOURED}
    rows = hit_and_kill._AP_CALIBRES, hit_and_kill._AP_AT_UNARMOURED
    assert set(map(len, rows)) == {len(printed.AP_AT_UNARMOURED)}


@pytest.mark.parametrize("heading", printed.RANGE_CHANGES)
def test_range_changes_the_to_kill_number(heading):
    ammo, _, sizes = heading.partition(", ")
    row = by_range(printed.RANGE_CHANGES[heading])
    expected = {hexes: None if cell == "NA" else int(cell) for hexes, cell in row.items()}
    for calibre in band(sizes, CALIBRES) if sizes else CALIBRES:
        assert {n: hit_and_kill.range_change(calibre, Ammo(ammo), n) for n in row} == expected, (
            calibre
        )


def test_range_changes_nothing_else():
    others = product((Ammo.HE, Ammo.HEAT), (20, 57, 150), range(FARTHEST + 1))
    assert {hit_and_kill.range_change(calibre, ammo, hexes) for ammo, calibre, hexes in others} == {
        0
    }
    rows = {
        tuple(hit_and_kill.range_change(calibre, ammo, hexes) for hexes in range(FARTHEST + 1))
        for calibre, ammo in product(CALIBRES, (Ammo.AP, Ammo.APCR, Ammo.APDS))
    }
    assert len(rows) == len(printed.RANGE_CHANGES)
    assert len(hit_and_kill._TO_KILL_RANGES) + 1 == len(printed.RANGE_CHANGES["APDS"])


def test_armour_steps():
    for lower, higher in pairwise(printed.ARMOUR_STEPS):
        assert stats.read_armour(f"{lower} boxed", "Front").turret == higher
        assert stats.read_armour(f"{higher} circled", "Front").turret == lower
    for factor in set(range(100)) - set(printed.ARMOUR_STEPS):
        with pytest.raises(Invalid):
            stats.read_armour(str(factor), "Front")


@pytest.mark.parametrize(
    ("column", "ammo"),
    [
        *(("not HE", ammo) for ammo in TO_KILL),
        ("HE", Ammo.HE),
        ("MG", Ammo.AP),
        ("unarmoured", Ammo.AP),
        ("unarmoured", Ammo.HE),
    ],
)
def test_the_destruction_tables(column, ammo):
    armour = None if column == "unarmoured" else 0
    for number, roll, aspect in product(range(26), range(2, 12), Aspect):
        if roll < number:
            row = "half" if roll <= number / 2 else "less"
        else:
            row = {0: "equal", 1: "one more"}.get(roll - number, "higher")
        shell = Projectile(ammo, 75, number, 0, is_mg=column == "MG")
        needed = Penetration(aspect, Facing.FRONT, False, number, armour=armour)
        expected = either(printed.DESTRUCTION[row][column], second=aspect is Aspect.TURRET)
        assert damage_of(shell, needed, roll, burns_easily=False) == expected, (
            number,
            roll,
            aspect,
        )


# The Infantry Fire Table

COLUMNS = [int(column) for column in printed.IFT["vehicle"]]
RESULTS = {dr: row for dr, row in printed.IFT.items() if dr not in ("HE mm", "vehicle")}


def test_ift_results():
    for heading, row in RESULTS.items():
        for final in band(heading, range(-10, 30)):
            found = {str(column): str(ift.effect(column, final)) for column in ift.COLUMNS}
            assert found == {fp: cell.replace("-", "no effect") for fp, cell in row.items()}, final
    assert len(ift._ROWS) == len(RESULTS)


def test_ift_columns_and_shifts():
    for firepower in (Fraction(quarters, 4) for quarters in range(200)):
        reached = [0, 0, 0, *(column for column in COLUMNS if column <= firepower)]
        assert ift.column_for(firepower) == reached[-1], firepower
        assert [ift.shifted(firepower, left) for left in (2, 1, 0)] == reached[-3:], firepower


def test_the_ift_vehicle_line():
    found = {str(column): str(ift.vehicle_kill_number(column)) for column in ift.COLUMNS}
    assert found == printed.IFT["vehicle"]
    assert len(ift._VEHICLE_KILLS) == len(ift._HE_CALIBRES) == len(COLUMNS)


def test_he_equivalents():
    he = {int(calibre): int(column) for column, calibre in printed.IFT["HE mm"].items()}
    left_of = {column: left for left, column in pairwise([0, *COLUMNS])}
    ap = {n: fp for heading, fp in printed.AP_FIREPOWER.items() for n in band(heading, CALIBRES)}
    for calibre in CALIBRES:
        column = he.get(highest_reached(he, calibre), 0)
        expected = {Ammo.HE: column, Ammo.HEAT: left_of.get(column, 0)}
        expected |= {Ammo.AP: ap[calibre]} if calibre in ap else {}
        expected |= dict.fromkeys((Ammo.APCR, Ammo.APDS), printed.APCR_AND_APDS_FIREPOWER)
        assert {ammo: ift.round_firepower(calibre, ammo) for ammo in expected} == expected, calibre


def test_the_normal_range_of_vehicle_mgs():
    firers = {mg: side("M4", weapon=mg, crew="CE") for mg in VEHICLE_MGS}
    found = {mg: shot(firer, "4-4-7").shot().firers[0].range for mg, firer in firers.items()}
    assert found == printed.MG_RANGES


# Ammunition and counters


def special_rounds(armed):
    """{month: `A5`}"""
    return {
        date: f"{letter}{listed.depletion}"
        for date, (letter, ammo) in product(MONTHS, {"A": Ammo.APCR, "D": Ammo.APDS}.items())
        if (listed := armed.listed_round(ammo, date))
    }


def to_the_end_of(year, first_month):
    first = "JanFebMarAprMayJunJulAugSepOctNovDec".index(first_month or "Jan") // 3 + 1
    return [Date(year, month) for month in range(first, 13)]


def test_usual_depletion_numbers():
    listed = set()
    for heading, row in printed.DEPLETION.items():
        nation, *guns = heading.replace(",", "").split()
        expected = {
            date: number
            for year, cell in row.items()
            for number, month in re.findall(r"([AD][0-9])(?: \((\w+)\))?", cell)
            for date in to_the_end_of(int(year), month)
        }
        for name in guns:
            rounds = stats.usual_rounds(Nation(nation), gun(name))
            assert special_rounds(unit("M4", rounds=rounds)) == expected, (nation, name)
            listed.add((nation, name))
    assert {(nation, name) for nation, guns in depletion._SUPPLY for name in guns.split()} == listed


def test_when_heat_begins():
    for nation, first in printed.HEAT_FROM.items():
        armed = unit("M4", nation=Nation(nation), rounds=(Round(ammo=Ammo.HEAT, depletion=7),))
        assert min(date for date in MONTHS if armed.listed_round(Ammo.HEAT, date)) == first


def face_of(armed):
    face = dict.fromkeys(printed.COUNTERS["M4"], "-") | {
        "Gun": str(armed.gun or f"{armed.main_mg}{' (12.7)' * armed.half_inch}"),
        "ROF": f"{armed.rof}{' white' * armed.white_rof}",
        "Mount": armed.mount if armed.gun else "-",
        "Size": f"{armed.size:+}" if armed.size else "0",
    }
    if not isinstance(armed, Vehicle):
        return face
    return face | {
        "Front": str(armed.front),
        "Side, rear": str(armed.flank),
        "MG": "/".join(str(armed.firepower(mg) or "-") for mg in VEHICLE_MGS),
        "CS": f"{armed.crew_survival}{'r' * armed.burns_easily}",
        "Top": "OT" if armed.open_topped else "-",
    }


def test_the_librarys_counters():
    armed = [each for each in LIBRARY if each.name in printed.COUNTERS]
    assert {each.name: face_of(each) for each in armed} == printed.COUNTERS
    assert {each.breakdown for each in armed} == {12}


def test_the_librarys_ammunition():
    for name, row in printed.COUNTERS_AMMUNITION.items():
        expected = {
            date: number
            for number, month, year in re.findall(
                r"([AD][0-9]) \((?:(\w+) )?(\d+)\)", row["Rounds"]
            )
            for date in to_the_end_of(1900 + int(year), month)
        }
        assert special_rounds(unit(name)) == expected, name
        others = [each for each in unit(name).rounds if each.ammo not in (Ammo.APCR, Ammo.APDS)]
        listed = re.findall(r"(?:HE|SMOKE|WP|canister)\d+", row["Rounds"])
        assert [f"{r.ammo}{r.depletion}" for r in others] == listed, name
