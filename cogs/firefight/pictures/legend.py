"""Each unit's letter and each side's colour, which are the same in every picture of a table.

They are given out when a unit is first on the map for all to see, and letters are never used
again. So no gap in the letters, and no colour, tells of a unit that has only ever been hidden.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple

from bot.rules.firefight.board.geometry import Shape, shape_of
from bot.rules.firefight.board.terrain import Area, Objective
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Squad
from bot.table.table import Table
from cogs.firefight import battlefield


def wrecks(unit: Squad) -> list[Shape]:
    return [shape_of(m.kind, m.figure.at) for m in unit.members() if m.figure.lost and m.figure.at]


def is_shown(unit: Squad) -> bool:
    return unit.on_map or bool(wrecks(unit))


def _letter(index: int) -> str:
    """A to Z, then A2 and so on."""
    lap, place = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[place] + (str(lap + 1) if lap else "")


def _coloured(given: Mapping[str, int], units: Sequence[Squad]) -> dict[str, int]:
    """A new side takes the first colour that no other on the map has."""
    colours, sides = dict(given), dict.fromkeys(unit.side for unit in units)
    for side in (side for side in sides if side not in given):
        taken = {colours.get(other) for other in sides}
        colours[side] = next(colour for colour in count() if colour not in taken)
    return colours


class Legend(NamedTuple):
    letters: Mapping[int, str]
    colours: Mapping[str, int]
    terrain: Sequence[Area] = ()
    objectives: Sequence[Objective] = ()

    @classmethod
    def of(cls, table: Table, units: Sequence[Squad]) -> "Legend":
        """For a picture of these units. One that has always been hidden is ?1, ?2 and so on."""
        in_sight = {unit.id: unit for unit in table.roster.units(FIREFIGHTS)}
        in_sight |= {unit.id: unit for unit in units if unit.id in in_sight}
        public, header = list(filter(is_shown, in_sight.values())), table.header
        lettered = tuple(dict.fromkeys((*header.lettered, *(unit.id for unit in public))))
        table.header = header.but(lettered=lettered, colours=_coloured(header.colours, public))
        letters = {unit_id: _letter(index) for index, unit_id in enumerate(lettered)}
        secret = [unit.id for unit in units if unit.id not in letters]
        letters |= {unit_id: f"?{number}" for number, unit_id in enumerate(secret, 1)}
        colours = _coloured(table.header.colours, [*public, *units])
        battle = battlefield.battle(table)
        own = {unit.id: letters[unit.id] for unit in units}
        return cls(own, colours, battle.terrain, battle.objectives)

    @classmethod
    def of_fight(cls, table: Table, situation: Situation) -> "Legend":
        return cls.of(table, situation.units) if situation.on_map else NO_LETTERS

    def label(self, unit: Squad) -> str:
        return f"{self.letters[unit.id]}: {unit.name}" if unit.id in self.letters else unit.name


NO_LETTERS = Legend({}, {})
