"""Every card of every example fits a phone's screen, and no question is cut short."""

import pytest

from tests.support.examples import ROOT, scripts
from tests.support.gateway import height

DICE = {"gun-crews.md: A first game": "6 2 5 5 9 3"}
"""For a lesson whose later lines depend on its rolls."""


@pytest.mark.parametrize("script", scripts())
async def test_every_card_is_at_most_20_lines_at_42_columns(club, monkeypatch, request, script):
    if dice := DICE.get(request.node.callspec.id):
        club.load_dice(dice)
    monkeypatch.chdir(ROOT)
    for line in script:
        for post in await club.play(line):
            assert post.is_form or height(post) <= 20, f"{line}\n{post.as_shown()}"
            if post.text.startswith("@"):  # Nobody confirms what they cannot see.
                assert "More" not in post.buttons, f"{line}\n{post.as_shown()}"
