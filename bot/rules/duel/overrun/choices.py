"""The Reaction Fire that is open to the DEFENDER, and who has no choice but to use it (D7.2)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.rules.duel.close_combat import odds_and_drm, pairings
from bot.rules.duel.close_combat.declaring import choice
from bot.rules.duel.close_combat.fighters import Attack, Fighter, Side, Sides
from bot.rules.duel.close_combat.muster import THE_GUN
from bot.rules.duel.close_combat.phrasing import names
from bot.rules.duel.close_combat.situation import Condition, Counted
from bot.rules.duel.gun_duel.exchange import standing_after
from bot.rules.duel.overrun.notes import Prospect
from bot.rules.duel.overrun.prevention import standing_under_strain
from bot.rules.duel.overrun.shots import is_marked, saying
from bot.rules.duel.overrun.situation import CLOSE_COMBAT, Overrun
from bot.rules.duel.shot.circumstances import Flag
from bot.rules.duel.shot.firers import NoShot
from bot.rules.duel.shot.party import Party
from bot.rules.duel.shot.plan import plan
from bot.rules.duel.shot.planned import OrdnanceShot, Shot
from bot.rules.duel.units.markers import Marker
from bot.rules.duel.units.terms import DESTROYED, INFANTRY_MGS, Weapon

_ABOUT_TURN = 3


class Reaction(NamedTuple):
    kind: str
    """As a player states it beforehand."""
    label: str
    men: frozenset[Counted]
    attack: Attack | Shot
    prospect: Prospect


class Record(NamedTuple):
    """What the DEFENDER's units have done about this vehicle so far."""

    steeled: frozenset[Counted] = frozenset()
    """They have taken their PAATC."""
    grappled: frozenset[Counted] = frozenset()
    """They have made their CC attack, or failed their PAATC for it."""
    reacted: frozenset[Counted] = frozenset()
    fired: frozenset[str] = frozenset()
    """The labels of the shots."""


def grapplers(overrun: Overrun) -> Sides:
    """The two sides, with each defender knowing whether he has fired (D7.213)."""
    defender, mover = overrun.sides
    fired = (man for man in defender.men if _has_fired(man, overrun.party_of(man.unit)))
    return defender.changing(fired, lambda man: man._replace(has_fired=True)), mover


def _has_fired(man: Fighter, party: Party) -> bool:
    carried = (party.troops[index] for index, _ in man.weapons if index != THE_GUN)
    return is_marked(party) or any(each.mark.borne for each in (man.counter, *carried))


def is_spent(man: Fighter, overrun: Overrun) -> bool:
    """Anything more that he does is FPF (D7.212, D7.23)."""
    gunner = overrun.attacks and is_marked(overrun.party_of(man.unit))
    return gunner or man.counter.mark.borne is Marker.FINAL


def pressed(overrun: Overrun) -> frozenset[Counted]:
    """Those who must react to this Overrun."""
    manned = overrun.vehicle.has_crew or bool(overrun.party.stacks)
    men = (man for man in _free(overrun, overrun.sides[0]) if is_spent(man, overrun))
    return frozenset(man.who for man in men if overrun.attacks and manned)


def _free(overrun: Overrun, side: Side) -> list[Fighter]:
    men = (man for man in side.on_foot if not man.is_broken)
    return [man for man in men if Flag.MELEE not in overrun.party_of(man.unit).lead.kept]


def reactions(overrun: Overrun, record: Record, must: frozenset[Counted]) -> list[Reaction]:
    """The likeliest to harm the vehicle come first, and a PF, with its risks, after CC."""
    if overrun.vehicle.status in DESTROYED:
        return []
    shots = [shot for shot in _shots(overrun, record) if shot.label not in record.fired]
    heavy = [shot for shot in shots if shot.kind not in (Weapon.SMALL_ARMS, Weapon.PF)]
    gunners = {who for shot in heavy if _is_intensive(shot) for who in shot.men}  # D7.23
    close = (each for each in _in_close_combat(overrun, record, must) if not each.men & gunners)
    return [*heavy, *close, *(shot for shot in shots if shot not in heavy)]


def _is_intensive(reaction: Reaction) -> bool:
    shot = reaction.attack
    return not isinstance(shot, Attack) and shot.firer.says(Flag.INTENSIVE_FIRE)


def _in_close_combat(
    overrun: Overrun, record: Record, must: frozenset[Counted]
) -> Iterator[Reaction]:
    own, enemy = grapplers(overrun)
    men = [
        man
        for man in _free(overrun, own)
        if man.who not in record.grappled and (man.is_ready or man.who in must)
        if not (man.has_fired and man.has(Condition.STREET_FIGHTING))  # D7.211
    ]
    for team in pairings.tank_hunters(men):
        attack = Attack(pairings.places(team))
        prospect = Prospect(
            odds_and_drm.at_vehicle(attack, own, enemy), choice(attack, own, enemy).run
        )
        who = frozenset(man.who for man in team)
        yield Reaction(CLOSE_COMBAT, f"CC by {names(team)}", who, attack, prospect)


def _shots(overrun: Overrun, record: Record) -> Iterator[Reaction]:
    """Only against an Overrun, and not from a stack that has closed with the vehicle (D7.22)."""
    busy = {unit for unit, _ in record.grappled}
    defender = overrun.sides[0]
    for party in overrun.defender.parties if overrun.attacks else ():
        if party.id in busy or party.vehicle:
            continue
        spent = any(is_spent(man, overrun) for man in defender.present if man.unit == party.id)
        for weapon in overrun.armament.get(party.id, ()):
            with suppress(NoShot):
                yield _shot(overrun, party, weapon, spent=spent)


def _shot(overrun: Overrun, party: Party, weapon: Weapon, *, spent: bool) -> Reaction:
    if weapon in INFANTRY_MGS:
        raise NoShot("an MG fires with the small arms")
    firer = saying(party, Flag.REACTION_FIRE)
    firer = firer.but(weapons=() if weapon is Weapon.SMALL_ARMS else (weapon,))
    if weapon is Weapon.MA:  # It turns to where the vehicle is going, if it does not face that way.
        faces = party.turn == _ABOUT_TURN and not party.has_turned
        firer = firer.but(turn=0 if faces else _ABOUT_TURN, has_turned=False)
    if spent:
        firer = saying(firer, Flag.INTENSIVE_FIRE if weapon is Weapon.MA else Flag.FPF)
    shot = plan(overrun.fire_by(firer))
    if isinstance(shot, OrdnanceShot) and shot.is_futile:
        raise NoShot("it cannot harm the vehicle")
    several = sum(not party.vehicle for party in overrun.defender.parties) > 1
    label = f"Fire {shot.firers[0].name if party.towed else weapon}"
    run = standing_under_strain if spent and weapon is Weapon.MA else standing_after
    places = (0,) if party.towed else (place for each in shot.firers for place in each.men)
    return Reaction(
        weapon.value,
        f"{label}: {party.name}" if several else label,
        frozenset((party.id, place) for place in places),
        shot,
        Prospect(shot, partial(run, shot)),
    )
