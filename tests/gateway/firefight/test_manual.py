import re

from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.sheet.statline import read_statlines
from bot.rules.firefight.sheet.weapons.lists import parse_weapons
from bot.rules.firefight.units.army_rules.codex import OF_ARMIES
from bot.rules.firefight.units.army_rules.phrases import parse_effect
from bot.rules.firefight.units.special_rules import Rule, Trait
from tests.support.examples import ROOT

MANUAL, BATTLES, UNITS = (
    (ROOT / f"docs/{page}.md").read_text("utf-8") for page in ("firefights", "battles", "40k-units")
)


async def test_the_worked_example_is_what_the_bot_says(club):
    rolls = [(16, 20), (6, 16), (0, 1), (2, 5), (0, 1), (12, 32), (7, 12), (5, 7), (1, 1)]
    club.load_dice(" ".join(",".join("6" * good + "1" * (of - good)) for good, of in rolls))
    await club.follow(MANUAL)


def test_the_manual_names_every_setting_and_order():
    settings = (field.replace("_", " ") for field in FIREFIGHTS.settings.model_fields)
    names = (*settings, *(order.name for order in FIREFIGHTS.orders))
    assert [name for name in names if f"`{name}`" not in MANUAL + BATTLES] == []


async def test_the_first_battle_is_what_the_bot_says(club):
    await club.follow(BATTLES)


def test_the_manual_names_every_rule_that_is_applied():
    assert [name for name in (*Rule, *Trait, *OF_ARMIES) if name not in UNITS] == []


def quoted_in(row):
    return re.findall("`(.*?)`", next(line for line in UNITS.splitlines() if line.startswith(row)))


def test_the_manuals_units_weapons_and_effects_can_be_typed():
    squad = read_statlines("Squad", UNITS.split("```")[1].strip())
    assert [(kind.standing, kind.attacks) for kind in squad.kinds] == [(8, 1), (1, 1), (1, 2)]
    (own,) = parse_weapons(quoted_in("| `Name (Melee")[0], "weapons")
    assert (own.blade.power, own.blade.strength(4), own.blade.two_handed) == (True, 5, True)
    for row in ("A value", "Re-rolls", "Saves", "Dice", "A rule"):
        assert all(parse_effect("Ours", words).on for words in quoted_in(f"| {row} |"))
    for when in quoted_in("| When"):
        assert len(parse_effect("Ours", f"+1 WS {when}").when) == 1
