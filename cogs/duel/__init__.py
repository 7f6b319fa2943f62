"""`/duel`: Advanced Squad Leader's Gun Duels and shots."""

from bot.client import Umpire
from cogs.duel.cog import Duels
from cogs.duel.view import DuelView
from cogs.ui import views


async def setup(bot: Umpire) -> None:
    views.register(DuelView())
    await bot.add_cog(Duels())
