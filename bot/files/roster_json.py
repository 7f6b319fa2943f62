"""Umpire's own JSON: each unit with the rows of its game's sheet."""

import json
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from bot.files import limits
from bot.files.entries import Entry, Reading, by_any_name, label, tidy, with_secrecy
from bot.files.limits import Deadline, too_much, unreadable
from bot.rules.errors import quoted
from bot.rules.game import AnyGame
from bot.rules.names import fold, listed

FORMAT, VERSION = "umpire-roster", 1


def _as_text(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else "" if value is None else value


_Text = Annotated[str, BeforeValidator(_as_text), Field(max_length=limits.LONGEST_CELL)]


class _Unit(BaseModel, extra="allow"):
    game: _Text
    name: _Text
    side: _Text = ""
    owner: _Text = ""
    hidden: _Text = ""
    rows: list[dict[str, _Text]] = Field(fail_fast=True)


class _Roster(BaseModel):
    units: list[_Unit] = Field(fail_fast=True)


def read(document: dict[str, Any], games: Sequence[AnyGame], deadline: Deadline) -> Reading:
    version = str(document.get("version")).removesuffix(".0")
    if version.isdecimal() and version not in ("0", str(VERSION)):
        raise unreadable(f"It is version {quoted(version)}, from a newer Umpire than this one.")
    if version != str(VERSION):
        raise unreadable(f'It needs "version": {VERSION}.')
    try:
        units = _Roster.model_validate(document).units
    except ValidationError as error:
        first = error.errors()[0]
        where = label(".".join(map(str, first["loc"])))
        raise unreadable(f"At {where}: {first['msg'].partition(' or instance')[0]}.") from None
    limits.check_room(len(units))
    if sum(len(unit.rows) for unit in units) > limits.MOST_ROWS:
        raise too_much("rows", limits.MOST_ROWS)
    if len({key for unit in units for row in unit.rows for key in row}) > limits.MOST_COLUMNS:
        raise too_much("columns", limits.MOST_COLUMNS)
    entries = []
    for unit in units:
        deadline.check()
        entries.append(_entry(unit, games))
    ignored = _fields(key for key in document if key not in ("format", "version", "units"))
    return Reading(source="an Umpire roster", entries=tuple(entries), ignored=ignored)


def _fields(keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"the field {quoted(label(key))}" for key in islice(keys, limits.MOST_COLUMNS))


def _entry(unit: _Unit, games: Sequence[AnyGame]) -> Entry:
    game = next((game for game in games if game.key == fold(label(unit.game))), None)
    if game is None:
        keys = listed((game.key for game in games), "or")
        raise unreadable(f"The game of {quoted(unit.name)} is {quoted(unit.game)}, not {keys}.")
    known = by_any_name(game.sheet.columns)
    columns = {key: known.get(fold(label(key))) for row in unit.rows for key in row}
    entry = Entry(
        game=game.key,
        name=label(unit.name),
        side=label(unit.side),
        owner=label(unit.owner),
        rows=tuple(
            {column.name: tidy(text) for key, text in row.items() if (column := columns[key])}
            for row in unit.rows
        ),
        ignored=_fields([*(unit.model_extra or ()), *(key for key in columns if not columns[key])]),
    )
    for row, kept in zip(unit.rows, entry.rows, strict=True):
        for key, text in row.items():
            if (column := columns[key]) and tidy(text) not in ("", kept[column.name]):
                entry = entry.guessing(f"{column.name} is given twice. Not read: {quoted(text)}.")
    return with_secrecy(entry, unit.hidden)


def write(entries: Iterable[Entry]) -> bytes:
    units = [
        entry.model_dump(include={"game", "name", "side", "owner", "hidden"})
        | {"rows": [{key: text for key, text in row.items() if text} for row in entry.rows]}
        for entry in entries
    ]
    document = {"format": FORMAT, "version": VERSION, "units": units}
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()
