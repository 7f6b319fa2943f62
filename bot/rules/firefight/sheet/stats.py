"""A model's characteristics, as codexes, army lists and spreadsheets write them."""

import re

from bot.rules.cells import (
    INCH_MARK,
    NUMBER,
    NUMBER_WORDS,
    WHOLE,
    bare,
    is_blank,
    parse_number,
    unreadable,
)
from bot.rules.errors import Invalid, quoted
from bot.rules.firefight.measures import MM_PER_INCH
from bot.rules.firefight.units.squads import MOST_MODELS, Facing
from bot.rules.firefight.units.unit_types import Role
from bot.rules.names import look_up


def parse_bracketed(text: str, option: str, least: int = 1) -> tuple[int, int]:
    """`4(5)` is a model's own value and the value with its wargear; `4` is both."""
    if match := re.fullmatch(r"([0-9]+) ?\( ?([0-9]+) ?\)", bare(text)):
        return parse_number(match[1], option, least), parse_number(match[2], option, least)
    number = parse_number(text, option, least)
    return number, number


def parse_ballistic_skill(text: str, option: str = "BS") -> int:
    """A dash is BS 0, which cannot shoot."""
    if bare(text) and is_blank(text):
        return 0
    if match := re.fullmatch(r"([2-6]) ?\+", bare(text)):
        problem = f"{quoted(text)} is a roll to hit, as 8th edition and later write it."
        skill = 7 - int(match[1])
        raise Invalid(option, f"{problem} In 5th edition that is BS {skill}.", str(skill))
    return parse_bracketed(text, option, least=0)[1]


def parse_in_melee(text: str, option: str) -> int | None:
    """WS, S or A: the 4 of `4(8)` and the 2 of `2+1`, as weapons add the rest. Blank is unknown."""
    if not bare(text):
        return None
    if is_blank(text):
        return None if option == "S" else 0
    own = re.fullmatch(r"([0-9]+) ?(?:\( ?\+?[0-9]+ ?\)|[+/] ?[0-9]+)", bare(text))
    return parse_number(own[1] if own else text, option, 1 if option == "S" else 0)


ROLES = {role.value: role for role in Role} | {
    "Elite": Role.ELITES,
    "Troop": Role.TROOPS,
    "Transport": Role.DEDICATED_TRANSPORT,
}


def parse_role(text: str, option: str = "Role") -> Role | None:
    return None if is_blank(text) else look_up(text, ROLES, option, "battlefield role")


def parse_seats(text: str, option: str) -> int:
    """A transport's capacity or its fire points. `all` is more than any carries."""
    if bare(text) == "all":
        return MOST_MODELS
    number = re.sub(r" models?\.?$", "", bare(text))
    number = str(NUMBER_WORDS.get(number, number))
    return 0 if is_blank(text) else parse_number(number, option, 0, MOST_MODELS)


def parse_leadership(text: str, option: str = "Ld") -> int | None:
    """`n/a` or a dash is a model, such as a drone, with no Leadership of its own."""
    return None if bare(text) and is_blank(text) else parse_bracketed(text, option)[1]


_COMMA = r"(?<=[0-9]),(?=[0-9]{1,2}(?![0-9]))"
_SAVE = r"(?:([2-7])(?:\.0+)? ?\+?|-)"
_WARD = r"(?:\+|invulnerable(?: save)?|invuln?\.?|inv\.?|i)"
_ONLY_INVULNERABLE = re.compile(rf"\(?([2-6]) ?(?:\+ ?\(?{_WARD}|\(?(?=inv){_WARD})\)?")
_SAVES = re.compile(rf"{_SAVE}(?: ?[/,(] ?{_SAVE} ?\(?{_WARD}?\)?\)?)?")


def parse_saves(text: str, option: str = "Sv") -> tuple[int | None, int | None]:
    """The armour and invulnerable saves: `3+`, `-`, `2+/5++`, `-/6` or `2+ (5+ Invulnerable)`."""
    if is_blank(text):
        return None, None
    if match := _ONLY_INVULNERABLE.fullmatch(bare(text)):
        return None, int(match[1])
    if match := _SAVES.fullmatch(bare(text)):
        armour, ward = (int(need) if need and need != "7" else None for need in match.groups())
        return armour, ward
    raise unreadable(text, option, "a save from 2+ to 6+, or a dash", "3+ or 2+/5++")


def saves_text(armour: int | None, ward: int | None) -> str:
    """`2+/5++`, or nothing for no save."""
    return "/".join(filter(None, [f"{armour}+" if armour else "", f"{ward}++" if ward else ""]))


def parse_armour(text: str, option: str = "Armour") -> tuple[int, int, int]:
    """Front, side and rear: `11/11/10`, `F11 S11 R10`, or `14` for all round."""
    value = bare(text).removeprefix("av").strip()
    faces = (rf"(?:(?:{name[0]}a?|{name}):? ?)?([0-9]{{1,2}})" for name in Facing)
    if match := re.fullmatch("[-/,|. ]+".join(faces), value):
        front, side, rear = map(int, match.groups())
    elif match := re.fullmatch(WHOLE, value):
        front = side = rear = int(match[1])
    if not match or not all(8 <= armour <= 15 for armour in (front, side, rear)):
        raise unreadable(text, option, "front, side and rear armour, each from 8 to 15", "11/11/10")
    return front, side, rear


def parse_base(text: str, option: str = "Base") -> tuple[float, float | None]:
    """A round base's diameter, or a hull's width and length, in millimetres: `25`, `3x4.5"`."""
    size = rf"({NUMBER}) ?(mm|{INCH_MARK})?"
    if match := re.fullmatch(rf"{size}(?: ?[x×] ?{size})?", re.sub(_COMMA, ".", bare(text))):
        scale = 1 if (match[4] or match[2] or "mm") == "mm" else MM_PER_INCH
        sizes = [round(float(number) * scale, 2) for number in (match[1], match[3]) if number]
        if all(10 <= millimetres <= 600 for millimetres in sizes):
            return sizes[0], sizes[1] if len(sizes) > 1 else None
    wanted = "a diameter, or a hull's width and length, from 10 to 600 mm"
    raise unreadable(text, option, wanted, '25 or 75x115 or 3x4.5"')
