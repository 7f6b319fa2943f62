import asyncio
import os
import signal
import threading
from concurrent.futures import BrokenExecutor

import pytest

from bot import workers


@pytest.mark.parametrize(
    ("users", "refusal"),
    [([1] * workers.PER_USER, "your earlier requests"), (range(2, workers.QUEUE + 2), "too much")],
)
async def test_the_queue_and_each_users_share_are_bounded(users, refusal):
    pool, release = workers.Workers(workers.threads), threading.Event()
    jobs = [asyncio.create_task(pool.run(user, release.wait)) for user in users]
    await asyncio.sleep(0)
    try:
        with pytest.raises(workers.Busy, match=refusal):
            await pool.run(1, abs, -1)
    finally:
        release.set()
    await asyncio.gather(*jobs)
    assert await pool.run(1, abs, -1) == 1
    pool.close()


async def test_a_killed_worker_costs_only_a_job_that_kills_it_again():
    pool = workers.Workers(workers.processes)
    os.kill(await pool.run(1, os.getpid), signal.SIGKILL)
    assert await pool.run(1, abs, -1) == 1
    with pytest.raises(BrokenExecutor):
        await pool.run(1, os._exit, 1)
    assert await pool.run(1, abs, -2) == 2
    pool.close()
