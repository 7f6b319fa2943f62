"""A catalogue or a game system for a library, read with the files that it links to."""

import re
import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from bot.files.catalogue import tree, units
from bot.files.catalogue.recipe import RECIPE
from bot.files.containers import parse_xml
from bot.files.limits import Deadline, too_much, unreadable
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.names import counted, fold, listed
from bot.store.libraries import File, UnitRow
from bot.table.libraries.documents import Stock, Volume

MOST_LINKED, MOST_WEAPONS = 12, 2000

_ROOT = re.compile(rf"\s*(?:<[?!][^>]*>\s*)*<(?:\w+:)?(?:{'|'.join(tree.ROOTS)})\b")


class Source(NamedTuple):
    """A file that has yet to be read for its units."""

    volume: Volume
    packed: bytes
    title: str = ""
    revision: int = 0


def is_source(text: str) -> bool:
    return bool(_ROOT.match(text[:5000]))


def source(filename: str, text: str) -> Source:
    """Authors copy a file to start another, id and all, so the key has its name too."""
    root = parse_xml(text)
    if root.tag not in tree.ROOTS:
        raise unreadable("It is XML, but not a BattleScribe catalogue or game system.")
    heading = tree.heading(root)
    volume = Volume(
        key=f"battlescribe:{heading.id}:{fold(heading.name or filename)}",
        library="",
        filename=filename,
        kind=f"a BattleScribe {'game system' if heading.is_system else 'catalogue'}",
        link=heading.id,
        needs=heading.needs,
    )
    return Source(volume, zlib.compress(text.encode()), heading.name, heading.revision)


def linked(volume: Volume, among: Sequence[Volume]) -> list[Volume]:
    """The files that it needs, and those that they need. Of two with one id, the later."""
    by_link = {each.link: each for each in among if each.link}
    found = {volume.link: volume}
    waiting = list(volume.needs)
    while waiting and len(found) <= MOST_LINKED:
        if (link := waiting.pop(0)) in by_link and link not in found:
            found[link] = by_link[link]
            waiting += by_link[link].needs
    return list(found.values())[1:]


def read(volume: Volume, packed: bytes, others: Mapping[str, bytes]) -> File:
    """`others` are packed too, and by their ids."""
    root, linked_roots = _opened(packed), [_opened(each) for each in others.values()]
    found = units.read(root, linked_roots, Deadline())
    if found.unread and not found.units and units.LATER_EDITION in dict(found.unread).values():
        raise unreadable(units.LATER_EDITION)
    if len(found.weapons) > MOST_WEAPONS:
        raise too_much("weapons", MOST_WEAPONS)
    lacks = tuple(link for link in volume.needs if link not in others)
    odd = f"I cannot read the profile of {_a_few(found.odd_weapons)}."
    notes = [odd] if found.odd_weapons else []
    if found.lacking and not lacks:
        nowhere = (
            f"It has {counted(len(found.lacking), 'link')} to nothing ({_a_few(found.lacking)})."
        )
        notes.append(f"{nowhere} Its game system may be of another revision.")
    volume = volume.but(
        unread=tuple(found.unread), terms=found.weapons, lacks=lacks, notes=tuple(notes)
    )
    army = tree.heading(root).name
    return volume.filed([_row(each, army) for each in found.units], packed)


def _a_few(names: Sequence[str]) -> str:
    return listed([*names[:10], f"{len(names) - 10} more"] if names[10:] else names)


def _opened(packed: bytes) -> Element:
    return parse_xml(zlib.decompress(packed).decode())


def _row(found: units.Catalogued, army: str) -> UnitRow:
    entry, built = found.entry, found.entry.built(FIREFIGHTS)
    stock = Stock(
        unit=entry.unit,
        guesses=entry.guesses,
        ignored=tuple(what for what in entry.ignored if what not in built.ignored),
        recipe=RECIPE.dump_json(found.recipe, exclude_defaults=True).decode(),
    )
    return stock.row(FIREFIGHTS, entry.name, army)
