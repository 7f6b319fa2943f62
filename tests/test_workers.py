import asyncio
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor

import pytest

from bot.workers import Busy, Dropped, Work, Workers, pool, processes, threads
from bot.workers.answers import Answers
from bot.workers.shares import HALF_LIFE, Account, Shares

done = []


def noted(name):
    done.append(name)
    return [name]


class Held:
    """Workers, of which player 1 of server 1 holds one until `finish`."""

    def __init__(self, count):
        done.clear()
        self.workers, self._release, self._tasks = Workers(threads, count), threading.Event(), []

    def work(self, player, server=1, topic="odds"):
        return Work(self.workers, player, server, topic)

    async def queue(self, job):
        self._tasks.append(asyncio.create_task(job))
        await asyncio.sleep(0)
        return self._tasks[-1]

    async def __aenter__(self):
        await self.queue(self.work(1)(self._release.wait))
        return self

    async def finish(self):
        self._release.set()
        return (await asyncio.gather(*self._tasks, return_exceptions=True))[1:]

    async def __aexit__(self, *_):
        await self.finish()
        self.workers.close()


@pytest.mark.parametrize(
    ("accounts", "refusal"),
    [
        ([(1, 2)], "your earlier requests"),
        ([(2, 1), (3, 1)], "too much"),
        ([(2, 2), (3, 3), (4, 4)], "too much"),
    ],
    ids=["player", "server", "all"],
)
async def test_the_queue_and_each_share_of_it_are_bounded(monkeypatch, accounts, refusal):
    monkeypatch.setattr(pool, "FILES", pool.Room(player=2, server=3, total=4))
    async with Held(1) as held:
        for account in accounts:
            await held.queue(held.work(*account)(abs, -1))
        with pytest.raises(Busy, match=refusal):
            await held.work(1)(abs, -1)
        await held.queue(held.work(1).shared(abs, -2))  # Questions have room of their own.
        assert await held.finish() == [1] * len(accounts) + [2]
        assert await held.work(1)(abs, -1) == 1


async def test_one_player_never_holds_every_worker():
    async with Held(2) as held:
        await held.queue(held.work(1)(noted, "greedy"))
        await held.work(2)(noted, "quiet")
        assert done == ["quiet"]


async def test_a_brief_job_takes_an_idle_worker_but_goes_after_other_players():
    async with Held(2) as held:
        assert await held.work(1).in_slices().shared(noted, "idle") == ["idle"]
        for player, name in ((2, "first"), (1, "slice"), (3, "other")):
            await held.queue(held.work(player).in_slices().shared(noted, name))
        while len(done) < 4:  # noqa: ASYNC110
            await asyncio.sleep(0.001)
        assert done == ["idle", "first", "other", "slice"]


async def test_turns_go_by_server_and_then_by_player():
    async with Held(1) as held:
        await held.queue(held.work(1)(noted, "the same player"))
        await held.queue(held.work(2)(noted, "the same server"))
        await held.queue(held.work(3, server=2)(noted, "another server"))
    assert done == ["another server", "the same server", "the same player"]


def test_time_had_long_ago_counts_for_less():
    shares, early, late = Shares(), Account(1, 1), Account(2, 2)
    shares.charge(early, 8, now=100)
    shares.charge(late, 3, now=100 + 2 * HALF_LIFE)
    assert (shares.rank(early), shares.rank(late)) == ((2, 2), (3, 3))


async def test_a_job_that_nobody_waits_for_never_runs():
    async with Held(1) as held:
        work = held.work(2)
        (await held.queue(work(noted, "cancelled"))).cancel()
        await held.queue(work.for_card(10)(noted, "answered"))
        await held.queue(work.for_card(11)(noted, "replaced"))
        await held.queue(work.until_asked_again()(noted, "asked again"))
        await held.queue(held.work(2, topic="map").until_asked_again()(noted, "another topic"))
        await held.queue(held.work(3).until_asked_again()(noted, "another player"))
        work.drop_card(10)
        await held.queue(work.until_asked_again().for_card(11)(noted, "latest"))
        _, answered, replaced, again, *_ = await held.finish()
    assert sorted(done) == ["another player", "another topic", "latest"]
    assert [type(each) for each in (answered, replaced, again)] == [Dropped] * 3
    assert str(answered) == str(replaced) == ""
    assert "asked again" in str(again)


async def test_a_replaced_card_is_not_given_even_a_known_answer():
    async with Held(2) as held:
        work = held.work(2).until_asked_again().for_card(10)
        await work.shared(noted, "odds")
        held.work(2).until_asked_again().for_card(10)
        with pytest.raises(Dropped, match=r"^$"):
            await work.shared(noted, "odds")


async def test_one_question_is_worked_out_once_though_its_first_asker_leaves():
    async with Held(1) as held:
        await held.queue(held.work(2).for_card(10).shared(noted, "odds"))
        for player in (3, 4):
            await held.queue(held.work(player).shared(noted, "odds"))
        held.work(2).drop_card(10)
        _, first, second = await held.finish()
        first.append("scribbled on")
        assert second == await held.work(5, server=2).shared(noted, "odds") == ["odds"]
        assert await held.work(5).shared(noted, "other odds") == ["other odds"]
    assert done == ["odds", "other odds"]


def test_the_answers_least_recently_asked_for_make_room():
    answers = Answers(room=25_000)
    answers.keep(b"a", bytes(10_000))
    answers.keep(b"b", bytes(10_000))
    answers.get(b"a")
    answers.keep(b"c", bytes(10_000))
    assert [key for key in (b"a", b"b", b"c") if answers.get(key)] == [b"a", b"c"]


async def test_a_killed_worker_costs_only_a_job_that_kills_it_again():
    work = Work(Workers(processes), 1)
    os.kill(await work(os.getpid), signal.SIGKILL)
    assert await work(abs, -1) == 1
    with pytest.raises(ValueError, match="invalid literal"):
        await work.shared(int, "one")
    with pytest.raises(BrokenExecutor):
        await work(os._exit, 1)
    assert await work(abs, -2) == 2
    work.workers.close()


async def test_a_job_past_the_time_limit_is_killed():
    worker = processes()
    with pytest.raises(Busy, match=r"over 0\.1 s"):
        await Work(Workers(lambda: worker, longest_job=0.1), 1)(time.sleep, 3600)
    assert worker.process.wait(60) == -signal.SIGKILL


async def test_closing_kills_a_job_and_tells_whoever_waits():
    worker = processes()
    work = Work(Workers(lambda: worker), 1)
    job = asyncio.create_task(work(time.sleep, 3600))
    await asyncio.sleep(0.01)
    work.workers.close()
    for waiting in (job, work(abs, -1)):
        with pytest.raises(Busy, match="restarting"):
            await waiting
    assert worker.process.wait(60) == -signal.SIGKILL


def test_odds_and_maps_need_no_discord_library_in_a_worker():
    jobs = "cards.sampling", "cards.volley", "pictures.map_picture"
    imports = ", ".join(f"cogs.firefight.{module}" for module in jobs)
    code = f"import sys, {imports}; print('discord' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
