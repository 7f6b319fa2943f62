"""A gun, a vehicle or infantry as one row of text."""

import re
from collections.abc import Mapping, Sequence

from bot.rules.cells import bare, is_blank, is_unset, unreadable, with_point
from bot.rules.crews import library
from bot.rules.crews.columns import A_WEAPON, STATS, in_centimetres
from bot.rules.crews.units import batteries, towing
from bot.rules.crews.units.combatants import (
    CREW_BY_HE,
    USUAL_CREW,
    CrewUnit,
    Gun,
    Role,
    Vehicle,
    kind_of,
)
from bot.rules.crews.units.element import Armour, State
from bot.rules.crews.units.infantry import Infantry
from bot.rules.errors import Invalid, every_fault, quoted
from bot.rules.names import clean, fold, listed, numbered, unknown
from bot.rules.sheet import ByHand, Column, Fields, Row, Sheet, Stat, write_stats

VEHICLE, INFANTRY = "vehicle", "infantry"
ALL_ROLES = (*Role, VEHICLE, INFANTRY)

ROLES: Mapping[str, str] = {role.value: role for role in Role} | {
    VEHICLE: VEHICLE,
    INFANTRY: INFANTRY,
    **dict.fromkeys(("AT", "anti-tank", "anti-tank gun", "AT gun"), Role.ATG),
    **dict.fromkeys(("field gun", "artillery", "howitzer"), Role.FIELD),
    **dict.fromkeys(("LAA", "light anti-aircraft"), Role.LIGHT_AA),
    **dict.fromkeys(("HAA", "heavy anti-aircraft"), Role.HEAVY_AA),
    "tow": VEHICLE,
}
_ROLES = {fold(word): role for word, role in ROLES.items()}
_STATE_WORDS: Mapping[str, State | None] = {state.value: state for state in State} | {
    "towed": State.LIMBERED,
    "routed": State.ABANDONED,
    "destroyed": State.WRECKED,
    **dict.fromkeys(("ready", "deployed", "unlimbered")),
}
_KINDS: Mapping[type[CrewUnit], str] = {Gun: "guns", Vehicle: "vehicles", Infantry: "infantry"}
_FLAGS = {name for name, field in Gun.model_fields.items() if field.annotation is bool}


COLUMNS = (
    Column("Type", "A library entry, which fills the blank cells", "Pak 40", ("Gun type",)),
    Column("Role", "ATG, field, light AA, heavy AA, vehicle or infantry", "ATG", values=ALL_ROLES),
    *(stat.column for stat in STATS),
    Column(
        "State",
        "Ready, limbered, retreated, abandoned or wrecked",
        "ready",
        ("Status",),
        values=("ready", *State),
        several=True,
    ),
    Column("Tow", "The vehicle that tows it when limbered", "Truck", ("Towed by",), link="tow"),
)


def _starting_point(name: str, row: Row) -> CrewUnit:
    """The library entry or bare unit that the other cells then change. No crew yet is 0."""
    kind, role = (clean(row.get(column, "")) for column in ("Type", "Role"))
    if not role and fold(kind) in _ROLES:
        kind, role = "", kind
    if not (kind or role or is_blank(row.get("Figures", ""))):
        role = INFANTRY
    entry = library.listed_as(kind if kind or role else name)
    if entry is None and not is_blank(kind):
        raise unknown(kind, (unit.name for unit in library.LIBRARY), "Type", "library gun")
    if not role:
        return entry.but(name=name) if entry else Gun(name=name, role=Role.FIELD, crew=0)
    wanted = _ROLES.get(fold(role))
    if wanted is None:
        raise unreadable(role, "Role", listed(ALL_ROLES, "or"), "ATG")
    if wanted == INFANTRY:
        return Infantry(name=name, figures=0)
    if wanted == VEHICLE:
        return entry.but(name=name) if isinstance(entry, Vehicle) else Vehicle(name=name)
    gun = entry if isinstance(entry, Gun) else Gun(name=name, role=Role.FIELD, crew=0)
    return gun.but(name=name, role=Role(wanted))


def _read_stat(unit: CrewUnit, stat: Stat, text: str) -> CrewUnit:
    """A cell that says nothing leaves the library's value, but "no" does clear a flag."""
    if not clean(text) or (is_unset(text) and stat.field not in _FLAGS):
        return unit
    changes = stat.read(text, stat.column.name)
    if not stat.applies_to(type(unit)):
        if any(changes.values()):
            raise _misplaced(stat, unit)
        return unit
    field, _, part = stat.field.partition(".")
    if part:
        changes = {field: getattr(unit, field).but(**{part: changes[stat.field]})}
    return unit.but(**changes)


def _misplaced(stat: Stat, unit: CrewUnit) -> Invalid:
    if stat.field == "wd":
        problem = "Infantry's WD follows from its figures. A machine gun goes in Support."
        return Invalid(stat.column.name, problem)
    kinds = listed(name for kind, name in _KINDS.items() if stat.applies_to(kind))
    return Invalid(stat.column.name, f"That is for {kinds}. Leave it blank for {kind_of(unit)}.")


def _read_states(unit: CrewUnit, text: str) -> CrewUnit:
    changes: Fields = {}
    for word in re.findall(r"[^\s,;]+", "" if is_blank(text) else bare(text).replace(" and ", " ")):
        if word not in _STATE_WORDS:
            raise unreadable(word, "State", listed(["ready", *State], "or"), "limbered")
        if state := _STATE_WORDS[word]:
            changes[state.value] = True
    if strays := changes.keys() - type(unit).model_fields.keys():
        who = "a gun" if State.LIMBERED in strays else "a gun or infantry"
        raise Invalid("State", f"Only {who} can be {listed(sorted(strays), 'or')}.", "wrecked")
    return unit.but(**changes)


def _check_mount(gun: Gun) -> None:
    with every_fault() as checking:
        with checking():
            if gun.mounted and gun.battery:
                raise Invalid("Battery", batteries.NO_BATTERY)
        with checking():
            if gun.armour != Armour() and not gun.mounted:
                problem = "Only a mounted gun has Armour. A crew defends with Duck & Cover."
                raise Invalid("Armour", problem)
        if gun.mounted and gun.limbered:
            raise Invalid("State", towing.NO_LIMBER, "ready")


def _crewed(gun: Gun) -> Gun:
    if gun.crew:
        return gun
    if gun.he is None:
        raise Invalid("Crew", "Give the gun's crew, its HE class or a library type.", "5")
    return gun.but(crew=CREW_BY_HE[gun.he])


def _mustered(unit: Infantry, row: Row) -> Infantry:
    """Its rating is its figures."""
    if is_unset(row.get("Figures", "")):
        raise Invalid("Figures", "Give the figures that it starts with.", "10")
    if unit.figures and (crews := sum(weapon.crew for weapon in unit.support)) > unit.figures:
        problem = f"The crews come to {crews}, of {unit.figures} figures in all."
        raise Invalid("Support", problem, A_WEAPON)
    if unit.figures and unit.stated_rating not in (None, unit.figures):
        raise Invalid("Rating", "Infantry takes as much damage as it has figures. Change those.")
    return unit.but(stated_rating=None)


def read(name: str, rows: Sequence[Row]) -> CrewUnit:
    if len(rows) != 1:
        raise Invalid("Unit", f"A unit takes one row, and {name} has {len(rows)}.")
    row = dict(rows[0])
    if as_on_a_card := re.fullmatch(r"([0-9]+) ?/ ?([0-9]+)", clean(row.get("Damage", ""))):
        row["Damage"], row["Rating"] = as_on_a_card.groups()
    unit: CrewUnit = Gun(name=name, role=Role.FIELD, crew=USUAL_CREW)  # To find the other faults.
    with every_fault() as checking:
        with checking():
            unit = _starting_point(name, row)
        for stat in STATS:
            with checking():
                unit = _read_stat(unit, stat, row.get(stat.column.name, ""))
        with checking():
            unit = _read_states(unit, row.get("State", ""))
        if isinstance(unit, Infantry):
            unit = _mustered(unit, row)
        if isinstance(unit, Gun):
            with checking():
                _check_mount(unit)
            if unit.he or all(is_unset(row.get(column, "")) for column in ("Crew", "HE")):
                unit = _crewed(unit)
    return unit


def _has_use_for(unit: CrewUnit, stat: Stat) -> bool:
    if isinstance(unit, Gun) and stat.field == "armour":
        return unit.mounted
    return not (isinstance(unit, Infantry) and stat.field == "stated_rating")


def write(unit: CrewUnit) -> list[Row]:
    return [
        {
            "Type": unit.type,
            "Role": unit.role.value if isinstance(unit, Gun) else unit.kind,
            **write_stats(unit, (stat for stat in STATS if _has_use_for(unit, stat))),
            "State": ", ".join(unit.called(s) for s in State if getattr(unit, s, False)) or "ready",
        }
    ]


def _check_link(unit: CrewUnit, tow: CrewUnit) -> None:
    if problem := towing.mismatch(unit, tow):
        raise Invalid("Tow", problem, "Truck")


def _as_meant(name: str, row: Row) -> tuple[list[Row], list[str]]:
    entry, role = library.listed_as(row.get("Type", "")), _ROLES.get(fold(row.get("Role", "")))
    is_other = entry and role and entry.kind != (role if role in (VEHICLE, INFANTRY) else "gun")
    guesses = [f"Not read: Type {quoted(row['Type'])}, as its Role is {role}."] if is_other else []
    if not in_centimetres(calibre := row.get("Calibre", "")):
        return [row], guesses
    millimetres = round(float(with_point(bare(calibre))) * 10, 2)
    guess = f"Calibre {quoted(calibre)} is taken as centimetres: {millimetres:g} mm."
    return [{**row, "Calibre": f"{millimetres:g} mm"}], [*guesses, guess]


def _settle(
    arriving: Sequence[CrewUnit], present: Sequence[CrewUnit]
) -> dict[int, tuple[CrewUnit, str]]:
    """A battery is known by its name alone, so one that is taken would merge two."""
    here = {fold(gun.battery) for gun in present if isinstance(gun, Gun) and gun.battery}
    guns = [gun for gun in arriving if isinstance(gun, Gun)]
    taken = here | {fold(gun.battery) for gun in guns}
    names: dict[str, str] = {}
    changed: dict[int, tuple[CrewUnit, str]] = {}
    for gun in (gun for gun in guns if fold(gun.battery) in here):
        free = (name for name in numbered(gun.battery, 2) if fold(name) not in taken)
        name = names.setdefault(fold(gun.battery), next(free))
        taken.add(fold(name))
        note = f"The table already has a battery {gun.battery}, so this gun's is {name}."
        changed[gun.id] = gun.but(battery=name), note
    return changed


SHEET = Sheet[CrewUnit](
    COLUMNS,
    write,
    read,
    check_link=_check_link,
    by_hand=ByHand(_as_meant),
    often=("State", "Damage", "HE"),
    settle=_settle,
)
