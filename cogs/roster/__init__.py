"""`/roster`: the units at a table, of any game."""

from bot.client import Umpire
from cogs.roster.cog import Roster


async def setup(bot: Umpire) -> None:
    await bot.add_cog(Roster(bot))
