"""Each state runs on its own clock."""

from collections.abc import Callable
from functools import partial

from bot.rules.firefight.settings import Settings
from bot.rules.firefight.units.army_rules.powers import POWERS, Lasts
from bot.rules.firefight.units.squads import Clock, CrewState, Squad, State
from bot.rules.game import Chore, Ending
from bot.rules.names import listed

PHASES = MOVEMENT, SHOOTING, ASSAULT = "Movement phase", "Shooting phase", "Assault phase"

_UNTIL_ITS_TURN = {
    State.SMOKE: "loses its smoke",
    State.COMBAT_SPEED: "no longer counts as at combat speed",
    State.CRUISING_SPEED: "no longer counts as at cruising speed",
    State.FLAT_OUT: "no longer counts as flat out",
    State.TURBO_BOOSTED: "no longer counts as turbo-boosted",
}


def _chore(text: str, change: Callable[[Squad], Squad]) -> Chore[Squad]:
    return Chore(text, lambda unit, _: (change(unit), text))


def _ends(state: State, text: str) -> Chore[Squad]:
    return _chore(text, lambda unit: unit.with_states(without=(state,)))


def _tick(clock: Clock, *, own_turn: bool) -> Clock:
    """A state that lasts until the end of its next turn outlives the turn that it began in."""
    if clock == "new":
        return "expiring"
    return "" if own_turn else clock


def _ground(unit: Squad, *, own_turn: bool) -> list[Chore[Squad]]:
    clock = _tick(unit.gone_to_ground, own_turn=own_turn)
    if clock == unit.gone_to_ground:
        return []
    text = "stays down until the end of its next turn" if clock else "gets up from the ground"
    return [_chore(text, lambda u: u.but(gone_to_ground=clock))]


def _crew(unit: Squad, state: CrewState, *, own_turn: bool) -> list[Chore[Squad]]:
    def ticked(unit: Squad) -> Squad:
        clocks = [(m, _tick(m.figure.clock(state), own_turn=own_turn)) for m in unit.members()]
        return unit.with_figures({m.number: m.figure.with_clock(state, c) for m, c in clocks})

    if not unit.is_vehicle or (after := ticked(unit)) == unit:
        return []
    lingers = any(member.figure.clock(state) for member in after.members())
    text = f"stays {state} until the end of its next turn" if lingers else f"is no longer {state}"
    return [_chore(text, ticked)]


def _without_consolidation(unit: Squad) -> Squad:
    return unit.with_figures({m.number: m.figure.but(consolidation=0) for m in unit.members()})


def _expires(lasts: Lasts, unit: Squad, ending: Ending) -> bool:
    if ending.what == "phase":
        return lasts is Lasts.SHOOTING_PHASE and ending.phases != (MOVEMENT,)
    own_turn = ending.side == unit.side
    kept = {Lasts.GAME: True, Lasts.TO_ITS_TURN: own_turn, Lasts.TO_ENEMY_TURN: not own_turn}
    return not kept.get(lasts, False)


def _without_powers(names: set[str], unit: Squad) -> Squad:
    return unit.but(powers=tuple(name for name in unit.powers if name not in names))


def chores(unit: Squad, ending: Ending, settings: Settings) -> list[Chore[Squad]]:
    """Outside a battle, nobody but its owner makes a unit regroup."""
    due = expiries(unit, ending)
    if ending.what == "turn" and ending.side != unit.side and State.FALLING_BACK in unit.states:
        due.append(
            _chore("is falling back until its owner says that it has regrouped", lambda u: u)
        )
    return due


def expiries(unit: Squad, ending: Ending) -> list[Chore[Squad]]:
    due = []
    if State.FOUGHT in unit.states:
        due.append(_ends(State.FOUGHT, "may be in a firefight again"))
    if any(member.figure.consolidation for member in unit.members()):
        due.append(_chore("gives up its unused consolidation", _without_consolidation))
    if expired := {name for name in unit.powers if _expires(POWERS[name].lasts, unit, ending)}:
        due.append(_chore(f"loses {listed(sorted(expired))}", partial(_without_powers, expired)))
    if ending.what == "turn":
        own_turn = ending.side == unit.side
        due += _ground(unit, own_turn=own_turn)
        due += _crew(unit, "shaken", own_turn=own_turn) + _crew(unit, "stunned", own_turn=own_turn)
        if not own_turn:
            due += [_ends(s, text) for s, text in _UNTIL_ITS_TURN.items() if s in unit.states]
    return due
