"""A unit that was stored without WS, S or A: its owner is asked once, before its first blow."""

import re
from collections.abc import Sequence

from bot.rules.errors import Invalid, quoted
from bot.rules.firefight import orders
from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.library import LIBRARY
from bot.rules.firefight.units.squads import Kind, Squad
from bot.rules.procedure import FreeText, Option, Question

GUESS = "guess"
_WALKER = {"ws": 4, "strength": 6, "attacks": 2, "initiative": 4}
_LABELS = {"ws": "WS", "strength": "S", "attacks": "A", "initiative": "I"}
_ARCHETYPES = {
    (kind.name, kind.bs, kind.toughness, kind.leadership): kind
    for unit in reversed(LIBRARY)
    for kind in unit.kinds
}


def _missing(kind: Kind) -> list[str]:
    return [name for name in _LABELS if getattr(kind, name) is None]


def guess_for(kind: Kind) -> dict[str, int]:
    """Ours: those of the library's like model, or else WS as BS, S as T, and one Attack."""
    like = _ARCHETYPES.get((kind.name, kind.bs, kind.toughness, kind.leadership))
    own = {"ws": kind.bs or 3, "strength": kind.own_toughness or kind.toughness or 3, "attacks": 1}
    usual = _WALKER if kind.armour else own
    return {name: getattr(like, name, None) or usual[name] for name in _missing(kind)}


def written(values: dict[str, int]) -> str:
    return " ".join(f"{_LABELS[name]}{value}" for name, value in values.items())


def read(text: str, kind: Kind) -> dict[str, int]:
    """`WS4 S3 A2` in any order, or `4 3 2` in that one."""
    wanted, example = _missing(kind), written(guess_for(kind))
    pairs = re.findall(r"([A-Z]*)[ :=]*([0-9]{1,2})\b", text.upper())
    names = {label: name for name, label in _LABELS.items()}
    values = {names.get(label) or w: int(n) for (label, n), w in zip(pairs, wanted, strict=False)}
    is_whole = not re.sub(r"(?i)(?:ws|s|a|i)?[ :=]*[0-9]{1,2}\b|[\s,;/]", "", text)
    if not is_whole or len(pairs) != len(wanted) or values.keys() != set(wanted):
        raise Invalid("answer", f"{quoted(text)} is not the values that are missing.", example)
    if not all((name in ("ws", "attacks") or n) and n <= 10 for name, n in values.items()):
        raise Invalid("answer", "A characteristic runs from 1 to 10.", example)
    return {name: values[name] for name in wanted}


def with_values(unit: Squad, values: dict[str, dict[str, int]]) -> Squad:
    """By the name of a kind of model."""
    kinds = (kind.model_copy(update=values.get(kind.name, {})) for kind in unit.kinds)
    return unit.but(kinds=tuple(kinds))


def lacking(unit: Squad) -> list[Kind]:
    return [kind for kind in unit.kinds if kind.standing and kind.lacks_melee_profile]


def _question(unit: Squad, kind: Kind) -> Question:
    guess = written(guess_for(kind))
    return Question(
        key=f"profile {unit.kinds.index(kind)}",
        unit=unit.id,
        prompt=f"Has {kind.name} of {unit.name} {guess}?",
        options=(Option(GUESS, f"{kind.name}: {guess}"),),
        default=GUESS,
        orders={orders.ASSUME_PROFILES.name: GUESS},
        free_text=FreeText(f"{kind.name}: other values", guess, lambda text: read(text, kind)),
    )


def complete(field: Field, units: Sequence[Squad]) -> None:
    asked = [(unit, kind) for unit in units for kind in lacking(unit)]
    answers = field.play.ask_all(*(_question(unit, kind) for unit, kind in asked))
    for (unit, kind), answer in zip(asked, answers, strict=True):
        values = guess_for(kind) if answer == GUESS else read(answer, kind)
        field.put(with_values(field[unit.id], {kind.name: values}))
        field.note(notes.Profiled(unit.id, kind.name, written(values)))
