"""From the names and options of a command to the firefight that they describe."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from bot.rules.errors import Illegal, Invalid, Refusal
from bot.rules.firefight.declarations.aims import check_range
from bot.rules.firefight.declarations.words import parse_cover
from bot.rules.firefight.fight import muster
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.measures import write_inches
from bot.rules.firefight.targeting.situation import Camp, Situation
from bot.rules.firefight.targeting.survey import footprints
from bot.rules.firefight.units.squads import Facing, Squad, State
from bot.rules.names import listed, numbered
from bot.table.card import player
from bot.table.state.documents import Seat
from bot.table.table import Table
from cogs.firefight import battlefield

EXAMPLE = "Tactical Squad, Rhino vs Shoota Boyz"
_AND = re.compile(" and ")
_VERSUS = re.compile(r"(?i)(?:^| )(?:vs?\.?|versus|against)(?: |$)")


class Conditions(NamedTuple):
    """What a command says of every unit. The card can then change it unit by unit."""

    range: float | None = None
    cover: str | None = None
    facing: Facing | None = None
    covers: int | None = None

    def on(self, situation: Situation, known: Sequence[Squad] = ()) -> Situation:
        """`cover` may also name the `known` units, which are in other firefights."""
        if situation.on_map and (self.range is not None or self.facing):
            option = "facing" if self.facing else "range"
            problem = f"On the map Umpire measures the {option}. To give your own, name the units."
            raise Invalid(option, problem, f"units:{EXAMPLE}")
        ids = {unit.id for unit in situation.units}
        stated = parse_cover(self.cover or "", known or situation.units)
        measured = situation.but(
            range=situation.range if self.range is None else self.range,
            facing=self.facing or situation.facing,
            covers=situation.covers if self.covers is None else self.covers,
        )
        return measured.with_cover(cover for cover in stated if cover.target in ids)


def _name_lists(table: Table, text: str) -> list[list[str]]:
    """One list, or more if the players wrote `vs` between them."""
    lists: list[list[str]] = [[]]

    def parts(name: str, separator: re.Pattern[str]) -> list[str]:
        is_whole = table.roster.named(name) or table.libraries.unit(FIREFIGHTS, name)
        return [name] if is_whole else separator.split(name)

    for name in table.roster.split(text):
        first, *rest = ([n for n in parts(side, _AND) if n] for side in parts(name, _VERSUS))
        lists[-1] += first
        lists += rest
    if sum(map(len, lists)) < 2 or not all(lists):
        raise Invalid("units", "Name at least one unit of each of two sides.", EXAMPLE)
    return lists


def _lend(table: Table, lists: list[list[Squad]], opponent: Seat) -> list[list[Squad]]:
    """The opponent gets the library units beside their own, or else those facing the caller."""

    def leaning(units: list[Squad]) -> int:
        owners = {table.roster.holding(unit).owner for unit in units if unit.id > 0}
        if (opponent in owners) == (table.author in owners):
            return 0
        return 1 if opponent in owners else -1

    theirs = max(reversed(lists), key=leaning)
    return [
        [
            table.roster.borrow(FIREFIGHTS, u, opponent) if own is theirs and u.id < 0 else u
            for u in own
        ]
        for own in lists
    ]


def _told_apart(lists: list[list[Squad]]) -> list[list[Squad]]:
    """The same library unit may be named twice, but not a roster unit."""
    seen: list[Squad] = []
    for unit in (unit for units in lists for unit in units):
        if unit.id > 0 and unit in seen:
            raise Invalid("units", f"{unit.name} is named twice.", EXAMPLE)
        seen.append(unit)
    taken = {unit.name for unit in seen if unit.id > 0}

    def named(unit: Squad) -> Squad:
        names = chain([unit.name], numbered(unit.name, 2))
        taken.add(name := unit.name if unit.id > 0 else next(n for n in names if n not in taken))
        return unit.but(name=name)

    return [[named(unit) for unit in units] for units in lists]


def _by_side(units: Sequence[Squad]) -> list[list[Squad]]:
    sides = list(dict.fromkeys(unit.side for unit in units))
    if len(sides) == 1:
        problem = f"These units are all on one side, {sides[0]}. Put vs between the sides."
        raise Invalid("units", problem, EXAMPLE)
    return [[unit for unit in units if unit.side == side] for side in sides]


def _found(table: Table, names: Sequence[str]) -> list[Squad]:
    """A character who is named beside his unit is in it already."""
    named = [table.roster.find_or_borrow(FIREFIGHTS, name, "units") for name in names]
    ids, wholes = {unit.id for unit in named}, [battlefield.whole(table, unit) for unit in named]
    return [w for unit, w in zip(named, wholes, strict=True) if w.id == unit.id or w.id not in ids]


def named_camps(table: Table, text: str, opponent: Seat | None = None) -> tuple[Camp, ...]:
    lists = [_found(table, names) for names in _name_lists(table, text)]
    if len(lists) == 1 and len(lists[0]) == 2:
        # Two units are enemies, unless the players have put them on one side by name.
        one, other = lists[0]
        if one.side != other.side or one.side == player(table.roster.holding(one).owner):
            lists = [[one], [other]]
    lists = _told_apart(_lend(table, lists, opponent) if opponent else lists)
    return muster.camps_of(*(_by_side(lists[0]) if len(lists) == 1 else lists))


def declared(table: Table, camps: Sequence[Camp], conditions: Conditions) -> Situation:
    check_range(conditions.range)
    situation = muster.declared(camps, battlefield.squads(table), table.settings.of(FIREFIGHTS))
    named = [unit for camp in camps for unit in camp.units]
    return conditions.on(situation, named).but(turn=table.turns.side)


def on_the_map(table: Table, conditions: Conditions) -> list[Situation | Refusal]:
    """Each firefight on the map, or why it cannot be fought."""
    roster, terrain = battlefield.squads(table), battlefield.terrain(table)
    fights = muster.find_firefights(roster)
    if not fights:
        raise Illegal(f"{_why_none(roster)} {_hidden_on_the_map(table)}".strip())
    found: list[Situation | Refusal] = []
    for units in fights:
        try:
            muster.check_size(units)
            situation = muster.measured(units, roster, table.settings.of(FIREFIGHTS), terrain)
        except Illegal as refusal:
            found.append(refusal)
        else:
            found.append(conditions.on(situation, roster).but(turn=table.turns.side))
    return found


def _why_none(roster: Sequence[Squad]) -> str:
    placed = footprints(roster)
    if not placed:
        return (
            f"No units are on the map. Name them, as in /firefight start units:{EXAMPLE}, "
            "or stand them on it with /firefight place."
        )
    if len({each.unit.side for each in placed}) == 1:
        return "Every unit on the map is on one side. /roster edit changes a unit's Side."
    reasons = ['No firefight: no two enemy units that may fight are within 6".']
    if nearest := muster.nearest_enemies([unit for unit in roster if not muster.why_out(unit)]):
        distance, one, other = nearest
        apart = write_inches(distance) if distance >= 6.05 else 'just over 6"'
        reasons.append(f"The nearest are {one.name} and {other.name}, {apart} apart.")
    out = [f"{each.unit.name} {why}." for each in placed if (why := muster.why_out(each.unit))]
    if any(State.FOUGHT in each.unit.states for each in placed):
        reasons.append("/table next ends the phase.")
    return " ".join(reasons + out[:8])


def _hidden_on_the_map(table: Table) -> str:
    """Only for a refusal, which is private."""
    seen = table.roster.labels().values()
    names = listed(
        h.unit.name for h in seen if h.hidden and isinstance(h.unit, Squad) and h.unit.on_map
    )
    advice = "/roster edit field:Hidden value:no reveals a unit."
    return f"Hidden, and so left out: {names}. {advice}" if names else ""


def situation_of(table: Table, firer: str, target: str, stated: Conditions) -> Situation:
    """If both units are on the map, it is measured unless a range or a facing is given."""
    first, second = (
        battlefield.whole(table, table.roster.find_or_borrow(FIREFIGHTS, name, option))
        for name, option in ((firer, "firer"), (target, "target"))
    )
    roster, settings = battlefield.squads(table), table.settings.of(FIREFIGHTS)
    terrain = battlefield.terrain(table)
    measure = stated.range is None and stated.facing is None
    return stated.on(
        muster.volley_between(first, second, roster, settings, terrain, measure=measure)
    )
