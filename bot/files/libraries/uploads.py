"""An upload's files, each known by what it holds and never by its name."""

import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from bot.files import limits, listing, reading
from bot.files.containers import Archive, as_text, is_zip
from bot.files.entries import Entry, label
from bot.files.libraries import battlescribe
from bot.files.libraries.battlescribe import Source
from bot.files.limits import MEGABYTE, unreadable
from bot.files.spreadsheets import workbook
from bot.rules import terms
from bot.rules.duel.game import DUEL
from bot.rules.errors import Invalid
from bot.rules.game import AnyGame
from bot.rules.names import fold
from bot.store.libraries import UnitRow
from bot.table.libraries.documents import Stock, Volume

LARGEST_UPLOAD, LARGEST_UNZIPPED = 25 * MEGABYTE, 100 * MEGABYTE
"""For a zip. Each file in it has the usual limits."""
NATION = "Nation"
"""The column that a search goes by, in a game whose sheet has it."""

_ROWS = re.compile(r"rows? [0-9]")
_OFFICE = ("mimetype", "[Content_Types].xml", ".iwa")


class Member(NamedTuple):
    path: str
    packed: bytes


class Read(NamedTuple):
    """A file that needs no other. Its library is yet to be named."""

    volume: Volume
    units: list[UnitRow]


def check_size(size: int) -> None:
    limits.check_size(size, LARGEST_UPLOAD)


def stem(path: str) -> str:
    """Discord turns the spaces of a file's name into underscores."""
    return label(PurePosixPath(path).stem.replace("_", " "))


def members(filename: str, data: bytes) -> list[Member]:
    """The files in a zip, or else the file itself. They are packed, since they wait their turn."""
    check_size(len(data))
    if is_zip(data):
        archive = Archive(data, LARGEST_UNZIPPED)
        if not (workbook.main_part(archive) or any(n.endswith(_OFFICE) for n in archive.names)):
            if not archive.names:
                raise unreadable("It is a zip with no files in it.")
            names = sorted(archive.names, key=lambda name: (name.count("/"), name.casefold()))
            return [Member(label(name), zlib.compress(archive.read(name), 1)) for name in names]
    return [Member(label(filename), zlib.compress(data, 1))]


def read(member: Member, games: Sequence[AnyGame], known: terms.Terms) -> Read | Source:
    """`known` are the weapon names that a roster file may use. Raises `Invalid`."""
    data, filename = zlib.decompress(member.packed), PurePosixPath(member.path).name
    limits.check_size(len(data))
    if is_zip(data) and len((archive := Archive(data)).names) == 1:
        data = archive.read(archive.names[0])
    if (text := _as_xml(data)) and battlescribe.is_source(text):
        return battlescribe.source(filename, text)
    volume = Volume(key=fold(member.path), library="", filename=filename)
    if listing.is_listing(data):
        return _listing(volume, data)
    with limits.for_a_library(), terms.known(known):
        return _roster(volume, data, games)


def _as_xml(data: bytes) -> str:
    with suppress(Invalid):
        return as_text(data).text if re.match(rb"[^<]{0,200}<", data) else ""
    return ""


def _listing(volume: Volume, data: bytes) -> Read:
    found = listing.read_listing(volume.filename, data)
    rows = [
        Stock.of(DUEL, unit).but(guesses=notes).row(DUEL, unit.name, nation)
        for unit, nation, notes in found.units
    ]
    others = [pair for pair in found.unread if _ROWS.match(pair[0])]
    volume = volume.but(
        kind="a VASL listing",
        unread=tuple(pair for pair in found.unread if pair not in others or not rows),
        notes=tuple(f"Not units: {place}. {why}" for place, why in others),
    )
    return Read(volume, rows)


def _roster(volume: Volume, data: bytes, games: Sequence[AnyGame]) -> Read:
    found = reading.read(data, games)
    unread = [(entry.name or "A unit with no name", _why_not(entry)) for entry in found.entries]
    ignored = [f"Ignored: {', '.join(found.ignored)}."] if found.ignored else []
    volume = volume.but(
        kind=found.source,
        unread=tuple((name, why) for name, why in unread if why),
        notes=(*found.guesses, *ignored),
    )
    by_key = {game.key: game for game in games}
    return Read(volume, [_row(e, by_key[e.game]) for e in found.entries if not _why_not(e)])


def _why_not(entry: Entry) -> str:
    if fault := entry.fault:
        where = ", ".join(filter(None, [*entry.places[fault.row or 0 :][:1], fault.column]))
        return f"{where}: {fault.problem}" if where else fault.problem
    return "It is marked hidden, and everyone can read a library." if entry.hidden else ""


def _row(entry: Entry, game: AnyGame) -> UnitRow:
    unit = entry.built(game)
    stock, ignored = Stock.of(game, unit), [w for w in entry.ignored if w not in unit.ignored]
    guesses = list(entry.guesses)
    if game.at_full_strength(unit) != unit:
        guesses.append("It is kept at full strength, without the file's losses and states.")
    ignored += [c.name for c in game.sheet.columns if c.link and entry.cell(c.name)]
    stock = stock.but(guesses=tuple(guesses), ignored=tuple(ignored))
    return stock.row(game, entry.name, entry.cell(NATION) or entry.side)
