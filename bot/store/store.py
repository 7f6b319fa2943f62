"""Every query. Documents are opaque text here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bot.store.database import Database
from bot.store.errors import StorageError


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
    entries: Mapping[int, str]


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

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

    async def has_applied(self, interaction_id: int) -> bool:
        sql = "SELECT 1 FROM interactions WHERE id = ?"
        return bool(await self._database.read(sql, interaction_id))

    async def entries(self, table_id: int, first: int, last: int) -> list[str]:
        sql = "SELECT body FROM log WHERE table_id = ? AND number BETWEEN ? AND ? ORDER BY number"
        return [body for (body,) in await self._database.read(sql, table_id, first, last)]

    async def commit(self, commit: Commit) -> None:
        table_id = commit.table_id
        written = [(table_id, k, body) for k, body in commit.documents.items() if body is not None]
        deleted = [(table_id, k) for k, body in commit.documents.items() if body is None]
        entries = [(table_id, number, body) for number, body in commit.entries.items()]
        applied = [(commit.interaction_id, table_id)] if commit.interaction_id else []
        async with self._database.transaction() as connection:
            cursor = await connection.execute(
                "INSERT INTO tables VALUES (?1, ?2, ?3 + 1, ?4, ?5) ON CONFLICT (id) DO UPDATE"
                " SET version = ?3 + 1, remind_at = ?4, body = ?5 WHERE version = ?3",
                (table_id, commit.guild_id, commit.version, commit.remind_at, commit.body),
            )
            if cursor.rowcount != 1:
                raise StorageError("Another program changed this table meanwhile. Try again.")
            for sql, rows in (
                ("INSERT INTO interactions VALUES (?, ?)", applied),
                ("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", written),
                ("DELETE FROM documents WHERE table_id = ? AND key = ?", deleted),
                ("INSERT OR REPLACE INTO log VALUES (?, ?, ?)", entries),
            ):
                if rows:
                    await connection.executemany(sql, rows)

    async def delete(self, table_id: int) -> None:
        async with self._database.transaction() as connection:
            await connection.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    async def due_for_reminder(self, now: float) -> list[int]:
        rows = await self._database.read("SELECT id FROM tables WHERE remind_at <= ?", now)
        return [table_id for (table_id,) in rows]

    async def note_departures(self, present: Collection[int], now: float) -> None:
        """Start the clock for each stored server that the bot is not in; stop it for the rest."""
        stored = {g for (g,) in await self._database.read("SELECT DISTINCT guild_id FROM tables")}
        departed = {g for (g,) in await self._database.read("SELECT guild_id FROM departures")}
        absent = stored.difference(present)
        if absent == departed:
            return
        async with self._database.transaction() as connection:
            await connection.executemany(
                "INSERT OR IGNORE INTO departures VALUES (?, ?)", [(g, now) for g in absent]
            )
            await connection.executemany(
                "DELETE FROM departures WHERE guild_id = ?", [(g,) for g in departed - absent]
            )

    async def abandoned(self, left_before: float) -> list[int]:
        """The tables of servers that removed the bot before then."""
        sql = "SELECT id FROM departures JOIN tables USING (guild_id) WHERE left_at <= ?"
        return [table_id for (table_id,) in await self._database.read(sql, left_before)]

    async def mark(self, name: str) -> str | None:
        rows = await self._database.read("SELECT value FROM marks WHERE name = ?", name)
        return str(rows[0][0]) if rows else None

    async def set_mark(self, name: str, value: str) -> None:
        async with self._database.transaction() as connection:
            await connection.execute("INSERT OR REPLACE INTO marks VALUES (?, ?)", (name, value))
