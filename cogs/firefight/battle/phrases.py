"""A battle's own notes, in words."""

from collections.abc import Mapping
from functools import singledispatchmethod

from bot.rules.firefight.battle import notes
from bot.rules.firefight.charts import RETREAT
from bot.rules.firefight.measures import write_inches
from bot.rules.firefight.units.squads import Squad
from bot.rules.names import counted, listed
from bot.table.card import bold
from cogs.firefight import wording
from cogs.firefight.cards import unit as unit_cards

UNHURT = "is unhurt"
_VERBS = {
    "move": "moves",
    "run": "runs",
    "jet": "jets",
    "consolidate": "consolidates",
    "deploy": "comes on",
    "break off": "breaks off",
}
_FATES = {
    "off the table": "falls back off the table",
    "trapped": "is trapped, and destroyed",
    "swept away": "is caught, and destroyed",
    "run down": "is charged as it flees, and destroyed",
}


def toll(before: Squad, after: Squad) -> str:
    """What follows a unit's name."""
    if before.is_embarked and not after.is_embarked and after.standing:
        return f"is thrown out, and {_harm(before, after)}"
    return _harm(before, after)


def _harm(before: Squad, after: Squad) -> str:
    lost, damage = before.standing - after.standing, unit_cards.damage(after)
    if not after.standing:
        exploded = before.on_map and not any(member.figure.at for member in after.members())
        return ("explodes" if exploded else "is destroyed") if before.is_vehicle else "is wiped out"
    if lost > 0:
        return f"loses {lost}, {after.standing} left"
    if damage != unit_cards.damage(before):
        return f"is hit: {', '.join(damage)}" if before.is_vehicle else "is wounded"
    return UNHURT


class Phrases:
    def __init__(self, units: Mapping[int, Squad]) -> None:
        self._units = units

    def name(self, unit: int) -> str:
        return self._units[unit].name

    def _who(self, unit: int) -> str:
        return bold(self.name(unit))

    @singledispatchmethod
    def of(self, note: object) -> str | None:
        """None for a note of the dice, which the firefight's account words."""
        return None

    @of.register
    def _(self, note: notes.Toll) -> str:
        return f"{self._who(note.before.id)} {toll(*note)}"

    @of.register
    def _(self, note: notes.NotDone) -> str:
        return f"{bold('Not done:')} {self.name(note.unit)} {note.why}."

    @of.register
    def _(self, note: notes.Query) -> str:
        return f"{bold('Check')} {self.name(note.unit)}: {note.doubt}."

    @of.register
    def _(self, note: notes.Went) -> str:
        words = [self._who(note.unit), _VERBS[note.how]]
        words += [] if note.inches is None else [write_inches(note.inches)]
        words += [f"to {wording.point(note.to)}"] if note.to else []
        rolled = f"{'rolled' if note.how == 'run' or note.speed else 'terrain roll'} {note.rolled}"
        remarks = [
            rolled if note.rolled else "",
            note.speed,
            "something in the way" if note.short else "",
        ]
        return ", ".join(filter(None, [" ".join(words), *remarks]))

    @of.register
    def _(self, note: notes.Imperilled) -> str:
        result = bold(f"{note.ones} failed") if note.ones else "passed"
        return f"{self.name(note.unit)}, {counted(note.tests, 'dangerous terrain test')}: {result}"

    @of.register
    def _(self, note: notes.Smoked) -> str:
        return f"{self._who(note.unit)} uses its smoke"

    @of.register
    def _(self, note: notes.Carried) -> str:
        if note.unit == note.transport:
            return f"{self._who(note.unit)} disembarks"
        verb = "boards" if note.aboard else "gets out of"
        return f"{self._who(note.unit)} {verb} {self.name(note.transport)}"

    @of.register
    def _(self, note: notes.Joined) -> str:
        verb = "joins" if note.stays else "leaves"
        return f"{self._who(note.character)} {verb} {self.name(note.unit)}"

    @of.register
    def _(self, note: notes.NoRoom) -> str:
        return f"{self._who(note.unit)} loses {note.models} with no room to get out"

    @of.register
    def _(self, note: notes.Silent) -> str:
        who = counted(note.models, "model") if self._units[note.unit].model_count > 1 else "It"
        return f"{who} cannot fire: {note.why}."

    @of.register
    def _(self, note: notes.Charged) -> str:
        targets = listed(map(self.name, note.targets))
        away = write_inches(note.distance or 0)
        if not (note.reached or note.blocked) and away == write_inches(note.reach):
            away = f"just over {away}"
        figures = [] if note.distance is None else [f"{away} away"]
        figures += (
            [f'{"rolled" if note.rolled else "reach"} {note.reach}"']
            if figures or note.rolled
            else []
        )
        figures += ["but something is in the way"] if note.blocked else []
        told = f": {', '.join(figures)}" if figures else ""
        if note.reached:
            return f"{self._who(note.unit)} charges into {targets}{told}"
        follows = ". A firefight follows" if note.within_range else ""
        return f"{self._who(note.unit)} falls short of {targets}{told}{follows}"

    @of.register
    def _(self, note: notes.Retreated) -> str:
        if note.inches is None:
            return f'{self._who(note.unit)} must retreat {RETREAT}"'
        return f"{self._who(note.unit)} retreats {write_inches(note.inches)}"

    @of.register
    def _(self, note: notes.Engaged) -> str:
        return f"{self.name(note.unit)}: {note.models} of {note.of} engaged"

    @of.register
    def _(self, note: notes.Profiled) -> str:
        return f"{note.model} of {self.name(note.unit)} has {note.values}, from now on."

    @of.register
    def _(self, note: notes.Swept) -> str:
        end = "catches" if note.caught else "does not catch"
        totals = f"{note.against} against {note.total}"
        return (
            f"Sweeping advance, {totals}: {self.name(note.pursuer)} {end} {self.name(note.unit)}."
        )

    @of.register
    def _(self, note: notes.Destroyed) -> str:
        return f"{self._who(note.unit)} {_FATES[note.how]}"

    @of.register
    def _(self, note: notes.StillLocked) -> str:
        return "They pile in, and the combat goes on"

    @of.register
    def _(self, note: notes.Contact) -> str:
        return f"{self._who(note.unit)} consolidates into combat with {self.name(note.foe)}"

    @of.register
    def _(self, note: notes.Regrouped) -> str:
        return f"{self._who(note.unit)} regroups{f' ({note.by})' if note.by else ''}"

    @of.register
    def _(self, note: notes.CannotRegroup) -> str:
        return f"{self.name(note.unit)} cannot regroup: {note.why}"

    @of.register
    def _(self, note: notes.Expired) -> str:
        return f"{self.name(note.unit)} {note.text}."

    @of.register
    def _(self, note: notes.GoesOn) -> str:
        verdict = "the game goes on" if note.roll >= note.need else "the game ends"
        return f"Rolled {note.roll} against {note.need}+: {verdict}"

    @of.register
    def _(self, note: notes.Paused) -> str:
        return "The turn has not ended, since there are consolidations to make."
