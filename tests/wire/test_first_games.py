"""A new club's first games: the examples in `/help`, as the client sends them, to a result."""

import itertools
import re

import pytest

from tests.wire.play import Pair

pytestmark = pytest.mark.asyncio(loop_scope="session")


def from_help(pair, topic, last):
    """Play a guide's examples down to the one that starts with `last`, and fight that out.

    The second player adds the second roster unit, and starts the fight.
    """
    guide = yield pair.channel.command(pair.axis, f"/help topic:{topic}" if topic else "/help")
    if "Details" in guide.buttons:
        guide = yield pair.channel.press(pair.axis, guide, "Details")
    examples = re.findall(r"`(/[^`]+)`", guide.text)
    start = next(line for line in examples if line.startswith(last))
    owners = itertools.cycle((pair.axis, pair.allies))
    for line in examples[: examples.index(start)]:
        player = next(owners) if line.startswith("/roster add") else pair.axis
        yield from pair.fight(pair.channel.command(player, line))
    yield from pair.fight(pair.channel.command(pair.allies, start))


@pytest.mark.parametrize(
    ("topic", "last", "fight"),
    [
        ("", "/duel start", r"Gun Duel \d"),
        ("duel", "/duel start", r"Gun Duel \d"),
        ("firefight", "/firefight start", r"Firefight \d"),
        ("crews", "/gun fire", r"Sherman|Rifles"),
    ],
    ids=["overview", "duel", "firefight", "gun crews"],
)
async def test_the_examples_in_help_run_to_a_result(live, topic, last, fight):
    pair = Pair(live.discord)
    await pair.play(from_help(pair, topic, last))
    ending = pair.exchanges[-1].answers[0]
    assert not ending.private
    assert re.search(fight, ending.text), ending
    shown = await pair.channel.say(pair.axis, "/table show")
    assert shown.title == "Nothing is waiting"
    assert f"Last result: {ending.title}" in shown.text
