"""`python -m tests.study` makes the tables and charts of docs/playtest.md again."""

import re

from cogs.firefight.pictures import bars
from cogs.firefight.pictures.canvas import AMBER, NAVY
from tests.study import claims
from tests.support.examples import ROOT

PAGE = ROOT / "docs/playtest.md"


def markdown(rows):
    heading, *rest = (f"| {' | '.join(row)} |\n" for row in rows)
    return "".join([heading, "|---" * (heading.count("|") - 1) + "|\n", *rest])


def draw(file, title, figures):
    rows = [
        bars.Bar(label, figure.value, fill, figure.interval)
        for name, both in figures.items()
        for label, figure, fill in zip((name, "with"), both, (AMBER, NAVY), strict=True)
    ]
    picture = bars.chart(title, "Without firefights and with; 95% intervals", rows)
    PAGE.with_name(file).write_bytes(picture.png)


def main():
    for experiment in claims.TABLES:
        mark, table = f"<!-- {experiment.__name__} -->\n", markdown(experiment())
        print(table, flush=True)
        page, found = re.subn(rf"{mark}(?:\|.*\n)*", mark + table, PAGE.read_text("utf-8"))
        assert found == 1, f"{PAGE.name} needs one {mark}"
        PAGE.write_text(page, "utf-8")
    draw("playtest-armies.png", "Wins against the other seven", claims.standings())
    destroyed = {
        setup.second: [claims.figure(way, "loses", 1) for way in (setup.plain, setup)]
        for setup in claims.VEHICLES
    }
    draw("playtest-vehicles.png", "Destroyed by Veterans", destroyed)


if __name__ == "__main__":
    main()
