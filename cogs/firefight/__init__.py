"""`/firefight`: Warhammer 40,000 firefights, on the players' table or on Umpire's map.

It may import `cogs.ui` and its own game's rules. Each part may import only those above it.

    wording, battlefield        phrases that cards and pictures share; the units and terrain
    pictures/, cards/           what is shown
    options, controls           options to a situation; buttons and forms
    starting, mapping, upkeep   what the commands do
    consolidating               the winners' move, by a form
    suggestions, cog            autocomplete; the commands
    battle/                     `/battle`, the rest of the turn
    view                        the game as the table shows it
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import Umpire


async def setup(bot: "Umpire") -> None:
    # Imported here, so that a worker can draw a map without loading discord.py.
    from cogs.firefight.battle.cog import Battle
    from cogs.firefight.cog import Firefight
    from cogs.firefight.view import FirefightView
    from cogs.ui import views

    views.register(FirefightView())
    await bot.add_cog(Firefight())
    await bot.add_cog(Battle(bot))
