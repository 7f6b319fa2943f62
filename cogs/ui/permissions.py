"""Names the permissions that Umpire lacks in a channel."""

import discord

from bot.rules.names import listed


def missing(interaction: discord.Interaction[discord.Client]) -> str:
    """Those needed to post here unprompted, as Discord's settings call them. Empty if none."""
    has = interaction.app_permissions
    needed = {"View Channel": has.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = has.send_messages_in_threads
    else:
        needed["Send Messages"] = has.send_messages
    needed |= {"Embed Links": has.embed_links, "Attach Files": has.attach_files}
    return listed(name for name, granted in needed.items() if not granted)
