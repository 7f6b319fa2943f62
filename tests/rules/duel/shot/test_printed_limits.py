"""What a counter says of itself: no AP, no HE, no Intensive Fire, a bare rear, an ATR for an MA."""

import pytest

from bot.rules.duel.game import DUEL
from bot.rules.duel.library import stack_of
from bot.rules.duel.units.quality import half_of, worse
from bot.rules.duel.units.terms import Ammo, Aspect, Facing
from bot.rules.errors import Invalid, Refusal
from tests.rules.duel.situations import drms, duel, shot, side


def tank(gun, ammunition="none", side_armour="3/3"):
    cells = {"Gun": gun, "Mount": "T", "Front armour": "6", "Side armour": side_armour}
    return DUEL.sheet.read("Tank", [cells | {"Ammunition": ammunition, "Crew": "CE"}])


def loaded(*sides, **settings):
    return shot(*sides, **settings).shot(Aspect.TURRET).shell.ammo


@pytest.mark.parametrize(
    ("gun", "ammunition", "target", "ammo"),
    [
        ("105 no AP", "none", "M4", Ammo.HE),
        ("105 no AP", "H6", "M4", Ammo.HEAT),
        ("40L no HE", "none", "4-6-7", Ammo.AP),
        ("57L no HE", "HE7 (Sep 44)", "4-6-7", Ammo.HE),
        ("57L no HE", "HE7 (Oct 44)", "4-6-7", Ammo.AP),
    ],
)
def test_a_gun_loads_only_what_it_has(gun, ammunition, target, ammo):
    assert loaded(tank(gun, ammunition), target, scenario_date="Sep 44") is ammo


@pytest.mark.parametrize(
    ("gun", "also", "refusal"),
    [
        ("105 no AP", "AP", "has no AP"),
        ("40L no HE", "HE", "has no HE"),
        ("122L no IF", "Intensive Fire", "cannot use Intensive Fire"),
        ("ATR", None, "only at vehicles"),
    ],
)
def test_what_it_may_not_fire(gun, also, refusal):
    with pytest.raises(Refusal, match=refusal):
        shot(side(tank(gun), also=also), "4-6-7")


def test_a_mounted_atr_has_an_atrs_tk_number_and_range():
    shell = shot(tank("ATR"), "M4", 12).shot(Aspect.TURRET).shell
    assert (shell.basic, shell.is_mg) == (5, False)
    with pytest.raises(Refusal, match="0 to 12 hexes"):
        shot(tank("ATR"), "M4", 13)


@pytest.mark.parametrize(("facing", "armour"), [(Facing.SIDE, 3), (Facing.REAR, None)])
def test_a_turret_with_no_rear(facing, armour):
    target = side(tank("75", side_armour="3/3 rear 3/-"), facing=facing)
    assert shot("M4", target).target.armour(Aspect.TURRET, facing) == armour


@pytest.mark.parametrize("text", ["rear 3", "3/3 rear", "3/3 rear 5"])
def test_a_rear_that_cannot_be_read(text):
    with pytest.raises(Invalid, match="Side armour"):
        tank("75", side_armour=text)


def test_an_armor_leader_is_one_of_the_crew_and_no_rider():
    leader = stack_of("9-2 armor leader", "unit")
    led = duel("M4", side("Panther G", leader))
    assert drms(led)[1] == drms(duel("M4", "Panther G"))[1] - 2
    assert led.defender.troops == ()
    for units in (["4-6-7", leader], ["M4", leader, leader]):
        with pytest.raises(Invalid, match="only in a vehicle, one to each"):
            shot(side(*units), "4-4-7")


def test_a_stated_smoke_exponent_is_that_squads_alone():
    (squad,) = stack_of("6-6-7 smoke 5", "unit").troops
    assert [man.smoke_exponent for man in (squad, worse(squad), half_of(squad))] == [5, 3, 0]


def test_an_mg_by_its_nation():
    lmg, mmg = stack_of("Russian LMG, British MMG 5-9", "unit").counters
    assert (lmg.firepower, lmg.range, lmg.breakdown) == (2, 6, 11)
    assert (mmg.firepower, mmg.range, mmg.rof) == (5, 9, 2)
    with pytest.raises(Invalid, match="do not know the Italian LMG"):
        stack_of("Italian LMG", "unit")
