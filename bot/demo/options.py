"""Turns a script's option text into what Discord's client would send."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType as Kind

from bot.demo.script import ScriptError
from bot.rules.errors import quoted
from bot.rules.names import listed

Spec = Mapping[str, Any]
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


def read(
    command: Spec,
    options: Mapping[str, str],
    member: Callable[[str], object],
    channel: Callable[[str], object],
) -> dict[str, object]:
    specs = {spec["name"]: spec for spec in command.get("options") or ()}
    readers: dict[Kind, Callable[[str], object]] = {
        Kind.string: str,
        Kind.integer: int,
        Kind.number: float,
        Kind.boolean: lambda text: _TRUTH[text.lower()],
        Kind.user: lambda text: member(text.removeprefix("@")),
        Kind.channel: lambda text: channel(text.removeprefix("#")),
        Kind.attachment: lambda text: (Path(text).name, Path(text).read_bytes()),
    }
    values = {}
    for name, text in options.items():
        if name not in specs:
            raise ScriptError(
                f"There is no option {name}. This command has {listed(specs) or 'none'}."
            )
        kind = Kind(specs[name]["type"])
        chosen = (
            c["value"]
            for c in specs[name].get("choices") or ()
            if c["name"].lower() == text.lower()
        )
        try:
            values[name] = next(chosen, None) or readers[kind](text)
        except (ValueError, KeyError):
            raise ScriptError(f"{name} takes a {kind.name}, not {quoted(text)}.") from None
        except OSError as error:
            raise ScriptError(f"Cannot read {text}: {error.strerror}.") from None
    return values
