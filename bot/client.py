"""The Discord client. It opens the database, loads the cogs by name and syncs their commands."""

import hashlib
import json
import logging
import math
from collections.abc import Callable
from concurrent.futures import Executor
from http import HTTPStatus
from importlib import import_module
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot import workers
from bot.desks import Desks
from bot.door import Door
from bot.flood import FloodGate
from bot.games import GAMES
from bot.store.database import Database
from bot.store.store import Store
from bot.table.dice.fair_dice import Seeds, secret_seed
from bot.table.tables import Tables

log = logging.getLogger(__name__)

COGS = (
    "cogs.ui",
    "cogs.roster",
    "cogs.library",
    "cogs.table",
    "cogs.duel",
    "cogs.crews",
    "cogs.firefight",
)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


LONGEST_RATE_LIMIT = 30  # Seconds. Past it, a request fails where it would have waited unseen.


class CommandsRejected(Exception):
    """Discord answered, and would not take the command tree. Holds its reason."""


class Umpire(commands.AutoShardedBot):
    def __init__(
        self,
        database: Path,
        *,
        seeds: Seeds = secret_seed,
        executor: Callable[[], Executor] = workers.processes,
        flood_gate: FloodGate | None = None,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
        )
        self.database = Database(database)
        self.store = Store(self.database)
        self.tables = Tables(self.store, GAMES, seeds)
        self.workers = workers.Workers(executor)
        self.desks = Desks()
        self.door = Door()
        self.flood_gate = flood_gate
        self.command_ids: dict[str, int] = {}
        """By name, for mentions that start a command with one tap."""

    async def setup_hook(self) -> None:
        for name in COGS:
            await import_module(name).setup(self)
        await self._sync_if_changed()

    async def _sync_if_changed(self) -> None:
        """Discord allows 200 command creations a day, so an unchanged tree is left alone."""
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(tree, sort_keys=True).encode()).hexdigest()
        mark = f"commands:{self.application_id}"
        if await self.store.mark(mark) != digest or not await self._has_commands(len(tree)):
            await self._sync()
            await self.store.set_mark(mark, digest)
            log.info("Synced the slash commands.")

    async def _sync(self) -> None:
        try:
            self.command_ids = {command.name: command.id for command in await self.tree.sync()}
        except discord.RateLimited as error:
            wait = f"Try again in {math.ceil(error.retry_after / 60)} minutes."
            raise CommandsRejected(f"They have been changed too often. {wait}") from error
        except discord.HTTPException as error:
            if error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN):
                raise CommandsRejected(" ".join(str(error).split())) from error
            raise

    async def _has_commands(self, expected: int) -> bool:
        """The mark alone could mislead, after a database has moved or the commands were wiped."""
        present = await self.http.get_global_commands(self.application_id or 0)
        self.command_ids = {command["name"]: int(command["id"]) for command in present}
        return len(present) == expected

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(
            self.application_id or 0,
            permissions=PERMISSIONS,
            scopes=("bot", "applications.commands"),
        )

    async def release(self) -> None:
        """Close what the bot holds besides its connection. An open database would hang exit."""
        self.workers.close()
        self.desks.close()
        await self.database.close()
