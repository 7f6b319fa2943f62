"""Past a limit, a file is refused by name before it can cost much."""

import io
import tracemalloc
import zipfile

import pytest
import xlsxwriter

from bot.files import limits
from bot.rules.errors import Invalid
from tests.support.rosters import army, models, pick, read, squad, units, zipped

HEADER = "Unit,Count,BS,T,W,I,Ld,Sv,Rules\n"
ROW = ",4,4,1,4,8,3+,"


def repeating_one_long_text():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        tab = book.add_worksheet()
        for row in range(400):
            tab.write_string(row, 0, "x" * 30_000)
    return data.getvalue()


PAST = {
    "over 10 MB": lambda: b" " * (10 * 2**20 + 1),
    "10 MB once unzipped": lambda: zipped({"a.ros": b" " * (11 * 2**20)}),
    "500 files zipped": lambda: zipped({str(n): "" for n in range(501)}),
    "unusual way": lambda: zipped({"a.ros": army()}, zipfile.ZIP_BZIP2),
    "64 levels": lambda: "<roster>" + "<a>" * 100_000,
    "64 levels of": lambda: '{"roster": ' + "[" * 100_000,
    "64 levels of nesting": lambda: '{"a":' * 70 + "1" + "}" * 70,
    "600,000 parts": lambda: "[" + "0," * 600_001 + "0]",
    "10,000 rows": lambda: HEADER + "note\n" * 10_000,
    "256 columns": lambda: HEADER + "x," * 257,
    "characters in one line": lambda: "," * 100_001,
    "characters in row 2, column Rules": lambda: f"{HEADER}A,1{ROW}{'x' * 10_001}",
    "10,485,760 characters": repeating_one_long_text,
    "2,000,000 characters": lambda: HEADER + f"A,1{ROW}{'x' * 10_000}\n" * 201,
    "500 units": lambda: HEADER + "".join(f"U{n},1{ROW}\n" for n in range(501)),
    "5,000 models": lambda: HEADER + "".join(f"U{n},100{ROW}\n" for n in range(51)),
    "in one unit": lambda: army(squad("A", models(1, "B"), *[pick("C")] * 2000)),
}


@pytest.mark.parametrize("limit", PAST)
def test_a_file_past_a_limit_is_refused(limit):
    with pytest.raises(Invalid, match=limit):
        read(PAST[limit]())


def test_a_full_table_is_within_them():
    assert len(units(HEADER + "".join(f"U{n},10{ROW}\n" for n in range(500)))) == 500


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("dtd", ["<!DOCTYPE roster>", '<!DOCTYPE roster [<!ENTITY a "b">]>'])
def test_a_dtd_is_refused(dtd, encoding):
    text = f"{dtd}<roster/>".encode(encoding)
    for file in (text, zipped({"a.ros": text}), zipped({"xl/workbook.xml": text})):
        with pytest.raises(Invalid, match="DTD"):
            read(file)


def test_a_slow_file_runs_out_of_time(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", -1)
    with pytest.raises(Invalid, match="seconds"):
        read(f"{HEADER}A,1{ROW}")


def test_a_cell_in_the_far_corner_of_a_workbook_costs_nothing():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        tab = book.add_worksheet()
        tab.write_row(0, 0, HEADER.split(","))
        tab.write_row(1, 0, f"A,1{ROW}".split(","))
        tab.write(2**20 - 1, 2**14 - 1, "stray")
    tracemalloc.start()
    try:
        found = units(data.getvalue())
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert list(found) == ["A"]
    assert peak < 20 * 2**20
