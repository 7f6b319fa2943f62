"""A character is a unit on the roster, but in a fight he is part of the one that he has joined."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from bot.rules.firefight.units.squads import MOST_KINDS, MOST_MODELS, Squad
from bot.rules.names import fold, numbered


def has_room(unit: Squad, character: Squad) -> bool:
    models, kinds = unit.model_count + character.model_count, len(unit.kinds + character.kinds)
    return models <= MOST_MODELS and kinds <= MOST_KINDS


def with_character(unit: Squad, character: Squad) -> Squad:
    """Powers and tokens are pooled."""
    kinds = list(unit.kinds)
    for kind in character.kinds:
        taken = {fold(each.name) for each in kinds}
        names = chain([kind.name], numbered(kind.name, 2))
        kinds.append(kind.but(name=next(name for name in names if fold(name) not in taken)))
    return unit.but(
        kinds=tuple(kinds),
        characters=(*unit.characters, character.but(joined=unit.id)),
        powers=max(unit.powers, character.powers, key=len),
    )


def together(roster: Sequence[Squad]) -> list[Squad]:
    """The same units, with each character inside the one that he is with."""
    hosts = {unit.id: unit for unit in roster if unit.standing and unit.joined is None}
    absorbed = set()
    for character in roster:
        host = hosts.get(character.joined or 0)
        if host and character.standing and _are_in_one_place(host, character):
            hosts[host.id] = with_character(host, character)
            absorbed.add(character.id)
    return [hosts.get(unit.id, unit) for unit in roster if unit.id not in absorbed]


def _are_in_one_place(unit: Squad, character: Squad) -> bool:
    def place(each: Squad) -> object:
        return each.side, each.transport, each.is_embarked, each.on_map, each.is_vehicle

    return place(unit) == place(character) and has_room(unit, character)


def apart(units: Iterable[Squad]) -> list[Squad]:
    """As the roster keeps them. Each has what became of its own models, and the unit's states."""
    return [each for unit in units for each in _parts(unit)]


def _parts(unit: Squad) -> list[Squad]:
    if not unit.characters:
        return [unit]
    own = len(unit.kinds) - sum(len(character.kinds) for character in unit.characters)
    parts, theirs = [unit.but(kinds=unit.kinds[:own], characters=())], iter(unit.kinds[own:])
    for character in unit.characters:
        pairs = zip(character.kinds, islice(theirs, len(character.kinds)), strict=True)
        parts.append(
            character.but(
                kinds=tuple(now.but(name=was.name) for was, now in pairs),
                states=unit.states,
                gone_to_ground=unit.gone_to_ground,
                transport=unit.transport,
                powers=unit.powers,
            )
        )
    host = next((part.id for part in parts if part.standing), None)
    return [
        part.but(joined=None if part.id == host else host)
        if part.standing
        else part.but(states=(), gone_to_ground="", transport=None, joined=None)
        for part in parts
    ]
