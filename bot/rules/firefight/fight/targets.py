"""Steps 3 and 4: who is left to fire at an Initiative step, and at what."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from bot.rules.firefight import orders
from bot.rules.firefight.hits.attacks import Attack
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.fray import UNDAMAGED, Fray, Troops
from bot.rules.firefight.shooting.volley import Volley
from bot.rules.firefight.targeting.lineup import Team
from bot.rules.firefight.targeting.weapon_choice import Plan
from bot.rules.names import listed
from bot.rules.procedure import Option, Question

HOLD = "hold"
_MOST_OPTIONS = 20

Silenced: TypeAlias = Counter[tuple[int, notes.Silence]]
"""By unit and cause, the models that would have fired at a step."""


class Ready(NamedTuple):
    """Models that are about to fire, with the plans still open to them, best first."""

    troops: Troops
    group: int
    slots: list[int]
    plans: list[Plan]


def _ready(
    troops: Troops, team: Team, standing: Mapping[int, int], silenced: Silenced
) -> list[Ready]:
    left = troops.left[team.group]
    slots = [slot for slot in team.slots if left[slot]]
    if killed := len(team.slots) - len(slots):
        silenced[troops.id, "killed"] += killed
    if not slots:
        return []
    plans = [plan for plan in team.plans if standing[plan.target]]
    if troops.one_shot == orders.SAVE_ONE_SHOT.name:
        plans = [plan for plan in plans if not plan.optional_one_shot]
    if troops.pinned or not plans:
        silenced[troops.id, "pinned" if plans else "no target"] += len(slots)
        return []
    if not troops.hulls:
        return [Ready(troops, team.group, slots, plans)]
    ready = [_damaged(troops, team.group, slot, plans) for slot in slots]
    if damaged := sum(not each.plans for each in ready):
        silenced[troops.id, "damaged"] += damaged
    return [each for each in ready if each.plans]


def _damaged(troops: Troops, group: int, slot: int, plans: Sequence[Plan]) -> Ready:
    """A vehicle fires what earlier steps have left it."""
    hull = troops.hulls.get(troops.force.groups[group].members[slot].number, UNDAMAGED)
    kept = [
        plan._replace(uses=uses)
        for plan in (() if hull.shaken or hull.stunned else plans)
        if (uses := tuple(use for use in plan.uses if use.weapon not in hull.destroyed))
    ]
    return Ready(troops, group, [slot], kept)


def _nearest(plans: Sequence[Plan]) -> Plan:
    return min(plans, key=lambda plan: plan.remoteness)


def _question(fray: Fray, ready: Ready) -> Question:
    def label(plan: Plan) -> str:
        guns = listed(dict.fromkeys(use.attack.gun.name for use in plan.uses))
        return f"{guns} at {fray.troops[plan.target].force.unit.name}"

    group = ready.troops.force.groups[ready.group]
    plans = ready.plans[:_MOST_OPTIONS]
    when = f"Initiative {fray.step}" if fray.step else ready.troops.force.unit.name
    options = [Option(str(index), label(plan), aside=True) for index, plan in enumerate(plans)]
    return Question(
        key="target",
        unit=ready.troops.id,
        prompt=f"{when}: how will {len(ready.slots)}× {group.name} fire?",
        options=(*options, Option(HOLD, "Hold fire", aside=True)),
        default="0",
        orders={
            orders.BEST_TARGET.name: "0",
            orders.NEAREST_TARGET.name: str(plans.index(_nearest(plans))),
        },
    )


def _choose(fray: Fray, everyone: Sequence[Ready]) -> list[Plan | None]:
    chosen: list[Plan | None] = []
    asked = []
    for index, (troops, _, _, plans) in enumerate(everyone):
        chosen.append(
            _nearest(plans) if troops.targeting == orders.NEAREST_TARGET.name else plans[0]
        )
        if troops.targeting == orders.ASK_TARGETS.name and len(plans) > 1:
            asked.append(index)
    if asked:
        answers = fray.play.ask_all(*(_question(fray, everyone[index]) for index in asked))
        for index, answer in zip(asked, answers, strict=True):
            chosen[index] = None if answer == HOLD else everyone[index].plans[int(answer)]
    return chosen


def declare(fray: Fray, teams: Sequence[tuple[Troops, Team]]) -> list[Volley]:
    """Every volley of a step is fixed before any of its dice."""
    standing = {unit: troops.standing for unit, troops in fray.troops.items()}
    silenced: Silenced = Counter()
    everyone = [each for troops, team in teams for each in _ready(troops, team, standing, silenced)]
    for (unit, because), models in silenced.items():
        fray.note(notes.Silenced(unit, models, because))
    volleys: dict[tuple[int, int], Volley] = {}
    for (troops, group, slots, _), plan in zip(everyone, _choose(fray, everyone), strict=True):
        if plan is None:
            continue
        if (volley := volleys.get((troops.id, plan.target))) is None:
            volley = Volley(troops, fray.troops[plan.target], {}, standing[plan.target])
            volleys[troops.id, plan.target] = volley
        for weapon, attack in plan.uses:
            for laid, own in _as_laid(fray, volley, attack, group, slots).items():
                volley.attacks.setdefault(laid, []).extend([(group, slot) for slot in own])
                if attack.gun.one_shot:
                    members = troops.force.groups[group].members
                    troops.spent += tuple((members[slot].number, weapon) for slot in own)
    return [volley for volley in volleys.values() if volley.attacks]


def _as_laid(
    fray: Fray, volley: Volley, attack: Attack, group: int, slots: list[int]
) -> dict[Attack, list[int]]:
    """On the map a template or blast covers only the living, and is not fired if it covers none."""
    force, target = volley.firer.force, volley.target
    is_measured = attack.gun.wound.area and fray.lineup.situation.on_map
    if not is_measured or target.standing == target.force.standing:
        return {attack: slots}
    alive = frozenset(member.number for member in target.survivors())
    laid: dict[Attack, list[int]] = {}
    for slot in slots:
        model = force.groups[group].members[slot].number
        again = fray.lineup.recounted(force, model, attack, target.id, alive)
        if again.covers:
            laid.setdefault(again, []).append(slot)
        else:
            fray.note(notes.Silenced(force.unit.id, 1, "no target"))
    return laid
