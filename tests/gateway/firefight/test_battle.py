from itertools import pairwise

import pytest

from bot.table.dice import fair_dice
from tests.support.examples import ROOT
from tests.support.gateway import height

EVENING = (ROOT / "examples/battle-evening.txt").read_text("utf-8").splitlines()
EVENTS = [
    "Warboss joins Sluggas",
    "Red Mob runs",
    "Sluggas gets out of Trukk",
    "Red Mob falls short of First Squad",
    "Firefight: Win for orks",
    'First Squad loses 3, 7 left; retreats 6"; falls back',
    "Sluggas consolidates into combat with Tactical Squad",
    "First Squad regroups",
    "Close combat: Sluggas against Tactical Squad and Dreadnought",
    "Close combat: Sluggas against Tactical Squad and Dreadnought",
    "Firefight: Win for Allies",
    "Mast: Allies, by Veterans",
]


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setattr("cogs.firefight.mapping.with_map", lambda reply, _: reply)


async def evening(club, script):
    """Who sent each input, and what was said. Whoever is asked to confirm does so at once."""
    players, told = [], []
    for line in script:
        while line and not line.startswith("#"):
            said = await club.say(line)
            assert not said.refused, said
            assert all(post.is_form or height(post) <= 20 for post in said.posts), said.shown
            players += [] if line.startswith("!") else [line.partition(":")[0]]
            told.append(said)
            line = f"{min(waiting)}: [Confirm]" if (waiting := await club.waiting()) else ""
    return players, told


def changes(players):
    return sum(one != other for one, other in pairwise(players))


async def test_an_evenings_game_with_standing_orders_and_with_every_phase_confirmed(
    club, monkeypatch
):
    derive, rolled = fair_dice.derive, {}
    monkeypatch.setattr(
        fair_dice, "derive", lambda seed, n, *more: rolled.setdefault(n, derive(seed, n, *more))
    )
    players, told = await evening(club, EVENING)
    assert (len(players) <= 100, changes(players) <= 20) == (True, True)
    story = "\n".join(told)
    for event in EVENTS:
        assert event in story
        story = story.partition(event)[2]
    assert told[-1].title == "Game over: a draw, 1 objective each"

    await club.say("!channel again")
    confirmed = [line for line in EVENING if "waive" not in line and not line.startswith("!")]
    players, told = await evening(club, confirmed)
    assert 20 < changes(players) <= 35
    assert told[-1].title == "Game over: a draw, 1 objective each"


@pytest.fixture
async def armies(club):
    await club.say("""
        ann: /roster add unit:Tactical Squad side:Marines
        bob: /roster add unit:Shoota Boyz side:Orks
        cat: /roster add unit:Sluggas side:Orks
    """)
    return club


async def test_twelve_units_shoot_from_three_pages_after_one_press(armies):
    said = await armies.say(
        "ann: /roster add unit:Fire Dragons name:D count:11 side:Marines\nann: /battle shoot"
    )
    assert "(7 more to come)" in said
    said = await armies.say("""
        ann: {tactical_squad:Shoota Boyz 18" ruins d_4:Sluggas 9}
        ann: [More units]
        ann: {}
        ann: [More units]
        ann: {d_11:Sluggas}
    """)
    assert 'Tactical Squad → Shoota Boyz: 18", 4+ cover' in said.shown
    assert 'D 11 → Sluggas: 12" (assumed), no cover' in said.shown
    assert (await armies.waiting(), await armies.rolls()) == ({"bob", "cat"}, [])
    said = await armies.say("cat: [Confirm]")
    assert ("Boltgun ×10: 10 shots" in said, "D 4 → Sluggas" in said, said.pings) == (
        True,
        True,
        ["ann"],
    )


async def test_an_ally_who_always_confirms_is_waited_for_and_a_bystander_is_not(armies):
    await armies.say("ann: /battle shoot unit:Tactical Squad target:Sluggas")
    assert await armies.waiting() == {"cat"}
    await armies.say("""
        ann: /table cancel
        bob: /table orders order:always confirm
        ann: /roster add unit:Rhino side:Marines
        ann: /battle shoot
        ann: {tactical_squad:Sluggas rhino:Shoota Boyz}
        cat: [Confirm]
    """)
    assert (await armies.waiting(), await armies.rolls()) == ({"bob"}, [])


async def test_the_defender_may_change_the_cover_and_the_attacker_must_then_agree(armies):
    said = await armies.say(
        "ann: /battle shoot unit:Tactical Squad target:Sluggas\ncat: [Cover]\ncat: {shot_1:3+}"
    )
    assert ("3+ cover" in said.shown, await armies.waiting()) == (True, {"ann"})


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("bob: /battle move unit:Tactical Squad", "belongs to ann"),
        ("bob: /battle move unit:Shoota Boyz", "it is the turn of Marines"),
        ("bob: /battle shoot", "It is the turn of Marines"),
        ("bob: /battle fight", "belongs to ann"),
        ("bob: [End turn]", "belongs to ann"),
        ("ann: /battle shoot range:12", "Name the unit too"),
        ("ann: /battle move unit:Tactical Squad x:80 y:3", "off the table"),
        ("ann: /battle move unit:Tactical Squad x:8", "both x and y"),
        ("ann: /battle terrain name:Hut x:3 y:3", "needs width and depth"),
        ("ann: /battle shoot\nann: {tactical_squad:Sluggas 12 purple}", "“purple”"),
    ],
)
async def test_refusals(armies, line, refusal):
    said = await armies.say(f"ann: /battle move unit:Tactical Squad inches:2\n{line}")
    assert said.private
    assert refusal in said


async def test_table_next_names_the_phases_and_an_undo_puts_the_clock_back(armies):
    await armies.say("ann: /battle move unit:Tactical Squad")
    assert (await armies.say("ann: /table next what:phase")).title == "End the Movement phase?"
    assert "Marines: Shooting phase" in await armies.say("ann: [End phase]")
    assert "Orks: Movement phase" in await armies.say("ann: /table next\nann: [End turn]")
    assert "Marines: Shooting phase" in await armies.say("ann: /table undo\nann: /battle status")


async def test_a_club_that_only_has_firefights_sees_no_phases(armies):
    await armies.say("ann: /firefight start units:Tactical Squad, Shoota Boyz\nann: /table cancel")
    assert (await armies.say("ann: /table next what:phase")).title == "End the phase?"


async def test_a_firefight_has_the_maps_cover_and_the_joined_character(armies):
    said = await armies.say("""
        ann: /roster add unit:Captain side:Marines
        ann: /firefight place unit:Tactical Squad x:20 y:20
        ann: /battle join character:Captain unit:Tactical Squad
        ann: /battle terrain name:Hedges x:20 y:20 width:12 depth:8
        bob: /firefight place unit:Shoota Boyz x:20 y:28
        ann: /firefight start
    """)
    assert ("Tactical Squad in 5+ cover" in said, "I5 · 1 Captain" in said) == (True, True)


async def test_odds_put_the_units_own_blows_first(club):
    said = await club.say("/battle odds unit:Guardsmen target:Fire Warriors action:assault")
    # 20 attacks at 3+, 4+ and a 4+ save; the Tau then have 10 less 3.33, at 4+, 4+ and a 5+ save.
    assert said.shown.startswith("Guardsmen at Fire Warriors: Average wounds 3.33")
    assert "Fire Warriors at Guardsmen: Average wounds 1.11" in said.shown
    said = await club.say("/battle odds unit:Fire Dragons target:Wave Serpent action:shoot range:6")
    # Each of five shots kills with 2/3 x (1/3 x 1/2 + 1/6 x 1/6), which is 50.05% in all.
    assert "Destroyed 50.1%" in said


async def test_library_units_fight_a_round_and_nothing_is_kept(club):
    said = await club.say("/battle assault unit:Sluggas target:Tactical Squad")
    assert said.title.startswith("Close combat")
    assert not (await club.table()).documents


async def test_hidden_passengers_are_thrown_out_by_shooting_and_have_not_fought(club, monkeypatch):
    monkeypatch.setattr(fair_dice, "derive", lambda seed, n, _, count, sides: (6,) * count)
    said = await club.say("""
        ann: /roster add unit:Fire Dragons
        bob: /roster add unit:Rhino
        bob: /roster add unit:Tactical Squad hidden:true
        bob: /firefight state unit:Tactical Squad state:embarked transport:Rhino
        bob: /table orders order:estimate explosions
        ann: /battle shoot unit:Fire Dragons target:Rhino
        bob: [Confirm]
    """)
    assert "No longer hidden: Tactical Squad" in said
    assert (await club.unit("Tactical Squad")).states == ()
