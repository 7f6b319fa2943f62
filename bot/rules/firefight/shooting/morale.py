"""Step 7: retreats, morale checks and consolidation. Pinning tests are here too."""

from functools import partial

from bot.rules.firefight import orders
from bot.rules.firefight.charts import RETREAT
from bot.rules.firefight.hits.attacks import gun_of
from bot.rules.firefight.settings import Settings
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.casualties import BURN, slay, suffer
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.rolls import Roll
from bot.rules.firefight.units.army_rules.effects import Does, On, Price
from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import State
from bot.rules.firefight.units.weapons import HANDY
from bot.rules.names import counted
from bot.rules.procedure import Option, Question

STAND, GIVE_GROUND = "stand", "retreat"
CLOSE_MARGIN = 2
_SWIFT = (Rule.JUMP_INFANTRY, Rule.BIKE, Rule.JETBIKE, Rule.JET_PACK, Rule.BEAST, Rule.CAVALRY)


def passes_test(
    fray: Fray, troops: Troops, roll: Roll, test: notes.Test, modifier: int = 0
) -> bool:
    """On its best Leadership. A unit that has none always passes, as does a double 1."""
    if troops.leadership is None:
        return True
    leadership, total = troops.leadership + modifier, sum(fray.roll(troops, roll, 2))
    passed = total <= max(leadership, 2)
    fray.note(notes.Checked(troops.id, test, leadership, total, passed))
    return passed


def _earns_a_reroll(fray: Fray, troops: Troops, on: On) -> bool:
    """Ours: a Bosspole is always used, if there is another model to take the wound."""
    living = [index for index, count in enumerate(troops.standing_by_group()) if count]
    groups = troops.force.groups
    effects = [e for i in living for e in troops.rules_of(groups[i]).each(on, Does.REROLL)]
    if not effects:
        return False
    effect = min(effects, key=lambda each: list(Price).index(each.price))
    others = [i for i in living if effect.rule not in groups[i].rules.names] or living
    if effect.price and troops.standing == 1:
        return False
    fray.note(notes.Rallied(troops.id, effect.rule))
    if effect.price is Price.WOUND:
        suffer(fray, troops, ((BURN, 1),), None, among=others)
    elif effect.price is Price.EXECUTION:
        best = max(others, key=lambda index: groups[index].kind.leadership or 0)
        slay(fray, troops, best, next(slot for slot, left in enumerate(troops.left[best]) if left))
    return True


def pinning_test(fray: Fray, troops: Troops) -> None:
    if troops.down or not (troops.alive and troops.force.may_go_to_ground) or troops.fearless:
        return
    test = partial(passes_test, fray, troops, Roll.PINNING, "pinning", troops.pinning_modifier)
    passed = test() or (_earns_a_reroll(fray, troops, On.PINNING) and test())
    troops.down = troops.pinned = not passed


def lost_a_quarter(settings: Settings, troops: Troops) -> bool:
    force = troops.force
    if settings.quarter_of == "wounds at start":
        start = sum(map(sum, force.left))
        return 4 * (start - sum(map(sum, troops.left))) >= start
    start = force.standing
    whole = force.unit.model_count if settings.quarter_of == "full strength" else start
    return 4 * (start - troops.standing) >= whole


def must_check_morale(settings: Settings, troops: Troops) -> bool:
    if troops.force.unit.is_vehicle or not troops.alive:
        return False
    return lost_a_quarter(settings, troops) and not troops.fearless


def morale_check(fray: Fray, troops: Troops, margin: int) -> None:
    """For a unit that has lost 25%. `margin` is what its side lost the firefight by."""
    penalty = margin if fray.settings.morale_margin else 0
    if must_check_morale(fray.settings, troops) and not holds(fray, troops, penalty):
        roll_to_fall_back(fray, troops)


def holds(fray: Fray, troops: Troops, penalty: int) -> bool:
    """Take a morale check."""
    if State.FALLING_BACK in troops.force.unit.states:
        fray.note(notes.Broke(troops.id, "already falling back"))
        return False
    if _fails_on_purpose(fray, troops):
        fray.note(notes.Broke(troops.id, "Combat Tactics"))
        return False
    modifier = 0 if troops.has(Rule.STUBBORN) else -penalty
    return passes_test(fray, troops, Roll.MORALE, "morale", modifier) or (
        _earns_a_reroll(fray, troops, On.MORALE)
        and passes_test(fray, troops, Roll.MORALE_REROLL, "morale", modifier)
    )


def roll_to_fall_back(fray: Fray, troops: Troops) -> None:
    swift = all(any(r in g.kind.rules for r in _SWIFT) for g, _ in troops.living_groups())
    troops.falls_back = sum(fray.roll(troops, Roll.FALL_BACK, 3 if swift else 2))
    fray.note(notes.FellBack(troops.id, troops.falls_back))
    troops.down = False


def _fails_on_purpose(fray: Fray, troops: Troops) -> bool:
    if not troops.has(Rule.COMBAT_TACTICS):
        return False
    habit = fray.play.ask(orders.habit(orders.TAKE_CHECKS, troops.id))
    if habit != orders.ASK_TACTICS.name:
        return habit == orders.COMBAT_TACTICS.name
    question = Question(
        key="combat tactics",
        unit=troops.id,
        prompt=f"{troops.force.unit.name} must check morale. Roll, or fail by Combat Tactics?",
        options=(Option("roll", "Take the check"), Option("fail", "Fall back")),
        default="roll",
        orders={orders.TAKE_CHECKS.name: "roll", orders.COMBAT_TACTICS.name: "fail"},
    )
    return fray.play.ask(question) == "fail"


def _no_retreat_wounds(fray: Fray, troops: Troops, margin: int) -> int:
    """One for each point, but none if no enemy left in the fight can hurt the unit."""
    toughness = troops.toughness
    threatened = any(
        weapon.type in HANDY and gun_of(weapon).to_wound(toughness)
        for enemy in fray.enemies_of(troops)
        for group, _ in enemy.living_groups()
        for weapon in group.kind.weapons
    )
    return margin if threatened else 0


def _stand_or_retreat(troops: Troops, wounds: int, margin: int) -> Question:
    price = counted(wounds, "No Retreat! wound") if wounds else "no wounds"
    return Question(
        key="fearless",
        unit=troops.id,
        prompt=f"{troops.force.unit.name} is Fearless, and lost by {margin}. "
        f'Stand and take {price}, or retreat {RETREAT}"?',
        options=(Option(STAND, "Stand"), Option(GIVE_GROUND, "Retreat")),
        default=GIVE_GROUND,
        orders={
            orders.FEARLESS_STANDS.name: STAND,
            orders.FEARLESS_RETREATS.name: GIVE_GROUND,
            orders.FEARLESS_STANDS_IF_CLOSE.name: STAND if margin <= CLOSE_MARGIN else GIVE_GROUND,
        },
    )


def give_ground(fray: Fray, losers: list[Troops], margin: int) -> None:
    fearless = [t for t in losers if not t.force.unit.is_vehicle and t.fearless]
    price = {troops.id: _no_retreat_wounds(fray, troops, margin) for troops in fearless}
    questions = [_stand_or_retreat(troops, price[troops.id], margin) for troops in fearless]
    answers = dict(zip(price, fray.play.ask_all(*questions), strict=True))
    for troops in losers:
        if troops.force.unit.is_vehicle:
            mobile = any(map(troops.is_mobile, troops.survivors()))
            troops.retreats = mobile and fray.settings.vehicles_retreat
        else:
            troops.retreats = answers.get(troops.id) != STAND
        troops.stands = not troops.retreats
        troops.down &= troops.stands
        if answers.get(troops.id) == STAND:
            fray.note(notes.NoRetreat(troops.id, wounds := price[troops.id]))
            suffer(fray, troops, ((BURN, wounds),) if wounds else (), None)
        elif troops.retreats:
            morale_check(fray, troops, margin)


def consolidate(fray: Fray, troops: Troops) -> None:
    unit = troops.force.unit
    if troops.down or troops.falls_back or State.FALLING_BACK in unit.states:
        return
    if not unit.is_vehicle or any(
        m.kind.is_walker and troops.is_mobile(m) for m in troops.survivors()
    ):
        (troops.consolidates,) = fray.roll(troops, Roll.CONSOLIDATION, 1)
        fray.note(notes.Consolidates(troops.id, troops.consolidates))
