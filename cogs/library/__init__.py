"""`/library`: the units that a server adds, of any game.

It may import `cogs.ui`, and knows no game.
"""

from bot.client import Umpire
from cogs.library.cog import Library


async def setup(bot: Umpire) -> None:
    await bot.add_cog(Library(bot))
