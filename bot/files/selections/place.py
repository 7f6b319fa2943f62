"""A unit's place in its army: its battlefield role, and what it carries."""

import re
from collections.abc import Iterable

from bot.files.selections.notes import Notes
from bot.files.selections.profiles import SEATS, Sort
from bot.files.selections.selection import Selection
from bot.rules.cells import NUMBER_WORDS, is_blank
from bot.rules.errors import quoted
from bot.rules.firefight.units.unit_types import Role

_ROLES = {
    Role.HQ: r"hq|cuartel general|cg",
    Role.ELITES: r"[eé]lites?",
    Role.TROOPS: r"troops?|(?:tropas de )?l[ií]nea",
    Role.FAST_ATTACK: r"fast attack|ataque r[aá]pido",
    Role.HEAVY_SUPPORT: r"heavy support|apoyo pesado",
    Role.DEDICATED_TRANSPORT: r"dedicated transports?|transportes? asignados?",
}
_OTHER_ROLES = re.compile(r"(?i)lords? of war|primarch|no force org")
_HOW_MANY = re.compile(
    rf"(?i)(?:up to )?([0-9]{{1,2}}|{'|'.join(NUMBER_WORDS)})\b(?![-/][0-9])(?: models?\b)?\.?(.*)"
)
_NO_CONDITION = re.compile(r"(?i)$| (?:can|may) fire| - [\w ]*hatch")


def role_among(categories: Iterable[str]) -> Role | None:
    """`Compulsory Troops:` and `Forge World: HQ` are roles too."""
    for category in categories:
        name = re.sub(r"(?i)^(?:compulsory |.*: )", "", category.strip(": "))
        if role := next((r for r, p in _ROLES.items() if re.fullmatch(p, name, re.I)), None):
            return role
    return None


def place_of(unit: Selection, root: Selection, notes: Notes) -> dict[str, str]:
    """Its cells. A unit that was chosen inside another shares its role, unless it carries it."""
    seats = {column: _seats(unit, column, notes) for column in SEATS}
    is_hull = all(profile.sort is Sort.VEHICLE for profile in unit.all_stats)
    is_nested = unit.name != root.name and set(unit.all_stats) != set(root.all_stats)
    if is_hull and is_nested and (seats["Capacity"] or "transport" in _all_types(unit)):
        role: Role | None = Role.DEDICATED_TRANSPORT
    else:
        role = role_among((*unit.categories, *root.categories))
    if not role:
        notes.ignored.extend(f"the role {c}" for c in root.categories if _OTHER_ROLES.match(c))
    cells = {"Role": str(role or ""), **seats}
    return {column: text for column, text in cells.items() if text}


def _all_types(unit: Selection) -> str:
    return " ".join((unit.name, unit.group, *(p["Type"] for p in unit.all_stats))).casefold()


def _seats(unit: Selection, column: str, notes: Notes) -> str:
    """Both are prose, which mostly begins with the number."""
    profiles = (profile for each in unit.walk() for profile in each.profiles)
    first, *others = dict.fromkeys(p[column] for p in profiles if p[column]) or [""]
    notes.guesses.extend(f"{column} is also given as {quoted(text)}." for text in others)
    stated = _HOW_MANY.fullmatch(first)
    if is_blank(first.rstrip(".")):
        return "0" if first and column != "Capacity" else ""
    if not (stated and _NO_CONDITION.match(stated[2])):
        notes.ignored.append(f"{'the conditions in ' if stated else ''}{column} {quoted(first)}")
    return str(NUMBER_WORDS.get(stated[1].lower(), stated[1])) if stated else ""
