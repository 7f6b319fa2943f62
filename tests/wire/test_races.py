"""Many things at once."""

import asyncio

import pytest

from bot import flood
from tests.wire import audit, payloads
from tests.wire.channel import Channel

pytestmark = pytest.mark.asyncio(loop_scope="session")

ROLL = "/roll dice:2d6"


async def all_at_once(exchanges):
    return await asyncio.gather(*(exchange.play() for exchange in exchanges))


async def test_twenty_presses_of_one_button_resolve_it_once(live, channel, axis):
    offer = await channel.say(axis, "/table next")
    cards = await all_at_once(channel.press(axis, offer, "End turn") for _ in range(20))
    assert [card.title for card in cards if card.private] == ["Not done"] * 19
    assert len(audit.log(live.database, channel)) == 1


async def test_a_repeated_interaction_rolls_nothing_again(live, channel, axis):
    exchange = channel.command(axis, ROLL)
    await all_at_once([exchange] * 5)
    await exchange.send()
    assert "Roll 2 " in (await channel.say(axis, ROLL)).text
    assert len(channel.cards) == 2


async def test_a_refused_interaction_that_is_repeated_stays_refused(live, channel, axis):
    """It can no longer be answered, so nobody would see what it did."""
    early = channel.command(axis, "/table answer choice:End turn")
    assert (await early.play()).title == "Not done"
    await channel.say(axis, "/table next")
    await early.send()
    assert "End the player turn?" in (await channel.say(axis, "/table show")).text
    assert not audit.log(live.database, channel)


async def test_simultaneous_commands_in_one_channel_all_apply(live, channel):
    exchanges = [channel.command(payloads.snowflake(), ROLL) for _ in range(40)]
    await all_at_once(exchanges)
    assert len(audit.log(live.database, channel)) == 40
    audit.check(live.database, exchanges)


async def test_a_flood_is_refused_while_other_channels_play_on(live, channel, axis, allies):
    """How fast they play is a benchmark."""
    flooded = [channel.command(axis, ROLL) for _ in range(flood.BURST * 3)]
    other = Channel(live.discord).command(allies, ROLL)
    *cards, others_card = await all_at_once([*flooded, other])
    refusals = [card for card in cards if card.private]
    assert flood.BURST < len(refusals) <= flood.BURST * 2
    assert all("Slow down" in card.text for card in refusals)
    assert len(channel.cards) == len(flooded)
    assert len(audit.log(live.database, channel)) == len(flooded) - len(refusals)
    assert others_card.title.endswith("on 2D6")
