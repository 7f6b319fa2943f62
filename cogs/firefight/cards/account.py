"""The fight, step by step, from the referee's notes: once in brief, and once with every die."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import singledispatchmethod

from bot.rules.firefight.declarations.words import write_numbers
from bot.rules.firefight.hits.groups import groups_of
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.firefight.units.squads import Member
from bot.rules.names import counted
from bot.table.card import bold, lines
from cogs.firefight.cards.unit import models

_SILENCES: dict[notes.Silence, str] = {
    "killed": "lost before firing",
    "pinned": "pinned before firing",
    "damaged": "too damaged to fire",
    "no target": "left with nothing to fire at",
}


@dataclass
class Entry:
    text: str
    dice: list[notes.Rolled] = field(default_factory=list)

    def in_full(self) -> str:
        return lines(self.text, (f"    {_written(roll)}" for roll in self.dice))


def _written(roll: notes.Rolled) -> str:
    return f"{roll.purpose}{f' {roll.need}+' if roll.need else ''}: {roll.faces}"


class Account:
    """A note that is text already is said as it stands."""

    def __init__(self, situation: Situation, told: Sequence[object]) -> None:
        self._situation = situation
        self._entries: list[Entry] = []
        self._chapters = [("Before the first die", self._entries)]
        self._dice: list[notes.Rolled] = []
        self._opening = 0
        self._checks: list[str] = []
        self._burning = False
        """Gets Hot takes one line, with its save and its loss."""
        for note in told:
            self._tell(note)
        if self._dice:
            self._say("Rolled so far: " + "; ".join(map(_written, self._dice)))

    def sections(self) -> list[tuple[str, str]]:
        return [(title, lines(e.text for e in own)) for title, own in self._chapters]

    def in_one_piece(self, *, with_dice: bool = False) -> str:
        """With each Initiative step as a line, for a card that tells of several fights."""
        return lines(
            lines(
                f"— {title}" if index and own else "",
                (e.in_full() if with_dice else e.text for e in own),
            )
            for index, (title, own) in enumerate(self._chapters)
        )

    def latest(self) -> list[str]:
        """The volley or explosion that is being resolved, or else all of this step."""
        return [entry.text for entry in self._entries[self._opening :]]

    def checks(self) -> list[str]:
        """Each pinning test and morale check."""
        return self._checks

    def every_die(self) -> str:
        chapters = (
            lines(f"{title}, with every die", map(Entry.in_full, own))
            for title, own in self._chapters
            if any(entry.dice for entry in own)
        )
        return "\n\n".join(chapters)

    def _begin(self, title: str) -> None:
        self._entries, self._opening = [], 0
        self._chapters.append((title, self._entries))

    def _say(self, text: str) -> None:
        self._entries.append(Entry(text, self._dice))
        self._dice = []

    def _go_on(self, text: str) -> None:
        self._entries[-1].text += text
        self._entries[-1].dice += self._dice
        self._dice = []

    def _name(self, unit: int) -> str:
        return self._situation.unit(unit).name

    def _members(self, unit: int, numbers: Sequence[int]) -> list[Member]:
        return [m for m in self._situation.unit(unit).members() if m.number in numbers]

    def _tell(self, note: object) -> None:
        match note:
            case notes.Rolled():
                self._dice.append(note)
            case notes.Step(initiative):
                self._begin(f"Initiative {initiative}")
            case notes.Scored():
                self._begin("Morale and moves")
            case notes.Wounded(need, wounds, rending):
                rent = f", {rending} rending" if rending else ""
                self._go_on(
                    f", {counted(wounds, 'wound')} ({need}+){rent}" if need else ", harmless"
                )
            case notes.Saved(_, harm, _, saved, ignored) if self._burning:
                save = f"{harm.save}+ {harm.save_name}" if harm.save else "no save"
                fate = "saved" if saved else "Feel No Pain" if ignored else "unsaved"
                self._go_on(f", {fate} ({save}).")
            case notes.Losses() if self._burning:
                self._go_on(f" {self._line(note)}" if note.wounds else "")
                self._burning = False
            case notes.Pierced():
                self._go_on(_pierced(note))
            case notes.Volley() | notes.Exploded():
                self._opening = len(self._entries)
                self._say(self._line(note))
            case notes.Checked() | notes.Broke() | notes.Reanimated():
                self._checks.append(self._line(note))
                self._say(self._checks[-1])
            case _:
                self._say(self._line(note))

    @singledispatchmethod
    def _line(self, note: object) -> str:
        raise TypeError(f"No words for {note!r}")

    @_line.register
    def _(self, note: str) -> str:
        return note

    @_line.register
    def _(self, note: notes.WentToGround) -> str:
        return f"{bold(self._name(note.unit))} goes to ground: better cover, no shots."

    @_line.register
    def _(self, note: notes.Silenced) -> str:
        unit, why = self._situation.unit(note.unit), _SILENCES[note.because]
        who = f"{counted(note.models, 'model')} " if unit.model_count > 1 else ""
        return f"{unit.name}: {who}{why}."

    @_line.register
    def _(self, note: notes.Volley) -> str:
        target = self._situation.unit(note.target)
        kinds = [groups_of(target, target.survivors())[index].kind for index in note.among]
        name = kinds[0].name if kinds and kinds[0].is_character else target.name
        return bold(f"{self._name(note.firer)} → {name}")

    @_line.register
    def _(self, note: notes.Scattered) -> str:
        way = f"{note.inches}\" towards {note.clock} o'clock"
        return f"{note.weapon} scatters {way}, and covers {note.hits} of the target."

    @_line.register
    def _(self, note: notes.Fired) -> str:
        gun = note.attack.gun
        name = gun.name if note.weapons == 1 else f"{gun.name} ×{note.weapons}"
        name += f" ({', '.join(gun.because)})" if gun.because else ""
        hits = counted(note.hits, "hit")
        if gun.template or gun.blast:
            return f"{name}: {counted(note.shots, 'blast' if gun.blast else 'template')}, {hits}"
        again = ", re-rolled" if note.attack.rerolls_misses else ""
        need = "automatic" if note.attack.need == 1 else f"{note.attack.need}+{again}"
        if gun.wound.melee:
            return (
                f"{name}: {counted(note.shots, 'attack')} at S{gun.wound.strength}, {hits} ({need})"
            )
        return f"{name}: {counted(note.shots, 'shot')}, {hits} ({need})"

    @_line.register
    def _(self, note: notes.Saved) -> str:
        harm = note.harm
        deadly = " (Instant Death)" if harm.instant_death else ""
        parts = [f"{note.group}: {counted(note.wounds, 'wound')}{deadly}"]
        parts.append(
            f"{note.saved} saved ({harm.save}+ {harm.save_name})" if harm.save else "no save"
        )
        if harm.reroll or harm.doubted:
            parts.append("with re-rolls")
        if harm.feel_no_pain and note.wounds > note.saved:
            parts.append(f"{note.ignored} ignored ({harm.feel_no_pain}+ Feel No Pain)")
        if harm.multiple > 1:
            parts.append("doubled on a Swarm")
        return ", ".join(parts)

    @_line.register
    def _(self, note: notes.Covered) -> str:
        return f"{note.saved} of {note.hits} saved ({note.need}+)"

    @_line.register
    def _(self, note: notes.Losses) -> str:
        if not note.wounds:
            return "No loss."
        dead = models(self._members(note.unit, note.numbers))
        if self._situation.on_map and dead:
            dead += f" ({write_numbers(note.numbers)})"
        wounds = counted(note.wounds, "wound")
        in_all = f", {wounds} in all" if 0 < len(note.numbers) != note.wounds else ""
        return (
            f"Loses {bold(dead or wounds)}{in_all}{'' if note.scored else ', outside the score'}."
        )

    @_line.register
    def _(self, note: notes.Damaged) -> str:
        unit = self._situation.unit(note.unit)
        who = f"#{note.number} " if unit.model_count > 1 else ""
        modifier = "".join(f", {name} {value:+}" for name, value in note.modifiers.items())
        if modifier:
            modifier += f" = {note.roll + sum(note.modifiers.values())}"
        result = f"{note.weapon} destroyed" if note.weapon else note.result
        why = f" ({note.why})" if note.why else ""
        return f"Damage roll {note.roll}{modifier}: {who}{bold(result)}{why}"

    @_line.register
    def _(self, note: notes.ShruggedOff) -> str:
        return f"Damage roll: {note.result}, {bold('ignored')} ({note.rule})"

    @_line.register
    def _(self, note: notes.Rallied) -> str:
        return f"{self._name(note.unit)} rolls again ({note.rule})."

    @_line.register
    def _(self, note: notes.Reanimated) -> str:
        risen = bold(f"{len(note.numbers)} of {note.fallen} get up again")
        return f"{self._name(note.unit)}: {risen} ({note.need}+)."

    @_line.register
    def _(self, note: notes.Overheated) -> str:
        (member,) = self._members(note.unit, [note.number])
        self._burning = True
        return f"{bold('Gets Hot')}: {member.kind.name} of {self._name(note.unit)}"

    @_line.register
    def _(self, note: notes.Stray) -> str:
        return f"{bold(f'Stray blast → {self._name(note.unit)}')}: {counted(note.hits, 'hit')}"

    @_line.register
    def _(self, note: notes.Exploded) -> str:
        return bold(f'{self._name(note.unit)} explodes, {note.inches}" all round')

    @_line.register
    def _(self, note: notes.Caught) -> str:
        return f"{self._name(note.unit)}: {counted(note.hits, 'hit')} at S{note.strength}"

    @_line.register
    def _(self, note: notes.Bystanders) -> str:
        return bystanders(note)

    @_line.register
    def _(self, note: notes.ThrownOut) -> str:
        return f"{self._name(note.unit)} is thrown out of {self._name(note.transport)}."

    @_line.register
    def _(self, note: notes.Checked) -> str:
        failure = "pinned" if note.test == "pinning" else "fails"
        verdict = "passes" if note.passed else bold(failure)
        test = f"{self._name(note.unit)}, {note.test}"
        return f"{test}: {note.total} against Ld {note.leadership}, {verdict}."

    @_line.register
    def _(self, note: notes.Broke) -> str:
        return f"{self._name(note.unit)}, morale: {bold('fails')} ({note.because})."

    @_line.register
    def _(self, note: notes.FellBack) -> str:
        return f'{self._name(note.unit)} falls back {note.inches}".'

    @_line.register
    def _(self, note: notes.Consolidates) -> str:
        return f'{self._name(note.unit)} rolls {note.inches}" to consolidate.'

    @_line.register
    def _(self, note: notes.NoRetreat) -> str:
        price = counted(note.wounds, "No Retreat! wound")
        price = price if note.wounds else "no wounds, as no enemy can hurt it"
        return f"{bold(self._name(note.unit))} stands, and takes {price}."


def _pierced(note: notes.Pierced) -> str:
    piercing = note.attack.piercing
    assert piercing
    bonus = f"+{piercing.bonus}" if piercing.bonus else ""
    dice = "D6" if piercing.dice == 1 else f"{piercing.dice}D6"
    dice = f"the higher of {dice}" if piercing.highest else dice
    roll = "haywire" if note.attack.gun.haywire else f"S{piercing.strength}{bonus}+{dice}"
    results = []
    if note.glancing:
        results.append(f"{note.glancing} glancing")
    if note.penetrating:
        results.append(f"{note.penetrating} penetrating")
    return f", {', '.join(results) or 'no effect'} ({roll} at {piercing.facing} {piercing.armour})"


def bystanders(note: notes.Bystanders) -> str:
    hits = f"{counted(note.hits, 'hit')} at S{note.strength or 'X'} AP{note.ap or '-'}"
    return f"{note.name}, outside the firefight, takes {hits}: its owner resolves that."
