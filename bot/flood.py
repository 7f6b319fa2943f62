"""Slows down one user who floods the bot, so that every other table stays fast."""

import time
from collections.abc import Callable

from bot.rules.errors import Refusal

BURST = 60
PER_SECOND = 3


class Flooding(Refusal):
    pass


class FloodGate:
    """A leaky bucket for each user, kept as the time at which it will be empty."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._empty_at: dict[int, float] = {}

    def admit(self, user_id: int) -> None:
        now = self._clock()
        empty_at = max(self._empty_at.get(user_id, now), now) + 1 / PER_SECOND
        if empty_at - now > (BURST + 0.5) / PER_SECOND:
            raise Flooding("Slow down: that was too many commands at once. Try again in a moment.")
        self._empty_at[user_id] = empty_at

    def tidy(self) -> None:
        now = self._clock()
        self._empty_at = {user: at for user, at in self._empty_at.items() if at > now}
