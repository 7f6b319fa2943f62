"""Umpire, a Discord referee for tabletop wargames.

The product is the `umpire` program. Its only public Python name is `bot.cli.main`; every other
module in `bot` and `cogs` is internal and may change.
"""

__all__: list[str] = []
