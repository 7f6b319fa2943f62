"""Two sides on an empty table, and one game between them.

The second side starts on the objective, in any cover. The first starts due south of it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.errors import Illegal
from bot.rules.firefight.battle.assault.consolidation import spoils_of
from bot.rules.firefight.battle.endings import end_phase
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement.moves import allowance, middle_of
from bot.rules.firefight.battle.objectives import control_of, counts_as_destroyed
from bot.rules.firefight.battle.procedure import carry_out
from bot.rules.firefight.battle.situation import End, Fight, Move, Turn, UnitOrder
from bot.rules.firefight.battle.state import Battle
from bot.rules.firefight.board import placing
from bot.rules.firefight.board.geometry import Point, Shape, shape_of
from bot.rules.firefight.board.placing import Destination, Formation
from bot.rules.firefight.board.terrain import Area, Objective
from bot.rules.firefight.playtest import tactics
from bot.rules.firefight.playtest.tactics import Tactic
from bot.rules.firefight.settings import Edge, Settings
from bot.rules.firefight.shooting.scars import standing_at
from bot.rules.firefight.units.joining import apart
from bot.rules.firefight.units.squads import Figure, Save, Squad, State
from bot.rules.procedure import Play
from bot.rules.unit import Model

SIDES = ("first", "second")
MOST_UNITS, MOST_MODELS = 6, 120
TABLE = 120
"""Inches wide."""
BEHIND = 15
"""From each side's front rank to its own edge."""
_BETWEEN = 2.5
_IN_TWO_RANKS = 12


class Encounter(Model):
    units: tuple[tuple[Squad, ...], tuple[Squad, ...]]
    tactics: tuple[Tactic | None, Tactic | None] = (None, None)
    """None is each unit's usual one for the first side, and standing for the second."""
    distance: float = 18
    turns: int = 3
    cover: Save | None = None
    settings: Settings = Settings()

    def tactic_of(self, side: int, unit: Squad) -> Tactic:
        return self.tactics[side] or (Tactic.STAND if side else tactics.usual_tactic(unit))


class Result(NamedTuple):
    """Each is by side."""

    lost: tuple[float, ...]
    """The share of its wounds. A unit that ends falling back has lost them all."""
    models: tuple[int, ...]
    """Lost, likewise."""
    charges: tuple[int, ...]
    arrivals: tuple[int, ...]
    holder: int | None


def check_size(sides: Sequence[Sequence[Squad]]) -> None:
    units = [unit for side in sides for unit in side]
    if gone := [unit.name for unit in units if not unit.standing]:
        raise Illegal(f"{gone[0]} has no models left.")
    if len(units) > MOST_UNITS or sum(unit.standing for unit in units) > MOST_MODELS:
        raise Illegal(f"A playtest takes at most {MOST_UNITS} units and {MOST_MODELS} models.")


def _abreast(units: Sequence[Squad], front: float, bearing: int) -> Iterator[Squad]:
    """Side by side about the table's middle, with their foremost edges on one line."""
    blocks = []
    for unit in units:
        members = unit.survivors()
        formation = Formation.TWO_RANKS if len(members) <= _IN_TWO_RANKS else Formation.BLOCK
        to = Destination(0, 0, bearing, formation)
        places = zip(members, placing.positions_at(members, to, as_it_stands=False), strict=True)
        blocks.append({member.number: shape_of(member.kind, at) for member, at in places})
    bounds = [_bounds(list(block.values())) for block in blocks]
    x = (TABLE - sum(east - west + _BETWEEN for west, _, east, _ in bounds) + _BETWEEN) / 2
    for unit, block, (west, south, east, north) in zip(units, blocks, bounds, strict=True):
        shift = front - (south if bearing else north)
        yield standing_at(
            unit, {n: s.moved(90, x - west).moved(0, shift) for n, s in block.items()}
        )
        x += east - west + _BETWEEN


def _bounds(shapes: Sequence[Shape]) -> tuple[float, float, float, float]:
    wests, souths, easts, norths = zip(*(shape.bounds() for shape in shapes), strict=True)
    return min(wests), min(souths), max(easts), max(norths)


def _ready(unit: Squad, side: str) -> Squad:
    """With the losses and damage that it has, but on its feet, on foot and free to act."""
    figures = {
        m.number: Figure(lost=True)
        if m.figure.lost
        else m.figure.but(shaken="", stunned="", consolidation=0)
        for m in unit.members()
    }
    characters = tuple(character.but(side=side, blocked=()) for character in unit.characters)
    fresh = unit.with_figures(figures).but(side=side, characters=characters, joined=None)
    return fresh.but(states=(), gone_to_ground="", transport=None, blocked=())


def deployed(encounter: Encounter) -> Turn:
    first, second = (
        [_ready(u, side) for u in own] for side, own in zip(SIDES, encounter.units, strict=True)
    )
    line = BEHIND + encounter.distance
    units = [*_abreast(first, BEHIND, 0), *_abreast(second, line, 180)]
    defenders = [
        shape_of(m.kind, m.figure.at)
        for u in units[len(first) :]
        for m in u.survivors()
        if m.figure.at
    ]
    west, south, east, north = _bounds(defenders)
    ground = Shape(
        (west + east) / 2, (south + north) / 2, 0, 0, (east - west) / 2 + 1, (north - south) / 2 + 1
    )
    battle = Battle(
        terrain=(Area(name="Cover", shape=ground, cover=encounter.cover),)
        if encounter.cover
        else (),
        objectives=(Objective(name="Objective", at=ground.centre),),
        first_turn=1,
        homes=dict(zip(SIDES, (Edge.SOUTH, Edge.NORTH), strict=True)),
    )
    settings = encounter.settings.but(
        map_width=TABLE, map_depth=line + BEHIND, home_edges="auto", game_turns="10"
    )
    return Turn(units=tuple(apart(units)), battle=battle, settings=settings, side=SIDES[0])


class Game:
    def __init__(self, encounter: Encounter, start: Turn, play: Play, first: int) -> None:
        self._encounter = encounter
        self._field = field = Field(start.but(side=SIDES[first]), play)
        self._began = list(field.living)
        objective = start.battle.objectives[0].at
        assert objective
        self._tactics = {u.id: encounter.tactic_of(SIDES.index(u.side), u) for u in self._began}
        self._posts: dict[int, Point] = {
            u.id: middle_of(u).centre if self._tactics[u.id] is Tactic.STAND else objective
            for u in self._began
        }
        self._charges, self._arrivals = [0, 0], [0, 0]

    def _give(self, order: UnitOrder | None) -> bool:
        return order is not None and carry_out(self._field, order)

    def _own(self) -> Iterator[tuple[Squad, Tactic]]:
        field = self._field
        units = (field[unit.id] for unit in self._began if unit.side == field.side)
        return (
            (u, self._tactics[u.id]) for u in units if u.standing and State.ENGAGED not in u.states
        )

    def _player_turn(self) -> None:
        field, side = self._field, SIDES.index(self._field.side)
        for unit, tactic in self._own():
            most = allowance(field, unit) if not unit.is_hull else min(allowance(field, unit), 6)
            if way := tactics.move(field, unit, tactic, self._posts[unit.id], most):
                self._give(
                    Move(
                        unit=unit.id,
                        way=way.but(inches=way.inches or most) if unit.is_hull else way,
                    )
                )
        end_phase(field)
        for unit, tactic in self._own():
            self._give(tactics.fire(field, unit, tactic))
        end_phase(field)
        for unit, tactic in self._own():
            if self._give(tactics.charge(field, unit, tactic)):
                self._charges[side] += 1
                self._arrivals[side] += 1 if field.foes_of(unit) else 0
        carry_out(field, Fight())
        for unit_id, spoils in field.battle.spoils.items():
            if (unit := field[unit_id]).standing and spoils_of(field, unit):
                way = tactics.move(
                    field, unit, self._tactics[unit_id], self._posts[unit_id], spoils.inches
                )
                self._give(Move(do="consolidate", unit=unit_id, way=way) if way else None)

    def play(self) -> Result:
        field = self._field
        for turn in range(2 * self._encounter.turns):
            if turn:
                carry_out(field, End(phases=1, next_side=SIDES[1 - SIDES.index(field.side)]))
            if field.battle.is_over:
                break
            self._player_turn()
        return self._result()

    def _result(self) -> Result:
        """A side that is left alone on the table has the objective."""
        field, lost, models = self._field, [], []
        left = [unit for unit in field.living if not counts_as_destroyed(unit)]
        for side in SIDES:
            began, kept = ([u for u in units if u.side == side] for units in (self._began, left))
            lost.append(1 - sum(map(_wounds, kept)) / sum(map(_wounds, began)))
            models.append(sum(u.standing for u in began) - sum(u.standing for u in kept))
        near = {unit.side for unit in control_of(field.battle.objectives[0], left).near}
        present = {unit.side for unit in field.living}
        holders = present if len(present) == 1 and left else near
        holder = SIDES.index(min(holders)) if len(holders) == 1 else None
        return Result(
            tuple(lost), tuple(models), tuple(self._charges), tuple(self._arrivals), holder
        )


def _wounds(unit: Squad) -> int:
    """Ours: a vehicle counts as 3."""
    return sum(
        3 if m.kind.armour else m.kind.wounds - m.figure.wounds_lost for m in unit.survivors()
    )
