"""BattleScribe's XML, with its links followed and its modifiers applied."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

from bot.files.entries import label
from bot.files.limits import unreadable
from bot.files.selections.selection import POINTS
from bot.rules.names import fold

ROOTS = ("catalogue", "gameSystem")
_LINKED = ("selectionEntry", "selectionEntryGroup", "profile", "rule", "infoGroup", "categoryEntry")
_BELOW = ("selectionEntries", "selectionEntryGroups", "entryLinks")
_INFO = ("profiles", "rules", "infoGroups", "infoLinks")
_NUMBER = re.compile(r"\s*-?[0-9]{1,6}(?:\.[0-9]{0,20})?\s*")
_DEEPEST_INFO = 3


class Heading(NamedTuple):
    """What a file says of itself."""

    id: str
    name: str
    revision: int
    is_system: bool
    needs: dict[str, str]
    """The files that it links to, by id: what to call each."""


def heading(root: Element) -> Heading:
    if root.find("entries") is not None or root.find("sharedEntries") is not None:
        raise unreadable("It is from BattleScribe 1. Open and save it in BattleScribe 2's editor.")
    needs = {
        label(link.get("targetId", "")): f"the catalogue {label(link.get('name', ''))}".strip()
        for link in root.iterfind("catalogueLinks/catalogueLink")
    }
    if system := label(root.get("gameSystemId", "")):
        needs = {system: "its game system (.gst or .gstz)"} | needs
    return Heading(
        id=label(root.get("id", "")),
        name=label(root.get("name", "")),
        revision=int(number(root.get("revision")) or 0),
        is_system=root.tag == "gameSystem",
        needs=needs,
    )


def number(text: str | None) -> float | None:
    return float(text) if text and _NUMBER.fullmatch(text) else None


class Modifier(NamedTuple):
    type: str
    field: str
    value: str
    conditions: tuple[Element, ...]
    """With its repeats. Without any, it always applies."""

    def applied_to(self, text: str) -> str:
        old, by = number(text), number(self.value)
        if self.type in ("increment", "decrement") and old is not None and by is not None:
            return f"{old + by if self.type == 'increment' else old - by:g}"
        return {"set": self.value, "append": f"{text} {self.value}"}.get(self.type, text)


def _modifiers(element: Element, outer: tuple[Element, ...] = ()) -> Iterator[Modifier]:
    def conditions(of: Element) -> tuple[Element, ...]:
        parts = (part for part in of if part.tag in ("conditions", "conditionGroups", "repeats"))
        return (*outer, *(e for p in parts for e in p.iter() if e.tag in ("condition", "repeat")))

    for each in element.iterfind("modifiers/modifier"):
        kind, field, value = (each.get(key, "") for key in ("type", "field", "value"))
        yield Modifier(kind, field, value, conditions(each))
    for group in element.iterfind("modifierGroups/modifierGroup"):
        yield from _modifiers(group, conditions(group))


class Index:
    """Whatever a link can name. Of files that share an id, the first has it."""

    def __init__(self, roots: Sequence[Element]) -> None:
        linked = (each for root in reversed(roots) for each in root.iter() if each.tag in _LINKED)
        self.by_id = {key: each for each in linked if (key := each.get("id"))}

    def node(self, element: Element) -> "Node":
        target = self.by_id.get(element.get("targetId", ""))
        return Node((element,) if target is None else (element, target), self)

    def name_of(self, key: str) -> str:
        return label(self.by_id[key].get("name", "")) if key in self.by_id else ""


@dataclass(frozen=True)
class Node:
    """An entry, group, profile or rule. A link adds to its target, and so comes first."""

    parts: tuple[Element, ...]
    index: Index

    @property
    def target(self) -> Element:
        return self.parts[-1]

    @property
    def is_missing(self) -> bool:
        return self.target.tag.endswith("Link")

    @property
    def is_group(self) -> bool:
        return self.target.tag == "selectionEntryGroup"

    @property
    def type(self) -> str:
        return self.target.get("type", "")

    @property
    def ids(self) -> set[str]:
        return {key for part in self.parts if (key := part.get("id"))}

    @cached_property
    def modifiers(self) -> list[Modifier]:
        return [modifier for part in reversed(self.parts) for modifier in _modifiers(part)]

    def modified(self, field: str | None, text: str) -> str:
        for modifier in self.modifiers:
            if modifier.field == field and not modifier.conditions:
                text = modifier.applied_to(text)
        return text

    @cached_property
    def name(self) -> str:
        return label(self.modified("name", self.target.get("name") or self.get("name")))

    @property
    def is_hidden(self) -> bool:
        is_marked = any(part.get("hidden") == "true" for part in self.parts)
        return self.modified("hidden", "true" if is_marked else "false") == "true"

    def get(self, attribute: str) -> str:
        return next((text for part in self.parts if (text := part.get(attribute))), "")

    def all(self, path: str) -> list[Element]:
        return [each for part in reversed(self.parts) for each in part.iterfind(path)]

    def _within(self, branches: Iterable[str]) -> Iterator["Node"]:
        return (self.index.node(each) for branch in branches for each in self.all(f"{branch}/*"))

    def below(self) -> list["Node"]:
        return list(self._within(_BELOW))

    def info(self, depth: int = _DEEPEST_INFO) -> Iterator["Node"]:
        """Its profiles and rules."""
        for node in self._within(_INFO):
            if node.target.tag != "infoGroup":
                yield node
            elif depth and not node.is_hidden:
                yield from node.info(depth - 1)

    def characteristics(self) -> list[tuple[str, str]]:
        return [
            (
                label(each.get("name", "")),
                self.modified(
                    each.get("typeId") or each.get("characteristicTypeId"),
                    each.get("value") or each.text or "",
                ),
            )
            for each in self.all("characteristics/characteristic")
        ]

    def categories(self) -> list[str]:
        """The primary one first."""
        links = sorted(self.all("categoryLinks/*"), key=lambda each: each.get("primary") != "true")
        names = [self.index.node(link).name for link in links]
        return [*names, self.index.name_of(self.get("categoryEntryId"))]

    @property
    def points(self) -> float:
        costs = (
            cost
            for part in self.parts
            for cost in part.iterfind("costs/cost")
            if fold(label(cost.get("name", ""))) in POINTS
        )
        return next(filter(None, (number(cost.get("value")) for cost in costs)), 0)
