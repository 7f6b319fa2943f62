"""A sheet to draw on. It is opaque, so a picture looks the same on dark and light themes."""

import math
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.rules.firefight.board.geometry import Point

WIDTH = 800
"""A phone shows it at well under half this, so text is never smaller than `SMALL`."""
SMALL, LARGE = 26, 34
_OVERSAMPLING = 2

PAPER, WHITE, RULE, GREY, INK = "#f6f3ea", "#ffffff", "#d9d4c5", "#77736a", "#1b1b1b"
NAVY, AMBER, RED = "#1f3f73", "#f2b84b", "#b3261e"
MOSS, GREEN, ROSE = "#d5e3bf", "#3d6b2f", "#f0cfc4"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * _OVERSAMPLING)


def drawable(name: str, otherwise: str, longest: int = 24) -> str:
    """Pillow's own font has only ASCII. The card beside the picture has the name in full."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    if not bare.isascii():
        return otherwise
    return bare if len(bare) <= longest else f"{bare[: longest - 2].rstrip()}.."


def text_width(text: str, size: int = SMALL) -> float:
    return _font(size).getlength(text) / _OVERSAMPLING


@lru_cache(maxsize=512)
def _lettering(text: str, size: int, anchor: str) -> tuple[Image.Image, int, int]:
    """A stencil of some text, and where its corner lies from the anchor. Most of it recurs."""
    font = _font(size)
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor, stroke_width=1))
    stencil = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(stencil).text((-left, -top), text, 255, font, anchor, stroke_width=1)
    return stencil, left, top


class Canvas:
    def __init__(self, height: float) -> None:
        size = WIDTH * _OVERSAMPLING, round(height) * _OVERSAMPLING
        self._image = Image.new("RGB", size, PAPER)
        self._draw = ImageDraw.Draw(self._image)

    def _fine(self, points: Sequence[Point]) -> list[Point]:
        return [(x * _OVERSAMPLING, y * _OVERSAMPLING) for x, y in points]

    def text(
        self, at: Point, text: str, size: int = SMALL, fill: str = INK, anchor: str = "mm"
    ) -> None:
        ((x, y),) = self._fine([at])
        stencil, left, top = _lettering(text, size, anchor)
        self._draw.bitmap((round(x) + left, round(y) + top), stencil, fill)

    def line(self, points: Sequence[Point], fill: str = INK, width: float = 2) -> None:
        self._draw.line(self._fine(points), fill, round(width * _OVERSAMPLING))

    def polygon(
        self, points: Sequence[Point], fill: str | None, outline: str | None = None
    ) -> None:
        if fill:
            self._draw.polygon(self._fine(points), fill)
        if outline:
            self._draw.line(self._fine([*points, *points[:2]]), outline, 2 * _OVERSAMPLING, "curve")

    def box(
        self, corner: Point, opposite: Point, fill: str | None, outline: str | None = None
    ) -> None:
        (left, top), (right, bottom) = corner, opposite
        if fill:  # Far quicker than filling a polygon.
            (x0, y0), (x1, y1) = self._fine([corner, opposite])
            self._image.paste(fill, (int(x0), int(y0), int(x1) + 1, int(y1) + 1))
        self.polygon([corner, (right, top), opposite, (left, bottom)], None, outline)

    def circle(self, centre: Point, radius: float, fill: str | None, outline: str | None) -> None:
        x, y = centre
        bounds = self._fine([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.ellipse(bounds, fill, outline, 2 * _OVERSAMPLING)

    def cross(self, centre: Point, reach: float, fill: str = RED) -> None:
        x, y = centre
        for slope in (reach, -reach):
            self.line(
                [(x - reach, y - slope), (x + reach, y + slope)], fill, min(max(reach / 3, 2), 6)
            )

    def pointer(self, tip: Point, angle: float, size: float, fill: str) -> None:
        """A triangle whose tip points along `angle`, in radians on the sheet."""
        wings = [
            (tip[0] - size * math.cos(angle + turn), tip[1] - size * math.sin(angle + turn))
            for turn in (0.55, -0.55)
        ]
        self.polygon([tip, *wings], fill)

    def arrow(self, start: Point, end: Point, fill: str, gaps: int = 0) -> None:
        """With `gaps`, it is dashed."""
        length = math.dist(start, end)
        angle = math.atan2(end[1] - start[1], end[0] - start[0])

        def along(distance: float) -> Point:
            return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)

        for dash in range(0, int(length - 16), 20):
            self.line([along(dash), along(min(dash + 20 - gaps, length - 16))], fill, 4)
        self.pointer(end, angle, 22, fill)

    def png(self) -> bytes:
        file = BytesIO()
        # A few inks and their blends fit a palette, which is far quicker to compress than RGB.
        smooth = self._image.reduce(_OVERSAMPLING)
        smooth.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=1)
        return file.getvalue()
