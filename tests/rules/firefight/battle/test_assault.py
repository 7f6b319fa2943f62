from itertools import combinations

import pytest

from bot.rules.errors import Illegal
from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.situation import Fight
from bot.rules.firefight.board.geometry import gap, shapes_of
from bot.rules.firefight.board.placing import Formation
from bot.rules.firefight.charts import to_hit_in_melee
from bot.rules.firefight.shooting import notes as dice
from bot.rules.firefight.units.squads import State
from tests.rules.firefight.battle.table import FIGHT, Game, charge, foe, go, squad, wood

TO_HIT = """
    4455555555
    3444555555
    3344445555
    3334444455
    3333444444
    3333344444
    3333334444
    3333333444
    3333333344
    3333333334
"""


def test_the_chart_to_hit():
    rows = ["".join(str(to_hit_in_melee(ws, at)) for at in range(1, 11)) for ws in range(1, 11)]
    assert rows == TO_HIT.split()


def fought(attacker, defender, through_cover=False, **faces):
    return Game(attacker, defender).do(
        charge(attacker, defender, through_cover=through_cover), FIGHT, **faces
    )


def blows(game):
    """Each set's Initiative, attacks and Strength."""
    found, step = [], 0
    for note in game.notes:
        step = note.initiative if isinstance(note, dice.Step) else step
        if isinstance(note, dice.Fired):
            found.append((step, note.shots, note.attack.gun.wound.strength))
    return found


POST = "Post WS3 BS0 S1 T3 W9 I1 A0 Ld10"


@pytest.mark.parametrize(
    ("gear", "rules", "expected"),
    [
        ("Boltgun", "", (4, 2, 4)),
        ("Bolt pistol", "", (4, 2, 4)),
        ("Bolt pistol; Chainsword", "", (4, 3, 4)),
        ("Plasma pistol; Power sword", "", (4, 3, 4)),
        ("Bolt pistol; Power fist", "", (1, 2, 8)),
        ("2x Power fist", "", (1, 3, 8)),
        ("Bolt pistol; Lightning claw", "", (4, 2, 4)),
        ("2x Lightning claw", "", (4, 3, 4)),
        ("Power sword; Lightning claw", "", (4, 2, 4)),
        ("Power sword; Bolt pistol; Storm shield", "", (4, 2, 4)),
        ("Boltgun", "Furious Charge", (5, 2, 5)),
        ("Power klaw", "Furious Charge", (1, 2, 9)),
        ("Bolt pistol; Relic blade", "", (4, 2, 6)),
    ],
)
def test_a_chargers_initiative_attacks_and_strength(gear, rules, expected):
    assert blows(fought(squad(f"Man SM with {gear}", rules=rules), foe(POST))) == [expected]


@pytest.mark.parametrize(
    ("gear", "rules", "step"),
    [("Boltgun", "", 1), ("Frag grenades", "", 4), ("Boltgun", "Banshee Mask", 10)],
)
def test_a_charge_through_cover_strikes_last_without_grenades(gear, rules, step):
    assert blows(fought(squad(f"Man SM with {gear}", rules=rules), foe(POST), True))[0][0] == step


def test_defensive_grenades_take_the_extra_attack_and_counter_attack_gives_one():
    defender = foe("Man IG with Defensive grenades", rules="Counter-attack")
    assert blows(fought(squad("Man SM"), defender)) == [(4, 1, 4), (3, 2, 3)]
    assert blows(fought(squad("Man SM"), defender, counter=4)) == [(4, 1, 4), (3, 1, 3)]


def test_the_dead_do_not_strike_but_equals_strike_together():
    assert blows(fought(squad("Man SM"), foe("3 Guard IG"), hit=6, wound=6)) == [
        (4, 2, 4),
        (3, 1, 3),
    ]
    game = fought(one := squad("Man SM"), other := foe("Twin SM"), hit=6, wound=6)
    assert (game[one].standing, game[other].standing) == (0, 0)


def test_the_second_round_has_no_charge_in_it():
    game = fought(squad("Man SM", rules="Furious Charge"), foe(POST)).end_turn().do(FIGHT)
    assert blows(game) == [(4, 1, 4)]


@pytest.mark.parametrize(
    ("gear", "rules", "saves"),
    [
        ("Chainsword", "", True),
        ("Power sword", "", False),
        ("Rending claws", "", False),
        ("", "Monstrous Creature", False),
    ],
)
def test_what_allows_armour_and_feel_no_pain(gear, rules, saves):
    attacker = squad(f"Man SM{gear and ' with '}{gear}", rules=rules)
    game = fought(attacker, foe("3 Man SM", rules="Feel No Pain"), to_hit=[6], wound=6)
    assert (bool(game.dice_for("armour save")), bool(game.dice_for("Feel No Pain"))) == (
        saves,
        saves,
    )


def test_a_fist_kills_a_hero_outright_and_scores_all_his_wounds():
    game = fought(squad("Man SM with Power fist"), foe("Hero HERO"), fist_to_hit=[6], wound=6)
    assert game.noted(dice.Scored) == [((0, 3), 0, (1,))]


def test_a_thunder_hammer_slows_a_survivor_until_the_next_turn_ends():
    beast = foe("Beast WS3 BS0 S1 T6 W6 I7 A1 Ld10")
    game = fought(squad("Man WS4 BS4 S4 T1 W9 I4 A1 Ld10 with Thunder hammer"), beast, hammer=6)
    assert [step for step, *_ in blows(game)] == [7, 1]
    assert [step for step, *_ in blows(game.end_turn().do(FIGHT))] == [1, 1]
    assert [step for step, *_ in blows(game.end_turn().do(FIGHT))] == [7, 1]


@pytest.mark.parametrize(("test", "standing"), [([5, 5], 0), ([5, 6], 1)])
def test_a_force_weapon_slays_on_a_psychic_test(test, standing):
    post = foe(POST)
    game = fought(
        squad("Seer HERO with Force sword"), post, sword_to_hit=[6], wound=6, psychic=test
    )
    assert game[post].standing == standing


def test_a_character_is_a_target_of_his_own_with_his_own_skill():
    men, hero = foe("3 Guard IG"), foe("Hero HERO", rules="IC")
    hero, attacker = hero.but(joined=men.id), squad("Man SM")
    # The hero's own three attacks need 3+ too, and come first.
    for order, need, faces in (
        ("strike at characters", 4, [6]),
        ("strike at the ranks", 3, [1, 1, 1, 6]),
    ):
        game = Game(attacker, men, hero)
        game.orders = [order]
        game.do(charge(attacker, hero), FIGHT, **{f"to hit {need}+": faces, "wound": 6})
        hurt = game[hero].survivors()[0].figure.wounds_lost, 3 - game[men].standing
        assert hurt == ((1, 0) if need == 4 else (0, 1))


@pytest.mark.parametrize(
    ("speed", "roll"),
    [((), []), ((State.COMBAT_SPEED,), ["4+"]), ((State.CRUISING_SPEED,), ["6+"])],
)
def test_a_vehicle_is_hit_by_its_speed_on_its_rear_and_is_never_locked(speed, roll):
    man, tank = squad("Man SM with Krak grenades"), foe("Leman Russ", states=speed)
    game = fought(man, tank, hit=6, penetration=5, damage=4)
    assert [name[-2:] for name, _ in game.dice_for("to hit")] == roll
    (damage,) = game.noted(dice.Damaged)
    assert (damage.modifiers, damage.result) == ({}, "immobilised")
    assert (game.noted(dice.Scored), game.turn.battle.spoils, game[man].states) == ([], {}, ())


def test_a_walker_is_hit_by_grenades_on_a_6_in_front_and_never_breaks():
    men, walker = squad("2 Man SM with Melta bombs"), foe("Dreadnought")
    game = fought(men, walker, bombs_to_hit=6, penetration=[3, 2, 2, 2])
    assert game.dice_for("to hit") == [
        ("Dreadnought close combat weapon to hit 4+", 2),
        ("Melta bombs to hit 6+", 2),
    ]
    assert game.noted(dice.Scored) == [((0, 2), 0, (1,))]
    assert not game.dice_for("Morale")
    assert State.ENGAGED in game[walker].states


def beaten(rules="", winner="", **faces):
    """Ten Guardsmen lose by 2."""
    men = foe("10 Guard IG", rules=rules)
    return men, fought(squad("Man SM", rules=winner), men, **{"to hit 3+": 6, "wound": 6} | faces)


@pytest.mark.parametrize(("rules", "holds_on"), [("", 5), ("Stubborn", 7)])
def test_the_loser_checks_at_minus_the_margin(rules, holds_on):
    for total in (holds_on, holds_on + 1):
        _, game = beaten(rules, morale=[total - 3, 3])
        assert game.noted(dice.Checked)[0].passed is (total == holds_on)


@pytest.mark.parametrize(("dice_", "standing"), [([4, 3], 0), ([5, 3], 8)])
def test_a_sweeping_advance_catches_on_a_tie(dice_, standing):
    """The loser rolls first: I3 against I4."""
    men, game = beaten(morale=6, sweeping=dice_, consolidation=5)
    assert game[men].standing == standing
    assert [won.inches for won in game.turn.battle.spoils.values()] == [5]


def test_terminators_cannot_sweep():
    men, game = beaten(winner="Terminator Armour", morale=6)
    assert (game.dice_for("Sweeping"), game[men].states) == ([], (State.FALLING_BACK,))


@pytest.mark.parametrize("rules", ["Fearless", "ATSKNF"])
def test_no_retreat_for_the_fearless_and_for_marines_who_are_caught(rules):
    men, game = beaten(rules, morale=6)
    assert (game[men].standing, game[men].states) == (6, (State.ENGAGED,))


def test_a_unit_charged_as_it_flees_regroups_or_dies():
    men = foe("10 Guard IG", states=(State.FALLING_BACK,))
    assert fought(squad("Man SM"), men, regroup=4)[men].standing == 0
    assert fought(squad("Man SM"), men, regroup=3)[men].states == (State.ENGAGED,)


def test_a_winner_still_locked_with_another_cannot_sweep():
    man, men, walker = foe("Man SM"), squad("10 Guard IG"), squad("Dreadnought")
    game = Game(men, walker, man).do(charge(men, man), charge(walker, man))
    game.do(FIGHT, **{"combat to hit 3+": 6, "wound": 6, "morale": 6})
    assert (game.dice_for("Sweeping"), game[men].states) == ([], (State.FALLING_BACK,))
    assert game[walker].states == game[man].states == (State.ENGAGED,)


def test_off_the_map_a_player_says_how_many_are_engaged():
    mob, post = squad("20 Boy BOY"), foe(POST)
    game = Game(mob, post).do(charge(mob, post), Fight(engaged={mob.id: 7}))
    assert blows(game) == [(2, 21, 3)]


def test_a_missing_profile_is_asked_for_once_and_kept():
    man = squad("Man BS4 T4 W1 I4 Ld8")
    game = Game(man, post := foe(POST))
    game.answers = {"profile 0": "a3, ws2 S5"}
    assert blows(game.do(charge(man, post), FIGHT)) == [(4, 4, 5)]
    assert len(game.asked) == 1
    assert not game.end_turn().do(FIGHT).asked


# On the map


@pytest.mark.parametrize(("inches", "reached"), [(6, True), (6.1, False)])
def test_a_charge_reaches_six_inches_or_does_not_move(inches, reached):
    man, post = squad("Man SM", at=(20, 10)), foe(POST, at=(20, 10 + inches + 25 / 25.4))
    game = Game(man, post).do(charge(man, post))
    assert game.middle(man)[1] == pytest.approx(16 if reached else 10, abs=0.02)


def test_a_charge_that_terrain_stops_is_in_a_firefight_before_any_blow():
    mob, men = squad("Shoota Boyz", at=(20, 10)), foe("Guardsmen", at=(20, 19))
    man, post = squad("Man SM", at=(50, 10)), foe(POST, at=(50, 14))
    game = Game(mob, man, men, post, terrain=(wood(20, 19, 10, 6),))
    game.do(charge(man, post), charge(mob, men), FIGHT, difficult=3)
    kinds = [note.kind for note in game.noted(notes.Episode) if note.situation]
    assert (kinds, game.middle(mob)) == (["firefight", "combat"], (20, 10))


def test_only_those_in_contact_or_just_behind_strike_and_the_rest_pile_in():
    file, post = squad("10 Man SM", at=(20, 12, 0, Formation.COLUMN)), foe(POST, at=(20, 25))
    game = Game(file, post).do(charge(file, post), FIGHT)
    first = game.noted(notes.Engaged)[0].models
    assert 2 <= first <= 4, "it is 5.3 inches away, in a file at 1.5 inches"
    assert game.end_turn().do(FIGHT).noted(notes.Engaged)[0].models > first
    bases = [*shapes_of(game[file]).values(), *shapes_of(game[post]).values()]
    assert min(gap(*pair) for pair in combinations(bases, 2)) >= -1e-3


@pytest.mark.parametrize("allowed", [True, False])
def test_winners_consolidate_into_combat_and_strike_only_next_turn(allowed):
    man, victim, post = (
        squad("Man SM", at=(20, 10)),
        foe("Guard IG", at=(20, 14)),
        foe(POST, at=(24, 13)),
    )
    game = Game(man, victim, post, consolidate_after_assault=allowed)
    game.do(charge(man, victim), FIGHT, hit=6, wound=6, consolidation=4)
    game.do(go(man, "consolidate", unit=post.id))
    assert (State.ENGAGED in game[post].states, game.rolled) == (allowed, [])
    with pytest.raises(Illegal, match="fights are over"):
        game.do(FIGHT)
    if allowed:
        assert blows(game.end_turn().do(FIGHT)) == [(4, 1, 4)]


def test_hit_and_run_breaks_off_and_the_enemy_consolidates():
    man, post = squad("Man SM", rules="Hit and Run", at=(20, 20)), foe(POST, at=(20, 22))
    game = Game(man, post)
    game.orders = ["hit and run"]
    game.do(charge(man, post), FIGHT, run_test=4, run_move=3)
    assert game.middle(man)[1] == pytest.approx(22 - 25 / 25.4 - 9, abs=0.02)
    assert (game[man].states, list(game.turn.battle.spoils)) == ((), [post.id])


@pytest.mark.parametrize(
    ("weapons", "attacks", "wounds_on"),
    [
        ("Lightning claw", 1, 4),
        ("Lightning claws", 2, 4),
        ("Pair of lightning claws", 2, 4),
        ("Poisoned weapon (3+)", 1, 3),
        ("Venom blade", 1, 2),
    ],
)
def test_claws_in_the_plural_are_a_pair_and_poison_has_its_number(weapons, attacks, wounds_on):
    marine, boy = squad(f"Marine SM with {weapons}"), foe("Boy BOY")
    game = Game(marine, boy).do(charge(marine, boy), FIGHT, to_hit=6)
    hits, wounds = (roll for roll in game.noted(dice.Rolled)[:2])
    assert (len(hits.faces), wounds.need) == (attacks + 1, wounds_on)
