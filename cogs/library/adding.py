"""`/library add`. Each file is a job of its own, so that a large zip shares the workers."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar, TypeVarTuple

import discord

from bot.files.entries import label
from bot.files.libraries import battlescribe, uploads
from bot.files.libraries.battlescribe import Source
from bot.files.limits import unreadable
from bot.games import GAMES
from bot.rules.errors import Invalid, quoted
from bot.rules.names import LONGEST_NAME, fold, valid_name
from bot.rules.terms import Terms
from bot.store.libraries import File
from bot.table.libraries.documents import SAVED, Volume
from bot.table.libraries.servers import check_room
from bot.table.libraries.shelf import Shelf
from cogs.library import reports, rights
from cogs.ui.delivery.call import Call
from cogs.ui.delivery.courier import UNDELIVERED
from cogs.ui.reply import Reply

Args = TypeVarTuple("Args")
R = TypeVar("R")

MINUTES = 10
"""Discord takes no reply after fifteen."""


async def add(call: Call, file: discord.Attachment, name: str) -> None:
    rights.check_manages(call.interaction, "add a library")
    rights.check_place(call.interaction)
    name = name and valid_name(name)
    uploads.check_size(file.size)
    libraries, guild_id = call.bot.tables.libraries, call.interaction.guild_id or 0
    async with libraries.turn(guild_id):
        upload = _Upload(call, await libraries.shelf(guild_id))
        await upload.read(file, name)
        await libraries.put(guild_id, upload.files)
    await call.act(lambda table: Reply(reports.added(table, upload.outcome), whole_if_it_fits=True))


@dataclass
class _Upload:
    call: Call
    shelf: Shelf
    files: list[File] = field(default_factory=list)
    outcome: reports.Outcome = field(default_factory=reports.Outcome)
    _end: float = field(default_factory=lambda: time.monotonic() + 60 * MINUTES)

    async def _work(self, job: Callable[[*Args], R], *args: *Args) -> R:
        if time.monotonic() > self._end:
            raise TimeoutError
        return await self.call.work(job, *args)

    async def read(self, file: discord.Attachment, name: str) -> None:
        try:
            members = await self._work(uploads.members, file.filename, await _fetched(file))
            found = await self._members(members)
            self._name(name, file.filename, found if len(members) == 1 else ())
            await self._keep(found)
        except TimeoutError:
            raise unreadable(f"Reading it took over {MINUTES} minutes. Split it.") from None
        if not self.outcome.keys:
            (first, why), *others = self.outcome.refused
            many = f"None of its {len(members)} files can be read. {quoted(first, 60)}: {why}"
            raise unreadable(many if others else why)

    async def _members(self, members: Sequence[uploads.Member]) -> list[uploads.Read | Source]:
        found: dict[str, uploads.Read | Source] = {}
        weighed: list[File] = []
        for member in members:
            try:
                read = await self._work(_read, member, self.shelf.terms)
            except Invalid as error:
                self.outcome.refused.append((member.path, error.problem))
                continue
            if twin := found.get(read.volume.key):
                pair = sorted((twin, read), key=lambda each: -getattr(each, "revision", 0))
                read, why = pair[0], f"{pair[0].volume.filename} is the same file, and no older."
                self.outcome.refused.append((pair[1].volume.filename, why))
            found[read.volume.key] = read
            weighed.append(_as_file(read))
            check_room(weighed)
        return list(found.values())

    def _name(self, typed: str, filename: str, only: Sequence[uploads.Read | Source]) -> None:
        titles = [each.title for each in only if isinstance(each, Source)]
        names = (typed, *titles, uploads.stem(label(filename)), "Library")
        name = valid_name(next(filter(fold, names))[:LONGEST_NAME])
        saved = (item.label for item in self.shelf.items if item.library == SAVED)
        if fold(name) in map(fold, (SAVED, *saved)):
            raise Invalid("name", f"{quoted(name)} is taken by what players have saved.", "Club")
        there = (each.library for each in self.shelf.volumes if fold(each.library) == fold(name))
        self.outcome.library = next(there, name)

    async def _keep(self, found: Sequence[uploads.Read | Source]) -> None:
        outcome, sources = self.outcome, []
        homes = {volume.key: volume.library for volume in self.shelf.volumes}
        for each in found:
            volume = each.volume.but(library=outcome.library)
            if isinstance(each, Source):
                sources.append(each._replace(volume=volume))
            elif each.units:
                volume = volume.but(key=f"file:{fold(outcome.library)}:{volume.key}")
                self._add(volume.filed(each.units), outcome.keys)
            else:
                outcome.refused.append((volume.filename, _why_empty(volume)))
        await self._catalogues(sources)
        outcome.replaced = {key: homes[key] for key in outcome.keys if key in homes}

    def _add(self, file: File, keys: list[str]) -> None:
        self.files.append(file)
        keys.append(file.key)
        check_room(self.files)

    async def _catalogues(self, new: Sequence[Source]) -> None:
        """A stored file that links to a new one is read again, with it."""
        packed = {each.volume.key: each.packed for each in new}
        old = [volume for volume in self.shelf.volumes if volume.key not in packed]
        among = [volume for volume in (*old, *(each.volume for each in new)) if volume.link]
        again = [v for v in old if any(o.key in packed for o in battlescribe.linked(v, among))]
        load = partial(self.call.bot.store.libraries.sources, self.call.interaction.guild_id or 0)
        for volume in (*(each.volume for each in new), *again):
            others = battlescribe.linked(volume, among)
            data = await load([v.key for v in (volume, *others) if v.key not in packed]) | packed
            linked = {other.link: data[other.key] for other in others}
            try:
                file = await self._work(battlescribe.read, volume, data[volume.key], linked)
            except Invalid as error:
                self.outcome.refused.append((volume.filename, error.problem))
            else:
                self._add(file, self.outcome.keys if volume.key in packed else self.outcome.again)


def _read(member: uploads.Member, terms: Terms) -> uploads.Read | Source:
    return uploads.read(member, GAMES, terms)


async def _fetched(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except UNDELIVERED:
        raise unreadable("I could not fetch it from Discord. Send it again.") from None


def _as_file(found: uploads.Read | Source) -> File:
    """Enough of it to weigh."""
    if isinstance(found, Source):
        return File(found.volume.key, "", (), found.packed)
    return File(found.volume.key, "", found.units)


def _why_empty(volume: Volume) -> str:
    reasons = " ".join(f"{name}: {why}" for name, why in volume.unread[:3])
    more = f" And {len(volume.unread) - 3} more." if volume.unread[3:] else ""
    return f"It is {volume.kind} with no unit that I can read. {reasons}{more}".strip()
