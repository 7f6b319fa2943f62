"""Standing orders: one topic for each choice that a firefight or a battle leaves to a player."""

from dataclasses import replace
from functools import lru_cache

from bot.rules.game import Order
from bot.rules.procedure import Question

NEVER_GROUND = Order("never go to ground", "ground", "Always stand and fight")
ALWAYS_GROUND = Order("always go to ground", "ground", "Give up shooting for better cover")
GROUND_IF_HARMLESS = Order(
    "go to ground if harmless", "ground", "Go to ground only when no model can hurt the enemy"
)

FEARLESS_STANDS = Order("fearless stands", "fearless", "Take the No Retreat! wounds and stay")
FEARLESS_RETREATS = Order("fearless retreats", "fearless", 'Give up 6" and take no wounds')
FEARLESS_STANDS_IF_CLOSE = Order(
    "fearless stands if close", "fearless", "Stay if the fight was lost by 1 or 2, else retreat"
)

BEST_TARGET = Order("fire at best target", "targets", "Fire where it should do most harm (usual)")
NEAREST_TARGET = Order("fire at nearest target", "targets", "Fire at the nearest unit it can hurt")
ASK_TARGETS = Order("ask me for targets", "targets", "Choose targets and weapons at each step")

USE_ONE_SHOT = Order("use one-shot weapons", "one-shot", "Fire a combi-weapon when best (usual)")
SAVE_ONE_SHOT = Order("save one-shot weapons", "one-shot", "Fire one only when I name it")

SPARE_BEST = Order(
    "allocate to spare the best", "allocation", "Spare leaders, big guns and the unfired (usual)"
)
FEWEST_WOUNDS = Order("allocate to lose fewest", "allocation", "Lose as few wounds as possible")
LAST_LISTED = Order("allocate to last listed", "allocation", "Wound the roster's last row first")
ASK_ALLOCATION = Order("ask me to allocate", "allocation", "Choose who suffers each volley first")

BIGGEST_GUN = Order("destroy biggest gun", "weapon loss", "Take a vehicle's best weapon (usual)")
FIREFIGHT_GUN = Order("destroy firefight gun", "weapon loss", "Take its best firefight weapon")
ASK_WEAPON = Order("ask me which weapon", "weapon loss", "Choose each weapon that I destroy")

ESTIMATE_TEMPLATES = Order(
    "estimate templates", "templates", "Let Umpire say what a scattered blast covers"
)
ASK_TEMPLATES = Order("ask me for templates", "templates", "Say what each one covers as it fires")

ESTIMATE_EXPLOSIONS = Order(
    "estimate explosions", "explosions", "Off the map, go by the ranges on the card"
)
ASK_EXPLOSIONS = Order("ask me for explosions", "explosions", "Say who each one catches (usual)")

TAKE_CHECKS = Order("take morale checks", "tactics", "Roll, even with Combat Tactics (usual)")
COMBAT_TACTICS = Order("use combat tactics", "tactics", "Fail morale checks on purpose")
ASK_TACTICS = Order("ask me about combat tactics", "tactics", "Choose at each morale check")

STAND_UNDER_FIRE = Order("stand under fire", "under fire", "Stay up when shot at (usual)")
DUCK_UNDER_FIRE = Order("duck under fire", "under fire", "Go to ground if that improves a save")
ASK_UNDER_FIRE = Order("ask me under fire", "under fire", "Choose once the wounds are rolled")

STRIKE_BEST = Order("strike where it hurts", "blows", "Attack whom it should hurt most (usual)")
STRIKE_CHARACTERS = Order("strike at characters", "blows", "Attack a character if it can")
STRIKE_RANKS = Order("strike at the ranks", "blows", "Attack a character only if it must")
ASK_BLOWS = Order("ask me where to strike", "blows", "Choose before each round")

STAY_LOCKED = Order("stay in combat", "hit and run", "Never use Hit and Run")
HIT_AND_RUN = Order("hit and run", "hit and run", "Try to break off after every round")

OWN_CONSOLIDATION = Order("i will consolidate", "consolidation", "Leave the move to me (usual)")
AT_THE_ENEMY = Order("consolidate at the enemy", "consolidation", "Into combat, where it may")
TO_OBJECTIVES = Order("consolidate to objectives", "consolidation", "Towards the nearest one")

ASSUME_REACH = Order("assume the distances", "distances", "Off the map: charges reach, units rally")
ASK_REACH = Order("ask me for distances", "distances", "Off the map, I will measure (usual)")

ASSUME_PROFILES = Order("assume usual profiles", "profiles", "Take Umpire's guess at WS, S and A")
ASK_PROFILES = Order("ask me for profiles", "profiles", "Give a missing WS, S and A once (usual)")

_IN_BATTLES = (
    *(STAND_UNDER_FIRE, DUCK_UNDER_FIRE, ASK_UNDER_FIRE),
    *(STRIKE_BEST, STRIKE_CHARACTERS, STRIKE_RANKS, ASK_BLOWS),
    *(STAY_LOCKED, HIT_AND_RUN),
    *(OWN_CONSOLIDATION, AT_THE_ENEMY, TO_OBJECTIVES),
    *(ASSUME_REACH, ASK_REACH, ASSUME_PROFILES, ASK_PROFILES),
)
ORDERS = (
    *(NEVER_GROUND, ALWAYS_GROUND, GROUND_IF_HARMLESS),
    *(FEARLESS_STANDS, FEARLESS_RETREATS, FEARLESS_STANDS_IF_CLOSE),
    *(BEST_TARGET, NEAREST_TARGET, ASK_TARGETS),
    *(USE_ONE_SHOT, SAVE_ONE_SHOT),
    *(SPARE_BEST, FEWEST_WOUNDS, LAST_LISTED, ASK_ALLOCATION),
    *(BIGGEST_GUN, FIREFIGHT_GUN, ASK_WEAPON),
    *(ESTIMATE_TEMPLATES, ASK_TEMPLATES),
    *(ESTIMATE_EXPLOSIONS, ASK_EXPLOSIONS),
    *(TAKE_CHECKS, COMBAT_TACTICS, ASK_TACTICS),
    *(replace(order, group="In a battle") for order in _IN_BATTLES),
)


@lru_cache(maxsize=1024)
def habit(usual: Order, unit: int) -> Question:
    """A choice that is never put to the player. Its answer is the name of the order in force."""
    orders = {order.name: order.name for order in ORDERS if order.topic == usual.topic}
    return Question(usual.topic, unit, usual.help, (), usual.name, orders, silent=True)
