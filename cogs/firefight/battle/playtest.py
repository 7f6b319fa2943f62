"""`/battle playtest`: an encounter played over and over, with better figures as they come."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from time import thread_time
from typing import NamedTuple

from bot.rules.errors import Invalid
from bot.rules.firefight.declarations.words import parse_save
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.playtest import comparison
from bot.rules.firefight.playtest.encounter import Encounter, check_size
from bot.rules.firefight.playtest.tactics import Tactic
from bot.rules.firefight.playtest.tally import (
    GAMES,
    Figure,
    Tally,
    added,
    games_in,
    is_settled,
    played,
)
from bot.rules.names import capitalised, counted, listed, look_up
from bot.table.card import Card, bold, lines, player
from bot.table.table import Table
from bot.workers import Work
from cogs.firefight import options
from cogs.firefight.cards import unit as unit_cards
from cogs.firefight.cards.fitting import few
from cogs.firefight.pictures import bars
from cogs.firefight.pictures.canvas import AMBER, NAVY, drawable
from cogs.ui.controls import Press, control
from cogs.ui.reply import Picture, Reply

SLICE, FIRST_FIGURES, BETWEEN_EDITS, TIME_LIMIT = 0.2, 0.6, 6.0, 180.0
"""Seconds of a processor."""
_LANE = 100_000
"""Between the numbers of two slices' games, when both play the same way."""
TACTICS = {tactic.value: tactic for tactic in Tactic} | {
    "hold": Tactic.HOLD,
    'hold at 12"': Tactic.HOLD,
}
_GAMES_FOR_A_CHART = 50
_HOW = (
    "The second side starts on the objective, in any cover, and the sides take it in turns to go "
    "first. A side wins if it loses the smaller share of its wounds. A unit that ends falling back "
    "is lost. Each ± is a 95% interval, and a difference is beyond chance at 99%. The tactics are "
    "simple: each unit heeds only the nearest enemy, and none goes to ground."
)


class Playtest(NamedTuple):
    setting: str
    ways: tuple[comparison.Way, comparison.Way]

    @property
    def encounter(self) -> Encounter:
        return self.ways[0].encounter

    def name(self, side: int) -> str:
        units = self.encounter.units[side]
        return units[0].name + (" and allies" if units[1:] else "")


def _tactics(text: str | None) -> tuple[Tactic | None, Tactic | None]:
    named = (
        [look_up(each, TACTICS, "tactics", "tactic") for each in re.split(r"(?i) vs?\.? |,", text)]
        if text
        else []
    )
    if len(named) > 2:
        raise Invalid("tactics", "Give one for each side.", "charge vs stand")
    first, second, *_ = *named, None, None
    return first, second


def reply(
    table: Table,
    units: str,
    distance: float,
    turns: int,
    cover: str | None,
    compare: str,
    tactics: str | None,
) -> Reply:
    first, second, *more = (camp.units for camp in options.named_camps(table, units))
    if more:
        raise Invalid("units", "A playtest has two sides.", options.EXAMPLE)
    check_size([first, second])
    encounter = Encounter(
        units=(first, second),
        tactics=_tactics(tactics),
        distance=distance,
        turns=turns,
        cover=parse_save(cover) if cover else None,
        settings=table.settings.of(FIREFIGHTS),
    )
    setting, *ways = comparison.ways(encounter, compare)
    test = Playtest(setting, (ways[0], ways[1]))

    async def refine(work: Work) -> AsyncIterator[Reply]:
        async for tallies, is_last in _figures(work, test):
            has_chart = is_last or games_in(tallies[0]) >= _GAMES_FOR_A_CHART
            picture = await work.shared(chart, test, tallies) if has_chart else None
            yield Reply(card(test, tallies, is_last=is_last), picture=picture, is_final=is_last)

    waiting = Card(title=f"Playtest: {test.name(0)} against {test.name(1)}", text="Playing it out…")
    return Reply(waiting, buttons=[stop.button("Stop", table.actor)], refine=refine)


@control("battle.stop")
def stop(table: Table, press: Press) -> Reply:
    table.rights.act_for(int(press.args[0]), "That playtest")
    card = Card(title="Playtest stopped", text="Its card keeps the figures so far.")
    return Reply(card, private=True, pressed="retire", chosen=f"{player(table.actor)} stopped it.")


async def _figures(work: Work, test: Playtest) -> AsyncIterator[tuple[Sequence[Tally], bool]]:
    """In short slices, two at once, so that other players' jobs can come in between."""
    tallies: list[Tally] = [{}, {}]
    spent, next_edit = 0.0, FIRST_FIGURES
    while True:
        ways = (2 * [way for way in (0, 1) if not is_settled(tallies[way])])[:2]
        jobs = (
            work.in_slices().shared(
                _slice, test.ways[way].encounter, games_in(tallies[way]) + lane * _LANE, way
            )
            for lane, way in enumerate(ways)
        )
        for way, (more, seconds) in zip(ways, await asyncio.gather(*jobs), strict=True):
            tallies[way], spent = added(tallies[way], more), spent + seconds
        is_last = all(map(is_settled, tallies)) or spent >= TIME_LIMIT
        if is_last or spent >= next_edit:
            yield tallies.copy(), is_last
            next_edit = spent + BETWEEN_EDITS
        if is_last:
            return


def _slice(encounter: Encounter, first: int, seed: int) -> tuple[Tally, float]:
    began = thread_time()
    tally = played(
        encounter, range(first, first + GAMES), seed, lambda: thread_time() >= began + SLICE
    )
    return tally, thread_time() - began


def written(figure: Figure, *, chance: bool) -> str:
    if not figure.bottom:
        return "none"
    if chance:
        return f"{100 * figure.value:.0f}±{min(max(100 * figure.interval, 1), 99):.0f}%"
    return f"{figure.value:.1f}±{figure.interval:.1f}"


def _rows(test: Playtest, tallies: Sequence[Tally], side: int) -> Iterator[str]:
    units = test.encounter.units[side]
    tactics = listed(dict.fromkeys(test.encounter.tactic_of(side, unit) for unit in units))
    yield f"{bold(test.name(side))}: {tactics}"
    labels = {
        "wins": "Wins",
        "loses": "Models lost",
        "charges home": "Charges home",
        "holds": "Objective",
    }
    for name, label in labels.items():
        one, other = (tally[name, side] for tally in tallies)
        if one.bottom or other.bottom:
            text = " → ".join(written(figure, chance=name != "loses") for figure in (one, other))
            yield f"{label} {bold(text + ' *') if one.differs_from(other) else text}"


def _verdict(test: Playtest, tallies: Sequence[Tally]) -> str:
    change = f"{test.setting} {test.ways[1].label}"
    for side in (0, 1):
        one, other = (tally["wins", side] for tally in tallies)
        if other.value > one.value and one.differs_from(other):
            return f"{test.name(side)} wins more with {change}"
    return f"Who wins is within chance, with {change}"


def card(test: Playtest, tallies: Sequence[Tally], *, is_last: bool) -> Card:
    encounter, (one, other) = test.encounter, test.ways
    games = sum(map(games_in, tallies))
    cover = f"{encounter.cover}+ cover" if encounter.cover else "no cover"
    progress = f"{games:,} games" + ("" if is_last else " so far")
    if is_last and not all(map(is_settled, tallies)):
        progress += " in the time allowed"
    units = [unit for side in encounter.units for unit in side]
    guessed = [unit.name for unit in units if any(kind.lacks_melee_profile for kind in unit.kinds)]
    text = lines(
        f"{capitalised(test.setting)}: {one.label} → {other.label} (* beyond chance)",
        _rows(test, tallies, 0),
        _rows(test, tallies, 1),
        f'{encounter.distance:g}" apart, {cover}, {counted(encounter.turns, "turn")} · {progress}',
    )
    whole = Card(title=_verdict(test, tallies), text=text).plus("How it is played", _HOW)
    guesses = f"WS, S and A are guessed for {few(guessed)}." if guessed else ""
    whole = whole.plus("Assumed", lines(guesses, dict.fromkeys(map(unit_cards.ignored, units))))
    return whole.in_short(whole.title, text)


def chart(test: Playtest, tallies: Sequence[Tally]) -> Picture:
    rows = []
    for side in (0, 1):
        name = drawable(test.encounter.units[side][0].name, ("First", "Second")[side], 14)
        for measure, words in {"wins": "wins", "charges home": "charges", "holds": "holds"}.items():
            figures = [tally[measure, side] for tally in tallies]
            rows += [
                bars.Bar(
                    f"{name} {words}, {way.label[:8]}", figure.value, fill, min(figure.interval, 1)
                )
                for way, figure, fill in zip(test.ways, figures, (AMBER, NAVY), strict=True)
                if figure.bottom
            ]
    title = f"{capitalised(test.setting)}, each way"
    return bars.chart(title, f"{sum(map(games_in, tallies)):,} games, with 95% intervals", rows)
