import pytest

from bot.flood import FloodGate, Flooding


def test_a_user_gets_sixty_at_once_and_then_three_a_second():
    now = 0.0
    gate = FloodGate(lambda: now)
    for now, allowed in ((0, 60), (1, 3), (3, 6), (1000, 60)):  # noqa: B007 (the clock reads it)
        gate.tidy()
        for _ in range(allowed):
            gate.admit(1)
        with pytest.raises(Flooding):
            gate.admit(1)
        gate.admit(2)
