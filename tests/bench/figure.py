"""A row of the benchmarks' table."""

from dataclasses import dataclass

HEADING = "| Work | Measured | Baseline | Target | Met |\n|---|---|---|---|---|"
ABOUT_TEN = 15
"""The most that ten times the work may cost, in times the cost, and still count as linear."""


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None
    """None where there is no target."""

    def __str__(self):
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {self.work} | {self.measured} | {self.baseline} | {self.target} | {verdict} |"


def ms(seconds):
    milliseconds = 1000 * seconds
    return f"{milliseconds:.{2 if milliseconds < 10 else 0}f} ms"


def percentile(values, share):
    ordered = sorted(values)
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)]
