"""Who carries what. Gear that is listed beside the models, not under one, has to be shared out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.files.army_list.gear import arms_of, as_their_headings_count, unused
from bot.files.army_list.models import Body
from bot.files.selections.blades import is_described_blade, named_blades
from bot.files.selections.guns import Gun
from bot.files.selections.notes import Notes
from bot.files.selections.profiles import Profile, Sort
from bot.files.selections.selection import Selection
from bot.files.selections.wargear import changes_in, known_rules, saves_in
from bot.rules.errors import Invalid
from bot.rules.firefight.sheet.weapons.lists import MOST_WEAPONS
from bot.rules.names import counted, fold, listed

_FOR_ALL = re.compile(r"(?i)standard|default|basic|\bsquad\b|\bentire\b|\ball models\b")
_PSYCHIC = re.compile(r"(?i)psychic (?:power|discipline)|poderes ps")
_SPECIAL = re.compile(
    r"(?i)flame|melta|plasma|fusion|grav|launch|cannon|heavy|rokkit|big |missile|sniper|combi"
)


@dataclass(eq=False)
class Figure:
    """One model, as it is kitted out."""

    body: Body
    guns: list[Gun] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    saves: dict[str, tuple[int | None, int | None]] = field(default_factory=dict)
    """The armour and invulnerable saves that its wargear describes, by name."""
    fights: bool = False
    """Whether any weapon is listed for it, if only a sword."""

    def holds(self, gun: Gun) -> bool:
        return any(own.modes == gun.modes for own in self.guns)

    @property
    def main_guns(self) -> list[Gun]:
        return [gun for gun in self.guns if not (gun.is_pistol or gun.is_melee)]


class Quartermaster:
    def __init__(self, root: Selection, bodies: Sequence[Body], notes: Notes) -> None:
        self._root = root
        self._by_name = {_singular(p.name): p for each in root.walk() for p in each.weapons}
        self._unit_rules = known_rules(rule for each in root.walk() for rule in each.rules)
        self._taken_by_name: set[Profile] = set()
        self.figures = [Figure(body) for body in bodies for _ in range(body.count)]
        self._notes = notes
        self._own: dict[Selection, list[Figure]] = {}
        for figure in self.figures:
            self._own.setdefault(figure.body.selection, []).append(figure)

    def kit_out(self) -> list[Figure]:
        self._issue(self._root)
        self._blades_in_names()
        self._query_the_unarmed()
        return self.figures

    def _issue(self, selection: Selection) -> list[Figure]:
        """Hand out the gear of a model or a group, innermost first. Returns its models."""
        groups = [child for child in selection.children if self._holds_models(child)]
        below = [figure for group in groups for figure in self._issue(group)]
        own = self._own.get(selection, [])
        # Those below that have the same profile's name are some of its own number.
        names = {figure.body.profile.name for figure in own}
        holders = own + [figure for figure in below if figure.body.profile.name in names]
        holders = holders or (self.figures if selection is self._root else below)
        for_all = {selection} if own else set()
        gear = {selection: selection.weapons}
        for child in (child for child in selection.children if child not in groups):
            if _PSYCHIC.search(f"{child.name} {child.group}"):
                self._notes.ignored.append("psychic powers")
                continue
            gear |= {item: self._weapons_of(item) for item in child.walk()}
            for_all.update(child.walk() if _FOR_ALL.search(child.name + child.group) else ())
        arms: dict[Selection, list[Gun]] = {}
        for item, profiles in gear.items():
            is_model = item is selection
            repeated = {p for part in item.walk() if part is not item for p in gear.get(part, ())}
            repeated |= self._taken_by_name if is_model else set()
            new = [profile for profile in profiles if profile not in repeated]
            found = arms_of(item, new, self._notes, is_model=is_model)
            arms[item] = [g for g in found if not (is_model and all(f.holds(g) for f in holders))]
            self._equip(item, holders, found, is_model=is_model, is_weapon=bool(profiles))
        inner = {g.name for item, own in arms.items() if item is not selection for g in own}
        arms[selection] = [g for g in arms[selection] if not (g.is_melee and g.name in inner)]
        self._share(as_their_headings_count(arms, self._notes), holders, for_all)
        return own + below

    def _blades_in_names(self) -> None:
        """A Biker w/ Chainsword may have it nowhere else."""
        for figure in self.figures:
            _, *gear = re.split(r"(?i) with |\bw/", figure.body.selection.name, maxsplit=1)
            if gear and not any(
                mode.blade and not gun.is_pistol for gun in figure.guns for mode in gun.modes
            ):
                figure.guns += [Gun((w,), 1, figure.body.selection) for w in named_blades(gear[0])]

    def _weapons_of(self, item: Selection) -> list[Profile]:
        """A weapon that is only named has the profile that the unit gives it elsewhere."""
        elsewhere = None if item.profiles else self._by_name.get(_singular(item.name))
        if elsewhere is None:
            return item.weapons
        self._taken_by_name.add(elsewhere)
        return [elsewhere]

    def _holds_models(self, selection: Selection) -> bool:
        return any(each in self._own for each in selection.walk())

    def _equip(
        self,
        item: Selection,
        holders: Sequence[Figure],
        arms: Sequence[Gun],
        *,
        is_model: bool,
        is_weapon: bool,
    ) -> None:
        """Rules and saves. A weapon's rules are its own, not its bearer's."""
        written = [] if is_weapon and not is_model else item.rules
        prose = [profile for profile in item.profiles if profile.sort is Sort.PROSE]
        names = [profile.name for profile in prose if not is_described_blade(profile)]
        if not (is_model or arms):
            names.append(item.name)
        rules = known_rules([*written, *names])
        on_foot = holders[0].body.profile.sort is Sort.FOOT
        texts = {
            p.name: p["Wargear"] or (p["Text"] if "abilit" in p["Kind"] else "") for p in prose
        }
        saves = {name: found for name in texts if on_foot and any(found := saves_in(texts[name]))}
        self._notes.guesses.extend(
            f"The text of {profile.name} speaks of {change}, which is not applied."
            for profile in (prose if on_foot else ())
            for change in changes_in(profile["Wargear"])
            if not set(known_rules([change])) & {*rules, *self._unit_rules}
        )
        if not is_weapon or item.profiles or item.rules:
            unknown = unused(item, arms, is_model=is_model)
            self._notes.ignored.extend(name for name in unknown if name not in saves)
        for figure in holders:
            figure.rules += rules
            figure.saves |= saves
            figure.fights |= is_weapon or any(gun.modes[0].blade for gun in arms)

    def _share(self, guns: Sequence[Gun], holders: list[Figure], for_all: set[Selection]) -> None:
        """Guns that go round evenly come first, then the most numerous, then the plainest."""
        if len(guns) > MOST_WEAPONS * len(holders):
            raise _too_many()
        order = sorted(
            guns, key=lambda g: (g.is_melee, g.number % len(holders) > 0, -g.number, _is_special(g))
        )
        main_guns = sum(not (gun.is_pistol or gun.is_melee) for gun in guns)
        for gun in order:
            each, left = divmod(gun.number, len(holders))
            if each > MOST_WEAPONS:
                raise _too_many()
            for figure in holders:
                figure.guns += [gun] * each
            if left:
                is_for_all = gun.selection in for_all or _is_plural(gun)
                for figure in self._bearers(gun, left, holders, is_for_all, main_guns > 1):
                    figure.guns.append(gun)

    def _bearers(
        self, gun: Gun, number: int, holders: list[Figure], for_all: bool, has_rivals: bool
    ) -> list[Figure]:
        lacking = [figure for figure in holders if not figure.holds(gun)] or holders
        troopers = [figure for figure in lacking if not figure.body.leads] or lacking
        if gun.is_melee:
            return self._wielders(gun, number, lacking, troopers, for_all)
        if gun.number == 1 and len(lacking) > 1:
            if for_all or _is_squads_gun(gun, troopers, has_rivals):
                armed = [] if for_all or gun.is_pistol else [f for f in lacking if f.main_guns]
                return self._guess(gun, [f for f in lacking if f not in armed] or lacking)
            if gun.is_pistol:
                return self._guess(gun, [f for f in lacking if f.body.leads][:1] or troopers[:1])
        chosen = sorted(lacking, key=lambda f: (f not in troopers, len(f.main_guns)))[:number]
        is_plain = len(chosen) in (len(lacking), len(troopers)) or _are_alike(lacking)
        return chosen if is_plain and gun.number > 1 else self._guess(gun, chosen)

    def _wielders(
        self, gun: Gun, number: int, lacking: list[Figure], troopers: list[Figure], for_all: bool
    ) -> list[Figure]:
        """Listed once, grenades and a plain weapon are everyone's, and a finer one the leader's."""
        (weapon,) = gun.modes
        if gun.number > 1 or len(lacking) == 1:
            busy = {f: (f not in troopers, sum(g.is_melee for g in f.guns)) for f in lacking}
            chosen = sorted(lacking, key=busy.__getitem__)[:number]
            is_plain = len(chosen) in (len(lacking), len(troopers)) or _are_alike(lacking)
            return chosen if is_plain else self._guess(gun, chosen)
        if for_all or (weapon.grenade and weapon.grenade.dice == 1):
            return lacking
        leaders = [figure for figure in lacking if figure.body.leads]
        is_fine = weapon.grenade or (weapon.blade and weapon.blade.is_special)
        if is_fine and (leaders or gun.selection.points):
            return self._guess(gun, leaders[:1] or troopers[:1])
        return self._guess(gun, lacking)

    def _guess(self, gun: Gun, bearers: list[Figure]) -> list[Figure]:
        times = "once" if gun.number == 1 else f"{gun.number} times"
        self._notes.guesses.append(f"{gun.name} is listed {times}. Given to {_who(bearers)}.")
        return bearers

    def _query_the_unarmed(self) -> None:
        """Lists often leave out the gun that everyone has. It is asked about, never supplied."""
        leaders = [gun for f in self.figures if f.body.leads for gun in f.main_guns]
        shooters = (f for f in self.figures if f.body.profile["BS"] not in ("0", "-"))
        lacking = [f for f in shooters if not f.body.leads and not f.main_guns]
        if len(lacking) > 1 and leaders:
            but = " but a pistol" if any(gun.is_pistol for gun in lacking[0].guns) else ""
            self._notes.guesses.append(
                f"No gun{but} is listed for {_who(lacking)}, though their leader has one."
            )
        elif len(bare := [figure for figure in lacking if not figure.fights]) > 1:
            self._notes.guesses.append(f"No gun is listed for {_who(bare)}.")


def _is_squads_gun(gun: Gun, troopers: Sequence[Figure], has_rivals: bool) -> bool:
    """Whether a gun that is listed once is everyone's, or one specialist's."""
    if all(figure.body.count == 1 for figure in troopers):
        return False  # Models that are listed one by one have their own gear listed too.
    if _is_special(gun) and (gun.selection.points or has_rivals or gun.is_pistol):
        return False
    return gun.is_pistol or sum(not f.main_guns for f in troopers) * 2 > len(troopers)


def _is_special(gun: Gun) -> bool:
    return bool(_SPECIAL.search(f"{gun.name} {gun.selection.name}"))


def _singular(name: str) -> str:
    return fold(name).removesuffix("s")


def _is_plural(gun: Gun) -> bool:
    return gun.selection.name.endswith("s") and not gun.name.endswith("s")


def _are_alike(figures: Sequence[Figure]) -> bool:
    return len({figure.body.profile.values for figure in figures}) == 1


def _who(figures: Sequence[Figure]) -> str:
    kinds = Counter(figure.body.name for figure in figures)
    return listed(f"{number} {name}" for name, number in kinds.items())


def _too_many() -> Invalid:
    return Invalid("Weapons", f"A model has at most {counted(MOST_WEAPONS, 'weapon')}.")
