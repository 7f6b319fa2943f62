import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.errors import Invalid
from bot.rules.firefight.sheet.weapons.lists import parse_weapons, write_weapons
from bot.rules.firefight.sheet.weapons.profiles import make_weapon


@pytest.mark.parametrize(
    "text",
    [
        '24" S4 AP5 Rapid Fire',
        "24 s4 ap5 rapid-fire",
        "24” Str 4, AP 5, RapidFire",
        'Range 24", S: 4, AP: 5, Rapid Fire 1',
        "24 4 5 Rapid Fire",
        'Bolter 24" S4 AP5 Rapid Fire',
        'Mk 2 bolter: 24" S4 AP5 Rapid Fire',
        'Bolter (Mk II) (Rapid Fire 24" S4 AP5)',
        "bolters",
    ],
)
def test_a_boltgun_however_it_is_written(text):
    (weapon,) = parse_weapons(text)
    assert weapon.profile == '24" S4 AP5 Rapid Fire'


@pytest.mark.parametrize(
    ("cells", "profile"),
    [
        (("12", "4", "-", "Pistol 1"), '12" S4 AP- Pistol'),
        (("Template*", "4", "5", "Assaut 1"), "Template S4 AP5 Assault 1"),
        (('12-48"', "8", "3", "Ordinance 1"), '12-48" S8 AP3 Ordnance 1'),
        (('< 18"', "6", "-", "Assault D6"), '18" S6 AP- Assault D6'),
        (('24"', "4", "5", "Salvo 2/4"), '24" S4 AP5 Salvo 2/4'),
        (('24"', "4", "5", "3x Rapid Fire, Twin Linked"), '24" S4 AP5 Rapid Fire 3, Twin-linked'),
        (('18"', "6", "4", "Assault 2, Rending (6+)"), '18" S6 AP4 Assault 2, Rending'),
        (('24"', "3", "6", 'Assault 1, Blast (3")'), '24" S3 AP6 Assault 1, Blast'),
        (('12"', "X", "5", "Pistol Poisoned 2+"), '12" SX AP5 Pistol, Poisoned (2+)'),
        (('36"', "D", "2", "Heavy 1"), '36" SX AP2 Heavy 1, Strength D'),
        (("-", "User", "-", "Melee"), "Melee, Strength User"),
    ],
)
def test_the_cells_of_army_lists(cells, profile):
    weapon = make_weapon("Gun", *cells)
    assert weapon.profile == profile
    assert parse_weapons(write_weapons([weapon])) == (weapon,)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('D6" S4 AP5 Assault 1', "Range must be a fixed number.*D6"),
        ('12" S User AP5 Assault 1', "Strength must be a fixed number.*User"),
        ('12" S+ 2 AP5 Assault 1', "Strength must be"),
        ('12" S2D6 AP5 Assault 1', "Strength must be.*2D6"),
        ('12" SD AP5 Assault 1', "Strength must be"),
        ('12" S4 APD6 Assault 1', "AP must be.*D6"),
        ('12" S4 AP-1 Assault 1', "AP must be.*-1"),
        ('12" S4 Assault 1', "AP must be.*missing"),
        ('12" S4 AP5', "needs a type"),
        ('12" S4 AP5 Assault 500', "between 1 and 20 shots"),
        ("Boltgnu", "Did you mean Boltgun"),
        ("Flamer, Zzap gun", "do not know the weapon “Zzap gun”"),
        ("99x Flamer", "at most 24 weapons"),
    ],
)
def test_refusals(text, says):
    with pytest.raises(Invalid, match=says):
        parse_weapons(text)


def test_a_list_with_counts_qualities_and_a_combi_weapon():
    weapons = parse_weapons("2x Flamer, twin-linked boltgun; Combi-melta")
    assert [(gun.name, gun.traits, gun.alternative) for gun in weapons] == [
        ("Flamer", (), False),
        ("Flamer", (), False),
        ("Boltgun", ("Twin-linked",), False),
        ("Boltgun", (), False),
        ("Combi-melta", ("Melta", "One Shot"), True),
    ]
    assert parse_weapons(write_weapons(weapons)) == weapons


def test_an_unknown_rule_is_kept_and_reported():
    (weapon,) = parse_weapons('Blaster 18" S6 AP4 Assault 2, Rending (4+), Gets Hot!, Arc')
    assert weapon.ignored == ["Rending (4+)", "Arc"]
    assert "Gets Hot" in weapon.traits


WORDS = '24" Template S4 SX SD AP5 AP- Assault Heavy Pistol 2 D6 2x ( ) , ; or Melta Flamer Gun'


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text(max_size=30) | st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join))
def test_any_text_is_refused_clearly_or_round_trips(text):
    weapons = ()
    with contextlib.suppress(Invalid):
        weapons = parse_weapons(text)
    assert parse_weapons(write_weapons(weapons)) == weapons


@pytest.mark.parametrize("name", ["Frag or(Krak", "Frag or", "or Krak", ": 2 Krak", "2X Krak", "7"])
def test_a_name_that_looks_like_part_of_a_list_is_written_so_that_it_reads_back(name):
    weapons = (make_weapon(name, "24", "4", "5", "Rapid Fire"),) * 2
    assert parse_weapons(write_weapons(weapons)) == weapons


def test_a_weapon_with_endless_qualities_is_refused():
    with pytest.raises(Invalid, match="do not know the weapon"):
        parse_weapons("TL " * 1300 + "bolter")


def test_a_salvo_too_large_to_keep_is_refused_and_not_cut_short():
    with pytest.raises(Invalid, match="shots"):
        parse_weapons('Gun (24" S4 AP5 Salvo 5555555/4)')
