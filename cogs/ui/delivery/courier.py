"""Gets replies to Discord: in time, in the right place, and by another way if the first fails."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeVar, cast

import aiohttp
import discord

from bot.client import Umpire
from bot.rules.names import clean
from bot.table.card import markdown
from bot.table.state.documents import Player, Seat
from cogs.ui.delivery import components, content, permissions, render
from cogs.ui.delivery.shortening import DETAILS
from cogs.ui.reply import Button, Form, Reply

log = logging.getLogger(__name__)

PATIENCE = 2.0  # Discord gives three seconds.
UNDELIVERED = permissions.UNDELIVERED
EXPIRED, ALREADY_ACKNOWLEDGED = 10062, 40060
NOBODY = discord.AllowedMentions.none()
_STILL_MARKED = discord.AllowedMentions(everyone=False, roles=False, users=True)
"""For an edit, which notifies nobody. One that allowed no mention would unmark the message."""
_SHA_256 = re.compile("[0-9a-f]{64}")

Edit = Callable[..., Awaitable[object]]
R = TypeVar("R")


class Posted(NamedTuple):
    edit: Edit
    id: int | None
    """None if Discord's answer went astray."""


class Courier:
    def __init__(self, interaction: discord.Interaction[Umpire]) -> None:
        self._interaction = interaction
        self.players: Mapping[Seat, Player] = {}
        self._attempted = self._acknowledged = self._left_buttons = False
        self._thinking: Literal["private", "public"] | None = None
        """Who sees "Umpire is thinking", while it waits to be replaced."""
        self._response_id: int | None = None
        self._has_edited_pressed = False
        self._deferral: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(PATIENCE, self.hold_on)

    @property
    def _names(self) -> dict[Seat, str]:
        return {seat: player.name for seat, player in self.players.items()}

    @property
    def pressed_id(self) -> int | None:
        return self._interaction.message.id if self._interaction.message else None

    def hold_on(self) -> None:
        """Acknowledge now, since the reply is slow. Privately: it may yet be a refusal."""
        self._watchdog.cancel()
        self._deferral = self._deferral or asyncio.create_task(self._defer_quietly())

    async def _defer_quietly(self) -> None:
        with suppress(*UNDELIVERED):
            await self._defer(private=True)

    async def has_expired(self) -> bool:
        """Find out by acknowledging it."""
        self._watchdog.cancel()
        try:
            await self._defer(private=True)
        except UNDELIVERED as error:
            return permissions.error_code(error) == EXPIRED
        return False

    async def _defer(self, *, private: bool) -> None:
        """A press is acknowledged unseen. Anything else shows "Umpire is thinking"."""
        response, thinking = self._interaction.response, self._interaction.message is None
        before = self._thinking
        if thinking and not self._acknowledged:  # A try that seems to fail may yet arrive.
            self._thinking = "private" if private else "public"
        if not await self._respond(lambda: response.defer(ephemeral=private, thinking=thinking)):
            self._thinking = before

    async def stand_down(self) -> None:
        self._watchdog.cancel()
        if self._deferral:
            await self._deferral

    async def show(self, form: Form) -> None:
        await self.stand_down()
        modal = components.modal(form, self._interaction.id, self._names)
        try:
            if await self._respond(lambda: self._interaction.response.send_modal(modal)):
                return
        except UNDELIVERED as error:
            self._report("A form", error)
        await self._whisper("I could not open the form in time. Please try again.")

    async def send(self, reply: Reply) -> Posted | None:
        """Deliver a reply. None if it did not arrive."""
        await self.stand_down()
        if permissions.is_locked(self._interaction) and not reply.private:
            note = f"Only you see this. {permissions.LOCKED}"
            reply = replace(reply.with_card(lambda card: card.footnote(note)), private=True)
        posted = await self._over_pressed(reply) or await self._as_new_message(reply)
        if self._left_buttons and (pressed := self._interaction.message):
            self._left_buttons = False
            with suppress(*UNDELIVERED):  # By now the reply has reopened any archived thread.
                await pressed.edit(**self._retired(_details_id(pressed), reply.chosen))
        return posted

    async def retire(self, message_id: int, details_id: str, chosen: str) -> None:
        """Make an earlier message stop asking, unless it was pressed and has been seen to."""
        interaction, pressed = self._interaction, self._interaction.message
        if not (self._has_edited_pressed and pressed and pressed.id == message_id):
            channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
            with suppress(*UNDELIVERED):  # Its buttons would only say that they are stale.
                message = channel.get_partial_message(message_id)
                await message.edit(**self._retired(details_id, chosen))

    def _retired(self, details_id: str, chosen: str) -> dict[str, Any]:
        return {
            "content": markdown(chosen or "No longer open.", self._names),
            "view": components.view([Button("Details", details_id)], {}) if details_id else None,
            "allowed_mentions": NOBODY,
        }

    async def reset_menus(self) -> None:
        """A menu keeps its choice, and sends nothing if it is made again, until it is edited."""
        interaction, pressed = self._interaction, self._interaction.message
        if pressed and not self._has_edited_pressed:
            view = discord.ui.View.from_message(pressed, timeout=None)
            view.stop()
            with suppress(*UNDELIVERED):
                if pressed.flags.ephemeral:
                    await interaction.followup.edit_message(pressed.id, view=view)
                else:
                    await pressed.edit(view=view)

    async def _as_new_message(self, reply: Reply) -> Posted | None:
        try:
            return await self._as_response(reply)
        except UNDELIVERED as error:
            self._report("A reply", error)
        channel, remedy = cast(discord.abc.Messageable, self._interaction.channel), ""
        if not reply.private:
            try:
                signed = self._signed(reply)
                posted: discord.Message = await _twice(
                    lambda: channel.send(**self._message(signed))
                )
            except UNDELIVERED as error:
                remedy = permissions.remedy(error)
            else:
                if posted.embeds:  # Without Embed Links, Discord may keep only the ping.
                    await self._stop_thinking()
                    return Posted(posted.edit, posted.id)
        cause = await permissions.obstacle(self._interaction) or remedy
        await self._whisper(
            "I could not post my reply. Nothing is lost: `/table show` or `/table log` has the "
            f"result. {cause}"
        )
        return None

    async def revise(self, posted: Posted, reply: Reply) -> bool:
        """Replace a message's card and files, and if final its buttons. False if it is gone."""
        pressed = self._interaction.message
        is_new = pressed is None or pressed.id != posted.id

        def attempt() -> Awaitable[object]:
            message = self._message(reply)
            marked = message.get("allowed_mentions", NOBODY) if is_new else _STILL_MARKED
            return posted.edit(
                embed=message["embed"],
                attachments=message.get("files", []),
                allowed_mentions=marked,
                **({"view": message.get("view")} if reply.is_final else {}),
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
            self._response_id = getattr(await _twice(attempt), "message_id", None)
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            self._acknowledged = True  # A try that seemed to fail had arrived after all.
            return is_first
        self._acknowledged = True
        return True

    async def _over_pressed(self, reply: Reply) -> Posted | None:
        """Retire the pressed message's buttons, or put the reply in its place."""
        interaction, pressed = self._interaction, self._interaction.message
        if pressed is None or reply.pressed == "keep":
            return None
        replacing = reply.pressed == "replace" and _may_replace(pressed, reply)

        def change(edit: Edit) -> Awaitable[object]:
            if not replacing:
                return edit(**self._retired(_details_id(pressed), reply.chosen))
            return edit(**_as_edit(self._message(reply)))

        self._has_edited_pressed = True
        if not (replacing or self._acknowledged) and permissions.may_edit(interaction, pressed):
            self._left_buttons = True  # The result goes first, as the response itself.
            return None
        try:
            if replacing and self._uploads_first(reply):
                await self._defer(private=reply.private)
            if not await self._respond(lambda: change(interaction.response.edit_message)):
                await _twice(lambda: change(interaction.edit_original_response))
        except UNDELIVERED as error:  # It was deleted, or its thread is archived, or we are late.
            mendable = permissions.error_code(error) in (EXPIRED, permissions.THREAD_ARCHIVED)
            self._left_buttons = mendable and not pressed.flags.ephemeral
            return None
        return Posted(interaction.edit_original_response, pressed.id) if replacing else None

    async def _as_response(self, reply: Reply) -> Posted:
        interaction = self._interaction

        def message() -> dict[str, Any]:
            return self._message(reply) | {"ephemeral": reply.private}

        if self._uploads_first(reply):
            await self._defer(private=reply.private or bool(reply.pings))
        if await self._respond(lambda: interaction.response.send_message(**message())):
            self._thinking = None
            return Posted(interaction.edit_original_response, self._response_id)
        # What replaces "thinking" is an edit: it keeps that privacy, and notifies nobody.
        if self._thinking == ("private" if reply.private else "public") and not reply.pings:
            edited = await _twice(
                lambda: interaction.edit_original_response(**_as_edit(self._message(reply)))
            )
            self._thinking = None
            return Posted(interaction.edit_original_response, edited.id)
        if self._thinking and not reply.private:
            reply = self._signed(reply)
        return await self._follow_up(message)

    def _signed(self, reply: Reply) -> Reply:
        """For a message above which Discord will not say who used the command."""
        note = f"For {clean(self._interaction.user.display_name)}."
        return reply.with_card(lambda card: card.footnote(note))

    def _uploads_first(self, reply: Reply) -> bool:
        """An upload in the first response would count against Discord's three seconds."""
        return not self._acknowledged and bool(render.render(reply, self._names).files)

    async def _follow_up(self, message: Callable[[], dict[str, Any]]) -> Posted:
        """A new message. Discord would make it an edit of "thinking", so that is ended first."""
        interaction = self._interaction
        if self._thinking:
            await _twice(lambda: interaction.edit_original_response(content="Done."))
        sent = await _twice(lambda: interaction.followup.send(**message(), wait=True))
        await self._stop_thinking()
        return Posted(sent.edit, sent.id)

    async def _stop_thinking(self) -> None:
        if self._thinking:
            self._thinking = None
            with suppress(*UNDELIVERED):
                await self._interaction.delete_original_response()

    def _message(self, reply: Reply) -> dict[str, Any]:
        rendered = render.render(reply, self._names)
        message: dict[str, Any] = {"embed": rendered.embed}
        if rendered.files:
            message["files"] = rendered.files
        if reply.buttons:
            message["view"] = components.view(reply.buttons, self._names)
        return message | content.above(reply, self.players, self._interaction.client.command_ids)

    async def _whisper(self, text: str) -> None:
        interaction = self._interaction
        with suppress(*UNDELIVERED):
            if not await self._respond(
                lambda: interaction.response.send_message(text, ephemeral=True)
            ):
                await self._follow_up(lambda: {"content": text, "ephemeral": True})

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


def _as_edit(message: dict[str, Any]) -> dict[str, Any]:
    """The changes that turn any message into this one."""
    changes = {key: message.get(key) for key in ("content", "embed", "view")}
    return changes | {"attachments": message.get("files", []), "allowed_mentions": _STILL_MARKED}


def _details_id(message: discord.Message) -> str:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    ids = (item.custom_id or "" for row in rows for item in row.children)
    return next((custom_id for custom_id in ids if custom_id.startswith(f"{DETAILS}:")), "")


def _may_replace(message: discord.Message, reply: Reply) -> bool:
    """Only a reply for the same eyes may. A card of 0.1.0 may hold the dice commitment."""
    texts = (field.value or "" for embed in message.embeds for field in embed.fields)
    return reply.private == message.flags.ephemeral and not any(map(_SHA_256.search, texts))
