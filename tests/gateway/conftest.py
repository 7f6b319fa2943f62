import pytest


@pytest.fixture
async def tanks(club):
    """Two players with a tank each."""
    await club.say("""
        allies: /roster add unit:M4A1 name:Sherman
        axis: /roster add unit:"Panther G" name:Panther
    """)
    return club
