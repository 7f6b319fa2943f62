"""What players send and see: a channel, its messages, and each interaction's outcome."""

import asyncio
import time

from bot.demo import script
from tests.wire import payloads

PATIENCE = 60  # Only a failing test waits so long, however busy the machine.


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):  # noqa: ASYNC110 (any condition, so no one event)
            await asyncio.sleep(0.005)
    return result


class Message:
    def __init__(self, channel, changes):
        self.id = payloads.snowflake()
        self.data = payloads.message(self.id, channel.id)
        self.deleted = False
        self.refinements = 0
        self.has_picture = False
        self._apply(changes)
        channel.messages.append(self)

    def edit(self, changes):
        self.refinements += bool(self.title and changes.get("embeds"))
        self._apply({key: value for key, value in changes.items() if key != "flags"})

    def _apply(self, changes):
        for key in ("content", "embeds", "components", "flags"):
            if key in changes:
                self.data[key] = changes[key] or type(self.data[key])()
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

    def __repr__(self):
        return f"<{self.text!r} {list(self.buttons)}>"


class Exchange:
    """One interaction. Its answers are cards, or else its suggestions or its form."""

    def __init__(self, channel, user, kind, line, data, pressed=None):
        self.id = payloads.snowflake()
        self.line = line
        self.user = user
        self.channel = channel
        self.payload = payloads.interaction(self.id, kind, channel.guild, channel.id, user, data)
        if pressed:
            self.payload["message"] = pressed.data
        self.pressed = pressed
        self.original = None
        self.thinking = False
        self.expired = False
        self.sent_at = self.acknowledged_at = self.answered_at = None
        self.answers = []
        self._answered = asyncio.Event()

    async def send(self):
        """Deliver it to the bot, perhaps not for the first time."""
        discord = self.channel.discord
        discord.exchanges[self.id] = self
        self.sent_at = self.sent_at or time.perf_counter()
        await discord.gateway.dispatch(self.channel.guild, "INTERACTION_CREATE", self.payload)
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


class Channel:
    def __init__(self, discord, guild=payloads.GUILDS[0]):
        self.discord = discord
        self.guild = guild
        self.id = payloads.snowflake()
        self.messages = []
        self.deleted = False
        discord.channels[self.id] = self

    @property
    def cards(self):
        return [message for message in self.messages if message.title and not message.deleted]

    def command(self, user, line):
        """Ready to be sent. `line` is as in a demo script."""
        data = payloads.command(self.discord.commands, script.parse(line).action)
        return Exchange(self, user, payloads.COMMAND, line, data)

    def typing(self, user, line):
        """A request for suggestions for the line's last option."""
        slash = script.parse(line).action
        data = payloads.command(self.discord.commands, slash, focused=[*slash.options][-1])
        return Exchange(self, user, payloads.AUTOCOMPLETE, f"{line}…", data)

    def press(self, user, message, label):
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        return Exchange(self, user, payloads.PRESS, f"[{label}]", data, message)

    async def say(self, user, line):
        return await self.command(user, line).play()
