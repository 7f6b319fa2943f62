"""How a game looks. The roster and table cogs show any game through this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, cast

from bot.rules.game import Game, UnitT
from bot.table.card import Card
from bot.table.procedures import AnyProgress
from bot.table.table import Table
from bot.table.turns import Upkeep
from cogs.ui.reply import Field, Reply


class Example(NamedTuple):
    """A first fight, between library units, which `/help` starts on a press."""

    label: str
    command: str


class Part(NamedTuple):
    """A picker for one thing that a text option says, which leaves the rest of it alone."""

    key: str
    option: str
    choices: Sequence[str]
    read: Callable[[str], str]
    write: Callable[[str, str], str]
    """Takes the option's text and the choice, and gives its new text."""


class Corrections(NamedTuple):
    """The forms that correct a disputed command. They name options and parts."""

    likeliest: Sequence[str] = ()
    """Up to four."""
    groups: Mapping[str, Sequence[str]] = {}
    """Up to five in each."""
    parts: Sequence[Part] = ()


class ProcedureView(ABC):
    @abstractmethod
    def progress(self, table: Table, progress: AnyProgress) -> Reply:
        """A procedure so far, or its result. Who acts next, and their buttons, are added to it."""

    def stowaways(self, table: Table, progress: AnyProgress) -> tuple[list[str], list[str]]:
        """The fate of each hidden unit that a result has revealed, and then the dice for it."""
        return [], []


class Timekeeper(ABC):
    """For a game that ends its own phases, because that takes its whole table into account."""

    @abstractmethod
    def keeps_time(self, table: Table) -> bool:
        """Whether it does so now. If not, the table does the game's chores as for any other."""

    @abstractmethod
    def foretell(self, table: Table, upkeep: Upkeep) -> list[str]:
        """What an ending will bring."""

    @abstractmethod
    def move_on(self, table: Table, upkeep: Upkeep) -> Reply:
        """Do it, and set the clock."""


class GameView(ProcedureView, Generic[UnitT]):
    game: Game[UnitT, Any]
    help: Card
    """`/help` on this game: a few lines, and commands to copy."""
    more_help: Sequence[tuple[str, Card]] = ()
    """Its other guides, each with its topic."""
    timekeeper: Timekeeper | None = None
    example: Example | None = None
    corrections: Mapping[str, Corrections] = {}
    """By command. Without one, the forms follow the command's own order."""
    form: Sequence[Field]
    """`/roster new`: up to four boxes, after the name."""

    @abstractmethod
    def read_form(self, name: str, fields: Mapping[str, str]) -> UnitT: ...

    @abstractmethod
    def unit_card(self, table: Table, unit: UnitT) -> Card:
        """Every stat and state. Its owner and side are added to it."""

    @abstractmethod
    def unit_line(self, table: Table, unit: UnitT) -> str:
        """What follows its name in a list: what it is, then its damage and state."""

    def stowaways(self, table: Table, progress: AnyProgress) -> tuple[list[str], list[str]]:
        units = cast(Sequence[UnitT], progress.stowaways.units)
        return [f"{unit.name}: {self.unit_line(table, unit)}" for unit in units], []

    def as_imported(self, table: Table, unit: UnitT, name: str) -> str:
        """Under that name, with enough to show whether a file was read rightly."""
        return f"{name}: {self.unit_line(table, unit)}"

    def weapon_profiles(self, unit: UnitT) -> list[str]:
        """Those that an import should list, once for all its units."""
        return []


PROCEDURE_VIEWS: dict[str, ProcedureView] = {}
GAME_VIEWS: dict[str, GameView[Any]] = {}


def register(view: GameView[Any]) -> None:
    GAME_VIEWS[view.game.key] = view
    PROCEDURE_VIEWS.update({procedure.key: view for procedure in view.game.procedures})
