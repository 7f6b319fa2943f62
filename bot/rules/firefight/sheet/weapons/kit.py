"""Wargear that is listed among the weapons, as codexes list it, but is none."""

import re

from bot.rules.firefight.sheet.weapons.armoury import is_close_combat, listed_gun
from bot.rules.firefight.sheet.weapons.lists import LONGEST_LIST
from bot.rules.firefight.sheet.weapons.modes import has_bare_profile
from bot.rules.firefight.units.army_rules.codex import unknown_rules
from bot.rules.firefight.units.special_rules import split_outside_brackets

_WORN = re.compile(
    r"(?i)(?:[^\W\d][\w'’-]* ){0,3}(?:armou?r|carapace|exoskeleton|cloak|field|halo|rosarius|hood"
    r"|vox(?:[- ]?caster)?|auspex|banner|standard|icon|searchlight|medi[- ]?(?:pack|kit))s?"
)


def _is_kit(text: str) -> bool:
    words = text.split()
    is_weapon = is_close_combat(text) or any(listed_gun(" ".join(words[:n])) for n in (1, 2, 3))
    return not is_weapon and (bool(_WORN.fullmatch(text)) or not unknown_rules([text]))


def kit_apart(weapons: str, rules: str) -> tuple[str, str]:
    """Both cells, with such wargear among the rules: there it acts, or is shown as ignored."""
    entries: list[str] = []
    moved: list[str] = []
    for entry in split_outside_brackets(weapons, r"[;\n]") if len(weapons) <= LONGEST_LIST else ():
        if has_bare_profile(entry):  # Its rules are its own.
            entries.append(entry)
            continue
        kept = []
        for piece in split_outside_brackets(entry, ","):
            parts = split_outside_brackets(piece, " (?:and|[&+]) ")
            kit = list(filter(_is_kit, parts))
            moved += kit
            kept += [part for part in parts if part not in kit] if kit else [piece]
        entries.append(", ".join(kept))
    if not moved:
        return weapons, rules
    return "; ".join(filter(None, entries)), ", ".join(filter(None, (rules, *moved)))
