import math
import statistics
from fractions import Fraction

import pytest

from bot.rules.errors import Refusal
from bot.rules.firefight.board.geometry import least_gap, shapes_of
from bot.rules.firefight.playtest import comparison
from bot.rules.firefight.playtest.encounter import Encounter, Game, deployed
from bot.rules.firefight.playtest.tactics import Tactic
from bot.rules.firefight.playtest.tally import Figure, added, played
from bot.rules.firefight.settings import Settings
from tests.rules.firefight.battle import table

MARINE, GUARDSMAN = table.squad("Marine SM with Boltgun"), table.foe("Guard IG with Lasgun")
KILLS = {
    "M": 1 - (1 - Fraction(2, 3) * Fraction(2, 3)) ** 2,
    "G": 1 - (1 - Fraction(1, 2) * Fraction(1, 3) * Fraction(1, 3)) ** 2,
}
"""With two shots each. A boltgun leaves a Guardsman no save."""


def duel(**more):
    return Encounter(**{"units": ((MARINE,), (GUARDSMAN,)), "distance": 4, "turns": 1} | more)


def kills_first(who, volleys):
    chance, both_live = 0, 1
    for firer in volleys:
        chance += both_live * KILLS[firer] if firer == who else 0
        both_live *= 1 - KILLS[firer]
    return chance


@pytest.mark.parametrize(
    ("firefights", "orders_of_fire"),
    [(False, ["M G", "G M"]), (True, ["M MG G MG", "G MG M MG"])],
)
def test_a_duel_that_can_be_worked_out_exactly(firefights, orders_of_fire):
    encounter = duel(tactics=(Tactic.STAND, Tactic.STAND), settings=Settings(firefights=firefights))
    tally = played(encounter, range(games := 300), 1)
    for side, who in enumerate("MG"):
        exact = statistics.mean(kills_first(who, each.replace(" ", "")) for each in orders_of_fire)
        allowed = 2.5 * math.sqrt(exact * (1 - exact) / games)
        assert tally["wins", side].value == pytest.approx(float(exact), abs=allowed)


def test_the_sides_start_at_the_distance_given():
    units = ((table.squad("Shoota Boyz"),), (table.foe("Leman Russ"),))
    one, other = (list(shapes_of(u).values()) for u in deployed(Encounter(units=units)).units)
    assert least_gap(one, other) == pytest.approx(18, abs=0.1)


@pytest.mark.parametrize(("distance", "charges"), [(11.5, 1), (12.5, 0)])
def test_a_charge_is_declared_only_within_a_move_and_six_inches(distance, charges):
    encounter = duel(tactics=(Tactic.CHARGE, None), distance=distance)
    all_ones = table.Game().do()
    result = Game(encounter, deployed(encounter), all_ones, 0).play()
    assert (result.charges, result.arrivals) == ((charges, 0), (charges, 0))


def test_how_games_are_batched_changes_nothing():
    parts = added(played(duel(), range(2), 1), played(duel(), range(2, 6), 1))
    assert parts == played(duel(), range(6), 1)


def test_an_interval_is_the_binomial_one_and_a_difference_needs_99_percent():
    def of(wins):
        return Figure(400, wins, 400, wins, 400, wins)

    assert of(100).interval == pytest.approx(1.96 * math.sqrt(0.25 * 0.75 / 400))
    assert [of(200).differs_from(of(wins)) for wins in (235, 238)] == [False, True]


def test_any_setting_that_bears_on_a_game_is_played_each_way():
    name, off, on = comparison.ways(duel(), "Morale Margin")
    assert (name, [way.encounter.settings.morale_margin for way in (off, on)]) == (
        "morale margin",
        [False, True],
    )
    with pytest.raises(Refusal):
        comparison.ways(duel(), "map width")
