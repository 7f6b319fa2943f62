"""Gets replies to Discord: in time, in the right place, and by another way if the first fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import aiohttp
import discord

from bot.table.documents import Player, Seat
from cogs.ui import permissions, render
from cogs.ui.reply import Form, Reply

log = logging.getLogger(__name__)

PATIENCE = 2.0  # Discord gives three seconds.
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
EXPIRED, ALREADY_ACKNOWLEDGED = 10062, 40060
NOBODY = discord.AllowedMentions.none()
COMMITMENT = "Dice commitment"

Edit = Callable[..., Awaitable[object]]
R = TypeVar("R")


class Courier:
    def __init__(self, interaction: discord.Interaction[discord.Client]) -> None:
        self._interaction = interaction
        self.players: Mapping[Seat, Player] = {}
        self._attempted = self._acknowledged = self._thinking = False
        self._deferral: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(PATIENCE, self.hold_on)

    @property
    def _names(self) -> dict[Seat, str]:
        return {seat: player.name for seat, player in self.players.items()}

    def hold_on(self) -> None:
        """Acknowledge now, since the reply is slow. Privately: it may yet be a refusal."""
        self._watchdog.cancel()
        self._deferral = self._deferral or asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        self._thinking = self._interaction.type is discord.InteractionType.application_command
        with suppress(*UNDELIVERED):
            await self._respond(lambda: self._interaction.response.defer(ephemeral=True))

    async def stand_down(self) -> None:
        self._watchdog.cancel()
        if self._deferral:
            await self._deferral

    async def show(self, form: Form) -> None:
        await self.stand_down()
        modal = render.modal(form, self._names)
        try:
            if await self._respond(lambda: self._interaction.response.send_modal(modal)):
                return
        except UNDELIVERED as error:
            self._report("A form", error)
        await self._whisper("I could not open the form in time. Please try again.")

    async def send(self, reply: Reply) -> Edit | None:
        """Deliver a reply. Returns the way to edit it, if it arrived."""
        await self.stand_down()
        if edit := await self._over_pressed(reply):
            return edit
        try:
            return await self._as_response(reply)
        except UNDELIVERED as error:
            self._report("A reply", error)
        with suppress(*UNDELIVERED):
            if not reply.private:
                channel = cast(discord.abc.Messageable, self._interaction.channel)
                posted: discord.Message = await _twice(lambda: channel.send(**self._message(reply)))
                return posted.edit
        lacking = permissions.missing(self._interaction)
        cause = f" I need these permissions here: {lacking}." if lacking else ""
        await self._whisper(
            f"I could not post my reply.{cause} Nothing is lost: `/table show` has the result."
        )
        return None

    async def revise(self, edit: Edit, reply: Reply) -> bool:
        """Replace a message's card and files, and leave its buttons. False if it is gone."""

        def attempt() -> Awaitable[object]:
            message = self._message(reply)
            return edit(
                embed=message["embed"],
                attachments=message.get("files", []),
                # An edit notifies nobody again, but one that allowed no mention would unmark it.
                allowed_mentions=message.get("allowed_mentions", NOBODY),
            )

        try:
            await _twice(attempt)
        except UNDELIVERED as error:
            self._report("An edit", error)
            return False
        return True

    async def _respond(self, attempt: Callable[[], Awaitable[object]]) -> bool:
        """Make the interaction's one response. False if another has been made."""
        if self._acknowledged:
            return False
        is_first, self._attempted = not self._attempted, True
        try:
            await _twice(attempt)
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            self._acknowledged = True  # A try that seemed to fail had arrived after all.
            return is_first
        self._acknowledged = True
        return True

    async def _over_pressed(self, reply: Reply) -> Edit | None:
        """Retire the pressed message's buttons, or put the reply in its place."""
        interaction, pressed = self._interaction, self._interaction.message
        if pressed is None or reply.pressed == "keep":
            return None
        replacing = reply.pressed == "replace" and _may_replace(pressed, reply)

        def change(edit: Edit) -> Awaitable[object]:
            if not replacing:
                return edit(view=None, allowed_mentions=NOBODY)
            message = self._message(reply)
            changes = {key: message.get(key) for key in ("content", "embed", "view")}
            return edit(**changes, attachments=message.get("files", []), allowed_mentions=NOBODY)

        try:
            if not await self._respond(lambda: change(interaction.response.edit_message)):
                await _twice(lambda: change(interaction.edit_original_response))
        except UNDELIVERED as error:  # It was deleted, or its thread is archived, or we are late.
            if getattr(error, "code", None) == EXPIRED and not pressed.flags.ephemeral:
                with suppress(*UNDELIVERED):
                    await pressed.edit(view=None, allowed_mentions=NOBODY)
            return None
        return interaction.edit_original_response if replacing else None

    async def _as_response(self, reply: Reply) -> Edit:
        interaction = self._interaction
        thinking, self._thinking = self._thinking, False

        def through(send: Callable[..., Awaitable[Any]]) -> Awaitable[Any]:
            return send(**self._message(reply), ephemeral=reply.private)

        if await self._respond(lambda: through(interaction.response.send_message)):
            return interaction.edit_original_response
        # The first follow-up would take the place of the private "thinking", and be private too.
        displacing = thinking and not reply.private
        if displacing:
            await _twice(lambda: interaction.edit_original_response(content="Done."))
        sent = await _twice(lambda: through(partial(interaction.followup.send, wait=True)))
        if displacing:
            with suppress(*UNDELIVERED):
                await interaction.delete_original_response()
        return cast(Edit, sent.edit)

    def _message(self, reply: Reply) -> dict[str, Any]:
        rendered = render.render(reply, self._names)
        message: dict[str, Any] = {"embed": rendered.embed}
        if rendered.files:
            message["files"] = rendered.files
        if reply.buttons:
            message["view"] = render.view(reply.buttons, self._names)
        return message | ping([self.players[seat] for seat in sorted(reply.pings)])

    async def _whisper(self, text: str) -> None:
        interaction = self._interaction
        with suppress(*UNDELIVERED):
            if not await self._respond(
                lambda: interaction.response.send_message(text, ephemeral=True)
            ):
                await interaction.followup.send(text, ephemeral=True)

    def _report(self, what: str, error: Exception) -> None:
        log.warning("%s in channel %s failed: %s", what, self._interaction.channel_id, error)


async def _twice(attempt: Callable[[], Awaitable[R]]) -> R:
    """discord.py tries again after a 429 or a 5xx, but not after a cut connection.

    Each attempt must render afresh, since sending a file uses it up.
    """
    try:
        return await attempt()
    except aiohttp.ClientConnectionError:
        return await attempt()


def _may_replace(message: discord.Message, reply: Reply) -> bool:
    """Only a reply for the same eyes may, and the dice commitment must stay in the channel."""
    headings = (field.name for embed in message.embeds for field in embed.fields)
    return reply.private == message.flags.ephemeral and COMMITMENT not in headings


def ping(players: list[Player]) -> dict[str, Any]:
    """The only mentions that Umpire ever makes. In an embed they would not notify."""
    user_ids = [player.user_id for player in players if player.user_id]
    if not user_ids:
        return {}
    users = [discord.Object(user_id) for user_id in user_ids]
    return {
        "content": " ".join(f"<@{user_id}>" for user_id in user_ids) + ", your move.",
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users),
    }
