"""Step 1: gathering units into a firefight, from the players' word or from the map."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from bot.rules.errors import Illegal
from bot.rules.firefight.board.geometry import enclosing, gap, shapes_of
from bot.rules.firefight.board.terrain import Area, cover_in
from bot.rules.firefight.charts import FIREFIGHT_RANGE, RETREAT
from bot.rules.firefight.settings import Edge, Settings, parse_home_edges
from bot.rules.firefight.targeting.auras import loans_to
from bot.rules.firefight.targeting.situation import Bystander, Camp, Cover, Situation
from bot.rules.firefight.targeting.survey import chains, footprints
from bot.rules.firefight.units.squads import Squad, State
from bot.rules.names import fold, listed

MOST_UNITS = 40
MOST_MODELS = 600
_FURTHEST_FLIGHT = RETREAT + 3 * 6 + 1


def why_out(unit: Squad) -> str:
    """Empty if the unit may be in a firefight."""
    if not unit.standing:
        return "has no models left"
    if unit.is_embarked:
        return "is embarked"
    if State.ENGAGED in unit.states:
        return "is engaged in close combat"
    return "has already been in a firefight this phase" if State.FOUGHT in unit.states else ""


def as_if_free(unit: Squad) -> Squad:
    """Odds look ahead, to when a unit may fight."""
    barred = (State.ENGAGED, State.EMBARKED, State.FOUGHT)
    return unit.with_states(without=barred).but(transport=None)


def check_size(units: Sequence[Squad]) -> None:
    models = sum(unit.standing for unit in units)
    if len(units) > MOST_UNITS or models > MOST_MODELS:
        raise Illegal(
            f"One firefight takes at most {MOST_UNITS} units and {MOST_MODELS} models. "
            f"This one has {len(units)} units and {models} models."
        )


def passengers_of(units: Sequence[Squad], roster: Sequence[Squad]) -> tuple[Squad, ...]:
    carriers = {unit.id for unit in units}
    return tuple(unit for unit in roster if unit.transport in carriers and unit.standing)


def camps_of(*lists: Sequence[Squad]) -> tuple[Camp, ...]:
    """Where one player has two of the sides, each goes by its first unit's name."""
    owners = [dict.fromkeys(unit.side for unit in units) for units in lists]
    sides = list(map(listed, owners))
    if sum(map(len, owners)) > len(set().union(*owners)):
        sides = [f"{us[0].name} and allies" if len(us) > 1 else us[0].name for us in lists]
    return tuple(Camp(side=side, units=tuple(us)) for side, us in zip(sides, lists, strict=True))


def between(camps: Sequence[Camp], roster: Sequence[Squad], settings: Settings) -> Situation:
    """Those units, with their passengers and the rules that their friends lend them."""
    units = [unit for camp in camps for unit in camp.units]
    passengers = passengers_of(units, roster)
    return Situation(
        camps=tuple(camps),
        settings=settings,
        passengers=passengers,
        army_rules=True,
        loans=tuple(loans_to([*units, *passengers], roster)),
    )


def declared(camps: Sequence[Camp], roster: Sequence[Squad], settings: Settings) -> Situation:
    """A firefight between units that the players measured themselves."""
    out = tuple((u.name, why) for camp in camps for u in camp.units if (why := why_out(u)))
    free = (camp.but(units=tuple(u for u in camp.units if not why_out(u))) for camp in camps)
    if len(present := [camp for camp in free if camp.units]) < 2:
        reasons = listed(f"{name} {why}" for name, why in out)
        fought = any(State.FOUGHT in unit.states for camp in camps for unit in camp.units)
        advice = "/table next ends the phase." if fought else "/firefight state corrects a state."
        raise Illegal(f"No firefight: {reasons}. {advice}")
    situation = between(present, roster, settings)
    check_size(situation.units)
    aboard = {unit.name for unit in situation.passengers}
    return situation.but(left_out=tuple((name, why) for name, why in out if name not in aboard))


def find_firefights(roster: Sequence[Squad]) -> list[list[Squad]]:
    """The units of each separate firefight on the map."""
    return list(chains([unit for unit in roster if not why_out(unit)]))


def measured(
    units: Sequence[Squad],
    roster: Sequence[Squad],
    settings: Settings,
    terrain: Sequence[Area] = (),
) -> Situation:
    """The firefight between units on the map. `roster` is every unit that all players can see."""
    sides = list(dict.fromkeys(unit.side for unit in units))
    ids = {unit.id for unit in units}
    rest = [unit for unit in roster if unit.id not in ids]
    homes = home_edges([*units, *rest], settings)
    camps = [
        Camp(side=side, units=tuple(u for u in units if u.side == side), home=homes[side])
        for side in sides
    ]
    involved = footprints(units)
    field = enclosing([shape for placed in involved for shape in placed.shapes.values()])
    others = [each for each in footprints(rest) if gap(field, each.outline) <= _FURTHEST_FLIGHT]
    return between(camps, roster, settings).but(
        on_map=True,
        cover=tuple(Cover(target=u.id, save=s) for u in units if (s := cover_in(u, terrain))),
        bystanders=tuple(
            Bystander(name=u.name, side=u.side, vehicle=u.is_vehicle, shapes=tuple(shapes.values()))
            for u, shapes, _ in others
        ),
        left_out=tuple(
            (other.unit.name, why)
            for other in others
            if (why := why_out(other.unit))
            if any(
                own.unit.side != other.unit.side and own.touches(other, FIREFIGHT_RANGE)
                for own in involved
            )
        ),
        blocked=tuple(
            (unit.id, enemy.id)
            for unit in units
            for enemy in units
            if unit.blocked and fold(enemy.name) in map(fold, unit.blocked)
        ),
    )


def volley_between(
    firer: Squad,
    target: Squad,
    roster: Sequence[Squad],
    settings: Settings,
    terrain: Sequence[Area] = (),
    *,
    measure: bool,
) -> Situation:
    """One unit's fire at another, for its odds. Only enemies on the map can be measured."""
    firer, target = as_if_free(firer), as_if_free(target)
    if firer.id == target.id:
        raise Illegal(f"{firer.name} cannot fire at itself.")
    if gone := [unit.name for unit in (firer, target) if not unit.standing]:
        raise Illegal(f"{gone[0]} has no models left.")
    if measure and firer.on_map and target.on_map and firer.side != target.side:
        return measured([firer, target], roster, settings, terrain).but(passengers=())
    return between(camps_of([firer], [target]), roster, settings).but(passengers=())


def home_edges(roster: Sequence[Squad], settings: Settings) -> dict[str, Edge]:
    """By side: as the table has set them, or else south for an army in the southern part."""
    stated = {fold(name): edge for name, edge in parse_home_edges(settings.home_edges).items()}
    northings: dict[str, list[float]] = {}
    for unit in roster:
        if shapes := shapes_of(unit):
            northings.setdefault(unit.side, []).extend(shape.y for shape in shapes.values())
    homes = {}
    for side in northings:
        names = [side, *(unit.name for unit in roster if unit.side == side)]
        if edge := next((stated[fold(name)] for name in names if fold(name) in stated), None):
            homes[side] = edge
    if len(northings) == 2 and len(homes) == 1:
        return dict.fromkeys(northings, next(iter(homes.values())).opposite) | homes
    from_the_south = sorted(northings, key=lambda side: (fmean(northings[side]), side))
    southern = from_the_south[: max(len(northings) // 2, 1)]
    return {side: Edge.SOUTH if side in southern else Edge.NORTH for side in northings} | homes


def nearest_enemies(units: Sequence[Squad]) -> tuple[float, Squad, Squad] | None:
    """The two enemy units on the map that are closest together, and how close."""
    pairs = [(a, b) for a, b in combinations(footprints(units), 2) if a.unit.side != b.unit.side]
    best = None
    for a, b in sorted(pairs, key=lambda pair: gap(pair[0].outline, pair[1].outline)):
        if best and gap(a.outline, b.outline) >= best[0]:
            break
        distance = min(b.nearest(shape)[0] for shape in a.shapes.values())
        if best is None or distance < best[0]:
            best = distance, a.unit, b.unit
    return best
