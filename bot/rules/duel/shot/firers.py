"""Which of a side's weapons and men can take part in a shot, and why the others cannot."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.duel.shot.circumstances import Flag
from bot.rules.duel.shot.drm.infantry_movement import is_dashing
from bot.rules.duel.shot.engagement import Engagement
from bot.rules.duel.shot.manning import fights_as_a_hero, hands_on
from bot.rules.duel.shot.party import Party
from bot.rules.duel.units.combatants import Armed, Vehicle
from bot.rules.duel.units.counters import (
    GROUP_WEAPONS,
    LONE_WEAPONS,
    Counter,
    Kind,
    Nerve,
    State,
)
from bot.rules.duel.units.quality import nerve_of
from bot.rules.duel.units.sequence import DEFENSIVE
from bot.rules.duel.units.terms import VEHICLE_MGS, Aspect, Mount, Phase, Status, Weapon
from bot.rules.errors import Illegal

_MG_RANGE = {Weapon.BMG: 8, Weapon.CMG: 12, Weapon.AAMG: 8}  # D1.8
_IFE_RANGE = 16


class NoShot(Illegal):
    """A side has no legal shot. The message is the reason, as a clause without a full stop."""


class Excused(NoShot):
    """Each of its weapons and men has an excuse. The message is the first of them."""


class Firer(NamedTuple):
    """A gun, or one member of a fire group."""

    name: str
    weapon: Weapon
    firepower: int = 0
    range: int = 0
    rof: int = 0
    breakdown: int | None = None
    pinned: bool = False
    place: int | None = None
    """Among the side's troops, if it is a counter."""
    nerve: Nerve = Nerve.STEADY
    men: tuple[int, ...] = ()
    """The places of those who fire it: its user, and any second SMC."""
    again: bool = False
    """It has used its First Fire. For an MG this is Sustained Fire (A8.3, A8.4, A9.3)."""


def muster(engagement: Engagement) -> tuple[tuple[Firer, ...], tuple[str, ...]]:
    """Those who fire, and an excuse for each of the others. Raises `NoShot` if none can."""
    party = engagement.firer
    if reason := cannot_act(engagement):
        raise NoShot(f"{party.name} {reason}")
    roll_call = [*_mounted_weapons(engagement), *_infantry(engagement)]
    firers = tuple(entry for entry in roll_call if isinstance(entry, Firer))
    excuses = tuple(dict.fromkeys(entry for entry in roll_call if isinstance(entry, str)))
    if not firers:
        raise Excused(excuses[0]) if excuses else NoShot(f"{party.name} has nothing to fire")
    return firers, excuses


def silenced_by(status: Status) -> str:
    what = f"an {status}" if status is Status.UK else status
    return f"is {what} and cannot fire"


def cannot_act(engagement: Engagement) -> str:
    party = engagement.firer
    if party.armed and party.armed.status is not Status.READY:
        return silenced_by(party.armed.status)
    if not party.vehicle and not any(c.is_personnel and c.can_fire for c in party.troops):
        alive = any(counter.is_alive for counter in party.troops)
        return "is broken and cannot fire" if alive else "has nobody left to fire"
    if party.says(Flag.MELEE):
        return "is held in Melee and cannot fire (A11.15)"
    if engagement.phase is Phase.BOUNDING and engagement.either_says(Flag.SAME_MP):
        return "must spend another MP before it fires again (C2.24)"
    return _barred(engagement) or ("" if party.faces_enemy else _cannot_turn(party))


def _barred(engagement: Engagement) -> str:
    party = engagement.firer
    if party.lenient:
        return ""
    if engagement.phase is Phase.PREP and party.is_non_stopped:
        return "is in Motion and cannot Prep Fire (D2.4)"
    if party.towed and _has_just_moved(engagement):
        return "has moved, and a Gun cannot move and fire in one Player Turn (C2.8)"
    if not party.faces_enemy and is_dashing(engagement):
        return "cannot change its covered arc to fire at a Dash (A4.63)"
    return ""


def _has_just_moved(engagement: Engagement) -> bool:
    return engagement.phase is Phase.ADVANCING and engagement.firer.says(Flag.MOVED)


def _cannot_turn(party: Party) -> str:
    if party.towed and party.towed.crew.state is State.PINNED:
        return "is pinned and cannot change its covered arc (A7.81)"
    if party.vehicle and party.vehicle.immobilized and party.pivot is Aspect.HULL:
        return "is immobilized and cannot pivot its hull"
    if party.armed and party.armed.fired_this_phase and party.is_cramped:
        return f"has fired from {party.also.terrain} and cannot turn again this phase (C5.11)"
    return ""


def _mounted_weapons(engagement: Engagement) -> Iterator[Firer | str]:
    party = engagement.firer
    unit = party.armed
    for weapon in party.weapons:
        if unit is None or weapon not in (Weapon.MA, *VEHICLE_MGS):
            continue
        if reason := out_of_use(engagement, unit, weapon):
            yield f"the {weapon} of {unit.name} {reason}"
            continue
        if isinstance(unit, Vehicle):
            firer = _vehicle_weapon(unit, weapon)
        else:
            pinned = party.troops[0].state is State.PINNED
            firer = Firer(str(unit.gun), weapon, rof=unit.rof, pinned=pinned)
        yield _as_ife(unit, firer) if weapon is Weapon.MA and party.says(Flag.IFE) else firer


def _as_ife(unit: Armed, gun: Firer) -> Firer:
    """C2.29."""
    assert unit.gun
    gun = gun._replace(name=f"{gun.name} IFE", firepower=unit.gun.ife, range=_IFE_RANGE)
    return gun._replace(rof=max(gun.rof - 1, 0), breakdown=unit.breakdown)


def _vehicle_weapon(vehicle: Vehicle, weapon: Weapon) -> Firer:
    pinned = vehicle.pinned and not vehicle.is_closed  # A7.82: a closed one buttons up instead.
    is_main = weapon is vehicle.main_weapon
    rof = vehicle.rof if is_main else 0
    if weapon is Weapon.MA:
        return Firer(str(vehicle.gun), weapon, rof=rof, pinned=pinned)
    reach = _MG_RANGE[weapon]
    breakdown = vehicle.breakdown if is_main else 12
    return Firer(weapon.value, weapon, vehicle.firepower(weapon), reach, rof, breakdown, pinned)


def out_of_use(engagement: Engagement, unit: Armed, weapon: Weapon) -> str:
    if weapon in unit.disabled:
        return "is disabled"
    if weapon in unit.malfunctioned:
        return "has malfunctioned"
    if isinstance(unit, Vehicle) and (reason := _wrong_hatches(unit, weapon)):
        return reason
    hull_down = engagement.firer.is_hull_down and not engagement.firer.lenient
    if weapon is Weapon.BMG and hull_down and not _is_main(unit, weapon):
        return "cannot fire while hull down (D4.223)"
    if weapon is Weapon.MA and engagement.firer.says(Flag.INTENSIVE_FIRE):
        return _no_intensive_fire(engagement, unit)
    if weapon in unit.spent and not _goes_by_its_marker(engagement, weapon):
        extra_shot = weapon is Weapon.MA and not _no_intensive_fire(engagement, unit)
        remedy = "“Intensive Fire” for one more shot, or " if extra_shot else ""
        return f"has no ROF left this Player Turn (say {remedy}“fresh” if that is out of date)"
    return ""


def _is_main(unit: Armed, weapon: Weapon) -> bool:
    return isinstance(unit, Vehicle) and weapon is unit.main_weapon


def _goes_by_its_marker(engagement: Engagement, weapon: Weapon) -> bool:
    """A table that keeps the phases can overrule one, and an MG or IFE has Sustained Fire."""
    vehicle = engagement.firer.vehicle
    sustains = vehicle and weapon is vehicle.main_mg and engagement.phase is Phase.FINAL
    sustains = sustains or (engagement.firer.says(Flag.IFE) and engagement.phase in DEFENSIVE)
    overruled = engagement.either_says(Flag.DESPITE_MARKERS)
    return bool(engagement.settings.phases or overruled or sustains)


def _wrong_hatches(vehicle: Vehicle, weapon: Weapon) -> str:
    if not vehicle.is_exposed and weapon is Weapon.AAMG:
        return "needs a CE crew"
    if not vehicle.is_exposed and vehicle.open_topped and weapon is not Weapon.BMG:
        return "cannot fire while its open-topped crew is BU (D5.3)"
    cramped_turret = vehicle.mount in (Mount.RST, Mount.ONE_MAN) and vehicle.is_closed
    if cramped_turret and vehicle.is_exposed and weapon in (Weapon.MA, Weapon.CMG):
        return f"fires only when BU, being in an {vehicle.mount} turret (D1.32)"
    return ""


def _no_intensive_fire(engagement: Engagement, unit: Armed) -> str:
    if unit.gun and unit.gun.no_intensive_fire:
        return "cannot use Intensive Fire, as its counter says"
    if unit.intensive_fired and not _goes_by_its_marker(engagement, Weapon.MA):
        return "has already used Intensive Fire"
    if engagement.is_advancing:
        return "cannot use Intensive Fire in the AFPh"
    if isinstance(unit, Vehicle):
        pinned = unit.pinned and not unit.is_closed
    else:
        pinned = engagement.firer.troops[0].state is State.PINNED
    return "cannot use Intensive Fire while pinned" if pinned else ""


def _infantry(engagement: Engagement) -> Iterator[Firer | str]:
    party, vehicle = engagement.firer, engagement.firer.vehicle
    if party.towed or (vehicle and Weapon.PASSENGERS not in party.weapons):
        return
    if vehicle and vehicle.carrier and not vehicle.is_exposed and party.open_top is None:  # D6.61
        yield f"the Passengers of {vehicle.name} are BU"
        return
    troops = party.troops
    grouped = (place for place, counter in enumerate(troops) if counter.kind in GROUP_WEAPONS)
    chosen = (place for place in grouped if _is_chosen(party, troops[place]))
    hands = hands_on(party, [p for p in chosen if not _is_unready(engagement, troops[p])])
    firing = [man for place, men in hands.items() if troops[place].can_fire for man in men]
    for place, counter in enumerate(troops):
        directs = counter.kind is Kind.LEADER and not fights_as_a_hero(counter, troops)
        if directs or counter.kind in LONE_WEAPONS or counter.state is State.ELIMINATED:
            continue
        if not _is_chosen(party, counter):
            if vehicle:
                who, rule = ("Passengers", "D6.1") if vehicle.carrier else ("Riders", "D6.22")
                yield f"{who} cannot fire the {counter.label} ({rule})"
            continue
        if _is_unready(engagement, counter):
            yield f"the {counter.label} has moved, so it cannot fire in the AFPh (A4.41)"
            continue
        men = hands.get(place, (place,))
        man = troops[men[0]]
        if reason := _unable(party, counter, man):
            yield f"the {counter.now.label} {reason}"
        elif firing.count(place) < (2 if counter.now.kind is Kind.SQUAD else 1):  # A7.35
            yield _counter(counter.now, place, man)._replace(nerve=nerve_of(man, troops), men=men)


def _is_unready(engagement: Engagement, counter: Counter) -> bool:
    return counter.kind in (Kind.MMG, Kind.HMG) and _has_just_moved(engagement)


def _is_chosen(party: Party, counter: Counter) -> bool:
    if party.vehicle:
        return counter.is_personnel or (party.vehicle.carrier and counter.kind is Kind.LMG)
    weapon = Weapon.SMALL_ARMS if counter.is_personnel else Weapon(counter.kind.value)
    return not party.weapons or weapon in party.weapons


def _unable(party: Party, counter: Counter, man: Counter) -> str:
    if counter.state is State.MALFUNCTIONED:
        return "has malfunctioned"
    if not man.is_personnel:
        return "has no squad or crew to man it"
    if not man.can_fire:
        return "is broken" if counter is man else "is with a broken unit"
    vehicle = party.vehicle
    if vehicle and vehicle.is_armoured and man.state is State.PINNED:
        return "is pinned, and so BU" if vehicle.carrier else "has bailed out"
    return ""


def _counter(counter: Counter, place: int, man: Counter) -> Firer:
    is_men = counter.is_personnel
    return Firer(
        name=counter.label,
        weapon=Weapon.SMALL_ARMS if is_men else Weapon(counter.kind.value),
        firepower=counter.firepower,
        range=counter.range,
        rof=counter.rof,
        breakdown=None if is_men else counter.breakdown,
        pinned=man.state is State.PINNED,
        place=place,
    )
