"""A gun's calibre, ROF, B# and range, which every listing that has guns writes alike."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.files.listing.markup import Cell, Style
from bot.files.listing.row import Row, shown
from bot.rules.duel.shot import ordnance
from bot.rules.duel.units.combatants import Armed
from bot.rules.duel.units.mortars import Reach
from bot.rules.duel.units.terms import SMOKES, Ammo
from bot.rules.errors import Invalid
from bot.rules.names import listed

CALIBRE = r"(?P<calibre>[0-9]{1,3})(?P<fraction>[.,][0-9]{1,2})?(?:mm)?(?P<barrel>\*|LL|L|)"
_SMALLEST = 12
_RATE = r"(?P<rof>[0-4])?\*?(?P<other> or [0-4]| \(or [0-4]\))? ?(?:\((?P<ife>[0-9]{1,2})\))?"
_BREAKDOWN = r"\*?(?:B/(?=X))?(?P<mark>[BX]?)(?P<number>[4-9]|1[0-2])(?P<when>\^[0-9+{}]{1,6})?"
_RANGE = (
    r"\[?(?:(?P<least>[0-9]{1,2})-|(?P<near>\([0-9]{1,2}\))-)?(?P<most>[0-9]{1,3})\]?(?:TH)?"
    r"(?P<when>\^\{[0-9+]{1,2}\})?"
)


class Rate(NamedTuple):
    rof: int
    ife: int


class Breakdown(NamedTuple):
    number: int = 12
    mark: str = "B"

    def __str__(self) -> str:
        return f"B{self.number} circled" if self.mark == "circled" else f"{self.mark}{self.number}"


def written(
    row: Row,
    cell: Cell,
    calibre: re.Match[str],
    *,
    ife: int,
    reach: Reach | None,
    is_mortar: bool,
    no_intensive_fire: bool,
) -> str:
    """As the sheet's Gun. `calibre` is the cell's match of `CALIBRE`."""
    if int(calibre["calibre"]) < _SMALLEST:
        raise Invalid("caliber", f"Umpire has no Gun as small as {shown(cell)}.")
    if calibre["fraction"]:
        row.note(f"Its calibre, {shown(cell)}, is kept as {calibre['calibre']}.")
    words = {
        f"({ife})": ife,
        "MTR": is_mortar,
        f"[{reach}]": reach,
        "no AP": Style.OVERLINE in cell.styles and not is_mortar,
        "no HE": Style.UNDERLINE in cell.styles,
        "no IF": no_intensive_fire,
    }
    size = f"{calibre['calibre']}{calibre['barrel']}"
    return " ".join([size, *(word for word, applies in words.items() if applies)])


def rate(row: Row, column: str = "rof_ife") -> Rate:
    cell = row.cell(column)
    cell = cell._replace(text=cell.text.replace("[*]", "*"))
    match = row.need(column, cell, _RATE, "a ROF and any IFE, such as 2 (4)")
    if match["other"] and not row.has("rof"):
        row.note(f"Its ROF is {shown(cell)}. Taken as the first.")
    rof = row.overridden("rof", Cell(match["rof"] or ""))
    ife = row.overridden("ife", Cell(match["ife"] or ""))
    return Rate(
        int(row.need("rof", rof, "([0-4]?)", "a ROF")[1] or 0),
        int(row.need("ife", ife, r"\(?([0-9]{0,2})\)?", "an IFE")[1] or 0),
    )


def leave_unused(row: Row, ife: int, *, no_intensive_fire: bool = False) -> None:
    """What only a gun can have, of a weapon that is not one."""
    if ife:
        row.leave(f"IFE {ife}")
    if no_intensive_fire:
        row.leave("no IF")


def breakdown(row: Row, cell: Cell | None = None) -> Breakdown:
    cell = row.cell("breakdown", "mb", "brk") if cell is None else cell
    if not (match := row.want("breakdown", cell, _BREAKDOWN, "Taken as B12.")):
        return Breakdown()
    if match["when"] or cell.text.startswith("*"):
        row.note(f"Its B#, {shown(cell)}, has a condition. It is applied always.")
    if Style.BOLD in cell.styles and match["mark"] != "X":
        row.leave("a red B#")
    mark = "circled" if Style.ITALIC in cell.styles else match["mark"] or "B"
    return Breakdown(int(match["number"]), mark)


def reach(row: Row) -> Reach | None:
    cell = row.cell("range", "range")
    cell = cell._replace(text=cell.text.replace("[*]", ""))
    if not (match := row.want("range", cell, _RANGE, "It is given no limit of range.")):
        return None
    if match["near"] or match["when"]:
        row.note(f"Its range, {shown(cell)}, has a condition that is not applied.")
    return Reach(int(match["least"] or 0), int(match["most"]))


def size(row: Row, column: str) -> str:
    cell = row.cell(column, "size")
    if not cell.text:
        row.note("The listing gives no target size. Taken as 0.")
    return row.need(column, cell, "([-+]?[0-9])?", "a target size, such as +1")[0] or "0"


def gaps(unit: Armed) -> Iterator[str]:
    """The rounds that it carries and cannot fire, for want of a number."""
    if unit.gun is None:
        return
    solid = [] if ordnance.is_squeeze_bore(unit) else ordnance.unlimited(unit)
    carried = {*(ammo for ammo in solid if ammo is Ammo.AP), *(r.ammo for r in unit.rounds)}
    killing = (ammo for ammo in Ammo if ammo in carried - {*SMOKES, Ammo.CANISTER})
    if missing := [ammo for ammo in killing if ordnance.basic_to_kill(unit, ammo) is None]:
        yield f"Umpire's chart has no To Kill number for the {listed(missing)} of a {unit.gun}."
