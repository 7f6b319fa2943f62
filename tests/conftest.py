import os

import pytest
from hypothesis import HealthCheck, settings

from bot import collector
from bot.demo.club import open_club
from bot.rules.duel.gun_duel.odds import Effort, weigh
from bot.table.dice import fair_dice
from bot.workers.work import Work
from tests.support.copies import validate_every_copy
from tests.support.gateway import Gateway

validate_every_copy()

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", deadline=None, max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


def pytest_collection_finish():
    collector.settle()


@pytest.fixture
async def club(tmp_path, monkeypatch, rough_odds):
    """The real bot behind the mocked gateway, in an empty channel."""
    async with open_club(tmp_path / "umpire.sqlite3", fair_dice.repeatable_seeds(1)) as opened:
        yield Gateway(opened, monkeypatch)


@pytest.fixture
def exact_odds():
    """For a test that reads the figures of ASL's or a firefight's odds."""


@pytest.fixture
def rough_odds(monkeypatch, request):
    """A few paths, samples and games, since odds are the slowest part of a card."""

    def roughly(runs, _effort):
        return weigh(runs, Effort(paths=100, samples=5))

    if "exact_odds" not in request.fixturenames:
        monkeypatch.setattr(Work, "shared", _in_place_of(weigh, roughly))
        monkeypatch.setattr("bot.rules.firefight.odds.forecast.SAMPLES", 20)
    monkeypatch.setattr("bot.rules.firefight.playtest.tally.GAMES", 4)
    monkeypatch.setattr("cogs.firefight.battle.playtest.SLICE", 0)


def _in_place_of(slow, quick, shared=Work.shared):
    async def answer(work, function, *arguments):
        if function is slow:
            return quick(*arguments)
        return await shared(work, function, *arguments)

    return answer
