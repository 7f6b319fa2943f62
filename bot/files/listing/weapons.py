"""A row of an sw listing, and the weapons that men carry in any listing."""

import re
from collections.abc import Sequence

from bot.files.listing import guns
from bot.files.listing.ammunition import Entry
from bot.files.listing.markup import Cell
from bot.files.listing.nations import Nationality
from bot.files.listing.row import Draft, NoUnit, Row, shown
from bot.rules.duel.charts import support_weapons as chart
from bot.rules.duel.sheet.stats import NONE
from bot.rules.duel.shot.circumstances import Flag
from bot.rules.duel.units.armies import crews_of
from bot.rules.duel.units.counters import Kind
from bot.rules.duel.units.mortars import HEAVIEST, LightMortar, Reach
from bot.rules.duel.units.support import MACHINE_GUNS, USUAL
from bot.rules.duel.units.terms import SMOKES, Ammo
from bot.rules.errors import Invalid

_NO_WEAPON = "Backs of counters, dismantled weapons, radios and markers"
_COUNTER = (
    r"(?P<dm>dm)?(?P<kind>[LMH]MG|ATR|MTR|INF|RCL|FT|DC|PFk|PF|PSK|PIAT|BAZ)"
    r" ?(?P<model>(?<=BAZ)[0-9]{2}|(?<=BAZ )[0-9]{2})? ?(?P<maker>\([a-z]{1,2}\))?"
)
_GUNS = ("MTR", "INF", "RCL")
_CHARTED = {
    **{name: (each.firepower, len(each.to_hit) - 1) for name, each in chart.LAUNCHERS.items()},
    "FT": (chart.FT_FIREPOWER, 1),
    "DC": (chart.DC_FIREPOWER, 1),
}


def draft(row: Row, whose: Nationality, back: Row | None) -> Draft:
    """`back` is the next row, where a weapon's Repair Number is."""
    counter, value = row.cell("counter"), row.cell("value")
    is_whole = re.fullmatch(_COUNTER, counter.text) and not counter.text.startswith("dm")
    if not (row.peek("range").text or (value.text and is_whole)):
        raise NoUnit(_NO_WEAPON)
    match = row.need("counter", counter, _COUNTER, "a weapon that Umpire has rules for")
    kind, breakdown = match["kind"], guns.breakdown(row)
    (rof, ife), reach = guns.rate(row, "rof"), guns.reach(row)
    guns.leave_unused(row, ife)
    name = f"{whose.name} SW {counter.text}"
    if kind in _GUNS:
        return _gun(row, whose, match, value, rof, breakdown, reach, back)
    if kind == "ATR":
        return Draft(name, rifle(row, value, rof, breakdown, reach, _repair(row, back)))
    firepower = int(row.need("value", value, "[0-9]{1,2}", "its FP")[0])
    if reach is None or reach.least:
        raise Invalid("range", f"It must be a number of hexes, not {shown(row.peek('range'))}.")
    if kind not in MACHINE_GUNS:
        return Draft(name, _charted(row, match, (firepower, reach.most), rof, breakdown))
    if match["dm"]:
        row.note(f"A dismantled {kind} that can fire is taken as an LMG.")
    if ".50" in row.peek("overrides").text:
        row.note("It is a .50 cal, and is given an ordinary MG's To Kill number.")
    figures = f"{firepower}-{reach.most}"
    values = f"{figures} ROF{rof} {_plain(row, breakdown)} {_repair(row, back)}"
    cells = _stack(f"{Kind.LMG if match['dm'] else kind} {values}")
    return Draft(f"{name} {figures}", cells, details=(str(breakdown), f"ROF {rof}"))


def _gun(
    row: Row,
    whose: Nationality,
    counter: re.Match[str],
    value: Cell,
    rof: int,
    breakdown: guns.Breakdown,
    reach: Reach | None,
    back: Row | None,
) -> Draft:
    kind = counter["kind"]
    calibre = row.need("value", value, rf"\*?{guns.CALIBRE}", "a calibre, such as 50*")
    name = f"{whose.name} SW {calibre['calibre']}mm {counter[0]}"
    details = (f"range {reach}" if reach else "", str(breakdown), f"ROF {rof}")
    row.note("An sw listing gives no ammunition. The ordnance listing has it.")
    if kind == "MTR" and int(calibre["calibre"]) <= HEAVIEST:
        cells = light_mortar(row, calibre, rof, breakdown, reach, None)
        cells["Counters"] += f" {_repair(row, back)}"
        return Draft(name, cells, details=details)
    gun = guns.written(
        row, value, calibre, ife=0, reach=reach, is_mortar=kind == "MTR", no_intensive_fire=False
    )
    values = {"Gun": gun, "ROF": str(rof), "Breakdown": str(breakdown), "Ammunition": NONE}
    return Draft(name, crewed(row, whose, kind, is_carried=True) | values, details=details)


def crewed(row: Row, whose: Nationality, kind: str, *, is_carried: bool) -> dict[str, str]:
    """A Gun, with its nation's infantry crew."""
    cells = {"Type": "gun"}
    if kind == "RCL":
        row.note("Umpire has no recoilless rules (C12), so it fires as a Gun, with no backblast.")
    if is_carried:
        row.note("Umpire fires it as a Gun with its own crew, not emplaced and with no gunshield.")
        cells |= {"Emplaced": "no", "Gunshield": "no"}
    for crew in crews_of(whose.army)[:1] if whose.army else ():
        cells["Gun crew"] = "{}-{}-{} crew".format(*crew.figures)
    return cells


def light_mortar(
    row: Row,
    calibre: re.Match[str],
    rof: int,
    breakdown: guns.Breakdown,
    reach: Reach | None,
    entries: Sequence[Entry] | None,
) -> dict[str, str]:
    """`entries` is None for a listing that has no column for them."""
    size = int(calibre["calibre"])
    if size < 37 or calibre["fraction"] or reach is None:
        raise Invalid("caliber", f"A light mortar needs 37mm to {HEAVIEST}mm, and its range.")
    usual = LightMortar.usual(size)
    if calibre["barrel"] != usual.barrel:
        row.note(f"Umpire fires a {size}mm mortar as {size}{usual.barrel}, not as {calibre[0]}.")
    if entries == []:
        row.note("The listing gives it no special ammunition.")
    numbers = {} if entries is None else dict.fromkeys(SMOKES, 0)
    for entry in entries or ():
        if entry.ammo not in SMOKES or numbers[entry.ammo]:
            row.leave(entry.text)
            continue
        numbers[entry.ammo] = entry.steps[-1].number
        if any(step.since for step in entry.steps):
            row.note(f"Its {entry.ammo} is dated, “{entry.text}”, but it has it in any year.")
    rounds = " ".join(f"{'s' if a is Ammo.SMOKE else a}{number}" for a, number in numbers.items())
    return _stack(f"{size}mm mortar {reach} {rounds} ROF{rof} {_plain(row, breakdown)}")


def rifle(
    row: Row,
    value: Cell,
    rof: int,
    breakdown: guns.Breakdown,
    reach: Reach | None,
    repair: str = "",
) -> dict[str, str]:
    """An ATR. `value` is its FP in one listing, and its calibre in another."""
    match = row.need("value", value, r"(?P<heavy>20L)|(?P<fp>[0-9])|ATR|", "1, ATR or 20L")
    usual = USUAL[Kind.ATR]
    if reach is None:
        row.note(f"The listing gives no range. Taken as {usual.range}.")
    elif reach.least:
        row.leave(f"a least range of {reach.least}")
    if not match["fp"]:
        row.note(f"The listing gives no FP. Taken as {usual.firepower}.")
    figures = f"{match['fp'] or usual.firepower}-{reach.most if reach else usual.range}"
    cells = _stack(f"ATR {figures} ROF{rof} {_plain(row, breakdown)} {repair}")
    if match["heavy"]:
        row.note(f"It is a 20L. Name it before its crew, or say “{Flag.HEAVY_ATR}”, for that TK#.")
        return cells | {"State": Flag.HEAVY_ATR}
    return cells


def _charted(
    row: Row, counter: re.Match[str], figures: tuple[int, int], rof: int, breakdown: guns.Breakdown
) -> dict[str, str]:
    """A weapon whose numbers are those of Umpire's charts, but for its B# or X#."""
    name = " ".join(filter(None, (counter["kind"], counter["model"])))
    if name not in _CHARTED:
        raise Invalid("counter", f"Umpire has no To Hit table for a {name}.")
    if figures != _CHARTED[name]:
        listed, charted = ("{}-{}".format(*each) for each in (figures, _CHARTED[name]))
        row.note(f"It is listed as {listed}, and Umpire fires every {name} as {charted}.")
    if rof:
        row.leave(f"ROF {rof}")
    usual = "B" if name == Kind.PIAT else "X"
    if row.peek("breakdown").text and breakdown.mark != usual:
        row.note(f"Its {breakdown} is taken as {usual}{breakdown.number}, as for every {name}.")
    return _stack(f"{name} B{breakdown.number}" if row.peek("breakdown").text else name)


def _plain(row: Row, breakdown: guns.Breakdown) -> str:
    if breakdown.mark != "B":
        row.note(f"Its {breakdown} is taken as an ordinary B{breakdown.number}.")
    return f"B{breakdown.number}"


def _repair(row: Row, back: Row | None) -> str:
    is_its_back = back is not None and back.peek("counter").text == "Malf"
    cell = back.peek("repair") if back and is_its_back else Cell()
    if not cell.text:
        row.note("No Malf row follows with its Repair Number. Taken as the usual one.")
    match = row.want("repair", cell, "([1-5])/6?", "Taken as the usual Repair Number.")
    return f"R{match[1]}" if match else ""


def _stack(counter: str) -> dict[str, str]:
    return {"Type": "infantry", "Counters": counter}
