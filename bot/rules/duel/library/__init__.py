"""The vehicles, Guns and infantry that every table can use by name.

No new name may be one that another game's library has: `/roster add` would stop taking it alone.
"""

from bot.rules.duel.library.aliases import ALIASES
from bot.rules.duel.library.guns import GUNS
from bot.rules.duel.library.infantry import INFANTRY, improvise, name_of, stack_of
from bot.rules.duel.library.vehicles import VEHICLES
from bot.rules.duel.units.combatants import DuelUnit

__all__ = ["ALIASES", "LIBRARY", "improvise", "name_of", "stack_of"]

LIBRARY: tuple[DuelUnit, ...] = (*VEHICLES, *GUNS, *INFANTRY)
