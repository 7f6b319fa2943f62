"""How the rest of Umpire shows firefights and their units."""

from collections.abc import Mapping
from dataclasses import replace

from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.sheet.rows import RULES
from bot.rules.firefight.sheet.statline import EXAMPLE, read_statlines
from bot.rules.firefight.shooting.fray import Troops
from bot.rules.firefight.shooting.notes import Rolled
from bot.rules.firefight.targeting.lineup import OPENING
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Squad
from bot.rules.procedure import of_kind
from bot.table.card import Card, code, lines
from bot.table.procedures import AnyProgress
from bot.table.replay import CONFIRM
from bot.table.table import Table
from cogs.firefight import consolidating, controls, edits
from cogs.firefight.cards import briefing, fates, imported, result
from cogs.firefight.cards import unit as unit_cards
from cogs.firefight.pictures.legend import Legend
from cogs.ui.reply import Choice, Field, Reply
from cogs.ui.rerun import Step, with_next_steps
from cogs.ui.views import Example, GameView

HELP = (
    Card(
        title="Firefights",
        text="A house rule for Warhammer 40,000, 5th edition. In the Assault phase, unengaged "
        'enemies within 6" shoot it out in Initiative order, and the loser retreats.',
    )
    .plus(
        "On your own table",
        lines(
            code("/roster add unit:Tactical Squad side:Marines"),
            code("/roster add unit:Termagants side:Tyranids"),
            code("/firefight start units:Tactical Squad, Termagants range:4 cover:5+"),
            "Each owner presses Fight. Edit says who is in reach of whom.",
        ),
    )
    .plus(
        "On Umpire's map",
        lines(
            code("/roster add unit:Veterans side:Marines"),
            code("/roster add unit:Shoota Boyz side:Orks"),
            code("/firefight place unit:Veterans x:36 y:20 formation:line"),
            code("/firefight place unit:Shoota Boyz x:36 y:28 facing:south"),
            code("/firefight start"),
        ),
    )
    .plus(
        "Odds",
        lines(
            code("/firefight odds units:Veterans, Shoota Boyz"),
            code("/firefight volley firer:Fire Dragons target:Rhino"),
        ),
    )
    .plus(
        "Between fights",
        lines(
            code("/firefight casualties unit:Shoota Boyz models:3 Boy, Nob"),
            code("/firefight state unit:Shoota Boyz state:engaged"),
            f"{code('/table next')} ends the phase, so that units may fight again.",
            f"{code('/table orders')} answers questions in advance.",
        ),
    )
)
_BRIEFING_ROOM = 12
_QUESTION_ROOM = 9


def _room(table: Table, progress: AnyProgress, usual: int) -> int:
    """The lines for a brief's text, less those that `questions.report` will add to it."""
    by_order = any(question.options for question, _ in progress.by_order)
    return usual - 2 * by_order - bool(table.roster.revealed)


def _result(table: Table, progress: AnyProgress) -> Reply:
    situation: Situation = progress.situation
    assert progress.outcome
    legend, room = Legend.of_fight(table, situation), _room(table, progress, result.ROOM)
    reply = result.finished(
        situation, progress.outcome, progress.notes, legend, room, table.header.names
    )
    if situation.on_map:
        reply = replace(reply, buttons=consolidating.buttons(table))
    is_kept = any(unit.id > 0 for unit in situation.units)
    end = Step("End the phase", progress.record.starter, "table next", {"what": "phase"})
    return with_next_steps(table, reply, [end] if is_kept and not table.procedures.all() else [])


class FirefightView(GameView[Squad]):
    game = FIREFIGHTS
    help = HELP
    example = Example(
        "Try a firefight", "/firefight start units:Veterans vs Guardsmen range:4 cover:5+"
    )
    form = (
        Field(
            "models",
            "Models: a line for each kind",
            example=f"{EXAMPLE}\n1 Gunner with Meltagun\nor: Rhino BS4 11/11/10",
            long=True,
        ),
        Field(
            "weapons",
            "Weapons, for lines that name none",
            example='Bolt pistol; Shoota (18" S4 AP6 Assault 2)',
            required=False,
        ),
        Field(
            "special", "Special rules", required=False, choices=[*map(Choice, RULES)], several=True
        ),
        Field(
            "rules", "Other rules, by commas", example="Feel No Pain (5+), Fleet", required=False
        ),
    )

    def read_form(self, name: str, fields: Mapping[str, str]) -> Squad:
        rules = ", ".join(
            filter(None, [*fields.get("special", "").splitlines(), fields.get("rules")])
        )
        return read_statlines(name, fields.get("models", ""), fields.get("weapons", ""), rules)

    def unit_card(self, table: Table, unit: Squad) -> Card:
        return unit_cards.card(table, unit)

    def unit_line(self, table: Table, unit: Squad) -> str:
        return unit_cards.line(table, unit)

    def as_imported(self, table: Table, unit: Squad, name: str) -> str:
        return imported.summary(table, unit, name)

    def weapon_profiles(self, unit: Squad) -> list[str]:
        return imported.profiles(unit)

    def stowaways(self, table: Table, progress: AnyProgress) -> tuple[list[str], list[str]]:
        situation, told = progress.situation, progress.stowaways.notes
        pairs = zip(of_kind(told, Troops), of_kind(progress.stowaways.units, Squad), strict=True)
        dice = [
            f"{roll.purpose}{f' ({roll.need}+)' if roll.need else ''}: {roll.faces}"
            for roll in of_kind(told, Rolled)
        ]
        return [fates.of_stowaway(situation, *pair) for pair in pairs], dice

    def progress(self, table: Table, progress: AnyProgress) -> Reply:
        if progress.outcome is not None:
            return _result(table, progress)
        if progress.rolls or any(q.key not in (OPENING, CONFIRM) for q in progress.questions):
            room, names = _room(table, progress, _QUESTION_ROOM), table.header.names
            return result.interrupted(
                progress.situation, progress.notes, progress.pending, room, names
            )
        notices = edits.notices(progress.record, progress.situation)
        reply = briefing.reply(
            table,
            progress.situation,
            progress.record,
            controls.buttons(progress),
            _room(table, progress, _BRIEFING_ROOM) - edits.height(table, notices),
        )
        return edits.noted(reply, notices)
