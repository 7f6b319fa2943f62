"""A table, as one action sees and changes it."""

import weakref
from collections.abc import Mapping

from bot.rules.game import AnyGame
from bot.store.logs import Logs
from bot.store.posts import Keepsake
from bot.table.card import plain
from bot.table.dice.cup import Cup
from bot.table.dice.fair_dice import Seeds
from bot.table.libraries.shelf import Shelf
from bot.table.orders import StandingOrders
from bot.table.procedures import Procedures
from bot.table.record.log import Log
from bot.table.rights import Rights
from bot.table.roster import Roster
from bot.table.settings import Settings
from bot.table.state.documents import Holding, Offer, Orders, Player, Seat
from bot.table.state.draft import FORGOTTEN, Draft, Occasion, State
from bot.table.turns import Turns, upkeep_procedure


class Table(Draft):
    def __init__(
        self,
        state: State,
        occasion: Occasion,
        games: Mapping[str, AnyGame],
        seeds: Seeds,
        logs: Logs,
        libraries: Shelf | None = None,
    ) -> None:
        super().__init__(state, occasion, games)
        self._seeds, self._logs = seeds, logs
        self.libraries = libraries or Shelf(games)
        draft = weakref.proxy(self)  # With no cycle, a table is freed as soon as its action ends.
        self.rights = Rights(draft)
        self.roster = Roster(draft, self.rights, self.libraries)
        self.settings = Settings(draft)
        self.orders = StandingOrders(draft, self.rights)
        self.turns = Turns(draft, self.roster, self.settings)
        self.cup = Cup(draft, seeds)
        self.log = Log(draft, self.rights, logs)
        known = [upkeep_procedure(games), *(p for game in games.values() for p in game.procedures)]
        self.procedures = Procedures(
            draft, self.rights, self.roster, self.settings, self.orders, self.turns, self.cup, known
        )
        self.erased = False
        """Set to delete the whole table when the action ends."""
        self.forgets = False
        self.keepsakes: list[Keepsake] = []
        """What its replies will need later. They are stored with the change, if there is one."""

    def afresh(self) -> "Table":
        """The table as the action found it, to look at without leaving a trace on this one."""
        return Table(self.base, self.occasion, self.games, self._seeds, self._logs, self.libraries)

    def plain(self, text: str) -> str:
        """Card text, or a side, as it reads in a picture or a file."""
        return plain(text, self.header.names)

    def forget(self, seat: Seat) -> None:
        """Keep a player's moves and dice, but not who made them."""
        self.reseat(seat, Player(user_id=None, name=FORGOTTEN))
        self.drop(Orders(seat=seat))
        for holding in self.all(Holding):
            if holding.hidden and holding.owner == seat:
                self.drop(holding)
        for offer in self.all(Offer):
            if seat in (offer.by, *offer.to):
                self.drop(offer)
        self.roster.mend_links()
        self.rights.is_invited = True
        self.log.undoable, self.log.noteworthy, self.forgets = False, True, True

    @property
    def has_changed(self) -> bool:
        """Merely taking a seat is no change: someone who only looks is not stored."""
        published = self.header.periods != self.base.header.periods
        drawn = (self.header.lettered, self.header.colours)
        redrawn = drawn != (self.base.header.lettered, self.base.header.colours)
        is_seated = self.actor in self.base.header.players
        return bool(self.log.written or published or self.changed() or (redrawn and is_seated))
