"""Ranges, cover, facings and the names of models, as players type them."""

import re
from collections.abc import Sequence

from bot.rules.cells import NUMBER, bare, inches_in
from bot.rules.errors import Invalid, quoted
from bot.rules.firefight.battle.movement.pace import speed_state
from bot.rules.firefight.charts import COVER
from bot.rules.firefight.library import ALIASES
from bot.rules.firefight.measures import LARGEST_TABLE
from bot.rules.firefight.targeting.situation import Cover
from bot.rules.firefight.units.squads import SPEEDS, Squad, State
from bot.rules.names import fold, look_up, unknown

COMPASS = {
    "north": 0, "north-east": 45, "east": 90, "south-east": 135,
    "south": 180, "south-west": 225, "west": 270, "north-west": 315,
}  # fmt: skip
_POINTS = {fold(name): bearing for name, bearing in COMPASS.items()} | {
    "".join(word[0] for word in name.split("-")): bearing for name, bearing in COMPASS.items()
}
_COVER_EXAMPLE = "4+ or ruins or Boyz 5+, Tactical Squad 4+"


def stem(name: str) -> str:
    """A name, whether it is singular or plural: Boy and Boyz, Guardsman and Guardsmen."""
    return re.sub(r"men$", "man", re.sub(r"(?:ies|y[sz]?|e?[sz]|e)$", "", fold(name)))


def index_of(typed: str, names: Sequence[str]) -> int | None:
    """The one name that is meant, if there is one."""
    for key in (fold, stem):
        if len(found := [i for i, name in enumerate(names) if key(name) == key(typed)]) == 1:
            return found[0]
    return None


def names_of(units: Sequence[Squad]) -> dict[str, Squad]:
    """Each unit's name, and any other that the library has for it and no unit has taken."""
    named = {unit.name: unit for unit in units}
    taken = set(map(fold, named))
    free = (alias for alias, name in ALIASES.items() if name in named and fold(alias) not in taken)
    return named | {alias: named[ALIASES[alias]] for alias in free}


def kind_named(typed: str, unit: Squad, option: str) -> int:
    names = [kind.name for kind in unit.kinds]
    if (index := index_of(typed, names)) is None:
        raise unknown(typed, names, option, f"model in {unit.name}")
    return index


_TERRAIN = {stem(name): save for save, names in COVER.items() for name in names}


def read_save(text: str) -> tuple[int | None] | None:
    """`4+`, `ruins` or `no cover` as a save in a tuple. None if it is nothing of the kind."""
    word = re.sub(r"^(?:in |cover )+| cover$| save$", "", bare(text))
    if word in ("no", "none", "open", "the open", "-", "0"):
        return (None,)
    if match := re.fullmatch(r"([2-6])\+?", word):
        return (int(match[1]),)
    return (_TERRAIN[stem(word)],) if stem(word) in _TERRAIN else None


def parse_save(text: str, option: str = "cover") -> int | None:
    if save := read_save(text):
        return save[0]
    problem = f"{quoted(text)} is not a cover save from 2+ to 6+, a kind of terrain, or none."
    raise Invalid(option, problem, "4+ or ruins")


def parse_cover(text: str, units: Sequence[Squad], option: str = "cover") -> list[Cover]:
    """One save for everyone, or saves unit by unit: `Boyz 5+, Tactical Squad ruins`."""
    stated = {}
    for entry in filter(str.strip, re.split(r"[,;]", text)):
        words = entry.replace(":", " ").split()
        cuts = [cut for cut in range(len(words)) if read_save(" ".join(words[cut:]))]
        if not cuts:
            problem = f"{quoted(entry)} is not a cover save from 2+ to 6+, a terrain, or none."
            raise Invalid(option, problem, _COVER_EXAMPLE)
        name, save = " ".join(words[: cuts[0]]), parse_save(" ".join(words[cuts[0] :]))
        known = names_of(units)
        for unit in [look_up(name, known, option, "unit in this fight")] if name else units:
            stated[unit.id] = Cover(target=unit.id, save=save)
    return list(stated.values())


def read_inches(text: str) -> float | None:
    inches = inches_in(text)
    return inches if inches is not None and inches <= LARGEST_TABLE else None


def parse_bearing(text: str, option: str = "facing") -> float:
    """A compass point, or degrees clockwise from north."""
    if fold(text) in _POINTS:
        return _POINTS[fold(text)]
    if match := re.fullmatch(rf"(-?{NUMBER}) ?(?:°|deg|degrees)?", bare(text)):
        return round(float(match[1]), 4) % 360
    problem = f"{quoted(text)} is not a compass point, or degrees clockwise from north."
    raise Invalid(option, problem, "north-east or 45")


def write_bearing(bearing: float) -> str:
    return next((name for name, point in COMPASS.items() if point == bearing), f"{bearing:g}°")


def write_numbers(numbers: Sequence[int]) -> str:
    """Bases by number, with runs joined."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ", ".join(f"#{low}" if low == high else f"#{low}–{high}" for low, high in runs)


class Words:
    """Names may have spaces and digits in them, so the longest run that is a name wins."""

    def __init__(self, text: str) -> None:
        self.words = text.replace(",", " ").split()

    def take_name(self, names: Sequence[str]) -> int | None:
        for length in range(min(len(self.words), 12), 0, -1):
            typed = " ".join(self.words[:length])
            spelt = (
                i for i, name in enumerate(names) if fold(name.replace(",", "")) == fold(typed)
            )
            if (index := next(spelt, index_of(typed, names))) is not None:
                del self.words[:length]
                return index
        return None

    def take(self, pattern: str) -> str | None:
        if self.words and re.fullmatch(pattern, self.words[0], re.IGNORECASE):
            return self.words.pop(0).casefold()
        return None

    def take_save(self) -> tuple[int | None] | None:
        """A bare number is a range, so a save needs its plus sign or the word cover."""
        for length in (2, 1):
            text = " ".join(self.words[:length])
            if not text.isdigit() and (save := read_save(text)):
                del self.words[:length]
                return save
        return None

    def phrase(self) -> str:
        """Up to the next keyword, for a refusal."""
        return re.split(r"(?i) (?:at|or|with|[0-9.]+\S*)(?: |$)", " ".join(self.words))[0]


MOVES: dict[str, State | None] = {
    **dict.fromkeys(("false", "no", "stationary")),
    **dict.fromkeys(("true", "yes", "combat"), State.COMBAT_SPEED),
    "cruising": State.CRUISING_SPEED,
    **{state.value: state for state in SPEEDS},
}


def at_speed(unit: Squad, text: str, option: str = "moved") -> tuple[Squad, bool]:
    """From a yes or no, a speed or inches: the unit with any speed, and whether it has moved."""
    if (inches := read_inches(text)) is not None:
        state = speed_state(inches) if inches else None
    else:
        state = look_up(text, MOVES, option, "speed or distance")
    still = unit.with_states(without=SPEEDS)
    return still.with_states(state) if state and unit.is_hull else still, state is not None
