"""Infantry into and out of vehicles."""

from bot.rules.duel.declarations.party.armor_leaders import has_armor_leader, in_the_turret
from bot.rules.duel.declarations.transport import alight, board
from bot.rules.duel.game import DUEL
from bot.rules.names import listed
from bot.table.card import Card, code
from bot.table.table import Table
from cogs.ui.reply import Reply


def load(table: Table, unit: str, vehicle: str) -> Reply:
    stack, carrier = board(
        table.roster.find(DUEL, unit), table.roster.find(DUEL, vehicle, "vehicle")
    )
    in_the_turret([stack, carrier], "unit")  # It refuses a stack that no fight would take.
    table.roster.check_free(carrier)
    table.roster.update(stack)
    if has_armor_leader(stack):
        title = f"{stack.name} joins the crew of {carrier.name}"
        text = "He is its armor leader in every fight. Casualties to him are left to you."
        return Reply(Card(title=title, text=text, tone="done"))
    role = "Passengers" if carrier.carrier else "Riders"
    text = f"They share its fate in any fight. To fire them: {code('attacker_weapon:' + role)}"
    return Reply(
        Card(title=f"{stack.name} boards {carrier.name}, as {role}", text=text, tone="done")
    )


def unload(table: Table, unit: str) -> Reply:
    leaving = alight(table.roster.find(DUEL, unit), table.roster.units(DUEL))
    for stack in leaving:
        table.roster.update(stack)
    return Reply(Card(title=f"Unloaded {listed(stack.name for stack in leaving)}", tone="done"))
