"""Dice that were rolled elsewhere: typed by hand, pasted from VASL, or some of each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.cells import plain_marks
from bot.rules.errors import Invalid, quoted

LONGEST_TYPED = 1000
EXAMPLE = "4,2 3,3"

ANY_ROLL = ""
_PURPOSES = {
    "TH": r"to hit",
    "TK": r"to kill",
    "IFT": r"ift",
    "MC": r"(?:[0-9]|n|ll)?mc|heat of battle|survival|interdiction|morale",
    "TC": r"(?:[0-9]|n|ll|p|paa)?tc",
    "Rally": r"rally",
    "CC": r"close combat",
    "SA": r"sniper",
    "RS": r"random selection",
}
"""VASL's buttons, each with the words in the names of the rolls that it is pressed for."""
_LABELS = {label.casefold(): label for label in _PURPOSES} | {
    "to hit": "TH",
    "to kill": "TK",
    **dict.fromkeys(("nmc", "llmc", "morale"), "MC"),
    **dict.fromkeys(("ntc", "ptc", "lltc", "paatc"), "TC"),
    "sniper": "SA",
    **dict.fromkeys(("other", "dr"), ANY_ROLL),
}

_LABEL = rf"(?P<label>{'|'.join(_LABELS)})"
_FACES = r"(?P<faces>[0-9]{1,4}(?: ?, ?[0-9]{1,4})*)"
_BY_HAND = re.compile(rf"(?i)(?:{_LABEL}(?: dr)? ?[:=]? ?)?{_FACES}(?:[ ;]+|,? (?=[a-z])|$)")
# Discord takes the asterisks for emphasis, so a line that is copied from there has none.
_VASL = re.compile(
    rf"(?i)(?:\*\*\* ?)?\({_LABEL}(?: (?P<size>dr))?\) ?{_FACES}(?![0-9]) ?(?:\*\*\*)?"
    r"(?: ?- total with (?P<dust>[a-z ]{1,30}): ?[0-9]{1,2})?"
    r"(?: ?(?:<[^<>]*>|(?:axis/allied|axis|allied) (?:san|booby trap)"
    r"|\[[-0-9/ ]*avg[-0-9.,() ]*\]|\([0-9.]+(?: - by random\.org)?\)))*"
)
_MAY_BE_DICE = re.compile(r"(?<![\w:./])[0-9]+(?![\w:./])")


class TypedRoll(NamedTuple):
    faces: tuple[int, ...]
    purpose: str = ANY_ROLL


class Typed(NamedTuple):
    rolls: tuple[TypedRoll, ...]
    asides: tuple[str, ...] = ()
    """What came with the dice and plays no part. The card must say so."""


def serves(purpose: str, roll: str) -> bool:
    """Whether dice with that label may be used for the roll of that name."""
    words = _PURPOSES.get(purpose)
    return words is None or bool(re.search(rf"(?i)\b(?:{words})\b", roll))


def parse_typed(text: str, option: str = "dice", sides: int = 6) -> Typed:
    """Read `4,2 3,3 5`, one group a roll; `TH 4,2 TK 3,3`; or `*** (TH DR) 4,2 ***`."""
    if len(text) > LONGEST_TYPED:
        raise Invalid(option, f"Typed dice take at most {LONGEST_TYPED} characters.", EXAMPLE)
    found = list(_parts(" ".join(plain_marks(text).split()), option))
    rolls = tuple(part for part in found if isinstance(part, TypedRoll))
    if not rolls:
        raise _unreadable(text, option)
    if wrong := [face for roll in rolls for face in roll.faces if not 1 <= face <= sides]:
        raise Invalid(option, f"A D{sides} cannot show {wrong[0]}.", EXAMPLE)
    return Typed(rolls, tuple(part for part in found if isinstance(part, str)))


def _parts(text: str, option: str) -> Iterator[TypedRoll | str]:
    position = 0
    for line in _VASL.finditer(text):
        yield from _by_hand(text[position : line.start()], option)
        roll = _roll(line)
        if line["size"] and len(roll.faces) == 3:
            yield roll._replace(faces=roll.faces[:2])
            yield f"the {line['dust'] or 'dust'} dr of {roll.faces[2]}"
        else:
            yield roll
            yield from [line["dust"]] if line["dust"] else []
        position = line.end()
    yield from _by_hand(text[position:], option)


def _by_hand(text: str, option: str) -> Iterator[TypedRoll | str]:
    """Chat beside a pasted line is set aside, unless it may hold a roll."""
    rest = text = text.strip(" ;")
    while match := _BY_HAND.match(rest):
        yield _roll(match)
        rest = rest[match.end() :]
    if rest and (rest != text or _MAY_BE_DICE.search(rest)):
        raise _unreadable(text, option)
    if rest:
        yield quoted(rest)


def _roll(match: re.Match[str]) -> TypedRoll:
    purpose = _LABELS.get((match["label"] or "").casefold(), ANY_ROLL)
    return TypedRoll(tuple(map(int, match["faces"].split(","))), purpose)


def _unreadable(text: str, option: str) -> Invalid:
    problem = "Put a comma between the dice of a roll, and a space between rolls."
    return Invalid(option, f"I cannot read {quoted(text)} as dice. {problem}", EXAMPLE)
