"""A spreadsheet's row as players write it: `20 Boyz`, `9x Bolter, 1x Flamer`, Front, Side, Rear."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from bot.rules.cells import is_blank, parse_number
from bot.rules.errors import Invalid, quoted
from bot.rules.firefight.sheet import stats
from bot.rules.firefight.sheet.weapons.kit import kit_apart
from bot.rules.firefight.sheet.weapons.lists import entries_in, parse_weapons
from bot.rules.firefight.units.squads import MOST_MODELS
from bot.rules.firefight.units.weapons import Type, mounts
from bot.rules.names import listed
from bot.rules.sheet import ByHand, Column, Row

_FACINGS = (
    Column("Front", "A vehicle's front armour", "11", ("Front armour", "Front armor")),
    Column("Side armour", "Its side armour", "11", ("Side armor",)),
    Column("Rear", "Its rear armour", "10", ("Rear armour", "Rear armor")),
)
_OF_A_WEAPON = (Column("Range", "A weapon's range", '24"'), Column("AP", "A weapon's AP", "5"))
_FOR_BATTLES: dict[str, Callable[[str, str], object]] = {
    **dict.fromkeys(("WS", "S", "A"), stats.parse_in_melee),
    **dict.fromkeys(("Capacity", "Fire points"), stats.parse_seats),
    "Role": stats.parse_role,
}
NOT_OF_VEHICLES = ("W", "Ld")
_COUNTED = re.compile(r"([1-9][0-9]?) ?[x×]? ([^\W\d].*)")


def as_meant(unit: str, row: Row) -> tuple[list[Row], list[str]]:
    cells = dict(row)
    guesses = [*_fold_in(cells), *without_unreadable(cells)]
    if "Weapons" not in cells:
        guesses.append("There is no Weapons column. Taken as unarmed.")
    else:
        cells["Weapons"], rules = kit_apart(cells["Weapons"], cells.get("Rules", ""))
        cells |= {"Rules": rules} if rules else {}
    who = cells.get("Model") or unit
    is_vehicle = not is_blank(cells.get("Armour", ""))
    for column in NOT_OF_VEHICLES if is_vehicle else ():
        if not is_blank(text := cells.get(column, "")):
            guesses.append(f"Not read: {column} {quoted(text)}, which no vehicle has.")
    if not cells.get("Count", "").strip():
        if counted := _COUNTED.fullmatch(who):
            cells["Count"], cells["Model"] = counted.groups()
            guesses.append(f"{quoted(who)} is taken as {counted[1]} models.")
        elif not is_vehicle:
            guesses.append(f"No Count is given for {who}. Taken as 1.")
    rows: list[Row] = [cells]
    with suppress(Invalid):  # The sheet will name the cell at fault.
        count = parse_number(cells.get("Count", ""), "Count", 2, MOST_MODELS)
        if not is_vehicle:
            rows = list(_shared_out(cells, count)) or rows
            if len(rows) > 1:
                guesses.append(f"The guns of {who} are shared out, one each.")
            else:
                guesses += _overloaded(who, rows[0], count)
    return rows, guesses


def _fold_in(cells: dict[str, str]) -> Iterator[str]:
    """Take out the columns that the sheet does not have, and say which could not be used."""
    facings = [cells.pop(column.name, "") for column in _FACINGS]
    if not all(map(is_blank, facings)):
        armour = "/".join(facings)
        if is_blank(cells.get("Armour", "")):
            cells["Armour"] = armour
        elif cells["Armour"] != armour:
            yield f"Not read: {quoted(armour)} by facing, since Armour is given too."
    profile = {column.name: cells.pop(column.name, "") for column in _OF_A_WEAPON}
    if not all(map(is_blank, profile.values())):
        if "WS" not in cells:
            profile["S"] = cells.pop("S", "")  # Beside Range and AP, it is the weapon's.
        unread = (f"{name} {quoted(text)}" for name, text in profile.items() if not is_blank(text))
        yield f"Not read: {listed(unread)}. Put a profile in brackets after its weapon."


def without_unreadable(cells: dict[str, str]) -> list[str]:
    """Blank each cell that no firefight needs and that cannot be read, and say which."""
    guesses = []
    for column, parse in _FOR_BATTLES.items():
        try:
            parse(cells.get(column, ""), column)
        except Invalid:
            guesses.append(f"{column} {quoted(cells.pop(column))} cannot be read, so is left out.")
    return guesses


def _shared_out(row: Row, count: int) -> Iterator[Row]:
    """Where the numbers before the guns add up to the models, each has one."""
    entries = entries_in(row.get("Weapons", ""))
    is_played = any(row.get(column) for column in ("Lost", "Damage", "Positions", "Consolidate"))
    if 1 < len(entries) < count == sum(number for number, _ in entries) and not is_played:
        for index, (number, gun) in enumerate(entries):
            model = row.get("Model", "") if index == 0 else gun.partition("(")[0]
            yield {**row, "Model": model, "Count": str(number), "Weapons": gun}


def _overloaded(who: str, row: Row, count: int) -> list[str]:
    if "multi-tracker" in row.get("Rules", "").casefold():
        return []
    weapons = parse_weapons(row.get("Weapons", ""))
    guns = [weapons[mount[0]] for mount in mounts(weapons)]
    names = [gun.name for gun in guns if gun.type not in (Type.PISTOL, Type.MELEE)]
    advice = "If only some carry one, give those a row of their own."
    guess = f"Each of {count} {who} has {len(names)} guns: {listed(dict.fromkeys(names))}. {advice}"
    return [guess] if len(names) > 1 else []


BY_HAND = ByHand(as_meant, (*_FACINGS, *_OF_A_WEAPON))
