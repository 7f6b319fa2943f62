"""Naming units, editing the card, standing orders, and what is recorded between fights."""

import pytest

BOTH = 'units:"Tactical Squad, Shoota Boyz"'
ARMIES = """
    ann: /roster add unit:"Tactical Squad" side:Marines
    bob: /roster add unit:"Shoota Boyz" side:Orks
"""


async def test_no_die_is_rolled_until_both_owners_have_pressed(club):
    card = await club.say(f"{ARMIES}\nann: /firefight start {BOTH}")
    assert 'Range 6" (assumed) · no cover (assumed)' in card
    assert (card.pings, "That's wrong" in card.buttons) == (["bob"], True)
    await club.say("ann: [Fight]")
    assert (await club.rolls(), await club.waiting()) == ([], {"bob"})
    assert (await club.say('ann: /table answer choice:"Go to ground"')).refused


async def test_the_second_player_can_see_who_has_gone_to_ground(club):
    await club.say(f"{ARMIES}\nann: /firefight start {BOTH}")
    said = await club.say("ann: [Go to ground: Tactical Squad]")
    assert "Declared\nTactical Squad has gone to ground.\n" in said


async def test_an_edit_asks_the_opponent_again(club):
    await club.say(f"{ARMIES}\nann: /firefight start {BOTH}\nbob: [Fight]")
    said = await club.say('ann: /firefight aim unit:"Tactical Squad" weapon:"Bolt pistol" range:2')
    assert '1 Sergeant, 9 Marine: Bolt pistol at Shoota Boyz, 2"' in said
    assert said.pings == ["bob"]


async def test_a_form_sent_back_untouched_costs_nobody_a_press(club):
    await club.say(f"{ARMIES}\nann: /firefight start {BOTH}\nbob: [Fight]")
    said = await club.say("ann: [Edit Shoota Boyz]\nann: {}")
    assert (said.private, said.refused, await club.waiting()) == (True, False, {"ann"})


async def test_a_stranger_may_not_edit(club):
    await club.say(f"{ARMIES}\nann: /firefight start {BOTH}")
    assert (await club.say("eve: [Edit Shoota Boyz]")).refused
    assert (await club.say('eve: /firefight aim unit:"Shoota Boyz" models:"0 Boy"')).refused


async def test_with_orders_and_a_waiver_a_firefight_takes_one_command(club):
    said = await club.say(f"""
        {ARMIES}
        ann: /table orders order:"never go to ground"
        bob: /table orders order:"never go to ground"
        bob: /table orders order:"fearless stands"
        bob: /table orders order:"waive confirmation"
        ann: /firefight start {BOTH}
    """)
    assert said.title.startswith(("Win for", "Draw"))
    assert said.buttons == ["End the phase"]


async def test_a_side_of_vehicles_presses_fight_too(club):
    said = await club.say("""
        ann: /roster add unit:Rhino
        bob: /roster add unit:Trukk
        ann: /firefight start units:"Rhino, Trukk"
    """)
    assert "front armour (assumed)" in said
    assert [label for label in said.buttons if label.startswith(("Fight", "Go"))] == ["Fight"]


async def test_one_player_can_fight_library_units_and_no_roster_changes(club):
    club.load_dice("1,1,1,1,1,1,1,1,1,1 1,1,1,1,1,1,1,1,1,1")
    said = await club.say('ann: /firefight start units:"Terminators vs Terminators"\nann: [Fight]')
    assert "Terminators 2 → Terminators" in said
    assert [await club.unit(name) for name in ("Terminators", "Terminators 2")] == [None, None]


async def test_a_library_unit_can_be_the_opponents(club):
    said = await club.say(f"ann: /firefight start {BOTH} opponent:bob")
    assert (said.title, said.pings) == ("Firefight: ann against bob", ["bob"])


async def test_declaring_in_turn_is_a_setting(club):
    await club.say(f'{ARMIES}\nann: /table set setting:"declare in turn" value:on')
    await club.say(f"bob: /firefight start {BOTH}")
    assert await club.waiting() == {"ann"}
    said = await club.say("ann: [Go to ground]")
    assert "Tactical Squad has gone to ground" in said
    assert said.pings == ["bob"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("start", "No units are on the map"),
        ('start units:"Tactical Squad"', "units: Name at least one unit of each"),
        ('start units:"Tactical Squad, Shoota Boys"', "Did you mean Shoota Boyz"),
        ('start units:"Shoota Boyz, Shoota Boyz"', "named twice"),
        (f"start {BOTH} range:7", 'No firefight at 7"'),
        (f"start {BOTH} cover:lots", "cover: “lots” is not a cover save"),
        (f'start {BOTH} cover:"Nobz 4+"', "cover: There is no unit in this fight called “Nobz”"),
        ('aim unit:"Shoota Boyz" range:3', "No firefight is open"),
        ('casualties unit:"Shoota Boyz" models:1', "belongs to bob"),
        ('casualties unit:"Tactical Squad" models:"10 Marine"', "has 9 of Marine left"),
        ('casualties unit:"Tactical Squad" models:3', "could be 3 models or base #3"),
        ('state unit:"Tactical Squad" state:asleep', "state: There is no state"),
        ('state unit:"Tactical Squad" state:smoke', "is for vehicles"),
        ('place unit:"Tactical Squad" x:1 y:20', "x: Sergeant #1 would be off the table"),
        ('place unit:"Tactical Squad" x:9 y:9 facing:left', "facing: “left” is not a compass"),
        ('move unit:"Tactical Squad" x:9 y:9', "Use /firefight place first"),
        ('volley firer:"Shoota Boyz" target:"Shoota Boyz"', "cannot fire at itself"),
    ],
)
async def test_refusals(club, line, says):
    said = await club.say(f"{ARMIES}\nann: /firefight {line}")
    assert said.refused
    assert says in said


async def test_a_refused_edit_names_the_option(club):
    await club.say(f"{ARMIES}\nann: /firefight start {BOTH}")
    said = await club.say('ann: /firefight aim unit:"Tactical Squad" target:Nobz weapon:Flamer')
    assert "target: There is no enemy" in said
    said = await club.say('ann: /firefight aim unit:"Tactical Squad" weapon:Flamer')
    assert "weapon: There is no weapon of theirs called “Flamer”" in said


async def test_casualties_stay_on_the_roster(club):
    said = await club.say(
        f'{ARMIES}\nbob: /firefight casualties unit:"Shoota Boyz" models:"3 Boy, Nob"'
    )
    assert said.title == "Shoota Boyz loses 1 Nob, 3 Boy (#1, #18–20)"
    assert [kind.standing for kind in (await club.unit("Shoota Boyz")).kinds] == [0, 16]
    card = await club.say(f"ann: /firefight start {BOTH}")
    assert "16 Boy: Shoota" in card
    assert "Nob" not in card


async def test_a_state_ends_on_its_own_clock(club):
    await club.say(f'{ARMIES}\nann: /firefight state unit:"Tactical Squad" state:"gone to ground"')
    down = []
    for _ in ("its own turn", "the enemy's", "its next"):
        preview = await club.say("ann: /table next what:turn")
        await club.say(f"ann: [{preview.buttons[0]}]")
        down.append(bool((await club.unit("Tactical Squad")).gone_to_ground))
    assert down == [True, True, False]


async def test_passengers_are_thrown_out_of_an_explosion(club, enlist, fight):
    await enlist("ann", "Marines", "Gunner MARINE with Meltagun")
    await enlist("bob", "Orks", "2 Boy ORK with Shoota")
    await club.say("""
        bob: /roster add unit:Trukk
        bob: /firefight state unit:Orks state:embarked transport:Trukk
    """)
    asked = await fight('units:"Marines, Trukk" range:3', "3 6,6 4 3")
    assert 'Trukk explodes. How many of Marines are within 3"?' in asked
    club.load_dice("5,4 1 6,6 2")
    said = await club.say("ann: [None]")
    assert said.title == "Win for ann, 1 wound to 0"
    assert "Orks: 2 hits at S3, 1 wound (5+)" in said
    assert "a morale check is due" in said
    assert "Place it by the wreck" in said
    orks = await club.unit("Orks")
    assert (orks.standing, orks.gone_to_ground, orks.is_embarked) == (1, "new", False)


async def test_fearless_passengers_are_not_told_to_check_morale(club, enlist, fight):
    await enlist("ann", "Marines", "Gunner MARINE with Meltagun")
    await enlist("bob", "Orks", "2 Boy ORK", rules="Fearless")
    await club.say("""
        bob: /roster add unit:Trukk
        bob: /firefight state unit:Orks state:embarked transport:Trukk
    """)
    said = await fight('units:"Marines, Trukk"', "3 6,6 4 3 5,4 1 2")
    assert (await club.unit("Orks")).standing == 1
    assert "morale check" not in said


async def test_an_unknown_rule_is_shown_as_ignored(club, enlist):
    added = await enlist("ann", "Odd", 'Man MARINE with 24" S4 AP5 Rapid Fire, Arc', rules="Rage")
    card = await club.say('ann: /firefight start units:"Odd, Guardsmen"')
    assert all("does not know them: Rage, Arc (Gun)" in said for said in (added, card))


async def test_a_large_fight_gives_a_summary_and_a_file(club):
    await club.say("""
        ann: /roster add unit:Termagants name:Brood count:10
        bob: /roster add unit:Guardsmen name:Squad count:10
        bob: /table orders order:"fire at nearest target"
    """)
    units = ", ".join(f"{name} {n}" for name in ("Brood", "Squad") for n in range(1, 11))
    said = await club.say(f'ann: /firefight start units:"{units}"\nann: [Fight]\nbob: [Fight]')
    account = said.files["account.txt"].decode()
    assert said.title.startswith(("Win for", "Draw"))
    assert all(f"{name}: " in said for name in units.split(", "))
    assert account.count("Fleshborer to hit") == 10


async def test_a_fight_over_the_limit_is_refused(club):
    await club.say("""
        ann: /roster add unit:Termagants name:A count:16
        bob: /roster add unit:Termagants name:B count:15
    """)
    units = ", ".join([*(f"A {n}" for n in range(1, 17)), *(f"B {n}" for n in range(1, 16))])
    said = await club.say(f'ann: /firefight start units:"{units}"')
    assert "at most 40 units and 600 models. This one has 31 units and 620 models" in said


async def test_autocomplete(club):
    await club.say(f"{ARMIES}\nann: /firefight start {BOTH}")
    boyz = {"unit": "Shoota Boyz"}
    assert "Rhino, Shoota Boyz" in await club.suggest(
        "ann", "firefight start", "units", "Rhino, sho"
    )
    assert await club.suggest("bob", "firefight casualties", "models", "no", **boyz) == ["Nob"]
    assert await club.suggest("bob", "firefight aim", "target", **boyz) == ["Tactical Squad"]
    assert await club.suggest("bob", "firefight aim", "weapon", "slu", **boyz) == ["Slugga"]
