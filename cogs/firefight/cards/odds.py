"""`/firefight odds`: the whole fight, sampled, with better figures as they come."""

from collections.abc import AsyncIterator, Iterator

from bot.rules.firefight.odds.forecast import Forecast, Tally
from bot.rules.firefight.odds.renumbering import renumbered
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Squad
from bot.rules.odds import margin, percent
from bot.table.card import Card, Names, bold, lines
from bot.table.table import Table
from bot.workers import Work
from cogs.firefight.cards import conditions
from cogs.firefight.cards import unit as unit_cards
from cogs.firefight.cards.fitting import fullest
from cogs.firefight.cards.sampling import figures
from cogs.firefight.pictures import bars
from cogs.ui.reply import Reply

_ROOM = 17
ASSUMPTIONS = (
    "Umpire's usual targets and wound allocation, Fearless losers retreat, and nobody's standing "
    "orders. Losses stop at the morale check."
)


def sampled_chance(times: float, samples: int) -> str:
    """What never came up in a sample is not thereby impossible."""
    return percent(min(max(times / samples, 1e-9), 1 - 1e-9))


def interval(samples: int) -> str:
    return f"95% interval ±{100 * margin(samples):.1f} points"


def _verdicts(situation: Situation, tally: Tally, camp: int) -> str:
    results: dict[int | None, str] = {camp: f"Win for {situation.camps[camp].side}", None: "draw"}
    rivals = {index: each.side for index, each in enumerate(situation.camps) if index != camp}
    results |= {
        index: f"for {side}" if len(rivals) > 1 else "loss" for index, side in rivals.items()
    }
    return ", ".join(
        f"{text} {sampled_chance(tally.winners[winner], tally.fights)}"
        for winner, text in results.items()
    )


def _fate(unit: Squad, tally: Tally) -> str:
    def chance(times: int) -> str:
        return sampled_chance(times, tally.fights)

    if unit.is_vehicle and unit.standing == 1:
        return f"{bold(unit.name)}: destroyed {chance(tally.wiped_out[unit.id])}"
    parts = [f"loses {tally.losses[unit.id] / tally.fights:.1f} of {unit.standing}"]
    if not unit.is_vehicle:
        parts.append(f"falls back {chance(tally.falls_back[unit.id])}")
    if wiped_out := tally.wiped_out[unit.id]:
        parts.append(f"wiped out {chance(wiped_out)}")
    return f"{bold(unit.name)}: {', '.join(parts)}"


def _if_grounded(situation: Situation, forecast: Forecast) -> Iterator[tuple[str, str]]:
    for index, camp in enumerate(situation.camps):
        if tally := forecast.get(index):
            fates = (_fate(unit, tally) for unit in camp.units)
            title = f"With {camp.side} gone to ground (±{100 * margin(tally.fights):.1f} points)"
            yield title, lines(_verdicts(situation, tally, index), fates)


def _brief(situation: Situation, forecast: Forecast, sampling: str, names: Names) -> str:
    tally = forecast[None]
    by_unit = [_fate(unit, tally) for unit in situation.units + situation.passengers]
    by_side = [
        f"{bold(camp.side)}: loses {sum(tally.losses[u.id] for u in camp.units) / tally.fights:.1f}"
        f" of {sum(unit.standing for unit in camp.units)} models"
        for camp in situation.camps
    ]
    grounded = [
        f"If {camp.side} goes to ground: wins {sampled_chance(own.winners[i], own.fights)}"
        for i, camp in enumerate(situation.camps)
        if (own := forecast.get(i))
    ]
    ignored = "Unknown rules are ignored." if any(u.ignored for u in situation.units) else ""
    assumed = "Assumed: the usual targets, Fearless losers retreat, no standing orders"
    basis = [*grounded, conditions.in_short(situation, 1), assumed, ignored, sampling]
    return fullest(_ROOM, names, *(["On average:", *rows, *basis] for rows in (by_unit, by_side)))


def card(
    situation: Situation, forecast: Forecast, total: int, names: Names, *, final: bool = False
) -> Card:
    tally = forecast[None]
    progress = f"{tally.fights:,} fights"
    if tally.fights < total:
        progress = f"{tally.fights:,} of {total:,} {'in the time allowed' if final else 'so far'}"
    odds = Card(
        title=_verdicts(situation, tally, 0),
        text=lines(conditions.stated(situation), f"Sampled: {progress}, {interval(tally.fights)}"),
    )
    everyone = situation.units + situation.passengers
    odds = odds.plus("On average", lines(_fate(unit, tally) for unit in everyone))
    for title, text in _if_grounded(situation, forecast):
        odds = odds.plus(title, text)
    ignored = dict.fromkeys(map(unit_cards.ignored, situation.units))
    odds = odds.plus(
        "Assumed", lines(ASSUMPTIONS, conditions.house_rules(situation.settings), ignored)
    )
    sampling = f"Sampled: {progress}, ±{100 * margin(tally.fights):.1f} points"
    return odds.in_short(odds.title, _brief(situation, forecast, sampling, names))


def reply(table: Table, situation: Situation) -> Reply:
    first, second, *more = (table.plain(camp.side) for camp in situation.camps)
    second = "Another side" if more else second
    names = table.header.names

    async def refine(work: Work) -> AsyncIterator[Reply]:
        asked = renumbered(situation)
        async for forecast, planned, final in figures(work, asked):
            odds = card(asked, forecast, planned, names, final=final)
            chart = None
            if final:
                chart = await work.shared(bars.margins, forecast[None], first, second)
            yield Reply(odds, chart=chart)

    waiting = Card(title=f"Odds: {conditions.versus(situation)}", text="Fighting it out…")
    return Reply(waiting, refine=refine)
