"""A table's roster, or a template, as files that `reading` takes back."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from bot.files import roster_json
from bot.files.entries import Entry
from bot.files.spreadsheets import delimited, workbook
from bot.files.spreadsheets.header import GAME, HIDDEN, OWN, OWNER, SIDE, UNIT
from bot.files.spreadsheets.tabs import GUIDE
from bot.rules.game import AnyGame
from bot.table import sheets
from bot.table.card import player
from bot.table.state.documents import Holding
from bot.table.table import Table

Format: TypeAlias = Literal["csv", "xlsx", "json", "tsv"]
Grid: TypeAlias = list[list[str]]


def from_table(table: Table, holding: Holding) -> Entry:
    """Players, and the units that links point to, go by name."""
    stats = {column.name for column in table.games[holding.game].sheet.columns}
    rows = sheets.rows(table, holding)
    return Entry(
        game=holding.game,
        name=holding.unit.name,
        side=table.plain(holding.unit.side),
        owner=table.plain(player(holding.owner)) if table.is_present(holding.owner) else "",
        hidden=holding.hidden,
        rows=tuple({key: text for key, text in row.items() if key in stats} for row in rows),
    )


def example(game: AnyGame) -> Entry:
    """What a template shows, to be typed over."""
    unit = game.library[0]
    rows = tuple(map(dict, game.sheet.write(unit)))
    return Entry(game=game.key, name=f"Example {unit.name}", rows=rows)


def write(entries: Sequence[Entry], games: Mapping[str, AnyGame], format: Format) -> bytes:
    if format == "json":
        return roster_json.write(entries)
    present = [games[key] for key in dict.fromkeys(entry.game for entry in entries)]
    if format == "xlsx":
        tabs = {g.key: _grid([e for e in entries if e.game == g.key], [g]) for g in present}
        return workbook.write(tabs | {GUIDE: _guide(present)})
    return delimited.write(_grid(entries, present), "," if format == "csv" else "\t")


def _grid(entries: Sequence[Entry], games: Sequence[AnyGame]) -> Grid:
    stats = dict.fromkeys(column.name for game in games for column in game.sheet.columns)
    titles = [UNIT.name, SIDE.name, *stats, GAME.name, OWNER.name, HIDDEN.name]
    grid = [titles]
    for entry in entries:
        own = {
            UNIT.name: entry.name,
            SIDE.name: entry.side,
            GAME.name: entry.game,
            OWNER.name: entry.owner,
            HIDDEN.name: "yes" if entry.hidden else "no",
        }
        grid += [[(row | own).get(title, "") for title in titles] for row in entry.rows]
    return grid


def _guide(games: Sequence[AnyGame]) -> Grid:
    groups = {"every tab": OWN} | {game.key: game.sheet.columns for game in games}
    return [
        ["Tab", "Column", "Meaning", "Example"],
        *([tab, c.name, c.help, c.example] for tab, columns in groups.items() for c in columns),
    ]
