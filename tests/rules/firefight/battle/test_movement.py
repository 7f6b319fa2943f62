import pytest

from bot.rules.errors import Illegal
from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.situation import Disembark, Embark, Join, Leave, Move, Way
from bot.rules.firefight.board.geometry import least_gap, shapes_of
from bot.rules.firefight.board.terrain import Going
from bot.rules.firefight.units.squads import Figure, State
from tests.rules.firefight.battle.table import Game, charge, foe, go, shoot, squad, wood

TANK = "Tank BS3 11/11/10 with Heavy bolter"
FAR = foe("Guard IG with Lasgun", at=(70, 46))


def apart(one, other):
    return least_gap(shapes_of(one).values(), list(shapes_of(other).values()))


@pytest.mark.parametrize(
    ("line", "rules", "inches"),
    [
        ("Man SM", "", 6),
        ("Man SM", "Beast", 6),
        ("Man SM", "Jump Infantry", 12),
        ("Man SM", "Jet Pack", 6),
        ("Man SM", "Bike", 12),
        (TANK, "", 12),
        (TANK, "Fast", 18),
        (TANK, "Fast, Skimmer", 24),
        ("Walker WS4 BS4 S6 I4 A2 12/12/10", "", 6),
    ],
)
def test_each_type_goes_its_own_distance(line, rules, inches):
    mover = squad(line, rules=rules, at=(10, 10))
    assert Game(mover, FAR).do(go(mover, bearing=0)).middle(mover) == (10, 10 + inches)


def test_a_move_that_is_too_long_is_made_and_queried_and_moves_add_up():
    men = squad("5 Man SM", at=(10, 10))
    game = Game(men, FAR).do(go(men, to=(10, 14)))
    assert not game.noted(notes.Query)
    game.do(go(men, to=(10, 17)))
    assert game.noted(notes.Query) == [(men.id, '3" is more than its 2"')]
    assert game.middle(men) == (10, 17)


@pytest.mark.parametrize(("rules", "dice", "inches"), [("", 2, 3), ("Move Through Cover", 3, 5)])
def test_difficult_terrain_allows_the_highest_die_and_is_rolled_for_once(rules, dice, inches):
    men = squad("Man SM", rules=rules, at=(10, 10))
    game = Game(men, FAR, terrain=(wood(10, 15),)).do(go(men, to=(10, 16)), difficult=[2, 3, 5])
    assert (game.rolled, game.middle(men)) == ([("Difficult terrain", dice)], (10, 10 + inches))
    assert not game.do(go(men, bearing=0), difficult=6).rolled
    assert game.middle(men) == (10, 10 + inches)


def test_jump_infantry_fly_over_terrain_and_risk_only_landing_in_it():
    men = squad("Man SM", rules="Jump Infantry", at=(10, 10))
    assert not Game(men, FAR, terrain=(wood(10, 16),)).do(go(men, to=(10, 22))).rolled
    game = Game(men, FAR, terrain=(wood(10, 22),)).do(go(men, to=(10, 22)), save=6)
    assert (game.rolled, game[men].standing) == ([("Dangerous terrain 2+", 1)], 0)


def test_a_vehicle_that_fails_its_test_is_immobilised_where_it_meets_the_terrain():
    tank = squad(TANK, at=(10, 10))
    game = Game(tank, FAR, terrain=(wood(10, 20),)).do(go(tank, to=(10, 22)))
    assert game[tank].survivors()[0].figure.immobilised
    assert game.middle(tank) == pytest.approx((10, 17 - 115 / 25.4 / 2), abs=0.26)


def test_a_dozer_blade_rolls_again():
    tank = squad(TANK, rules="Dozer Blade", at=(10, 10))
    game = Game(tank, FAR, terrain=(wood(10, 20),))
    assert game.do(go(tank, to=(10, 22)), **{"re-roll": 2}).middle(tank) == (10, 22)


def test_nobody_ends_within_an_inch_of_an_enemy_or_on_impassable_ground():
    men, enemy = squad("9 Man SM", at=(10, 10)), foe("Guard IG", at=(10, 16))
    assert 1 < apart(Game(men, enemy).do(go(men, to=(10, 16)))[men], enemy) < 1.3
    cliff = wood(10, 16, going=Going.IMPASSABLE)
    moved = Game(men, FAR, terrain=(cliff,)).do(go(men, to=(10, 16)))[men]
    assert not any(map(cliff.holds, shapes_of(moved).values()))


@pytest.mark.parametrize(("rules", "may_charge"), [("", False), ("Fleet", True)])
def test_a_run_takes_the_place_of_fire_and_only_fleet_charges_after_it(rules, may_charge):
    men = squad("Man SM with Bolt pistol", rules=rules, at=(10, 10))
    enemy = foe("Guard IG", at=(10, 20))
    game = Game(men, enemy, terrain=(wood(10, 12),)).do(go(men, "run", unit=enemy.id), run=4)
    assert (game.middle(men), game.turn.phase) == ((10, 14), 2)
    with pytest.raises(Illegal, match="has run"):
        game.do(shoot(men, enemy))
    if may_charge:
        assert game.do(charge(men, enemy), difficult=6).noted(notes.Charged)[0].reached
    else:
        with pytest.raises(Illegal, match="cannot charge: it has run"):
            game.do(charge(men, enemy))


def test_a_turbo_boost_bars_fire_and_from_18_inches_gives_cover():
    bike, enemy = squad("Biker SM with Boltgun", rules="Bike"), foe("Guard IG with Lascannon")
    game = Game(bike, enemy).do(go(bike, inches=18))
    with pytest.raises(Illegal, match="turbo-boosted"):
        game.do(shoot(bike, enemy))
    game.end_turn().do(shoot(enemy, bike), hit=6, wound=6)
    assert game.dice_for("save") == [("Biker cover save 3+", 1)]


def test_smoke_is_used_once_and_silences_the_vehicle_for_that_turn():
    tank, enemy = squad(TANK), foe("Guard IG with Lascannon")
    game = Game(tank, enemy).do(smoke := Move(unit=tank.id, smoke=True))
    with pytest.raises(Illegal, match="used smoke"):
        game.do(shoot(tank, enemy))
    game.end_turn().do(shoot(enemy, tank), hit=6, penetration=6, save=4)
    assert game.dice_for("save") == [("Tank save 4+", 1)]
    with pytest.raises(Illegal, match="has used its smoke"):
        game.end_turn().do(smoke)


def test_it_is_one_sides_turn():
    men, enemy = squad("Man SM"), foe("Guard IG")
    with pytest.raises(Illegal, match="it is the turn of a"):
        Game(men, enemy).do(go(enemy))


@pytest.mark.parametrize(
    ("riders", "refusal"),
    [
        ("Shoota Boyz", "takes 20 places of its 10"),
        ("Terminators", None),
        ("Assault Squad", "only infantry"),
        ("Tactical Squad", None),
    ],
)
def test_a_rhino_carries_ten_and_terminators_count_double(riders, refusal):
    men, rhino = squad(riders), squad("Rhino")
    game, boards = Game(men, rhino, FAR), Embark(unit=men.id, transport=rhino.id)
    if refusal:
        with pytest.raises(Illegal, match=refusal):
            game.do(boards)
        return
    assert game.do(boards)[men].transport == rhino.id
    captain = squad("Captain")
    game.turn = game.turn.but(units=(*game.turn.units, captain))
    with pytest.raises(Illegal, match="takes 11 places"):
        game.do(Embark(unit=captain.id, transport=rhino.id))
    with pytest.raises(Illegal, match="has embarked this turn"):
        game.do(Disembark(unit=men.id))


@pytest.mark.parametrize(("vehicle", "may_charge"), [("Rhino", False), ("Trukk", True)])
def test_out_after_the_vehicle_has_moved(vehicle, may_charge):
    carrier, enemy = squad(vehicle, at=(20, 10)), foe("Guard IG", at=(20, 24))
    men = squad("5 Man SM", transport=carrier.id)
    game = Game(men, carrier, enemy).do(go(carrier, to=(20, 16)))
    game.do(Disembark(unit=men.id, way=Way(unit=enemy.id)))
    hull = list(shapes_of(game[carrier]).values())
    assert all(0 <= least_gap([base], hull) <= 2 for base in shapes_of(game[men]).values())
    for stuck in (men, carrier):
        with pytest.raises(Illegal, match="after"):
            game.do(go(stuck, bearing=90))
    if may_charge:
        assert game.do(charge(men, enemy)).noted(notes.Charged)[0].reached
    else:
        with pytest.raises(Illegal, match="got out after Rhino had moved"):
            game.do(charge(men, enemy))


def test_a_character_moves_with_the_unit_that_he_joins_until_he_leaves():
    men, captain = squad("4 Man SM", at=(10, 10)), squad("Captain", at=(13, 10))
    game = Game(men, captain, FAR).do(Join(unit=captain.id, host=men.id))
    game.do(go(men, bearing=0, inches=4))
    assert (game[captain].joined, game.middle(captain)) == (men.id, (13, 14))
    game.do(Leave(unit=captain.id), go(captain, bearing=90, inches=2))
    assert (game[captain].joined, game.middle(captain), game.middle(men)) == (
        None,
        (15, 14),
        (10, 14),
    )


@pytest.mark.parametrize("host", ["Dreadnought", "Hive Tyrant"])
def test_he_cannot_join_a_vehicle_or_a_lone_monster(host):
    other, captain = squad(host), squad("Captain")
    with pytest.raises(Illegal, match="no vehicle or lone model"):
        Game(other, captain).do(Join(unit=captain.id, host=other.id))


def fleeing(lost=0, rules="", enemy_at=(10, 40)):
    men = foe("10 Man IG", rules=rules, at=(10, 30), states=(State.FALLING_BACK,))
    men = men.with_figures(dict.fromkeys(range(1, lost + 1), Figure(lost=True)))
    return men, Game(squad("Man SM", at=enemy_at), men, home_edges="b south")


@pytest.mark.parametrize(
    ("more", "test", "regroups"),
    [
        ({}, [3, 4], True),
        ({}, [4, 4], False),
        ({"lost": 5}, [1, 1], True),
        ({"lost": 6}, [1, 1], False),
        ({"lost": 6, "rules": "ATSKNF"}, [6, 6], True),
        ({"enemy_at": (10, 38), "rules": "ATSKNF"}, [1, 1], False),
    ],
)
def test_regrouping(more, test, regroups):
    men, game = fleeing(**more)
    _, y = game.middle(men)
    game.turn = game.turn.but(settings=game.turn.settings.but(firefights=False))
    game.end_turn(regroup=test, fall=[3, 4])
    assert (State.FALLING_BACK not in game[men].states) is regroups
    assert game.middle(men)[1] == pytest.approx(y if regroups else y - 7)


def test_a_unit_that_regroups_moves_three_inches():
    men, game = fleeing()
    assert game.end_turn().do(go(men, bearing=90)).middle(men) == (13, 30)


def test_synapse_regroups_with_no_test_even_below_half():
    men, game = fleeing(lost=8)
    game.turn = game.turn.but(units=(*game.turn.units, foe("Hive Tyrant", at=(20, 28))))
    assert game.end_turn().noted(notes.Regrouped) == [(men.id, "Fearless")]


def _rock(x, y):
    return wood(x, y, 4, 2, name="Rock", cover=None, going="impassable")


def test_a_move_on_a_bearing_stops_at_impassable_terrain_with_no_roll():
    marine = squad("Marine SM", at=(20, 10))
    game = Game(marine, foe("Boy BOY"), terrain=(_rock(20, 14),)).do(go(marine, bearing=0))
    assert game.middle(marine) == pytest.approx((20, 13 - 12.5 / 25.4), abs=0.03)
    assert not game.rolled
    assert game.noted(notes.Went)[0].short


def test_a_move_stops_an_inch_from_an_enemy_in_its_way_unless_it_flies():
    walker, jumper = (
        squad("Marine SM", at=(20, 10)),
        squad("Jumper SM", at=(30, 10), rules="Jump Infantry"),
    )
    game = Game(walker, jumper, foe("Boy BOY", at=(20, 13)), foe("Grot IG", at=(30, 13)))
    game.do(go(walker, bearing=0), go(jumper, bearing=0))
    assert game.middle(walker) == pytest.approx((20, 13 - 1.1 - 25 / 25.4), abs=0.03)
    assert game.middle(jumper) == (30, 22)


def test_a_move_to_a_point_beyond_an_obstacle_is_made_and_queried():
    marine = squad("Marine SM", at=(20, 11))
    game = Game(marine, foe("Boy BOY"), terrain=(_rock(20, 14),)).do(go(marine, to=(20, 16.5)))
    assert game.middle(marine) == (20, 16.5)
    assert [query.doubt for query in game.noted(notes.Query)] == [
        "its straight way is blocked by Rock"
    ]


def test_a_charge_does_not_cross_impassable_terrain():
    marine, boy = squad("Marine SM", at=(20, 12)), foe("Boy BOY", at=(20, 16))
    (told,) = (
        Game(marine, boy, terrain=(_rock(20, 14),)).do(charge(marine, boy)).noted(notes.Charged)
    )
    assert (told.reached, told.blocked) == (False, True)


@pytest.mark.parametrize(("asked", "gone", "dice"), [(6, 6, 0), (7, 7, 1), (12, 9, 1)])
def test_a_lumbering_behemoth_cruises_a_die_and_six_inches(asked, gone, dice):
    russ = squad("Leman Russ", at=(20, 10))
    game = Game(russ, foe("Boy BOY")).do(go(russ, bearing=0, inches=asked), cruising=3)
    assert (game.middle(russ), len(game.rolled)) == ((20, 10 + gone), dice)
