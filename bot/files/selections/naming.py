"""What a selection's name says that it holds: `Two Spitters`, `Jumper w/ 2x Sidearm and Axe`."""

import re
from collections.abc import Iterator

from bot.rules.firefight.sheet.weapons.counts import count_apart
from bot.rules.names import fold

_BETWEEN = re.compile(r"(?i),| (?:and|y|&|\+|with|con) |\bw/")
_PAIR = re.compile(r"(?i)(?:dual|paired|dos) (.+)|(.+?) ?\(pair\)")
_SHARED_NOUN = re.compile(r"(?i)(\w+)(?:,| and| &|/) ?(\w+) (grenades?|bombs?)")
_VARIANT = re.compile(r"\s*\(.*|\s+[-–]\s.*|:.*")
_MOST_UNMARKED = 9
"""A larger number with no `x` is part of the name, as a calibre is."""


def words_of(name: str) -> set[str]:
    return {fold(word).removesuffix("s") for word in re.findall(r"[^\W\d]{2,}", name)}


def stem_of(name: str) -> str:
    """Without a way of firing. It is empty if that is all the name gives."""
    return _VARIANT.sub("", name)


def unhyphenated(text: str) -> str:
    return re.sub(r"(?i)close-combat", "Close Combat", text)


def counted_name(name: str) -> tuple[int, str]:
    if pair := _PAIR.fullmatch(name):
        return 2, pair[1] or pair[2]
    number, rest = count_apart(name)
    # Conversion Beamer (2) is a second profile.
    is_count = re.search(r"(?i)[0-9] ?[x×]|[x×] ?[0-9]", name) or (
        (name[-1:] != ")" or name[:1] != rest[:1])
        and (number <= _MOST_UNMARKED or not name[:1].isdigit())
    )
    return (number, rest) if is_count else (1, name)


def parts_of(name: str) -> Iterator[tuple[int, str]]:
    """Each thing that it names, with its number."""
    name = _SHARED_NOUN.sub(r"\1 \3, \2 \3", name)
    for part in filter(None, map(str.strip, _BETWEEN.split(name))):
        yield counted_name(re.sub(r"(?i)^an? ", "", part))


def times_named(name: str, weapon: str, *, is_model: bool) -> int:
    """How many of a weapon a selection's name gives. The head of a model's name counts models."""
    parts = list(parts_of(name))[is_model:]
    if len(parts) == 1 and not is_model:
        return parts[0][0]
    wanted = words_of(weapon)
    likeness = [
        (len(wanted & words_of(part)) / len(wanted | words_of(part) | {""}), number)
        for number, part in parts
    ]
    alike, number = max(likeness, default=(0, 1))
    return number if alike else 1
