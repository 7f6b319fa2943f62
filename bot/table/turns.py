"""Whose turn it is, and what happens when a phase or a player turn ends."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from pydantic import JsonValue

from bot.rules.errors import Invalid
from bot.rules.game import AnyGame, Chore, Ending
from bot.rules.procedure import Passage, Play, Procedure
from bot.rules.unit import Model, Unit
from bot.table.roster import Roster
from bot.table.settings import Settings
from bot.table.state.documents import Clock, GameState, Initiative
from bot.table.state.draft import Draft

What = Literal["phase", "turn"]
UPKEEP = "table.upkeep"


class Upkeep(Model):
    """The situation at an ending: the units with something to do, and the settings, by game."""

    what: What
    side: str
    next_side: str
    units: dict[str, list[JsonValue]]
    settings: dict[str, JsonValue]
    ended: tuple[str, ...] = ()
    """The phases that end while the turn goes on, where they have names."""

    @property
    def ending(self) -> Ending:
        return Ending(self.what, self.side, self.ended)


@dataclass(frozen=True)
class Done:
    """A note: a chore was done."""

    unit: Unit
    text: str


def chores(games: Mapping[str, AnyGame], upkeep: Upkeep) -> list[tuple[Unit, Sequence[Chore[Any]]]]:
    listed = []
    for key, units in upkeep.units.items():
        game = games[key]
        settings = game.settings.model_validate(upkeep.settings[key])
        for unit in map(game.unit.validate_python, units):
            listed.append((unit, game.chores(unit, upkeep.ending, settings)))
    return listed


def alike(games: Mapping[str, AnyGame], one: Upkeep, other: Upkeep) -> bool:
    """Whether they do the same, even if an earlier release stored one of them."""

    def gist(upkeep: Upkeep) -> object:
        to_do = [(unit, [c.preview for c in each]) for unit, each in chores(games, upkeep)]
        return upkeep.what, upkeep.side, upkeep.next_side, to_do

    return gist(one) == gist(other)


def _do_chores(games: Mapping[str, AnyGame], upkeep: Upkeep, play: Play) -> list[Unit]:
    afterwards = []
    for unit, to_do in chores(games, upkeep):
        for chore in to_do:
            unit, text = chore.do(unit, play)
            play.note(Done(unit, text))
        afterwards.append(unit)
    return afterwards


def _changes(_: Upkeep, afterwards: list[Unit], notes: Sequence[object]) -> Iterable[Unit]:
    return afterwards


def upkeep_procedure(games: Mapping[str, AnyGame]) -> Procedure[Upkeep, list[Unit]]:
    """Upkeep is a procedure like any other, so that it can wait for typed dice."""
    return Procedure(
        UPKEEP, "Upkeep", Upkeep, partial(_do_chores, games), _changes, typed_dice=True
    )


def _without_phases(game: AnyGame) -> str:
    return f"{game.key} without phases"


class Turns:
    def __init__(self, draft: Draft, roster: Roster, settings: Settings) -> None:
        self._draft = draft
        self._roster = roster
        self._settings = settings

    @property
    def clock(self) -> Clock:
        return self._draft.get(Clock, Clock().key) or Clock()

    @property
    def side(self) -> str:
        """Whose player turn it is. Until someone says, that of the first side on the roster."""
        sides = self._roster.sides()
        return self.clock.side if self.clock.side in sides else next(iter(sides), "")

    @property
    def phases(self) -> Sequence[str]:
        """The names of a turn's phases, where the table plays a game that has them."""
        return self._sequenced.phases if self._sequenced else ()

    @property
    def phase(self) -> str:
        """The name of this phase, if it has one."""
        return next(iter(self.phases[self.clock.phase - 1 :]), "")

    @property
    def keeps_phases(self) -> bool:
        return self.kept_game is not None

    @property
    def kept_game(self) -> AnyGame | None:
        """The one whose phases the table plays by: it is under way, or the table has asked."""
        under_way = {each.game for each in self._draft.all(GameState) if each.is_under_way}
        games = (g for g in self._draft.games.values() if g.phases)
        return next(
            (g for g in games if g.key in under_way or g.keeps_phases(self._settings.of(g))), None
        )

    @property
    def _sequenced(self) -> AnyGame | None:
        """That game, or else the table's only one, unless it is played without its phases."""
        if kept := self.kept_game:
            return kept
        played = [game for game in self._draft.games.values() if self._roster.holdings(game)]
        is_named = len(played) == 1 and not self._draft.counted(_without_phases(played[0]))
        return played[0] if is_named and played[0].phases else None

    def play_without_phases(self, game: AnyGame) -> None:
        """A fight has been fought on its own, so phases have no names until the game is kept."""
        if not self._draft.counted(_without_phases(game)):
            self._draft.count(_without_phases(game))

    def state_of(self, game: AnyGame) -> JsonValue:
        stored = self._draft.get(GameState, GameState(game=game.key).key)
        return stored.state if stored else None

    def remember(self, game: AnyGame, state: Model, *, is_under_way: bool) -> None:
        stored = state.model_dump(mode="json", exclude_defaults=True)
        self._draft.put(GameState(game=game.key, state=stored, is_under_way=is_under_way))

    def pass_to(self, game: AnyGame, passage: Passage) -> None:
        self.remember(game, passage.state, is_under_way=passage.is_under_way)
        if passage.is_under_way:
            self._draft.put(
                self.clock.but(turn=passage.turn, phase=passage.phase, side=passage.side)
            )

    def phases_before(self, later: str, option: str) -> int:
        """How many phases must end for that one to begin."""
        count = self.phases.index(later) + 1 - self.clock.phase
        if count < 1:
            problem = f"The {later} has begun already. End the turn, or go back with /table undo."
            raise Invalid(option, problem)
        return count

    def go_to(self, phase: str, side: str) -> None:
        """Sets the clock right, and ends nothing."""
        self._draft.put(self.clock.but(phase=self.phases.index(phase) + 1, side=side))

    @property
    def contested_turn(self) -> int:
        """The player turn that opens a round of all the sides: this one, or else the next such."""
        turn = self.clock.turn
        return turn + (1 - turn) % max(len(self._roster.sides()), 1)

    def initiative_in(self, turn: int) -> str | None:
        won = self.clock.initiative
        return won.side if won and won.turn == turn and won.side in self._roster.sides() else None

    def give_initiative(self, side: str, turn: int) -> None:
        clock = self.clock.but(initiative=Initiative(turn=turn, side=side))
        self._draft.put(clock.but(side=side) if turn == clock.turn else clock)

    def plan(self, what: What, next_side: str | None = None, phases: int = 1) -> Upkeep:
        """What ending the turn, or some phases, would do. Hidden units are left as they are."""
        now = self.clock.phase - 1
        if self.keeps_phases and now + phases >= len(self.phases):
            what = "turn"
        ended = tuple(self.phases[now : now + phases]) if what == "phase" else ()
        sides = self._roster.sides() or [""]
        following = sides[(sides.index(self.side) + 1) % len(sides)]
        following = self.initiative_in(self.clock.turn + 1) or following
        ending = Ending(what, self.side, ended)
        units, settings = {}, {}
        for key, game in self._draft.games.items():
            in_force = self._settings.of(game)
            if busy := [u for u in self._roster.units(game) if game.chores(u, ending, in_force)]:
                units[key] = [unit.model_dump(mode="json") for unit in busy]
                settings[key] = in_force.model_dump(mode="json")
        return Upkeep(
            what=what,
            side=self.side,
            next_side=next_side or (following if what == "turn" else self.side),
            units=units,
            settings=settings,
            ended=ended,
        )

    def move_on(self, upkeep: Upkeep) -> None:
        clock = self.clock.but(side=upkeep.next_side)
        if upkeep.what == "turn":
            self._draft.put(clock.but(turn=clock.turn + 1, phase=1))
        else:
            self._draft.put(clock.but(phase=clock.phase + max(len(upkeep.ended), 1)))
