"""What a command or a press answers with. Plain data: `render` turns it into Discord's objects."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, TypeAlias

from bot.table.card import Card
from bot.table.state.documents import Seat
from bot.workers import Work

if TYPE_CHECKING:
    from cogs.ui.delivery.call import Call

Style: TypeAlias = Literal["primary", "secondary", "danger"]


@dataclass(frozen=True)
class Button:
    label: str
    custom_id: str
    style: Style = "secondary"
    aliases: tuple[str, ...] = ()
    """Other words for it in `/table answer`."""
    about: tuple[str, ...] = ()
    """The units it concerns, which tell it apart in `/table answer`."""
    seats: frozenset[Seat] = frozenset()
    """Whom it is meant for, if not everyone. Beside another player's buttons, it names them."""
    menu: str = ""
    """The placeholder of a menu in which it is an option, to keep the row of buttons short."""
    note: str = ""
    """Shown under it in a menu."""


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str


@dataclass(frozen=True)
class Choice:
    """One option of a picker."""

    value: str
    label: str = ""
    """Its value, unless this is given."""
    note: str = ""


@dataclass(frozen=True)
class Field:
    """One box or picker of a form. A script fills it by its key."""

    key: str
    label: str
    """At most 45 characters."""
    value: str = ""
    example: str = ""
    """Shown in the empty box; at most 100 characters."""
    long: bool = False
    required: bool = True
    choices: Sequence[Choice] = ()
    """They make it a picker. Past 25, which is all that Discord allows, it is a box again."""
    several: bool = False
    """More than one may be picked. Its value then has one on each line."""
    note: str = ""
    """Shown under the label; at most 100 characters."""
    draft: str | None = None
    """What the player had put there when the form was refused. It is shown in place of `value`."""

    @property
    def shown(self) -> str:
        return self.value if self.draft is None else self.draft


@dataclass(frozen=True)
class Form:
    title: str
    fields: Sequence[Field]
    """At most five."""
    custom_id: str = ""


@dataclass(frozen=True)
class Reply:
    card: Card
    private: bool = False
    buttons: Sequence[Button] = ()
    """Those that do not fit become a menu."""
    pings: frozenset[Seat] = frozenset()
    files: Sequence[File] = ()
    picture: Picture | None = None
    chart: Picture | None = None
    """A picture that belongs with the details."""
    whole: bool = False
    """The player has asked for everything, so it is never shortened."""
    whole_if_it_fits: bool = False
    """Its card's brief is shown only if the card itself is too tall."""
    about: str = ""
    """The key of the document that it asks about. When that changes, the card stops asking."""
    chosen: str = ""
    """What the card that was asking says from now on: "ann chose Declare duel"."""
    pressed: Literal["keep", "retire", "replace"] = "keep"
    """What becomes of the message whose button was pressed: nothing, its buttons go, or this
    reply takes its place."""
    refine: Callable[[Work], AsyncIterator["Reply"]] | None = None
    """Slow work, run after this reply is sent. The card, picture and files of each reply that it
    yields replace the message's. It must not touch the table."""
    is_final: bool = False
    """Of a refinement: the work is over, so the message's buttons go."""
    then: "Callable[[Call], Awaitable[None]] | None" = None
    """What follows once this reply is sent and the table is free: slow work, and another action."""

    def with_card(self, change: Callable[[Card], Card]) -> "Reply":
        """Change the card, and every refinement's."""
        original = self.refine
        if original is None:
            return replace(self, card=change(self.card))

        async def refine(work: Work) -> AsyncIterator[Reply]:
            async for version in original(work):
                yield replace(version, card=change(version.card))

        return replace(self, card=change(self.card), refine=refine)


Response: TypeAlias = Reply | Sequence[Reply] | Form
Answer: TypeAlias = Response | Awaitable[Response]


def replies(response: Reply | Sequence[Reply]) -> list[Reply]:
    return [response] if isinstance(response, Reply) else list(response)
