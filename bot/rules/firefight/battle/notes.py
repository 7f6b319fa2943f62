"""What a battle records, between the notes that the dice of its fights make. Units are by id."""

from typing import Literal, NamedTuple

from bot.rules.firefight.board.flight import Doom
from bot.rules.firefight.board.geometry import Point
from bot.rules.firefight.targeting.lines_of_fire import Idle
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Squad


class Episode(NamedTuple):
    """The notes that follow belong to this, until the next."""

    kind: Literal["move", "volley", "charge", "firefight", "combat", "ending", "rally"]
    situation: Situation | None = None


class Toll(NamedTuple):
    """A unit before an episode's dice, and after."""

    before: Squad
    after: Squad


class NotDone(NamedTuple):
    unit: int
    why: str


class Query(NamedTuple):
    """It has been done, though the rules seem not to allow it."""

    unit: int
    doubt: str


class Went(NamedTuple):
    unit: int
    how: Literal["move", "run", "jet", "consolidate", "deploy", "break off"]
    inches: float | None
    to: Point | None = None
    rolled: int | None = None
    """For difficult terrain, to run, or for a Lumbering Behemoth to cruise."""
    speed: str = ""
    short: bool = False
    """Something was in the way."""


class Imperilled(NamedTuple):
    """Dangerous terrain."""

    unit: int
    tests: int
    ones: int


class Smoked(NamedTuple):
    unit: int


class Carried(NamedTuple):
    unit: int
    transport: int
    aboard: bool


class Joined(NamedTuple):
    character: int
    unit: int
    stays: bool


class NoRoom(NamedTuple):
    """Passengers who cannot get out of a wreck."""

    unit: int
    models: int


class Silent(NamedTuple):
    unit: int
    models: int
    why: Idle


class Charged(NamedTuple):
    unit: int
    targets: tuple[int, ...]
    """Those that it reached or, if none, those that it declared."""
    distance: float | None
    reach: int
    rolled: bool
    reached: bool
    within_range: bool = False
    """It fell short, and so will be in a firefight."""
    blocked: bool = False


class Retreated(NamedTuple):
    unit: int
    inches: float | None
    """None off the map, where its owner makes the move."""


class Engaged(NamedTuple):
    unit: int
    models: int
    of: int


class Profiled(NamedTuple):
    unit: int
    model: str
    values: str


class Swept(NamedTuple):
    unit: int
    total: int
    pursuer: int
    against: int

    @property
    def caught(self) -> bool:
        return self.against >= self.total


class Destroyed(NamedTuple):
    unit: int
    how: Doom | Literal["swept away", "run down"]


class StillLocked(NamedTuple):
    units: tuple[int, ...]


class Contact(NamedTuple):
    """A consolidation into combat."""

    unit: int
    foe: int


class Regrouped(NamedTuple):
    unit: int
    by: str = ""
    """The rule that spared it the test."""


class CannotRegroup(NamedTuple):
    unit: int
    why: Literal["below half strength", 'an enemy is within 6"']


class Expired(NamedTuple):
    unit: int
    text: str


class GoesOn(NamedTuple):
    """The roll for another game turn."""

    roll: int
    need: int


class Paused(NamedTuple):
    """The turn has not ended after all, since its side has consolidations to make."""
