"""`/help`: short guides, with examples that run on a press."""

import re
from contextlib import suppress
from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.client import Umpire
from bot.rules.errors import Stale, Unknown
from bot.rules.names import listed, look_up
from bot.table.card import Card, code, lines, to_copy
from bot.table.table import Table
from cogs.table import first_battle
from cogs.table.guides import GUIDES, guide
from cogs.ui.autocomplete import suggesting
from cogs.ui.commands import at_table
from cogs.ui.controls import Press, control, token
from cogs.ui.delivery.call import resolved
from cogs.ui.option_text import Text
from cogs.ui.reply import Button, Form, Reply, Response, replies
from cogs.ui.rerun import as_invocation, run
from cogs.ui.views import GAME_VIEWS, Example

MOST_MENTIONED = 3


_ALSO_CALLED = {
    "duel": ("ASL", "gun duel", "gun duels", "infantry", "counters", "rally", "close combat"),
    "crews": ("gun", "guns", "Fire and Dice"),
    "firefight": ("40k",),
    "battle": ("40k turn", "Warhammer"),
    "roster": ("units", "import", "export"),
    "library": ("libraries", "VASL", "BattleScribe", "catalogues"),
    "table": ("settings", "undo", "log"),
    "play by post": ("orders", "standing orders", "reminders"),
}


def _topics() -> dict[str, Card]:
    games = ({key: view.help, **dict(view.more_help)} for key, view in GAME_VIEWS.items())
    return {topic: card for topics in games for topic, card in topics.items()} | GUIDES


def _overview() -> Card:
    games = listed(view.game.title for view in GAME_VIEWS.values())
    text = lines(
        f"I referee {games}. This channel is a table, and needs no set-up.",
        "I am unofficial: you need the games' own rules.",
    )
    card = guide(
        "Umpire",
        text,
        ("Try a duel", "/duel start attacker:M4A1 defender:Panther G range:2"),
        ("Keep a unit", "/roster add unit:M4A1 name:Sherman"),
        ("See whose move it is", "/table show"),
    )
    card = card.plus("More", lines(code(f"/help topic:{topic}") for topic in _topics()))
    return card.in_short("Umpire", text, "Press a game to fight an example, playing both sides.")


def _topic_named(typed: str) -> Card:
    topics = _topics() | {view.game.title: view.help for view in GAME_VIEWS.values()}
    plurals = {f"{name}s": card for name, card in topics.items()}
    others = {word: topics[topic] for topic, words in _ALSO_CALLED.items() for word in words}
    with suppress(Unknown):
        return look_up(typed, plurals | others, "topic", "help topic")
    return look_up(typed, topics, "topic", "help topic")


def _front_page() -> Reply:
    buttons = [_try(view.example) for view in GAME_VIEWS.values() if view.example]
    buttons.append(first_battle.button())
    guides = [read.button(card.title, topic, menu="Guides") for topic, card in _topics().items()]
    card = _overview().asking((), "No card below? Turn on embeds in Discord's Chat settings.")
    return Reply(card, private=True, buttons=[*buttons, *guides])


def _try(example: Example) -> Button:
    return run_example.button(example.label, token(example.command), style="primary")


def _guide_page(table: Table, bot: Umpire, card: Card) -> Reply:
    """A phone cannot paste a command, so a tap runs each example, or begins its command."""
    buttons = [_try(v.example) for v in GAME_VIEWS.values() if v.help is card and v.example]
    if card is _topics().get(first_battle.TOPIC):
        buttons.append(first_battle.button())
    examples = dict.fromkeys(line for line in to_copy(card) if line.startswith("/"))
    buttons += [
        run_example.button(name, token(line), menu="Run an example", note=line.removeprefix(name))
        for line in examples
        if (invocation := as_invocation(bot, line, table.actor))
        if (name := f"/{invocation.name}")
    ]
    names = dict.fromkeys(re.split(r" [a-z_]+:", line)[0] for line in examples)
    card = card.asking((), " ".join(map(code, list(names)[:MOST_MENTIONED])))
    return Reply(card, private=True, buttons=buttons)


@control("help")
def read(table: Table, press: Press) -> Reply:
    return _guide_page(table, press.bot, _topic_named(press.args[0]))


@control("help.run")
async def run_example(table: Table, press: Press) -> Response:
    examples = [view.example.command for view in GAME_VIEWS.values() if view.example]
    examples += [line for card in _topics().values() for line in to_copy(card)]
    line = next((line for line in examples if token(line) == press.args[0]), "")
    if not (invocation := as_invocation(press.bot, line, table.actor)):
        raise Stale("That example has changed. /help has the new ones.")
    response = await resolved(run(table, press.bot, invocation))
    if isinstance(response, Form):
        return response
    return [replace(reply, pressed="keep") for reply in replies(response)]  # The guide stays.


class Help(commands.Cog):
    def __init__(self, bot: Umpire) -> None:
        self.bot = bot

    @app_commands.command(description="A short guide, with examples to try")
    @app_commands.describe(topic="A game, or a part of Umpire")
    @app_commands.autocomplete(
        topic=suggesting(lambda *_: {name: card.title for name, card in _topics().items()})
    )
    @at_table
    def help(self, table: Table, topic: Text | None = None) -> Reply:
        return _guide_page(table, self.bot, _topic_named(topic)) if topic else _front_page()
