"""A row of an ordnance listing: a Gun, or a light mortar or an ATR that men carry."""

import re

from bot.files.listing import ammunition, guns, weapons
from bot.files.listing.ammunition import Entry
from bot.files.listing.markup import Cell
from bot.files.listing.nations import Nationality
from bot.files.listing.row import Draft, NoUnit, Row
from bot.files.listing.vehicles import STATLESS
from bot.rules.cells import write_cell
from bot.rules.duel.units.mortars import HEAVIEST
from bot.rules.duel.units.terms import Mount

_TYPES = "AT|AA|ART|INF|MTR|RCL|ATR"
_SHIELDED = ("AT", "INF")  # C11.5
_SPECIALS = {
    "mount": re.compile(f"({'|'.join(Mount)})"),
    "no IF": re.compile("(no IF)", re.IGNORECASE),
    "no shield": re.compile("(no (?:gun)?shield)", re.IGNORECASE),
    "AP To Kill": re.compile('[“"]?([0-9]{1,2})[”"]? AP TK#'),
}


def draft(row: Row, whose: Nationality) -> Draft:
    name, cell = row.cell("name").shown, row.cell("caliber", "ma")
    if not (cell.text or any(row.peek(column).text for column in ("range", "rof_ife"))):
        raise NoUnit(STATLESS)
    kind = row.need("gun_type", row.cell("gun_type", "gt"), _TYPES, "a type, such as AT")[0]
    specials, entries = _specials(row)
    rate, breakdown, reach = guns.rate(row), guns.breakdown(row), guns.reach(row)
    details = (cell.text, f"range {reach}" if reach else "", row.peek("dates").text, whose.name)
    if kind == "ATR":
        _leave(row, rate, *specials.values(), *(entry.text for entry in entries))
        return Draft(name, weapons.rifle(row, cell, rate.rof, breakdown, reach), kind, details)
    calibre = row.need("caliber", cell, guns.CALIBRE, "a calibre, such as 75L")
    if kind == "MTR" and int(calibre["calibre"]) <= HEAVIEST:
        _leave(row, rate, *specials.values())
        cells = weapons.light_mortar(row, calibre, rate.rof, breakdown, reach, entries)
        return Draft(name, cells, kind, details)
    gun = guns.written(
        row,
        cell,
        calibre,
        ife=rate.ife,
        reach=reach,
        is_mortar=kind == "MTR",
        no_intensive_fire="no IF" in specials,
    )
    mount = row.overridden("mount", Cell(specials.get("mount", "")))
    is_carried = bool(re.search("[0-9]PP", row.peek("special").text)) and not mount.text
    if not (mount.text or is_carried):
        row.note("The listing gives no mount. Taken as NT.")
    has_shield = kind in _SHIELDED and "no shield" not in specials and not is_carried
    cells = weapons.crewed(row, whose, kind, is_carried=is_carried) | {
        "Gun": gun,
        "ROF": f"{rate.rof}{' white' * row.switch('multi_hits')}",
        "Mount": row.need("mount", mount, f"{'|'.join(Mount)}|", "a mount, such as NT")[0],
        "Breakdown": str(breakdown),
        "Size": guns.size(row, "target_size"),
        "Ammunition": ammunition.rounds(row, entries),
        "AP To Kill": specials.get("AP To Kill", ""),
        "Gunshield": write_cell(has_shield),
    }
    return Draft(name, cells, kind, details)


def _leave(row: Row, rate: guns.Rate, *specials: str) -> None:
    """What a Gun would have used, and a support weapon cannot."""
    guns.leave_unused(row, rate.ife)
    for text in specials:
        row.leave(text)


def _specials(row: Row) -> tuple[dict[str, str], list[Entry]]:
    """An `ammo` override only draws on the counter what `special` lists, so it is left over."""
    specials: dict[str, str] = {}
    entries = []
    for piece in ammunition.pieces(row.cell("special")):
        matches = {key: match for key, p in _SPECIALS.items() if (match := p.fullmatch(piece.text))}
        if matches and not matches.keys() & specials.keys():
            specials |= {key: match[1] for key, match in matches.items()}
        elif (entry := ammunition.entry(row, piece)) and entry.ammo:
            entries.append(entry)
        else:
            row.leave(piece.shown)
    return specials, entries
