"""The latency of [Declare duel], which rolls the shots, against a bot that only replies."""

import asyncio
from statistics import median

from tests.bench.figure import Figure, ms
from tests.bench.rig import BARE, acknowledgement, rig
from tests.wire.channel import Channel, until
from tests.wire.play import Pair

PRESSES, WARM_UP = 200, 20
MOST = 3


async def waiting_press(host):
    """A duel at a new table, up to its first press. Its odds are in, so the workers are idle."""
    duel, card = Pair(host.discord).duel(), None
    while not (exchange := duel.send(card)).pressed:
        card = await exchange.play()
    await until(lambda: "Odds" in card.text)
    return exchange


async def figures():
    async with rig() as host, rig(BARE) as bare:
        await host.start()
        await bare.start()
        ours = [await waiting_press(host) for _ in range(WARM_UP + PRESSES)]
        theirs = [Channel(bare.discord).press(p.user, p.pressed, "Declare duel") for p in ours]
        for pair in zip(ours, theirs, strict=True):
            for press in pair:
                await asyncio.sleep(0.02)
                assert not (await press.play()).private
    ours, theirs = ours[WARM_UP:], theirs[WARM_UP:]
    baseline = median(map(acknowledgement, theirs))
    acknowledged = median(map(acknowledgement, ours))
    shown = median(press.answered_at - press.sent_at for press in ours)
    return [
        Figure(
            f"A duel press, median of {PRESSES}, until {event}",
            f"{ms(seconds)} ({seconds / baseline:.1f} times)",
            f"bare discord.py bot: {ms(baseline)}",
            f"{MOST} times at most",
            seconds <= MOST * baseline,
        )
        for event, seconds in (("acknowledged", acknowledged), ("its result is shown", shown))
    ]
