"""A command's options as the fields of a form: pickers, wherever the answers are few."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from discord import AppCommandOptionType as Kind
from discord.app_commands import Parameter

from bot.rules.errors import Refusal
from bot.rules.names import capitalised, fold, unquoted
from bot.table.table import Table
from cogs.ui.autocomplete import LIBRARY, LISTS
from cogs.ui.delivery.components import OPTION_LABEL
from cogs.ui.delivery.layout import MENU_OPTIONS
from cogs.ui.option_text import SOURCES, Command
from cogs.ui.reply import Choice, Field


def label(key: str) -> str:
    return capitalised(key.replace("_", " "))


def field_for(
    table: Table, command: Command, parameter: Parameter, options: Mapping[str, str]
) -> Field:
    """`options` are all that the command was given, by the names that a player types."""
    key = parameter.display_name
    field = Field(
        key,
        label(key),
        unquoted(options.get(key, "")),
        required=parameter.required,
        choices=_fixed_choices(parameter),
        note=parameter.description,
    )
    # discord.py has no public way from an option to its autocomplete callback.
    callback = command._params[parameter.name].autocomplete
    if source := SOURCES.get(callback):
        given = {p.name: options.get(p.display_name) for p in command.parameters}
        with suppress(Refusal):
            suggested = source(table.afresh(), {k: v for k, v in given.items() if v})
            return _suggesting(field, suggested, several=callback in LISTS)
    return field


def _fixed_choices(parameter: Parameter) -> list[Choice]:
    if parameter.choices:
        return [Choice(str(choice.value), choice.name) for choice in parameter.choices]
    if parameter.type is Kind.boolean:
        return [Choice("true", "yes"), Choice("false", "no")]
    low, high = parameter.min_value, parameter.max_value
    if parameter.type is not Kind.integer or low is None or high is None:
        return []
    numbers = range(int(low), int(high) + 1)
    return [Choice(str(n)) for n in numbers] if len(numbers) <= MENU_OPTIONS else []


def _suggesting(field: Field, suggested: Mapping[str, str], *, several: bool) -> Field:
    """What was typed is among the choices. It stays a box if a picker could not hold that."""
    items = field.value.split(",") if several else [field.value]
    spelling = {fold(value): value for value in suggested}
    typed = [spelling.get(fold(item), item.strip()) for item in items if item.strip()]
    values = dict.fromkeys([*typed, *suggested])
    on_the_roster = [value for value, note in suggested.items() if not note.startswith(LIBRARY)]
    if len(values) > MENU_OPTIONS and on_the_roster and set(typed) <= set(on_the_roster):
        values = dict.fromkeys([*typed, *on_the_roster])
    fits = len(values) <= MENU_OPTIONS and all(len(value) <= OPTION_LABEL for value in values)
    if not (suggested and fits) or len(set(typed)) < len(typed):
        return field
    choices = [Choice(value, note=suggested.get(value, "")) for value in values]
    return replace(field, value="\n".join(typed), choices=choices, several=several)
