"""A row of an mmc or an smc listing.

The names have MMC or SMC in them so that no command reads one as counters, which would lose
whatever the listing says beyond the figures.
"""

import re
from collections.abc import Iterator

from bot.files.listing.markup import Cell
from bot.files.listing.nations import Nationality
from bot.files.listing.row import Draft, NoUnit, Row, shown
from bot.rules.duel.sheet.personnel import usual_kind
from bot.rules.duel.sheet.stacks import read_counters
from bot.rules.duel.units.armies import Army, Quality
from bot.rules.duel.units.counters import RATED, Counter, Kind, Nerve, State, Trait

_NO_MEN = "Broken and wounded sides, and markers"
_SIZES = {"squad": Kind.SQUAD, "half": Kind.HALF_SQUAD, "crew": Kind.CREW}
# The first of these to be in a piece's name after its figures. Capitals also stand for Classes.
_PIECES = (
    {"sq": Kind.SQUAD, "hs": Kind.HALF_SQUAD, "cr": Kind.CREW},
    {"S": Kind.SQUAD, "H": Kind.HALF_SQUAD, "C": Kind.CREW},
)
_SUFFIXES = {Kind.SQUAD: "", Kind.HALF_SQUAD: "HS", Kind.CREW: "crew"}
_QUALITIES = dict(zip("E12GC", Quality, strict=True)) | {"AE": Quality.ELITE}
_WORDS = {
    Quality.ELITE: Trait.ELITE,
    Quality.GREEN: Trait.GREEN,
    Quality.CONSCRIPT: Nerve.INEXPERIENCED,
}
_CORPS = {
    (Army.GERMAN, "ss"): Army.SS,
    (Army.RUSSIAN, "NKVD"): Army.NKVD,
    (Army.US, "M"): Army.USMC,
    (Army.US, "MP"): Army.USMC,
}
_YEARS = (1939, 1945)


def multi_man(row: Row, whose: Nationality) -> Draft:
    if not (row.peek("firepower").text or row.peek("range").text):
        raise NoUnit(_NO_MEN)
    marked = row.cell("class").shown
    grade = re.sub(r"[\[\]()]", "", marked)
    army = _CORPS.get((whose.army, grade), whose.army) if whose.army else None
    firepower, reach = _figure(row, "firepower"), _figure(row, "range")
    morale = row.need("morale", row.cell("morale"), "(1?[0-9])(?:/(1?[0-9]))?", "such as 7 or 8/7")
    figures, kind = f"{firepower}-{reach}-{morale[1]}", _kind(row, grade)
    if kind is None:
        kind = usual_kind((firepower, reach, int(morale[1])), army)
        row.note(f"The listing does not say how many men it is. Taken as a {kind}.")
    is_engineer = row.says_yes("assault_engineer")
    words = [kind, army or "", Trait.ENGINEERS if is_engineer and kind in RATED else ""]
    (charted,) = read_counters(" ".join([figures, *words]), "morale")
    broken = int(morale[2] or morale[1])
    is_usual = army and broken == charted.but(state=State.BROKEN).current_morale
    abilities = list(_abilities(row, charted, is_known=army is not None))
    words += [*_class(row, charted, marked, grade, army is not whose.army), *abilities]
    counter = " ".join([figures if is_usual else f"{figures}/{broken}", *words])
    who = army if army is not whose.army else whose.name
    name = f"{who} MMC {figures} {_SUFFIXES[kind]} {'AE' * is_engineer}"
    fires = "Assault Fire" if row.peek("assault_fire").text == "yes" else "no Assault Fire"
    details = (_class_name(marked), fires, f"broken {broken}")
    return Draft(name, {"Type": "infantry", "Counters": counter}, details=details)


def _figure(row: Row, column: str) -> int:
    cell = row.cell(column)
    match = row.need(column, cell, r"([0-9]{1,2})|\(([0-9]{1,2})\)", "a number")
    if match[2]:
        row.note(f"The brackets round its {column}, {shown(cell)}, are not applied.")
    return int(match[1] or match[2])


def _kind(row: Row, grade: str) -> Kind | None:
    size = row.want("size", row.cell("size"), "(striped)?(squad|half|crew)", "Its piece is used.")
    if row.switch("striped") or (size and size[1]):
        row.note("It is a striped side. Umpire has no Step Reduction, so it is a unit of its own.")
    if size:
        return _SIZES[size[2]]
    if grade == "crew":
        return Kind.CREW
    piece = re.sub(r"^[^0-9]*", "", row.peek("piece").text.partition("|")[0])
    found = (kinds[m[0]] for kinds in _PIECES if (m := re.search("|".join(kinds), piece)))
    return next(found, None)


def _class(row: Row, charted: Counter, marked: str, grade: str, is_corps: bool) -> Iterator[str]:
    quality = _QUALITIES.get(grade) if charted.kind in RATED else None
    if charted.kind in RATED and charted.rating is None:
        row.note("It is not on Umpire's chart, so it is not Replaced or Battle Hardened for you.")
    if quality is None:
        if not is_corps and grade not in ("", "none", "crew"):
            row.leave(f"class {marked}")
    elif quality is not charted.quality or charted.army is None:
        if quality in _WORDS:
            yield _WORDS[quality]
        elif charted.quality not in (None, quality):
            row.note(f"It is listed as {quality}, and Umpire's chart has it as {charted.quality}.")


def _class_name(marked: str) -> str:
    return "class " + re.sub(r"\((.*)\)", r"circled \1 ", re.sub(r"\[(.*)\]", r"boxed \1", marked))


def _abilities(row: Row, charted: Counter, *, is_known: bool) -> Iterator[str]:
    """The words for what the chart would not give it. With no army, it may be on any chart."""
    is_squad = charted.kind is Kind.SQUAD
    always, ever = (charted.has_assault_fire(year) for year in _YEARS)
    if row.says_yes("assault_fire"):
        if not is_squad:
            row.leave("Assault Fire, which Umpire gives only to squads")
        elif not (always and is_known):
            yield Trait.ASSAULT_FIRE
    elif ever:
        since = "" if always else " from 1944"
        row.note(f"It is listed without Assault Fire, and Umpire's chart gives it that{since}.")
    underlined = row.says_yes("elr")
    if charted.kind in RATED and (underlined != charted.is_underlined or not is_known):
        yield Trait.UNDERLINED if underlined else Trait.NOT_UNDERLINED
    if row.says_yes("self_rally") and charted.kind is not Kind.CREW:
        yield Trait.SELF_RALLY
    smoke = row.want("smoke", row.cell("smoke"), "[0-6]", "It has the chart's exponent.")
    if smoke and not is_squad and int(smoke[0]):
        row.leave(f"smoke {smoke[0]}")
    if smoke and is_squad and (int(smoke[0]) != charted.smoke_exponent or not is_known):
        if charted.rating and is_known:
            usual = charted.smoke_exponent
            row.note(f"Its smoke exponent is the listing's {smoke[0]}. Umpire's chart has {usual}.")
        yield f"smoke {smoke[0]}"


def single_man(row: Row, whose: Nationality) -> Draft:
    values = row.cell("values")
    if row.says_yes("broken") or row.says_yes("wounded") or not _has_figures(values):
        raise NoUnit(_NO_MEN)
    pattern = "(?:[6-9]|1[01])[-+][0-3]|(1-4-9)"
    match = row.need("values", values, pattern, "a leader, such as 9-1, or the hero 1-4-9")
    figures = "hero" if match[1] else match[0]
    role = Trait.ARMOR_LEADER if row.says_yes("armor") else ""
    if role:
        row.note("Name him after a vehicle, or load him on one, and he is its armor leader.")
    is_engineer = row.says_yes("assault_engineer")
    if is_engineer:
        row.leave("assault engineer")
    name = f"{whose.name} SMC {figures} {role} {'AE' * is_engineer}"
    return Draft(name, {"Type": "infantry", "Counters": f"{figures} {whose.army or ''} {role}"})


def _has_figures(cell: Cell) -> bool:
    return any(map(str.isdigit, cell.text))
