"""A player's orders before the dice, while they wait for an answer, and when they are done."""

from collections.abc import Iterator, Sequence

from bot.rules.firefight.battle import notes, shooting_phase
from bot.rules.firefight.battle.endings import owes_a_check
from bot.rules.firefight.battle.procedure import fights_ahead, looked_at
from bot.rules.firefight.battle.situation import Charge, End, Fight, Move, Shot, Turn
from bot.rules.firefight.chores import PHASES
from bot.rules.firefight.measures import write_inches
from bot.rules.firefight.shooting import notes as dice
from bot.rules.firefight.targeting.lines_of_fire import Idle
from bot.rules.firefight.targeting.lineup import Lineup
from bot.rules.names import counted, listed
from bot.rules.procedure import of_kind
from bot.table.card import Card, Names, bold, lines, plain, unmarked
from cogs.firefight.battle import standing
from cogs.firefight.battle.story import Story
from cogs.firefight.cards import conditions, fire_plans
from cogs.firefight.cards import unit as unit_cards
from cogs.firefight.cards.fitting import few, fullest
from cogs.ui.delivery import screen

_LONGEST_TITLE = 84
_HEADINGS = {
    "end": "Assault phase",
    "fight": "Assault phase",
    "charge": "Charges",
    "shoot": "Shooting",
    "consolidate": "Consolidation",
}
_SEE_DETAILS = "Details has the rest."


def _fitted(room: int, names: Names, closing: Sequence[str], *versions: Sequence[str]) -> str:
    """If even the last version is too long, its first lines."""
    rows = [row for row in versions[-1] if row]
    while rows and screen.height(lines(rows, _SEE_DETAILS, closing), names) > room:
        rows.pop()
    cut = [*rows, _SEE_DETAILS]
    return fullest(room, names, *([*version, *closing] for version in (*versions, cut)))


def _heading(turn: Turn) -> str:
    kinds = {order.do for order in turn.orders}
    if kinds == {"end"} and not any(fights_ahead(turn)):
        return f"End of the {PHASES[turn.phase - 1]} phase of {turn.side}"
    what = next((heading for kind, heading in _HEADINGS.items() if kind in kinds), "Moves")
    return f"{what} of {turn.side}"


def _shots(turn: Turn) -> Iterator[tuple[str, str, str]]:
    """For each: who fires at whom; what decides it; and every model's part."""
    field = looked_at(turn)
    for order in (order for order in turn.orders if isinstance(order, Shot)):
        situation = shooting_phase.situation_of(field, order)
        (firer, target), lineup = situation.units, Lineup(situation)
        force = next(force for force in lineup.forces if force.unit.id == firer.id)
        firing = sum(not isinstance(plans, Idle) for plans in force.plans.values())
        seen = [line for outlook in force.outlooks.values() for line in outlook.lines]
        cover = lineup.cover(target.id, firer.id)
        is_assumed = not situation.on_map and situation.range is None
        facts = (
            [
                write_inches(min(line.range for line in seen))
                + (conditions.ASSUMED if is_assumed else "")
            ]
            if seen
            else []
        )
        facts += [listed(dict.fromkeys(line.facing for line in seen))] if target.is_vehicle else []
        facts.append(f"{cover}+ cover" if cover else "no cover")
        facts += [] if firing == firer.standing else [f"{firing} of {firer.standing} fire"]
        in_full = lines(
            conditions.stated(situation),
            f"{firer.name} has moved." if situation.moved else "",
            fire_plans.fire_plan(situation, force),
            fire_plans.idle_models(situation, force),
            map(unit_cards.ignored, situation.units),
        )
        yield f"{bold(firer.name)} → {target.name}", ", ".join(facts), in_full


def before_the_dice(turn: Turn, room: int, names: Names) -> Card:
    field, shots = looked_at(turn), list(_shots(turn))
    firefights, combats = fights_ahead(turn)
    others = [
        f"{bold(field[o.unit].name)} runs"
        for o in turn.orders
        if isinstance(o, Move) and o.do == "run"
    ]
    others += [
        f"{bold(field[order.unit].name)} charges {listed(field[t].name for t in order.targets)}"
        + (", through cover" if order.through_cover else "")
        for order in turn.orders
        if isinstance(order, Charge)
    ]
    for what, fights in (("Firefight", firefights), ("Close combat", combats)):
        others += [f"{bold(what)}: {listed(unit.name for unit in units)}" for units in fights]
    engaged = (
        pair for order in turn.orders if isinstance(order, Fight) for pair in order.engaged.items()
    )
    others += [f"{field[unit].name} has {models} engaged" for unit, models in engaged]
    if any(not unit.on_map for units in combats for unit in units):
        others.append("Off the map, every other model is engaged (assumed).")
    if any(isinstance(order, End) for order in turn.orders):
        others.append("These come before the turn can end.")
    card = Card(title=_heading(turn), text=lines(others))
    for title, _, in_full in shots:
        card = card.plus(unmarked(title), in_full)
    card = card.plus("This table's settings", conditions.house_rules(turn.settings))
    rows = [f"{title}: {facts}" for title, facts, _ in shots]
    bare = [title for title, _, _ in shots]
    return card.in_short(card.title, _fitted(room, names, (), [*rows, *others], [*bare, *others]))


def _in_full(title: str, story: Story) -> Card:
    card, dice_rolled = Card(title=title), []
    for heading, text, every_die in story.in_full():
        card = card.plus(heading, text)
        dice_rolled.append(every_die)
    return card.but(detail="\n\n".join(filter(None, dice_rolled)))


def under_way(turn: Turn, told: Sequence[object], room: int, names: Names) -> Card:
    story = Story(turn, told)
    card = _in_full(f"{_heading(turn)}, under way", story)
    latest = card.sections[-1].text.splitlines()[-3:] if card.sections else []
    start = max((i for i, note in enumerate(told) if isinstance(note, notes.Episode)), default=0)
    if of_kind(told[start:], dice.Scored):
        so_far = list(story.in_short(tersely=True))
        versions = [so_far, list(story.tolls()), so_far[-3:]]
    else:
        done = Story(turn, told[:start])
        versions = [[*done.in_short(tersely=True), *latest], [*done.tolls(), *latest[-1:]], latest]
    return card.in_short(card.title, _fitted(room, names, (), *versions))


def _title(turn: Turn, after: Turn, story: Story, rows: Sequence[str], names: Names) -> str:
    """It states the result, since it is also the log's line."""
    kinds = [episode.kind for episode in story.episodes if episode.is_a_fight]
    if after.battle.is_over or after.number != turn.number:
        return standing.clock(after)
    if "firefight" in kinds or "combat" in kinds:
        fights = {"firefight": kinds.count("firefight"), "close combat": kinds.count("combat")}
        if len(kinds) == 1:
            return next(
                row for row in rows if plain(row, {}).startswith(("Firefight", "Close combat"))
            )
        return f"Assault phase: {listed(counted(n, what) for what, n in fights.items() if n)}"
    if kinds:
        losses = [
            n
            for e in story.episodes
            for n in of_kind(e.told, notes.Toll)
            if n.before.side != turn.side
        ]
        lost = sum(note.before.standing - note.after.standing for note in losses)
        return f"Shooting of {turn.side}: {counted(lost, 'model')} destroyed"
    if isinstance(turn.orders[-1], End | Fight):
        return (
            standing.clock(after)
            if isinstance(turn.orders[-1], End)
            else "There is nothing to fight"
        )
    events = [n for e in story.episodes for n in e.told if isinstance(n, _DEEDS)]
    if (
        len({note[0] for note in events}) == 1
        and len(plain(text := story.phrases.of(events[-1]) or "", names)) <= _LONGEST_TITLE
    ):
        return text
    acting = [story.phrases.name(unit) for unit in dict.fromkeys(note[0] for note in events)]
    return f"{_heading(turn)}: {few(acting, 1)}"


_DEEDS = (
    notes.Went,
    notes.Carried,
    notes.Joined,
    notes.Charged,
    notes.Contact,
    notes.Smoked,
    notes.NotDone,
)


def finished(turn: Turn, after: Turn, told: Sequence[object], room: int, names: Names) -> Card:
    story = Story(turn, told)
    rows = list(filter(None, story.in_short(tersely=False)))
    title = _title(turn, after, story, rows, names)
    field = looked_at(after)
    shaken = [unit.name for unit in field.living if owes_a_check(field, unit)]
    closing = (
        [f"Morale check when the phase ends: {few(shaken)}"]
        if shaken and not turn.is_practice
        else []
    )
    if after.battle.is_over or after.number != turn.number:
        closing += standing.scoreboard(after)
    if any(len(note.suffered) > 2 for note in of_kind(told, dice.Scored)):
        closing.append("Our ruling for three sides: the least hurt wins, and the worst hurt loses.")
    if of_kind(told, notes.Query):
        closing.append("It stands, unless /table undo takes it back.")
    versions = (rows, list(story.in_short(tersely=True)), list(story.tolls()) or rows)
    brief = _fitted(
        room, names, closing, *([row for row in version if row != title] for version in versions)
    )
    card = _in_full(unmarked(title), story).but(text=lines(closing))
    return card.in_short(card.title, brief)
