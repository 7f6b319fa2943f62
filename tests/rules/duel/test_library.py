import pytest

from bot.games import GAMES
from bot.rules.duel.game import DUEL
from bot.rules.duel.library import improvise
from bot.rules.duel.settings import Date
from bot.rules.duel.units.combatants import Armed, Stack
from bot.rules.duel.units.counters import Kind, State
from bot.rules.duel.units.terms import Ammo, Nation
from bot.rules.names import fold
from tests.support.listings import needs_real_listings, real, real_unit

NAMES = [*(unit.name for unit in DUEL.library), *DUEL.aliases]
FILES = {
    Nation.GERMAN: "german",
    Nation.RUSSIAN: "russian",
    Nation.US: "american",
    Nation.BRITISH: "british",
}
# Those that the listings call something else.
LISTED_AS = {
    "Panther G": "PzKpfw VG",
    "Tiger I": "PzKpfw VIE",
    "M10": "M10 GMC",
    "M18": "M18 GMC",
    "M3A1 halftrack": "M3A1 ht",
    "Firefly": "Sherman VC(a)",
    "PaK 40": "7.5cm PaK 40",
    "PaK 38": "5cm PaK 38",
    "2cm FlaK": "2cm FlaK 38",
    "German 81mm mortar": "8cm GrW 34",
    "German 120mm mortar": "12cm GrW 42",
    "U.S. 37mm AT Gun": "M3A1 37mm AT Gun",
    "U.S. 81mm mortar": "M1 81mm Mortar",
    "Russian 82mm mortar": "82mm BM obr. 37",
    "Russian 120mm mortar": "120mm PM obr. 38",
    "British 76mm mortar": "OML 3-in. Mortar",
    "PzKpfw 35(t)": "PzKpfw 35t",
    "Panther D": "PzKpfw VD",
    "Tiger II": "PzKpfw VIB",
    "Opel Blitz": "Opel 6700 (Blitz)",
    "8.8cm FlaK 18": "8.8cm FlaK 18 o. 36",
    "M3A1 light tank": "M3A1 LT",
    "M36": "M36 GMC",
    "M8 armored car": "M8",
    "M3 halftrack": "M3 ht",
    "U.S. 57mm AT Gun": "M1 57mm AT Gun",
    "U.S. 3-in. AT Gun": "M5 3-in. AT Gun",
    "U.S. 105mm howitzer": "M2A1 105mm Howitzer",
    "Daimler armoured car": "Daimler AC",
    "OQF 6-Pounder": "OQF 6-Pounder 7-cwt",
    "OQF 25-Pounder": "OQF 25-Pounder Gun-How.",
}
# What Chapter H's notes add, and so the listings lack.
BEYOND = {
    "Panther G": {"dispensers"},
    "StuG IIIG": {"restricted_aamg"},
    "StuH 42": {"restricted_aamg"},
    "M3A1 halftrack": {"half_inch"},
}
# Rounds for the Pacific alone, and one with a range of its own.
LEFT_OUT = {
    "M4(105)": Ammo.CANISTER,
    "U.S. 105mm howitzer": Ammo.CANISTER,
    "3.7cm PaK 35/36": Ammo.HEAT,
}


def test_a_name_means_one_unit():
    assert len(set(map(fold, NAMES))) == len(NAMES)


def test_only_the_first_releases_names_are_also_another_games():
    others = [game for game in GAMES if game is not DUEL]
    shared = {name for name in NAMES if any(game.from_library(name) for game in others)}
    assert shared == {"PaK 38", "PaK 40", "Truck"}


def test_a_name_means_the_same_when_it_is_typed_as_counters():
    for name in NAMES:
        unit, typed = DUEL.from_library(name), improvise(name)
        assert (typed and typed.counters) == getattr(unit, "counters", None), name


def figures(unit, name):
    months = [Date(year, month) for year in range(1939, 1946) for month in range(1, 13)]
    carried = [ammo for ammo in Ammo if ammo is not LEFT_OUT.get(name)]
    rounds = (unit.listed_round(ammo, month) for ammo in carried for month in months)
    gun = unit.gun
    if gun and gun.reach and gun.reach.most >= 100 and not gun.is_mortar:
        gun = gun.but(reach=None)
    values = unit.but(gun=gun).model_dump(exclude={"name", "rounds", *BEYOND.get(name, ())})
    return values | {"rounds": [each and each.depletion for each in rounds]}


@needs_real_listings
def test_vehicles_and_guns_are_as_the_listings_have_them():
    for unit in DUEL.library:
        if isinstance(unit, Armed) and unit.name != "Truck":
            file = f"{FILES[unit.nation]}_{'vehicles' if unit.kind == 'vehicle' else 'ordnance'}"
            listed = real_unit(file, LISTED_AS.get(unit.name, unit.name)).unit
            assert figures(unit, unit.name) == figures(listed, unit.name), unit.name


def face(counter):
    """Not the ATR's B# or the 7-4-7's smoke, on which the listings and the rules differ."""
    broken = counter.but(state=State.BROKEN).current_morale if counter.is_personnel else 0
    tube = counter.mortar
    return (
        (counter.kind, counter.label, counter.figures, broken, counter.is_underlined),
        (counter.rof, counter.repair, counter.kind is Kind.ATR or counter.breakdown),
        tube and (tube.reach_for(None), tube.smoke),
    )


@needs_real_listings
@pytest.mark.parametrize("form", ["mmc", "smc", "sw"])
def test_infantry_are_as_the_listings_have_them(form):
    listed = {
        (nation, face(each.unit.troops[0]))
        for nation, file in FILES.items()
        for each in real(f"{file}_{form}").units
        if isinstance(each.unit, Stack)
    }
    for unit in (unit for unit in DUEL.library if isinstance(unit, Stack)):
        (counter,) = unit.troops
        if form == ("smc" if counter.is_single else "mmc" if counter.is_personnel else "sw"):
            named = [nation for nation in FILES if unit.name.startswith(nation)]
            nations = named or ([counter.army.nation] if counter.army else FILES)
            assert any((nation, face(counter)) in listed for nation in nations), unit.name
