"""What a roster holds: vehicles, towed Guns and stacks of infantry."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, ClassVar, Literal, NamedTuple, Self, TypeAlias

from pydantic import Field

from bot.rules.duel.settings import Date
from bot.rules.duel.units.counters import Counter, Kind, State
from bot.rules.duel.units.dispensers import Dispenser
from bot.rules.duel.units.markers import UNMARKED, Mark
from bot.rules.duel.units.mortars import Reach
from bot.rules.duel.units.muster import as_kept, mustered, with_offspring
from bot.rules.duel.units.terms import Ammo, Aspect, Facing, Hatches, Mount, Nation, Status, Weapon
from bot.rules.unit import Model, Unit

Barrel: TypeAlias = Literal["*", "", "L", "LL"]
ArmourFactor: TypeAlias = Annotated[int, Field(ge=0, le=26)] | None
"""None where there is no armour."""
Firepower: TypeAlias = Annotated[int, Field(ge=0, le=24)]

_HEAT_FROM: dict[Nation | None, Date] = {  # C8.3
    Nation.GERMAN: Date(1942, 5),
    **dict.fromkeys((Nation.US, Nation.BRITISH, Nation.RUSSIAN), Date(1943, 1)),
}


class Gun(Model):
    calibre: Annotated[int, Field(ge=12, le=400)]
    barrel: Barrel = ""
    ife: Firepower = 0
    is_mortar: bool = False
    reach: Reach | None = None
    no_ap: bool = False
    """Its calibre is overscored (C2.21)."""
    no_he: bool = False
    """Its calibre is underscored, so it has only the HE that its rounds list."""
    no_intensive_fire: bool = False
    is_atr: bool = False

    def __str__(self) -> str:
        return "ATR" if self.is_atr else f"{self.calibre}{self.barrel}"


MOUNTED_ATR = Gun(calibre=14, reach=Reach(0, 12), no_he=True, no_intensive_fire=True, is_atr=True)
"""An ATR as a vehicle's MA. Any calibre under 20mm takes the same To Hit changes (C4)."""


class Round(Model):
    """A Depletion Number, from a month until the next one listed for that ammunition. 0 is none."""

    ammo: Ammo
    depletion: Annotated[int, Field(ge=0, le=12)]
    year: int = 0
    month: int = 1


class Armour(Model):
    hull: ArmourFactor = None
    turret: ArmourFactor = None

    def __str__(self) -> str:
        return "/".join("-" if af is None else str(af) for af in (self.hull, self.turret))


class Flamethrower(Model):
    """A vehicle's (D3.6)."""

    firepower: Annotated[int, Field(ge=12, le=48)]
    in_turret: bool = False
    fails_on: Annotated[int, Field(ge=4, le=12)] = 12
    range: Annotated[int, Field(ge=1, le=2)] = 1
    """2 where its FP is underlined (A22.32)."""

    def __str__(self) -> str:
        reach = " range 2" if self.range > 1 else ""
        return f"{'T' if self.in_turret else 'B'}F{self.firepower} X{self.fails_on}{reach}"


class Leader(Model):
    morale: Annotated[int, Field(ge=6, le=11)]
    leadership: Annotated[int, Field(ge=-3, le=1)]

    def __str__(self) -> str:
        return f"{self.morale}{self.leadership:+}".replace("+0", "-0")


class Owed(NamedTuple):
    """Case A that a weapon has yet to pay, for a turn that was made for another (D3.51)."""

    weapon: Weapon
    part: Aspect
    drm: int


class RallyAct(StrEnum):
    """What a unit can do only once in a Rally Phase."""

    RALLY = "rally"
    REPAIR = "repair"


class Combatant(Unit):
    nation: Nation | None = None
    concealed: bool = False
    duelled: int | None = None
    """The vehicle that it last fought as the DEFENDER in this phase: the next is a second duel."""
    kept: tuple[str, ...] = ()
    """Its terrain and status, as `also` words."""
    strayed: bool = False
    """It has moved since its terrain was stated."""
    acquisition: Annotated[int, Field(ge=-2, le=0)] = 0
    """Of its gun or its mortar."""
    acquired_on: int | None = None
    area_acquired: bool = False
    """The Acquisition is on that unit's hex, and does not follow it (C6.521)."""
    acquired_hex: Annotated[str, Field(max_length=8)] = ""
    smoke_tries: Annotated[int, Field(ge=0)] = 0
    """In this Player Turn."""
    rally_acts: tuple[RallyAct, ...] = ()

    def having_done(self, act: RallyAct) -> Self:
        return self.but(rally_acts=tuple(dict.fromkeys((*self.rally_acts, act))))

    def without_acquisition(self) -> Self:
        return self.but(acquisition=0, acquired_on=None, area_acquired=False, acquired_hex="")


class Armed(Combatant):
    """What vehicles and towed Guns share."""

    links: ClassVar[tuple[str, ...]] = ("duelled", "acquired_on")

    gun: Gun | None = None
    mount: Mount = Mount.NT
    rof: Annotated[int, Field(ge=0, le=4)] = 0
    white_rof: bool = False
    """U.S. Vehicle Note R and its like."""
    breakdown: Annotated[int, Field(ge=4, le=12)] = 12
    breakdown_mark: Literal["B", "X", "circled"] = "B"
    ap_to_kill: Annotated[int, Field(ge=1, le=40)] | None = None
    """In place of the chart's Basic TK#."""
    rounds: tuple[Round, ...] = ()
    size: Annotated[int, Field(ge=-2, le=2)] = 0
    """Its Case P modifier."""
    elite: bool = False
    captured: bool = False

    status: Status = Status.READY
    malfunctioned: tuple[Weapon, ...] = ()
    disabled: tuple[Weapon, ...] = ()
    spent: tuple[Weapon, ...] = ()
    """Weapons that have fired and lost their ROF in this Player Turn."""
    marks: tuple[tuple[Weapon, Mark], ...] = ()
    intensive_fired: bool = False
    fired_this_phase: bool = False
    depleted: tuple[Ammo, ...] = ()
    low_ammo: bool = False

    def fresh(self) -> Self:
        """As if it had done nothing yet in this Player Turn."""
        unfired = self.but(spent=(), marks=(), intensive_fired=False, fired_this_phase=False)
        return unfired.but(smoke_tries=0)

    def mark(self, weapon: Weapon) -> Mark:
        return dict(self.marks).get(weapon, UNMARKED)

    def aimed_by(self, weapon: Weapon) -> Aspect | None:
        """The part that must point at the target. None for a weapon that fires all round."""
        if weapon in (Weapon.MA, Weapon.CMG):
            return Aspect.HULL if self.mount is Mount.NT else Aspect.TURRET
        return Aspect.HULL if weapon is Weapon.BMG else None

    def listed_round(self, ammo: Ammo, date: Date) -> Round | None:
        """The entry in force on a date."""
        begun = [r for r in self.rounds if r.ammo is ammo and (r.year, r.month) <= date]
        latest = max(begun, key=lambda r: (r.year, r.month), default=None)
        if latest is None or not latest.depletion:
            return None
        too_early = (
            ammo is Ammo.HEAT and not latest.year and date < _HEAT_FROM.get(self.nation, date)
        )
        return None if too_early else latest


class Vehicle(Armed):
    kind: Literal["vehicle"] = "vehicle"
    front: Armour = Armour()
    flank: Armour = Armour()
    """Side and rear."""
    rear: Armour | None = None
    """Where that is not as its side."""
    bmg: Firepower = 0
    cmg: Firepower = 0
    aamg: Firepower = 0
    main_mg: Weapon | None = None
    """The MG that is the MA of a vehicle with no gun."""
    half_inch: bool = False
    """That MG is of 12.7mm."""
    restricted_aamg: bool = False
    """Its AAMG fires only within the MA's covered arc (D1.83)."""
    flamethrower: Flamethrower | None = None
    crew_survival: Annotated[int, Field(ge=0, le=12)] = 5
    burns_easily: bool = False
    """A red CS#."""
    morale: Annotated[int, Field(ge=5, le=11)] = 8
    leader: Leader | None = None
    open_topped: bool = False
    carrier: bool = False
    """Infantry aboard are Passengers, and not Riders."""
    stabilized: bool = False
    inexperienced: bool = False
    schuerzen: bool = False
    dispensers: tuple[Dispenser, ...] = ()

    hatches: Hatches = Hatches.BU
    has_moved: bool = False
    """It has been seen to enter a hex in this Player Turn."""
    in_motion: bool = False
    """It is under a Motion counter (D2.4)."""
    tried_motion: bool = False
    """It has made its Motion attempt in this Player Turn (D2.401)."""
    owed: tuple[Owed, ...] = ()
    pinned: bool = False
    immobilized: bool = False
    stun: bool = False
    """The lasting +1 of a crew that has been stunned."""
    recalled: bool = False

    def fresh(self) -> Self:
        return super().fresh().but(has_moved=False, tried_motion=False, owed=())

    def aimed_by(self, weapon: Weapon) -> Aspect | None:
        if weapon is Weapon.FT and self.flamethrower:
            return Aspect.TURRET if self.flamethrower.in_turret else Aspect.HULL
        restricted = weapon is Weapon.AAMG and self.restricted_aamg
        return super().aimed_by(Weapon.MA if restricted else weapon)

    def stopped(self) -> Self:
        """Having been in Motion, it is a moving target for the rest of the Player Turn (C6.1)."""
        return self.but(in_motion=False, has_moved=self.has_moved or self.in_motion)

    def armour(self, aspect: Aspect, facing: Facing) -> int | None:
        rear = self.rear or self.flank
        side = (
            self.front if facing is Facing.FRONT else rear if facing is Facing.REAR else self.flank
        )
        return side.hull if aspect is Aspect.HULL else side.turret

    @property
    def armour_factors(self) -> list[int | None]:
        return [self.armour(aspect, facing) for facing in Facing for aspect in Aspect]

    def firepower(self, weapon: Weapon) -> int:
        return {Weapon.BMG: self.bmg, Weapon.CMG: self.cmg, Weapon.AAMG: self.aamg}[weapon]

    @property
    def is_armoured(self) -> bool:
        return self.front.hull is not None or self.flank.hull is not None

    @property
    def is_closed(self) -> bool:
        return self.is_armoured and not self.open_topped

    @property
    def has_crew(self) -> bool:
        """An unarmed truck has only a driver, who takes no checks (D5.1)."""
        return self.is_armoured or bool(self.main_weapon or self.bmg or self.cmg or self.aamg)

    @property
    def is_exposed(self) -> bool:
        if not self.is_armoured:
            return True
        shut_in = self.status is not Status.READY or (self.pinned and self.is_closed)
        return self.hatches is Hatches.CE and not shut_in

    @property
    def main_weapon(self) -> Weapon | None:
        return Weapon.MA if self.gun else self.main_mg or (Weapon.FT if self.flamethrower else None)


class TowedGun(Armed):
    kind: Literal["gun"] = "gun"
    gunshield: bool = True
    emplaced: bool = True
    crew: Counter = Counter(kind=Kind.CREW, firepower=2, range=2, morale=8)

    @property
    def troops(self) -> tuple[Counter, ...]:
        """Its crew, with the crew's army."""
        return mustered((self.crew,), self.nation)

    def with_troops(self, troops: Sequence[Counter]) -> Self:
        return self.but(crew=as_kept(with_offspring(troops), (self.crew,), self.nation)[0])

    def fresh(self) -> Self:
        return super().fresh().but(crew=self.crew.but(mark=UNMARKED))


class Stack(Combatant):
    links: ClassVar[tuple[str, ...]] = ("duelled", "aboard", "acquired_on")

    kind: Literal["infantry"] = "infantry"
    counters: Annotated[tuple[Counter, ...], Field(min_length=1)]
    aboard: int | None = None
    has_fired: bool = False
    """In this Player Turn."""

    @property
    def carried_by(self) -> int | None:
        return self.aboard

    @property
    def troops(self) -> tuple[Counter, ...]:
        """Its counters, each man with his army. The rules read these."""
        return mustered(self.counters, self.nation)

    def with_troops(self, troops: Sequence[Counter]) -> Self:
        return self.but(counters=as_kept(with_offspring(troops), self.counters, self.nation))

    def fresh(self) -> Self:
        counters = tuple(counter.but(mark=UNMARKED) for counter in self.counters)
        return self.but(has_fired=False, smoke_tries=0, counters=counters)


DuelUnit: TypeAlias = Vehicle | TowedGun | Stack

EMPTY_HEX = Stack(
    name="empty hex", counters=(Counter(kind=Kind.SQUAD, state=State.ELIMINATED),), concealed=True
)
"""A target where no enemy is Known, and so one that counts as concealed (A7.23, C6.2)."""
