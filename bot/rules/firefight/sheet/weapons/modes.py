"""A weapon that fires in several ways: `Heavy 6 or Assault 4`, or two whole profiles."""

import re
from collections.abc import Sequence

from bot.rules.firefight.sheet.weapons.profiles import (
    make_weapon,
    parse_profile,
    profile_starts,
    types_in,
    weapon_name,
)
from bot.rules.firefight.units.special_rules import split_outside_brackets
from bot.rules.firefight.units.weapons import Weapon
from bot.rules.names import LONGEST_NAME, clean

LONGEST_MODES = 500
"""Characters. Trying each place to part a longer text would take too long."""

_OR = r" or | ?[/|;] ?"
_LABEL = re.compile(r"([^\W\d][\w -]*?) ?[:-]? ?")


def parse_modes(text: str, name: str, option: str = "Weapons") -> list[Weapon]:
    """From what is in the brackets. A mode that gives only its type has the stats before it."""
    modes: list[Weapon] = []
    labels: list[str] = []
    profiles = _whole_profiles(text)
    for profile in profiles:
        start = profile_starts(profile) or 0
        label = _LABEL.fullmatch(profile[:start]) if len(profiles) > 1 else None
        is_labelled = label and not types_in(label[1])
        profile = profile[start:] if is_labelled else profile
        first = next(iter(types_in(profile)), (0, 0))[0]
        for type in _each_type(profile[first:]):
            modes.append(parse_profile(profile[:first] + type, name, option))
            labels.append(label[1] if label and is_labelled else "")
    return _told_apart(modes, labels)


def make_modes(name: str, range: str, strength: str, ap: str, type: str) -> list[Weapon]:
    """From the four cells of a codex's table."""
    modes = [make_weapon(name, range, strength, ap, each) for each in _each_type(clean(type))]
    return _told_apart(modes, [""] * len(modes))


def _whole_profiles(text: str) -> list[str]:
    """Parted wherever both sides have stats and a type of their own."""
    if len(types_in(text)) < 2 or len(text) > LONGEST_MODES:
        return [text]
    profiles, start = [], 0
    for mark in re.finditer(rf"(?i){_OR}|, ?", text):
        before, after = text[start : mark.start()], text[mark.end() :]
        following = split_outside_brackets(after, _OR + ("|," if "," in mark[0] else ""))[:1]
        if _is_whole(before) and _is_whole(after) and has_bare_profile("".join(following)):
            profiles.append(before)
            start = mark.end()
    return [*profiles, text[start:]]


def has_bare_profile(text: str) -> bool:
    """Whether it has stats outside any brackets."""
    return profile_starts(re.sub(r"\(.*\)", "", text)) is not None


def _is_whole(text: str) -> bool:
    return bool(types_in(text)) and has_bare_profile(text)


def _each_type(text: str) -> list[str]:
    """Rules after `Heavy 6 or Assault 4` are for both. Those before the `or` are for the first."""
    pieces = split_outside_brackets(text, rf"(?:,?{_OR})(?![0-9])")
    spans = [next(iter(types_in(piece)), (-1, 0)) for piece in pieces]
    if len(pieces) < 2 or any(start for start, _ in spans[1:]) or spans[0][0] < 0:
        return [text]
    shared = pieces[-1][spans[-1][1] :]
    are_bare = all(len(piece) == end for piece, (_, end) in zip(pieces, spans[:-1], strict=False))
    return [*(piece + shared for piece in pieces[:-1]), pieces[-1]] if are_bare else pieces


def _told_apart(modes: Sequence[Weapon], labels: Sequence[str]) -> list[Weapon]:
    """A player chooses a mode by its name."""
    named = []
    for index, (mode, label) in enumerate(zip(modes, labels, strict=True)):
        if label or index:
            ending = f" ({label[:30].strip() or f'mode {index + 1}'})"
            mode = mode.but(name=weapon_name(mode.name[: LONGEST_NAME - len(ending)]) + ending)
        named.append(mode.but(alternative=index > 0))
    return named
