import pytest


@pytest.mark.parametrize(
    ("dice", "loaded", "title"),
    [
        ("2d6", "4,2", "6 on 2D6"),
        ("2D8+1", "8,3", "12 on 2D8+1"),
        ("d10 - d4 - 2", "7 3", "2 on D10-D4-2"),
        ("5d6 4+", "1,3,4,5,6", "3 successes on 5D6 4+"),
        ("dr", "5", "5 on D6"),
        ("d66", "4,2", "42 on D66"),
    ],
)
async def test_the_result_comes_first(club, dice, loaded, title):
    club.load_dice(loaded)
    assert (await club.say(f'/roll dice:"{dice}"')).title == title


async def test_a_dr_names_the_coloured_die(club):
    club.load_dice("4,2")
    assert "Coloured 4, white 2" in await club.say("/roll dice:DR")


@pytest.mark.parametrize("dice", ["201d6", "d1001", "1+" * 60 + "d6", "lots", "3", "0d6"])
async def test_a_refused_roll_draws_no_die(club, dice):
    said = await club.say(f"/roll dice:{dice}")
    assert said.refused
    assert "dice:" in said
    assert "Example: 2d6+1" in said
    assert "Roll 1" in await club.say("/roll dice:d6")


async def test_only_the_first_reply_publishes_the_commitment(club):
    first = await club.say("/roll dice:d6")
    second = await club.say("/roll dice:d6")
    assert "Dice commitment" in first
    assert "no earlier commitment" in first
    assert "commitment" not in second


async def test_a_private_roll_leaves_a_public_stub(club):
    club.load_dice("917")
    mine, stub, _ = (await club.say("ann: /roll dice:d1000 label:Ambush private:true")).posts
    assert (mine.private_to, mine.title) == ("ann", "Ambush: 917 on D1000")
    assert (stub.private_to, stub.title) == (None, "ann made private roll 1")
    log = await club.say("bob: /table log")
    assert "Private roll 1" in log
    assert "917" not in log
    assert "Ambush" not in log
    assert "917" in await club.say("ann: /table log")
