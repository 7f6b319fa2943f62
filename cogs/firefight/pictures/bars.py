"""The spread of results as bars, one under another, each with its own label and figure."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.rules.firefight.charts import Damage
from bot.rules.firefight.odds.forecast import Tally
from bot.rules.firefight.odds.volley import VolleyOdds
from bot.rules.odds import percent
from cogs.firefight.pictures import canvas
from cogs.firefight.pictures.canvas import (
    AMBER,
    GREY,
    INK,
    LARGE,
    NAVY,
    RED,
    WHITE,
    WIDTH,
    Canvas,
    drawable,
)
from cogs.ui.reply import Picture

MOST_BARS = 12
_RARE = 0.005
"""Results beyond the last one that is this likely share a bar."""
_MARGIN, _TOP, _ROW, _FIGURE = 24, 120, 46, 110


class Bar(NamedTuple):
    label: str
    chance: float
    fill: str = NAVY
    interval: float = 0
    """Drawn as a whisker."""


def chart(title: str, caption: str, bars: Sequence[Bar]) -> Picture:
    sheet = Canvas(_TOP + _ROW * len(bars) + _MARGIN)
    sheet.text((_MARGIN, 40), title, LARGE, anchor="lm")
    sheet.text((_MARGIN, 82), caption, fill=GREY, anchor="lm")
    left = _MARGIN + 14 + max(canvas.text_width(bar.label) for bar in bars)
    scale = (WIDTH - _MARGIN - _FIGURE - left) / (
        max(bar.chance + bar.interval for bar in bars) or 1
    )
    for row, bar in enumerate(bars):
        middle, right = _TOP + _ROW * (row + 0.5), left + bar.chance * scale
        sheet.text((left - 14, middle), bar.label, anchor="rm")
        sheet.box((left, middle - 17), (right, middle + 17), bar.fill, INK)
        reach = bar.interval * scale
        if reach:
            ends = max(right - reach, left), right + reach
            sheet.line([(x, middle) for x in ends], RED, 4)
        sheet.text((right + reach + 12, middle), percent(bar.chance), anchor="lm")
    figures = "; ".join(f"{bar.label}: {percent(bar.chance)}" for bar in bars)
    return Picture(sheet.png(), f"Bar chart. {title}. {caption}. {figures}.")


def _binned(spread: Mapping[int, float], width: int) -> list[tuple[str, float]]:
    """Runs of `width` counts, from the first that is not rare to the last."""
    likely = [count for count, chance in spread.items() if chance >= _RARE] or [min(spread)]
    starts = range(min(likely), max(likely) + 1, width)
    bins = []
    for start in starts:
        low = min(spread) if start == starts[0] else start
        high = max(spread) if start == starts[-1] else start + width - 1
        label = str(low) if low == high else f"{low}-{high}"
        if high > start + width - 1:
            label = f"{low}+"
        bins.append((label, min(sum(p for n, p in spread.items() if low <= n <= high), 1)))
    return bins


def _width(spread: Mapping[int, float], bars: int) -> int:
    likely = [count for count, chance in spread.items() if chance >= _RARE] or [0]
    return math.ceil((max(likely) - min(likely) + 1) / bars)


def margins(tally: Tally, first: str, second: str) -> Picture:
    leads = {lead: times / tally.fights for lead, times in tally.leads.items()}
    width = _width(leads, MOST_BARS - 2)

    def side(name: str, sign: int, fill: str) -> list[Bar]:
        own = {lead * sign: chance for lead, chance in leads.items() if lead * sign > 0}
        return [Bar(f"{name} by {n}", p, fill) for n, p in _binned(own, width)] if own else []

    ahead = side(drawable(first, "First side", 16), 1, NAVY)
    behind = side(drawable(second, "Second side", 16), -1, AMBER)
    level = [Bar("Level", leads[0], WHITE)] if 0 in leads else []
    caption = f"Margin in wounds, over {tally.fights:,} sampled fights"
    return chart("Who wins, and by how much", caption, [*reversed(ahead), *level, *behind])


def volley(odds: VolleyOdds, target: str) -> Picture:
    name = drawable(target, "the target")
    caption = f"Over {odds.samples:,} sampled volleys" if odds.samples else "Exact chances"
    if not odds.worst:
        bins = _binned(odds.wounds, _width(odds.wounds, MOST_BARS))
        return chart(f"Wounds lost by {name}", caption, [Bar(*each) for each in bins])
    fills = {None: WHITE, Damage.WRECKED: NAVY, Damage.EXPLODES: NAVY}
    bars = [
        Bar((result or "unharmed").capitalize(), chance, fills.get(result, AMBER))
        for result, chance in odds.worst.items()
        if chance
    ]
    return chart(f"Worst damage to {name}", caption, bars)
