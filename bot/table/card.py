"""What Umpire says, as data. Cards are posted, kept in the log and exported.

A card's text is plain: nothing in it is ever read as markup, so a player's words need no care.
Emphasis is marked with Unicode noncharacters, which `names.clean` strips from all input.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Literal

from bot.rules.unit import Model

_BOLD, _CODE, _BLOCK, _PLAYER = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_SEAT = re.compile(f"{_PLAYER}([0-9]+){_PLAYER}")
_SPAN = re.compile(f"([{_BOLD}{_CODE}{_BLOCK}])(.*?)\\1", re.DOTALL)
_MARKS = dict.fromkeys(map(ord, _BOLD + _CODE + _BLOCK + _PLAYER))

Tone = Literal["plain", "waiting", "done", "refused"]
Names = Mapping[int, str]
"""Players' names by seat."""


def bold(text: object) -> str:
    return f"{_BOLD}{text}{_BOLD}"


def code(text: object) -> str:
    """Something to copy, such as a command."""
    return f"{_CODE}{text}{_CODE}"


def block(text: str) -> str:
    """Fixed-width lines. A phone shows about 30 characters of each."""
    return f"{_BLOCK}{text}{_BLOCK}"


def player(seat: int) -> str:
    """A player's name, filled in only when shown, since they may ask to be forgotten."""
    return f"{_PLAYER}{seat}{_PLAYER}"


def lines(*parts: str | Iterable[str]) -> str:
    """Lines and groups of lines, one under another, without the empty ones."""
    flat = (line for part in parts for line in ([part] if isinstance(part, str) else part))
    return "\n".join(line for line in flat if line)


class Section(Model):
    title: str
    text: str
    essential: bool = False
    """Stays in the message when the card is too long and the rest moves to a file."""


class Ask(Model):
    """A question, and whom it is put to."""

    seats: tuple[int, ...]
    prompt: str


class Card(Model):
    """Everything that there is to say. A phone shows its `brief`, with the rest behind a button."""

    title: str
    """The result, in a line. It is also the log's line for the action."""
    text: str = ""
    sections: tuple[Section, ...] = ()
    footer: str = ""
    tone: Tone = "plain"
    colour: int | None = None
    """As 0xRRGGBB, in place of its tone's."""
    detail: str = ""
    """A fuller account. If there is one, the whole card is also attached as a file."""
    line: str = ""
    """For the log, where the title alone would not say who did what to whom."""
    asks: tuple[Ask, ...] = ()
    """Shown above the card, until they are answered."""
    brief: "Card | None" = None
    """What fits one screen. Without one, a card that is too tall is shown a page at a time."""

    def in_short(self, title: str, *text: str | Iterable[str]) -> "Card":
        """The card with a brief: a title, and lines or groups of lines."""
        return self.but(brief=Card(title=title, text=lines(*text)))

    def throughout(self, change: Callable[["Card"], "Card"]) -> "Card":
        """Change the card and its brief alike."""
        return change(self).but(brief=self.brief and change(self.brief))

    def asking(self, seats: Iterable[int], prompt: str) -> "Card":
        return self.but(asks=(*self.asks, Ask(seats=tuple(sorted(seats)), prompt=prompt)))

    def in_full(self) -> "Card":
        """For the record: no brief, and its questions as a last section."""
        asked = (f"{bold(player(seat))}: {ask.prompt}" for ask in self.asks for seat in ask.seats)
        return self.plus("Next", lines(asked), essential=True).but(asks=(), brief=None)

    def plus(self, title: str, text: str, *, essential: bool = False) -> "Card":
        """The card with one more section, unless that is empty."""
        section = Section(title=title, text=text, essential=essential)
        return self.but(sections=(*self.sections, section)) if text else self

    def footnote(self, text: str) -> "Card":
        # A full stop keeps notes apart where a client runs the footer's lines together.
        earlier = self.footer.removesuffix(".") + "." if self.footer and text else self.footer
        return self.but(footer=lines(earlier, text))


class Details(Model):
    """What is stored for a Details button."""

    card: Card
    alt: str = ""
    """Of its chart."""


def to_copy(card: Card) -> list[str]:
    """Whatever it marks as `code`."""
    texts = (card.text, *(section.text for section in card.sections))
    return [inner for text in texts for mark, inner in _SPAN.findall(text) if mark == _CODE]


def named(text: str, names: Names) -> str:
    return _SEAT.sub(lambda seat: names.get(int(seat[1]), "a player"), text)


def with_places(text: str, names: Names) -> tuple[str, list[tuple[int, int]]]:
    """As `plain`; and where in it each player's name begins, with their seat."""
    written, *rest = _SEAT.split(text)
    written, places = written.translate(_MARKS), []
    for seat, after in zip(map(int, rest[::2]), rest[1::2], strict=True):
        places.append((len(written), seat))
        written += names.get(seat, "a player") + after.translate(_MARKS)
    return written, places


def plain(text: str, names: Names) -> str:
    """For places that show text as it is: buttons, footers, pictures and files."""
    return named(text, names).translate(_MARKS)


def unmarked(text: str) -> str:
    """Without emphasis, for a title. Players' names are still filled in only when it is shown."""
    return _SPAN.sub(r"\2", text)


def markdown(text: str, names: Names) -> str:
    """The one place where text is escaped."""
    pieces = _SPAN.split(named(text, names))
    written = [_escape(pieces[0])]
    for mark, inner, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        written += [_STYLES[mark](inner.translate(_MARKS)), _escape(after)]
    return "".join(written)


# Inline marks; `[text](link)`; `<@mention>`, `<t:time>` and HTML; the colon of a bare link.
_INLINE = re.compile(r"[\\*_~`|]|\](?=\()|<(?=[^\s0-9=])|:(?=//)")
_LINE_START = re.compile(r"^( *[0-9]*)(\.(?= )|(?<![0-9])(?:[#>]|[-+](?=[ #])))", re.MULTILINE)
_EVERYONE = re.compile(r"@(?=everyone|here)")


def _escape(text: str) -> str:
    inline = _INLINE.sub(r"\\\g<0>", text.translate(_MARKS))
    return _EVERYONE.sub("@\u200b", _LINE_START.sub(r"\1\\\2", inline))


def _bold(text: str) -> str:
    return f"**{_escape(text.strip())}**" if text.strip() else ""


def _unticked(text: str) -> str:
    return text.replace("`", "ˋ")  # Nothing can escape a backtick inside code.


_STYLES: Mapping[str, Callable[[str], str]] = {
    _BOLD: _bold,
    _CODE: lambda text: f"`{_unticked(text)}`",
    _BLOCK: lambda text: f"```\n{_unticked(text)}\n```",
}


def as_text(card: Card, names: Names) -> str:
    """The whole card, for a text file."""
    return plain(as_marked_text(card), names)


def as_marked_text(card: Card) -> str:
    """The running hash covers this text, so its layout is a released format."""
    card = card.in_full()
    sections = (f"{section.title}\n{section.text}" for section in card.sections)
    parts = (card.title, card.text, *sections, card.detail, card.footer)
    return "\n\n".join(part for part in parts if part) + "\n"
