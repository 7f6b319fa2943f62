"""Firefights in the words that players use, and accounts that they can follow."""

import pytest

from bot.rules.firefight.board.coherency import is_coherent


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Genestealers x10: BS0 T4 W1 I6 Ld10 Sv5+", "10 Genestealers (#1–10)"),
        ("3 Warrior 4 3 4 5 3 2 3 10 4+", "WS4 BS3 S4 T5 W3 I2 A3 Ld10 Sv4+"),
        ("Buggy BS2 F11 S10 R9", "11/10/9"),
        ("Sarge MARINE with bolter and bolt pistol", "Rapid Fire\nBolt pistol"),
        ("Sarge MARINE with bolt pistol, power fist", "power fist"),
    ],
)
async def test_a_unit_as_a_list_words_it(enlist, line, expected):
    assert expected in await enlist("ann", "Unit", line)


async def test_a_library_units_other_name_serves_in_every_option(club):
    said = await club.say('/firefight start units:"Tactical Squad and Boyz" cover:"Boyz 5+"')
    assert "Shoota Boyz in 5+ cover" in said
    said = await club.say('[Edit Tactical Squad]\n{fire:"9 Marine at Boyz 20"}')
    assert "player edited Tactical Squad." in said
    assert 'Check: is a model at 20"' in said


async def test_a_unit_that_goes_to_ground_is_no_longer_listed_as_firing(club, enlist):
    await enlist("ann", "Marines", "MARINE with Boltgun")
    await enlist("bob", "Orks", "ORK with Shoota")
    said = await club.say('ann: /firefight start units:"Marines, Orks"\nbob: [Go to ground: Orks]')
    assert "Shoota at" not in said


async def test_naming_units_that_stand_on_the_map_is_marked(club, enlist):
    await enlist("ann", "Marines", "MARINE with Boltgun", at=(36, 10))
    await enlist("bob", "Orks", "ORK with Shoota", at=(36, 40))
    assert "overrides the map" in await club.say('ann: /firefight start units:"Marines, Orks"')


async def test_a_template_on_the_map_covers_only_the_living(club, enlist, fight):
    burner = "Burner BS4 T4 W1 I1 Ld8 Sv3+ with Flamer"
    await enlist("ann", "Marines", "Gunner MARINE with Meltagun", burner, at=(36, 20))
    await enlist("bob", "Orks", "Far BS0 T4 W2 I2 Ld9 Sv6+", "Near BS0 T4 W1 I2 Ld7 Sv6+")
    await club.say("""
        bob: /table orders unit:all order:"allocate to last listed"
        bob: /firefight place unit:Orks model:Near x:36 y:26
        bob: /firefight place unit:Orks model:Far x:36 y:32
    """)
    await fight("", "6 6 1,1 3")
    assert [kind.standing for kind in (await club.unit("Orks")).kinds] == [1, 0]
    assert not any("Flamer" in roll.name for roll in await club.rolls())


async def test_casualties_leave_the_unit_in_one_piece(club, enlist, fight):
    """The rearmost Boy would go first, but he links the Nob to the rest."""
    await enlist("ann", "Marines", "MARINE with Boltgun", at=(24, 20))
    await enlist("bob", "Orks", "Nob BS0 T4 W2 I2 Ld7 Sv6+", "4 Boy BS0 T4 W1 I2 Ld7 Sv6+")
    await club.say('bob: /table orders unit:all order:"allocate to last listed"')
    for number, x in enumerate((37, 34.5, 32, 29.5, 27), 1):
        await club.say(f"bob: /firefight place unit:Orks model:{number} x:{x} y:20")
    await fight("", "6,1 6 3")
    assert [model.number for model in (await club.unit("Orks")).survivors()] == [1, 2, 3, 4]


async def test_a_damage_roll_names_its_modifiers_and_why_it_changed(club, enlist, fight):
    await enlist("ann", "Marines", "MARINE with Meltagun")
    await club.say("""
        bob: /roster add unit:Rhino
        bob: /firefight state unit:Rhino state:immobilised
    """)
    said = await fight('units:"Marines, Rhino"', "6 6,6 3 1")
    assert "Damage roll 3, AP1 +1 = 4: Storm bolter destroyed (already immobilised)" in said


async def test_gets_hot_takes_one_line(club, enlist, fight):
    await enlist("ann", "Marines", "Gunner MARINE with Plasma pistol")
    await enlist("bob", "Orks", "ORK")
    said = await fight('units:"Marines, Orks"', "1 2 3")
    assert "Gets Hot: Gunner of Marines, unsaved (3+ armour). Loses 1 Gunner." in said


async def test_a_volley_shows_the_save_against_a_rending_wound(club, enlist):
    await enlist("ann", "Snipers", 'MARINE with Needle (24" S3 AP- Assault 1, Rending)')
    await enlist("ann", "Beast", "BS4 T8 W4 I1 Ld10 Sv3+", rules="Feel No Pain")
    assert "Beast: no save" in await club.say("ann: /firefight volley firer:Snipers target:Beast")


async def test_three_squads_do_not_all_fire_at_one(club):
    said = await club.say("""
        /roster add unit:"Tactical Squad" name:T count:3 side:Marines
        /roster add unit:Guardsmen name:G count:3 side:Guard
        /firefight start units:"T 1, T 2, T 3, G 1, G 2, G 3"
    """)
    assert all(f"1 Sergeant, 9 Marine: Boltgun at G {number}" in said for number in "123")


async def test_the_name_that_added_a_unit_finds_it(club):
    await club.say("/roster add unit:Boyz\n/firefight casualties unit:Boyz models:Nob")
    assert "19 of 20 models" in await club.say('/firefight start units:"Boyz, Terminators"')


async def test_the_owner_is_told_why_a_hidden_unit_starts_no_firefight(club, enlist):
    await enlist("ann", "Marines", "MARINE with Boltgun", at=(30, 20))
    await club.say("""
        bob: /roster add unit:Termagants name:Secret hidden:true
        bob: /firefight place unit:Secret x:30 y:27
    """)
    assert "Hidden, and so left out: Secret" in await club.say("bob: /firefight start")
    assert "Secret" not in await club.say("ann: /firefight start")


async def test_combat_tactics_can_wait_for_the_result(club, enlist, fight):
    await enlist("ann", "Marines", "2 MARINE", rules="Combat Tactics")
    await enlist("bob", "Orks", "ORK with Slugga")
    await club.say('ann: /table orders unit:all order:"ask me about combat tactics"')
    assert (await fight('units:"Marines, Orks"', "6 6 1")).buttons == [
        "Take the check",
        "Fall back",
    ]
    club.load_dice("3,4 1")
    assert 'Fall back 7"' in await club.say("ann: [Fall back]")
    assert "is falling back until" in await club.say(
        "ann: /table next\nann: [End turn]\nann: /table next"
    )


async def test_a_unit_falls_back_round_an_enemy_in_one_piece(club, enlist, fight):
    await enlist("ann", "Marines", "MARINE with Boltgun", at=(36, 20))
    await enlist("bob", "Orks", "8 Boy ORK", at=(36, 24))
    await club.say('bob: /table set setting:"home edges" value:"Orks south"')
    said = await fight("", "6,6 6,6 6,6 6,6 1")
    assert 'Fell back 12" south' in said
    assert is_coherent(orks := await club.unit("Orks"))
    assert orks.standing == 6
