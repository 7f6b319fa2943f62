"""What every game's units have in common."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")
R = TypeVar("R")

_MOST_REMEMBERED = 512


class Model(BaseModel):
    """Validated, immutable data. Whatever is stored is one of these."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed.

        For speed it validates nothing. mypy checks each call, through `tools/typed_copies.py`, and
        the tests validate every copy that they make.
        """
        if strays := changes.keys() - type(self).model_fields.keys():
            raise TypeError(f"{type(self).__name__} has no field {', '.join(sorted(strays))}")
        return self.model_copy(update=changes)


class Unit(Model):
    """One entry of a roster. Who owns it, and whether it is hidden, is the table's business."""

    links: ClassVar[tuple[str, ...]] = ()
    """Fields that hold another unit's id or None, such as a gun's tow. The table keeps them right
    when units are copied, imported or removed. Put a link on the unit that is carried."""

    id: int = 0
    """Given by the table and never shown. Negative for a library unit borrowed for one fight."""
    name: str
    side: str = ""
    """Given by the table. Units are friends when their sides are equal."""

    def linked(self, ids: Mapping[str, int | None]) -> Self:
        """A copy with some of its `links` changed."""
        changes: dict[str, Any] = dict(ids)
        return self.but(**changes)

    @property
    def carried_by(self) -> int | None:
        """The id of the vehicle whose fate it shares."""
        return None

    def sharing_fate(self, carrier: "Unit") -> Self:
        """What becomes of it, with no die rolled, if it is `carried_by` that vehicle."""
        return self

    @property
    def model_count(self) -> int:
        """How much of a table's limit on models it takes."""
        return 1

    @property
    def ignored(self) -> list[str]:
        """What it was given that plays no part, such as a special rule that is not known."""
        return []


def per_object(work_out: Callable[[T], R]) -> Callable[[T], R]:
    """Remembers a result for the very object, where to hash it would cost as much as the work."""
    known: dict[int, tuple[T, R]] = {}

    @wraps(work_out)
    def remembered(immutable: T) -> R:
        if (entry := known.get(id(immutable))) is None:
            if len(known) >= _MOST_REMEMBERED:
                known.clear()
            entry = known[id(immutable)] = immutable, work_out(immutable)  # Its id stays its own.
        return entry[1]

    return remembered
