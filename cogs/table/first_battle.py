"""`/help`'s example of a whole 40k turn. Unlike a single fight, it needs units on the roster."""

from dataclasses import replace

from bot.table.card import Card, code, lines
from bot.table.table import Table
from cogs.ui.controls import Press, control
from cogs.ui.delivery.call import resolved
from cogs.ui.reply import Button, Form, Reply, Response, replies
from cogs.ui.rerun import as_invocation, run

TOPIC = "battle"
_GAME = "firefight"
_HERE = "here"
_OPENING = (
    "/roster add unit:Sluggas side:Orks",
    "/roster add unit:Tactical Squad side:Marines",
    "/firefight place unit:Sluggas x:20 y:23 facing:south",
    "/firefight place unit:Tactical Squad x:20 y:10",
    "/battle move unit:Sluggas toward:Tactical Squad",
)
_BEGUN = (
    "You play both sides: Sluggas against a Tactical Squad. Press Shoot or Charge. "
    f"Afterwards, {code('/roster clear')} ends the battle and removes your units."
)
_IN_USE = Card(
    title="Start a battle at this table?",
    text="It already has units. The example adds two more, and until the battle is over "
    f"{code('/table next')} ends 40k's phases. A new thread is a table of its own.",
)


def button() -> Button:
    return begin.button("Try a 40k turn", style="primary")


@control("help.battle")
async def begin(table: Table, press: Press) -> Response:
    if table.roster.holdings(table.games[_GAME], hidden=True):
        return await _play(table, press, "/battle status")
    if table.roster.holdings(hidden=True) and _HERE not in press.args:
        go_on = begin.button("Start it here", _HERE, style="primary")
        return Reply(_IN_USE, private=True, buttons=[go_on])
    *_, (moved, *more) = [await _play(table, press, line) for line in _OPENING]
    return [moved.with_card(lambda card: card.throughout(_introduced)), *more]


def _introduced(card: Card) -> Card:
    return card.but(text=lines(card.text, _BEGUN))


async def _play(table: Table, press: Press, line: str) -> list[Reply]:
    invocation = as_invocation(press.bot, line, table.actor)
    assert invocation
    response = await resolved(run(table, press.bot, invocation))
    assert not isinstance(response, Form)
    return [replace(reply, pressed="keep") for reply in replies(response)]  # The guide stays.
