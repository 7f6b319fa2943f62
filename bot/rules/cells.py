"""Single values, as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from typing import TypeVar

from bot.rules.errors import Invalid, quoted
from bot.rules.names import clean, fold, listed

T = TypeVar("T", bound=str)

NUMBER = r"(?:[0-9]{1,4}(?:\.[0-9]{1,17})?|\.[0-9]{1,17})"
WHOLE = r"([0-9]{1,4})(?:[.,]0+)?"
INCH_MARK = r"""(?:"|”|“|″|''|’’|inches\b|inch\b|in\b)"""
_ONE_TO_TEN = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER_WORDS = {word: n for n, word in enumerate(_ONE_TO_TEN, 1)} | {"a pair of": 2, "pair of": 2}

_NOTHING = {"", "-", "n/a", "na", "none", "no"}
_YES = {"yes", "y", "true", "on", "x", "✓", "✔", "1", "1.0"}
_NO = _NOTHING | {"n", "false", "off", "0", "0.0"}
_MINUS = dict.fromkeys(map(ord, "‐‑‒–—―−﹘﹣"), "-")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # As Asian keyboards type them.
_PLAIN = _NARROW | _MINUS
_FOOTNOTE = re.compile(r"(?<![0-9*])\*+|\*+(?![0-9*])")
_DECIMAL_COMMA = re.compile(r"^([0-9]+),([0-9]{1,2})(?![0-9])")
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,5})?e\+0[0-3]")
_DATE = re.compile(
    r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}.*|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}.*"
    r"|[0-9]{1,2}[- ][a-z]{3}(?:[- ][0-9]{2,4})?|[34][0-9]{4}(?:\.0+)?"
)


def bare(text: str) -> str:
    """A cell in lower case, without the asterisks that point to a footnote."""
    cell = clean(_FOOTNOTE.sub("", plain_marks(text))).casefold()
    return f"{float(cell):g}" if _SCIENTIFIC.fullmatch(cell) else cell


def is_blank(text: str) -> bool:
    return bare(text) in _NOTHING


def is_unset(text: str) -> bool:
    """Blank, or "not set" as a card shows it."""
    return is_blank(text) or fold(text) == "notset"


def plain_minus(text: str) -> str:
    """With a hyphen for each minus sign or dash that a phone or a spreadsheet made of one."""
    return text.translate(_MINUS)


def plain_marks(text: str) -> str:
    """Likewise, and with ordinary digits, letters and punctuation for full-width ones."""
    return text.translate(_PLAIN)


def with_point(number: str) -> str:
    """`12,5` as `12.5`. Before three digits a comma may mark thousands, so there it stays."""
    return _DECIMAL_COMMA.sub(r"\1.\2", number)


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(bare(text)))


def unreadable(text: str, option: str, wanted: str, example: str) -> Invalid:
    """The refusal for a cell that is not what was `wanted`."""
    if is_date(text):
        cure = "Format the column as text, and type the value again."
        return Invalid(option, f"A spreadsheet made {quoted(text)} a date. {cure}", example)
    found = f"not {quoted(text)}" if bare(text) else "but is blank"
    return Invalid(option, f"It must be {wanted}, {found}.", example)


def parse_number(text: str, option: str, least: int = 1, most: int = 10) -> int:
    """`4` or `4.0`; where the range allows modifiers, also `+1` and `-1`."""
    sign = "([+-]?) ?" if least < 0 else "()"
    match = re.fullmatch(sign + WHOLE, bare(text))
    if match and least <= (number := int(match[1] + match[2])) <= most:
        return number
    example = min(max(least, 4), most)
    raise unreadable(text, option, f"a whole number from {least} to {most}", str(example))


def parse_flag(text: str, option: str) -> bool:
    """`yes`, `TRUE` or a cross in the box. A blank is no."""
    if bare(text) not in _YES | _NO:
        raise unreadable(text, option, "yes or no", "yes")
    return bare(text) in _YES


def inches_in(text: str) -> float | None:
    """`12`, `12,5"` or `12.5 inches`. None for anything else."""
    match = re.fullmatch(rf"({NUMBER}) ?{INCH_MARK}?", with_point(bare(text)))
    return float(match[1]) if match else None


def one_of(text: str, option: str, choices: Iterable[T]) -> T:
    choices = list(choices)
    for choice in choices:
        if fold(choice) == fold(text):
            return choice
    raise unreadable(text, option, listed(choices, "or"), choices[0])


def several_of(text: str, option: str, choices: Iterable[T]) -> tuple[T, ...]:
    choices = list(choices)
    words = [] if is_blank(text) else re.split(r"[\s,;+]+", text.strip(" ,"))
    return tuple(dict.fromkeys(one_of(word, option, choices) for word in words))


def write_cell(value: object, nothing: str = "") -> str:
    """A value as the parsers here read it back."""
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case tuple():
            return ", ".join(value) or nothing
    return nothing if value is None else str(value)
