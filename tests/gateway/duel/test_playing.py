"""Duels as two players meet them: waiting, orders, typed dice, mistakes and the roster."""

import re

import pytest

from bot.rules.duel.units.terms import Ammo, Status, Weapon
from bot.table.state.documents import Holding

TANKS = """
allies: /roster add unit:M4A1 name:Sherman
axis: /roster add unit:"Panther G" name:Panther
"""
PAIR = "attacker:Sherman defender:Panther range:2"
BEHIND = f"{PAIR} facing:rear turn:2 attacker_crew:CE"


async def test_a_duel_that_waits_between_dice_survives_restarts_and_rolls_no_die_twice(club):
    dice = club.load_dice("6,5 5,4 5,6")
    await club.say("""
        allies: /roster add unit:M4A3(76)W name:Sherman
        axis: /roster add unit:"Panther G" name:Panther
        axis: /duel start attacker:Sherman defender:Panther range:2 facing:rear turn:3 pivot:hull
        !restart
        allies: [Duel with APCR]
        !restart
        !wait 3 days
    """)
    assert len(dice) == 2
    assert (await club.say("axis: [Fire AP]")).refused
    said = await club.say("allies: [Fire AP]")
    assert dice == []
    assert "Depletion Number 4" in said
    assert [roll.faces for roll in await club.rolls()] == [(6, 5), (5, 4), (5, 6)]
    assert (await club.say("allies: [Fire AP]")).refused
    assert (await club.unit("Sherman")).depleted == (Ammo.APCR,)
    assert "APCR depleted" in await club.say("allies: /roster show unit:Sherman")


async def test_no_die_is_rolled_until_the_other_owner_has_pressed(club):
    dice = club.load_dice("6,6")
    said = await club.say(f"{TANKS}axis: /duel shot firer:Panther target:Sherman range:2")
    assert (said.buttons, said.pings, len(dice)) == (["Confirm", "That's wrong"], ["allies"], 1)
    assert "Odds for Sherman" in said
    assert await club.rolls() == []
    before = await club.unit("Sherman")
    await club.say("allies: [Confirm]")
    assert (dice, await club.waiting(), await club.unit("Sherman")) == ([], set(), before)
    assert (await club.unit("Panther")).malfunctioned == (Weapon.MA,)


async def test_either_player_can_dispute_and_correct(club):
    said = await club.say(f"{TANKS}axis: /duel start {BEHIND} pivot:hull")
    assert "CE (overrides BU on the roster)" in said
    assert "BU (assumed)" in said
    options = r"attacker: Sherman\ndefender: Panther\nrange: 2"
    said = await club.say(f"""
        allies: [That's wrong]
        allies: [Correct it]
        allies: {{options:"{options}"}}
    """)
    assert said.title == "Panther fires first"


async def test_a_hidden_gun_is_still_concealed_when_its_ambush_is_withdrawn(club):
    start = "axis: /duel start attacker:Sherman defender:PaK range:5"
    said = await club.say(f"""{TANKS}
        axis: /roster add unit:"PaK 38" game:duel name:PaK hidden:true
        {start}
        allies: [That's wrong]
        {start}
    """)
    assert (await club.unit("PaK")).concealed
    assert "Declare duel" not in said.buttons
    assert "PaK is concealed" in said


async def test_with_orders_and_a_waiver_a_duel_takes_one_command(club):
    club.load_dice("5,4 6,5")
    said = await club.say(f"""{TANKS}
        allies: /table orders unit:Sherman order:"duel only when firing first"
        allies: /table orders unit:all order:"waive confirmation"
        axis: /table orders unit:Panther order:"turn the turret"
        axis: /duel start {BEHIND}
    """)
    assert (await club.waiting(), said.buttons) == (set(), [])
    assert [(r.unit, r.faces) for r in await club.rolls()] == [
        ("Sherman", (5, 4)),
        ("Panther", (6, 5)),
    ]
    assert "Turns its turret 2 hexspines" in said


@pytest.mark.usefixtures("exact_odds")
async def test_odds_cover_every_option_and_ignore_the_opponents_orders(club):
    check = 'axis: /duel check attacker:Sherman defender:"PzKpfw IVH" range:3 facing:side turn:1'
    before = await club.say(f"{TANKS}{check}")
    ways = [(pivot, load) for pivot in ("turret", "hull") for load in ("", ", PzKpfw IVH APCR")]
    assert re.findall("^Odds: (.*)", before, re.MULTILINE) == [
        *(f"{pivot}, duel{load}" for pivot, load in ways),
        "without a duel, before Sherman replies",
    ]
    assert re.findall("^With (.*?):", before, re.MULTILINE) == list(map("".join, ways))
    assert "Exact odds." in before
    assert "They assume that" in before
    assert before == await club.say(f'allies: /table orders unit:all order:"never duel"\n{check}')


async def test_the_defender_can_load_its_own_ammunition(club):
    said = await club.say("""
        axis: /roster add unit:"PaK 38" game:duel name:PaK
        allies: /duel start attacker:M4A1 defender:PaK range:4
    """)
    assert "PaK's shot: 50L AP\n" in said
    assert (await club.say("allies: [PaK loads APCR]")).refused
    said = await club.say("axis: [PaK loads APCR]")
    assert "PaK's shot: 50L APCR" in said
    assert said.buttons == ["Declare duel", "No duel", "That's wrong"]


async def test_with_typed_dice_each_player_is_asked_for_each_roll(club):
    assert (await club.say(f"{TANKS}axis: /duel start {BEHIND} pivot:hull dice:4,2")).refused
    said = await club.say(f"""
        allies: /table set setting:dice value:typed
        axis: /duel start {BEHIND} pivot:hull
        allies: [Declare duel]
    """)
    assert "allies: Sherman, To Hit: roll 2D6, any coloured die first" in said
    said = await club.say('allies: [Type dice]\nallies: {answer:"*** (TH DR) 4,2 ***"}')
    assert "To Hit 4,2 (typed) = 6, Final 8: hit on the hull" in said
    said = await club.say("allies: [Type dice]\nallies: {answer:4,3}")
    assert said.pings == ["axis"]
    said = await club.say("axis: [Type dice]\naxis: {answer:1,1}")
    assert [roll.unit for roll in await club.rolls()] == ["Sherman", "Sherman", "Panther"]
    assert (await club.unit("Panther")).status is Status.ELIMINATED
    assert "Place a crew counter" in said


async def test_rof_and_acquisition_carry_into_a_second_duel_until_the_turn_ends(club):
    club.load_dice("1,6 6,6 1,6 6,6")
    await club.say(f"{TANKS}axis: /duel start {PAIR}\nallies: [Declare duel]")
    panther, sherman = await club.unit("Panther"), await club.unit("Sherman")
    assert (panther.fired_this_phase, panther.spent) == (True, ())
    assert (panther.acquisition, panther.acquired_on) == (-1, sherman.id)
    assert "Acquisition -1" in await club.say("axis: /roster list")
    said = await club.say(f"axis: /duel check {PAIR}")
    assert re.findall(r"Duel DRM (\S+)", said.full) == ["+1", "-1"]
    assert "A second duel this phase" in said
    said = await club.say(
        f"axis: /table next what:turn\naxis: [End turn]\naxis: /duel check {PAIR}"
    )
    assert re.findall(r"Duel DRM (\S+)", said.full) == ["+2", "+0"]


async def test_the_turns_end_rolls_for_shock_and_repairs(club):
    club.load_dice("1 3")
    said = await club.say("""
        /roster add unit:M4A1 name:Sherman
        /roster add unit:"Panther G" name:Panther
        /roster edit unit:Sherman field:Malfunctioned value:MA
        /roster edit unit:Panther field:Status value:shocked
        /table next what:turn
        [End turn]
    """)
    assert re.findall(r"dr (\d)", said) == ["1", "3"]
    sherman = await club.unit("Sherman")
    assert (sherman.malfunctioned, sherman.disabled) == ((), ())
    assert (await club.unit("Panther")).status is Status.UK


async def test_library_names_belong_to_the_caller_and_the_opponent_and_change_no_roster(club):
    await club.say("axis: /roll dice:DR")
    start = "allies: /duel start attacker:M4 defender:M4 range:3 opponent:axis"
    said = await club.say(start)
    assert "allies: Does M4 (attacker) declare" in said
    assert "axis: Is this right?" in said
    assert "axis: Does M4 (attacker) declare" in await club.say(f"{start} playing:defender")
    assert (await club.table()).all(Holding) == []


async def test_a_side_facing_with_no_turn_is_queried(club):
    said = await club.say(f"{TANKS}axis: /duel check {PAIR} facing:side")
    assert "Check: Panther shows its side but makes no turn" in said
    assert "Check:" not in await club.say(f"axis: /duel check {PAIR} facing:side turn:0")


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ("attacker:M4 defender:Panter", "defender: .*Did you mean Panther G"),
        ("attacker:4-6-7 defender:M4", "attacker: 4-6-7 is not a vehicle"),
        ('attacker:"M4, M10" defender:M4', "attacker: A side is one vehicle"),
        ('attacker:M4 defender:"4-6-7, LMG broken"', "defender: A LMG cannot be"),
        ("attacker:M4 defender:Tiger mp:1.3", "mp: MP come in halves"),
        ('attacker:M4 defender:"StuG IIIG" facing:side', "turn: StuG IIIG shows its side"),
        ('attacker:M4 defender:"StuG IIIG" turn:1 pivot:turret', "pivot: .*with its hull"),
        ("attacker:M4 defender:Tiger defender_weapon:AAMG", "defender_weapon: .*has no AAMG"),
        ('attacker:M4 defender:Tiger attacker_weapon:"MA, CMG"', "attacker_weapon: A gun fires"),
        ("attacker:M4 defender:Tiger attacker_also:APCR", "attacker_also: M4 has no APCR"),
        ("attacker:M4 defender:Tiger defender_also:emplaced", "defender_also: .*only for a towed"),
        ("attacker:M4 defender:4-6-7 acquired:-1", "acquired: 4-6-7 has no gun"),
        ("attacker:M4 defender:4-6-7", "No duel: 4-6-7 cannot harm the armour of M4"),
    ],
)
async def test_a_mistake_is_refused_in_private_with_its_option(club, options, problem):
    said = await club.say(f"/duel start {options} range:3")
    assert said.refused
    assert re.search(problem, said), said


async def test_the_scenario_date_sets_ammunition_and_colour(club):
    check = "/duel check attacker:M4A3(76)W defender:Tiger range:8"
    assert "TH# 9 · Vehicle type, black" in await club.say(f"{check} attacker_also:APCR")
    await club.say('/table set setting:"scenario date" value:7/43')
    assert "has no APCR in Jul 1943" in await club.say(f"{check} attacker_also:APCR")
    assert "TH# 8 · Vehicle type, red" in await club.say(check)


async def test_reminders_name_only_what_is_due(club):
    fire = '/duel shot firer:"8 FP, leadership 0" target:"4-4-7, 4-5-8" range:3 dice:"3,2 1,2 5,4"'
    said = await club.say(f'/table set setting:"sniper numbers" value:"4, 5"\n{fire}')
    assert "Sniper against 8-6-7, 8-0, if the enemy's SAN is 5." in said
    assert "No ELR is set: the 4-5-8 failed by 3." in said
    said = await club.say("/duel shot firer:4-6-7 target:4-4-7 range:3 dice:6,5")
    assert "Left to you" not in said


async def test_loading_and_unloading(club):
    await club.say("""
        allies: /roster add unit:M3A1 name:Halftrack
        allies: /roster add unit:6-6-6 name:Squad
        axis: /roster add unit:4-6-7 name:Landser
    """)
    assert (await club.say("axis: /duel load unit:Landser vehicle:Halftrack")).refused
    assert (await club.say("axis: /duel load unit:Squad vehicle:Halftrack")).refused
    await club.say("allies: /duel load unit:Squad vehicle:Halftrack")
    assert await club.suggest("allies", "duel start", "attacker_weapon", attacker="Halftrack") == [
        "AAMG",
        "Passengers",
        "MOL",
        "MGs",
    ]
    fire = "axis: /duel shot firer:Landser target:Squad range:2"
    assert "Squad is aboard a vehicle" in await club.say(fire)
    assert (await club.unit("Squad")).aboard == (await club.unit("Halftrack")).id
    await club.say("allies: /duel unload unit:Halftrack")
    assert (await club.unit("Squad")).aboard is None
    await club.say(fire)
    assert await club.waiting() == {"allies"}


async def test_a_unit_of_ones_own(club):
    said = await club.say(r"""
        /roster new game:duel
        {name:Hetzer gun:75L front:14 side:3 more:"nation: German\nROF: 1\nsize: small"}
        /duel check attacker:M4A1 defender:Hetzer range:4 turn:1
    """)
    assert "To Kill: hull front 0, turret front 0" in said
    assert "Case A +3" in said


async def test_words_are_completed_after_the_last_comma(club):
    suggested = await club.suggest("allies", "duel start", "defender_also", "woods, hull d")
    assert suggested == ["woods, hull down"]


async def test_the_command_is_within_discords_8000_characters(club):
    def size(node):
        own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(size, [*node.get("options", ()), *node.get("choices", ())]))

    tree = club.bot.tree
    assert size(tree.get_command("duel").to_dict(tree)) <= 8000


async def test_an_armor_leader_is_loaded_as_one_of_the_crew(tanks):
    said = await tanks.say("""
        axis: /roster add unit:9-1 armor leader name:Kurt
        axis: /duel load unit:Kurt vehicle:Panther
    """)
    assert said.title == "Kurt joins the crew of Panther"  # D3.4
    assert "Riders" not in said
    said = await tanks.say("""
        axis: /roster add unit:8-1 armor leader, 4-6-7 name:Mixed
        axis: /duel load unit:Mixed vehicle:Panther
    """)
    assert said.refused
