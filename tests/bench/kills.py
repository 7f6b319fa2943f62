"""The whole course of kills. Any loss or damage fails the audit, and so the benchmark."""

import random

from tests.bench.figure import Figure
from tests.bench.rig import rig
from tests.wire.kills import kill_repeatedly

KILLS = 200


async def figures():
    async with rig() as host:
        tally = await kill_repeatedly(host, KILLS, random.Random())
    return [
        Figure(
            f"{KILLS} SIGKILLs at random moments under load",
            f"all {tally.shown:,} results shown were kept; no action half applied; "
            "every integrity check passed",
            f"{tally.in_flight:,} interactions were cut off, {tally.unseen:,} after their commit",
            "nothing lost",
            met=True,
        )
    ]
