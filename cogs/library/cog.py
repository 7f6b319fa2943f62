"""The `/library` commands."""

from discord import Attachment, app_commands
from discord.ext import commands

from bot.client import Umpire
from bot.games import GAMES
from bot.table.table import Table
from cogs.library import adding, keeping, reports, searching
from cogs.ui.autocomplete import any_unit, suggesting
from cogs.ui.commands import at_table
from cogs.ui.delivery.call import Call, Interaction, answering
from cogs.ui.option_text import Command, Text, as_meant, spelled_out
from cogs.ui.reply import Reply


async def _as_meant(call: Call, command: Command, **typed: str | None) -> list[str]:
    """The options' text, in their order. One that was left out is blank."""
    options = await spelled_out(call.interaction, typed)
    return [text or "" for text in as_meant(await call.look(), command, options).values()]


class Library(commands.GroupCog, name="library", description="Units for every table of a server"):
    def __init__(self, bot: Umpire) -> None:
        self.bot = bot

    @app_commands.command(description="Add a file's units for the whole server (for managers)")
    @app_commands.describe(
        file="A VASL listing, a BattleScribe .cat, .catz, .gst or .gstz, a roster file, or a zip",
        name="A new library, or one to add the file to (default: the file's name)",
    )
    @app_commands.autocomplete(name=suggesting(reports.names))
    async def add(
        self, interaction: Interaction, file: Attachment, name: Text | None = None
    ) -> None:
        async with answering(interaction) as call:
            await adding.add(call, file, *await _as_meant(call, self.add, name=name))

    @app_commands.command(description="Find built-in and added units")
    @app_commands.describe(query="Words of a name, nation or army", game="Only this game's units")
    @app_commands.choices(game=[app_commands.Choice(name=g.key, value=g.key) for g in GAMES])
    @at_table
    def search(self, table: Table, query: Text, game: str | None = None) -> Reply:
        return searching.search(table, query, game)

    @app_commands.command(description="Keep a unit of yours for this server's later games")
    @app_commands.describe(
        unit="A unit of yours at this table", name="A name that is new (default: its own)"
    )
    @app_commands.autocomplete(unit=any_unit)
    async def save(self, interaction: Interaction, unit: Text, name: Text | None = None) -> None:
        async with answering(interaction) as call:
            await keeping.save(call, *await _as_meant(call, self.save, unit=unit, name=name))

    @app_commands.command(name="list", description="This server's libraries, or what one holds")
    @app_commands.describe(name="A library, for its units and what could not be read")
    @app_commands.autocomplete(name=suggesting(reports.names))
    @at_table
    def list_libraries(self, table: Table, name: Text | None = None) -> Reply:
        card = reports.one(table, name) if name else reports.every(table)
        return Reply(card, private=True, whole_if_it_fits=True)

    @app_commands.command(description="Remove a library (for managers), or a unit that you saved")
    @app_commands.describe(name="A library, or a saved unit")
    @app_commands.autocomplete(name=suggesting(keeping.removable))
    async def remove(self, interaction: Interaction, name: Text) -> None:
        async with answering(interaction) as call:
            await keeping.remove(call, *await _as_meant(call, self.remove, name=name))
