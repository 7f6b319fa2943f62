"""What a battle remembers between commands, besides its units. Field names are a stored format."""

from pydantic import Field

from bot.rules.firefight.board.terrain import Area, Objective
from bot.rules.firefight.settings import Edge
from bot.rules.firefight.units.squads import Figure
from bot.rules.unit import Model


class Deeds(Model):
    """What a unit has done in this player turn."""

    moved: bool = False
    """As its weapons count it."""
    inches: float = 0
    slowed_to: int | None = None
    """Its roll for difficult terrain."""
    regrouped: bool = False
    embarked: bool = False
    disembarked: bool = False
    no_move: str = ""
    """Why it may move no further. `no_fire` and `no_charge` are likewise."""
    no_fire: str = ""
    no_charge: str = ""
    shot_at: tuple[int, ...] = ()
    """If any, the only units that it may charge."""
    fallen: dict[int, Figure] = Field(default_factory=dict)
    """By number: its models lost in this phase, outside a fight of its own, as they were."""


class Lock(Model):
    """Two units in base contact. If one is a vehicle that cannot fight, neither is held."""

    unit: int
    """The one that made contact."""
    foe: int
    charged: bool = False
    """In this player turn."""
    through_cover: bool = False
    foe_was_free: bool = True
    foe_was_down: bool = False
    fought: bool = False

    @property
    def pair(self) -> frozenset[int]:
        return frozenset((self.unit, self.foe))


class Spoils(Model):
    """A consolidation that has been rolled and not yet made."""

    inches: float
    into_combat: bool = False


class Brush(Model):
    """Off the map: a charge that fell short within firefight range."""

    unit: int
    foe: int
    range: float


class Battle(Model):
    terrain: tuple[Area, ...] = ()
    objectives: tuple[Objective, ...] = ()
    first_turn: int | None = None
    """The player turn in which it began. Until then, the armies are deploying."""
    homes: dict[str, Edge] = Field(default_factory=dict)
    """By side, as they stood when it began."""
    deeds: dict[int, Deeds] = Field(default_factory=dict)
    locks: tuple[Lock, ...] = ()
    brushes: tuple[Brush, ...] = ()
    spoils: dict[int, Spoils] = Field(default_factory=dict)
    dazed: dict[int, dict[int, int]] = Field(default_factory=dict)
    """By unit and model: the last player turn that a thunder hammer keeps it at Initiative 1."""
    smoked: tuple[int, ...] = ()
    """The vehicles that have used their smoke."""
    fought: bool = False
    """Whether this turn's firefights and close combats are over."""
    drafts: dict[int, str] = Field(default_factory=dict)
    """By unit: its orders to shoot, from the pages of a form that has not been finished."""
    is_over: bool = False
