"""A battle's procedures, and the end of its phases, as the table shows them."""

from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.endings import SHORTEST_GAME, ends_a_game_turn, owes_a_check
from bot.rules.firefight.battle.procedure import fights_ahead, looked_at
from bot.rules.firefight.battle.situation import Turn
from bot.rules.firefight.targeting.lineup import OPENING
from bot.rules.firefight.units.squads import State
from bot.rules.names import listed
from bot.rules.procedure import noted
from bot.table.card import bold
from bot.table.procedures import AnyProgress
from bot.table.replay import CONFIRM
from bot.table.table import Table
from bot.table.turns import Upkeep
from cogs.firefight import battlefield
from cogs.firefight.battle import buttons, cards, giving, scenery
from cogs.firefight.battle import turn as turns
from cogs.ui.delivery import screen
from cogs.ui.reply import Reply
from cogs.ui.views import Timekeeper

_ROOM = 14
_ROOM_UNDER_A_QUESTION = 12


def progress_of(table: Table, progress: AnyProgress, room_taken: int) -> Reply:
    turn: Turn = progress.situation
    names = table.header.names
    if progress.outcome is not None:
        return _finished(table, progress, _ROOM - room_taken)
    prompts = dict.fromkeys(question.prompt for question in progress.questions)
    room = max(_ROOM_UNDER_A_QUESTION - room_taken - screen.height(" ".join(prompts), names), 3)
    is_opening = all(
        q.key in (OPENING, CONFIRM) or q.key.startswith("profile") for q in progress.questions
    )
    if progress.rolls and not is_opening:
        return Reply(cards.under_way(turn, progress.notes, room, names))
    card = cards.before_the_dice(turn, room, names)
    return Reply(card, buttons=[] if progress.rolls else buttons.before_the_dice(progress))


def _finished(table: Table, progress: AnyProgress, room: int) -> Reply:
    assert progress.outcome
    turn: Turn = progress.situation
    after: Turn = progress.outcome.turn
    is_new = after.number != turn.number
    waiting = turns.players_of(table, after.side) if is_new else {progress.record.starter}
    waiting = frozenset(() if after.battle.is_over or turn.is_practice else waiting) - {table.actor}
    card = cards.finished(
        turn, after, progress.notes, room - (1 if waiting else 0), table.header.names
    )
    if waiting:
        card = card.asking(waiting, "Your turn." if is_new else "Carry on.")
    reply = Reply(card, buttons=buttons.next_steps(table, after), pings=waiting)
    has_changed = noted(progress.notes, notes.Episode) and any(unit.on_map for unit in after.units)
    return scenery.with_the_map(table, reply) if has_changed and not turn.is_practice else reply


class BattleClock(Timekeeper):
    def keeps_time(self, table: Table) -> bool:
        return bool(turns.now(table).units) and not battlefield.battle(table).is_over

    def foretell(self, table: Table, upkeep: Upkeep) -> list[str]:
        turn = turns.now(table)
        turn = turn.but(orders=(giving.ending(turn, upkeep),))
        field, (firefights, combats) = looked_at(turn), fights_ahead(turn)
        rows = [f"{bold(u.name)}: checks morale" for u in field.living if owes_a_check(field, u)]
        for what, fights in (("firefight", firefights), ("close combat", combats)):
            rows += [
                f"{bold(listed(u.name for u in units))}: fight their {what} first"
                for units in fights
            ]
        if upkeep.what == "turn":
            fleeing = (u for u in field.living if State.FALLING_BACK in u.states)
            rows += [
                f"{bold(u.name)}: regroups or falls back"
                for u in fleeing
                if u.side == upkeep.next_side
            ]
            length = turn.settings.game_turns
            if ends_a_game_turn(turn) and turn.game_turn >= (
                SHORTEST_GAME if length == "random" else int(length)
            ):
                rows.append(f"The game {'may end' if length == 'random' else 'ends'}.")
        return rows

    def move_on(self, table: Table, upkeep: Upkeep) -> Reply:
        table.procedures.invocation = None
        return giving.end(table, upkeep)
