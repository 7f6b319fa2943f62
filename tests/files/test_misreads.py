"""Small files that were once misread. What each should give is what its author meant."""

from pathlib import Path

import pytest

from bot.rules.firefight.units.weapons import Type
from tests.support.rosters import read, units

FOLDER = Path(__file__).parent / "misreads"
SPITTER, SIDEARM = '18" S5 AP5 Assault 3', '12" S4 AP5 Pistol'
RIFLE, STORM = '24" S4 AP5 Rapid Fire', '24" S4 AP5 Assault 2'
MODES = {
    "Gunner": {('36" S4 AP5 Heavy 6', 'or 36" S4 AP5 Assault 4'): 1},
    "Grenadier": {('24" S3 AP6 Assault 1, Blast', 'or 24" S6 AP4 Assault 1'): 1},
}

# By unit, how many models have each set of guns.
EXPECTED = {
    "built-in-gun.csv": {"Champion": {(STORM,): 1}, "Strider": {("Template S5 AP4 Assault 1",): 1}},
    "comma-profile.csv": {"Raider": {('12.5" S4 AP5 Assault 1',): 1}},
    "count-after-name.csv": {"Buggy": {(SPITTER,) * 2: 1}, "Wagon": {(SPITTER,) * 2: 1}},
    "firing-modes.csv": MODES,
    "lookalikes.csv": {
        "En Dash": {(STORM,): 1},
        "Minus Sign": {('24" S3 AP- Rapid Fire',): 1},
        "Hard Hyphen": {(f"{RIFLE}, Twin-linked",): 1},
        "Em Dash": {('6-24" S4 AP5 Assault 1',): 1},
    },
    "range-missing.csv": {"Metric": {('12" S4 AP5 Assault 3',): 1}},
    "shots-in-brackets.csv": {"Gunslinger": {(f"{SIDEARM} 4",): 1}},
    "list-all-upgrades.ros": {"Stalker Team": {(RIFLE,): 4, (SPITTER,): 1}},
    "list-bikers.ros": {"Bike Squad": {(SIDEARM,): 4}},
    "list-count-in-name.ros": {"Gunship": {(SPITTER,) * 3: 1}, "Jump Squad": {(SIDEARM,) * 2: 2}},
    "list-firing-modes.ros": MODES,
    "list-five-guns.ros": {"Spore Pod": {(SPITTER,) * 5: 1}, "Brood Pod": {(SPITTER,) * 5: 1}},
    "list-gear-as-models.ros": {"Axe Guard": {(SIDEARM,): 3}, "Gate Guard": {(SIDEARM,): 5}},
    "list-two-each.ros": {"Suit Team": {(SPITTER,) * 2: 2}},
    **{f"workbook-{n}.xlsx": {"Patrol": {(RIFLE,): 5}} for n in ("backslash", "case", "renamed")},
}


def file(name):
    return (FOLDER / name).read_bytes()


def armed(unit):
    found = {}
    for kind in unit.kinds:
        guns = (gun for gun in kind.weapons if gun.type is not Type.MELEE)
        key = tuple(("or " if gun.alternative else "") + gun.profile for gun in guns)
        found[key] = found.get(key, 0) + len(kind.figures)
    return found


@pytest.mark.parametrize("name", EXPECTED)
def test_reads_as_meant_with_no_guess(name):
    assert {unit.name: armed(unit) for unit in units(file(name)).values()} == EXPECTED[name]
    assert not any(entry.guesses for entry in read(file(name)).entries)


def test_a_gun_with_no_range_is_refused():
    assert "Range must be" in read(file("range-missing.csv")).entries[0].fault.problem


def test_other_dashes_in_stats():
    found = units(file("lookalikes.csv"))
    assert found["En Dash"].kinds[0].armour == (11, 11, 10)
    assert found["Minus Sign"].kinds[0].save is None


def test_decimal_commas_on_a_guns_card():
    assert units(file("comma-range.csv"))["Infantry Gun"].stated_range == 12.5
    assert units(file("comma-calibre.csv"))["Flak"].calibre == 88
    assert "88 mm" in read(file("comma-calibre.csv")).entries[0].guesses[0]
