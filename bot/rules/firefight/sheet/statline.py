"""A unit typed out by hand, a line for each kind of model."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bot.rules.cells import is_blank, plain_marks
from bot.rules.errors import Checking, Invalid, every_fault, quoted
from bot.rules.firefight.sheet import codex_entry
from bot.rules.firefight.sheet.by_hand import NOT_OF_VEHICLES
from bot.rules.firefight.sheet.codex_entry import FACINGS, USUAL_HEADINGS, headings_in
from bot.rules.firefight.sheet.rows import read
from bot.rules.firefight.sheet.weapons.armoury import listed_gun
from bot.rules.firefight.sheet.weapons.kit import kit_apart
from bot.rules.firefight.sheet.weapons.lists import parse_weapons
from bot.rules.firefight.units.special_rules import parse_rules, split_outside_brackets
from bot.rules.firefight.units.squads import Squad
from bot.rules.firefight.units.unit_types import Role
from bot.rules.names import clean, fold, listed

EXAMPLE = "9 Marine WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv3+ with Boltgun"

_COLUMNS = {"bs": "BS", "t": "T", "w": "W", "i": "I", "ld": "Ld", "sv": "Sv", "inv": "Inv"}
_COLUMNS |= {"av": "Armour", "armour": "Armour", "armor": "Armour", "base": "Base"}
_COLUMNS |= {"ws": "WS", "s": "S", "a": "A", "capacity": "Capacity", "fp": "Fire points"}
_COLUMNS |= {"fire points": "Fire points"}
_NAMES = "|".join(sorted(_COLUMNS, key=len, reverse=True))
_STAT = re.compile(
    rf"(?i)(?<![^\s,:])(?:(?P<name>{_NAMES})[:= ]?(?P<value>n/a|[-0-9][^\s,]*)"
    r"|(?P<armour>[0-9]+/[0-9]+/[0-9]+)|(?P<save>[2-6]\+[^\s,]*))(?![^\s,])"
)
_HEAD = re.compile(
    r"(?:(?P<count>[0-9]+)(?: ?[x×])?(?: |$))?(?P<name>.*?)(?: [x×] ?(?P<times>[0-9]+))?"
)
_FACINGS = re.compile(r"(?i)\bF(?:ront)? ?([0-9]+),? S(?:ide)? ?([0-9]+),? R(?:ear)? ?([0-9]+)\b")
_BARE = re.compile(r"(?:[0-9]{1,2}(?:\(\+?[0-9]+\)|[+/][0-9]|\+\S*)?|-)\**")
"""A value in a codex's row, where it has no name beside it."""
_NEXT_HEAD = re.compile(r"(?i)(?:,? and|,| [&+]) (?=[0-9])")
_OF_THE_UNIT = ("Role", "Capacity", "Fire points")
_ENOUGH = ({"BS", "T", "I", "Ld"}, {"BS", "Armour"})
"""A line with these is whole, and takes nothing from the line above."""


def _refuse(problem: str) -> Invalid:
    return Invalid("models", problem, EXAMPLE)


def _stats(text: str, checking: Checking) -> dict[str, str]:
    row: dict[str, str] = {}
    with checking():
        for stat in _STAT.finditer(text):
            if stat["armour"]:
                column, value = "Armour", stat["armour"]
            elif value := stat["save"]:
                column = "Inv" if value[1:] == "++" else "Sv"
            else:
                column, value = _COLUMNS.get(stat["name"].lower(), stat["name"]), stat["value"]
            if column in row or column not in _COLUMNS.values():
                raise _refuse(f"{quoted(stat[0])} is a second {column} on one line.")
            row[column] = value
        for column in NOT_OF_VEHICLES if "Armour" in row else ():
            if not is_blank(row.get(column, "")):
                raise _refuse(f"A vehicle has no {column}. Take it out.")
        if stray := clean(re.sub(r"[,:]", " ", _STAT.sub("", text))):
            advice = "Weapons come after the word “with”."
            raise _refuse(f"I cannot read {quoted(stray)} as a stat. {advice}")
    return row


def _headed(body: str, headings: Sequence[str]) -> str:
    """A codex's row, with each value after its heading."""
    words = body.split()
    marks = "".join("v" if _BARE.fullmatch(word) else " " for word in words)
    run = max(re.finditer("v+", marks), key=lambda run: len(run[0]), default=None)
    if run is None or len(run[0]) <= len(FACINGS) < len(headings):
        return body
    start, end = run.span()
    start += start == 0 and end == len(headings) + 1  # A count with no name after it.
    if end - start != len(headings):
        if len(run[0]) < len(FACINGS):
            return body
        wanted = f"{len(headings)}: {' '.join(headings)}"
        raise _refuse(f"{quoted(body)} has {end - start} values, and I expect {wanted}.")
    named = " ".join(map("".join, zip(headings, words[start:end], strict=True)))
    return " ".join((*words[:start], named, *words[end:]))


def _head(text: str) -> dict[str, str]:
    head = _HEAD.fullmatch(text)
    assert head
    if head["count"] and head["times"]:
        raise _refuse(f"{quoted(text)} has two counts.")
    if ":" in text or re.search(r"(?<!\S)[0-9]+\+? (?:[0-9]|p(?:oin)?ts)", head["name"]):
        raise _refuse(f"I cannot read {quoted(text)} as a number of models and their name.")
    return {"Model": head["name"], "Count": head["count"] or head["times"] or ""}


def _rows(lines: Sequence[str], checking: Checking) -> Iterator[dict[str, str]]:
    """A row has Weapons only if its line names some."""
    headings: Sequence[str] = USUAL_HEADINGS
    above: dict[str, str] = {}
    for line in lines:
        if found := headings_in(line):
            headings = found
            continue
        body, *own = re.split(r"(?i) with | w/|;", line, maxsplit=1)
        with checking():
            body = _FACINGS.sub(r"\1/\2/\3", _headed(body, headings))
            start = first.start() if (first := _STAT.search(body)) else len(body)
            stats = _stats(body[start:], checking)
            if not (stats or above):
                raise _refuse(f"{quoted(line)} has no stats.")
            above = stats if any(stats.keys() >= whole for whole in _ENOUGH) else above | stats
            for head in map(_head, _NEXT_HEAD.split(body[:start].strip(" :,-"))):
                if not (stats or own) and listed_gun(head["Model"]):
                    meant = f"{head['Count'] or 1} Gunner with {head['Model']}"
                    raise Invalid("models", f"{quoted(line)} is a weapon, not a model.", meant)
                yield above | head | ({"Weapons": own[0]} if own else {})


def _role_apart(rules: str) -> tuple[str, str]:
    """The form has no room for a battlefield role, so that is typed among the rules."""
    pieces = split_outside_brackets(rules, "[,;\n]")
    roles = [piece for piece in pieces if fold(piece) in map(fold, Role)]
    if len(set(map(fold, roles))) > 1:
        raise Invalid("rules", f"A unit has one battlefield role, not {listed(roles)}.", "Troops")
    return (roles[0], ", ".join(p for p in pieces if p not in roles)) if roles else ("", rules)


def _equipped(row: Mapping[str, str], weapons: str, rules: str) -> dict[str, str]:
    weapons, rules = kit_apart(row.get("Weapons", weapons), rules)
    return {**row, "Weapons": weapons, "Rules": rules}


def read_statlines(name: str, models: str, weapons: str = "", rules: str = "") -> Squad:
    """A line has the stats that it lacks from the line above; one with no weapons has `weapons`."""
    entry = codex_entry.sorted_out(filter(None, map(clean, plain_marks(models).splitlines())))
    if all(map(headings_in, entry.lines)):
        raise _refuse("Give a line for each kind of model.")
    weapons = "; ".join(filter(None, (entry.under(codex_entry.WEAPONS), weapons)))
    with every_fault() as checking:
        role = ""
        with checking():
            role, rules = _role_apart(f"{rules};{entry.under(codex_entry.RULES)}")
        rows = list(_rows(entry.lines, checking))
        with checking():
            if rows and (composition := entry.under(codex_entry.COMPOSITION)):
                rows = codex_entry.composed(rows, composition)
        with checking():
            if rows and clean(weapons) and all("Weapons" in row for row in rows):
                problem = f"Every line names its own weapons, so nobody has {quoted(weapons)}."
                raise Invalid("weapons", f"{problem} Add them to the lines, or clear this.")
        if rows:
            rows = [_equipped(row, weapons, rules) for row in rows]
            rows[0]["Role"] = role
            rows[-1] |= {c: entry.under(c) for c in _OF_THE_UNIT if entry.under(c)}
            squad = read(name, rows)
        else:
            with checking():
                parse_weapons(kit_apart(weapons, rules)[0])
            parse_rules(rules)
    return squad
