"""The smallest legal choice from a group, where the catalogue does not make all of it."""

from collections import Counter
from collections.abc import Sequence

from bot.files.catalogue.recipe import Option, Place
from bot.rules.firefight.units.squads import MOST_MODELS
from bot.rules.names import listed


def settle(group: Option, default: Option | None, *, needs_one: bool = False) -> None:
    """Set the `usual` number of each member. Those of the groups inside it are set already."""
    whole = Place(group)
    members = list(whole.entries())
    wanted = max(group.least, 1 if default or needs_one else 0)
    while default and whole.number({}) < wanted and _has_room(_place(default, members)):
        default.usual += 1
    added: Counter[str] = Counter()
    is_a_choice = len(open_to := [each for each in members if _has_room(each)]) > 1
    while whole.number({}) < wanted and open_to:
        chosen = min(open_to, key=_order).option
        is_a_choice &= not (chosen.has_models and _is_the_rank_and_file(chosen, open_to))
        chosen.usual += 1
        added[chosen.name] += 1
        open_to = [each for each in open_to if _has_room(each)]
    if added and is_a_choice:
        taken = listed(name if n == 1 else f"{n} {name}" for name, n in added.items())
        group.guess = f"{group.name} has no default. Taken: {taken}."
    while group.most is not None and whole.number({}) > group.most:
        if not (spare := [m.option for m in members if m.option.usual > m.option.least]):
            break
        dropped = max(reversed(spare), key=lambda option: option.usual)
        dropped.usual -= 1
        group.guess = f"{group.name} has too many defaults. Left out: one {dropped.name}."


def _place(option: Option, members: Sequence[Place]) -> Place:
    return next(each for each in members if each.option is option)


def _has_room(member: Place) -> bool:
    limits = ((each.number({}), each.option.most) for each in (member, *member.groups))
    return all(number < (MOST_MODELS if most is None else most) for number, most in limits)


def _room(option: Option) -> int:
    return MOST_MODELS if option.most is None else option.most


def _order(member: Place) -> tuple[float, ...]:
    """The rank and file, who may be the most; or gear that is free, a weapon, and not yet had."""
    option = member.option
    if option.has_models:
        return 0, -_room(option), option.points
    return 1, option.usual, option.points > 0, not option.is_armed, option.points


def _is_the_rank_and_file(option: Option, members: Sequence[Place]) -> bool:
    return all(_room(each.option) < _room(option) for each in members if each.option is not option)
