"""Vehicles under an attack on the IFT: how many it can harm, and HE on armour (A7.308, C1.55)."""

from collections.abc import Sequence

from bot.rules.duel.charts import ift
from bot.rules.duel.resolution.casualties import select
from bot.rules.duel.resolution.ift import attack_men
from bot.rules.duel.resolution.notes import Befell, Damage, OnTheTable
from bot.rules.duel.resolution.to_kill import after_immobilization, wreck
from bot.rules.duel.shot.party import Party
from bot.rules.duel.shot.victims import Harm, Victim
from bot.rules.duel.units.combatants import Vehicle
from bot.rules.duel.units.terms import Aspect, Modifier, Status, applying, total
from bot.rules.procedure import Play

_THIN, _THICK = 4, 8


def spared(play: Play, at_risk: Sequence[Party], column: int) -> set[int]:
    """One roll harms no more vehicles than the highest KIA of its column."""
    most = ift.effect(column, 0).number
    if len(at_risk) <= most:
        return set()
    names = tuple(party.name for party in at_risk)
    chosen = play.step("vehicles", select, names, most, at_risk[0].id)
    saved = [party for index, party in enumerate(at_risk) if index not in chosen]
    for party in saved:
        play.note(Befell(party.name, f"spared, as {column} FP harms only {most} (A7.308)"))
    return {party.id for party in saved}


def armour_modifiers(vehicle: Vehicle) -> tuple[Modifier, ...]:
    factors = [af or 0 for af in vehicle.armour_factors]
    return applying(
        Modifier(-1 if max(factors) <= _THIN else 0, f"all AF {_THIN} or less"),
        Modifier(1 if min(factors) >= _THICK else 0, f"all AF {_THICK} or more"),
        Modifier(-1 if vehicle.open_topped else 0, "open-topped"),
    )


def damage_to_armour(column: int, final: int, aspect: Aspect) -> Damage:
    number = ift.casualty_number(column)
    if number is None or final > number + 1:
        return "no effect"
    if final < number:
        return "burns" if 2 * final <= number else "eliminated"
    return "Shock" if aspect is Aspect.TURRET else "immobilized"


def burst_on_armour(
    play: Play,
    struck: Victim,
    columns: tuple[int, int],
    original: int,
    modifiers: tuple[Modifier, ...],
    aspect: Aspect,
) -> Harm:
    """The columns are for the vehicle and for its exposed men, who take no Critical Hit (C3.74)."""
    assert struck.vehicle
    column, collateral = columns
    damage = damage_to_armour(column, original + total(modifiers), aspect)
    play.note(
        OnTheTable("AFV", column, original, modifiers, damage, "", ift.casualty_number(column))
    )
    if damage in ("burns", "eliminated"):
        return wreck(play, struck, burning=damage == "burns")
    if damage == "Shock" and struck.vehicle.manned:
        return Harm(Status.SHOCKED)
    harm = attack_men(play, struck, collateral, original, ())
    newly = damage == "immobilized" and not struck.vehicle.immobilized
    return after_immobilization(play, struck, harm, newly=newly)
