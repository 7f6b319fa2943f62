"""A spreadsheet as people really save it gives the same roster as a clean one."""

import csv
import io
import unicodedata
from datetime import date

import pytest

from bot.files import reading
from bot.games import GAMES
from bot.rules.errors import Invalid
from tests.support.rosters import BY_KEY, CLEAN, GRID, kit, read, units, workbook, zipped

HEADER, *BODY = GRID


def saved(grid, separator=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **dialect).writerows(grid)
    return text.getvalue()


def each_cell(change):
    return [[change(cell) for cell in row] for row in GRID]


MERGED = [HEADER, BODY[0], ["", "", *BODY[1][2:]], *BODY[2:]]
FORMS = {
    "semicolons": saved(GRID, ";"),
    "tabs": saved(GRID, "\t"),
    "bars": saved(GRID, "|"),
    "a separator line": "sep=;\n" + saved(GRID, ";"),
    "everything quoted": saved(GRID, quoting=csv.QUOTE_ALL),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": saved(GRID, "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.replace('""', "”").encode("cp1252"),
    "an old Mac": CLEAN.replace("\n", "\r").encode("mac_roman"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "a header in capitals": saved([[title.upper() for title in HEADER], *BODY]),
    "other titles": CLEAN.replace(",T,", ",Toughness,").replace("Armour", "Armor (F/S/R)"),
    "stray spaces": saved(each_cell(lambda cell: f" {cell}\u00a0")),
    "spaces round quotes": CLEAN.replace(',"', ', "').replace('",', '" ,'),
    "columns in another order": saved([row[::-1] for row in GRID]),
    "rows in another order": saved([HEADER, BODY[0], BODY[3], BODY[2], BODY[1], BODY[4]]),
    "extra columns": saved([["Notes", *HEADER, "Name"], *(["a\nb", *row, "Al"] for row in BODY)]),
    "empty rows": saved([[], HEADER, [""] * 13, *BODY[:1], [], *BODY[1:], [" "] * 13]),
    "a title": saved([["Friday; at the club"], ["Unit costs, in points", "500"], [], *GRID]),
    "a note and a total": saved([*GRID, ["Total", "", "", "18", "16", "16", "5"], ["Bring dice"]]),
    "the header again": saved([*GRID[:2], HEADER, *GRID[2:]]),
    "merged cells": saved(MERGED),
    "a name above its models": saved([HEADER, BODY[0][:2], ["", "", *BODY[0][2:]], *MERGED[2:]]),
    "bare saves": CLEAN.replace("+", ""),
    "bare ranges": CLEAN.replace('""', ""),
    "decimals": saved(each_cell(lambda cell: f"{cell}.0" if cell.isdigit() else cell)),
    "decimal commas": saved(each_cell(lambda cell: f"{cell},0" if cell.isdigit() else cell), ";"),
    "text kept by an apostrophe": CLEAN.replace("11/11/10", "'11/11/10"),
    "text kept by a formula": CLEAN.replace("11/11/10", '="11/11/10"'),
    "weapons on two lines": CLEAN.replace("Slugga; ", "Slugga\n"),
    "accents apart from their letters": unicodedata.normalize("NFD", CLEAN),
    "a NUL after a cell": CLEAN.replace("Boltgun", "Boltgun\0"),
    "a full stop after a side": CLEAN.replace("Wardens,Warden", "Wardens.,Warden"),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "zipped": zipped({"patrol.csv": CLEAN, "__MACOSX/._patrol.csv": "x"}),
    "a workbook": workbook(GRID),
    "a workbook with margins": workbook([["Friday"], *GRID], top=3, left=30),
    "a workbook of several tabs": workbook([["Read me"]], GRID[:4], [HEADER, *BODY[3:]]),
}


def test_the_clean_file():
    found = units(CLEAN)
    assert {name: (unit.side, kit(unit)) for name, unit in found.items()} == {
        "Gate Watch": ("Wardens", [(1, ["Bolt pistol"]), (4, ["Boltgun"])]),
        "Mule": ("Wardens", [(1, ["Storm bolter"])]),
        "Café Raiders": ("Raiders", [(11, ["Scrap gun"]), (1, ["Slugga", "Burner"])]),
    }
    assert found["Mule"].kinds[0].armour == (11, 11, 10)


@pytest.mark.parametrize("form", FORMS)
def test_gives_the_same_roster_with_no_doubt(form):
    found = read(FORMS[form])
    assert units(FORMS[form]) == units(CLEAN)
    assert not found.guesses
    assert not any(entry.guesses or entry.fault for entry in found.entries)


def test_what_is_passed_over_is_named():
    assert read(FORMS["extra columns"]).ignored == ("the column “Notes”", "the column “Name”")
    assert "row 8, “Bring dice”, which is not a unit" in read(FORMS["a note and a total"]).ignored


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Первая стрелковая рота гвардии", "cp1251"),
        ("Первая стрелковая рота гвардии", "koi8-r"),
        ("Πρώτος λόχος πεζικού", "cp1253"),
        ("第一歩兵中隊の皆さん", "cp932"),
    ],
)
def test_another_alphabet_is_a_guess(name, encoding):
    reading = read(CLEAN.replace("Café Raiders", name).encode(encoding))
    assert name in [entry.name for entry in reading.entries]
    assert "save it as UTF-8" in reading.guesses[0]


@pytest.mark.parametrize("name", ["Jäger Zug", "Élite", "Señor Ñu", "Møller’s Größe"])
@pytest.mark.parametrize(("encoding", "called"), [("cp1252", "Windows"), ("mac_roman", "Mac")])
def test_western_text_that_is_not_unicode_is_read_and_named(name, encoding, called):
    text = CLEAN.replace("Café Raiders", name).replace("\n", "\r" if called == "Mac" else "\r\n")
    reading = read(text.encode(encoding))
    assert name in [entry.name for entry in reading.entries]
    assert f"read as {called}" in reading.source


def test_padding_at_the_end_is_no_part_of_the_text():
    assert read(CLEAN.encode() + b"\x1a" + bytes(3)) == read(CLEAN)


@pytest.mark.parametrize(
    "file",
    [
        *(CLEAN.replace("11/11/10", d) for d in ("11/11/2010", "2010-11-11", "11-Nov-10", "40493")),
        workbook(each_cell(lambda cell: date(2010, 11, 11) if cell == "11/11/10" else cell)),
    ],
    ids=range(5),
)
def test_a_date_names_its_row_its_column_and_the_cause(file):
    mule = read(file).entries[1]
    assert mule.places[mule.fault.row].startswith("row 4")
    assert mule.fault.column == "Armour"
    assert "a date" in mule.fault.problem


def test_a_name_that_became_a_date_is_not_taken():
    (entry,) = read("Unit,Type,Counters\n04/06/2007,infantry,'4-6-7").entries
    assert (entry.fault.column, "a date" in entry.fault.problem) == ("Unit", True)


def test_a_fault_names_the_row_of_the_model():
    watch = read(CLEAN.replace("Warden,4,4,4", "Warden,4,4,")).entries[0]
    assert (watch.places[watch.fault.row], watch.fault.column) == ("row 3", "T")


def test_two_columns_of_one_name_must_agree():
    watch = read(saved([[*HEADER, "BS"], *([*row, "2"] for row in BODY)])).entries[0]
    assert "Two columns have that name" in watch.fault.problem


def test_a_cell_under_no_heading_is_a_doubt():
    watch = read(CLEAN.replace("Stubborn", "Stubborn,Fearless", 1)).entries[0]
    assert "In row 2, “Fearless” is under no heading" in watch.guesses[0]


@pytest.mark.parametrize("row", ["Tank", "Burner (Template S4 AP5 Assault 1)"])
def test_a_stray_quote_does_not_swallow_rows(row):
    text = CLEAN.replace("Tank", '"Tank') if row == "Tank" else CLEAN.replace(f'{row}"', row)
    with pytest.raises(Invalid, match=f"Row {4 if row == 'Tank' else 6} opens a quote"):
        read(text)


def test_one_name_on_two_sides_is_two_units():
    entries = read(CLEAN.replace("Café Raiders", "Gate Watch")).entries
    assert [(entry.side, len(entry.rows)) for entry in entries[::2]] == [
        ("Wardens", 2),
        ("Raiders", 2),
    ]


def test_each_header_shows_its_game():
    tanks = "Unit,Gun,Front armour,Side armour\nHetzer,75L,14,3\n"
    assert [entry.game for entry in read(CLEAN + tanks).entries] == ["firefight"] * 3 + ["duel"]


def test_columns_that_two_games_share_need_the_game():
    guns = b"Unit,Type\nAnton,Pak 40"
    with pytest.raises(Invalid, match="whether row 2 is for duel or crews"):
        read(guns)
    (entry,) = reading.read(guns, GAMES, BY_KEY["crews"]).entries
    assert entry.built(BY_KEY["crews"]).calibre == 75


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (b"", "empty"),
        (saved(BODY), "no header"),
        (saved([HEADER]), "no units"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a roster"),
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0", "Save it as XLSX"),
        (zipped({"mimetype": "x", "content.xml": "<a/>"}), "Save it as XLSX"),
        (zipped({"a.ros": "", "b.ros": ""}), "one roster at a time"),
        (workbook(GRID)[:-40], "damaged"),
        ("<!DOCTYPE html><html>", "web page"),
        ("<?xml version='1.0'?><catalogue/>", "data files"),
        ("<roster><forces>", "damaged at line 1"),
        ('{"format": "umpire-log"}', "log"),
        ('{"format": "umpire-roster", "version": 2}', "newer Umpire"),
        ('{"format": "umpire-roster", "version": 1, "units": [{}]}', "units.0.game"),
        ('{"roster": ', "damaged at line 1"),
    ],
    ids=range(16),
)
def test_other_files_are_refused_with_the_reason(file, why):
    with pytest.raises(Invalid, match=why):
        read(file)
