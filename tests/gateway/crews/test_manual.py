from pathlib import Path

from bot.rules.crews.game import CREWS

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs/gun-crews.md").read_text("utf-8")


async def test_the_worked_example_is_what_the_bot_says(club):
    club.load_dice("9 2")
    await club.follow(MANUAL)


async def test_the_example_script_ends_in_a_retreat_and_a_rout(club):
    club.load_dice("6 2 5")
    for line in (ROOT / "examples/crews-battery.txt").read_text("utf-8").splitlines():
        said = await club.say(line)
    assert "Damage 3/7 · retreated, limbered behind Opel" in said
    assert "Damage 4/6 · abandoned" in said


def test_the_manual_names_every_setting_and_order():
    settings = (field.replace("_", " ") for field in CREWS.settings.model_fields)
    for name in (*settings, *(order.name for order in CREWS.orders)):
        assert f"`{name}`" in MANUAL
