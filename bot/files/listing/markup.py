"""A cell's HTML, which is data: a red CS# is bold, and a gun with no AP is overlined."""

import html
import re
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.files.spreadsheets.cells import Dated
from bot.rules.cells import plain_minus
from bot.rules.names import clean


class Style(Enum):
    BOLD = auto()
    ITALIC = auto()
    OVERLINE = auto()
    UNDERLINE = auto()


_STYLES = {
    Style.BOLD: re.compile(r"<(?:b|strong)>", re.IGNORECASE),
    Style.ITALIC: re.compile(r"<(?:i|em)>", re.IGNORECASE),
    Style.OVERLINE: re.compile(r"text-decoration: ?overline", re.IGNORECASE),
    Style.UNDERLINE: re.compile(r"<u>|text-decoration: ?underline", re.IGNORECASE),
}
_SPAN = r"""t?span style=["']*text-decoration: ?(?:{});?["']*"""
_TAG = re.compile(
    rf"<(?:/?(?:[bius]|em|strong|strike|sub|t?span)|{_SPAN.format('overline|underline')})>", re.I
)
_STRUCK = re.compile(rf"<(?:s|strike|{_SPAN.format('line-through')})>", re.IGNORECASE)
_SUPERSCRIPT = re.compile(r"(?:<sup>)+([^<>]*)(?:</sup>)+|([⁰¹²³⁴-⁹⁺]+)", re.IGNORECASE)
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺", "0123456789+")
_FOOTNOTE = re.compile(r"†(?:\^\{[0-9]\})?")
# A spreadsheet saves `-F` as `=-F`, and a column of numbers with gaps in it as `8.0`.
_RESAVED = re.compile(r"^=(?=[-+])|(?:(?<=^[0-9])|(?<=^[-+0-9][0-9])|(?<=^[0-9]{3}))\.0+$")


class Cell(NamedTuple):
    text: str = ""
    """Without tags or footnotes. A superscript is `^{4+}`, and a dash alone is nothing."""
    styles: frozenset[Style] = frozenset()
    footnoted: bool = False
    is_date: bool = False
    """A spreadsheet has made it one."""

    @property
    def shown(self) -> str:
        return re.sub(r"\^\{([^{}]*)\}", r"^\1", self.text)


def read_cell(marked: str) -> Cell:
    text = _TAG.sub("", _STRUCK.sub("not ", as_written(marked)))
    text = _SUPERSCRIPT.sub(_superscript, text)
    text, footnotes = _FOOTNOTE.subn("", html.unescape(text))
    text = _RESAVED.sub("", plain_minus(clean(text)).replace("✽", "*"))
    styles = frozenset(style for style, tag in _STYLES.items() if tag.search(marked))
    return Cell("" if text == "-" else text, styles, bool(footnotes), isinstance(marked, Dated))


def as_written(text: str) -> str:
    """Excel opens UTF-8 that has no mark as Windows-1252, and saves what it showed."""
    # A dagger's last byte is a no-break space, which is stripped from the end of a cell.
    whole = f"{text}\xa0" if text.endswith("â€") else text
    with suppress(UnicodeError):
        return whole.encode("cp1252").decode()
    return text


def _superscript(match: re.Match[str]) -> str:
    raised = (match[1] or match[2] or "").translate(_LOWERED).strip()
    return f"^{{{raised}}}" if raised else ""
