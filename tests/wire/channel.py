"""What players send and see: a channel, its messages, and each interaction's outcome."""

import asyncio
import re
import time

from discord import Permissions

from bot.client import PERMISSIONS
from tests.wire import client, payloads

PATIENCE = 60  # Only a failing test waits so long, however busy the machine.


async def until(condition, seconds=PATIENCE):
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110 (any condition, so no one event)
            await asyncio.sleep(0.005)
    return result


def _mentioned(message):
    named = set(re.findall(r"<@(\d+)>", message.get("content") or ""))
    allowed = message.get("allowed_mentions", {"parse": ["users"]})
    if "users" not in allowed.get("parse", ()):
        named &= set(map(str, allowed.get("users", ())))
    return set(map(int, named))


class Message:
    def __init__(self, channel, changes):
        self.id = payloads.snowflake()
        self.data = payloads.message(self.id, channel.id)
        self.deleted = False
        self.refinements = 0
        self.has_picture = False
        self.files = {}
        self.notified = _mentioned(changes)
        """Only a new message notifies. An edit never does, even the one that ends "thinking"."""
        self._apply(changes)
        channel.messages.append(self)

    def edit(self, changes):
        self.refinements += bool(self.title and changes.get("embeds"))
        self._apply({key: value for key, value in changes.items() if key != "flags"})

    def _apply(self, changes):
        for key in ("content", "embeds", "components", "flags"):
            if key in changes:
                self.data[key] = changes[key] or type(self.data[key])()
        if "attachments" in changes:
            self.files = changes.get("files", {})
        self.has_picture |= any("image" in embed for embed in self.data["embeds"])

    @property
    def private(self):
        return bool(self.data["flags"] & payloads.EPHEMERAL)

    @property
    def title(self):
        return next((embed["title"] for embed in self.data["embeds"]), "")

    @property
    def text(self):
        parts = [self.data["content"]]
        for embed in self.data["embeds"]:
            parts += [embed["title"], embed.get("description", "")]
            parts += [f"{field['name']}\n{field['value']}" for field in embed.get("fields", ())]
            parts.append(embed.get("footer", {}).get("text", ""))
        return "\n".join(filter(None, parts))

    @property
    def buttons(self):
        """Custom ids by label."""
        items = (item for row in self.data["components"] for item in row["components"])
        return {item["label"]: item["custom_id"] for item in items if "label" in item}

    @property
    def choices(self):
        """Its buttons, and the options of its menus, whose values are custom ids too."""
        items = (item for row in self.data["components"] for item in row["components"])
        options = (option for item in items for option in item.get("options", ()))
        return self.buttons | {option["label"]: option["value"] for option in options}

    def menu_of(self, label):
        items = (item for row in self.data["components"] for item in row["components"])
        return next(
            item["custom_id"]
            for item in items
            if any(option["label"] == label for option in item.get("options", ()))
        )

    def __repr__(self):
        return f"<{self.text!r} {list(self.buttons)}>"


class Exchange:
    """One interaction. Its answers are cards, or else its suggestions or its form."""

    def __init__(self, channel, user, kind, line, data, pressed=None):
        self.id = payloads.snowflake()
        self.line = line
        self.user = user
        self.channel = channel
        self.payload = payloads.interaction(self.id, kind, channel, user, data)
        if pressed:
            self.payload["message"] = pressed.data
        self.pressed = pressed
        self.original = None
        self.thinking = False
        self.expired = False
        self.sent_at = self.acknowledged_at = self.answered_at = None
        self.answers = []
        self._answered = asyncio.Event()

    def delayed(self, seconds):
        """As if the gateway had held it back for so long."""
        self.id = payloads.snowflake(seconds)
        self.payload |= {"id": str(self.id), "token": str(self.id)}
        return self

    async def send(self):
        """Deliver it to the bot, perhaps not for the first time."""
        discord = self.channel.discord
        discord.exchanges[self.id] = self
        self.sent_at = self.sent_at or time.perf_counter()
        if discord.latency:
            await asyncio.sleep(discord.latency / 2)
        await discord.gateway.dispatch(self.channel.guild or 0, "INTERACTION_CREATE", self.payload)
        return self

    def answer(self, answer):
        self.answered_at = self.answered_at or time.perf_counter()
        self.answers.append(answer)
        self._answered.set()

    async def answered(self):
        async with asyncio.timeout(PATIENCE):
            await self._answered.wait()
        return self.answers[0]

    async def play(self):
        await self.send()
        return await self.answered()

    def submit(self, **typed):
        """Fill in the form that answered it. Ready to be sent."""
        data = client.submission(self.answers[0], typed)
        return Exchange(self.channel, self.user, payloads.SUBMIT, str(typed), data, self.pressed)


class Channel:
    """With no guild, a direct message. The bot has the invite's permissions until a test says."""

    def __init__(self, discord, guild=payloads.GUILDS[0], kind=payloads.TEXT_CHANNEL):
        self.discord = discord
        self.guild = guild
        self.kind = kind if guild else payloads.DIRECT
        self.id = payloads.snowflake()
        self.parent = None
        self.permissions = Permissions(PERMISSIONS.value)
        self.has_bot = guild != payloads.ELSEWHERE
        self.deleted = self.archived = self.locked = False
        self.messages = []
        discord.channels[self.id] = self

    def thread(self, *, private=False):
        """The bot is not in a private one until somebody mentions it there: set `has_bot`."""
        kind = payloads.PRIVATE_THREAD if private else payloads.PUBLIC_THREAD
        thread = Channel(self.discord, self.guild, kind)
        thread.parent, thread.permissions = self, self.permissions
        thread.has_bot = self.has_bot and not private
        return thread

    @property
    def data(self):
        return payloads.channel(self)

    @property
    def context(self):
        return payloads.IN_GUILD if self.guild else payloads.IN_BOT_DM

    @property
    def installation(self):
        return payloads.USER_INSTALL if self.guild == payloads.ELSEWHERE else payloads.GUILD_INSTALL

    @property
    def cards(self):
        """All but the dice commitment, which follows a table's first."""
        shown = (message for message in self.messages if message.title and not message.deleted)
        return [message for message in shown if message.title != "Dice commitment"]

    def command(self, user, line, files=None):
        """Ready to be sent. `line` is as a player types it, and `files` are bytes by name."""
        return Exchange(self, user, payloads.COMMAND, line, client.slash(self, line, files))

    def message_command(self, user, name, files):
        """Used on another player's message, which has these files."""
        data = client.on_message(self, name, payloads.snowflake(), files)
        return Exchange(self, user, payloads.COMMAND, name, data)

    def typing(self, user, line):
        """A request for suggestions for the line's last option."""
        data = client.slash(self, line, {}, typing=True)
        return Exchange(self, user, payloads.AUTOCOMPLETE, f"{line}…", data)

    def press(self, user, message, label):
        if label in message.buttons:
            data = {"component_type": 2, "custom_id": message.buttons[label]}
        else:
            values = [message.choices[label]]
            data = {"component_type": 3, "custom_id": message.menu_of(label), "values": values}
        return Exchange(self, user, payloads.PRESS, f"[{label}]", data, message)

    async def say(self, user, line, files=None):
        return await self.command(user, line, files).play()
