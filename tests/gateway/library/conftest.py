import pytest

from tests.support import catalogues


@pytest.fixture
def file(tmp_path):
    """Writes a file, and gives the option that uploads it."""

    def option(name, data):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return f'file:"{tmp_path / name}"'

    return option


@pytest.fixture
async def managed(club):
    await club.say("!manager boss")
    return club


@pytest.fixture
async def watch(managed, file):
    """A server with a game system and a catalogue."""
    said = await managed.say(f"""
        boss: /library add {file("far.gst", catalogues.SYSTEM)}
        boss: /library add {file("watch.cat", catalogues.WATCH)}
    """)
    assert not said.refused
    return managed
