"""What a procedure's notes tell, episode by episode: with every die, in a few lines, and in one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.firefight.battle import notes
from bot.rules.firefight.battle.situation import Turn
from bot.rules.firefight.shooting import notes as dice
from bot.rules.firefight.targeting.situation import Camp, Situation
from bot.rules.firefight.units.joining import together
from bot.rules.firefight.units.squads import Squad
from bot.rules.names import counted, listed
from bot.rules.procedure import noted, of_kind
from bot.table.card import bold, lines
from cogs.firefight.battle.phrases import UNHURT, Phrases, toll
from cogs.firefight.cards import conditions
from cogs.firefight.cards.account import Account
from cogs.firefight.cards.result import verdict

_TITLES = {
    "move": "Moves",
    "charge": "Charges",
    "ending": "As the phase ends",
    "rally": "Regrouping",
}
_ONLY_IN_FULL = (
    notes.Engaged,
    notes.Silent,
    notes.Expired,
    notes.Swept,
    notes.Toll,
    notes.Profiled,
)
_FOLLOWS = (notes.Destroyed, notes.Retreated, notes.StillLocked, notes.NoRoom)


class Episode(NamedTuple):
    kind: str
    situation: Situation
    told: list[object]

    @property
    def is_a_fight(self) -> bool:
        return self.kind in ("volley", "firefight", "combat")


class Story:
    def __init__(self, turn: Turn, told: Sequence[object]) -> None:
        units = {unit.id: unit for unit in (*turn.units, *together(turn.units))}
        self.phrases = Phrases(units)
        everyone = Situation(camps=(Camp(side="", units=tuple(units.values())),))
        episodes = [Episode("move", everyone, [])]
        for note in told:
            if not isinstance(note, notes.Episode):
                episodes[-1].told.append(note)
            elif note.situation or note.kind != episodes[-1].kind:
                if not episodes[-1].told and not episodes[-1].is_a_fight:
                    episodes.pop()
                if note.situation or not episodes or note.kind != episodes[-1].kind:
                    episodes.append(Episode(note.kind, note.situation or everyone, []))
        self.episodes = [episode for episode in episodes if episode.told]

    def title_of(self, episode: Episode) -> str:
        names = [listed(unit.name for unit in camp.units) for camp in episode.situation.camps]
        if episode.kind == "volley":
            return " → ".join(names)
        fights = {"firefight": "Firefight", "combat": "Close combat"}
        return _TITLES.get(episode.kind) or f"{fights[episode.kind]}: {' against '.join(names)}"

    def _account(self, episode: Episode) -> Account:
        told: list[object] = []
        for note in episode.told:
            told.append(self.phrases.of(note) or note)
            if isinstance(note, dice.Scored):
                told.append(bold(verdict(episode.situation, note)))
        return Account(episode.situation, told)

    def in_full(self) -> Iterator[tuple[str, str, str]]:
        """For each episode: its title, its account, and that with every die."""
        for episode in self.episodes:
            account, title = self._account(episode), self.title_of(episode)
            is_shot = episode.kind in ("volley", "firefight")
            stated = conditions.stated(episode.situation) if is_shot else ""
            has_dice = bool(of_kind(episode.told, dice.Rolled))
            every_die = lines(f"{title}, with every die", account.in_one_piece(with_dice=True))
            yield title, lines(stated, account.in_one_piece()), every_die if has_dice else ""

    def in_short(self, *, tersely: bool) -> Iterator[str]:
        for episode in self.episodes:
            if episode.kind == "volley":
                yield from self._volley(episode, tersely)
            elif episode.is_a_fight:
                yield from self._fight(episode, tersely)
            else:
                yield from self._events(episode, tersely)

    def _events(self, episode: Episode, tersely: bool) -> Iterator[str]:
        account = Account(
            episode.situation,
            [n for n in episode.told if isinstance(n, dice.Checked | dice.Broke | dice.Reanimated)],
        )
        checks = iter(account.checks())
        for note in episode.told:
            if isinstance(note, dice.Checked | dice.Broke | dice.Reanimated):
                yield next(checks)
            elif isinstance(note, dice.FellBack):
                yield f'{bold(self.phrases.name(note.unit))} falls back {note.inches}"'
            elif isinstance(note, notes.Went) and tersely:
                yield (
                    self.phrases.of(note._replace(to=None, rolled=None, speed="", short=False))
                    or ""
                )
            elif isinstance(note, notes.Toll) or not isinstance(note, _ONLY_IN_FULL):
                yield self.phrases.of(note) or ""

    def _volley(self, episode: Episode, tersely: bool) -> Iterator[str]:
        (firer, target), told = episode.situation.units, episode.told
        tolls = {note.before.id: note for note in of_kind(told, notes.Toll)}
        fired, result = of_kind(told, dice.Fired), toll(*tolls.pop(target.id, (target, target)))
        if not fired:
            why = listed(dict.fromkeys(note.why for note in of_kind(told, notes.Silent)))
            yield f"{bold(firer.name)} → {target.name}: no shot, {why}"
        elif tersely:
            yield f"{firer.name} → {bold(target.name)} {result}"
        else:
            hits = counted(sum(note.hits for note in fired), "hit")
            wounds = counted(sum(note.wounds for note in of_kind(told, dice.Wounded)), "wound")
            through = (
                f"{sum(n.glancing + n.penetrating for n in of_kind(told, dice.Pierced))} through"
            )
            yield f"{bold(firer.name)}: {hits}, {through if target.is_vehicle else wounds}"
            cover = episode.situation.cover_of(target, firer.id)
            result += f" ({cover}+ cover)" if cover else ""
            if not episode.situation.on_map and episode.situation.range is None:
                result += f', at {episode.situation.assumed_range:g}"{conditions.ASSUMED}'
            yield f"→ {bold(target.name)} {result}"
        for note in tolls.values():
            yield "" if toll(*note) == UNHURT else self.phrases.of(note) or ""
        for check in of_kind(told, dice.Checked):
            yield "" if check.passed else f"{bold(self.phrases.name(check.unit))} is pinned"
        for down in of_kind(told, dice.WentToGround):
            yield f"{bold(self.phrases.name(down.unit))} goes to ground"

    def _fight(self, episode: Episode, tersely: bool) -> Iterator[str]:
        told, scored = episode.told, noted(episode.told, dice.Scored)
        what = "Firefight" if episode.kind == "firefight" else "Close combat"
        yield bold(f"{what}: {verdict(episode.situation, scored)}" if scored else what)
        tolls = {note.before.id: note for note in of_kind(told, notes.Toll)}
        units = {u.id: u for u in episode.situation.units} | {i: n.before for i, n in tolls.items()}
        for unit in units.values():
            after = tolls[unit.id].after if unit.id in tolls else unit
            parts = [toll(unit, after), *self._follows(unit, told)]
            if parts[0] == UNHURT and (tersely or parts[1:]):
                del parts[0]
            yield f"{unit.name} {'; '.join(parts)}" if parts else ""
        yield "" if tersely else (self.phrases.of(noted(told, notes.StillLocked)) or "")

    def _follows(self, unit: Squad, told: Sequence[object]) -> Iterator[str]:
        for note in sorted(told, key=lambda note: not isinstance(note, notes.Retreated)):
            if getattr(note, "unit", None) != unit.id:
                continue
            if isinstance(note, _FOLLOWS):
                yield (self.phrases.of(note) or "").removeprefix(f"{bold(unit.name)} ")
            elif isinstance(note, dice.FellBack):
                yield bold(f'falls back {note.inches}"')
            elif isinstance(note, dice.Consolidates):
                yield f'may consolidate {note.inches}"'
            elif isinstance(note, dice.Reanimated):
                yield f"{len(note.numbers)} of {note.fallen} got up again"
            elif isinstance(note, dice.NoRetreat):
                yield f"No Retreat! ×{note.wounds}"
            elif isinstance(note, dice.Checked) and note.test == "morale" and note.passed:
                yield "holds"

    def tolls(self) -> Iterator[str]:
        """Each fight's verdict, and a line for each unit, however many episodes it was in."""
        for episode in self.episodes:
            if scored := noted(episode.told, dice.Scored):
                yield bold(verdict(episode.situation, scored))
        first: dict[int, Squad] = {}
        last: dict[int, Squad] = {}
        for note in (
            note for episode in self.episodes for note in of_kind(episode.told, notes.Toll)
        ):
            first.setdefault(note.before.id, note.before)
            last[note.before.id] = note.after
        told = [note for episode in self.episodes for note in episode.told]
        for unit in first.values():
            moves = (note for note in told if isinstance(note, dice.FellBack | notes.Destroyed))
            parts = [toll(unit, last[unit.id]), *self._follows(unit, list(moves))]
            yield "" if parts == [UNHURT] else f"{bold(unit.name)} {'; '.join(parts)}"
