"""The result first, then what each unit lost and must do, then the fight step by step."""

from collections.abc import Iterator, Sequence

from bot.rules.firefight.charts import Damage
from bot.rules.firefight.fight.procedure import Outcome
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.names import capitalised, counted, listed
from bot.rules.procedure import noted, of_kind
from bot.table.card import Ask, Card, Names, bold, code, lines, player
from bot.table.replay import Pending
from cogs.firefight.cards import conditions, fire_plans
from cogs.firefight.cards import unit as unit_cards
from cogs.firefight.cards.account import Account, bystanders
from cogs.firefight.cards.fates import Fates
from cogs.firefight.cards.fitting import few, fullest
from cogs.firefight.pictures import scenes
from cogs.firefight.pictures.legend import NO_LETTERS, Legend
from cogs.firefight.pictures.map_picture import with_map
from cogs.ui.delivery import screen
from cogs.ui.reply import Reply

ROOM = 14
"""The lines of a screen that a result's title, footer and buttons leave."""
_MOST_PROMPTS = 2
_PINNING = (
    "Pinning in mid-fight is our ruling: the article lets no unit go to ground once the fight "
    f"has begun. Setting: {bold('pinning')}."
)


def verdict(situation: Situation, scored: notes.Scored) -> str:
    suffered, winner, losers = scored
    if len(suffered) > 2:
        sides = [camp.side for camp in situation.camps]
        lost = f"loss for {listed(sides[camp] for camp in losers)}" if losers else "a draw"
        won = "" if winner is None else f"Win for {sides[winner]}, "
        return capitalised(f"{won}{lost}: {', '.join(map(str, suffered))} wounds suffered")
    if winner is None:
        return f"Draw, {counted(suffered[0], 'wound')} each"
    score = f"{counted(suffered[1 - winner], 'wound')} to {suffered[winner]}"
    by_default = " by wiping out the enemy" if suffered[winner] >= suffered[1 - winner] else ""
    return f"Win for {situation.camps[winner].side}{by_default}, {score}"


def _three_sides(situation: Situation) -> str:
    order = listed(camp.side for camp in situation.camps)
    ruling = f"Our ruling for {order}: the least hurt wins, the worst hurt loses, the rest stay."
    return ruling if len(situation.camps) > 2 else ""


def _pinning(told: Sequence[object]) -> str:
    failed = (note for note in of_kind(told, notes.Checked) if not note.passed)
    return _PINNING if any(note.test == "pinning" for note in failed) else ""


def _with_account(card: Card, account: Account) -> Card:
    for title, text in account.sections():
        card = card.plus(title, text)
    return card.but(detail=account.every_die())


def finished(
    situation: Situation,
    outcome: Outcome,
    told: Sequence[object],
    legend: Legend = NO_LETTERS,
    room: int = ROOM,
    names: Names | None = None,
) -> Reply:
    fates, account = Fates(situation, outcome, told, legend), Account(situation, told)
    each, struck = list(fates.in_full()), list(of_kind(told, notes.Bystanders))
    closing = ["" if outcome.losers else "Nobody moves.", _pinning(told), _three_sides(situation)]
    remarks = [*map(bystanders, struck), *closing]
    title = verdict(situation, notes.Scored(*outcome[:3]))
    card = _with_account(Card(title=title, text=lines(each, remarks)), account)
    card = card.plus("As fought", _as_fought(situation, outcome))
    card = card.plus("Now", _what_next(situation, outcome), essential=True)

    outsiders = few(list(dict.fromkeys(note.name for note in struck)), 1)
    fewer = [outsiders and f"Hits outside the fight, to resolve: {outsiders}", *closing]
    stated, checks = conditions.in_short(situation, 1), account.checks()
    brief = fullest(
        room,
        names or {},
        [*each, *checks, *remarks, stated],
        [*each, *remarks, stated],
        [*each, *remarks],
        [*fates.by_unit(), *fewer],
        [*fates.by_side(), *fewer],
    )
    reply = Reply(card.in_short(title, brief))
    if not situation.on_map:
        return reply
    return with_map(reply, scenes.after(situation, fates.after, legend))


def _as_fought(situation: Situation, outcome: Outcome) -> str:
    """With standing orders there may have been no card before this one."""
    idle = (
        f"{unit.name}: {line}"
        for unit in situation.units
        for line in fire_plans.idle_models(situation, outcome.fates[unit.id].force)
    )
    return lines(
        conditions.stated(situation),
        idle,
        (
            f"{unit.name}: startled, -1 Initiative"
            for unit in situation.units
            if unit.gone_to_ground
        ),
        conditions.staying_out(situation.but(passengers=())),
        dict.fromkeys(map(unit_cards.ignored, situation.units)),
        conditions.house_rules(situation.settings),
    )


def _what_next(situation: Situation, outcome: Outcome) -> str:
    fates = outcome.fates.values()
    if all(unit.id < 0 for unit in situation.units):
        return ""
    todo = []
    if situation.on_map and any(troops.consolidates for troops in fates):
        todo.append(f"The winners may consolidate with {code('/firefight move')}.")
    elif any(t.retreats or t.falls_back or t.consolidates for t in fates) and not situation.on_map:
        todo.append("Remove the casualties and make the moves above, losers first.")
    return " ".join([*todo, f"{code('/table next')} ends the phase or the turn."])


def _losses_so_far(situation: Situation, told: Sequence[object]) -> Iterator[str]:
    for unit in situation.units + situation.passengers:
        losses = [note for note in of_kind(told, notes.Losses) if note.unit == unit.id]
        damage = [note.result for note in of_kind(told, notes.Damaged) if note.unit == unit.id]
        if dead := sum(len(note.numbers) for note in losses):
            yield f"{bold(unit.name)}: lost {dead} of {unit.standing}"
        elif wounds := sum(note.wounds for note in losses):
            yield f"{bold(unit.name)}: lost {counted(wounds, 'wound')}"
        elif damage:
            yield f"{bold(unit.name)}: {max(damage, key=list(Damage).index)}"


def _asks(pending: Sequence[Pending]) -> tuple[Ask, ...]:
    """Of many questions, each player's first."""
    many = len({each.question.prompt for each in pending}) > _MOST_PROMPTS
    asks = []
    for seat in dict.fromkeys(each.seat for each in pending):
        first, *rest = dict.fromkeys(p.question.prompt for p in pending if p.seat == seat)
        rest = [f"And {len(rest)} more, in Details."] if many and rest else rest
        asks.append(Ask(seats=(seat,), prompt=" ".join([first, *rest])))
    return tuple(asks)


def interrupted(
    situation: Situation,
    told: Sequence[object],
    pending: Sequence[Pending],
    room: int,
    names: Names,
) -> Reply:
    """The fight so far, while it waits for a player's choice. The questions share its `room`."""
    scored, account = noted(told, notes.Scored), Account(situation, told)
    title = f"Firefight under way: {conditions.versus(situation)}"
    card = _with_account(Card(title=verdict(situation, scored) if scored else title), account)
    asks, pinning = _asks(pending), _pinning(told)
    room -= sum(screen.height(f"@{player(ask.seats[0])} {ask.prompt}", names) for ask in asks)
    losses, latest = list(_losses_so_far(situation, told)), account.latest()
    brief = fullest(
        room,
        names,
        [*losses, *latest, pinning],
        [*losses, *latest[-1:], pinning],
        [*latest[-1:], pinning, "Details has the fight so far."],
        [pinning, "Details has the fight so far."],
    )
    return Reply(card.but(text=pinning, brief=Card(title=card.title, text=brief, asks=asks)))
