"""A recipe and a player's picks, as rows of the firefight's sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from bot.files.catalogue.guns import base_name
from bot.files.catalogue.recipe import Kit, Option, Picks, Place, Recipe
from bot.files.entries import Entry
from bot.files.selections.selection import GAME
from bot.rules.cells import bare, is_blank
from bot.rules.errors import Invalid, quoted
from bot.rules.firefight.sheet.stats import parse_in_melee, parse_saves, saves_text
from bot.rules.firefight.sheet.weapons.lists import MOST_WEAPONS, parse_weapons, write_weapons
from bot.rules.firefight.units.special_rules import Rule, Trait
from bot.rules.firefight.units.squads import MOST_MODELS
from bot.rules.names import LONGEST_NAME, fold

_FOR_ALL = re.compile(r"(?i)\b(?:entire|whole|all|every model|each model)\b")
_SWAP = re.compile(r"(?i)replace|exchange|swap|upgrade")


@dataclass
class _Figure:
    cells: dict[str, str]
    weapons: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    saves: dict[str, tuple[int | None, int | None]] = field(default_factory=dict)


@dataclass
class _Gear:
    """An entry that is no model, with whatever was chosen under it."""

    place: Place
    number: int
    kit: Kit

    @property
    def wording(self) -> str:
        return " ".join(each.option.name for each in (*self.place.groups, self.place))


def size(recipe: Recipe, picks: Picks) -> int:
    """In models."""

    def models(place: Place) -> int:
        kit = place.option.kit
        below = (
            number * models(each) for each in place.entries() if (number := each.number(picks))
        )
        return (0 if kit.promotes else len(kit.bodies)) + sum(below)

    return models(Place(recipe.root))


def points(recipe: Recipe, picks: Picks) -> float:
    def cost(place: Place) -> float:
        below = (number * cost(each) for each in place.entries() if (number := each.number(picks)))
        return place.option.points + sum(below)

    return cost(Place(recipe.root))


def entry(name: str, recipe: Recipe, picks: Picks) -> Entry:
    """Raises `Invalid` if the picks make no unit."""
    if not 1 <= (models := size(recipe, picks)) <= MOST_MODELS:
        raise Invalid("Unit", f"A unit has from 1 to {MOST_MODELS} models, not {models}.")
    muster = _Muster(picks)
    figures, _ = muster.issue(Place(recipe.root))
    alike = Counter(tuple(muster.row(figure).items()) for figure in figures)
    first, *rest = (dict(row) | {"Count": str(count)} for row, count in alike.items())
    return Entry(
        game=GAME,
        name=name,
        rows=(first | muster.cells | {"Role": recipe.role}, *rest),
        ignored=tuple(dict.fromkeys(filter(None, muster.ignored))),
    ).guessing(*muster.guesses)


@dataclass
class _Muster:
    picks: Picks
    cells: dict[str, str] = field(default_factory=dict)
    guesses: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def issue(self, place: Place) -> tuple[list[_Figure], Kit]:
        """The models of one of an entry; or, if it has none, its gear."""
        kit = deepcopy(place.option.kit)
        self._note(kit)
        own = [] if kit.promotes else [_Figure(dict(body)) for body in kit.bodies]
        below: list[_Figure] = []
        gear = list(self._groups(place))
        for each in place.entries():
            if number := each.number(self.picks):
                figures, its_kit = self.issue(each)
                below += [deepcopy(figure) for figure in figures for _ in range(number)]
                gear += [] if figures else [_Gear(each, number, its_kit)]
        if not (own or below):
            return [], _together(kit, gear)
        holders = own or below
        for index, figure in enumerate(holders):
            _give(figure, kit, armed=not (kit.crewed and index))
        for figure in below if own and place.option.kit.rules and not place.path else ():
            figure.rules += [rule for rule in kit.rules if rule != Rule.CHARACTER]
        for item in sorted(gear, key=lambda item: bool(_SWAP.search(item.wording))):
            self._share(item, holders, crewed=kit.crewed)
        return own + below, Kit()

    def _note(self, kit: Kit) -> None:
        self.cells |= kit.cells
        self.guesses += kit.guesses
        self.ignored += kit.ignored

    def _groups(self, place: Place) -> Iterator[_Gear]:
        """A group's own rules go with any choice from it."""
        for group in (each for each in place.children() if each.option.is_group):
            is_usual = not any(each.path in self.picks for each in group.entries())
            self.guesses += [group.option.guess] if group.option.guess and is_usual else []
            if group.number(self.picks) or group.option.least:
                self._note(group.option.kit)
                yield _Gear(group, 1, group.option.kit)
            yield from self._groups(group)

    def _share(self, gear: _Gear, holders: Sequence[_Figure], *, crewed: bool) -> None:
        kit, name = gear.kit, gear.place.option.name
        if len(kit.weapons) * gear.number > MOST_WEAPONS * len(holders):
            raise Invalid("Weapons", f"A model has at most {MOST_WEAPONS} weapons.")
        if "sponson" in gear.wording.casefold() and len(kit.weapons) == gear.number == 1:
            kit.weapons = kit.weapons * 2
            self.guesses.append(f"{name} is taken as a pair, one in each sponson.")
        is_for_one = crewed or kit.crewed or kit.promotes or not _is_for_all(gear)
        if len(holders) == 1:
            bearers = [holders[0]] * (gear.number if kit.weapons else 1)
        elif is_for_one and (kit.weapons or kit.promotes):
            bearers = self._bearers(gear, holders, quietly=crewed or kit.promotes)
        else:
            bearers = list(holders)
        for figure in bearers:
            self._swap(gear, figure)
            _give(figure, kit)
            if kit.promotes:
                figure.cells = dict(kit.bodies[0])
            elif kit.mounts and not gear.place.option.usual:
                self._mount(name, figure)

    def _bearers(self, gear: _Gear, holders: Sequence[_Figure], *, quietly: bool) -> list[_Figure]:
        """One each, from the rank and file."""
        kinds = Counter(figure.cells["Model"] for figure in holders)
        order = sorted(holders, key=lambda f: (-kinds[f.cells["Model"]], len(f.weapons)))
        bearers = [order[index % len(order)] for index in range(gear.number)]
        if not quietly and len(bearers) < len(holders):
            name, model = gear.place.option.name, bearers[0].cells["Model"]
            self.guesses.append(f"{name} is given to {len(bearers)} {model}.")
            for figure in bearers:
                figure.cells["Model"] += f" with {name}"
        return bearers

    def _swap(self, gear: _Gear, figure: _Figure) -> None:
        """A catalogue says only in words what an upgrade takes the place of."""
        if not (gear.kit.weapons and _SWAP.search(gear.wording)):
            return
        wording = fold(gear.wording).replace(fold(_named(gear.kit.weapons[0])), "")
        if old := next((w for w in figure.weapons if fold(_named(w)) in wording), None):
            figure.weapons.remove(old)
            self.guesses.append(f"{_named(gear.kit.weapons[0])} replaces {_named(old)}.")

    def _mount(self, name: str, figure: _Figure) -> None:
        if re.fullmatch("[1-9]", toughness := figure.cells.get("T", "")):
            figure.cells["T"] = f"{toughness}({int(toughness) + 1})"
            self.guesses.append(f"{name} is taken as adding 1 to Toughness.")

    def row(self, figure: _Figure) -> dict[str, str]:
        cells = dict(figure.cells)
        name = cells.pop("Profile")
        cells["Model"] = cells["Model"][:LONGEST_NAME].strip()
        self._mend(name, cells)
        if not figure.weapons:
            self.guesses.append(f"No weapon is listed for {cells['Model']}.")
        if "Armour" not in cells:
            cells["Sv"] = self._saves(figure)
        rules = dict.fromkeys(filter(None, [cells.get("Rules"), *figure.rules]))
        return cells | {"Weapons": "; ".join(figure.weapons), "Rules": ", ".join(rules)}

    def _mend(self, name: str, cells: dict[str, str]) -> None:
        """A value that no sheet can hold, where the unit is still worth having."""
        if stray := re.fullmatch(r"(10|[1-9])\+", bare(cells.get("Ld", ""))):
            cells["Ld"] = stray[1]
            self.guesses.append(f"{name}: Ld {quoted(stray[0])} is taken as {stray[1]}.")
        if "T" in cells and "I" in cells and (is_blank(cells["I"]) or bare(cells["I"]) == "0"):
            self.guesses.append(f"{name}: I {quoted(cells['I'])} is taken as 1.")
            cells["I"] = "1"
        if not cells.get("BS"):
            cells["BS"] = "0"
            self.guesses.append(f"{name} has no BS. Taken as 0.")
        for column in ("WS", "S", "A"):
            try:
                parse_in_melee(cells.get(column, ""), column)
            except Invalid:
                typed = quoted(cells.pop(column))
                self.guesses.append(f"{name}: {column} {typed} is no fixed number, so is blank.")

    def _saves(self, figure: _Figure) -> str:
        """The profile's saves, or better ones that the model's wargear describes."""
        written = figure.cells.get("Sv", "")
        try:
            armour, ward = parse_saves(written)
        except Invalid:
            return written
        is_footnoted = "*" in written and not (ward or any(w for _, w in figure.saves.values()))
        if is_footnoted and armour == 2 and "terminator" in fold(figure.cells["Profile"]):
            ward = 5
            self.guesses.append(f"{quoted(written)} is taken as Terminator armour's 2+/5++.")
        elif is_footnoted:
            self.guesses.append(f"{quoted(written)} is taken as armour, not as invulnerable.")
        for name, (its_armour, its_ward) in figure.saves.items():
            if its_armour and its_armour < (armour or 7):
                armour = its_armour
                self.guesses.append(f"A {armour}+ save, from the text of {name}.")
            if its_ward and its_ward < (ward or 7):
                ward = its_ward
                self.guesses.append(f"A {ward}+ invulnerable save, from the text of {name}.")
        return saves_text(armour, ward) or written


def _named(weapon: str) -> str:
    return base_name(weapon).removesuffix("s")


def _is_for_all(gear: _Gear) -> bool:
    """What a unit must have is every model's, as is what is offered to all of them."""
    options: list[Option] = [each.option for each in (*gear.place.groups, gear.place)]
    is_needed = any(option.least or option.usual for option in options)
    return bool(_FOR_ALL.search(gear.wording)) or (is_needed and gear.number == 1)


def _give(figure: _Figure, kit: Kit, *, armed: bool = True) -> None:
    figure.weapons += kit.weapons if armed else []
    figure.rules += kit.rules
    figure.saves |= kit.saves


def _together(kit: Kit, gear: Sequence[_Gear]) -> Kit:
    for item in gear:
        if len(kit.weapons) + len(item.kit.weapons) * item.number > MOST_WEAPONS:
            raise Invalid("Weapons", f"A model has at most {MOST_WEAPONS} weapons.")
        kit.weapons += item.kit.weapons * item.number
        kit.rules += item.kit.rules
        kit.saves |= item.kit.saves
    if any(item.kit.twins for item in gear):
        kit.weapons = list(map(_twin_linked, kit.weapons))
    return kit


def _twin_linked(text: str) -> str:
    modes = parse_weapons(text)
    return write_weapons([m.but(traits=(*m.traits, Trait.TWIN_LINKED.value)) for m in modes])
