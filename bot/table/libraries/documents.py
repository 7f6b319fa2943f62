"""What is stored for a library. Every field's name is a released format."""

import zlib
from collections.abc import Sequence
from typing import Self

from pydantic import Field, JsonValue

from bot.rules.game import AnyGame
from bot.rules.unit import Unit
from bot.store.libraries import File, UnitRow
from bot.table.state.documents import Versioned

SAVED = "Saved units"
"""The library of the units that players have saved."""


class Volume(Versioned):
    """One file of a library, and what came of reading it."""

    key: str
    library: str
    filename: str = ""
    kind: str = ""
    """Such as "a VASL listing"."""
    unread: tuple[tuple[str, str], ...] = ()
    """A unit's name or place, and why."""
    notes: tuple[str, ...] = ()
    terms: dict[str, str] = Field(default_factory=dict)
    """The weapons that it names."""
    link: str = ""
    """The id by which other BattleScribe files name it."""
    needs: dict[str, str] = Field(default_factory=dict)
    """The files that it links to, by id: what to call each."""
    lacks: tuple[str, ...] = ()
    """Those of them that the server did not have when it was read."""

    def filed(self, units: Sequence[UnitRow], source: bytes | None = None) -> File:
        return File(self.key, self.model_dump_json(exclude_defaults=True), units, source)


class Stock(Versioned):
    """One unit of a library."""

    unit: JsonValue
    guesses: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    recipe: str = ""
    """Its options, if its file gives any, as `bot.files.catalogue` writes them."""

    @classmethod
    def of(cls, game: AnyGame, unit: Unit) -> Self:
        """As it would start a game, and on no table."""
        fresh = game.at_full_strength(unit).but(id=0, side="").linked(dict.fromkeys(unit.links))
        return cls(unit=game.unit.dump_python(fresh, mode="json"))

    def row(self, game: AnyGame, name: str, army: str = "") -> UnitRow:
        return UnitRow(game.key, name, army, zlib.compress(self.model_dump_json().encode()))

    @classmethod
    def unpacked(cls, body: bytes) -> Self:
        return cls.model_validate_json(zlib.decompress(body))
