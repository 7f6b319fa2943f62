"""An observation on a card."""

from collections.abc import Sequence

from bot.rules.crews import odds
from bot.rules.crews.observation import Chosen, Observation, Sighting
from bot.rules.crews.opposed import Opposed, latest
from bot.rules.crews.rolls import Check, Checked
from bot.rules.crews.units import sighting
from bot.rules.crews.units.combatants import CrewUnit, Gun
from bot.rules.names import listed
from bot.rules.odds import percent
from bot.rules.procedure import noted, of_kind
from bot.table.card import Card, bold, lines
from bot.table.procedures import Progress
from cogs.crews.cards import opposed
from cogs.crews.cards.working import PLAYERS_WORD, checked, who_rolls


def card(progress: Progress[Observation, Sighting]) -> Card:
    looking, notes = progress.situation, progress.notes
    title = _title(looking, progress.outcome)
    if looking.needs_no_roll and looking.target:
        rule = f"It has fired, and is within {_reach(looking, looking.target)}"
        return Card(title=title, text=lines(f'At {looking.range:g}": no roll is needed.', rule))
    text = lines(_already(looking) if progress.pending else "", looking.remarks)
    shown = Card(title=title, text=text)
    if chosen := noted(notes, Chosen):
        working = _unopposed(progress, chosen.way)
        return shown.plus("Observation", working).in_short(title, text, working)
    matchup = latest(notes) or looking.matchup
    last = "" if latest(notes) else _as_last_time(looking)
    pairing, chance = opposed.pairing(matchup), opposed.chance(matchup, "spot")
    rolls = opposed.rolls(notes, "spotted", "not spotted", named=bool(looking.fellows))
    kept = opposed.cards_and_dice([*matchup.actors, matchup.defender])
    shown = shown.plus("Observation", lines(last, pairing, chance, rolls, kept))
    if noted(notes, Opposed):
        pairing = lines(opposed.rolls_in_short(notes, "spotted", "not spotted"))
    return shown.footnote(opposed.A_TIE_FAILS).in_short(title, text, last, pairing, chance, kept)


def _title(looking: Observation, seen: Sighting | None) -> str:
    def said(units: Sequence[CrewUnit], one: str, several: str) -> str:
        verb = one if len(units) == 1 else several
        return f"{listed(unit.name for unit in units)} {verb} {looking.target_name}"

    if seen is None:
        return said(looking.observers, "looks for", "look for")
    if spotters := [unit for unit in looking.observers if unit.id in seen.by]:
        return said(spotters, "spots", "spot")
    return said(looking.observers, "does not spot", "do not spot")


def _reach(looking: Observation, target: CrewUnit) -> str:
    whose = " (for a gun, the table's setting)" if isinstance(target, Gun) else ""
    return f'{sighting.seen_within(target, looking.settings)}"{whose}.'


def _already(looking: Observation) -> str:
    if not (target := looking.target):
        return ""
    seen = listed(each.name for each in looking.observers if sighting.has_seen(each, target))
    inches = sighting.seen_within(target, looking.settings)
    is_close = target.has_fired and looking.range is None
    given_away = f'{target.name} has fired: within {inches}" it is seen with no roll.'
    return lines(
        f"Seen already by {seen}. Umpire's ruling: a failure loses it." if seen else "",
        f"{given_away} Assumed: further away." if is_close else "",
    )


def _chance(looking: Observation, check: Check) -> str:
    return f"Chance to spot {bold(percent(odds.to_spot(looking, check)))}"


def _as_last_time(looking: Observation) -> str:
    last = looking.observer.last_observation
    return f"As last time: {last} · {_chance(looking, last)}" if last else ""


def _unopposed(progress: Progress[Observation, Sighting], way: Check | bool) -> str:
    if not isinstance(way, Check):
        return f"{bold('Spotted' if way else 'Not spotted')}, {PLAYERS_WORD}."
    also = ", ".join(map(str, progress.situation.also))
    return lines(
        f"{who_rolls(progress)}: {way} (a house rule)",
        f"Modifiers: {also}" if also else "",
        _chance(progress.situation, way),
        map(checked, of_kind(progress.notes, Checked)),
    )
