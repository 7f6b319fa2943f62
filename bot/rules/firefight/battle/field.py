"""The units and the battle's memory, as one procedure changes them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from bot.rules.dice import Faces
from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.situation import Turn
from bot.rules.firefight.battle.state import Battle, Deeds, Lock
from bot.rules.firefight.board.crowd import Body, Crowd, huddle
from bot.rules.firefight.board.flight import Surroundings
from bot.rules.firefight.board.geometry import Shape, least_gap, near, shape_of, shapes_of
from bot.rules.firefight.board.terrain import Area, Going, cover_in, wrecks
from bot.rules.firefight.fight import muster
from bot.rules.firefight.measures import ENEMY_GAP
from bot.rules.firefight.settings import Edge
from bot.rules.firefight.shooting import notes as dice_notes
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.rolls import Roll, naming
from bot.rules.firefight.shooting.scars import scarred, standing_at, wiped_out
from bot.rules.firefight.targeting.lineup import Lineup
from bot.rules.firefight.targeting.situation import Camp, Cover, Situation
from bot.rules.firefight.units.joining import apart, together
from bot.rules.firefight.units.squads import Figure, Position, Squad, State
from bot.rules.procedure import Play

_NOTHING_YET = Deeds()
_JUST_OVER = 0.01


class Field:
    """Characters are inside the units that they have joined, and either's id finds the whole."""

    def __init__(self, turn: Turn, play: Play) -> None:
        self.play, self.note = play, play.note
        self.settings = turn.settings
        self.battle = turn.battle
        self.number, self.phase, self.side = turn.number, turn.phase, turn.side
        self.wrecked: list[tuple[Situation, Troops]] = []
        """Each vehicle unit that has been destroyed, for any hidden passengers."""
        self._turn = turn
        self._units: dict[int, Squad] = {}
        self._hosts: dict[int, int] = {}
        self.regroup(turn.units)
        self._mend_locks()

    # Units

    def regroup(self, roster: Sequence[Squad]) -> None:
        """Start again from units as the roster keeps them."""
        self._units = {unit.id: unit for unit in together(roster)}
        self._hosts = {c.id: unit.id for unit in self._units.values() for c in unit.characters}

    def __getitem__(self, unit_id: int) -> Squad:
        return self._units[self._hosts.get(unit_id, unit_id)]

    def __contains__(self, unit_id: object) -> bool:
        return unit_id in self._units or unit_id in self._hosts

    def put(self, unit: Squad) -> None:
        self._units[unit.id] = unit

    @property
    def roster(self) -> list[Squad]:
        by_id = {unit.id: unit for unit in apart(self._units.values())}
        return [by_id[unit.id] for unit in self._turn.units]

    @property
    def living(self) -> list[Squad]:
        return [unit for unit in self._units.values() if unit.standing]

    def enemies_of(self, unit: Squad) -> list[Squad]:
        return [u for u in self.living if u.side != unit.side and not u.is_embarked]

    def transport_of(self, unit: Squad) -> Squad | None:
        return self[unit.transport] if unit.transport and unit.transport in self else None

    def passengers_of(self, transport: Squad) -> list[Squad]:
        return [unit for unit in self.living if unit.transport == transport.id]

    def as_it_stands(self) -> Turn:
        """A character who outlives his unit takes over its place in the battle."""
        heirs, deeds = {}, dict(self.battle.deeds)
        for unit in self._units.values():
            if unit.characters and (alive := [part for part in apart([unit]) if part.standing]):
                heirs[unit.id] = alive[0].id
                own = self.deeds(unit)
                deeds |= {p.id: own if p.id == unit.id else own.but(fallen={}) for p in alive}
        locks = (
            lock.but(unit=heirs.get(lock.unit, lock.unit), foe=heirs.get(lock.foe, lock.foe))
            for lock in self.battle.locks
        )
        spoils = {heirs.get(unit, unit): won for unit, won in self.battle.spoils.items()}
        return self._turn.but(
            units=tuple(self.roster),
            battle=self.battle.but(deeds=deeds, locks=tuple(locks), spoils=spoils),
            number=self.number,
            phase=self.phase,
            side=self.side,
            orders=(),
        )

    # The battle's memory

    def deeds(self, unit: Squad) -> Deeds:
        return self.battle.deeds.get(unit.id, _NOTHING_YET)

    def did(self, unit: Squad, **changes: Any) -> None:
        deeds = self.deeds(unit).model_copy(update=changes)
        self.battle = self.battle.but(deeds=self.battle.deeds | {unit.id: deeds})

    def forgo_spoils(self, unit: Squad) -> None:
        others = {other: won for other, won in self.battle.spoils.items() if other != unit.id}
        self.battle = self.battle.but(spoils=others)

    def foes_of(self, unit: Squad) -> list[Squad]:
        """Those that it is in contact with, vehicles included."""
        ids = (i for lock in self.battle.locks if unit.id in lock.pair for i in sorted(lock.pair))
        return [self[other] for other in ids if other != unit.id]

    def set_locks(self, locks: Iterable[Lock]) -> None:
        """Keep those whose units both still stand, and mark who is engaged."""
        kept = {k.pair: k for k in locks if self[k.unit].standing and self[k.foe].standing}
        was = {unit for lock in self.battle.locks for unit in lock.pair}
        held = {i for pair in kept if not any(self[u].is_hull for u in pair) for i in pair}
        self.battle = self.battle.but(locks=tuple(kept.values()))
        for unit in (self[unit_id] for unit_id in was | held if unit_id in self):
            if unit.id in held:
                self.put(unit.with_states(State.ENGAGED))
            elif State.ENGAGED in unit.states:
                self.put(unit.with_states(without=(State.ENGAGED,)))

    def release(self, unit: Squad) -> None:
        self.set_locks(lock for lock in self.battle.locks if unit.id not in lock.pair)

    def _mend_locks(self) -> None:
        """Players may have marked units as engaged, or as not, or have removed them."""

        def holds(lock: Lock) -> bool:
            if not all(unit in self._units for unit in lock.pair):
                return False
            units = [self[unit] for unit in lock.pair]
            return any(u.is_hull for u in units) or all(State.ENGAGED in u.states for u in units)

        locks = list(filter(holds, self.battle.locks))
        known = {unit for lock in self.battle.locks for unit in lock.pair}
        loose = [u for u in self.living if State.ENGAGED in u.states and u.id not in known]
        for unit in loose:
            foes = (foe for foe in loose if foe.side != unit.side and foe.id > unit.id)
            close = (foe for foe in foes if (self.distance(unit, foe) or 0) <= ENEMY_GAP)
            locks += [Lock(unit=unit.id, foe=foe.id, fought=True) for foe in close]
        self.set_locks(locks)

    # The map

    def distance(self, unit: Squad, other: Squad) -> float | None:
        """None unless both are on the map."""
        own, theirs = shapes_of(unit), shapes_of(other)
        return max(least_gap(own.values(), list(theirs.values())), 0) if own and theirs else None

    @property
    def terrain(self) -> list[Area]:
        return [*self.battle.terrain, *wrecks(self._units.values())]

    def home_of(self, unit: Squad) -> Edge:
        if self.settings.home_edges == "auto" and unit.side in self.battle.homes:
            return self.battle.homes[unit.side]
        return muster.home_edges(self.living, self.settings).get(unit.side, Edge.SOUTH)

    def crowd(
        self,
        side: str,
        *,
        without: int = 0,
        foes: Collection[int] = (),
        around: Shape | None = None,
    ) -> Crowd:
        """As a unit of that side finds it, which must keep over 1" from all enemies but `foes`.

        Given `around`, other units that are wholly outside it are left out.
        """
        areas = (area for area in self.battle.terrain if area.going is Going.IMPASSABLE)
        bodies = [Body(area.shape) for area in areas]
        for unit in (unit for unit in self.living if unit.id != without):
            berth = 0 if unit.side == side or unit.id in foes else ENEMY_GAP + _JUST_OVER
            shapes = shapes_of(unit)
            if around is None or unit.id in foes or near(shapes.values(), around, berth):
                bodies += [Body(shape, unit.id, n, berth) for n, shape in shapes.items()]
        return Crowd(bodies, self.settings)

    def surroundings(self, unit: Squad, through: Collection[int] = ()) -> Surroundings:
        """It may pass `through` some enemies, though not stop on them."""
        around = Surroundings([], [], self.settings)
        around.friends.extend(a.shape for a in self.battle.terrain if a.going is Going.IMPASSABLE)
        for other in (other for other in self.living if other.id != unit.id):
            is_a_threat = other.side != unit.side and other.id not in through
            (around.enemies if is_a_threat else around.friends).extend(shapes_of(other).values())
        return around

    def stand(self, unit: Squad, shapes: dict[int, Shape]) -> Squad:
        """A line of sight that was marked as blocked lasts until either end moves."""
        for other in (other for other in self.living if other.blocked):
            self.put(other.with_sight(unit, blocked=False))
        self.put(moved := standing_at(unit, shapes).but(blocked=()))
        return moved

    def stand_by(self, unit: Squad, hulls: Sequence[Shape], aim: Shape) -> dict[int, Shape]:
        """Places for a unit that is not on the map, for as many as there is room."""
        at = Position(aim.x, aim.y, aim.bearing)
        bases = {member.number: shape_of(member.kind, at) for member in unit.survivors()}
        return huddle(bases, hulls, aim.centre, self.crowd(unit.side, without=unit.id))

    # Dice

    def roll(self, unit: Squad, roll: Roll, count: int, need: int | None = None) -> Faces:
        stored, label, purpose = naming(roll, "", need)
        faces = self.play.roll(stored, count, by=unit.id, label=label)
        if count:
            self.note(dice_notes.Rolled(purpose, need, faces))
        return faces

    def alone(self, unit: Squad) -> tuple[Fray, Troops]:
        """For a test, or wounds, that involve no enemy. `absorb` keeps the result."""
        situation = muster.between(
            [Camp(side=unit.side, units=(unit,))], self.living, self.settings
        )
        fray = Fray(Lineup(situation.but(phase="shooting")), self.play)
        return fray, fray.troops[unit.id]

    def among(self, units: Sequence[Squad], *, measure: bool = True) -> Situation:
        """On the map, with whoever a blast or an explosion could catch; or else as stated."""
        living, terrain = self.living, self.terrain
        if not (measure and all(unit.on_map for unit in units)):
            sides = dict.fromkeys(unit.side for unit in units)
            camps = [Camp(side=s, units=tuple(u for u in units if u.side == s)) for s in sides]
            return muster.between(camps, living, self.settings).but(turn=self.side)
        situation = muster.measured(units, living, self.settings, terrain)
        situation = situation.but(
            turn=self.side,
            left_out=(),
            camps=tuple(camp.but(home=self.home_of(camp.units[0])) for camp in situation.camps),
        )
        weapons = (weapon for unit in units for kind in unit.kinds for weapon in kind.weapons)
        if not (any(unit.is_vehicle for unit in units) or any(w.blast for w in weapons)):
            return situation
        names = {bystander.name for bystander in situation.bystanders}
        outsiders = tuple(unit for unit in living if unit.name in names)
        covered = (
            Cover(target=u.id, save=save) for u in outsiders if (save := cover_in(u, terrain))
        )
        passengers = situation.passengers + muster.passengers_of(outsiders, living)
        return situation.but(outsiders=outsiders, passengers=passengers).with_cover(covered)

    def absorb(
        self, situation: Situation, fates: Iterable[Troops], *, checked: bool = False
    ) -> None:
        """Keep what the dice did. With `checked`, the fighters' own morale has been seen to."""
        fates = list(fates)
        for troops in fates:
            before, after = troops.force.unit, scarred(troops)
            if after.standing and troops.down != bool(before.gone_to_ground):
                after = after.but(gone_to_ground="new" if troops.down else "")
            if after != before:
                self.put(after)
                self.note(notes.Toll(before, after))
                if not (checked and troops.force.fights):
                    self._count_fallen(before, after)
        for troops in fates:
            if troops.last_wreck:
                self.wrecked.append((situation, troops))
                self._bail_out(troops, [t.id for t in fates if t.force.unit.transport == troops.id])
        self.set_locks(self.battle.locks)

    def _count_fallen(self, before: Squad, after: Squad) -> None:
        alive = {member.number for member in after.survivors()}
        fallen = {m.number: m.figure for m in before.survivors() if m.number not in alive}
        if fallen and not before.is_vehicle:
            self.did(before, fallen=self.deeds(before).fallen | fallen)

    def _bail_out(self, carrier: Troops, aboard: Collection[int]) -> None:
        """Round the wreck, on the side of their own edge. Those who find no room are lost."""
        assert carrier.last_wreck
        _, kind, figure = carrier.last_wreck
        for unit in (self[unit_id] for unit_id in aboard if self[unit_id].standing):
            self.did(unit, moved=True)
            if figure.at is None:
                continue
            hull = shape_of(kind, figure.at)
            is_gone = carrier.hulls[carrier.last_wreck.number].exploded
            aim = hull if is_gone else hull.moved(self.home_of(unit).bearing, hull.reach + 2)
            centre = [Shape(*hull.centre, _JUST_OVER)] if is_gone else []
            places = self.stand_by(unit, [*centre, hull], aim)
            lost = {m.number: Figure(lost=True) for m in unit.survivors() if m.number not in places}
            after = self.stand(unit.with_figures(lost), places)
            if lost:
                self.note(notes.NoRoom(unit.id, len(lost)))
                self.put(after if after.standing else wiped_out(after))
                self._count_fallen(unit, after)

    def destroy(self, unit: Squad) -> None:
        self.put(wiped_out(unit))
        self.release(unit)


def battle_of(turn: Turn) -> Battle:
    """As it is once the first order has been given."""
    battle = turn.battle
    homes = battle.homes or muster.home_edges(turn.units, turn.settings)
    return battle.but(first_turn=battle.first_turn or turn.number, homes=homes)
