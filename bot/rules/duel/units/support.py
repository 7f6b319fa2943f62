"""Support weapons: the usual counter of each kind, and the name by which it is fired."""

from bot.rules.duel.units.counters import Counter, Kind
from bot.rules.duel.units.terms import Nation, Weapon

USUAL = {
    weapon.kind: weapon
    for weapon in (
        # The MGs are the German ones. Others go by their nation, or are written out: `LMG 2-6 B11`.
        Counter(kind=Kind.LMG, firepower=3, range=8, rof=1),
        Counter(kind=Kind.MMG, firepower=5, range=12, rof=2, repair=2),
        Counter(kind=Kind.HMG, firepower=7, range=16, rof=3, repair=3),
        Counter(kind=Kind.ATR, firepower=1, range=12, breakdown=11),
        Counter(kind=Kind.PF),
        Counter(kind=Kind.PFK),
        Counter(kind=Kind.BAZ, breakdown=11),
        Counter(kind=Kind.PSK, breakdown=10),
        Counter(kind=Kind.PIAT, breakdown=10, repair=2),
        Counter(kind=Kind.FT, breakdown=10),
        Counter(kind=Kind.DC),
    )
}

MACHINE_GUNS = (Kind.LMG, Kind.MMG, Kind.HMG)
# FP, range and B#. Their ROF and Repair Numbers are as the German ones'.
_NATIONAL: dict[Nation | None, tuple[tuple[int, int, int], ...]] = {
    Nation.GERMAN: ((3, 8, 12), (5, 12, 12), (7, 16, 12)),
    Nation.RUSSIAN: ((2, 6, 11), (4, 10, 11), (6, 12, 12)),
    Nation.US: ((2, 6, 11), (4, 10, 12), (6, 12, 12)),
    Nation.BRITISH: ((2, 7, 12), (4, 12, 12), (6, 14, 12)),
}


def machine_gun(kind: Kind, nation: Nation | None) -> Counter | None:
    if nation not in _NATIONAL:
        return None
    firepower, reach, breakdown = _NATIONAL[nation][MACHINE_GUNS.index(kind)]
    return USUAL[kind].but(firepower=firepower, range=reach, breakdown=breakdown)


def weapon_of(counter: Counter) -> Weapon:
    return Weapon.SMALL_ARMS if counter.is_personnel else Weapon(counter.kind.value)
