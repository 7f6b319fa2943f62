"""`/duel melee` and `/duel overrun`, as two players use them."""

import re
from pathlib import Path

import pytest

from bot.rules.duel.close_combat.words import VOCABULARY
from tests.support.gateway import height

MANUAL = (Path(__file__).parents[3] / "docs/asl-close-combat.md").read_text("utf-8")
EXAMPLES = re.findall(r"```text\n([^`]*)```\n\n((?:> [^\n]*\n)+)", MANUAL)
FORCES = """
axis: /roster add unit:4-6-7, LMG, 8-1 name:Grenadiers
allies: /roster add unit:2x 6-6-6 name:Able
allies: /roster add unit:M4A1 name:Sherman
"""


@pytest.mark.parametrize(("script", "quoted"), EXAMPLES, ids=["infantry", "tank", "overrun"])
async def test_the_manuals_examples(club, script, quoted):
    rest = await club.say(script)
    for phrase in re.findall("`([^`]+)`", quoted):
        _, found, rest = rest.partition(phrase)
        assert found, phrase


def test_the_manual_names_every_word():
    assert [word for word in VOCABULARY if f"`{word}`" not in MANUAL] == []


async def on_one_screen(club, line):
    said = await club.say(line)
    assert not said.refused, said
    assert all(height(post) <= 20 for post in said.posts), said.shown
    return said.shown


@pytest.mark.usefixtures("exact_odds")
async def test_a_melee_is_declared_fought_and_kept(club):
    await club.say(FORCES)
    shown = await on_one_screen(club, "axis: /duel melee attacker:Grenadiers defender:Able")
    assert "How does Able attack?" in shown
    assert "odds 1-4, Kill# 3, DRM -1" in shown
    assert "Able wiped out 8.3%" in shown  # An Original 3 or less, and no help from a new leader.
    assert "so no Ambush" in shown
    club.load_dice("5,6 5,6")
    shown = await on_one_screen(club, "allies: /table answer choice:6-6-6 B vs all")
    assert "6-6-6 B vs 4-6-7, 8-1: odds 1-1" in shown
    assert "held in Melee" in await club.say("allies: /duel shot firer:Able target:4-6-7 range:2")
    shown = await on_one_screen(club, "axis: /duel melee attacker:Grenadiers defender:Able")
    assert "Able is in Melee. Withdraw" in shown


async def test_nobody_divides_his_opponents_attacks(club):
    command = "axis: /duel melee attacker:Grenadiers defender:Able defender_attacks:none"
    assert (await club.say(FORCES + command)).refused


async def test_an_overrun_shows_its_odds_and_then_those_of_reaction_fire(club):
    await club.say(f"{FORCES}axis: /duel state unit:Grenadiers state:stone building")
    shown = await on_one_screen(club, "allies: /duel overrun vehicle:Sherman target:Grenadiers")
    assert "13 FP on the IFT, DRM +3" in shown
    assert "Overrun: wiped out" in shown or "Overrun: broken" in shown
    club.load_dice("6,5 3,3 1,3")
    shown = await on_one_screen(club, "axis: [Confirm]")
    assert "CC by 4-6-7, 8-1: destroyed" in shown
    await on_one_screen(club, "axis: [CC by 4-6-7, 8-1]")
    shown = await on_one_screen(club, "axis: [No ATMM]")
    assert "Sherman is eliminated" in shown  # CCV 6, and 4 with +2 and -1.


@pytest.mark.parametrize(
    "command",
    [
        "melee attacker:Grenadiers defender:Sherman",
        "overrun vehicle:Sherman target:Grenadiers ovr:false reaction:CC",
    ],
)
async def test_hidden_riders_die_with_their_tank(club, command):
    await club.say(f"""{FORCES}allies: /roster add unit:3-4-6 name:Scouts hidden:true
        allies: /duel load unit:Scouts vehicle:Sherman""")
    assert "Scouts" not in await club.say(f"axis: /duel {command}")
    club.load_dice("3,3 1,2")
    assert "Scouts" in await club.say("allies: [Confirm]")
    assert not (await club.unit("Scouts")).counters[0].is_alive
