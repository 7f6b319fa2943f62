"""Time and memory of reading roster files, as they grow, and of refusing those past the limits."""

import time
import tracemalloc
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.files import exporting
from bot.rules.errors import Invalid
from tests.bench.figure import ABOUT_TEN, Figure
from tests.files.test_limits import PAST
from tests.support import rosters
from tests.support.rosters import BY_KEY, army, gun, models, pick, profile, squad, zipped

SCALES = (1, 10)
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


def _written(each):
    return f"{each.kilobytes:,.0f} kB in {each.milliseconds:,.0f} ms and {each.megabytes:.1f} MB"


def figures():
    rows = []
    for name, costs in growth().items():
        small, large = (costs[scale] for scale in SCALES)
        worst = max(large.milliseconds / small.milliseconds, large.megabytes / small.megabytes)
        work = f"Read {UNITS * SCALES[1]} units from {name}"
        baseline = f"a tenth of them: {_written(small)}"
        target = f"about ten times ({ABOUT_TEN} at most)"
        rows.append(Figure(work, _written(large), baseline, target, worst <= ABOUT_TEN))
    refused = refusals().values()
    slowest = max(each.milliseconds for each in refused)
    measured = f"at most {slowest:,.0f} ms and {max(each.megabytes for each in refused):.0f} MB"
    work = f"Refuse {len(refused)} files, each past a limit"
    return [*rows, Figure(work, measured, "", "under 2 s", slowest < 2000)]
