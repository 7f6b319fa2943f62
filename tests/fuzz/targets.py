"""Our parsers, each with the promise that the fuzzer and the quick tests hold it to.

Any input gives a result or a `Refusal`, and what was read can be written and read again.
"""

import io
import zipfile
from contextlib import contextmanager, suppress
from typing import get_args

from bot.files import exporting
from bot.files.catalogue import muster, picker
from bot.files.catalogue.recipe import RECIPE
from bot.files.entries import checked
from bot.files.libraries import battlescribe, uploads
from bot.files.listing import is_listing, read_listing
from bot.games import GAMES
from bot.rules import dice
from bot.rules.duel.sheet.stacks import read_counters, written
from bot.rules.duel.shot.circumstances import VOCABULARY, read_circumstances
from bot.rules.errors import Refusal
from bot.rules.firefight.sheet.statline import read_statlines
from bot.rules.firefight.sheet.weapons.armoury import ARMOURY
from bot.rules.firefight.sheet.weapons.lists import parse_weapons, write_weapons
from bot.rules.names import clean, fold, valid_name
from bot.rules.typed_dice import parse_typed
from bot.table.libraries.documents import Stock, Volume
from tests.support import catalogues, listings
from tests.support.rosters import BY_KEY, EXAMPLES, army, gun, models, read, squad, zipped

COLUMNS = [(g, c) for g in BY_KEY.values() for c in g.sheet.columns if not c.link]


@contextmanager
def _must_be_readable():
    try:
        yield
    except Refusal as refusal:
        raise AssertionError(f"what was written cannot be read: {refusal}") from refusal


def dice_expression(text):
    expression = dice.parse_expression(text)
    with _must_be_readable():
        assert dice.parse_expression(str(expression)) == expression


def typed_dice(text):
    assert all(1 <= face <= 6 for roll in parse_typed(text).rolls for face in roll.faces)


def weapons(text):
    found = parse_weapons(clean(text))
    with _must_be_readable():
        assert parse_weapons(write_weapons(found)) == found


def also_words(text):
    found = read_circumstances(text, "also")
    with _must_be_readable():
        assert read_circumstances(", ".join(found.words), "also") == found


def counters(text):
    found = read_counters(text, "stack")
    with _must_be_readable():
        assert read_counters(written(found), "stack") == found


def statlines(text):
    _survives(BY_KEY["firefight"], read_statlines("Unit", "\n".join(map(clean, text.split("\n")))))


def sheet_cell(text):
    """The first character picks a column of some game, the second a library unit."""
    game, column = COLUMNS[ord(text[:1] or "\0") % len(COLUMNS)]
    unit = game.library[ord(text[1:2] or "\0") % len(game.library)]
    first, *rest = game.sheet.write(unit)
    _survives(game, game.sheet.read(unit.name, [{**first, column.name: clean(text[2:])}, *rest]))


def _survives(game, unit):
    assert game.unit.validate_json(game.unit.dump_json(unit)) == unit
    with _must_be_readable():
        assert game.sheet.read(unit.name, game.sheet.write(unit)) == unit


def roster_file(data):
    reading = read(data)
    reading.model_dump_json()
    for entry in reading.entries:
        if not entry.fault:
            _survives(BY_KEY[entry.game], entry.built(BY_KEY[entry.game]))


def listing_file(data):
    is_listing(data)
    units = [each.unit for each in read_listing("listing.csv", data).units]
    assert len({fold(valid_name(unit.name)) for unit in units}) == len(units)
    for unit in units:
        _survives(BY_KEY["duel"], unit)


def library_file(data):
    """Each unit is sound as it comes, and with the last choice of each of its pickers."""
    game = BY_KEY["firefight"]
    for member in uploads.members("upload", data):
        if isinstance(found := uploads.read(member, GAMES, {}), battlescribe.Source):
            file = battlescribe.read(found.volume, found.packed, {})
            for text in Volume.model_validate_json(file.body).terms.values():
                with _must_be_readable():
                    parse_weapons(text)
            for stock in (Stock.unpacked(row.body) for row in file.units):
                _survives(game, game.unit.validate_python(stock.unit))
                recipe = RECIPE.validate_json(stock.recipe)
                for question in (asked := picker.questions(recipe, {})):
                    with suppress(Refusal):
                        answer = {question.key: "".join(list(question.choices)[-1:])}
                        picks = picker.answered(recipe, {}, asked, answer)
                        checked(muster.entry("Unit", recipe, picks), game)


def workbook_part(data):
    """The first byte picks a part of a sound workbook to replace, since checksums stop the rest."""
    name = list(_PARTS)[data[0] % len(_PARTS)] if data else "extra"
    roster_file(zipped(_PARTS | {name: data[1:]}, zipfile.ZIP_STORED))


_EXAMPLES = [exporting.example(game) for game in BY_KEY.values()]
_EXPORTS = {f: exporting.write(_EXAMPLES, BY_KEY, f) for f in get_args(exporting.Format)}
with zipfile.ZipFile(io.BytesIO(_EXPORTS["xlsx"])) as _book:
    _PARTS = {
        n: _book.read(n) for n in _book.namelist() if n.startswith("xl/") and "theme" not in n
    }
_WATCH = squad("Watch", models(5, "Warden"), gun("Rifle"))

# Each target, with sound inputs to start from.
TEXT = {
    dice_expression: ["2d6+1", "20d6 4+", "DR-1", "dr", "3D8-d4+2"],
    typed_dice: ["4,2 3,3 5", "TH 4,2 TK 3,3", "*** (TH DR) 4,2,5 *** <Ann> [1 / 1 avg 6.00] 6,6"],
    weapons: [
        *(f"{name} ({weapon.profile})" for name, weapon in ARMOURY.items()),
        'Power fist (built-in flamer) x2; Gun x 2 (12,5" S4 AP5 Heavy 6 or Pistol (4))',
        "2x Flamer; Twin-linked bolter; Combi-melta (Hull)",
        'Frag (12-48" S4 AP6 Salvo 2/4) or Krak (24 6 4 Assault D6, Poisoned (2+))',
    ],
    also_words: [*VOCABULARY, "woods hull down, leader 9-2; APCR"],
    counters: ["2x 4-6-7 broken, LMG 2-6 B11, 9-2", "467 x2 w/ MMG 6-6-6/8", "16 FP, morale 7, -2"],
    statlines: [
        "9 Marine BS4 T4(5) W1 I4 Ld8 Sv3+ 5++ with bolter and power fist\nGunner x2 with Flamer",
        "3 Warrior 4 3 4 5 3 2 3 10 4+",
        "Buggy BS2 F11 S10 R9",
        "WS BS S F S R I A\nStrider 4 4 6 12 12 10 4 2\nWargear: Flamer, searchlight\nCapacity: 2",
        "Trooper 3 3 3 3 1 3 1 7 –\nChief Ld8\nUnit composition:\n• 9 Troopers\n• 1 Chief",
    ],
    sheet_cell: [f"{chr(index)}\0{column.example}" for index, (_, column) in enumerate(COLUMNS)],
}
BINARY = {
    roster_file: [
        *(_EXPORTS[format] for format in ("csv", "tsv", "json")),
        (EXAMPLES / "patrol.csv").read_bytes(),
        (EXAMPLES / "rangers.ros").read_bytes(),
        b"Unit,Count,Side,Name\nPanther G,2,Axis,Red\nTactical Squad,8,,",
        b"2x Panther G;Axis\n4-6-7, LMG;Allies\nPak 40;3",
        army(_WATCH, version="json"),
        zipped({"a.ros": army(_WATCH, version="1.15")}),
    ],
    listing_file: [listings.saved(listings.grid(row, row)) for row in listings.VARIED],
    library_file: [catalogues.WATCH, catalogues.SYSTEM],
    workbook_part: [bytes([index]) + part for index, part in enumerate(_PARTS.values())],
}


def attempt(target, given):
    try:
        target(given)
    except Refusal as refusal:
        assert str(refusal).encode()  # noqa: PT017 - it must be fit to send, if there is one
