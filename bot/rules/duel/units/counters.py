"""Infantry counters: squads, half-squads, crews, leaders and the weapons they carry."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field, model_validator

from bot.rules.duel.units.armies import Army, Figures, Quality, Rating, crews_of, ratings_of
from bot.rules.duel.units.markers import UNMARKED, Mark
from bot.rules.duel.units.mortars import LightMortar
from bot.rules.unit import Model


class Kind(StrEnum):
    SQUAD = "squad"
    HALF_SQUAD = "half-squad"
    CREW = "crew"
    LEADER = "leader"
    HERO = "hero"
    LMG = "LMG"
    MMG = "MMG"
    HMG = "HMG"
    ATR = "ATR"
    PF = "PF"
    PFK = "PFk"
    BAZ = "BAZ"
    PSK = "PSK"
    PIAT = "PIAT"
    FT = "FT"
    DC = "DC"
    MORTAR = "mortar"


class State(StrEnum):
    READY = "ready"
    PINNED = "pinned"
    BROKEN = "broken"
    MALFUNCTIONED = "malfunctioned"
    ELIMINATED = "eliminated"


class Nerve(StrEnum):
    """How a unit cowers (A7.9)."""

    STEADY = "steady"
    ORDINARY = "ordinary"
    INEXPERIENCED = "inexperienced"


class Trait(StrEnum):
    """What a man's figures do not tell: the players' word for it, or the marker on him."""

    COMMISSAR = "commissar"
    HEROIC = "heroic"
    ARMOR_LEADER = "armor leader"
    GURKHA = "Gurkha"
    ELITE = "elite"
    GREEN = "green"
    ENGINEERS = "assault engineers"
    ASSAULT_FIRE = "Assault Fire"
    UNDERLINED = "underlined"
    NOT_UNDERLINED = "not underlined"
    FANATIC = "Fanatic"
    BERSERK = "berserk"
    DISRUPTED = "Disrupted"
    DM = "DM"
    LAPSING = "lapsing"
    """Its DM is from an earlier Player Turn."""
    SELF_RALLY = "Self-Rally"
    ACTED = "acted"
    """It has had its one action of this Rally Phase (A3.1)."""


RATED = (Kind.SQUAD, Kind.HALF_SQUAD)
"""Those that have a Class."""
MULTI_MAN = (*RATED, Kind.CREW)
SINGLE_MAN = (Kind.LEADER, Kind.HERO)
PERSONNEL = (*MULTI_MAN, *SINGLE_MAN)
GROUP_WEAPONS = (Kind.LMG, Kind.MMG, Kind.HMG, Kind.ATR)
"""Those that can join a fire group."""
LONE_WEAPONS = (Kind.PF, Kind.PFK, Kind.BAZ, Kind.PSK, Kind.PIAT, Kind.FT, Kind.DC, Kind.MORTAR)
"""Those whose attack is their own."""
SUPPORT_WEAPONS = (*GROUP_WEAPONS, *LONE_WEAPONS)

_HERO = (1, 4, 9)
_BEST_MORALE = 10  # A.18
_HAVE_COMMISSARS = (Army.RUSSIAN, Army.NKVD, Army.PARTISAN)


class Counter(Model):
    """The numbers are the printed ones. `now` gives them after casualties."""

    kind: Kind
    firepower: Annotated[int, Field(ge=0, le=99)] = 0
    range: Annotated[int, Field(ge=0, le=30)] = 0
    morale: Annotated[int, Field(ge=0, le=12)] = 0
    broken_morale: Annotated[int, Field(ge=0, le=12)] = 0
    """0 if it is the usual one."""
    leadership: Annotated[int, Field(ge=-3, le=3)] = 0
    rof: Annotated[int, Field(ge=0, le=4)] = 0
    breakdown: Annotated[int, Field(ge=2, le=12)] = 12
    repair: Annotated[int, Field(ge=1, le=5)] = 1
    model: Literal[43, 44, 45, 50] | None = None
    """A bazooka's. None is the latest at the scenario's date (C13.4)."""
    mortar: LightMortar | None = None
    with_leader: bool = False
    """A leader carries this weapon, whoever else could."""
    pf_shots: Annotated[int, Field(ge=0, le=99)] = 0
    """The Panzerfausts that this unit has fired in the scenario (C13.31)."""
    smoke: Annotated[int, Field(ge=0, le=6)] | None = None
    """A squad's Smoke Placement Exponent. None is the chart's."""
    nerve: Nerve = Nerve.ORDINARY
    army: Army | None = None
    """None is its stack's. `Stack.troops` fills it in."""
    elr: Annotated[int, Field(ge=0, le=5)] | None = None
    """None is its side's."""
    traits: tuple[Trait, ...] = ()
    reduced: bool = False
    """A squad that is now a half-squad, or a wounded leader or hero."""
    state: State = State.READY
    mark: Mark = UNMARKED
    offspring: tuple["Counter", ...] = Field(default=(), exclude=True)
    """Counters that have come of it in this fight. They join its stack when that is written."""

    @model_validator(mode="before")
    @classmethod
    def _hero_by_his_figures(cls, data: object) -> object:
        """Release 0.1.0 stored a 1-4-9 as a half-squad."""
        if isinstance(data, dict) and data.get("kind") == Kind.HALF_SQUAD:
            figures = (data.get("firepower"), data.get("range"), data.get("morale"))
            return data | {"kind": Kind.HERO} if figures == _HERO else data
        return data

    def has(self, trait: Trait) -> bool:
        return trait in self.traits

    def plus(self, *traits: Trait) -> "Counter":
        return self.but(traits=tuple(t for t in Trait if t in traits or t in self.traits))

    def without(self, *traits: Trait) -> "Counter":
        return self.but(traits=tuple(t for t in self.traits if t not in traits))

    @property
    def is_personnel(self) -> bool:
        return self.kind not in SUPPORT_WEAPONS

    @property
    def is_alive(self) -> bool:
        return self.is_personnel and self.state is not State.ELIMINATED

    @property
    def can_fire(self) -> bool:
        return self.state in (State.READY, State.PINNED)

    @property
    def is_good_order(self) -> bool:
        """A.7, but for Melee."""
        return self.is_personnel and self.can_fire and not self.has(Trait.BERSERK)

    @property
    def can_be_pinned(self) -> bool:
        """By fire (A7.8)."""
        return not (self.is_hero or self.has(Trait.BERSERK))

    @property
    def can_break(self) -> bool:
        return self.can_fire and self.can_be_pinned

    @property
    def is_single(self) -> bool:
        return self.kind in SINGLE_MAN

    @property
    def is_hero(self) -> bool:
        """A hero, or a heroic leader."""
        return self.kind is Kind.HERO or self.has(Trait.HEROIC)

    @property
    def is_commissar(self) -> bool:
        """A25.22."""
        ranks = self.army in _HAVE_COMMISSARS and self.printed in ("9-0", "10-0")
        return ranks or self.has(Trait.COMMISSAR)

    @property
    def figures(self) -> Figures:
        return self.firepower, self.range, self.morale

    @property
    def rating(self) -> Rating | None:
        """Its line of the chart. With no army, that of the likeliest."""
        if self.kind not in RATED:
            return None
        alike = ratings_of(self.figures, self.army, half=self.kind is Kind.HALF_SQUAD)
        return alike[0] if alike else None

    @property
    def own_army(self) -> Army | None:
        """A 6-5-8 is SS, even in a stack that is only said to be German."""
        return self.rating.army if self.rating else self.army

    @property
    def quality(self) -> Quality | None:
        """Single men and infantry crews are elite (A1.11, A1.123)."""
        if self.has(Trait.GREEN):
            return Quality.GREEN
        if self.has(Trait.ELITE) or self.has(Trait.ENGINEERS):
            return Quality.ELITE
        if self.is_single or (self.kind is Kind.CREW and self.firepower >= 2):
            return None if self.army is Army.PARTISAN else Quality.ELITE
        return self.rating.quality if self.rating else None

    @property
    def is_elite(self) -> bool:
        return self.quality is Quality.ELITE

    @property
    def is_underlined(self) -> bool:
        """Its morale is (A1.23)."""
        printed = self.has(Trait.UNDERLINED) or bool(self.rating and self.rating.underlined)
        return printed and not self.has(Trait.NOT_UNDERLINED)

    @property
    def smoke_exponent(self) -> int:
        """Only a whole squad has one (A24.1). An assault engineer's is two higher (A25.01)."""
        if self.kind is not Kind.SQUAD or self.reduced:
            return 0
        if self.smoke is not None:
            return self.smoke
        return (self.rating.smoke if self.rating else 0) + 2 * self.has(Trait.ENGINEERS)

    def has_assault_fire(self, year: int) -> bool:
        """Only a whole squad has it (A7.36)."""
        if self.kind is not Kind.SQUAD or self.reduced:
            return False
        since = self.rating.assault_fire_from if self.rating else None
        return self.has(Trait.ASSAULT_FIRE) or (since is not None and since <= year)

    @property
    def now(self) -> "Counter":
        """Its present figures. Ask the counter itself for its morale and its Class."""
        man = self
        if self.has(Trait.HEROIC):  # A15.21
            man = man.but(firepower=1, range=4)
        if not self.reduced:
            return man
        man = man.but(broken_morale=max(self.broken_morale - 1, 0))
        if self.kind is Kind.LEADER:  # A17.3
            man = man.but(leadership=self.leadership + 1)
        if self.is_single:
            return man.but(range=max(man.range - 1, 0), morale=self.morale - 1)
        rating = self.rating
        halved = (self.firepower // 2, self.range, self.morale)
        firepower, reach, morale = rating.half_squad.figures if rating else halved
        army = rating.army if rating else self.army
        man = man.but(kind=Kind.HALF_SQUAD, army=army)
        return man.but(firepower=firepower, range=reach, morale=morale)

    @property
    def current_morale(self) -> int:
        """A10.4, A10.8, A15.21, A15.42."""
        if self.has(Trait.BERSERK):
            return _BEST_MORALE
        morale = self.now._morale_when_broken if self.state is State.BROKEN else self.now.morale
        if self.is_hero:
            morale = max(morale, _HERO[2] - self.reduced)
        return self.heartened(morale) if self.has(Trait.FANATIC) else morale

    def heartened(self, morale: int) -> int:
        """One higher, as far as the ceiling allows (A.18, A15.2)."""
        return morale + (morale < _BEST_MORALE - (self.is_hero and self.reduced))

    @property
    def _morale_when_broken(self) -> int:
        """Off the chart, a half-squad's is one below its squad's (A1.122)."""
        if self.broken_morale:
            return self.broken_morale
        half = self.kind is Kind.HALF_SQUAD
        if rating := self.rating:
            return (rating.half_squad if half else rating.squad).broken_morale
        if self.kind is Kind.CREW:
            return dict(reversed(crews_of(self.army))).get(self.figures, self.morale)
        return self.morale - half

    @property
    def printed(self) -> str:
        """`4-6-7`, `9-2`, `LMG`. It is part of stored roll names, so it never changes."""
        if self.kind is Kind.LEADER:
            return f"{self.morale}{self.leadership:+}".replace("+0", "-0")
        if self.is_personnel:
            return f"{self.firepower}-{self.range}-{self.morale}"
        return self.kind.value

    @property
    def label(self) -> str:
        """What players see."""
        if self.mortar:
            return f"{self.mortar.calibre}mm {self.printed}"
        return f"{self.printed} {self.model}" if self.model else self.printed


HERO_COUNTER = Counter(kind=Kind.HERO, firepower=1, range=4, morale=9)


def gunners(counters: Sequence[Counter]) -> dict[int, int]:
    """Who mans each support weapon, by place in the stack.

    A squad can man two and a half-squad or crew one (A7.35). A weapon goes to the unit with the
    fewest so far, and among those to the one listed last before it. Weapons that fire alone are
    shared out apart from the MGs, and a unit can carry any number of them. A leader takes one
    only if it is written as his, or the stack has never had anyone else.
    """
    room = {
        place: 2 if counter.now.kind is Kind.SQUAD else 1
        for place, counter in enumerate(counters)
        if counter.is_alive
    }
    group = _shared_out(counters, GROUP_WEAPONS, room)
    return group | _shared_out(counters, LONE_WEAPONS, dict.fromkeys(room, len(counters)))


def _shared_out(
    counters: Sequence[Counter], kinds: Sequence[Kind], room: Mapping[int, int]
) -> dict[int, int]:
    manned: dict[int, int] = {}
    only_leaders = all(counter.kind is Kind.LEADER for counter in counters if counter.is_personnel)
    for place, counter in enumerate(counters):
        if counter.kind not in kinds or counter.state is State.ELIMINATED:
            continue
        taken = list(manned.values())
        ranked = [
            (taken.count(man), man > place, abs(man - place), man)
            for man, most in room.items()
            if taken.count(man) < most
            if (counters[man].kind is Kind.LEADER) == (counter.with_leader or only_leaders)
        ]
        if ranked:
            manned[place] = min(ranked)[-1]
    return manned
