"""From a command's options to a situation: check what was said, and assume the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.rules.duel.declarations.party.acquisition import on_their_hex
from bot.rules.duel.declarations.party.arcs import as_target, face, in_own_hex
from bot.rules.duel.declarations.party.armor_leaders import in_the_turret
from bot.rules.duel.declarations.party.doubts import of_movement, with_doubts
from bot.rules.duel.declarations.party.levels import at_their_levels
from bot.rules.duel.declarations.party.location import shared_with, together
from bot.rules.duel.declarations.party.ordnance import (
    as_meant,
    with_its_mortar,
    with_ordnance_checked,
)
from bot.rules.duel.declarations.party.overrides import (
    with_acquisition,
    with_hatches,
    with_movement,
    with_states,
)
from bot.rules.duel.declarations.party.temper import with_temper
from bot.rules.duel.declarations.party.weapons import ALONE, armed, check_alone, special_weapons
from bot.rules.duel.declarations.turn.memory import with_memory
from bot.rules.duel.declarations.turn.timing import as_mover, in_its_phase, judged
from bot.rules.duel.gun_duel.situation import Duel, LoneShot
from bot.rules.duel.settings import DuelSettings
from bot.rules.duel.sheet.stacks import MOST_COUNTERS
from bot.rules.duel.shot import ordnance
from bot.rules.duel.shot.circumstances import Circumstances, Flag, read_circumstances
from bot.rules.duel.shot.engagement import Engagement
from bot.rules.duel.shot.firers import NoShot
from bot.rules.duel.shot.party import FRONT_FACING, Party
from bot.rules.duel.units.combatants import DuelUnit
from bot.rules.duel.units.terms import (
    ACQUIRING,
    VEHICLE_MGS,
    Ammo,
    Aspect,
    Facing,
    Hatches,
    Phase,
    Weapon,
)
from bot.rules.errors import Invalid, every_fault
from bot.rules.names import capitalised, fold, listed, look_up

T = TypeVar("T")

_ONLY_FOR = {
    "a vehicle": (
        *(Flag.HULL_DOWN, Flag.STABILIZED, Flag.SCHUERZEN, Flag.IMMOBILIZED),
        *(Flag.STUNNED, Flag.SHOCKED, Flag.STUN, Flag.MOTION, Flag.STOPPED, Flag.BYPASS),
    ),
    "a towed Gun": (Flag.EMPLACED, Flag.NOT_EMPLACED),
    "infantry or a Gun": (Flag.OPPORTUNITY, Flag.FFNAM, Flag.FFMO, Flag.DASH, Flag.HAZARDOUS),
    "a side that fires a gun": (Flag.INTENSIVE_FIRE, Flag.AREA),
}
_MGS = (*VEHICLE_MGS, Weapon.LMG, Weapon.MMG, Weapon.HMG)


@dataclass(frozen=True)
class Stated:
    """One side, as a command gives it. None is an option left out."""

    role: str
    """The option that names it, which its other options begin with."""
    units: Sequence[DuelUnit]
    weapon: str | None = None
    crew: Hatches | None = None
    also: str | None = None
    facing: Facing | None = None
    turn: int | None = None
    pivot: Aspect | None = None
    acquired: int | None = None
    moving: bool = False
    own_words: str = ""
    """Like `also`, but not said of its `others`."""
    others: Sequence["Stated"] = ()
    """Those in its Location or hex."""
    hex: str = ""


def duel_of(
    attacker: Stated, defender: Stated, hexes: int, mp: float | None, settings: DuelSettings
) -> Duel:
    _check_pair(attacker, defender, mp)
    with every_fault() as checking:
        with checking():
            mover = party_of(attacker, defender, bounding=True, has_moved=mp != 0)
        holder = party_of(defender, attacker)
    _check_ammunition(attacker, Engagement(mover, holder, hexes, Phase.BOUNDING, mp, settings))
    _check_ammunition(defender, Engagement(holder, mover, hexes, Phase.FIRST_FIRE, mp, settings))
    holder = armed(Engagement(holder, mover, hexes, Phase.FIRST_FIRE, mp, settings))
    mover = armed(Engagement(mover, holder, hexes, Phase.BOUNDING, mp, settings))
    mover, holder = of_movement(mover, _m_or_n(holder), mp)
    holder = with_others(holder, mover, defender, attacker, Phase.BOUNDING)
    mover, holder = at_their_levels(mover, holder, hexes)
    mover, holder = with_temper(mover, holder, settings), with_temper(holder, mover, settings)
    attack = Engagement(mover, holder, hexes, Phase.BOUNDING, mp, settings)
    defence = Engagement(holder, mover, hexes, Phase.FIRST_FIRE, mp, settings)
    mover, holder = judged(attack, declared=mp == 0), judged(defence, declared=mp != 0)
    duel = Duel(attacker=mover, defender=holder, range=hexes, mp=mp, settings=settings)
    fought = holder.lead.duelled == mover.id and not duel.either_says(Flag.FRESH)
    second = duel.either_says(Flag.SECOND_DUEL) or (
        fought and not duel.either_says(Flag.FIRST_DUEL)
    )
    return duel.but(second=second)


def _m_or_n(party: Party) -> Party:
    """Acquisition counts in the Duel DRM, so the shot cannot take Bore Sighting too."""
    if not (party.acquisition and party.says(Flag.BORE_SIGHTED)):
        return party
    flags = tuple(flag for flag in party.also.flags if flag is not Flag.BORE_SIGHTED)
    query = "uses its Acquisition (Case M or N). For Bore Sighting instead, give acquired:0."
    return party.but(also=party.also.but(flags=flags)).doubting(query)


def shot_of(
    firer: Stated,
    target: Stated,
    hexes: int,
    phase: Phase,
    mp: float | None,
    settings: DuelSettings,
) -> LoneShot:
    """Raises `NoShot` if the rules forbid it."""
    _check_pair(firer, target, mp)
    bounding = phase is Phase.BOUNDING
    with every_fault() as checking:
        with checking():
            shooter = party_of(firer, target, bounding=bounding, has_moved=bounding and mp != 0)
        other = party_of(target, firer, fires=False, moves=phase is Phase.FIRST_FIRE and mp != 0)
    shooter = in_its_phase(shooter, phase)
    if not hexes and phase is not Phase.FIRST_FIRE:
        shooter = in_own_hex(shooter)
    if bounding and not shooter.faces_enemy:
        problem = "Bounding First Fire must be within the vehicle's covered arc as it is (C5.13)."
        raise Invalid("turn", problem, "0")
    if shooter.says(Flag.OVERRUN):
        raise NoShot("an Overrun has its own command, /duel overrun (D7.1)")
    if phase is Phase.PREP and shooter.says(Flag.PLACED):  # A23.4
        phase = Phase.ADVANCING
    shooter = armed(Engagement(shooter, other, hexes, phase, mp, settings))
    if phase is Phase.FIRST_FIRE:
        other, shooter = of_movement(as_mover(other), shooter, mp)
    elif bounding:
        shooter, _ = of_movement(shooter, other, mp)
    else:
        other = with_movement(other)
        shooter = with_movement(shooter) if phase is Phase.ADVANCING else shooter
    if not hexes:  # D3.2: the dice give the facing.
        other = other.but(assumed=tuple(fact for fact in other.assumed if fact != FRONT_FACING))
    other = with_others(other, shooter, target, firer, phase)
    if not _states_acquisition(firer, shooter) and (shooter.armed or shooter.fires_mortar):
        shooter = on_their_hex(shooter, other, phase)
    _check_ammunition(firer, Engagement(shooter, other, hexes, phase, mp, settings))
    shooter, other = at_their_levels(shooter, other, hexes)
    shooter, other = with_temper(shooter, other, settings), with_temper(other, shooter, settings)
    shooter = judged(Engagement(shooter, other, hexes, phase, mp, settings), declared=True)
    shot = LoneShot(firer=shooter, target=other, range=hexes, phase=phase, mp=mp, settings=settings)
    shot.shot(shooter.pivot or Aspect.TURRET)
    return shot


def _states_acquisition(stated: Stated, party: Party) -> bool:
    return stated.acquired is not None or party.also.acquired is not None


def with_others(party: Party, firer: Party, stated: Stated, enemy: Stated, phase: Phase) -> Party:
    there, others = read_circumstances(stated.also or "", f"{stated.role}_also"), []
    for each in stated.others:
        own = read_circumstances(each.own_words, stated.role)
        on_foot = all(unit.kind != "vehicle" for unit in each.units)
        words = ", ".join(shared_with(own, there, on_foot=on_foot).words)
        other = party_of(replace(each, own_words=words), enemy, fires=False)
        moves = phase is Phase.FIRST_FIRE  # A8.1: only those who move can be attacked.
        others.append(other.assuming("moving too") if moves else with_movement(other))
    return together(firer, party, others, phase).but(hex=stated.hex)


def _check_pair(one: Stated, other: Stated, mp: float | None) -> None:
    if mp is not None and (mp < 0 or mp % 0.5):
        raise Invalid("mp", f"MP come in halves, from 0 up, and {mp:g} is not one.", "2.5")
    seen = set()
    for stated in (one, other, *other.others):
        for unit in stated.units:
            if unit.id in seen:
                raise Invalid(stated.role, f"{unit.name} is named twice.", "Panther G")
            seen.add(unit.id)


def party_of(
    stated: Stated,
    enemy: Stated,
    *,
    fires: bool = True,
    bounding: bool = False,
    has_moved: bool = False,
    moves: bool = False,
) -> Party:
    units, leader = in_the_turret(stated.units, stated.role)
    weapon, implied = as_meant(units, stated.weapon or "")
    stated = replace(stated, units=units, weapon=weapon)
    words = (stated.also or "", stated.own_words, implied, leader)
    also = read_circumstances(", ".join(words), f"{stated.role}_also")
    if stated.moving and Flag.MOTION not in also.flags:
        also = also.but(flags=(*also.flags, Flag.MOTION))
    party = Party(units=_in_order(stated), also=also, lenient=False)
    if bounding and party.vehicle is None:
        problem = f"{party.name} is not a vehicle, and only a vehicle uses Bounding First Fire."
        raise Invalid(stated.role, problem, "M4A1")
    if fires:
        party = with_its_mortar(party.but(weapons=_weapons(stated, party)))
        party = with_ordnance_checked(party, stated.role)
    _check_words(stated, party, also)
    elsewhere = (has_moved or moves) and not _stays(stated, enemy)
    party = with_memory(party, f"{stated.role}_also", moves=elsewhere)
    party = with_states(with_hatches(party, _once(stated, "crew", stated.crew, also.crew)))
    if has_moved and not party.is_stabilized:  # C6.5
        party = party.without_acquisition()
    if fires:
        acquired = _once(stated, "Acquisition", stated.acquired, also.acquired)
        party = with_acquisition(party, acquired, enemy.units[0].id)
    turn = _once(stated, "turn", stated.turn, also.turn)
    party = face(party, stated.facing, turn, stated.pivot, bounding=bounding)
    party = party if fires else as_target(party, enemy.units[0].id)
    return with_doubts(party, fires=fires, bounding=bounding)


def _stays(*sides: Stated) -> bool:
    said = (read_circumstances(side.also or "", f"{side.role}_also") for side in sides)
    return any(Flag.NO_HEX_ENTERED in also.flags for also in said)


def _once(stated: Stated, what: str, option: T | None, word: T | None) -> T | None:
    """Some things can be given by an option or by a word."""
    if None not in (option, word) and option != word:
        problem = f"That gives two values for {what}: {option} and {word}. Leave one out."
        raise Invalid(f"{stated.role}_also", problem)
    return word if option is None else option


def _in_order(stated: Stated) -> tuple[DuelUnit, ...]:
    """A vehicle or a Gun comes first."""
    units = sorted(stated.units, key=lambda unit: unit.kind == "infantry")
    if not units:
        raise Invalid(stated.role, "Name a unit or a stack.", "4-6-7, LMG, 9-2")
    if len(units) > 1 and (units[1].kind != "infantry" or units[0].kind == "gun"):
        problem = "A side is one vehicle with the infantry aboard it, or one Gun, or infantry."
        if units[0].kind == "gun":
            problem += " A Gun comes with its crew."
        raise Invalid(stated.role, problem, "M3A1 halftrack, 6-6-6, 8-1")
    if sum(len(unit.counters) for unit in units if unit.kind == "infantry") > MOST_COUNTERS:
        raise Invalid(stated.role, f"A side has at most {MOST_COUNTERS} counters.", "4-6-7, LMG")
    return tuple(units)


def armament(party: Party) -> list[Weapon]:
    """Everything that a side could be told to fire, its main weapon first."""
    if vehicle := party.vehicle:
        fitted = [vehicle.main_weapon, *(mg for mg in VEHICLE_MGS if vehicle.firepower(mg))]
        fitted.append(Weapon.PASSENGERS if party.stacks else None)
        return [weapon for weapon in dict.fromkeys(fitted) if weapon]
    if party.towed:
        return [Weapon.MA]
    carried = (Weapon(counter.kind.value) for counter in party.troops if not counter.is_personnel)
    return list(dict.fromkeys([Weapon.SMALL_ARMS, *carried]))


def _weapons(stated: Stated, party: Party) -> tuple[Weapon, ...]:
    option, fitted = f"{stated.role}_weapon", armament(party)
    words = [word for word in re.split(r"[,+&/]|\band\b", stated.weapon or "") if fold(word)]
    if not words:
        return tuple(fitted[:1]) if party.armed else ()
    main = party.vehicle.main_weapon if party.vehicle else None
    meanings = {weapon.value: [weapon] for weapon in Weapon} | {
        "MA": [main or Weapon.MA],
        "MGs": [weapon for weapon in fitted if weapon in _MGS] or [Weapon.CMG],
        "Riders": [Weapon.PASSENGERS],
        "all": [weapon for weapon in fitted if weapon not in ALONE] or fitted or [Weapon.MA],
    }
    chosen = {weapon for word in words for weapon in look_up(word, meanings, option, "weapon")}
    allowed = (*fitted, *special_weapons(party))
    if missing := [weapon for weapon in Weapon if weapon in chosen and weapon not in allowed]:
        has = f"It has {listed(fitted)}." if fitted else "It is unarmed."
        raise Invalid(
            option, f"{party.name} has no {listed(missing)}. {has}", ", ".join(fitted[:1])
        )
    check_alone(chosen, option)
    if len(chosen) > 1 and Weapon.MA in chosen and not party.says(Flag.IFE):
        problem = "A gun fires alone: MGs and Passengers combine with each other, never with it."
        raise Invalid(option, problem, "MA")
    riders = Weapon.PASSENGERS in chosen and party.vehicle and not party.vehicle.carrier
    if riders and chosen - {Weapon.PASSENGERS, Weapon.AAMG}:
        raise Invalid(option, "Riders join no weapon of a vehicle but its AAMG (D6.64).", "Riders")
    return tuple(weapon for weapon in Weapon if weapon in chosen)


def _check_words(stated: Stated, party: Party, also: Circumstances) -> None:
    option, fires_gun = f"{stated.role}_also", any(each in ACQUIRING for each in party.weapons)
    qualifies = (party.vehicle, party.towed, not party.vehicle, fires_gun)
    for (who, flags), fits in zip(_ONLY_FOR.items(), qualifies, strict=True):
        if not fits and (wrong := [flag for flag in also.flags if flag in flags]):
            raise Invalid(option, f"“{wrong[0]}” is only for {who}, not {party.name}.", "woods")
    if also.ammo and not fires_gun:
        raise Invalid(
            option, f"{party.name} is not firing a gun, so it loads no {also.ammo}.", "woods"
        )
    if also.leader is not None and party.towed:
        raise Invalid(option, "A leader does not modify a Gun's fire (A7.531).", "woods")
    if (stated.crew or also.crew) and not party.vehicle:
        problem = f"{party.name} is not a vehicle, so it is neither CE nor BU. Leave this out."
        raise Invalid(f"{stated.role}_crew" if stated.crew else option, problem)


def _check_ammunition(stated: Stated, engagement: Engagement) -> None:
    unit, ammo = engagement.firer.armed, engagement.firer.also.ammo
    if unit and ammo and (reason := ordnance.unavailable(engagement, unit, ammo)):
        example = next(ordnance.usable(engagement, unit), "")
        advice = (
            " For smoke in the way, give its hindrance: “smoke +2”." if ammo is Ammo.SMOKE else ""
        )
        raise Invalid(f"{stated.role}_also", f"{capitalised(reason)}.{advice}", example)
