"""How long a tank duel's exact odds take, for every option, with nothing cached.

uv run python -m tests.bench.duel
"""

from statistics import median
from time import process_time

from bot.rules.duel.odds import courses, weigh
from bot.rules.duel.standoff import choices
from tests.rules.duel import with_icepool
from tests.rules.duel.situations import duel, side

TARGET_MS = 100
_SHERMAN = side("M4A1", crew="CE")
DUELS = {
    "Example 4": (
        duel(_SHERMAN, side("Panther G", facing="rear", turn=2), 2),
        with_icepool.example_4,
    ),
    "Example 5": (
        duel(_SHERMAN, side("Panther G", facing="side", turn=1, crew="CE"), 2),
        with_icepool.example_5,
    ),
    "Example 6": (
        duel(_SHERMAN, side("Panther G", facing="side", turn=1, crew="CE", acquired=-1), 2),
        with_icepool.example_6,
    ),
    "M4A3(76)W against PzKpfw IVH": (
        duel(side("M4A3(76)W", crew="CE"), side("PzKpfw IVH", facing="side", turn=1), 3),
        with_icepool.sherman_76_and_panzer_iv,
    ),
}


def every_option(situation):
    """As `/duel check` does it, from the situation to the figures."""
    options = courses(choices(situation))
    weighed = weigh([course.run for course in options])
    return {course[:4]: odds.chances for course, odds in zip(options, weighed, strict=True)}


def _timed(work, *args):
    start = process_time()
    result = work(*args)
    return result, 1000 * (process_time() - start)


def measure(name, runs=15):
    """Median processor time for Umpire and for icepool, which take turns and must agree."""
    situation, by_icepool = DUELS[name]
    ours, theirs = [], []
    for _ in range(runs):
        figures, milliseconds = _timed(every_option, situation)
        ours.append(milliseconds)
        with_icepool.forget()
        expected, milliseconds = _timed(by_icepool)
        theirs.append(milliseconds)
        assert figures == expected, name
    return {
        "duel": name,
        "options": len(figures),
        "umpire_ms": median(ours),
        "icepool_ms": median(theirs),
        "target_met": median(ours) < min(TARGET_MS, median(theirs)),
    }


def measure_all(runs=15):
    return [measure(name, runs) for name in DUELS]


if __name__ == "__main__":
    for row in measure_all():
        print(
            "{duel}: {options} options, {umpire_ms:.1f} ms; icepool {icepool_ms:.1f} ms; "
            "target met: {target_met}".format(**row)
        )
