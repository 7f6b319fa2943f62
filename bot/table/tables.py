"""All the tables: one action at a time at each, committed before anyone is told."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from functools import partial
from weakref import WeakValueDictionary

from bot import collector
from bot.rules.game import AnyGame
from bot.store.store import Commit, Store, StoredTable
from bot.table.dice.fair_dice import Seeds
from bot.table.libraries.servers import Libraries
from bot.table.libraries.shelf import Shelf
from bot.table.rights import with_seats
from bot.table.state import reminders
from bot.table.state.documents import DOCUMENT, Header, OpenProcedure, Period
from bot.table.state.draft import Occasion, State
from bot.table.table import Table

CACHED_TEXT = 12_000_000
"""About 1,000 tables in the middle of their games, or six of the largest."""
LARGE_TEXT, MANY_DOCUMENTS = 50_000, 30
"""Past these, reading or writing a table is done on a thread."""
HUGE_TEXT = 250_000
"""Past this, the cycle collector would take too long over a table."""
GRACE = timedelta(days=30)


class Tables:
    def __init__(self, store: Store, games: Iterable[AnyGame], seeds: Seeds) -> None:
        self.games = {game.key: game for game in games}
        self._store = store
        self._seeds = seeds
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._cache = _Cache()
        self.libraries = Libraries(store.libraries, self.games)

    async def look(self, occasion: Occasion) -> Table:
        """A table as last committed, without waiting. Changes to it are not kept."""
        table_id, shelf = occasion.table_id, await self.libraries.shelf(occasion.guild_id)
        lock = self._lock(table_id)
        if lock.locked():  # What is read now may be overtaken, so it must not reach the cache.
            state = self._cache.get(table_id)
            if state is None and (stored := await self._store.load(table_id)):
                state = await self._parse(stored)
        else:
            async with lock:
                state = await self._state(table_id)
        return self._table(occasion, state or _empty(seed=""), shelf)

    def _table(self, occasion: Occasion, state: State, shelf: Shelf) -> Table:
        logs = self._store.logs(occasion.table_id)
        return Table(state, occasion, self.games, self._seeds, logs, shelf)

    @asynccontextmanager
    async def act(self, occasion: Occasion) -> AsyncIterator[Table]:
        """Hold a table for one action, and commit it if the block succeeds."""
        async with self._lock(occasion.table_id):
            state = await self._state(occasion.table_id) or _empty(self._seeds())
            table = self._table(occasion, state, await self.libraries.shelf(occasion.guild_id))
            yield table
            if table.erased:
                await self._delete(occasion.table_id)
            elif table.has_changed:
                after = State(table.base.version + 1, table.header, table.documents)
                await self._commit(occasion.table_id, after, table.changed(), table)

    async def take_reminders(self, now: datetime) -> list[tuple[int, Header, reminders.Reminder]]:
        """The reminders that are due, by table. Each is counted as sent, so none is sent twice."""
        taken = []
        for table_id in await self._store.due_for_reminder(now.timestamp()):
            async with self._lock(table_id):
                if (state := await self._state(table_id)) is None:
                    continue
                documents = dict(state.documents)
                due = [r for r in reminders.schedule(state.header, documents) if r.due <= now]
                for reminder in due:
                    record = documents[reminder.record.key]
                    assert isinstance(record, OpenProcedure)
                    documents[record.key] = reminders.sent(record, reminder.seat, now)
                after = State(state.version + 1, state.header, documents)
                await self._commit(table_id, after, [reminder.record.key for reminder in due])
                taken += [(table_id, state.header, reminder) for reminder in due]
        return taken

    async def purge(self, present: Iterable[int], now: datetime) -> None:
        """Delete the tables that have been both without the bot and unplayed for `GRACE`.

        One that was begun through a user install is played in a server that never had the bot.
        A server's libraries go with the last of its tables.
        """
        cutoff = (now - GRACE).timestamp()
        await self._store.posts.expire(now.timestamp())
        await self._store.note_departures(set(present), now.timestamp())
        for table_id in await self._store.abandoned(cutoff):
            async with self._lock(table_id):
                if not await self._store.played_since(table_id, cutoff):
                    await self._delete(table_id)
        await self.libraries.purge(cutoff)

    def _lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _state(self, table_id: int) -> State | None:
        """For the holder of the table's lock."""
        state = self._cache.get(table_id)
        if state is None and (stored := await self._store.load(table_id)):
            state = await self._parse(stored)
            self._cache.put(table_id, state, stored.documents)
        return state

    async def _parse(self, stored: StoredTable) -> State:
        size = sum(map(len, stored.documents.values()))
        if size <= LARGE_TEXT:
            return self._parsed(stored)
        state = await asyncio.to_thread(self._parsed, stored)
        if size > HUGE_TEXT:
            collector.set_aside()
        return state

    def _parsed(self, stored: StoredTable) -> State:
        documents = {
            key: DOCUMENT.validate_json(body, context=self.games)
            for key, body in stored.documents.items()
        }
        return with_seats(State(stored.version, Header.model_validate_json(stored.body), documents))

    async def _commit(
        self, table_id: int, state: State, changed: Sequence[str], table: Table | None = None
    ) -> None:
        written = partial(_as_commit, table_id, state, changed, table)
        commit = await asyncio.to_thread(written) if len(changed) > MANY_DOCUMENTS else written()
        try:
            await self._store.commit(commit)
        except BaseException:
            self._cache.forget(table_id)  # Only the database knows how far that got.
            raise
        self._cache.put(table_id, state, commit.documents)

    async def _delete(self, table_id: int) -> None:
        try:
            await self._store.delete(table_id)
        finally:
            self._cache.forget(table_id)


def _as_commit(table_id: int, state: State, changed: Sequence[str], table: Table | None) -> Commit:
    due = (r.due.timestamp() for r in reminders.schedule(state.header, state.documents))
    documents = {key: state.documents.get(key) for key in changed}
    return Commit(
        table_id=table_id,
        guild_id=table.occasion.guild_id if table else 0,  # Read only for a new table.
        interaction_id=table.occasion.interaction_id if table else None,
        version=state.version - 1,
        body=state.header.model_dump_json(),
        remind_at=min(due, default=None),
        documents={key: d.model_dump_json() if d else None for key, d in documents.items()},
        entries=table.log.rows() if table else [],
        keepsakes=table.keepsakes if table else (),
        forgets=bool(table and table.forgets),
        user_id=table.occasion.person.user_id if table else None,
    )


def _empty(seed: str) -> State:
    return State(0, Header(periods=(Period(first_roll=1, seed=seed),), has_seats=True))


class _Cache:
    """The tables in recent use, already validated. One process owns the file, so they stay true."""

    HEADER = 2000
    """What a table weighs besides its documents."""

    def __init__(self) -> None:
        self._kept: OrderedDict[int, tuple[State, dict[str, int]]] = OrderedDict()
        self._size = 0

    def get(self, table_id: int) -> State | None:
        if table_id not in self._kept:
            return None
        self._kept.move_to_end(table_id)
        return self._kept[table_id][0]

    def put(self, table_id: int, state: State, texts: Mapping[str, str | None]) -> None:
        """`texts` are of the documents that have just been read or written."""
        sizes = self.forget(table_id) | {key: len(text or "") for key, text in texts.items()}
        if sizes.keys() >= state.documents.keys():  # Otherwise it was crowded out meanwhile.
            sizes = {key: sizes[key] for key in state.documents}
            self._kept[table_id] = state, sizes
            self._size += self.HEADER + sum(sizes.values())
        while self._size > CACHED_TEXT and len(self._kept) > 1:
            self.forget(next(iter(self._kept)))

    def forget(self, table_id: int) -> dict[str, int]:
        """Returns the sizes of its documents."""
        if table_id not in self._kept:
            return {}
        _, sizes = self._kept.pop(table_id)
        self._size -= self.HEADER + sum(sizes.values())
        return sizes
