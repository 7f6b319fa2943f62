"""XLSX. It is read cell by cell, so its cost follows what it holds and not where the cells lie."""

import io
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import Any
from xml.etree.ElementTree import Element

import xlsxwriter

from bot.files import limits
from bot.files.containers import Archive, as_text, parse_xml
from bot.files.limits import Deadline, too_much, unreadable
from bot.files.spreadsheets.cells import Dated, Line, guard_typed, unguard, within_limits

USUAL_BOOK, PACKAGE = "xl/workbook.xml", "_rels/.rels"
NARROWEST, WIDEST = 6, 50

_DATE_FORMATS = {str(n) for span in ((14, 23), (27, 37), (45, 48), (50, 59)) for n in range(*span)}
_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|Standard')
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_COLUMN = re.compile(r"\$?([A-Z]{1,3})")
_MERGED = re.compile(r"([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})")


def main_part(archive: Archive) -> str | None:
    """Where the workbook is, if the zip is one. Only its usual name needs no pointing to."""
    relations = parse_xml(as_text(archive.read(PACKAGE)).text) if PACKAGE in archive else ()
    named = (_path("", each) for each in relations if _kind(each) == "officeDocument")
    return next((p for p in (*named, USUAL_BOOK) if p in archive and p[-4:] != ".bin"), None)


class Workbook:
    def __init__(self, archive: Archive, main: str, deadline: Deadline) -> None:
        self._archive, self._deadline = archive, deadline
        book = self._part(main)
        if book.tag != "workbook":
            raise unreadable("It is an office document, but no workbook. Save it as XLSX or CSV.")
        folder, name = posixpath.split(main)
        relations = self._part(f"{folder}/_rels/{name}.rels")
        self._paths = {each.get("Id"): _path(folder, each) for each in relations}
        paths = {kind: f"{folder}/{kind}.xml" for kind in ("sharedStrings", "styles")}
        paths |= {_kind(each): _path(folder, each) for each in relations}
        strings, styles = paths["sharedStrings"], paths["styles"]
        items = self._part(strings).iterfind("si") if strings in archive else ()
        self._strings = [_text(item) for item in items]
        self._date_styles = _date_styles(self._part(styles)) if styles in archive else set()
        from_1904 = any(p.get("date1904") in ("1", "true") for p in book.iter("workbookPr"))
        self._epoch = date(1904, 1, 1) if from_1904 else date(1899, 12, 30)
        self._tabs = book.findall("sheets/sheet")
        if len(self._tabs) > limits.MOST_ZIPPED_FILES:
            raise too_much("tabs", limits.MOST_ZIPPED_FILES)

    @property
    def hidden_tabs(self) -> list[str]:
        return [tab.get("name", "") for tab in self._tabs if not _is_shown(tab)]

    def tabs(self) -> Iterator[tuple[str, Iterator[Line]]]:
        for tab in filter(_is_shown, self._tabs):
            sheet = self._part(self._paths.get(tab.get("id"), ""))
            yield tab.get("name", ""), within_limits(self._lines(sheet))

    def _part(self, path: str) -> Element:
        self._deadline.check()
        return parse_xml(as_text(self._archive.read(path)).text)

    def _lines(self, sheet: Element) -> Iterator[Line]:
        number = 0
        spans = filter(None, (_MERGED.fullmatch(m.get("ref", "")) for m in sheet.iter("mergeCell")))
        last_rows = {(int(span[2]), _column_index(span[1])): int(span[3]) for span in spans}
        merged: dict[int, tuple[int, str]] = {}
        for row in sheet.iterfind("sheetData/row"):
            self._deadline.check()
            try:
                number = int(row.get("r", "")[:9] or number + 1)
                cells = dict(self._cells(row))
            except (ValueError, IndexError, OverflowError):
                raise unreadable(f"Row {number} is damaged. Save the workbook again.") from None
            # A cell that is merged down over several rows is seen in each of them.
            merged = {x: (last, text) for x, (last, text) in merged.items() if last >= number}
            above = {x: text for x, (_, text) in merged.items() if cells}
            merged |= {
                x: (last_rows[number, x], cells[x]) for x in cells if (number, x) in last_rows
            }
            yield Line(number, dict(sorted((above | cells).items())))

    def _cells(self, row: Element) -> Iterator[tuple[int, str]]:
        column = -1
        for cell in row.iterfind("c"):
            letters = _COLUMN.match(cell.get("r", "").upper())
            column = _column_index(letters[1]) if letters else column + 1
            if text := self._value(cell):
                yield column, text

    def _value(self, cell: Element) -> str:
        """A formula gives the result that was saved with it, or itself if there is none."""
        kind, value = cell.get("t", "n"), cell.findtext("v", "").strip()
        if cell.find("is") is not None:
            return "".join(map(_text, cell.iterfind("is")))
        if not value and kind != "str" and (formula := cell.findtext("f")):
            return unguard(f"={formula}")
        if not value or kind in ("str", "e", "inlineStr") or (kind == "n" and _is_text(value)):
            return unguard(value)
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "yes" if value in ("1", "true") else "no"
        if kind == "d":
            return Dated(value[:10])
        if cell.get("s", "0") in self._date_styles and 0 <= float(value) < 1_000_000:
            return Dated(self._epoch + timedelta(days=float(value)))
        return f"{float(value):.15g}"


def _is_shown(tab: Element) -> bool:
    return tab.get("state", "visible") == "visible"


def _is_text(value: str) -> bool:
    return bool(re.search(r"[^-+.0-9eE]", value))


def _kind(relation: Element) -> str:
    return relation.get("Type", "").rpartition("/")[2]


def _path(folder: str, relation: Element) -> str:
    return posixpath.join(folder, relation.get("Target", "").replace("\\", "/"))


def _text(item: Element) -> str:
    runs = "".join(run.text or "" for run in (*item.iterfind("t"), *item.iterfind("r/t")))
    return unguard(_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), runs).strip())


def _column_index(letters: str) -> int:
    return sum((ord(c) - ord("A") + 1) * 26**power for power, c in enumerate(letters[::-1])) - 1


def _date_styles(styles: Element) -> set[str]:
    dates = set(_DATE_FORMATS)
    for custom in styles.iterfind("numFmts/numFmt"):
        code = _LITERAL.sub("", custom.get("formatCode", "")[:255])
        mark = dates.add if re.search("[dmyh]", code, re.IGNORECASE) else dates.discard
        mark(custom.get("numFmtId", ""))
    cell_styles = enumerate(styles.iterfind("cellXfs/xf"))
    return {str(index) for index, style in cell_styles if style.get("numFmtId") in dates}


def write(tabs: Mapping[str, Sequence[Sequence[str]]]) -> bytes:
    """Every column is formatted as text, so nothing in it, or typed later, runs or is a date."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        text = book.add_format({"num_format": "@"})
        heading = book.add_format({"num_format": "@", "bold": True, "bottom": 1})
        for name, grid in tabs.items():
            tab = book.add_worksheet(name)
            tab.freeze_panes(1, 1)
            tab.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
            for x, column in enumerate(zip(*grid, strict=True)):
                tab.set_column(x, x, min(max(NARROWEST, *map(len, column)), WIDEST) + 2, text)
                for y, cell in enumerate(column):
                    _write_cell(tab, y, x, guard_typed(cell), text if y else heading)
    return data.getvalue()


def _write_cell(tab: Any, y: int, x: int, cell: str, style: object) -> None:
    if cell.startswith("<r>") and cell.endswith("</r>"):  # XlsxWriter would take it for markup.
        tab.write_rich_string(y, x, cell[0], cell[1], cell[2:], style)
    elif cell:
        tab.write_string(y, x, cell, style)
