"""What a profile is, judged by the names of its characteristics: other names change too often."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from bot.rules.names import clean, fold

LONGEST_VALUE = 1000


class Sort(Enum):
    FOOT = auto()
    WALKER = auto()
    VEHICLE = auto()
    WEAPON = auto()
    BUILDING = auto()
    PROSE = auto()
    """Wargear, and anything else that is only described."""
    LATER_EDITION = auto()
    HERESY_3 = auto()


BODIES = (Sort.FOOT, Sort.WALKER, Sort.VEHICLE)

# fmt: off
_FOOT = {
    #         English                             Spanish
    "BS":    (("bs", "ballisticskill"),           ("hp",)),
    "T":     (("t", "toughness"),                 ("r",)),
    "W":     (("w", "wounds"),                    ("h",)),
    "I":     (("i", "initiative"),                ("i",)),
    "Ld":    (("ld", "leadership"),               ("l",)),
    "Sv":    (("sv", "save"),                     ("s", "tsa")),
    "Inv":   (("inv", "invulnerablesave"),        ()),
    "Type":  (("unittype", "type"),               ("tipo",)),
}
_VEHICLE = {
    "BS":    _FOOT["BS"],
    "I":     _FOOT["I"],
    "Type":  (("unittype", "type", "vehicletype"), ("tipo",)),
    "Front": (("front", "frontarmour", "fa", "f"), ("frontal",)),
    "Side":  (("side", "sidearmour", "sa", "s"),   ("lateral",)),
    "Rear":  (("rear", "reararmour", "ra", "r"),   ("posterior",)),
}
_WEAPON = {
    "Range": (("range", "rng"),                   ("alcance",)),
    "S":     (("strength", "str", "s"),           ("f",)),
    "AP":    (("ap",),                            ("fp",)),
    "Type":  (("type", "weapontype"),             ("tipo",)),
    "Notes": (("notes", "specialrules"),          ("notas",)),
}
# fmt: on
_SPANISH = {"ha", "alcance", "frontal"}
_OPTIONAL = {"Inv", "Type", "Notes"}
_Names = Mapping[str, tuple[tuple[str, ...], tuple[str, ...]]]


@dataclass(frozen=True)
class Profile:
    name: str
    sort: Sort
    values: tuple[tuple[str, str], ...] = ()
    """Under the names of the tables above."""
    after_5th: bool = False

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return dict(self.values)

    def __getitem__(self, name: str) -> str:
        return self._by_name.get(name, "")

    @property
    def body(self) -> Sort | None:
        return self.sort if self.sort in BODIES else None


def read_profile(name: str, kind: str, characteristics: Sequence[tuple[str, str]]) -> Profile:
    pairs = [(fold(key).rstrip("."), text[:LONGEST_VALUE]) for key, text in characteristics]
    given = dict(pairs)
    keys = [key for key, _ in pairs]
    if "f" in keys[:-1] and keys[keys.index("f") + 1] == "s":
        given["s"] = pairs[keys.index("f") + 1][1]  # Of a walker's two, the one after F is Side.
    if given.keys() >= {"fp", "rs"} or given.keys() >= {"sav", "cl"}:
        return Profile(name, Sort.HERESY_3)
    if values := _pick(given, _FOOT):
        return Profile(name, Sort.FOOT, tuple(values.items()), after_5th="unittype" in given)
    if values := _pick(given, _VEHICLE, optional="I"):
        walks = (
            values.get("I", "").strip("-–*") or "walker" in f"{kind}{values.get('Type')}".lower()
        )
        return Profile(name, Sort.WALKER if walks else Sort.VEHICLE, tuple(values.items()))
    if "d" not in given and "warpcharge" not in given and (values := _pick(given, _WEAPON)):
        return Profile(name, Sort.WEAPON, tuple(values.items()))
    if given.keys() >= {"t", "w"} and given.keys() & {"sv", "save"} and "m" in given:
        return Profile(name, Sort.LATER_EDITION)
    if any(word in fold(kind) for word in ("building", "fortification", "edificio")):
        return Profile(name, Sort.BUILDING)
    prose = clean(" ".join(text for _, text in pairs)[:LONGEST_VALUE])
    is_wargear = any(word in fold(kind) for word in ("wargear", "armour", "equipment", "relic"))
    return Profile(name, Sort.PROSE, (("Wargear", prose),) if is_wargear else ())


def _pick(given: Mapping[str, str], names: _Names, optional: str = "") -> dict[str, str] | None:
    """The values that a table names, or None if the profile lacks one that it needs."""
    language = 1 if given.keys() & _SPANISH else 0
    picked = {}
    for name, spellings in names.items():
        if key := next((key for key in spellings[language] if key in given), None):
            picked[name] = clean(given[key])
        elif name not in _OPTIONAL and name != optional:
            return None
    return picked
