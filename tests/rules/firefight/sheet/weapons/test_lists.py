"""Lists of weapons as players write them. Each is held to the profiles that they mean."""

import pytest

from bot.rules.errors import Invalid
from bot.rules.firefight.sheet.weapons.lists import parse_weapons, write_weapons
from bot.rules.firefight.sheet.weapons.profiles import make_weapon

GUN = '18" S5 AP5 Assault 3'
BOLTER, FLAMER = '24" S4 AP5 Assault 2', "Template S5 AP4 Assault 1"
FRAG, KRAK = '24" S3 AP6 Assault 1, Blast', '24" S6 AP4 Assault 1'


def profiles(text):
    weapons = parse_weapons(text)
    assert parse_weapons(write_weapons(weapons)) == weapons
    assert not any(weapon.ignored for weapon in weapons)
    return [("or " if weapon.alternative else "") + weapon.profile for weapon in weapons]


@pytest.mark.parametrize(
    ("text", "profile"),
    [
        ("Gun (12,5” S4 AP5 Assault 1)", '12.5" S4 AP5 Assault 1'),
        ('Gun 1,5-12,25" S4 AP5 Assault 1', '1.5-12.25" S4 AP5 Assault 1'),
        ('Gun (S4,AP5,12",Assault 1)', '12" S4 AP5 Assault 1'),
        ('Gun (S4 AP5 Assault 2,12")', '12" S4 AP5 Assault 2'),
        *((f'Gun (6{dash}24" S4 AP{dash} Assault 1)', '6-24" S4 AP- Assault 1') for dash in "‑–—−"),
        ('Gun (6" to 24" S4 AP5 Assault 1)', '6-24" S4 AP5 Assault 1'),
        ("Gun (30cm S4 AP5 Assault 3)", '12" S4 AP5 Assault 3'),
        ("Gun (15 - 60 cm S4 AP5 Assault 3)", '6-24" S4 AP5 Assault 3'),
        ("Gun (30 cm 4 5 Assault 3)", '12" S4 AP5 Assault 3'),
        ('Gun (12" S4 AP5 Pistol (4))', '12" S4 AP5 Pistol 4'),
        ('Gun 12" S4 AP5 Pistol (4)', '12" S4 AP5 Pistol 4'),
        ('Gun (12" S4 AP5 Assault (D6))', '12" S4 AP5 Assault D6'),
        ('Gun (12" S4 AP5 Assault x2)', '12" S4 AP5 Assault 2'),
        ('Gun (12" S4 AP5 Assault: 2 shots)', '12" S4 AP5 Assault 2'),
        ('Gun (Assault 2 18" S4 AP5)', '18" S4 AP5 Assault 2'),
        ('Gun (Pistol 12" S4 AP5)', '12" S4 AP5 Pistol'),
        ("Gun (Rapid Fire 24 S4 AP5)", '24" S4 AP5 Rapid Fire'),
        ('Gun (Heavy 2, 48", S7, AP4)', '48" S7 AP4 Heavy 2'),
        ('Gun (48" S5 AP4 Ordnance Barrage D3)', '48" S5 AP4 Ordnance D3, Barrage'),
        (f"Gun ({GUN}) Twin-linked", f"{GUN}, Twin-linked"),
        ("Twin‑linked bolter", '24" S4 AP5 Rapid Fire, Twin-linked'),
        ("Sponson (heavy bolter)", '36" S5 AP4 Heavy 3'),
        ("Boltgun (Melta)", '24" S4 AP5 Rapid Fire, Melta'),
        ("Axe (Melee, Strength +1)", "Melee, Strength +1"),
        ('Gun 12" S8 AP1 Assault 1, Melta', '12" S8 AP1 Assault 1, Melta'),
        ("Heirloom (power weapon)", "Melee, power weapon"),
    ],
)
def test_one_profile(text, profile):
    assert profiles(text) == [profile]


@pytest.mark.parametrize(
    "text",
    [
        *(f"Gun {count} ({GUN})" for count in ("x 2", "x2", "×2")),
        *(f"Gun ({GUN}){count}" for count in (" x 2", " (2)", " (x2)")),
        *(f"{count} Gun ({GUN})" for count in ("2", "2x", "Two", "Pair of")),
        f"Gun ({GUN}) and Gun ({GUN})",
    ],
)
def test_a_count_wherever_it_stands(text):
    assert profiles(text) == [GUN, GUN]
    assert {weapon.name for weapon in parse_weapons(text)} == {"Gun"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Power fist (built-in storm bolter)", ["Melee", BOLTER]),
        ("Dreadnought close combat weapon (heavy flamer)", ["Melee", FLAMER]),
        ("Power fist with built-in storm bolter", ["Melee", BOLTER]),
        ("Power fist w/ heavy flamer", ["Melee", FLAMER]),
        ("2x Power fist (storm bolter)", ["Melee", BOLTER] * 2),
        ("Drill (Melee, Rending, heavy flamer)", ["Melee, Rending", FLAMER]),
        (f"Power fist (in-built Spitter ({GUN}))", ["Melee", GUN]),
        ("Storm bolter (heavy flamer)", [BOLTER, FLAMER]),
    ],
)
def test_a_built_in_gun_is_a_weapon_of_its_own(text, expected):
    assert profiles(text) == expected


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        *(
            (form.format(both), '36" S4 AP5 Heavy 6, Pinning', '36" S4 AP5 Assault 4, Pinning')
            for both in ("Heavy 6 or Assault 4", "Heavy 6/Assault 4")
            for form in ('Gun (36" S4 AP5 {}, Pinning)', 'Gun 36" S4 AP5 {}, Pinning')
        ),
        (
            'Gun (9" S4 AP5 Heavy 1, Blast or Pistol)',
            '9" S4 AP5 Heavy 1, Blast',
            '9" S4 AP5 Pistol',
        ),
        *((f"Gun ({FRAG}{mark}{KRAK})", FRAG, KRAK) for mark in (" / ", " or ", "; ", ", ")),
        (f"Gun (Frag: {FRAG}; Krak: {KRAK})", FRAG, KRAK),
    ],
)
def test_firing_modes(text, first, second):
    assert profiles(text) == [first, f"or {second}"]
    assert len({weapon.name for weapon in parse_weapons(text)}) == 2


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Spitter (S4 AP5 Assault 2)", "Range must be.*missing"),
        ('Spitter (S4 AP5 Assault 1, Blast 3")', "Range must be.*missing"),
        ("Gun (12,5 S4 AP5 Assault 1)", "cannot tell what “5” is"),
        ('Gun (24" S3/6 AP6/4 Assault 1)', "cannot tell what"),
        ('Gun (24" S3 S4 AP5 Assault 1)', "cannot tell what “S4” is"),
        ('Gun (24" S4.5 AP5 Assault 1)', "Strength must be"),
        ('Gun (24" S4 AP5 Assault, 2)', "cannot tell what “2” is"),
        ('Boltgun (30")', "cannot tell what"),
        ("Power armour", "do not know the weapon"),
    ],
)
def test_a_value_is_never_taken_for_another(text, says):
    with pytest.raises(Invalid, match=says):
        parse_weapons(text)


def test_a_heavy_weapon_with_no_range_says_so():
    (weapon,) = parse_weapons("Gun (S9 AP2 Heavy 2)")
    assert (weapon.shots, weapon.range, weapon.ignored) == ("2", None, ["a profile with no range"])


def test_a_name_that_holds_another_guns_is_one_gun():
    assert profiles(f"Bolter with scope ({GUN})") == [GUN]
    listed = make_weapon("Bolter and bayonet", "18", "5", "5", "Assault 3")
    assert profiles(write_weapons([listed])) == [GUN]
