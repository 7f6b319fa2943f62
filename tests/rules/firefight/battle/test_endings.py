import pytest

from bot.rules.errors import Illegal
from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.objectives import score
from bot.rules.firefight.board.terrain import Objective
from bot.rules.firefight.units.squads import Figure, State
from tests.rules.firefight.battle.table import Game, foe, go, squad

FLAG = (Objective(name="Flag", at=(20, 20)),)
JUST_IN, JUST_OUT = (20, 23 + 12.5 / 25.4), (20, 23.6)


def turns_played(game, **dice):
    while not game.turn.battle.is_over:
        game.end_turn(**dice)
    return game.turn.number


@pytest.mark.parametrize(("die", "game_turns"), [(2, 5), (3, 6), (4, 7), (6, 7)])
def test_the_games_random_length(die, game_turns):
    assert turns_played(Game(squad("Man SM"), foe("Guard IG")), another=die) == 2 * game_turns


def test_an_agreed_length_and_no_orders_after_it():
    game = Game(man := squad("Man SM"), foe("Guard IG"), game_turns="2")
    assert turns_played(game) == 4
    with pytest.raises(Illegal, match="game is over"):
        game.do(go(man))


@pytest.mark.parametrize(
    ("units", "points"),
    [
        ([squad("Man SM", at=JUST_IN)], 1),
        ([squad("Man SM", at=JUST_OUT)], 0),
        ([squad("Terminators", at=(20, 20))], 0),
        ([squad("Man SM", rules="Swarm", at=(20, 20))], 0),
        ([squad("Man SM", at=(20, 20), states=(State.FALLING_BACK,))], 0),
        ([squad("Man SM", at=JUST_IN), foe("Rhino", at=(20, 15))], 0),
        ([rhino := squad("Rhino", at=(20, 15))], 0),
        ([rhino, squad("Man SM", transport=rhino.id)], 1),
    ],
)
def test_who_holds_an_objective(units, points):
    assert score(Game(*units, objectives=FLAG).turn).points["a"] == points


def test_kill_points_count_units_characters_and_those_falling_back():
    dead = foe("Captain").with_figures({1: Figure(lost=True)})
    units = squad("Man SM"), dead, foe("Guardsmen", states=(State.FALLING_BACK,)), foe("Rhino")
    now = score(Game(*units, objectives=FLAG, mission="annihilation").turn)
    assert (now.points, now.winner) == ({"a": 2, "b": 0}, "a")


def test_an_army_that_is_wiped_out_loses_at_once_whatever_the_score():
    def dead(unit):
        return unit.with_figures({1: Figure(lost=True)})

    game = Game(
        squad("Man SM"), dead(squad("One SM")), dead(squad("Two SM")), dead(foe("Guard IG"))
    )
    assert (turns_played(game), score(game.turn).winner) == (1, "a")


def test_ending_the_turn_fights_what_is_due_and_waits_for_the_winners_move():
    man, men = squad("Man SM with Bolt pistol", at=(20, 10)), foe("9 Guard IG", at=(20, 15))
    game = Game(man, men).end_turn(hit=6, wound=6, consolidation=2)
    assert (game.noted(notes.Paused), game.turn.side) == ([()], "a")
    assert game.end_turn().turn.side == "b"
    assert not game.turn.battle.spoils


def test_a_side_that_wins_in_the_enemys_turn_may_consolidate_in_its_own():
    men, man = squad("9 Guard IG", at=(20, 15)), foe("Man SM with Bolt pistol", at=(20, 10))
    game = Game(men, man).end_turn(hit=6, wound=6, consolidation=2)
    assert game.do(go(man, "consolidate", bearing=90), go(man, bearing=90)).middle(man) == (28, 10)
