"""The queue for the workers. A player has one at a time, so there is always another for others.

Only a brief job, which is over in a moment, may take a second that nobody else wants.
"""

import asyncio
import hashlib
import pickle
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from bot.rules.errors import Refusal
from bot.workers.answers import Answers, answer
from bot.workers.shares import Account, Shares

WORKERS = 2
LONGEST_JOB = 60.0
"""Seconds, after which its worker is killed. Work that can stop by itself does so far sooner."""
_STOPPING = "Umpire is restarting. Try again in a moment."


class Room(NamedTuple):
    """How many jobs may be waited for."""

    player: int
    server: int
    total: int


QUESTIONS = Room(60, 500, 1000)
FILES = Room(4, 24, 48)
"""For the jobs that are not shared, each of which may hold a file in memory."""


class Busy(Refusal):
    """The workers cannot take a job, or cannot finish it."""


class Dropped(Exception):
    """Nobody wants the result any more. Holds what to tell the player, if anything."""


Claim: TypeAlias = asyncio.Future[str]
"""Pending for as long as a result is wanted, and then why it is not."""


@dataclass(eq=False)
class _Job:
    call: Callable[[], Any]
    digest: bytes | None = None
    """Of its question, if its answer may be shared."""
    started: bool = False
    ended: asyncio.Future[None] = field(default_factory=asyncio.Future)
    result: Any = None
    error: Exception | None = None

    def end(self, result: Any = None, error: Exception | None = None) -> None:
        if not self.ended.done():
            self.result, self.error = result, error
            self.ended.set_result(None)


class _Ticket(NamedTuple):
    """One wait for a job. A job that several wait for runs at the first of their turns."""

    account: Account
    job: _Job
    claims: Sequence[Claim]
    is_brief: bool = False


def _check(claims: Sequence[Claim]) -> None:
    if reasons := [claim.result() for claim in claims if claim.done()]:
        raise Dropped(min(reasons))  # A card that has been replaced must be told nothing.


class Workers:
    def __init__(
        self,
        make_executor: Callable[[], Executor],
        count: int = WORKERS,
        longest_job: float = LONGEST_JOB,
    ) -> None:
        self._make_executor, self._count, self._longest_job = make_executor, count, longest_job
        self._idle: list[Executor] = []
        self._working: set[Executor] = set()
        self._running: dict[_Job, tuple[int, asyncio.Task[None]]] = {}
        """Each with the player whose turn it is."""
        self._tickets: list[_Ticket] = []
        self._shares = Shares()
        self._answers = Answers()
        self._in_flight: WeakValueDictionary[bytes, _Job] = WeakValueDictionary()
        self._claims: WeakValueDictionary[Hashable, Claim] = WeakValueDictionary()
        self._closed = False

    async def run(self, account: Account, call: Callable[[], Any], claims: Sequence[Claim]) -> Any:
        return await self._wait(_Ticket(account, _Job(call), claims))

    async def ask(
        self, account: Account, question: bytes, claims: Sequence[Claim], *, is_brief: bool = False
    ) -> Any:
        """The answer to a pickled function and its arguments, worked out once for all who ask."""
        _check(claims)
        digest = hashlib.sha256(question).digest()
        if (answered := self._answers.get(digest)) is None:
            job = self._in_flight.setdefault(digest, _Job(partial(answer, question), digest))
            answered = await self._wait(_Ticket(account, job, claims, is_brief))
        return pickle.loads(answered)

    def claim(self, key: Hashable, why: str = "") -> Claim:
        """A claim that takes the place of any other with this key, and tells that one why."""
        self.drop(key, why)
        claim = self._claims[key] = asyncio.get_running_loop().create_future()
        return claim

    def drop(self, key: Hashable, why: str = "") -> None:
        if claim := self._claims.pop(key, None):
            claim.set_result(why)

    def close(self) -> None:
        """Kill the workers, and tell whoever waits for them."""
        self._closed = True
        for ticket in self._tickets:
            ticket.job.end(error=Busy(_STOPPING))
        for executor in (*self._idle, *self._working):
            executor.shutdown(wait=False)

    async def _wait(self, ticket: _Ticket) -> Any:
        self._admit(ticket.account, shared=bool(ticket.job.digest))
        self._tickets.append(ticket)
        try:
            self._start_next()
            awaited: list[asyncio.Future[Any]] = [ticket.job.ended, *ticket.claims]
            await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._tickets.remove(ticket)
        _check(ticket.claims)
        if ticket.job.error:
            raise ticket.job.error
        return ticket.job.result

    def _wanted(self) -> list[_Ticket]:
        return [each for each in self._tickets if not any(claim.done() for claim in each.claims)]

    def _admit(self, account: Account, *, shared: bool) -> None:
        if self._closed:
            raise Busy(_STOPPING)
        room = QUESTIONS if shared else FILES
        waiting = [each.account for each in self._wanted() if bool(each.job.digest) == shared]
        if sum(other.player == account.player for other in waiting) >= room.player:
            raise Busy("I am still working on your earlier requests. Try again in a moment.")
        from_server = sum(other.server == account.server for other in waiting)
        if from_server >= room.server or len(waiting) >= room.total:
            raise Busy("I have too much to work out just now. Try again in a moment.")

    def _start_next(self) -> None:
        while len(self._running) < self._count and not self._closed:
            busy = {player for player, _ in self._running.values()}
            waiting = [ticket for ticket in self._wanted() if not ticket.job.started]
            ready = [ticket for ticket in waiting if ticket.account.player not in busy]
            ready = ready or [ticket for ticket in waiting if ticket.is_brief]
            if not ready:
                return
            account, job, *_ = min(ready, key=lambda ticket: self._shares.rank(ticket.account))
            job.started = True
            self._running[job] = account.player, asyncio.create_task(self._take_turn(account, job))

    async def _take_turn(self, account: Account, job: _Job) -> None:
        began = time.monotonic()
        try:
            job.end(await self._persist(job))
            if job.digest and not job.error:
                self._answers.keep(job.digest, job.result)
        except Exception as error:
            job.end(error=error)
        now = time.monotonic()
        self._shares.charge(account, now - began, now)
        self._in_flight.pop(job.digest or b"", None)
        del self._running[job]
        self._start_next()

    async def _persist(self, job: _Job) -> Any:
        with suppress(BrokenExecutor):  # A worker was killed, for want of memory perhaps.
            return await self._attempt(job, self._idle.pop() if self._idle else None)
        return await self._attempt(job, None)

    async def _attempt(self, job: _Job, executor: Executor | None) -> Any:
        if self._closed:
            raise Busy(_STOPPING)
        executor = executor or self._make_executor()
        self._working.add(executor)
        result = asyncio.get_running_loop().run_in_executor(executor, job.call)
        try:
            await asyncio.wait([result], timeout=self._longest_job)
        finally:
            self._working.remove(executor)
            if result.cancel() or isinstance(result.exception(), BrokenExecutor):
                executor.shutdown(wait=False)
            else:
                self._idle.append(executor)
        if result.cancelled():
            raise Busy(
                f"That took over {self._longest_job:g} s to work out. Try something smaller."
            )
        return result.result()
