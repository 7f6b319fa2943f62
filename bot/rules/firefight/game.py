"""The firefight and the battle round it, as the table knows them."""

from pydantic import TypeAdapter

from bot.rules.firefight.battle import procedure as battle
from bot.rules.firefight.battle.situation import Turn
from bot.rules.firefight.chores import PHASES, chores
from bot.rules.firefight.fight.aftermath import changes
from bot.rules.firefight.fight.procedure import firefight
from bot.rules.firefight.fight.stowaways import stowaways
from bot.rules.firefight.library import ALIASES, LIBRARY
from bot.rules.firefight.orders import ORDERS
from bot.rules.firefight.settings import Mission, Settings
from bot.rules.firefight.sheet.rows import SHEET
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Squad
from bot.rules.game import Game
from bot.rules.procedure import Procedure

FIREFIGHT = Procedure(
    "firefight.firefight", "Firefight", Situation, firefight, changes, stowaways=stowaways
)

BATTLE = {
    key: Procedure(
        f"firefight.{key}",
        title,
        Turn,
        battle.play_out,
        battle.changes,
        stowaways=battle.stowaways,
        passage=battle.passage,
    )
    for key, title in {
        "move": "Move",
        "shoot": "Shooting",
        "charge": "Charge",
        "fight": "Assault",
        "end": "Ending",
    }.items()
}
"""One procedure, under the name of whatever its player ordered."""

FIREFIGHTS = Game(
    key="firefight",
    title="Warhammer 40,000 firefights",
    unit=TypeAdapter(Squad),
    library=LIBRARY,
    sheet=SHEET,
    settings=Settings,
    procedures=(FIREFIGHT, *BATTLE.values()),
    orders=ORDERS,
    chores=chores,
    at_full_strength=Squad.at_full_strength,
    aliases=ALIASES,
    phases=PHASES,
    keeps_phases=lambda settings: (
        settings.mission != Mission.AUTO or settings.game_turns != "random"
    ),
)
