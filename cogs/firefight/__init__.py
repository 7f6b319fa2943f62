"""`/firefight`: Warhammer 40,000 firefights, on the players' table or on Umpire's map."""

from bot.client import Umpire
from cogs.firefight.cog import Firefight
from cogs.firefight.view import FirefightView
from cogs.ui import views


async def setup(bot: Umpire) -> None:
    views.register(FirefightView())
    await bot.add_cog(Firefight())
