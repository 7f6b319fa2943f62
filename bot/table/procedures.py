"""Open procedures: starting them, answering their questions and writing back their results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from pydantic import ValidationError

from bot.rules.errors import Illegal, Invalid, Stale
from bot.rules.game import WAIVE
from bot.rules.procedure import OutcomeT, Procedure, Question, SituationT
from bot.rules.unit import Model, Unit
from bot.table.dice.cup import Cup
from bot.table.orders import StandingOrders
from bot.table.replay import ANYONE, CONFIRM, Diverged, Pending, Replay, Waiting, with_dice
from bot.table.rights import Rights
from bot.table.roster import Roster
from bot.table.settings import Settings
from bot.table.state.documents import Asked, Invocation, OpenProcedure, Party, Roll, Seat, Wait
from bot.table.state.draft import Draft
from bot.table.stowaways import Stowaways, Unattended


@dataclass(frozen=True)
class Progress(Generic[SituationT, OutcomeT]):
    """A procedure as far as it has got."""

    record: OpenProcedure
    situation: SituationT
    notes: Sequence[object]
    rolls: Sequence[Roll]
    by_order: Sequence[tuple[Question, str]]
    """The questions that standing orders answered, with their answers."""
    pending: Sequence[Pending]
    outcome: OutcomeT | None
    """None until it has finished."""
    newly_asked: frozenset[Seat] = frozenset()
    """The players who have a question that they did not have before this action."""
    stowaways: Stowaways = field(default_factory=Stowaways)

    @property
    def questions(self) -> list[Question]:
        return [pending.question for pending in self.pending]


AnyProgress = Progress[Any, Any]
Questions = Sequence[Pending | Asked]


class Procedures:
    def __init__(
        self,
        draft: Draft,
        rights: Rights,
        roster: Roster,
        settings: Settings,
        orders: StandingOrders,
        cup: Cup,
        known: Iterable[Procedure[Any, Any]],
    ) -> None:
        self._draft = draft
        self._rights = rights
        self._roster = roster
        self._settings = settings
        self._orders = orders
        self._cup = cup
        self._known = {procedure.key: procedure for procedure in known}
        self.invocation: Invocation | None = None
        """The command being run, if this action is one."""
        self.by_order: set[Seat] = set()
        """The players whose standing orders have answered in this action."""
        self._last_look: tuple[OpenProcedure, AnyProgress] | None = None

    def all(self) -> list[OpenProcedure]:
        return sorted(self._draft.all(OpenProcedure), key=lambda record: record.id)

    def get(self, number: int, revision: int | None = None) -> OpenProcedure:
        record = self._draft.get(OpenProcedure, f"procedure:{number}")
        if record is None:
            raise Stale("That is over: it was finished or cancelled. /table show has the latest.")
        if revision not in (None, record.revision):
            raise Stale(f"{record.title} {number} has changed since that card. Use /table show.")
        return record

    def start(
        self,
        procedure: Procedure[SituationT, OutcomeT],
        situation: SituationT,
        units: Iterable[Unit],
        *,
        dice: str | None = None,
        agreed: bool = False,
    ) -> Progress[SituationT, OutcomeT]:
        """Run a procedure as far as it will go. `units` are revealed, and locked until it ends.

        With `agreed`, no owner is asked to confirm: nothing was proposed about their units.
        """
        draft = self._draft
        parties = {}
        for unit in units:
            self._roster.check_free(unit)
            self._roster.reveal(unit)
            parties[unit.id] = Party(name=unit.name, owner=self._roster.holding(unit).owner)
        if self._roster.secrets:
            raise Illegal("A hidden unit takes part in this. Reveal it first, with /roster edit.")
        owners = {party.owner for party in parties.values()}
        record = OpenProcedure(
            id=draft.count("procedure"),
            revision=draft.fresh_id(),
            procedure=procedure.key,
            title=procedure.title,
            situation=situation.model_dump(mode="json"),
            parties=parties,
            starter=draft.author,
            invocation=self.invocation,
            agreed=tuple(sorted(owners)) if agreed else (draft.actor,),
            asks_for_dice=procedure.typed_dice and self._settings.table.dice == "typed",
        )
        if not agreed and len(record.seats) > 1:
            record = self._with_unseen(record)
        return self._advance(self._with_typed(record, dice), just_typed=bool(dice))

    def _with_unseen(self, record: OpenProcedure) -> OpenProcedure:
        """Nobody's dice are rolled under a setting that was changed behind their back.

        The starter sees the change on the card, and must press only if nobody else would.
        """
        draft = self._draft
        scope = next(
            g.key for g in draft.games.values() if self._known[record.procedure] in g.procedures
        )
        keys = {knob.key for knob in self._settings.bearing_on(scope)}
        unseen = {
            seat: changed
            for seat in sorted(record.seats)
            if (changed := tuple(key for key in draft.players[seat].unseen if key in keys))
        }
        others_press = unseen.keys() - {draft.actor} or any(
            WAIVE.name not in self._orders.in_force(party.owner, unit_id)
            for unit_id, party in record.parties.items()
            if party.owner != draft.actor
        )
        agreed = () if draft.actor in unseen and not others_press else record.agreed
        under = self._settings.values({key for changed in unseen.values() for key in changed})
        return record.but(unseen=unseen, under=under, agreed=agreed)

    def _note_seen(self, record: OpenProcedure) -> OpenProcedure:
        """By the actor, who is pressing the card that shows the changes."""
        seat = self._draft.actor
        self._has_seen(seat, record)
        return record.but(unseen={s: keys for s, keys in record.unseen.items() if s != seat})

    def _has_seen(self, seat: Seat, record: OpenProcedure) -> None:
        """A setting that has changed again since the fight began is still unseen."""
        now, seated = self._settings.values(record.unseen.get(seat, ())), self._draft.players[seat]
        seen = {key for key, value in now.items() if record.under.get(key) == value}
        self._draft.reseat(seat, seated.but(unseen=tuple(sorted({*seated.unseen} - seen))))

    def _with_typed(self, record: OpenProcedure, dice: str | None) -> OpenProcedure:
        if not dice:
            return record
        procedure = self._known[record.procedure]
        if not procedure.typed_dice:
            raise Invalid("dice", f"A {record.title} takes no typed dice.")
        return with_dice(record, self._typist(record), dice, procedure.largest_die)

    def _typist(self, record: OpenProcedure) -> Seat:
        """Whose rolls the actor's typed dice are for."""
        actor = self._draft.actor
        if record.seats == {actor}:
            return ANYONE
        if not record.asks_for_dice:
            problem = "Between two players, typed dice need the table's setting."
            raise Invalid("dice", problem, "/table set setting:dice value:typed")
        is_party = any(party.owner == actor for party in record.parties.values())
        # With one owner in it, a starter who has no unit there plays the other side.
        if is_party or (actor == record.starter and len(record.seats) == 2):
            return actor
        for seat in record.seats:
            self._rights.act_for(seat, "Each roll")
        return ANYONE

    def look(self, record: OpenProcedure) -> AnyProgress:
        """Where a procedure stands. Changes nothing."""
        if self._last_look is None or self._last_look[0] is not record:
            self._last_look = record, self._run(record, None, just_typed=False)
        _, progress = self._last_look
        if not progress.pending:
            raise Diverged(record)
        return progress

    def choose(
        self, record: OpenProcedure, questions: Sequence[Asked], value: str, dice: str = ""
    ) -> AnyProgress:
        """Answer open questions with an option's value. `dice` are for the rolls that follow."""
        before = record.asked or [pending.stored for pending in self.look(record).pending]
        record = self._answered_by(self._with_typed(record, dice), questions)
        answers = {asked.key: value for asked in questions if asked.group != CONFIRM}
        record = record.but(answers=record.answers | answers)
        return self._advance(record, before, just_typed=bool(dice))

    def answer(
        self, progress: AnyProgress, questions: Sequence[Pending], text: str, dice: str = ""
    ) -> AnyProgress:
        """As `choose`, where the answer may also be free text or typed dice."""
        record = self._answered_by(self._with_typed(progress.record, dice), questions)
        typed = bool(dice)
        for pending in questions:
            question = pending.question
            chosen = any(option.value == text for option in question.options)
            if pending.sides and not chosen:
                typed = True
                record = with_dice(record, pending.seat, text, pending.sides)
            elif pending.group != CONFIRM:
                if question.free_text and not chosen:
                    question.free_text.check(text)
                record = record.but(answers=record.answers | {pending.key: text})
        return self._advance(record, progress.pending, just_typed=typed)

    def _answered_by(self, record: OpenProcedure, questions: Questions) -> OpenProcedure:
        """Whoever answers has agreed to the situation."""
        seats = {question.seat for question in questions}
        for seat in sorted(seats):
            self._rights.act_for(seat, "That question")
        return self._note_seen(record).but(agreed=tuple(sorted({*record.agreed, *seats})))

    def amend(self, record: OpenProcedure, situation: Model) -> AnyProgress:
        """Change the situation before the first die. Every question is then asked afresh."""
        self.check_may_dispute(record)
        amended = record.but(
            situation=situation.model_dump(mode="json"),
            revision=self._draft.fresh_id(),
            agreed=(self._draft.actor,),
            answers={},
            by_order=(),
        )
        # Whoever is still waited for has been told so once already.
        return self._advance(amended, record.asked or self.look(record).pending)

    def resume(self, record: OpenProcedure) -> AnyProgress:
        """Put a restored procedure's questions again, under new buttons."""
        progress = self.look(record.but(revision=self._draft.fresh_id(), waits={}))
        return self._keep_waiting(progress, ())

    def check_may_dispute(self, record: OpenProcedure) -> None:
        self._rights.check_party(record)
        if record.rolls:
            raise Illegal("Dice have been rolled. Use /table undo or /table cancel instead.")

    def has_diverged(self, record: OpenProcedure) -> bool:
        try:
            self.look(record)
        except Diverged:
            return True
        return False

    def _advance(
        self,
        record: OpenProcedure,
        asked_before: Questions = (),
        *,
        just_typed: bool = False,
    ) -> AnyProgress:
        progress = self._run(record, self._cup, just_typed=just_typed)
        answered = set(progress.record.by_order).difference(record.by_order)
        self.by_order |= {record.owner(int(key.rpartition("@")[2])) for key in answered}
        self.by_order |= set(progress.record.agreed).difference(record.agreed)
        if progress.pending:
            return self._keep_waiting(progress, asked_before)
        self._draft.drop(record)
        self._draft.concluded.append(record)
        for seat in record.unseen:  # The starter, who has had them on every card.
            self._has_seen(seat, record)
        changes = self._known[record.procedure].changes
        for unit in changes(progress.situation, progress.outcome, progress.notes):
            self._roster.write_back(unit)
        return replace(progress, stowaways=self._settle_stowaways(progress))

    def _settle_stowaways(self, progress: AnyProgress) -> Stowaways:
        rule = self._known[progress.record.procedure].stowaways
        hidden = self._roster.stowaways(progress.record)
        if not (rule and hidden):
            return Stowaways()
        play = Unattended(progress.record, hidden, self._orders, self._cup)
        aboard = [holding.unit for holding in hidden]
        found = list(rule(progress.situation, progress.outcome, progress.notes, aboard, play))
        for unit in found:
            self._roster.write_back(unit)
            self._roster.reveal(unit)
        return Stowaways([self._roster.holding(unit).unit for unit in found], play.notes)

    def _keep_waiting(self, progress: AnyProgress, asked_before: Questions) -> AnyProgress:
        old = {pending.key for pending in asked_before}
        newly = frozenset(p.seat for p in progress.pending if p.key not in old)
        now, waits = Wait(since=self._draft.occasion.now), progress.record.waits
        record = progress.record.but(
            asked=tuple(pending.stored for pending in progress.pending),
            moves=(),
            waits={
                p.seat: now if p.seat in newly else waits.get(p.seat, now) for p in progress.pending
            },
        )
        self._draft.put(record)
        return replace(progress, record=record, newly_asked=newly)

    def _run(self, record: OpenProcedure, cup: Cup | None, *, just_typed: bool) -> AnyProgress:
        try:
            procedure = self._known[record.procedure]
            situation = procedure.situation.model_validate(record.situation)
        except (KeyError, ValidationError) as error:
            raise Diverged(record) from error
        play = Replay(record, self._orders, cup, just_typed=just_typed)
        outcome = None
        pending: Sequence[Pending] = ()
        try:
            result = procedure.run(situation, play)
            play.agree()
            outcome = result
        except Waiting as waiting:
            pending = waiting.pending
        play.check_all_read()
        return Progress(
            play.record, situation, play.notes, play.rolls, play.by_order, pending, outcome
        )
