"""One side's units in a Location, for a Close Combat or an Overrun."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.rules.duel.close_combat.fighters import Fighter
from bot.rules.duel.close_combat.muster import MINES_FROM, men_of
from bot.rules.duel.close_combat.phrasing import answering_to, names
from bot.rules.duel.close_combat.situation import Condition, Force, Setting, Told
from bot.rules.duel.close_combat.words import VOCABULARY, Said, read_words
from bot.rules.duel.declarations.party.armor_leaders import has_armor_leader
from bot.rules.duel.declarations.party.temper import temper_of
from bot.rules.duel.declarations.statement import Stated, party_of
from bot.rules.duel.settings import DuelSettings
from bot.rules.duel.shot.circumstances import Circumstances, Flag, read_circumstances
from bot.rules.duel.shot.party import Party
from bot.rules.duel.shot.terrain import FEATURES, Terrain
from bot.rules.duel.units.combatants import DuelUnit, Stack, TowedGun, Vehicle
from bot.rules.duel.units.dispensers import Device, fitted
from bot.rules.duel.units.terms import DESTROYED, Hatches, Nation
from bot.rules.errors import Illegal, Invalid, Unknown, every_fault
from bot.rules.names import closest, is_slip, unknown

ASK = "ask"
_OF_A_VEHICLE = (
    *(Flag.IMMOBILIZED, Flag.STUNNED, Flag.SHOCKED, Flag.STUN),
    *(Flag.MOTION, Flag.IN_MOTION, Flag.HULL_DOWN),
)
_OF_A_GUN = (Flag.EMPLACED, Flag.NOT_EMPLACED)
_IN_CLOSE_COMBAT = (
    *(flag for flag in _OF_A_VEHICLE if flag is not Flag.HULL_DOWN),
    *(Flag.CONCEALED, Flag.PINNED, Flag.BROKEN, Flag.CX, Flag.INEXPERIENCED, Flag.FRESH),
)
_VEHICLE_SETTINGS = (Setting.BYPASS, Setting.NARROW_STREET, Setting.ABOARD)


@dataclass(frozen=True)
class Named:
    """One side, as a command gives it. None is an option left out."""

    role: str
    units: Sequence[DuelUnit]
    also: str | None = None
    crew: Hatches | None = None
    attacks: str | None = None
    is_asked: bool = False
    """Its owner is not the one who gives the command."""
    is_entering: bool = False
    """Its vehicle is moving into the Location now."""
    turn: int | None = None
    """Hexspines that its Gun must turn."""


def meeting(mover: Named, holder: Named, settings: DuelSettings) -> tuple[Force, Force]:
    """The Location's terrain is the holder's, whichever side states it."""
    with every_fault() as checking:
        with checking():
            ours = _ground_said(mover)
        theirs = _ground_said(holder)
    if ours and theirs and ours is not theirs and not mover.is_entering:
        problem = f"Both sides are in one Location, which cannot be both {ours} and {theirs}."
        raise Invalid(f"{mover.role}_also", problem, theirs)
    held = _force(holder if theirs or not ours else _placed(holder, ours), mover, settings)
    ground = ground_of(held)
    if not ours and (ground or any(unit.kept for unit in mover.units)):
        mover = _placed(mover, ground or Terrain.OPEN)
    return _force(mover, holder, settings), held


def ground_of(force: Force) -> Terrain | None:
    terrains = (terrain for party in force.parties for terrain in party.also.terrains)
    return next((terrain for terrain in terrains if terrain not in FEATURES), None)


def _ground_said(named: Named) -> Terrain | None:
    option = f"{named.role}_also"
    terrains = _circumstances(read_words(named.also or "", option), option).terrains
    return next((terrain for terrain in terrains if terrain not in FEATURES), None)


def _placed(named: Named, ground: Terrain) -> Named:
    return replace(named, also=f"{named.also or ''}, {ground}")


def _force(named: Named, enemy: Named, settings: DuelSettings) -> Force:
    option = f"{named.role}_also"
    for unit in named.units:
        if sum(unit.id == other.id for other in (*named.units, *enemy.units)) > 1:
            raise Invalid(named.role, f"{unit.name} is named twice.", "4-6-7")
    said = read_words(named.also or "", option)
    groups, assumed = _grouped(named, said)
    also, foe = _circumstances(said, option), Stated(enemy.role, enemy.units[:1])
    temper = temper_of(named.units, enemy.units, settings)
    parties = tuple(
        party_of(
            _stated(named, units, also, groups),
            foe,
            fires=isinstance(units[0], TowedGun),
            has_moved=named.is_entering and isinstance(units[0], Vehicle),
        ).but(temper=temper)
        for units in groups
    )
    for party in parties[named.is_entering :]:  # A wreck still makes its Overrun (D7.11).
        wreck = party.vehicle is not None and party.vehicle.status in DESTROYED
        if wreck or not (party.vehicle or any(counter.is_alive for counter in party.troops)):
            raise Illegal(f"{party.name} has been destroyed.")
    wrong = [
        *(s for s in said.settings if s in _VEHICLE_SETTINGS),
        *(["sN"] * bool(said.close_defence)),
    ]
    if wrong and not parties[0].vehicle:
        raise Invalid(option, f"“{wrong[0]}” is only for a side with a vehicle.", "woods")
    wants_asking = (named.attacks or "").strip().lower() == ASK
    force = Force(
        parties=parties,
        settings=tuple(dict.fromkeys(said.settings)),
        close_defence=said.close_defence or _fitted_close_defence(parties[0], settings),
        ambush_drm=said.ambush_drm,
        attacks=None if wants_asking else named.attacks,
        is_asked=named.is_asked or wants_asking,
        said=tuple(said.words),
        assumed=assumed,
    )
    force = force.but(told=_told(said, men_of(force), option))
    _check_mines(force, settings, option)
    return force


def _circumstances(said: Said, option: str) -> Circumstances:
    try:
        return read_circumstances(said.rest, option)
    except Unknown:
        for piece in said.rest.split(", "):
            if any(is_slip(piece, word) for word in closest(piece, VOCABULARY, 1)):
                raise unknown(piece, VOCABULARY, option, "circumstance") from None
        raise


def _grouped(named: Named, said: Said) -> tuple[list[list[DuelUnit]], tuple[str, ...]]:
    """A vehicle with those aboard it, then each other unit. Also what that assumes."""
    vehicles = [unit for unit in named.units if isinstance(unit, Vehicle)]
    if len(vehicles) > 1:
        raise Invalid(named.role, "Umpire takes one vehicle a side in a Location.", "M4A1, 6-6-6")
    if not vehicles:
        return [[unit] for unit in named.units], ()
    (vehicle,) = vehicles
    stacks = [unit for unit in named.units if isinstance(unit, Stack)]
    stated = Setting.ABOARD in said.settings or Setting.ON_FOOT in said.settings
    mounted = Setting.ABOARD in said.settings or (vehicle.carrier and not stated)
    inside = [stack for stack in stacks if stack.aboard == vehicle.id or has_armor_leader(stack)]
    aboard = [stack for stack in stacks if stack in inside or (stack.id < 0 and mounted)]
    unplaced = (stack for stack in stacks if stack.id < 0 and stack not in inside)
    assumed = (f"{stack.name} {'aboard' if mounted else 'on foot'}" for stack in unplaced)
    others = ([unit] for unit in named.units if unit is not vehicle and unit not in aboard)
    return [[vehicle, *aboard], *others], () if stated else tuple(assumed)


def _stated(
    named: Named, units: list[DuelUnit], also: Circumstances, groups: Sequence[list[DuelUnit]]
) -> Stated:
    """Words that fit only a vehicle or a Gun go to that, if the side has one."""
    leads, crew = [group[0] for group in groups], named.crew
    foreign: list[Flag] = []
    if not isinstance(units[0], Vehicle) and isinstance(leads[0], Vehicle):
        also, crew = also.but(crew=None, leader=None, leader_morale=None), None
        foreign += _OF_A_VEHICLE
    if not isinstance(units[0], TowedGun) and any(isinstance(u, TowedGun) for u in leads):
        also = also.but(ammo=None, acquired=None, turn=None)
        foreign += _OF_A_GUN
    also = also.but(flags=tuple(flag for flag in also.flags if flag not in foreign))
    turn = named.turn if isinstance(units[0], TowedGun) else None
    return Stated(named.role, units, crew=crew, also=", ".join(also.words), turn=turn)


def _told(said: Said, men: Sequence[Fighter], option: str) -> tuple[Told, ...]:
    def those(name: str | None) -> Sequence[Fighter]:
        if found := men if name is None else answering_to(name, men):
            return found
        there = f"The infantry are {names(men)}." if men else "That side has no infantry."
        raise Invalid(option, f"There is no {name or 'infantry'} to say that of. {there}")

    conditions = [(those(name), condition) for name, condition in said.conditions]
    beside = {}
    for first, second in said.stacking:
        smc, mmc = sorted((those(first)[0], those(second)[0]), key=lambda man: man.is_mmc)
        if smc.is_mmc or not mmc.is_mmc or smc.seat is not mmc.seat:
            raise Invalid(option, "Stack an SMC with an MMC beside him (A11.14).", "9-2 with 5-4-8")
        beside[smc.place] = mmc.who
    return tuple(
        Told(
            who=man.who,
            conditions=tuple(condition for some, condition in conditions if man in some),
            beside=beside.get(man.place),
        )
        for man in men
    )


def _check_mines(force: Force, settings: DuelSettings, option: str) -> None:
    for man in (man for man in men_of(force) if man.has(Condition.ATMM)):
        army = man.counter.army
        if (army and army.nation is not Nation.GERMAN) or settings.date.year < MINES_FROM:
            raise Invalid(option, f"Only Germans have ATMM, from {MINES_FROM} (C13.7).")


def with_idle_words(
    force: Force, named: Named, idle: Collection[Condition | Setting], *, ambush: bool
) -> Force:
    """Of a Close Combat, in which most words of a shot count for nothing, besides `idle`."""
    said = read_words(named.also or "", "")
    also, vehicle = read_circumstances(said.rest, ""), force.parties[0].vehicle
    telling = Circumstances(
        flags=tuple(flag for flag in also.flags if flag in _IN_CLOSE_COMBAT),
        crew=also.crew,
        leader=also.leader if vehicle else None,
        leader_morale=also.leader_morale if vehicle else None,
        overstacked=also.overstacked,
        other=also.other,
    )
    ground = (terrain for terrain in also.terrains if terrain not in FEATURES)
    used = (*telling.words, *ground, *([Terrain.PILLBOX] if ambush else []))
    unused = [word for word, meaning in said.words.items() if meaning in idle]
    return force.but(
        said=tuple(word for word in force.said if word not in unused),
        idle=(*unused, *(str(word) for word in also.words if word not in used)),
    )


def _fitted_close_defence(party: Party, settings: DuelSettings) -> int | None:
    dispenser = fitted(party.vehicle.dispensers, settings.date) if party.vehicle else None
    return dispenser.usage if dispenser and dispenser.device is Device.CLOSE_DEFENCE else None
