"""The baseline: a discord.py bot that answers every interaction with a line, and keeps nothing."""

import os

import discord
import yarl
from discord.gateway import DiscordWebSocket


class Bare(discord.AutoShardedClient):
    async def setup_hook(self):
        _, gateway, _ = await self.http.get_bot_gateway()
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)

    async def on_interaction(self, interaction):
        await interaction.response.send_message(embed=discord.Embed(title="Pressed"))


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["UMPIRE_DISCORD_API"]
    Bare(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
