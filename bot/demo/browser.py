"""`umpire demo`: the practice server in a browser, on loopback."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord
import simcord
from simcord.backend.models import EPHEMERAL_FLAG, Message
from simcord.backend.serializers import user_payload

from bot.demo.club import Club
from bot.demo.script import ScriptError

SETUP = """
allies: /roster add unit:M4A1 name:Sherman
axis: /roster add unit:Panther G name:Panther
axis: /gun add name:Anton type:Pak 40
allies: /help
"""
WELCOME = "Press a game below, and play both sides. Type `/` for the commands."
FOR_TWO = (
    "You are **allies** or **axis**: switch with *Viewing as*, above. `/roster list` shows your "
    "units. As axis, paste this. Then, as allies, press **Declare duel**.\n"
    "`/duel start attacker:Sherman defender:Panther range:2 facing:rear turn:2 pivot:hull "
    "attacker_crew:CE`"
)


@asynccontextmanager
async def showing(club: Club, port: int | None = None) -> AsyncIterator[simcord.Preview]:
    """Serve the club's channel, and run the command lines that are pasted into it."""
    club.quoting = False
    viewers = list(club.members.values())
    async with club.env.preview(
        club.channel, viewers=viewers, layout="channel", port=port
    ) as preview:
        runner = asyncio.create_task(_run_pasted_lines(club, preview))
        try:
            yield preview
        finally:
            runner.cancel()
            with suppress(asyncio.CancelledError):
                await runner


async def lay_table(club: Club) -> None:
    """Two players, their units, and a welcome with `/help`'s button for each game."""
    for line in SETUP.splitlines():
        await club.play(line)
    messages = club.env.backend.messages[club.channel.id]
    _, second, *_, front_page = messages.values()
    commitment = second.embeds[0]  # It follows the first card.
    messages.clear()  # Start on a clean page.
    welcome = discord.Embed(title="Welcome to Umpire", description=WELCOME)
    welcome.add_field(name="For two players", value=FOR_TWO, inline=False)
    welcome.add_field(name=commitment["title"], value=commitment["description"], inline=False)
    rows = [
        row | {"components": [each for each in row["components"] if each.get("label") != "Details"]}
        for row in front_page.components
    ]
    _say(club, embeds=[welcome.to_dict()], components=[row for row in rows if row["components"]])


def _say(club: Club, content: str = "", **parts: Any) -> None:
    backend = club.env.backend
    backend.create_message(club.channel.id, backend.bot_user.id, content, **parts)


async def _run_pasted_lines(club: Club, preview: simcord.Preview) -> None:
    """The browser posts a pasted command line as chat, which the bot does not read."""
    names = {member.id: name for name, member in club.members.items()}
    done: set[int] = set()
    while True:
        await asyncio.sleep(0.1)
        for message in list(club.env.backend.messages[club.channel.id].values()):
            if message.id not in done and message.author_id in names:
                await _until_idle(club)
                done.add(message.id)
                await _run(club, preview, message, names[message.author_id])


async def _until_idle(club: Club) -> None:
    """simcord runs one action at a time, and the browser's may not have ended."""
    while True:
        with suppress(simcord.SetupError):
            return await club.env.settle()
        await asyncio.sleep(0.05)


async def _run(club: Club, preview: simcord.Preview, message: Message, player: str) -> None:
    """A command is not chat, and may hold a secret, so it leaves the channel first."""
    starts = ("/", *(f"{name}:" for name in club.members))
    typed = [line.strip().strip("`") for line in message.content.splitlines()]
    commands = [line for line in typed if line.startswith(starts)]
    chat = "\n".join(line for line in typed if line not in commands).strip()
    if commands and chat:
        club.env.backend.edit_message(message.channel_id, message.id, {"content": chat})
    elif commands:
        club.env.backend.delete_message(message.channel_id, message.id)
    for line in commands:
        try:
            news = await club.play(line, player)
        except ScriptError as error:
            _whisper(club, player, f"Discord would not send that. {error}")
            continue
        if any(post.is_form for post in news):
            _whisper(club, player, "That opens a form. Type / and pick the command from the list.")
    await _until_idle(club)
    await preview.refresh()


def _whisper(club: Club, player: str, text: str) -> None:
    backend = club.env.backend
    asker = user_payload(backend.get_user(club.members[player].id))
    metadata = {"id": str(backend.snowflake()), "type": 2, "user": asker}
    text = discord.utils.escape_markdown(text)
    _say(club, text, flags=EPHEMERAL_FLAG, interaction_metadata=metadata)
