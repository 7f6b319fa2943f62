"""Time and memory of reading roster files, as they grow, and of refusing those past the limits.

uv run python -m tests.bench.files
"""

import time
import tracemalloc
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.files import exporting
from bot.rules.errors import Invalid
from tests.files.test_limits import PAST
from tests.support import rosters
from tests.support.rosters import BY_KEY, army, gun, models, pick, profile, squad, zipped

SCALES = (1, 2, 5, 10)
UNITS = 45
"""At scale 1 the XML is about 550 kB, as is the largest real list that we have seen."""


class Cost(NamedTuple):
    kilobytes: float
    milliseconds: float
    """Of processor time, the best of three."""
    megabytes: float
    """The most that Python had allocated at once."""


def _army_list(units, version):
    notes = [
        pick(f"Kit {n}", profile("Kit", "Wargear Item", "Text", "Words. " * 70)) for n in range(14)
    ]
    wardens = models(9, "Warden", gun("Rifle", number=9))
    squads = (squad(f"Watch {n}", wardens, models(1, "Sergeant"), *notes) for n in range(units))
    return army(*squads, version=version)


def _export(units, format):
    example = exporting.example(BY_KEY["firefight"])
    return exporting.write([example.but(name=f"Watch {n}") for n in range(units)], BY_KEY, format)


FORMATS = {
    "ros": partial(_army_list, version="2.03"),
    "rosz": lambda units: zipped({"list.ros": _army_list(units, "2.03")}),
    "New Recruit JSON": partial(_army_list, version="json"),
    **{format: partial(_export, format=format) for format in ("csv", "xlsx", "json")},
}


def _read(data):
    with suppress(Invalid):
        rosters.read(data)


def cost(data):
    times = []
    for _ in range(3):
        start = time.process_time()
        _read(data)
        times.append(time.process_time() - start)
    tracemalloc.start()
    _read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Cost(len(data) / 1e3, min(times) * 1e3, peak / 1e6)


def growth():
    """For each format, the cost at each scale."""
    costs = {}
    for name, make in FORMATS.items():
        files = {scale: make(UNITS * scale) for scale in SCALES}
        assert len(rosters.units(files[SCALES[-1]])) == UNITS * SCALES[-1]
        costs[name] = {scale: cost(data) for scale, data in files.items()}
    return costs


def refusals():
    """For each limit, the cost of refusing a file that is past it."""
    return {limit: cost(make()) for limit, make in PAST.items()}


def _show(name, each):
    print(f"{name:36}{each.kilobytes:9.0f} kB{each.milliseconds:8.0f} ms{each.megabytes:8.1f} MB")


if __name__ == "__main__":
    for name, costs in growth().items():
        for scale, each in costs.items():
            _show(f"{name} x{scale}", each)
    for name, each in refusals().items():
        _show(f"refused: {name}", each)
