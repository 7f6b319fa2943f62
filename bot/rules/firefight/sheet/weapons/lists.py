"""A model's list of weapons as text: `Bolt pistol; 2x Flamer`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from bot.rules import terms
from bot.rules.cells import is_blank
from bot.rules.errors import Invalid, Unknown, every_fault, quoted
from bot.rules.firefight.sheet.weapons.armoury import (
    GUN_NAMES,
    QUALITY,
    is_close_combat,
    listed_gun,
    with_traits,
)
from bot.rules.firefight.sheet.weapons.counts import count_apart
from bot.rules.firefight.sheet.weapons.modes import has_bare_profile, parse_modes
from bot.rules.firefight.sheet.weapons.profiles import (
    EXAMPLE,
    has_type,
    parse_profile,
    plain_profile,
    profile_starts,
    weapon_name,
)
from bot.rules.firefight.units import melee
from bot.rules.firefight.units.army_rules.codex import unknown_traits
from bot.rules.firefight.units.special_rules import parse_traits, split_outside_brackets
from bot.rules.firefight.units.weapons import Weapon, mounts
from bot.rules.names import closest, fold

MOST_WEAPONS = 24
LONGEST_LIST = 4000

_AND = r"(?: (?:and|[&+]|with) | w/)(?! ?\()"
_BUILT_IN = re.compile(
    r"(?i)^(?:(?:with |w/ ?)?(?:an? )?(?:built[- ]?in|in[- ]?built|integral) |with |w/ ?)"
)


def _added(name: str) -> list[Weapon]:
    """A weapon of the server's catalogues, unless the name is built in."""
    if not (text := terms.meaning(name)) or listed_gun(name) or melee.is_known(name):
        return []
    with terms.known({}):
        return list(parse_weapons(text))


def _named(name: str, option: str) -> list[Weapon]:
    if weapons := listed_gun(name) or _added(name):
        return weapons
    if quality := QUALITY.fullmatch(name):
        return with_traits(parse_traits(quality[1]), _named(quality[2], option))
    if is_close_combat(name):
        return [parse_profile("Melee", name, option)]
    near = closest(name, [*GUN_NAMES, *terms.near(name)], limit=2)
    advice = f"Did you mean {' or '.join(near)}? If not, give" if near else "Give"
    problem = f"I do not know the weapon {quoted(name)}. {advice} its profile in brackets."
    raise Unknown(option, problem, EXAMPLE)


def _last_brackets(text: str) -> tuple[str, str]:
    """`Name (inside)` as its two parts. Without closing brackets, all of it is the name."""
    depth = 0
    for index in range(len(text) - 1, -1, -1) if text.endswith(")") else ():
        depth += {")": 1, "(": -1}.get(text[index], 0)
        if not depth:
            return text[:index].strip(), text[index + 1 : -1]
    return text, ""


def _is_profile(text: str) -> bool:
    return has_type(text) or profile_starts(text) is not None


def _rules_inside(text: str) -> str:
    """`Gun (18" S5 AP5 Assault 3) Twin-linked`, with the rule among the others."""
    name, inside = _last_brackets(text[: text.rfind(")") + 1])
    after = text[text.rfind(")") + 1 :].strip(" ,")
    is_whole = has_type(inside) and profile_starts(inside) is not None
    return f"{name} ({inside}, {after})" if after and is_whole else text


def _is_gun(piece: str) -> bool:
    """Melta is a rule before it is a gun."""
    return bool(listed_gun(count_apart(piece)[1]) and unknown_traits([piece]))


def _one(text: str, option: str) -> tuple[list[Weapon], list[str]]:
    """One weapon's profiles, and the text of any guns that are built into it."""
    name, inside = _last_brackets(_rules_inside(text))
    pieces = split_outside_brackets(inside, ",")
    holds_guns = is_close_combat(name) or (pieces[:1] and fold(pieces[0]) == "melee")
    guns = [p for p in pieces if _is_gun(_BUILT_IN.sub("", p))]
    if holds_guns:
        guns = [p for p in pieces if p in guns or (_BUILT_IN.match(p) and _is_profile(p))]
    elif pieces == guns[:1] and guns and not _BUILT_IN.match(guns[0]) and not listed_gun(name):
        number, gun = count_apart(guns[0])  # The player's own name for it: Sponson (heavy bolter).
        first, *others = listed_gun(gun)
        return [first.but(name=weapon_name(name or gun)), *others], [gun] * (number - 1)
    elif any(map(_is_profile, set(pieces) - set(guns))):
        guns = [gun for gun in guns if _BUILT_IN.match(gun)]
    if guns:
        inside = ", ".join(piece for piece in pieces if piece not in guns)
        text = f"{name} ({inside})"
    return _alone(text, name, inside, option), [_BUILT_IN.sub("", gun) for gun in guns]


def _alone(text: str, name: str, inside: str, option: str) -> list[Weapon]:
    if _is_profile(inside):
        return parse_modes(inside, name, option)
    if (start := profile_starts(text)) is not None:
        return parse_modes(text[start:], text[:start].strip(" :-"), option)
    if melee.describes_a_blade(inside) and not listed_gun(name):
        return [parse_profile(f"Melee, {inside}", name, option)]
    weapons = _named(name, option)
    if "poisoned" in fold(name) and re.fullmatch(r"[2-6]\+", inside):
        inside = f"Poisoned {inside}"
    if not inside:
        return weapons
    return [parse_profile(f"{each.profile}, {inside}", each.name, option) for each in weapons]


def _stands_alone(text: str) -> bool:
    name, inside = _last_brackets(count_apart(text)[1])
    return bool(_is_profile(inside) or listed_gun(name) or is_close_combat(name))


def _pieces(entry: str) -> list[str]:
    """A name that has its profile beside it may hold an `and`."""
    pieces: list[str] = []
    for piece in split_outside_brackets(entry, ","):
        if pieces and has_bare_profile(pieces[-1]) and not unknown_traits([piece]):
            pieces[-1] += f", {piece}"  # There, Melta is its rule and no second gun.
            continue
        parts = split_outside_brackets(piece, _AND)
        parts = [_BUILT_IN.sub("", part) if n else part for n, part in enumerate(parts)]
        is_list = all(map(_stands_alone, parts[:-1]))
        if parts[1:] and re.search(r"(?i) with | w/", piece):  # A Bolter with scope is one gun.
            is_list = is_close_combat(count_apart(parts[0])[1])
        is_one = _added(count_apart(piece)[1]) or (_is_profile(piece) and not is_list)
        pieces += [piece] if is_one else parts
    return pieces


def entries_in(text: str) -> list[tuple[int, str]]:
    """A list's weapons, unread, each with its number."""
    entries = split_outside_brackets(plain_profile(text[:LONGEST_LIST]), r"[;\n]")
    return [count_apart(piece) for entry in entries for piece in _pieces(entry)]


def _entry(text: str, option: str) -> list[Weapon]:
    """`2x Flamer`, or `Frag (…) or Krak (…)`."""
    count, text = (1, text) if _added(text) else count_apart(text)
    if added := _added(text):
        return added * min(count, MOST_WEAPONS + 1)
    choices = split_outside_brackets(text, " or ")
    if any(_is_only_a_type(choice) for choice in choices[1:]):
        choices = [text]
    found = [_one(choice, option) for choice in choices]
    modes = [mode for own, _ in found for mode in own]
    weapons = [mode.but(alternative=index > 0) for index, mode in enumerate(modes)]
    for gun in (gun for _, built_in in found for gun in built_in):
        weapons += _entry(gun, option)
    return weapons[: MOST_WEAPONS + 1] * count


def _is_only_a_type(text: str) -> bool:
    """The `Assault 4` of `Cannon 36" S4 AP5 Heavy 6 or Assault 4`."""
    return has_type(text) and not _stands_alone(text) and profile_starts(text) is None


def parse_weapons(text: str, option: str = "Weapons") -> tuple[Weapon, ...]:
    """Read `Bolt pistol; 2x Flamer; Slugga (12" S4 AP- Pistol)`."""
    if len(text) > LONGEST_LIST:
        raise Invalid(option, f"Weapons take at most {LONGEST_LIST} characters.", EXAMPLE)
    weapons: list[Weapon] = []
    plain = plain_profile(text)
    with every_fault() as checking:
        for entry in () if is_blank(text) else split_outside_brackets(plain, r"[;\n]"):
            with checking():
                weapons += _unmistakable(_between_semicolons(entry, option), entry, option)
            if len(weapons) > MOST_WEAPONS:
                raise Invalid(option, f"A model has at most {MOST_WEAPONS} weapons.", EXAMPLE)
    return tuple(weapons)


def _unmistakable(weapons: list[Weapon], entry: str, option: str) -> list[Weapon]:
    """Words left over as rules may be a second profile that was not recognised as one."""
    if len(weapons) > MOST_WEAPONS or not any(unknown_traits(w.traits) for w in weapons):
        return weapons
    with suppress(Invalid):
        written = split_outside_brackets(write_weapons(weapons), ";")
        if [weapon for text in written for weapon in _entry(text, option)] == weapons:
            return weapons
    problem = f"I cannot tell the values in {quoted(entry)} from its rules."
    raise Invalid(option, f"{problem} Give range, S, AP and type, then the rules.", EXAMPLE)


def _between_semicolons(entry: str, option: str) -> list[Weapon]:
    pieces = _pieces(entry)
    try:
        return [weapon for piece in pieces for weapon in _entry(piece, option)]
    except Invalid:
        # Commas also come between the parts of one profile written without brackets.
        if len(pieces) == 1 or not has_bare_profile(entry):
            raise
        return list(_entry(entry, option))


def _written(weapon: Weapon) -> str:
    """A name that would be read as two weapons is joined by hyphens."""
    name, profile = weapon_name(weapon.name), f" ({weapon.profile})"
    if re.search(_AND, name, re.IGNORECASE) and len(_pieces(name + profile)) > 1:
        name = re.sub(_AND, lambda word: word[0].replace(" ", "-"), name, flags=re.IGNORECASE)
    return name + profile


def write_weapons(weapons: Sequence[Weapon]) -> str:
    """Text that `parse_weapons` reads back. Each profile is given in full."""
    entries = [" or ".join(_written(weapons[i]) for i in mount) for mount in mounts(weapons)]
    runs = [(entry, len(list(run))) for entry, run in groupby(entries)]
    return "; ".join(entry if count == 1 else f"{count}x {entry}" for entry, count in runs)
