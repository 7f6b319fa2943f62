import pytest

from bot.store.database import Database
from bot.store.store import Store


@pytest.fixture
async def database(tmp_path):
    opened = Database(tmp_path / "umpire.sqlite3")
    await opened.open()
    yield opened
    await opened.close()


@pytest.fixture
def store(database):
    return Store(database)
