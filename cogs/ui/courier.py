"""Gets replies to Discord: in time, in the right place, and by another way if the first fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, cast

import aiohttp
import discord

from bot.table.documents import Player, Seat
from cogs.ui import permissions, render
from cogs.ui.reply import Form, Reply

log = logging.getLogger(__name__)

PATIENCE = 2.0  # Discord gives three seconds.
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ACKNOWLEDGED = 40060

Edit = Callable[..., Awaitable[object]]


class Courier:
    def __init__(self, interaction: discord.Interaction[discord.Client]) -> None:
        self._interaction = interaction
        self.players: Mapping[Seat, Player] = {}
        self._thinking = False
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
        with suppress(*UNDELIVERED):
            await self._interaction.response.defer(ephemeral=True)
            kind = self._interaction.response.type
            self._thinking = kind is discord.InteractionResponseType.deferred_channel_message

    async def stand_down(self) -> None:
        self._watchdog.cancel()
        if self._deferral:
            await self._deferral

    async def show(self, form: Form) -> None:
        await self.stand_down()
        if self._interaction.response.is_done():
            await self._interaction.followup.send(
                "That was slow. Please try again.", ephemeral=True
            )
        else:
            await self._interaction.response.send_modal(render.modal(form, self._names))

    async def send(self, reply: Reply) -> Edit | None:
        """Deliver a reply. Returns the way to edit it, if it arrived."""
        await self.stand_down()
        try:
            return await self._over_pressed(reply) or await self._as_response(reply)
        except UNDELIVERED as error:
            log.warning("A reply in channel %s failed: %s", self._interaction.channel_id, error)
            if getattr(error, "code", None) == ALREADY_ACKNOWLEDGED:
                return None
        with suppress(*UNDELIVERED):
            if not reply.private:
                channel = cast(discord.abc.Messageable, self._interaction.channel)
                return (await channel.send(**self._message(reply))).edit
        await self._apologise()
        return None

    async def revise(self, edit: Edit, reply: Reply) -> bool:
        """Replace a message's card and files, and leave its buttons. False if it is gone."""
        message = self._message(reply)
        # An edit notifies nobody again, but one that allowed no mention would unmark the ping.
        mentions = message.get("allowed_mentions", discord.AllowedMentions.none())
        try:
            await edit(
                embed=message["embed"],
                attachments=message.get("files", []),
                allowed_mentions=mentions,
            )
        except UNDELIVERED as error:
            log.warning("An edit in channel %s failed: %s", self._interaction.channel_id, error)
            return False
        return True

    async def _over_pressed(self, reply: Reply) -> Edit | None:
        """Retire the pressed message's buttons, or put the reply in its place."""
        interaction, pressed = self._interaction, self._interaction.message
        if pressed is None or reply.pressed == "keep":
            return None
        replacing = reply.pressed == "replace" and reply.private == pressed.flags.ephemeral
        changes: dict[str, Any] = {"view": None}
        if replacing:
            message = self._message(reply)
            changes = {key: message.get(key) for key in ("content", "embed", "view")}
            changes["attachments"] = message.get("files", [])
        edit: Edit = interaction.response.edit_message
        if interaction.response.is_done():
            edit = interaction.edit_original_response
        try:
            await edit(**changes, allowed_mentions=discord.AllowedMentions.none())
        except discord.HTTPException:  # It was deleted, or its thread is archived.
            return None
        return interaction.edit_original_response if replacing else None

    async def _as_response(self, reply: Reply) -> Edit:
        interaction, message = self._interaction, self._message(reply)
        if not interaction.response.is_done():
            await interaction.response.send_message(**message, ephemeral=reply.private)
            return interaction.edit_original_response
        # The first follow-up would take the place of the private "thinking", and be private too.
        displacing = self._thinking and not reply.private
        self._thinking = False
        if displacing:
            await interaction.edit_original_response(content="Done.")
        sent = await interaction.followup.send(**message, ephemeral=reply.private, wait=True)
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

    async def _apologise(self) -> None:
        lacking = permissions.missing(self._interaction)
        cause = f" I need these permissions here: {lacking}." if lacking else ""
        text = f"I could not post my reply.{cause} Nothing is lost: `/table show` has the result."
        with suppress(*UNDELIVERED):
            if self._interaction.response.is_done():
                await self._interaction.followup.send(text, ephemeral=True)
            else:
                await self._interaction.response.send_message(text, ephemeral=True)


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
