import pytest

from bot.rules.errors import Illegal
from bot.rules.firefight.board.geometry import Shape
from bot.rules.firefight.fight.muster import (
    as_if_free,
    declared,
    find_firefights,
    measured,
    volley_between,
)
from bot.rules.firefight.settings import Settings
from bot.rules.firefight.units.squads import Figure, State
from tests.rules.firefight.armies import Fought, facing_off, unit

BASE = 25 / 25.4
"""Inches across."""
GUNNER = "Gunner MARINE with Bolt pistol"


def test_exactly_six_inches_is_within_range_at_any_angle():
    def fights(distance, degrees):
        place = Shape(20, 20).moved(degrees, distance + BASE).centre
        return find_firefights([unit(GUNNER, at=[(20, 20)], side="a"), unit("Boy ORK", at=[place])])

    assert all(fights(6, degrees) and not fights(6.001, degrees) for degrees in range(0, 360, 7))


def test_of_three_sides_the_least_hurt_wins_the_worst_hurt_loses_and_the_other_stays():
    quick = unit("Quick BS4 T4 W3 I5 Ld8 with Storm bolter", at=[(20, 20)], side="a")
    middling = unit("Middling BS4 T4 W3 I4 Ld8 with Bolt pistol", at=[(24, 20)], side="b")
    slow = unit("Slow BS4 T4 W3 I3 Ld8 with Bolt pistol", at=[(30.5, 20)], side="c")
    units = [quick, middling, slow]
    situation = measured(units, units, Settings())
    # Quick wounds Middling twice, Middling misses, and Slow, which can reach only Middling, misses.
    fought = Fought(situation, "6,6 6,6 1 1")
    assert (fought.score, fought.outcome.winner, fought.outcome.losers) == ((0, 2, 0), None, (1,))
    assert [fought.fates[name].retreats for name in ("Quick", "Middling", "Slow")] == [
        False,
        True,
        False,
    ]
    # Middling, ordered to the nearest, wounds Quick once: now Slow alone is unhurt.
    fought = Fought(situation, "6,6 6,6 6 6 1 4", orders=["fire at nearest target"])
    assert (fought.score, fought.outcome.winner, fought.outcome.losers) == ((1, 2, 0), 2, (1,))
    assert [fought.fates[name].consolidates for name in ("Quick", "Middling", "Slow")] == [0, 0, 4]


@pytest.mark.parametrize("barred", [0, 1])
@pytest.mark.parametrize(
    ("state", "advice"), [(State.FOUGHT, "/table next"), (State.ENGAGED, "/firefight state")]
)
def test_each_side_needs_a_unit_that_may_fight(barred, state, advice):
    units = [unit(GUNNER), unit("Boy ORK")]
    units[barred] = units[barred].with_states(state)
    with pytest.raises(Illegal, match=advice):
        declared(facing_off(*units).camps, units, Settings())


def test_the_rest_of_a_side_fights_without_a_unit_that_is_engaged():
    camps = facing_off(
        unit(GUNNER), [unit("Boy ORK"), unit("Nob NOB", states=(State.ENGAGED,))]
    ).camps
    situation = declared(camps, [], Settings())
    assert [each.name for each in situation.units] == ["Gunner", "Boy"]
    assert [name for name, _ in situation.left_out] == ["Nob"]


def test_odds_look_past_only_what_keeps_a_unit_out():
    busy = unit(GUNNER, transport=99).with_states(*State)
    free = as_if_free(busy)
    assert set(busy.states) - set(free.states) == {State.ENGAGED, State.EMBARKED, State.FOUGHT}
    assert free.transport is None


@pytest.mark.parametrize(
    ("side", "at", "measure", "on_map"),
    [
        ("b", [(20, 40)], True, True),
        ("b", [(20, 40)], False, False),
        ("b", [], True, False),
        ("a", [(20, 40)], True, False),
    ],
)
def test_a_volley_is_measured_only_between_enemies_on_the_map(side, at, measure, on_map):
    units = unit(GUNNER, at=[(20, 20)], side="a"), unit("Boy ORK", at=at, side=side)
    assert volley_between(*units, units, Settings(), measure=measure).on_map is on_map


def test_a_volley_needs_two_units_with_models():
    gunner, gone = unit(GUNNER), unit("Boy ORK").with_figures({1: Figure(lost=True)})
    for target, why in ((gunner, "itself"), (gone, "no models")):
        with pytest.raises(Illegal, match=why):
            volley_between(gunner, target, [], Settings(), measure=False)
