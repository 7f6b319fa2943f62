"""What the cogs share: replying, limits, buttons, forms, autocomplete and errors."""

from bot.client import Umpire
from cogs.ui.router import Router


async def setup(bot: Umpire) -> None:
    await bot.add_cog(Router(bot))
