import pytest

from tests.support.gateway import height

LINE = "ann: /battle playtest units:Fire Dragons vs Chimera distance:8 turns:1"


async def test_one_card_and_a_chart_give_each_way_and_then_the_button_goes(club):
    said = await club.say(LINE)
    for words in ("Firefights: off → on", "Fire Dragons: close in", "Chimera: stand", "8 games"):
        assert words in said.shown
    assert ("Bar chart" in said, "[Stop]" in said.shown, "so far" in said.shown) == (
        True,
        False,
        False,
    )
    assert all(height(post) <= 20 for post in said.posts)
    assert await club.rolls() == []


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("tactics:hide", "tactic"),
        ("compare:mission", "setting"),
        ("tactics:stand, stand, stand", "each side"),
    ],
)
async def test_what_cannot_be_played_is_refused(club, more, cause):
    said = await club.say(f"{LINE} {more}")
    assert (said.refused, cause in said) == (True, True)
