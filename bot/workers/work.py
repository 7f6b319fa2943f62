"""What a command, or a card that waits for its odds, sees of the workers."""

import pickle
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Self, TypeVar, TypeVarTuple

from bot.workers.pool import Claim, Workers
from bot.workers.shares import Account

Args = TypeVarTuple("Args")
R = TypeVar("R")

ASKED_AGAIN = "You have asked again, so I am working on that instead."


@dataclass(frozen=True)
class Work:
    """The workers, on one player's account. Once a claim has lapsed, a job raises `Dropped`."""

    workers: Workers
    user_id: int
    guild_id: int = 0
    topic: Hashable = None
    """What the player has asked for, and where."""
    claims: tuple[Claim, ...] = ()
    is_brief: bool = False

    @property
    def _account(self) -> Account:
        return Account(self.guild_id, self.user_id)

    async def __call__(self, job: Callable[[*Args], R], *args: *Args) -> R:
        """Run a module-level function on picklable arguments."""
        result: R = await self.workers.run(self._account, partial(job, *args), self.claims)
        return result

    async def shared(self, job: Callable[[*Args], R], *args: *Args) -> R:
        """The same, for a function that reads nothing but its arguments.

        Its result goes to anyone who gives the very same ones, and so tells them nothing new.
        """
        question = pickle.dumps((job, args))
        result: R = await self.workers.ask(
            self._account, question, self.claims, is_brief=self.is_brief
        )
        return result

    def in_slices(self) -> Self:
        """For shared jobs that each stop within a moment, and so may use every idle worker."""
        return replace(self, is_brief=True)

    def until_asked_again(self) -> Self:
        return self._claiming(self.workers.claim((self.user_id, self.topic), ASKED_AGAIN))

    def for_card(self, message_id: int | None) -> Self:
        """Until that message is answered, or another card takes its place."""
        return self._claiming(self.workers.claim(message_id)) if message_id else self

    def drop_card(self, message_id: int) -> None:
        self.workers.drop(message_id)

    def _claiming(self, claim: Claim) -> Self:
        return replace(self, claims=(*self.claims, claim))
