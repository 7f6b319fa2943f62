"""A unit typed out by hand, a line for each kind of model."""

import re

from bot.rules.errors import Checking, Invalid, every_fault, quoted
from bot.rules.firefight.sheet.armoury import parse_weapons
from bot.rules.firefight.sheet.rows import read
from bot.rules.firefight.units.special_rules import parse_rules, split_outside_brackets
from bot.rules.firefight.units.squads import Squad
from bot.rules.firefight.units.unit_types import Role
from bot.rules.names import clean, fold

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
_BARE = re.compile(r"(?<!\S)" + r"([0-9]{1,2}(?:\([0-9]\))?) " * 8 + r"([2-6]\+\S*|-)(?!\S)")
"""A codex's row, with no headings."""
_HEADED = r"WS\1 BS\2 S\3 T\4 W\5 I\6 A\7 Ld\8 Sv\9"


def _check_all_stats(text: str) -> None:
    if stray := clean(re.sub(r"[,:]", " ", _STAT.sub("", text))):
        problem = f"I cannot read {quoted(stray)} as a stat. Weapons come after the word “with”."
        raise Invalid("models", problem, EXAMPLE)


def _stats(text: str) -> dict[str, str]:
    row = {}
    for stat in _STAT.finditer(text):
        if stat["armour"]:
            row["Armour"] = stat["armour"]
        elif stat["save"]:
            row["Inv" if stat["save"].endswith("++") and "Sv" in row else "Sv"] = stat["save"]
        elif column := _COLUMNS.get(stat["name"].casefold()):
            row[column] = stat["value"]
    return row


def _role_apart(rules: str) -> tuple[str, str]:
    """The form has no room for a battlefield role, so that is typed among the rules."""
    pieces = split_outside_brackets(rules, "[,;\n]")
    roles = [piece for piece in pieces if fold(piece) in map(fold, Role)]
    return (roles[-1], ", ".join(p for p in pieces if p not in roles)) if roles else ("", rules)


def read_statlines(name: str, models: str, weapons: str = "", rules: str = "") -> Squad:
    """A line with no stats has those of the line above; one with no weapons has `weapons`."""
    if not clean(models):
        raise Invalid("models", "Give a line for each kind of model.", EXAMPLE)
    role, rules = _role_apart(rules)
    with every_fault() as checking:
        if rows := _rows(models, weapons, rules, checking):
            squad = read(name, [rows[0] | {"Role": role}, *rows[1:]])
        else:
            with checking():
                parse_weapons(weapons)
            parse_rules(rules)
    return squad


def _rows(models: str, weapons: str, rules: str, checking: Checking) -> list[dict[str, str]]:
    rows: list[dict[str, str]] = []
    stats: dict[str, str] = {}
    for line in filter(None, map(clean, models.splitlines())):
        body, *own = re.split(r"(?i) with |;", line, maxsplit=1)
        body = _BARE.sub(_HEADED, _FACINGS.sub(r"\1/\2/\3", body))
        first = _STAT.search(body)
        with checking():
            if first:
                stats = _stats(body[first.start() :])
                _check_all_stats(body[first.start() :])
            elif not stats:
                raise Invalid("models", f"{quoted(line)} has no stats.", EXAMPLE)
        if not (first or stats):
            continue
        head = _HEAD.fullmatch(body[: first.start() if first else None].strip(" :,-"))
        assert head
        row = {
            "Model": head["name"],
            "Count": head["count"] or head["times"] or "1",
            "Rules": rules,
        }
        rows.append(stats | row | {"Weapons": own[0] if own else weapons})
    return rows
