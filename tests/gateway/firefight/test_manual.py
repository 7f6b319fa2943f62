from pathlib import Path

from bot.rules.firefight.game import FIREFIGHTS

MANUAL = (Path(__file__).parents[3] / "docs/firefights.md").read_text("utf-8")
BATTLES = (Path(__file__).parents[3] / "docs/battles.md").read_text("utf-8")


async def test_the_worked_example_is_what_the_bot_says(club):
    rolls = [(16, 20), (6, 16), (0, 1), (2, 5), (0, 1), (12, 32), (7, 12), (5, 7), (1, 1)]
    club.load_dice(" ".join(",".join("6" * good + "1" * (of - good)) for good, of in rolls))
    await club.follow(MANUAL)


def test_the_manual_names_every_setting_and_order():
    settings = (field.replace("_", " ") for field in FIREFIGHTS.settings.model_fields)
    names = (*settings, *(order.name for order in FIREFIGHTS.orders))
    assert [name for name in names if f"`{name}`" not in MANUAL + BATTLES] == []
