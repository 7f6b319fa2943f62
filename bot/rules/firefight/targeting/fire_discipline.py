"""Which weapons a model may fire, and how many: by their types, its move and its damage."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.firefight.charts import RAPID_FIRE_RANGE, within
from bot.rules.firefight.hits.groups import Group
from bot.rules.firefight.settings import Settings
from bot.rules.firefight.targeting.lines_of_fire import Idle
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.army_rules.codex import LUMBERING_BEHEMOTH
from bot.rules.firefight.units.army_rules.effects import On, When
from bot.rules.firefight.units.army_rules.in_force import InForce
from bot.rules.firefight.units.special_rules import Rule, Trait, usual_name
from bot.rules.firefight.units.squads import SPEEDS, Figure, Kind, Squad, State
from bot.rules.firefight.units.weapons import HANDY, Type, Weapon

DEFENSIVE_STRENGTH = 4
_SPEEDS = {state: speed for speed, state in enumerate(SPEEDS, 1)}
_BANS = {State.SMOKE, State.TURBO_BOOSTED}


def is_handy(weapon: Weapon, settings: Settings) -> bool:
    allowed = settings.heavy_templates and weapon.template and weapon.type is Type.HEAVY
    return weapon.type in HANDY or allowed


def cumbersome_weapons(unit: Squad, settings: Settings) -> list[Weapon]:
    """Step 2: the guns of its living models that may not fire in a firefight."""
    carried = (weapon for kind in unit.kinds if kind.standing for weapon in kind.weapons)
    return [w for w in carried if w.type is not Type.MELEE and not is_handy(w, settings)]


def speed_of(unit: Squad) -> int:
    """0 is stationary, 1 combat speed, 2 cruising and 3 flat out."""
    return max((_SPEEDS.get(state, 0) for state in unit.states), default=0)


def bars_a_charge(weapon: Weapon, kind: Kind, rules: InForce) -> bool:
    is_steady = kind.armour is not None or rules.has(Rule.RELENTLESS)
    return not (is_steady or weapon.type in (Type.PISTOL, Type.ASSAULT))


class Discipline(NamedTuple):
    """What one model may fire now."""

    situation: Situation
    group: Group
    figure: Figure
    band: int
    """For a vehicle: 0 fires everything; 1, one main weapon and the defensive ones; more, none."""
    extra: int
    """Weapons that an army rule adds."""
    banned: bool

    @classmethod
    def of(cls, situation: Situation, unit: Squad, group: Group, figure: Figure) -> "Discipline":
        kind, rules, settings = group.kind, group.rules, situation.settings
        in_earnest, speed, band = situation.phase == "shooting", speed_of(unit), 0
        if kind.armour and not kind.is_walker and (in_earnest or settings.vehicle_speed_limits):
            band = rules.value(On.FIRING_SPEED, speed)
            band = max(speed - 1, 0) if Rule.FAST in kind.rules else band
        if speed <= 1 and not (figure.shaken or figure.stunned):
            rules = rules.during(When.COMBAT_SPEED)
        bans_hold = in_earnest or (settings.fire_bans and situation.turn in ("", unit.side))
        banned = situation.army_rules and bans_hold and not _BANS.isdisjoint(unit.states)
        return cls(situation, group, figure, band, rules.bonus(On.WEAPONS), banned)

    @property
    def _is_shaken(self) -> bool:
        return bool(self.figure.shaken or self.figure.stunned)

    @property
    def _is_hurried(self) -> bool:
        """It has moved, and is neither a vehicle nor Relentless."""
        is_steady = self.group.kind.armour or self.group.rules.has(Rule.RELENTLESS)
        return self.situation.moved and not is_steady

    @property
    def why_out_of_range(self) -> Idle:
        types = {weapon.type for weapon in self.group.kind.weapons}
        is_curbed = self._is_hurried and not types.isdisjoint((Type.RAPID_FIRE, Type.HEAVY))
        return Idle.HURRIED if is_curbed else Idle.OUT_OF_RANGE

    def usable(self) -> list[int] | Idle:
        kind, situation = self.group.kind, self.situation
        guns = {i: w for i, w in enumerate(kind.weapons) if w.type is not Type.MELEE}
        if not guns:
            return Idle.UNARMED
        if situation.phase == "firefight":
            guns = {i: w for i, w in guns.items() if is_handy(w, situation.settings)}
        bars = {
            Idle.CUMBERSOME: not guns,
            Idle.SHAKEN: self._is_shaken and not self.extra,
            Idle.UNSKILLED: not kind.bs,
            Idle.BANNED: self.banned,
            Idle.TOO_FAST: self.band > 1 and not self.extra,
        }
        if why := next((why for why, holds in bars.items() if holds), None):
            return why
        if not (guns := {i: w for i, w in guns.items() if self._fires_on_the_move(w)}):
            return Idle.MOVED
        if situation.means_to_charge:
            guns = {i: w for i, w in guns.items() if not bars_a_charge(w, kind, self.group.rules)}
        gone = self.figure.destroyed + self.figure.spent
        return [i for i in guns if i not in gone] or (Idle.DISARMED if guns else Idle.CHARGING)

    def _fires_on_the_move(self, weapon: Weapon) -> bool:
        if weapon.type is Type.ORDNANCE:
            return self.group.kind.armour is not None or not self.situation.moved
        return weapon.type in HANDY or not self._is_hurried

    def as_fired(self, weapon: Weapon, distance: float, *, seen: bool) -> Weapon | None:
        """None if it cannot be. An Ordnance barrage fires direct when it cannot fire as one."""
        is_far = not within(distance, RAPID_FIRE_RANGE)
        if weapon.type is Type.RAPID_FIRE and is_far and self._is_hurried:
            return None
        cannot_lob = self.band or not within(weapon.least_range, distance)
        if weapon.is_barrage and weapon.type is Type.ORDNANCE and cannot_lob:
            traits = tuple(t for t in weapon.traits if usual_name(t) != Trait.BARRAGE)
            weapon = weapon.but(traits=traits, least_range=0)
        return weapon if seen or weapon.is_barrage else None

    @property
    def fires_one(self) -> bool:
        return not self.group.kind.armour and self._at_once == 1

    @property
    def _at_once(self) -> int:
        rules = self.group.kind.rules
        return self.extra + (
            2 if Rule.MONSTROUS_CREATURE in rules or Rule.TWO_RIDERS in rules else 1
        )

    def sets(self, best_first: Sequence[Weapon]) -> list[list[int]]:
        """The ways to fire as many as it may, as indexes: with no Ordnance, and with each."""
        ordnance = [i for i, weapon in enumerate(best_first) if weapon.type is Type.ORDNANCE]
        rest = [index for index in range(len(best_first)) if index not in ordnance]
        sets = [self._within_limits(best_first, rest, self.extra)]
        for index in ordnance:
            if self.extra and self.group.rules.has(LUMBERING_BEHEMOTH):
                sets.append([index, *self._within_limits(best_first, rest, self.extra - 1)])
            else:
                is_silenced = self._is_shaken or self.band > 1
                sets.append([index, *rest][: self.extra + (0 if is_silenced else 1)])
        return [each for each in sets if each]

    def _within_limits(self, weapons: Sequence[Weapon], among: list[int], extra: int) -> list[int]:
        if not self.group.kind.armour:
            return among[: self._at_once]
        if self._is_shaken or self.band > 1:
            return among[:extra]
        main = [i for i in among if (weapons[i].strength or 0) > DEFENSIVE_STRENGTH]
        return [i for i in among if not self.band or i not in main[1 + extra :]]
