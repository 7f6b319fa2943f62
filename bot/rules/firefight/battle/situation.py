"""What a player orders, and the battle as it stands when they do."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field, field_serializer

from bot.rules.firefight.battle.state import Battle
from bot.rules.firefight.board.geometry import Point
from bot.rules.firefight.board.placing import Formation
from bot.rules.firefight.settings import Settings
from bot.rules.firefight.units.squads import Facing, Save, Squad
from bot.rules.unit import Model

MOVEMENT, SHOOTING, ASSAULT = 1, 2, 3
"""The phases, as the table's clock counts them."""


class Way(Model):
    """Where a unit is to go. Off the map there are only `inches`, or a `unit` to close with."""

    to: Point | None = None
    """For its middle. A move that is too long is made, and queried."""
    toward: Point | None = None
    unit: int | None = None
    bearing: float | None = None
    inches: float | None = None
    facing: float | None = None
    formation: Formation | None = None
    difficult: bool = False
    """Its owner says that it crosses difficult terrain which the map does not show."""

    @property
    def has_a_direction(self) -> bool:
        return any(each is not None for each in (self.to, self.toward, self.unit, self.bearing))


class Move(Model):
    do: Literal["move", "run", "jet", "consolidate"] = "move"
    unit: int
    way: Way = Way()
    smoke: bool = False


class Embark(Model):
    do: Literal["embark"] = "embark"
    unit: int
    transport: int


class Disembark(Model):
    do: Literal["disembark"] = "disembark"
    unit: int
    way: Way | None = None
    """It gets out on that side and, if it may, goes on."""


class Join(Model):
    do: Literal["join"] = "join"
    unit: int
    host: int


class Leave(Model):
    do: Literal["leave"] = "leave"
    unit: int


class Shot(Model):
    do: Literal["shoot"] = "shoot"
    unit: int
    target: int
    range: float | None = None
    """With one, or a facing, nothing is measured on the map."""
    facing: Facing | None = None
    cover: Save | Literal[0] | None = None
    """0 is none, whatever the map shows."""
    covers: int | None = None
    models: int | None = None
    """How many have range and sight."""
    weapon: str = ""
    means_to_charge: bool = False


class Charge(Model):
    do: Literal["charge"] = "charge"
    unit: int
    targets: tuple[int, ...] = Field(min_length=1)
    through_cover: bool = False
    range: float | None = None


class Fight(Model):
    do: Literal["fight"] = "fight"
    engaged: dict[int, int] = Field(default_factory=dict)
    """Off the map: by unit, how many of its models are engaged, if not all."""


class End(Model):
    do: Literal["end"] = "end"
    phases: int
    """How many, counting this one. The last takes the turn with it."""
    next_side: str


UnitOrder: TypeAlias = Move | Embark | Disembark | Join | Leave | Shot | Charge
AnyOrder: TypeAlias = Annotated[UnitOrder | Fight | End, Field(discriminator="do")]


class Turn(Model):
    units: tuple[Squad, ...]
    """Every one that is in the open, as the roster keeps them."""
    battle: Battle = Battle()
    settings: Settings = Settings()
    number: int = 1
    """Of the player turn."""
    phase: int = MOVEMENT
    side: str
    orders: tuple[AnyOrder, ...] = ()
    is_practice: bool = False
    """It has a library unit in it, so it is no part of the table's battle."""

    @field_serializer("units", when_used="json")
    def _without_defaults(self, units: tuple[Squad, ...]) -> list[dict[str, Any]]:
        """It holds the whole roster, and no thread can run while a large document is written."""
        return [unit.model_dump(mode="json", exclude_defaults=True) for unit in units]

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(unit.side for unit in self.units))

    @property
    def turns_played(self) -> int:
        """Player turns, before this one."""
        return self.number - (self.battle.first_turn or self.number)

    @property
    def game_turn(self) -> int:
        return self.turns_played // max(len(self.sides), 1) + 1


def phase_of(order: AnyOrder) -> int:
    """The earliest in which it can be carried out."""
    if order.do in ("shoot", "run"):
        return SHOOTING
    return ASSAULT if order.do in ("jet", "charge", "fight") else MOVEMENT
