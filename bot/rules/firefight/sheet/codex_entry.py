"""The parts of a codex's entry round its rows of stats: the headings, and the labelled lines."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.rules.errors import Invalid, quoted
from bot.rules.names import fold, listed

USUAL_HEADINGS = ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")
FACINGS = ("Front", "Side", "Rear")
COMPOSITION, WEAPONS, RULES = "Composition", "Weapons", "Rules"

_HEADINGS = {fold(name): name for name in (*USUAL_HEADINGS, *FACINGS, "Inv")}
_HEADINGS |= {"f": "Front", "r": "Rear", "save": "Sv"}
_LABELS = {
    COMPOSITION: "(?:unit )?composition",
    WEAPONS: "wargear|weapons?(?: and biomorphs)?",
    RULES: "(?:special )?rules|(?:unit )?type",
    "Capacity": "(?:transport )?capacity",
    "Fire points": "fire points",
    "Role": "(?:battlefield )?role",
}
_BULLET = re.compile(r"[•·*-] ?(?=\w)")
_PART = re.compile(r"([0-9]{1,3})(?: ?[x×])? (.+)")
_EXAMPLE = "Unit composition: 9 Guardsmen and 1 Sergeant"


def headings_in(line: str) -> list[str]:
    """Those of a line such as `WS BS S F S R I A`. After the front, S is the side."""
    words = re.sub(r"(?i)^(?:name|model|unit) ", "", line).split()
    names = [_HEADINGS.get(fold(word), "") for word in words]
    if len(names) < len(FACINGS) or not all(names):
        return []
    pairs = zip(["", *names], names, strict=False)
    return ["Side" if pair == ("Front", "S") else pair[1] for pair in pairs]


@dataclass
class CodexEntry:
    lines: list[str] = field(default_factory=list)
    """Those that have no label: headings and models."""
    labelled: dict[str, list[str]] = field(default_factory=dict)

    def under(self, label: str) -> str:
        return "; ".join(self.labelled.get(label, ()))


def sorted_out(lines: Iterable[str]) -> CodexEntry:
    """A label's items are on its own line, or on those below it if it stands alone."""
    entry, open_label = CodexEntry(), ""
    for line in lines:
        title, colon, text = (part.strip() for part in line.partition(":"))
        label = next((key for key, p in _LABELS.items() if re.fullmatch(p, title, re.I)), "")
        bullet = _BULLET.match(line)
        if label and (colon or not text):
            open_label = "" if text else label
        elif open_label and (bullet or not colon):
            label, text = open_label, line[bullet.end() :] if bullet else line
        else:
            entry.lines.append(line[bullet.end() :] if bullet else line)
            continue
        entry.labelled.setdefault(label, []).extend(filter(None, [text.rstrip(".")]))
    return entry


def _singular(name: str) -> str:
    return re.sub(r"(?:ie|y|e)?[sz]?$", "", re.sub("men$", "man", fold(name)), count=1)


def composed(rows: Sequence[dict[str, str]], composition: str) -> list[dict[str, str]]:
    """The rows with the counts of `9 Militiamen and 1 Warden`, which must name them all."""
    counts: dict[int, str] = {}
    names = [_singular(row["Model"]) for row in rows]
    for part in re.split(r"(?i)(?:,? and|[,;]| [&+]) (?=[0-9])", composition):
        match = _PART.fullmatch(part)
        wanted = _singular(match[2]) if match else ""
        if not match or wanted not in names or names.index(wanted) in counts:
            known = listed((row["Model"] for row in rows), "or")
            raise Invalid("models", f"{quoted(part)} is not a number of {known}.", _EXAMPLE)
        counts[names.index(wanted)] = match[1]
    for index, row in enumerate(rows):
        if not (row["Count"] or index in counts):
            problem = f"The composition has no {row['Model']}. Add it, or take out its line."
            raise Invalid("models", problem, _EXAMPLE)
        if row["Count"] and counts.get(index, row["Count"]) != row["Count"]:
            both = f"{row['Count']} on its line, and {counts[index]} in the composition"
            raise Invalid("models", f"{row['Model']} is {both}.", _EXAMPLE)
    return [row | {"Count": counts.get(index, row["Count"])} for index, row in enumerate(rows)]
