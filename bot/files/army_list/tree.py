"""A list's tree of selections, the same from every version of the XML and from the JSON."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from bot.files.entries import label
from bot.files.limits import too_much, unreadable
from bot.files.selections.profiles import LONGEST_VALUE, Profile, read_profile
from bot.files.selections.selection import POINTS, Selection
from bot.files.selections.wargear import saves_in
from bot.rules.errors import quoted

MOST_SELECTIONS = 20_000
MOST_PROFILES = 200
"""On one selection."""

_BRANCHES = {
    "forces": "force",
    "categories": "category",
    "selections": "selection",
    "profiles": "profile",
    "characteristics": "characteristic",
    "rules": "rule",
    "costs": "cost",
}
_NUMBER = re.compile(r"\s*([0-9]{1,9})(?:\.[0-9]*)?\s*")


@dataclass(frozen=True)
class ArmyList:
    system: str
    points: int
    selections: tuple[Selection, ...]


def from_xml(root: Element) -> ArmyList:
    if root.tag in ("catalogue", "gameSystem"):
        raise unreadable("It is one of BattleScribe's data files. Use /library add for it.")
    if root.tag != "roster":
        raise unreadable(f"It is XML, but a {quoted(label(root.tag))} and not an army list.")
    if sum(1 for _ in root.iter("selection")) > MOST_SELECTIONS:
        raise too_much("selections", MOST_SELECTIONS)
    return ArmyList(
        system=label(root.get("gameSystemName", "")),
        points=_points(root),
        selections=tuple(_chosen(root)),
    )


def from_json(roster: Mapping[str, Any]) -> ArmyList:
    root = Element("roster")
    _graft(root, roster)
    return from_xml(root)


def _graft(element: Element, node: Mapping[str, Any]) -> None:
    """The JSON is the XML's tree, with plain arrays."""
    for key, value in node.items():
        if isinstance(value, str):
            element.set("value" if key == "$text" else key, value)
        elif isinstance(value, bool):
            element.set(key, str(value).lower())
        elif key in _BRANCHES and isinstance(value, list):
            branch = SubElement(element, key)
            for child in value:
                if isinstance(child, dict):
                    _graft(SubElement(branch, _BRANCHES[key]), child)


def _chosen(parent: Element, under: tuple[str, ...] = ()) -> Iterator[Selection]:
    """Forces can nest. Before 2.01 selections lie under categories, which can too."""
    for element in parent.iterfind("selections/selection"):
        if _number(element):
            yield _selection(element, under)
    for group in (*parent.iterfind("categories/category"), *parent.iterfind("forces/force")):
        is_category = group.tag == "category"
        yield from _chosen(group, (label(group.get("name", "")), *under) if is_category else ())


def _number(element: Element) -> int:
    text = element.get("number") or "1"
    if (number := _whole(text, -1)) < 0:
        name = quoted(label(element.get("name", "")))
        raise unreadable(f"The number of {name} is {quoted(label(text))}. Save the list again.")
    return number


def _selection(element: Element, under: tuple[str, ...]) -> Selection:
    profiles = element.findall("profiles/profile")
    if len(profiles) > MOST_PROFILES:
        raise too_much("profiles on one selection", MOST_PROFILES)
    groups = [element.get("group", ""), *_names(element, "categories/category")]
    primary = _names(element, "categories/category[@primary='true']")
    return Selection(
        name=label(element.get("name", "")),
        custom_name=label(element.get("customName", "")),
        number=_number(element),
        type=label(element.get("type", "")).casefold(),
        group=label(" ".join(groups)).casefold(),
        points=_points(element),
        profiles=(*map(_profile, profiles), *_rules_with_saves(element)),
        rules=_names(element, "rules/rule"),
        children=tuple(_chosen(element)),
        categories=(*under, *primary, *_names(element, "categories/category")),
    )


def _profile(element: Element) -> Profile:
    kind = element.get("typeName") or element.get("profileTypeName") or element.get("type", "")
    values = [
        (label(each.get("name", "")), each.get("value") or each.text or "")
        for each in element.iterfind("characteristics/characteristic")
    ]
    return read_profile(label(element.get("name", "")), label(kind), values)


def _rules_with_saves(element: Element) -> Iterator[Profile]:
    """A rule such as Daemon gives a save as wargear does."""
    for rule in element.findall("rules/rule")[:MOST_PROFILES]:
        text = (rule.findtext("description") or rule.get("description", ""))[:LONGEST_VALUE]
        if saves_in(text)[1]:
            yield read_profile(label(rule.get("name", "")), "wargear", [("Description", text)])


def _names(element: Element, path: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(label(each.get("name", "")) for each in element.iterfind(path)))


def _points(element: Element) -> int:
    costs = (
        cost.get("value", "")
        for cost in element.iterfind("costs/cost")
        if cost.get("name", "").strip().casefold() in POINTS
    )
    return _whole(next(costs, element.get("points", "")), 0)


def _whole(text: str, otherwise: int) -> int:
    return int(match[1]) if (match := _NUMBER.fullmatch(text)) else otherwise
