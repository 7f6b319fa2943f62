"""`/table next`: shows what an ending will do, then does it once, on a press."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from bot.rules.errors import Invalid, Stale
from bot.rules.names import listed, look_up
from bot.rules.procedure import of_kind
from bot.table.card import Card, bold, lines, player
from bot.table.procedures import AnyProgress
from bot.table.state.documents import Seat
from bot.table.table import Table
from bot.table.turns import Done, Upkeep, What, alike, chores, upkeep_procedure
from cogs.ui import questions
from cogs.ui.offers import NO, YES, Taken, action
from cogs.ui.option_text import Suggestions
from cogs.ui.reply import Reply
from cogs.ui.views import GAME_VIEWS, ProcedureView, Timekeeper


def preview(table: Table, what: What, side: str | None, to: str | None = None) -> Reply:
    _check_nothing_open(table)
    sides = {table.plain(each): each for each in table.roster.sides()}
    next_side = look_up(side, sides, "side", "side") if side else None
    what, phases = ("phase", _phases_before(table, to)) if to else (what, 1)
    upkeep = table.turns.plan(what, next_side, phases)
    keeper, rest = _divided(table, upkeep)
    to_do = keeper.foretell(table, upkeep) if keeper else []
    to_do += [f"{bold(u.name)}: {c.preview}" for u, each in chores(table.games, rest) for c in each]
    card = Card(title=f"End {_ending(upkeep)}?", text=_what_follows(table, upkeep), tone="waiting")
    card = card.plus("When it ends", lines(to_do) or "Nothing expires, and nothing is rolled for.")
    if owners := _whose_turn(table, upkeep):
        whose = listed(map(player, sorted(owners)))
        card = card.footnote(f"If anyone else ends it, {whose} may undo that without consent.")
    payload = upkeep.model_dump(mode="json")
    return end.offer(
        table, card, payload, {YES: f"End {what}", NO: "Not yet"}, to=table.rights.players
    )


def _divided(table: Table, upkeep: Upkeep) -> tuple[Timekeeper | None, Upkeep]:
    """The game that ends its own phases, if one does, and the upkeep of the others."""
    game = table.turns.kept_game
    keeper = GAME_VIEWS[game.key].timekeeper if game else None
    if not (game and keeper and keeper.keeps_time(table)):
        return None, upkeep
    return keeper, upkeep.but(
        units={key: us for key, us in upkeep.units.items() if key != game.key}
    )


def phases_to_come(table: Table, _: Mapping[str, Any]) -> Suggestions:
    return dict.fromkeys(table.turns.phases[table.turns.clock.phase :], "")


def _phases_before(table: Table, typed: str) -> int:
    names = table.turns.phases
    if not names:
        raise Invalid("to", "This table's phases have no names. End them with what:phase.")
    short = {name.removesuffix(" Phase"): name for name in names}
    later = look_up(typed, {name: name for name in names} | short, "to", "phase")
    return table.turns.phases_before(later, "to")


def _whose_turn(table: Table, upkeep: Upkeep) -> set[Seat]:
    """The others of the side whose turn it is, unless the actor plays for that side alone."""
    holdings = table.roster.holdings()
    if {h.unit.side for h in holdings if h.owner == table.actor} == {upkeep.side}:
        return set()
    owners = {h.owner for h in holdings if h.unit.side == upkeep.side}
    return owners & table.rights.players - {table.actor}


def _ending(upkeep: Upkeep) -> str:
    if len(upkeep.ended) > 1:
        return f"the {upkeep.ended[0]}, and all through the {upkeep.ended[-1]}"
    if upkeep.what == "phase":
        return f"the {next(iter(upkeep.ended), 'phase')}"
    return f"the player turn of {upkeep.side}" if upkeep.side else "the player turn"


def _what_follows(table: Table, upkeep: Upkeep) -> str:
    names = table.turns.phases
    if upkeep.what == "turn":
        following = names[:1] if table.turns.keeps_phases else ()
    else:
        following = [after for name, after in pairwise(names) if name in upkeep.ended[-1:]]
    return lines((f"Next: the {bold(name)}." for name in following), _who_plays(upkeep))


def _who_plays(upkeep: Upkeep) -> str:
    if not upkeep.next_side:
        return ""
    if upkeep.what == "phase" and upkeep.next_side == upkeep.side:
        return f"It is still the turn of {bold(upkeep.side)}."
    return f"Next to play: {bold(upkeep.next_side)}."


def _check_nothing_open(table: Table) -> None:
    for record in sorted(table.procedures.all(), key=table.rights.may_dismiss, reverse=True):
        raise table.roster.held(f"{record.title} {record.id} is still open.", record)


@action("table.next")
def end(table: Table, taken: Taken) -> list[Reply]:
    _check_nothing_open(table)
    shown = Upkeep.model_validate(taken.payload)
    upkeep = table.turns.plan(shown.what, shown.next_side, len(shown.ended) or 1)
    if not alike(table.games, upkeep, shown) or shown.ended not in ((), upkeep.ended):
        raise Stale("The table has changed since that card. Use /table next again.")
    end.withdraw(table)
    (keeper, rest), others = _divided(table, upkeep), _whose_turn(table, upkeep)
    if keeper:
        replies = [
            keeper.move_on(table, upkeep),
            *([_do_upkeep(table, rest)] if rest.units else []),
        ]
    else:
        table.turns.move_on(upkeep)
        replies = [_do_upkeep(table, upkeep)]
    table.log.ended_for = others
    return [_announced(table, replies[0], upkeep, others), *replies[1:]]


def _do_upkeep(table: Table, upkeep: Upkeep) -> Reply:
    units = [unit for unit, _ in chores(table.games, upkeep)]
    progress = table.procedures.start(upkeep_procedure(table.games), upkeep, units, agreed=True)
    return questions.report(table, progress)


def _announced(table: Table, reply: Reply, upkeep: Upkeep, others: set[Seat]) -> Reply:
    reply = reply.with_card(lambda card: card.but(line=card.title))
    if not others:
        return reply
    notice = f"{player(table.actor)} ended your {upkeep.what}. /table undo takes that back."
    reply = reply.with_card(lambda card: card.asking(others, notice))
    return replace(reply, pings=reply.pings | others)


class UpkeepView(ProcedureView):
    def progress(self, table: Table, progress: AnyProgress) -> Reply:
        upkeep: Upkeep = progress.situation
        done = (f"{bold(n.unit.name)}: {n.text}" for n in of_kind(progress.notes, Done))
        title = f"{'Ending' if progress.pending else 'Ended'} {_ending(upkeep)}"
        card = Card(title=title, text=_what_follows(table, upkeep))
        return Reply(card.plus("Upkeep", lines(done)))
