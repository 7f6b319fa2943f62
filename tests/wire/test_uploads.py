"""Files, both ways. However slow an upload is, the interaction is acknowledged before it."""

import sys
from pathlib import Path

import pytest

from tests.wire.channel import Channel, until
from tests.wire.host import hosting
from tests.wire.stand_in import Fault, standing_in

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHERMAN = "/roster add unit:M4A1 name:Sherman"
VOLLEY = "/firefight volley firer:Veterans target:Shoota Boyz range:8"
PROBE = (sys.executable, Path(__file__).with_name("probe.py"))


async def slowly(exchange):
    """Its answer, when no upload gets through until it has been acknowledged."""
    uplink = exchange.channel.discord.uplink
    uplink.clear()
    await exchange.send()
    await until(lambda: exchange.acknowledged_at)
    uplink.set()
    return await exchange.answered()


def on_show(channel):
    return [m for m in channel.messages if not m.deleted and m.title != "Dice commitment"]


async def test_a_public_file_takes_the_place_of_thinking(channel, axis):
    added = await channel.say(axis, SHERMAN)
    card = await slowly(channel.command(axis, "/table export"))
    assert not card.private
    assert b"Sherman" in b"".join(card.files.values())
    await until(lambda: on_show(channel) == [added, card])


@pytest.mark.parametrize("private", [False, True])
async def test_a_picture_follows_its_acknowledgement(channel, axis, private):
    await channel.say(axis, "/table set setting:cards value:full")
    card = await slowly(channel.command(axis, f"{VOLLEY} private:{private}"))
    assert card.private == private
    await until(lambda: card.has_picture)
    assert card.files["picture.png"].startswith(b"\x89PNG")


async def test_a_card_with_an_account_still_pings_and_can_be_replaced(tmp_path, axis):
    async with standing_in() as discord, hosting(discord, tmp_path, program=PROBE) as host:
        bot = await host.start()
        channel = Channel(discord)
        await channel.say(axis, "/table set setting:cards value:full")
        card = await slowly(channel.command(axis, "/probe"))
        assert card.notified == {axis}
        assert not card.private
        assert b"Every die" in card.files["account.txt"]
        await until(lambda: on_show(channel) == channel.cards)
        assert await slowly(channel.press(axis, card, "Swap")) is card
        assert b"Other dice" in card.files["account.txt"]
        bot.check_output()


async def test_a_private_file_stays_private(channel, axis):
    await channel.say(axis, f"{SHERMAN} hidden:true")
    card = await slowly(channel.command(axis, "/roster export hidden:true"))
    assert card.private
    assert b"Sherman" in b"".join(card.files.values())


async def test_a_failed_upload_is_posted_in_the_channel_and_leaves_no_thinking(live, channel, axis):
    added = await channel.say(axis, SHERMAN)
    live.discord.faults.append(Fault("edit", 400))
    await channel.command(axis, "/table export").send()
    (card,) = await until(lambda: channel.cards[1:])
    assert card.files
    await until(lambda: on_show(channel) == [added, card])


async def test_a_file_that_cannot_be_posted_at_all_is_explained_privately(live, channel, axis):
    added = await channel.say(axis, SHERMAN)
    channel.permissions.attach_files = False
    live.discord.faults.append(Fault("edit", 400))
    await channel.command(axis, "/table export").send()
    (excuse,) = await until(lambda: [m for m in channel.messages if "Attach Files" in m.text])
    assert excuse.private
    await until(lambda: on_show(channel) == [added, excuse])


async def test_a_list_on_someone_elses_message_is_imported(channel, axis):
    await channel.say(axis, SHERMAN)
    files = (await channel.say(axis, "/roster export")).files
    other = channel.thread()
    await other.message_command(axis, "Import this", files).play()
    assert "Sherman" in (await other.say(axis, "/roster list")).text


async def test_an_exported_roster_comes_back_as_an_attachment(channel, axis):
    await channel.say(axis, SHERMAN)
    files = (await channel.say(axis, "/roster export")).files
    other = channel.thread()
    await other.say(axis, f"/roster import file:{next(iter(files))}", files)
    assert "Sherman" in (await other.say(axis, "/roster list")).text


async def test_a_playtest_shows_its_figures_so_far_until_its_player_stops_it(channel, axis, allies):
    await channel.say(axis, SHERMAN)
    line = "/battle playtest units:Guardsmen vs Termagants"
    card = await channel.say(axis, line)
    await until(lambda: "so far" in card.text)
    assert (await channel.press(allies, card, "Stop").play()).title == "Not done"
    assert (await channel.press(axis, card, "Stop").play()).title == "Playtest stopped"
    await until(lambda: "Stop" not in card.choices)

    again = await channel.say(axis, line)
    await until(lambda: "so far" in again.text)
    await channel.press(axis, again, "Stop").play()
    assert ("so far" in card.text, "You have asked again" in card.text) == (True, False)
