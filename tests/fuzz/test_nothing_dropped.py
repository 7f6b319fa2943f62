"""Text that a parser did not use is refused or reported, never dropped.

A nonsense word or a number is put into a sound input, at every place in turn. The word must then be
refused, or be found in the result: in a name, a guess or what is ignored. A number may
also have been read as a value, so the result must at least differ.
"""

import csv
import io
import json
import re

import pytest

from bot.files import exporting
from bot.rules.dice import parse_expression
from bot.rules.errors import Refusal
from bot.rules.firefight.sheet.statline import read_statlines
from bot.rules.firefight.sheet.weapons.lists import parse_weapons
from bot.rules.typed_dice import parse_typed
from tests.support.rosters import BY_KEY, army, foot, gun, models, pick, profile, read, squad

WORD, NUMBER = "zorp", "37"
each_token = pytest.mark.parametrize("token", [WORD, NUMBER])


def with_token(text, token):
    """At each end, and beside each space and each mark that parts values."""
    places = {0, len(text), *(end for m in re.finditer(r"[ ,;/()\n]", text) for end in m.span())}
    return [f"{text[:place]} {token} {text[place:]}".strip() for place in sorted(places)]


def dropped(parse, sound, changed):
    """The inputs of which the parser kept no trace of the token."""
    before = repr(parse(sound))
    lost = []
    for each in changed:
        try:
            after = repr(parse(each))
        except Refusal:
            continue
        if after == before or (WORD in repr(each) and WORD not in after.casefold()):
            lost.append(each)
    return lost


def form(text):
    return read_statlines("Unit", *text.split("\n\n"))


TEXTS = {
    parse_expression: ["2d6 + 1", "20d6 4+", "DR - 1", "d66"],
    parse_typed: [
        "4,2 3,3; 5",
        "TH 4,2 TK DR 3,3",
        "*** (TH DR) 4,2,5 *** - total with Dust: 8 <Ann> 6,6",
    ],
    parse_weapons: [
        "Bolt pistol; 2x Flamer, twin-linked boltgun & chainsword",
        'Gun x 2 (6-18" S5 AP5 Assault (3), Blast) Twin-linked',
        'Cannon 36" S4 AP5 Heavy 6 or Assault 4, Poisoned (2+)',
        "Launcher (Frag: 60 cm S3 AP6 Assault 1 / Krak: 24 6 4 Rapid Fire)",
        "Power fist (built-in storm bolter); Sponson (heavy bolter); Axe (Melee, Strength +1)",
    ],
    form: [
        "9 Marine BS4 T4(5) I4 Ld8 3+ 5++ with bolter\nChief x1 Ld9\n\nFlamer, flak armour\n\nHQ",
        "WS BS S T W I A Ld Sv\nMan 3 3 3 3 1 3 1 7 -\nUnit composition: 9 Men\nWargear: Lasgun",
        "Mule BS4 F11 S11 R10 FP2\nTransport capacity: 10 models\nType: Tank",
    ],
}


@each_token
@pytest.mark.parametrize("parse", TEXTS, ids=lambda parse: parse.__name__)
def test_text(parse, token):
    for text in TEXTS[parse]:
        assert dropped(parse, text, with_token(text, token)) == []


def cells_of(game):
    """Each column's example, in a library unit that it suits."""
    kinds = {type(unit): game.sheet.write(unit)[0] for unit in reversed(game.library)}
    for column in (column for column in game.sheet.columns if not column.link):
        for row in kinds.values():
            for sound in ({**row, column.name: column.example}, row):
                try:
                    game.sheet.read("Unit", [sound])
                except Refusal:
                    continue
                if sound.get(column.name):
                    yield column.name, sound
                    break


@each_token
@pytest.mark.parametrize("key", BY_KEY)
def test_a_games_cells(key, token):
    game, tried = BY_KEY[key], set()
    for column, row in cells_of(game):
        if (column, row[column]) not in tried:
            tried.add((column, row[column]))
            changed = [{**row, column: text} for text in with_token(row[column], token)]
            lost = dropped(lambda row: game.sheet.read("Unit", [row]), row, changed)
            assert [each[column] for each in lost] == [], column
    assert len(tried) > len(game.sheet.columns) / 2


def reported(file):
    """What an import would show or store. The cells as they were typed are neither."""
    reading = read(file)
    if faults := [entry.fault for entry in reading.entries if entry.fault]:
        raise Refusal(faults[0].problem)
    entries = [entry.model_dump(exclude={"rows", "places"}) for entry in reading.entries]
    return entries, reading.guesses, reading.ignored


def as_csv(grid):
    text = io.StringIO()
    csv.writer(text).writerows(grid)
    return text.getvalue()


SHEETS = {
    "stats": """Club night
Unit,Side,Game,,Count,BS,T,I,Ld,Sv,Front,Side armour,Rear,Weapons,Range
Watch,Red,firefight,,2,4,4,4,8,3+,,,,Boltgun,
,,,,1,4,4,4,9,3+,,,,Flamer,
Mule,,,,1,4,,,,,11,11,10,,""",
    "two games": "Unit,Gun,Front armour,Side armour,Role,Crew\nTiger,88L,11,8,,\nAnton,,,,ATG,5",
    "names": "Unit,Count,Side,Name\nPanther G,1,Axis,Red\nM4A1,,,",
    "names with no heading": "Panther G,2\nM4A1,1\nM4A1",
}


@each_token
@pytest.mark.parametrize("sheet", SHEETS)
def test_a_spreadsheets_rows(sheet, token):
    """In each cell, in a new cell at the end of each row, and in a new row after each."""
    grid = list(csv.reader(io.StringIO(SHEETS[sheet])))
    changed = []
    for y, row in enumerate(grid):
        changed.append([*grid[: y + 1], [token], *grid[y + 1 :]])
        for x, cell in enumerate([*row, ""]):
            new = [*row[:x], f"{cell} {token}".strip(), *row[x + 1 :]]
            changed.append([*grid[:y], new, *grid[y + 1 :]])
    lost = dropped(lambda grid: reported(as_csv(grid)), grid, changed)
    assert list(map(as_csv, lost)) == []


def changed_trees(tree, change):
    """A copy for each way in which `change` alters one node of it."""

    def nodes(node):
        yield node
        for children in (value for value in node.values() if isinstance(value, list)):
            for child in children:
                yield from nodes(child)

    for index, node in enumerate(nodes(tree)):
        for new in change(node):
            changed = json.loads(json.dumps(tree))
            list(nodes(changed))[index].update(new)
            yield changed


WATCH = squad(
    "Watch",
    models(2, "Warden", "Stubborn", gun("Rifle", number=2), gun("Axe", "-|+1|-|Melee", number=2)),
    pick("Chief", foot("Chief"), pick("Frag grenades"), type="model"),
    pick("Mule", profile("Mule", "Vehicle", "BS|F|S|R|Capacity|Fire Points", "4|11|11|10|10|2")),
)


def test_an_army_list():
    """In each stat and rule, and as a new rule, profile or choice on each selection."""

    def change(node):
        if "$text" in node:
            yield from ({"$text": f"{node['$text']} {token}"} for token in (WORD, NUMBER))
        elif "characteristics" in node:
            yield {"characteristics": [*node["characteristics"], {"name": WORD, "$text": "1"}]}
        elif node.keys() == {"name"}:
            yield {"name": f"{node['name']} {WORD}"}
        elif "number" in node:
            new = {
                "rules": {"name": WORD},
                "profiles": profile(WORD, "Abilities", "Description", "Odd."),
                "selections": pick(WORD),
            }
            yield from ({key: [*node.get(key, ()), child]} for key, child in new.items())

    def parse(tree):
        return reported(army(tree, version="json"))

    assert dropped(parse, WATCH, changed_trees(WATCH, change)) == []


def test_umpires_own_json():
    document = json.loads(exporting.write([exporting.example(BY_KEY["crews"])], BY_KEY, "json"))
    changed = changed_trees(document, lambda node: [{WORD: "1"}])
    assert dropped(lambda tree: reported(json.dumps(tree)), document, changed) == []
