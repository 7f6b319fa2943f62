"""A procedure is a plain function that gets everything uncertain from one argument, a `Play`.

The same function referees, waits and gives the odds, depending on the `Play` it is handed. While
it waits, only its situation and its rolls and answers are stored; each answer runs it again from
the top. So it must be deterministic, and its roll names, step names, question keys and option
values are a stored format: changing one makes open procedures diverge.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, TypeVarTuple

from bot.rules.dice import Faces
from bot.rules.unit import Model, Unit

Args = TypeVarTuple("Args")
R = TypeVar("R")
SituationT = TypeVar("SituationT", bound=Model)
OutcomeT = TypeVar("OutcomeT")


@dataclass(frozen=True)
class Option:
    """One answer to a question, shown as a button."""

    value: str
    label: str
    together: bool = False
    """One button serves every open question with this key, and answers all of the presser's."""
    final: bool = False
    """It cannot be taken back, and is not the way that play usually goes on: its button is red."""
    aside: bool = False
    """While other questions are open too, it is in the card's menu, to keep the row short."""
    menu: str = ""
    """The placeholder of a picker in which it stands, with its like, in place of a button."""


@dataclass(frozen=True)
class FreeText:
    """An answer that is typed, not chosen."""

    label: str
    """On the button that opens the form."""
    example: str
    check: Callable[[str], object]
    """Raises `Invalid` for text that will not do."""


@dataclass(frozen=True)
class Question:
    """A choice that belongs to a unit's owner."""

    key: str
    unit: int
    prompt: str
    options: tuple[Option, ...]
    default: str
    """The answer that odds assume."""
    orders: Mapping[str, str] = field(default_factory=dict)
    """What each standing order, by name, answers here. An order that is absent leaves it open."""
    free_text: FreeText | None = None
    silent: bool = False
    """Never put to the player: without a standing order, the default stands."""

    def answer_by(self, orders: Sequence[str]) -> str | None:
        """What the first of those standing orders to bear on it answers."""
        return next((self.orders[name] for name in orders if name in self.orders), None)


class Play(ABC):
    """Dice, answers and notes. `by` is the id of the unit whose owner makes a roll."""

    notes: Sequence[object] = ()
    """Those made so far. Odds keep none."""

    @abstractmethod
    def roll(self, name: str, count: int, sides: int = 6, *, by: int, label: str = "") -> Faces:
        """Roll dice. No dice is no roll.

        The name, such as "To Hit", is a stored key, so it never changes. Players see the `label`,
        or the name where there is none.
        """

    def roll_total(
        self, name: str, count: int, sides: int = 6, *, by: int, label: str = ""
    ) -> Faces:
        """Roll dice of which the rule reads only the sum, so that odds need try each sum once."""
        return self.roll(name, count, sides, by=by, label=label)

    def roll_pair(self, name: str, *, by: int) -> Faces:
        """Roll two dice of which the rule reads only the sum, and which is the lower if either."""
        return self.roll(name, 2, by=by)

    def successes(
        self, name: str, count: int, need: int, sides: int = 6, *, by: int, label: str = ""
    ) -> int:
        """Roll dice and count those that show `need` or more."""
        return sum(face >= need for face in self.roll(name, count, sides, by=by, label=label))

    @abstractmethod
    def ask_all(self, *questions: Question) -> tuple[str, ...]:
        """Put questions that do not depend on each other, and return their answers in order."""

    def ask(self, question: Question) -> str:
        return self.ask_all(question)[0]

    def agree(self, *questions: Question) -> tuple[str, ...]:
        """Put the last questions before the dice.

        An owner who has none of them, and has not yet agreed to the situation, is asked to confirm
        it at the same time. Without this call that happens anyway, at the first roll or the end.
        """
        return self.ask_all(*questions)

    def step(self, name: str, rule: Callable[["Play", *Args], R], *args: *Args) -> R:
        """Call `rule(play, *args)`.

        Odds work a step out once for each set of arguments and merge equal results, so both must
        be hashable, and a step should return only what later rules read.
        """
        return rule(self, *args)

    def aside(self, name: str, rule: Callable[["Play", *Args], R], *args: *Args, otherwise: R) -> R:
        """A rare step that would multiply the paths. Odds take `otherwise`, and must say so."""
        return self.step(name, rule, *args)

    def note(self, note: object) -> None:  # noqa: B027 - odds have no use for notes
        """Record something for the card or the roster: typed data, never markup."""


@dataclass(frozen=True)
class Passage:
    """Where a procedure leaves a game that it has moved on."""

    state: Model
    """What the game remembers besides its units."""
    is_under_way: bool
    """Whether the table now plays by that game's phases."""
    turn: int
    phase: int
    side: str


@dataclass(frozen=True)
class Procedure(Generic[SituationT, OutcomeT]):
    """A procedure as the table runs it."""

    key: str
    """Stored with each open one, such as "duel.duel"."""
    title: str
    """What players call one, such as "Gun Duel"."""
    situation: type[SituationT]
    """Holds copies of the units, and the settings in force."""
    run: Callable[[SituationT, Play], OutcomeT]
    changes: Callable[[SituationT, OutcomeT, Sequence[object]], Iterable[Unit]]
    """The units as the outcome and the notes leave them. The roster changes once, at the end."""
    typed_dice: bool = False
    """Whether it has few enough rolls for players to type them."""
    largest_die: int = 6
    """Dice typed ahead may show no more than this."""
    stowaways: (
        Callable[[SituationT, OutcomeT, Sequence[object], Sequence[Any], Play], Iterable[Unit]]
        | None
    ) = None
    """Given the hidden units that its units carry, those that the outcome reveals, as it leaves
    them. It runs once, at the end, so nothing about them is stored or shown before."""
    passage: Callable[[SituationT, OutcomeT], Passage | None] = lambda situation, outcome: None


def of_kind(notes: Iterable[object], kind: type[R]) -> list[R]:
    return [note for note in notes if isinstance(note, kind)]


def noted(notes: Iterable[object], kind: type[R]) -> R | None:
    """The first of that kind."""
    return next((note for note in notes if isinstance(note, kind)), None)
