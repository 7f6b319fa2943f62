"""`/firefight volley` and `/battle odds`: the odds of one unit's fire at another."""

from collections.abc import AsyncIterator, Iterable, Iterator

from bot.rules.firefight.charts import RAPID_FIRE_RANGE
from bot.rules.firefight.hits.attacks import Attack
from bot.rules.firefight.hits.chances import mean, shots_spread, wound_chances
from bot.rules.firefight.hits.wounds import Harm, Shelter, harm
from bot.rules.firefight.odds.renumbering import renumbered
from bot.rules.firefight.odds.volley import VolleyOdds, volley_odds
from bot.rules.firefight.targeting.lineup import Force, Lineup
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.weapons import Type
from bot.rules.names import listed
from bot.rules.odds import percent
from bot.table.card import Card, code, lines
from bot.workers import Work
from cogs.firefight.cards import conditions, fire_plans
from cogs.firefight.cards.fitting import fullest
from cogs.firefight.cards.odds import interval, sampled_chance
from cogs.firefight.cards.unit import army_rules, ignored
from cogs.firefight.pictures import bars
from cogs.ui.reply import Reply

_ROOM = 16


def _attack(attack: Attack, weapons: int, toughness: int) -> str:
    gun = attack.gun
    shots = mean(shots_spread(attack)) * weapons
    if gun.template or gun.blast:
        parts = [f"{shots:g} × {attack.covers} covered"]
        if gun.blast:
            parts.append("scattering")
    else:
        parts = ["1 shot" if shots == 1 else f"{shots:g} shots", f"hit on {attack.need}+"]
    if piercing := attack.piercing:
        dice = f"{'the higher of ' if piercing.highest else ''}{piercing.dice}D6"
        roll = f"{piercing.strength + piercing.bonus}+{dice}"
        parts.append(f"{roll} at {piercing.facing} {piercing.armour}")
    else:
        parts.append(f"wound on {gun.to_wound(toughness)}+")
    parts += [
        f"AP{gun.wound.ap or '-'}",
        *dict.fromkeys(
            [*(t for t in gun.weapon.traits if t not in gun.weapon.ignored), *gun.because]
        ),
    ]
    name = f"{gun.name} ×{weapons}" if weapons > 1 else gun.name
    return f"{name}: {', '.join(parts)}"


def _saves(attacks: Iterable[Attack], target: Force, cover: int | None) -> Iterator[str]:
    if target.unit.is_vehicle:
        return
    shelter = Shelter(cover, bool(target.unit.gone_to_ground))
    wounds = {
        (
            attack.gun.name if wound == attack.gun.wound else f"{attack.gun.name} rending",
            wound,
        ): None
        for attack in attacks
        for wound, chance in wound_chances(attack.gun, target.toughness)
        if chance
    }
    for group in target.groups:
        guns: dict[str, list[str]] = {}
        for name, wound in wounds:
            guns.setdefault(_save(harm(wound, group.body, shelter)), []).append(name)
        saves = [f"{save} against {listed(names)}" for save, names in guns.items()]
        if saves:
            yield f"{group.name}: {'; '.join(saves) if len(saves) > 1 else next(iter(guns))}"


def _save(result: Harm) -> str:
    parts = [f"{result.save}+ {result.save_name}" if result.save else "no save"]
    if result.feel_no_pain:
        parts.append(f"{result.feel_no_pain}+ Feel No Pain")
    if result.instant_death:
        parts.append("Instant Death")
    if result.multiple > 1:
        parts.append("doubled")
    return ", ".join(parts)


def _figures(situation: Situation, odds: VolleyOdds) -> Iterator[str]:
    """The headline first."""

    def chance(share: float) -> str:
        if odds.samples:
            return sampled_chance(share * odds.samples, odds.samples)
        return percent(share if 1e-12 < share < 1 - 1e-12 else round(share))

    def at_least(models: float) -> str:
        return chance(sum(p for lost, p in odds.models.items() if lost >= models))

    target = situation.camps[1].units[0]
    if target.is_vehicle:
        how_many = " (one or more)" if target.standing > 1 else ""
        yield f"Destroyed {at_least(1)}{how_many}"
        yield " · ".join(
            f"{result or 'unharmed'} {chance(p)}" for result, p in odds.worst.items() if p
        )
        yield f"Average damage rolls {mean(odds.wounds):.2f}"
        return
    yield f"Average wounds {mean(odds.wounds):.2f}"
    yield f"Average models lost {mean(odds.models):.2f} of {target.standing}"
    shares = {"At least one model": 1, "a quarter": target.standing / 4, "all": target.standing}
    yield " · ".join(f"{name} {at_least(models)}" for name, models in shares.items())


def _remarks(situation: Situation, odds: VolleyOdds) -> Iterator[str]:
    target = situation.camps[1].units[0]
    yield conditions.own_cover(situation, target)
    if target.gone_to_ground:
        yield f"{target.name} has gone to ground, and has the better cover."
    if situation.phase == "shooting":
        yield f"{situation.units[0].name} has {'moved' if situation.moved else 'not moved'}."
    elif any(a.gun.weapon.type is Type.RAPID_FIRE and a.rate == 1 for a in odds.attacks):
        yield f'Rapid Fire beyond {RAPID_FIRE_RANGE}" has one shot, if the firer has not moved.'
    if not situation.on_map and any(attack.gun.blast for attack in odds.attacks):
        yield "What a scattered blast covers is our estimate."
    areas = any(attack.gun.wound.area for attack in odds.attacks)
    if areas and not (situation.on_map or target.is_vehicle) and situation.covers is None:
        yield f"Models under a template are a guess. Set them with {code('covers:')}"
    if rules := army_rules(target):
        yield f"{target.name} has {listed(rules)}."
    if not target.is_vehicle and len(target.kinds) > 1:
        yield "One pool of wounds, dealt out as Umpire usually would."
    yield from map(ignored, situation.units)


def worked_out(situation: Situation) -> Reply:
    odds = volley_odds(situation)
    lineup = Lineup(situation, volley=True)
    firer, target = sorted(lineup.forces, key=lambda force: force.camp)
    headline, *figures = _figures(situation, odds)
    method = (
        f"Sampled: {odds.samples:,} volleys, {interval(odds.samples)}"
        if odds.samples
        else "Exact odds"
    )
    fire = lines(
        (_attack(attack, weapons, target.toughness) for attack, weapons in odds.attacks.items()),
        fire_plans.idle_models(situation, firer),
        fire_plans.barred_weapons(firer.unit, situation.settings)
        if situation.phase == "firefight"
        else "",
    )
    card = Card(
        title=f"{headline}: {firer.unit.name} at {target.unit.name}",
        text=lines(figures, conditions.stated(situation), method),
    )
    saves = lines(_saves(odds.attacks, target, lineup.cover(target.unit.id, firer.unit.id)))
    assumed = lines(dict.fromkeys(_remarks(situation, odds)))
    card = card.plus("The fire", fire).plus("Saves", saves).plus("Assumed", assumed)
    basis = [conditions.stated(situation), assumed, method]
    versions = ([*figures, *working, *basis] for working in ([fire, saves], [fire], []))
    card = card.in_short(card.title, fullest(_ROOM, {}, *versions))
    return Reply(card, chart=bars.volley(odds, target.unit.name) if odds.attacks else None)


def reply(situation: Situation) -> Reply:
    async def refine(work: Work) -> AsyncIterator[Reply]:
        yield await work.shared(worked_out, renumbered(situation))

    firer, target = situation.units
    return Reply(
        Card(title=f"{firer.name} at {target.name}", text="Working it out…"), refine=refine
    )
