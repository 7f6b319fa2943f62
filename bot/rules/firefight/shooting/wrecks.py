"""What a destroyed vehicle does to its passengers, and to anyone near it."""

from bot.rules.cells import parse_number
from bot.rules.firefight import orders
from bot.rules.firefight.board.geometry import gap
from bot.rules.firefight.charts import to_wound, within
from bot.rules.firefight.hits.attacks import Wound
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.blasts import head_count
from bot.rules.firefight.shooting.casualties import suffer
from bot.rules.firefight.shooting.fray import Fray, Troops, Wreck
from bot.rules.firefight.shooting.morale import must_check_morale, pinning_test
from bot.rules.firefight.shooting.rolls import Roll
from bot.rules.firefight.targeting.lines_of_fire import Line, Outlook
from bot.rules.firefight.targeting.survey import Survey
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import Facing, Member

EXPLOSION_STRENGTH = 3
STRENGTH_INSIDE = 4
STRENGTH_INSIDE_OPEN_TOPPED = 3


def clear_up(fray: Fray, wreck: Wreck) -> None:
    carrier, vehicle = wreck
    exploded = carrier.hulls[vehicle.number].exploded
    if exploded:
        (inches,) = fray.roll(carrier, Roll.EXPLOSION_REACH, 1)
        fray.note(notes.Exploded(carrier.id, inches))
        nearby = [t for t in fray.in_the_open() if t.alive and not t.force.unit.is_vehicle]
        survey = fray.lineup.sightlines.survey
        if survey:
            caught = _measure(fray, survey, wreck, nearby, inches)
        else:
            caught = _ask(fray, wreck, nearby, inches)
        for troops, hits in caught:
            _blow(fray, carrier, troops, hits, EXPLOSION_STRENGTH, fray.lineup.cover(troops.id))
    # Passengers of a squadron are taken to be in its last vehicle.
    if not (carrier.alive or carrier.last_wreck):
        carrier.last_wreck = vehicle
        throw_out(fray, carrier, vehicle)


def throw_out(fray: Fray, carrier: Troops, vehicle: Member) -> None:
    exploded = carrier.hulls[vehicle.number].exploded
    for troops in fray.troops.values():
        if troops.force.unit.transport == carrier.id:
            troops.thrown_out = True
            fray.note(notes.ThrownOut(troops.id, carrier.id))
            if exploded and not troops.force.unit.is_vehicle:
                open_topped = Rule.OPEN_TOPPED in vehicle.kind.rules
                strength = STRENGTH_INSIDE_OPEN_TOPPED if open_topped else STRENGTH_INSIDE
                _blow(fray, carrier, troops, troops.standing, strength, None)
            pinning_test(fray, troops)
            troops.owes_morale_check = must_check_morale(fray.settings, troops)


def _blow(
    fray: Fray, carrier: Troops, victim: Troops, hits: int, strength: int, cover: int | None
) -> None:
    if hits:
        fray.note(notes.Caught(victim.id, hits, strength))
        need = to_wound(strength, victim.toughness)
        wounds = fray.passes(carrier, Roll.EXPLOSION_TO_WOUND, hits, need)
        fray.note(notes.Wounded(need, wounds))
        if wounds:
            suffer(fray, victim, ((Wound(strength), wounds),), cover, accident=True)


def _measure(
    fray: Fray, survey: Survey, wreck: Wreck, nearby: list[Troops], inches: int
) -> list[tuple[Troops, int]]:
    hull = survey.footprints[wreck.troops.id].shapes.get(wreck.vehicle.number)
    if hull is None:
        return []
    for bystander in fray.bystanders():
        hits = sum(within(gap(hull, shape), inches) for shape in bystander.shapes)
        if hits and not bystander.vehicle:
            fray.note(notes.Bystanders(bystander.name, hits, EXPLOSION_STRENGTH, None))
    caught = []
    for troops in nearby:
        placed = survey.footprints[troops.id].shapes
        shapes = [placed[m.number] for m in troops.survivors() if m.number in placed]
        caught.append((troops, sum(within(gap(hull, shape), inches) for shape in shapes)))
    return caught


def _ask(fray: Fray, wreck: Wreck, nearby: list[Troops], inches: int) -> list[tuple[Troops, int]]:
    """Off the map each owner counts, unless the card already puts all the unit further off."""
    asked, questions, situation = [], [], fray.lineup.situation
    for troops in nearby:
        stated = Outlook((Line(wreck.troops.id, situation.range or 0, Facing.FRONT),))
        outlooks = [troops.force.outlooks.get(m.number, stated) for m in troops.survivors()]
        ranges = [ln.range for o in outlooks for ln in o.lines if ln.target == wreck.troops.id]
        inside = sum(within(distance, inches) for distance in ranges)
        if inside or len(ranges) < len(outlooks):
            wrecked, name = wreck.troops.force.unit.name, troops.force.unit.name
            prompt = f'{wrecked} explodes. How many of {name} are within {inches}"?'
            order = orders.ESTIMATE_EXPLOSIONS.name
            questions.append(
                head_count("caught", troops.id, prompt, len(outlooks), inside, order, name)
            )
            asked.append(troops)
    answers = fray.play.ask_all(*questions)
    counts = [parse_number(answer, "choice", 0, 100) for answer in answers]
    return list(zip(asked, counts, strict=True))
