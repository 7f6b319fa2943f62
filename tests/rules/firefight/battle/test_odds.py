"""Against icepool, against sums done by hand, and against the referee."""

import pytest
from icepool import Die, d6

from bot.rules.firefight.battle.odds import assault_odds
from bot.rules.firefight.battle.procedure import looked_at
from bot.rules.firefight.battle.shooting_phase import situation_of
from bot.rules.firefight.hits.chances import mean
from bot.rules.firefight.odds.volley import sampled_volley, volley_odds
from bot.rules.firefight.targeting.lineup import Lineup
from bot.rules.firefight.units.squads import Facing
from tests.rules.firefight.battle.table import Game, charge, foe, shoot, squad


def charged(attacker, defender, *more, **how):
    turn = Game(attacker, defender, *more).do(charge(attacker, defender)).turn
    return assault_odds(turn, attacker.id, defender.id, **how)


def aimed(firer, target, *more, **stated):
    return situation_of(looked_at(Game(firer, target, *more).turn), shoot(firer, target, **stated))


def kill(hit, wound, save):
    return (d6 >= hit) & (d6 >= wound) & (d6 < save)


def as_spread(die):
    return pytest.approx({outcome: float(die.probability(outcome)) for outcome in die}, abs=1e-12)


def test_orks_charge_marines_who_strike_first():
    odds = charged(
        squad("12 Boy BOY with Slugga; Choppa", rules="Furious Charge"), foe("5 Marine SM")
    )
    orks_lost = 5 @ kill(4, 4, 6)
    marines_lost = orks_lost.map(lambda lost: (4 * (12 - lost) @ kill(4, 4, 3)).clip(0, 5))
    assert odds.suffered(0) == as_spread(orks_lost)
    assert odds.suffered(1) == as_spread(marines_lost)


def test_equals_strike_together_and_the_result_follows():
    odds = charged(squad("3 Man SM with Power sword"), foe("8 Twin SM"))
    ours, theirs = 6 @ kill(4, 4, 7), (8 @ kill(4, 4, 3)).clip(0, 3)
    wins = Die([ours]).map(lambda won: theirs.map(lambda lost: lost < 3 and won > lost))
    assert odds.suffered(1) == as_spread(ours)
    assert odds.wins(0) == pytest.approx(float(wins.probability(True)))


def test_a_counter_attack_is_weighed_by_its_test():
    odds = charged(
        squad("20 Post WS3 BS0 S1 T3 W1 I1 A0 Ld10 Sv2+"), foe("4 Man IG", rules="Counter-attack")
    )
    attacks = (2 @ d6 <= 7).if_else(8, 4)
    assert odds.suffered(0) == as_spread(attacks @ kill(4, 4, 2))


def test_one_melta_bomb_at_a_stationary_land_raider():
    """8 + 2D6 beats 14 on 21 rolls in 36, and then a 5 or 6 destroys it."""
    odds = charged(squad("Man SM with Melta bombs"), foe("Land Raider Crusader"))
    assert odds.standing(1)[0] == pytest.approx(21 / 36 / 3)


@pytest.mark.parametrize(
    ("attacker", "defender"),
    [
        ("Sluggas", "Tactical Squad"),
        ("Dreadnought", "Terminators"),
        ("Genestealers", "Hive Tyrant"),
    ],
)
def test_the_exact_odds_are_the_referees(attacker, defender, monkeypatch):
    monkeypatch.setattr("bot.rules.firefight.battle.odds.SAMPLES", 1200)
    own = squad(attacker)
    units = [
        own,
        foe(defender),
        *([squad("Warboss", joined=own.id)] if attacker == "Sluggas" else []),
    ]
    exact, sampled = charged(*units), charged(*units, exact=False)
    assert (exact.samples, sampled.samples > 1000) == (0, True)
    for side in (0, 1):
        spread = exact.suffered(side)
        variance = sum(p * (n - mean(spread)) ** 2 for n, p in spread.items())
        error = 4 * (variance / sampled.samples) ** 0.5
        assert mean(sampled.suffered(side)) == pytest.approx(mean(spread), abs=error)


RAIDER, BIG = "Land Raider Crusader", "40 Guard WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv4+"


@pytest.mark.parametrize(
    ("firer", "target", "stated", "wounds"),
    [
        (squad("10 Man SM with Boltgun"), foe("20 Boy BOY"), {"cover": 4}, 20 * 2 / 3 / 2 / 2),
        (squad("5 Man SM with Tesla carbine"), foe(BIG), {}, 5 * (4 / 6 + 2 / 6) * 5 / 6 / 2),
        (
            squad("Man SM with Twin-linked tesla carbine"),
            foe(BIG),
            {},
            (8 / 9 + 2 * 2 / 9) * 5 / 12,
        ),
        (
            squad("Suit IG with Autocannon; Shoota", rules="Multi-tracker"),
            foe(BIG),
            {},
            5 / 6 + 1 / 3,
        ),
        (squad("9 Man IG with Lasgun", powers=("Guide",)), foe(BIG), {}, 18 * 3 / 4 / 2 / 2),
        (squad("9 Man IG with Lasgun", powers=("First Rank",)), foe(BIG), {}, 27 / 2 / 2 / 2),
        (squad("9 Man IG with Lasgun"), foe(BIG, powers=("Doom",)), {}, 9 * 3 / 4 / 2),
        (squad("9 Man IG with Lasgun"), foe(BIG, powers=("Fortune",)), {}, 9 / 2 / 4),
        (squad("9 Man IG with Lasgun", powers=("Markerlight BS",) * 3), foe(BIG), {}, 15 / 2 / 2),
        (
            squad("9 Man IG with Lasgun"),
            foe(BIG, rules="Iron Hide (3+ invulnerable save)"),
            {},
            1.5,
        ),
        (
            squad("Man SM with Lascannon"),
            foe(BIG, rules="Kustom Force Field"),
            {},
            2 / 3 * 5 / 6 * 2 / 3,
        ),
    ],
)
def test_average_wounds_under_army_rules(firer, target, stated, wounds):
    situation = aimed(firer, target, **stated)
    assert mean(volley_odds(situation).wounds) == pytest.approx(wounds)
    assert mean(sampled_volley(Lineup(situation), 500).wounds) == pytest.approx(wounds, rel=0.22)


def tank(rules, armour="12/12/10"):
    return foe(f"Tank BS3 {armour} with Lascannon; Flamer", rules=rules)


RAILGUN = squad("Gun BS4 T4 W1 I4 Ld8 with Railgun")


@pytest.mark.parametrize(
    ("firer", "target", "stated", "destroyed"),
    [
        # A hit on 3+, and then S10 AP1 at 12: a glance on 2 and a 6 to follow, or a 3+ and a 4+.
        (RAILGUN, tank(""), {}, 2 / 3 * (1 / 6 / 6 + 4 / 6 / 2)),
        (RAILGUN, tank("Energy Field"), {}, 2 / 3 * (1 / 6 / 6 + 2 / 6 / 2)),
        (RAILGUN, tank("Energy Field"), {"facing": Facing.REAR}, 2 / 3 / 2),
        (RAILGUN, tank("Holo-field"), {}, 2 / 3 * (1 / 6 / 36 + 4 / 6 / 4)),
        (RAILGUN, tank("Quantum Shielding"), {}, 2 / 3 * (1 / 6 / 6 + 2 / 6 / 2)),
        (RAILGUN, tank("Flickerfield"), {}, 2 / 3 * (1 / 6 / 6 + 4 / 6 / 2) * 2 / 3),
        (RAILGUN, tank("Disruption Pod"), {"range": 13}, 2 / 3 * (1 / 6 / 6 + 4 / 6 / 2) / 2),
        (RAILGUN, tank("Disruption Pod"), {"range": 12}, 2 / 3 * (1 / 6 / 6 + 4 / 6 / 2)),
        (
            squad("Man SM with Meltagun"),
            tank("Energy Field"),
            {"range": 6},
            2 / 3 * (1 / 36 + 1 / 6),
        ),
    ],
)
def test_a_vehicles_chance_under_army_rules(firer, target, stated, destroyed):
    situation = aimed(firer, target, **stated)
    assert volley_odds(situation).models[1] == pytest.approx(destroyed)
    assert sampled_volley(Lineup(situation), 700).models[1] == pytest.approx(destroyed, abs=0.06)


def test_gauss_glances_a_land_raider_on_a_six():
    odds = volley_odds(aimed(squad("Necron Warriors"), foe(RAIDER)))
    assert mean(odds.wounds) == pytest.approx(20 * 2 / 3 / 6)


def test_living_metal_shrugs_off_shaken_on_2_and_stunned_on_4():
    """Only a 6 glances, which is shaken on a 1 to 3 and stunned on a 4."""
    odds = volley_odds(aimed(squad("Man SM with Bolt pistol"), tank("Living Metal", "10/10/10")))
    assert (odds.worst["shaken"], odds.worst["stunned"]) == pytest.approx(
        (1 / 9 / 2 / 6, 1 / 9 / 6 / 2)
    )
