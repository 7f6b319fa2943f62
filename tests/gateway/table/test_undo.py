from tests.support.duels import BOTH_MISS, KILL, START


async def roster(club):
    return str(await club.say("allies: /roster list"))


async def test_ones_own_last_step_is_free(tanks):
    before = await roster(tanks)
    said = await tanks.say("axis: /roster remove unit:Panther\naxis: /table undo")
    assert "Undone\nEntry 3: Removed Panther" in said
    assert await roster(tanks) == before


async def test_once_the_opponent_has_acted_it_needs_consent(tanks):
    assert (await tanks.say("allies: /table undo")).pings == ["axis"]
    assert (await tanks.say("axis: [Refuse]")).title == "axis said no"
    assert "Sherman" in await roster(tanks)


async def test_after_dice_it_needs_consent_and_the_dice_stay_void(tanks):
    before = await roster(tanks)
    tanks.load_dice(f"{KILL} 6,6 {BOTH_MISS}")
    await tanks.say(f"axis: {START}\nallies: [Declare duel]")
    assert await roster(tanks) != before
    assert (await tanks.say("allies: /table undo")).pings == ["axis"]
    assert (await tanks.say("allies: [Allow]")).refused
    assert "Declare duel" in (await tanks.say("axis: [Allow]")).buttons
    assert (await roster(tanks)).replace(" (as before Gun Duel 1)", "") == before
    assert "its dice are void" in await tanks.say("axis: /table log")
    assert "Rolls 4–5" in await tanks.say("allies: [Declare duel]")


async def test_undoing_a_start_undoes_what_was_built_on_it_and_no_other_fight(tanks):
    await tanks.say(f"""
        axis: {START}
        carol: /roster add unit:M10
        allies: [Declare duel]
        axis: /table undo
    """)
    said = await tanks.say("allies: [Allow]")
    assert "Entry 3" in said
    assert "Entry 5" in said
    assert "M10" in await roster(tanks)
    assert (await tanks.say("axis: /table show")).title == "Nothing is waiting"


async def test_a_referee_needs_no_consent(tanks):
    await tanks.say(f"axis: {START}\nallies: [Declare duel]\n!manager ref")
    assert (await tanks.say("ref: /table undo")).title == "Undone"


async def test_consent_lapses_when_play_has_moved_on(tanks):
    await tanks.say("allies: /table undo\nallies: /roster edit unit:Sherman field:Name value:Fury")
    assert "Play has moved on" in await tanks.say("axis: [Allow]")


async def test_a_restored_unit_does_not_take_anothers_name(tanks):
    await tanks.say("""
        axis: /roster remove unit:Panther
        allies: /roster add unit:M10 name:Panther
        axis: /table undo
        allies: [Allow]
    """)
    names = await tanks.suggest("axis", "roster show", "unit", "panther")
    assert names[:2] == ["Panther", "Panther 2"]


async def test_cancelling_is_free_before_the_dice(tanks):
    await tanks.say(f"axis: {START}")
    assert (await tanks.say("passer-by: /table cancel")).refused
    assert (await tanks.say("allies: /table cancel")).title == "Cancelled Gun Duel 1"


async def test_nobody_escapes_a_bad_roll_by_cancelling(tanks):
    await tanks.say(f"""
        axis: /table set setting:dice value:typed
        axis: {START}
        allies: [Declare duel]
        allies: /table answer dice:6,5
    """)
    assert (await tanks.say("allies: /table cancel")).pings == ["axis"]
    assert (await tanks.say("allies: [That's wrong]")).refused
    assert (await tanks.say("axis: [Allow]")).title == "Cancelled Gun Duel 1"
    assert "6,5" in await tanks.say("axis: /table log")


async def test_an_order_that_has_answered_is_its_player_acting(tanks):
    await tanks.say(f"allies: /table orders order:never duel\naxis: {START}")
    assert (await tanks.say("axis: /table undo")).pings == ["allies"]


async def test_orders_and_rolls_do_not_use_up_its_reach(tanks):
    await tanks.say("allies: /table orders order:always duel\nvisitor: /roll dice:d6\n" * 101)
    assert (await tanks.say("axis: /table undo")).title == "Undone"
    assert await tanks.unit("Panther") is None


async def test_a_player_whose_turn_was_ended_is_told_and_takes_that_back_freely(tanks):
    assert (await tanks.say("axis: /table next\naxis: [End turn]")).pings == ["allies"]
    assert (await tanks.say("allies: /table undo")).title == "Undone"
    assert (await tanks.table()).turns.clock.turn == 1
    assert await tanks.unit("Sherman")


async def test_it_says_in_private_what_it_passed_over_and_redo_reverses_it(tanks):
    panther = await tanks.unit("Panther")
    undone, aside = (
        await tanks.say("axis: /table orders order:never duel\naxis: /table undo")
    ).posts
    assert "Added Panther" in undone.text
    assert "order" not in undone.text
    assert aside.private_to == "axis"
    assert "never duel" in aside.text
    assert (await tanks.say("axis: /table redo")).title == "Redone"
    assert await tanks.unit("Panther") == panther
    assert (await tanks.say("axis: /table redo")).refused
    assert "Added Panther" in await tanks.say("axis: /table undo")


async def test_undos_are_redone_in_reverse_until_play_builds_on_one(tanks):
    rename = "axis: /roster edit unit:{} field:Name value:{}\n".format
    await tanks.say(rename("Panther", "A") + rename("A", "B") + "axis: /table undo\n" * 2)
    await tanks.say("axis: /table redo")
    assert await tanks.unit("A")
    assert "built on" in await tanks.say(rename("A", "C") + "axis: /table redo")
    assert await tanks.unit("C")


async def test_voided_dice_come_back_only_by_consent(tanks):
    tanks.load_dice(f"{KILL} 6,6")
    await tanks.say(f"axis: {START}\nallies: [Declare duel]")
    wreck = await tanks.unit("Panther")
    assert (await tanks.say("allies: /table undo\naxis: [Allow]\nallies: /table redo")).pings == [
        "axis"
    ]
    await tanks.say("axis: [Allow]")
    assert (await tanks.unit("Panther"), await tanks.waiting()) == (wreck, set())


async def test_a_hidden_step_is_undone_and_redone_in_private(tanks):
    await tanks.say("axis: /roster add unit:M10 hidden:true\nallies: /roll dice:d6")
    assert (await tanks.say("axis: /table undo")).private
    assert await tanks.unit("M10") is None
    assert (await tanks.say("axis: /table redo")).private
    assert await tanks.unit("M10")
    assert (await tanks.table()).log.length == 3
