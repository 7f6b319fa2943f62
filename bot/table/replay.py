"""The `Play` that referees: it replays what is recorded, then rolls and asks for what is not."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple

from bot.rules.dice import Faces, TypedFaces
from bot.rules.errors import Invalid, Refusal
from bot.rules.game import WAIVE
from bot.rules.names import counted
from bot.rules.procedure import FreeText, Option, Play, Question
from bot.rules.typed_dice import ANY_ROLL, parse_typed, serves
from bot.table.dice.cup import Cup
from bot.table.orders import BOT_ROLLS, StandingOrders
from bot.table.state.documents import Asked, OpenProcedure, Roll, Seat

Args = TypeVarTuple("Args")
R = TypeVar("R")

ANYONE: Seat = 0
"""Dice typed under this seat serve every unit."""
CONFIRM = "confirm"
MOST_ASIDES = 8


@dataclass(frozen=True)
class Pending:
    """An open question, and the player who must answer it."""

    group: str
    """Shared by the same question put to different units."""
    question: Question
    seat: Seat
    sides: int = 0
    """Of the dice wanted, if the answer is to be typed dice."""

    @property
    def key(self) -> str:
        return f"{self.group}@{self.question.unit}"

    @property
    def stored(self) -> Asked:
        question = self.question
        return Asked(group=self.group, unit=question.unit, seat=self.seat, options=question.options)


class Waiting(Exception):
    """The run has stopped at questions."""

    def __init__(self, pending: Sequence[Pending]) -> None:
        self.pending = tuple(pending)


class Diverged(Refusal):
    """An upgrade has changed the rules under an open procedure."""

    def __init__(self, record: OpenProcedure) -> None:
        super().__init__(
            f"{record.title} {record.id} began under an earlier version of Umpire and cannot be "
            "continued. Its dice stay in the log. Any of its players may end it with "
            "/table cancel, without consent, and start it again."
        )


class Replay(Play):
    """One run. Afterwards `record` holds everything that the next must replay.

    Without a cup it only looks: it rolls nothing and obeys no new standing order.
    """

    def __init__(
        self, record: OpenProcedure, orders: StandingOrders, cup: Cup | None, *, just_typed: bool
    ) -> None:
        self.record = record
        self.notes: list[object] = []
        self.rolls: list[Roll] = []
        self.by_order: list[tuple[Question, str]] = []
        self._orders = orders
        self._cup = cup
        self._just_typed = just_typed
        self._scope = ""
        self._seen: Counter[tuple[str, int]] = Counter()
        self._unread = {*record.answers, *record.rolls}

    def note(self, note: object) -> None:
        self.notes.append(note)

    def step(self, name: str, rule: Callable[[Play, *Args], R], *args: *Args) -> R:
        outer, self._scope = self._scope, f"{self._scope}{name}/"
        try:
            return rule(self, *args)
        finally:
            self._scope = outer

    def check_all_read(self) -> None:
        if self._unread:
            raise Diverged(self.record)

    def _group(self, name: str, unit_id: int) -> str:
        """A key that stays the same from one run to the next."""
        path = self._scope + name
        self._seen[path, unit_id] += 1
        return f"{path}#{self._seen[path, unit_id]}"

    # Questions

    def ask_all(self, *questions: Question) -> tuple[str, ...]:
        return self._ask(questions, confirming=False)

    def agree(self, *questions: Question) -> tuple[str, ...]:
        return self._ask(questions, confirming=True)

    def _ask(self, questions: Sequence[Question], *, confirming: bool) -> tuple[str, ...]:
        asked = [
            Pending(self._group(q.key, q.unit), q, self.record.owner(q.unit)) for q in questions
        ]
        waiting = [pending for pending in asked if not self._is_answered(pending)]
        if confirming:
            waiting += self._confirmations(besides={pending.seat for pending in waiting})
        if waiting:
            raise Waiting(waiting)
        return tuple(self.record.answers[pending.key] for pending in asked)

    def _is_answered(self, pending: Pending) -> bool:
        question, key = pending.question, pending.key
        if key not in self.record.answers and not self._answer_unasked(pending):
            return False
        self._unread.discard(key)
        answer = self.record.answers[key]
        known = {question.default, *question.orders.values(), *(o.value for o in question.options)}
        if answer not in known and not question.free_text:
            raise Diverged(self.record)
        if key in self.record.by_order:
            self.by_order.append((question, answer))
        return True

    def _answer_unasked(self, pending: Pending) -> bool:
        """Record a standing order's answer, or a silent question's default."""
        question, record = pending.question, self.record
        orders = self._orders.in_force(pending.seat, question.unit) if self._cup else []
        answer = question.answer_by(orders)
        if answer is not None:
            record = record.but(by_order=(*record.by_order, pending.key))
        elif question.silent:
            answer = question.default
        else:
            return False
        self.record = record.but(answers=record.answers | {pending.key: answer})
        return True

    def _confirmations(self, besides: set[Seat]) -> list[Pending]:
        """Nobody plays another's side: each owner must press something, or have waived that."""
        waiting = []
        for seat in sorted(self.record.seats.difference(self.record.agreed, self.record.onlookers)):
            units = [i for i, party in self.record.parties.items() if party.owner == seat]
            if not units:
                continue
            waives = all(WAIVE.name in self._orders.in_force(seat, i) for i in units)
            if self._cup and waives and seat not in self.record.unseen:
                self.record = self.record.but(agreed=(*self.record.agreed, seat))
            elif seat not in besides:
                confirm = Option("yes", "Confirm", together=True)
                question = Question(CONFIRM, units[0], "Is this right?", (confirm,), "yes")
                waiting.append(Pending(CONFIRM, question, seat))
        return waiting

    # Dice

    def roll(self, name: str, count: int, sides: int = 6, *, by: int, label: str = "") -> Faces:
        if count == 0:
            return Faces()
        group = self._group(name, by)
        key = f"{group}@{by}"
        shown = label or name
        wanted = _dice_question(f"{group}/dice", shown, count, sides, by, self.record.owner(by))
        self._unread -= {key, wanted.key}
        roll = self.record.rolls.get(key)
        if roll is None:
            self.agree()
            roll = self._new_roll(shown, count, wanted)
            self.record = self.record.but(rolls=self.record.rolls | {key: roll})
        if (len(roll.faces), roll.sides) != (count, sides):
            raise Diverged(self.record)
        self.rolls.append(roll)
        return (TypedFaces if roll.number is None else Faces)(roll.faces)

    def _new_roll(self, name: str, count: int, wanted: Pending) -> Roll:
        party = self.record.parties.get(wanted.question.unit)
        unit = party.name if party else ""
        if self._cup and (faces := self._next_typed(self._cup, name, count, wanted)):
            return self._cup.take_typed(name, faces, wanted.sides, wanted.seat, unit)
        if self.record.asks_for_dice and not self._is_answered(wanted):
            raise Waiting([wanted])
        self._unread.discard(wanted.key)
        if self._cup is None:
            raise Diverged(self.record)  # A stored procedure always stands at a question.
        return self._cup.roll(name, count, wanted.sides, wanted.seat, unit)

    def _next_typed(self, cup: Cup, name: str, count: int, wanted: Pending) -> tuple[int, ...]:
        typed = self.record.typed
        seat = wanted.seat if typed.get(wanted.seat) else ANYONE
        if not typed.get(seat):
            return ()
        faces, *rest = typed[seat]
        purpose = next(iter(self.record.typed_for.get(seat, ())[-1 - len(rest) :]), ANY_ROLL)
        if len(faces) == count and max(faces) <= wanted.sides and serves(purpose, name):
            self.record = self.record.but(typed=typed | {seat: tuple(rest)})
            return faces
        # Refusing the action would throw away any fair dice it has drawn: a free reroll.
        if self._just_typed and not cup.drawn:
            if not serves(purpose, name):
                problem = f"The next roll is {name}, but {Faces(faces)} is labelled {purpose}."
                advice = "Leave that roll out, or its label if it is the one that you mean."
                raise Invalid("dice", f"{problem} {advice}", _example(count))
            needs = f"{name} takes {counted(count, 'die', 'dice')} of {wanted.sides} sides"
            raise Invalid("dice", f"{needs}, but you typed {Faces(faces)}.", _example(count))
        self.record = self.record.but(typed=typed | {seat: ()}, asks_for_dice=True)
        return ()


def with_dice(record: OpenProcedure, seat: Seat, text: str, sides: int) -> OpenProcedure:
    """With what a player typed, in place of any dice of theirs that were left."""
    rolls, asides = parse_typed(text, sides=sides)
    return record.but(
        typed=record.typed | {seat: tuple(roll.faces for roll in rolls)},
        typed_for=record.typed_for | {seat: tuple(roll.purpose for roll in rolls)},
        typed_asides=(*record.typed_asides[-MOST_ASIDES:], *asides),
    )


def _example(count: int) -> str:
    return ",".join("42"[die % 2] for die in range(count))


def _dice_question(group: str, name: str, count: int, sides: int, by: int, seat: Seat) -> Pending:
    dice = "2D6, any coloured die first" if (count, sides) == (2, 6) else f"{count}D{sides}"
    question = Question(
        key="dice",
        unit=by,
        prompt=f"{name}: roll {dice}.",
        options=(Option("bot", "Roll for me"),),
        default="bot",
        orders={BOT_ROLLS.name: "bot"},
        free_text=FreeText(
            "Type dice", _example(count), lambda text: parse_typed(text, sides=sides)
        ),
    )
    return Pending(group, question, seat, sides)
