"""The cells that say what has become of a row's models: Lost, Damage, Positions and Consolidate.

`#2` is the second model of that row.
"""

import re
from collections.abc import Sequence

from bot.rules.cells import NUMBER, bare, is_blank, parse_number
from bot.rules.errors import Invalid, every_fault, quoted
from bot.rules.firefight.measures import LARGEST_TABLE
from bot.rules.firefight.units.squads import Clock, Figure, Position
from bot.rules.firefight.units.weapons import Weapon
from bot.rules.names import counted, fold
from bot.rules.sheet import Row

_DAMAGE_EXAMPLE = "#2 1 wound; #3 immobilised, Storm bolter destroyed"


def write_clock(state: str, clock: Clock) -> list[str]:
    return [f"{state} (expiring)" if clock == "expiring" else state] if clock else []


def read_clock(text: str) -> tuple[str, Clock]:
    state = text.removesuffix("(expiring)").strip()
    return state, "new" if state == text else "expiring"


def _exact(number: float) -> str:
    return repr(float(number)).removesuffix(".0")


def _write_damage(figure: Figure) -> str:
    words = [counted(figure.wounds_lost, "wound")] if figure.wounds_lost else []
    words += write_clock("shaken", figure.shaken) + write_clock("stunned", figure.stunned)
    words += ["immobilised"] if figure.immobilised else []
    words += ["penetrated"] if figure.pierced else []
    words += [f"weapon {index + 1} destroyed" for index in figure.destroyed]
    return ", ".join(words + [f"weapon {index + 1} spent" for index in figure.spent])


def _write_position(at: Position | None) -> str:
    return f"({', '.join(map(_exact, at if at.bearing else at[:2]))})" if at else ""


def _write_each(cells: Sequence[str]) -> str:
    if len(cells) == 1:
        return cells[0]
    return "; ".join(f"#{number} {cell}" for number, cell in enumerate(cells, 1) if cell)


def write_figures(figures: Sequence[Figure]) -> dict[str, str]:
    lost = [figure.lost for figure in figures]
    numbered = " ".join(f"#{number}" for number, gone in enumerate(lost, 1) if gone)
    moves = [_exact(figure.consolidation) if figure.consolidation else "" for figure in figures]
    return {
        "Lost": str(sum(lost) or "") if lost == sorted(lost) else numbered,
        "Damage": _write_each([_write_damage(figure) for figure in figures]),
        "Positions": _write_each([_write_position(figure.at) for figure in figures]),
        "Consolidate": _write_each(moves),
    }


def _index(number: str, count: int, option: str, example: str) -> int:
    if not 1 <= int(number) <= count:
        problem = f"This row has {counted(count, 'model')}, so there is no #{number}."
        raise Invalid(option, problem, example)
    return int(number) - 1


def _read_each(row: Row, option: str, count: int, example: str) -> list[tuple[int, str]]:
    """Entries by semicolons. One with no `#` is for the model after the last."""
    text, entries, index = row.get(option, ""), [], -1
    for entry in () if is_blank(text) else filter(None, map(bare, text.split(";"))):
        numbered = re.fullmatch(r"#([0-9]{1,4})\b:? ?(.*)", entry)
        index = _index(numbered[1] if numbered else str(index + 2), count, option, example)
        entries.append((index, numbered[2] if numbered else entry))
    return entries


def _read_lost(text: str, count: int) -> set[int]:
    if is_blank(text):
        return set()
    if re.fullmatch(r"(?:#[0-9]{1,4}[ ,;]*)+", bare(text)):
        return {_index(n, count, "Lost", "#2 #5") for n in re.findall(r"[0-9]+", bare(text))}
    return set(range(count - parse_number(text, "Lost", 0, count), count))


def _weapon(name: str, weapons: Sequence[Weapon], taken: Sequence[int]) -> int:
    for index, weapon in enumerate(weapons):
        if fold(name) == f"weapon{index + 1}":
            return index
        if fold(name) in (fold(weapon.name), "weapon") and index not in taken:
            return index
    raise Invalid("Damage", f"This model has no {quoted(name)} to lose.", "weapon 1 destroyed")


def _with_weapon(name: str, weapons: Sequence[Weapon], taken: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted({*taken, _weapon(name, weapons, taken)}))


def _read_damage(text: str, figure: Figure, weapons: Sequence[Weapon]) -> Figure:
    for word in filter(None, map(str.strip, text.split(","))):
        state, clock = read_clock(word)
        if wounds := re.fullmatch(r"([0-9]{1,2})(?:\.0)?(?: ?wounds?(?: lost)?)?", word):
            figure = figure.but(wounds_lost=int(wounds[1]))
        elif state == "shaken":
            figure = figure.but(shaken=clock)
        elif state == "stunned":
            figure = figure.but(stunned=clock)
        elif word in ("immobilised", "immobilized"):
            figure = figure.but(immobilised=True)
        elif word == "penetrated":
            figure = figure.but(pierced=True)
        elif gone := re.fullmatch(r"(.+) destroyed", word):
            figure = figure.but(destroyed=_with_weapon(gone[1], weapons, figure.destroyed))
        elif gone := re.fullmatch(r"(.+) spent", word):
            figure = figure.but(spent=_with_weapon(gone[1], weapons, figure.spent))
        else:
            known = "wounds, shaken, stunned, immobilised, penetrated, a weapon destroyed or spent"
            raise Invalid("Damage", f"{quoted(word)} is not one of: {known}.", _DAMAGE_EXAMPLE)
    return figure


def _read_position(text: str) -> Position | None:
    if is_blank(text):
        return None
    number = r"([0-9]{1,3}(?:\.[0-9]{1,24})?(?:e-[0-9]{1,3})?)"
    if match := re.fullmatch(rf"\(? ?{number}[, ]+{number}(?:[, ]+{number})? ?\)?", text):
        x, y, bearing = (float(value or 0) for value in match.groups())
        if max(x, y) <= LARGEST_TABLE:
            return Position(x, y, bearing % 360)
    problem = f"{quoted(text)} is not x and y in inches, up to {LARGEST_TABLE}, and a bearing."
    raise Invalid("Positions", problem, "(10, 12); (11.5, 12, 90)")


def read_figures(row: Row, count: int, weapons: Sequence[Weapon]) -> tuple[Figure, ...]:
    figures = [Figure()] * count
    with every_fault() as checking:
        with checking():
            for index in _read_lost(row.get("Lost", ""), count):
                figures[index] = Figure(lost=True)
        with checking():
            for index, text in _read_each(row, "Damage", count, _DAMAGE_EXAMPLE):
                figures[index] = _read_damage(text, figures[index], weapons)
        with checking():
            for index, text in _read_each(row, "Positions", count, "(10, 12); (11.5, 12)"):
                figures[index] = figures[index].but(at=_read_position(text))
        for index, text in _read_each(row, "Consolidate", count, "#1 4; #2 4"):
            if not re.fullmatch(NUMBER, text) or float(text) > 6:
                raise Invalid("Consolidate", f"{quoted(text)} is not 0 to 6 inches.", "#1 4; #2 4")
            figures[index] = figures[index].but(consolidation=float(text))
    return tuple(figures)
