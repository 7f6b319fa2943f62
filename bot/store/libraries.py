"""Queries for a server's libraries."""

import json
import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.store.database import Database


class UnitRow(NamedTuple):
    game: str
    name: str
    army: str
    body: bytes


@dataclass(frozen=True)
class File:
    key: str
    body: str
    units: Sequence[UnitRow]
    source: bytes | None = None
    saved_by: int | None = None
    saved_at: int | None = None

    @cached_property
    def size(self) -> int:
        return len(self.body) + len(self.source or b"") + sum(len(unit.body) for unit in self.units)


class Stored(NamedTuple):
    """A file without its source, and without whoever saved it."""

    file: File
    source_size: int


_AMONG = "guild_id = ? AND key IN (SELECT value FROM json_each(?))"


class Libraries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, guild_id: int) -> list[Stored]:
        """Oldest first. Nothing may write this server's libraries meanwhile."""
        files = await self._database.read(
            "SELECT id, key, body, ifnull(length(source), 0) FROM library_files"
            " WHERE guild_id = ? ORDER BY id",
            guild_id,
        )
        units: dict[int, list[UnitRow]] = {file_id: [] for file_id, *_ in files}
        sql = (
            "SELECT file_id, game, name, army, u.body FROM library_files AS f"
            " JOIN library_units AS u ON file_id = id WHERE guild_id = ? ORDER BY id, position"
        )
        for file_id, *row in await self._database.read(sql, guild_id) if files else ():
            units[file_id].append(UnitRow(*row))
        return [Stored(File(key, body, units[i]), size) for i, key, body, size in files]

    async def sources(self, guild_id: int, keys: Collection[str]) -> dict[str, bytes]:
        sql = f"SELECT key, source FROM library_files WHERE {_AMONG} AND source IS NOT NULL"
        return dict(await self._database.read(sql, guild_id, json.dumps(list(keys))))

    async def saved_by(self, guild_id: int, user_id: int) -> set[str]:
        sql = "SELECT key FROM library_files WHERE guild_id = ? AND saved_by = ?"
        return {key for (key,) in await self._database.read(sql, guild_id, user_id)}

    async def put(self, guild_id: int, files: Sequence[File]) -> None:
        def write(connection: sqlite3.Connection) -> None:
            for file in files:
                ((file_id,),) = connection.execute(
                    "INSERT INTO library_files VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6)"
                    " ON CONFLICT (guild_id, key) DO UPDATE SET body = ?3, source = ?4"
                    " RETURNING id",
                    (guild_id, file.key, file.body, file.source, file.saved_by, file.saved_at),
                ).fetchall()
                connection.execute("DELETE FROM library_units WHERE file_id = ?", (file_id,))
                connection.executemany(
                    "INSERT INTO library_units VALUES (?, ?, ?, ?, ?, ?)",
                    ((file_id, position, *unit) for position, unit in enumerate(file.units)),
                )

        await self._database.transact(write)

    async def remove(self, guild_id: int, keys: Collection[str]) -> None:
        sql, among = f"DELETE FROM library_files WHERE {_AMONG}", json.dumps(list(keys))
        await self._database.transact(lambda connection: connection.execute(sql, (guild_id, among)))

    async def abandoned(self, left_before: float) -> list[int]:
        """The servers that removed the bot before then, and have libraries but no table left."""
        sql = (
            "SELECT DISTINCT guild_id FROM departures JOIN library_files USING (guild_id)"
            " WHERE left_at <= ? AND guild_id NOT IN (SELECT guild_id FROM tables)"
        )
        return [guild_id for (guild_id,) in await self._database.read(sql, left_before)]

    async def erase(self, guild_id: int) -> None:
        sql = "DELETE FROM library_files WHERE guild_id = ?"
        await self._database.transact(lambda connection: connection.execute(sql, (guild_id,)))


_NOBODYS = "UPDATE library_files SET saved_by = NULL, saved_at = NULL"


def forget_player(connection: sqlite3.Connection, guild_id: int, user_id: int | None) -> None:
    connection.execute(f"{_NOBODYS} WHERE guild_id = ? AND saved_by = ?", (guild_id, user_id))


def forget_table(connection: sqlite3.Connection, table_id: int) -> None:
    connection.execute(f"{_NOBODYS} WHERE saved_at = ?", (table_id,))
