"""Step 5: one unit's fire at one target, as in the Shooting phase."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from bot.rules.firefight.board.geometry import facing_towards
from bot.rules.firefight.charts import TO_HIT_AGAIN
from bot.rules.firefight.hits.attacks import Attack, Wound
from bot.rules.firefight.hits.boons import shot_at
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.blasts import Landing, land, models_covered
from bot.rules.firefight.shooting.casualties import roll_to_wound, suffer
from bot.rules.firefight.shooting.fray import UNDAMAGED, Fray, Troops
from bot.rules.firefight.shooting.rolls import Roll, naming
from bot.rules.firefight.shooting.vehicles import Breach, batter, roll_to_pierce
from bot.rules.firefight.units.army_rules.effects import Reroll
from bot.rules.firefight.units.squads import Facing, Member

Gunner: TypeAlias = tuple[int, int]
"""A model's group, and its slot in that group."""
_Stray: TypeAlias = tuple[Landing, Attack, Gunner]


class Volley(NamedTuple):
    """One pool of wounds: all that a unit fires at one target at one Initiative step."""

    firer: Troops
    target: Troops
    attacks: dict[Attack, list[Gunner]]
    targets_standing: int
    """When the step began."""
    among: tuple[int, ...] = ()
    """In close combat: the groups that are struck at, since a character is a target apart."""
    toughness: int | None = None
    """In close combat, where it is that of the models that were engaged."""


def _member(firer: Troops, gunner: Gunner) -> Member:
    return firer.force.groups[gunner[0]].members[gunner[1]]


def fire(
    fray: Fray, volley: Volley, before_saves: Callable[[dict[Wound, int]], None] | None = None
) -> None:
    firer, target = volley.firer, volley.target
    fray.note(notes.Volley(firer.id, target.id, volley.among))
    toughness, was_alive = volley.toughness or target.toughness, target.alive
    pool: dict[Wound, int] = {}
    breaches: list[Breach] = []
    strays: list[_Stray] = []
    for planned, gunners in volley.attacks.items():
        attack = _as_it_finds(target, planned)
        shooters = _shots(fray, firer, attack, gunners)
        if attack.gun.template or attack.gun.blast:
            hits, clipped = _cover_models(
                fray, volley, attack, [gunners[i] for i in shooters], strays
            )
        else:
            hits, clipped = _roll_to_hit(fray, firer, attack, gunners, shooters), 0
        fray.note(notes.Fired(attack, len(gunners), len(shooters), hits))
        if hits and attack.piercing:
            breaches += roll_to_pierce(fray, firer, attack, hits, clipped)
        elif hits:
            roll_to_wound(fray, firer, attack.gun, hits, toughness, pool)
    if before_saves and pool:
        before_saves(pool)
    _resolve(fray, firer, target, pool, breaches, volley.among)
    if was_alive and not (target.alive or target.force.unit.is_vehicle):
        firer.kills += 1
    for stray in strays:
        _resolve_stray(fray, firer, *stray)


def _as_it_finds(target: Troops, attack: Attack) -> Attack:
    """An earlier volley may have brought the target's shielding down."""
    if not (attack.piercing and attack.piercing.shielding):
        return attack
    is_down = all(target.hulls.get(m.number, UNDAMAGED).pierced for m in target.survivors())
    return attack._replace(piercing=attack.piercing.unshielded) if is_down else attack


def _resolve(
    fray: Fray,
    firer: Troops,
    target: Troops,
    pool: dict[Wound, int],
    breaches: Sequence[Breach],
    among: tuple[int, ...] = (),
) -> None:
    cover = fray.lineup.cover(target.id, firer.id)
    if breaches:
        batter(fray, firer, target, breaches, cover)
    friendly = firer.force.camp == target.force.camp
    pinning = suffer(fray, target, tuple(pool.items()), cover, accident=friendly, among=among)
    if pinning and firer.id not in target.pinned_at_by and not target.force.outside:
        target.pinning_modifier = min(wound.pinning_modifier for wound in pool)
        target.pinned_at_by += (firer.id,)
        fray.pins.append(target)


def _resolve_stray(
    fray: Fray, firer: Troops, landing: Landing, attack: Attack, gunner: Gunner
) -> None:
    victim = landing.troops
    fray.note(notes.Stray(victim.id, landing.hits))
    group = victim.force.groups[0]
    pool: dict[Wound, int] = {}
    breaches = []
    if group.kind.armour:
        facing, far = fray.lineup.situation.facing or Facing.FRONT, float("inf")
        if survey := fray.lineup.sightlines.survey:
            shape = survey.footprints[firer.id].shapes[_member(firer, gunner).number]
            far, nearest = survey.footprints[victim.id].nearest(shape)
            facing = facing_towards(survey.footprints[victim.id].shapes[nearest], *shape.centre)
        weapon, own = attack.gun.weapon, firer.force.groups[gunner[0]]
        facing = Facing.SIDE if weapon.is_barrage else facing
        aimed = shot_at(weapon, own, group, group.members[0], far, facing)
        breaches = roll_to_pierce(fray, firer, aimed, landing.hits, landing.clipped)
    else:
        roll_to_wound(fray, firer, attack.gun, landing.hits, victim.toughness, pool)
    _resolve(fray, firer, victim, pool, breaches)


def _shots(fray: Fray, firer: Troops, attack: Attack, gunners: list[Gunner]) -> list[int]:
    """For each shot, the index in `gunners` of the weapon that fires it."""
    dice = attack.gun.shots
    if not dice.terms:
        return sorted([*range(len(gunners))] * (dice.constant * attack.rate))
    (term,) = dice.terms
    stored, label, _ = naming(Roll.SHOTS, attack.gun.name)
    shooters = []
    for index in range(len(gunners)):
        faces = fray.play.roll(stored, term.count, term.sides, by=firer.id, label=label)
        fray.note(notes.Rolled(f"{label} ({dice})", None, faces))
        shooters += [index] * ((sum(faces) + dice.constant) * attack.rate)
    return shooters


def _roll_to_hit(
    fray: Fray, firer: Troops, attack: Attack, gunners: list[Gunner], shooters: list[int]
) -> int:
    gun, need, again = attack.gun, attack.need, TO_HIT_AGAIN[attack.bs]
    if need == 1:
        return len(shooters)
    faces = fray.roll(firer, Roll.TO_HIT, len(shooters), need, of=gun.name)
    hits, final = sum(map(need.__le__, faces)), list(faces)
    if attack.rerolls_misses:
        misses = sorted((i for i, face in enumerate(faces) if face < need), key=faces.__getitem__)
        in_full = misses[: gun.rerolls_hits.among(faces, need)]
        if gun.master_crafted and gun.rerolls_hits is not Reroll.FAILED:
            # One miss each, and a 1 for choice.
            in_full += {shooters[shot]: shot for shot in reversed(misses[len(in_full) :])}.values()
        others = sorted({*misses} - {*in_full})
        # No die is re-rolled twice.
        rerolls = (in_full, need, Roll.TO_HIT_REROLL), (others, again, Roll.TO_HIT_SECOND)
        for shots, second, roll in rerolls:
            if second:
                rolled = fray.roll(firer, roll, len(shots), second, of=gun.name)
                hits += sum(map(second.__le__, rolled))
                for shot, face in zip(sorted(shots), rolled, strict=True):
                    final[shot] = face
    if attack.overheats:
        fray.burns += [(firer, *gunners[shooters[i]]) for i, face in enumerate(final) if face == 1]
    return hits + gun.extra_hits * final.count(6)


def _cover_models(
    fray: Fray,
    volley: Volley,
    attack: Attack,
    shots: list[Gunner],
    strays: list[_Stray],
) -> tuple[int, int]:
    """The hits of templates or blasts, and how many are at half Strength. Adds to `strays`."""
    firer, target = volley.firer, volley.target
    covers = models_covered(fray, firer, target, attack, volley.targets_standing)
    if attack.overheats:
        faces = fray.roll(firer, Roll.GETS_HOT, len(shots), 2, of=attack.gun.name)
        fray.burns += [(firer, *g) for g, face in zip(shots, faces, strict=True) if face == 1]
        shots = [gunner for gunner, face in zip(shots, faces, strict=True) if face > 1]
    if attack.gun.template:
        return covers * len(shots), 0
    hits = clipped = 0
    numbers = [_member(firer, gunner).number for gunner in shots]
    salvo = land(fray, firer, numbers, target, attack._replace(covers=covers))
    for gunner, landings in zip(shots, salvo, strict=True):
        for landing in landings:
            if landing.troops is target:
                hits, clipped = hits + landing.hits, clipped + landing.clipped
            else:
                strays.append((landing, attack, gunner))
    return hits, clipped
