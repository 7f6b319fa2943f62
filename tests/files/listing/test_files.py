"""Listings as Windows and spreadsheets save them, and whose they are."""

import pytest

from bot.files.listing import is_listing, read_listing
from bot.files.spreadsheets import workbook
from bot.rules.duel.units.terms import Nation
from bot.rules.errors import Invalid
from tests.support.listings import GUN, SQUAD, VEHICLE, grid, one, over, read, saved, says
from tests.support.rosters import EXAMPLES, zipped

ROWS = (
    VEHICLE | {"name": "Bär <i>TD</i>", "af": "4/2/★T", "ot": "•", "ta": "-F", "cmg": "2×2†"},
    VEHICLE | {"ma": f"T{over(75)}*†", "ammunition": "H5; C6", "notes": "1†, A"},
)
LINES = grid(*ROWS)
SAVED = {
    "BOM": saved(LINES, "utf-8-sig"),
    "LF": saved(LINES, lineterminator="\n"),
    "Windows-1252": saved(LINES, "cp1252"),
    "semicolons": saved(LINES, "cp1252", delimiter=";"),
    "Unicode text": saved(LINES, "utf-16", delimiter="\t"),
    "opened as Windows-1252": saved(LINES).decode("cp1252").encode("utf-8-sig"),
    "columns reversed": saved([line[::-1] for line in LINES]),
    "headings retyped": saved([[h.upper().replace("_", " ") for h in LINES[0]], *LINES[1:]]),
    "empty rows and columns": saved([[], *(["", *line, ""] for line in LINES), ["", ""]]),
    "numbers with points": saved([[f"{c}.0" if c.isdigit() else c for c in x] for x in LINES]),
    "formulas": saved([[f"={c}" if c.startswith("-") else c for c in line] for line in LINES]),
    "XLSX": workbook.write({"Tanks": LINES}),
}


@pytest.mark.parametrize("how", SAVED)
def test_it_reads_the_same_however_it_was_saved(how):
    assert is_listing(SAVED[how])
    listing = read_listing("x", SAVED[how])
    assert [each.unit for each in listing.units] == [each.unit for each in read(*ROWS).units]
    assert (listing.units[0].unit.name, listing.unread) == ("Bär", [])


@pytest.mark.parametrize("name", ["Groß", "CHAR LÉGÉ"])
def test_a_name_is_not_taken_for_misread_text(name):
    assert one(VEHICLE, name=name).unit.name == name


def test_several_listings_in_one_file():
    data = workbook.write({"Read me": [["Ours"]], "All": grid(GUN), "Men": grid(SQUAD)})
    listing = read_listing("x", data)
    assert [each.unit.name for each in listing.units] == ["Thumper", "Japanese MMC 5-3-7"]
    assert [place for place, _ in listing.unread] == ["row 1 of “Read me”"]
    assert len(read_listing("x", saved([*grid(GUN), *grid(VEHICLE)])).units) == 2


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff\0\x01" * 9,
        (EXAMPLES / "patrol.csv").read_bytes(),
        zipped({"a.csv": saved(LINES)}),
    ],
    ids=["empty", "binary", "a roster", "a zip"],
)
def test_other_files(data):
    assert not is_listing(data)
    with pytest.raises(Invalid):
        read_listing("german_vehicles.csv", data)


def test_two_columns_of_one_name_are_refused():
    with pytest.raises(Invalid, match="two columns called “cs”"):
        read_listing("x", saved([[*LINES[0], "cs"], *LINES[1:]]))


def test_a_missing_column_is_noted():
    assert says(one({k: v for k, v in VEHICLE.items() if k != "breakdown"}), "no column breakdown")


def test_a_row_with_no_nation_takes_the_files_commonest_and_then_its_name():
    nameless = GUN | {"piece": ""}
    listed = read(nameless, GUN, filename="german.csv").units[0]
    assert listed.nation == "French"
    assert says(listed, "gives no nation")
    assert read(nameless, filename="data/Finnish_ordnance (1).csv").units[0].nation == "Finnish"
    assert read(nameless).units[0].unit.nation is None


@pytest.mark.parametrize(
    ("code", "name", "noted"),
    [("hu", "Hungarian", False), ("sv", "Swedish", True), ("zz", "ZZ", True)],
)
def test_other_nations_are_minor(code, name, noted):
    listed = one(VEHICLE, overrides=f"nat={code}")
    assert (listed.nation, listed.unit.nation) == (name, Nation.MINOR)
    assert says(listed, "Taken as minor") is noted
