"""How many of a weapon an entry stands for, wherever the number is written."""

import re

from bot.rules.cells import NUMBER_WORDS
from bot.rules.firefight.sheet.weapons.profiles import profile_starts

_BEFORE = re.compile(
    r"(?i)(?:(?P<times>[1-9][0-9]?) ?[x×] ?(?!rapid)|(?P<number>[1-9][0-9]?) (?=[a-z]{3}|tl )"
    rf"|(?P<word>{'|'.join(NUMBER_WORDS)}) (?!shot|use|handed|\())(?P<rest>.+)"
)
_AFTER = re.compile(r"(?i)(.*\S)(?: [x×] ?([1-9][0-9]?)| ?\([x×]? ?([1-9][0-9]?)[x×]?\))")
_BETWEEN = re.compile(r"(?i)([^()]+) [x×] ?([1-9][0-9]?)( ?[(:].*)")


def count_apart(text: str) -> tuple[int, str]:
    """`2x Flamer`, `Two flamers`, `Flamer x2`, `Flamer (2)` or `Gun x2 (profile)`."""
    if (before := _BEFORE.fullmatch(text)) and profile_starts(text.partition("(")[0]) != 0:
        number = before["times"] or before["number"] or NUMBER_WORDS.get(before["word"].lower())
        if number:
            return int(number), before["rest"]
    after = _AFTER.fullmatch(text)
    if after and (after[1].endswith(")") or profile_starts(text) is None):
        return int(after[2] or after[3]), after[1]
    if between := _BETWEEN.fullmatch(text):
        return int(between[2]), between[1] + between[3]
    return 1, text
