"""Numbered migrations. Each runs once, whole or not at all."""

from importlib.resources import files

import aiosqlite

from bot.store.errors import DAMAGED, StorageError


def migrations() -> dict[int, str]:
    folder = files("bot.store") / "migrations"
    scripts = {int(f.name[:4]): f.read_text("utf-8") for f in folder.iterdir()}
    return dict(sorted(scripts.items()))


async def applied_version(connection: aiosqlite.Connection) -> int:
    """The last migration applied. Refuses, without writing, a file that we must not touch."""
    (verdict,), *_ = await connection.execute_fetchall("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise StorageError(DAMAGED)
    rows = await connection.execute_fetchall("SELECT name FROM sqlite_schema WHERE type = 'table'")
    names = {name for (name,) in rows}
    if not names:
        return 0
    if not {"umpire_migrations", "tables"} <= names:
        raise StorageError(
            "The database belongs to another program. Set UMPIRE_DATABASE to another path."
        )
    ((version,),) = await connection.execute_fetchall("SELECT max(number) FROM umpire_migrations")
    if version > max(migrations()):
        raise StorageError("The database was written by a newer Umpire. Upgrade this one.")
    return int(version)


async def migrate(connection: aiosqlite.Connection, applied: int) -> None:
    # The version is a table, not a pragma, so that an SQL dump keeps it.
    for number, script in migrations().items():
        if number > applied:
            await connection.executescript(
                "BEGIN IMMEDIATE;"
                "CREATE TABLE IF NOT EXISTS umpire_migrations (number INTEGER PRIMARY KEY);"
                f"{script}; INSERT INTO umpire_migrations VALUES ({number}); COMMIT;"
            )
