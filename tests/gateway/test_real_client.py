"""Every example that we print works as Discord's client sends it."""

import re
from itertools import pairwise

import pytest

from bot.demo.club import open_club
from bot.demo.script import parse
from bot.table.dice import fair_dice
from tests.support.client import WAYS
from tests.support.examples import PAGES, ROOT, scripts
from tests.support.gateway import Said

EXAMPLE = re.compile(r"^/\w+(?: \w+)? \w+:.*", re.MULTILINE)
RUNNING_HASH = re.compile(r"\b[0-9a-f]{16}\b")  # It covers the interactions' ids.
TOPICS = [
    "duel",
    "crews",
    "firefight",
    "battle",
    "roster",
    "library",
    "table",
    "play by post",
    "dice",
    "privacy",
]


@pytest.fixture
def play_every_way(tmp_path, monkeypatch, rough_odds):
    """Plays on a fresh server in each way, and insists that the replies are the same."""
    derive = fair_dice.derive
    # Suggestions use up interaction ids, which would change the dice.
    monkeypatch.setattr(fair_dice, "derive", lambda seed, n, _, *dice: derive(seed, n, 0, *dice))
    monkeypatch.chdir(ROOT)

    async def play(game):
        transcripts = []
        for way in WAYS:
            async with open_club(tmp_path / way.__name__, fair_dice.repeatable_seeds(1)) as club:
                heard = []

                async def send(line, club=club, way=way, heard=heard):
                    line = parse(line, quoting=False)
                    heard.append(Said(await club.act_out(await way(club, line)) if line else []))
                    assert "whoever hosts" not in heard[-1]
                    return heard[-1]

                await game(send)
                transcripts.append([RUNNING_HASH.sub("", said) for said in heard])
        assert transcripts[1:] == [transcripts[0]] * (len(WAYS) - 1)

    return play


@pytest.mark.parametrize("script", scripts())
async def test_a_script_is_refused_only_where_it_says_so(play_every_way, script):
    async def game(send):
        for comment, line in pairwise(["", *script]):
            said = await send(line)
            assert said.refused == comment.startswith("# Refused"), f"{line}\n{said}"

    await play_every_way(game)


@pytest.mark.parametrize("topic", ["", *TOPICS])
async def test_a_guides_examples_work_in_order_from_an_empty_channel(play_every_way, topic):
    async def game(send):
        examples = EXAMPLE.findall((await send(f"/help topic:{topic}" if topic else "/help")).full)
        assert examples
        for line in examples:
            said = await send(line)
            assert not said.refused, f"{line}\n{said}"

    await play_every_way(game)


async def test_those_are_all_the_guides(club):
    assert await club.suggest("ann", "help", "topic") == TOPICS


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
async def test_the_commands_in_the_manuals_prose_can_be_sent(club, page):
    club.as_client()
    for line in re.findall(r"`(/\w+(?: \w+)? \w+:[^`…]*)`", page.read_text("utf-8")):
        await club.say(line.replace("\n", " "))  # Raises if the client would not send it.


def test_nothing_teaches_quotes():
    sources = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py"), *ROOT.glob("examples/*.txt")]
    taught = [
        f"{path.name}: {line}"
        for path in (*sources, *PAGES)
        for line in path.read_text("utf-8").splitlines()
        if re.search(r"/[a-z]+ (?:[^`{]* )?[a-z_]+:[\"“]\w", line)
    ]
    assert taught == []
