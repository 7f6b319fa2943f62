"""Step 5 against vehicles: armour, cover and the damage table."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from bot.rules.firefight import orders
from bot.rules.firefight.charts import Damage
from bot.rules.firefight.hits.allocation import quotas
from bot.rules.firefight.hits.attacks import Attack, Wound, gun_of
from bot.rules.firefight.hits.groups import Group
from bot.rules.firefight.hits.vehicle_damage import (
    Chassis,
    Modifier,
    Pierce,
    damage,
    damage_modifiers,
    pierce,
    why_changed,
)
from bot.rules.firefight.hits.wounds import cover_against
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.casualties import first_to_suffer
from bot.rules.firefight.shooting.fray import UNDAMAGED, Fray, Hull, Troops, Wreck
from bot.rules.firefight.shooting.rolls import Roll
from bot.rules.firefight.units.army_rules.effects import On, When
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import Member, Squad, State
from bot.rules.firefight.units.weapons import HANDY, mounts
from bot.rules.procedure import Option, Question

_NO_MODIFIER = 2
"""An AP that changes no damage roll, as nothing does in close combat."""
_IGNORABLE = {Damage.SHAKEN: On.SHAKEN, Damage.STUNNED: On.STUNNED}


class Breach(NamedTuple):
    """A glancing or penetrating hit."""

    glancing: bool
    wound: Wound

    def modifiers(self, vehicle: Member) -> dict[Modifier, int]:
        open_topped = Rule.OPEN_TOPPED in vehicle.kind.rules
        ap = _NO_MODIFIER if self.wound.melee else self.wound.ap
        return damage_modifiers(glancing=self.glancing, ap=ap, open_topped=open_topped)

    def modifier(self, vehicle: Member) -> int:
        return sum(self.modifiers(vehicle).values())

    def save(self, vehicle: Group, cover: int | None) -> int | None:
        saves = (cover_against(self.wound, cover), vehicle.body.invulnerable)
        return min((save for save in saves if save), default=None)


def ignored_on(vehicle: Group, result: Damage) -> int | None:
    return vehicle.rules.need(_IGNORABLE[result]) if result in _IGNORABLE else None


def roll_to_pierce(
    fray: Fray, firer: Troops, attack: Attack, hits: int, clipped: int = 0
) -> list[Breach]:
    """`clipped` of the hits are from blasts whose centre missed the hull, at half Strength."""
    gun, piercing = attack.gun, attack.piercing
    if piercing is None:
        return []

    def results(roll: Roll, count: int, *, clipped: bool) -> list[Pierce]:
        faces = fray.roll(firer, roll, count * piercing.dice, of=gun.name)
        sixes = faces.count(6) if gun.rending else 0
        extra = iter(fray.roll(firer, Roll.RENDING, sixes, of=gun.name))
        dice = [face + (next(extra) + 1) // 2 if sixes and face == 6 else face for face in faces]
        each = (slice(i, i + piercing.dice) for i in range(0, len(dice), piercing.dice))
        return [pierce(gun, piercing, faces[hit], dice[hit], clipped=clipped) for hit in each]

    breaches = []
    for count, halved in ((hits - clipped, False), (clipped, True)):
        rolled = results(Roll.PENETRATION, count, clipped=halved)
        if gun.rerolls_piercing:
            rolled += results(Roll.PENETRATION_REROLL, rolled.count(Pierce.BOUNCES), clipped=halved)
        breaches += [Breach(r is Pierce.GLANCES, gun.wound) for r in rolled if r != Pierce.BOUNCES]
    glancing = sum(breach.glancing for breach in breaches)
    fray.note(notes.Pierced(attack, glancing, len(breaches) - glancing))
    return breaches


def intact_weapons(vehicle: Member, hull: Hull = UNDAMAGED) -> list[list[int]]:
    gone = {*vehicle.figure.destroyed, *hull.destroyed}
    return [mount for mount in mounts(vehicle.kind.weapons) if gone.isdisjoint(mount)]


def chassis_of(unit: Squad, vehicle: Member, hull: Hull, *, squadron: bool) -> Chassis:
    rules = vehicle.kind.rules
    return Chassis(
        weapons=len(intact_weapons(vehicle, hull)),
        immobilised=vehicle.figure.immobilised or hull.immobilised,
        squadron=squadron,
        extra_armour=Rule.EXTRA_ARMOUR in rules,
        flat_out_skimmer=Rule.SKIMMER in rules and State.FLAT_OUT in unit.states,
    )


def batter(
    fray: Fray, firer: Troops, victim: Troops, breaches: Sequence[Breach], cover: int | None
) -> None:
    """Deal a volley's hits among a squadron, then save and roll damage for every one of them."""
    # Fire at one step is simultaneous, so a vehicle that has just been wrecked is still a target.
    vehicles = victim.survivors() or [w.vehicle for w in fray.wrecks if w.troops is victim]
    if not (breaches and vehicles):
        return
    vehicles.sort(key=lambda vehicle: vehicle.number)
    worst_first = sorted(breaches, key=lambda breach: -breach.modifier(vehicles[0]))
    order = _squadron_order(fray, victim, vehicles)
    taken = quotas([1] * len(vehicles), len(breaches), order)
    for index in order:
        vehicle = vehicles[index]
        hand, worst_first = worst_first[: taken[index]], worst_first[taken[index] :]
        group = next(group for group in victim.force.groups if vehicle in group.members)
        unsaved = _roll_cover(fray, victim, group, vehicle, hand, cover)
        rolls = _roll_damage(fray, firer, unsaved)
        # Step 6: each roll on the table is one wound, whatever its result.
        fray.score(victim, len(rolls), accident=firer.force.camp == victim.force.camp)
        for breach, roll in zip(unsaved, rolls, strict=True):
            hull = victim.hulls.get(vehicle.number, UNDAMAGED)
            chassis = chassis_of(victim.force.unit, vehicle, hull, squadron=len(vehicles) > 1)
            modifiers = breach.modifiers(vehicle)
            total = roll + sum(modifiers.values())
            result = damage(total, chassis)
            why = why_changed(total, result, chassis)
            if not breach.glancing and _is_shielded(group):
                victim.hulls[vehicle.number] = hull._replace(pierced=True)
            if fray.passes(victim, Roll.SHRUG_OFF, 1, ignored_on(group, result), of=result):
                fray.note(
                    notes.ShruggedOff(victim.id, result, *group.rules.why(_IGNORABLE[result])[:1])
                )
                continue
            lost = _apply(fray, firer, victim, vehicle, result)
            fray.note(notes.Damaged(victim.id, vehicle.number, roll, modifiers, result, lost, why))
            if breach.wound.rider == "stuns" and not vehicle.kind.is_walker:
                _apply(fray, firer, victim, vehicle, Damage.SHAKEN)


def immobilise(fray: Fray, victim: Troops, vehicle: Member) -> None:
    """By terrain. That wrecks one of a squadron, or a skimmer that is going flat out."""
    chassis = chassis_of(victim.force.unit, vehicle, UNDAMAGED, squadron=victim.standing > 1)
    is_lost = chassis.squadron or chassis.flat_out_skimmer
    _apply(fray, victim, victim, vehicle, Damage.WRECKED if is_lost else Damage.IMMOBILISED)


def _is_shielded(vehicle: Group) -> bool:
    return any(When.UNPIERCED in effect.when for effect in vehicle.rules.effects)


def _roll_damage(fray: Fray, firer: Troops, breaches: Sequence[Breach]) -> list[int]:
    dice = [breach.wound.damage_dice for breach in breaches]
    faces = iter(fray.roll(firer, Roll.DAMAGE, sum(map(abs, dice))))
    return [(max if count > 0 else min)(islice(faces, abs(count))) for count in dice]


def _squadron_order(fray: Fray, victim: Troops, vehicles: Sequence[Member]) -> list[int]:
    """Unless its owner says otherwise, the vehicle with the least to lose suffers first."""

    def health(index: int) -> tuple[bool, int, int]:
        vehicle = vehicles[index]
        hull = victim.hulls.get(vehicle.number, UNDAMAGED)
        silenced = hull.shaken or hull.stunned or vehicle.figure.shaken or vehicle.figure.stunned
        return not silenced, len(intact_weapons(vehicle, hull)), -vehicle.number

    names = [f"{vehicle.kind.name} #{vehicle.number}" for vehicle in vehicles]
    first = first_to_suffer(fray, victim, names, "Hits")
    return [*first, *sorted(set(range(len(vehicles))).difference(first), key=health)]


def _roll_cover(
    fray: Fray,
    victim: Troops,
    group: Group,
    vehicle: Member,
    hand: Sequence[Breach],
    cover: int | None,
) -> list[Breach]:
    unsaved = []
    for need in dict.fromkeys(breach.save(group, cover) for breach in hand):
        hits = [breach for breach in hand if breach.save(group, cover) == need]
        if need:
            faces = fray.roll(victim, Roll.VEHICLE_SAVE, len(hits), need, of=vehicle.kind.name)
            hits = [breach for breach, face in zip(hits, faces, strict=True) if face < need]
            again = group.body.rerolls_saves.among(faces, need)
            hits = hits[fray.passes(victim, Roll.SAVE_REROLL, again, need, of=vehicle.kind.name) :]
            fray.note(notes.Covered(need, len(faces), len(faces) - len(hits)))
        unsaved += hits
    return unsaved


def _apply(fray: Fray, firer: Troops, victim: Troops, vehicle: Member, result: Damage) -> str:
    """Returns the name of the weapon that was destroyed, if one was."""
    hull, lost = victim.hulls.get(vehicle.number, UNDAMAGED), ""
    wrecked = Wreck(victim, vehicle) in fray.wrecks
    if result is Damage.WEAPON_DESTROYED:
        intact = intact_weapons(vehicle, hull)
        mount = intact[0] if wrecked else _choose_weapon(fray, firer, vehicle, intact)
        hull = hull._replace(destroyed=(*hull.destroyed, *mount))
        lost = vehicle.kind.weapons[mount[0]].name
    victim.hulls[vehicle.number] = hull._replace(
        shaken=hull.shaken or result is Damage.SHAKEN,
        stunned=hull.stunned or result is Damage.STUNNED,
        immobilised=hull.immobilised or result is Damage.IMMOBILISED,
        exploded=hull.exploded or result is Damage.EXPLODES,
    )
    if result in (Damage.WRECKED, Damage.EXPLODES) and not wrecked:
        fray.wrecks.append(Wreck(victim, vehicle))
        after = [
            tuple(0 if m is vehicle else n for m, n in zip(group.members, left, strict=True))
            for group, left in zip(victim.force.groups, victim.left, strict=True)
        ]
        victim.reduce_to(after)
    return lost


def _choose_weapon(
    fray: Fray, firer: Troops, vehicle: Member, intact: list[list[int]]
) -> list[int]:
    """The attacker's choice."""
    if len(intact) == 1:
        return intact[0]
    weapons = vehicle.kind.weapons

    def menace(mount: list[int]) -> float:
        loaded = (weapons[i] for i in mount if i not in vehicle.figure.spent)
        return max((gun_of(weapon).menace for weapon in loaded), default=0)

    handy = [mount for mount in intact if any(weapons[i].type in HANDY for i in mount)]
    by_order = {
        orders.BIGGEST_GUN.name: str(max(intact, key=menace)[0]),
        orders.FIREFIGHT_GUN.name: str(max(handy or intact, key=menace)[0]),
    }
    answer = by_order.get(fray.play.ask(orders.habit(orders.BIGGEST_GUN, firer.id)))
    answer = answer or fray.play.ask(
        Question(
            key="weapon",
            unit=firer.id,
            prompt=f"Which weapon of the {vehicle.kind.name} is destroyed?",
            options=tuple(Option(str(m[0]), f"{m[0] + 1}. {weapons[m[0]].name}") for m in intact),
            default=by_order[orders.BIGGEST_GUN.name],
            orders=by_order,
        )
    )
    return next(mount for mount in intact if str(mount[0]) == answer)
