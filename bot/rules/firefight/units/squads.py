"""A unit is made of kinds of model, and each kind of figures: the miniatures on the table."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import islice
from typing import Annotated, ClassVar, Literal, NamedTuple, Self, TypeAlias

from pydantic import Field, model_validator

from bot.rules.errors import Invalid
from bot.rules.firefight.units.army_rules.codex import unknown_rules
from bot.rules.firefight.units.army_rules.powers import POWERS
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.unit_types import Role, UnitType, type_on_foot
from bot.rules.firefight.units.weapons import Weapon
from bot.rules.names import fold
from bot.rules.unit import Model, Unit, per_object

MOST_MODELS = 100
MOST_KINDS = 20

Clock: TypeAlias = Literal["", "new", "expiring"]
"""A state that lasts until the end of the unit's next turn. It is new for the rest of the player
turn in which it began, and expiring from then on."""
CrewState: TypeAlias = Literal["shaken", "stunned"]

Stat: TypeAlias = Annotated[int, Field(ge=1, le=10)]
Skill: TypeAlias = Annotated[int, Field(ge=0, le=10)]
Save: TypeAlias = Annotated[int, Field(ge=2, le=6)]


class Facing(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


class State(StrEnum):
    ENGAGED = "engaged"
    EMBARKED = "embarked"
    FALLING_BACK = "falling back"
    FOUGHT = "fought"
    """Has been in a firefight this phase."""
    SMOKE = "smoke"
    COMBAT_SPEED = "combat speed"
    CRUISING_SPEED = "cruising speed"
    FLAT_OUT = "flat out"
    TURBO_BOOSTED = "turbo-boosted"


SPEEDS = (State.COMBAT_SPEED, State.CRUISING_SPEED, State.FLAT_OUT)
"""A vehicle's, the slowest first."""


class Position(NamedTuple):
    """A base's centre in inches east and north of the south-west corner, and a compass bearing."""

    x: float
    y: float
    bearing: float = 0


class Figure(Model):
    """What has become of one model."""

    lost: bool = False
    wounds_lost: int = Field(0, ge=0)
    at: Position | None = None
    """A wreck keeps its place. Other losses are taken off the map."""
    shaken: Clock = ""
    stunned: Clock = ""
    immobilised: bool = False
    pierced: bool = False
    """It has lost a rule, such as Quantum Shielding, that lasts until a penetrating hit."""
    destroyed: tuple[int, ...] = ()
    """Indexes into its kind's weapons, as is `spent`."""
    spent: tuple[int, ...] = ()
    consolidation: float = Field(0, ge=0)
    """Inches that it won in a firefight this phase, and has yet to use."""

    def clock(self, state: CrewState) -> Clock:
        return self.shaken if state == "shaken" else self.stunned

    def with_clock(self, state: CrewState, clock: Clock) -> Self:
        return self.but(shaken=clock) if state == "shaken" else self.but(stunned=clock)


@per_object
def _standing(figures: tuple[Figure, ...]) -> int:
    return sum(not figure.lost for figure in figures)


class Kind(Model):
    """Models with one profile and the same gear. A vehicle has `armour` and no Toughness."""

    name: str
    bs: int = Field(ge=0, le=10)
    ws: Skill | None = None
    """None until its owner gives it, as are `strength` and `attacks`."""
    strength: Stat | None = None
    attacks: Skill | None = None
    toughness: Stat | None = None
    own_toughness: Stat | None = None
    """The 4 of T4(5), which Instant Death goes by."""
    wounds: Stat = 1
    initiative: Stat | None = None
    leadership: Stat | None = None
    save: Save | None = None
    invulnerable: Save | None = None
    armour: tuple[int, int, int] | None = None
    weapons: tuple[Weapon, ...] = ()
    rules: tuple[str, ...] = ()
    base: tuple[float, float | None] | None = None
    """A diameter, or a width and length, in millimetres. None is the usual size for its type."""
    figures: tuple[Figure, ...] = Field((Figure(),), min_length=1)

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.armour is None and None in (self.toughness, self.initiative):
            raise Invalid("T", f"{self.name} needs Toughness and Initiative, or Armour.", "4")
        for figure in self.figures:
            if figure.wounds_lost >= self.wounds:
                problem = f"{self.name} has W{self.wounds}: a model that hurt belongs under Lost."
                raise Invalid("Damage", problem, "1 wound")
            if not set(figure.destroyed + figure.spent) <= set(range(len(self.weapons))):
                raise Invalid("Damage", f"{self.name} has no such weapon.", "weapon 1 destroyed")
        return self

    @property
    def standing(self) -> int:
        return _standing(self.figures)

    @property
    def is_walker(self) -> bool:
        return self.armour is not None and bool(self.initiative or Rule.WALKER in self.rules)

    @property
    def is_character(self) -> bool:
        return Rule.CHARACTER in self.rules

    @property
    def type(self) -> UnitType:
        if self.armour:
            return UnitType.WALKER if self.is_walker else UnitType.VEHICLE
        return type_on_foot(self.rules)

    @property
    def lacks_melee_profile(self) -> bool:
        strikes = self.armour is None or self.is_walker
        return strikes and None in (self.ws, self.strength, self.attacks, self.initiative)

    @property
    def size(self) -> tuple[float, float | None]:
        if self.base:
            return self.base
        if self.is_walker or Rule.MONSTROUS_CREATURE in self.rules:
            return 60, None
        if self.armour:
            return 75, 115
        if self.type in (UnitType.BIKE, UnitType.JETBIKE, UnitType.CAVALRY):
            return 25, 50
        return 40 if Rule.SWARM in self.rules else 25, None

    @property
    def ignored(self) -> list[str]:
        """Its special rules, and its weapons', that play no part because they are unknown."""
        of_weapons = [f"{rule} ({gun.name})" for gun in self.weapons for rule in gun.ignored]
        return list(dict.fromkeys(unknown_rules(self.rules) + of_weapons))


class Member(NamedTuple):
    """A model with the number on its base, which it keeps whatever happens to the others."""

    number: int
    kind: Kind
    figure: Figure


@per_object
def _members(kinds: tuple[Kind, ...]) -> list[Member]:
    figures = ((kind, figure) for kind in kinds for figure in kind.figures)
    return [Member(number, *each) for number, each in enumerate(figures, 1)]


@per_object
def _survivors(kinds: tuple[Kind, ...]) -> list[Member]:
    return [member for member in _members(kinds) if not member.figure.lost]


class Squad(Unit):
    """Any unit: infantry, a monster, a vehicle or a squadron."""

    links: ClassVar[tuple[str, ...]] = ("transport", "joined")

    kinds: tuple[Kind, ...] = Field(min_length=1)
    states: tuple[State, ...] = ()
    gone_to_ground: Clock = ""
    transport: int | None = None
    blocked: tuple[str, ...] = ()
    """The names of units on the map to which it has no line of sight."""
    role: Role | None = None
    capacity: int | None = Field(None, ge=0, le=MOST_MODELS)
    """The models that a vehicle carries. None is not known, as it is for `fire_points`."""
    fire_points: int | None = Field(None, ge=0, le=MOST_MODELS)
    """How many passengers may fire. All may, from an open-topped vehicle."""
    powers: tuple[str, ...] = ()
    """Names from `POWERS`, once for each time that one has been put on it."""
    joined: int | None = None
    """The unit that a character is with."""
    characters: tuple["Squad", ...] = ()
    """Only in a fight: those who have joined it, whose models are then its last kinds."""

    @model_validator(mode="after")
    def _one_unit(self) -> Self:
        if len(self.kinds) > MOST_KINDS:
            raise Invalid("Model", f"A unit has at most {MOST_KINDS} kinds of model.", "Marine")
        if self.model_count > MOST_MODELS:
            raise Invalid("Count", f"A unit has at most {MOST_MODELS} models.", "10")
        if len({kind.armour is None for kind in self.kinds}) > 1:
            problem = "Vehicles and other models cannot share a unit. Give each its own."
            raise Invalid("Armour", problem, "11/11/10")
        names = [fold(kind.name) for kind in self.kinds]
        if twice := [kind.name for kind in self.kinds if names.count(fold(kind.name)) > 1]:
            problem = f"Two kinds of model are called {twice[0]}. Give each its own name."
            raise Invalid("Model", problem, "Melta gunner")
        if unknown := set(self.powers).difference(POWERS):
            raise Invalid("State", f"{min(unknown)} is not a power or an order.", "Fortune")
        return self

    @property
    def model_count(self) -> int:
        return sum(len(kind.figures) for kind in self.kinds)

    @property
    def standing(self) -> int:
        return len(_survivors(self.kinds))

    @property
    def is_vehicle(self) -> bool:
        return self.kinds[0].armour is not None

    @property
    def is_hull(self) -> bool:
        """A vehicle that is not a walker: it strikes no blows, and is never locked in combat."""
        return self.is_vehicle and not self.kinds[0].is_walker

    @property
    def is_character(self) -> bool:
        """An Independent Character, with no unit of his own."""
        return all(kind.is_character for kind in self.kinds)

    @property
    def scores(self) -> bool:
        """Troops do, but never vehicles or swarms. Ours: infantry with no role are Troops."""
        if self.is_vehicle or any(Rule.SWARM in kind.rules for kind in self.kinds):
            return False
        if self.role:
            return self.role is Role.TROOPS
        return not self.is_character and all(k.type is UnitType.INFANTRY for k in self.kinds)

    @property
    def carried_by(self) -> int | None:
        return self.transport

    @property
    def is_embarked(self) -> bool:
        return self.transport is not None or State.EMBARKED in self.states

    @property
    def on_map(self) -> bool:
        return not self.is_embarked and any(member.figure.at for member in self.survivors())

    @property
    def ignored(self) -> list[str]:
        return list(dict.fromkeys(rule for kind in self.kinds for rule in kind.ignored))

    def members(self) -> Iterator[Member]:
        return iter(_members(self.kinds))

    def survivors(self) -> list[Member]:
        return list(_survivors(self.kinds))

    def with_figures(self, changed: Mapping[int, Figure]) -> Self:
        """A copy with some figures replaced, by number."""
        if not changed:
            return self
        figures = iter([changed.get(number, figure) for number, _, figure in self.members()])
        kinds = [k.but(figures=tuple(islice(figures, len(k.figures)))) for k in self.kinds]
        return self.but(kinds=tuple(kinds))

    def with_states(self, *added: State, without: tuple[State, ...] = ()) -> Self:
        kept = {*self.states, *added}.difference(without)
        return self.but(states=tuple(state for state in State if state in kept))

    def with_sight(self, other: "Squad", *, blocked: bool) -> Self:
        """A copy with its line of sight to another unit marked as blocked, or unmarked."""
        kept = tuple(name for name in self.blocked if fold(name) != fold(other.name))
        return self.but(blocked=(*kept, other.name) if blocked else kept)

    def at_full_strength(self) -> Self:
        """As it would start a new game: whole, and not yet deployed."""
        fresh = self.with_figures({member.number: Figure() for member in self.members()})
        fresh = fresh.but(states=(), gone_to_ground="", blocked=(), powers=())
        return fresh.but(transport=None, joined=None)
