"""A side as the Close Combat finds it."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from bot.rules.duel.close_combat.fighters import Fighter, Hull, MachineGun, Seat, Side, Sides
from bot.rules.duel.close_combat.situation import CloseCombat, Condition, Force, Setting, Told
from bot.rules.duel.settings import Date
from bot.rules.duel.shot.circumstances import Flag
from bot.rules.duel.shot.party import Party
from bot.rules.duel.units.armies import Army, Quality
from bot.rules.duel.units.combatants import Vehicle
from bot.rules.duel.units.counters import Counter, State, Trait, gunners
from bot.rules.duel.units.quality import is_inexperienced
from bot.rules.duel.units.terms import (
    VEHICLE_MGS,
    Modifier,
    Nation,
    Status,
    Weapon,
    applying,
)
from bot.rules.names import listed

THE_GUN = -1
"""Among the indexes of a crew's weapons."""
MINES_FROM = 1944  # C13.7
_TRAITS = {
    Trait.BERSERK: Condition.BERSERK,
    Trait.FANATIC: Condition.FANATIC,
    Trait.GURKHA: Condition.GURKHA,
    Trait.DISRUPTED: Condition.DISRUPTED,
    Trait.ENGINEERS: Condition.ENGINEERS,
}
_WARY_OF_ARMOUR = (Army.ITALIAN, Army.AXIS_MINOR, Army.ALLIED_MINOR)  # A25.65, A25.81
_STATES = {Condition.PINNED: State.PINNED, Condition.BROKEN: State.BROKEN}


def sides_of(fight: CloseCombat) -> Sides:
    date, knives = fight.settings.date, fight.either_says(Setting.HAND_TO_HAND)
    attacker, defender = (
        side_of(force, enemy, date)._replace(hand_to_hand=knives)
        for force, enemy in ((fight.attacker, fight.defender), (fight.defender, fight.attacker))
    )
    if fight.in_melee:
        attacker, defender = _routing(attacker), _routing(defender)
    return attacker, defender


def _routing(side: Side) -> Side:
    """Broken units must try to withdraw from Melee (A11.16)."""
    stays = (Condition.DISRUPTED, Condition.GUARD)
    broken = (man for man in side.on_foot if man.is_broken and not any(map(man.has, stays)))
    return side.changing(broken, lambda man: man.gaining(Condition.WITHDRAWING)).regrouped()


def side_of(force: Force, enemy: Force, date: Date) -> Side:
    men, first = men_of(force), force.parties[0]
    nation = next((man.counter.army.nation for man in men if man.counter.army), first.lead.nation)
    foreign = enemy.parties[0].lead.nation is not Nation.GERMAN
    return Side(
        id=first.id,
        name=listed(party.name for party in force.parties),
        men=men,
        hull=_hull(first, first.vehicle, force) if first.vehicle else None,
        nation=nation,
        temper=force.parties[-1].temper,
        is_asked=force.is_asked,
        has_mines=nation is Nation.GERMAN and date.year >= MINES_FROM and foreign,
        overstacked=max(party.also.overstacked or 0 for party in force.parties),
        modifiers=applying(Modifier(first.also.other or 0, "other")),
    ).regrouped()


def men_of(force: Force) -> tuple[Fighter, ...]:
    everyone = [counter for party in force.parties for counter in party.troops]
    men = [man for party in force.parties for man in _of_party(party, force, everyone)]
    alike, seen = Tally(man.name for man in men), Tally[str]()
    places = {man.who: place for place, man in enumerate(men)}
    for place, man in enumerate(men):
        told = next((told for told in force.told if told.who == man.who), Told(who=man.who))
        beside = places.get(told.beside) if told.beside else None
        tag = ascii_uppercase[seen[man.name] % 26] if alike[man.name] > 1 else ""
        seen[man.name] += 1
        for condition, state in _STATES.items():
            man = man.becoming(state) if condition in told.conditions and man.is_ready else man
        conditions = man.conditions.union(told.conditions)
        men[place] = man._replace(place=place, tag=tag, conditions=conditions, beside=beside)
    return tuple(man._replace(beside=_stacked_with(man, men)) for man in men)


def _stacked_with(man: Fighter, men: Sequence[Fighter]) -> int | None:
    """Unless he is told otherwise, an SMC is with the MMC listed last before him (A11.14)."""
    if man.is_mmc or man.has(Condition.ALONE) or man.beside is not None:
        return man.beside
    alike = (Condition.WITHDRAWING, Condition.CONCEALED)
    ranked = [
        (
            mmc.is_broken != man.is_broken,
            mmc.place > man.place,
            abs(mmc.place - man.place),
            mmc.place,
        )
        for mmc in men
        if mmc.is_mmc and mmc.seat is man.seat and all(mmc.has(c) == man.has(c) for c in alike)
    ]
    return min(ranked)[-1] if ranked else None


def _of_party(party: Party, force: Force, everyone: Sequence[Counter]) -> Iterator[Fighter]:
    troops, vehicle, seat = party.troops, party.vehicle, Seat.ON_FOOT
    if vehicle:
        inside = Seat.HALFTRACK if vehicle.is_armoured else Seat.TRUCK
        seat = inside if vehicle.carrier else Seat.RIDER
    carriers = gunners(troops)
    for index, counter in enumerate(troops):
        if counter.is_alive:
            weapons = [(i, troops[i].label) for i, carrier in carriers.items() if carrier == index]
            weapons += [(THE_GUN, party.name)] if party.towed else []
            conditions = frozenset(_conditions(counter, party, force, everyone))
            yield Fighter(0, "", counter, party.id, index, conditions, seat, weapons=tuple(weapons))


def _conditions(
    man: Counter, party: Party, force: Force, everyone: Sequence[Counter]
) -> Iterator[Condition]:
    yield from (condition for trait, condition in _TRAITS.items() if man.has(trait))
    said_so = party.says(Flag.INEXPERIENCED) and not (party.vehicle or man.is_single)
    finn = man.army is Army.FINNISH and man.quality in (Quality.ELITE, Quality.FIRST_LINE)
    irregular = man.army is Army.PARTISAN or man.has(Trait.GURKHA)
    there = (
        Flag.MELEE in party.lead.kept or force.says(Setting.MELEE) or force.says(Setting.NO_ADVANCE)
    )
    applies = {
        Condition.CONCEALED: party.is_concealed,
        Condition.CX: party.says(Flag.CX),
        Condition.INEXPERIENCED: said_so or is_inexperienced(man, everyone),
        Condition.STEALTHY: man.is_hero or finn or irregular,  # A11.17
        Condition.LAX: man.army is Army.ITALIAN and not man.is_elite,  # A25.64
        Condition.HARDER_PAATC: man.army in _WARY_OF_ARMOUR and not man.is_elite,
        Condition.NO_PAATC: there or party.towed is not None,
    }
    yield from (condition for condition, holds in applies.items() if holds)


def _hull(party: Party, vehicle: Vehicle, force: Force) -> Hull:
    faces = vehicle.armour_factors
    leadership = vehicle.leader.leadership if vehicle.leader else 0
    leadership = leadership if party.also.leader is None else party.also.leader
    return Hull(
        id=vehicle.id,
        name=vehicle.name,
        status=vehicle.status,
        armoured=vehicle.is_armoured,
        open=vehicle.open_topped or None in faces,
        exposed=vehicle.is_exposed,
        has_crew=vehicle.has_crew,
        guns=tuple(
            MachineGun(
                mg, vehicle.firepower(mg), vehicle.breakdown if mg is vehicle.main_mg else 12
            )
            for mg in VEHICLE_MGS
            if _is_usable(mg, vehicle)
        ),
        moving=party.is_non_stopped,
        immobilized=vehicle.immobilized,
        pinned=vehicle.pinned and not vehicle.is_closed,
        concealed=vehicle.concealed,
        in_bypass=force.says(Setting.BYPASS),
        close_defence=force.close_defence,
        crew_modifiers=applying(
            Modifier(min(leadership, 0), "armor leader"),
            Modifier(1 if vehicle.stun else 0, "Stun"),
            Modifier(1 if force.says(Setting.NARROW_STREET) else 0, "Narrow Street"),
        ),
    )


def _is_usable(mg: Weapon, vehicle: Vehicle) -> bool:
    works = vehicle.firepower(mg) and mg not in (*vehicle.malfunctioned, *vehicle.disabled)
    if not works or vehicle.status is not Status.READY:
        return False
    if mg is Weapon.BMG:
        return not vehicle.immobilized  # D8.5
    return vehicle.is_exposed or (mg is Weapon.CMG and vehicle.is_closed)
