"""The same encounter under one of our settings, each way."""

from typing import NamedTuple, get_args

from bot.rules.firefight.playtest.encounter import Encounter
from bot.rules.firefight.settings import Settings
from bot.rules.names import look_up

_NO_PART_IN_IT = {"declare_in_turn", "game_turns", "mission"}


class Way(NamedTuple):
    label: str
    encounter: Encounter


def _values(field: str) -> tuple[object, ...]:
    kind = Settings.model_fields[field].annotation
    return (False, True) if kind is bool else get_args(kind)


COMPARABLE = {
    field.replace("_", " "): field
    for field in ("firefights", *Settings.model_fields)
    if _values(field) and field not in _NO_PART_IN_IT
}


def ways(encounter: Encounter, setting: str) -> tuple[str, Way, Way]:
    """Its usual name, and the two ways. Of three values, the table's own and the next are taken."""
    field = look_up(setting, COMPARABLE, "compare", "setting that a playtest can compare")
    values = _values(field)
    if len(values) > 2:
        own = values.index(getattr(encounter.settings, field))
        values = values[own], values[(own + 1) % len(values)]
    one, other = (
        Way(
            ("on" if value else "off") if isinstance(value, bool) else str(value),
            encounter.but(settings=encounter.settings.model_copy(update={field: value})),
        )
        for value in values
    )
    return field.replace("_", " "), one, other
