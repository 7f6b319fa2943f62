"""A table's units: who owns them, who may see them and who may change them.

This is the one place where hidden units are filtered. Lists leave them out unless asked, and then
give only those that the actor may see. Whenever one is handed out, `secrets` says so, and the
action's reply and log entry become private.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice
from typing import Any, TypeVar, cast

from bot.rules.errors import Ambiguous, Illegal, Invalid, Unknown, quoted
from bot.rules.game import AnyGame, Game
from bot.rules.names import LONGEST_NAME, fold, numbered, unknown, valid_name
from bot.rules.unit import Unit
from bot.table.card import player
from bot.table.libraries.shelf import Shelf
from bot.table.rights import Rights
from bot.table.state.documents import Holding, OpenProcedure, Origin, Seat, unit_key
from bot.table.state.draft import Draft

U = TypeVar("U", bound=Unit)


class Held(Illegal):
    """Something that an open fight stands in the way of."""

    def __init__(self, message: str, fight: OpenProcedure, *, dismissible: bool) -> None:
        super().__init__(message)
        self.fight, self.dismissible = fight, dismissible


class Roster:
    def __init__(self, draft: Draft, rights: Rights, libraries: Shelf) -> None:
        self._draft = draft
        self._rights = rights
        self._libraries = libraries
        self._borrowed: dict[int, Holding] = {}
        self.secrets: dict[int, Seat] = {}
        """The hidden units that this action has seen, with their owners."""
        self.revealed: list[str] = []
        """The names of those that it has brought into the open."""

    # Looking

    def holdings(self, game: AnyGame | None = None, *, hidden: bool = False) -> list[Holding]:
        """Oldest first. With `hidden`, also the hidden units that the actor may see."""
        seen = [
            holding
            for holding in self._visible()
            if (hidden or not holding.hidden) and (game is None or holding.game == game.key)
        ]
        return [self._hand_out(holding) for holding in seen]

    def units(self, game: Game[U, Any], *, hidden: bool = False) -> list[U]:
        return [cast(U, holding.unit) for holding in self.holdings(game, hidden=hidden)]

    def labels(self) -> Mapping[str, Holding]:
        """What the actor can type to name each unit. Only for private eyes."""
        return self._draft.derived(self._labelled)

    def _by_folded_label(self) -> dict[str, Holding]:
        return {fold(label): holding for label, holding in self.labels().items()}

    def _labelled(self) -> dict[str, Holding]:
        labels: dict[str, Holding] = {}
        taken: set[str] = set()
        for holding in sorted(self._visible(), key=lambda holding: holding.hidden):
            label = next(x for x in _labels(holding) if fold(x) not in taken)
            labels[label] = holding
            taken.add(fold(label))
        return labels

    def named(self, name: str) -> Holding | None:
        """By its label, or by the library's other name for a unit that has kept its own."""
        labels = self._draft.derived(self._by_folded_label)
        by_alias = (
            holding
            for game in self._draft.games.values()
            if (holding := labels.get(game.unaliased(name))) and holding.game == game.key
        )
        found = labels.get(fold(name)) or next(by_alias, None)
        return found and self._hand_out(found)

    def find_own(self, name: str, option: str = "unit") -> Holding:
        """To be changed. The actor's hidden unit comes before another player's of its name."""
        holding = self.find_holding(name, option)
        own = None if self._rights.speaks_for(holding.owner) else self._shadowed_by(holding)
        return self._hand_out(self.labels()[own]) if own else holding

    def _shadowed_by(self, holding: Holding) -> str | None:
        """The label of the actor's hidden unit of the same name."""
        name, actor = fold(holding.unit.name), self._draft.actor
        own = ((label, h) for label, h in self.labels().items() if h.hidden and h.owner == actor)
        return next((label for label, h in own if fold(h.unit.name) == name), None)

    def find_holding(self, name: str, option: str = "unit") -> Holding:
        if holding := self.named(name):
            return holding
        raise unknown(name, self.labels(), option, "unit at this table")

    def find(self, game: Game[U, Any], name: str, option: str = "unit") -> U:
        holding = self.named(name)
        if holding is None and (listed := self._libraries.unit(game, name)):
            problem = f"{listed.name} is in the library, but not on this table. Add it first."
            raise Unknown(option, problem, f"/roster add unit:{listed.name} game:{game.key}")
        if holding is None:
            raise unknown(name, self._labels_in(game), option, f"{game.title} unit at this table")
        if holding.game != game.key:
            other = self._draft.games[holding.game]
            raise Invalid(option, f"{holding.unit.name} is a unit of {other.title}.")
        return cast(U, holding.unit)

    def find_or_borrow(
        self, game: Game[U, Any], name: str, option: str, owner: Seat | None = None
    ) -> U:
        """A roster unit, or else a library unit that belongs to `owner` for one fight."""
        holding = self.named(name)
        is_ours = holding is not None and holding.game == game.key
        if not is_ours and (unit := self._libraries.unit(game, name)):
            return self.borrow(game, unit, owner, self._libraries.origin(game, name))
        if holding is None:
            known = [*self._labels_in(game), *self._libraries.names_like(game, name)]
            raise unknown(name, known, option, "unit at this table or in the library")
        return self.find(game, name, option)

    def split(self, names: str) -> list[str]:
        """A list of units, by commas. A comma inside a unit's name does not split it."""
        known = {fold(label) for label in self.labels() if "," in label}
        parts, split = self._libraries.parts(names), []
        while parts:
            sizes = range(min(len(parts), LONGEST_NAME), 1, -1) if known else ()
            size = next((n for n in sizes if fold(",".join(parts[:n])) in known), 1)
            split.append(",".join(parts[:size]).strip())
            del parts[:size]
        return [name for name in split if name]

    def holding(self, unit: Unit) -> Holding:
        """The owner and secrecy of a unit that was found or borrowed."""
        return self._borrowed.get(unit.id) or cast(
            Holding, self._draft.documents[unit_key(unit.id)]
        )

    def linked(self, unit_id: int | None) -> Unit | None:
        """The unit that a link points to, unless it is hidden from this reply."""
        holding = self._draft.get(Holding, unit_key(unit_id or 0))
        shown = holding and (not holding.hidden or (self.secrets and self._may_see(holding)))
        return holding.unit if holding and shown else None

    def linking(self, link: str, unit: Unit) -> list[Holding]:
        """Those whose `link` points to a unit, oldest first. Hidden ones are for private eyes."""
        return list(self._draft.derived(self._by_link).get((link, unit.id), ()))

    def _by_link(self) -> dict[tuple[str, int], list[Holding]]:
        index: dict[tuple[str, int], list[Holding]] = {}
        for holding in sorted(self._visible(), key=lambda holding: holding.hidden):
            for link in holding.unit.links:
                index.setdefault((link, getattr(holding.unit, link)), []).append(holding)
        return index

    def stowaways(self, fight: OpenProcedure) -> list[Holding]:
        """The hidden units that a fight's units carry, whoever may see them. Only for the rules."""
        hidden = (h for h in self._draft.all(Holding) if h.hidden)
        aboard = (h for h in hidden if h.unit.carried_by in fight.parties)
        return sorted(aboard, key=lambda holding: holding.unit.id)

    def sides(self) -> list[str]:
        return list(dict.fromkeys(holding.unit.side for holding in self.holdings()))

    def owners(self) -> set[Seat]:
        """Everyone who has a unit in the open."""
        return {h.owner for h in self.holdings() if not self._rights.has_left(h.owner)}

    def _may_see(self, holding: Holding) -> bool:
        return not holding.hidden or self._rights.sees_secrets_of(holding.owner)

    def _visible(self) -> Sequence[Holding]:
        return self._draft.derived(self._oldest_first)

    def _oldest_first(self) -> list[Holding]:
        return sorted(filter(self._may_see, self._draft.all(Holding)), key=lambda h: h.unit.id)

    def _labels_in(self, game: AnyGame) -> list[str]:
        return [label for label, holding in self.labels().items() if holding.game == game.key]

    def _hand_out(self, holding: Holding) -> Holding:
        if holding.hidden:
            self.secrets[holding.unit.id] = holding.owner
        return holding

    # Naming

    def side(self, typed: str | None, owner: Seat) -> str:
        """The side that a player means: one already here, a player's own, or a new one."""
        if not typed:  # Their side may have been named for them before they sat down.
            sides, own = self.sides(), _side_key(self._draft.players[owner].name)
            named = [] if player(owner) in sides else [s for s in sides if _side_key(s) == own]
            return named[0] if named else player(owner)
        name = valid_name(typed, "side")
        known = {_side_key(n): player(seat) for seat, n in self._draft.header.names.items()}
        known |= {_side_key(side): side for side in self.sides()}
        return known.get(_side_key(name), name)

    def free_name(self, name: str, *, hidden: bool = False, besides: int = 0) -> str:
        """`name`, or `name 2` if that is taken, and so on."""
        return next(_untaken(chain([name], numbered(name, 2)), self._rivals(hidden, besides)))

    def numbered_names(self, name: str, how_many: int, *, hidden: bool = False) -> list[str]:
        """`name 1`, `name 2` and so on, passing over those that are taken."""
        return list(islice(_untaken(numbered(name, 1), self._rivals(hidden)), how_many))

    def _rivals(self, hidden: bool, besides: int = 0) -> list[Holding]:
        """The units whose names are taken. A public name never gives way to a hidden one."""
        return [h for h in self._visible() if (hidden or not h.hidden) and h.unit.id != besides]

    def check_name(self, name: str, hidden: bool, unit_id: int = 0) -> None:
        for other in self._rivals(hidden, unit_id):
            if fold(other.unit.name) == fold(name):
                problem = f"This table already has a unit called {quoted(other.unit.name, 60)}."
                raise Ambiguous("name", problem, self.free_name(name, hidden=hidden))

    # Changing

    def borrow(
        self, game: Game[U, Any], unit: U, owner: Seat | None = None, origin: Origin | None = None
    ) -> U:
        owner = owner or self._draft.author
        unit = unit.but(id=-len(self._borrowed) - 1, side=player(owner))
        self._borrowed[unit.id] = Holding(game=game.key, owner=owner, unit=unit, origin=origin)
        return unit

    def add(
        self,
        game: Game[U, Any],
        unit: U,
        *,
        owner: Seat | None = None,
        side: str | None = None,
        hidden: bool = False,
        origin: Origin | None = None,
    ) -> U:
        """Put a unit on the roster. `side` is as the player typed it."""
        owner = owner or self._draft.actor
        unit = unit.but(side=self.side(side, owner))
        holding = Holding(game=game.key, owner=owner, hidden=hidden, unit=unit, origin=origin)
        (added,) = self.add_all([holding])
        return cast(U, added.unit)

    def add_all(self, holdings: Sequence[Holding], *, as_they_were: bool = False) -> list[Holding]:
        """Add units from elsewhere under new ids. Their links to each other are kept.

        What a player adds for another comes out of their own share, unless it is `as_they_were`.
        """
        ids = [self._draft.fresh_id() for _ in holdings]
        renumbered = {h.unit.id: new for h, new in zip(holdings, ids, strict=True)}
        taken = {fold(holding.unit.name) for holding in self._visible()}
        added = []
        for holding, unit_id in zip(holdings, ids, strict=True):
            unit = holding.unit
            name = valid_name(unit.name)
            if fold(name) in taken:
                self.check_name(name, holding.hidden)
            taken.add(fold(name))
            links = {link: renumbered.get(getattr(unit, link)) for link in unit.links}
            holding = holding if as_they_were else self._charged(holding)
            added.append(holding.but(unit=unit.but(id=unit_id, name=name).linked(links)))
            self._draft.put(self._hand_out(added[-1]))
        return added

    def _charged(self, holding: Holding) -> Holding:
        actor = self._draft.actor
        is_gift = holding.owner != actor and not self._rights.referees(holding.owner)
        return holding.but(added_by=actor if is_gift else None)

    def update(self, unit: Unit) -> None:
        """Replace a unit, if the actor may."""
        self.replace(self.holding(unit).but(unit=unit))

    def replace(self, holding: Holding) -> None:
        old = self.holding(holding.unit)
        self.check_may_change(old)
        if holding.unit.name != old.unit.name:
            self.check_name(holding.unit.name, holding.hidden, holding.unit.id)
        if holding.owner != old.owner:
            holding = self._charged(holding)
        self._draft.put(self._hand_out(holding))
        self._share_fate(old.unit, holding.unit)
        if old.hidden and not holding.hidden:
            self.reveal(holding.unit)

    def remove(self, *holdings: Holding) -> None:
        for holding in holdings:
            self.check_may_change(holding)
            self._draft.drop(holding)
        self._share_fate(*(holding.unit for holding in holdings))
        self.mend_links()

    def _share_fate(self, *carriers: Unit) -> None:
        """Store the fate of their loads, so that mending or removing a carrier undoes none."""
        for carrier in carriers:
            for load in [h for h in self._draft.all(Holding) if h.unit.carried_by == carrier.id]:
                if (unit := load.unit.sharing_fate(carrier)) != load.unit:
                    self._draft.put(load.but(unit=unit))

    def check_may_change(self, holding: Holding) -> None:
        """Its owner or a referee may, unless it is in a procedure."""
        own = None if self._rights.speaks_for(holding.owner) else self._shadowed_by(holding)
        hint = f"Yours is called {quoted(own, 80)}." if own else ""
        self._rights.act_for(holding.owner, holding.unit.name, hint)
        self.check_free(holding.unit)
        self.check_not_carried_into_a_fight(holding)

    def check_not_carried_into_a_fight(self, holding: Holding) -> None:
        """A hidden unit is no party to its vehicle's fight, but may not slip out of it."""
        for fight in self._draft.all(OpenProcedure) if holding.hidden else ():
            if holding.unit.carried_by in fight.parties:
                where = f"{fight.title} {fight.id}, which is still open"
                raise self.held(f"{holding.unit.name} is with a vehicle in {where}.", fight)

    def fight_of(self, unit: Unit) -> OpenProcedure | None:
        return self._draft.derived(self._fights_by_unit).get(unit.id)

    def _fights_by_unit(self) -> dict[int, OpenProcedure]:
        fights = self._draft.all(OpenProcedure)
        return {unit_id: fight for fight in fights for unit_id in fight.parties if unit_id > 0}

    def check_free(self, unit: Unit) -> None:
        if busy := self.fight_of(unit):
            raise self.held(f"{unit.name} is in {busy.title} {busy.id}, which is still open.", busy)

    def held(self, problem: str, fight: OpenProcedure) -> Held:
        dismissible = self._rights.may_dismiss(fight)
        if dismissible:
            return Held(f"{problem} You have not accepted it.", fight, dismissible=True)
        advice = "See /table show, or end it with /table cancel."
        return Held(f"{problem} {advice}", fight, dismissible=False)

    def reveal(self, unit: Unit) -> None:
        """Bring a unit into the open, under another name if its own has been taken meanwhile."""
        if unit.id > 0:
            holding = self.holding(unit)
            name = self.free_name(holding.unit.name, besides=unit.id)
            self._draft.put(holding.but(hidden=False, unit=holding.unit.but(name=name)))
            self.secrets.pop(unit.id, None)
            if holding.hidden:
                self.revealed.append(name)

    def write_back(self, unit: Unit) -> None:
        """Keep what a procedure did to a unit. A borrowed one changes no roster."""
        if holding := self._draft.get(Holding, unit_key(unit.id)):
            self._draft.put(holding.but(unit=unit.but(name=holding.unit.name)))

    def mend_links(self) -> None:
        """Clear the links to units that are gone."""
        for holding in self._draft.all(Holding):
            for link in holding.unit.links:
                target = getattr(holding.unit, link)
                if target is not None and unit_key(target) not in self._draft.documents:
                    holding = holding.but(unit=holding.unit.linked({link: None}))
                    self._draft.put(holding)


def _side_key(name: str) -> str:
    """A player's side is the same whether they are named or mentioned."""
    return fold(name).removeprefix("@")


def _untaken(names: Iterable[str], holdings: Iterable[Holding]) -> Iterator[str]:
    taken = {fold(holding.unit.name) for holding in holdings}
    return (name for name in names if fold(name) not in taken)


def _labels(holding: Holding) -> Iterator[str]:
    """A hidden unit may share a name, since a clash would have given it away. Two that 0.1.0
    stored may differ only in their quotes."""
    name, why = holding.unit.name, "hidden" if holding.hidden else "other"
    yield name
    yield f"{name} ({why})"
    yield from (f"{name} ({why} {number})" for number in count(2))
