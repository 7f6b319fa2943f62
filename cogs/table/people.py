"""`/table players`, `referee` and `/table forget`: who is at the table."""

from typing import Literal

from pydantic import JsonValue

from bot.rules.errors import Illegal, Invalid, NotAllowed, Stale
from bot.rules.names import counted, listed
from bot.table.card import Card, code, lines, player
from bot.table.state.documents import Seat
from bot.table.state.draft import FORGOTTEN, Person
from bot.table.table import Table
from cogs.table import exporting
from cogs.ui.controls import Press, control
from cogs.ui.delivery.call import Call
from cogs.ui.delivery.closing import ACCEPT, referee_notice
from cogs.ui.offers import NO, YES, Taken, action
from cogs.ui.reply import Reply

POWERS = "A named referee may act for anyone, and sees hidden units."
PUT_OUT = (
    "They lose their seat until a player lets them in again. Their fights that have no dice yet "
    "are dismissed, and any player may take over their units."
)


def players(table: Table, add: Person | None, remove: Person | None) -> list[Reply]:
    if add and remove:
        raise Invalid("remove", "Let someone in or put someone out, one at a time.")
    if add:
        return [_let_in(table, table.seat(add))]
    if remove:
        return [_ask_to_put_out(table, table.seat(remove))]
    seated = sorted(table.rights.players)
    is_open = table.settings.table.seats == "open"
    card = Card(
        title=counted(len(seated), "player") if seated else "No players yet",
        text=lines(map(player, seated)),
        footer="Seats are open: adding a unit or starting a fight takes one."
        if is_open
        else "Seats are closed: /table players add lets someone in.",
    )
    return [Reply(card.plus("Referee", _referees(table))), *_notice(table)]


def _referees(table: Table) -> str:
    rows = []
    for referee in table.rights.named_referees:
        sceptics = [
            s for s in sorted(table.rights.players) if referee in table.rights.unaccepted(s)
        ]
        aside = f" (not yet accepted by {listed(map(player, sceptics))})" if sceptics else ""
        rows.append(player(referee) + aside)
    return lines(rows)


def _notice(table: Table) -> list[Reply]:
    return [referee_notice(table, table.actor)] if table.rights.unaccepted(table.actor) else []


def _let_in(table: Table, seat: Seat) -> Reply:
    if seat in table.rights.players:
        raise Illegal(f"{player(seat)} has a seat already.")
    table.rights.let_in(seat)
    table.log.noteworthy = True
    return Reply(Card(title=f"{player(table.actor)} lets {player(seat)} in"))


def _ask_to_put_out(table: Table, seat: Seat) -> Reply:
    if seat not in table.rights.players:
        raise Illegal(f"{player(seat)} has no seat here.")
    if consent := table.rights.consent_to_put_out(seat):
        card = Card(title=f"{player(table.actor)} asks to put {player(seat)} out", text=PUT_OUT)
        return put_out_allowed.ask_consent(table, card, seat, consent)
    return _put_out(table, seat, table.actor)


@action("table.put_out")
def put_out_allowed(table: Table, taken: Taken) -> Reply:
    return _put_out(table, taken.payload, taken.by)


def _put_out(table: Table, seat: Seat, asker: Seat) -> Reply:
    table.log.noteworthy = True
    if seat == asker:
        if any(seat in fight.seats for fight in table.procedures.all()):
            raise Illegal("You are in an open fight. Finish it, or use /table cancel.")
        table.rights.unseat(seat)
        return Reply(
            Card(title=f"{player(seat)} leaves the table", text="Their units stay theirs.")
        )
    table.rights.unseat(seat, put_out=True)
    for fight in table.procedures.all():
        if seat in fight.seats and not fight.rolls:
            table.drop(fight)
    table.log.undoable = False
    return Reply(Card(title=f"{player(seat)} is put out", text=PUT_OUT))


def referee(table: Table, member: Person | None, remove: bool) -> list[Reply]:
    if member is None and not remove:
        named = listed(map(player, table.rights.named_referees))
        text = lines(POWERS, "Members who can manage the channel may also act for anyone.")
        card = Card(title=f"Referee: {named}" if named else "No referee is named", text=text)
        return _notice(table) or [Reply(card)]
    seat = table.seat(member) if member else table.actor
    if not (consent := table.rights.consent_to_appoint(seat, referee=not remove)):
        return [_appoint(table, seat, not remove)]
    change = "no longer be" if remove else "be"
    card = Card(
        title=f"{player(table.actor)} asks that {player(seat)} {change} referee", text=POWERS
    )
    payload: JsonValue = [seat, not remove, list(table.rights.players)]
    return [referee_allowed.ask_consent(table, card, payload, consent)]


@action("table.referee")
def referee_allowed(table: Table, taken: Taken) -> Reply:
    seat, is_referee, *asked = taken.payload  # 0.1.0 did not store who was playing.
    if asked and not table.rights.players <= set(asked[0]):
        raise Stale("Someone has sat down since that was asked. Use /table referee again.")
    return _appoint(table, seat, is_referee)


def _appoint(table: Table, seat: Seat, is_referee: bool) -> Reply:
    table.rights.appoint(seat, referee=is_referee)
    table.log.noteworthy = True
    if is_referee:
        return Reply(Card(title=f"{player(seat)} is now a referee", text=POWERS))
    return Reply(Card(title=f"{player(seat)} is not a referee"))


@control(ACCEPT)
def accept(table: Table, press: Press) -> Reply:
    asked, named = map(int, press.args)
    if asked != table.occasion.person.user_id:
        raise NotAllowed("Each player accepts a referee for themselves, with /table referee.")
    waiting = table.rights.unaccepted(table.actor)
    seat = next((seat for seat in waiting if table.players[seat].user_id == named), None)
    if seat is None:
        raise Stale("That has been settled. /table players shows who is referee.")
    table.rights.accept(seat)
    table.log.noteworthy = True
    title = f"{player(table.actor)} accepts {player(seat)} as referee"
    pressed: Literal["keep", "retire"] = "keep" if len(waiting) > 1 else "retire"
    return Reply(Card(title=title, text=POWERS), pressed=pressed, chosen=f"{title}.")


def forget(table: Table, what: Literal["me", "table"]) -> Reply:
    choices = {YES: f"Forget {'me' if what == 'me' else 'the table'}", NO: "Keep"}
    if what == "me":
        text = lines(
            "Your Discord id and name, your standing orders and your hidden units are deleted.",
            f"Your moves and dice stay, as those of “{FORGOTTEN}”, so the dice still verify.",
            "Your other units stay, for anyone to take over, and those that you saved to the "
            "library are nobody's. This cannot be undone.",
        )
        if table.rights.referees_all:
            text += (
                f"\nTo delete the whole table, a referee uses {code('/table forget what:table')}."
            )
        card = Card(title="Remove your identity from this table?", text=text, tone="waiting")
        return forget_me.offer(table, card, None, choices, private=True)
    table.rights.check_may_erase()
    text = lines(
        "The roster, settings and log are deleted for everyone. This cannot be undone.",
        "I will post a last export with the seed revealed, which exposes private rolls.",
    )
    card = Card(title="Delete this table?", text=text, tone="waiting")
    return forget_table.offer(table, card, None, choices, private=True)


@action("table.forget_me", final=True)
def forget_me(table: Table, taken: Taken) -> Reply:
    table.forget(table.actor)
    text = "Messages already posted are Discord's, and stay."
    return Reply(Card(title="You are forgotten at this table", text=text), private=True)


@action("table.forget_table", final=True)
def forget_table(table: Table, taken: Taken) -> Reply:
    table.rights.check_may_erase()
    table.cup.reveal()
    table.log.noteworthy = True
    card = Card(title="Deleting this table", text="Its seed is revealed, and its log comes first.")
    return Reply(card, private=True, then=_hand_over_and_erase)


async def _hand_over_and_erase(call: Call) -> None:
    exported = await call.look()
    if not await exporting.export(call, exported, "json"):
        raise Illegal("The log could not be posted, so the table has not been deleted.")

    def erase(table: Table) -> Reply:
        if table.log.length != exported.log.length:
            raise Stale("Play went on after that export, so the table has not been deleted.")
        table.erased = True
        text = f"That is the only copy of its log. {code('umpire verify')} checks its dice."
        return Reply(Card(title=f"{player(table.actor)} deleted this table", text=text))

    await call.act(erase)
