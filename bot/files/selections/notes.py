"""What a player is told about the reading of one unit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Notes:
    guesses: list[str]
    ignored: list[str]
