"""Records what this release has promised, for every later one to be tested against.

    uv run python -m tests.compatibility.record tests/compatibility/releases/VERSION

Run it once at each release. Never edit or re-record an earlier one.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import typer
from discord import AppCommandType as Type

import bot
import cogs
from bot.cli import app
from bot.demo import posts
from bot.demo.club import open_club
from bot.games import GAMES
from bot.settings import Settings
from bot.table.dice.fair_dice import repeatable_seeds
from bot.table.orders import BOT_ROLLS, INSIST, WAIVE
from bot.table.settings import Knob, TableSettings
from cogs.ui import controls, offers
from tests.support import reference

SCRIPT = """
    ann: /roster add unit:M4A1 name:Sherman side:Allies
    bob: /roster add unit:"Panther G" name:Panther side:Axis
    bob: /roster add unit:"PaK 38" game:duel name:Lurker side:Axis hidden:true
    ann: /roster add unit:4-6-7 name:Rifles side:Allies
    bob: /gun add name:Anton type:"Pak 40" side:Axis
    bob: /gun add name:Opel type:Truck side:Axis
    bob: /gun limber gun:Anton tow:Opel
    ann: /roster add unit:"Tactical Squad" name:Marines side:Allies
    ann: /roster add unit:Rhino side:Allies
    bob: /roster add unit:"Shoota Boyz" name:Orks side:Axis
    bob: /firefight casualties unit:Orks models:"3 Boy"
    ann: /firefight place unit:Rhino x:10 y:10
    bob: /table orders unit:Orks order:"fearless retreats"
    ann: /table next
    ann: [End turn]
    ann: /roll dice:4d6
    ann: /table dice reveal:true
    bob: /roll dice:DR private:true
    ann: /roster export format:json
    ann: /roster export format:csv
    ann: /table export format:json
    ann: /table set setting:dice value:typed
    bob: /duel start attacker:Sherman defender:Panther range:2 facing:rear turn:2 pivot:hull \
attacker_crew:CE
    ann: [Declare duel]
    ann: /table answer dice:4,2
    ann: /firefight start units:"Marines, Orks"
    ann: [Fight]
"""
BATTLE = """
    !channel battle
    !manager chair
    chair: /library add file:examples/watch.cat
    ann: /roster add unit:"Tactical Squad" name:Marines
    bob: /roster add unit:Sluggas
    bob: /roster add unit:Warboss
    bob: /library save unit:Sluggas name:"Bob's Lads"
    ann: /battle terrain name:Ruin x:20 y:10 width:12 depth:4 kind:clear cover:4+
    ann: /battle objective name:Fuel x:20 y:10
    ann: /firefight place unit:Marines x:20 y:10
    bob: /firefight place unit:Sluggas x:20 y:22 facing:south
    bob: /firefight place unit:Warboss x:20 y:26 facing:south
    bob: /battle join character:Warboss unit:Sluggas
    bob: /battle move unit:Sluggas toward:Marines
    bob: /battle assault unit:Sluggas target:Marines
    bob: /battle fight
"""


def interface(client):
    """Every name that a user or a program may have come to rely on, one to a line."""
    return {*_slash_commands(client), *_table_words(), *_program()}


def _slash_commands(client):
    for name, leaf in reference.leaves(reference.tree(client)):
        yield f"/{name}"
        for option in leaf["options"]:
            kind = reference.KINDS[option["type"]]
            yield f"/{name} {option['name']}: {kind}"
            if not option["required"]:
                yield f"/{name} {option['name']} is optional"
            yield from (f"/{name} {option['name']}:{c['value']}" for c in option.get("choices", ()))
    yield from (f"message command {c['name']}" for c in reference.tree(client, Type.message))
    yield from (f"control {name}" for name in controls._CONTROLS)
    yield from (f"offer {name}" for name in offers._ACTIONS)


def _table_words():
    for model in (TableSettings, *(game.settings for game in GAMES)):
        for knob in (Knob("", model, field) for field in model.model_fields):
            yield f"setting {knob.name}"
            yield from (f"setting {knob.name}: {choice}" for choice in knob.choices)
    yield from (f"order {order.name}" for order in (WAIVE, INSIST, BOT_ROLLS))
    for game in GAMES:
        yield from (f"order {order.name}" for order in game.orders)
        yield from (f"{game.key} unit {unit.name}" for unit in game.library)
        yield from (f"{game.key} column {column.name}" for column in game.sheet.columns)
        yield from (f"procedure {procedure.key}" for procedure in game.procedures)


def _program():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"umpire {name}"
        yield from (
            f"umpire {name} {flag}" for p in command.params for flag in p.opts + p.secondary_opts
        )
    yield from (f"environment {field.upper()}" for field in Settings.model_fields)
    for package in (bot, cogs):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            public = getattr(import_module(module.name), "__all__", ())
            yield from (f"python {module.name}.{name}" for name in public)


async def record(folder):
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(scratch, "umpire.sqlite3")
        async with open_club(database, repeatable_seeds(1)) as club:
            channels = {"channel": club.channel.id}
            for line in (SCRIPT + BATTLE).splitlines():
                for post in await club.play(line):
                    assert post.title != "Not done", post
                    for name, data in post.files.items():
                        if name.endswith((".json", ".csv")):
                            (folder / name).write_bytes(data)
            channels["battle"] = club.channel.id
            messages = [
                m
                for c in reversed(channels.values())
                for m in club.env.backend.messages[c].values()
            ]
            manifest = {
                "guild": club.guild.id,
                **channels,
                "players": {name: member.id for name, member in club.members.items()},
                "buttons": {
                    label: data for m in messages for label, data in posts.choices(m.components)
                },
            }
            names = sorted(interface(club.bot))
        with closing(sqlite3.connect(database)) as connection:
            (folder / "database.sql").write_text("\n".join(connection.iterdump()) + "\n", "utf-8")
    (folder / "discord.json").write_text(json.dumps(manifest, indent=1) + "\n", "utf-8")
    (folder / "interface.txt").write_text("\n".join(names) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(record(Path(sys.argv[1])))
