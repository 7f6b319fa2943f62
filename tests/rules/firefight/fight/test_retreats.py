import math

import pytest

from bot.rules.firefight.board.geometry import Shape
from tests.rules.firefight.armies import Fought, mapped, unit

BASE = 25 / 25.4
"""Inches across."""
GUNNER = "Gunner MARINE with Bolt pistol"


def routed(place, others=(), dice="1,1", settings=None):
    """Where a mob ends up, once the gunner at (20, 20) has killed the rear of its two Boyz."""
    away = Shape(20, 20).moved(math.degrees(math.atan2(place[0] - 20, place[1] - 20)), 9).centre
    situation = mapped(
        unit(GUNNER, at=[(20, 20)]), unit("2 Boy ORK", at=[place, away]), settings, others
    )
    at = Fought(situation, f"3 4 {dice} 1").figure("Boy").at
    return at and pytest.approx(at[:2], abs=0.03)


def test_a_retreat_is_six_inches_straight_away():
    assert routed((17, 24)) == (13.4, 28.8)


def test_a_retreat_stops_at_the_edge_or_an_inch_from_an_enemy():
    assert routed((20, 24), settings={"map_depth": 29.6}) == (20, 29.6 - BASE / 2)
    assert routed((20, 24), [unit("Foe ORK", at=[(20, 30.5)], side="a")]) == (20, 29.5 - BASE)


def test_a_retreat_goes_round_a_friend():
    """One who is 2" behind needs 2 sin(turn) to be a base's width, so a turn of 30°."""
    pal = unit("Pal ORK", at=[(20, 26)], side="b")
    assert routed((20, 24), [pal]) == (20 - 6 * 0.5, 24 + 6 * math.sqrt(0.75))


def test_falling_back_goes_round_an_enemy_and_is_destroyed_if_trapped():
    edges = {"home_edges": "b north"}
    assert routed((20, 24), dice="6,6 2,2", settings=edges) == (20, 34)
    blocker = unit("Foe ORK", at=[(20, 34)], side="a")
    assert routed((20, 24), [blocker], "6,6 2,2", edges) == (20 - 4 * 0.5, 30 + 4 * math.sqrt(0.75))
    ring = [Shape(20, 30).moved(bearing, 3).centre for bearing in range(-100, 101, 25)]
    assert routed((20, 24), [unit("9 Foe ORK", at=ring, side="a")], "6,6 2,2", edges) is None
