"""A whole catalogue or game system: its units, and the weapons that it names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from bot.files.catalogue import blades, guns, kit, muster
from bot.files.catalogue.options import Builder, Entries
from bot.files.catalogue.recipe import Recipe
from bot.files.catalogue.tree import Index, Node, number
from bot.files.entries import Entry, checked
from bot.files.limits import Deadline, too_much
from bot.files.selections.notes import Notes
from bot.files.selections.place import role_among
from bot.files.selections.profiles import Profile, Sort
from bot.rules.errors import Invalid
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.sheet.weapons.lists import parse_weapons
from bot.rules.firefight.units.unit_types import Role
from bot.rules.names import LONGEST_NAME, fold, listed

MOST_UNITS = 1000
LATER_EDITION = "Its stats are of a later edition. I read 40k's 5th to 7th."


@dataclass
class Catalogued:
    entry: Entry
    """At its smallest legal size, with its default wargear."""
    recipe: Recipe


@dataclass
class Catalogue:
    units: list[Catalogued] = field(default_factory=list)
    unread: list[tuple[str, str]] = field(default_factory=list)
    """A name, and why."""
    weapons: dict[str, str] = field(default_factory=dict)
    """By name, as the sheet writes them."""
    odd_weapons: list[str] = field(default_factory=list)
    """Those whose profile no sheet can hold."""
    lacking: list[str] = field(default_factory=list)
    """The names in its links that lead nowhere."""


def read(root: Element, others: Sequence[Element], deadline: Deadline) -> Catalogue:
    """`others` are the files that its links may lead to."""
    index = Index([root, *others])
    nodes = (index.node(each) for each in root.iter() if each.tag in ("entryLink", "infoLink"))
    lacking = dict.fromkeys(node.name for node in nodes if node.is_missing)
    reader = _Reader(Entries(deadline), Catalogue(lacking=list(lacking)))
    for node in _roots(root, index):
        reader.add(node, _role(node))
    while reader.nested:
        reader.add(*reader.nested.pop(0), is_nested=True)
    if root.tag == "catalogue" and root.get("library") != "true":
        for element in root.iterfind("sharedSelectionEntries/selectionEntry"):
            if element.get("type") == "unit":  # An unfinished catalogue has yet to link it.
                reader.add(node := index.node(element), _role(node), is_nested=True)
    for name, text in _weapons(root, index, deadline):
        if _is_readable(text):
            reader.found.weapons.setdefault(name, text)
        elif name not in reader.found.odd_weapons:
            reader.found.odd_weapons.append(name)
    return reader.found


def _roots(root: Element, index: Index) -> Iterator[Node]:
    for node in Node((root,), index).below():
        yield from node.below() if node.is_group else [node]


def _role(node: Node) -> str:
    return role_among(node.categories()) or ""


@dataclass
class _Reader:
    entries: Entries
    found: Catalogue
    nested: list[tuple[Node, str]] = field(default_factory=list)
    _seen: set[Element] = field(default_factory=set)

    def add(self, node: Node, role: str, *, is_nested: bool = False) -> None:
        if is_nested and node.target in self._seen:
            return
        self._seen.add(node.target)
        self.entries.deadline.check()
        if len(self.found.units) + len(self.found.unread) >= MOST_UNITS:
            raise too_much("units", MOST_UNITS)
        name = re.sub(r"(?i) dedicated transport$", "", node.name)[:LONGEST_NAME].strip()
        try:
            recipe = self._recipe(node, role)
            entry, _ = checked(muster.entry(name, recipe, {}), FIREFIGHTS)
        except Invalid as error:
            if error.option == "file":
                raise
            self.found.unread.append((name, error.problem))
            return
        if entry.fault:
            self.found.unread.append((name, f"{entry.fault.column}: {entry.fault.problem}"))
        elif not any((u.entry.name, u.entry.rows) == (name, entry.rows) for u in self.found.units):
            self.found.units.append(Catalogued(entry, recipe))

    def _recipe(self, node: Node, role: str) -> Recipe:
        if node.is_missing:
            raise Invalid("Unit", "Its entry is in a file that I do not have.")
        builder = Builder(self.entries, node)
        root = builder.build()
        for each in builder.nested:
            self.nested.append(
                (each, _role(each) or self._role_within(each, role, root.has_models))
            )
        if not root.has_models and (parts := _needed(builder.nested) or builder.nested):
            root = Builder(self.entries, parts[0]).build()
            names = listed(dict.fromkeys(part.name for part in parts))
            root.kit.guesses.append(f"It is made of {names}. This is one {parts[0].name}.")
        if not root.has_models:
            raise Invalid("Unit", self._why_no_stats(node))
        return Recipe(root, role)

    def _role_within(self, node: Node, role: str, is_escort: bool) -> str:
        """A platoon's squads share its role."""
        carries = "Capacity" in self.entries.contents(node).kit.cells
        is_vehicle = Sort.FOOT not in self.entries.sorts(node)
        return Role.DEDICATED_TRANSPORT if carries or (is_vehicle and is_escort) else role

    def _why_no_stats(self, node: Node) -> str:
        if any(self.entries.contents(each).is_later_edition for each in (node, *node.below())):
            return LATER_EDITION
        if any(each.is_missing for entry in (node, *node.below()) for each in entry.info()):
            return "Its stats may be in a file that I do not have."
        return "The catalogue gives no stats for it."


def _needed(nodes: Sequence[Node]) -> list[Node]:
    """Those with a minimum, the most numerous first."""

    def least(node: Node) -> float:
        limits = (c for c in node.all("constraints/constraint") if c.get("type") == "min")
        return max((number(each.get("value")) or 0 for each in limits), default=0)

    return sorted(filter(least, nodes), key=least, reverse=True)


def _weapons(root: Element, index: Index, deadline: Deadline) -> Iterator[tuple[str, str]]:
    """Each weapon under its own name, and each of its ways of firing under theirs."""
    notes = Notes([], [])
    profiles: dict[str, Profile] = {}
    for node in map(index.node, root.iter("profile")):
        deadline.check()
        if (profile := kit.profile_of(node)).sort is Sort.WEAPON:
            profiles.setdefault(fold(node.name), profile)
        elif not profile.body and kit.is_blade(node):
            yield node.name, "; ".join(blades.read_blade(node.name, kit.prose_of(node), notes))
    by_name: dict[str, list[Profile]] = {}
    for profile in profiles.values():
        by_name.setdefault(fold(guns.base_name(profile.name)), []).append(profile)
    for modes in by_name.values():
        deadline.check()
        named = {mode.name: [mode] for mode in modes} | {guns.base_name(modes[0].name): modes}
        for name, ways in named.items():
            yield name, "; ".join(guns.read_gun(name, ways, (), notes))


def _is_readable(weapons: str) -> bool:
    try:
        return bool(parse_weapons(weapons))
    except Invalid:
        return False
