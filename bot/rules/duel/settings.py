"""A table's settings for Gun Duels, and scenario dates."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from bot.rules.duel import by_side
from bot.rules.errors import Invalid, quoted
from bot.rules.unit import Model

_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_YEAR = r"'?(?:19)?(?P<year>[345][0-9])"
_DAY = r"(?:[0-2]?[0-9]|3[01])"
_DATES = (
    re.compile(rf"(?:(?:{_DAY}[ ./-]+)?(?P<month>[a-z]{{3,}}|[0-9]{{1,2}})[ .,/-]+)?{_YEAR}"),
    re.compile(rf"(?P<month>[a-z]{{3,}})(?: {_DAY},? )?{_YEAR}"),
    re.compile(rf"{_YEAR}[./-](?P<month>[0-9]{{1,2}})(?:[./-][0-9]{{1,2}})?"),
)


class Date(NamedTuple):
    year: int
    month: int
    """From 1. A year alone is taken as its January in a unit's stats, and its June otherwise."""

    def __str__(self) -> str:
        return f"{_MONTHS[self.month - 1][:3]} {self.year}"


@lru_cache(maxsize=256)
def read_date(text: str, option: str = "value", *, month: int = 6) -> Date:
    """Read `Aug 44`, `August 1944`, `8/44`, `1944-08` or `1943`."""
    wanted = " ".join(text.lower().split())
    match = next((found for pattern in _DATES if (found := pattern.fullmatch(wanted))), None)
    if match and (named := match["month"]):
        by_name = (n for n, name in enumerate(_MONTHS, 1) if name.lower().startswith(named))
        month = int(named) if named.isdigit() else next(by_name, 0)
    if not match or not 1 <= month <= 12:
        raise Invalid(option, f"{quoted(text)} is not a month from 1930 to 1959.", "Aug 1944")
    return Date(1900 + int(match["year"]), month)


def _sniper_numbers(text: str) -> str:
    if text.strip().lower() in ("none", "off", "0"):
        return "none"
    if not re.fullmatch(r"[\s,]*(?:[2-7](?:[\s,/]+|$))+", text):
        raise Invalid("value", "List the SANs in play, each from 2 to 7, or say none.", "3, 4")
    return ", ".join(sorted(set(re.findall("[2-7]", text))))


class DuelSettings(Model):
    scenario_date: Annotated[
        str,
        AfterValidator(lambda text: str(read_date(text))),
        Field(examples=["Sep 1944", "Jul 1943", "Jan 1945"]),
    ] = "Sep 1944"
    """ASL: sets special ammunition, and black or red To Hit numbers"""

    note_r_floor: bool = True
    """ASL: a white-ROF gun's Duel DRM cannot go below 0"""

    sniper_numbers: Annotated[
        str, AfterValidator(_sniper_numbers), Field(examples=["3, 4", "none"])
    ] = "2, 3, 4, 5, 6, 7"
    """ASL: the SANs in play, for sniper reminders; or none"""

    phases: bool = False
    """ASL: refuse a shot that the fire markers forbid; off only queries it"""

    elr: Annotated[
        str, AfterValidator(by_side.tidy_elrs), Field(examples=["Axis 3, Allies 4", "3", "none"])
    ] = by_side.NONE
    """ASL: each side's ELR; with none, you are told how far an MC failed"""

    no_quarter: Annotated[
        str, AfterValidator(by_side.tidy_sides), Field(examples=["none", "Axis", "Allies", "both"])
    ] = by_side.NONE
    """ASL: the side that is given No Quarter, and so never surrenders"""

    def elr_of(self, names: Sequence[str]) -> int | None:
        """`names` are those of a unit's side, the narrowest first."""
        elrs = by_side.read_elrs(self.elr)
        return next((elrs[name] for name in (*names, by_side.EVERYONE) if name in elrs), None)

    def gives_no_quarter_to(self, names: Sequence[str]) -> bool:
        return not {*names, by_side.EVERYONE}.isdisjoint(self.no_quarter.split(", "))

    @property
    def lenient(self) -> bool:
        """Stored by release 0.1.0, with an upkeep whose dice may include repairs now barred."""
        return self.model_fields_set == {"scenario_date", "note_r_floor", "sniper_numbers"}

    @property
    def date(self) -> Date:
        return read_date(self.scenario_date)

    def may_activate_sniper(self, original: int) -> bool:
        return str(original) in self.sniper_numbers.split(", ")
