"""The `/gun` commands."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.rules.crews.game import CREWS
from bot.rules.crews.morale import Stated
from bot.rules.crews.rolls import DICE, HIGHEST_NEED
from bot.rules.crews.units.combatants import Altitude
from bot.rules.crews.units.element import Arc, Fire
from bot.table.table import Table
from cogs.crews import adding, batteries, finding, moving, observing, suggestions
from cogs.crews.cards.unit import what
from cogs.crews.initiative import contest
from cogs.crews.options import Dice
from cogs.crews.rallying import morale_test
from cogs.crews.shooting import Options, under_fire
from cogs.crews.splitting import firing
from cogs.ui.autocomplete import added_units, fixed, roster_units, sides, suggesting
from cogs.ui.commands import Member, at_table
from cogs.ui.option_text import Text
from cogs.ui.reply import Reply
from cogs.ui.units import unit_card

Need = app_commands.Range[int, 1, HIGHEST_NEED]
Inches = app_commands.Range[float, 0.0, 9999.0]

ROLL = {
    "also": "Modifiers to the acting die, by commas: -1, or your club's names",
    "against": "The defender's die, if its card has none",
    "roll": "The acting die, such as D10, if its card has none",
    "need": "House rule: a score for that die to reach, in place of the opposed roll",
    "dice": "Faces that you rolled elsewhere, in order, such as 7 3",
}
SHOT = ROLL | {
    "arc": "Where the fire comes from. A gun has only front and rear (default: front)",
    "damage": "Of a hit: a number or dice. Given alone, it is a hit by your word, with no roll",
    "opponent": "Who plays the target, when it is a library name",
}

any_unit = suggesting(roster_units(CREWS, library=True))
anything = suggesting(suggestions.anything)
gun_or_battery = suggesting(suggestions.guns_and_batteries)
a_tow = suggesting(suggestions.vehicles)
a_die = suggesting(fixed(dict.fromkeys(DICE, "")))
modifiers = suggesting(suggestions.shooting_modifiers, several=True)
_BUILT_IN = {unit.name: what(unit) for unit in CREWS.library}
library = suggesting(lambda table, _: {**_BUILT_IN, **added_units(table, CREWS)})


class Guns(commands.GroupCog, name="gun", description="Fire and Dice guns, and what they fight"):
    @app_commands.command(description="Add a gun, a vehicle or infantry")
    @app_commands.describe(
        name="What to call it",
        type="A library gun, or Tank or Truck. The other options change it",
        role="An ATG has CONC D8; AA guns have limits of range and altitude",
        crew="The historical crew, before the cap of six",
        figures="Infantry's, from 5 to 12",
        ap="Its AP die",
        he="Its HE die",
        wd="The die of its machine guns or small arms. Infantry's follows from its figures",
        armour="A vehicle's die; or by facing, front/side/rear: D10/D8/D6",
        duck="Its Duck & Cover die (default: the table's, by quality)",
        support="Infantry's support weapons, by commas: MG WD D8 crew 2",
        nation="Whose army it is from, which colours its card",
        shield="-2 to hit from the front",
        mounted="Carried on a vehicle: 3 damage, and no battery",
        cap="Capability: a modifier to morale, such as 1 or -1",
        conf="Confidence: a modifier to morale, such as 1 or -1",
        side="Units of one side are friends (default: its owner)",
        large="With no shield, still -1 to hit from the front",
        quality="Regular infantry add 1 to WD. The table may give dice by quality",
        ob="Its OB die (default: the table's)",
        conc="Its CONC die (default: D8 for an ATG)",
        rating="The damage that wrecks it (default: worked out)",
        owner="Who plays it (default: you)",
        hidden="Known only to its owner and the named referee, until it is revealed",
    )
    @app_commands.autocomplete(
        type=library,
        side=sides,
        quality=suggesting(suggestions.qualities),
        ap=a_die,
        wd=a_die,
        armour=a_die,
        duck=a_die,
        ob=a_die,
        conc=a_die,
    )
    @at_table
    def add(
        self,
        table: Table,
        name: Text,
        type: Text | None = None,
        role: Literal["ATG", "field", "light AA", "heavy AA", "vehicle", "infantry"] | None = None,
        figures: int | None = None,
        crew: int | None = None,
        he: Literal["D4", "D6", "D8", "D10", "D12", "2D8"] | None = None,
        ap: Text | None = None,
        wd: Text | None = None,
        armour: Text | None = None,
        duck: Text | None = None,
        support: Text | None = None,
        shield: bool | None = None,
        mounted: bool | None = None,
        cap: int | None = None,
        conf: int | None = None,
        side: Text | None = None,
        large: bool | None = None,
        quality: Text | None = None,
        ob: Text | None = None,
        conc: Text | None = None,
        rating: int | None = None,
        nation: Text | None = None,
        owner: Member | None = None,
        hidden: bool = False,
    ) -> Reply:
        options = {
            "type": type,
            "role": role,
            "figures": figures,
            "ap": ap,
            "he": he,
            "wd": wd,
            "armour": armour,
            "duck": duck,
            "support": support,
            "nation": nation,
            "ob": ob,
            "conc": conc,
            "rating": rating,
            "shield": shield,
            "large": large,
            "mounted": mounted,
            "crew": crew,
            "cap": cap,
            "conf": conf,
            "quality": quality,
        }
        seat = table.seat(owner) if owner else table.actor
        return adding.add(table, name, options, owner=seat, side=side, hidden=hidden)

    @app_commands.command(description="The card of a unit or a battery")
    @app_commands.describe(gun="At this table, or in the library")
    @app_commands.autocomplete(gun=anything)
    @at_table
    def card(self, table: Table, gun: Text) -> Reply:
        if finding.battery_called(table, gun):
            return Reply(batteries.card(table, gun))
        return Reply(unit_card(table, finding.or_library(table, gun, "gun")), whole_if_it_fits=True)

    @app_commands.command(description="A unit comes under fire from something off the roster")
    @app_commands.describe(
        gun="The gun, vehicle or infantry that is fired on",
        fire="Small arms and strafing are WD. AP hurts only vehicles",
        **SHOT | {"roll": "The attacker's die, such as D10"},
    )
    @app_commands.autocomplete(gun=any_unit, also=modifiers, roll=a_die, against=a_die)
    @at_table
    def attack(
        self,
        table: Table,
        gun: Text,
        fire: Fire,
        roll: Text | None = None,
        also: Text | None = None,
        arc: Arc | None = None,
        against: Text | None = None,
        damage: Text | None = None,
        need: Need | None = None,
        dice: Text | None = None,
        opponent: Member | None = None,
    ) -> Reply:
        other = table.seat(opponent) if opponent else None
        options = Options(Dice(roll, need, against, also, dice), arc, damage, other, fire)
        return under_fire(table, gun, fire, options)

    @app_commands.command(description="Test a unit's morale, or rally one that has retreated")
    @app_commands.describe(
        gun="The gun or infantry that is tested",
        result="Your own result, or Umpire's house roll (default: ask)",
        dice="The ML die as you rolled it, for the house roll",
    )
    @app_commands.autocomplete(gun=suggesting(suggestions.troops))
    @at_table
    def morale(
        self,
        table: Table,
        gun: Text,
        result: Stated | None = None,
        dice: Text | None = None,
    ) -> Reply:
        return morale_test(table, gun, result, dice)

    @app_commands.command(description="A gun, a battery, a vehicle or infantry fires")
    @app_commands.describe(
        gun="Who fires",
        target="A unit on the roster, or anything else. Infantry may name several, by commas",
        fire="A tank's machine guns are WD (default: what suits the target)",
        range="In inches. A unit that has fired is seen without a roll from close by",
        split="Infantry's die for each target, such as D6, D4",
        weapon="Infantry's support weapon, in place of its small arms",
        altitude="Of the target, if it is an aircraft",
        **SHOT,
    )
    @app_commands.autocomplete(
        gun=anything,
        target=suggesting(roster_units(CREWS, library=True), several=True),
        also=modifiers,
        split=suggesting(suggestions.splits),
        weapon=suggesting(suggestions.weapons),
        roll=a_die,
        against=a_die,
    )
    @at_table
    def fire(
        self,
        table: Table,
        gun: Text,
        target: Text,
        also: Text | None = None,
        fire: Literal["WD", "HE", "AP"] | None = None,
        range: Inches | None = None,
        arc: Arc | None = None,
        split: Text | None = None,
        weapon: Text | None = None,
        altitude: Altitude | None = None,
        against: Text | None = None,
        roll: Text | None = None,
        damage: Text | None = None,
        need: Need | None = None,
        dice: Text | None = None,
        opponent: Member | None = None,
    ) -> Reply:
        other = table.seat(opponent) if opponent else None
        named = Dice(roll, need, against, also, dice)
        options = Options(named, arc, damage, other, fire, weapon, range, altitude)
        return firing(table, gun, target, split, options)

    @app_commands.command(description="Try to spot a target: OB against CONC")
    @app_commands.describe(
        gun="The unit or battery that looks",
        target="A unit on the roster, or anything else",
        range="In inches. A unit that has fired is seen without a roll from close by",
        result="Your own result, with no roll",
        **ROLL,
    )
    @app_commands.autocomplete(
        gun=anything,
        target=any_unit,
        also=suggesting(suggestions.observing_modifiers, several=True),
        roll=a_die,
        against=a_die,
    )
    @at_table
    def observe(
        self,
        table: Table,
        gun: Text,
        target: Text,
        also: Text | None = None,
        range: Inches | None = None,
        result: Literal["spotted", "not spotted"] | None = None,
        against: Text | None = None,
        roll: Text | None = None,
        need: Need | None = None,
        dice: Text | None = None,
    ) -> Reply:
        named, word = Dice(roll, need, against, also, dice), result and result == "spotted"
        return observing.observe(table, gun, target, range, named, word)

    @app_commands.command(description="The sides contest the next turn")
    @app_commands.describe(dice="The face that you rolled elsewhere")
    @at_table
    def initiative(self, table: Table, dice: Text | None = None) -> Reply:
        return contest(table, dice)

    @app_commands.command(description="Hitch a gun to its tow")
    @app_commands.describe(gun="A gun or a battery", tow="A vehicle (default: its last tow)")
    @app_commands.autocomplete(gun=gun_or_battery, tow=a_tow)
    @at_table
    def limber(self, table: Table, gun: Text, tow: Text | None = None) -> Reply:
        return moving.limber(table, gun, tow)

    @app_commands.command(description="Deploy a gun. Its tow stands by")
    @app_commands.describe(gun="A gun or a battery", tow="The vehicle that stands by for it")
    @app_commands.autocomplete(gun=gun_or_battery, tow=a_tow)
    @at_table
    def unlimber(self, table: Table, gun: Text, tow: Text | None = None) -> Reply:
        return moving.unlimber(table, gun, tow)

    @app_commands.command(description="Form a battery or, with no guns, split it")
    @app_commands.describe(
        name="What the battery is called",
        guns="Its guns, by commas. A single gun joins a battery that exists",
    )
    @app_commands.autocomplete(
        name=suggesting(suggestions.batteries), guns=suggesting(suggestions.guns, several=True)
    )
    @at_table
    def battery(self, table: Table, name: Text, guns: Text | None = None) -> Reply:
        return batteries.form(table, name, guns) if guns else batteries.split(table, name)

    @app_commands.command(name="batteries", description="List the batteries and their guns")
    @at_table
    def list_batteries(self, table: Table) -> Reply:
        return batteries.listing(table)
