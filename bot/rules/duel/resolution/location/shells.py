"""Hits on the Infantry and Area Target Types: one effect roll for all who are hit (C3.32-.74)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.rules.dice import Faces
from bot.rules.duel.charts import ift
from bot.rules.duel.resolution.casualties import select
from bot.rules.duel.resolution.ift import attack_men, look_up, rake
from bot.rules.duel.resolution.location import vehicles
from bot.rules.duel.resolution.location.on_foot import (
    Exposed,
    Result,
    gun_destroyed,
    suffer_on_foot,
)
from bot.rules.duel.resolution.notes import Befell, Harmed, OnTheTable, Reached, Rolled, Swept
from bot.rules.duel.resolution.to_hit import Hit
from bot.rules.duel.shot.area import cover
from bot.rules.duel.shot.ordnance import SOLID_SHOT
from bot.rules.duel.shot.planned import OrdnanceShot
from bot.rules.duel.shot.terrain import Terrain
from bot.rules.duel.shot.victims import CREW, UNHARMED, Harm, Victim
from bot.rules.duel.units.terms import Ammo, Aspect, Modifier, TargetType, applying, total
from bot.rules.procedure import Play

_HEAVY_PAYLOAD = 8  # C.7: -1 for each full 8 FP over the last column


def shells_burst(play: Play, hits: Sequence[Hit]) -> dict[int, Harm]:
    """The harm to each party that was hit, by its id. It notes them all."""
    first = hits[0]
    if len(hits) == 1 and first.critical and first.target.towed:  # C11.4: nothing is left to roll.
        harms = {first.target.id: _critical_at_gun(play, cover.under_shellfire(first.shot))}
    else:
        harms = _with_an_effect_roll(play, hits)
    for unit, harm in harms.items():
        play.note(Harmed(unit, harm))
    return harms


def column_of(shot: OrdnanceShot, *, critical: bool = False) -> int:
    """C3.33, C3.53 and C3.71."""
    firepower = Fraction(shot.shell.firepower)
    if critical:
        firepower *= 2
    elif _is_area(shot):
        firepower /= 2
    is_muffled = shot.shell.ammo is Ammo.HE and shot.target.also.terrain is Terrain.MARSH
    return ift.column_for(firepower / 2 if is_muffled else firepower)


def critical_units(play: Play, hits: Sequence[Hit]) -> dict[int, tuple[int, ...]]:
    """The places that a Critical Hit strikes, by party: a Location, then a unit in it (C3.74)."""
    locations = defaultdict[int, list[Hit]](list)
    for hit in hits:
        if hit.critical:
            locations[hit.target.location].append(hit)
    there, struck = list(locations.values()), defaultdict[int, tuple[int, ...]](tuple)
    names = tuple(each[0].target.name for each in there)
    for index in play.step("Location", select, names, 1, hits[0].target.id):
        units = [unit for hit in there[index] for unit in _units(hit)]
        labels = tuple(label for *_, label in units)
        for chosen in play.step("selection", select, labels, 1, there[index][0].target.id):
            party, place, _ = units[chosen]
            struck[party] += (place,)
    return dict(struck)


def _units(hit: Hit) -> Iterator[tuple[int, int, str]]:
    target = hit.target
    if target.armed:
        yield target.id, CREW, target.name
    else:
        alive = ((place, man) for place, man in enumerate(target.troops) if man.is_alive)
        yield from ((target.id, place, man.now.label) for place, man in alive)


def _is_area(shot: OrdnanceShot) -> bool:
    return shot.target_type is TargetType.AREA


def _with_an_effect_roll(play: Play, hits: Sequence[Hit]) -> dict[int, Harm]:
    shot = hits[0].shot
    locates = _is_area(shot) and any(cover.is_armoured_against(hit.shot) for hit in hits)
    rolls = range(2 if any(hit.twice for hit in hits) else 1)  # C3.8
    original, aspect = min(play.step("effect", _effect_roll, shot, locates) for _ in rolls)
    critical = critical_units(play, hits)
    at_risk = [h.target for h in hits if _harms_vehicle(h.shot, original, h.target.id in critical)]
    safe = vehicles.spared(play, at_risk, column_of(shot, critical=bool(critical)))
    harms, on_foot = {}, []
    for hit in hits:
        target = hit.target
        if target.others or hit.shot.engagement.incidental:
            play.note(Reached(target))
        if target.vehicle:
            where = hit.aspect if target.is_hull_down and not shot.shell.indirect else aspect
            args = (original, where, target.id in critical, target.id in safe)
            harms[target.id] = _at_vehicle(play, hit.shot, *args)
        elif isinstance(
            met := shell_on_foot(play, hit.shot, original, critical.get(target.id)), Harm
        ):
            harms[target.id] = met
        else:
            on_foot.append(met)
    suffered = play.step("results", suffer_on_foot, tuple(on_foot))
    return harms | {unit.victim.id: harm for unit, harm in zip(on_foot, suffered, strict=True)}


def _effect_roll(play: Play, shot: OrdnanceShot, locates: bool) -> tuple[int, Aspect]:
    """Against an AFV, these dice say where it is struck (C1.55)."""
    by = shot.firer.id
    dice: Faces = play.roll_pair("IFT", by=by) if locates else play.roll_total("IFT", 2, by=by)
    play.note(Rolled("Effect", dice))
    return sum(dice), Aspect.TURRET if locates and dice[0] < dice[1] else Aspect.HULL


def _heavy_payload(shot: OrdnanceShot) -> Modifier:
    excess = max(2 * shot.shell.firepower - ift.COLUMNS[-1], 0)
    return Modifier(-(excess // _HEAVY_PAYLOAD), "heavy payload")


def _against_vehicle(shot: OrdnanceShot, *, critical: bool) -> tuple[Modifier, ...]:
    """C1.55, C3.71 and C3.72."""
    vehicle = shot.target.vehicle
    assert vehicle
    payload = applying(_heavy_payload(shot)) if critical else ()
    if cover.is_armoured_against(shot):
        terrain = () if critical else (*cover.on_the_effect(shot), *cover.against_vehicle(shot))
        return (*terrain, *vehicles.armour_modifiers(vehicle), *payload)
    terrain = cover.on_a_critical_hit(shot) if critical else cover.on_the_effect(shot)
    return (*terrain, *cover.against_vehicle(shot), *payload)


def _harms_vehicle(shot: OrdnanceShot, original: int, critical: bool) -> bool:
    column = column_of(shot, critical=critical)
    if not (shot.target.vehicle and column):
        return False
    final = original + total(_against_vehicle(shot, critical=critical))
    if cover.is_armoured_against(shot):
        return _is_area(shot) and final <= (ift.casualty_number(column) or 0) + 1
    return final <= ift.vehicle_kill_number(column)


def _at_vehicle(
    play: Play, shot: OrdnanceShot, original: int, aspect: Aspect, critical: bool, spared: bool
) -> Harm:
    struck, armoured = cover.under_shellfire(shot), cover.is_armoured_against(shot)
    columns = column_of(shot, critical=critical), column_of(shot)
    if spared or (armoured and not _is_area(shot)):  # C3.32
        return attack_men(play, struck, column_of(shot), original, ())
    modifiers = _against_vehicle(shot, critical=critical)
    if armoured:
        return vehicles.burst_on_armour(play, struck, columns, original, modifiers, aspect)
    return rake(play, struck, columns[0], original, (), modifiers, collateral=columns[1])


def shell_on_foot(
    play: Play,
    shot: OrdnanceShot,
    original: int,
    critical: tuple[int, ...] | None,
    only: tuple[int, ...] | None = None,
) -> Exposed | Harm:
    """With `only`, the others in the party are spared all but the loss of a leader."""
    struck, column = cover.under_shellfire(shot), column_of(shot)
    if struck.towed:
        return _critical_at_gun(play, struck) if critical else _at_gun(play, shot, struck, original)
    results = [_critical_at_men(play, shot, critical, original)] if critical else []
    for group in struck.groups:
        spared = tuple(place for place in group.places if only and place not in only)
        results += [Result(spared, ift.NO_EFFECT)] if spared else []
        if rest := tuple(
            place for place in group.places if place not in (*(critical or ()), *spared)
        ):
            named = group._replace(name="the rest") if critical else group
            results.append(Result(rest, look_up(play, named, column, original, ())))
    return Exposed.of(shot.target, struck, *results)


def _critical_at_men(
    play: Play, shot: OrdnanceShot, places: tuple[int, ...], original: int
) -> Result:
    """Double the full FP, with the TEM reversed (C3.71)."""
    modifiers = applying(
        *cover.on_a_critical_hit(shot), *cover.from_overhead(shot), _heavy_payload(shot)
    )
    column = column_of(shot, critical=True)
    effect = ift.effect(column, original + total(modifiers))
    names = ", ".join(shot.target.troops[place].now.label for place in places)
    play.note(OnTheTable(names, column, original, modifiers, effect, "Critical Hit"))
    return Result(places, effect, critical=True)


def _critical_at_gun(play: Play, gun: Victim) -> Harm:
    play.note(Befell("Critical Hit", "destroys the Gun and its crew"))
    return gun_destroyed(gun)


def _at_gun(play: Play, shot: OrdnanceShot, gun: Victim, original: int) -> Exposed | Harm:
    """A KIA or K before any gunshield strikes the Gun itself (C11.4)."""
    column, solid = column_of(shot), shot.shell.ammo in SOLID_SHOT
    terrain = (*cover.on_the_effect(shot), *cover.from_overhead(shot))
    effect = ift.effect(column, original + total(terrain))
    is_direct = effect.kind in ("KIA", "K")
    if gun.groups and not is_direct:
        (crew,) = gun.groups
        result = Result(crew.places, look_up(play, crew, column, original, ()))
        return Exposed.of(shot.target, gun, result)
    play.note(OnTheTable("Gun", column, original, terrain, effect))
    if not is_direct:
        return UNHARMED
    if not gun.groups:
        return gun_destroyed(gun) if solid or effect.kind == "KIA" else Harm(gun_malfunctioned=True)
    (crew,) = gun.groups
    near_miss = effect if effect.kind == "KIA" else Swept(column, original, ()).effect_on(crew)
    exposed = Exposed.of(shot.target, gun, Result(crew.places, effect))
    return exposed._replace(near_miss=near_miss, solid_shot=solid)
