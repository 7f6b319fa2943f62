"""Step 7 on the map: which way each loser goes, and in what order."""

from bot.rules.firefight.board.flight import Flight, Shapes, Surroundings, fall_back, retreat
from bot.rules.firefight.board.geometry import (
    Shape,
    bearing_away,
    bearing_to,
    enclosing,
    gap,
    heading,
    near,
    shapes_of,
)
from bot.rules.firefight.charts import TOLERANCE
from bot.rules.firefight.fight.procedure import Outcome
from bot.rules.firefight.shooting.fray import Troops
from bot.rules.firefight.targeting.situation import Situation


class _Field:
    """Everything on the table, as the moves are made one after another."""

    def __init__(self, situation: Situation, outcome: Outcome) -> None:
        self.situation = situation
        self.shapes: dict[int, Shapes] = {}
        for unit in situation.units:
            alive = {member.number for member in outcome.fates[unit.id].survivors()}
            self.shapes[unit.id] = {n: s for n, s in shapes_of(unit).items() if n in alive}

    def _enemies(self, troops: Troops) -> list[Shape]:
        units = self.situation.enemies_of(troops.force.unit)
        return [shape for unit in units for shape in self.shapes[unit.id].values()]

    def around(self, troops: Troops) -> Surroundings:
        camp = self.situation.camps[troops.force.camp]
        friends = [s for u in camp.units if u.id != troops.id for s in self.shapes[u.id].values()]
        enemies = self._enemies(troops)
        for bystander in self.situation.bystanders:
            (friends if bystander.side == camp.side else enemies).extend(bystander.shapes)
        return Surroundings(friends, enemies, self.situation.settings)

    def threat(self, troops: Troops) -> tuple[float, float]:
        """The distance to the nearest enemy in the firefight, and the bearing away from it."""
        own = list(self.shapes[troops.id].values())
        fallen = self.situation.enemies_of(troops.force.unit)
        enemies = self._enemies(troops)
        enemies = enemies or [shape for unit in fallen for shape in shapes_of(unit).values()]
        outline = enclosing(own)
        enemies = near(enemies, outline, min(gap(own[0], enemy) for enemy in enemies))
        pairs = [(gap(shape, enemy), shape, enemy) for shape in own for enemy in enemies]
        least = min(distance for distance, _, _ in pairs)
        # Between enemies that are equally near, it splits the difference.
        ways = [heading(bearing_away(s, e)) for d, s, e in pairs if d <= least + TOLERANCE]
        east, north = (sum(way[axis] for way in ways) for axis in (0, 1))
        if abs(east) + abs(north) <= TOLERANCE:
            east, north = ways[0]
        return least, bearing_to((0, 0), (east, north))


def flights(situation: Situation, outcome: Outcome) -> dict[int, Flight]:
    """By unit. The rearmost go first, so that they are not in the way of the rest."""
    if not situation.on_map:
        return {}
    field = _Field(situation, outcome)
    movers = [t for t in outcome.fates.values() if t.retreats or t.falls_back]
    threats = {t: field.threat(t) for t in movers if field.shapes[t.id]}
    made = {}
    for troops in sorted(threats, key=lambda troops: -round(threats[troops][0], 5)):
        flight = Flight(field.shapes[troops.id])
        if troops.retreats:
            mobile = {member.number for member in troops.survivors() if troops.is_mobile(member)}
            flight = retreat(flight.shapes, mobile, threats[troops][1], field.around(troops))
        home = situation.camps[troops.force.camp].home
        if troops.falls_back and home:
            flight = fall_back(flight, troops.falls_back, home, field.around(troops))
        field.shapes[troops.id] = flight.shapes
        made[troops.id] = flight
    return made
