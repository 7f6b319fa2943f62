"""A unit in an import's preview. Army lists are misread model by model, so it is shown that way."""

from collections import Counter
from collections.abc import Sequence

from bot.rules.firefight.units.squads import Kind, Squad
from bot.rules.firefight.units.weapons import HANDY, Type, mounts
from bot.table.card import lines
from bot.table.table import Table
from cogs.firefight.cards import unit as unit_cards
from cogs.firefight.wording import whereabouts


def summary(table: Table, unit: Squad, name: str) -> str:
    seats = f"carries {unit.capacity}" if unit.capacity else ""
    place = whereabouts(unit) if unit.on_map else ""
    condition = [*unit_cards.damage(unit), *unit_cards.states(table, unit)]
    head = " · ".join(filter(None, (name, unit.role, seats, *condition, place)))
    kinds = (f"{_number(k)} {k.name}: {unit_cards.stats(k, '')} · {_guns(k)}" for k in unit.kinds)
    return lines(head, kinds)


def profiles(unit: Squad) -> list[str]:
    """Of each gun that a firefight can use."""
    guns = (gun for kind in unit.kinds for gun in kind.weapons)
    return [f"{gun.name}: {gun.profile}" for gun in guns if gun.type in HANDY]


def _number(kind: Kind) -> str:
    whole = len(kind.figures)
    return str(whole) if kind.standing == whole else f"{kind.standing} of {whole}"


def _guns(kind: Kind) -> str:
    handy: list[str] = []
    heavy: list[str] = []
    blades: list[str] = []
    for mount in mounts(kind.weapons):
        modes = [kind.weapons[index] for index in mount]
        types = {mode.type for mode in modes}
        group = handy if types.intersection(HANDY) else blades if types == {Type.MELEE} else heavy
        group.append(" or ".join(mode.name for mode in modes))
    usable = _tally(handy) or "no gun"
    guns = f"{usable} (not for firefights: {_tally(heavy)})" if heavy else usable
    return f"{guns} · {_tally(blades)}" if blades else guns


def _tally(names: Sequence[str]) -> str:
    return ", ".join(f"{n}x {name}" if n > 1 else name for name, n in Counter(names).items())
