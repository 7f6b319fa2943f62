"""In a firefight. The chances that they change are in `battle/test_odds.py`."""

import pytest

from bot.rules.firefight.shooting import notes
from bot.rules.firefight.units.army_rules.codex import army_rule
from bot.rules.firefight.units.joining import together
from bot.rules.firefight.units.squads import State
from tests.rules.firefight.armies import Fought, facing_off, unit

GUNNER = "Gunner MARINE with Bolt pistol"


def test_a_fight_that_an_earlier_release_began_has_no_army_rules():
    necron, tank = unit("Necron MARINE with Gauss flayer"), unit("Tank BS3 14/14/14")
    assert Fought(facing_off(necron, tank), "6,1 6 1 1").score == (0, 1)
    assert Fought(facing_off(necron, tank, army_rules=False), "").score == (0, 0)


def test_quantum_shielding_falls_for_the_next_volley():
    melta, bolter = (
        unit("Melta BS4 T4 W1 I5 Ld8 with Meltagun"),
        unit("Gunner MARINE with Bolt pistol"),
    )
    barge = unit("Barge BS4 10/10/10", rules="Quantum Shielding")
    fought = Fought(facing_off([melta, bolter], barge), "6 3,2 1 6 6 1 1 1")
    assert [note.attack.piercing.armour for note in fought.noted(notes.Pierced)] == [12, 10]
    assert fought.figure("Barge").pierced


@pytest.mark.parametrize(
    ("dice", "asked"), [("6 6 1 1 1", ["fearless"] * 2), ("6 6 6 6 1,1 1 1", [])]
)
def test_synapse_is_judged_after_casualties(dice, asked):
    sniper = unit("Sniper BS4 T4 W1 I5 Ld8 with Bolt pistol")
    gaunts, brain = (
        unit("4 Gaunt BS3 T3 W1 I1 Ld6"),
        unit("Brain BS3 T4 W1 I1 Ld10", rules="Synapse"),
    )
    gunner = unit(GUNNER)
    situation = facing_off([sniper, gunner], [gaunts, brain]).with_sight(
        sniper.id, brain.id, blocked=True
    )
    situation = situation.with_sight(gunner.id, gaunts.id, blocked=True)
    assert Fought(situation, dice).questions == asked


def test_a_character_gives_stealth_and_stubborn_to_his_unit():
    men = unit("3 Guard GUARD")
    (whole,) = together([men, unit("Scout GUARD", rules="IC, Stealth, Stubborn", joined=men.id)])
    fought = Fought(
        facing_off(unit(GUNNER), whole, {"morale_margin": True}, cover=5), "6 6 3 4,3 1"
    )
    assert fought.rolled[2] == "Guard cover save 4+"
    assert fought.noted(notes.Checked)[0].leadership == 7
    assert (fought.after["Guard"].standing, fought.after["Scout"].joined) == (2, men.id)


@pytest.mark.parametrize(
    ("turn", "settings", "dice"),
    [("a", {}, ""), ("b", {}, "1,1"), ("a", {"fire_bans": False}, "1,1")],
)
def test_smoke_silences_a_vehicle_in_its_own_turn(turn, settings, dice):
    tank = unit("Rhino RHINO with Storm bolter", states=(State.SMOKE,))
    assert Fought(facing_off(tank, unit("Boy ORK"), settings, turn=turn), dice).score == (0, 0)


def test_reanimation_changes_neither_the_score_nor_the_check():
    necrons = unit("4 Necron BS4 T4 W1 I2 Ld10", rules="Reanimation Protocols")
    fought = Fought(facing_off(unit(GUNNER), necrons), "6 6 1,1 1 5")
    assert (fought.score, fought.after["Necron"].standing) == ((0, 1), 4)


def test_a_commissar_executes_the_best_other_model_and_the_check_is_taken_again():
    men = unit("Sergeant BS3 T3 W1 I3 Ld8", "2 Guard BS3 T3 W1 I3 Ld7")
    (whole,) = together(
        [men, unit("Commissar BS3 T3 W1 I3 Ld9", rules="IC, Commissar", joined=men.id)]
    )
    fought = Fought(facing_off(unit(GUNNER), whole), "6 6 5,5 4,5 1")
    assert (fought.left("Sergeant"), fought.after["Sergeant"].states) == ([0, 1], (State.FOUGHT,))


def test_a_kill_earns_a_pain_token():
    fought = Fought(facing_off(unit(GUNNER, rules="Power from Pain"), unit("Boy ORK")), "6 6 1")
    assert fought.after["Gunner"].powers == ("Pain Token",)


@pytest.mark.parametrize(
    "text", ["Preferred Enemy (Orks)", "Luck (sometimes wins)", "Luck (enemies have 4+ cover)"]
)
def test_words_that_are_no_effect_leave_a_rule_ignored(text):
    assert (army_rule(text), unit(GUNNER, rules=text).ignored) == (None, [text])
