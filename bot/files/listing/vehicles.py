"""A row of a vehicle listing."""

import re
from collections.abc import Iterator

from bot.files.listing import ammunition, armour, guns
from bot.files.listing.ammunition import Entry
from bot.files.listing.markup import Cell, Style, as_written, read_cell
from bot.files.listing.nations import Nationality
from bot.files.listing.row import Draft, NoUnit, Row, shown
from bot.rules.cells import write_cell
from bot.rules.duel.sheet.stats import NONE, read_gun
from bot.rules.duel.units.combatants import Gun
from bot.rules.duel.units.terms import SMOKES, VEHICLE_MGS, Ammo, Mount, Weapon

STATLESS = "Headings, and counters with no values"

_CLASS = re.compile(r"""[“"]?<i>([^<>]{0,12})</i>[”"]?""", re.IGNORECASE)
_MOUNT = rf"({'|'.join(Mount)})(?:-NT)?"
_GUN = rf"(?P<where>[TBR]?)(?:{guns.CALIBRE}|(?P<atr>ATR))"
_FLAMETHROWER = r"(?P<where>[TBS])F(?P<firepower>[0-9]{2})"
_MG = r"(?:[BC]|AA)?MG"
_FIREPOWER = (
    r"(?P<optional>Opt )?(?:(?P<firepower>[0-9]{1,2})(?:[×x](?P<guns>[2-4]))?|-)?"
    r"(?P<other> or [0-9]{1,2})? ?(?:\^\{(?P<more>[^{}]*)\})?"
)
_SHIFTED = ("gt", "ma", "rof_ife", "breakdown", "intensive_fire", "bmg", "cmg", "aamg", "sa")
_SUPPLIES = {"ammunition": "", "smoke_depletion": "s", "smoke_discharger": "sD"}
_TICK = "[•·xX]|yes"


def draft(row: Row, whose: Nationality) -> Draft:
    name, kind = _name(row)
    if name.startswith("Generic") or not any(row.peek(c).text for c in ("af", "ma", "size")):
        raise NoUnit(STATLESS)
    if row.has("ignore") and not row.peek("count").text:
        raise NoUnit("Marked ignore, and with no counter")
    _put_back(row)
    mgs, rate = _machine_guns(row), guns.rate(row)
    arms = _armament(row, mgs, rate)
    cells = {
        "Type": "vehicle",
        **arms,
        **armour.cells(row),
        **_supplies(row, whose, arms["Gun"]),
        "ROF": f"{rate.rof}{' white' * row.switch('multi_hits')}",
        "Mount": _mount(row, has_gun=arms["Gun"][0].isdigit()),
        "MG": "/".join(str(firepower or "-") for firepower in mgs.values()),
        "Size": guns.size(row, "size"),
        "CS": _survival(row),
        "Open-topped": write_cell(bool(row.want("ot", row.cell("ot"), _TICK, "Taken as closed."))),
        "Takes Passengers": write_cell("PP" in row.peek("transport").text),
    }
    if (former := row.take("cap")) is not None:
        row.note(f"It is drawn as captured (from {former}), so it has Case H and red numbers.")
        cells["Captured"] = "yes"
    gun, dates = cells["Gun"].partition(" ")[0], row.peek("dates").text
    is_ss = row.peek("piece").text.endswith("@ss") and "|" not in row.peek("piece").text
    return Draft(name, cells, kind, (gun, f"MG {cells['MG']}", dates, whose.name, "SS" * is_ss))


def _name(row: Row) -> tuple[str, str]:
    row.cell("name")
    marked = as_written(row.marked.get("name", ""))
    kind = match[1].strip() if (match := _CLASS.search(marked)) else ""
    if kind:
        row.leave(f"class {kind}")
    return read_cell(_CLASS.sub(" ", marked, count=1)).shown, kind


def _put_back(row: Row) -> None:
    """A row that lacks its empty `gt` has its MA there, and each cell after it one to the left."""
    if re.fullmatch(_MG, row.peek("gt").text) and not row.peek(_SHIFTED[-1]).text:
        texts = [row.marked.pop(column, "") for column in _SHIFTED]
        row.marked |= dict(zip(_SHIFTED[1:], texts, strict=False))
        row.note("Its MA is under gt, so the cells from there to aamg are read one to the right.")


def _machine_guns(row: Row) -> dict[Weapon, int]:
    listed = [row.cell(weapon.lower()) for weapon in VEHICLE_MGS]
    as_listed = "/".join(cell.text or "-" for cell in listed)
    if row.has("mgs"):
        brief = re.sub("(/-)+$", "", as_listed) if listed[2].text == "" else as_listed
        drawn = row.overridden("mgs", Cell("" if brief == "-" else brief.replace("×", "x")))
        parts = row.need("mgs", drawn, "([^/]*)/?([^/]*)/?([^/]*)", "three MGs at most").groups()
        listed = [Cell(part.strip()) for part in parts]
    return {mg: _firepower(row, mg, cell) for mg, cell in zip(VEHICLE_MGS, listed, strict=True)}


def _firepower(row: Row, weapon: Weapon, cell: Cell) -> int:
    if not (match := row.want(weapon.lower(), cell, _FIREPOWER, f"It has no {weapon}.")):
        return 0
    if match["optional"]:
        row.note(f"Its {weapon} is optional, {shown(cell)}, and is not fitted.")
        return 0
    firepower = int(match["firepower"] or 0) * int(match["guns"] or 1)
    if match["guns"] or match["other"]:
        row.note(f"Its {weapon} is {shown(cell)}. Taken as one of {firepower} FP.")
    if match["more"]:
        row.leave(f"a rear or side MG, {match['more']}")
    return firepower


def _armament(row: Row, mgs: dict[Weapon, int], rate: guns.Rate) -> dict[str, str]:
    is_drawn, main, second = row.has("ma"), row.cell("ma", "ma"), row.cell("sa", "sa")
    if is_drawn and main.text and not re.search("[0-9]|MG|ATR", main.text):
        row.leave(main.shown)  # A caption, where a gun would be drawn.
        main = Cell()
    breakdown, cells = guns.breakdown(row), {"Gun": NONE}
    no_more = bool(row.want("intensive_fire", row.cell("intensive_fire"), _TICK, "It may use it."))
    flame = next((each for each in (main, second) if re.fullmatch(_FLAMETHROWER, each.text)), None)
    if flame:
        is_its_own = breakdown.mark == "X"
        cells["Flamethrower"] = _flamethrower(row, flame, breakdown.number if is_its_own else None)
        breakdown = guns.Breakdown() if is_its_own else breakdown
    if second.text and second is not flame:
        row.note(f"Umpire gives a vehicle one gun, so its SA, {shown(second)}, is left out.")
    if re.fullmatch(_MG, main.text):
        cells["Gun"] = _main_mg(row, main.text, mgs)
    elif main.text and main is not flame:
        cells["Gun"] = _gun(row, main, rate, no_intensive_fire=no_more)
    if not cells["Gun"][0].isdigit():
        guns.leave_unused(row, rate.ife, no_intensive_fire=no_more)
    return cells | {"Breakdown": str(breakdown)}


def _flamethrower(row: Row, cell: Cell, fails_on: int | None) -> str:
    if cell.text.startswith("S"):
        row.note(f"Its flamethrowers are at the sides, {shown(cell)}. Taken as one in the bow.")
    if fails_on is None:
        row.note("The listing gives its flamethrower no X#. Taken as X12.")
    mount, reach = "T" if cell.text[0] == "T" else "B", 1 + (Style.UNDERLINE in cell.styles)
    return f"{mount}{cell.text[1:]} X{fails_on or 12} range {reach}"


def _main_mg(row: Row, named: str, mgs: dict[Weapon, int]) -> str:
    weapon = max(mgs, key=lambda mg: mgs[mg]) if named == "MG" else Weapon(named)
    if not mgs[weapon]:
        row.note(f"Its MA is the {named}, which is not fitted.")
        return NONE
    if named == "MG":
        row.note(f"The listing does not say which MG is its MA. Taken as the {weapon}.")
    if mgs[weapon] >= 4:
        row.note(f"The listing does not say if its {weapon} is of 12.7mm. Taken as smaller.")
    return weapon.value


def _gun(row: Row, cell: Cell, rate: guns.Rate, *, no_intensive_fire: bool) -> str:
    match = row.need("ma", cell, _GUN, "a gun, an MG or a flamethrower, such as T75L")
    if match["where"] == "R":
        row.note("Its MA faces the rear, and Umpire takes it to face the front: state any turn.")
    if match["atr"]:
        row.note("Its ATR fires only at vehicles here. Its 1 FP at men is left to the players.")
        return "ATR"
    reach = guns.reach(row)
    is_mortar = bool(reach and reach.least) and Style.OVERLINE in cell.styles
    if is_mortar:
        row.note("Its MA has a least range and no AP, so it is taken as a mortar.")
    return guns.written(
        row,
        cell,
        match,
        ife=rate.ife,
        reach=reach,
        is_mortar=is_mortar,
        no_intensive_fire=no_intensive_fire,
    )


def _supplies(row: Row, whose: Nationality, written: str) -> dict[str, str]:
    gun: Gun | None = read_gun(written, "ma")["gun"]
    entries, rounds = list(_entries(row)), []
    for each in (each for each in entries if each.ammo):
        if gun and not gun.is_atr and not _is_for_the_sa(row, each, gun):
            rounds.append(each)
        else:
            row.note(f"Its {each.ammo}, “{each.text}”, is taken not to be its MA's, and left out.")
    devices = ammunition.dispensers(row, (each for each in entries if not each.ammo))
    listed = ammunition.rounds(row, rounds, (whose.nation, gun)) if gun else NONE
    return {"Ammunition": listed, "Smoke dispenser": devices}


def _entries(row: Row) -> Iterator[Entry]:
    for column, bare in _SUPPLIES.items():
        cell = row.cell(column, "ammo") if column == "ammunition" else row.cell(column)
        if cell.footnoted and not cell.text:
            row.note(f"Its {column} is only in a Chapter H note.")
            cell = Cell("s" if bare == "s" else "")
        for piece in ammunition.pieces(cell):
            if entry := ammunition.entry(row, piece, bare):
                yield entry
            else:
                row.leave(f"{column} {piece.shown}")


def _is_for_the_sa(row: Row, entry: Entry, gun: Gun) -> bool:
    """Smoke, and HE that can run out, are the larger gun's."""
    second = re.fullmatch(_GUN, row.peek("sa").text)
    is_larger = bool(second and second["calibre"] and int(second["calibre"]) > gun.calibre)
    return is_larger and (
        entry.ammo in SMOKES or (entry.ammo is Ammo.HE and entry.text[2:3] != "^")
    )


def _mount(row: Row, *, has_gun: bool) -> str:
    cell = row.cell("gt", "mount", "gt")
    if has_gun and not cell.text:
        row.note("The listing gives no mount. Taken as NT.")
    return row.need("gt", cell, f"{_MOUNT}|", "a mount, such as ST")[1] or Mount.NT


def _survival(row: Row) -> str:
    cell = row.cell("cs")
    match = row.want("cs", cell, "([0-9]|1[0-2])(/[0-9])?", "Taken as 5.")
    if not cell.text:
        row.note("The listing gives no CS#. Taken as 5.")
    if match and match[2]:
        row.note(f"Its CS# is {shown(cell)}. Taken as the first.")
    if Style.ITALIC in cell.styles:
        row.leave("its CS# is for Passengers only")
    return f"{match[1] if match else 5}{'r' * (Style.BOLD in cell.styles)}"
