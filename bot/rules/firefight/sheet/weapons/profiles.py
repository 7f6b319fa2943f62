"""One weapon from its profile as players write it: `24" S4 AP5 Rapid Fire`."""

import re
from collections.abc import Callable
from typing import TypeVar

from bot.rules.cells import INCH_MARK, NUMBER, NUMBER_WORDS, bare, is_blank, plain_marks, with_point
from bot.rules.dice import parse_expression
from bot.rules.errors import Invalid, quoted
from bot.rules.firefight.units.special_rules import (
    balanced,
    parse_traits,
)
from bot.rules.firefight.units.weapons import HANDY, Type, Weapon
from bot.rules.names import LONGEST_NAME, clean, fold

T = TypeVar("T")

MOST_SHOTS = 20
CM_PER_INCH = 2.5  # As the Spanish rulebook converts them.
EXAMPLE = 'Boltgun (24" S4 AP5 Rapid Fire)'

_SPELLINGS = {fold(kind): kind for kind in Type} | {
    "rf": Type.RAPID_FIRE,
    "assaut": Type.ASSAULT,
    "assualt": Type.ASSAULT,
    "ordinance": Type.ORDNANCE,
    "orgnance": Type.ORDNANCE,
}
_UNIT = rf"(?:{INCH_MARK}|cm\b\.?)"
_DICE = r"[0-9]*d[0-9]+(?: ?\+ ?[0-9]+)?"
_TYPE = re.compile(
    r"(?:(?P<times>[0-9]{1,2}) ?[x×] ?|\b)"
    r"(?P<type>rapid[- ]?fire|rf|pistol|assault|assaut|assualt|heavy|or[dg]i?nance|salvo|melee)"
    r"(?![a-z])(?:(?P<open> ?\( ?)?(?:[ :-]{0,2}|(?: [x×] ?))"
    rf"(?P<shots>{_DICE}|[0-9]+(?:/[0-9]+)?)(?![0-9a-z]|[-.][0-9]| ?{_UNIT})"
    r"(?: shots?\b)?(?(open) ?\)))?\*?",
    re.IGNORECASE,
)
_BARRAGE = re.compile(r"(?i)(?:\b(or[dg]i?nance|heavy) )?\bbarrage ?([0-9]?d[36]|[0-9]{1,2})\b")
_RANGE = rf"(?:(?:<|≤|up to) ?)?(?:({NUMBER}) ?{_UNIT}? ?(?:-|to) ?)?({NUMBER}) ?{_UNIT}?"
_STRAY = re.compile(
    rf"(?i)\(?(?:(?:(?:strength|str|s|ap|[x×])[.:]? ?)?{_RANGE}|{_DICE})(?: ?[x×]| shots?)?\)?"
)
"""A value where a rule should be. It shows that another has been taken for what it is not."""
_DECIMAL = re.compile(
    rf"(?i)(?P<stat>\b(?:strength|str|s|ap|assault|heavy|pistol|fire)[.:]? ?[0-9]+,)"
    rf"|(?<![\w.,])[0-9]+,[0-9]{{1,2}}(?= ?(?:{_UNIT}|-[0-9]))"
)


class _Unreadable(Exception):
    """One value of a profile. The message says what it should be."""


def plain_profile(text: str) -> str:
    """With plain dashes and digits, and a point in `12,5"`: a comma parts one rule from another."""
    return _DECIMAL.sub(lambda match: match["stat"] or with_point(match[0]), plain_marks(text))


def _range(text: str) -> tuple[float, float | None, bool]:
    value = bare(plain_profile(with_point(text)))
    if value in ("template", "flame", "flamer"):
        return 0, None, True
    if match := re.fullmatch(_RANGE, value):
        scale = CM_PER_INCH if "cm" in value else 1
        least, most = (round(float(number or 0) / scale, 2) for number in match.groups())
        if least < most and not (scale > 1 and re.search(INCH_MARK, value)):
            return least, most, False
    raise _Unreadable("Range must be a fixed number of inches, or Template")


def _strength(text: str) -> int | None:
    if bare(text) in ("x", "-"):
        return None
    if match := re.fullmatch(r"(10|[1-9])(?:\.0+)?", bare(text)):
        return int(match[1])
    raise _Unreadable("Strength must be a fixed number from 1 to 10, or X")


def _ap(text: str) -> int | None:
    if bare(text) and is_blank(text):
        return None
    if match := re.fullmatch(r"([1-6])(?:\.0+)?", bare(text)):
        return int(match[1])
    raise _Unreadable("AP must be a fixed number from 1 to 6, or a dash")


def _barrage_apart(text: str) -> str:
    """`Ordnance Barrage 1` is Ordnance 1 with a rule. With no other type, a barrage is Heavy."""
    match = _BARRAGE.search(text)
    if not match or (not match[1] and _TYPE.search(text)):
        return text
    return f"{text[: match.start()]}{match[1] or 'Heavy'} {match[2]}, Barrage{text[match.end() :]}"


def _shots(match: re.Match[str], kind: Type, name: str, option: str) -> str:
    shots, times = (match["shots"] or "1").upper().replace(" ", ""), int(match["times"] or 1)
    if kind not in HANDY and re.fullmatch(r"[0-9]{1,2}/[0-9]{1,2}", shots):
        return shots
    try:
        dice = parse_expression(shots)
    except Invalid:
        most = 0
    else:
        most = times * (dice.constant + sum(term.count * term.sides for term in dice.terms))
    if not 1 <= most <= (MOST_SHOTS if kind in HANDY else 99) or ("D" in shots and times > 1):
        problem = f"{name}: {quoted(match[0])} must come to between 1 and {MOST_SHOTS} shots."
        raise Invalid(option, problem, "Assault 2 or Assault D6")
    return str(dice) if dice.terms else str(most)


def weapon_name(text: str) -> str:
    """A name without the marks that separate weapons in a list, or that count them."""
    name = balanced(clean(re.sub(r"[;,]", " ", plain_marks(text)))[:LONGEST_NAME])
    name = re.sub(r"(?i)(?: or)+(?: |[: ]*$)", "/", name)
    name = re.sub(r"(?i)^(?:[0-9]+[: ]*$|[: ]|or\b)+", "", name).strip(": ")
    name = re.sub(rf"(?i)^([0-9]+(?= |[x×])|(?:{'|'.join(NUMBER_WORDS)})(?= )) ?", r"\1-", name)
    return re.sub(r"(?i)(?<= [x×]) ?(?=[0-9]+$)", "-", name)[:LONGEST_NAME].strip(": ") or "Gun"


def make_weapon(
    name: str, range: str, strength: str, ap: str, type: str, option: str = "Weapons"
) -> Weapon:
    """A weapon from the four cells of a codex's table. `type` holds its special rules too.

    A value that cannot be read is refused, unless the weapon could never fire in a firefight: then
    it is kept among the ignored rules.
    """
    name, type = weapon_name(name), _barrage_apart(clean(plain_marks(type)))
    match = _TYPE.search(type)
    if match is None:
        problem = f"{name} needs a type: Rapid Fire, Pistol, Assault, Heavy, Ordnance or Melee."
        raise Invalid(option, problem, EXAMPLE)
    kind = _SPELLINGS[fold(match["type"])]
    traits = [type[: match.start()], type[match.end() :].lstrip("/ ")]
    if stray := next(filter(_STRAY.fullmatch, parse_traits(",".join(traits), option)), None):
        problem = f"{name}: I cannot tell what {quoted(stray)} is. A profile has one of each value."
        raise Invalid(option, f"{problem} Put “or” between two ways of firing.", EXAMPLE)

    def read(parse: Callable[[str], T], label: str, text: str, otherwise: T) -> T:
        try:
            return parse(text)
        except _Unreadable as wanted:
            if kind in HANDY:
                found = f"not {quoted(text)}" if bare(text) else "but is missing"
                raise Invalid(option, f"{name}: {wanted}, {found}.", EXAMPLE) from None
            if _STRAY.fullmatch(f"{label} {text}"):
                raise Invalid(option, f"{name}: {wanted}, not {quoted(text)}.", EXAMPLE) from None
            traits.append("" if is_blank(text) else f"{label} {plain_marks(text)}")
            return otherwise

    no_range: tuple[float, float | None, bool] = (0, None, False)
    least, most, template = read(_range, "Range", range, no_range)
    return Weapon(
        name=name,
        type=kind,
        shots=_shots(match, kind, name, option),
        range=most,
        least_range=least,
        template=template,
        strength=read(_strength, "Strength", strength, None),
        ap=read(_ap, "AP", ap, None),
        traits=parse_traits(",".join(traits), option),
    )


_STRENGTH = re.compile(
    r"(?i)(?<!['’])\b(?:strength|str|s)[.:]? ?"
    r"(user|[+x×] ?[0-9]+|[0-9]*d[0-9]*|[0-9]+(?:\.[0-9]+)?|x|-)\*?(?![a-z0-9])"
)
_AP = re.compile(r"(?i)\bap[.:]? ?([0-9]*d[0-9]+|-?[0-9]+(?:\.[0-9]+)?|-)\*?(?![a-z0-9])")
_REACH = re.compile(
    rf"(?i)(?<![\w(.])(?:(?:range|rng|r)[.:]? ?)?"
    rf"(template\*?|[0-9]*d[0-9]+{_UNIT}?|{_RANGE})(?![\w+)])"
)
_SHORTEST_RANGE = 6


def profile_starts(text: str) -> int | None:
    """Where the profile begins in `Boltgun 24" S4 AP5 Rapid Fire`, if there is one."""
    stats = [match.start() for pattern in (_STRENGTH, _AP) if (match := pattern.search(text))]
    reaches = list(_REACH.finditer(text, 0, min(stats, default=len(text))))
    if stats:
        start = reaches[-1].start() if reaches else min(stats)
        kind = _TYPE.search(text, 0, start)
        return kind.start() if kind and kind["shots"] else start
    return reaches[0].start() if len(reaches) > 1 and _TYPE.search(text) else None


def has_type(text: str) -> bool:
    return bool(_TYPE.search(_barrage_apart(text)))


def types_in(text: str) -> list[tuple[int, int]]:
    """Where each type is, with its shots."""
    return [match.span() for match in _TYPE.finditer(text)]


def _cut(text: str, match: re.Match[str]) -> str:
    return f"{text[: match.start()]},{text[match.end() :]}"


def _before_type(pattern: re.Pattern[str], head: str) -> re.Match[str] | None:
    """Of several numbers, the one with an inch mark is the range."""
    found = list(pattern.finditer(head))
    return next((m for m in found if re.search(_UNIT, m[0])), found[0] if found else None)


def _after_type(pattern: re.Pattern[str], rest: str) -> re.Match[str] | None:
    """A number that follows a word is that rule's, as in `Blast 3"` and `Strength +1`."""
    for match in pattern.finditer(rest):
        if pattern is not _REACH or not re.search(r"[^\s,/|] ?$", rest[: match.start()]):
            return match
    return None


def _is_readable(parse: Callable[[str], object], text: str) -> bool:
    try:
        parse(text)
    except _Unreadable:
        return False
    return True


def parse_profile(text: str, name: str = "Gun", option: str = "Weapons") -> Weapon:
    """Read `24" S4 AP5 Rapid Fire, Gets Hot`, or the bare cells `24 4 5 Rapid Fire`."""
    text = _barrage_apart(clean(plain_profile(text)))
    kind = _TYPE.search(text)
    if kind is None:
        return make_weapon(name, "", "", "", "", option)
    head, type, rest = text[: kind.start()], kind[0], text[kind.end() :]
    cells = re.split(r"[\s,/|]+", re.sub(r"(?i) (?=cm\b)", "", head).strip(" ,/|"))
    if len(cells) == 3 and not re.search(r"(?i)\bs|\bap", head):
        return make_weapon(name, cells[0], cells[1], cells[2], type + rest, option)
    sort, values = _SPELLINGS[fold(kind["type"])], []
    for pattern, parse in ((_STRENGTH, _strength), (_AP, _ap), (_REACH, _range)):
        value = ""
        if match := _before_type(pattern, head):
            head, value = _cut(head, match), match[1]
        elif (match := _after_type(pattern, rest)) and (
            sort in HANDY or _is_readable(parse, match[1])
        ):
            rest, value = _cut(rest, match), match[1]
        values.append(value)
    strength, ap, reach = values
    number = kind["shots"] or ""
    is_far = number.isdigit() and int(number[:4]) >= _SHORTEST_RANGE
    if not reach and is_far and sort in (Type.RAPID_FIRE, Type.PISTOL):  # Pistol 12 S4 AP5
        reach, type = number, text[kind.start() : kind.end("type")]
    rules = f"{rest.lstrip('/ ')},{re.sub('[/|]', ',', head)}"
    return make_weapon(name, reach, strength, ap, f"{type},{rules}", option)
