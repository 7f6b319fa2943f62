"""A vehicle's or a Gun's printed values, as a counter shows them."""

import re

from bot.rules.cells import is_blank, one_of, parse_number, plain_minus, unreadable
from bot.rules.duel.charts import depletion
from bot.rules.duel.settings import Date, read_date
from bot.rules.duel.units.combatants import (
    MOUNTED_ATR,
    Armed,
    Armour,
    Gun,
    Leader,
    Owed,
    Round,
    Vehicle,
)
from bot.rules.duel.units.mortars import Reach
from bot.rules.duel.units.terms import Ammo, Aspect, Nation, Weapon
from bot.rules.errors import Invalid, quoted
from bot.rules.names import clean, fold, listed
from bot.rules.sheet import Fields

NONE = "none"
ARMOUR_STEPS = (0, 1, 2, 3, 4, 6, 8, 11, 14, 18, 26)  # D1.6
_SIZES = {"verylarge": -2, "large": -1, "average": 0, "small": 1, "verysmall": 2}
_NATIONS = {
    Nation.US: "US, USA, American, U.S",
    Nation.GERMAN: "Germany",
    Nation.BRITISH: "UK, Britain, Commonwealth",
    Nation.RUSSIAN: "Soviet, Russia, USSR",
    Nation.MINOR: "Allied Minor, Axis Minor",
}
_LETTERS = {"A": Ammo.APCR, "D": Ammo.APDS, "H": Ammo.HEAT, "S": Ammo.SMOKE, "C": Ammo.CANISTER}
HEX = re.compile(r"[0-9]{0,2}[A-Z]{1,3}[0-9]{1,2}", re.IGNORECASE)
_GUN = re.compile(
    r"(?P<calibre>[0-9]{2,3})(?:\.0+)?(?:MM)?(?P<barrel>\*|LL|L|)(?:\((?P<ife>1?[0-9]|2[0-4])\))?"
    r"(?P<mortar>MTR|MORTAR)?(?:\[(?P<least>[0-9]{1,2})-(?P<most>[0-9]{1,3})\])?"
    r"(?P<bars>(?:,?NO(?:AP|HE|IF))*)"
)
_BARS = {"no AP": "no_ap", "no HE": "no_he", "no IF": "no_intensive_fire"}
_ROUND = re.compile(r"(?P<ammo>[a-z]+) ?(?P<number>[0-9]{1,2})(?: ?\((?P<date>[^()]+)\))?")


def read_nation(text: str, option: str) -> Nation | None:
    for nation, others in _NATIONS.items():
        if fold(text) in map(fold, others.split(", ")):
            return nation
    return None if is_blank(text) else one_of(text, option, Nation)


def read_gun(text: str, option: str) -> Fields:
    """`75LL`, `20L (6)`, `81* MTR [2-60]`, `150* no AP no IF`; or `ATR`, `AAMG`, `AAMG 12.7`."""
    value = clean(text).upper().replace(" ", "")
    fields: Fields = {"gun": None, "main_mg": None, "half_inch": False}
    if match := re.fullmatch(r"([BC]MG|AAMG)(\(?12\.7\)?)?", value):
        return fields | {"main_mg": Weapon(match[1]), "half_inch": bool(match[2])}
    if value == "ATR":
        return fields | {"gun": MOUNTED_ATR}
    if (match := _GUN.fullmatch(value)) and 12 <= int(match["calibre"]) <= 400:
        reach = Reach(int(match["least"]), int(match["most"])) if match["most"] else None
        if reach and reach.least > reach.most:
            raise Invalid(option, "Give the least range first.", "81* MTR [2-60]")
        printed = {"ife": match["ife"] or 0, "is_mortar": bool(match["mortar"]), "reach": reach}
        printed |= {field: fold(bar) in fold(match["bars"]) for bar, field in _BARS.items()}
        return fields | {
            "gun": Gun.model_validate(
                {"calibre": match["calibre"], "barrel": match["barrel"], **printed}
            )
        }
    if is_blank(text):
        return fields
    raise unreadable(text, option, "a calibre and barrel, an MG, or none", "75L")


def write_gun(unit: Armed) -> str:
    if isinstance(unit, Vehicle) and unit.main_mg:
        return f"{unit.main_mg} 12.7" if unit.half_inch else unit.main_mg.value
    if (gun := unit.gun) is None:
        return NONE
    if gun.is_atr:
        return str(gun)
    notes = (gun.ife and f"({gun.ife})", gun.is_mortar and "MTR", gun.reach and f"[{gun.reach}]")
    bars = (bar for bar, field in _BARS.items() if getattr(gun, field))
    return " ".join([str(gun), *(note for note in notes if isinstance(note, str)), *bars])


def read_rof(text: str, option: str) -> Fields:
    """`1`, or `1 white`."""
    number, white = re.subn(r"\(?white\)?", "", text, flags=re.IGNORECASE)
    rof = 0 if is_blank(number) else parse_number(number, option, 0, 4)
    return {"rof": rof, "white_rof": bool(white)}


def read_breakdown(text: str, option: str) -> Fields:
    """`12`, `B11`, `X11` or `11 circled`."""
    value, circled = re.subn(r"circled?|[()]", "", clean(text).casefold())
    mark = "circled" if circled else "X" if value.startswith("x") else "B"
    return {"breakdown": parse_number(value.strip("bx# "), option, 4, 12), "breakdown_mark": mark}


def write_breakdown(unit: Armed) -> str:
    circled = unit.breakdown_mark == "circled"
    return f"B{unit.breakdown} circled" if circled else f"{unit.breakdown_mark}{unit.breakdown}"


def read_armour(text: str, option: str) -> Armour:
    """Hull and turret: `18/14`; `8` for both; `18 circled` or `11 boxed`; a dash for none."""
    value = clean(text).casefold()
    if is_blank(text) or value in ("unarmoured", "unarmored"):
        return Armour()
    factor = r"([0-9]{1,2})(?:\.0+)?"
    if marked := re.fullmatch(rf"{factor} ?(circled|boxed)", value):
        hull = int(marked[1])
        step = (
            ARMOUR_STEPS.index(hull) + (1 if marked[2] == "boxed" else -1)
            if hull in ARMOUR_STEPS
            else -1
        )
        if 0 <= step < len(ARMOUR_STEPS):
            return Armour(hull=hull, turret=ARMOUR_STEPS[step])
    elif match := re.fullmatch(rf"(?:{factor}|-)(?P<both> ?/ ?(?:{factor}|-))?", value):
        factors = [af and int(af) for af in (match[1], match[3] if match["both"] else match[1])]
        if all(af is None or af in ARMOUR_STEPS for af in factors):
            return Armour.model_validate({"hull": factors[0], "turret": factors[1]})
    steps = listed(map(str, ARMOUR_STEPS), "or")
    raise unreadable(text, option, f"the hull's and the turret's AF, each {steps}", "18/14")


def read_flank(text: str, option: str) -> Fields:
    """`4/6`, or `1/0 rear 1/-` where the rear is not as the side."""
    side, differs, back = clean(text).casefold().partition("rear")
    flank = read_armour(side.rstrip(" ,;"), option)
    if differs and not (side.strip() and back.strip()):
        raise unreadable(text, option, "the side's AF, and then the rear's", "1/0 rear 1/-")
    rear = read_armour(back, option) if differs else flank
    return {"flank": flank, "rear": None if rear == flank else rear}


def write_flank(vehicle: Vehicle) -> str:
    return f"{vehicle.flank} rear {vehicle.rear}" if vehicle.rear else str(vehicle.flank)


def read_size(text: str, option: str) -> int:
    return _SIZES[fold(text)] if fold(text) in _SIZES else parse_number(text, option, -2, 2)


def read_mgs(text: str, option: str) -> Fields:
    """Bow, coaxial and AA: `3/5/2`, `-/5/-` or `2/4`."""
    parts = [] if is_blank(text) else [part.strip() for part in text.split("/")]
    if len(parts) not in (0, 2, 3) or not all(re.fullmatch(r"1?[0-9]|[-–—]?", p) for p in parts):
        raise unreadable(text, option, "the bow, coaxial and AA MGs' FP", "3/5/2 or -/4/-")
    firepower = [int(part) if part.isdigit() else 0 for part in (*parts, "", "", "")]
    return dict(zip(("bmg", "cmg", "aamg"), firepower, strict=False))


def write_mgs(vehicle: Vehicle) -> str:
    mgs = (vehicle.bmg, vehicle.cmg, vehicle.aamg)
    return "/".join(str(firepower or "-") for firepower in mgs) if any(mgs) else NONE


def read_survival(text: str, option: str) -> Fields:
    """`6`, or `5r` for a red CS#."""
    number, red = re.subn(r" ?r(?:ed)?$", "", clean(text), flags=re.IGNORECASE)
    return {"crew_survival": parse_number(number, option, 0, 12), "burns_easily": bool(red)}


def read_leader(text: str, option: str) -> Leader | None:
    if is_blank(text):
        return None
    if match := re.fullmatch(r"([6-9]|10|11)(-[0-3]|\+[01])", plain_minus(clean(text))):
        return Leader(morale=int(match[1]), leadership=int(match[2]))
    raise unreadable(text, option, "morale and leadership, or none", "9-1")


def read_rounds(text: str, option: str) -> tuple[Round, ...]:
    """`A4 (Aug 44), A5 (45), HE7`. `A0 (45)` is none from then on."""
    pieces = [] if is_blank(text) else re.split("[,;]", clean(text).casefold())
    return tuple(_round(piece.strip(), option) for piece in pieces if piece.strip())


def usual_rounds(nation: Nation | None, gun: Gun | None) -> tuple[Round, ...]:
    """For a unit that does not list its own."""
    return read_rounds(depletion.supply(nation, gun), "Ammunition")


def _round(text: str, option: str) -> Round:
    names = _LETTERS | {ammo.upper(): ammo for ammo in Ammo}
    match = _ROUND.fullmatch(text)
    if not match or match["ammo"].upper() not in names or int(match["number"]) > 12:
        kinds = "A (APCR), D (APDS), H (HEAT), S (SMOKE), C (canister), WP, AP or HE"
        problem = f"Give {kinds}, and a number up to 12."
        raise Invalid(option, f"I cannot read {quoted(text)}. {problem}", "A4 (Aug 44), A5 (45)")
    year, month = read_date(match["date"], option, month=1) if match["date"] else (0, 1)
    ammo = names[match["ammo"].upper()]
    return Round(ammo=ammo, depletion=int(match["number"]), year=year, month=month)


def write_rounds(unit: Armed) -> str:
    letters = {ammo: letter for letter, ammo in _LETTERS.items()}

    def written(entry: Round) -> str:
        since = Date(entry.year, entry.month) if entry.month > 1 else entry.year
        number = f"{letters.get(entry.ammo, entry.ammo)}{entry.depletion}"
        return f"{number} ({since})" if since else number

    return ", ".join(map(written, unit.rounds)) or NONE


def read_owed(text: str, option: str) -> tuple[Owed, ...]:
    """`CMG turret +2, BMG hull +3`."""
    owed = []
    for piece in [] if is_blank(text) else clean(text).casefold().split(","):
        match = re.fullmatch(r"(ma|[bc]mg|aamg) (turret|hull) \+?([0-9]{1,2})", piece.strip())
        if not match:
            raise unreadable(text, option, "a weapon, the part that turned and a DRM", "MA hull +3")
        owed.append(Owed(Weapon(match[1].upper()), Aspect(match[2]), int(match[3])))
    return tuple(owed)


def write_owed(vehicle: Vehicle) -> str:
    return ", ".join(f"{weapon} {part} {drm:+}" for weapon, part, drm in vehicle.owed) or NONE


def read_hex(text: str, option: str) -> str:
    """A grid coordinate, with its board's number or without: `K5`, `4AA10`."""
    if is_blank(text):
        return ""
    if HEX.fullmatch(name := clean(text).upper()):
        return name
    raise unreadable(text, option, "a hex", "K5")
