"""Each card on one screen, and the buttons that save typing."""

import pytest

from tests.support.gateway import height

LINE = """
    allies: /gun add name:"Sergeant Miller's gun" type:"Pak 40" he:D6 quality:veteran cap:1 conf:-1
    allies: /gun add name:"Dodge weapons carrier" type:Truck
    allies: /gun add name:Jeep type:Truck
    allies: /roster edit unit:"Sergeant Miller's gun" field:"Duck & Cover" value:"d6 need 4"
    axis: /gun add name:"Anton of the 1st" type:"Pak 40" he:D4
    axis: /gun add name:"Bruno of the 1st" type:"Pak 40" he:D4
    axis: /gun add name:"Caesar of the 1st" type:"Pak 40" he:D4
    axis: /gun battery name:"1st Heavy Battery" guns:"Anton of the 1st, Bruno of the 1st"
    axis: /gun battery name:"1st Heavy Battery" guns:"Caesar of the 1st"
"""
SALVO = """axis: /gun fire gun:"1st Heavy Battery" target:"Sergeant Miller's gun" range:24"""
ROLLED = f"{SALVO} roll:d10 need:6\nallies: [Confirm]\nallies: [Duck & Cover]\naxis: [Roll HE]"
ANTON = """
    axis: /gun add name:Anton type:"Pak 40" he:D6
    axis: /gun add name:Opel type:Truck
"""
RETREAT = "allies: /gun attack gun:Anton fire:HE damage:2\naxis: [Retreats]"


@pytest.mark.parametrize(
    ("script", "dice"),
    [
        (
            f"{ROLLED}\nallies: [House roll]\n"
            "allies: [Limber to Dodge weapons carrier]\naxis: [Same attack again]",
            "9 8 10 5 1 2 1 2 3",
        ),
        (f"{ROLLED}\nallies: [Routs]", "9 8 10 5 1 2 1 2"),
        (ROLLED, "9 8 10 1 1 2 4 4 4"),
        (f"{SALVO}\naxis: [Hit]\nallies: [Take the hit]\naxis: [2 damage]\nallies: [Confirm]", ""),
        (f"{SALVO} damage:2\nallies: [Take the hit]\nallies: [Retreats]\nallies: [Abandon it]", ""),
        (f"{SALVO} roll:d10 need:6\nallies: [Confirm]", "1 2 3"),
        ('axis: /gun observe gun:"Anton of the 1st" target:Jeep\naxis: [Spotted]', ""),
        ('axis: /gun morale gun:"Anton of the 1st"\naxis: [Retreats]\naxis: [Manhandle it]', ""),
        ('axis: /gun card gun:"1st Heavy Battery"\naxis: /gun card gun:"Anton of the 1st"', ""),
    ],
)
async def test_every_card_fits_without_paging(club, script, dice):
    club.load_dice(dice)
    for line in filter(str.strip, f"{LINE}\n{script}".splitlines()):
        said = await club.say(line)
        assert not said.refused, said
        for post in said.posts:
            assert height(post) <= 20, post.as_shown()
            assert "More" not in post.buttons, post.as_shown()


async def test_a_brief_keeps_what_is_agreed_to_and_then_gives_a_line_to_each_roll(club):
    club.load_dice("9 8 10 5 1 2 1 2")
    asked = (await club.say(f"{LINE}\n{SALVO} damage:2")).shown
    for part in ('24"', "from the front (assumed)", "Assumed: HE fire.", "A hit does 2."):
        assert part in asked
    await club.say("!manager ref\nref: /table cancel")
    shown = (await club.say(ROLLED)).shown
    assert "To hit: D10 rolls 9, 8 and 10, -2 each, needs 6: 3 hits" in shown
    assert "Duck & Cover: stops 1 hit" in shown
    assert "HE die as damage (Umpire's ruling): D4 rolls 1 and 2" in shown
    assert "Damage 3/7" in shown


async def test_a_rout_is_red(club):
    await club.say(f"{ANTON}\nallies: /gun attack gun:Anton fire:HE damage:2")
    buttons = (b for row in club.channel.last_message.components for b in row.children)
    assert [b.label for b in buttons if b.style.name == "danger"] == ["Routs"]


async def test_the_attacker_may_repeat_an_attack_with_fresh_dice_until_the_target_is_lost(club):
    await club.say("axis: /table set setting:dice value:typed")
    club.load_dice("9")
    await club.say(f"{ANTON}\nallies: /gun attack gun:Opel fire:HE roll:d10 need:6 damage:1 dice:7")
    assert (await club.say("axis: [Confirm]")).buttons == ["Same attack again"]
    assert (await club.say("axis: [Same attack again]")).refused
    await club.say("!restart\nallies: [Same attack again]\naxis: [Confirm]")
    assert await club.waiting() == {"allies"}
    said = await club.say("allies: [Roll for me]")
    assert [roll.faces for roll in await club.rolls()] == [(7,), (9,)]
    assert (await club.unit("Opel")).wrecked
    assert said.buttons == []


@pytest.mark.parametrize("retreat", [RETREAT, "axis: /gun morale gun:Anton result:retreats"])
async def test_a_retreat_picks_among_the_free_tows_of_its_side(club, retreat):
    said = await club.say(f"""
        {ANTON}
        axis: /gun add name:Busy type:Truck
        axis: /gun add name:Bruno type:"Pak 40"
        axis: /gun limber gun:Bruno tow:Busy
        axis: /gun add name:Secret type:Truck hidden:true
        allies: /gun add name:Dodge type:Truck
        {retreat}
    """)
    assert [label for label in said.buttons if "Limber to" in label] == ["Limber to Opel"]
    await club.say("!restart\naxis: [Limber to Opel]")
    anton, opel = await club.unit("Anton"), await club.unit("Opel")
    assert (anton.limbered, anton.retreated, anton.tow) == (True, True, opel.id)


@pytest.mark.parametrize(
    "meanwhile",
    [
        "/roster remove unit:Opel",
        "/roster edit unit:Opel field:State value:wrecked",
        '/gun add name:Bruno type:"Pak 40"\naxis: /gun limber gun:Bruno tow:Opel',
    ],
)
async def test_a_tow_that_has_gone_since_it_was_offered_is_refused(club, meanwhile):
    said = await club.say(f"{ANTON}\n{RETREAT}\naxis: {meanwhile}\naxis: [Limber to Opel]")
    assert "Opel is no longer free" in said
    assert await club.waiting() == {"axis"}
    await club.say("axis: [Manhandle it]")
    anton = await club.unit("Anton")
    assert (anton.retreated, anton.limbered) == (True, False)


@pytest.mark.parametrize(
    ("target", "fire"),
    [
        ("infantry", "HE"),
        ("2nd Rifle Squad", "HE"),
        ("MG nest", "HE"),
        ("T-34", "AP"),
        ("Tank", "AP"),
    ],
)
async def test_an_anti_tank_gun_keeps_its_ap_for_armour(club, target, fire):
    said = await club.say(f'{ANTON}\naxis: /gun fire gun:Anton target:"{target}"')
    assert f"Assumed: {fire} fire." in said.shown


async def test_a_wreck_cannot_be_observed(club):
    said = await club.say(f"""
        {ANTON}
        allies: /gun add name:Sherman type:Tank
        axis: /gun fire gun:Anton target:Sherman fire:AP damage:3
        allies: [Confirm]
        axis: /gun observe gun:Anton target:Sherman roll:d10 need:2
    """)
    assert said.refused
    assert "Sherman is wrecked" in said


async def test_an_observation_says_who_has_given_itself_away(club):
    said = await club.say("""
        axis: /gun add name:Anton type:Pak 40 ap:D10 ob:D8
        allies: /gun add name:Sherman type:Tank wd:D6 ob:D6 conc:D4
        axis: /roster edit unit:Anton field:Has fired value:yes
        allies: /gun observe gun:Sherman target:Anton
    """)
    assert 'Anton has fired: within 6" it is seen with no roll. Assumed: further' in said.shown
