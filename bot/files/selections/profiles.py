"""What a profile is, judged by the names of its characteristics: other names change too often."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from bot.files.entries import tidy
from bot.rules.cells import is_blank
from bot.rules.names import fold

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
    "WS":    (("ws", "weaponskill"),              ("ha",)),
    "S":     (("s", "str", "strength"),           ("f",)),
    "A":     (("a", "attacks"),                   ("a",)),
}
_SEATS = {
    "Capacity":    (("capacity", "transportcapacity"), ("capacidad", "capacidaddetransporte")),
    "Fire points": (("firepoints", "firingpoints"),    ("puntosdedisparo",)),
}
_VEHICLE = {
    **{name: _FOOT[name] for name in ("WS", "S", "A")},
    **_SEATS,
    "BS":    _FOOT["BS"],
    "I":     _FOOT["I"],
    "Type":  (("unittype", "type", "vehicletype"), ("tipo",)),
    "Front": (("front", "frontarmour", "fa", "f"), ("frontal",)),
    "Side":  (("side", "sidearmour", "sa"),        ("lateral",)),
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
SEATS = tuple(_SEATS)
IN_MELEE = ("WS", "S", "A")
_SPANISH = {"ha", "alcance", "frontal", "capacidad", "capacidaddetransporte"}
_OPTIONAL = ("Inv", "Type", "Notes", *SEATS)
_Names = Mapping[str, tuple[tuple[str, ...], tuple[str, ...]]]


@dataclass(frozen=True)
class Profile:
    name: str
    sort: Sort
    values: tuple[tuple[str, str], ...] = ()
    """Under the names of the tables above."""
    after_5th: bool = False
    unread: tuple[str, ...] = ()
    """The names of its other characteristics."""

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return dict(self.values)

    def __getitem__(self, name: str) -> str:
        return self._by_name.get(name, "")

    @property
    def body(self) -> Sort | None:
        return self.sort if self.sort in BODIES else None

    @property
    def armour(self) -> str:
        """As the sheet writes it."""
        return "/".join(self[facing].strip("*") for facing in ("Front", "Side", "Rear"))


def _keys(names: Sequence[str]) -> list[str]:
    """Of a walker's two S, the one after its front is its side. A lone S beside a front is too."""
    keys = [fold(name).rstrip(".") for name in names]
    fronts = [index for index, key in enumerate(keys) if key in _VEHICLE["Front"][0]]
    sides = [index for index, key in enumerate(keys) if key == "s"]
    if fronts and sides and not {*keys} & {*_VEHICLE["Side"][0], *_SPANISH}:
        keys[fronts[0] + 1 if fronts[0] + 1 in sides else sides[-1]] = "side"
    return keys


def read_profile(name: str, kind: str, characteristics: Sequence[tuple[str, str]]) -> Profile:
    keys = _keys([key for key, _ in characteristics])
    texts = [text[:LONGEST_VALUE] for _, text in characteristics]
    given = dict(zip(keys, texts, strict=True))

    def made(sort: Sort, picked: Mapping[str, str], after_5th: bool = False) -> Profile:
        values = tuple((column, tidy(given[key])) for column, key in picked.items())
        rest = zip(keys, characteristics, texts, strict=True)
        unread = (
            own for key, (own, _), t in rest if key not in picked.values() and not is_blank(t)
        )
        return Profile(name, sort, values, after_5th, tuple(unread))

    if given.keys() >= {"fp", "rs"} or given.keys() >= {"sav", "cl"}:
        return Profile(name, Sort.HERESY_3)
    if picked := _pick(given, _FOOT, IN_MELEE):
        return made(Sort.FOOT, picked, after_5th="unittype" in given)
    if picked := _pick(given, _VEHICLE, (*IN_MELEE, "I")):
        initiative, type = (given.get(picked.get(column, ""), "") for column in ("I", "Type"))
        walks = not is_blank(initiative) or "walker" in f"{kind}{type}".lower()
        return made(Sort.WALKER if walks else Sort.VEHICLE, picked)
    if "d" not in given and "warpcharge" not in given and (picked := _pick(given, _WEAPON)):
        return made(Sort.WEAPON, picked)
    if given.keys() >= {"t", "w"} and given.keys() & {"sv", "save"} and "m" in given:
        return Profile(name, Sort.LATER_EDITION)
    if any(word in fold(kind) for word in ("building", "fortification", "edificio")):
        return Profile(name, Sort.BUILDING)
    if picked := _pick(given, _SEATS):
        return made(Sort.PROSE, picked)
    prose = tidy(" ".join(texts)[:LONGEST_VALUE])
    is_wargear = any(word in fold(kind) for word in ("wargear", "armour", "equipment", "relic"))
    values = (("Wargear" if is_wargear else "Text", prose), ("Kind", kind.casefold()))
    return Profile(name, Sort.PROSE, values)


def _pick(given: Mapping[str, str], names: _Names, optional: Sequence[str] = ()) -> dict[str, str]:
    """The keys of the values that a table names: none, if the profile lacks one that it needs."""
    language = 1 if given.keys() & _SPANISH else 0
    picked = {}
    for name, spellings in names.items():
        if key := next((key for key in spellings[language] if key in given), None):
            picked[name] = key
        elif name not in (*_OPTIONAL, *optional):
            return {}
    return picked
