"""What a picture of the map shows: the whole table, a firefight about to begin, or its end."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.rules.firefight.board.geometry import Shape, shapes_of
from bot.rules.firefight.board.terrain import Area, Objective
from bot.rules.firefight.settings import Settings
from bot.rules.firefight.targeting.lines_of_fire import Idle
from bot.rules.firefight.targeting.lineup import Lineup
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Squad
from cogs.firefight import wording
from cogs.firefight.pictures.legend import Legend, wrecks

OUTSIDER = -1


class Aim(NamedTuple):
    """The unit that a model will fire at, and that unit's nearest model."""

    unit: int
    shape: Shape


class Token(NamedTuple):
    shape: Shape
    number: int = 0
    vehicle: bool = False
    aim: Aim | None = None


class Party(NamedTuple):
    """One unit."""

    letter: str
    name: str
    side: int
    tokens: Sequence[Token]
    fallen: Sequence[Shape] = ()
    left_from: Sequence[Shape] = ()
    """Where it stood before it gave ground."""


class Scene(NamedTuple):
    parties: Sequence[Party]
    table: tuple[float, float]
    focus: Sequence[Shape]
    """What must be in the picture. With nothing, it is of the whole table."""
    alt: str
    terrain: Sequence[Area] = ()
    objectives: Sequence[Objective] = ()


def _tokens(unit: Squad, aims: Mapping[int, Aim] = {}) -> list[Token]:
    return [Token(s, n, unit.is_vehicle, aims.get(n)) for n, s in shapes_of(unit).items()]


def _described(unit: Squad, legend: Legend) -> str:
    where = wording.whereabouts(unit)
    return f"{legend.label(unit)}, {wording.strength(unit)} {where}".strip() + "."


def _party(unit: Squad, legend: Legend, tokens: Sequence[Token]) -> Party:
    return Party(legend.letters[unit.id], unit.name, legend.colours[unit.side], tokens)


def table_top(
    units: Sequence[Squad], legend: Legend, settings: Settings, focus: Sequence[Shape]
) -> Scene:
    parties = [_party(u, legend, _tokens(u))._replace(fallen=wrecks(u)) for u in units]
    alt = " ".join(["Map, north at the top.", *(_described(unit, legend) for unit in units)])
    scenery = [*map(wording.area, legend.terrain), *map(wording.objective, legend.objectives)]
    alt = " ".join([alt, *(f"{each}." for each in scenery)])
    table = settings.map_width, settings.map_depth
    return Scene(parties, table, focus, alt, legend.terrain, legend.objectives)


def _fight(
    situation: Situation, parties: Sequence[Party], alt: Sequence[str], legend: Legend
) -> Scene:
    focus = [s for p in parties for s in (*(t.shape for t in p.tokens), *p.fallen, *p.left_from)]
    outsiders = [
        Party("", other.name, OUTSIDER, [Token(shape, 0, other.vehicle) for shape in other.shapes])
        for other in situation.bystanders
    ]
    table = situation.settings.map_width, situation.settings.map_depth
    return Scene(
        [*outsiders, *parties], table, focus, " ".join(alt), legend.terrain, legend.objectives
    )


def before(lineup: Lineup, legend: Legend) -> Scene:
    situation, survey = lineup.situation, lineup.sightlines.survey
    assert survey
    forces = {force.unit.id: force for force in lineup.forces}
    parties, alt = [], ["Map before the firefight, north at the top."]
    for unit in situation.units:
        force, aims = forces[unit.id], {}
        for number, plans in force.plans.items():
            if not isinstance(plans, Idle):
                line = force.outlooks[number].line_to(plans[0].target)
                nearest = survey.footprints[line.target].shapes[line.nearest or 0]
                aims[number] = Aim(line.target, nearest)
        parties.append(_party(unit, legend, _tokens(unit, aims)))
        alt.append(f"{_described(unit, legend)} {len(aims)} may fire.")
    return _fight(situation, parties, alt, legend)


def after(situation: Situation, units: Mapping[int, Squad], legend: Legend) -> Scene:
    parties, alt = [], ["Map after the firefight, north at the top."]
    for was in situation.units:
        now, began = units[was.id], shapes_of(was)
        ended = shapes_of(now)
        fallen = [shape for number, shape in began.items() if number not in ended]
        left_from = [
            began[n] for n, s in ended.items() if math.dist(s.centre, began[n].centre) > 0.05
        ]
        parties.append(
            _party(was, legend, _tokens(now))._replace(fallen=fallen, left_from=left_from)
        )
        alt.append(_described(now, legend))
        if fallen:
            alt.append(f"{len(fallen)} fell.")
        if left_from:
            alt.append("It gave ground.")
    return _fight(situation, parties, alt, legend)
