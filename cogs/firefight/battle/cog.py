"""The `/battle` commands."""

from dataclasses import replace
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.client import Umpire
from bot.rules.errors import Illegal, Invalid
from bot.rules.firefight.battle.situation import Embark, Join, Leave, Shot
from bot.rules.firefight.board.placing import Formation
from bot.rules.firefight.declarations.unit_orders import weapon_named
from bot.rules.firefight.declarations.words import parse_bearing, parse_save
from bot.rules.firefight.units.squads import Facing
from bot.table.table import Table
from cogs.firefight import suggestions as shared
from cogs.firefight.battle import buttons, forms, giving, odds, playtest, scenery, suggestions
from cogs.firefight.battle import turn as turns
from cogs.firefight.cog import CONDITIONS, FACINGS, FORMATIONS, PRIVATE, WHERE, Covered, Inches
from cogs.ui.commands import at_table
from cogs.ui.controls import Press
from cogs.ui.option_text import Text
from cogs.ui.reply import Answer, Reply

Size = app_commands.Range[float, 0.5, 240.0]
Models = app_commands.Range[int, 1, 100]

XY = {"x": WHERE["x"], "y": WHERE["y"]}
TOWARD = "A unit, an objective, terrain or a compass point"
REMOVE = "Take it off the table"
RANGE = 'Inches (default: measured on the map, or else 12")'
COVER = "The target's: 4+, ruins or none (default: by the map's terrain)"


class Battle(commands.GroupCog, name="battle", description="Warhammer 40,000: the whole turn"):
    def __init__(self, bot: Umpire) -> None:
        self.bot = bot

    def _form(self, table: Table, sort: str) -> Answer:
        """For a command with no options. With others but no unit, they would be dropped."""
        assert table.procedures.invocation
        if given := table.procedures.invocation.options:
            problem = f"Name the unit too, or leave out {next(iter(given))} to get the form."
            raise Invalid("unit", problem)
        return forms.orders.handle(table, Press(self.bot, (sort, "0")))

    @app_commands.command(description="Move, run or consolidate. With no options: all your units")
    @app_commands.describe(
        unit="A unit of yours",
        toward=TOWARD,
        inches="How far (default: as far as it may)",
        run='Run D6" in the Shooting phase',
        facing="A compass point, or degrees, to end facing (default: as it was)",
        formation="A new shape (default: as it stands)",
        difficult="It crosses difficult terrain that the map does not show",
        smoke="A vehicle uses its smoke launchers",
        consolidate="Use a consolidation that it won in the enemy's turn",
        **XY,
    )
    @app_commands.choices(formation=FORMATIONS)
    @app_commands.autocomplete(
        unit=suggestions.own, toward=suggestions.places, facing=shared.bearings
    )
    @at_table
    def move(
        self,
        table: Table,
        unit: Text | None = None,
        x: Inches | None = None,
        y: Inches | None = None,
        toward: Text | None = None,
        inches: Inches | None = None,
        run: bool = False,
        facing: Text | None = None,
        formation: str | None = None,
        difficult: bool = False,
        smoke: bool = False,
        consolidate: bool = False,
    ) -> Answer:
        if not unit:
            return self._form(table, "move")
        mover = turns.in_the_open(table, unit)
        way = giving.way_of(turns.field(table, mover), x, y, toward).but(
            inches=inches,
            facing=parse_bearing(facing) if facing else None,
            formation=Formation(formation) if formation else None,
            difficult=difficult,
        )
        return giving.move(table, mover, way, run=run, smoke=smoke, consolidate=consolidate)

    @app_commands.command(description="One unit's fire. With no options: all your units")
    @app_commands.describe(
        unit="Who fires",
        target="At what",
        range=RANGE,
        cover=COVER,
        facing="The armour that a vehicle shows (default: measured, or else front)",
        covers=CONDITIONS["covers"],
        models="How many have range and sight (default: all that can)",
        weapon="What they fire, if they have it (default: the best)",
        then_charge="Fire only pistols and Assault weapons, so that it may still charge",
    )
    @app_commands.choices(facing=FACINGS)
    @app_commands.autocomplete(
        unit=suggestions.attacker,
        target=suggestions.target,
        cover=shared.cover,
        weapon=suggestions.weapons,
    )
    @at_table
    def shoot(
        self,
        table: Table,
        unit: Text | None = None,
        target: Text | None = None,
        range: Inches | None = None,
        cover: Text | None = None,
        facing: str | None = None,
        covers: Covered | None = None,
        models: Models | None = None,
        weapon: Text | None = None,
        then_charge: bool = False,
    ) -> Answer:
        if not unit:
            return self._form(table, "shoot")
        if not target:
            raise Invalid("target", f"Say what {unit} fires at.")
        turn, firer, (victim,) = giving.encounter(table, unit, [target])
        order = Shot(
            unit=firer.id,
            target=victim.id,
            range=range,
            facing=Facing(facing) if facing else None,
            cover=(parse_save(cover) or 0) if cover else None,
            covers=covers,
            models=models,
            weapon=weapon_named(firer, weapon, "weapon") if weapon else "",
            means_to_charge=then_charge,
        )
        return giving.give(table, turn, [order])

    @app_commands.command(description="Declare a charge. With no options: all your charges")
    @app_commands.describe(
        unit="Who charges",
        target="Whom. Any after the first, by commas, are engaged too if it can",
        through_cover="It crosses difficult terrain that the map does not show",
        range="Inches to the target (default: measured on the map, or else it reaches)",
    )
    @app_commands.autocomplete(unit=suggestions.attacker, target=suggestions.targets)
    @at_table
    def assault(
        self,
        table: Table,
        unit: Text | None = None,
        target: Text | None = None,
        through_cover: bool = False,
        range: Inches | None = None,
    ) -> Answer:
        if not unit:
            return self._form(table, "charge")
        if not target:
            raise Invalid("target", f"Say whom {unit} charges.")
        return giving.charge(table, unit, target, through_cover, range)

    @app_commands.command(description="Resolve the Assault phase: firefights, then close combats")
    @app_commands.describe(engaged="Where not all can strike: Shoota Boyz 12, Terminators 3")
    @at_table
    def fight(self, table: Table, engaged: Text | None = None) -> Reply:
        return giving.fight(table, engaged)

    @app_commands.command(
        description="The chances of one unit's fire, or of a round of close combat"
    )
    @app_commands.describe(
        unit="A roster or library unit",
        target="A roster or library unit",
        action="Shoot at it, or assault it",
        range=RANGE,
        cover="The target's: 4+ or ruins. In an assault, the charge is through it",
        facing="The armour that a vehicle shows (default: measured, or else front)",
        moved="Yes, no, a speed or inches: of the firer, or of a vehicle that is assaulted",
        charging="Whether unit has charged this turn (default: true)",
        covers=CONDITIONS["covers"],
        private=PRIVATE,
    )
    @app_commands.choices(facing=FACINGS)
    @app_commands.autocomplete(
        unit=suggestions.attacker,
        target=suggestions.target,
        cover=shared.cover,
        moved=suggestions.speeds,
    )
    @at_table
    def odds(
        self,
        table: Table,
        unit: Text,
        target: Text,
        action: Literal["shoot", "assault"],
        range: Inches | None = None,
        cover: Text | None = None,
        facing: str | None = None,
        moved: Text | None = None,
        charging: bool | None = None,
        covers: Covered | None = None,
        private: bool = False,
    ) -> Reply:
        asked = odds.Asked(
            range, cover, Facing(facing) if facing else None, covers, moved, charging
        )
        work_out = odds.of_shooting if action == "shoot" else odds.of_assault
        return replace(work_out(table, unit, target, asked), private=private)

    @app_commands.command(description="An Independent Character joins a unit")
    @app_commands.describe(character="Who joins", unit="Which unit")
    @app_commands.autocomplete(character=suggestions.character, unit=suggestions.own)
    @at_table
    def join(self, table: Table, character: Text, unit: Text) -> Reply:
        own, host = turns.in_the_open(table, character, "character"), turns.in_the_open(table, unit)
        order = Join(unit=own.id, host=host.id)
        boards = (
            Embark(unit=own.id, transport=host.transport)
            if host.transport and not own.transport
            else None
        )
        return giving.give(table, turns.now(table, own), [boards or order])

    @app_commands.command(description="An Independent Character leaves his unit")
    @app_commands.describe(
        character="Who leaves", unit="Which unit (default: the one that he is with)"
    )
    @app_commands.autocomplete(character=suggestions.character, unit=suggestions.own)
    @at_table
    def leave(self, table: Table, character: Text, unit: Text | None = None) -> Reply:
        own = turns.in_the_open(table, character, "character")
        if unit and (named := turns.in_the_open(table, unit)).id != own.joined:
            raise Illegal(f"{own.name} is not with {named.name}.")
        return giving.give(table, turns.now(table, own), [Leave(unit=own.id)])

    @app_commands.command(description="A unit boards a transport")
    @app_commands.describe(
        unit="Who boards", transport="Which (default: the nearest that has room)"
    )
    @app_commands.autocomplete(unit=suggestions.own, transport=suggestions.transport)
    @at_table
    def embark(self, table: Table, unit: Text, transport: Text | None = None) -> Reply:
        return giving.embark(table, turns.in_the_open(table, unit), transport)

    @app_commands.command(description="A unit gets out of its transport and, if it may, moves on")
    @app_commands.describe(
        unit="Who gets out",
        transport="Out of which (default: the one that it is in)",
        toward=TOWARD,
        **XY,
    )
    @app_commands.autocomplete(
        unit=suggestions.passenger, transport=suggestions.transport, toward=suggestions.places
    )
    @at_table
    def disembark(
        self,
        table: Table,
        unit: Text,
        transport: Text | None = None,
        x: Inches | None = None,
        y: Inches | None = None,
        toward: Text | None = None,
    ) -> Reply:
        return giving.disembark(table, unit, transport, (x, y, toward))

    @app_commands.command(description="Put area terrain on the map, change it or remove it")
    @app_commands.describe(
        name="What to call it",
        width="Inches from west to east",
        depth="Inches from south to north",
        cover="4+, or none (default: by its kind, or else 4+)",
        kind="Difficult (the default), dangerous, impassable, clear, or a terrain such as ruins",
        remove=REMOVE,
        **XY,
    )
    @app_commands.autocomplete(name=suggestions.terrain, cover=shared.cover, kind=suggestions.kinds)
    @at_table
    def terrain(
        self,
        table: Table,
        name: Text,
        x: Inches | None = None,
        y: Inches | None = None,
        width: Size | None = None,
        depth: Size | None = None,
        cover: Text | None = None,
        kind: Text | None = None,
        remove: bool = False,
    ) -> Reply:
        sizes = {"x": x, "y": y, "width": width, "depth": depth}
        return scenery.terrain(table, name, sizes, cover, kind, remove=remove)

    @app_commands.command(description="Place an objective, move it or remove it")
    @app_commands.describe(
        name="What to call it",
        remove=REMOVE,
        held_by="Off the map: the unit that holds it (default: none)",
        **XY,
    )
    @app_commands.autocomplete(name=suggestions.objectives, held_by=suggestions.own)
    @at_table
    def objective(
        self,
        table: Table,
        name: Text,
        x: Inches | None = None,
        y: Inches | None = None,
        remove: bool = False,
        held_by: Text | None = None,
    ) -> Reply:
        return scenery.objective(table, name, x, y, held_by, remove=remove)

    @app_commands.command(description="Put a psychic power, an order or a token on a unit")
    @app_commands.describe(unit="Whom it is put on", power="Which", remove="Take it off")
    @app_commands.autocomplete(unit=suggestions.own, power=suggestions.powers)
    @at_table
    def power(self, table: Table, unit: Text, power: Text, remove: bool = False) -> Reply:
        return scenery.power(table, unit, power, remove=remove)

    @app_commands.command(description="One encounter, many times, with firefights and without")
    @app_commands.describe(
        units="Attackers vs defenders: Sluggas vs Tactical Squad",
        distance="Inches between them at the start (default: 18)",
        turns="Game turns (default: 3)",
        cover="The defenders' area terrain: 4+ or ruins (default: none)",
        compare="The setting to play each way (default: firefights)",
        tactics="Close in, hold at 12, charge or stand, for each side: charge vs stand",
    )
    @app_commands.autocomplete(
        units=shared.units,
        cover=shared.cover,
        compare=suggestions.settings,
        tactics=suggestions.tactics,
    )
    @at_table
    def playtest(
        self,
        table: Table,
        units: Text,
        distance: app_commands.Range[float, 2.0, 48.0] = 18,
        turns: app_commands.Range[int, 1, 7] = 3,
        cover: Text | None = None,
        compare: Text = "firefights",
        tactics: Text | None = None,
    ) -> Reply:
        return playtest.reply(table, units, distance, turns, cover, compare, tactics)

    @app_commands.command(description="The turn, the phase, who holds what, and the score")
    @at_table
    def status(self, table: Table) -> Reply:
        return replace(scenery.status(table), buttons=buttons.next_steps(table, turns.now(table)))
