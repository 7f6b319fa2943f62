"""Slow work (odds, pictures, files) runs off the event loop, in a bounded queue."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple

from bot.rules.errors import Refusal

Args = TypeVarTuple("Args")
R = TypeVar("R")

QUEUE = 48
PER_USER = 4


class Busy(Refusal):
    """The queue, or this user's share of it, is full."""


def processes() -> Executor:
    """For the real bot: work in another process cannot hold up the event loop."""
    return ProcessPoolExecutor(
        max_workers=min(os.cpu_count() or 1, 4),
        mp_context=multiprocessing.get_context("spawn"),
        initializer=_start_worker,
    )


def threads() -> Executor:
    """For the demo and the tests, which start often and have one user at a time."""
    return ThreadPoolExecutor(max_workers=2)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle.
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class Workers:
    def __init__(self, make_executor: Callable[[], Executor]) -> None:
        self._make_executor = make_executor
        self._executor = make_executor()
        self._jobs: Counter[int] = Counter()

    async def run(self, user_id: int, job: Callable[[*Args], R], *args: *Args) -> R:
        if self._jobs[user_id] >= PER_USER:
            raise Busy("I am still working on your earlier requests. Try again in a moment.")
        if self._jobs.total() >= QUEUE:
            raise Busy("I have too much to work out just now. Try again in a moment.")
        self._jobs[user_id] += 1
        try:
            with suppress(BrokenExecutor):  # One dead worker fails every job in the queue.
                return await self._attempt(job, *args)
            return await self._attempt(job, *args)
        finally:
            self._jobs -= Counter({user_id: 1})

    async def _attempt(self, job: Callable[[*Args], R], *args: *Args) -> R:
        executor = self._executor
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, job, *args)
        except BrokenExecutor:  # A worker was killed, for want of memory perhaps.
            if executor is self._executor:
                self._executor = self._make_executor()
            raise

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


@dataclass(frozen=True)
class Work:
    """The workers, on one user's account."""

    workers: Workers
    user_id: int

    async def __call__(self, job: Callable[[*Args], R], *args: *Args) -> R:
        """Run a module-level function on picklable arguments."""
        return await self.workers.run(self.user_id, job, *args)
