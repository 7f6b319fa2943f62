"""The pickers with which a unit is aimed, and what a player's picks mean."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from bot.rules.errors import Invalid, quoted
from bot.rules.firefight.charts import COVER
from bot.rules.firefight.declarations.aims import FURTHEST_SUPPORT
from bot.rules.firefight.declarations.words import read_inches
from bot.rules.firefight.targeting.fire_discipline import is_handy
from bot.rules.firefight.targeting.situation import Aim, Cover, Mark, Situation
from bot.rules.firefight.units.squads import Facing, Kind, Squad
from bot.rules.names import look_up
from cogs.ui.delivery.components import as_submitted
from cogs.ui.reply import Choice, Field, Form

T = TypeVar("T", bound=Hashable)

BEST_TARGET, BEST_WEAPON, MEASURED = "The best target", "The best weapon", "As measured"
_UNCHANGED = "As it is"
_COVER = (
    Choice("none", "no cover"),
    *(Choice(f"{save}+", f"{save}+ cover") for save in range(6, 1, -1)),
    Choice("open", "in the open", "no cover"),
    *(Choice(name, f"in {name}", f"{save}+") for save, names in COVER.items() for name in names),
)


def changes(form: Form, fields: Mapping[str, str]) -> dict[str, str]:
    """The fields that came back other than as the form shows them."""
    shown = {field.key: as_submitted(field.value) for field in form.fields}
    return {key: text for key, text in fields.items() if text != shown.get(key)}


def _shared(values: Iterable[T], write: Callable[[T], str]) -> str:
    """A picker starts empty where the models differ."""
    distinct = set(values)
    return write(distinct.pop()) if len(distinct) == 1 else ""


def _picker(key: str, label: str, value: str, choices: Iterable[Choice], note: str = "") -> Field:
    return Field(key, label, value, _UNCHANGED, required=False, choices=[*choices], note=note)


def _targets(situation: Situation, unit: Squad) -> dict[str, Mark]:
    marks = {BEST_TARGET: Mark()}
    for enemy in situation.enemies_of(unit):
        marks[enemy.name] = Mark(target=enemy.id)
        if enemy.is_vehicle:
            marks |= {f"{enemy.name}, {f}": Mark(target=enemy.id, facing=f) for f in Facing}
    return marks


def target(situation: Situation, unit: Squad, aims: Sequence[Aim]) -> Field:
    """A vehicle is offered once more for each facing."""
    names = {mark: name for name, mark in _targets(situation, unit).items()}

    def name(mark: Mark) -> str:
        unit_alone = Mark(target=mark.target)
        return names.get(unit_alone.but(facing=mark.facing), names.get(unit_alone, ""))

    value = _shared((name(mark) for aim in aims for mark in aim.marks), str)
    has_facings = any(mark.facing for mark in names)
    label = "Target, and the armour that it shows" if has_facings else "Target"
    return _picker("target", label, value, map(Choice, names.values()))


def read_target(text: str, situation: Situation, unit: Squad) -> Mark:
    return look_up(text, _targets(situation, unit), "target", "enemy in this fight")


def range_(situation: Situation, aims: Sequence[Aim]) -> Field:
    ranges = (situation.range_of(mark) for aim in aims for mark in aim.marks)
    value = _shared(ranges, lambda inches: MEASURED if inches is None else f"{inches:g}")
    inches = {*map(str, range(1, FURTHEST_SUPPORT + 1)), value} - {"", MEASURED}
    choices = [Choice(number, f'{number}"') for number in sorted(inches, key=float)]
    return _picker("range", "Range", value, [Choice(MEASURED)] * situation.on_map + choices)


def read_range(text: str) -> float | None:
    if (inches := read_inches(text)) is None and text != MEASURED:
        raise Invalid("range", f"{quoted(text)} is not a number of inches.", "4")
    return inches


def _weapons(situation: Situation, kind: Kind) -> dict[str, tuple[int, ...]]:
    """A name means every weapon of that name."""
    weapons: dict[str, tuple[int, ...]] = {BEST_WEAPON: ()}
    for index, gun in enumerate(kind.weapons):
        if is_handy(gun, situation.settings):
            weapons[gun.name] = (*weapons.get(gun.name, ()), index)
    return weapons


def weapon(situation: Situation, kind: Kind, aims: Sequence[Aim]) -> Field:
    names = {indexes: name for name, indexes in _weapons(situation, kind).items()}
    value = _shared((aim.weapons for aim in aims), lambda indexes: names.get(indexes, ""))
    choices = (
        Choice(name, note=kind.weapons[i[0]].profile if i else "") for i, name in names.items()
    )
    return _picker("weapon", "Weapon", value, choices)


def read_weapon(text: str, situation: Situation, kind: Kind) -> tuple[int, ...]:
    return look_up(text, _weapons(situation, kind), "weapon", "weapon of theirs")


def cover(key: str, label: str, note: str, stated: Iterable[Cover | None]) -> Field:
    value = _shared(("" if c is None else f"{c.save}+" if c.save else "none" for c in stated), str)
    return Field(key, label, value, "Not stated", required=False, choices=_COVER, note=note)
