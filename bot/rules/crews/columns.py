"""The values on a card as cells: how each is read, written and picked."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from bot.rules.cells import (
    INCH_MARK,
    NUMBER,
    bare,
    inches_in,
    parse_flag,
    parse_number,
    unreadable,
    with_point,
    write_cell,
)
from bot.rules.crews.club_tables import entries
from bot.rules.crews.rolls import (
    DICE,
    MOST_DAMAGE,
    Check,
    parse_check,
    parse_damage,
    parse_die,
    parse_die_or_check,
)
from bot.rules.crews.units.combatants import CREW_BY_HE, Gun
from bot.rules.crews.units.element import Armour, Troops
from bot.rules.crews.units.infantry import MOST_FIGURES, SupportWeapon
from bot.rules.crews.units.sighting import MOST_OBSERVERS
from bot.rules.errors import Invalid, quoted
from bot.rules.names import clean, fold, listed, valid_name
from bot.rules.sheet import YES_OR_NO, Column, Fields, Stat, numbers, plain_stat

MOST_CREW = 30
LARGEST_MODIFIER = 6
MOST_WEAPONS = 4
A_WEAPON = "MG WD D8 crew 2"

_MILLIMETRES = {"mm": 1, "cm": 10}
_SMALLEST_CANNON = 20
_MACHINE_GUNS = (7.7, 7.92, 12.7, 13.2, 14.5)
_WEAPON = re.compile(
    r"(?i)(?P<name>.+?)[ :]+(?P<fire>WD|HE|AP) ?(?P<die>\S+) crew(?: of|:)? ?(?P<crew>[0-9]+)"
)
_FACING = re.compile(r"(front|side|rear)[ :]+(.+)")


def in_centimetres(text: str) -> bool:
    """Whether a bare number is too small to be a gun's millimetres, as the 8,8 of a Flak is."""
    number = with_point(bare(text))
    is_small = re.fullmatch(NUMBER, number) and 0 < float(number) < _SMALLEST_CANNON
    return bool(is_small) and float(number) not in _MACHINE_GUNS


def _parse_calibre(text: str, option: str) -> float:
    match = re.fullmatch(rf"({NUMBER}) ?(mm|cm|{INCH_MARK})?", with_point(bare(text)))
    if not match or not round(float(match[1]), 2):
        raise unreadable(text, option, "a calibre in millimetres", "75")
    if in_centimetres(text):
        raise Invalid(option, f"Is {quoted(text)} in mm, cm or inches? Say which.", "8.8 cm")
    return round(float(match[1]) * _MILLIMETRES.get(match[2] or "mm", 25.4), 2)


def _write_calibre(gun: Gun) -> str:
    number = write_cell(gun.calibre)
    return f"{number} mm" if in_centimetres(number) else number


def _parse_he(text: str, option: str) -> str:
    typed = bare(text).upper().removesuffix(".0").removeprefix("1D")
    for he in CREW_BY_HE:
        if typed in (he, he.removeprefix("D")):
            return he
    raise unreadable(text, option, listed(CREW_BY_HE, "or"), "D8")


def _parse_range(text: str, option: str) -> float | str:
    if bare(text) in ("unlimited", "limitless", "los", "line of sight", "∞"):
        return "unlimited"
    if not (inches := round(inches_in(text) or 0, 2)):
        raise unreadable(text, option, "a number of inches, or unlimited", "36")
    return inches


def _parse_altitude(text: str, option: str) -> str:
    altitude = bare(text).removesuffix(" only").replace("both", "any")
    if altitude not in ("low", "high", "any"):
        raise unreadable(text, option, "low, high or any", "low")
    return altitude


def _parse_armour(text: str, option: str) -> Armour:
    """`D8`, `D10/D8/D6` or `front D10, side D8, rear D6`. A `?` is a facing that is not set."""
    parts = [part.strip() for part in re.split("[/,;]", bare(text))]
    if all(matches := [_FACING.fullmatch(part) for part in parts]):
        facings = {match[1]: match[2] for match in matches if match}
    else:
        dice = parts * 3 if len(parts) == 1 else parts
        facings = dict(zip(Armour.model_fields, dice, strict=False))
    if len(facings) < len(parts) or (len(facings) < 3 and not all(matches)):
        raise unreadable(text, option, "one die, or three for front, side and rear", "D10/D8/D6")
    return Armour(**{arc: parse_die(die, option) for arc, die in facings.items() if die != "?"})


def _parse_weapon(text: str, option: str) -> SupportWeapon:
    if not (match := _WEAPON.fullmatch(clean(text))):
        raise unreadable(text, option, "a name, then WD, HE or AP, its die and its crew", A_WEAPON)
    return SupportWeapon.model_validate(
        {
            "name": valid_name(match["name"], option),
            "fire": match["fire"].upper(),
            "die": parse_die(match["die"], option),
            "crew": parse_number(match["crew"], option, 0, MOST_FIGURES),
        }
    )


def _parse_support(text: str, option: str) -> tuple[SupportWeapon, ...]:
    weapons = tuple(_parse_weapon(entry, option) for entry in entries(text))
    if len(weapons) > MOST_WEAPONS:
        raise Invalid(option, f"A unit has at most {MOST_WEAPONS} support weapons.", A_WEAPON)
    if len({fold(weapon.name) for weapon in weapons}) < len(weapons):
        raise Invalid(option, "Give each weapon a name of its own.", "MG 2 WD D8 crew 2")
    return weapons


def _parse_observers(text: str, option: str) -> tuple[str, ...]:
    names = tuple(valid_name(name, option) for name in text.split(",") if fold(name))
    if len(names) > MOST_OBSERVERS:
        raise Invalid(option, f"A card lists at most {MOST_OBSERVERS} observers.", "Anton, Bruno")
    return names


def _read_duck(text: str, option: str) -> Fields:
    """The die, the house rule's save, or one of each."""
    found: Fields = {}
    for entry in text.split(";"):
        value = parse_die_or_check(entry, option)
        field = "stated_duck_and_cover" if isinstance(value, Check) else "stated_duck"
        if field in found:
            raise Invalid(option, f"Give one die, not {quoted(text)}.", "D6")
        found[field] = value
    return found


def _write_duck(unit: Troops) -> str:
    return "; ".join(str(each) for each in (unit.stated_duck, unit.stated_duck_and_cover) if each)


_parse_modifier = partial(parse_number, least=-LARGEST_MODIFIER, most=LARGEST_MODIFIER)

_CREW = partial(parse_number, most=MOST_CREW)
_FIGURES = partial(parse_number, most=MOST_FIGURES)
_DAMAGE = partial(parse_number, least=0, most=MOST_DAMAGE)
_RATING = partial(parse_number, most=MOST_DAMAGE)

_VALUES: Mapping[object, tuple[str, ...]] = {
    parse_flag: YES_OR_NO,
    parse_die: (*DICE, "D20"),
    _parse_armour: DICE,
    _FIGURES: numbers(1, MOST_FIGURES),
    _parse_he: (*CREW_BY_HE,),
    _parse_altitude: ("low", "high", "any"),
    _parse_modifier: numbers(-LARGEST_MODIFIER, LARGEST_MODIFIER),
    _CREW: numbers(1, 12),
    _DAMAGE: numbers(0, 12),
    _RATING: numbers(1, 12),
}
"""For pickers, by how the cell is read."""


def _stat(
    field: str,
    parse: Callable[[str, str], object],
    name: str,
    example: str,
    help: str,
    aliases: tuple[str, ...] = (),
) -> Stat:
    values = _VALUES.get(parse, ())
    return plain_stat(Column(name, help, example, aliases, values=values), field, parse)


_CHECK = "d10 need 6"

# fmt: off
STATS = (
    _stat("nation", valid_name, "Nation", "Germany", "Whose army it is from", ("Country",)),
    Stat(Column("Calibre", "In millimetres", "75", ("Caliber", "mm")), "calibre",
         lambda text, option: {"calibre": _parse_calibre(text, option)}, _write_calibre),
    _stat("crew", _CREW, "Crew", "6", "The historical crew, before any cap", ("Crew size",)),
    _stat("figures", _FIGURES, "Figures", "10", "Infantry's, at the start. Losses go in Damage"),
    _stat("wd", parse_die, "WD", "D6", "Machine guns or small arms. Infantry's is worked out"),
    _stat("ap", parse_die, "AP", "D10", "Its die against armour"),
    _stat("he", _parse_he, "HE", "D8", "Its HE class: D4, D6, D8, D10, D12 or 2D8", ("HE class",)),
    Stat(Column("Support", "Infantry's support weapons, by commas", A_WEAPON, ("Support weapons",)),
         "support", lambda text, option: {"support": _parse_support(text, option)},
         lambda unit: ", ".join(map(str, unit.support))),
    _stat("armour", _parse_armour, "Armour", "D8",
          "A vehicle's die. By facing, type front/side/rear: D10/D8/D6", ("Armor",)),
    _stat("shield", parse_flag, "Shield", "yes", "-2 to hit from the front", ("Gun shield",)),
    _stat("large", parse_flag, "Large", "yes", "With no shield, still -1 from the front"),
    _stat("mounted", parse_flag, "Mounted", "no", "Carried on a vehicle", ("Portee",)),
    _stat("cap", _parse_modifier, "CAP", "+1", "Capability, added to morale", ("Capability",)),
    _stat("conf", _parse_modifier, "CONF", "-1", "Confidence, added to morale", ("Confidence",)),
    _stat("quality", valid_name, "Quality", "veteran",
          "For the table's dice by quality. Regular infantry add 1 to WD", ("Crew quality",)),
    Stat(Column("Duck & Cover", "Blank: the table's, by quality", "D6",
                ("Duck and Cover", "D&C", "Duck"), values=DICE),
         "stated_duck", _read_duck, _write_duck),
    _stat("stated_ml", parse_die, "ML", "D6", "Blank: from the crew or figures", ("MV", "Morale")),
    _stat("stated_ob", parse_die, "OB", "D6", "Blank: the table's, if any", ("Observation",)),
    _stat("stated_conc", parse_die, "CONC", "D6", "Blank: for an ATG, D8", ("CON", "Concealment")),
    _stat("stated_range", _parse_range, "Range", "36", "Inches, or unlimited. Blank: by role"),
    _stat("stated_altitude", _parse_altitude, "Altitude", "low",
          "The aircraft it engages: low, high or any. Blank: by role"),
    _stat("stated_rating", _RATING, "Rating", "7",
          "The damage that wrecks it. Blank: worked out", ("Damage rating",)),
    _stat("damage", _DAMAGE, "Damage", "2", "Damage taken so far", ("Damage taken", "Casualties")),
    _stat("battery", valid_name, "Battery", "A Troop", "The battery that it belongs to"),
    _stat("has_fired", parse_flag, "Has fired", "no", "If so, it is seen from close by"),
    _stat("seen_by", _parse_observers, "Seen by", "Anton, Bruno", "Those who have observed it"),
    _stat("last_shot.to_hit", parse_check, "To hit", _CHECK, "Its last roll to hit"),
    _stat("last_shot.damage", parse_damage, "Hit damage", "d4", "The damage of its last hit"),
    _stat("last_incoming.to_hit", parse_check, "Incoming", _CHECK, "The last roll to hit it"),
    _stat("last_incoming.damage", parse_damage, "Incoming damage", "d4",
          "The damage of the last hit on it"),
    _stat("last_observation", parse_check, "To observe", _CHECK, "Its last roll to observe"),
)
# fmt: on
