"""Trouble with the database gets a clear message, and damages nothing."""

import resource
import sqlite3
from contextlib import closing

import pytest

from tests.wire import audit
from tests.wire.channel import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

ROLL = "/roll dice:2d6"


async def assert_refused_then_mended(live, channel, user, refusal, cause):
    assert (refusal.title, refusal.private) == ("Not saved", True)
    assert cause in refusal.text
    await live.processes[0].says(cause)
    assert "Roll 2 " in (await channel.say(user, ROLL)).text
    audit.check(live.database)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_a_full_disk(live, channel, axis):
    await channel.say(axis, ROLL)
    pid = live.processes[0].pid
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        refusal = await channel.say(axis, ROLL)
        assert (await channel.say(axis, "/table dice")).title == "Dice: 1 roll so far"
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)
    await assert_refused_then_mended(live, channel, axis, refusal, "disk is full")


async def test_a_locked_database(live, channel, axis):
    await channel.say(axis, ROLL)
    with closing(sqlite3.connect(live.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        refusal = await channel.say(axis, ROLL)
    await assert_refused_then_mended(live, channel, axis, refusal, "locked by another program")


async def test_a_slow_action_is_deferred_and_then_shown_in_public(live, channel, axis):
    with closing(sqlite3.connect(live.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        # Each waits 1.5 s for the lock, so the last is still waiting when 2 s have passed.
        queue = [await channel.command(axis, ROLL).send() for _ in range(8)]
        await until(lambda: queue[-1].acknowledged_at)
        assert queue[-1].thinking
    card = await queue[-1].answered()
    assert card.title.endswith("on 2D6")
    assert not card.private
    await until(lambda: queue[-1].original.deleted)


async def test_a_second_copy_on_the_same_file(live, channel, axis):
    logins = live.discord.requests["log_in"]
    assert "Another copy of Umpire is using the database" in await live.refusal()
    assert live.discord.requests["log_in"] == logins
    assert (await channel.say(axis, ROLL)).title.endswith("on 2D6")


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        ("INSERT INTO umpire_migrations VALUES (9999)", "written by a newer Umpire"),
        (
            "PRAGMA writable_schema = ON;"
            "UPDATE sqlite_schema SET rootpage = 1 WHERE name = 'documents'",
            "Restore it from a backup",
        ),
    ],
    ids=["newer", "corrupt"],
)
async def test_a_database_it_cannot_use_is_left_as_it_was(live, tmp_path, spoil, advice):
    path = tmp_path / "spoilt.sqlite3"
    with closing(sqlite3.connect(live.database)) as good, closing(sqlite3.connect(path)) as bad:
        good.backup(bad)
        bad.executescript(spoil)
    before = path.read_bytes()
    assert advice in await live.refusal(UMPIRE_DATABASE=path)
    assert path.read_bytes() == before
