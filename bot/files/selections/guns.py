"""A selection's guns, from its weapon profiles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.files.selections.naming import counted_name, parts_of, stem_of, times_named, words_of
from bot.files.selections.notes import Notes
from bot.files.selections.profiles import Profile
from bot.files.selections.selection import Selection
from bot.files.selections.wargear import known_traits
from bot.rules.cells import inches_in, is_blank
from bot.rules.errors import Invalid, quoted
from bot.rules.firefight.sheet.weapons.modes import make_modes
from bot.rules.firefight.sheet.weapons.profiles import has_type
from bot.rules.firefight.units.special_rules import Trait
from bot.rules.firefight.units.weapons import Type, Weapon
from bot.rules.names import fold

FURTHEST_THROW = 8

_THROWN = re.compile(r"(?i)grenade|granada|bombs?\b|bombas?\b")
_LAUNCHED = re.compile(r"(?i)launch|lanza|harness|discharger|gauntlet|pack|rack")
_MODE = re.compile(r"(?i)\s*[-(]\s*(?:shooting|ranged)\)?$")
_AND = re.compile(r"(?i) (?:and|&|y|\+|with) |\bw/")
_ANY_WEAPONS = re.compile(r"(?i)wargear|equipment|\bweapons\b|armament")
_PROSE = re.compile(r"\s*\([^()]{40,}(?:\([^()]*\)[^()]*)*\)?")
_QUALITIES = {
    r"(?i)twin[- ]?linked|acoplad|\bTL\b": Trait.TWIN_LINKED,
    r"(?i)master[- ]?crafted": Trait.MASTER_CRAFTED,
}
_SPANISH = {
    r"fuego r[aá]pido": "Rapid Fire",
    r"asalto": "Assault",
    r"pesada": "Heavy",
    r"pistola": "Pistol",
    r"artiller[ií]a": "Ordnance",
    r"cuerpo a cuerpo": "Melee",
    r"plantilla|lanzallamas": "Template",
    r"[aá]rea grande": Trait.LARGE_BLAST,
    r"[aá]rea": Trait.BLAST,
    r"acoplad[ao]s?": Trait.TWIN_LINKED,
    r"sobrecalentamiento": Trait.GETS_HOT,
    r"fusi[oó]n": Trait.MELTA,
    r"acerada": Trait.RENDING,
    r"acobardamiento": Trait.PINNING,
}


@dataclass(frozen=True)
class Gun:
    modes: tuple[Weapon, ...]
    """The ways that it fires, then what it is in close combat. It may be only that."""
    number: int
    selection: Selection

    @property
    def name(self) -> str:
        return self.modes[0].name

    @property
    def is_pistol(self) -> bool:
        return self.modes[0].type is Type.PISTOL

    @property
    def is_melee(self) -> bool:
        return self.modes[0].type is Type.MELEE


def is_thrown(profile: Profile, selection: Selection) -> bool:
    """A grenade, and not the round of a gun that is named for one."""
    is_far = (inches_in(profile["Range"]) or 0) > FURTHEST_THROW or "templ" in fold(
        profile["Range"]
    )
    is_launched = is_far or _LAUNCHED.search(f"{profile.name} {selection.name}")
    return bool(_THROWN.search(profile.name)) and not is_launched


def is_close_combat(profile: Profile) -> bool:
    kind = english(profile["Type"])
    is_melee = is_blank(profile["Range"]) or "melee" in f"{profile['Range']}{kind}".lower()
    return is_melee and not has_type(re.sub("(?i)melee", "", kind))


def guns_of(
    selection: Selection, profiles: Sequence[Profile], notes: Notes, *, is_model: bool
) -> list[Gun]:
    """Several profiles on a weapon are its firing modes. On a model, they are several guns."""
    profiles = [p for p in profiles if not (is_thrown(p, selection) or is_close_combat(p))]
    are_several = is_model or _AND.search(selection.name)
    by_gun: dict[str, list[Profile]] = {}
    for profile in profiles:
        stem = stem_of(profile.name)
        is_named = _AND.search(selection.name) and words_of(stem) & words_of(selection.name)
        is_own = is_named or is_model or _ANY_WEAPONS.search(selection.name)
        by_gun.setdefault(fold(stem) if is_own else "", []).append(profile)
    guns = []
    for own in by_gun.values():
        weapons = list(_weapons(selection, own, notes, is_model))
        if not weapons:
            continue
        times = times_named(selection.name, own[0].name, is_model=is_model)
        times = max(times, counted_name(own[0].name)[0])
        if re.match(rf"(?i){times} ?[x×] ?rapid", own[0]["Type"]):
            times = 1  # The profile has counted them already: 3x Rapid Fire.
        if counted_name(selection.name)[1].casefold().startswith("combi") and not are_several:
            weapons = _combi(counted_name(selection.name)[1], weapons)
        modes = tuple(weapon.but(alternative=index > 0) for index, weapon in enumerate(weapons))
        guns += [Gun(modes, selection.number, selection)] * times
    return guns


def qualities_in(name: str, weapon: str) -> list[Trait]:
    """What a name says of that weapon. If it lists several, only the weapon's own part counts."""
    parts = [part for _, part in parts_of(name)]
    own = max(parts, key=lambda part: len(words_of(part) & words_of(weapon)), default="")
    return [trait for words, trait in _QUALITIES.items() if re.search(words, own)]


def _combi(name: str, weapons: Sequence[Weapon]) -> list[Weapon]:
    """The barrel that is not a boltgun fires once."""
    if len(weapons) == 1:
        is_bolter = weapons[0].type is Type.RAPID_FIRE and weapons[0].strength == 4
        return [with_traits(weapons[0].but(name=name), [] if is_bolter else [Trait.ONE_SHOT])]
    bolters = [weapon for weapon in weapons if "bolt" in weapon.name.casefold()][:1]
    others = [weapon for weapon in weapons if weapon not in bolters]
    return bolters + [with_traits(weapon, [Trait.ONE_SHOT] * len(bolters)) for weapon in others]


def _weapons(
    selection: Selection, profiles: Sequence[Profile], notes: Notes, is_model: bool
) -> Iterator[Weapon]:
    beside = [] if is_model else known_traits(selection.traits)
    if len(selection.weapons) > 1:  # The other rules may be for just one profile.
        beside = [trait for trait in beside if trait in (Trait.TWIN_LINKED, Trait.MASTER_CRAFTED)]
    for profile in profiles:
        name = counted_name(_MODE.sub("", profile.name))[1]
        kind = re.sub(r"(?i)\bmelee\b", "", english(profile["Type"]))
        remarks = [*_PROSE.findall(kind), *english(profile["Notes"]).split(",")]
        if unread := [text for text in remarks if not (is_blank(text) or known_traits([text]))]:
            notes.ignored.append(f"{quoted(','.join(unread))} ({name})")
        cells = english(profile["Range"]), profile["S"], profile["AP"], _PROSE.sub("", kind)
        try:
            modes = make_modes(name, *cells)
        except Invalid as error:
            notes.guesses.append(f"A gun is left out. {error.problem}")
            continue
        traits = [*beside, *known_traits(remarks), *qualities_in(name, name)]
        traits += [] if is_model else qualities_in(selection.name, name)
        yield from (with_traits(weapon, traits) for weapon in modes)


def with_traits(weapon: Weapon, traits: Sequence[str]) -> Weapon:
    """The profile's own word stands: Rending (5+) is not also plain Rending."""
    new = [str(t) for t in traits if not any(t.split(" (")[0] in own for own in weapon.traits)]
    return weapon.but(traits=tuple(dict.fromkeys((*weapon.traits, *new))))


def english(text: str) -> str:
    for spanish, english in _SPANISH.items():
        text = re.sub(rf"(?i)\b(?:{spanish})\b(?! [a-z]{{3}})", english, text)
    return text
