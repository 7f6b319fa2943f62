"""What a newcomer can do by tapping."""

import pytest

from tests.support.gateway import height


@pytest.mark.parametrize("game", ["Try a Gun Duel", "Try a firefight", "Try a gun crew"])
async def test_a_first_ruling_takes_one_command_and_three_presses(club, game):
    said = await club.say(f"/help\n[{game}]")
    for _ in range(2):
        if await club.waiting():
            said = await club.say(f"[{said.buttons[0]}]")
    assert await club.rolls()
    assert not await club.waiting()


async def test_a_40k_turn_begins_on_a_press_and_again_only_once_it_is_cleared(club):
    said = await club.say("/help\n[Try a 40k turn]")
    assert {"Shoot", "Charge"} <= set(said.buttons)
    assert "You play both sides" in said.shown
    assert "No longer open" not in said
    assert "Movement phase" in await club.say("/help topic:battle\n[Try a 40k turn]")
    assert len((await club.table()).roster.holdings()) == 2
    said = await club.say("/table next what:phase\n[End phase]\n/roster clear\n[Clear]")
    assert "the battle is over" in said
    assert not (await club.table()).turns.keeps_phases
    assert "Charge" in (await club.say("[Try a 40k turn]")).buttons


async def test_help_on_a_part_of_asl_is_its_guide(club):
    for topic in ("rally", "close combat"):
        assert "Advanced Squad Leader" in (await club.say(f"/help topic:{topic}")).title


async def test_every_guide_fits_a_screen_and_each_of_its_examples_runs_from_a_menu(club):
    for topic in await club.suggest("ann", "help", "topic"):
        await club.say(f"!channel {topic.replace(' ', '-')}\nann: /help topic:{topic}")
        message = club.channel.history(viewer=club.member("ann"))[-1]
        (guide,) = (await club.say(f"ann: /help topic:{topic}")).posts
        assert height(guide) <= 20
        assert message.content.startswith("</")  # A tap begins the command.
        *_, menu = (item for row in message.components for item in row.children)
        for option in menu.options:
            if option.description:  # It has options, so it is an example to be run.
                result = await club.member("ann").select(message, [option.value])
                assert result.modal or result.response.embeds[0].title != "Not done", option
        await club.news()


async def test_a_house_rule_is_set_by_picking(club):
    assert "one of: bot | typed | default" in await club.say("/table set\n[dice]")
    await club.say("{value:typed}")
    assert (await club.table()).settings.table.dice == "typed"


async def test_every_setting_has_a_form_that_keeps_its_value(club):
    for name in (await club.say("/table set")).buttons:
        before = (table := await club.table()).settings.value(table.settings.find(name))
        assert (await club.say(f"[{name}]\n{{}}")).title == f"Set {name}: {before}"


async def test_orders_are_given_by_picking_and_every_clash_is_named(tanks):
    picks = "always duel, never duel, turn the hull, turn the turret"
    await tanks.say("axis: /table orders\naxis: [Order: Advanced Squad Leader]")
    said = await tanks.say(f"axis: {{unit:Panther orders:{picks}}}")
    assert said.refused
    assert said.count("not both") == 2
    assert "unit (For): Panther" in await tanks.say("axis: [Edit again]")
    await tanks.say("axis: {orders:never duel, turn the hull}")
    table, panther = await tanks.table(), await tanks.unit("Panther")
    orders = table.orders.in_force(table.roster.holding(panther).owner, panther.id)
    assert orders == ["never duel", "turn the hull"]


async def test_table_show_leads_with_the_callers_own_move(tanks):
    await tanks.say("""
        allies: /duel shot firer:M10 target:Tiger I range:3 opponent:cat
        axis: /duel shot firer:Panther target:Sherman range:3
    """)
    summary, own, others = (await tanks.say("allies: /table show")).posts
    assert summary.title == "Your move, allies: Shot 2"
    assert (own.text.split()[0], others.text.split()[0]) == ("@allies", "@cat")
