"""`umpire run`: connects to Discord, and stays connected until it is told to stop."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.client import Umpire
from bot.flood import FloodGate
from bot.settings import Settings
from bot.store.errors import StorageError

log = logging.getLogger(__name__)

PORTAL = "https://discord.com/developers/applications"


class CannotRun(Exception):
    """Says what the host should do."""


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def run(settings: Settings) -> None:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise CannotRun(
            f"DISCORD_TOKEN is not set. Make a bot at {PORTAL}, then put its token in the "
            "environment or in a .env file. To try Umpire without one: umpire demo"
        )
    if not (token.isascii() and token.isprintable()):
        raise CannotRun(
            f"DISCORD_TOKEN holds characters that no token has. Copy it again from {PORTAL}."
        )
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    api = str(settings.umpire_discord_api or "").rstrip("/")
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(
                _serve(Umpire(settings.umpire_database, flood_gate=FloodGate()), token, api)
            )
    except StorageError as error:
        raise CannotRun(f"{settings.umpire_database}: {error}") from error
    except discord.LoginFailure as error:
        raise CannotRun(f"Discord refused DISCORD_TOKEN. Reset the token at {PORTAL}.") from error
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        cause = str(error).replace(token, "[token]")[:200] or type(error).__name__
        check = "UMPIRE_DISCORD_API" if api else "the network"
        raise CannotRun(f"Cannot reach {api or 'Discord'} ({cause}). Check {check}.") from error
    log.info("Stopped.")


async def _serve(bot: Umpire, token: str, api: str) -> None:
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # Windows has only Ctrl-C.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    try:
        with suppress(asyncio.CancelledError):
            async with bot:
                await bot.database.open()
                await _connect(bot, token, api)
    finally:
        await bot.release()


async def _connect(bot: Umpire, token: str, api: str) -> None:
    if api:
        Route.BASE = api
    await bot.login(token)
    if api:
        # discord.py reconnects to this address, whatever the API base: the token would go astray.
        _, gateway, _ = await bot.http.get_bot_gateway()
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
    print(f"Invite Umpire to a server: {bot.invite_link}", flush=True)
    log.info("Logged in as %s. The database is %s.", bot.user, bot.database.path)
    await bot.connect()
