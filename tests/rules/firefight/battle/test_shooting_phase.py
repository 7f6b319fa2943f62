import pytest

from bot.rules.errors import Illegal
from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.situation import End
from bot.rules.firefight.board.geometry import least_gap, shapes_of
from bot.rules.firefight.shooting import notes as dice
from bot.rules.firefight.units.squads import State
from tests.rules.firefight.battle.table import Game, charge, foe, go, shoot, squad, wood

END_PHASE = End(phases=1, next_side="a")
GUNS = "Lascannon; Autocannon; Storm bolter"


def fired(game):
    return {note.attack.gun.name: note.shots for note in game.noted(dice.Fired)}


@pytest.mark.parametrize(
    ("gun", "rules", "moved", "inches", "shots"),
    [
        ("Boltgun", "", False, 12, 2),
        ("Boltgun", "", False, 24, 1),
        ("Boltgun", "", True, 12, 2),
        ("Boltgun", "", True, 13, 0),
        ("Boltgun", "Relentless", True, 24, 1),
        ("Storm bolter", "", True, 24, 2),
        ("Heavy bolter", "", False, 36, 3),
        ("Heavy bolter; Bolt pistol", "", True, 13, 0),
        ("Heavy bolter", "Terminator Armour", True, 36, 3),
        ("Heavy bolter", "", False, 37, 0),
    ],
)
def test_shots_by_type_move_and_range(gun, rules, moved, inches, shots):
    man, enemy = squad(f"Man SM with {gun}", rules=rules), foe("Guard IG")
    game = Game(man, enemy).do(*[go(man)][:moved], shoot(man, enemy, range=inches))
    assert sum(fired(game).values()) == shots


@pytest.mark.parametrize(
    ("guns", "rules", "inches", "weapons"),
    [
        (GUNS, "", 0, 3),
        (GUNS, "", 6, 2),
        (GUNS, "Fast", 6, 3),
        (GUNS, "Fast", 12, 2),
        (GUNS, "Multi-tracker", 12, 2),
        (GUNS, "Machine Spirit", 6, 3),
        (GUNS, "Machine Spirit", 12, 1),
        (f"Battle cannon; {GUNS}", "", 0, 1),
        (f"Battle cannon; {GUNS}", "", 6, 1),
        (f"Battle cannon; {GUNS}", "Lumbering Behemoth", 0, 4),
        (f"Battle cannon; {GUNS}", "Lumbering Behemoth", 6, 3),
    ],
)
def test_a_vehicles_speed_decides_how_many_weapons_it_fires(guns, rules, inches, weapons):
    tank, enemy = squad(f"Tank BS3 12/12/10 with {guns}", rules=rules), foe("20 Man SM")
    game = Game(tank, enemy).do(go(tank, inches=inches), shoot(tank, enemy, covers=9), scatter=6)
    assert len(fired(game)) == weapons


def test_a_cruising_vehicle_fires_nothing():
    tank, enemy = squad(f"Tank BS3 12/12/10 with {GUNS}"), foe("Man SM")
    with pytest.raises(Illegal, match="moved too fast"):
        Game(tank, enemy).do(go(tank, inches=7)).do(shoot(tank, enemy))


def test_rapid_fire_bars_a_charge_and_pistols_leave_only_their_target():
    men, enemy, other = squad("Tactical Squad"), foe("Guardsmen"), foe("Veterans")
    with pytest.raises(Illegal, match="fired a Rapid Fire weapon"):
        Game(men, enemy).do(shoot(men, enemy)).do(charge(men, enemy))
    game = Game(men, enemy, other).do(shoot(men, enemy, means_to_charge=True))
    assert fired(game) == {"Bolt pistol": 10}
    with pytest.raises(Illegal, match="may charge only Guardsmen"):
        game.do(charge(men, other))
    assert State.ENGAGED in game.do(charge(men, enemy))[enemy].states


@pytest.mark.parametrize(
    ("faces", "through"), [([3, 3], (0, 0)), ([2, 4], (1, 0)), ([5, 1], (0, 1))]
)
def test_ordnance_penetrates_on_the_higher_of_two_dice(faces, through):
    tank, enemy = squad("Tank BS3 14/13/10 with Battle cannon"), foe("Chimera")
    (note,) = (
        Game(tank, enemy).do(shoot(tank, enemy), scatter=6, penetration=faces).noted(dice.Pierced)
    )
    assert (note.glancing, note.penetrating) == through


def test_an_ordnance_barrage_hits_the_side_pins_at_minus_one_and_fires_direct_when_close():
    gun, tank, men = squad("Basilisk"), foe("Leman Russ"), foe("Guardsmen")
    game = Game(gun, tank).do(shoot(gun, tank, range=40), scatter=6)
    assert game.noted(dice.Fired)[0].attack.piercing.armour == 13
    game = Game(gun, tank).do(shoot(gun, tank, range=30), scatter=6)
    assert game.noted(dice.Fired)[0].attack.piercing.armour == 14
    game = Game(gun, men).do(
        shoot(gun, men, range=40, covers=1), scatter=6, wound=6, pinning=[3, 4]
    )
    assert game.noted(dice.Checked) == [(men.id, "pinning", 6, 7, False)]
    assert game[men].gone_to_ground


def test_only_a_barrage_fires_blind_and_then_its_skill_is_not_subtracted():
    men = foe("Guardsmen", at=(20, 40))
    mortar = squad("Team IG with Mortar", at=(20, 10)).but(blocked=("Guardsmen",))
    game = Game(mortar, men).do(shoot(mortar, men), distance=[2, 3])
    assert game.noted(dice.Scattered)[0].inches == 5
    gunner = squad("Team IG with Autocannon", at=(20, 10)).but(blocked=("Guardsmen",))
    assert not Game(gunner, men).do(shoot(gunner, men)).rolled


def test_only_the_first_marker_of_a_salvo_scatters_in_full():
    mortars, men = squad("Mortar Squad", at=(20, 10)), foe("Shoota Boyz", at=(20, 40))
    game = Game(mortars, men).do(shoot(mortars, men), scatter_die=[1, 1, 5], distance=[4, 4])
    assert [note.inches for note in game.noted(dice.Scattered)] == [8 - 3, 3, 0]


def test_a_scattered_blast_is_resolved_on_whoever_is_under_it():
    tank, target = (
        squad("Tank BS3 14/13/10 with Battle cannon", at=(20, 5)),
        foe("Guard IG", at=(20, 30)),
    )
    behind = foe("Boy BOY", at=(20, 37))
    game = Game(tank, target, behind).do(
        shoot(tank, target), distance=[5, 5], direction=12, wound=6
    )
    assert (game[target].standing, game[behind].standing) == (1, 0)


@pytest.mark.parametrize(("depth", "save"), [(3, "cover save 4+"), (1.5, None)])
def test_area_terrain_gives_cover_to_a_unit_that_is_half_in_it(depth, save):
    """Three ranks of three, 1.5" apart: the wood holds two ranks, or one."""
    man, men = squad("Man SM with Boltgun", at=(20, 10)), foe("9 Guard IG", at=(20, 20))
    terrain = (wood(20, 22 - depth / 2, 10, depth),)
    game = Game(man, men, terrain=terrain).do(shoot(man, men), hit=6, wound=6)
    assert game.dice_for("save") == ([(f"Guard {save}", 2)] if save else [])


def test_a_quarter_lost_over_a_phase_is_one_check_at_its_end():
    one, other = squad("Man SM with Boltgun"), squad("Gunner SM with Bolt pistol")
    men = foe("12 Guard IG")
    game = Game(one, other, men).do(shoot(one, men), hit=6, wound=6)
    assert not Game(one, men).do(shoot(one, men), hit=6, wound=6).do(END_PHASE).rolled
    game.do(shoot(other, men), hit=6, wound=6)
    assert not game.dice_for("Morale")
    game.do(END_PHASE, morale=4)
    assert game.rolled == [("Morale check", 2), ("Fall back", 2)]
    assert State.FALLING_BACK in game[men].states


def test_a_unit_may_go_to_ground_once_it_is_wounded():
    man, men = squad("Man SM with Boltgun"), foe("10 Guard IG")
    game = Game(man, men)
    game.orders = ["duck under fire"]
    game.do(shoot(man, men, cover=4), hit=6, wound=6, save=3)
    assert game.dice_for("save") == [("Guard cover save 3+", 2)]
    with pytest.raises(Illegal, match="gone to ground"):
        game.end_turn().do(go(men))
    assert not game.end_turn()[men].gone_to_ground


@pytest.mark.parametrize(("vehicle", "guns"), [("Rhino", 2), ("Chimera", 5), ("Trukk", 10)])
def test_fire_points(vehicle, guns):
    carrier, enemy = squad(vehicle, at=(20, 10)), foe("Guard IG", at=(20, 24))
    men = squad("10 Man SM with Boltgun", transport=carrier.id)
    game = Game(men, carrier, enemy).do(shoot(men, enemy))
    assert fired(game) == {"Boltgun": 2 * guns}, "within 12 inches of the hull"
    assert game[men] == men.with_states(State.EMBARKED)
    with pytest.raises(Illegal, match='went over 6"'):
        Game(men, carrier, enemy).do(go(carrier, to=(27, 10))).do(shoot(men, enemy))


def test_passengers_are_stood_by_the_wreck_and_its_killers_may_charge_them():
    man, rhino = squad("Man SM with Meltagun", at=(20, 14)), foe("Rhino", at=(20, 20))
    men = foe("5 Guard IG", transport=rhino.id)
    game = Game(man, rhino, men).do(shoot(man, rhino), hit=6, penetration=6, damage=4)
    wreck = list(shapes_of(rhino).values())
    assert game.dice_for("Pinning") == [("Pinning test", 2)]
    assert [0 <= least_gap([base], wreck) <= 2 for base in shapes_of(game[men]).values()] == [
        True
    ] * 5
    assert game.do(charge(man, men)).noted(notes.Charged)


def test_locked_units_neither_fire_nor_are_fired_at():
    man, gunner, men = squad("Man SM"), squad("Gunner SM with Boltgun"), foe("Guardsmen")
    game = Game(man, gunner, men).do(charge(man, men)).end_turn()
    with pytest.raises(Illegal, match="Guardsmen is locked"):
        game.do(shoot(men, gunner))
    with pytest.raises(Illegal, match="Guardsmen is locked"):
        game.end_turn().do(shoot(gunner, men))


@pytest.mark.parametrize(("check", "standing"), [(1, 8), (6, 6)])
def test_necrons_get_up_at_the_phases_end_unless_they_fall_back(check, standing):
    men, necrons = squad("2 Man SM with Boltgun"), foe("Necron Warriors")
    game = Game(men, necrons).do(shoot(men, necrons), hit=6, wound=6)
    assert game[necrons].standing == 6
    assert game.do(END_PHASE, morale=check, reanimation=[5, 6, 4, 4])[necrons].standing == standing
