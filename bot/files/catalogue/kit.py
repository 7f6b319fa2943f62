"""What one entry brings: its stats, weapons, rules and wargear."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.files.army_list.guns import Notes
from bot.files.army_list.profiles import LONGEST_VALUE, Profile, Sort, read_profile
from bot.files.army_list.wargear import changes_in, known_rules, known_traits, saves_in, unit_types
from bot.files.catalogue import blades, guns
from bot.files.catalogue.recipe import Kit
from bot.files.catalogue.tree import Node
from bot.files.entries import label, tidy
from bot.rules.cells import is_blank
from bot.rules.errors import Invalid, quoted
from bot.rules.firefight.sheet.armoury import parse_weapons, write_weapons
from bot.rules.firefight.units import melee
from bot.rules.firefight.units.special_rules import LONGEST_RULE, Rule, Trait, balanced
from bot.rules.names import fold

_IN_MELEE = {"WS": ("ws", "weaponskill"), "S": ("str", "strength", "s"), "A": ("a", "attacks")}
_SEATS = {"Capacity": ("capacity", "transportcapacity"), "Fire points": ("firepoints",)}
_READ = {
    *("bs", "ballisticskill", "t", "toughness", "w", "wounds", "i", "initiative", "ld", "sv"),
    *("leadership", "save", "inv", "invulnerablesave", "type", "unittype", "vehicletype"),
    *("f", "r", "fa", "sa", "ra", "front", "side", "rear", "frontarmour", "sidearmour"),
    *("reararmour", "range", "rng", "ap", "weapontype", "notes", "specialrules"),
    *(key for keys in (*_IN_MELEE.values(), *_SEATS.values()) for key in keys),
}
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_HOW_MANY = re.compile(rf"(?i)([0-9]{{1,2}}|{'|'.join(_NUMBERS)})\b(?: models?\b)?\.?(.*)")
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
    is_listed_so = re.search(r"(?i)melee|close.combat", _kind(node))
    return bool(is_listed_so or (melee.is_known(blades.usual(node.name)) and not _is_rule(node)))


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
        elif (profile := profile_of(node)).sort is Sort.WEAPON:
            weapons.append(profile)
            _note_the_rest(node, found)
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
    given = {fold(key).rstrip("."): text for key, text in reversed(node.characteristics())}
    name, prose = node.name, prose_of(node)
    has_seats = _seats(given, found)
    if profile["Wargear"] and _HAS_PARTS.search(prose):
        found.kit.guesses.append(f"What the text of {name} says that it includes is not added.")
    if profile.body or has_seats:
        found.stats += [_stats(profile, given, found)] if profile.body else []
        _note_the_rest(node, found)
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


def _note_the_rest(node: Node, found: Contents) -> None:
    found.kit.ignored += [
        f"{key} of {node.name}"
        for key, text in node.characteristics()
        if fold(key).rstrip(".") not in _READ and not is_blank(text[:LONGEST_VALUE])
    ]


def _stats(profile: Profile, given: dict[str, str], found: Contents) -> Stats:
    cells = {
        "BS": profile["BS"],
        "I": profile["I"],
        "Rules": ", ".join(unit_types(profile["Type"])),
    }
    if profile.sort is Sort.FOOT:
        cells |= {key: profile[key] for key in ("T", "W", "Ld", "Sv", "Inv")}
    else:
        cells["Armour"] = "/".join(profile[side].strip("*") for side in ("Front", "Side", "Rear"))
    if profile.sort is not Sort.VEHICLE:
        for column, keys in _IN_MELEE.items():
            cells[column] = label(next((given[key] for key in keys if key in given), ""))
    if profile.sort is Sort.WALKER:
        cells["Rules"] = f"{Rule.WALKER}, {cells['Rules']}"
        if cells["S"] == profile["Side"] and not given.keys() & {"str", "strength", "side"}:
            found.kit.guesses.append(f"{profile.name} has one S, taken as Strength and as Side.")
    return Stats(profile.name, profile.sort, {key: text for key, text in cells.items() if text})


def _seats(given: dict[str, str], found: Contents) -> bool:
    """Both are prose, which mostly begins with the number."""
    for column, keys in _SEATS.items():
        text = label(next((given[key] for key in keys if key in given), ""))
        if stated := _HOW_MANY.fullmatch(text):
            word = stated[1].casefold()
            found.kit.cells[column] = str(_NUMBERS.index(word)) if word in _NUMBERS else word
        if not is_blank(text) and not (stated and re.match(r"$| (?:can|may) fire", stated[2])):
            found.kit.ignored.append(f"{column} {quoted(text, 60)}")
    return any(key in given for key in _SEATS["Capacity"])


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
        weapons = parse_weapons(blades.usual(name))
        if weapons and not any(weapon.ignored for weapon in weapons):
            found.kit.weapons.append(write_weapons(weapons))
            found.kit.guesses.append(f"{why}, so Umpire's own is used.")
            return
    if quietly:
        found.kit.ignored.append(name)
    else:
        found.kit.guesses.append(f"{why}, so it is left out.")
