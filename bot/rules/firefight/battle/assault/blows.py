"""One round of close combat: who strikes whom, in Initiative order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from bot.rules.firefight import orders
from bot.rules.firefight.battle.assault.blades import POWER, Blow, Impetus, Mark, blows_at
from bot.rules.firefight.battle.assault.contact import Engagement, Foe
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.fight.procedure import end_step
from bot.rules.firefight.hits.attacks import Wound
from bot.rules.firefight.hits.chances import mean_hits
from bot.rules.firefight.hits.groups import Group, majority
from bot.rules.firefight.hits.wounds import Shelter
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.casualties import slay, wound_one
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.rolls import Roll
from bot.rules.firefight.shooting.volley import Volley, fire
from bot.rules.firefight.targeting.fire_discipline import speed_of
from bot.rules.firefight.targeting.lineup import Force, Lineup
from bot.rules.firefight.targeting.weapon_choice import breaches_a_hit, wounds_a_hit
from bot.rules.firefight.units.army_rules.effects import On
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import Squad
from bot.rules.procedure import Option, Question

PERILS = Wound(ap=POWER, allows_cover=False)
_MOST_OPTIONS = 20


class Target(NamedTuple):
    foe: Foe
    groups: tuple[int, ...]
    mark: Mark


class Choice(NamedTuple):
    target: Target
    blow: Blow
    value: float
    """The wounds that it should inflict."""


class Strikers(NamedTuple):
    """Models of one group with the same choices, best first."""

    unit: int
    group: int
    slots: tuple[int, ...]
    choices: tuple[Choice, ...]


def impetus_of(field: Field, unit: Squad) -> Impetus:
    """Cover and defensive grenades do nothing for a foe that was locked, or had gone to ground."""
    locks = [lock for lock in field.battle.locks if unit.id in lock.pair]
    charges = [lock for lock in locks if lock.unit == unit.id and lock.charged]
    ready = [lock for lock in charges if lock.foe_was_free and not lock.foe_was_down]
    kinds = (kind for lock in ready for kind in field[lock.foe].kinds if kind.standing)
    grenades = (weapon.grenade for kind in kinds for weapon in kind.weapons)
    return Impetus(
        charged=bool(charges),
        blunted=any(grenade and grenade.defensive for grenade in grenades),
        through_cover=any(lock.through_cover for lock in ready),
        first_round=not any(lock.fought for lock in locks),
    )


class Round:
    """All that is fixed before the first blow."""

    def __init__(
        self,
        lineup: Lineup,
        engaged: Engagement,
        impetus: Mapping[int, Impetus],
        dazed: Mapping[int, Mapping[int, int]],
    ) -> None:
        self.lineup = lineup
        self._engaged, self._impetus, self._dazed = engaged, impetus, dazed
        self._forces = {force.unit.id: force for force in lineup.forces}
        self._targets: dict[Foe, Target] = {}
        for force in (force for force in lineup.forces if force.fights):
            self._choose_casualties(force)

    def _choose_casualties(self, force: Force) -> None:
        """Any model can be one, so those that are not engaged go first."""
        for group in force.groups:
            group.members.sort(key=lambda member: (force.unit.id, member.number) in self._engaged)

    def _target(self, foe: Foe) -> Target:
        if foe not in self._targets:
            force = self._forces[foe.unit]
            own = {
                index: group
                for index, group in enumerate(force.groups)
                if foe.character == (group.kind.name if group.kind.is_character else "")
            }
            self._targets[foe] = Target(foe, tuple(own), self._mark(force, list(own.values())))
        return self._targets[foe]

    def _mark(self, force: Force, groups: Sequence[Group]) -> Mark:
        """The majority is that of the models that are engaged."""
        unit = force.unit
        counts = [sum((unit.id, m.number) in self._engaged for m in g.members) for g in groups]
        counted = list(zip(groups, counts if any(counts) else [1] * len(groups), strict=True))
        most, _ = max(counted, key=lambda pair: pair[1])
        kind, figures = most.kind, [member.figure for group in groups for member in group.members]
        ws = majority((group.rules.value(On.WS, group.kind.ws or 0), n) for group, n in counted)
        return Mark(
            rules=most.rules,
            ws=None if unit.is_hull else ws,
            toughness=majority((group.kind.toughness or 0, n) for group, n in counted),
            armour=kind.armour[0 if kind.is_walker else 2] if kind.armour else None,
            speed=speed_of(unit),
            is_crippled=all(f.immobilised or (f.stunned and kind.is_walker) for f in figures),
            is_large=unit.is_vehicle or Rule.MONSTROUS_CREATURE in kind.rules,
        )

    def _value(self, target: Target, blow: Blow) -> float:
        attack, groups = blow.attack, self._forces[target.foe.unit].groups
        if attack.piercing:
            return mean_hits(attack) * breaches_a_hit(attack)
        own = [groups[index] for index in target.groups]
        return mean_hits(attack) * wounds_a_hit(attack.gun, own, target.mark.toughness, Shelter())

    @cached_property
    def strikers(self) -> list[Strikers]:
        everyone = []
        for force in (force for force in self.lineup.forces if force.fights):
            unit, dazed = force.unit.id, self._dazed.get(force.unit.id, {})
            for index, group in enumerate(force.groups):
                alike: dict[object, list[int]] = {}
                for slot, (number, _, f) in enumerate(group.members):
                    if foes := self._engaged.get((unit, number)):
                        state = f.destroyed, f.immobilised, f.stunned, number in dazed
                        alike.setdefault((foes, state), []).append(slot)
                for slots in alike.values():
                    if choices := self._choices(unit, group, slots[0]):
                        everyone.append(Strikers(unit, index, tuple(slots), choices))
        return everyone

    def _choices(self, unit: int, group: Group, slot: int) -> tuple[Choice, ...]:
        """For each foe, the weapon that should do most to it. Between equals, the quicker."""
        number, _, figure = group.members[slot]
        impetus, dazed = self._impetus[unit], number in self._dazed.get(unit, {})
        choices = []
        for target in map(self._target, sorted(self._engaged[unit, number])):
            blows = blows_at(target.mark, group, figure, impetus, dazed=dazed)
            ways = [Choice(target, blow, round(self._value(target, blow), 9)) for blow in blows]
            best = max(ways, key=lambda way: (way.value, way.blow.initiative), default=None)
            if best and best.value:
                choices.append(best)
        return tuple(sorted(choices, key=lambda choice: -choice.value))


def steps_of(everyone: Sequence[Strikers]) -> list[int]:
    return sorted({strikers.choices[0].blow.initiative for strikers in everyone}, reverse=True)


def declare(troops: Mapping[int, Troops], everyone: Sequence[Strikers], step: int) -> list[Volley]:
    """A step's blows are fixed before its dice. A model whose target has fallen takes the next."""
    volleys: dict[tuple[int, Foe], Volley] = {}
    for unit, group, slots, choices in everyone:
        if choices[0].blow.initiative != step:
            continue
        alive = [(group, slot) for slot in slots if troops[unit].left[group][slot]]
        standing = (
            c
            for c in choices
            if any(any(troops[c.target.foe.unit].left[g]) for g in c.target.groups)
        )
        if alive and (choice := next(standing, None)):
            foe, groups, mark = choice.target
            victim = troops[foe.unit]
            fresh = Volley(troops[unit], victim, {}, victim.standing, groups, mark.toughness)
            volley = volleys.setdefault((unit, foe), fresh)
            volley.attacks.setdefault(choice.blow.attack, []).extend(alive)
    return list(volleys.values())


def as_ordered(fray: Fray, everyone: Sequence[Strikers]) -> Iterator[Strikers]:
    """With each one's choices in the order that its owner wants."""
    split = dict.fromkeys(strikers.unit for strikers in everyone if len(strikers.choices) > 1)
    habits = {unit: fray.play.ask(orders.habit(orders.STRIKE_BEST, unit)) for unit in split}
    asked = [s for s in everyone if len(s.choices) > 1 and habits[s.unit] == orders.ASK_BLOWS.name]
    answers = dict(
        zip(map(id, asked), fray.play.ask_all(*(_question(fray, s) for s in asked)), strict=True)
    )
    preferences: dict[str, Callable[[Choice], bool]] = {
        orders.STRIKE_CHARACTERS.name: lambda choice: not choice.target.foe.character,
        orders.STRIKE_RANKS.name: lambda choice: bool(choice.target.foe.character),
    }
    for strikers in everyone:
        choices = list(strikers.choices)
        if preference := preferences.get(habits.get(strikers.unit, "")):
            choices.sort(key=preference)
        choices.insert(0, choices.pop(int(answers.get(id(strikers), 0))))
        yield strikers._replace(choices=tuple(choices))


def _question(fray: Fray, strikers: Strikers) -> Question:
    group = fray.troops[strikers.unit].force.groups[strikers.group]
    foes = [choice.target.foe for choice in strikers.choices[:_MOST_OPTIONS]]
    names = [foe.character or fray.troops[foe.unit].force.unit.name for foe in foes]
    return Question(
        key="strike",
        unit=strikers.unit,
        prompt=f"Whom will {len(strikers.slots)}× {group.name} attack?",
        options=tuple(
            Option(str(i), f"{group.name} at {name}", aside=True) for i, name in enumerate(names)
        ),
        default="0",
        orders={orders.STRIKE_BEST.name: "0"},
    )


def strike(fray: Fray, everyone: Sequence[Strikers]) -> dict[int, list[int]]:
    """Highest Initiative first, and ties together. Gives, by unit, whom hammers have dazed."""
    dazed: dict[int, list[int]] = {}
    for fray.step in steps_of(everyone):
        if volleys := declare(fray.troops, everyone, fray.step):
            fray.note(notes.Step(fray.step))
        for volley in volleys:
            fire(fray, volley)
            victim, smitten = volley.target, dict.fromkeys(volley.target.smitten)
            victim.smitten = ()
            for index, rider in smitten:
                group, left = victim.force.groups[index], victim.left[index]
                hurt = [slot for slot, wounds in enumerate(left) if 0 < wounds < group.kind.wounds]
                if rider == "stuns":
                    dazed.setdefault(victim.id, []).extend(group.members[s].number for s in hurt)
                elif hurt and not group.body.eternal and _focuses(fray, volley):
                    slay(fray, victim, index, hurt[0])
        end_step(fray)
    fray.step = 0
    return dazed


def _focuses(fray: Fray, volley: Volley) -> bool:
    """A force weapon's psychic test, on its bearer's own Leadership. A double 1 or 6 wounds him."""
    psyker = volley.firer
    group, slot = next(
        own[0] for attack, own in volley.attacks.items() if attack.gun.wound.rider == "force"
    )
    leadership = psyker.force.groups[group].kind.leadership or 0
    total = sum(fray.roll(psyker, Roll.PSYCHIC, 2))
    fray.note(notes.Checked(psyker.id, "psychic", leadership, total, total <= leadership))
    if total in (2, 12) and psyker.left[group][slot]:
        wound_one(fray, psyker, group, slot, PERILS, doubted=True)
    return total <= leadership
