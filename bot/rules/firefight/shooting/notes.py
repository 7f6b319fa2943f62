"""What a firefight records as it goes, in order. Units are given by id, and models by number."""

from typing import Literal, NamedTuple

from bot.rules.dice import Faces
from bot.rules.firefight.charts import Damage
from bot.rules.firefight.hits.attacks import Attack
from bot.rules.firefight.hits.vehicle_damage import Modifier
from bot.rules.firefight.hits.wounds import Harm

Silence = Literal["killed", "pinned", "damaged", "no target"]
Test = Literal["pinning", "morale", "regroup", "Counter-attack", "psychic"]


class Rolled(NamedTuple):
    """Dice, just before the note that says what came of them."""

    purpose: str
    need: int | None
    faces: Faces


class WentToGround(NamedTuple):
    unit: int


class Step(NamedTuple):
    initiative: int


class Silenced(NamedTuple):
    """Models that would have fired at this step."""

    unit: int
    models: int
    because: Silence


class Volley(NamedTuple):
    firer: int
    target: int
    among: tuple[int, ...] = ()


class Scattered(NamedTuple):
    weapon: str
    inches: int
    clock: int
    """The direction, with 12 o'clock straight away from the firer."""
    hits: int


class Fired(NamedTuple):
    attack: Attack
    weapons: int
    shots: int
    hits: int


class Wounded(NamedTuple):
    need: int | None
    wounds: int
    rending: int = 0


class Pierced(NamedTuple):
    attack: Attack
    glancing: int
    penetrating: int


class Saved(NamedTuple):
    """One group's wounds of one sort."""

    group: str
    harm: Harm
    wounds: int
    saved: int
    ignored: int


class Covered(NamedTuple):
    """A vehicle's saves."""

    need: int
    hits: int
    saved: int


class Losses(NamedTuple):
    unit: int
    wounds: int
    numbers: tuple[int, ...]
    scored: bool


class Damaged(NamedTuple):
    unit: int
    number: int
    roll: int
    modifiers: dict[Modifier, int]
    result: Damage
    weapon: str
    why: str
    """If the result is not the table's."""


class Overheated(NamedTuple):
    unit: int
    number: int


class Stray(NamedTuple):
    """A scattered blast lands on another unit in the firefight."""

    unit: int
    hits: int


class Exploded(NamedTuple):
    unit: int
    inches: int


class Caught(NamedTuple):
    """Models hit by an explosion."""

    unit: int
    hits: int
    strength: int


class Bystanders(NamedTuple):
    """Models outside the firefight that were hit. Their owner resolves it."""

    name: str
    hits: int
    strength: int | None
    ap: int | None


class ThrownOut(NamedTuple):
    unit: int
    transport: int


class Checked(NamedTuple):
    unit: int
    test: Test
    leadership: int
    total: int
    passed: bool


class NoRetreat(NamedTuple):
    unit: int
    wounds: int


class Broke(NamedTuple):
    """A morale check failed without a roll."""

    unit: int
    because: Literal["already falling back", "Combat Tactics"]


class Scored(NamedTuple):
    """Step 6, by camp. Step 7 follows."""

    suffered: tuple[int, ...]
    winner: int | None
    losers: tuple[int, ...]

    @property
    def margin(self) -> int:
        return max(self.suffered) - min(self.suffered)


class ShruggedOff(NamedTuple):
    """A result on the damage table that an army rule ignores."""

    unit: int
    result: Damage
    rule: str


class Rallied(NamedTuple):
    """A failed test is rolled again."""

    unit: int
    rule: str


class Reanimated(NamedTuple):
    unit: int
    fallen: int
    need: int
    numbers: tuple[int, ...]


class FellBack(NamedTuple):
    unit: int
    inches: int


class Consolidates(NamedTuple):
    unit: int
    inches: int
