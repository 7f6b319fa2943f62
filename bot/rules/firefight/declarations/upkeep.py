"""What happens to a unit in the rest of the game: its losses and its states."""

import re
from collections.abc import Iterator
from functools import partial

from bot.rules.errors import Ambiguous, Illegal, Invalid, quoted
from bot.rules.firefight.declarations.words import index_of, kind_named
from bot.rules.firefight.hits.groups import groups_of, why_not_to_ground
from bot.rules.firefight.settings import Settings
from bot.rules.firefight.sheet.rows import GONE_TO_GROUND
from bot.rules.firefight.shooting.fray import Troops
from bot.rules.firefight.shooting.morale import must_check_morale
from bot.rules.firefight.targeting.lineup import Force
from bot.rules.firefight.units.army_rules.in_force import in_force
from bot.rules.firefight.units.squads import SPEEDS, Clock, Figure, Member, Squad, State
from bot.rules.names import clean, counted, look_up

NONE = "none"
_USUAL = Settings()
_BASES = re.compile(r"(?:#? ?[0-9]{1,3}(?: ?[-–] ?#?[0-9]{1,3})?(?: |$))+")
_WOUNDS = re.compile(
    r"(?i)(?P<n>[0-9]{1,2}) wounds?(?: (?:on|to|from))?(?P<after>.*)"
    r"|(?P<before>.+?):? (?P<m>[0-9]{1,2}) wounds?"
)
_COUNTED = re.compile(r"(?i)([0-9]{1,3}) ?(?:[x×] | )(.+)|(.+) [x×]([0-9]{1,3})")


def _example(unit: Squad) -> str:
    living = unit.survivors() or list(unit.members())
    return f"1 {living[-1].kind.name} or #{living[-1].number}"


def _bases(text: str, unit: Squad, option: str) -> Iterator[Member]:
    members = list(unit.members())
    for first, last in re.findall(r"([0-9]+)(?: ?[-–] ?#?([0-9]+))?", text):
        low, high = sorted((int(first), int(last or first)))
        for number in range(low, high + 1):
            if not 1 <= number <= len(members):
                problem = f"{unit.name} is numbered from 1 to {len(members)}, not {number}."
                raise Invalid(option, problem, _example(unit))
            if members[number - 1].figure.lost:
                raise Invalid(option, f"#{number} of {unit.name} is already lost.", _example(unit))
            yield members[number - 1]


def models_named(text: str, unit: Squad, option: str) -> list[Member]:
    """`3 Boy`, `Nob`, `#4 #7` or `4-6`. Of a kind, the hurt are taken first, and then the last."""
    names = [kind.name for kind in unit.kinds]
    if index_of(text, names) is None:
        if text.casefold() == "all":
            return unit.survivors()
        if _BASES.fullmatch(text):
            return list(_bases(text, unit, option))
    match = _COUNTED.fullmatch(text) if index_of(text, names) is None else None
    count, name = (int(match[1] or match[4]), match[2] or match[3]) if match else (1, text)
    anyone = len(names) == 1 and index_of(name, ["models", unit.name]) is not None
    kind = unit.kinds[0 if anyone else kind_named(name, unit, option)]
    if not 1 <= count <= kind.standing:
        problem = f"{unit.name} has {kind.standing} of {kind.name} left, so it cannot be {count}."
        raise Invalid(option, problem, _example(unit))
    own = [member for member in unit.survivors() if member.kind is kind]
    return sorted(own, key=lambda member: (-member.figure.wounds_lost, -member.number))[:count]


def _struck(member: Member, wounds: int | None) -> Figure:
    _, kind, figure = member
    if wounds is not None and figure.wounds_lost + wounds < kind.wounds:
        return figure.but(wounds_lost=figure.wounds_lost + wounds)
    return Figure(lost=True, at=figure.at if kind.armour else None)


def take_casualties(unit: Squad, text: str, option: str = "models") -> Squad:
    """`3 Boy, Nob`, `#4 #7`, or `1 wound on Nob`."""
    text = clean(text)
    if text.isascii() and text.isdigit() and len(text) < 4 and not unit.on_map:
        # With no numbered bases in sight, a lone number is how many.
        if len(living := [kind for kind in unit.kinds if kind.standing]) > 1:
            problem = f"{quoted(text)} could be {counted(int(text), 'model')} or base #{text}."
            raise Ambiguous(option, problem, f"{text} {living[-1].name} or #{text}")
        text = f"{text} {(living or unit.kinds)[0].name}"
    entries = list(filter(None, map(str.strip, re.split(r"(?i)[,;]| and (?:the )?", text[:1000]))))
    if not entries:
        raise Invalid(option, "Say which models are lost.", _example(unit))
    for entry in entries:
        wounds = None
        if hurt := _WOUNDS.fullmatch(entry):
            wounds = int(hurt["n"] or hurt["m"])
            entry = (hurt["before"] or hurt["after"]).strip() or unit.kinds[0].name
            if len(unit.kinds) > 1 and not (hurt["before"] or hurt["after"]):
                raise Ambiguous(option, "Say which model is wounded.", f"1 wound on {entry}")
        members = models_named(entry, unit, option)
        unit = unit.with_figures({member.number: _struck(member, wounds) for member in members})
    return unit if unit.standing else unit.but(states=(), gone_to_ground="", transport=None)


def may_owe_morale_check(before: Squad, after: Squad, settings: Settings = _USUAL) -> bool:
    """For 25% lost outside a firefight. Only the players know what else the phase has cost it."""
    force = Force(before, 0, groups_of(before, before.survivors(), partial(in_force, before)))
    left = {m.number: m.kind.wounds - m.figure.wounds_lost for m in after.survivors()}
    troops = Troops.fresh(force)
    troops.reduce_to([tuple(left.get(m.number, 0) for m in g.members) for g in force.groups])
    return must_check_morale(settings, troops)


def embark(unit: Squad, transport: Squad) -> Squad:
    if not (transport.is_vehicle and transport.standing) or transport.id == unit.id:
        raise Illegal(f"{transport.name} is not a vehicle that can carry {unit.name}.")
    if transport.side != unit.side:
        raise Illegal(f"{transport.name} is not on the same side as {unit.name}.")
    return unit.but(transport=transport.id)


_POSTURES = (State.ENGAGED, State.EMBARKED, State.FALLING_BACK)
_DAMAGE = ("shaken", "stunned", "immobilised")
STATES = {
    State.ENGAGED.value: "locked in close combat, so out of firefights",
    GONE_TO_GROUND: "until the end of its next turn; -1 Initiative if startled",
    State.EMBARKED.value: "aboard a transport, so out of firefights",
    State.FALLING_BACK.value: "fails morale checks and cannot consolidate",
    NONE: "not engaged, gone to ground, embarked or falling back",
    State.FOUGHT.value: "has been in a firefight this phase",
    "shaken": "a vehicle that cannot fire until its next turn ends",
    "stunned": "a vehicle that cannot fire or move until its next turn ends",
    "immobilised": "a vehicle that cannot move again",
    State.SMOKE.value: "a vehicle with 4+ cover until its next turn",
    State.COMBAT_SPEED.value: 'a vehicle that moved up to 6"',
    State.CRUISING_SPEED.value: 'a vehicle that moved over 6"',
    State.FLAT_OUT.value: "4+ cover for a skimmer, which crashes if immobilised",
    State.TURBO_BOOSTED.value: "bikes that cannot go to ground",
}
_OTHER_NAMES = {
    **dict.fromkeys(("pinned", "ground"), GONE_TO_GROUND),
    **dict.fromkeys(("in combat", "locked", "locked in combat"), State.ENGAGED.value),
    "fleeing": State.FALLING_BACK.value,
    "regrouped": NONE,
    "immobilized": "immobilised",
}


def set_state(unit: Squad, text: str, option: str = "state") -> Squad:
    """One of `STATES`, or `not` and one of them."""
    on = not clean(text).casefold().startswith("not ")
    typed = clean(text) if on else clean(text)[4:]
    name = look_up(typed, {state: state for state in STATES} | _OTHER_NAMES, option, "state")
    if on and name in (*_DAMAGE, State.SMOKE, *SPEEDS) and not unit.is_vehicle:
        raise Illegal(f"“{name}” is for vehicles, and {unit.name} is not one.")
    if on and name == State.FALLING_BACK and unit.is_vehicle:
        raise Illegal(f"{unit.name} is a vehicle: it takes no morale checks and never falls back.")
    if name in _DAMAGE:
        return _set_damage(unit, name, on=on)
    if name == NONE or (on and name in (GONE_TO_GROUND, *_POSTURES)):
        unit = unit.with_states(without=_POSTURES).but(gone_to_ground="", transport=None)
    if name == GONE_TO_GROUND:
        if on and (why := why_not_to_ground(unit)):
            raise Illegal(f"{unit.name} cannot go to ground: it is {why}.")
        return unit.but(gone_to_ground="new" if on else "")
    if name == NONE:
        return unit
    state = State(name)
    if state is State.EMBARKED:
        off_map = {m.number: m.figure.but(at=None) for m in unit.survivors()}
        unit = unit.with_figures(off_map).but(transport=None)
    if not on:
        return unit.with_states(without=(state,))
    return unit.with_states(without=SPEEDS if state in SPEEDS else ()).with_states(state)


def _set_damage(unit: Squad, name: str, *, on: bool) -> Squad:
    if on and unit.standing > 1:
        raise Illegal(
            f"{unit.name} is a squadron. Say which vehicle in its Damage with /roster edit, "
            f"as in #2 {name}."
        )
    clock: Clock = "new" if on else ""

    def damaged(figure: Figure) -> Figure:
        if name == "immobilised":
            return figure.but(immobilised=on)
        return figure.but(shaken=clock) if name == "shaken" else figure.but(stunned=clock)

    return unit.with_figures({m.number: damaged(m.figure) for m in unit.survivors()})
