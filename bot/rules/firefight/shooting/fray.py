"""A firefight in progress: what is left of each unit, and the score."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.dice import Faces
from bot.rules.firefight import orders
from bot.rules.firefight.charts import FEARLESS_MOB
from bot.rules.firefight.hits.attacks import Rider
from bot.rules.firefight.hits.groups import Group, majority_toughness
from bot.rules.firefight.hits.wounds import Left
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.rolls import Roll, Subject, naming
from bot.rules.firefight.targeting.lineup import Force, Lineup, rules_in
from bot.rules.firefight.targeting.situation import Bystander, Situation
from bot.rules.firefight.units.army_rules.effects import On
from bot.rules.firefight.units.army_rules.in_force import InForce
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import Member
from bot.rules.procedure import Play


class Hull(NamedTuple):
    """The damage that a vehicle has taken in this firefight."""

    shaken: bool = False
    stunned: bool = False
    immobilised: bool = False
    destroyed: tuple[int, ...] = ()
    exploded: bool = False
    pierced: bool = False


UNDAMAGED = Hull()


@dataclass(slots=True, eq=False)
class Troops:
    """One unit. When the fight is over, this is its fate."""

    force: Force
    id: int
    left: list[Left]
    """For each of the force's groups."""
    standing: int
    targeting: str = orders.BEST_TARGET.name
    one_shot: str = orders.USE_ONE_SHOT.name
    allocation: str = orders.SPARE_BEST.name
    down: bool = False
    pinned: bool = False
    pinned_at_by: tuple[int, ...] = ()
    """Each firing unit forces one pinning test at most."""
    hulls: dict[int, Hull] = field(default_factory=dict)
    spent: tuple[tuple[int, int], ...] = ()
    """Models' numbers and weapons' indexes."""
    last_wreck: Member | None = None
    """Of a unit of vehicles that is destroyed, the one that held its passengers."""
    thrown_out: bool = False
    owes_morale_check: bool = False
    """Passengers are outside the firefight, so their owner rolls it."""
    retreats: bool = False
    stands: bool = False
    """A Fearless loser that stays, or a vehicle that must."""
    falls_back: int = 0
    consolidates: int = 0
    kills: int = 0
    """Units, other than vehicles, that it has destroyed."""
    pinning_modifier: int = 0
    smitten: tuple[tuple[int, Rider], ...] = ()
    """Its groups that thunder hammers and force weapons have wounded at this step."""
    situation: Situation | None = None
    """Only if its rules can change as models fall, its own or those of its `lenders`."""
    lenders: tuple["Troops", ...] = ()

    @classmethod
    def fresh(cls, force: Force) -> "Troops":
        return cls(force, force.unit.id, force.left, force.standing)

    @property
    def alive(self) -> bool:
        return self.standing > 0

    def reduce_to(self, left: list[Left]) -> None:
        self.left = left
        self.standing = sum(self.standing_by_group())

    def standing_by_group(self) -> list[int]:
        return [len(left) - left.count(0) for left in self.left]

    def living_groups(self) -> list[tuple[Group, int]]:
        pairs = zip(self.force.groups, self.standing_by_group(), strict=True)
        return [(group, count) for group, count in pairs if count]

    def wounds_left(self) -> list[tuple[Member, int]]:
        """Every model that began the fight."""
        groups = zip(self.force.groups, self.left, strict=True)
        return [pair for group, left in groups for pair in zip(group.members, left, strict=True)]

    def survivors(self) -> list[Member]:
        return [member for member, wounds in self.wounds_left() if wounds]

    @property
    def toughness(self) -> int:
        if self.force.one_toughness or not self.alive:
            return self.force.toughness
        return majority_toughness(self.force.groups, self.standing_by_group())

    def rules_of(self, group: Group) -> InForce:
        """As they now stand, after any casualties."""
        if self.situation is None:
            return group.rules
        alive = {
            (t.id, name) for t in self.lenders for g, _ in t.living_groups() for name in g.names
        }
        present = {lender.id for lender in self.lenders}
        loans = (n for n in self.force.loans if n.by not in present or (n.by, n.model) in alive)
        living = (each.kind for each, _ in self.living_groups())
        return rules_in(self.situation, self.force.unit, living, loans, group.kind)

    def has(self, rule: str) -> bool:
        """Whether most of its rank and file have a rule. Characters follow the unit they join."""
        if rule not in self.force.rules:
            return False
        living = self.living_groups()
        ranks = [pair for pair in living if Rule.CHARACTER not in pair[0].kind.rules] or living
        having = sum(count for group, count in ranks if self.rules_of(group).has(rule))
        return 2 * having > sum(count for _, count in ranks)

    @property
    def fearless(self) -> bool:
        mob = self.has(Rule.MOB_RULE) and self.standing >= FEARLESS_MOB
        return mob or self.has(Rule.FEARLESS)

    @property
    def leadership(self) -> int | None:
        own = ((group, group.kind.leadership) for group, _ in self.living_groups())
        best = max((self.rules_of(g).value(On.LEADERSHIP, ld) for g, ld in own if ld), default=0)
        return max(best, min(self.standing, 10) if self.has(Rule.MOB_RULE) else 0) or None

    def is_mobile(self, vehicle: Member) -> bool:
        figure, hull = vehicle.figure, self.hulls.get(vehicle.number, UNDAMAGED)
        return not (figure.immobilised or figure.stunned or hull.immobilised or hull.stunned)


class Wreck(NamedTuple):
    troops: Troops
    vehicle: Member


class Fray:
    def __init__(self, lineup: Lineup, play: Play) -> None:
        self.lineup = lineup
        self.settings = lineup.settings
        self.play = play
        self.note = play.note
        self.troops = {f.unit.id: Troops.fresh(f) for f in lineup.forces}
        for troops in self.troops.values():
            force = troops.force
            if force.shares_rules:
                lenders = {loan.by for loan in force.loans} & self.troops.keys()
                troops.situation = lineup.situation
                troops.lenders = tuple(self.troops[lender] for lender in sorted(lenders))
            # Only a firefight startles a unit up from the ground.
            if force.outside or lineup.situation.phase == "shooting":
                troops.down = bool(force.unit.gone_to_ground)
        self.suffered = [0] * len(lineup.situation.camps)
        """Step 6: by each camp."""
        self.scoring = True
        self.step = 0
        # What waits until everyone has fired at this step, so that their fire is simultaneous.
        self.burns: list[tuple[Troops, int, int]] = []
        self.wrecks: list[Wreck] = []
        self.pins: list[Troops] = []

    def take_orders(self) -> None:
        for troops in self.troops.values():
            habits = self.play.ask_all(*self.lineup.habits[troops.id])
            troops.targeting, troops.one_shot, troops.allocation = habits

    def fighters(self, camp: int | None = None) -> list[Troops]:
        everyone = self.troops.values()
        return [t for t in everyone if t.force.fights and camp in (None, t.force.camp)]

    def enemies_of(self, troops: Troops) -> list[Troops]:
        return [other for other in self.fighters() if other.force.camp != troops.force.camp]

    def in_the_open(self) -> list[Troops]:
        """Whoever a blast or an explosion can catch."""
        return [troops for troops in self.troops.values() if not troops.force.aboard]

    def bystanders(self) -> list[Bystander]:
        """Those whose owners must resolve any hits themselves."""
        situation = self.lineup.situation
        known = {unit.name for unit in situation.outsiders}
        return [bystander for bystander in situation.bystanders if bystander.name not in known]

    def verdict(self, *, survivors_win: bool) -> notes.Scored:
        """Step 6. Ours, for three sides or more: the least hurt wins, and the worst hurt loses."""
        camps, suffered = sorted({t.force.camp for t in self.fighters()}), tuple(self.suffered)
        if survivors_win:
            holding = [camp for camp in camps if any(t.alive for t in self.fighters(camp))]
            if len(holding) == 1:
                return notes.Scored(
                    suffered, holding[0], tuple(c for c in camps if c != holding[0])
                )
        least, most = min(suffered[c] for c in camps), max(suffered)
        best = [camp for camp in camps if suffered[camp] == least]
        winner = best[0] if len(best) == 1 else None
        return notes.Scored(
            suffered, winner, tuple(c for c in camps if least < suffered[c] == most)
        )

    def score(self, victim: Troops, wounds: int, *, accident: bool) -> bool:
        """Count wounds against the side that suffers them, if they count."""
        forgiven = not victim.force.fights or (accident and not self.settings.accidents_score)
        if counts := self.scoring and not forgiven:
            self.suffered[victim.force.camp] += wounds
        return counts

    def roll(
        self, by: Troops, roll: Roll, count: int, need: int | None = None, of: Subject = ""
    ) -> Faces:
        """Roll D6s, and note them for the full account."""
        stored, label, purpose = naming(roll, of, need)
        faces = self.play.roll(stored, count, by=by.id, label=label)
        if count:
            self.note(notes.Rolled(purpose, need, faces))
        return faces

    def passes(self, by: Troops, roll: Roll, count: int, need: int | None, of: Subject = "") -> int:
        """How many of `count` dice show `need` or more. With no `need`, none are rolled."""
        if not (need and count):
            return 0
        return sum(map(need.__le__, self.roll(by, roll, count, need, of)))
