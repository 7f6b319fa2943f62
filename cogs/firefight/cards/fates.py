"""What each unit lost and must do: in full, in a line, or summed up for its side."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from bot.rules.firefight.board.coherency import is_coherent
from bot.rules.firefight.board.flight import Flight, Obstacle
from bot.rules.firefight.charts import RETREAT
from bot.rules.firefight.fight.aftermath import afterwards
from bot.rules.firefight.fight.procedure import Outcome
from bot.rules.firefight.fight.retreats import flights
from bot.rules.firefight.measures import write_inches
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.fray import Troops
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Squad
from bot.rules.names import counted
from bot.rules.procedure import of_kind
from bot.table.card import bold, code
from cogs.firefight import wording
from cogs.firefight.cards import unit as unit_cards
from cogs.firefight.pictures.legend import Legend

_OBSTACLES: dict[Obstacle, str] = {
    "edge": "the table's edge",
    "enemy": "an enemy",
    "friend": "a friend",
}


def _losses(troops: Troops, after: Squad) -> Iterator[str]:
    dead = [member for member, wounds in troops.wounds_left() if not wounds]
    if after.is_vehicle and dead:
        for member in sorted(dead, key=lambda member: member.number):
            number = f"#{member.number} " if after.model_count > 1 else ""
            yield number + ("explodes" if troops.hulls[member.number].exploded else "wrecked")
    elif not after.standing:
        yield "wiped out" if not troops.alive else bold("destroyed")
    elif dead:
        yield f"lost {unit_cards.models(dead)}; {after.standing} left"
    elif not unit_cards.damage(after):
        yield "unhurt"
    yield from unit_cards.damage(after)
    if troops.falls_back and not is_coherent(after):
        yield "out of coherency"
    if troops.owes_morale_check:
        yield "a morale check is due for losing a quarter, which its owner rolls"


def _moves(
    situation: Situation,
    troops: Troops,
    after: Squad,
    flight: Flight | None,
    told: Sequence[object],
) -> Iterator[str]:
    if troops.thrown_out and troops.alive:
        how = f" with {code('/firefight place')}" if situation.on_map else ""
        yield f"Place it by the wreck{how}"
    dived = any(note.unit == troops.id for note in of_kind(told, notes.WentToGround))
    if dived and troops.alive and not troops.down:
        yield "Gets up"
    if troops.retreats and flight:
        stopped = f", stopped by {_OBSTACLES[flight.stopped_by]}" if flight.stopped_by else ""
        yield f"Retreated {write_inches(flight.retreated)}{stopped}"
    elif troops.retreats:
        yield bold(f'Retreat {RETREAT}"') + " directly away from the nearest enemy"
    elif troops.stands and troops.alive:
        yield "Stays where it is"
    if troops.falls_back and flight:
        home = situation.camps[troops.force.camp].home
        ends = {"off the table": f", and reaches the {home} edge", "trapped": ", and is trapped"}
        end = ends[flight.destroyed] if flight.destroyed else ""
        yield f'Fell back {troops.falls_back}" {home}{end}'
    elif troops.falls_back:
        yield bold(f'Fall back {troops.falls_back}"') + " towards its own table edge"
    if troops.consolidates:
        into = ", even into combat" if situation.settings.consolidate_into_combat else ""
        now = (
            f". Its middle is {wording.whereabouts(after)}"
            if situation.on_map and after.on_map
            else ""
        )
        yield bold(f'May consolidate {troops.consolidates}"') + into + now
    if troops.down and troops.alive:
        yield f"{'Pinned' if troops.pinned else 'Gone to ground'} until its next turn ends"


def _orders(troops: Troops, *, on_map: bool) -> Iterator[tuple[str, int]]:
    """Each with its inches, if they matter. On the map the forced moves have been made."""
    if troops.thrown_out:
        yield "thrown out", 0
    if troops.owes_morale_check:
        yield "morale check due", 0
    if troops.retreats:
        yield ("retreated", 0) if on_map else ("retreat", RETREAT)
    if troops.falls_back:
        yield "fell back" if on_map else "fall back", troops.falls_back
    if troops.consolidates:
        yield "may consolidate", troops.consolidates
    if troops.down:
        yield "pinned" if troops.pinned else "gone to ground", 0


def of_stowaway(situation: Situation, troops: Troops, after: Squad) -> str:
    parts = ["; ".join(_losses(troops, after)), *_moves(situation, troops, after, None, ())]
    return f"{bold(after.name)}: {'. '.join(parts)}."


class Fates:
    def __init__(
        self, situation: Situation, outcome: Outcome, told: Sequence[object], legend: Legend
    ) -> None:
        self._situation, self._outcome, self._told = situation, outcome, told
        self._label = legend.label
        self.after: Mapping[int, Squad] = {unit.id: unit for unit in afterwards(situation, outcome)}
        self._units = [u for u in situation.units + situation.passengers if u.id in self.after]

    def in_full(self) -> Iterator[str]:
        moved = flights(self._situation, self._outcome)
        for unit in self._units:
            troops, after = self._outcome.fates[unit.id], self.after[unit.id]
            parts = ["; ".join(_losses(troops, after))]
            parts += _moves(self._situation, troops, after, moved.get(unit.id), self._told)
            yield f"{bold(self._label(unit))}: {'. '.join(parts)}."

    def _orders(self, unit: Squad) -> dict[str, int]:
        orders = _orders(self._outcome.fates[unit.id], on_map=self._situation.on_map)
        return dict(orders) if self.after[unit.id].standing else {}

    def by_unit(self) -> Iterator[str]:
        for unit in self._units:
            after = self.after[unit.id]
            if not after.standing:
                parts = ["destroyed"]
            elif lost := unit.standing - after.standing:
                parts = [f"lost {lost} of {unit.standing}"]
            elif (damage := unit_cards.damage(after)) != unit_cards.damage(unit):
                parts = damage if unit.is_vehicle else ["wounded"]
            else:
                parts = ["unhurt"]
            parts += [f'{order} {n}"' if n else order for order, n in self._orders(unit).items()]
            yield f"{bold(self._label(unit))}: {', '.join(parts)}"

    def by_side(self) -> Iterator[str]:
        for index, camp in enumerate(self._situation.camps):
            own = [unit for unit in self._units if self._situation.camp_of(unit) == index]
            began = sum(unit.standing for unit in own)
            lost = began - sum(self.after[unit.id].standing for unit in own)
            tally = Counter(order for unit in own for order in self._orders(unit))
            tally["destroyed"] = sum(not self.after[unit.id].standing for unit in own)
            yield f"{bold(camp.side)}: lost {lost} of {counted(began, 'model')}"
            yield " · ".join(f"{o.capitalize()}: {counted(n, 'unit')}" for o, n in (+tally).items())
        yield "Details has each unit's losses and moves."
