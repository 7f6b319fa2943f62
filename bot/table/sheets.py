"""Corrects any stat or state of a unit, through its game's sheet."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.rules import terms
from bot.rules.errors import Ambiguous, Invalid, every_fault
from bot.rules.game import Column, Row
from bot.rules.names import fold, listed, look_up, valid_name
from bot.rules.sheet import YES_OR_NO, column_named
from bot.table.card import player
from bot.table.state.documents import Holding, Seat
from bot.table.table import Table

NAME = Column("Name", "What the unit is called", "Red 1", aliases=("Unit",))
SIDE = Column("Side", "Units of one side are friends", "Allies")
HIDDEN = Column("Hidden", "Known only to its owner and the named referee", "no", values=YES_OR_NO)
_YES_OR_NO = dict.fromkeys(("yes", "true", "on"), True) | dict.fromkeys(
    ("no", "false", "off", ""), False
)


def columns(table: Table, holding: Holding) -> tuple[Column, ...]:
    return (NAME, SIDE, HIDDEN, *table.games[holding.game].sheet.columns)


def find_column(table: Table, holding: Holding, typed: str) -> Column:
    known = {column.name: column for column in columns(table, holding)}
    return known[column_named(typed, known.values(), "field", "field")]


def rows(table: Table, holding: Holding) -> list[dict[str, str]]:
    """The unit as text. The first row also has the cells that the table keeps."""
    unit, sheet = holding.unit, table.games[holding.game].sheet
    own = {
        NAME.name: unit.name,
        SIDE.name: unit.side,
        HIDDEN.name: "yes" if holding.hidden else "no",
    }
    for column in sheet.columns:
        if column.link in unit.links:
            target = table.roster.linked(getattr(unit, column.link))
            own[column.name] = target.name if target else ""
    first, *rest = sheet.write(unit)
    return [own | dict(first), *map(dict, rest)]


def values(table: Table, holding: Holding, column: Column) -> list[str]:
    """The few that a column can take at this table. Empty, if they are many."""
    if column is SIDE:
        present = filter(table.is_present, table.players)
        return list(dict.fromkeys(map(table.plain, (*table.roster.sides(), *map(player, present)))))
    if not column.link:
        return list(map(str, column.values))
    game, names = table.games[holding.game], []
    for other in table.roster.units(game):
        with suppress(Invalid):
            game.sheet.check_link(holding.unit, other)
            names += [other.name] if other.id != holding.unit.id else []
    return names


def with_cell(
    table: Table, holding: Holding, column: Column, text: str, part: str | None
) -> Holding:
    """Change one cell. In a unit of several rows, `part` names the row."""
    sheet, cells = table.games[holding.game].sheet, rows(table, holding)
    if column in (NAME, SIDE, HIDDEN) or column.link:
        chosen = cells[:1]
    elif part and sheet.part:
        chosen = [look_up(part, {row[sheet.part]: row for row in cells}, "model", "model")]
    elif len({row.get(column.name) for row in cells} - {None, ""}) > 1:
        parts = [row[sheet.part] for row in cells]
        raise Ambiguous("model", f"Whose {column.name}: {listed(parts, 'or')}?", parts[0])
    else:
        chosen = cells
    for row in chosen:
        row[column.name] = text
    return with_rows(table, holding, cells)


def with_rows(table: Table, holding: Holding, cells: Sequence[Row]) -> Holding:
    """The unit that edited rows describe, in the old one's place."""
    sheet, old, first = table.games[holding.game].sheet, holding.unit, cells[0]
    stats = {column.name for column in sheet.columns if not column.link}
    name, side, unit = old.name, old.side, old
    with every_fault() as checking:
        with checking():
            name = valid_name(first.get(NAME.name, name))
            if name != old.name:
                table.roster.check_name(name, holding.hidden, old.id)
        with checking(), terms.known(table.libraries.terms):
            unit = sheet.read(name, [{k: v for k, v in r.items() if k in stats} for r in cells])
        with checking():
            if fold(table.plain(typed := first.get(SIDE.name, side))) != fold(table.plain(side)):
                side = table.roster.side(typed, holding.owner)
        unit = unit.but(id=old.id, side=side)
        with checking():
            was = rows(table, holding)[0]
            unit = unit.linked(_links(table, holding.but(unit=unit), was, first, holding))
        if HIDDEN.name in first:
            hidden = look_up(first[HIDDEN.name], _YES_OR_NO, "Hidden", "choice")
            holding = holding.but(hidden=hidden)
    return holding.but(unit=unit)


def _links(
    table: Table, new: Holding, was: Row, now: Row, old: Holding
) -> Mapping[str, int | None]:
    game, links = table.games[new.game], {}
    for column in game.sheet.columns:
        name = now.get(column.name, "")
        if not column.link or not (name or column.link in new.unit.links):
            continue
        if column.link not in new.unit.links:
            raise Invalid(column.name, f"{new.unit.name} cannot have one.")
        if name == was.get(column.name, ""):
            links[column.link] = getattr(old.unit, column.link, None)
        elif not name:
            links[column.link] = None
        else:
            target = table.roster.find(game, name, column.name)
            if target.id == new.unit.id:
                raise Invalid(column.name, "Name another unit.", column.example)
            game.sheet.check_link(new.unit, target)
            links[column.link] = target.id
    return links


def with_owner(holding: Holding, owner: Seat) -> Holding:
    """A unit on its owner's own side goes over to its new owner's."""
    unit = holding.unit
    side = player(owner) if unit.side == player(holding.owner) else unit.side
    return holding.but(owner=owner, unit=unit.but(side=side))


class Difference(NamedTuple):
    what: str
    was: str
    now: str

    def __str__(self) -> str:
        return f"{self.what}: {self.was} → {self.now}"

    def in_short(self) -> str:
        return f"{self.what} {self.was} → {self.now}"


def differences(table: Table, before: Holding, after: Holding) -> list[Difference]:
    """Each changed cell."""
    part = table.games[after.game].sheet.part
    old, new = rows(table, before), rows(table, after)
    changes = []
    if before.owner != after.owner:
        changes.append(Difference("Owner", player(before.owner), player(after.owner)))
    pairs = list(zip(old, new, strict=False))
    if len(old) != len(new):
        kinds = (listed(row[part] for row in each) for each in (old, new))
        changes.append(Difference(part, *kinds))
        pairs = [(was, now) for was in old for now in new if was[part] == now[part]]
    for was, now in pairs:
        whose = f"{now[part]} " if len(new) > 1 else ""
        for name in {**was, **now}:
            if was.get(name, "") != now.get(name, ""):
                what = name if name in (NAME.name, SIDE.name, HIDDEN.name) else whose + name
                changes.append(Difference(what, was.get(name) or "—", now.get(name) or "—"))
    return changes
