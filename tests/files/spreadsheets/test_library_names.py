"""A sheet of library names alone is a roster."""

import pytest

from bot.files import reading
from bot.games import GAMES
from bot.rules.errors import Ambiguous, Invalid
from tests.support.rosters import BY_KEY, GRID, read, units, workbook

TANKS = ["Panther G 1", "Panther G 2", "M4A1"]


def doubts(file):
    found = read(file)
    return " ".join([*found.guesses, *(g for entry in found.entries for g in entry.guesses)])


@pytest.mark.parametrize(
    "file",
    [
        "Panther G\npanther g\nM4A1",
        "Unit\nPanther G\nPanther G\nM4A1\n",
        "2x Panther G\nM4A1",
        "Friday's game\n\n- Panther G x2\n- M4A1 (1)",
        "Panther G, Panther G, M4A1",
        "# Exported: 2018-02-23\nPanther G;２\nM4A1;1E+00",
        "2\tPanther G\n\tM4A1",
        "Unit,Count\nPanther G,2\nM4A1,\nTotal,3",
        "Name,Bob\nQty|Name|Points\n2.0|Panther G|90\n1|M4A1|60".replace(",", "|"),
        "Type,Count\nPanther G,2\nM4A1,1",
        workbook([["Panther G", "2"], ["M4A1", "1"]]),
        workbook([["Read me"]], [["Unit", "No."], ["Panther G", "2"], ["M4A1", "1"]]),
    ],
    ids=range(12),
)
def test_names_with_or_without_a_heading(file):
    found = units(file)
    assert list(found) == TANKS
    assert found["M4A1"] == BY_KEY["duel"].from_library("M4A1")
    assert not doubts(file)


@pytest.mark.parametrize("heading", ["Unit,Name", "Type,Name", "Type,Unit"])
def test_the_optional_columns(heading):
    (entry,) = read(f"{heading},Side,Owner,Hidden\nPanther G,Red 1,Axis,ann,yes").entries
    assert (entry.name, entry.side, entry.owner, entry.hidden) == ("Red 1", "Axis", "ann", True)
    assert entry.cell("Gun") == "75LL"


def test_a_column_with_no_heading_is_a_guess():
    file = "Panther G,2,Axis\nM4A1,1,Allies"
    assert [entry.side for entry in read(file).entries] == ["Axis", "Axis", "Allies"]
    assert doubts(file) == "Column C, with “Axis”, has no heading. Taken as Side."


def test_row_numbers_are_no_count():
    assert list(units("1,Panther G\n2,Panther G\n3,M4A1")) == TANKS


def test_counters_by_commas_are_one_stack():
    (stack,) = units("4-6-7, LMG, 9-2").values()
    assert len(stack.counters) == 3


@pytest.mark.parametrize(
    ("file", "sizes", "guess"),
    [
        ("Unit,Count\nTactical Squad,2", [10, 10], ""),
        ("Unit,Count\nTactical Squad,10", [10], "10 is taken as its models"),
        ("Unit,Models\nTactical Squad,8", [8], "It has"),
    ],
)
def test_a_number_beside_a_squad(file, sizes, guess):
    assert [unit.model_count for unit in units(file).values()] == sizes
    assert guess in doubts(file) if guess else not doubts(file)


def test_an_unknown_name_or_count_is_left_out_with_the_reason():
    slip, many, sound = read("Unit,Count\nPanter G,2\nM4A1,some\nM4A1,1").entries
    assert "Did you mean Panther G" in slip.fault.problem
    assert (slip.name, slip.places) == ("2x Panter G", ("row 2",))
    assert "not “some”" in many.fault.problem
    assert sound.fault is None


def test_a_name_in_two_games():
    with pytest.raises(Ambiguous, match="whether row 1 is for duel or crews"):
        read("Pak 40")
    assert reading.read(b"Pak 40", GAMES, BY_KEY["crews"]).entries[0].game == "crews"
    assert read("Pak 40,crews").entries[0].game == "crews"
    assert "Taken for duel" in doubts("Pak 40\nM4A1")


def test_a_name_alone_among_stats_is_the_librarys_unless_models_follow():
    stats = "Unit,Count,BS,T,W,I,Ld,Sv,Weapons\nRhino\nTactical Squad\n,3,4,4,1,4,8,3+,Boltgun"
    assert {name: u.model_count for name, u in units(stats).items()} == {
        "Tactical Squad": 3,
        "Rhino": 1,
    }
    assert doubts(stats) == "“Rhino” in row 2 has no stats. Taken from the library."


def test_a_list_beside_a_tab_of_stats_is_not_taken_for_more_units():
    book = workbook(GRID, [["Rhino"], ["M4A1"]], [["Unit", "Points"], ["Mule", "35"], ["Rhino"]])
    assert list(units(book)) == ["Gate Watch", "Mule", "Café Raiders"]


def test_stats_with_no_header_are_not_replaced_by_the_librarys():
    with pytest.raises(Invalid, match="no header"):
        read("Tactical Squad,Marines,Sergeant,1,4,4,1,4,9,3+,Bolt pistol")


def test_another_library_can_be_plugged_in():
    def find(game, name):
        is_ours = (game.key, name) == ("firefight", "Club Mule")
        return game.from_library("Rhino").but(name=name) if is_ours else None

    (entry,) = reading.read(b"Club Mule", GAMES, find=find).entries
    assert (entry.name, entry.cell("Armour")) == ("Club Mule", "11/11/10")
