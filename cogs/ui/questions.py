"""A procedure's card with who acts next, and the buttons that answer its questions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from bot.rules.dice import Faces
from bot.rules.errors import Stale, abridged, quoted
from bot.rules.names import listed
from bot.rules.procedure import Option, Question
from bot.table.card import Ask, Card, Tone, code, lines, player
from bot.table.procedures import AnyProgress
from bot.table.replay import Pending
from bot.table.state.documents import Asked, Move, OpenProcedure
from bot.table.table import Table
from cogs.ui.controls import Press, control, form, token
from cogs.ui.correcting import correct, offer_to_correct
from cogs.ui.delivery import screen
from cogs.ui.delivery.layout import MORE
from cogs.ui.reply import Answer, Button, Field, Form, Reply, Style
from cogs.ui.rerun import as_typed
from cogs.ui.views import PROCEDURE_VIEWS


def report(table: Table, progress: AnyProgress) -> Reply:
    """The reply to starting, answering or amending a procedure."""
    record = progress.record
    view = PROCEDURE_VIEWS[record.procedure]
    reply = view.progress(table, progress)
    fates, their_dice = view.stowaways(table, progress)
    if record.key not in table.base.documents:  # Starting afresh settles a dispute.
        correct.withdraw(table, lambda offer: table.actor in offer.to)

    remarks = {
        "Changed settings": _unseen(table, record) if progress.pending else "",
        "By standing order": _by_order(progress),
        "Typed but not needed": "" if progress.pending else _unused_dice(record),
        "Typed but not applied": "; ".join(record.typed_asides),
    }
    revealed, name = _revealed(table), f"{record.title} {record.id}"

    def finish(card: Card) -> Card:
        if brief := card.brief:
            said = [f"{title}: {'; '.join(t.splitlines())}" for title, t in remarks.items() if t]
            said = screen.within(2 * len(said), said, {})
            brief = brief.but(text=lines(brief.text, said, revealed, fates)).footnote(name)
            brief = brief.footnote("Library units" if _not_kept(record) else "")
        card = card.plus("Hidden until now", lines(their_dice, fates), essential=True)
        for title, text in remarks.items():
            card = card.plus(title, text)
        card = card.footnote(revealed).footnote(_not_kept(record)).footnote(name)
        tone: Tone = "waiting" if progress.pending else "done"
        return card.but(brief=brief, asks=_asks(progress), tone=tone, line=_line(progress, card))

    menu = next((button.menu for button in reply.buttons if button.menu), MORE)
    is_news = bool(progress.newly_asked or table.cup.rolls or not progress.pending)
    buttons = [*_question_buttons(progress, menu), *reply.buttons, *_dispute_button(progress)]
    if (
        (stored := table.get(OpenProcedure, record.key))
        and not stored.moves
        and record.key in table.changed()
    ):
        table.put(stored.but(moves=tuple(map(as_move, buttons))))
    return replace(
        reply.with_card(finish),
        buttons=buttons,
        pings=progress.newly_asked - {table.actor},
        pressed="retire" if is_news else "replace",
        about=record.key if progress.pending else "",
    )


def opened(table: Table, press: Press) -> OpenProcedure:
    """The procedure of a button made with `record.id, record.revision` as its first arguments."""
    return table.procedures.get(int(press.args[0]), int(press.args[1]))


def as_move(button: Button) -> Move:
    return Move(
        label=button.label,
        custom_id=button.custom_id,
        aliases=button.aliases,
        about=button.about,
        seats=tuple(sorted(button.seats)),
    )


def asks_for_text(move: Move) -> bool:
    return move.custom_id.startswith(f"{type_answer.name}:")


def _asks(progress: AnyProgress) -> tuple[Ask, ...]:
    """Players who are asked the same share a line."""
    prompts = defaultdict[int, dict[str, None]](dict)
    for pending in progress.pending:
        prompts[pending.seat][_prompt(progress.record, pending)] = None
    seats = defaultdict[str, list[int]](list)
    for seat, asked in prompts.items():
        seats[" ".join(asked)].append(seat)
    return tuple(Ask(seats=tuple(asked), prompt=prompt) for prompt, asked in seats.items())


def _prompt(record: OpenProcedure, pending: Pending) -> str:
    unit = _unit_name(record, pending) if pending.sides else ""
    return f"{unit}, {pending.question.prompt}" if unit else pending.question.prompt


def _unit_name(record: OpenProcedure, pending: Pending) -> str:
    party = record.parties.get(pending.question.unit)
    return party.name if party else ""


def _by_order(progress: AnyProgress) -> str:
    units = defaultdict[str, dict[str, None]](dict)
    for question, answer in progress.by_order:
        label = next((option.label for option in question.options if option.value == answer), None)
        if label and (party := progress.record.parties.get(question.unit)):
            units[label][party.name] = None
    return lines(f"{listed(names)}: {label}" for label, names in units.items())


def _unseen(table: Table, record: OpenProcedure) -> str:
    keys = {key for changed in record.unseen.values() for key in changed} & record.under.keys()
    knobs = (knob for knob in table.settings.knobs().values() if knob.key in keys)
    return lines(f"{knob.name}: {record.under[knob.key]}" for knob in knobs)


def _line(progress: AnyProgress, card: Card) -> str:
    """For the log: which fight, between whom, and how it stands."""
    record = progress.record
    names = defaultdict[int, list[str]](list)
    for party in record.parties.values():
        names[party.owner].append(party.name)
    sides = " against ".join(abridged(listed(own), 60) for own in names.values())
    fight = f"{record.title} {record.id}, {sides}" if sides else f"{record.title} {record.id}"
    if not progress.pending:
        return f"{fight}: {card.title}"
    waiting = f"waiting for {listed(map(player, record.waits))}"
    is_news = progress.rolls or progress.notes
    return f"{fight}: {card.title}; {waiting}" if is_news else f"{fight}: {waiting}"


def _revealed(table: Table) -> str:
    names = table.roster.revealed
    return f"No longer hidden: {listed(names)}." if names else ""


def _not_kept(record: OpenProcedure) -> str:
    names = [party.name for unit, party in record.parties.items() if unit < 0]
    return f"Not on the roster, so nothing is kept: {'; '.join(names)}." if names else ""


def _unused_dice(record: OpenProcedure) -> str:
    return " ".join(str(Faces(faces)) for rolls in record.typed.values() for faces in rolls)


def _token(question: Asked, option: Option) -> str:
    return token(question.group if option.together else question.key, option.value)


def _choices(progress: AnyProgress) -> dict[str, tuple[Option, list[Pending]]]:
    """By token, each button's option and the questions that it answers."""
    choices: dict[str, tuple[Option, list[Pending]]] = {}
    for pending in progress.pending:
        for option in pending.question.options:
            choices.setdefault(_token(pending.stored, option), (option, []))[1].append(pending)
    return choices


def _question_buttons(progress: AnyProgress, menu: str) -> list[Button]:
    record = progress.record

    def details(questions: Sequence[Pending]) -> dict[str, object]:
        about = tuple(_unit_name(record, pending) for pending in questions)
        return {"about": about, "seats": frozenset(pending.seat for pending in questions)}

    def aside(option: Option, pending: Pending) -> dict[str, object]:
        if option.menu:
            return {"menu": option.menu}
        is_aside = option.aside and len(progress.pending) > 1
        of_its_unit = sum(q.unit == pending.question.unit for q in progress.questions)
        note = pending.question.prompt if of_its_unit > 1 else f"For {player(pending.seat)}"
        return {"menu": menu, "note": note} if is_aside else {}

    buttons = [
        type_answer.button(text.label, record.id, record.revision, token(p.key), **details([p]))
        for p in progress.pending
        if (text := p.question.free_text)
    ]
    buttons += [
        answer.button(
            option.label,
            record.id,
            record.revision,
            key,
            aliases=(option.value,),
            style=_style(option, questions[0].question),
            **details(questions),
            **aside(option, questions[0]),
        )
        for key, (option, questions) in _choices(progress).items()
    ]
    uses = Counter(button.label for button in buttons)
    return [
        replace(b, label=f"{b.label}: {listed(b.about)}", aliases=(b.label, *b.aliases))
        if uses[b.label] > 1
        else b
        for b in buttons
    ]


def _style(option: Option, question: Question) -> Style:
    if option.final:
        return "danger"
    return "primary" if option.value == question.default else "secondary"


def _dispute_button(progress: AnyProgress) -> Iterator[Button]:
    record = progress.record
    if progress.pending and record.invocation and not record.rolls:
        yield dispute.button(
            "That's wrong",
            record.id,
            record.revision,
            seats=frozenset(record.seats),
        )


def _answered(record: OpenProcedure) -> Stale:
    waiting = listed(map(player, record.waits))
    return Stale(f"That has been answered already. I am waiting for {waiting}: see /table show.")


def _pressed(questions: Iterable[Asked], key: str) -> list[tuple[Asked, Option]]:
    return [(q, option) for q in questions for option in q.options if _token(q, option) == key]


@control("answer")
def answer(table: Table, press: Press) -> Reply:
    record, key = opened(table, press), press.args[2]
    # An earlier release may have stored no questions, or other ones.
    pressed = _pressed(record.asked, key) or _pressed(
        (pending.stored for pending in table.procedures.look(record).pending), key
    )
    if not pressed:
        raise _answered(record)
    questions, option = [question for question, _ in pressed], pressed[0][1]
    asked = {question.seat for question in questions}
    table.rights.check_may_answer(asked, record, deliberate=press.deliberate)
    own = [question for question in questions if table.rights.speaks_for(question.seat)]
    answered = table.procedures.choose(record, own or questions, option.value, press.dice)
    return replace(report(table, answered), chosen=f"{player(table.actor)} chose {option.label}.")


def _typed_question(table: Table, press: Press) -> tuple[AnyProgress, Pending]:
    progress = table.procedures.look(opened(table, press))
    pending = next((p for p in progress.pending if token(p.key) == press.args[2]), None)
    if pending is None:
        raise _answered(progress.record)
    table.rights.check_may_answer([pending.seat], progress.record, deliberate=True)
    return progress, pending


def _answer_form(table: Table, press: Press) -> Form:
    progress, pending = _typed_question(table, press)
    text = pending.question.free_text
    assert text
    box = Field("answer", pending.question.prompt, example=text.example, long=bool(pending.sides))
    return Form(_unit_name(progress.record, pending) or progress.record.title, [box])


@form("type", _answer_form)
def type_answer(table: Table, press: Press, fields: Mapping[str, str]) -> Reply:
    progress, pending = _typed_question(table, press)
    reply = report(table, table.procedures.answer(progress, [pending], fields["answer"]))
    return replace(reply, chosen=f"{player(table.actor)} answered {quoted(fields['answer'])}.")


@control("dispute")
def dispute(table: Table, press: Press) -> Answer:
    record = opened(table, press)
    table.procedures.check_may_dispute(record)
    table.drop(record)
    assert record.invocation
    card = Card(
        title=f"{player(table.actor)} says that {record.title} {record.id} is wrong",
        text=lines(
            "It is withdrawn, and no die was rolled. It was:", code(as_typed(record.invocation))
        ),
        tone="waiting",
    ).asking(record.seats, "Correct it, or send the command again.")
    reply = offer_to_correct(table, press, card, record.invocation, record.seats)
    chosen, others = f"{player(table.actor)} said that this is wrong.", record.seats - {table.actor}
    return replace(reply, pressed="retire", chosen=chosen, pings=frozenset(others))
