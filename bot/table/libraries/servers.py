"""Every server's shelf, the changes to it, and their limits."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot import collector
from bot.rules.errors import Ambiguous, Illegal, quoted
from bot.rules.game import AnyGame
from bot.rules.names import fold, numbered
from bot.rules.unit import Unit
from bot.store import libraries
from bot.store.libraries import File
from bot.table.libraries.documents import SAVED, Stock, Volume
from bot.table.libraries.shelf import Shelf
from bot.table.state.draft import Occasion

MEGABYTE = 1024 * 1024
MOST_UNITS, MOST_FILES, MOST_BYTES = 20_000, 500, 20 * MEGABYTE
"""On one server. The bytes are as stored, which is about a tenth of a catalogue's own size."""
MOST_SAVED, MOST_SAVED_EACH = 2000, 200
"""Saved units have room of their own, so that players cannot crowd out the libraries."""
LARGEST_SAVED = 8 * 1024
CACHED_BYTES = 64 * MEGABYTE
_PER_SHELF, _PER_UNIT = 2000, 900
"""What memory holds besides the stored bytes."""
_MANY_UNITS = 1000

_MAKE_ROOM = "/library list shows what is there, and /library remove makes room."


class Libraries:
    def __init__(self, store: libraries.Libraries, games: Mapping[str, AnyGame]) -> None:
        self.store = store
        self._games = games
        self._shelves: OrderedDict[int, tuple[Shelf, int]] = OrderedDict()
        self._size = 0
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def shelf(self, guild_id: int) -> Shelf:
        """As last committed. It waits only if the shelf is not in memory."""
        if guild_id in self._shelves:
            return await self._shelf(guild_id)
        async with self._lock(guild_id):
            return await self._shelf(guild_id)

    def turn(self, guild_id: int) -> asyncio.Lock:
        """To hold from reading files to storing them, since one may link to another."""
        return self._turns.setdefault(guild_id, asyncio.Lock())

    async def put(self, guild_id: int, files: Sequence[File]) -> Shelf:
        async with self._lock(guild_id):
            check_room(files, await self._shelf(guild_id))
            return await self._changed(guild_id, lambda: self.store.put(guild_id, files))

    async def save(self, occasion: Occasion, game: AnyGame, unit: Unit) -> None:
        guild_id, user_id = occasion.guild_id, occasion.person.user_id
        row = Stock.of(game, unit).row(game, unit.name)
        if len(row.body) > LARGEST_SAVED:
            raise Illegal(f"{unit.name} is too big to save. /roster export keeps it as a file.")
        async with self._lock(guild_id):
            shelf = await self._shelf(guild_id)
            self._check_new(shelf, unit.name)
            if len(await self.store.saved_by(guild_id, user_id)) >= MOST_SAVED_EACH:
                raise Illegal(f"A player may save {MOST_SAVED_EACH} units. {_MAKE_ROOM}")
            if sum(volume.library == SAVED for volume in shelf.volumes) >= MOST_SAVED:
                raise Illegal(f"A server holds {MOST_SAVED:,} saved units. {_MAKE_ROOM}")
            file = Volume(key=f"saved:{fold(unit.name)}", library=SAVED).filed([row])
            file = replace(file, saved_by=user_id, saved_at=occasion.table_id)
            await self._changed(guild_id, lambda: self.store.put(guild_id, [file]))

    def _check_new(self, shelf: Shelf, name: str) -> None:
        games = self._games.values()

        def is_taken(name: str) -> bool:
            is_a_library = any(fold(volume.library) == fold(name) for volume in shelf.volumes)
            return is_a_library or any(shelf.added(g, name) or g.from_library(name) for g in games)

        if is_taken(name) or fold(name) == fold(SAVED):
            other = next(each for each in numbered(f"My {name}", 1) if not is_taken(each))
            problem = f"The library already has {quoted(name, 60)}. Give yours a new name."
            raise Ambiguous("name", problem, other)

    async def remove(self, guild_id: int, keys: Collection[str]) -> None:
        async with self._lock(guild_id):
            await self._changed(guild_id, lambda: self.store.remove(guild_id, keys))

    async def purge(self, left_before: float) -> None:
        for guild_id in await self.store.abandoned(left_before):
            async with self._lock(guild_id):
                self._forget(guild_id)
                await self.store.erase(guild_id)

    def _lock(self, guild_id: int) -> asyncio.Lock:
        return self._locks.setdefault(guild_id, asyncio.Lock())

    async def _changed(self, guild_id: int, write: Callable[[], Awaitable[None]]) -> Shelf:
        """Until the new shelf is ready, tables go on with the old one."""
        try:
            await write()
            return await self._load(guild_id)
        except BaseException:
            self._forget(guild_id)  # Only the database knows how far that got.
            raise

    async def _shelf(self, guild_id: int) -> Shelf:
        if guild_id not in self._shelves:
            return await self._load(guild_id)
        self._shelves.move_to_end(guild_id)
        return self._shelves[guild_id][0]

    async def _load(self, guild_id: int) -> Shelf:
        """For the holder of the server's lock."""
        stored = await self.store.load(guild_id)
        make = partial(Shelf, self._games, stored, self._shelves.get(guild_id, (None,))[0])
        shelf = await asyncio.to_thread(make) if stored else make()
        if len(shelf.items) > _MANY_UNITS:
            collector.set_aside()
        self._forget(guild_id)
        size = _PER_SHELF + _PER_UNIT * len(shelf.items) + sum(each.file.size for each in stored)
        self._shelves[guild_id] = shelf, size
        self._size += size
        while self._size > CACHED_BYTES and len(self._shelves) > 1:
            self._forget(next(iter(self._shelves)))
        return shelf

    def _forget(self, guild_id: int) -> None:
        self._size -= self._shelves.pop(guild_id, (None, 0))[1]


def check_room(files: Sequence[File], shelf: Shelf | None = None) -> None:
    """Those files take the place of any on the shelf with their keys."""
    units, sizes = {file.key: len(file.units) for file in files}, {f.key: f.size for f in files}
    if shelf:
        held = Counter(item.file for item in shelf.items)
        for key in (volume.key for volume in shelf.volumes if volume.library != SAVED):
            units.setdefault(key, held[key])
            sizes.setdefault(key, shelf.sizes[key])
    limits = {
        f"{MOST_FILES} files": len(units) > MOST_FILES,
        f"{MOST_UNITS:,} units": sum(units.values()) > MOST_UNITS,
        f"{MOST_BYTES // MEGABYTE} MB, once packed": sum(sizes.values()) > MOST_BYTES,
    }
    if over := [limit for limit, is_passed in limits.items() if is_passed]:
        raise Illegal(f"A server's libraries hold at most {over[0]}. {_MAKE_ROOM}")
