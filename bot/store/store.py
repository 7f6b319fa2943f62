"""The queries for tables. Documents are opaque text here."""

import sqlite3
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from bot.store import libraries, logs, posts
from bot.store.database import Database
from bot.store.errors import Repeated, StorageError

DISCORD_EPOCH = 1_420_070_400


@dataclass(frozen=True)
class StoredTable:
    version: int
    body: str
    documents: Mapping[str, str]


@dataclass(frozen=True)
class Commit:
    """All that one action changes."""

    table_id: int
    guild_id: int
    interaction_id: int | None
    version: int
    """The version that was read; 0 for a new table."""
    body: str
    remind_at: float | None
    documents: Mapping[str, str | None]
    """None deletes."""
    entries: Sequence[logs.Row]
    keepsakes: Sequence[posts.Keepsake] = ()
    forgets: bool = False
    """Whether a player has asked to be forgotten."""
    user_id: int | None = None
    """Who acted."""


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.posts = posts.Posts(database)
        self.libraries = libraries.Libraries(database)

    async def load(self, table_id: int) -> StoredTable | None:
        # One statement, so one snapshot.
        rows = await self._database.read(
            "SELECT NULL, body, version FROM tables WHERE id = ?1"
            " UNION ALL SELECT key, body, NULL FROM documents WHERE table_id = ?1",
            table_id,
        )
        if not rows:
            return None
        (_, body, version), *documents = rows
        return StoredTable(version, body, {key: text for key, text, _ in documents})

    def logs(self, table_id: int) -> logs.Logs:
        return logs.Logs(self._database, table_id)

    async def commit(self, commit: Commit) -> None:
        await self._database.transact(partial(_apply, commit))

    async def delete(self, table_id: int) -> None:
        def erase(connection: sqlite3.Connection) -> None:
            connection.execute("DELETE FROM tables WHERE id = ?", (table_id,))
            connection.execute("DELETE FROM keepsakes WHERE table_id = ?", (table_id,))
            libraries.forget_table(connection, table_id)

        await self._database.transact(erase)

    async def due_for_reminder(self, now: float) -> list[int]:
        rows = await self._database.read("SELECT id FROM tables WHERE remind_at <= ?", now)
        return [table_id for (table_id,) in rows]

    async def note_departures(self, present: Collection[int], now: float) -> None:
        """Start the clock for each stored server that the bot is not in; stop it for the rest."""
        sql = "SELECT guild_id FROM tables UNION SELECT guild_id FROM library_files"
        stored = {g for (g,) in await self._database.read(sql)}
        departed = {g for (g,) in await self._database.read("SELECT guild_id FROM departures")}
        absent = stored.difference(present)
        if absent == departed:
            return

        def update(connection: sqlite3.Connection) -> None:
            left, back = [(g, now) for g in absent], [(g,) for g in departed - absent]
            connection.executemany("INSERT OR IGNORE INTO departures VALUES (?, ?)", left)
            connection.executemany("DELETE FROM departures WHERE guild_id = ?", back)

        await self._database.transact(update)

    async def abandoned(self, left_before: float) -> list[int]:
        """The tables of servers that removed the bot before then."""
        sql = "SELECT id FROM departures JOIN tables USING (guild_id) WHERE left_at <= ?"
        return [table_id for (table_id,) in await self._database.read(sql, left_before)]

    async def played_since(self, table_id: int, time: float) -> bool:
        """An interaction's id begins with the millisecond in which Discord made it."""
        sql = "SELECT 1 FROM interactions WHERE table_id = ? AND id >> 22 > ? LIMIT 1"
        return bool(await self._database.read(sql, table_id, (time - DISCORD_EPOCH) * 1000))

    async def mark(self, name: str) -> str | None:
        rows = await self._database.read("SELECT value FROM marks WHERE name = ?", name)
        return str(rows[0][0]) if rows else None

    async def set_mark(self, name: str, value: str) -> None:
        await self._write("INSERT OR REPLACE INTO marks VALUES (?, ?)", name, value)

    async def _write(self, sql: str, *parameters: object) -> None:
        await self._database.transact(lambda connection: connection.execute(sql, parameters))


def _apply(commit: Commit, connection: sqlite3.Connection) -> None:
    table_id = commit.table_id
    cursor = connection.execute(
        "INSERT INTO tables VALUES (?1, ?2, ?3 + 1, ?4, ?5) ON CONFLICT (id) DO UPDATE"
        " SET version = ?3 + 1, remind_at = ?4, body = ?5 WHERE version = ?3",
        (table_id, commit.guild_id, commit.version, commit.remind_at, commit.body),
    )
    if cursor.rowcount != 1:
        raise StorageError("Another program changed this table meanwhile. Try again.")
    if commit.interaction_id:
        sql = "INSERT OR IGNORE INTO interactions VALUES (?, ?)"
        if not connection.execute(sql, (commit.interaction_id, table_id)).rowcount:
            raise Repeated
    written = [(table_id, k, body) for k, body in commit.documents.items() if body is not None]
    deleted = [(table_id, k) for k, body in commit.documents.items() if body is None]
    connection.executemany("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", written)
    connection.executemany("DELETE FROM documents WHERE table_id = ? AND key = ?", deleted)
    logs.write(connection, table_id, commit.entries)
    if commit.forgets:
        posts.scrub(connection, table_id)
        libraries.forget_player(connection, commit.guild_id, commit.user_id)
    posts.keep(connection, commit.keepsakes)
