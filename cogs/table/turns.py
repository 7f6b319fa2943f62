"""`/table next`: shows what an ending will do, then does it once, on a press."""

from bot.rules.errors import Illegal, Stale
from bot.rules.names import look_up
from bot.rules.procedure import of_kind
from bot.table.card import Card, bold, lines
from bot.table.procedures import AnyProgress
from bot.table.table import Table
from bot.table.turns import Done, Upkeep, What, chores, upkeep_procedure
from cogs.ui import questions
from cogs.ui.offers import NO, YES, Taken, action
from cogs.ui.reply import Reply
from cogs.ui.views import ProcedureView


def preview(table: Table, what: What, side: str | None) -> Reply:
    _check_nothing_open(table)
    sides = {table.plain(each): each for each in table.roster.sides()}
    upkeep = table.turns.plan(what, look_up(side, sides, "side", "side") if side else None)
    to_do = (
        f"{bold(unit.name)}: {c.preview}"
        for unit, each in chores(table.games, upkeep)
        for c in each
    )
    card = Card(title=f"End {_ending(upkeep)}?", text=_what_follows(upkeep), tone="waiting")
    card = card.plus("On the press", lines(to_do) or "Nothing expires, and nothing is rolled for.")
    players = {holding.owner for holding in table.roster.holdings()}
    payload = upkeep.model_dump(mode="json")
    return end.offer(table, card, payload, {YES: f"End {what}", NO: "Not yet"}, to=players)


def _ending(upkeep: Upkeep) -> str:
    if upkeep.what == "phase":
        return "the phase"
    return f"the player turn of {upkeep.side}" if upkeep.side else "the player turn"


def _what_follows(upkeep: Upkeep) -> str:
    if not upkeep.next_side:
        return ""
    if upkeep.what == "phase" and upkeep.next_side == upkeep.side:
        return f"It is still the turn of {bold(upkeep.side)}."
    return f"Next to play: {bold(upkeep.next_side)}."


def _check_nothing_open(table: Table) -> None:
    for record in table.procedures.all():
        raise Illegal(f"{record.title} {record.id} is still open. Finish it, or use /table cancel.")


@action("table.next")
def end(table: Table, taken: Taken) -> Reply:
    _check_nothing_open(table)
    shown = Upkeep.model_validate(taken.payload)
    upkeep = table.turns.plan(shown.what, shown.next_side)
    if upkeep != shown:
        raise Stale("The table has changed since that card. Use /table next again.")
    end.withdraw(table)
    table.turns.move_on(upkeep)
    units = [unit for unit, _ in chores(table.games, upkeep)]
    progress = table.procedures.start(upkeep_procedure(table.games), upkeep, units, agreed=True)
    return questions.report(table, progress)


class UpkeepView(ProcedureView):
    def progress(self, table: Table, progress: AnyProgress) -> Reply:
        upkeep: Upkeep = progress.situation
        done = (f"{bold(n.unit.name)}: {n.text}" for n in of_kind(progress.notes, Done))
        title = f"{'Ending' if progress.pending else 'Ended'} {_ending(upkeep)}"
        return Reply(Card(title=title, text=_what_follows(upkeep)).plus("Upkeep", lines(done)))
