"""What an owner says about a unit's fire: `7 Marine at Boyz, 4", ruins with Boltgun`."""

import re
from typing import NamedTuple

from bot.rules.errors import Illegal, Invalid, every_fault, quoted
from bot.rules.firefight.charts import FIREFIGHT_RANGE, SUPPORT_RANGE, within
from bot.rules.firefight.declarations.words import Words, names_of, read_inches
from bot.rules.firefight.targeting.situation import Aim, Cover, Mark, Situation
from bot.rules.firefight.units.squads import Facing, Kind, Squad
from bot.rules.names import clean, listed, unknown

LONGEST_LINE = 400
ANY_TARGET = "any"
FURTHEST_SUPPORT = 10
"""Inches: 6 to a friend, across a base of up to 2, and 2 more."""
_FILLERS = {
    "at",
    "or",
    "and",
    "in",
    "into",
    "on",
    "its",
    "the",
    "range",
    "armour",
    "facing",
    "fire",
}


class Declaration(NamedTuple):
    aims: tuple[Aim, ...]
    cover: tuple[Cover, ...]


class _Line:
    def __init__(self, text: str, situation: Situation, unit: Squad, option: str) -> None:
        if len(text) > LONGEST_LINE:
            problem = f"{quoted(text)} is too long. Give each kind of model a line of its own."
            raise Invalid(option, problem, f"1 {unit.kinds[0].name} at {ANY_TARGET}")
        self._words = Words(text)
        self._unit = unit
        self._option = option
        self._enemies = situation.enemies_of(unit)
        kind = unit.kinds[0]
        gun = f" with {kind.weapons[0].name}" if kind.weapons else ""
        self._example = f'1 {kind.name} at {self._enemies[0].name}, 4", 5+ cover{gun}'
        self.marks = [Mark()]
        self.saves: dict[int, int | None] = {}
        """By index into `marks`."""
        self.weapons: list[str] = []
        self.count, self.kinds = self._models()
        while self._words.words:
            self._detail()

    def _models(self) -> tuple[int | None, list[int]]:
        words, names = self._words, [kind.name for kind in self._unit.kinds]
        count = None
        if (kind := words.take_name(names)) is None:
            number = words.take(r"[0-9]{1,3}[x×]?|all|no|none")
            if number and number != "all":
                count = 0 if number.startswith("no") else int(number.rstrip("x×"))
            kind = words.take_name(names)
            words.take("models?")
        if kind is not None:
            return count, [kind]
        living = [index for index, kind in enumerate(self._unit.kinds) if kind.standing]
        if words.words and words.words[0].casefold() not in ("at", "with", "fire"):
            raise unknown(words.phrase(), names, self._option, f"model in {self._unit.name}")
        if count and len(living) > 1:
            problem = f"Say which models: {self._unit.name} has {listed(names)}."
            raise Invalid(self._option, problem, self._example)
        return count, living

    def _detail(self) -> None:
        words, mark = self._words, self.marks[-1]
        enemies = names_of(self._enemies)
        if (enemy := words.take_name(list(enemies))) is not None:
            if mark.target is not None:
                self.marks.append(mark := Mark())
            mark = mark.but(target=list(enemies.values())[enemy].id)
        elif words.take("with"):
            self._take_weapons()
        elif save := words.take_save():
            self.saves[len(self.marks) - 1] = save[0]
        elif facing := words.take("|".join(Facing)):
            mark = mark.but(facing=Facing(facing))
        elif words.take("covers|covering"):
            if (covers := words.take("[0-9]{1,2}")) is None:
                raise Invalid(self._option, "Say how many models it covers.", "covers 4")
            mark = mark.but(covers=int(covers))
        elif (inches := read_inches(words.words[0])) is not None:
            words.words.pop(0)
            words.take("inch|inches")
            mark = mark.but(range=inches)
        elif not words.take("|".join([*_FILLERS, ANY_TARGET])):
            names = [enemy.name for enemy in self._enemies]
            error = unknown(words.phrase(), names, self._option, "enemy, range, cover or facing")
            raise type(error)(error.option, error.problem, self._example)
        self.marks[-1] = mark

    def _take_weapons(self) -> None:
        names = list(dict.fromkeys(w.name for k in self.kinds for w in self._unit.kinds[k].weapons))
        found = len(self.weapons)
        while (index := self._words.take_name(names)) is not None:
            self.weapons.append(names[index])
            self._words.take("and")
        if len(self.weapons) == found:
            raise unknown(self._words.phrase(), names, self._option, "weapon of theirs")

    def _indexes(self, kind: Kind) -> tuple[int, ...]:
        """A name given twice means two weapons of that name."""
        chosen: list[int] = []
        for name in self.weapons:
            free = (i for i, gun in enumerate(kind.weapons) if gun.name == name and i not in chosen)
            chosen += list(free)[:1]
        return tuple(sorted(chosen))

    def declaration(self) -> Declaration:
        unit, aims = self._unit, []
        for index in self.kinds:
            kind = unit.kinds[index]
            count = kind.standing if self.count is None else self.count
            marks, weapons = tuple(self.marks), self._indexes(kind)
            aims.append(Aim(unit=unit.id, kind=index, count=count, marks=marks, weapons=weapons))
        cover = [
            Cover(target=enemy.id, firer=unit.id, save=save)
            for mark, save in self.saves.items()
            for enemy in self._enemies
            if self.marks[mark].target in (None, enemy.id)
        ]
        return Declaration(tuple(aims), tuple(cover))


def parse_aims(text: str, situation: Situation, unit: Squad, option: str) -> Declaration:
    """One line, or one entry between semicolons, for each set of models that fire alike."""
    aims: list[Aim] = []
    cover: list[Cover] = []
    with every_fault() as checking:
        for line in filter(None, map(clean, re.split(r"[\n;]", text))):
            with checking():
                declared = _Line(line, situation, unit, option).declaration()
                aims += declared.aims
                cover += declared.cover
        for index, kind in enumerate(unit.kinds):
            with checking():
                if (n := sum(aim.count for aim in aims if aim.kind == index)) > kind.standing:
                    problem = f"That makes {n} of {kind.name}, and {unit.name} has {kind.standing}."
                    raise Invalid(option, problem, f"{kind.standing} {kind.name}")
    return Declaration(tuple(aims), tuple(cover))


def aims_of(situation: Situation, unit: Squad, kind: int) -> list[Aim]:
    """Where nothing has been said of a kind of model, they all fire as they think best."""
    aims = [aim for aim in situation.aims if (aim.unit, aim.kind) == (unit.id, kind)]
    standing = unit.kinds[kind].standing
    return aims if aims or not standing else [Aim(unit=unit.id, kind=kind, count=standing)]


def with_aims(situation: Situation, declared: Declaration) -> Situation:
    """Add aims. An earlier one for the same models keeps as many of them as are left over."""
    aims = list(declared.aims)
    for earlier in reversed(situation.aims):
        rivals = [aim for aim in aims if (aim.unit, aim.kind) == (earlier.unit, earlier.kind)]
        targets = [mark.target for mark in earlier.marks]
        fresh = [aim for aim in rivals if aim in declared.aims]
        replaced = any(
            not aim.count
            or ([m.target for m in aim.marks], aim.weapons) == (targets, earlier.weapons)
            for aim in fresh
        )
        standing = situation.unit(earlier.unit).kinds[earlier.kind].standing
        count = min(earlier.count, standing - sum(aim.count for aim in rivals))
        if not fresh or (count and not replaced):
            aims.insert(0, earlier.but(count=count))
    return situation.but(aims=tuple(aims)).with_cover(declared.cover)


def check_range(range_: float | None) -> None:
    if range_ is not None and not within(range_, FIREFIGHT_RANGE):
        raise Illegal(
            f'No firefight at {range_:g}": the nearest models must be within {FIREFIGHT_RANGE}". '
            f'Models further off may join in from within {SUPPORT_RANGE}" of a friend who is; '
            "give their own range on the card."
        )


def doubtful_range(situation: Situation, unit: Squad) -> float | None:
    """Step 2: its longest stated range, if no friend could bring a model in from so far."""
    marks = (mark for aim in situation.aims if aim.unit == unit.id for mark in aim.marks)
    longest = max((mark.range or 0 for mark in marks), default=0)
    return longest if longest > FURTHEST_SUPPORT else None


def _write_mark(mark: Mark, situation: Situation, unit: Squad) -> str:
    enemies = situation.enemies_of(unit)
    targets = [enemy for enemy in enemies if mark.target in (None, enemy.id)]
    parts = [targets[0].name if len(targets) == 1 else ANY_TARGET]
    range_, facing = situation.range_of(mark), situation.facing_of(mark)
    if range_ is not None:
        parts.append(f'{range_:g}"')
    if facing and any(target.is_vehicle for target in targets):
        parts.append(facing)
    if mark.covers is not None:
        parts.append(f"covers {mark.covers}")
    stated = {situation.stated_cover(target.id, unit.id) for target in targets}
    saves = {cover.save if cover and cover.firer else 0 for cover in stated}
    if len(saves) == 1 and (save := saves.pop()) != 0:
        parts.append(f"{save}+ cover" if save else "no cover")
    return ", ".join(parts)


def write_aims(situation: Situation, unit: Squad) -> str:
    """A unit's fire as it stands, in the words that `parse_aims` reads, for its owner to edit."""
    lines = []
    for index, kind in enumerate(unit.kinds):
        for aim in aims_of(situation, unit, index):
            marks = " or ".join(_write_mark(mark, situation, unit) for mark in aim.marks)
            weapons = " and ".join(kind.weapons[weapon].name for weapon in aim.weapons)
            line = f"{aim.count} {kind.name} at {marks}"
            lines.append(f"{line} with {weapons}" if weapons else line)
    return "\n".join(lines)
