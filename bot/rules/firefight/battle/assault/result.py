"""After the blows: morale, No Retreat!, sweeping advances, consolidation and piling in."""

from collections.abc import Sequence

from bot.rules.firefight import orders
from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.assault.blows import Strikers
from bot.rules.firefight.battle.assault.consolidation import award
from bot.rules.firefight.battle.assault.contact import pile_in, relock
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement.fleeing import flee
from bot.rules.firefight.battle.movement.moves import course_of, middle_of, why_held
from bot.rules.firefight.battle.situation import Way
from bot.rules.firefight.board.crowd import advance
from bot.rules.firefight.board.geometry import bearing_to
from bot.rules.firefight.hits.groups import majority
from bot.rules.firefight.shooting import notes as dice_notes
from bot.rules.firefight.shooting.casualties import BURN, suffer
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.morale import holds, roll_to_fall_back
from bot.rules.firefight.shooting.reanimation import reanimate
from bot.rules.firefight.shooting.rolls import Roll
from bot.rules.firefight.units.army_rules.in_force import all_have
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import Squad, State
from bot.rules.procedure import Option, Question

STAY, BREAK_OFF = "stay", "go"


def initiative_of(unit: Squad) -> int:
    return majority((kind.initiative or 1, kind.standing) for kind in unit.kinds)


def _initiative(troops: Troops) -> int:
    return majority((group.kind.initiative or 1, count) for group, count in troops.living_groups())


class _Reckoning:
    def __init__(self, field: Field, fray: Fray, everyone: Sequence[Strikers]) -> None:
        self._field, self._fray = field, fray
        self._everyone = everyone
        self._sweeps: dict[int, int] = {}
        self.swept: list[int] = []

    def _foes(self, troops: Troops) -> list[Troops]:
        foes = (self._fray.troops[foe.id] for foe in self._field.foes_of(troops.force.unit))
        return [foe for foe in foes if foe.alive and foe.force.fights]

    def _no_retreat(self, troops: Troops, margin: int) -> None:
        """None if no enemy that is left in the fight can hurt it."""
        living = (s for s in self._everyone if any(self._fray.troops[s.unit].left[s.group]))
        can_hurt = any(choice.target.foe.unit == troops.id for s in living for choice in s.choices)
        wounds = margin if can_hurt else 0
        self._fray.note(dice_notes.NoRetreat(troops.id, wounds))
        suffer(self._fray, troops, ((BURN, wounds),) if wounds else (), None)

    def _sweep(self, troops: Troops) -> int:
        """Each unit rolls once."""
        if troops.id not in self._sweeps:
            (die,) = self._fray.roll(troops, Roll.SWEEP, 1)
            self._sweeps[troops.id] = die + _initiative(troops)
        return self._sweeps[troops.id]

    def _may_sweep(self, winner: Troops, broken: Sequence[Troops]) -> bool:
        is_slow = any(g.rules.has(Rule.TERMINATOR_ARMOUR) for g, _ in winner.living_groups())
        is_free = all(foe in broken for foe in self._foes(winner)) and winner not in broken
        return is_free and not is_slow and all(map(winner.is_mobile, winner.survivors()))

    def settle(self, losers: Sequence[Troops], margin: int) -> None:
        """A walker takes no morale check, and no No Retreat! wounds."""
        broken = []
        for troops in (t for t in losers if t.alive and not t.force.unit.is_vehicle):
            if troops.fearless:
                self._no_retreat(troops, margin)
            elif not holds(self._fray, troops, margin):
                broken.append(troops)
        for troops in (troops for troops in broken if troops.alive):
            pursuers = [foe for foe in self._foes(troops) if self._may_sweep(foe, broken)]
            chase = None
            if pursuers:
                total, best = self._sweep(troops), max(pursuers, key=self._sweep)
                self._fray.note(chase := notes.Swept(troops.id, total, best.id, self._sweep(best)))
            if not (chase and chase.caught):
                roll_to_fall_back(self._fray, troops)
            elif troops.has(Rule.KNOW_NO_FEAR):
                self._no_retreat(troops, margin)
            else:
                self.swept.append(troops.id)
                self._fray.troops[chase.pursuer].kills += 1


def conclude(field: Field, fray: Fray, everyone: Sequence[Strikers], among: Sequence[int]) -> None:
    """Blows at a vehicle that cannot strike back have no result."""
    fighters, reckoning = fray.fighters(), _Reckoning(field, fray, everyone)
    were_locked = [troops.id for troops in fighters if State.ENGAGED in troops.force.unit.states]
    if were_locked:
        fray.note(scored := fray.verdict(survivors_win=True))
        fray.scoring = False
        reckoning.settle([t for t in fighters if t.force.camp in scored.losers], scored.margin)
    for troops in (troops for troops in fighters if troops.id not in reckoning.swept):
        reanimate(fray, troops)
    field.absorb(fray.lineup.situation, fray.troops.values(), checked=True)
    for troops in fighters:
        if troops.id in reckoning.swept:
            field.destroy(field[troops.id])
            field.note(notes.Destroyed(troops.id, "swept away"))
        elif troops.falls_back and field[troops.id].standing:
            flee(field, field[troops.id], troops.falls_back, through=among)
    _close_up(field, were_locked)
    _consolidate(field, were_locked)


def _still_locked(field: Field, units: Sequence[int]) -> list[int]:
    return [unit for unit in units if State.ENGAGED in field[unit].states]


def _close_up(field: Field, units: Sequence[int]) -> None:
    """The side whose turn it is piles in first. If nobody can reach, the combat ends."""
    locked = _still_locked(field, units)
    for unit in sorted(locked, key=lambda unit: field[unit].side != field.side):
        pile_in(field, field[unit], locked)
    relock(field, [*locked, *(f.id for unit in locked for f in field.foes_of(field[unit]))])
    if locked := _still_locked(field, locked):
        field.note(notes.StillLocked(tuple(locked)))


def _consolidate(field: Field, units: Sequence[int]) -> None:
    for unit in (field[unit] for unit in units):
        if not (why_held(field, unit) or State.FALLING_BACK in unit.states):
            (inches,) = field.roll(unit, Roll.CONSOLIDATION, 1)
            field.note(dice_notes.Consolidates(unit.id, inches))
            award(field, unit, inches, into_combat=field.settings.consolidate_after_assault)


def hit_and_run(field: Field, unit: Squad) -> None:
    """Ours: it goes the whole distance, straight away from the first unit that it was fighting."""
    if State.ENGAGED not in unit.states or not all_have(unit, Rule.HIT_AND_RUN):
        return
    question = Question(
        key="hit and run",
        unit=unit.id,
        prompt=f"Will {unit.name} try to Hit and Run?",
        options=(Option(STAY, "Stay in combat"), Option(BREAK_OFF, "Hit and Run")),
        default=STAY,
        orders={orders.STAY_LOCKED.name: STAY, orders.HIT_AND_RUN.name: BREAK_OFF},
    )
    if field.play.ask(question) == STAY:
        return
    field.note(notes.Episode("move"))
    (die,) = field.roll(unit, Roll.HIT_AND_RUN, 1)
    if die > min(initiative_of(unit), 5):
        field.note(notes.NotDone(unit.id, f"fails to Hit and Run, with a {die}"))
        return
    inches, foes = sum(field.roll(unit, Roll.BREAK_OFF, 3)), field.foes_of(unit)
    field.release(unit)
    if unit.on_map and foes[0].on_map:
        away = Way(bearing=bearing_to(middle_of(foes[0]).centre, middle_of(unit).centre))
        course = course_of(field, unit, away, inches)
        field.stand(field[unit.id], advance(*course, field.crowd(unit.side, without=unit.id)))
    field.note(notes.Went(unit.id, "break off", inches))
    _consolidate(field, [foe.id for foe in foes if not foe.is_hull])
