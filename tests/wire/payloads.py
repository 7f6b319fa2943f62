"""Discord's JSON, with the fields that discord.py reads."""

import itertools
from datetime import UTC, datetime

import discord

APPLICATION = 4242 << 22
GUILDS = (1000 << 22, 1001 << 22)  # Under two shards, one on each.
PLAYER_PERMISSIONS = discord.Permissions(view_channel=True, use_application_commands=True)
EPHEMERAL = 64
COMMAND, PRESS, AUTOCOMPLETE = 2, 3, 4

_OPTION_VALUES = {4: int, 5: lambda text: text == "true", 10: float}
_USER_OPTION = 6
_snowflakes = itertools.count(discord.utils.time_snowflake(datetime.now(UTC)))


def snowflake():
    return next(_snowflakes)


def user(user_id):
    name = "Umpire" if user_id == APPLICATION else f"player{user_id % 100_000}"
    return {
        "id": str(user_id),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == APPLICATION,
    }


def member(user_id):
    return {
        "user": user(user_id),
        "roles": [],
        "flags": 0,
        "permissions": str(PLAYER_PERMISSIONS.value),
    }


def application():
    return {
        "id": str(APPLICATION),
        "name": "Umpire",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def ready(session_id, resume_url, shard):
    number, count = shard
    guilds = [guild for guild in GUILDS if (guild >> 22) % count == number]
    return {
        "v": 10,
        "user": user(APPLICATION),
        "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
        "session_id": session_id,
        "resume_gateway_url": resume_url,
        "shard": shard,
        "application": {"id": str(APPLICATION), "flags": 0},
    }


def channel(channel_id):
    return {"id": str(channel_id), "type": 0, "name": "table", "position": 0}


def message(message_id, channel_id):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": user(APPLICATION),
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "flags": 0,
    }


def interaction(interaction_id, kind, guild_id, channel_id, user_id, data):
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": str(interaction_id),
        "version": 1,
        "guild_id": str(guild_id),
        "channel": channel(channel_id),
        "member": member(user_id),
        "app_permissions": str(discord.Permissions.text().value | PLAYER_PERMISSIONS.value),
        "attachment_size_limit": 10 << 20,
        "data": data,
    }


def command(synced, slash, focused=None):
    """A slash command's data, with each option typed as the synced commands say."""
    names = slash.name.split()
    spec = {"options": synced}
    for name in names:
        (spec,) = (each for each in spec["options"] if each["name"] == name)
    kinds = {option["name"]: option["type"] for option in spec["options"]}
    options = [
        {
            "name": name,
            "type": kinds[name],
            "value": _OPTION_VALUES.get(kinds[name], str)(text),
            "focused": name == focused,
        }
        for name, text in slash.options.items()
    ]
    people = [option["value"] for option in options if option["type"] == _USER_OPTION]
    for name in reversed(names[1:]):
        options = [{"name": name, "type": 1, "options": options}]
    resolved = {
        "users": {person: user(int(person)) for person in people},
        "members": {person: member(int(person)) for person in people},
    }
    return {"id": "1", "name": names[0], "type": 1, "options": options, "resolved": resolved}
