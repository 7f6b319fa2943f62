"""Real lists, which are not ours to commit. What each should give is model-labelled."""

import pytest

from bot.rules.errors import Invalid
from bot.rules.firefight.units.weapons import HANDY
from tests.support.rosters import REAL, needs_real_lists, read, units

pytestmark = needs_real_lists

PISTOL, BOLTER = '12" S4 AP5', '24" S4 AP5'
MARINE, SERGEANT = (4, 4, 1, 4, 8, 3), (4, 4, 1, 4, 9, 3)
IMMORTALS = [(10, (4, 4, 1, 2, 10, 3), ['24" S5 AP4'])]
WARRIORS = [(20, (4, 4, 1, 2, 10, 4), [BOLTER])]
ALPHA, SECUTARII = (4, 3, 2, 3, 9, 4), (4, 3, 1, 3, 8, 4)
HOPLITES = [(1, ALPHA, ['12" S5 AP5']), (9, SECUTARII, ['12" S5 AP5'])]
RHINO = [(1, (4, (11, 11, 10), None), [BOLTER])]

# Count; BS, T, W, I, Ld and Sv, or BS, armour and I; the guns that a firefight can use.
EXPECTED = {
    "7e-necrons.rosz": {
        "Necron Overlord": [(1, (4, 5, 3, 2, 10, 2), [])],
        "Royal Court": [(2, (4, 5, 1, 2, 10, 3), ["Template S4 AP5"])],
        "Lychguards": [(10, (4, 5, 1, 2, 10, 3), [])],
        "Immortals": IMMORTALS,
        "Immortals 2": IMMORTALS,
        "Necron Warriors": WARRIORS,
        "Necron Warriors 2": WARRIORS,
        "Necron Monolith": [(1, (4, (14, 14, 14), None), [])],
    },
    "hh1-dark-angels.ros": {
        "Assault Squad": [(1, SERGEANT, [PISTOL]), (9, MARINE, [PISTOL])],
        "Centurion": [(1, (5, 4, 2, 5, 9, 2), [PISTOL])],
        "Terminator Squad": [(1, (4, 4, 1, 4, 9, 2), [BOLTER]), (4, (4, 4, 1, 4, 8, 2), [BOLTER])],
        "Leviathan Siege Dreadnought Talon": [
            (1, (5, (13, 13, 12), 4), ["Template S5 AP4"] * 2 + ['12" S8 AP1'] * 2)
        ],
        "Tactical Squad": [(1, SERGEANT, [BOLTER, PISTOL]), (9, MARINE, [PISTOL])],
        "Rhino Armoured Carrier": RHINO,
    },
    "hh1-mechanicum.ros": {
        "Magos Dominus": [(1, (4, 4, 2, 3, 9, 3), ['12" S3 AP-'])],
        "Secutarii Hoplite Phalanx": HOPLITES,
        "Secutarii Hoplite Phalanx 2": HOPLITES,
        "Thallax Cohort": [(3, (4, 5, 3, 2, 8, 4), [])],
        "Castellax Class Battle-Automata Maniple": [(1, (4, 7, 4, 3, 7, 3), [BOLTER] * 2)],
        "Secutarii Peltast Phalanx": [(1, ALPHA, []), (9, SECUTARII, [])],
        "Adsecularis Covenant": [(10, (2, 3, 1, 2, 7, 5), ['18" S4 AP6'])],
        "Magos Prime": [(1, (4, 4, 2, 4, 9, 3), [])],
        "Tech-Priest Auxillia": [
            (1, (4, 4, 2, 3, 9, 3), ['12" S3 AP-']),
            (4, (3, 5, 1, 1, 6, 5), []),
        ],
        "Questoris Knight Warden": [(1, (4, (13, 12, 12), 4), [])],
        "Karacnos Assault Tank": [(1, (4, (14, 12, 12), None), [])],
    },
    "hh2-newrecruit-support-squad.ros": {"Rhino Transport": RHINO},
    "7e-sorcerer-blank-toughness.rosz": {},
    "club-night.csv": {
        "Tactical Squad": [
            (1, SERGEANT, [PISTOL]),
            (1, MARINE, ['12" S8 AP1']),
            (1, MARINE, [PISTOL]),
            (7, MARINE, [BOLTER]),
        ],
        "Rhino": [(1, (4, (11, 11, 10), None), [BOLTER])],
        "Shoota Boyz": [
            (1, (2, 4, 2, 3, 7, 6), ['12" S4 AP-']),
            (19, (2, 4, 1, 2, 7, 6), ['18" S4 AP6']),
        ],
    },
}


def outline(kind):
    stats = kind.bs, kind.toughness, kind.wounds, kind.initiative, kind.leadership, kind.save
    guns = [" ".join(gun.profile.split()[:3]) for gun in kind.weapons if gun.type in HANDY]
    vehicle = kind.bs, kind.armour, kind.initiative
    return len(kind.figures), vehicle if kind.armour else stats, guns


def entries(name):
    return {entry.name: entry for entry in read((REAL / name).read_bytes()).entries}


@pytest.mark.parametrize("name", EXPECTED)
def test_imports_as_labelled(name):
    found = {
        unit.name: sorted(map(outline, unit.kinds), key=lambda kind: kind[0])
        for unit in units((REAL / name).read_bytes()).values()
    }
    assert found == EXPECTED[name]


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        ("7e-sorcerer-blank-toughness.rosz", "Sorcerer"),
        ("hh2-newrecruit-support-squad.ros", "Tactical Support Squad"),
    ],
)
def test_a_blank_toughness_is_a_fault(name, unit):
    assert entries(name)[unit].fault.column == "T"


def test_what_a_list_does_not_settle_is_a_guess():
    angels = entries("hh1-dark-angels.ros")
    assert "No gun but a pistol is listed for 9" in angels["Tactical Squad"].guesses[-1]
    assert "Artificer Armour" in angels["Centurion"].guesses[0]
    terminator = angels["Terminator Squad"].rows[0]
    assert (terminator["Sv"], "Twin-linked" in terminator["Weapons"]) == ("2+/4++", True)
    assert "Laspistol" in entries("hh1-mechanicum.ros")["Tech-Priest Auxillia"].guesses[0]
    support = entries("hh2-newrecruit-support-squad.ros")["Tactical Support Squad"]
    assert all("Æther-Fire Blaster" in row["Weapons"] for row in support.rows)
    assert not any(entry.guesses for entry in entries("7e-necrons.rosz").values())


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("hh3-newrecruit-small-game.rosz", "3rd edition.*no Rapid Fire"),
        ("9e-bike-squad.rosz", "9th Edition.*no Initiative"),
        ("10e-necrons.rosz", "10th Edition.*no Initiative"),
        ("9e-empty.rosz", "no units"),
        ("aos4-newrecruit.json", "Age of Sigmar"),
    ],
)
def test_is_refused_with_a_reason(name, why):
    with pytest.raises(Invalid, match=why):
        entries(name)


@pytest.mark.parametrize(
    ("name", "unit", "role", "melee", "weapons"),
    [
        ("7e-necrons.rosz", "Lychguards", "Elites", (4, 5, 2), {"warscythe"}),
        ("hh1-dark-angels.ros", "Terminator Squad", "Elites", (4, 4, 2), {"power weapon"}),
        ("hh1-dark-angels.ros", "Centurion", "HQ", (5, 4, 3), {"close combat weapon"}),
        ("hh1-mechanicum.ros", "Adsecularis Covenant", "Troops", (2, 4, 1), set()),
    ],
)
def test_close_combat_and_roles(name, unit, role, melee, weapons):
    found = units((REAL / name).read_bytes())[unit]
    kind = found.kinds[0]
    assert (found.role, (kind.ws, kind.strength, kind.attacks)) == (role, melee)
    assert {weapon.blade.sort for weapon in kind.weapons if weapon.blade} == weapons
