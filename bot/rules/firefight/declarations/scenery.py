"""Terrain and objectives, as players set them up."""

from collections.abc import Sequence
from typing import TypeVar

from bot.rules.errors import Illegal, Invalid, quoted
from bot.rules.firefight.board.geometry import Shape, on_table
from bot.rules.firefight.board.terrain import Area, Going, Objective
from bot.rules.firefight.charts import COVER
from bot.rules.firefight.declarations.words import parse_save, read_save, stem
from bot.rules.firefight.settings import Settings
from bot.rules.names import fold, listed, look_up, valid_name

T = TypeVar("T", bound=Area | Objective)

MOST_PIECES = 60
USUAL_COVER = 4
KINDS = (*Going, *(name for names in COVER.values() for name in names if name != "units"))


def named(name: str, pieces: Sequence[T]) -> T | None:
    return next((piece for piece in pieces if fold(piece.name) == fold(name)), None)


def with_piece(pieces: Sequence[T], piece: T) -> tuple[T, ...]:
    if named(piece.name, pieces):
        return tuple(piece if fold(each.name) == fold(piece.name) else each for each in pieces)
    if len(pieces) >= MOST_PIECES:
        raise Illegal(f"The map holds at most {MOST_PIECES} of those. Remove one first.")
    return (*pieces, piece)


def without_piece(pieces: Sequence[T], name: str, what: str) -> tuple[T, ...]:
    gone = look_up(name, {piece.name: piece for piece in pieces}, "name", what)
    return tuple(piece for piece in pieces if piece is not gone)


def check_on_table(x: float, y: float, settings: Settings) -> None:
    width, depth = settings.map_width, settings.map_depth
    if not on_table(Shape(x, y), width, depth):
        problem = f'({x:g}, {y:g}) is off the table, which is {width:g}" by {depth:g}".'
        raise Invalid("x" if x > width else "y", problem, f"{depth / 2:g}")


def area_of(
    name: str, was: Area | None, sizes: dict[str, float | None], cover: str | None, kind: str | None
) -> Area:
    """`sizes` are x, y, width and depth. What is left out stays as it was, or follows its kind."""
    before = (
        {}
        if was is None
        else {
            "x": was.shape.x,
            "y": was.shape.y,
            "width": 2 * was.shape.half_width,
            "depth": 2 * was.shape.half_length,
        }
    )
    known = before | {option: value for option, value in sizes.items() if value is not None}
    if missing := [option for option in sizes if option not in known]:
        problem = f"New terrain needs {listed(missing)}, in inches."
        raise Invalid(missing[0], problem, "x:14 y:21 width:10 depth:6")
    going, save = (
        (was.going, was.cover) if was else (Going.DIFFICULT, _cover_of(name) or USUAL_COVER)
    )
    if kind and fold(kind) in map(fold, Going):
        going = Going(fold(kind))
    elif kind and _cover_of(kind):
        going, save = Going.DIFFICULT, _cover_of(kind)
    elif kind:
        raise Invalid(
            "kind", f"{quoted(kind)} is not {listed(Going, 'or')}, nor a terrain.", "ruins"
        )
    shape = Shape(known["x"], known["y"], 0, 0, known["width"] / 2, known["depth"] / 2)
    save = parse_save(cover) if cover else save
    return Area(name=was.name if was else valid_name(name), shape=shape, cover=save, going=going)


def _cover_of(name: str) -> int | None:
    saves = (read_save(word) for word in name.split() if stem(word) in map(stem, KINDS))
    return next((save[0] for save in saves if save), None)
