"""The games that Umpire referees. Each also has a package of commands, named in `bot.client`."""

from bot.rules.crews.game import CREWS
from bot.rules.duel.game import DUEL
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.game import AnyGame

GAMES: tuple[AnyGame, ...] = (DUEL, CREWS, FIREFIGHTS)
