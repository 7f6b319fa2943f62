"""Close combat weapons and grenades. A catalogue gives each a name and a paragraph."""

import re
from collections.abc import Iterator

from bot.files.selections.naming import unhyphenated
from bot.files.selections.notes import Notes
from bot.rules.firefight.sheet.weapons.profiles import weapon_name
from bot.rules.firefight.units import melee
from bot.rules.firefight.units.special_rules import Trait

_SORTS = (
    *("Dreadnought close combat weapon", "Chainfist", "Thunder hammer", "Power fist", "Power klaw"),
    *("Lightning claw", "Relic blade", "Witchblade", "Force weapon", "Power weapon", "Power sword"),
)
_IS_ONE = re.compile(
    r"(?i)\b(?:is|are|counts? as|treated(?: exactly)? as)(?: having| being)? an? "
    rf"(?:[\w+-]+,? ){{0,3}}(?:close combat weapon|handed weapon|{'|'.join(_SORTS)})"
)
_PLAIN = re.compile(r"(?i)[^.]* a normal close combat weapon\.?")
_NOT_ALWAYS = re.compile(r"additional (?:close combat )?attack|first time|on any turn")
_NO_SAVE = re.compile(r"(?i)ignores? armou?r saves|no (?:armou?r )?saves? (?:may|are|can|is)")
_POISONED = re.compile(r"(?i)poisoned(?: weapons?)? ?\(?([2-6])\+")
_STRONGER = re.compile(r"(?i)\+ ?([1-9]) (?:to (?:\w+ )?)?(?:Strength|S)\b")
_STRENGTH = re.compile(r"(?i)(?:hits are resolved at|confers) (?:Strength |S)(10|[1-9])\b")
_TRAITS = (Trait.MASTER_CRAFTED, Trait.TWO_HANDED, Trait.RENDING)


def is_described(prose: str) -> bool:
    """Whether wargear, or a gun, says that it is a close combat weapon."""
    return bool(_IS_ONE.search(unhyphenated(prose).partition(". ")[0]))


def read_blade(name: str, prose: str, notes: Notes) -> list[str]:
    """One that Umpire knows goes by its name. Any other goes by its text, which is said."""
    name, prose = weapon_name(unhyphenated(name)), unhyphenated(prose)
    if melee.is_known(name):
        is_fine = Trait.MASTER_CRAFTED.casefold() in name.casefold()
        return [f"{name} (Melee{f', {Trait.MASTER_CRAFTED}' if is_fine else ''})"]
    traits = list(_traits(prose))
    if fixed := _STRENGTH.search(prose):
        traits.append(f"S{fixed[1]}")
    what = ", ".join(traits) or "a plain close combat weapon"
    if traits or not _PLAIN.fullmatch(prose):
        notes.guesses.append(f"{name} is taken as {what}. Any other effect is not applied.")
    profile = ", ".join([f"{traits.pop()} Melee" if fixed else "Melee", *traits])
    return [f"{name} ({profile})"] * (2 if re.search(r"(?i)\bare a pair of", prose) else 1)


def _traits(prose: str) -> Iterator[str]:
    """From its first two sentences. Later ones tend to be about exceptions."""
    text = " ".join(prose.split(". ")[:2]).casefold()
    named = sorted((text.index(s.casefold()), s) for s in _SORTS if s.casefold() in text)
    if (named or _NO_SAVE.search(text)) and not _NOT_ALWAYS.search(text):
        yield named[0][1] if named else "Power weapon"
    yield from (trait for trait in _TRAITS if re.search(rf"\b{trait.casefold()}", text))
    if poisoned := _POISONED.search(text):
        yield f"{Trait.POISONED} ({poisoned[1]}+)"
    if stronger := _STRONGER.search(text):
        yield f"Strength +{stronger[1]}"
