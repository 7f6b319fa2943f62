"""Templates and blasts: no roll to hit, but the models that they cover."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.cells import parse_number
from bot.rules.errors import Invalid, quoted
from bot.rules.firefight import orders
from bot.rules.firefight.board.geometry import Point, Shape, bearing_to, distance_to, on_table
from bot.rules.firefight.board.templates import estimate_on_hull, estimate_scattered, under_blast
from bot.rules.firefight.hits.attacks import Attack
from bot.rules.firefight.hits.chances import SCATTER_HIT
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.rolls import Roll, naming
from bot.rules.firefight.targeting.survey import Survey
from bot.rules.firefight.units.army_rules.effects import Reroll
from bot.rules.names import clean, look_up
from bot.rules.procedure import FreeText, Option, Question

_MOST_BUTTONS = 8


class Landing(NamedTuple):
    """What one marker covers of one unit."""

    troops: Troops
    hits: int
    clipped: int = 0
    """Vehicles that it touches with its centre off their hulls."""


def head_count(
    key: str, unit: int, prompt: str, most: int, proposed: int, by_order: str, of: str
) -> Question:
    """A question that only a look at the real table can answer."""
    counts = sorted({*range(min(most, _MOST_BUTTONS) + 1), proposed, most})

    def check(text: str) -> int:
        return parse_number(text, "choice", 0, most)

    return Question(
        key=key,
        unit=unit,
        prompt=prompt,
        options=(
            Option("0", "None", together=True),
            *(Option(str(n), f"{n} of {of}") for n in counts if n),
        ),
        default=str(proposed),
        orders={by_order: str(proposed)},
        free_text=FreeText("Another number", "9", check) if len(counts) <= most else None,
    )


def models_covered(fray: Fray, firer: Troops, target: Troops, attack: Attack, most: int) -> int:
    """What the card said, unless the firer's owner wants to count as each one fires."""
    proposed = min(attack.covers, most)
    habit = orders.habit(orders.ESTIMATE_TEMPLATES, firer.id)
    if most == 1 or fray.play.ask(habit) != orders.ASK_TEMPLATES.name:
        return proposed
    prompt = f"How many of {target.force.unit.name} does each {attack.gun.name} cover?"
    question = head_count(
        "covers", firer.id, prompt, most, proposed, habit.default, target.force.unit.name
    )
    return parse_number(fray.play.ask(question), "choice", 0, most)


def _drift(fray: Fray, firer: Troops, attack: Attack) -> int:
    name = attack.gun.name
    if fray.passes(firer, Roll.SCATTER_DIE, 1, SCATTER_HIT, of=name):
        return 0
    return max(sum(fray.roll(firer, Roll.SCATTER_DISTANCE, 2, of=name)) - attack.bs, 0)


def _clock(fray: Fray, firer: Troops, attack: Attack) -> int:
    stored, label, _ = naming(Roll.SCATTER_DIRECTION, attack.gun.name)
    clock = fray.play.roll(stored, 1, 12, by=firer.id, label=label)
    fray.note(notes.Rolled(f"{label} (D12)", None, clock))
    return clock[0]


def land(
    fray: Fray, firer: Troops, numbers: Sequence[int], target: Troops, attack: Attack
) -> Iterator[list[Landing]]:
    """Scatter a blast from each of the models with those numbers.

    On the map only the first of a barrage scatters. Each other lands beside it on its arrow's
    side or, on a hit, on top of it.
    """
    survey = fray.lineup.sightlines.survey
    first: Point | None = None
    start: Point | None
    is_salvo = attack.gun.weapon.is_barrage and fray.lineup.situation.phase == "shooting"
    for number in numbers:
        if first and is_salvo:
            hit = fray.passes(firer, Roll.SCATTER_DIE, 1, SCATTER_HIT, of=attack.gun.name)
            start, drift = first, 0 if hit else round(attack.gun.blast)
        else:
            start, drift = attack.centre, _drift(fray, firer, attack)
            if drift and attack.gun.rerolls_hits is Reroll.FAILED:
                drift = _drift(fray, firer, attack)
        if not drift and start == attack.centre:
            first = first or start
            yield [Landing(target, attack.covers)]
            continue
        clock = _clock(fray, firer, attack) if drift else 12
        if survey and start:
            away = bearing_to(survey.footprints[firer.id].shapes[number].centre, start)
            centre = Shape(*start).moved(away + 30 * clock, drift).centre
            first, landings = first or centre, _measure(fray, survey, attack, centre)
        else:
            landings = _ask(fray, firer, target, attack, drift, clock)
        hits = sum(landing.hits for landing in landings if landing.troops is target)
        fray.note(notes.Scattered(attack.gun.name, drift, clock, hits))
        yield landings


def _measure(fray: Fray, survey: Survey, attack: Attack, centre: Point) -> list[Landing]:
    diameter, landings = attack.gun.blast, []
    width, depth = fray.settings.map_width, fray.settings.map_depth
    if fray.lineup.situation.army_rules and not on_table(Shape(*centre), width, depth):
        return []
    for troops in fray.in_the_open():
        _, placed, outline = survey.footprints[troops.id]
        if not under_blast(centre, diameter, outline):
            continue
        shapes = [placed[m.number] for m in troops.survivors() if m.number in placed]
        if under := [shape for shape in shapes if under_blast(centre, diameter, shape)]:
            clipped = 0
            if troops.force.unit.is_vehicle:
                clipped = sum(distance_to(shape, *centre) > 0 for shape in under)
            landings.append(Landing(troops, len(under), clipped))
    for bystander in fray.bystanders():
        if hits := sum(under_blast(centre, diameter, shape) for shape in bystander.shapes):
            wound = attack.gun.wound
            fray.note(notes.Bystanders(bystander.name, hits, wound.strength, wound.ap))
    return landings


def _read_landings(text: str, fray: Fray, target: Troops) -> list[Landing]:
    """`2`, `clipped`, or `1, 2 Tactical Squad, clipped Rhino`."""
    units = {troops.force.unit.name: troops for troops in fray.fighters()}
    landings: dict[int, Landing] = {}
    for entry in text.split(","):
        amount, _, name = clean(entry).partition(" ")
        troops = look_up(name, units, "choice", "unit in this firefight") if name else target
        if amount.casefold() != "clipped":
            most = troops.force.standing
            landings[troops.id] = Landing(troops, parse_number(amount, "choice", 0, most))
        elif troops.force.unit.is_vehicle:
            landings[troops.id] = Landing(troops, 1, 1)
        else:
            raise Invalid("choice", f"{quoted(entry)}: only a vehicle can be clipped.", "2")
    return [landing for landing in landings.values() if landing.hits]


def _ask(
    fray: Fray, firer: Troops, target: Troops, attack: Attack, drift: int, clock: int
) -> list[Landing]:
    if target.force.unit.is_vehicle:
        touches, centred = estimate_on_hull(attack.gun.blast, drift)
        estimate = str(attack.covers) if centred else "clipped" if touches else "0"
        labels = {"1": "Centre over the hull", "clipped": "Clipped", "0": "Missed"}
    else:
        estimate = str(estimate_scattered(attack.covers, attack.gun.blast, drift))
        counts = range(min(target.standing, _MOST_BUTTONS) + 1)
        labels = {str(count): str(count) if count else "None" for count in counts}
    answer = fray.play.ask(
        Question(
            key="scatter",
            unit=firer.id,
            prompt=f"The {attack.gun.name} scatters {drift}\" towards {clock} o'clock, where 12 is "
            f"away from the firer. What does it cover of {target.force.unit.name}?",
            options=tuple(Option(value, label) for value, label in labels.items()),
            default=estimate,
            orders={orders.ESTIMATE_TEMPLATES.name: estimate},
            free_text=FreeText(
                "Other units too",
                f"1, 1 {firer.force.unit.name}",
                lambda text: _read_landings(text, fray, target),
            ),
        )
    )
    return _read_landings(answer, fray, target)
