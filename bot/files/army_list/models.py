"""Who is in a unit. A selection's type misleads, so this goes by where the stat profiles are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from bot.files.selections.profiles import BODIES, Profile, Sort
from bot.files.selections.selection import Selection
from bot.rules.names import fold

_ASIDE = re.compile(r",|\(|\bw/|\s(?:with|on|in)\s", re.IGNORECASE)
_LEADER = re.compile(
    r"character|sergeant|sargento|\bsgt|champion|exarch|\bnob\b|superior|leader|sybarite|justicar",
    re.IGNORECASE,
)
_PROMOTION = re.compile(r"(?i)upgrade|promote|replace")
_SEVERAL = re.compile(r"([1-9][0-9]?)(?: ?[x×] ?| )(\D+[sz]|\D+men)")
_KITTED = re.compile(r"(?i)\bw/|\swith\s")
_GROUP = re.compile(r"(?i)\b(?:squad|mob|brood|team|unit|escuadra)\b")


@dataclass(frozen=True, eq=False)
class Body:
    """Models that one selection brings."""

    name: str
    count: int
    profile: Profile
    selection: Selection

    @property
    def leads(self) -> bool:
        return self.count == 1 and _is_leader(self.profile, self.name)


def _is_leader(profile: Profile, name: str = "") -> bool:
    return bool(_LEADER.search(f"{name} {profile.name} {profile['Type']}"))


def short_name(name: str) -> str:
    """`Tactical Squad, Legion, Compulsory` is a Tactical Squad."""
    return re.sub(r",.*|\(collective\)", "", name, flags=re.IGNORECASE).strip() or name


@lru_cache(maxsize=1024)
def _words(name: str) -> tuple[str, ...]:
    """The words that say what something is: `Bikers w/ Chainsword` is a biker."""
    head = _ASIDE.split(name)[0] or name
    words = re.findall(r"[^\W\d]+", head)
    return tuple(re.sub(r"(?:ie|y)$", "i", re.sub("[sz]$", "", fold(word))) for word in words)


def _likeness(name: str, profile: Profile) -> float:
    ours, theirs = set(_words(name)), set(_words(profile.name))
    shared = len(ours & theirs) / (len(ours | theirs) or 1)
    return shared + 1 if fold(name) == fold(profile.name) else shared


def _is_named_for(selection: Selection, profile: Profile) -> bool:
    """A Veteran Sergeant is a Sergeant, but Terminator Armour is no Terminator."""
    ours, theirs = _words(selection.name), _words(profile.name)
    if not ours or ours[-1] not in theirs:
        return False
    return selection.number > 1 or set(ours) <= set(theirs) or set(theirs) <= set(ours)


def _is_gear(selection: Selection) -> bool:
    """Whether it is named for a weapon or wargear that it holds, as a Great axe is for its Axe."""
    names = _words(selection.name)
    return any(
        fold(profile.name) == fold(selection.name)
        or (names and names[-1:] == _words(profile.name)[-1:] and profile.sort is Sort.WEAPON)
        for profile in selection.profiles
        if not profile.body
    )


def without_echoes(root: Selection) -> Selection:
    """Gear may carry a copy of its bearer's profile, which does not make it a model."""
    owners = (each for each in root.walk() if not _is_gear(each))
    owned = {profile for each in owners for profile in each.stats}

    def cleared(selection: Selection, above: Sequence[Profile]) -> Selection:
        is_model = selection.type == "model"
        echoes = [
            profile
            for profile in selection.stats
            if profile in (owned if _is_gear(selection) else () if is_model else above)
            if not _likeness(selection.name, profile) and not _LEADER.search(selection.name)
        ]
        own = selection.stats if is_model or selection.number > 1 else above
        return replace(
            selection,
            profiles=tuple(profile for profile in selection.profiles if profile not in echoes),
            children=tuple(cleared(child, own) for child in selection.children),
        )

    return cleared(root, ())


# Units inside units


def split(root: Selection) -> list[Selection]:
    """A selection as separate units: itself, then its transports and retinues."""
    if root.type == "unit" and root.number > 1 and not root.stats:
        everything = list(root.walk())
        if root.number <= 20 and all(each.number % root.number == 0 for each in everything):
            return split(_divided(root, root.number)) * root.number
    nested: list[Selection] = []
    main = root.stats[0].sort if root.stats else _main_sort(root)
    own = _without_nested(root, main, nested)
    if nested and not own.all_stats:
        return [unit for each in nested for unit in split(each)]
    return [own, *(unit for each in nested for unit in split(each))]


def _divided(selection: Selection, by: int) -> Selection:
    children = tuple(_divided(child, by) for child in selection.children)
    return replace(selection, number=selection.number // by, children=children)


def _main_sort(root: Selection) -> Sort | None:
    sorts = {profile.sort for profile in root.all_stats}
    return next((sort for sort in BODIES if sort in sorts), None)


def _without_nested(parent: Selection, main: Sort | None, nested: list[Selection]) -> Selection:
    kept = []
    for child in parent.children:
        if _is_apart(child, parent, main):
            while not child.stats and child.type != "unit" and len(child.children) == 1:
                (child,) = child.children  # Such as a bare "Dedicated Transport".
            nested.append(child)
        else:
            kept.append(_without_nested(child, main, nested))
    return replace(parent, children=tuple(kept))


def _is_apart(child: Selection, parent: Selection, main: Sort | None) -> bool:
    if not child.all_stats:
        return False
    if all(profile.sort is not main for profile in child.stats or child.all_stats):
        return True
    if main is not Sort.FOOT and "dedicatedtransport" in fold(child.group + child.name):
        return True
    members = [each for each in child.children if each.all_stats or each.type == "model"]
    if child.type == "unit":
        return bool(members)
    is_retinue = not child.stats and child.type != "model" and sum(m.number for m in members) > 1
    return is_retinue and bool(parent.stats) and parent.type == "model"


# Models inside a unit


@dataclass
class Muster:
    """A unit's models, and what had to be guessed to find them."""

    root: Selection
    guesses: list[str] = field(default_factory=list)
    _outranked: set[Profile] = field(default_factory=set)

    def bodies(self) -> list[Body]:
        bodies = list(self._under(self.root, (), inside_model=False))
        used = {fold(p.name) for p in (*self._outranked, *(body.profile for body in bodies))}
        for profile in (p for p in self.root.stats if fold(p.name) not in used):
            fits = all(body.profile.sort is profile.sort and not body.leads for body in bodies)
            if fits and _is_leader(profile):
                bodies.insert(0, Body(profile.name, 1, profile, replace(self.root, children=())))
                self.guesses.append(f"{profile.name} has stats but is not listed. Taken as one.")
            else:
                self.guesses.append(f"No model was given the stats of {profile.name}.")
        for body in bodies:
            if body.selection is self.root and _may_be_many(body, alone=len(bodies) == 1):
                self.guesses.append(f"The list gives no number of {body.profile.name}. Taken as 1.")
            elif _may_be_promoted(body, bodies):
                self.guesses.append(f"{body.name} may be one of the others. Taken as one more.")
        return bodies

    def _under(
        self, selection: Selection, above: Sequence[Profile], *, inside_model: bool
    ) -> Iterator[Body]:
        own = selection.stats
        if profile := self._borrowed(selection, above, inside_model):
            yield _body(selection, profile)
            return
        is_model = bool(own) and (selection.type == "model" or selection.number > 1)
        inside = inside_model or is_model
        below = [
            body
            for child in selection.children
            for body in self._under(child, own or above, inside_model=inside)
        ]
        yield from self._with_own(selection, below) if own else self._through(selection, below)

    def _borrowed(
        self, selection: Selection, above: Sequence[Profile], inside_model: bool
    ) -> Profile | None:
        """The profile of a model that has none of its own: its parent's, or a sibling's."""
        if selection.all_stats or (inside_model and selection.type != "model"):
            return None
        choices = list(dict.fromkeys(above or self.root.all_stats))
        named = [profile for profile in choices if _is_named_for(selection, profile)]
        is_gear = _is_gear(selection)
        is_kitted = selection.number > 1 or _KITTED.search(selection.name)
        if selection.type != "model" and (is_gear or not (above or is_kitted)):
            return None
        if not named and (selection.type != "model" or is_gear or inside_model or not choices):
            return None
        leads = bool(_LEADER.search(selection.name))
        best = max(
            named or choices, key=lambda p: (_likeness(selection.name, p), _is_leader(p) == leads)
        )
        ours, theirs = set(_words(selection.name)), set(_words(best.name))
        is_akin = named and not (ours <= theirs or theirs <= ours)  # A Shield Drone, a Gun Drone.
        if (is_akin and not above) or (not named and (len(choices) > 1 or not above)):
            self.guesses.append(f"{selection.name} has no stats. Given those of {best.name}.")
        if re.match("(?i)additional|extra", selection.name):
            self.guesses.append(f"Only “{selection.name}” are counted. Check the unit's size.")
        return best

    def _through(self, selection: Selection, below: list[Body]) -> list[Body]:
        """A model whose profile is on one of its upgrades is still the model."""
        if selection.type == "model" and len(below) == 1 and below[0].selection.type != "model":
            count = max(selection.number, below[0].count)
            return [replace(_body(selection, below[0].profile), count=count)]
        return below

    def _with_own(self, selection: Selection, below: list[Body]) -> list[Body]:
        """A selection with stats is a model, unless it only holds them for the models below."""
        own = selection.stats
        best = max(own, key=lambda profile: _likeness(selection.name, profile))
        is_lone = selection.type == "model" or selection is not self.root or len(below) == 1
        for body in below:
            is_upgrade = body.selection.type != "model" and body.count == selection.number
            if is_lone and is_upgrade and _likeness(best.name, body.profile):
                if body.profile.values != best.values:  # Such as a bike, or a promotion.
                    self.guesses.append(f"{selection.name} has the stats of {body.profile.name}.")
                self._outranked.add(best)
                return [_body(selection, body.profile), *(b for b in below if b is not body)]
        names = {fold(profile.name) for profile in own}
        if listed := sum(body.count for body in below if fold(body.profile.name) in names):
            rest = selection.number - listed if selection.type == "model" and len(own) == 1 else 0
            return [replace(_body(selection, best), count=rest), *below] if rest > 0 else below
        if len(own) > 1 and selection is not self.root:
            self.guesses.append(f"{selection.name} has {len(own)} profiles. Used {best.name}.")
        return [_body(selection, best), *below]


def _may_be_many(body: Body, *, alone: bool) -> bool:
    """Whether a unit that holds a profile may stand for more models than the one it says."""
    if body.count > 1 or body.profile.sort is not Sort.FOOT or body.selection.type == "model":
        return False
    return bool(_GROUP.search(body.selection.name)) if alone else not body.leads


def _may_be_promoted(body: Body, bodies: Sequence[Body]) -> bool:
    """Whether an upgrade with stats may stand in place of one of the rank and file."""
    if body.count > 1 or body.selection.type != "upgrade":
        return False
    ranks = [other.selection for other in bodies if other.count > 1]
    is_among_them = any(body.selection in rank.children for rank in ranks if rank.type == "model")
    return is_among_them or bool(ranks and _PROMOTION.match(body.selection.name))


def _body(selection: Selection, profile: Profile) -> Body:
    name, count = short_name(selection.name), selection.number
    if _PROMOTION.match(name):
        name = profile.name
    elif (several := _SEVERAL.fullmatch(name)) and count == 1 and _likeness(several[2], profile):
        name, count = several[2], int(several[1])
    return Body(selection.custom_name or name or profile.name, count, profile, selection)
