"""An option's text as the player meant it, from what Discord's client sends.

The client has no quoting, so quotes arrive with the text. A suggestion that was chosen arrives as
its label if the player types on. A mention arrives as an id.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.rules.errors import Invalid, Refusal
from bot.rules.names import DETAIL, clean, unquoted
from bot.table.table import Table
from cogs.ui.delivery.call import Interaction
from cogs.ui.delivery.courier import UNDELIVERED
from cogs.ui.delivery.render import shorten

LONGEST_TEXT, LONGEST_LABEL = 1000, 100

Text = app_commands.Range[str, None, LONGEST_TEXT]
"""An option that takes free text. The client stops the player at its length."""

Command: TypeAlias = app_commands.Command[Any, ..., Any]
Suggestions: TypeAlias = Mapping[str, str]
"""Values, each with a detail to show beside it (or "")."""
Source: TypeAlias = Callable[[Table, Mapping[str, Any]], Suggestions]
"""Takes the table and the options typed so far."""

SOURCES: dict[object, Source] = {}
"""By the autocomplete callback that suggests from it."""

_MENTION = re.compile(r"<(@!?|@&|#)([0-9]{1,20})>")
_EMOJI = re.compile(r"<a?(:\w{1,32}:)[0-9]{1,20}>")
_MOST_MENTIONS = 10


def label(table: Table, value: str, detail: str) -> str:
    """How a suggestion is shown."""
    fits = detail and len(value) + len(DETAIL) < LONGEST_LABEL - 1
    return shorten(f"{value}{DETAIL}{table.plain(detail)}", LONGEST_LABEL) if fits else value


def as_meant(table: Table, slash: Command, options: Mapping[str, Any]) -> dict[str, Any]:
    """Options, by their Python names, with each text cleaned and rid of quotes and labels."""
    meant = dict(options)
    # discord.py has no public way from an option to its autocomplete callback.
    for name, parameter in slash._params.items():
        if isinstance(text := meant.get(name), str):
            if len(text) > LONGEST_TEXT:  # From a form, which no option's length limits.
                problem = f"That is {len(text)} characters long; the most is {LONGEST_TEXT}."
                raise Invalid(parameter.display_name, problem)
            text = unquoted(clean(text))
            if DETAIL.rstrip() in text and (source := SOURCES.get(parameter.autocomplete)):
                text = _without_details(text, _details(table, source, meant))
            meant[name] = text
    return meant


def _details(table: Table, source: Source, options: Mapping[str, Any]) -> set[str]:
    with suppress(Refusal):
        suggestions = source(table.afresh(), options)
        # A detail is cut by its value's length alone, and a library has thousands of values.
        unlike = {(len(value), detail): value for value, detail in suggestions.items()}
        return {
            clean(shown)
            for (_, detail), value in unlike.items()
            for shown in (table.plain(detail), label(table, value, detail).partition(DETAIL)[2])
            if shown
        }
    return set()


def _without_details(text: str, details: set[str]) -> str:
    """Take out what labels added, and nothing that the player typed after them."""
    meant, *rests = f"{text} ".split(DETAIL)
    for rest in rests:
        if found := [detail for detail in details if rest.startswith(detail)]:
            meant += rest.removeprefix(max(found, key=len))
        elif not any(detail.startswith(rest.strip()) for detail in details):  # Nor half erased.
            meant += DETAIL + rest
    return meant.strip()


async def spelled_out(interaction: Interaction, options: Mapping[str, Any]) -> dict[str, Any]:
    """Options with each mention as the player saw it: `@ann`, not `<@123>`."""
    return {
        name: await _spelled_out(interaction, name, value) if isinstance(value, str) else value
        for name, value in options.items()
    }


async def _spelled_out(interaction: Interaction, option: str, text: str) -> str:
    mentions = {match[0]: (match[1], int(match[2])) for match in _MENTION.finditer(text)}
    if len(mentions) > _MOST_MENTIONS:
        raise Invalid(option, f"I read at most {_MOST_MENTIONS} mentions. Type the names.")
    names = {}
    for mention, (kind, its_id) in mentions.items():
        name = await _name(interaction.guild, kind, its_id) if interaction.guild else None
        if name is None:
            raise Invalid(option, "I cannot tell who or what that mentions. Type the name.")
        names[mention] = kind[0] + name
    return _EMOJI.sub(r"\1", _MENTION.sub(lambda match: names[match[0]], text))


async def _name(guild: discord.Guild, kind: str, its_id: int) -> str | None:
    if kind in ("@&", "#"):
        named = guild.get_role(its_id) if kind == "@&" else guild.get_channel_or_thread(its_id)
        return named.name if named else None
    with suppress(*UNDELIVERED):
        return (guild.get_member(its_id) or await guild.fetch_member(its_id)).display_name
    return None
