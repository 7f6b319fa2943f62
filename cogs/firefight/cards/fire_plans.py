"""Who will fire what at whom, and who cannot."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial

from bot.rules.firefight.declarations.words import write_numbers
from bot.rules.firefight.hits.attacks import Attack
from bot.rules.firefight.hits.groups import initiative_of
from bot.rules.firefight.measures import write_inches
from bot.rules.firefight.settings import Settings
from bot.rules.firefight.targeting.fire_discipline import cumbersome_weapons
from bot.rules.firefight.targeting.lines_of_fire import Idle, Line
from bot.rules.firefight.targeting.lineup import Force
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.targeting.weapon_choice import Plan
from bot.rules.firefight.units.squads import Member, Squad
from bot.rules.names import listed
from cogs.firefight.cards import unit as unit_cards


def _guns(plan: Plan, *, assumed: bool) -> str:
    def gun(attack: Attack) -> str:
        name = attack.gun.name
        if piercing := attack.piercing:
            return f"{name} (2D6)" if piercing.dice == 2 and not piercing.highest else name
        if attack.gun.template or attack.gun.blast:
            return f"{name} (covers {attack.covers}{', assumed' if assumed else ''})"
        return name

    counts = Counter(gun(use.attack) for use in plan.uses)
    return listed(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def mark(situation: Situation, force: Force, line: Line) -> str:
    """A target, with the armour that it shows, and its cover if that is against this unit alone."""
    target = situation.unit(line.target)
    text = f"{target.name}, {line.facing}" if target.is_vehicle else target.name
    if (cover := situation.cover_of(target, force.unit.id)) != situation.cover_of(target):
        text += f", {cover}+ cover" if cover else ", no cover"
    return text


def _intent(situation: Situation, force: Force, plan: Plan, line: Line) -> str:
    assumed = not situation.on_map and line.covers is None and situation.covers is None
    return f"{_guns(plan, assumed=assumed)} at {mark(situation, force, line)}"


def _who(situation: Situation, unit: Squad, members: Sequence[Member]) -> str:
    numbered = situation.on_map and unit.model_count > 1
    numbers = f" ({write_numbers([member.number for member in members])})" if numbered else ""
    return unit_cards.models(members) + numbers


def fire_plan(situation: Situation, force: Force) -> Iterator[str]:
    """A line for each set of models that will fire alike, unless their owner says otherwise."""
    alike: dict[tuple[int, str], dict[int, float]] = {}
    intent_of = cache(partial(_intent, situation, force))
    for member in force.unit.survivors():
        if not isinstance(plans := force.plans[member.number], Idle):
            line = force.outlooks[member.number].line_to(plans[0].target)
            key = initiative_of(member.kind, force.unit), intent_of(plans[0], line)
            alike.setdefault(key, {})[member.number] = line.range
    for (step, intent), ranges in sorted(alike.items(), key=lambda item: -item[0][0]):
        who = _who(situation, force.unit, [m for m in force.unit.members() if m.number in ranges])
        ends = map(write_inches, (min(ranges.values()), max(ranges.values())))
        when = f"I{step} · " if situation.phase == "firefight" else ""
        yield f"{when}{who}: {intent}, {' to '.join(dict.fromkeys(ends))}"


def idle_models(situation: Situation, force: Force) -> list[str]:
    idle: dict[Idle, list[Member]] = {}
    for member in force.unit.survivors():
        if isinstance(why := force.plans[member.number], Idle):
            idle.setdefault(why, []).append(member)
    return [f"{_who(situation, force.unit, own)} cannot fire: {why}" for why, own in idle.items()]


def barred_weapons(unit: Squad, settings: Settings) -> str:
    barred = dict.fromkeys(f"{w.name} ({w.type})" for w in cumbersome_weapons(unit, settings))
    return f"Too cumbersome: {', '.join(barred)}" if barred else ""
