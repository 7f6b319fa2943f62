"""A unit as a firefight sees it: groups of like models, which take wounds together."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.rules.firefight.hits.attacks import Body, body_of, gun_of
from bot.rules.firefight.hits.wounds import Left
from bot.rules.firefight.units.army_rules.in_force import InForce
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import Kind, Member, Squad, State
from bot.rules.names import listed

LEADER_WORTH = 2


@dataclass(slots=True, eq=False)
class Group:
    name: str
    names: tuple[str, ...]
    """Of its kinds of model."""
    kind: Kind
    body: Body
    initiative: int
    members: list[Member]
    """The first to be removed first."""
    rules: InForce
    leads: bool = False
    """A character, or the unit's best by Leadership and then by Wounds."""

    @property
    def left(self) -> Left:
        return tuple(self.kind.wounds - member.figure.wounds_lost for member in self.members)

    @property
    def menace(self) -> float:
        return max((gun_of(weapon).menace for weapon in self.kind.weapons), default=0)

    def worth(self, *, yet_to_fire: bool) -> float:
        """Ours: what the loss of one of its models costs, counted in wounds."""
        worth = 1 + self.menace * (2 if yet_to_fire else 1)
        return worth + LEADER_WORTH if self.leads else worth


def initiative_of(kind: Kind, unit: Squad) -> int:
    """Step 3: a vehicle without Initiative counts 1. A startled unit has -1, but never under 1."""
    initiative = kind.initiative or 1
    return max(initiative - 1, 1) if unit.gone_to_ground else initiative


def as_written(kind: Kind) -> InForce:
    """Its rules' names, and no army rule's effect."""
    return InForce(frozenset(kind.rules))


def _likeness(kind: Kind) -> object:
    """Profile, gear and rules. A character is always a group apart."""
    if Rule.CHARACTER in kind.rules:
        return kind.name
    stats = (kind.bs, kind.toughness, kind.initiative, kind.leadership, kind.armour)
    in_melee = kind.ws, kind.strength, kind.attacks
    return stats, in_melee, body_of(kind), kind.weapons, frozenset(kind.rules)


def groups_of(
    unit: Squad, members: Sequence[Member], rules_of: Callable[[Kind], InForce] = as_written
) -> list[Group]:
    alike: dict[object, list[Kind]] = {}
    for kind in unit.kinds:
        alike.setdefault(_likeness(kind) if len(unit.kinds) > 1 else None, []).append(kind)
    groups = []
    for kinds in alike.values():
        if own := [member for kind in kinds for member in members if member.kind is kind]:
            names, kind = tuple(kind.name for kind in kinds), kinds[0]
            initiative, rules = initiative_of(kind, unit), rules_of(kind)
            body = body_of(kind, rules)
            groups.append(Group(listed(names), names, kind, body, initiative, own[::-1], rules))
    ranks = [(group.kind.leadership or 0, group.kind.wounds) for group in groups]
    for group, rank in zip(groups, ranks, strict=True):
        group.leads = min(ranks) < rank == max(ranks) or Rule.CHARACTER in group.kind.rules
    return groups


def majority(counted: Iterable[tuple[int, int]]) -> int:
    """Of values, each with the number of models that have it. With no majority, the highest."""
    models: Counter[int] = Counter()
    for value, count in counted:
        if count:
            models[value] += count
    return next((v for v, count in models.items() if 2 * count > models.total()), max(models))


def majority_toughness(groups: Sequence[Group], standing: Sequence[int]) -> int:
    return majority(zip([group.kind.toughness or 0 for group in groups], standing, strict=True))


def why_not_to_ground(unit: Squad) -> str:
    """Empty if it may go to ground."""
    if unit.is_vehicle:
        return "a vehicle"
    if any(Rule.MONSTROUS_CREATURE in kind.rules for kind in unit.kinds if kind.standing):
        return "a monstrous creature"
    barred = (State.TURBO_BOOSTED, State.FALLING_BACK)
    return next((state.value for state in unit.states if state in barred), "")
