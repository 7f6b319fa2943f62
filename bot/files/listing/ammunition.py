"""Depletion Numbers and smoke dispensers, which the listings date by superscripts."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.files.listing.markup import Cell
from bot.files.listing.row import Row, shown
from bot.rules.duel.settings import Date
from bot.rules.duel.sheet.stats import NONE, usual_rounds
from bot.rules.duel.units.combatants import Gun
from bot.rules.duel.units.terms import Ammo, Nation

_AMMO = {
    "A": Ammo.APCR,
    "D": Ammo.APDS,
    "H": Ammo.HEAT,
    "C": Ammo.CANISTER,
    "AP": Ammo.AP,
    "HE": Ammo.HE,
    "s": Ammo.SMOKE,
    "S": Ammo.SMOKE,
    "WP": Ammo.WP,
}
_MONTHS = {"F": 2, "J": 6, "A": 8, "S": 9, "O": 10, "N": 11, "D": 12}
_THEATRES = {"E": "Europe", "P": "the Pacific"}
_NUMBER = r"(?P<number>1[0-2]|[2-9])?(?P<hexes>\[[0-9]{1,2}\])?"
_WHEN = r"(?:\^\{(?:(?P<month>[FJASOND])?(?P<year>[0-9])(?P<on>\+)?)?(?P<theatre>[EP])?\})?"
_STEP = re.compile(_NUMBER + _WHEN)
_ENTRY = re.compile(
    r"(?P<kind>AP|HE|WP|s[DMPN]|[ADHCSs]|)(?:\^\{(?P<theatre>[EP])\})?(?P<steps>.*)"
)
_UNLIMITED = 12
_LAST_YEAR = 1945


class Step(NamedTuple):
    number: int
    since: Date | None
    ends: bool = False
    """It is for that year alone."""


class Entry(NamedTuple):
    kind: str
    """The letters before its numbers."""
    steps: list[Step]
    text: str

    @property
    def ammo(self) -> Ammo | None:
        """None for a dispenser."""
        return _AMMO.get(self.kind)


def pieces(cell: Cell) -> list[Cell]:
    """Between commas and semicolons, except those in brackets: `LF [88, 1 ROF]` is one."""
    found = re.findall(r"(?:\[[^\[\]]*\]|[^,;])+", cell.text)
    return [Cell(piece.strip()) for piece in found if piece.strip()]


def entry(row: Row, piece: Cell, bare: str = "") -> Entry | None:
    """`A4^{1}/5^{2}`. `bare` is the kind of a number alone. None if it is something else."""
    match = _ENTRY.fullmatch(piece.text)
    if not match or not (kind := match["kind"] or bare):
        return None
    parts = match["steps"].split("/")
    steps = [step for part in parts if (step := _STEP.fullmatch(part))]
    is_unlimited = kind in ("HE", "s") and len(parts) == 1 and match["kind"]
    if len(steps) < len(parts) or not (is_unlimited or all(step["number"] for step in steps)):
        return None
    if not steps[0]["number"]:
        row.note(f"{shown(piece)} is taken as plentiful: Depletion Number {_UNLIMITED}.")
    for theatre in filter(None, [match["theatre"], *(step["theatre"] for step in steps)]):
        row.note(
            f"{shown(piece)} is partly or wholly for {_THEATRES[theatre]}. It has it anywhere."
        )
    if any(step["hexes"] for step in steps):
        row.note(f"The limit of range in {shown(piece)} is not applied.")
    return Entry(kind, [_step(row, step) for step in steps], piece.shown)


def _step(row: Row, match: re.Match[str]) -> Step:
    number = int(match["number"] or _UNLIMITED)
    if not match["year"]:
        return Step(number, None)
    digit = int(match["year"])
    in_korea = digit <= 3 and re.search(r"\b5[0-9]$", row.peek("dates").text)
    year = (1950 if in_korea else 1940 if digit <= 5 else 1930) + digit
    return Step(number, Date(year, _MONTHS.get(match["month"], 1)), ends=not match["on"])


def rounds(
    row: Row, entries: Iterable[Entry], chart: tuple[Nation | None, Gun] | None = None
) -> str:
    """As the sheet's Ammunition. A vehicle's later years are taken from the `chart` for its gun."""
    written = [
        _written(str(each.ammo), step)
        for each in entries
        for step in (*each.steps, *_later(row, each, chart))
    ]
    if not written:
        row.note("The listing gives it no special ammunition.")
    return ", ".join(written) or NONE


def _later(row: Row, entry: Entry, chart: tuple[Nation | None, Gun] | None) -> Iterator[Step]:
    last = entry.steps[-1]
    if not (last.ends and last.since) or last.since.year == _LAST_YEAR:
        return
    year = last.since.year
    usual = [each for each in usual_rounds(*chart) if each.ammo is entry.ammo] if chart else []
    then = [each.depletion for each in usual if each.year <= year]
    if not (then and then[-1]):
        if chart:
            row.note(f"Its {entry.ammo} is listed only to {year}. It has none after that.")
        yield Step(0, Date(year + 1, 1))
        return
    later = [each for each in usual if each.year > year]
    if any(each.depletion for each in later):
        row.note(
            f"Its {entry.ammo} is listed only to {year}. "
            "After that it rises and falls with the Ammunition Supply Chart (C8.12)."
        )
    for each in later:
        number = min(max(each.depletion + last.number - then[-1], 0), 12) if each.depletion else 0
        yield Step(number, Date(each.year, each.month))


def dispensers(row: Row, entries: Iterable[Entry]) -> str:
    """As the sheet's Smoke dispenser, which is of one kind at a time."""
    for first, *others in filter(None, [list(entries)]):
        for other in others:
            row.leave(f"a second smoke dispenser, {other.text}")
        last = first.steps[-1]
        if last.ends and last.since and last.since.year < _LAST_YEAR:
            row.note(f"Its {first.kind} is listed only for {last.since.year}. It is kept after.")
        return ", ".join(_written(first.kind, step) for step in first.steps)
    return NONE


def _written(kind: str, step: Step) -> str:
    return f"{kind}{step.number} ({step.since})" if step.since else f"{kind}{step.number}"
