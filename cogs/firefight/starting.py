"""`start` and `odds`: finding the firefights that a command means."""

from bot.rules.errors import Illegal, Refusal
from bot.rules.firefight.declarations.aims import check_range
from bot.rules.firefight.fight.muster import as_if_free
from bot.rules.firefight.game import FIREFIGHT, FIREFIGHTS
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.joining import apart
from bot.table import limits
from bot.table.card import Card
from bot.table.state.documents import Seat
from bot.table.table import Table
from cogs.firefight import controls, options
from cogs.firefight.cards import odds
from cogs.firefight.options import Conditions
from cogs.ui import questions
from cogs.ui.reply import Reply

MOST_FORECASTS = 3


def _begin(table: Table, situation: Situation) -> Reply:
    everyone = apart(situation.units + situation.passengers)
    table.turns.play_without_phases(FIREFIGHTS)
    return questions.report(table, table.procedures.start(FIREFIGHT, situation, everyone))


def _obstacle(table: Table, found: Situation | Refusal) -> Refusal | None:
    if isinstance(found, Refusal):
        return found
    try:
        for unit in found.units + found.passengers:
            table.roster.check_free(unit)
    except Illegal as refusal:
        return refusal
    if not limits.has_room_for_a_fight(table, len(table.rights.players)):
        return Illegal("You have as many fights open as you may. Start again when some are over.")
    return None


def start(
    table: Table, units: str | None, stated: Conditions, opponent: Seat | None
) -> list[Reply]:
    if units:
        camps = options.named_camps(table, units, opponent)
        return [_begin(table, options.declared(table, camps, stated))]
    replies, refusals = [], []
    for found in options.on_the_map(table, stated):
        if refusal := _obstacle(table, found):
            refusals.append(str(refusal))
        elif isinstance(found, Situation):
            replies.append(_begin(table, found))
    text = "\n".join(dict.fromkeys(refusals))
    if not replies:
        raise Illegal(text)
    if text:
        replies.append(Reply(Card(title="Not started", text=text, tone="refused")))
    return replies


def forecasts(table: Table, units: str | None, stated: Conditions) -> list[Reply]:
    """Of the named units; or else of the open firefights as edited; or else of the map's."""
    if units:
        named = options.named_camps(table, units)
        camps = [camp.but(units=tuple(map(as_if_free, camp.units))) for camp in named]
        situation = options.declared(table, camps, stated)
        aboard = (u for u in situation.passengers if u.id not in {o.id for o in situation.units})
        return [odds.reply(table, situation.but(passengers=tuple(aboard)))]
    check_range(stated.range)
    fights = [situation for _, situation in controls.open_firefights(table)]
    fighters = [unit for situation in fights for unit in situation.units]
    situations = [stated.on(situation, fighters) for situation in fights]
    if not situations:
        found = options.on_the_map(table, stated)
        if not (situations := [each for each in found if isinstance(each, Situation)]):
            raise Illegal(str(found[0]))
    replies = [odds.reply(table, situation) for situation in situations[:MOST_FORECASTS]]
    if more := situations[MOST_FORECASTS:]:
        text = "For their odds, start them and press Odds."
        replies.append(Reply(Card(title=f"And {len(more)} more", text=text)))
    return replies
