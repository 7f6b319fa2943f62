"""The library, the sheet, stacks as players write them, dates, and the end of a turn."""

import pytest

from bot.rules.duel.game import DUEL
from bot.rules.duel.settings import Date, DuelSettings, read_date
from bot.rules.duel.sheet.stacks import read_counters, written
from bot.rules.duel.shot.circumstances import VOCABULARY, read_circumstances
from bot.rules.duel.shot.ordnance import basic_to_kill, unlimited
from bot.rules.duel.units.terms import Ammo, Status, Weapon
from bot.rules.errors import Invalid
from bot.rules.game import Ending
from tests.rules.duel.situations import unit
from tests.support.scripted import Scripted


@pytest.mark.parametrize("entry", DUEL.library, ids=lambda entry: entry.name)
def test_a_library_unit_survives_the_sheet_and_can_fire_all_it_carries(entry):
    assert DUEL.sheet.read(entry.name, DUEL.sheet.write(entry)) == entry
    if getattr(entry, "gun", None):
        carried = {*unlimited(entry), *(r.ammo for r in entry.rounds)}
        assert all(basic_to_kill(entry, a) for a in carried - {Ammo.SMOKE, Ammo.WP, Ammo.CANISTER})


def test_other_names():
    assert {DUEL.from_library(name).name for name in DUEL.aliases} <= {u.name for u in DUEL.library}
    assert DUEL.from_library("pzkpfw vg").name == "Panther G"
    assert DUEL.from_library("t34/85").name == "T-34/85"
    assert DUEL.from_library("Tactical Squad") is None


@pytest.mark.parametrize(
    ("date", "number"), [((1944, 7), None), ((1944, 8), 4), ((1944, 12), 4), ((1945, 1), 5)]
)
def test_ammunition_goes_by_the_date(date, number):
    entry = unit("M4A3(76)W").listed_round(Ammo.APCR, Date(*date))
    assert (entry and entry.depletion) == number


def test_german_apcr_ends_with_1944_and_heat_starts_by_nation():
    assert unit("PaK 40").listed_round(Ammo.APCR, Date(1945, 1)) is None
    for nation, before, first in (("German", (1942, 4), (1942, 5)), ("US", (1942, 12), (1943, 1))):
        gun = DUEL.sheet.read("Gun", [{"Gun": "75*", "Nation": nation, "Ammunition": "H6"}])
        assert gun.listed_round(Ammo.HEAT, Date(*before)) is None
        assert gun.listed_round(Ammo.HEAT, Date(*first)).depletion == 6


@pytest.mark.parametrize(
    ("cells", "rounds"),
    [
        ({"Nation": "British"}, "D6 (Jun 1944), D7 (1945)"),
        ({"Nation": "British", "Ammunition": "none"}, "none"),
        ({"Nation": "U.S."}, "none"),
    ],
)
def test_a_new_gun_gets_its_nations_usual_ammunition(cells, rounds):
    (row,) = DUEL.sheet.write(DUEL.sheet.read("6pdr", [{"Gun": "57L", **cells}]))
    assert row["Ammunition"] == rounds


@pytest.mark.parametrize(
    "text", ["Aug 44", "august 1944", "8/44", "1944-08", "12 Aug 1944", "Aug '44"]
)
def test_dates(text):
    assert DuelSettings(scenario_date=text).scenario_date == "Aug 1944"


@pytest.mark.parametrize("text", ["13/44", "2024", "soon", "Augustus 44", ""])
def test_not_dates(text):
    with pytest.raises(Invalid, match="Aug 1944"):
        read_date(text)


def test_cells_as_people_type_them():
    row = {
        "Nation": " american",
        "Gun": "76 l",
        "ROF": "2.0",
        "Mount": "st",
        "Front armour": "11 circled",
        "Side armour": "3 boxed",
        "Size": "Large",
        "MG": "2/4",
        "CS": "5 red",
        "Open-topped": "x",
        "Ammunition": "apcr5 (Aug 44); h7",
    }
    (read,) = DUEL.sheet.write(DUEL.sheet.read("Mine", [row]))
    assert [read[column] for column in (*row, "Crew", "Crew morale")] == [
        *("U.S.", "76L", "2", "ST", "11/8", "3/4", "-1", "2/4/-", "5r", "yes"),
        *("A5 (Aug 1944), H7", "CE", "7"),
    ]


@pytest.mark.parametrize(
    ("column", "text", "problem"),
    [
        ("Gun", "75XL", "calibre and barrel"),
        ("Front armour", "17/14", "each 0, 1, 2"),
        ("Front armour", "2024-11-08", "a date"),
        ("MG", "2002-03-05 00:00:00", "a date"),
        ("Armor leader", "1-Sep", "a date"),
        ("Ammunition", "Z4", "APCR"),
        ("Counters", "4-6-7", "no such stat"),
        ("Status", "poorly", "in action, stunned"),
    ],
)
def test_a_bad_cell_names_its_column(column, text, problem):
    (row,) = DUEL.sheet.write(unit("M4"))
    with pytest.raises(Invalid, match=f"^{column}: .*{problem}"):
        DUEL.sheet.read("M4", [{**row, column: text}])


@pytest.mark.parametrize("text", ["2007-04-06", "4/6/2007", "2-Sep"])
def test_counters_that_a_spreadsheet_made_a_date(text):
    with pytest.raises(Invalid, match=r"^Counters: A spreadsheet made"):
        DUEL.sheet.read("Squad", [{"Counters": text}])


@pytest.mark.parametrize(
    ("text", "counters"),
    [
        ("2x 4-6-7, lmg + 9−2", "4-6-7, 4-6-7, LMG, 9-2"),
        ("broken 467; 6+1 wounded", "4-6-7 broken, 6+1 wounded"),
        ("3-4-6 squad, LMG 2-6 b11", "3-4-6 squad, LMG 2-6 B11"),
        ("16 FP, morale 8, leadership -2", "16-6-8, 9-2"),
        ("fp 12 range 4 ml6", "12-4-6"),
        ("8FP -1", "8-6-7, 8-1"),
    ],
)
def test_stacks(text, counters):
    assert written(read_counters(text, "defender")) == counters


@pytest.mark.parametrize(
    "text", ["4-6", "LMG broken", "17x 4-6-7", "4-6-77", "morale 7", "4-6-7 B11"]
)
def test_not_stacks(text):
    with pytest.raises(Invalid, match=r"^defender: .*Example"):
        read_counters(text, "defender")


def test_circumstances_need_no_commas_and_every_suggestion_reads_back():
    also = read_circumstances("Woods hull-down leader 9-2 HIP apcr", "also")
    assert also.words == ["concealed", "hull down", "woods", "APCR", "leader 9-2"]
    assert all(read_circumstances(word, "also").words == [word] for word in VOCABULARY)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("hul down", "Did you mean hull down"),
        ("leader 2", "from -3 to \\+1"),
        ("APCR, HE", "two values"),
        ("emplaced, not emplaced", "not both"),
    ],
)
def test_not_circumstances(text, problem):
    with pytest.raises(Invalid, match=f"^also: .*{problem}"):
        read_circumstances(text, "also")


def end(what, entry, dice="", **answers):
    play = Scripted(dice, answers)
    for chore in DUEL.chores(entry, Ending(what, ""), DuelSettings()):
        entry, _ = chore.do(entry, play)
    assert not play.unused
    return entry


@pytest.mark.parametrize(
    ("status", "die", "after"),
    [
        (Status.SHOCKED, "2", Status.READY),
        (Status.SHOCKED, "3", Status.UK),
        (Status.UK, "3", Status.READY),
        (Status.UK, "4", Status.ELIMINATED),
        (Status.STUNNED, "", Status.READY),
    ],
)
def test_shock_and_stun_at_the_end_of_a_turn(status, die, after):
    assert end("turn", unit("M4", status=status), die).status is after
    assert end("phase", unit("M4", status=status)).status is status


def test_repairs():
    broken = unit("M4", malfunctioned=(Weapon.MA, Weapon.CMG, Weapon.BMG))
    after = end("turn", broken, "1 2 6")
    assert (after.malfunctioned, after.disabled) == ((Weapon.CMG,), (Weapon.BMG,))
    assert end("turn", broken, repair="leave").malfunctioned == broken.malfunctioned
    assert end("turn", broken.but(status=Status.SHOCKED), "1").malfunctioned == broken.malfunctioned
    stack = unit("4-6-7 pinned, MMG malfunctioned, 4-6-7 broken, LMG malfunctioned")
    assert (
        written(end("turn", stack, "2").counters) == "4-6-7, MMG, 4-6-7 broken, LMG malfunctioned"
    )


def test_what_expires_with_a_phase_and_with_a_turn():
    lasting = unit("M4", stun=True, acquisition=-1, acquired_on=2, depleted=(Ammo.HE,))
    this_turn = lasting.but(spent=(Weapon.MA,), intensive_fired=True, pinned=True)
    this_phase = this_turn.but(duelled=2, fired_this_phase=True)
    assert end("phase", this_phase) == this_turn
    assert end("turn", this_phase) == lasting
    assert DUEL.chores(lasting, Ending("turn", ""), DuelSettings()) == []
    assert DUEL.at_full_strength(this_phase.but(status=Status.BURNING)) == unit("M4")
