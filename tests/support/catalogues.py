"""BattleScribe files of our own invention, and the real ones if they lie beside the checkout."""

from functools import cache
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest

from bot.files.catalogue import muster, picker, units
from bot.files.containers import parse_xml
from bot.files.entries import checked
from bot.files.limits import Deadline
from bot.rules.firefight.game import FIREFIGHTS
from tests.support.rosters import ROOT

REAL = ROOT.parent / "shared" / "libraries" / "40k"
needs_real_catalogues = pytest.mark.skipif(not REAL.is_dir(), reason="the catalogues are not here")

_BRANCHES = {"selectionEntry": "selectionEntries", "categoryEntry": "categoryEntries"}
_COLUMNS = {
    "Unit": "WS|BS|S|T|W|I|A|Ld|Sv",
    "Vehicle": "BS|F|S|R",
    "Walker Vehicle": "WS|BS|STR|F|S|R|I|A",
    "Weapons": "Range|Str.|AP|Type|Notes",
    "Transport": "Capacity|Access Points|Fire Points",
    "Later": "M|WS|BS|S|T|W|A|Ld|Save",
}


def element(tag, *parts, **attributes):
    """Each part goes into the branch that BattleScribe keeps for its kind."""
    made = Element(tag, {key: str(value) for key, value in attributes.items() if value is not None})
    for part in parts:
        name = part.attrib.pop("branch", _BRANCHES.get(part.tag, f"{part.tag}s"))
        branch = made.find(name)
        (SubElement(made, name) if branch is None else branch).append(part)
    return made


def shared(part):
    name = _BRANCHES.get(part.tag, f"{part.tag}s")
    part.set("branch", f"shared{name[0].upper()}{name[1:]}")
    return part


def profile(kind, name, values, *parts, columns=None):
    names = (columns or _COLUMNS.get(kind, "Description")).split("|")
    cells = [element("characteristic", name=column, typeId=column) for column in names]
    for cell, text in zip(cells, values.split("|"), strict=False):
        cell.text = text
    return element("profile", *cells, *parts, name=name, id=f"p-{name}", typeName=kind)


def foot(name, values="4|3|3|4|1|3|1|7|5+", *parts):
    return profile("Unit", name, values, *parts)


def gun(name, values='24"|4|5|Rapid Fire'):
    return profile("Weapons", name, values)


def rule(name):
    return element("rule", name=name, id=f"r-{name}")


def limit(kind, value, scope="parent", id=None):
    return element("constraint", type=kind, value=value, field="selections", scope=scope, id=id)


def _limits(least, most, scope="parent"):
    pairs = (("min", least), ("max", most))
    return [limit(kind, value, scope, id=kind) for kind, value in pairs if value is not None]


def entry(name, *parts, type="upgrade", least=None, most=None, usual=None, points=0, **more):
    cost = element("cost", name="Points", value=points)
    parts = (*parts, *_limits(least, most), cost)
    attributes = {"name": name, "id": f"e-{name}", "type": type, "defaultAmount": usual} | more
    return element("selectionEntry", *parts, **attributes)


def model(name, *parts, **more):
    return entry(name, *parts, type="model", **more)


def unit(name, *parts, **more):
    return entry(name, *parts, type="unit", **more)


def weapon(name, values='24"|4|5|Rapid Fire', **more):
    return entry(name, gun(name, values), **more)


def group(name, *parts, least=None, most=None, default=None):
    parts = (*parts, *_limits(least, most, "self"))
    return element("selectionEntryGroup", *parts, name=name, defaultSelectionEntryId=default)


def link(name, *parts, **more):
    return element("entryLink", *parts, name=name, targetId=f"e-{name}", **more)


def info(name, prefix="p"):
    return element("infoLink", name=name, targetId=f"{prefix}-{name}")


def role(name):
    return element("categoryLink", name=name, targetId=f"c-{name}", primary="true")


def modifier(kind, field, value, *conditions):
    return element("modifier", *conditions, type=kind, field=field, value=value)


def having(name, at_least=1):
    return element("condition", type="atLeast", value=at_least, childId=f"e-{name}", scope="self")


def catalogue(*parts, name="Night Watch", tag="catalogue", **more):
    more = {"id": name, "gameSystemId": "system" if tag == "catalogue" else None} | more
    root = element(tag, *parts, name=name, xmlns="http://example.org/schema", **more)
    return tostring(root, "utf-8", xml_declaration=True)


def read(data, *others):
    return units.read(parse_xml(data.decode()), [parse_xml(o.decode()) for o in others], Deadline())


def only(*parts, **more):
    """A unit of those parts, as it was read."""
    found = read(catalogue(unit("Patrol", *parts, **more)))
    assert not found.unread
    return found.units[0]


def named(found, name):
    return next(each for each in found.units if each.entry.name == name)


def built(found):
    return found.entry.built(FIREFIGHTS)


def outfitted(found, *rounds):
    """The unit after each round of answers to its picker."""
    picks = {}
    for answers in rounds:
        asked = picker.questions(found.recipe, picks)
        assert answers.keys() <= {question.key for question in asked}, asked
        picks = picker.answered(found.recipe, picks, asked, answers)
    return checked(muster.entry("Unit", found.recipe, picks), FIREFIGHTS)[0].built(FIREFIGHTS)


def carried(squad):
    return {kind.name: (len(kind.figures), [w.name for w in kind.weapons]) for kind in squad.kinds}


@cache
def real(name):
    return read((REAL / f"{name}.cat").read_bytes(), next(REAL.glob("*.gst")).read_bytes())


SYSTEM = catalogue(
    shared(gun("Arc rifle", '30"|5|4|Rapid Fire')),
    shared(gun("Lobber (Frag)", '18"|3|6|Assault 1, Blast')),
    shared(gun("Lobber (Slug)", '18"|6|4|Assault 1')),
    shared(rule("Stubborn")),
    name="Far Wars",
    tag="gameSystem",
    id="system",
)
WATCH = catalogue(
    link("Wardens", role("Troops")),
    shared(
        unit(
            "Wardens",
            info("Stubborn", "r"),
            group(
                "Squad",
                model("Warden", foot("Warden"), info("Arc rifle"), usual=4, points=10),
                model(
                    "Reeve",
                    foot("Reeve", "5|4|3|4|2|4|2|9|4+"),
                    group(
                        "Arms",
                        weapon("Sidearm", '12"|4|-|Pistol'),
                        entry(
                            "Maul", profile("Melee Weapons", "Maul", "A maul is a power weapon.")
                        ),
                        least=1,
                        most=1,
                        default="e-Sidearm",
                    ),
                    least=1,
                    most=1,
                    points=20,
                ),
                model(
                    "Gunner",
                    info("Warden"),
                    group(
                        "Gun",
                        entry("Lobber", info("Lobber (Frag)"), info("Lobber (Slug)"), points=5),
                        weapon("Torch", "Template|4|5|Assault 1", points=3),
                        least=1,
                        most=1,
                    ),
                    most=2,
                    points=10,
                ),
                least=5,
                most=10,
            ),
            link("Wagon", limit("max", 1)),
        )
    ),
    shared(
        unit(
            "Wagon",
            profile("Vehicle", "Wagon", "3|12|11|10"),
            profile("Transport", "Wagon", "12 models|Rear|Two models may fire from the hatch."),
            gun("Repeater", '24"|5|5|Assault 3'),
        )
    ),
    unit("Rhino", profile("Vehicle", "Rhino", "2|9|9|9"), role("Fast Attack")),
    unit("Banner", rule("Inspiring")),
)
"""It needs `SYSTEM`. Its Rhino has a built-in name, and its Banner no stats."""
