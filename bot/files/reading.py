"""Any roster file, known by what it holds and never by its name."""

import re
from collections.abc import Sequence

from bot.files import army_list, limits, roster_json
from bot.files.by_name import Finder, Library, built_in
from bot.files.containers import Archive, as_text, is_zip, parse_json, parse_xml
from bot.files.entries import Reading, checked, label
from bot.files.limits import Deadline, too_much, unreadable
from bot.files.spreadsheets import delimited, workbook
from bot.files.spreadsheets.tabs import Spreadsheet
from bot.files.text import MAC, UNICODE, WINDOWS
from bot.rules.errors import quoted
from bot.rules.game import AnyGame

_SAVE_AS = "Save it as XLSX or CSV."
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": f"It is an old Office file, or has a password. {_SAVE_AS}",
    b"%PDF": "It is a PDF. Send the spreadsheet, or the .ros, .rosz or JSON, that it came from.",
}
_AS_EXCEL_SAVES = {WINDOWS: "Windows-1252", MAC: "Mac Roman"}
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)
_XML = re.compile(r"\s*<(?:[?!]|[\w:]+[^>]*xmlns|roster\b)")
_JSON = re.compile(r'(?://.*\n)*\s*(?:\{\s*["}]|\[\s*[\[{\]"0-9])')


def read(
    data: bytes, games: Sequence[AnyGame], default: AnyGame | None = None, find: Finder = built_in
) -> Reading:
    """Every entry comes back with its unit or its fault. Raises `Invalid` for the whole file.

    `default` is the game of spreadsheet rows that do not name theirs. `find` gives the units that
    a spreadsheet only names.
    """
    limits.check_size(len(data))
    deadline = Deadline()
    sheet = Spreadsheet(games, default, Library(games, default, find, deadline))
    reading = _read(data, games, sheet, deadline)
    if not reading.entries:
        raise unreadable(f"It is {reading.source} with no units in it.")
    limits.check_room(len(reading.entries))
    cells = (text for entry in reading.entries for row in entry.rows for text in row.values())
    if sum(map(len, cells)) > limits.MOST_TEXT:
        raise too_much("characters of stats", limits.MOST_TEXT)
    by_key = {game.key: game for game in games}
    entries, models = [], 0
    for entry in reading.entries:
        deadline.check()
        entry, size = checked(entry, by_key[entry.game])
        entries.append(entry)
        models += size
        limits.check_room(len(entries), models)
    return reading.but(entries=tuple(entries))


def _read(data: bytes, games: Sequence[AnyGame], sheet: Spreadsheet, deadline: Deadline) -> Reading:
    if is_zip(data):
        archive = Archive(data)
        if book := workbook.main_part(archive):
            return _workbook(workbook.Workbook(archive, book, deadline), sheet)
        data = archive.read(_only_roster(archive.names))
    for signature, problem in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise unreadable(problem)
    text, encoding = as_text(data)
    reading = _text(text, games, sheet, deadline)
    if encoding in UNICODE:
        return reading
    if encoding in _AS_EXCEL_SAVES:  # Ordinary, so it is named but needs no preview.
        return reading.but(source=f"{reading.source}, read as {_AS_EXCEL_SAVES[encoding]}")
    guess = f"The text was read as {encoding}. If names look wrong, save it as UTF-8."
    return reading.but(guesses=(*reading.guesses, guess))


def _only_roster(names: Sequence[str]) -> str:
    if "mimetype" in names or any(name.endswith((".iwa", "[Content_Types].xml")) for name in names):
        raise unreadable(f"It is an office document, but not an XLSX workbook. {_SAVE_AS}")
    rosters = [name for name in names if name.lower().endswith(".ros")] or names
    if len(rosters) != 1:
        raise unreadable(f"It is a zip of {len(rosters)} files. Send one roster at a time.")
    return rosters[0]


def _workbook(book: workbook.Workbook, sheet: Spreadsheet) -> Reading:
    for name, lines in book.tabs():
        sheet.add_tab(lines, label(name))
    sheet.ignored += [f"the hidden tab {quoted(label(name))}" for name in book.hidden_tabs]
    return sheet.reading("a workbook")


def _text(text: str, games: Sequence[AnyGame], sheet: Spreadsheet, deadline: Deadline) -> Reading:
    if text.lstrip().startswith("```"):  # Copied out of a chat.
        text = text.lstrip().partition("\n")[2].rstrip().removesuffix("```")
    start = text.lstrip()[:1000]
    if not start:
        raise unreadable("It is empty.")
    if _WEB_PAGE.match(start):
        raise unreadable("It is a web page. Export the list as .ros, .rosz or JSON instead.")
    if _XML.match(start):
        return army_list.read(army_list.from_xml(parse_xml(text)), deadline)
    if _JSON.match(start):
        return _json(parse_json(text), games, deadline)
    sheet.add_tab(delimited.read(text, (sheet.headers.score, sheet.score_as_names), deadline))
    return sheet.reading("a spreadsheet")


def _json(document: object, games: Sequence[AnyGame], deadline: Deadline) -> Reading:
    if isinstance(document, dict):
        if document.get("format") == roster_json.FORMAT:
            return roster_json.read(document, games, deadline)
        if document.get("format") == "umpire-log":
            raise unreadable("It is a table's log. /roster export gives its roster.")
        roster = document.get("roster", document)
        if isinstance(roster, dict) and roster.keys() & {"forces", "gameSystemName"}:
            return army_list.read(army_list.from_json(roster), deadline)
    raise unreadable("It is JSON, but not from /roster export or from New Recruit.")
