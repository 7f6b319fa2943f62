"""`/gun`: Fire and Dice guns and their crews."""

from bot.client import Umpire
from cogs.crews.cog import Guns
from cogs.crews.view import CrewsView
from cogs.ui import views


async def setup(bot: Umpire) -> None:
    views.register(CrewsView())
    await bot.add_cog(Guns())
