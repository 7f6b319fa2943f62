"""`/roll`: dice outside any procedure."""

from discord import app_commands
from discord.ext import commands

from bot.rules.dice import Expression, Faces, parse_expression
from bot.rules.errors import Invalid
from bot.rules.names import counted, listed
from bot.table.card import Card, lines, player
from bot.table.table import Table
from cogs.ui.commands import at_table
from cogs.ui.option_text import Text
from cogs.ui.reply import Reply, Response

LONGEST_LABEL = 100


class Roll(commands.Cog):
    @app_commands.command(description="Roll dice: 2d6, 2D8+1, 20d6 4+ (counts successes) or DR")
    @app_commands.describe(
        dice="2d6, 2D8+1, 20d6 4+, DR (coloured and white) or dr",
        label="What the roll is for",
        private="Only you see the dice; the table sees that you rolled",
    )
    @at_table
    def roll(self, table: Table, dice: Text, label: Text = "", private: bool = False) -> Response:
        expression = parse_expression(dice)
        if not expression.terms:
            raise Invalid("dice", "There is no die in that.", "2d6+1")
        if len(label) > LONGEST_LABEL:
            raise Invalid("label", f"A label has at most {LONGEST_LABEL} characters.", "Rally")
        rolls = [
            table.cup.roll(label or str(expression), *term.thrown, table.actor)
            for term in expression.terms
        ]
        shown = [term.read(roll.faces) for term, roll in zip(expression.terms, rolls, strict=True)]
        card = _card(expression, shown, label)
        if not private:
            return Reply(card)
        numbers = listed(str(roll.number) for roll in rolls)
        stub = Card(
            title=f"{player(table.actor)} made private roll {numbers}",
            footer="It can be checked, and read, once the seed is revealed.",
        )
        return [Reply(card, private=True), Reply(stub)]


def _card(expression: Expression, rolled: list[Faces], label: str) -> Card:
    number = expression.result(rolled)
    result = str(number) if expression.need is None else counted(number, "success", "successes")
    if expression.coloured:
        working = ["Coloured {}, white {}".format(*rolled[0])]
    else:
        working = [
            f"{'Minus ' if term.sign < 0 else ''}{term}: {', '.join(map(str, faces))}"
            for term, faces in zip(expression.terms, rolled, strict=True)
        ]
    if expression.constant:
        modifier = f"Modifier {expression.constant:+}"
        working.append(modifier if expression.need is None else f"{modifier} to each die")
    title = f"{label}: {result} on {expression}" if label else f"{result} on {expression}"
    return Card(title=title, text=lines(working), tone="done")
