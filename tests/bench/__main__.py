"""`python -m tests.bench [NAME ...]` prints a Markdown table, and exits 1 if a target is missed."""

import argparse
import asyncio
import gc
import inspect
import os
import platform
import sqlite3
import sys
import traceback

import discord

from tests.bench import (
    autocomplete,
    battle,
    duel,
    export,
    files,
    firefight,
    kills,
    libraries,
    load,
    press,
    quiet,
    size,
)
from tests.bench.figure import HEADING, Figure
from tests.bench.stall import crawl

BENCHMARKS = {
    "load": load.mixed,
    "flood": load.flood,
    "quiet": quiet.figures,
    "stall": crawl.figures,
    "press": press.figures,
    "export": export.figures,
    "size": size.figures,
    "autocomplete": autocomplete.figures,
    "libraries": libraries.figures,
    "duel": duel.figures,
    "firefight": firefight.figures,
    "combat": battle.close_combat,
    "playtest": battle.playtest,
    "files": files.figures,
    "kills": kills.figures,
}


def machine():
    return (
        f"{os.cpu_count()} cores, {platform.system()} on {platform.machine()}, "
        f"load average {os.getloadavg()[0]:.1f} at the start; Python {platform.python_version()}, "
        f"discord.py {discord.__version__}, SQLite {sqlite3.sqlite_version}."
    )


def measure(name):
    benchmark = BENCHMARKS[name]
    try:
        if not inspect.iscoroutinefunction(benchmark):
            return benchmark()
        gc.disable()  # This process is the stand-in, and its pauses are not the bot's.
        return asyncio.run(benchmark())
    except Exception as error:
        traceback.print_exc()
        return [Figure(name, f"failed: {type(error).__name__}", met=False)]
    finally:
        gc.enable()
        gc.collect()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; default: all")
    names = parser.parse_args().names or BENCHMARKS
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]}: try {', '.join(BENCHMARKS)}")
    print(machine(), HEADING, sep="\n\n", flush=True)
    missed = False
    for name in names:
        for figure in measure(name):
            print(figure, flush=True)
            missed |= figure.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
