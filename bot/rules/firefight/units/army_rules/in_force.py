"""The one way to ask what army rules do to a roll or a value.

rules = in_force(unit, nob).during(When.MELEE, When.CHARGING).against(in_force(foe, its_kind))
rules.value(On.STRENGTH, 8), rules.reroll(On.TO_HIT), rules.has(Rule.FLEET)
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.rules.firefight.charts import within
from bot.rules.firefight.units.army_rules.codex import army_rule
from bot.rules.firefight.units.army_rules.effects import Does, Effect, On, Reroll, Scope, When
from bot.rules.firefight.units.army_rules.powers import rules_from
from bot.rules.firefight.units.special_rules import Rule, usual_name
from bot.rules.firefight.units.squads import Kind, Squad
from bot.rules.firefight.units.weapons import Type, Weapon
from bot.rules.names import fold

_ONLY_IF_SHARED = frozenset(
    {Rule.COUNTER_ATTACK, Rule.FLEET, Rule.HIT_AND_RUN, Rule.MOVE_THROUGH_COVER, Rule.TANK_HUNTERS}
)
"""A character and the unit that he has joined lose these, unless both have them."""
_LIMITS = {On.ARMOUR: (1, 16), On.FIRING_SPEED: (0, 3), On.WEAPONS: (0, 99), On.SHOTS: (1, 99)}
_LIMITS |= {On.ATTACKS: (0, 99), On.BS: (0, 10), On.WS: (0, 10)}


class InForce(NamedTuple):
    """One model's rules, with all that its unit, its friends and its powers lend it."""

    names: frozenset[str] = frozenset()
    effects: tuple[Effect, ...] = ()
    now: frozenset[When] = frozenset()

    def during(self, *when: When) -> "InForce":
        """An effect counts only once all of its conditions have been given here."""
        return self._replace(now=self.now.union(when))

    def against(self, target: "InForce") -> "InForce":
        """With what the target's rules do to its attackers."""
        theirs = [e._replace(scope=Scope.MODEL) for e in target.effects if e.scope is Scope.ENEMIES]
        return self._replace(effects=(*self.effects, *theirs)) if theirs else self

    def bearing(self, weapon: Weapon) -> "InForce":
        """With the weapon's own army rules, and the model's that are for that weapon alone."""
        name = fold(weapon.name).removesuffix("s")
        fitted = (e._replace(weapon="") if e.weapon == name else e for e in self.effects)
        return self._replace(effects=(*fitted, *_effects_of(weapon.traits)))

    def each(self, on: On, *does: Does) -> list[Effect]:
        return [
            effect
            for effect in self.effects
            if effect.on is on and effect.when <= self.now and (not does or effect.does in does)
            if effect.scope is not Scope.ENEMIES and not effect.weapon
        ]

    def why(self, *ons: On) -> tuple[str, ...]:
        """The names of the rules that bear on these, for the account."""
        return tuple(dict.fromkeys(effect.rule for on in ons for effect in self.each(on)))

    def bonus(self, on: On) -> int:
        return sum(effect.amount for effect in self.each(on, Does.ADD))

    def value(self, on: On, base: int) -> int:
        """Multiply before you ask. This adds, then sets, then caps."""
        if not self.each(on):
            return base
        value = max((e.amount for e in self.each(on, Does.SET)), default=base + self.bonus(on))
        least, most = _LIMITS.get(on, (1, 10))
        return max(min(value, most, *(e.amount for e in self.each(on, Does.CAP))), least)

    def reroll(self, on: On) -> Reroll:
        return Reroll(max((effect.amount for effect in self.each(on, Does.REROLL)), default=0))

    def need(self, on: On, otherwise: int | None = None) -> int | None:
        """The best score for a save, to ignore a result, or for a casualty to return."""
        needs = [effect.amount for effect in self.each(on, Does.SAVE, Does.IGNORE, Does.RETURN)]
        return min(filter(None, (*needs, otherwise)), default=None)

    def six(self, on: On) -> int:
        """The hits that a 6 to hit adds, or 1 if a 6 to penetrate glances."""
        return max((effect.amount for effect in self.each(on, Does.SIX)), default=0)

    def dice(self, on: On) -> int:
        """How many to roll and keep the best of. It is negative for the worst."""
        amounts = [effect.amount for effect in self.each(on, Does.DICE)]
        best, worst = max([1, *amounts]), min([-1, *amounts])
        return 1 if best == -worst else best if best > -worst else worst

    @property
    def granted(self) -> tuple[str, ...]:
        return tuple(effect.grants for effect in self.each(On.RULES))

    def has(self, rule: str) -> bool:
        return rule in self.names or (bool(self.effects) and rule in self.granted)


NO_RULES = InForce()


def _with_grants(effects: Iterable[Effect], seen: frozenset[str]) -> Iterator[Effect]:
    """A granted rule brings its effects, for the same models and on the same conditions."""
    for effect in effects:
        yield effect
        if effect.grants not in seen and (rule := army_rule(effect.grants)):
            brought = (
                each._replace(scope=effect.scope, inches=effect.inches)
                if each.scope is Scope.MODEL
                else each
                for each in rule.effects
            )
            limited = (each._replace(when=each.when | effect.when) for each in brought)
            yield from _with_grants(limited, seen | {effect.grants})


@lru_cache(maxsize=4096)
def _effects_of(entries: tuple[str, ...]) -> tuple[Effect, ...]:
    rules = dict.fromkeys(filter(None, map(army_rule, entries)))
    effects = (effect for rule in rules for effect in rule.effects)
    return tuple(_with_grants(effects, frozenset(rule.name for rule in rules)))


def _entries(kind: Kind) -> tuple[str, ...]:
    """Talons and shields may be listed with the weapons."""
    gear = [weapon.name for weapon in kind.weapons if weapon.type is Type.MELEE]
    talons = sum(fold(name) == "scythingtalons" for name in gear)
    return (*kind.rules, *gear, *["Two Scything Talons"] * (talons > 1))


@lru_cache(maxsize=4096)
def _own(entries: tuple[str, ...]) -> InForce:
    names = {rule.name if (rule := army_rule(e)) else usual_name(e) or e for e in entries}
    return InForce(frozenset(names), _effects_of(entries))


def auras_of(kind: Kind) -> list[str]:
    """Those of its rules that reach friends near it."""
    return [entry for entry in _entries(kind) if lent_by(entry, 0)]


@lru_cache(maxsize=1024)
def lent_by(rule: str, distance: float) -> tuple[Effect, ...]:
    """What a rule does for a friend so far from its bearer."""
    effects = _effects_of((rule,))
    return tuple(e for e in effects if e.scope is Scope.FRIENDS and within(distance, e.inches))


class _Model(NamedTuple):
    entries: tuple[str, ...]
    is_character: bool
    is_vehicle: bool

    @classmethod
    def of(cls, kind: Kind) -> "_Model":
        return cls(_entries(kind), kind.is_character, kind.armour is not None)


def among(
    kind: Kind, living: Iterable[Kind], powers: tuple[str, ...] = (), lent: Iterable[Effect] = ()
) -> InForce:
    """For a model whose unit has those kinds left. `lent` are the auras that reach the unit."""
    return _among(_Model.of(kind), tuple(map(_Model.of, living)), powers, tuple(lent))


@lru_cache(maxsize=4096)
def _among(
    model: _Model, mates: tuple[_Model, ...], powers: tuple[str, ...], lent: tuple[Effect, ...]
) -> InForce:
    own, shared = _own(model.entries), (Scope.UNIT, Scope.FRIENDS)
    theirs = (e for mate in mates for e in _own(mate.entries).effects if e.scope in shared)
    timed = (effect for rule in rules_from(powers) for effect in rule.effects)
    effects = (*dict.fromkeys((*own.effects, *theirs, *lent)), *_with_grants(timed, own.names))
    names = own.names
    if len({mate.is_character for mate in mates}) > 1:
        lost = {rule for rule in _ONLY_IF_SHARED if not _both_have(rule, mates)}
        kept = (e for e in effects if e not in own.effects or not lost & {e.rule, e.grants})
        names, effects = names - lost, tuple(kept)
    body = When.VEHICLE if model.is_vehicle else When.ON_FOOT
    return InForce(names, _unstacked(effects, powers), frozenset({body}))


def _both_have(rule: str, mates: Sequence[_Model]) -> bool:
    characters = all(_own(mate.entries).has(rule) for mate in mates if mate.is_character)
    return characters and any(_own(m.entries).has(rule) for m in mates if not m.is_character)


def _unstacked(effects: tuple[Effect, ...], powers: tuple[str, ...]) -> tuple[Effect, ...]:
    """A rule counts once, however a model comes by it. Only a power can be had several times."""
    once: dict[object, Effect] = {}
    for index, effect in enumerate(effects):
        scope = Scope.ENEMIES if effect.scope is Scope.ENEMIES else Scope.MODEL
        key = index if effect.rule in powers else effect._replace(scope=scope, inches=0)
        once.setdefault(key, effect)
    return tuple(once.values())


def in_force(unit: Squad, kind: Kind, lent: Iterable[Effect] = ()) -> InForce:
    return among(kind, (each for each in unit.kinds if each.standing), unit.powers, lent)


def all_have(unit: Squad, rule: str) -> bool:
    return all(in_force(unit, kind).has(rule) for kind in unit.kinds if kind.standing)
