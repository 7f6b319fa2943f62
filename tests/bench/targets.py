"""The games' and the files' own benchmarks, set against their targets."""

from tests.bench import duel, files, firefight
from tests.bench.figure import Figure, ms

ABOUT_TEN = 15
FORMATS = ("ros", "xlsx")  # `python -m tests.bench.files` takes minutes over them all.


def duel_figures():
    return [
        Figure(
            f"Exact odds of {row['duel']}, {row['options']} options, uncached",
            ms(row["umpire_ms"] / 1000),
            f"icepool: {ms(row['icepool_ms'] / 1000)}",
            f"under {duel.TARGET_MS} ms, and faster",
            row["target_met"],
        )
        for row in duel.measure_all()
    ]


def firefight_figures():
    volley, odds = firefight.volley_against_icepool(), firefight.ten_against_twenty()
    big, growth = firefight.twenty_units(), firefight.ten_times_the_models()
    return [
        Figure(
            "Exact odds of a 20-shot volley",
            f"{ms(volley['umpire_ms'] / 1000)} ({volley['times_as_fast']:.1f} times as fast)",
            f"icepool: {ms(volley['icepool_ms'] / 1000)}",
            "3 times as fast",
            volley["times_as_fast"] >= 3,
        ),
        Figure(
            f"Odds of 10 models against 20, to within {odds['interval_points']:.1f} points",
            f"first figures in {odds['first_figures_s']:.2f} s, all in {odds['finished_s']:.1f} s",
            target="1 s and 5 s",
            met=odds["first_figures_s"] <= 1 and odds["finished_s"] <= 5,
        ),
        Figure(
            "A firefight of 20 units",
            f"{ms(big['on_map_s'])} on the map, {ms(big['off_map_s'])} off it; "
            f"{ms(big['last_press_s'])} for the last press, through the bot",
            target="under 1 s",
            met=max(big.values()) < 1,
        ),
        Figure(
            "Ten times the models in a firefight",
            f"{growth['on_map_ratio']:.1f} times the time on the map, "
            f"{growth['off_map_ratio']:.1f} off it",
            "30 models in 2 units",
            f"about ten times ({ABOUT_TEN} at most)",
            max(growth.values()) <= ABOUT_TEN,
        ),
    ]


def file_figures():
    figures = [_growth(name) for name in FORMATS]
    refusals = files.refusals().values()
    slowest = max(cost.milliseconds for cost in refusals) / 1000
    largest = max(cost.megabytes for cost in refusals)
    work = f"Refusing a file past a limit, the worst of {len(refusals)}"
    return [*figures, Figure(work, f"{ms(slowest)}, {largest:.1f} MB")]


def _growth(name):
    small, large = (files.cost(files.FORMATS[name](files.UNITS * scale)) for scale in (1, 10))
    time, memory = large.milliseconds / small.milliseconds, large.megabytes / small.megabytes
    return Figure(
        f"Reading ten times the units from {name} ({large.kilobytes:,.0f} kB)",
        f"{ms(large.milliseconds / 1000)} ({time:.1f} times), "
        f"{large.megabytes:.1f} MB ({memory:.1f} times)",
        f"{files.UNITS} units: {ms(small.milliseconds / 1000)}, {small.megabytes:.1f} MB",
        f"about ten times ({ABOUT_TEN} at most)",
        max(time, memory) <= ABOUT_TEN,
    )
