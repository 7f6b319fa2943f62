"""Where the article is silent or unclear, a table may rule otherwise than we do."""

import re
from enum import StrEnum
from typing import Literal

from pydantic import Field, field_validator

from bot.rules.errors import Invalid, quoted
from bot.rules.firefight.measures import LARGEST_TABLE
from bot.rules.names import clean
from bot.rules.unit import Model

HOME_EDGES_EXAMPLE = "Marines south, Orks north"


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def bearing(self) -> int:
        return 90 * list(Edge).index(self)

    @property
    def opposite(self) -> "Edge":
        return list(Edge)[(list(Edge).index(self) + 2) % 4]


class Mission(StrEnum):
    AUTO = "auto"
    SEIZE_GROUND = "seize ground"
    CAPTURE_AND_CONTROL = "capture and control"
    ANNIHILATION = "annihilation"


def parse_home_edges(text: str) -> dict[str, Edge]:
    """Edges by the name of a side, or of any of its units."""
    edges = {}
    for entry in () if text.casefold() == "auto" else re.split(r"[,;]", text):
        match = re.fullmatch(r"(?i)(.+?)[ :=]+(north|east|south|west)", clean(entry))
        if match is None:
            problem = f"{quoted(entry)} is not a side or unit, then north, east, south or west."
            raise Invalid("home edges", problem, HOME_EDGES_EXAMPLE)
        edges[match[1]] = Edge(match[2].casefold())
    return edges


class Settings(Model):
    support_from: Literal["any friend", "same unit"] = "any friend"
    """Firefights: whose models within 2" bring a model into the fight"""
    remeasure: bool = False
    """Firefights: measure the map again after each step's casualties"""
    heavy_templates: bool = False
    """Firefights: Heavy template weapons, like a Hellhound's, may fire"""
    vehicle_speed_limits: bool = False
    """Firefights: a vehicle's speed limits how many weapons it fires"""
    accidents_score: bool = True
    """Firefights: Gets Hot, explosions and friendly fire count in the score"""
    pinning: bool = True
    """Firefights: Pinning weapons can force a unit to ground mid-fight"""
    vehicles_retreat: bool = True
    """Firefights: losing vehicles that can move retreat 6" too"""
    quarter_of: Literal["models at start", "wounds at start", "full strength"] = "models at start"
    """Firefights: a unit checks morale when it loses 25% of this"""
    morale_margin: bool = False
    """Firefights: losers take -1 Ld for each point they lost by"""
    winners_check_morale: bool = False
    """Firefights: winners, and both sides in a draw, check morale at 25%"""
    consolidate_into_combat: bool = False
    """Firefights: winners may consolidate into close combat"""
    survivors_win: bool = False
    """Firefights: a side that is wiped out loses, whatever the score"""
    declare_in_turn: bool = False
    """Firefights: the side whose turn it is must answer first, on its own"""
    smoke_cover: bool = True
    """Firefights: cover from smoke, speed and force fields holds in them too"""
    fire_bans: bool = True
    """Firefights: a unit that used smoke or turbo-boost this turn cannot fire"""
    mission: Mission = Mission.AUTO
    """Battles: auto is objectives if there are any, or else kill points"""
    game_turns: Literal["random", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"] = "random"
    """Battles: the game's length; random is 5, then on with a 3+ and a 4+"""
    consolidate_after_assault: bool = True
    """Battles: winners of a close combat may consolidate into another"""
    firefights: bool = True
    """Battles: the Assault phase has firefights; off is plain 5th edition"""
    map_width: float = Field(72, ge=12, le=LARGEST_TABLE, examples=[72, 48])
    """Firefights: the table's size from west to east, in inches"""
    map_depth: float = Field(48, ge=12, le=LARGEST_TABLE, examples=[48, 36])
    """Firefights: the table's size from south to north, in inches"""
    home_edges: str = Field("auto", max_length=300, examples=[HOME_EDGES_EXAMPLE, "auto"])
    """Firefights: where each side falls back to; auto is north or south"""

    @field_validator("home_edges")
    @classmethod
    def _readable(cls, text: str) -> str:
        parse_home_edges(clean(text))
        return clean(text)
