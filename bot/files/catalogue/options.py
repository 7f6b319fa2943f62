"""An entry's recipe, and the units nested in it, such as transports and a platoon's squads."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from bot.files.catalogue import defaults
from bot.files.catalogue.kit import Contents, Stats, read_contents
from bot.files.catalogue.recipe import Kit, Option, Place, Shift
from bot.files.catalogue.tree import Node, number
from bot.files.limits import Deadline
from bot.files.selections.profiles import Sort
from bot.rules.errors import Invalid
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import MOST_MODELS
from bot.rules.names import fold

MOST_OPTIONS, DEEPEST = 3000, 16
"""In one unit. Links can multiply a small file without end."""

_ARMY_WIDE = ("force", "roster", "primary-catalogue")
_PROMOTION = re.compile(r"(?i)upgrade|promote")


class Entries:
    """What is known of a file's entries, each worked out once however often it is linked."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self._contents: dict[tuple[Element, ...], Contents] = {}
        self._sorts: dict[tuple[Element, ...], list[Sort]] = {}

    def contents(self, node: Node) -> Contents:
        if node.parts not in self._contents:
            self.deadline.check()
            self._contents[node.parts] = read_contents(node)
        return self._contents[node.parts]

    def sorts(self, node: Node, depth: int = DEEPEST) -> list[Sort]:
        """Of its own profiles, or else of the models below it."""
        if node.parts not in self._sorts:
            self._sorts[node.parts] = []  # For a link that leads back to it.
            own = [stats.sort for stats in self.contents(node).stats]
            below = [] if own or not depth else node.below()
            members = [each for each in below if each.type != "unit"]
            found = own or [sort for each in members for sort in self.sorts(each, depth - 1)]
            self._sorts[node.parts] = list(dict.fromkeys(found))
        return self._sorts[node.parts]


@dataclass
class Builder:
    """One unit's recipe."""

    entries: Entries
    root: Node
    nested: list[Node] = field(default_factory=list)
    _size: int = 0

    def __post_init__(self) -> None:
        own, sorts = self.entries.contents(self.root), self.entries.sorts(self.root)
        self._is_artillery = Rule.ARTILLERY in own.kit.rules and Sort.FOOT in sorts
        named = _likeliest(self.root.name, own.stats).sort if own.stats else None
        self._on_foot = self._is_artillery or (named or next(iter(sorts), None)) is Sort.FOOT
        if not own.stats and Sort.FOOT in sorts:
            self._on_foot = True  # A transport may be listed before its squad.

    def build(self) -> Option:
        root = self._option(self.root, (), ())
        root.least = root.most = root.usual = 1
        if root.has_models and not _has_a_model(Place(root)):
            _take_a_model(root)
        return root

    def _option(self, node: Node, above: Sequence[Node], lent: Sequence[Stats]) -> Option:
        self._size += 1
        if self._size > MOST_OPTIONS or len(above) > DEEPEST:
            raise Invalid("Unit", f"It has over {MOST_OPTIONS:,} options, or they nest too deeply.")
        contents = self.entries.contents(node)
        option = Option(node.name, node.is_group, points=node.points, kit=deepcopy(contents.kit))
        stats = [each for each in contents.stats if (each.sort is Sort.FOOT) == self._on_foot]
        members = [
            (child, self._option(child, (*above, node), stats or lent))
            for child in node.below()
            if self._is_a_member(child, (*above, node), option.kit)
        ]
        option.options = [member for _, member in members]
        self._embody(node, option, stats, lent, above)
        _limit(node, option, members)
        if option.is_group:
            default = _default(node, option, members)
            is_dangling = node.get("defaultSelectionEntryId") not in ("", "none") and not default
            is_armoury = all(each.is_armed for each in option.options) and not option.has_models
            needs_one = is_dangling and is_armoury and not option.most
            defaults.settle(option, default, needs_one=needs_one)
        if self._on_foot:
            option.options = [_by_weapon(member) for member in option.options]
        return option

    def _is_a_member(self, node: Node, above: Sequence[Node], kit: Kit) -> bool:
        if node.is_missing:
            kit.guesses.append(f"The files lack {node.name or 'an entry'}, so it is not offered.")
        elif any(node.target is each.target for each in above) or node.is_hidden:
            pass
        elif self._is_apart(node):
            self.nested.append(node)
        else:
            return True
        return False

    def _is_apart(self, node: Node) -> bool:
        sorts, has_stats = self.entries.sorts(node), bool(self.entries.contents(node).stats)
        if node.is_group or not sorts:
            return node.type == "unit" and any(each.type == "unit" for each in node.below())
        if node.type == "unit":
            is_alike = (Sort.FOOT in sorts) == self._on_foot
            is_needed = any(_bound(node, c) for c in _constraints(node, "min"))
            return not (has_stats and is_alike and is_needed)
        if not has_stats or self._is_artillery:
            return False
        is_second_vehicle = not self._on_foot and self.entries.contents(self.root).stats
        return all((sort is Sort.FOOT) != self._on_foot for sort in sorts) or bool(
            is_second_vehicle and len(node.parts) > 1
        )

    def _embody(
        self,
        node: Node,
        option: Option,
        stats: Sequence[Stats],
        lent: Sequence[Stats],
        above: Sequence[Node],
    ) -> None:
        """Decide which profiles are models of this entry's own."""
        kit, every = option.kit, self.entries.contents(node).stats
        if (
            self._is_artillery
            and not node.is_group
            and (pieces := [s for s in every if s.sort is not Sort.FOOT])
        ):
            kit.crewed, kit.bodies = True, [_cells(each.name, each) for each in stats]
            armour = pieces[0].cells["Armour"]
            kit.guesses.append(f"The gun's own model ({armour}) is left out: its crew fire it.")
            return
        below = [each for each in Place(option).entries() if each.option.has_models]
        used = {body["Profile"] for p in below for o in p.option.walk() for body in o.kit.bodies}
        is_holder = node.type != "model" and any(each.option.usual for each in below)
        best = _likeliest(node.name, stats) if stats else None
        is_for_another = best and any(
            name in {each.name for each in stats}
            or _shared(node.name, name) > _shared(node.name, best.name)
            for name in used
        )
        if best and not (node.is_group or (is_holder and is_for_another)):
            is_named = node.type == "model" or (above and _shared(node.name, best.name))
            kit.bodies = [_cells(node.name if is_named else best.name, best)]
            is_variant = any(_shared(best.name, each.name) for each in lent)
            kit.promotes = node.type == "upgrade" and bool(above) and (
                bool(_PROMOTION.match(node.name)) or (is_variant and above[-1].type == "model")
            )  # fmt: skip
            used.add(best.name)
        elif not every and node.type == "model" and not below:
            self._borrow(option, lent)
        kit.ignored += [f"the profile {each.name}" for each in every if each.name not in used]

    def _borrow(self, option: Option, lent: Sequence[Stats]) -> None:
        """A model with no profile has its unit's, or that of the model that it is named after."""
        if lent:
            best = _likeliest(option.name, lent)
        elif siblings := list(self._stats_below(self.root, DEEPEST // 4)):
            best = _likeliest(option.name, siblings)
        else:
            return
        option.kit.bodies = [_cells(option.name, best)]
        if not (lent and _shared(option.name, best.name)):
            option.kit.guesses.append(f"{option.name} has no stats. Given those of {best.name}.")

    def _stats_below(self, node: Node, depth: int) -> Iterator[Stats]:
        self.entries.deadline.check()
        for child in node.below() if depth else ():
            own = self.entries.contents(child).stats
            yield from (each for each in own if (each.sort is Sort.FOOT) == self._on_foot)
            yield from self._stats_below(child, depth - 1) if child.is_group else ()


def _cells(name: str, stats: Stats) -> dict[str, str]:
    return {"Model": re.sub(r"\s*\(.*", "", name) or name, "Profile": stats.name} | stats.cells


def _words(name: str) -> set[str]:
    return {fold(word).rstrip("sz").replace("men", "man") for word in re.findall(r"\w{3,}", name)}


def _shared(name: str, other: str) -> float:
    return len(_words(name) & _words(other)) / (len(_words(name) | _words(other)) or 1)


def _likeliest(name: str, stats: Sequence[Stats]) -> Stats:
    return max(stats, key=lambda each: _shared(name, each.name))


def _constraints(node: Node, kind: str) -> list[Element]:
    return [
        each
        for each in node.all("constraints/constraint")
        if (each.get("type"), each.get("field")) == (kind, "selections")
        if each.get("percentValue") != "true"
        if kind == "max" or each.get("scope") not in _ARMY_WIDE
    ]


def _bound(node: Node, constraint: Element) -> int | None:
    """None is no limit. So is a most that other choices can raise, which the player must judge."""
    key = constraint.get("id")
    value = number(node.modified(key, constraint.get("value", "")))
    if value is None or value < 0:
        return None
    changes = (m for m in node.modifiers if m.field == key and m.conditions)
    can_rise = any((number(m.applied_to(str(value))) or 0) > value for m in changes)
    return (
        None if can_rise and constraint.get("type") == "max" else min(int(value), MOST_MODELS + 1)
    )


def _limit(node: Node, option: Option, members: Sequence[tuple[Node, Option]]) -> None:
    """On an upgrade with entries under it, a limit of its own scope is on those."""
    has_entries = node.type == "upgrade" and any(not child.is_group for child, _ in members)
    inner = Option(option.name, is_group=True, options=option.options)
    for constraint in (*_constraints(node, "min"), *_constraints(node, "max")):
        limited = inner if has_entries and constraint.get("scope") == "self" else option
        if (bound := _bound(node, constraint)) is None:
            continue
        if constraint.get("type") == "min":
            limited.least = max(limited.least, bound)
        else:
            limited.most = bound if limited.most is None else min(limited.most, bound)
        option.shifts += _shifts(node, constraint, members)
    minimums = {_bound(node, each) or 0 for each in _constraints(node, "min")} - {0}
    if len(minimums) == 2 and option.least and option.most is None:
        option.least, option.most = sorted(minimums)
        option.kit.guesses.append(
            f"{option.name} has two minimums. The larger is taken as its most."
        )
    if inner.least or inner.most:
        defaults.settle(inner, None)
        option.options = [inner]
    if option.most is not None:
        option.most = max(option.most, option.least)
    if not option.is_group:
        amount = int(number(node.get("defaultAmount")) or 0)
        is_a_slip = amount > (MOST_MODELS if option.most is None else option.most)
        option.usual = option.least if is_a_slip else max(amount, option.least)


def _shifts(
    node: Node, constraint: Element, members: Sequence[tuple[Node, Option]]
) -> Iterator[Shift]:
    for modifier in node.modifiers:
        value, (condition, *more) = number(modifier.value), modifier.conditions or (None,)
        if modifier.field != constraint.get("id") or modifier.type != "set" or more:
            continue
        if condition is None or value is None or condition.get("type") != "atLeast":
            continue
        at_least = int(number(condition.get("value")) or 1)
        for child, member in members:
            if condition.get("childId") in child.ids:
                limits = (
                    (int(value), None) if constraint.get("type") == "min" else (None, int(value))
                )
                yield Shift(member.name, at_least, *limits)


def _default(node: Node, group: Option, members: Sequence[tuple[Node, Option]]) -> Option | None:
    """An id that was copied from another group still gives the name."""
    key = node.get("defaultSelectionEntryId")
    name = fold(node.index.name_of(key))
    by_id = (member for child, member in members if key in child.ids)
    entries = [each.option for each in Place(group).entries()]
    found = next(by_id, None) or next((e for e in entries if name and fold(e.name) == name), None)
    if found and not any(found is entry for entry in entries):  # It has since become a group.
        return next((each.option for each in Place(found).entries()), None)
    return found


def _by_weapon(model: Option) -> Option:
    """An optional model who must choose a weapon, as one model for each: a squad can mix them."""
    choices = (
        each
        for each in model.options
        if each.is_group and each.least == each.most == 1 and len(each.options) > 1
        if all(o.kit.weapons and not o.is_group for o in each.options)
    )
    choice = next(choices, None)
    if model.usual or len(model.kit.bodies) != 1 or model.most is None or choice is None:
        return model
    if any(each.kit.bodies for option in model.options for each in option.walk()):
        return model  # Variants of variants would multiply.
    variants = []
    for weapon in choice.options:
        fixed = replace(weapon, least=1, most=1, usual=1)
        options = [fixed if each is choice else each for each in model.options]
        (body,) = model.kit.bodies
        name = f"{body['Model']} with {weapon.name}"
        kit = replace(model.kit, bodies=[body | {"Model": name}])
        variants.append(replace(model, name=name, kit=kit, options=options))
    return Option(model.name, is_group=True, most=model.most, options=variants)


def _has_a_model(place: Place) -> bool:
    return any(each.option.kit.bodies for each in place.chosen({}))


def _take_a_model(root: Option) -> None:
    """Every model is optional, and a unit needs one."""
    option = root
    while not option.kit.bodies:
        option = next(each.option for each in Place(option).entries() if each.option.has_models)
        option.usual = max(option.usual, 1)
    root.kit.guesses.append(f"The catalogue gives no size. Taken: 1 {option.name}.")
