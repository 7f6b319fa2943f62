"""Spreadsheets from people who have not seen the template."""

import pytest

from tests.support.rosters import kit, read, units

STATS = "BS;T;W;I;Ld;Sv;Weapons"
MARINE = "4;4;1;4;8;3+"


def guesses(text):
    return " ".join(guess for entry in read(text).entries for guess in entry.guesses)


@pytest.mark.parametrize(
    ("weapons", "carried", "guess"),
    [
        ("9x Bolter, 1x Flamer", [(9, ["Boltgun"]), (1, ["Flamer"])], "shared out"),
        ("Bolter x9, Flamer (1)", [(9, ["Boltgun"]), (1, ["Flamer"])], "shared out"),
        ("Bolters, 1 flamer", [(10, ["Boltgun", "Flamer"])], "Each of 10 Squad has 2 guns"),
        ("Slugga & choppa", [(10, ["Slugga", "choppa"])], ""),
        ("Bolt pistol + chainsword", [(10, ["Bolt pistol", "chainsword"])], ""),
    ],
)
def test_a_squads_weapons(weapons, carried, guess):
    text = f"Unit;Count;{STATS}\nSquad;10;{MARINE};{weapons}"
    assert kit(units(text)["Squad"]) == carried
    assert guess in guesses(text) if guess else not guesses(text)


def test_a_gun_is_never_swallowed_by_a_sword():
    (entry,) = read(f"Unit;Count;{STATS}\nSquad;10;{MARINE};bolt pistol chainsword").entries
    assert entry.fault.column == "Weapons"


@pytest.mark.parametrize(
    ("heading", "cells", "models", "guess"),
    [
        ("No.", "20", 1, "No Count is given"),
        ("Squad size", "20", 20, ""),
        ("Model", "20 Boyz", 20, "taken as 20 models"),
        ("Count", "", 1, "No Count is given"),
    ],
)
def test_how_many(heading, cells, models, guess):
    text = f"Unit;{heading};{STATS}\nMob;{cells};{MARINE};Shoota"
    assert units(text)["Mob"].model_count == models
    assert guess in guesses(text) if guess else not guesses(text)


def test_side_after_front_is_armour():
    rhino = units("Unit;BS;Front;Side;Rear;Weapons\nRhino;4;12;11;10;Storm bolter")["Rhino"]
    assert (rhino.kinds[0].armour, rhino.side) == ((12, 11, 10), "")
    assert units("Unit;Gun;ROF;Front;Side\nTiger;88L;1;11;8")["Tiger"].flank.hull == 8


def test_a_tank_whose_armour_is_not_read_is_not_quietly_a_gun():
    text = "Unit;Gun;ROF;Armour;Turret;Size\nTiger;88L;1;11/8;ST;-1"
    assert "Taken as a towed Gun" in guesses(text)
    assert read(text).ignored == ("the column “Armour”",)


def test_a_weapons_own_columns_are_not_passed_over_in_silence():
    assert "Not read: Range" in guesses(f"Unit;Count;{STATS};Range\nVets;5;{MARINE};Bolter;30")


def test_one_name_on_rows_apart_is_a_guess():
    rows = (f"{name};10;{MARINE};Bolter" for name in ("Tactical", "Scouts", "Tactical"))
    assert "The same name is in row 4" in guesses("\n".join([f"Unit;Count;{STATS}", *rows]))


def test_guns_under_an_unknown_heading_are_not_lost_in_silence():
    text = f"Unit;Count;BS;T;W;I;Ld;Sv;Kit\nVets;5;{MARINE};Bolter"
    assert "no Weapons column" in guesses(text)


def test_close_combat_stats_a_role_and_seats():
    found = units(
        "Unit;Weapon Skill;BS;S;T;I;A;Ld;Armour;Battlefield role;Transport capacity;Fire points\n"
        "Chief;5;4;4(8);4;3;2+1;9;;hq;;\n"
        "Strider;4;4;6;;4;2;;12/12/10;Elite;;\n"
        "Mule;;4;;;;;;11/11/10;Transport;10 models;2"
    )
    melee = [(k.ws, k.strength, k.attacks) for unit in found.values() for k in unit.kinds]
    assert melee == [(5, 4, 2), (4, 6, 2), (None, None, None)]
    assert [unit.role for unit in found.values()] == ["HQ", "Elites", "Dedicated Transport"]
    assert (found["Mule"].capacity, found["Mule"].fire_points) == (10, 2)


def test_such_a_cell_that_cannot_be_read_is_named_and_the_unit_kept():
    text = f"Unit;Count;{STATS};A;Role\nSpawn;1;{MARINE};Bolter;D6;Mascot"
    assert units(text)["Spawn"].kinds[0].attacks is None
    assert "A “D6” cannot be read" in guesses(text)
    assert "Role “Mascot” cannot be read" in guesses(text)


def test_armour_among_the_weapons_is_ignored_and_known_wargear_acts():
    (entry,) = read(f"Unit;Count;{STATS}\nNob;1;{MARINE};Slugga, heavy armour & bosspole").entries
    assert (entry.cell("Rules"), entry.ignored) == ("heavy armour, bosspole", ("heavy armour",))


@pytest.mark.parametrize(
    ("heading", "cell", "calibre", "is_guess"),
    [
        ("Calibre", "8,8", 88, True),
        ("Calibre", "7.62", 76.2, True),
        ("Calibre (cm)", "8,8", 88, False),
        ("Calibre", "3.7 in", 93.98, False),
        ("Calibre", "12,7", 12.7, False),
        ("Calibre", "15 mm", 15, False),
    ],
)
def test_a_calibre_is_never_quietly_a_tenth_of_itself(heading, cell, calibre, is_guess):
    text = f"Unit;Role;{heading};Crew\nFlak;heavy AA;{cell};6"
    assert (units(text)["Flak"].calibre, bool(guesses(text))) == (calibre, is_guess)


def test_a_library_type_that_the_role_overrules_is_named():
    assert "Not read: Type “Pak 40”" in guesses("Unit;Type;Role;Figures\nCrew;Pak 40;infantry;5")
    assert not guesses("Unit;Type;Role;Crew\nAnton;Pak 40;field;5")
