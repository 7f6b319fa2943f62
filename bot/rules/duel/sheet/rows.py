"""A vehicle, a Gun or a stack as one row of text."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from bot.rules.cells import (
    is_blank,
    is_date,
    one_of,
    parse_flag,
    parse_number,
    several_of,
    unreadable,
)
from bot.rules.duel.sheet import stats
from bot.rules.duel.sheet.dispensers import read_dispensers, write_dispensers
from bot.rules.duel.sheet.flamethrowers import read_flamethrower
from bot.rules.duel.sheet.marks import read_marks, write_marks
from bot.rules.duel.sheet.stacks import read_counters, written
from bot.rules.duel.sheet.stats import NONE
from bot.rules.duel.shot.lasting import read_lasting
from bot.rules.duel.units.combatants import DuelUnit, RallyAct, Stack, TowedGun, Vehicle
from bot.rules.duel.units.counters import MULTI_MAN, Counter
from bot.rules.duel.units.terms import VEHICLE_MGS, Ammo, Hatches, Mount, Nation, Status, Weapon
from bot.rules.errors import Invalid, every_fault
from bot.rules.sheet import (
    YES_OR_NO,
    ByHand,
    Column,
    Fields,
    Row,
    Sheet,
    Stat,
    numbers,
    plain_stat,
    write_stats,
)

_TYPES: dict[str, type[DuelUnit]] = {"vehicle": Vehicle, "gun": TowedGun, "infantry": Stack}
_CREW_MORALE: dict[Nation | None, int] = {Nation.US: 7}  # D5.1. Any other's is taken as 8.


_plain = partial(plain_stat, nothing=NONE)


def _flag(name: str, field: str, help: str, *aliases: str) -> Stat:
    return _plain(Column(name, help, "yes", aliases, values=YES_OR_NO), field, parse_flag)


def _choice(choices: Iterable[str]) -> Callable[[str, str], object]:
    return partial(one_of, choices=tuple(choices))


def _weapons(name: str, field: str, help: str) -> Stat:
    weapons = (Weapon.MA, *VEHICLE_MGS, Weapon.FT)
    column = Column(name, help, "MA, CMG", values=weapons, several=True)
    return _plain(column, field, partial(several_of, choices=weapons))


def _counters(text: str, option: str) -> tuple[Counter, ...]:
    """Spreadsheets take 4-6-7 and 9-2 for dates."""
    if is_date(text):
        raise unreadable(text, option, "counters", "4-6-7, LMG, 9-2")
    return read_counters(text, option)


def _read_crew(text: str, option: str) -> Fields:
    crew, *others = _counters(text, option)
    if others or crew.kind not in MULTI_MAN:
        raise Invalid(option, "A Gun is manned by one crew, half-squad or squad.", "2-2-8")
    return {"crew": crew}


def _read_to_kill(text: str, option: str) -> int | None:
    return None if is_blank(text) else parse_number(text, option, 1, 40)


_STATS = (
    _plain(
        Column(
            "Nation",
            "Decides black or red To Hit numbers",
            "German",
            ("Nationality",),
            values=(*Nation,),
        ),
        "nation",
        stats.read_nation,
    ),
    Stat(
        Column(
            "Counters",
            "Squads, leaders and MGs, with their states",
            "4-6-7 broken, LMG, 9-2",
            ("Stack",),
        ),
        "counters",
        lambda text, option: {"counters": _counters(text, option)},
        lambda unit: written(unit.counters),
    ),
    Stat(
        Column(
            "Gun", "Calibre and barrel, or the MG that is the MA", "75LL", ("MA",), expected=True
        ),
        "gun",
        stats.read_gun,
        stats.write_gun,
    ),
    Stat(
        Column(
            "ROF",
            "Rate of fire; add “white” for Note R",
            "1 white",
            expected=True,
            values=(*numbers(0, 4), *numbers(1, 4, "{} white")),
        ),
        "rof",
        stats.read_rof,
        lambda unit: f"{unit.rof} white" if unit.white_rof else str(unit.rof),
    ),
    _plain(
        Column(
            "Mount", "T, ST, RST, 1MT or NT", "ST", ("Turret",), expected=True, values=(*Mount,)
        ),
        "mount",
        _choice(Mount),
    ),
    _plain(
        Column(
            "Front armour",
            "Hull/turret AF",
            "18/14",
            ("Front", "Front armor", "Front AF"),
            expected=True,
        ),
        "front",
        stats.read_armour,
    ),
    Stat(
        Column(
            "Side armour",
            "Hull/turret AF, side and rear",
            "6/6",
            ("Side armor", "Side AF", "Side, rear", "Side/rear"),
        ),
        "flank",
        stats.read_flank,
        stats.write_flank,
    ),
    _plain(
        Column(
            "Size",
            "Its target size DRM, -2 to +2",
            "-1",
            ("Target size",),
            expected=True,
            values=numbers(-2, 2),
        ),
        "size",
        stats.read_size,
    ),
    Stat(
        Column("MG", "Bow/coaxial/AA firepower", "3/5/2", ("MGs",), expected=True),
        "bmg",
        stats.read_mgs,
        stats.write_mgs,
    ),
    _plain(
        Column("Flamethrower", "Turret or bow, FP, X#, and range 2 if underlined", "BF36 X11"),
        "flamethrower",
        read_flamethrower,
    ),
    Stat(
        Column(
            "CS",
            "Crew Survival number; r if red",
            "5r",
            ("CS#",),
            expected=True,
            values=(*numbers(1, 9), *numbers(1, 9, "{}r")),
        ),
        "crew_survival",
        stats.read_survival,
        lambda unit: f"{unit.crew_survival}r" if unit.burns_easily else str(unit.crew_survival),
    ),
    Stat(
        Column(
            "Ammunition",
            "Depletion Numbers, each from its date",
            "A4 (Aug 44), A5 (45)",
            ("Ammo", "Special ammunition"),
        ),
        "rounds",
        lambda text, option: {"rounds": stats.read_rounds(text, option)},
        stats.write_rounds,
    ),
    Stat(
        Column("Smoke dispenser", "Its kind and Usage Number, each from its date", "sD7"),
        "dispensers",
        lambda text, option: {"dispensers": read_dispensers(text, option)},
        lambda unit: write_dispensers(unit.dispensers) or NONE,
    ),
    Stat(
        Column(
            "Breakdown",
            "B11, X11 or B11 circled",
            "B11",
            ("B#",),
            values=(*numbers(8, 12, "B{}"), *numbers(8, 12, "X{}"), *numbers(8, 12, "B{} circled")),
        ),
        "breakdown",
        stats.read_breakdown,
        stats.write_breakdown,
    ),
    _plain(
        Column("AP To Kill", "A Basic TK# in place of the chart's", "13", ("TK#",)),
        "ap_to_kill",
        _read_to_kill,
    ),
    _plain(
        Column("Crew morale", "Of a vehicle's crew", "7", ("Morale",), values=numbers(5, 11)),
        "morale",
        partial(parse_number, least=5, most=11),
    ),
    _plain(
        Column(
            "Armor leader",
            "Morale and leadership, or none",
            "9-1",
            ("Armour leader",),
            values=(NONE, "8-1", "9-1", "9-2", "10-2", "10-3"),
        ),
        "leader",
        stats.read_leader,
    ),
    Stat(
        Column("Gun crew", "A towed Gun's crew, with its state", "2-2-8 pinned"),
        "crew",
        _read_crew,
        lambda unit: written([unit.crew]),
    ),
    _flag("Open-topped", "open_topped", "An OT vehicle", "OT"),
    _flag("Takes Passengers", "carrier", "Infantry aboard are Passengers, not Riders"),
    _flag("Restricted AAMG", "restricted_aamg", "Its AAMG turns with its MA, and pays Case A"),
    _flag("Stabilized", "stabilized", "Has a gyrostabilizer in use", "Stabilised"),
    _flag("Schuerzen", "schuerzen", "Has side skirts against HEAT", "Schürzen"),
    _flag("Inexperienced", "inexperienced", "An inexperienced vehicle crew"),
    _flag("Elite", "elite", "Depletion Numbers are one higher"),
    _flag("Captured", "captured", "Case H and red To Hit numbers"),
    _flag("Gunshield", "gunshield", "An AT or INF Gun's shield"),
    _flag("Emplaced", "emplaced", "A Gun that is still where it set up"),
    _plain(
        Column(
            "Status", "In action, stunned, shocked, eliminated…", "in action", values=(*Status,)
        ),
        "status",
        _choice(Status),
    ),
    _plain(
        Column("Crew", "CE or BU", "CE", ("Hatches",), values=(*Hatches,)),
        "hatches",
        _choice(Hatches),
    ),
    _plain(
        Column("State", "Terrain and status, as /duel state keeps them", "woods, CX"),
        "kept",
        lambda text, option: () if is_blank(text) else read_lasting(text, option),
    ),
    _flag("Terrain unsure", "strayed", "It has moved since its terrain was stated"),
    _flag("Concealed", "concealed", "Cannot be duelled until it fires"),
    _flag("Pinned", "pinned", "A vehicle's crew is pinned"),
    _flag("Immobilized", "immobilized", "Immobilized or bogged", "Immobilised"),
    _flag("Stun", "stun", "The lasting +1 after a Stun"),
    _flag("Recalled", "recalled", "Must leave the map"),
    _weapons("Malfunctioned", "malfunctioned", "Weapons that need repair"),
    _weapons("Disabled", "disabled", "Weapons that are beyond repair"),
    _weapons("Spent", "spent", "Weapons with no ROF left this Player Turn"),
    Stat(
        Column("Fire markers", "Of a Gun, or a vehicle's weapons", "MA [Prep Fire]"),
        "marks",
        lambda text, option: {"marks": read_marks(text, option)},
        lambda unit: write_marks(unit.marks) or NONE,
    ),
    _flag("Intensive Fire", "intensive_fired", "Has used Intensive Fire this Player Turn"),
    Stat(
        Column("Case A owed", "By weapons, for a turn made for another", "CMG turret +2"),
        "owed",
        lambda text, option: {"owed": stats.read_owed(text, option)},
        stats.write_owed,
    ),
    _flag("Has moved", "has_moved", "A vehicle that has entered a hex this Player Turn"),
    _flag("Motion", "in_motion", "A vehicle under a Motion counter"),
    _flag("Motion attempted", "tried_motion", "A vehicle that has tried for it this Player Turn"),
    _flag("Has fired", "has_fired", "Infantry that have fired this Player Turn"),
    _flag("Fired this phase", "fired_this_phase", "Cannot turn again in woods or a building"),
    _plain(
        Column(
            "Depleted", "Ammunition that it has no more of", "APCR", values=(*Ammo,), several=True
        ),
        "depleted",
        partial(several_of, choices=Ammo),
    ),
    _plain(
        Column(
            "Rally Phase",
            "What it has done in this one",
            "repair",
            values=(*RallyAct,),
            several=True,
        ),
        "rally_acts",
        partial(several_of, choices=RallyAct),
    ),
    _flag("Low Ammo", "low_ammo", "Has rolled its circled B#"),
    _plain(
        Column(
            "Acquisition", "0, -1 or -2, on its acquired target", "-1", values=("0", "-1", "-2")
        ),
        "acquisition",
        partial(parse_number, least=-2, most=0),
    ),
    _flag("Area Acquisition", "area_acquired", "It is on the hex, and follows no unit"),
    _plain(
        Column("Acquired hex", "Where its Acquisition is", "K5"), "acquired_hex", stats.read_hex
    ),
    _plain(
        Column("Smoke tries", "Tries at placing smoke this Player Turn", "1"),
        "smoke_tries",
        partial(parse_number, least=0, most=99),
    ),
)
_TYPE = Column("Type", "vehicle, gun or infantry", "vehicle")
_LINKS = (
    Column("Acquired target", "The unit that its Acquisition is on", "Sherman", link="acquired_on"),
    Column("Aboard", "The vehicle that infantry ride in or on", "Halftrack", link="aboard"),
    Column("Duelled", "The vehicle that it has duelled this phase", "Sherman", link="duelled"),
)


def write(unit: DuelUnit) -> list[Row]:
    return [{_TYPE.name: unit.kind} | write_stats(unit, _STATS)]


def read(name: str, rows: Sequence[Row]) -> DuelUnit:
    cells = {column: text for column, text in rows[0].items() if text.strip()}
    kind, fields = "", Fields()
    with every_fault() as checking:
        with checking():
            kind = _kind(cells)
        for stat in (stat for stat in _STATS if stat.column.name in cells):
            column = stat.column.name
            with checking():
                if not kind or stat.applies_to(_TYPES[kind]):
                    fields |= stat.read(cells[column], column)
                elif not is_blank(cells[column]):
                    problem = f"{name} is of type {kind}, which has no such stat. Leave it blank."
                    raise Invalid(column, problem)
        _check_complete(kind, cells, fields)
    if "gun" in fields:
        fields.setdefault("rounds", stats.usual_rounds(fields.get("nation"), fields["gun"]))
    if kind == "vehicle":
        fields = _usual_for(Vehicle.model_validate({"name": name, **fields})) | fields
    elif kind == "gun":
        fields = {key: value for key, value in fields.items() if key in TowedGun.model_fields}
    return _TYPES[kind].model_validate({"name": name, **fields})


def _kind(cells: Row) -> str:
    if _TYPE.name in cells:
        return one_of(cells[_TYPE.name], _TYPE.name, _TYPES)
    if "Counters" in cells:
        return "infantry"
    return "gun" if "Gun" in cells and not cells.keys() & {"Front armour", "MG"} else "vehicle"


def _check_complete(kind: str, cells: Row, fields: Fields) -> None:
    """A cell that could not be read is not also missing."""
    if kind == "infantry" and "Counters" not in cells:
        raise Invalid("Counters", "Infantry need their counters.", "4-6-7, LMG, 9-2")
    if kind == "gun" and ("Gun" not in cells or ("gun" in fields and not fields["gun"])):
        raise Invalid("Gun", "A towed Gun needs a calibre.", "75L")
    if kind != "vehicle":
        return
    vehicle = Vehicle.model_validate({"name": "", **fields})
    main, is_mg_read = vehicle.main_mg, "MG" not in cells or "bmg" in fields
    with every_fault() as checking:
        with checking():
            if main and is_mg_read and not vehicle.firepower(main):
                raise Invalid("MG", f"Its MA is the {main}, so that needs firepower.", "-/-/3")
        if "front" in fields and "Side armour" not in cells and vehicle.is_armoured:
            raise Invalid("Side armour", "Give the side and rear armour too, or say none.", "4/6")


def _usual_for(vehicle: Vehicle) -> Fields:
    unarmoured = vehicle.has_crew and not vehicle.is_armoured  # D5.1: as first line, not elite.
    return {
        "hatches": Hatches.BU if vehicle.is_closed else Hatches.CE,
        "morale": _CREW_MORALE.get(vehicle.nation, 8) - unarmoured,
    }


def check_link(unit: DuelUnit, target: DuelUnit) -> None:
    if isinstance(unit, Stack) and unit.aboard == target.id and not isinstance(target, Vehicle):
        raise Invalid("Aboard", f"{target.name} is not a vehicle.", "Halftrack")


def _as_meant(name: str, row: Row) -> tuple[list[Row], list[str]]:
    cells = {column: text for column, text in row.items() if text.strip()}
    if _TYPE.name not in cells and _kind(cells) == "gun":
        return [row], ["It has no Type and no Front armour. Taken as a towed Gun."]
    return [row], []


COLUMNS = (_TYPE, *(stat.column for stat in _STATS), *_LINKS)
SHEET = Sheet[DuelUnit](
    COLUMNS,
    write,
    read,
    check_link=check_link,
    by_hand=ByHand(_as_meant),
    often=("Crew", "Status", "Mount"),
)
