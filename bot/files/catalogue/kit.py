"""What one entry brings: its stats, weapons, rules and wargear."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.files.catalogue import blades, guns
from bot.files.catalogue.recipe import Kit
from bot.files.catalogue.tree import Node
from bot.files.entries import label, tidy
from bot.files.selections.blades import is_kind_of_blade
from bot.files.selections.naming import unhyphenated
from bot.files.selections.notes import Notes
from bot.files.selections.place import place_of
from bot.files.selections.profiles import (
    IN_MELEE,
    LONGEST_VALUE,
    SEATS,
    Profile,
    Sort,
    read_profile,
)
from bot.files.selections.wargear import (
    changes_in,
    known_rules,
    known_traits,
    saves_in,
    unit_types,
    unknown_types,
)
from bot.rules.errors import Invalid
from bot.rules.firefight.sheet.weapons.lists import parse_weapons, write_weapons
from bot.rules.firefight.units import melee
from bot.rules.firefight.units.special_rules import LONGEST_RULE, Rule, Trait, balanced

_CAPACITY = re.compile(r"(?i)transport capacity of ([0-9]{1,2})\b")
_HAS_PARTS = re.compile(r"(?i)\b(?:includes (?:an?|both|two)|incorporates|arrays? of)\b")
_BIKE = re.compile(r"(?i)[\w' ]*bikes?")


@dataclass
class Stats:
    """A model's profile, as cells of the sheet."""

    name: str
    sort: Sort
    cells: dict[str, str]


@dataclass
class Contents:
    """An entry's kit, before it is known which of its profiles are its models."""

    kit: Kit = field(default_factory=Kit)
    stats: list[Stats] = field(default_factory=list)
    is_later_edition: bool = False

    @property
    def notes(self) -> Notes:
        return Notes(self.kit.guesses, self.kit.ignored)


def profile_of(node: Node) -> Profile:
    return read_profile(node.name, _kind(node), node.characteristics())


def _kind(node: Node) -> str:
    return label(node.target.get("typeName") or node.target.get("profileTypeName", ""))


def prose_of(node: Node) -> str:
    texts = [node.target.findtext("description") or "", *(t for _, t in node.characteristics())]
    return tidy(" ".join(texts)[:LONGEST_VALUE])


def is_blade(node: Node) -> bool:
    is_named_so = melee.is_known(unhyphenated(node.name)) and not _is_rule(node)
    return is_kind_of_blade(_kind(node)) or is_named_so


def _is_rule(node: Node) -> bool:
    return bool(re.search(r"(?i)abilit|rule", _kind(node)))


def read_contents(entry: Node) -> Contents:
    found, weapons, rules = Contents(), [], []
    info = [node for node in entry.info() if not node.is_hidden]
    for node in info:
        if any(modifier.conditions for modifier in node.modifiers):
            found.kit.ignored.append(f"what other choices change in {node.name}")
        if node.is_missing:
            _by_name(node.name, found, f"The files lack {node.name or 'a profile'}")
        elif node.target.tag != "profile":
            rules.append(node)
        else:
            profile = profile_of(node)
            found.kit.ignored += [f"{key} of {profile.name}" for key in profile.unread]
            if profile.sort is Sort.WEAPON:
                weapons.append(profile)
            else:
                _profile(node, profile, found)
    is_gun = bool(weapons) and entry.type == "upgrade" and not found.stats
    beside = [node.name for node in rules if is_gun and known_traits([node.name])]
    for node in (node for node in rules if node.name not in beside):
        _rule(node.name, prose_of(node), found)
    _arm(entry.name if is_gun else "", weapons, beside, found)
    if not (info or entry.is_group or entry.type == "model" or entry.below()):
        _bare(entry.name, found)
    found.kit.mounts = entry.type == "upgrade" and bool(_BIKE.fullmatch(entry.name))
    if found.kit.mounts:
        found.kit.rules += unit_types(entry.name)
    return found


def _arm(name: str, profiles: Sequence[Profile], rules: Sequence[str], found: Contents) -> None:
    weapons = guns.by_weapon(profiles)
    for modes in weapons:
        first = modes[0]
        own = name if len(weapons) == 1 and " and " not in name else ""
        read = guns.read_gun(own or guns.base_name(first.name), modes, rules, found.notes)
        found.kit.weapons += read
        if blades.is_described(first["Notes"]):
            found.kit.weapons += blades.read_blade(first.name, first["Notes"], found.notes)
        elif not read:
            found.kit.ignored.append(first.name)


def _profile(node: Node, profile: Profile, found: Contents) -> None:
    name, prose = node.name, prose_of(node)
    alone = guns.holding(name, [profile])
    found.kit.cells |= place_of(alone, alone, found.notes)
    if profile["Wargear"] and _HAS_PARTS.search(prose):
        found.kit.guesses.append(f"What the text of {name} says that it includes is not added.")
    if profile.body or any(profile[column] for column in SEATS):
        found.stats += [_stats(profile, found)] if profile.body else []
    elif profile.sort in (Sort.LATER_EDITION, Sort.HERESY_3):
        found.is_later_edition = True
    elif re.search(r"(?i)psychic|power", _kind(node)):
        found.kit.ignored.append(name)
    elif is_blade(node) or (profile["Wargear"] and blades.is_described(prose)):
        found.kit.weapons += blades.read_blade(name, prose, found.notes)
    elif _is_rule(node) or known_rules([name]):
        _rule(name, prose, found)
    elif not _described(name, prose, found):
        found.kit.ignored.append(name)


def _stats(profile: Profile, found: Contents) -> Stats:
    cells = {key: profile[key] for key in ("BS", "I", "T", "W", "Ld", "Sv", "Inv")}
    rules = unit_types(profile["Type"])
    found.kit.ignored += unknown_types(profile["Type"])
    if profile.sort is not Sort.FOOT:
        cells["Armour"] = profile.armour
    if profile.sort is not Sort.VEHICLE:
        cells |= {key: profile[key] for key in IN_MELEE}
    cells["Rules"] = ", ".join([Rule.WALKER, *rules] if profile.sort is Sort.WALKER else rules)
    return Stats(profile.name, profile.sort, {key: text for key, text in cells.items() if text})


def _rule(name: str, prose: str, found: Contents) -> None:
    """One that Umpire does not know stays on the unit, whose card lists it as ignored."""
    if stated := _CAPACITY.search(prose):
        found.kit.cells.setdefault("Capacity", stated[1])
    known = known_rules([name])
    written = balanced(re.sub("[,;]", " ", name)[:LONGEST_RULE])
    found.kit.rules += known or [written]
    if not known or Rule.TERMINATOR_ARMOUR in known or "Armour" in name:
        _described(name, prose, found)


def _described(name: str, prose: str, found: Contents) -> bool:
    """Whether its text gives a save."""
    found.kit.guesses += [
        f"The text of {name} speaks of {change}, which is not applied."
        for change in changes_in(prose)
        if not _BIKE.fullmatch(name)
    ]
    if any(saves := saves_in(prose)):
        found.kit.saves[name] = saves
    return any(saves)


def _bare(name: str, found: Contents) -> None:
    """An upgrade that is only a name."""
    if re.fullmatch(rf"(?i){Trait.TWIN_LINKED}(?: \(.*)?", name):
        found.kit.twins = True
    else:
        _by_name(name, found, f"{name} has no profile", quietly=True)


def _by_name(name: str, found: Contents, why: str, *, quietly: bool = False) -> None:
    if known := known_rules([name]):
        found.kit.rules += known
        return
    with suppress(Invalid):
        weapons = parse_weapons(unhyphenated(name))
        if weapons and not any(weapon.ignored for weapon in weapons):
            found.kit.weapons.append(write_weapons(weapons))
            found.kit.guesses.append(f"{why}, so Umpire's own is used.")
            return
    if quietly:
        found.kit.ignored.append(name)
    else:
        found.kit.guesses.append(f"{why}, so it is left out.")
