"""Everyone whom a target option names: `Sherman; 6-6-6 (foxhole); PaK 40`."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.rules.duel.declarations.party.location import MOST_PARTIES, apart
from bot.rules.duel.declarations.statement import Stated
from bot.rules.duel.game import DUEL
from bot.rules.duel.sheet.stacks import looks_like_counters, read_counters
from bot.rules.duel.sheet.stats import HEX
from bot.rules.duel.units.combatants import EMPTY_HEX, DuelUnit
from bot.rules.errors import Invalid
from bot.table.state.draft import Person
from bot.table.table import Table
from cogs.duel.finding import Named, both_sides, units_named

_BETWEEN = re.compile(r";(?![^()]*\))")
_HEX = re.compile(
    rf"(?P<whole>hex (?P<hex>{HEX.pattern}))(?: ?[;,] ?(?P<there>.*))?", re.IGNORECASE
)
_WITH_WORDS = re.compile(r"(?P<names>.+?) ?\((?P<words>[^()]*)\)")


class Group(NamedTuple):
    units: list[DuelUnit]
    words: str
    """Those in brackets after it, which are said of it alone."""


class Targets(NamedTuple):
    groups: list[Group]
    hex: str

    def stated(self, first: Stated) -> Stated:
        """`first` has the options that describe the one who is named first."""
        (units, words), *others = self.groups
        rest = tuple(Stated(first.role, group.units, own_words=group.words) for group in others)
        return replace(first, units=units, own_words=words, others=rest, hex=self.hex)


def firer_and_targets(
    table: Table, firer: Named, target: Named, opponent: Person | None, *, firing: bool = True
) -> tuple[list[DuelUnit], Targets]:
    """`firing`: the caller plays the firer, where both sides are library names."""
    option, (where, text) = target[0], _in_a_hex(table, target[1])
    (names, words), *rest = _pieces(table, text, option)
    if firing:
        firers, first = both_sides(table, firer, (option, names), opponent)
    else:
        first, firers = both_sides(table, (option, names), firer, opponent)
    owner = table.roster.holding(first[0]).owner
    named = [(first, words), *((units_named(table, option, n, owner), w) for n, w in rest)]
    groups = [Group(party, words) for units, words in named for party in apart(units)]
    if len(groups) > MOST_PARTIES:
        problem = f"Name at most {MOST_PARTIES} vehicles, Guns and stacks."
        raise Invalid(option, problem, "PaK 40; 4-6-7, LMG")
    return firers, Targets(_told_apart(groups), where)


def first_named(table: Table, option: str, text: str) -> list[DuelUnit]:
    """The party that the other options describe."""
    names, _ = _pieces(table, text, option)[0]
    return apart(units_named(table, option, names, table.actor))[0]


def _in_a_hex(table: Table, text: str) -> tuple[str, str]:
    """The hex that is named first, if one is, and who is there."""
    match = _HEX.fullmatch(text.strip())
    if match is None or table.roster.named(match["whole"]):
        return "", text
    return match["hex"].upper(), match["there"] or EMPTY_HEX.name


def _pieces(table: Table, text: str, option: str) -> list[tuple[str, str]]:
    """Names and their words. Weapons after a semicolon stay with the men before it."""
    pieces: list[tuple[str, str]] = []
    for piece in [text] if _is_name(table, text) else _BETWEEN.split(text):
        if not (piece := piece.strip()):
            continue
        match = _WITH_WORDS.fullmatch(piece)
        if match and not _is_name(table, table.roster.split(piece)[-1]):
            pieces.append((match["names"], match["words"]))
        elif pieces and _is_only_weapons(table, piece, option):
            pieces[-1] = (f"{pieces[-1][0]}, {piece}", pieces[-1][1])
        else:
            pieces.append((piece, ""))
    return pieces or [("", "")]


def _is_name(table: Table, text: str) -> bool:
    is_counters = looks_like_counters(text)
    is_listed = table.libraries.added(DUEL, text) or (not is_counters and DUEL.from_library(text))
    return bool(table.roster.named(text) or is_listed)


def _is_only_weapons(table: Table, text: str, option: str) -> bool:
    names = table.roster.split(text)
    if not all(looks_like_counters(name) and not table.roster.named(name) for name in names):
        return False
    return not any(counter.is_personnel for counter in read_counters(text, option))


def _told_apart(groups: list[Group]) -> list[Group]:
    """Library units of one name are numbered."""
    names = [group.units[0].name for group in groups]
    numbered = []
    for index, ((lead, *rest), words) in enumerate(groups):
        if lead.id < 0 and names.count(lead.name) > 1:
            lead = lead.but(name=f"{lead.name} #{names[: index + 1].count(lead.name)}")
        numbered.append(Group([lead, *rest], words))
    return numbered
