"""A unit's orders for a phase, as typed in a form: `disembark, toward Mast 4`, `Boyz 18" ruins`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.rules.errors import Invalid, quoted
from bot.rules.firefight.battle.assault.consolidation import spoils_of
from bot.rules.firefight.battle.field import Field
from bot.rules.firefight.battle.movement import pace
from bot.rules.firefight.battle.movement.moves import middle_of
from bot.rules.firefight.battle.situation import (
    ASSAULT,
    MOVEMENT,
    Charge,
    Disembark,
    Embark,
    Join,
    Leave,
    Move,
    Shot,
    UnitOrder,
    Way,
)
from bot.rules.firefight.board.geometry import Point, Shape, heading, on_table
from bot.rules.firefight.board.placing import Formation
from bot.rules.firefight.declarations.aims import LONGEST_LINE
from bot.rules.firefight.declarations.words import (
    COMPASS,
    Words,
    names_of,
    parse_bearing,
    read_inches,
)
from bot.rules.firefight.units.squads import Facing, Squad
from bot.rules.firefight.units.unit_types import UnitType
from bot.rules.firefight.units.weapons import Type
from bot.rules.names import clean, fold, look_up, unknown

NOTHING = ("", "-", "stay", "hold", "holdfire", "none", "nothing", "nocharge")
THEN_CHARGE, THROUGH_COVER = "then charge", "through cover"
_NUMBER = r"[0-9]{1,3}(?:\.[0-9]{1,4})?"
_FILLERS = "and|then|at|to|towards?|into|onto|in|on|the|go|goes|move|moves|inch|inches|range|armour"


def places_of(field: Field) -> dict[str, Squad | Point]:
    """Whatever can be moved towards. A unit's name comes before a place's."""
    battle = field.battle
    places: dict[str, Squad | Point] = {area.name: area.shape.centre for area in battle.terrain}
    places |= {objective.name: objective.at for objective in battle.objectives if objective.at}
    units = names_of([unit for unit in field.roster if unit.standing])
    taken = set(map(fold, units))
    return units | {name: at for name, at in places.items() if fold(name) not in taken}


def way_toward(field: Field, name: str, option: str = "toward") -> Way:
    """A unit, an objective, an area of terrain or a point of the compass."""
    ways = {point: Way(bearing=bearing) for point, bearing in COMPASS.items()}
    ways |= {each: _toward(place) for each, place in places_of(field).items()}
    return look_up(name, ways, option, "unit, objective, terrain or compass point")


def _toward(place: Squad | Point) -> Way:
    return Way(unit=place.id) if isinstance(place, Squad) else Way(toward=place)


def checked(field: Field, unit: Squad, way: Way, option: str, *, may_stay: bool = False) -> Way:
    width, depth = field.settings.map_width, field.settings.map_depth
    if way.to and not on_table(Shape(*way.to), width, depth):
        problem = (
            f'({way.to[0]:g}, {way.to[1]:g}) is off the table, which is {width:g}" by {depth:g}".'
        )
        raise Invalid(option, problem, "14, 21")
    if sum(each is not None for each in (way.to, way.toward, way.unit, way.bearing)) > 1:
        raise Invalid(option, "Give one place to go, not two.", "14, 21")
    if way.to and way.inches is not None:
        raise Invalid(option, "Give a position or a distance, not both.", "14, 21")
    if way.unit is not None and field[way.unit].id == unit.id:
        raise Invalid(option, f"{unit.name} cannot move towards itself.")
    if way.unit is not None and unit.on_map and not field[way.unit].on_map:
        raise Invalid(option, f"{field[way.unit].name} is not on the map.")
    if may_stay or way.to or way.inches is not None or way.facing is not None or way.formation:
        return way
    if unit.on_map and not way.has_a_direction:
        raise Invalid(option, f"Say where {unit.name} goes.", "x:14 y:21, or toward:north inches:4")
    if unit.is_hull and not unit.on_map and not unit.is_embarked:
        raise Invalid(
            option, f"Say how far {unit.name} goes, since that decides what it fires.", "6"
        )
    return way


def move_of(field: Field, unit: Squad, way: Way, *, smoke: bool = False) -> Move:
    """A consolidation or a jet pack's second move, if that is all that it could now be."""
    deeds, is_late = field.deeds(unit), field.phase == ASSAULT
    if spoils_of(field, unit) and (is_late or unit.side != field.side or field.phase != MOVEMENT):
        return Move(do="consolidate", unit=unit.id, way=way)
    has_had_its_move = is_late or (field.phase != MOVEMENT and (deeds.moved or deeds.no_fire))
    if has_had_its_move and pace.all_are(unit, UnitType.JET_PACK, UnitType.JETBIKE):
        return Move(do="jet", unit=unit.id, way=way)
    return Move(unit=unit.id, way=way, smoke=smoke)


def weapon_named(unit: Squad, typed: str, option: str) -> str:
    guns = (w.name for kind in unit.kinds for w in kind.weapons if w.type is not Type.MELEE)
    return look_up(typed, {name: name for name in guns}, option, f"gun of {unit.name}")


class Line:
    """Every word is used, or the line is refused."""

    def __init__(self, field: Field, unit: Squad, text: str, option: str) -> None:
        if len(text) > LONGEST_LINE:
            raise Invalid(option, f"{quoted(text)} is too long for one unit's orders.")
        self._field, self._unit, self._option = field, unit, option
        self._places = places_of(field)
        self._units = {n: p for n, p in self._places.items() if isinstance(p, Squad)}
        self.is_blank = fold(text) in NOTHING and fold(text) not in map(fold, self._places)
        self._words = Words(re.sub(rf"\( *({_NUMBER}[ ,]+{_NUMBER}) *\)", r" \1 ", clean(text)))
        self._said: dict[str, Any] = {}

    def _say(self, what: str, value: object) -> bool:
        if what in self._said:
            raise Invalid(self._option, f"That gives {what.replace('_', ' ')} twice.")
        self._said[what] = value
        return True

    def _stuck(self, what: str, example: str) -> Invalid:
        error = unknown(self._words.phrase(), self._places, self._option, what)
        return type(error)(error.option, error.problem, example)

    def _named(self, among: Mapping[str, Squad | Point]) -> Squad | Point | None:
        index = self._words.take_name(list(among))
        return None if index is None else list(among.values())[index]

    def _unit_named(self, example: str) -> Squad:
        while not isinstance(unit := self._named(self._units), Squad):
            if not self._words.take(_FILLERS):
                raise self._stuck("unit", example)
        return unit

    def _inches(self, what: str) -> bool:
        inches = read_inches(self._words.words[0])
        return inches is not None and bool(self._words.words.pop(0)) and self._say(what, inches)

    def _of_the_way(self) -> bool:
        words = self._words
        if (place := self._named(self._places)) is not None:
            return (
                self._say("unit", place.id)
                if isinstance(place, Squad)
                else self._say("toward", place)
            )
        if len(words.words) > 1 and all(re.fullmatch(_NUMBER, word) for word in words.words[:2]):
            return self._say("to", (float(words.words.pop(0)), float(words.words.pop(0))))
        if words.take("facing|face"):
            point = words.take_name(list(COMPASS))
            typed = (words.take(".+") or "") if point is None else list(COMPASS)[point]
            return self._say("facing", parse_bearing(typed, self._option))
        if (point := words.take_name(list(COMPASS))) is not None:
            return self._say("bearing", list(COMPASS.values())[point])
        if (shape := words.take_name(list(Formation))) is not None:
            return self._say("formation", list(Formation)[shape])
        if words.take_name(["difficult", "difficult terrain", THROUGH_COVER]) is not None:
            return self._say("difficult", True)
        return self._inches("inches")

    def _way(self, *, may_stay: bool) -> Way:
        way = Way(**{what: value for what, value in self._said.items() if what in Way.model_fields})
        return checked(self._field, self._unit, way, self._option, may_stay=may_stay)

    def as_moves(self) -> list[UnitOrder]:
        words, unit, said = self._words, self._unit, self._said
        while words.words:
            if words.take("embarks?|boards?"):
                self._say("embark", self._unit_named("embark Rhino"))
            elif words.take("joins?"):
                self._say("join", self._unit_named("join Tactical Squad"))
            elif word := words.take("disembark|leave|smoke|after"):
                self._say(word, True)
            elif not (self._of_the_way() or words.take(_FILLERS)):
                raise self._stuck("place or order", "14, 21 or toward Mast 4 or embark Rhino")
        goes = bool(said.keys() & Way.model_fields.keys())
        way = self._way(may_stay=not goes and bool(said))
        if "after" in said and not (unit.is_embarked or "embark" in said):
            raise Invalid(
                self._option, "“after” is for embarking or disembarking.", "disembark after"
            )
        orders: list[UnitOrder] = []
        if "leave" in said:
            orders.append(Leave(unit=unit.id))
        if "disembark" in said or (unit.is_embarked and (goes or "after" in said)):
            orders.append(Disembark(unit=unit.id, way=way if goes else None))
        elif goes or "smoke" in said or not said:
            orders.append(
                move_of(self._field, self._field[unit.id], way, smoke="smoke" in said).but(
                    unit=unit.id
                )
            )
        if "join" in said:
            orders.append(Join(unit=unit.id, host=said["join"].id))
        if "embark" in said:
            orders.append(Embark(unit=unit.id, transport=said["embark"].id))
        return orders

    @property
    def waits_for_the_vehicles(self) -> bool:
        return "after" in self._said

    def as_fire(self) -> Shot | Move:
        words, example = self._words, 'Boyz 18" ruins, or run toward Mast'
        if words.take("runs?"):
            while words.words:
                if not (self._of_the_way() or words.take(_FILLERS)):
                    raise self._stuck("place", example)
            return Move(do="run", unit=self._unit.id, way=self._way(may_stay=False))
        target = self._unit_named(example)
        while words.words:
            if not (self._of_the_fire() or words.take(_FILLERS)):
                raise self._stuck("range, cover, facing or weapon", example)
        return Shot(unit=self._unit.id, target=target.id, **self._said)

    def _of_the_fire(self) -> bool:
        words = self._words
        if words.take("charge|charging"):
            return self._say("means_to_charge", True)
        if words.take("with"):
            names = [weapon.name for kind in self._unit.kinds for weapon in kind.weapons]
            index = words.take_name(names := list(dict.fromkeys(names)))
            typed = words.phrase() if index is None else names[index]
            return self._say("weapon", weapon_named(self._unit, typed, self._option))
        if save := words.take_save():
            return self._say("cover", save[0] or 0)
        if facing := words.take("|".join(Facing)):
            return self._say("facing", Facing(facing))
        if re.fullmatch("(?i)covers [0-9]{1,2}|[0-9]{1,3} models?", " ".join(words.words[:2])):
            first, second = words.words.pop(0), words.words.pop(0)
            return (
                self._say("models", int(first))
                if first.isdigit()
                else self._say("covers", int(second))
            )
        return self._inches("range")

    def as_charge(self) -> Charge:
        words, example = self._words, f"Boyz {THROUGH_COVER}"
        targets = [self._unit_named(example)]
        while words.words:
            if isinstance(other := self._named(self._units), Squad):
                targets.append(other)
            elif words.take_name([THROUGH_COVER, "difficult", "difficult terrain"]) is not None:
                self._say("through_cover", True)
            elif not (self._inches("range") or words.take(_FILLERS)):
                raise self._stuck("unit or range", example)
        return Charge(unit=self._unit.id, targets=tuple(t.id for t in targets), **self._said)


def in_sequence(field: Field, lines: Sequence[tuple[Line, list[UnitOrder]]]) -> list[UnitOrder]:
    """Units get in and out first, unless they say `after`. Then the foremost moves first."""

    def rank(each: tuple[Line, list[UnitOrder]]) -> tuple[int, float]:
        line, orders = each
        unit = field[orders[0].unit]
        if line.waits_for_the_vehicles or orders[-1].do == "join":
            return 3, 0
        if {order.do for order in orders} & {"embark", "disembark"}:
            return (0 if orders[-1].do == "embark" else 1), 0
        east, north = heading(field.home_of(unit).bearing)
        x, y = middle_of(unit).centre if unit.on_map else (0, 0)
        return 2, x * east + y * north

    return [order for _, orders in sorted(lines, key=rank) for order in orders]
