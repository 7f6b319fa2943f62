import re
from dataclasses import replace

import pytest

from bot.files import limits
from bot.table import limits as shares
from bot.table.state.documents import Holding
from tests.support.gateway import height
from tests.support.rosters import EXAMPLES, REAL, ROOT, needs_real_lists

PATROL = f'/roster import file:"{EXAMPLES / "patrol.csv"}"'
RANGERS = f'/roster import file:"{EXAMPLES / "rangers.ros"}"'
CLEAN = (EXAMPLES / "patrol.csv").read_text("utf-8")


@pytest.fixture
def upload(tmp_path):
    def command(text):
        (tmp_path / "upload.csv").write_text(text, "utf-8")
        return f'/roster import file:"{tmp_path / "upload.csv"}"'

    return command


async def size(club):
    return len((await club.table()).all(Holding))


async def armour(club, name):
    return (await club.unit(name)).kinds[0].armour


async def owner(club, name):
    table = await club.table()
    return table.players[table.roster.find_holding(name).owner].name


async def test_a_clean_file_is_applied_at_once_and_undone_as_one(club):
    said = await club.say(f"anna: {PATROL}")
    assert (said.title, said.private, said.buttons) == ("Imported 3 units of 18 models", False, [])
    assert "4 Warden: BS4 T4 W1 I4 Ld8 Sv3+ · Boltgun" in said
    assert 'Scrap gun: 18" S4 AP6 Assault 2' in said
    await club.say("anna: /table undo")
    assert await size(club) == 0


async def test_a_doubtful_file_waits_for_its_player_even_over_a_restart(club):
    said = await club.say(f"anna: {RANGERS}")
    assert (said.title, said.private) == ("Import 1 unit, leaving 1 out?", True)
    assert "Marsh Rangers, T (Toughness): Pathfinder: " in said
    assert await size(club) == 0
    assert (await club.say("ben: /table answer choice:Import")).refused
    said = await club.say("!restart\nanna: /table answer choice:Import")
    assert ("Imported 1 unit", None) in [(post.title, post.private_to) for post in said.posts]
    assert "Left out\nMarsh Rangers" in said
    assert (await club.say("anna: [Import]")).refused
    assert await size(club) == 1


async def test_a_missing_stat_is_asked_for(club):
    form = await club.say(f"anna: {RANGERS}\nanna: [Correct Marsh Rangers]")
    assert "value (T (Toughness) of Pathfinder):" in form
    assert "not “lots”" in await club.say("anna: {value:lots}")
    said = await club.say("anna: [Correct Marsh Rangers]\nanna: {value:5}")
    assert said.title == "Import 2 units of 9 models?"
    assert "Reed rifle is listed once. Given to 1 Pathfinder and 7 Ranger." in said
    assert "Wading" in said
    await club.say("anna: [Import]")
    assert (await club.unit("Marsh Rangers")).kinds[0].toughness == 5


async def test_any_cell_can_be_corrected_and_a_mistyped_form_comes_back(club, upload):
    await club.say(f"anna: {upload(CLEAN.replace('11/11/10', '11/11/2010'))}")
    assert (await club.say('anna: [Correct Mule]\nanna: {sheet:"Armur: 12"}')).refused
    assert "Armur: 12" in await club.say("anna: [Edit again]")
    await club.say(r'anna: {name:Donkey sheet:"Side: Carters\nBS: 3\nArmour: 12/11/10"}')
    said = await club.say("anna: [Import]")
    assert "Donkey (Carters)\n1 Donkey: BS3 12/11/10 · no gun" in said


async def test_a_date_is_reported_by_row_and_column(club, upload):
    said = await club.say(f"anna: {upload(CLEAN.replace('11/11/10', '11/11/2010'))}")
    assert "Mule, row 4, column Armour: A spreadsheet made it a date" in said


async def test_a_unit_can_be_left_out_and_a_preview_cancelled(club):
    await club.say(f"anna: {PATROL}\nben: {PATROL}\nben: [Correct Mule 2]")
    assert (await club.say('ben: {name:""}')).title == "Import 2 units of 17 models, leaving 1 out?"
    await club.say("ben: [Cancel]")
    assert await size(club) == 3


@pytest.mark.parametrize("who", ["", "!manager ben"])
async def test_another_players_unit_is_never_overwritten(club, upload, who):
    await club.say(f"{who}\nanna: {PATROL}")
    said = await club.say(f"ben: {upload(CLEAN.replace('11/11/10', '14/14/14'))}")
    assert "Mule (owned by anna): the new one is Mule 2." in said
    assert "Replace mine" not in said.buttons
    await club.say("ben: [Import]")
    assert await armour(club, "Mule") == (11, 11, 10)
    assert await owner(club, "Mule 2") == "ben"


async def test_ones_own_units_can_be_replaced(club, upload):
    await club.say(f"anna: {PATROL}\nanna: {upload(CLEAN.replace('11/11/10', '14/14/14'))}")
    assert "Replaced Gate Watch, Mule and Café Raiders." in await club.say("anna: [Replace mine]")
    assert await size(club) == 3
    assert await armour(club, "Mule") == (14, 14, 14)
    await club.say("anna: /table undo")
    assert await armour(club, "Mule") == (11, 11, 10)


async def test_an_import_is_all_or_nothing(tanks, upload):
    await tanks.say("allies: /duel start attacker:Sherman defender:Panther range:2")
    file = upload("Unit,Gun,Front armour,Side armour\nNew,75,8,4\nSherman,76L,11,4")
    said = await tanks.say(f"allies: {file}\nallies: [Replace mine]")
    assert said.refused
    assert "still open" in said
    assert await size(tanks) == 2


async def test_a_full_table_takes_none_of_the_file(club, monkeypatch):
    monkeypatch.setattr(shares, "_MODELS", replace(shares._MODELS, most=17, reserve=0))
    assert "A table holds at most" in await club.say(f"anna: {PATROL}")
    assert await size(club) == 0


async def test_options_outrank_the_file(club):
    await club.say(f"anna: {PATROL} side:Hosts owner:ben")
    assert (await owner(club, "Mule"), (await club.unit("Mule")).side) == ("ben", "Hosts")


async def test_a_hidden_import_is_private_and_no_clash_gives_it_away(club):
    assert (await club.say(f"anna: /table players add:anna\nanna: {PATROL} hidden:true")).private
    assert "Mule" not in await club.say("ben: /table log")
    assert (await club.say(f"ben: {PATROL}")).title == "Imported 3 units of 18 models"


async def test_a_link_finds_a_unit_of_the_file_or_the_table_or_is_a_doubt(tanks, upload):
    rows = "Unit,Type,Counters,Aboard\nRiders,infantry,6-6-6,Sherman\nLost,infantry,6-6-6,Jeep"
    said = await tanks.say(f"allies: {upload(rows)}")
    assert "Lost: Aboard is left blank. No other unit here is called “Jeep”." in said
    await tanks.say("allies: [Import]")
    assert (await tanks.unit("Riders")).aboard == (await tanks.unit("Sherman")).id


async def test_a_refused_file_says_why_in_private(club, upload, monkeypatch):
    said = await club.say(f"anna: {upload('Dear all, see you on Friday')}")
    assert said.refused
    assert "I found no header" in said
    monkeypatch.setattr(limits, "LARGEST_FILE", 10)
    assert "It is over" in await club.say(f"anna: {PATROL}")


async def test_a_long_preview_keeps_every_part_in_view_and_attaches_the_rest(club, upload):
    rows = "".join(f"Unit {n},5,4,{'4' * (n % 2)},1,4,8,,Lasgun,Rule {n}\n" for n in range(200))
    said = await club.say(
        f"anna: {upload('Unit,Count,BS,T,W,I,Ld,Sv,Weapons,Rules' + chr(10) + rows)}"
    )
    assert all(f"\n{title}\n" in said for title in ("Left out", "Guessed", "Read", "Ignored"))
    assert "Import" in said.buttons
    assert b"Unit 198, row 200, column T" in said.files["account.txt"]


async def test_a_brief_puts_the_doubts_first_and_counts_the_rest(club, upload):
    rows = "".join(f"Unit {n},5,4,{'4' * (n % 2)},1,4,8,,Lasgun\n" for n in range(20))
    await club.say('ben: /roster add unit:Rhino name:"Unit 1"')
    preview = await club.say(
        f"anna: {upload('Unit,Count,BS,T,W,I,Ld,Sv,Weapons' + chr(10) + rows)}"
    )
    order = re.findall(r"^(Left out|Names taken|Guessed|Read):", preview.shown, re.MULTILINE)
    assert order == ["Left out", "Names taken", "Guessed", "Read"]
    assert "More in Details: 9 faults, 9 guesses." in preview.shown
    for post in (*preview.posts, *(await club.say("anna: [Import]")).posts):
        assert height(post) <= 20, post.as_shown()
        assert "More" not in post.buttons


async def fight(club, units):
    said = await club.say(f'anna: /firefight start units:"{units}"\nanna: [Fight]\nben: [Fight]')
    assert not said.refused, said
    assert "Rolls 1–" in said
    return said


async def test_units_from_an_army_list_and_a_spreadsheet_fight(club):
    await club.say(f"""
        anna: {RANGERS}
        anna: [Correct Marsh Rangers]
        anna: {{value:3}}
        anna: [Import]
        ben: {PATROL}
    """)
    said = await fight(club, "Marsh Rangers, Café Raiders")
    assert "Reed rifle" in said
    assert "Scrap gun" in said


@needs_real_lists
async def test_units_from_two_real_lists_fight(club):
    await club.say(f"""
        anna: /roster import file:"{REAL / "7e-necrons.rosz"}"
        ben: /roster import file:"{REAL / "hh1-dark-angels.ros"}"
        ben: [Import]
    """)
    said = await fight(club, "Immortals, Terminator Squad")
    assert "Gauss Blaster" in said
    assert "Combi-Bolter" in said


async def test_losses_and_damage_are_shown_before_and_after(club):
    line = f'/roster import file:"{ROOT / "tests/files/misreads/preview-casualties.csv"}"'
    for title in ("Imported 2 units", "Import 2 units"):
        said = await club.say(line)
        assert said.title.startswith(title)
        assert all(text in said.shown for text in ("3 of 10", "falling back", "immobilised"))


async def test_copies_join_no_battery_and_stand_on_no_unit(club, upload):
    line = upload(
        "Unit,Type,Battery\nLeft,Pak 40,Troop\nRight,Pak 40,Troop\n"
        'Unit,Count,BS,T,W,I,Ld,Sv,Weapons,Positions\nChief,1,4,4,1,4,8,3+,Boltgun,"(10, 10)"'
    )
    preview = await club.say(f"{line}\n{line}")
    assert "It would stand on Chief" in preview
    await club.say(f"[Replace mine]\n{line}\n[Import]")
    guns = [await club.unit(name) for name in ("Left", "Right", "Left 2", "Right 2")]
    assert [gun.battery for gun in guns] == ["Troop", "Troop", "Troop 2", "Troop 2"]
    assert [(await club.unit(name)).on_map for name in ("Chief", "Chief 2")] == [True, False]


async def test_a_library_name_is_corrected_in_the_preview(club, upload):
    await club.say(upload("Unit,Count,Side\nPanter G,2,Axis\nM4A1,1,Allies"))
    await club.say('[Correct 2x Panter G]\n{name:"2x Panther G"}\n[Import]')
    assert ((await club.unit("Panther G 2")).side, await size(club)) == ("Axis", 3)
