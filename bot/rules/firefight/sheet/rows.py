"""A unit as rows of text, one for each kind of model."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from pydantic import ValidationError

from bot.rules.cells import bare, is_blank, parse_number
from bot.rules.errors import Checking, Invalid, every_fault, rewording
from bot.rules.firefight.sheet import stats
from bot.rules.firefight.sheet.arriving import settle
from bot.rules.firefight.sheet.by_hand import BY_HAND
from bot.rules.firefight.sheet.columns import COLUMNS
from bot.rules.firefight.sheet.columns import GONE_TO_GROUND as GONE_TO_GROUND
from bot.rules.firefight.sheet.columns import RULES as RULES
from bot.rules.firefight.sheet.condition import read_clock, read_figures, write_clock, write_figures
from bot.rules.firefight.sheet.weapons.lists import parse_weapons, write_weapons
from bot.rules.firefight.units.army_rules.powers import POWERS
from bot.rules.firefight.units.special_rules import parse_rules
from bot.rules.firefight.units.squads import MOST_MODELS, Clock, Kind, Squad, State
from bot.rules.names import clean, fold, look_up, valid_name
from bot.rules.sheet import Fields, Row, Sheet

IN_MELEE = {"ws": "WS", "strength": "S", "attacks": "A"}


def _read_body(row: Row, checking: Checking) -> Fields:
    """The characteristics that differ between vehicles and everything else."""
    toughness, initiative = row.get("T", ""), row.get("I", "")
    is_vehicle, body = not is_blank(row.get("Armour", "")), Fields(initiative=None)
    with checking():
        if is_vehicle and not is_blank(toughness):
            problem = "A model has Toughness or vehicle Armour, not both. Its save goes under Sv."
            raise Invalid("Armour", problem, "11/11/10")
        if is_vehicle:
            body["armour"] = stats.parse_armour(row["Armour"])
        else:
            own, boosted = stats.parse_bracketed(toughness, "T")
            body |= {"toughness": boosted, "own_toughness": own if own != boosted else None}
    with checking():
        if not is_vehicle:
            body["wounds"] = stats.parse_bracketed(row.get("W", "").strip() or "1", "W")[1]
    with checking():
        if not (is_vehicle and is_blank(initiative)):
            # What changes Initiative, such as a power fist, does so in close combat only.
            body["initiative"] = stats.parse_bracketed(initiative, "I")[0]
    with checking():
        if not is_vehicle:
            body["leadership"] = stats.parse_leadership(row.get("Ld", ""))
    return body


def _read_kind(name: str, row: Row) -> Kind:
    count, kind = 0, Fields(name=name)
    with every_fault() as checking:

        def read_cell(field: str, column: str, parse: Callable[[str], object]) -> None:
            with checking():
                kind[field] = parse(row.get(column, ""))

        with checking():
            count = parse_number(row.get("Count", "").strip() or "1", "Count", 1, MOST_MODELS)
        with checking():
            kind["save"], kind["invulnerable"] = stats.parse_saves(row.get("Sv", ""))
        with checking():
            if stated := [need for need in stats.parse_saves(row.get("Inv", ""), "Inv") if need]:
                kind["invulnerable"] = stated[-1]
        read_cell("weapons", "Weapons", parse_weapons)
        read_cell("bs", "BS", stats.parse_ballistic_skill)
        for field, column in IN_MELEE.items():
            read_cell(field, column, partial(stats.parse_in_melee, option=column))
        kind |= _read_body(row, checking)
        read_cell("rules", "Rules", parse_rules)
        read_cell("base", "Base", lambda text: None if is_blank(text) else stats.parse_base(text))
        if count:  # Damage may name a weapon, so it waits for those to be read.
            cells = row if "weapons" in kind else {**row, "Damage": ""}
            kind["figures"] = read_figures(cells, count, kind.get("weapons", ()))
    return Kind(**kind)


def _cells(rows: Sequence[Row], column: str, separators: str) -> list[str]:
    """A unit's own cells may be on any of its rows."""
    text = ";".join(row.get(column, "") for row in rows)
    pieces = text.translate(dict.fromkeys(map(ord, separators), ";")).split(";")
    return list(dict.fromkeys(clean(piece) for piece in pieces if not is_blank(piece)))


def _read_states(rows: Sequence[Row]) -> tuple[tuple[State, ...], Clock]:
    known = {state.value: state for state in State} | dict.fromkeys((GONE_TO_GROUND, "pinned"))
    states: set[State] = set()
    ground: Clock = ""
    with every_fault() as checking:
        for text in _cells(rows, "State", ","):
            name, clock = read_clock(text.casefold())
            with checking():
                if state := look_up(name, known, "State", "state"):
                    states.add(state)
                else:
                    ground = clock
    return tuple(state for state in State if state in states), ground


def _read_whole_unit(rows: Sequence[Row]) -> Fields:
    """Where rows disagree, as when one has been edited, the last holds."""
    own = Fields()
    with every_fault() as checking:
        for text in _cells(rows, "Role", ""):
            with checking():
                own["role"] = stats.parse_role(text)
        for field, column in (("capacity", "Capacity"), ("fire_points", "Fire points")):
            for text in filter(bare, (row.get(column, "") for row in rows)):
                with checking():
                    own[field] = stats.parse_seats(text, column)
        with checking():
            known = {name: name for name in POWERS}
            cell = max((row.get("Powers", "") for row in rows), key=len)
            names = (name for name in re.split("[,;\n]", cell) if not is_blank(name))
            own["powers"] = tuple(look_up(name, known, "Powers", "power") for name in names)
    return own


def _own_refusal(error: ValidationError) -> Invalid:
    """What a model's validator raised, from inside pydantic's wrapping."""
    detail = error.errors()[0]
    cause = detail.get("ctx", {}).get("error")
    return cause if isinstance(cause, Invalid) else Invalid("Model", f"{detail['msg']}.", "Marine")


def _kind_names(unit: str, rows: Sequence[Row]) -> list[str]:
    """Rows that share a name, such as Marines with different guns, are numbered."""
    names: list[str] = []
    for row in rows:
        name = wanted = valid_name(clean(row.get("Model", "")) or unit, "Model")
        copies = 1
        while fold(name) in map(fold, names):
            copies += 1
            name = f"{wanted[:55].strip()} {copies}"
        names.append(name)
    return names


def _placed(where: str, fault: Invalid) -> tuple[str, str]:
    return fault.option, where + fault.problem


def read(name: str, rows: Sequence[Row]) -> Squad:
    if not 1 <= len(rows) <= MOST_MODELS:
        raise Invalid("Model", f"A unit has from 1 to {MOST_MODELS} models.", "Marine")
    kinds = []
    try:
        with every_fault() as checking:
            for model, row in zip(_kind_names(name, rows), rows, strict=True):
                where = f"{model}: " if len(rows) > 1 else ""
                with checking(), rewording(partial(_placed, where)):
                    kinds.append(_read_kind(model, row))
            with checking():
                own = _read_whole_unit(rows)
            states, ground = _read_states(rows)
        return Squad(
            name=name,
            kinds=tuple(kinds),
            states=states,
            gone_to_ground=ground,
            blocked=tuple(_cells(rows, "Blocked", "")),
            **own,
        )
    except ValidationError as error:
        raise _own_refusal(error) from None


def write_toughness(kind: Kind) -> str:
    if kind.own_toughness:
        return f"{kind.own_toughness}({kind.toughness})"
    return str(kind.toughness or "")


def write_saves(kind: Kind) -> str:
    return stats.saves_text(kind.save, kind.invulnerable) or ("" if kind.armour else "-")


def _number(value: int | None) -> str:
    return "" if value is None else str(value)


def _write_kind(kind: Kind) -> dict[str, str]:
    return {
        "Model": kind.name,
        "Count": str(len(kind.figures)),
        "BS": str(kind.bs),
        "T": write_toughness(kind),
        "W": "" if kind.armour else str(kind.wounds),
        "I": str(kind.initiative or ""),
        "Ld": "" if kind.armour else str(kind.leadership or "n/a"),
        "Sv": write_saves(kind),
        "Armour": "/".join(map(str, kind.armour or ())),
        "Weapons": write_weapons(kind.weapons),
        "Rules": ", ".join(kind.rules),
        "Base": "x".join(f"{size:g}" for size in kind.base or () if size),
        **{column: _number(getattr(kind, field)) for field, column in IN_MELEE.items()},
    } | write_figures(kind.figures)


def write(unit: Squad) -> list[Row]:
    first, *rest = map(_write_kind, unit.kinds)
    states = [*unit.states, *write_clock(GONE_TO_GROUND, unit.gone_to_ground)]
    first |= {
        "Role": unit.role or "",
        "Capacity": _number(unit.capacity),
        "Fire points": _number(unit.fire_points),
        "Powers": ", ".join(unit.powers),
    }
    return [first | {"State": ", ".join(states), "Blocked": "; ".join(unit.blocked)}, *rest]


SHEET = Sheet(
    COLUMNS, write, read, part="Model", by_hand=BY_HAND, often=("Rules", "State"), settle=settle
)
