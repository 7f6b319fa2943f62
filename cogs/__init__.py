"""Slash commands: options in, cards and pictures out. No rule and no SQL. Internal."""

__all__: list[str] = []
