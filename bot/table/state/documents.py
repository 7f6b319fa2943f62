"""What is stored for a table. Every field's name is a released format.

Players appear everywhere by seat, a number that means nothing outside the table. Only `Player`
knows who sits there, so forgetting someone is one small change.
"""

from datetime import datetime
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import (
    Field,
    JsonValue,
    SerializeAsAny,
    SkipValidation,
    TypeAdapter,
    ValidationInfo,
    field_validator,
)

from bot.rules.procedure import Option
from bot.rules.unit import Model, Unit
from bot.table.card import Card, Names

Seat: TypeAlias = int


class Versioned(Model):
    version: Literal[1] = 1


class Player(Model):
    user_id: int | None
    """None once forgotten."""
    name: str
    referee: bool = False
    remind_hours: int = 0
    seated: bool = False
    """A player. Anyone else who is stored has only visited, by rolling a die, say."""
    on_trial: int | None = None
    """The fight that seated them, while it is all that they have here."""
    put_out: bool = False
    accepts: tuple[Seat, ...] = ()
    """The named referees who have power over them."""
    unseen: tuple[str, ...] = ()
    """The keys of the settings that others have changed since they last agreed to a fight."""


class Period(Model):
    """The rolls drawn from one seed."""

    first_roll: int
    seed: str = Field(repr=False)
    published: bool = False
    """Whether its commitment has been posted."""
    private_rollers: tuple[Seat, ...] = ()


class Header(Versioned):
    """What no undo restores."""

    players: dict[Seat, Player] = Field(default_factory=dict)
    periods: tuple[Period, ...]
    """The last is live and secret. The others have been revealed."""
    counters: dict[str, int] = Field(default_factory=dict)
    luck: dict[Seat, dict[int, tuple[int, int]]] = Field(default_factory=dict)
    """By player and size of die: how many were rolled, and their sum."""
    last_result: int | None = None
    """A log entry's number."""
    lettered: tuple[int, ...] = ()
    """The ids of the units that have a letter on the map, from A on."""
    colours: dict[str, int] = Field(default_factory=dict)
    """On the map, by side."""
    has_seats: bool = False
    """False as 0.1.0 stored it, which did not tell players from visitors."""
    chains: dict[Seat, str] = Field(default_factory=dict)
    """The running hash of the table's log (under 0), and of each player's private one."""

    @property
    def names(self) -> Names:
        return {seat: player.name for seat, player in self.players.items()}


class Origin(Model):
    """The added library that a unit was copied from."""

    library: str
    name: str
    """The unit's own, in its file."""
    mark: str
    """Tells whether the library's unit is still the one that was copied."""
    picks: dict[str, int] = Field(default_factory=dict)
    """What its owner has chosen of its options."""


class Holding(Versioned):
    """A unit on the roster."""

    kind: Literal["unit"] = "unit"
    game: str
    owner: Seat
    hidden: bool = False
    unit: SerializeAsAny[Unit]
    added_by: Seat | None = None
    """Whose share of the table's limits it takes, if not its owner's."""
    last_seen: JsonValue = None
    """The unit as everyone knew it, if it has been hidden since."""
    last_owner: Seat | None = None
    """Whose it was then."""
    origin: Origin | None = None

    @field_validator("unit", mode="before")
    @classmethod
    def _as_its_game_reads_it(cls, unit: Any, info: ValidationInfo) -> Any:
        games = info.context
        return games[info.data["game"]].unit.validate_python(unit) if games else unit

    @property
    def key(self) -> str:
        return unit_key(self.unit.id)


def unit_key(unit_id: int) -> str:
    return f"unit:{unit_id}"


class Roll(Model):
    name: str
    seat: Seat
    unit: str = ""
    sides: int
    faces: tuple[int, ...]
    number: int | None = None
    """None for typed dice."""
    committed: bool = True
    """Whether the seed's commitment had been posted before it was drawn."""


class Invocation(Model):
    """A slash command as it was typed, so that it can be corrected and run again."""

    name: str
    options: dict[str, str]
    author: Seat


class Party(Model):
    """A unit in a procedure."""

    name: str
    owner: Seat


class Wait(Model):
    since: datetime
    """When the player was asked, or last reminded."""
    reminders: int = 0


class Asked(Model):
    """An open question, with enough of it to take a press without a replay."""

    group: str
    """Shared by the same question put to different units."""
    unit: int
    seat: Seat
    options: tuple[Option, ...]

    @property
    def key(self) -> str:
        return f"{self.group}@{self.unit}"


class Move(Model):
    """One of an open procedure's buttons, for `/table answer`."""

    label: str
    custom_id: str
    aliases: tuple[str, ...] = ()
    about: tuple[str, ...] = ()
    seats: tuple[Seat, ...] = ()


class OpenProcedure(Versioned):
    kind: Literal["procedure"] = "procedure"
    id: int
    revision: int
    """Changes whenever buttons already posted should stop working."""
    procedure: str
    title: str
    situation: JsonValue
    parties: dict[int, Party]
    starter: Seat
    invocation: Invocation | None = None
    agreed: tuple[Seat, ...]
    onlookers: tuple[Seat, ...] = ()
    """Owners whose units are not at stake, and who are never asked to confirm."""
    partners: tuple[tuple[Seat, ...], ...] = ()
    """In each, one player's press confirms for the rest."""
    answers: dict[str, str] = Field(default_factory=dict)
    by_order: tuple[str, ...] = ()
    """The keys of the answers that standing orders gave."""
    rolls: dict[str, Roll] = Field(default_factory=dict)
    asks_for_dice: bool = False
    typed: dict[Seat, tuple[tuple[int, ...], ...]] = Field(default_factory=dict)
    """Dice typed ahead and not yet used."""
    typed_for: dict[Seat, tuple[str, ...]] = Field(default_factory=dict)
    """What each roll was labelled as, used or not: the last is of the last in `typed`."""
    typed_asides: tuple[str, ...] = ()
    """What came with typed dice and plays no part, such as a dust die."""
    waits: dict[Seat, Wait] = Field(default_factory=dict)
    unseen: dict[Seat, tuple[str, ...]] = Field(default_factory=dict)
    """The keys of changed settings that each player must see, and press, before any die."""
    under: dict[str, str] = Field(default_factory=dict)
    """By key, the values that those had when it began."""
    asked: tuple[Asked, ...] = ()
    moves: tuple[Move, ...] = ()
    """Like `asked`, it is what a replay would give. 0.1.0 stored neither."""

    @property
    def key(self) -> str:
        return f"procedure:{self.id}"

    @property
    def seats(self) -> set[Seat]:
        """Everyone with a stake in it."""
        return {self.starter, *(party.owner for party in self.parties.values())}

    def owner(self, unit_id: int) -> Seat:
        """Who answers and rolls for a unit. Whatever is not a party is the starter's."""
        return self.parties[unit_id].owner if unit_id in self.parties else self.starter

    def answer_of(self, unit_id: int, question_key: str) -> str | None:
        """What a unit answered when first asked, even while others' answers are awaited."""
        return self.answers.get(f"{question_key}#1@{unit_id}")


class Setting(Versioned):
    kind: Literal["setting"] = "setting"
    scope: str
    """A game's key, or "table"."""
    field: str
    value: JsonValue

    @property
    def key(self) -> str:
        return f"setting:{self.scope}.{self.field}"


class Initiative(Model):
    """A side has won the right to a player turn."""

    turn: int
    side: str


class Clock(Versioned):
    kind: Literal["clock"] = "clock"
    turn: int = 1
    """Counts player turns."""
    phase: int = 1
    side: str | None = None
    initiative: Initiative | None = None
    """The last that was contested."""

    @property
    def key(self) -> str:
        return "clock"


class GameState(Versioned):
    """What a game remembers besides its units, such as the terrain. Only that game can read it."""

    kind: Literal["game"] = "game"
    game: str
    state: JsonValue = None
    is_under_way: bool = False

    @property
    def key(self) -> str:
        return f"game:{self.game}"


class Orders(Versioned):
    """One player's standing orders: for each unit id (0 for all), the order on each topic."""

    kind: Literal["orders"] = "orders"
    seat: Seat
    given: dict[int, dict[str, str]] = Field(default_factory=dict)

    @property
    def key(self) -> str:
        return f"orders:{self.seat}"


class Offer(Versioned):
    """Something that happens once, on a press: a confirmation, a consent, a draft to start."""

    kind: Literal["offer"] = "offer"
    id: int
    action: str
    text: str
    detail: str = ""
    """What exactly is asked."""
    choices: dict[str, str]
    """Labels by value."""
    payload: JsonValue
    by: Seat
    to: tuple[Seat, ...]
    unanimous: bool = False
    """Whether everyone in `to` must press, or any one of them will do."""
    dice_of: tuple[Seat, ...] = ()
    """Those whose dice are at stake. None of them may press for another, even as a referee."""
    private: bool = False
    about: str = ""
    """The key of a document, such as a fight, without which it lapses."""

    @property
    def key(self) -> str:
        return f"offer:{self.id}"


Document: TypeAlias = Holding | OpenProcedure | Setting | Clock | GameState | Orders | Offer
DOCUMENT: TypeAdapter[Document] = TypeAdapter(Annotated[Document, Field(discriminator="kind")])


class Audience(Model):
    seats: tuple[Seat, ...]
    referees: bool = False


class Reversal(Model):
    """What an undo or a redo did."""

    kind: Literal["undo", "redo"]
    asked_by: Seat
    orders: tuple[int, ...]
    """Of the entries concerned."""
    numbers: tuple[int, ...]
    """Of those among them that are in the table's own log."""
    replaced: dict[str, SkipValidation[JsonValue]]
    """The documents that it changed, as they were."""


class Entry(Versioned):
    """One action in the log."""

    number: int
    private_to: Seat | None = None
    """Whose private log it is in, and numbered in. None is the table's own."""
    after: int = 0
    """In a private log: how long the table's was when it was written."""
    action: int = 0
    """Orders the entries of all the logs. Those of one action share it. Never shown."""
    at: datetime
    interaction_id: int
    actor: Seat
    acting_for: tuple[Seat, ...] = ()
    """Whom a referee stood in for."""
    audience: Audience | None = None
    """None is everyone."""
    cards: tuple[Card, ...]
    rolls: tuple[Roll, ...] = ()
    before: dict[str, SkipValidation[JsonValue]] = Field(default_factory=dict)
    """The documents it changed, as they were (None if new). Empty if it cannot be undone."""
    touched: tuple[str, ...] = ()
    """Those documents, and the units of any procedure among them."""
    stakes: tuple[Seat, ...] = ()
    """The players of those procedures."""
    by_order: tuple[Seat, ...] = ()
    """Those whose standing orders answered, which counts as their having acted."""
    ended_for: tuple[Seat, ...] = ()
    """Those whose turn or phase another player ended."""
    line: str = ""
    """What happened, for a page of the log."""
    undone_by: int | None = None
    reversal: Reversal | None = None
    chain: str = ""
    """The running hash of its log, up to it. 0.1.0 kept none."""

    @property
    def order(self) -> int:
        return self.action or self.number

    @property
    def is_step(self) -> bool:
        """Whether it can be undone."""
        return bool(self.before or (self.rolls and self.stakes))
