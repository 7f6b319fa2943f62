"""`place`, `move`, `sight` and `map`."""

from collections.abc import Callable, Iterator, Sequence

from bot.rules.errors import Illegal, Invalid
from bot.rules.firefight.board import placing
from bot.rules.firefight.board.coherency import is_coherent
from bot.rules.firefight.board.geometry import Shape, shapes_of
from bot.rules.firefight.board.placing import Destination, Moved
from bot.rules.firefight.charts import FIREFIGHT_RANGE
from bot.rules.firefight.declarations.upkeep import models_named
from bot.rules.firefight.declarations.words import write_numbers
from bot.rules.firefight.fight import muster
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.measures import ENEMY_GAP, write_inches
from bot.rules.firefight.settings import Settings
from bot.rules.firefight.units.squads import Member, Squad
from bot.rules.names import counted, fold, listed
from bot.table.card import Card, bold, code, lines
from bot.table.table import Table
from cogs.firefight import battlefield, controls, edits, wording
from cogs.firefight.cards import unit as unit_cards
from cogs.firefight.cards.fitting import fullest
from cogs.firefight.pictures import scenes
from cogs.firefight.pictures.legend import Legend, is_shown
from cogs.firefight.pictures.map_picture import with_map
from cogs.ui.delivery import screen
from cogs.ui.delivery.shortening import details_button
from cogs.ui.reply import Reply

Mover = Callable[[Squad, Sequence[Member], Destination, Sequence[Squad], Settings], Moved]
_SURROUNDINGS = 5
_ROOM = 17


def _around(unit: Squad) -> list[Shape]:
    """Far enough to show, with the picture's border, any enemy in firefight range."""
    return [Shape(s.x, s.y, s.reach + _SURROUNDINGS) for s in shapes_of(unit).values()]


def everything(table: Table, units: Sequence[Squad]) -> list[Shape]:
    """What a picture of the game as a whole must show."""
    battle = battlefield.battle(table)
    shapes = [shape for unit in units for shape in shapes_of(unit).values()]
    marks = (Shape(*objective.at, 1) for objective in battle.objectives if objective.at)
    return [*shapes, *marks, *(area.shape for area in battle.terrain)]


def mapped(table: Table, card: Card, units: Sequence[Squad], focus: Sequence[Shape]) -> Reply:
    shown = list(filter(is_shown, units))
    legend = Legend.of(table, shown)
    return with_map(
        Reply(card), scenes.table_top(shown, legend, table.settings.of(FIREFIGHTS), focus)
    )


def _remarks(moved: Moved, others: Sequence[Squad]) -> Iterator[str]:
    unit = moved.unit
    if moved.allowance:
        yield f"That was its consolidation, of up to {write_inches(moved.allowance)}."
    if not is_coherent(unit):
        yield "It is out of coherency."
    if moved.engages:
        yield f"It is now engaged with {listed(enemy.name for enemy in moved.engages)}."
    elif muster.why_out(unit):
        return
    elif close := placing.enemies_within(unit, others, ENEMY_GAP):
        advice = f"If that is an assault, mark both engaged with {code('/firefight state')}."
        yield f'Within {ENEMY_GAP}" of {listed(enemy.name for enemy in close)}. {advice}'
    elif close := placing.enemies_within(unit, others, FIREFIGHT_RANGE):
        yield f'Within {FIREFIGHT_RANGE}" of {listed(enemy.name for enemy in close)}.'


def _is_free(table: Table, unit: Squad) -> bool:
    return all(unit.id not in record.parties for record in table.procedures.all())


def shift(table: Table, mover: Mover, name: str, model: str | None, to: Destination) -> Reply:
    unit = table.roster.find(FIREFIGHTS, name)
    table.roster.check_may_change(table.roster.holding(unit))
    members = unit.survivors()
    if model:
        named = {
            m.number: m for e in model.split(",") for m in models_named(e.strip(), unit, "model")
        }
        members = [named[number] for number in sorted(named)]
    secret = table.roster.holding(unit).hidden
    others = [
        other for other in table.roster.units(FIREFIGHTS, hidden=secret) if other.id != unit.id
    ]
    moved = mover(unit, members, to, others, table.settings.of(FIREFIGHTS))
    table.roster.update(moved.unit)
    for enemy in moved.engages:
        table.roster.check_free(enemy)
        table.roster.write_back(enemy)
    for other in table.roster.units(FIREFIGHTS, hidden=secret):
        if _is_free(table, other):
            _unmark(table, other, unit)
    who = unit.name
    if model:
        who += f" {write_numbers([member.number for member in members])}"
    verb = "placed at" if mover is placing.place else f"moved {write_inches(moved.distance)} to"
    title = f"{who} {verb} ({round(to.x, 2):g}, {round(to.y, 2):g})"
    card = Card(
        title=title, text=lines(unit_cards.line(table, moved.unit), _remarks(moved, others))
    )
    return mapped(table, card, table.roster.units(FIREFIGHTS, hidden=secret), _around(moved.unit))


def _unmark(table: Table, unit: Squad, other: Squad) -> None:
    if (unmarked := unit.with_sight(other, blocked=False)) != unit:
        table.roster.write_back(unmarked)


def sight(table: Table, name: str, other_name: str, *, blocked: bool) -> Reply:
    """In an open firefight it edits the card. Otherwise the mark waits on the map."""
    for record, situation in controls.open_firefights(table):
        ids = {fold(unit.name): unit.id for unit in situation.units}
        if fold(name) in ids and fold(other_name) in ids and fold(name) != fold(other_name):
            now = situation.with_sight(ids[fold(name)], ids[fold(other_name)], blocked=blocked)
            return edits.amended(table, record, situation, now)
    unit, other = (
        table.roster.find(FIREFIGHTS, name),
        table.roster.find(FIREFIGHTS, other_name, "target"),
    )
    if unit.id == other.id:
        raise Invalid("target", "Name a different unit from the first.")
    if not (unit.on_map and other.on_map) or table.roster.secrets:
        raise Illegal(
            "Both units must be in an open firefight, or on the map and not hidden. "
            "Off the map, start the firefight first and then mark the line of sight."
        )
    table.roster.check_free(other)
    table.roster.update(unit.with_sight(other, blocked=blocked))
    _unmark(table, other, unit)
    title = f"{unit.name} and {other.name} {'cannot' if blocked else 'can'} see each other"
    return Reply(Card(title=title, text="The mark lasts until either moves." if blocked else ""))


def _summarised(
    table: Table, card: Card, shown: Sequence[Squad], label: Callable[[Squad], str]
) -> Card:
    """The picture is the answer, so a long key is cut down to names, and then to numbers."""
    names = table.header.names
    if screen.fits(card, [details_button("")], names):
        return card
    sides = {unit.side: [u for u in shown if u.side == unit.side] for unit in shown}
    by_unit = [f"{bold(label(unit))} {wording.whereabouts(unit) or 'destroyed'}" for unit in shown]
    by_name = [f"{bold(side)} · {', '.join(map(label, own))}" for side, own in sides.items()]
    by_side = [f"{bold(side)}: {counted(len(own), 'unit')}" for side, own in sides.items()]
    rest = [f"{part.title}: {'; '.join(part.text.splitlines())}" for part in card.sections]
    rest = screen.within(_ROOM // 3, rest, names)
    everyone = [f"{counted(len(shown), 'unit')}. Details has the key."]
    keys = (by_unit, by_name, [*by_side, "Details has the key."], everyone)
    return card.in_short(card.title, fullest(_ROOM, names, *([*key, *rest] for key in keys)))


def show(table: Table, name: str | None, *, whole: bool, hidden: bool) -> Reply:
    focus: list[Shape] = []
    if name:
        unit = table.roster.find(FIREFIGHTS, name)
        if not unit.on_map:
            raise Illegal(f"{unit.name} is not on the map. Use /firefight place.")
        focus, hidden = list(shapes_of(unit).values()), hidden or table.roster.holding(unit).hidden
    roster, settings = table.roster.units(FIREFIGHTS, hidden=hidden), table.settings.of(FIREFIGHTS)
    shown = list(filter(is_shown, roster))
    if not (name or whole):
        focus = everything(table, shown)
    label = Legend.of(table, shown).label
    key = [f"{bold(label(u))} ({u.side}) · {unit_cards.line(table, u)}" for u in shown]
    fights = muster.find_firefights(battlefield.squads(table))
    empty = f"Nothing is on it yet. Use {code('/firefight place')}."
    card = Card(
        title=f'The map, {settings.map_width:g}" by {settings.map_depth:g}"',
        text=lines(key) or empty,
    ).plus("In firefight range", lines(listed(u.name for u in units) for units in fights))
    battle, homes = battlefield.battle(table), muster.home_edges(roster, settings)
    if len(homes) > 1:
        homes |= battle.homes if settings.home_edges == "auto" else {}
        sides = dict.fromkeys(unit.side for unit in shown if unit.on_map)
        card = card.plus("Home edges", ", ".join(f"{side} {homes[side]}" for side in sides))
    card = card.plus("Terrain", lines(map(wording.area, battle.terrain)))
    card = card.plus("Objectives", lines(map(wording.objective, battle.objectives)))
    card = card.plus(
        "Not on the map", listed(u.name for u in roster if u.standing and not u.on_map)
    )
    return mapped(table, _summarised(table, card, shown, label), roster, focus)
