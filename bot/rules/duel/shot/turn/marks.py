"""What each firer has done in this Player Turn, and the man behind it."""

from collections.abc import Sequence

from bot.rules.duel.shot.firers import Firer
from bot.rules.duel.shot.party import Party
from bot.rules.duel.units.counters import Counter, Kind, gunners
from bot.rules.duel.units.markers import UNMARKED, Mark
from bot.rules.duel.units.terms import Weapon


def mark_of(party: Party, firer: Firer) -> Mark:
    """A weapon with no counter, such as a PF, bears no marker."""
    if firer.place is None:
        return party.armed.mark(mount_of(firer)) if party.armed else UNMARKED
    return UNMARKED if is_inherent_weapon(party, firer) else party.troops[firer.place].mark


def mount_of(firer: Firer) -> Weapon:
    """The weapon of a vehicle or a Gun that bears the marker."""
    return firer.weapon


def is_inherent_weapon(party: Party, firer: Firer) -> bool:
    is_man = firer.place is not None and party.troops[firer.place].is_personnel
    return is_man and firer.weapon is not Weapon.SMALL_ARMS


def man_of(party: Party, firer: Firer) -> int | None:
    """The place of the unit that fires it. None for a vehicle's weapon, or a Gun."""
    return firer.men[0] if firer.men else firer.place


def weapons_of(party: Party, man: int) -> list[int]:
    return [place for place, gunner in gunners(party.troops).items() if gunner == man]


def may_direct(leader: Counter, party: Party, firers: Sequence[Firer]) -> bool:
    """A leader who has directed fire can direct again only those who have fired (A7.53)."""
    return not leader.mark.marker or all(mark_of(party, firer).marker for firer in firers)


def hands(party: Party, man: int) -> int:
    """How many things it can fire, its own FP being one (A7.351, A7.352)."""
    return 2 if party.troops[man].now.kind is Kind.SQUAD else 1


def weapons_used(party: Party, man: int) -> int:
    troops = party.troops
    fired = sum(troops[place].mark.marker is not None for place in weapons_of(party, man))
    return fired + troops[man].mark.uses
