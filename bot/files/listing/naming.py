"""Names that differ within a file, and that a command can take."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.files.listing.row import Draft
from bot.rules.duel.sheet.stacks import looks_like_counters
from bot.rules.names import LONGEST_NAME, fold, valid_name

_LONGEST_DETAIL = 24


def plain(name: str) -> str:
    """Commas and semicolons part the units of a command, and `4-6-7` there is a counter."""
    name = " ".join(re.sub("[,;]", " ", name).split())
    return _fitted(f"VASL {name}" if looks_like_counters(name) else name, "")


def told_apart(drafts: Sequence[Draft]) -> list[str]:
    """Namesakes of several classes each take theirs. Otherwise the first keeps the name."""
    kinds = defaultdict(set)
    for draft in drafts:
        kinds[fold(draft.name)].add(draft.kind)
    names = [_fitted(d.name, d.kind) if len(kinds[fold(d.name)]) > 1 else d.name for d in drafts]
    firsts: dict[str, int] = {}
    for place, name in enumerate(names):
        firsts.setdefault(fold(name), place)
    taken, variants = set(firsts), Counter[str]()
    for place, name in enumerate(names):
        if (first := firsts[fold(name)]) == place:
            continue
        pairs = zip(drafts[place].details, drafts[first].details, strict=False)
        details = [mine for mine, its in pairs if mine and mine != its]
        while fold(names[place]) in taken:
            if not details:
                variants[fold(name)] += 1
                details = [f"variant {variants[fold(name)] + 1}"]
            names[place] = _fitted(name, f"({details.pop(0)[:_LONGEST_DETAIL].strip()})")
        taken.add(fold(names[place]))
    return names


def _fitted(name: str, suffix: str) -> str:
    suffix = re.sub("[,;]", "", suffix)
    return valid_name(f"{name[: LONGEST_NAME - len(suffix) - bool(suffix)]} {suffix}")
