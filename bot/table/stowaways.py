"""Hidden units aboard a vehicle. They are no part of its fight, and meet their fate at its end."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.dice import Faces
from bot.rules.procedure import Play, Question
from bot.rules.unit import Unit
from bot.table.dice.cup import Cup
from bot.table.orders import StandingOrders
from bot.table.state.documents import Holding, OpenProcedure


@dataclass(frozen=True)
class Stowaways:
    """Those that a fight has brought into the open, as it leaves them, and the notes on how."""

    units: Sequence[Unit] = ()
    notes: Sequence[object] = ()


class Unattended(Play):
    """It never waits: the dice are Umpire's, and standing orders or the defaults answer."""

    def __init__(
        self, record: OpenProcedure, hidden: Sequence[Holding], orders: StandingOrders, cup: Cup
    ) -> None:
        self.notes: list[object] = []
        self._rollers = {i: (party.owner, party.name) for i, party in record.parties.items()}
        self._rollers |= {h.unit.id: (h.owner, h.unit.name) for h in hidden}
        self._orders = orders
        self._cup = cup

    def note(self, note: object) -> None:
        self.notes.append(note)

    def roll(self, name: str, count: int, sides: int = 6, *, by: int, label: str = "") -> Faces:
        if count == 0:
            return Faces()
        return Faces(self._cup.roll(label or name, count, sides, *self._rollers[by]).faces)

    def ask_all(self, *questions: Question) -> tuple[str, ...]:
        return tuple(map(self._answer, questions))

    def _answer(self, question: Question) -> str:
        seat, _ = self._rollers[question.unit]
        answer = question.answer_by(self._orders.in_force(seat, question.unit))
        return question.default if answer is None else answer
