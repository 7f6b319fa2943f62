"""Roster files of our own making, and the real ones if they lie beside the checkout."""

import csv
import io
import json
import zipfile
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest
import xlsxwriter

from bot.files import reading
from bot.games import GAMES

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
REAL = ROOT.parent / "shared" / "rosters"
CLEAN = (EXAMPLES / "patrol.csv").read_text("utf-8")
GRID = list(csv.reader(io.StringIO(CLEAN)))
BY_KEY = {game.key: game for game in GAMES}
VERSIONS = ("1.15", "2.00", "2.01", "2.03", "json")

needs_real_lists = pytest.mark.skipif(not REAL.is_dir(), reason="the real lists are not here")


def read(data):
    return reading.read(data.encode() if isinstance(data, str) else data, GAMES)


def units(data):
    """A file's sound units, by name."""
    entries = (entry for entry in read(data).entries if not entry.fault)
    return {e.name: e.built(BY_KEY[e.game]).but(side=e.side) for e in entries}


def kit(unit):
    """How many of each kind of model, and their guns."""
    return [(len(kind.figures), [gun.name for gun in kind.weapons]) for kind in unit.kinds]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(*grids, top=0, left=0):
    """As a spreadsheet program keeps it: numbers are numbers, and dates are dates."""
    data = io.BytesIO()
    options = {"strings_to_numbers": True, "default_date_format": "dd/mm/yy"}
    with xlsxwriter.Workbook(data, options) as book:
        for grid in grids:
            tab = book.add_worksheet()
            for y, row in enumerate(grid):
                tab.write_row(top + y, left, row)
    return data.getvalue()


def profile(name, kind, names, values):
    pairs = zip(names.split("|"), values.split("|"), strict=True)
    characteristics = [{"name": key, "$text": value} for key, value in pairs]
    return {"name": name, "typeName": kind, "characteristics": characteristics}


def foot(name, values="Infantry|4|4|4|4|1|4|1|8|3+"):
    return profile(name, "Unit", "Unit Type|WS|BS|S|T|W|I|A|Ld|Save", values)


def hull(name, values="4|11|11|10|3|Tank, Transport"):
    return profile(name, "Vehicle", "BS|Front|Side|Rear|HP|Type", values)


def weapon(name, values='24"|4|5|Rapid Fire'):
    return profile(name, "Weapon", "Range|Strength|AP|Type", values)


def pick(name, *parts, number=1, type="upgrade", points=0, categories=()):
    """A selection. Each part is a profile, a selection or the name of a rule."""
    nodes = [part for part in parts if isinstance(part, dict)]
    node = {
        "name": name,
        "number": number,
        "type": type,
        "costs": [{"name": "pts", "value": points}],
        "categories": [{"name": category} for category in categories],
        "rules": [{"name": part} for part in parts if isinstance(part, str)],
        "profiles": [part for part in nodes if "characteristics" in part],
        "selections": [part for part in nodes if "characteristics" not in part],
    }
    return {key: value for key, value in node.items() if value != []}


def gun(name, values='24"|4|5|Rapid Fire', **details):
    return pick(name, weapon(name, values), **details)


def models(number, name, *parts):
    return pick(name, foot(name), *parts, number=number, type="model")


def squad(name, *parts):
    return pick(name, *parts, type="unit")


def army(*selections, version="2.03", system="Our Own Skirmishes", category="Others"):
    """A list whose selections are in a nested force, as that version of the format writes it."""
    force = {"selections": list(selections)}
    if version in ("1.15", "2.00"):
        force = {"categories": [force | {"name": category}]}
    roster = {"name": "Patrol", "gameSystemName": system, "forces": [{"forces": [force]}]}
    if version == "json":
        return json.dumps({"roster": roster | {"battleScribeVersion": 2.03}}).encode()
    root = Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema")
    _fill(root, roster | {"battleScribeVersion": version}, version)
    return tostring(root, "UTF-8", xml_declaration=True)


def _fill(element, node, version):
    kind = {"1.15": "type", "2.03": "typeName"}.get(version, "profileTypeName")
    for key, value in node.items():
        if isinstance(value, list):
            branch = SubElement(element, key)
            for child in value:
                tag = "category" if key == "categories" else key[:-1]
                _fill(SubElement(branch, tag), child, version)
        elif key == "$text" and version == "2.03":
            element.text = value
        else:
            element.set({"$text": "value", "typeName": kind}.get(key, key), str(value))
