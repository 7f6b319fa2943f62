"""Finds guns, batteries and tows on the roster, without giving a hidden unit away."""

from collections.abc import Mapping, Sequence

from bot.rules.crews.game import CREWS
from bot.rules.crews.units import towing
from bot.rules.crews.units.combatants import CrewUnit, Gun, Vehicle
from bot.rules.errors import Illegal, Invalid, Unknown
from bot.rules.names import fold, is_slip, listed, unknown
from bot.rules.unit import Unit
from bot.table.state.documents import Holding, Seat
from bot.table.table import Table


def current(table: Table, unit: CrewUnit) -> CrewUnit:
    """A unit as it stands, even if a file or an earlier release left it behind a wreck."""
    if not isinstance(unit, Gun):
        return unit
    return towing.behind(unit, tow_of(table, unit), table.settings.of(CREWS))


def on_roster(table: Table, name: str, option: str = "gun") -> CrewUnit:
    _check_not_a_battery(table, name, option)
    return current(table, table.roster.find(CREWS, name, option))


def or_library(table: Table, name: str, option: str, owner: Seat | None = None) -> CrewUnit:
    _check_not_a_battery(table, name, option)
    return current(table, table.roster.find_or_borrow(CREWS, name, option, owner))


def in_the_open(table: Table, name: str) -> CrewUnit:
    """Looking and testing morale give no unit away, but their cards would."""
    unit = or_library(table, name, "gun")
    if is_hidden(table, unit):
        raise Illegal(
            f"{unit.name} is hidden, and this card would be public. Roll for it with "
            "/roll private:true, or reveal it with /roster edit field:Hidden value:no."
        )
    return unit


def is_on_roster(table: Table, name: str) -> bool:
    return fold(name) in map(fold, _ours(table))


def target(table: Table, name: str, owner: Seat | None) -> tuple[CrewUnit | None, list[str]]:
    """A unit of the roster or the library. Anything else gets a remark that says so."""
    if not fold(name):
        raise Invalid("target", "Name what it is aimed at.", "infantry")
    _check_not_a_battery(table, name, "target")
    if is_on_roster(table, name) or table.libraries.unit(CREWS, name):
        found = or_library(table, name, "target", owner)
        return found, mistaken(table, found)
    if slips := [label for label in _ours(table) if is_slip(name, label)]:
        raise unknown(name, slips, "target", "unit on the roster")
    return None, [f"{name} is not on the roster, so I keep no record of it."]


def mistaken(table: Table, unit: CrewUnit) -> list[str]:
    """A remark, if a library name was used although the roster has one of that type."""
    alike = listed((u.name for u in table.roster.units(CREWS) if u.type == unit.type), "or")
    remark = f"This {unit.name} is the library's. Did you mean {alike}?"
    return [remark] if unit.id < 0 and alike else []


def _ours(table: Table) -> dict[str, Holding]:
    return {label: h for label, h in table.roster.labels().items() if h.game == CREWS.key}


def guns_by_label(table: Table) -> dict[str, Gun]:
    """By label. For private eyes, until the roster has handed one out."""
    return {label: h.unit for label, h in _ours(table).items() if isinstance(h.unit, Gun)}


def by_label(table: Table) -> dict[str, Unit]:
    """For private eyes."""
    return {label: holding.unit for label, holding in _ours(table).items()}


def is_hidden(table: Table, unit: CrewUnit) -> bool:
    return table.roster.holding(unit).hidden


# Batteries


def battery(table: Table, name: str) -> dict[str, Gun]:
    """Its guns, by label. Where two sides use the name, the actor's own come first."""
    named = {k: gun for k, gun in guns_by_label(table).items() if gun.battery}
    named = {k: gun for k, gun in named.items() if fold(gun.battery) == fold(name)}
    own = (gun for gun in named.values() if table.roster.holding(gun).owner == table.author)
    first = next(own, None) or next(iter(named.values()), None)
    return {label: gun for label, gun in named.items() if first and gun.side == first.side}


def battery_called(table: Table, name: str) -> dict[str, Gun]:
    """As `battery`, unless a unit has that name."""
    return {} if is_on_roster(table, name) else battery(table, name)


def battery_names(table: Table) -> list[str]:
    return list(
        {fold(g.battery): g.battery for g in guns_by_label(table).values() if g.battery}.values()
    )


def hand_out(table: Table, guns: Mapping[str, Gun]) -> list[Gun]:
    """Guns to show or change. If one is hidden, the reply becomes private."""
    units = (on_roster(table, label) for label in guns)
    return [unit for unit in units if isinstance(unit, Gun)]


def one_or_battery(table: Table, name: str) -> Sequence[CrewUnit]:
    return hand_out(table, battery_called(table, name)) or [on_roster(table, name)]


def no_such_battery(table: Table, name: str) -> Unknown:
    refusal = unknown(name, battery_names(table), "name", "battery here")
    return Unknown("name", f"{refusal.problem} To form one, name its guns.", "guns:Anton, Bruno")


def _check_not_a_battery(table: Table, name: str, option: str) -> None:
    if guns := list(battery_called(table, name)):
        problem = f"{name} is a battery. Name one of its guns: {listed(guns, 'or')}."
        raise Invalid(option, problem, guns[0])


# Tows


def tow_of(table: Table, gun: Gun) -> Vehicle | None:
    tow = table.roster.linked(gun.tow)
    return tow if isinstance(tow, Vehicle) else None


def served_by(table: Table, vehicle: CrewUnit) -> list[Gun]:
    """The guns that it tows or stands by. Hidden ones count only while it is hidden too."""
    guns = (h.unit for h in table.roster.linking("tow", vehicle) if isinstance(h.unit, Gun))
    return [gun for gun in guns if is_hidden(table, vehicle) or not is_hidden(table, gun)]


def load_of(table: Table, vehicle: CrewUnit) -> list[Gun]:
    return towing.load(vehicle, served_by(table, vehicle))


def free_tow(table: Table, gun: CrewUnit) -> Vehicle | None:
    """The gun's own tow, unless that is wrecked or has another gun behind it."""
    if not isinstance(gun, Gun) or (tow := tow_of(table, gun)) is None:
        return None
    is_free = towing.is_free(tow, gun, served_by(table, tow), table.settings.of(CREWS))
    return tow if is_free else None


def tow_for_retreat(table: Table, gun: CrewUnit) -> Vehicle | None:
    """As `free_tow`, for a public card. Its own fight must be settled first."""
    tow = free_tow(table, gun)
    if tow is None or is_hidden(table, tow):
        return None
    table.roster.check_free(tow)
    return tow


def spare_tows(
    table: Table, gun: CrewUnit, besides: Sequence[CrewUnit] = ()
) -> tuple[Vehicle, ...]:
    """The vehicles of its side, in the open, that could take it away. Idle ones come first."""
    if not isinstance(gun, Gun) or gun.id < 0:
        return ()
    settings = table.settings.of(CREWS)
    spares = (
        unit
        for unit in table.roster.units(CREWS)
        if isinstance(unit, Vehicle) and unit.side == gun.side and unit not in besides
        if towing.is_free(unit, gun, served_by(table, unit), settings)
    )
    return tuple(sorted(spares, key=lambda spare: bool(served_by(table, spare))))


def check_still_spare(table: Table, gun: CrewUnit, tow: Vehicle) -> None:
    """A spare is not locked while it is on offer, so much may have happened to it."""
    if all(spare.id != tow.id for spare in spare_tows(table, gun)):
        raise Illegal(f"{tow.name} is no longer free to tow {gun.name}. Give another answer.")
    table.roster.check_free(tow)
