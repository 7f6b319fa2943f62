"""The `/roster` commands."""

from discord import Attachment, Message, app_commands
from discord.ext import commands

from bot.client import Umpire
from bot.files.exporting import Format
from bot.games import GAMES
from bot.rules.errors import Invalid
from bot.rules.names import valid_name
from bot.table import sheets
from bot.table.card import Card
from bot.table.table import Table
from cogs.roster import adding, editing, exporting, importing, library, listing, outfitting
from cogs.ui.autocomplete import any_unit, sides, suggesting
from cogs.ui.commands import Member, at_table
from cogs.ui.controls import Press
from cogs.ui.delivery.call import Interaction, answering
from cogs.ui.option_text import Text, as_meant, spelled_out
from cogs.ui.reply import Answer, Reply
from cogs.ui.units import unit_card

GAME_CHOICES = [app_commands.Choice(name=game.key, value=game.key) for game in GAMES]
HIDDEN = "Known only to its owner and the named referee, until it is revealed"


class Roster(commands.GroupCog, name="roster", description="The units at this table"):
    def __init__(self, bot: Umpire) -> None:
        self.bot = bot

    @app_commands.command(description="Add a library unit of any of the three games")
    @app_commands.describe(
        unit="A library unit, such as M4A1",
        name="What to call it (default: its library name)",
        game="Settles a name that two games share",
        side="Units of one side are friends (default: its owner)",
        owner="Who plays it (default: you)",
        count="How many to add, numbered",
        hidden=HIDDEN,
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(unit=suggesting(library.suggestions), side=sides)
    @at_table
    def add(
        self,
        table: Table,
        unit: Text,
        name: Text | None = None,
        game: str | None = None,
        side: Text | None = None,
        owner: Member | None = None,
        count: app_commands.Range[int, 1, 25] = 1,
        hidden: bool = False,
    ) -> Reply:
        its_game, found, origin = library.find(table, unit, game)
        seat = table.seat(owner) if owner else table.actor
        stem = found.name if name is None else valid_name(name)
        if count > 1:
            names = table.roster.numbered_names(stem, count, hidden=hidden)
        else:
            names = [table.roster.free_name(stem, hidden=hidden) if name is None else stem]
        units = [
            table.roster.add(
                its_game, found.but(name=each), owner=seat, side=side, hidden=hidden, origin=origin
            )
            for each in names
        ]
        return adding.added(table, units)

    @app_commands.command(description="Make a unit of your own, in a form")
    @app_commands.describe(game="Which game it is for", hidden=HIDDEN)
    @app_commands.choices(game=GAME_CHOICES)
    @at_table
    def new(self, table: Table, game: str, hidden: bool = False) -> Answer:
        secrecy = adding.HIDDEN if hidden else adding.OPEN
        return adding.new_unit.handle(table, Press(self.bot, (game, secrecy)))

    @app_commands.command(name="list", description="Every unit, with its damage and state")
    @app_commands.describe(game="Only this game's units")
    @app_commands.choices(game=GAME_CHOICES)
    @at_table
    def list_units(self, table: Table, game: str | None = None) -> Reply:
        holdings = table.roster.holdings(table.games[game] if game else None, hidden=True)
        return Reply(listing.roster_card(table, holdings))

    @app_commands.command(description="A unit's card")
    @app_commands.describe(
        unit="A unit at this table or in the library", game="Settles a name that two games share"
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(unit=suggesting(library.roster_first))
    @at_table
    def show(self, table: Table, unit: Text, game: str | None = None) -> Reply:
        if not table.roster.named(unit) and library.has(table, unit):
            return library.show(table, unit, game)
        holding = table.roster.find_holding(unit)
        found, notes = holding.unit, library.notes(table, holding.origin)
        buttons = [*outfitting.buttons(table, found), *editing.buttons(found)]
        card = library.annotated(unit_card(table, found), *notes)
        return Reply(card, buttons=buttons, whole_if_it_fits=True)

    @app_commands.command(description="Correct any stat or state. With only a unit, opens a form")
    @app_commands.describe(
        unit="A unit of yours",
        field="What to change",
        value="Its new value (leave out to clear it)",
        model="In a mixed squad, which kind of model",
        owner="Hand the unit to another player",
    )
    @app_commands.autocomplete(
        unit=any_unit,
        field=suggesting(editing.fields),
        value=suggesting(editing.values),
        model=suggesting(editing.parts),
    )
    @at_table
    def edit(
        self,
        table: Table,
        unit: Text,
        field: Text | None = None,
        value: Text | None = None,
        model: Text | None = None,
        owner: Member | None = None,
    ) -> Answer:
        before = after = table.roster.find_own(unit)
        table.roster.check_may_change(before)
        if field:
            column = sheets.find_column(table, before, field)
            after = sheets.with_cell(table, before, column, value or "", model)
        elif value:
            raise Invalid("field", "Say which field takes that value.", "Name")
        elif not owner:
            return editing.edit_sheet.handle(table, Press(self.bot, (str(before.unit.id),)))
        if owner:
            after = sheets.with_owner(after, table.seat(owner))
        return editing.save(table, before, after)

    @app_commands.command(description="Take a unit off the roster")
    @app_commands.describe(unit="A unit of yours")
    @app_commands.autocomplete(unit=any_unit)
    @at_table
    def remove(self, table: Table, unit: Text) -> Reply:
        holding = table.roster.find_own(unit)
        table.roster.remove(holding)
        return Reply(
            Card(title=f"Removed {holding.unit.name}", footer="/table undo brings it back.")
        )

    @app_commands.command(name="import", description="Add the units of a spreadsheet or army list")
    @app_commands.describe(
        file="CSV, TSV, XLSX, JSON, or a BattleScribe or New Recruit .ros or .rosz",
        side="Put every unit on this side (default: as the file says, or its owner)",
        owner="Who plays them (default: as the file says, or you)",
        game="Which game a spreadsheet is for, if its columns do not show it",
        hidden="Hide every unit from all but its owner and the named referee",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(side=sides)
    async def import_file(
        self,
        interaction: Interaction,
        file: Attachment,
        side: Text | None = None,
        owner: Member | None = None,
        game: str | None = None,
        hidden: bool = False,
    ) -> None:
        async with answering(interaction) as call:
            typed = await spelled_out(interaction, {"side": side})
            side = as_meant(await call.look(), self.import_file, typed)["side"]
            reading = await importing.read(call, file, game, side, hidden)
            await call.act(lambda table: importing.begin(table, reading, owner))

    @app_commands.command(description="The roster as a file. An empty table gives a template")
    @app_commands.describe(
        format="Default: csv",
        game="Only this game's units",
        hidden="Include the hidden units that you may see, and send the file privately",
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def export(
        self,
        interaction: Interaction,
        format: Format = "csv",
        game: str | None = None,
        hidden: bool = False,
    ) -> None:
        async with answering(interaction) as call:
            await call.respond(await exporting.export(call, format, game, hidden=hidden))

    @app_commands.command(description="Remove all your units (a referee: everyone's), on a press")
    @at_table
    def clear(self, table: Table) -> Reply:
        return listing.offer_to_clear(table)


async def import_this(interaction: Interaction, message: Message) -> None:
    """The message command: lists are passed round a club as attachments."""
    async with answering(interaction) as call:
        reading = await importing.read_message(call, message)
        await call.act(lambda table: importing.begin(table, reading))
