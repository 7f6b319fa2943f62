"""Autocomplete for `/battle`."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.rules.firefight.declarations.scenery import KINDS
from bot.rules.firefight.declarations.words import COMPASS
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.playtest.comparison import COMPARABLE
from bot.rules.firefight.playtest.tactics import Tactic
from bot.rules.firefight.units.army_rules.powers import POWERS
from bot.rules.firefight.units.squads import Squad
from bot.table.table import Table
from cogs.firefight import battlefield, wording
from cogs.ui.autocomplete import fixed, roster_units, suggesting
from cogs.ui.option_text import Source, Suggestions

Options = Mapping[str, Any]


def _units(
    *, own: bool, which: Callable[[Squad], bool] = lambda _: True, library: bool = False
) -> Source:
    """The living, with the player's own side first or last."""

    def source(table: Table, options: Options) -> Suggestions:
        sides = {h.unit.side for h in table.roster.holdings(FIREFIGHTS) if h.owner == table.actor}
        units = [unit for unit in table.roster.units(FIREFIGHTS) if unit.standing and which(unit)]
        units.sort(key=lambda unit: (unit.side in sides) != own)
        first = {unit.name: f"{unit.side}, {wording.strength(unit)}" for unit in units}
        rest = roster_units(FIREFIGHTS, library=True)(table, options) if library else {}
        return {**first, **{name: note for name, note in rest.items() if name not in first}}

    return source


def _terrain(table: Table, _: Options) -> Suggestions:
    return {area.name: area.going.value for area in battlefield.battle(table).terrain}


def _objectives(table: Table, _: Options) -> Suggestions:
    return {objective.name: "objective" for objective in battlefield.battle(table).objectives}


def _places(table: Table, options: Options) -> Suggestions:
    sources = (_objectives, _terrain, _units(own=False), fixed(dict.fromkeys(COMPASS, "")))
    return {name: note for source in sources for name, note in source(table, options).items()}


def _weapons(table: Table, options: Options) -> Suggestions:
    unit = table.roster.find_or_borrow(FIREFIGHTS, options.get("unit") or "", "unit")
    return {w.name: w.profile for kind in unit.kinds for w in kind.weapons if w.range or w.template}


own = suggesting(_units(own=True))
attacker = suggesting(_units(own=True, library=True))
target = suggesting(_units(own=False, library=True))
targets = suggesting(_units(own=False, library=True), several=True)
character = suggesting(_units(own=True, which=lambda unit: unit.is_character))
transport = suggesting(_units(own=True, which=lambda unit: unit.is_hull and unit.capacity != 0))
passenger = suggesting(_units(own=True, which=lambda unit: unit.is_embarked))
terrain, objectives, places, weapons = map(suggesting, (_terrain, _objectives, _places, _weapons))
kinds = suggesting(fixed(dict.fromkeys(map(str, KINDS), "")))
powers = suggesting(fixed({name: power.steps[0].words for name, power in POWERS.items()}))
speeds = suggesting(
    fixed(dict.fromkeys(("no", "yes", "combat speed", "cruising speed", "flat out"), ""))
)
settings = suggesting(fixed(dict.fromkeys(COMPARABLE, "")))
tactics = suggesting(fixed({f"{one} vs {other}": "" for one in Tactic for other in Tactic}))
