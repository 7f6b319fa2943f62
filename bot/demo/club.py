"""A practice server with the real bot in it, and players who act out script lines."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.backend.errors import BackendError
from simcord.backend.models import Message
from simcord.interactions import command_leaves
from simcord.results import ResponseMessage

from bot import workers
from bot.client import PERMISSIONS, Umpire
from bot.demo import forms, options, posts
from bot.demo.posts import Post
from bot.demo.script import Attach, Click, Direction, Line, ScriptError, Slash, Submit, parse
from bot.rules.names import fold, listed
from bot.table.dice.fair_dice import Seeds, repeatable_seeds
from bot.table.state.documents import Header

_WAIT = re.compile(r"([0-9]{1,3}) *(minute|hour|day)s?")
_SEED = re.compile(r"[0-9]{1,9}")
_SECONDS = {"minute": 60, "hour": 3600, "day": 86400}
_MESSAGE_COMMAND = discord.AppCommandType.message.value
_MENTION = re.compile(r"<@([0-9]+)>")
_COMMAND_MENTION = re.compile(r"<(/[a-z ]+):[0-9]+>")
_WHOSE = re.compile(r" \([^()]+\)$")
_DETAILS = "details:"
_PATIENCE = 600
"""Seconds. The practice server waits for all of an action's work, even a playtest."""


@asynccontextmanager
async def open_club(database: Path, seeds: Seeds) -> AsyncIterator["Club"]:
    club = Club(database, seeds)
    env = simcord.Env(await club.hire(), shard_count=1, settle_timeout=_PATIENCE)
    env.backend.bot_user.name = "Umpire"
    try:
        await env.start()
        await club.open(env)
        yield club
    finally:
        await env.shutdown()
        await club.bot.release()  # simcord never closes a bot.
    env.raise_errors()


class Club:
    def __init__(self, database: Path, seeds: Seeds) -> None:
        self._database = database
        self._seeds = seeds
        self._is_seeded = False
        self.members: dict[str, simcord.MemberActor] = {}
        self.channels: dict[str, simcord.ChannelHandle] = {}
        self.quoting = True
        """Whether quotes round an option are the script's own, or reach the bot as from Discord."""
        self._forms: dict[str, simcord.InteractionResult] = {}
        self._seen: dict[int, tuple[str, list[dict[str, Any]]]] = {}
        self._buttons: dict[int, dict[str, dict[str, Any]]] = {}

    async def hire(self) -> Umpire:
        self.bot = Umpire(self._database, seeds=lambda: self._seeds(), executor=workers.threads)
        await self.bot.database.open()
        return self.bot

    async def open(self, env: simcord.Env) -> None:
        self.env = env
        self.guild = env.create_guild("Wargames Club")
        self._grant_only_the_invite()
        self.enter("table")
        await env.settle()

    def _grant_only_the_invite(self) -> None:
        """The bot would also get whatever @everyone has, so the players get that by a role."""
        backend, guild = self.env.backend, self.env.backend.get_guild(self.guild.id)
        usual = discord.Permissions(guild.roles[guild.id].permissions)
        self._players = self.guild.create_role("Players", permissions=usual)
        (bots_own,) = guild.members[backend.bot_user.id].role_ids
        backend.edit_role(guild.id, bots_own, {"permissions": PERMISSIONS.value})
        backend.edit_role(guild.id, guild.id, {"permissions": 0})

    # The people and the place

    def member(self, name: str, *, manager: bool = False) -> simcord.MemberActor:
        """The player of that name, who joins the server if they are new."""
        if name not in self.members:
            rights = discord.Permissions(manage_channels=True)
            roles = [self.guild.create_role("Committee", permissions=rights)] if manager else []
            user = self.env.create_user(name)
            self.members[name] = self.guild.add_member(user, roles=[self._players, *roles])
        elif manager:
            raise ScriptError(f"{name} has already joined. Make them a manager first.")
        return self.members[name]

    def enter(self, name: str, *, thread: bool = False) -> None:
        """Move to a channel, or a thread under this one. It is opened if it is new."""
        if name not in self.channels and thread:
            backend = self.env.backend
            parent = backend.get_channel(self.channel.id).parent_id or self.channel.id
            opened = backend.create_thread(parent, name, self.guild.owner.id)
            self.channels[name] = simcord.ChannelHandle(self.env, self.guild, opened)
        elif name not in self.channels:
            self.channels[name] = self.guild.create_text_channel(name)
        self.channel: simcord.ChannelHandle = self.channels[name]

    async def restart(self) -> None:
        await self.bot.release()
        await self.env.restart_bot(await self.hire())

    # Playing

    async def play(self, text: str, player: str | None = None) -> list[Post]:
        """Act out one script line, and return what the bot posted."""
        line = parse(text, quoting=self.quoting)
        return await self.act_out(line, player) if line else []

    async def act_out(self, line: Line, player: str | None = None) -> list[Post]:
        name = line.player or player or next(iter(self.members), "player")
        try:
            if isinstance(line.action, Direction):
                await self._direct(line.action)
                return await self.news()
            self.member(name)
            await self.env.settle()
            if self._is_seeded:  # Dice depend on ids, which now depend on the time alone.
                self.env.backend.advance_clock(1)
            if isinstance(line.action, Attach):
                files = [options.upload(path) for path in line.action.paths]
                await self.members[name].send(self.channel, "Here you are.", attachments=files)
                return []
            result = await self._act(name, line.action)
        except (simcord.SetupError, BackendError) as error:
            raise ScriptError(str(error)) from error
        if result.modal is None:
            return await self.news()
        self._forms[name] = result
        return [
            *await self.news(),
            Post(forms.as_text(result.modal), private_to=name, is_form=True),
        ]

    async def _act(self, name: str, action: Slash | Click | Submit) -> simcord.InteractionResult:
        member = self.members[name]
        match action:
            case Slash():
                return await member.slash(self.channel, action.name, **self.values(action))
            case Click() if self.env.backend.find_command(action.label, None, _MESSAGE_COMMAND):
                return await self._on_message(member, action.label)
            case Click():
                return await self._click(member, action.label)
            case Submit():
                return await self._submit(name, action.fields)

    def values(self, slash: Slash) -> dict[str, object]:
        """A command's options, as the client would send them."""
        mentions = {f"@{name}": member.mention for name, member in self.members.items()}
        mentions |= {f"#{name}": f"<#{channel.id}>" for name, channel in self.channels.items()}
        command = self.command(slash.name)
        return options.read(
            command, slash.options, self.member, self.channels.__getitem__, mentions
        )

    def command(self, name: str) -> dict[str, Any]:
        root = self.env.backend.find_command(name.split()[0], self.guild.id)
        leaves = {" ".join(path): leaf for path, leaf in command_leaves(root)} if root else {}
        if name not in leaves:
            known = f" There are /{listed(leaves)}." if leaves else ""
            raise ScriptError(f"There is no command /{name}.{known}")
        return leaves[name]

    async def _click(self, member: simcord.MemberActor, label: str) -> simcord.InteractionResult:
        """Press the newest such button. One since removed counts: a slow phone shows it still."""
        messages = [m for m in reversed(self._messages()) if m.visible_to(member.id)]
        shown = [(message, _by_label(message)) for message in messages]
        once_shown = [(message, self._buttons.get(message.id, {})) for message in messages]
        for live, gone in zip(shown, once_shown, strict=True):
            for message, buttons in (live, gone):
                if data := buttons.get(fold(label)):
                    return await _component_interaction(member, message, data)
        raise ScriptError(f"{member.name} has been shown no button [{label}].")

    async def _on_message(
        self, member: simcord.MemberActor, command: str
    ) -> simcord.InteractionResult:
        """Use a command on the newest message that has a file, or else on the newest of all."""
        messages = [m for m in self._messages() if m.visible_to(member.id)]
        if not messages:
            raise ScriptError(f"There is no message to use {command} on.")
        message = ([m for m in messages if m.attachments] or messages)[-1]
        return await member.context_menu(self.channel, command, ResponseMessage(self.env, message))

    async def _submit(self, name: str, typed: dict[str, str]) -> simcord.InteractionResult:
        shown = self._forms.pop(name, None)
        if shown is None or shown.modal is None:
            raise ScriptError(f"{name} has no form open.")
        form = shown._interaction.modal or {}  # Its own, not a copy.
        return await self.members[name].submit_modal(shown, forms.filled(form, typed))

    async def _direct(self, direction: Direction) -> None:
        match direction.verb, direction.argument:
            case "restart", "":
                await self.restart()
            case "wait", span if wait := _WAIT.fullmatch(span):
                for _ in range(int(wait[1])):
                    await self.env.advance_time(_SECONDS[wait[2]])
            case ("channel" | "thread") as kind, name if name:
                self.enter(name, thread=kind == "thread")
            case "seed", number if _SEED.fullmatch(number) and not self.members:
                self._seeds, self._is_seeded = repeatable_seeds(int(number)), True
            case "manager", name if name:
                self.member(name, manager=True)
            case _:
                raise ScriptError(
                    "The directions are !restart, !wait 2 days, !channel NAME, !thread NAME, "
                    "!manager NAME and, before anyone plays, !seed 1."
                )

    # Reading

    def _messages(self) -> list[Message]:
        return list(self.env.backend.messages.get(self.channel.id, {}).values())

    async def news(self) -> list[Post]:
        """The bot's messages in this channel that are new, or say something new."""
        news = []
        for message in self._messages():
            seen = self._seen.get(message.id)
            if message.author_id != self.env.backend.bot_user.id or seen == _state(message):
                continue
            if seen and seen[1] == message.embeds and not _asks(message):
                news.append(
                    Post(self._content(message), private_to=self._reader(message), edited=True)
                )
            else:
                news.append(await self._post(message))
            self._seen[message.id] = _state(message)
            self._buttons[message.id] = self._buttons.get(message.id, {}) | _by_label(message)
        return news

    def _content(self, message: Message) -> str:
        names = {member.id: name for name, member in self.members.items()}
        content = _MENTION.sub(lambda mention: f"@{names.get(int(mention[1]))}", message.content)
        return posts.unmarked(_COMMAND_MENTION.sub(r"\1", content))

    def _reader(self, message: Message) -> str | None:
        readers = (name for name, member in self.members.items() if message.visible_to(member.id))
        return next(readers) if message.is_ephemeral else None

    async def _post(self, message: Message) -> Post:
        names = {member.id: name for name, member in self.members.items()}
        edited = message.id in self._seen
        cdn = self.env.backend.cdn
        texts = [self._content(message), *map(posts.embed_text, message.embeds)]
        return Post(
            text="\n".join(filter(None, texts)),
            title=posts.unmarked(message.embeds[0].get("title", "")) if message.embeds else "",
            private_to=self._reader(message),
            edited=edited,
            buttons=tuple(label for label, _ in posts.choices(message.components)),
            pings=() if edited else tuple(names[user_id] for user_id in message.ping_user_ids),
            files={file["filename"]: cdn.get(file["url"]) or b"" for file in message.attachments},
            alt_texts={file["filename"]: file["description"] or "" for file in message.attachments},
            on_show=tuple(posts.on_show(message.components)),
            details=await self._details(message),
        )

    async def _details(self, message: Message) -> Post | None:
        """Read from the database: a press would use up ids, and so change a seed's dice."""
        ids = (data["custom_id"] for _, data in posts.choices(message.components))
        wanted = next((each for each in ids if each.startswith(_DETAILS)), "")
        asker = (message.interaction_metadata or {}).get("id")
        if not (
            asker is None or wanted.startswith(f"{_DETAILS}{asker}.") or message.id in self._seen
        ):
            return None  # A further page of a card whose details have been printed.
        keepsake = await self.bot.store.posts.kept(self.channel.id, wanted.removeprefix(_DETAILS))
        if keepsake is None:
            return None
        table = await self.bot.store.load(self.channel.id)
        names = Header.model_validate_json(table.body).names if table else {}
        return posts.of_details(keepsake, names)


def _state(message: Message) -> tuple[str, list[dict[str, Any]]]:
    return message.content, list(message.embeds)


def _asks(message: Message) -> bool:
    """Whether it has any button but Details."""
    choices = posts.choices(message.components)
    return any(not data["custom_id"].startswith(_DETAILS) for _, data in choices)


def _by_label(message: Message) -> dict[str, dict[str, Any]]:
    """A script need not repeat the player's name that follows a label."""
    choices = list(posts.choices(message.components))
    unnamed = {fold(_WHOSE.sub("", label)): data for label, data in reversed(choices)}
    return unnamed | {fold(label): data for label, data in choices}
