"""Whose a counter is. The listings say so by two letters, in three different places."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bot.files.listing.grid import Form
from bot.files.listing.row import Row
from bot.rules.duel.units.armies import Army
from bot.rules.duel.units.terms import Nation
from bot.rules.errors import quoted


class Nationality(NamedTuple):
    name: str
    army: Army | None = None
    """None for one that Umpire does not know."""

    @property
    def nation(self) -> Nation | None:
        return self.army.nation if self.army else Nation.MINOR if self.name else None


NOBODY = Nationality("")
_ARMIES = {
    "ge": Army.GERMAN,
    "ss": Army.SS,
    "ru": Army.RUSSIAN,
    "am": Army.US,
    "us": Army.US,
    "br": Army.BRITISH,
    "ja": Army.JAPANESE,
    "it": Army.ITALIAN,
    "fi": Army.FINNISH,
    "fr": Army.FRENCH,
    "ch": Army.CHINESE,
    "pa": Army.PARTISAN,
    "ax": Army.AXIS_MINOR,
    "al": Army.ALLIED_MINOR,
}
_CODES = {code: Nationality(army.value, army) for code, army in _ARMIES.items()} | {
    "ff": Nationality("Free French", Army.FRENCH),
    "vf": Nationality("Vichy French", Army.FRENCH),
    "hu": Nationality("Hungarian", Army.AXIS_MINOR),
    "ro": Nationality("Romanian", Army.AXIS_MINOR),
    "sl": Nationality("Slovakian", Army.AXIS_MINOR),
    "cr": Nationality("Croatian", Army.AXIS_MINOR),
    "bu": Nationality("Bulgarian", Army.AXIS_MINOR),
    "et": Nationality("Ethiopian"),
    "er": Nationality("Eritrean"),
    "sv": Nationality("Swedish"),
    "nk": Nationality("North Korean"),
    "sk": Nationality("South Korean"),
    "cc": Nationality("Communist Chinese"),
    "un": Nationality("UN"),
    "sh": NOBODY,  # Shared by all.
}
_FILES = {
    "german": "ge",
    "russian": "ru",
    "soviet": "ru",
    "american": "am",
    "british": "br",
    "japanese": "ja",
    "italian": "it",
    "finnish": "fi",
    "french": "fr",
    "chinese": "ch",
    "axis": "ax",
    "allied": "al",
    "swedish": "sv",
    "un": "un",
}


def stated(row: Row, form: Form) -> str:
    """The row's own code, if it has one. Only a Gun's piece can be trusted to begin with it."""
    code = (row.take("nat") or row.cell("nationality").text).lower()
    prefix = row.peek("piece").text[:2]
    return code or (prefix if form is Form.ORDNANCE and prefix in _CODES else "")


def usual(codes: Iterable[str], filename: str) -> str:
    """For rows that have none: the commonest in the file, or else what its name says."""
    words = re.findall("[a-z]+", filename.rpartition("/")[2].lower())
    named = next((_FILES[word] for word in words if word in _FILES), "")
    return next((code for code, _ in Counter(filter(None, codes)).most_common(1)), named)


def nationality(row: Row, code: str, of_the_file: str) -> Nationality:
    meant = code or of_the_file
    if not meant:
        row.note("Nothing gives its nation, so it has none, and uses black To Hit numbers.")
        return NOBODY
    whose = _CODES.get(meant) or Nationality(meant[:20].upper())
    if not code:
        row.note(f"The row gives no nation. Taken as the file's ({whose.name or 'none'}).")
    if whose.name and whose.army is None:
        name = whose.name if meant in _CODES else quoted(meant, len(meant))
        row.note(f"Umpire has no rules for the nation {name}. Taken as minor: red To Hit numbers.")
    return whose
