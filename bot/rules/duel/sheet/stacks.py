"""Stacks as players write them: `2x 4-6-7, LMG, 9-2`, or `16 FP, morale 7, leadership -2`."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from pydantic import ValidationError

from bot.rules.cells import plain_minus
from bot.rules.duel.sheet import mortars, personnel
from bot.rules.duel.sheet.marks import without_mark, write_mark
from bot.rules.duel.units.armies import Army
from bot.rules.duel.units.counters import (
    HERO_COUNTER,
    LONE_WEAPONS,
    MULTI_MAN,
    PERSONNEL,
    SINGLE_MAN,
    SUPPORT_WEAPONS,
    Counter,
    Kind,
    Nerve,
    State,
)
from bot.rules.duel.units.markers import UNMARKED
from bot.rules.duel.units.support import MACHINE_GUNS, USUAL, machine_gun
from bot.rules.errors import Invalid, quoted
from bot.rules.names import clean
from bot.rules.sheet import Fields

MOST_COUNTERS = 16
EXAMPLE = "4-6-7, 4-6-7, LMG, 9-2"

_BAZOOKAS: dict[str, Literal[43, 44, 45, 50]] = {"43": 43, "44": 44, "45": 45, "50": 50}
_LEADER_MORALE = {1: 6, 0: 8, -1: 8, -2: 9, -3: 10}

_COPIES = re.compile(r"(?P<copies>[1-9][0-9]?) ?[x×] ?(?P<rest>.+)")
_COPIES_AFTER = re.compile(r"(?P<rest>.+?) ?[x×] ?(?P<copies>[1-9][0-9]?)")
_LONE_NAMES = {kind.value.lower(): kind for kind in LONE_WEAPONS if kind in USUAL} | {
    "panzerfaust": Kind.PF,
    "bazooka": Kind.BAZ,
    "panzerschreck": Kind.PSK,
    "flamethrower": Kind.FT,
}
_LONE = re.compile(rf"({'|'.join(_LONE_NAMES)})(?:(?:(?<=baz)|(?<=bazooka)) ?'?(4[345]|50))?")
_LEADERS = "leader's"
_ONE = (
    r"(?:[0-9]{1,2}-[0-9]{1,2}-[0-9]{1,2}|(?:[6-9]|10|11)[-+][0-3]|hero"
    rf"|(?:{_LEADERS} )?(?:[lmh]mg|atr|{mortars.NAME}|{_LONE.pattern}))\b"
)
_NEXT_COUNTER = re.compile(rf"(?<![^ ])(?:[1-9][0-9]? ?[x×] ?)?{_ONE}")
_BETWEEN = re.compile(r"[,;&]| (?:\+|and|with) | w/")
_MULTI_MAN = re.compile(r"([0-9]{1,2})-([0-9]{1,2})-([0-9]{1,2})(?:/([0-9]{1,2}))?")
_SHORT = re.compile(r"([2-8])([1-9])([5-9])")  # 467, but no gun: 105 is a calibre.
_LEADER = re.compile(r"([6-9]|10|11)([-+][0-3])")
_WEAPON = re.compile(r"(lmg|mmg|hmg|atr)(?: ([0-9]{1,2})-([4-9]|[1-9][0-9]))?")  # 9-2 is a leader.
_NUMBERED = re.compile(r"\b(rof|b|r|shots|smoke)#? ?([0-9]{1,2})")
_STATS = {"rof": "rof", "b": "breakdown", "r": "repair", "shots": "pf_shots", "smoke": "smoke"}
_OF_MEN = ("shots", "smoke")
_TOTALS = re.compile(
    r"(?:(?P<fp>[0-9]{1,2}) ?fp|(?P<name>fp|firepower|range|morale|ml|leadership|leader)"
    r" ?(?P<n>[-+]?[0-9]{1,2})|(?P<drm>[-+][0-3]))[ ,]*"
)
_SYNONYMS = {"firepower": "fp", "ml": "morale", "leader": "leadership"}

_WORDS: dict[str, tuple[tuple[Kind, ...], Fields]] = {
    "squad": (MULTI_MAN, {"kind": Kind.SQUAD}),
    "half-squad": (MULTI_MAN, {"kind": Kind.HALF_SQUAD}),
    "hs": (MULTI_MAN, {"kind": Kind.HALF_SQUAD}),
    "crew": (MULTI_MAN, {"kind": Kind.CREW}),
    "leader": ((Kind.LEADER,), {}),
    "steady": (MULTI_MAN, {"nerve": Nerve.STEADY}),
    **dict.fromkeys(("inexperienced", "conscript"), (MULTI_MAN, {"nerve": Nerve.INEXPERIENCED})),
    "reduced": ((Kind.SQUAD,), {"reduced": True}),
    "wounded": (SINGLE_MAN, {"reduced": True}),
    "pinned": (PERSONNEL, {"state": State.PINNED}),
    "broken": ((*MULTI_MAN, Kind.LEADER), {"state": State.BROKEN}),
    _LEADERS: (SUPPORT_WEAPONS, {"with_leader": True}),
    "malfunctioned": (SUPPORT_WEAPONS, {"state": State.MALFUNCTIONED}),
    "eliminated": (tuple(Kind), {"state": State.ELIMINATED}),
}
_ALL_WORDS = sorted([*_WORDS, *personnel.ARMIES, *personnel.TRAITS], key=len, reverse=True)
_WORD = re.compile(rf"\b(?:{'|'.join(_ALL_WORDS)})\b")
_HERO = re.compile(r"hero|1-4-9")


def looks_like_counters(text: str) -> bool:
    """Whether text is meant as counters, well written or not, and not as a name."""
    bare = _WORD.sub("", _lowered(text)).strip()
    first = next(_pieces(bare)).strip()
    patterns = (_COPIES, _MULTI_MAN, _LEADER, _WEAPON, _TOTALS, mortars.MORTAR)
    return any(pattern.match(bare) for pattern in patterns) or bool(
        _SHORT.fullmatch(bare) or _LONE.fullmatch(first) or _HERO.fullmatch(first)
    )


def has_usual_values(counter: Counter) -> bool:
    """Whether it is an MG that was named without numbers, and so has the German ones."""
    return counter.kind in MACHINE_GUNS and counter.but(mark=UNMARKED) == USUAL[counter.kind]


def read_counters(text: str, option: str) -> tuple[Counter, ...]:
    text = _lowered(text)
    try:
        counters = _read_runs(text, option)
    except ValidationError as error:
        stat = str(error.errors()[0]["loc"][0]).replace("_", " ")
        raise Invalid(option, f"The {stat} in {quoted(text)} is out of range.", EXAMPLE) from None
    if not 1 <= len(counters) <= MOST_COUNTERS:
        raise Invalid(option, f"A stack has from 1 to {MOST_COUNTERS} counters.", EXAMPLE)
    return tuple(counters)


def _read_runs(text: str, option: str) -> list[Counter]:
    """One ELR is the whole stack's. Of several, each is for the counters that it follows."""
    *runs, rest = personnel.ELR.split(text)
    elrs = [personnel.read_elr(number, option) for number in runs[1::2]]
    parts = [f"{runs[0]},{rest}"] if len(elrs) == 1 else [*runs[::2], rest]
    army = _army_in(text)
    return [
        counter
        for part, elr in zip(parts, [*elrs, None], strict=False)
        for counter in personnel.with_elr(_read_run(part.strip(" ,"), army, option), elr)
    ]


def _read_run(text: str, army: Army | None, option: str) -> list[Counter]:
    pieces = [piece.strip() for piece in _pieces(text) if piece.strip()]
    counters = _from_totals(text, option) or [
        counter
        for piece in pieces
        if piece not in personnel.ARMIES
        for counter in _read_piece(piece, army, option)
    ]
    if any(piece in personnel.ARMIES for piece in pieces):
        return [c.but(army=c.army or army) if c.is_personnel else c for c in counters]
    return counters


def _army_in(text: str) -> Army | None:
    return next((personnel.ARMIES[w] for w in _WORD.findall(text) if w in personnel.ARMIES), None)


def _lowered(text: str) -> str:
    text = plain_minus(clean(text).lower()).replace("’", "'")
    return re.sub(r"\bu\.s\b\.?", "us", text)


def _pieces(text: str) -> Iterator[str]:
    """A counter each. Commas are slow on a phone, so a space will do."""
    for part in _BETWEEN.split(text):
        starts = [0, *[match.start() for match in _NEXT_COUNTER.finditer(part)][1:], len(part)]
        yield from (part[start:end] for start, end in pairwise(starts))


def _from_totals(text: str, option: str) -> list[Counter]:
    """The quick way: one squad with the whole firepower, and a leader if one is wanted."""
    found = list(_TOTALS.finditer(text))
    if not found or "".join(match[0] for match in found) != text:
        return []
    stated = {}
    for match in found:
        name = match["name"] or ("fp" if match["fp"] else "leadership")
        stated[_SYNONYMS.get(name, name)] = int(match["n"] or match["fp"] or match["drm"])
    leadership = stated.get("leadership")
    if "fp" not in stated or leadership not in (None, *_LEADER_MORALE):
        problem = "State the firepower, and any leadership from -3 to +1."
        raise Invalid(option, problem, "16 FP, morale 7, leadership -2")
    reach, morale = stated.get("range", 6), stated.get("morale", 7)
    counters = [Counter(kind=Kind.SQUAD, firepower=stated["fp"], range=reach, morale=morale)]
    if leadership is not None:
        morale = _LEADER_MORALE[leadership]
        counters.append(Counter(kind=Kind.LEADER, morale=morale, leadership=leadership))
    return counters


def _read_piece(piece: str, army: Army | None, option: str) -> list[Counter]:
    piece, mark = without_mark(piece, option)
    several = _COPIES.fullmatch(piece) or _COPIES_AFTER.fullmatch(piece)
    rest = several["rest"] if several else piece
    words, numbers = _WORD.findall(rest), _NUMBERED.findall(rest)
    figures = " ".join(_NUMBERED.sub("", _WORD.sub("", rest)).split())
    counter = _printed(figures, _army_in(rest) or army, option)
    if counter is None or any((name in _OF_MEN) != counter.is_personnel for name, _ in numbers):
        problem = (
            f"I cannot read {quoted(piece)} as a counter. One may be broken, pinned, reduced, "
            "steady (it never cowers) or inexperienced. CX and the like go in the also option."
        )
        raise Invalid(option, problem, EXAMPLE)
    if counter.kind in MACHINE_GUNS and (maker := _army_in(rest)):
        counter = _national(counter, maker, figures, option)
        words = [word for word in words if personnel.ARMIES.get(word) is not maker]
    for word in (word for word in _WORDS if word in words):
        kinds, changes = _WORDS[word]
        if counter.kind not in kinds:
            raise Invalid(option, f"A {counter.kind} cannot be {quoted(word)}.", "4-6-7 broken")
        counter = counter.but(**changes)
    counter = personnel.described(counter, [w for w in words if w not in _WORDS], option)
    stats = {_STATS[name]: int(number) for name, number in numbers}
    counter = Counter.model_validate(counter.model_dump() | stats).but(mark=mark)
    return [counter] * (int(several["copies"]) if several else 1)


def _national(weapon: Counter, maker: Army, figures: str, option: str) -> Counter:
    """`Russian LMG`. Any figures that are given stand."""
    if (made := machine_gun(weapon.kind, maker.nation)) is None:
        problem = f"I do not know the {maker} {weapon.kind}. Give its values instead."
        raise Invalid(option, problem, "LMG 2-6 B11")
    is_bare = figures == weapon.kind.lower()
    return made if is_bare else made.but(firepower=weapon.firepower, range=weapon.range)


def _printed(text: str, army: Army | None, option: str) -> Counter | None:
    if _HERO.fullmatch(text):
        return HERO_COUNTER
    if match := _MULTI_MAN.fullmatch(text) or _SHORT.fullmatch(text):
        firepower, reach, morale, *broken = (int(n) for n in match.groups() if n)
        return Counter(
            kind=personnel.usual_kind((firepower, reach, morale), army),
            firepower=firepower,
            range=reach,
            morale=morale,
            broken_morale=broken[0] if broken else 0,
        )
    if match := _LEADER.fullmatch(text):
        return Counter(kind=Kind.LEADER, morale=int(match[1]), leadership=int(match[2]))
    if match := _WEAPON.fullmatch(text):
        usual = USUAL[Kind(match[1].upper())]
        return usual.but(firepower=int(match[2]), range=int(match[3])) if match[2] else usual
    if match := mortars.MORTAR.fullmatch(text):
        return mortars.read_mortar(match, option)
    if match := _LONE.fullmatch(text):
        return USUAL[_LONE_NAMES[match[1]]].but(model=_BAZOOKAS.get(match[2]))
    return None


def written(counters: Iterable[Counter]) -> str:
    """The text that `read_counters` reads back as the same counters."""
    counters = tuple(counters)
    army = next((counter.army for counter in counters if counter.army), None)
    pieces: list[str] = []
    for run, elr in personnel.by_elr(counters):
        pieces += [*(" ".join(_words(counter, counter.army or army)) for counter in run), elr]
    return ", ".join(filter(None, pieces))


def _words(counter: Counter, army: Army | None) -> Iterator[str]:
    if counter.with_leader:
        yield _LEADERS
    if counter.kind is Kind.HERO:
        yield counter.kind
    else:
        yield f"{counter.label}/{counter.broken_morale}" if counter.broken_morale else counter.label
    if counter.army:
        yield counter.army
    if not counter.is_personnel:
        yield from _unusual_values(counter)
    elif counter.kind in MULTI_MAN:
        yield from _unusual_men(counter, army)
    if counter.reduced:
        yield "wounded" if counter.is_single else "reduced"
    if counter.smoke is not None:
        yield f"smoke {counter.smoke}"
    if counter.pf_shots:
        yield f"shots {counter.pf_shots}"
    if counter.state is not State.READY:
        yield counter.state
    yield from counter.traits
    if counter.mark != UNMARKED:
        yield write_mark(counter.mark)


def _unusual_men(men: Counter, army: Army | None) -> Iterator[str]:
    if men.kind is not personnel.usual_kind(men.figures, army):
        yield men.kind
    if men.nerve is not Nerve.ORDINARY:
        yield men.nerve


def _unusual_values(weapon: Counter) -> Iterator[str]:
    usual = mortars.usual_mortar(weapon.mortar.calibre) if weapon.mortar else USUAL[weapon.kind]
    if weapon.mortar:
        yield from mortars.mortar_values(weapon.mortar)
    if (weapon.firepower, weapon.range) != (usual.firepower, usual.range):
        yield f"{weapon.firepower}-{weapon.range}"
    if weapon.rof != usual.rof:
        yield f"ROF{weapon.rof}"
    if weapon.breakdown != usual.breakdown:
        yield f"B{weapon.breakdown}"
    if weapon.repair != usual.repair:
        yield f"R{weapon.repair}"
