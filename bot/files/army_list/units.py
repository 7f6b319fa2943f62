"""A list's units, as rows of the firefight's sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from bot.files import limits
from bot.files.army_list.arming import Figure, Quartermaster
from bot.files.army_list.models import Body, Muster, short_name, split, without_echoes
from bot.files.army_list.tree import ArmyList
from bot.files.entries import Entry, Fault, Reading
from bot.files.limits import Deadline, too_much, unreadable
from bot.files.selections.notes import Notes
from bot.files.selections.place import place_of
from bot.files.selections.profiles import BODIES, IN_MELEE, Sort
from bot.files.selections.selection import GAME, Selection
from bot.files.selections.wargear import known_rules, unit_types, unknown_types
from bot.rules.cells import is_blank
from bot.rules.errors import Invalid, quoted
from bot.rules.firefight.sheet.by_hand import without_unreadable
from bot.rules.firefight.sheet.stats import parse_saves, saves_text
from bot.rules.firefight.sheet.weapons.lists import write_weapons
from bot.rules.firefight.units.special_rules import Rule, Trait
from bot.rules.firefight.units.squads import MOST_MODELS
from bot.rules.names import LONGEST_NAME, counted, fold, numbered

LARGEST_UNIT = 2000
"""In selections, profiles and rules."""

_EDITIONS = "I read lists for 40k's 5th to 7th editions and Horus Heresy's 1st and 2nd."


def read(army: ArmyList, deadline: Deadline) -> Reading:
    _check_edition(army)
    entries: list[Entry] = []
    others: list[Selection] = []
    for selection in army.selections:
        size = sum(1 + len(each.profiles) + len(each.rules) for each in selection.walk())
        if size > LARGEST_UNIT:
            raise too_much("selections, profiles and rules in one unit", LARGEST_UNIT)
        if "fortification" in selection.group or not (
            selection.all_stats or _lacks_stats(selection)
        ):
            others.append(selection)
            continue
        for unit in split(without_echoes(selection)):
            deadline.check()
            entries.append(_entry(unit, selection))
            limits.check_room(len(entries))
    details = [army.system, f"{army.points} points" if army.points else ""]
    about = ", ".join(filter(None, details))
    return Reading(
        source=f"an army list ({about})" if about else "an army list",
        entries=tuple(_told_apart(entries)),
        ignored=tuple(dict.fromkeys(_ignored(army, entries, others))),
    )


def _ignored(
    army: ArmyList, entries: Sequence[Entry], others: Sequence[Selection]
) -> Iterator[str]:
    for selection in others:
        if selection.type != "upgrade" or _is_building(selection):
            yield f"{short_name(selection.name)} (not a fighting unit)"
    profiles = (p for top in army.selections for each in top.walk() for p in each.profiles)
    yield from (f"the stat {name}" for profile in profiles for name in profile.unread)
    rends = any(Trait.RENDING in row["Weapons"] for entry in entries for row in entry.rows)
    if rends and any(profile.after_5th for top in army.selections for profile in top.all_stats):
        yield "what later editions changed in Rending"
    if settings := [each.name.strip(": ") for each in others if each.type == "upgrade"]:
        yield f"{counted(len(settings), 'army setting')}, such as {quoted(settings[0])}"


def _check_edition(army: ArmyList) -> None:
    sorts = {sort for selection in army.selections for sort in selection.sorts}
    system = quoted(army.system, 60) if army.system else "an unnamed game"
    if Sort.HERESY_3 in sorts:
        why = "Its weapons have no Rapid Fire or Assault type, which a firefight goes by."
        raise unreadable(f"Sorry, this list is for Horus Heresy's 3rd edition. {why} {_EDITIONS}")
    if Sort.LATER_EDITION in sorts and Sort.FOOT not in sorts:
        why = (
            "From 8th edition on, models have no Initiative or armour values, and AP is a modifier"
        )
        raise unreadable(f"Sorry, a firefight cannot use {system}. {why}. {_EDITIONS}")
    if not army.selections:
        raise unreadable(f"This list, for {system}, has no units in it. {_EDITIONS}")
    if not sorts.intersection(BODIES):
        why = "No model in it has Ballistic Skill, Toughness, Initiative and a save"
        raise unreadable(
            f"Sorry, a firefight cannot use this list for {system}. {why}. {_EDITIONS}"
        )


def _lacks_stats(selection: Selection) -> bool:
    """A unit whose profile is missing, as opposed to a setting or a building."""
    has_models = any(each.type == "model" for each in selection.walk())
    return (has_models or Sort.WEAPON in selection.sorts) and not _is_building(selection)


def _is_building(selection: Selection) -> bool:
    return Sort.BUILDING in selection.sorts or "fortification" in selection.group


def _told_apart(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Two units of Immortals are Immortals and Immortals 2."""
    taken = {fold(entry.name) for entry in entries}
    seen: set[str] = set()
    for entry in entries:
        name = entry.name
        if fold(name) in seen:
            name = next(name for name in numbered(entry.name, 2) if fold(name) not in taken)
        seen.add(fold(name))
        taken.add(fold(name))
        yield entry.but(name=name)


def _entry(unit: Selection, root: Selection) -> Entry:
    name = (unit.custom_name or short_name(unit.name))[:LONGEST_NAME].strip()
    muster = Muster(unit)
    notes = Notes(muster.guesses, [])
    bodies = _fighters(muster.bodies(), notes)
    blank = dict.fromkeys(("BS", "T", "W", "I", "Ld", "Sv", "Armour", "Weapons"), "")
    entry = Entry(game=GAME, name=name, rows=({"Model": name, "Count": "1"} | blank,))
    try:
        if not bodies:
            raise Invalid("Unit", "The list gives no stats for it.")
        if sum(body.count for body in bodies) > MOST_MODELS:
            raise Invalid("Unit", f"A unit has at most {MOST_MODELS} models.")
        rows = _rows(Quartermaster(unit, bodies, notes).kit_out(), unit, notes)
    except Invalid as error:
        return entry.but(fault=Fault(problem=error.problem))
    rows[0].update(place_of(unit, root, notes))
    ignored = tuple(dict.fromkeys(filter(None, notes.ignored)))
    return entry.but(rows=rows, ignored=ignored).guessing(*notes.guesses)


def _fighters(bodies: Sequence[Body], notes: Notes) -> list[Body]:
    """An artillery piece has a model's profile, with dashes for what only its crew have."""
    pieces = [b for b in bodies if b.profile.sort is Sort.FOOT and b.profile["I"] in ("-", "–")]
    if len(pieces) == len(bodies):
        return list(bodies)
    notes.guesses.extend(f"{piece.name} has no Initiative, so is left out." for piece in pieces)
    return [body for body in bodies if body not in pieces]


def _rows(figures: Iterable[Figure], unit: Selection, notes: Notes) -> tuple[dict[str, str], ...]:
    """Models with the same stats and gear share a row, however they were listed."""
    alike: dict[tuple[str, ...], list[Figure]] = {}
    cells: dict[tuple[str, ...], dict[str, str]] = {}
    for figure in figures:
        row = _cells(figure, unit, notes)
        key = tuple(";".join(sorted(text.split("; "))) for text in row.values())
        alike.setdefault(key, []).append(figure)
        cells.setdefault(key, row)
    groups = list(alike.values())
    return tuple(
        {"Model": _kind_name(group, groups), "Count": str(len(group))} | row
        for group, row in zip(groups, cells.values(), strict=True)
    )


def _kind_name(group: Sequence[Figure], groups: Sequence[Sequence[Figure]]) -> str:
    """Of two kinds with one name, the fewer or the better armed are known by their weapon."""
    name = Counter(figure.body.name for figure in group).most_common(1)[0][0]
    namesakes = [g for g in groups if any(f.body.name == name for f in g)]
    usual = max(namesakes, key=len)
    plainer = (g for g in namesakes if g[0].guns and all(map(usual[0].holds, g[0].guns)))
    usual = min(plainer, key=lambda g: len(g[0].guns), default=usual)
    own = (gun for gun in group[0].guns if not usual[0].holds(gun))
    if gun := min(own, key=lambda gun: gun.is_melee, default=None):
        name = f"{name} with {gun.name}"
    return name[:LONGEST_NAME].strip()


def _cells(figure: Figure, unit: Selection, notes: Notes) -> dict[str, str]:
    profile = figure.body.profile
    categories = [name for name in unit.categories if known_rules([name])]
    rules = [*unit_types(profile["Type"] or ",".join(categories)), *figure.rules]
    notes.ignored.extend(f"the unit type {name}" for name in unknown_types(profile["Type"]))
    if profile.sort is Sort.FOOT:
        stats = {key: profile[key] for key in ("BS", "T", "W", "I", "Ld")}
        stats |= _saves(figure, notes)
    else:
        stats = {"BS": profile["BS"], "I": profile["I"], "Armour": profile.armour}
    if profile.sort is not Sort.VEHICLE:
        stats |= {key: profile[key] for key in IN_MELEE}
        notes.guesses.extend(without_unreadable(stats))
    if profile.sort is Sort.WALKER:
        rules.append(Rule.WALKER.value)
        if is_blank(profile["I"]):
            notes.guesses.append(f"{figure.body.name} is a walker, but has no Initiative listed.")
    if Rule.FEEL_NO_PAIN in rules and profile.after_5th:
        notes.guesses.append("Feel No Pain is taken as 5th edition's 4+, not a later edition's.")
    guns = sorted(figure.guns, key=lambda gun: gun.is_melee)
    weapons = write_weapons([mode for gun in guns for mode in gun.modes])
    return stats | {"Weapons": weapons, "Rules": ", ".join(dict.fromkeys(rules))}


def _saves(figure: Figure, notes: Notes) -> dict[str, str]:
    """The profile's saves, or better ones that the model's wargear describes."""
    profile = figure.body.profile
    try:
        armour, ward = parse_saves(profile["Sv"])
        ward = next(filter(None, reversed(parse_saves(profile["Inv"]))), ward)
    except Invalid:  # The sheet will name the cell at fault.
        return {column: profile[column] for column in ("Sv", "Inv")}
    if "*" in profile["Sv"] and not (ward or figure.saves):
        notes.guesses.append(f"{quoted(profile['Sv'])} is taken as armour, not as invulnerable.")
    for name, (its_armour, its_ward) in figure.saves.items():
        if its_armour and its_armour < (armour or 7):
            was = f"{armour}+" if armour else "none"
            notes.guesses.append(f"A {its_armour}+ save, from the text of {name} (profile: {was}).")
            armour = its_armour
        if its_ward and its_ward < (ward or 7):
            notes.guesses.append(f"A {its_ward}+ invulnerable save, from the text of {name}.")
            ward = its_ward
    return {"Sv": saves_text(armour, ward) or profile["Sv"]}
