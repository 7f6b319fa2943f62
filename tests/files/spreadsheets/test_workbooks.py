"""Valid workbooks, as programs other than Excel write them."""

import io
import re
import zipfile

import pytest

from bot.rules.errors import Invalid
from tests.support.rosters import CLEAN, GRID, read, units, workbook, zipped

BOOK, SHEET = "xl/workbook.xml", "xl/worksheets/sheet1.xml"


def parts(grid=GRID):
    with zipfile.ZipFile(io.BytesIO(workbook(grid))) as book:
        return {name: book.read(name).decode() for name in book.namelist()}


PARTS = parts()


def named(change):
    return {change(name): text for name, text in PARTS.items()}


def replaced(old, new):
    assert any(old in name + text for name, text in PARTS.items())
    return {name.replace(old, new): text.replace(old, new) for name, text in PARTS.items()}


def edited(pattern, new, given=PARTS):
    text, times = re.subn(pattern, new, given[SHEET])
    assert times
    return given | {SHEET: text}


FORMS = {
    "backslashes": named(lambda name: name.replace("/", "\\")),
    "capitals": named(str.upper),
    "leading slashes": named("/{}".format),
    "another main part": replaced("workbook.xml", "workbook2.xml"),
    "another folder": replaced("xl/", "book/"),
    "no folder": replaced("xl/", ""),
    "absolute targets": replaced('Target="worksheets', 'Target="/xl/worksheets'),
    "an escaped name": {
        name.replace("sheet1", "my tab"): text.replace("sheet1", "my%20tab")
        for name, text in PARTS.items()
    },
    "no styles": {name: text for name, text in PARTS.items() if "styles" not in name},
    "no list of parts": {name: text for name, text in PARTS.items() if name != "_rels/.rels"},
    "small letters in references": edited(r'r="[A-Z]', lambda match: match[0].lower()),
    "a number with a comma": edited(r'(<c r="I2">)<v>9', r"\1<v>9,0"),
}


@pytest.mark.parametrize("form", FORMS)
def test_gives_the_same_roster(form):
    assert units(zipped(FORMS[form])) == units(CLEAN)


def test_a_cell_merged_down_is_in_each_of_its_rows():
    grid = [*GRID[:2], *([row[0], "", *row[2:]] for row in GRID[2:4]), *GRID[4:]]
    merges = '</sheetData><mergeCells><mergeCell ref="B2:B4"/></mergeCells>'
    assert units(zipped(edited("</sheetData>", merges, parts(grid)))) == units(CLEAN)


def test_a_formula_that_was_never_worked_out_is_not_a_blank():
    watch = read(zipped(edited(r'(<c r="D2">)<v>1</v>', r"\1<f>1+1</f>"))).entries[0]
    assert (watch.fault.column, "=1+1" in watch.fault.problem) == ("Count", True)


def test_another_office_document_is_refused():
    with pytest.raises(Invalid, match="no workbook"):
        read(zipped(PARTS | {BOOK: "<document/>"}))
