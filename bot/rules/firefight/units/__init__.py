"""Squads and vehicles, with their types, weapons, special rules and army rules.

It may import `measures`, `charts` and `settings`.
"""
