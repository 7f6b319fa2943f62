"""New guns, from a command's options or the form. Both are read as a row of the sheet."""

from collections.abc import Mapping

from bot.rules.crews import sheet
from bot.rules.crews.game import CREWS
from bot.rules.crews.units.combatants import USUAL_CREW, CrewUnit, Role
from bot.rules.errors import Invalid, every_fault, quoted, rewording
from bot.rules.names import valid_name
from bot.rules.sheet import Row, column_named
from bot.table.state.documents import Seat
from bot.table.table import Table
from cogs.crews import finding
from cogs.ui.controls import named_values
from cogs.ui.reply import Choice, Field, Reply
from cogs.ui.units import unit_card

_ROLES = (
    Choice(Role.ATG, "Anti-tank", "An ATG"),
    Choice(Role.FIELD, "Field gun"),
    Choice("artillery", "Howitzer", "Plays as a field gun"),
    Choice(Role.LIGHT_AA, "Light anti-aircraft"),
    Choice(Role.HEAVY_AA, "Heavy anti-aircraft"),
    Choice(sheet.VEHICLE, "Vehicle", "A tank or a tow"),
    Choice(sheet.INFANTRY, "Infantry", "Give its figures as its crew"),
)
_YES_OR_NO = (Choice("true", "Yes"), Choice("false", "No"))
FORM = (
    Field("role", "Role", choices=_ROLES),
    Field("crew", "Crew, or infantry's figures", example="5", required=False),
    Field("shield", "Has it a shield?", required=False, choices=_YES_OR_NO),
    Field(
        "more",
        "Anything else, one field a line",
        example="AP: D10\nHE: D8\nCAP: +1\nQuality: veteran\nMounted: yes",
        long=True,
        required=False,
    ),
)

_COLUMNS = [column for column in sheet.COLUMNS if not column.link]


def _read(name: str, options: Mapping[str, object], start: Row | None = None) -> CrewUnit:
    """A refusal names the option, as the player typed it. The options change `start`."""
    options = {option: value for option, value in options.items() if value not in (None, "")}
    columns = {}
    with every_fault() as checking:
        for option in options:
            with checking():
                columns[column_named(option, _COLUMNS, "more", "field")] = option
        with rewording(lambda f: (columns.get(f.option, f.option.lower()), f.problem)):
            cells = {column: str(options[o]) for column, o in columns.items()}
            unit = sheet.read(name, [{**(start or {}), **cells}])
    return unit


def read_form(name: str, fields: Mapping[str, str]) -> CrewUnit:
    options = {key: text for key, text in fields.items() if key not in ("name", "more")}
    if options.get("role") == sheet.INFANTRY:
        options["figures"] = options.pop("crew", "")
    with every_fault() as checking:
        for line in fields.get("more", "").splitlines():
            with checking():
                for field, value in named_values(line, "more", "a field", "HE: D8"):
                    options[field.strip()] = value
        return _read(name, options)


def _left_out(options: Mapping[str, object]) -> dict[str, object]:
    """What a unit that is no library type must be taken to be."""
    role = options.get("role")
    if options.keys() & {"type", "figures"} or role in (sheet.VEHICLE, sheet.INFANTRY):
        return {}
    if "armour" in options and not options.keys() & {"role", "crew", "mounted"}:
        return {"role": sheet.VEHICLE}
    assumed: dict[str, object] = {} if role else {"role": Role.FIELD}
    return assumed if options.keys() & {"crew", "he"} else assumed | {"crew": USUAL_CREW}


def add(
    table: Table,
    name: str,
    options: Mapping[str, object],
    *,
    owner: Seat,
    side: str | None,
    hidden: bool,
) -> Reply:
    name = valid_name(name)
    if finding.battery(table, name):
        raise Invalid("name", f"This table has a battery called {quoted(name)}.", "Anton")
    options = {option: value for option, value in options.items() if value is not None}
    if not options.keys() & {"type", "figures"} and CREWS.from_library(name):
        options |= {} if options.get("role") in (sheet.VEHICLE, sheet.INFANTRY) else {"type": name}
    item = table.libraries.added(CREWS, str(options.get("type", "" if options else name)))
    if item:
        options.pop("type", None)
    start, origin = (CREWS.sheet.write(item.unit(CREWS))[0], item.origin) if item else (None, None)
    assumed = {} if item else _left_out(options)
    unit = _read(name, {**options, **assumed}, start)
    unit = table.roster.add(CREWS, unit, owner=owner, side=side, hidden=hidden, origin=origin)
    card = unit_card(table, unit).throughout(lambda each: each.but(title=f"Added {unit.name}"))
    guessed = ", ".join(f"{k}: {v}" for k, v in assumed.items())
    if guessed and card.brief:
        card = card.but(brief=card.brief.but(text=f"{card.brief.text}\nAssumed: {guessed}"))
    return Reply(card.plus("Assumed", guessed), whole_if_it_fits=True)
