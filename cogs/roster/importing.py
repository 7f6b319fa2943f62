"""`/roster import`: at once if nothing is doubtful, or else through a preview."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import discord

from bot.files import limits
from bot.files import reading as any_file
from bot.files.by_name import Library, Wanted
from bot.files.entries import Entry, Reading, checked, label
from bot.files.importing import Plan
from bot.games import GAMES
from bot.rules import terms
from bot.rules.cells import write_cell
from bot.rules.errors import Invalid, Stale, quoted
from bot.rules.names import listed, valid_name
from bot.rules.unit import Model
from bot.table.libraries.shelf import Vocabulary
from bot.table.state.documents import Seat
from bot.table.state.draft import Person
from bot.table.table import Table
from cogs.roster import correcting, import_cards
from cogs.ui import offers
from cogs.ui.controls import Press, form
from cogs.ui.delivery.call import Call
from cogs.ui.delivery.courier import UNDELIVERED
from cogs.ui.offers import NO, YES, Taken, action
from cogs.ui.reply import Answer, Form, Reply

REPLACE = "replace"
MOST_CORRECTABLE = 50
MEDIA = ("image/", "video/", "audio/")


class Pending(Model):
    """What a preview stores."""

    reading: Reading
    owner: Seat | None = None


async def read(
    call: Call,
    file: discord.Attachment,
    game: str | None = None,
    side: str | None = None,
    hidden: bool = False,
) -> Reading:
    """The file's units, with the command's options applied. It holds no table's lock."""
    limits.check_size(file.size)
    side = side and valid_name(side, "side")
    try:
        data = await file.read()
    except UNDELIVERED:
        raise limits.unreadable("I could not fetch it from Discord. Send it again.") from None
    reading = await call.work(_read, data, game, (await call.look()).libraries.vocabulary)
    entries = (e.but(side=side or e.side, hidden=hidden or e.hidden) for e in reading.entries)
    return reading.but(entries=tuple(entries))


async def read_message(call: Call, message: discord.Message) -> Reading:
    """The units of every roster file that a message has, or forwards. Pictures are passed over."""
    attached = message.attachments + [
        f for sent in message.message_snapshots for f in sent.attachments
    ]
    files = [file for file in attached if not (file.content_type or "").startswith(MEDIA)]
    if not files:
        raise limits.unreadable("That message has no spreadsheet or army list attached.")
    if len(files) == 1:
        return await read(call, files[0])
    readings, faults = [], []
    for file in files:
        try:
            readings.append(await read(call, file))
        except Invalid as error:
            faults.append(f"{quoted(label(file.filename))} is left out. {error.problem}")
    if not readings:
        raise limits.unreadable(" ".join(faults))
    limits.check_room(sum(len(reading.entries) for reading in readings))
    return Reading(
        source=listed(reading.source for reading in readings),
        entries=tuple(entry for reading in readings for entry in reading.entries),
        guesses=(*faults, *(guess for reading in readings for guess in reading.guesses)),
        ignored=tuple(what for reading in readings for what in reading.ignored),
    )


def _read(data: bytes, key: str | None, added: Vocabulary) -> Reading:
    default = next((game for game in GAMES if game.key == key), None)
    with terms.known(added.terms):
        return any_file.read(data, GAMES, default, added.unit)


def begin(table: Table, reading: Reading, owner: Person | None = None) -> list[Reply]:
    plan = Plan(table, reading, table.seat(owner) if owner else None)
    return [_preview(plan)] if plan.is_doubtful else _carry_out(plan)


def _carry_out(plan: Plan, *, replacing: bool = False) -> list[Reply]:
    """The public card of a file with hidden units must not tell that it had any."""
    roster, placed = plan.table.roster, plan.carry_out(replacing=replacing)
    in_full = Reply(import_cards.imported(plan, placed), whole_if_it_fits=True)
    part, public = plan.in_the_open(placed)
    if not (roster.secrets and public):
        return [in_full]
    roster.secrets = {}
    return [
        replace(in_full, card=import_cards.imported(part, public)),
        replace(in_full, private=True),
    ]


def _preview(plan: Plan, corrected: int | None = None) -> Reply:
    """Private: it may name hidden units, and nobody else has anything to press."""
    choices = {YES: "Import"} if plan.arrivals else {}
    if any(map(plan.may_replace, plan.clashes)):
        choices[REPLACE] = "Replace mine"
    choices[NO] = "Cancel"
    names = {index: entry.name or "the unnamed unit" for index, entry in plan.faulty.items()}
    names |= {a.index: a.unit.name for a in plan.arrivals if a.doubts or a.namesake}
    for index, name in list(names.items())[:MOST_CORRECTABLE]:
        twin = f"Correct {name}" in choices.values()
        choices[str(index)] = f"Correct {name} ({index + 1})" if twin else f"Correct {name}"
    pending = Pending(reading=plan.reading, owner=plan.owner).model_dump(mode="json")
    card = import_cards.preview(plan, corrected)
    reply = _answer.offer(plan.table, card, pending, choices, private=True)
    menu = "Correct a unit" if len(names) > 1 else ""
    buttons = [
        replace(button, menu=menu) if choice.isdigit() else button
        for choice, button in zip(choices, reply.buttons, strict=True)
    ]
    return replace(reply, buttons=buttons, whole_if_it_fits=True)


@action("roster.import")
def _answer(table: Table, taken: Taken) -> Answer:
    if taken.choice not in (YES, REPLACE):
        return _correct.handle(
            table, replace(taken.press, args=(taken.press.args[0], taken.choice))
        )
    pending = Pending.model_validate(taken.payload)
    plan = Plan(table, pending.reading, pending.owner)
    return _carry_out(plan, replacing=taken.choice == REPLACE)


def _pending(table: Table, press: Press) -> tuple[Pending, int]:
    """The preview that a form belongs to, and which of its units."""
    number, index = map(int, press.args)
    for offer in offers.visible(table):
        if offer.id == number:
            return Pending.model_validate(offer.payload), index
    raise Stale("That preview has been answered or replaced. /table show has the latest.")


def _correction_form(table: Table, press: Press) -> Form:
    pending, index = _pending(table, press)
    entry = pending.reading.entries[index]
    return correcting.form_for(entry, table.games[entry.game])


def _from_library(table: Table, entry: Entry, others: Sequence[Entry]) -> list[Entry]:
    """A name that no library had, as it has been typed again."""
    hidden, place = write_cell(entry.hidden), next(iter(entry.places), entry.name)
    wanted = Wanted(entry.name, side=entry.side, owner=entry.owner, hidden=hidden, place=place)
    library = Library(GAMES, find=table.libraries.vocabulary.unit)
    (found,) = library.entries([wanted], [other for other in others if other.rows])
    limits.check_room(len(others) - 1 + len(found))
    return [checked(each, table.games[each.game])[0] for each in found]


@form("roster.correct", _correction_form)
def _correct(table: Table, press: Press, fields: Mapping[str, str]) -> Reply:
    pending, index = _pending(table, press)
    entries = list(pending.reading.entries)
    with terms.known(table.libraries.terms):
        entry = correcting.corrected(entries[index], table.games[entries[index].game], fields)
    is_only_named = fields["name"] and not entry.rows
    entries[index : index + 1] = _from_library(table, entry, entries) if is_only_named else [entry]
    plan = Plan(table, pending.reading.but(entries=tuple(entries)), pending.owner)
    return replace(_preview(plan, index), pressed="replace")
