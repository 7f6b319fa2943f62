"""The dice of a duel: who gets a shot off, and whether the other can still answer (C2.2401)."""

from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from bot.rules.duel import questions
from bot.rules.duel.effects import strike
from bot.rules.duel.firers import NoShot
from bot.rules.duel.notes import HeldFire, RolledOff, Voided, Weighing
from bot.rules.duel.shots import FireAttack, OrdnanceShot, Shot, alternatives, plan
from bot.rules.duel.terms import Ammo, Aspect
from bot.rules.duel.to_hit import Burst, Hit, Throw, land, throw
from bot.rules.duel.victims import UNHARMED, Harm, Standing
from bot.rules.procedure import Play


class First(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"
    BOTH = "both"
    """Tied Duel DRMs; or, once the dice are in, simultaneous shots."""


class Result(NamedTuple):
    first: First
    attacker: Standing
    defender: Standing


def exchange_fire(play: Play, attack: Shot, defence: Shot, first: First) -> Result:
    """`attack` is at the DEFENDER as it will be facing when that shot arrives."""
    waiting: Shot | Throw | None
    if first is First.BOTH:
        first, arrived, waiting = play.step("roll-off", _roll_off, attack, defence)
    else:
        opening, waiting = (attack, defence) if first is First.ATTACKER else (defence, attack)
        arrived = play.step("first shot", _aim, opening)
    attacker_answers = first is First.DEFENDER
    harm = play.step("first effect", strike, arrived)
    struck = harm.standing((attack if attacker_answers else defence).firer)
    felt = UNHARMED if first is First.BOTH else harm
    answered = play.step("return shot", _answer, waiting, felt)
    return Result(first, struck, answered) if attacker_answers else Result(first, answered, struck)


def take_shot(play: Play, shot: Shot) -> Harm:
    """A shot that waits on no other."""
    return play.step("effect", strike, play.step("shot", _aim, shot))


def standing_after(shot: Shot, play: Play) -> Standing:
    return take_shot(play, shot).standing(shot.target)


def _aim(play: Play, shot: Shot) -> Hit | Burst | None:
    thrown = play.step("dice", _load_and_throw, shot)
    return land(play, thrown) if thrown else None


def _load_and_throw(play: Play, shot: Shot) -> Throw | None:
    """With none of the ammunition tried, no shot has happened, and it may roll again (C8.9)."""
    if thrown := throw(play, shot):
        return thrown
    assert isinstance(shot, OrdnanceShot)
    return play.step("reload", _reload, shot)


def _reload(play: Play, shot: OrdnanceShot) -> Throw | None:
    party, gone = shot.firer, shot.shell.ammo
    others = play.step("ammunition", _other_rounds, shot)
    if others:
        question = questions.reload(party.id, party.name, gone, [ammo for ammo, _ in others])
        odds = {f"Fire {ammo}": partial(standing_after, other) for ammo, other in others}
        play.note(Weighing(shot.target.name, odds))
        if (answer := play.ask(question)) != questions.HOLD:
            return play.step("dice", _load_and_throw, dict(others)[Ammo(answer)])
    play.note(HeldFire(party.name))
    return None


def _other_rounds(play: Play, shot: OrdnanceShot) -> tuple[tuple[Ammo, Shot], ...]:
    """A step, though it rolls nothing, so that the odds plan each shot only once."""
    return tuple(alternatives(shot, tuple(Ammo), shot.shell.ammo).items())


def _roll_off(
    play: Play, attack: Shot, defence: Shot
) -> tuple[First, Hit | Burst | None, Throw | None]:
    """Both roll their shots' own dice, and the lower Final DR fires first."""
    attacker = play.step("attacker", _load_and_throw, attack)
    defender = play.step("defender", _load_and_throw, defence)
    if attacker and defender:
        mine, theirs = attacker.final, defender.final
        play.note(RolledOff(mine, theirs))
        first = (
            First.BOTH if mine == theirs else First.ATTACKER if mine < theirs else First.DEFENDER
        )
    else:
        first = First.DEFENDER if defender else First.ATTACKER
    opening, waiting = (defender, attacker) if first is First.DEFENDER else (attacker, defender)
    return first, play.step("first shot", land, opening) if opening else None, waiting


def _answer(play: Play, waiting: Shot | Throw | None, harm: Harm) -> Standing:
    """The return shot, as the first has left its firer. In a tie its dice are already down."""
    if waiting is None:
        return Standing.UNHARMED
    planned = waiting.shot if isinstance(waiting, Throw) else waiting
    shot = play.step("recover", _still_able, planned, harm)
    if isinstance(shot, str):
        play.note(Voided(planned.firer.id, planned.firer.name, shot))
        return Standing.UNHARMED
    if isinstance(waiting, Throw):
        arrived = play.step("shot", land, waiting._replace(shot=shot))
    else:
        arrived = play.step("shot", _aim, shot)
    return play.step("effect", _standing, arrived)


def _standing(play: Play, arrived: Hit | Burst | None) -> Standing:
    if arrived is None:
        return Standing.UNHARMED
    return play.step("strike", strike, arrived).standing(arrived.shot.target)


def _still_able(play: Play, shot: Shot, harm: Harm) -> Shot | str:
    """The shot that a side can take after being harmed, or the reason that it has none."""
    if harm == UNHARMED:
        return shot
    party = harm.done_to(shot.firer)
    if (
        harm.immobilized
        and party.pivot is Aspect.HULL
        and not party.faces_enemy
        and party.has_turret
    ):
        party = party.but(pivot=Aspect.TURRET, turn=party.turn + (party.also.turret_turn or 0))
    try:
        changed = plan(replace(shot.engagement, firer=party))
    except NoShot as reason:
        return str(reason)
    if isinstance(changed, FireAttack) != isinstance(shot, FireAttack):
        return f"{party.name} can no longer make the attack that it declared"
    return changed
