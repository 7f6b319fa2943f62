"""What a player may choose for a unit, and what their answers come to."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.files.catalogue import muster
from bot.files.catalogue.recipe import Option, Picks, Place, Recipe
from bot.rules.cells import parse_number
from bot.rules.errors import Invalid, abridged, every_fault
from bot.rules.firefight.units.squads import MOST_MODELS
from bot.rules.names import fold, look_up

SIZE = "size"
MOST_CHOICES, LONGEST_CHOICE = 25, 90
"""What a picker holds."""


@dataclass(frozen=True)
class Question:
    key: str
    label: str
    choices: Mapping[str, tuple[str, int]]
    """By what each is called: the path of an option, and how many of it."""
    picked: tuple[str, ...]
    several: bool = False
    required: bool = False
    note: str = ""


def questions(recipe: Recipe, picks: Picks) -> list[Question]:
    """The size, then who is in the unit, then their gear. Only what changes a fight is asked."""
    filler = _filler(recipe)
    asked = [
        (not any(member.option.has_models for member in members), label, members, group)
        for holder in Place(recipe.root).chosen(picks)
        for label, every, group in _menus(holder, holder)
        if (members := [m for m in every if _varies(m.option) and m != filler])
        if any(option.kit.matters for member in members for option in member.option.walk())
        if not (group and group.option.least == group.option.most == len(every) == 1)
    ]
    asked.sort(key=lambda each: (each[0], not any(m.option.is_armed for m in each[2])))
    found = list(_size(recipe, picks, filler))
    for _, label, members, group in asked:
        found += _asking(label, members, group, picks, has_filler=_holds(group, filler))
    return _told_apart(found)


def answered(
    recipe: Recipe, picks: Picks, asked: Sequence[Question], answers: Mapping[str, str]
) -> dict[str, int]:
    """The new picks. Unless the size is changed, a specialist takes a trooper's place."""
    new, size = dict(picks), None
    with every_fault() as checking:
        for question in asked:
            given = answers.get(question.key, "\n".join(question.picked)).splitlines()
            if set(given) == set(question.picked):
                continue
            with checking():
                if question.key == SIZE:
                    size = parse_number(" ".join(given), SIZE, 1, MOST_MODELS)
                else:
                    new |= _numbers(question, given)
    if filler := _filler(recipe):
        new |= _filled(recipe, new, filler, size or muster.size(recipe, picks), exactly=bool(size))
    _check(recipe, picks, new)
    places = (each for holder in Place(recipe.root).chosen(new) for each in holder.entries())
    return {p.path: n for p in places if (n := p.number(new)) != p.option.usual}


def _varies(option: Option) -> bool:
    return option.least != option.most


def _holds(group: Place | None, entry: Place | None) -> bool:
    return bool(group and entry and entry.path.startswith(f"{group.path}/"))


def _filler(recipe: Recipe) -> Place | None:
    """The rank and file: the model that a bigger unit has more of."""
    models = (
        place
        for place in Place(recipe.root).chosen({})
        if place.option.kit.bodies and not place.option.kit.promotes and _varies(place.option)
        if all(each.option.most != 1 for each in (place, *place.groups))
    )
    return max(models, key=lambda place: place.option.usual, default=None)


def _sizes(recipe: Recipe, picks: Picks, filler: Place) -> dict[int, int]:
    """The legal sizes, each with its number of the rank and file."""
    others = muster.size(recipe, {**picks, filler.path: 0})
    each = muster.size(recipe, {**picks, filler.path: 1}) - others
    return {
        others + number * each: number
        for number in range((MOST_MODELS - others) // each + 1 if each else 0)
        if others or number
        if all(p.is_legal({**picks, filler.path: number}) for p in (filler, *filler.groups))
    }


def _size(recipe: Recipe, picks: Picks, filler: Place | None) -> Iterator[Question]:
    if filler and len(sizes := _sizes(recipe, picks, filler)) > 1:
        choices = {str(size): (filler.path, number) for size, number in sizes.items()}
        note = f"Models in all, from {min(sizes)} to {max(sizes)}"
        yield Question(SIZE, "Size", choices, (str(muster.size(recipe, picks)),), False, True, note)


def _filled(recipe: Recipe, picks: Picks, filler: Place, size: int, *, exactly: bool) -> Picks:
    sizes = _sizes(recipe, picks, filler)
    if sizes and exactly and size not in sizes:
        problem = f"With these choices it has from {min(sizes)} to {max(sizes)} models."
        raise Invalid(SIZE, problem, str(min(sizes)))
    nearest = min(sizes, key=lambda each: abs(each - size), default=0)
    return {filler.path: sizes.get(nearest, filler.option.least)}


def _menus(place: Place, holder: Place) -> Iterator[tuple[str, list[Place], Place | None]]:
    """Gear that shares a limit is one menu, however the catalogue has divided it."""
    option, group = place.option, place if place.option.is_group else None
    whose = holder.option.name if holder.path else ""
    label = ": ".join(filter(None, [whose, option.name if group else "Options"]))
    if group and (option.least or option.most) and (option.most == 1 or not option.has_models):
        yield label, list(place.entries()), group
        return
    yield label, [each for each in place.children() if not each.option.is_group], group
    for child in place.children():
        yield from _menus(child, holder) if child.option.is_group else ()


def _most(member: Place) -> int:
    limits = [each.option.most for each in (member, *member.groups) if each.option.most is not None]
    return min(limits, default=MOST_CHOICES if member.option.has_models else 1)


def _asking(
    label: str, members: Sequence[Place], group: Place | None, picks: Picks, *, has_filler: bool
) -> Iterator[Question]:
    """As many questions as it takes to hold the choices."""
    least, most = group.limits(picks) if group and not has_filler else (0, None)
    note = f"Take {_span(least, most)}" if least or most else ""
    for first in range(0, len(members), MOST_CHOICES):
        some = members[first : first + MOST_CHOICES]
        tried = (_choices(some, copies, picks) for copies in range(MOST_CHOICES, 0, -1))
        choices = next((c for c in tried if len(c) <= MOST_CHOICES), _choices(some, 1, picks))
        now = {(member.path, member.number(picks)) for member in some}
        yield Question(
            key=_key(label),
            label=label,
            choices=choices,
            picked=tuple(name for name, choice in choices.items() if choice in now),
            several=most != 1 and len(some) > 1,
            required=bool(least) and len(some) == len(members) and most == 1,
            note=note,
        )


def _choices(members: Sequence[Place], copies: int, picks: Picks) -> dict[str, tuple[str, int]]:
    choices: dict[str, tuple[str, int]] = {}
    for member in members:
        least = max(member.option.least, 1)
        numbers = {*range(least, min(_most(member), least + copies - 1) + 1), member.number(picks)}
        for number in sorted(numbers - {0}):
            name = abridged(member.option.name.replace(",", "") or "Unnamed", LONGEST_CHOICE)
            name = name if number == 1 else f"{number}x {name}"
            name = f"{name} ({len(choices) + 1})" if name in choices else name
            choices[name] = member.path, number
    return choices


def _key(label: str) -> str:
    """For a script to fill it by."""
    return "_".join(re.findall("[a-z]+", " ".join(map(fold, label.split())))[:5]) or "options"


def _told_apart(found: Sequence[Question]) -> list[Question]:
    seen: Counter[str] = Counter()
    apart = []
    for question in found:
        key = question.key[:60]
        seen[key] += 1
        apart.append(replace(question, key=f"{key}{seen[key]}" if seen[key] > 1 else key))
    return apart


def _numbers(question: Question, given: Sequence[str]) -> dict[str, int]:
    """`Flamer` with `2x Flamer` is three."""
    numbers = {path: 0 for path, _ in question.choices.values()}
    for name in given:
        path, number = look_up(name, question.choices, question.key, "choice")
        numbers[path] += number
    return numbers


def _span(least: int, most: int | None) -> str:
    if most is None:
        return f"at least {least}"
    return str(most) if least == most else f"{least} to {most}" if least else f"up to {most}"


def _check(recipe: Recipe, old: Picks, new: Picks) -> None:
    """A limit that the catalogue's own defaults break is not held against the player."""

    def limited(place: Place) -> Iterator[Place]:
        for child in place.children():
            yield child
            yield from limited(child) if child.option.is_group else ()

    with every_fault() as checking:
        for place in (p for holder in Place(recipe.root).chosen(new) for p in limited(holder)):
            with checking():
                if not place.is_legal(new) and place.number(new) != place.number(old):
                    problem = f"Take {_span(*place.limits(new))}, not {place.number(new)}."
                    raise Invalid(abridged(place.option.name, 60), problem)
