from dataclasses import replace

from bot.rules.firefight.game import FIREFIGHTS
from cogs.library.keywords import ARMY_OF, kind_of
from tests.support.catalogues import carried, catalogue, foot, gun, unit
from tests.support.gateway import height


async def test_an_added_unit_is_found_and_suggested_wherever_a_built_in_one_is(watch):
    await watch.say("!channel elsewhere")
    for command, option in (
        ("roster add", "unit"),
        ("roster show", "unit"),
        ("firefight start", "units"),
    ):
        assert await watch.suggest("ann", command, option, "warde") == ["Wardens"]
        assert "Wardens" in await watch.suggest("ann", command, option, "wradens")
    assert "Wardens" not in await watch.suggest("ann", "duel start", "attacker", "warde")
    assert "From the library Night Watch" in await watch.say("ann: /roster show unit:wardens")
    assert "Did you mean Wardens" in await watch.say("ann: /roster add unit:Wradens")
    said = await watch.say("ann: /library search query:night wag\nann: [Add Wagon]")
    assert (said.title, "Library: Night Watch" in said) == ("Added Wagon", True)
    said = await watch.say(
        "!channel next\nann: /table copy source:elsewhere\nann: /roster show unit:Wagon"
    )
    assert "Library: Night Watch" in said
    other = replace((await watch.table()).occasion, guild_id=1, table_id=2)
    assert not (await watch.bot.tables.look(other)).libraries.items


async def test_a_built_in_name_keeps_its_meaning_and_the_oldest_has_any_other(watch, file):
    rivals = catalogue(
        unit("Wardens", foot("Rival")), unit("Lo, the King", foot("King")), name="Day"
    )
    said = await watch.say(f"boss: /library add {file('day.cat', rivals)}")
    assert "Wardens is Wardens (Day)" in said
    await watch.say("""
        ann: /roster add unit:Rhino
        ann: /roster add unit:Rhino (Night Watch) name:Theirs
        ann: /roster add unit:Wardens
    """)
    assert (await watch.unit("Rhino")).kinds == FIREFIGHTS.from_library("Rhino").kinds
    assert (await watch.unit("Theirs")).kinds[0].armour == (9, 9, 9)
    assert (await watch.unit("Wardens")).model_count == 5
    await watch.say(
        "boss: /library remove name:Night Watch\nann: /roster add unit:Wardens (Day) name:B"
    )
    assert list(carried(await watch.unit("B"))) == ["Rival"]
    assert not (
        await watch.say("ann: /firefight start units:Lo, the King vs Rhino, B range:4")
    ).refused


async def test_the_picker_sets_size_and_weapons(watch):
    said = await watch.say("ann: /roster add unit:Wardens name:Patrol")
    assert height(said.posts[0]) <= 20
    assert (await watch.say("bob: [Size and weapons]")).refused
    said = await watch.say("""
        !restart
        ann: [Size and weapons]
        ann: {size:7 gunner:"2x Gunner with Torch" reeve_arms:Maul}
    """)
    assert said.title == f"Changed Patrol: {4 * 10 + 20 + 2 * 13} points"
    assert height(said.posts[0]) <= 20
    assert carried(await watch.unit("Patrol")) == {
        "Warden": (4, ["Arc rifle"]),
        "Reeve": (1, ["Maul"]),
        "Gunner with Torch": (2, ["Torch"]),
    }
    await watch.say("ann: [Size and weapons]\nann: {size:10}")
    assert [len(kind.figures) for kind in (await watch.unit("Patrol")).kinds] == [7, 1, 2]
    await watch.say("ann: /table undo")
    assert (await watch.unit("Patrol")).model_count == 7


async def test_a_catalogues_weapons_are_known_to_forms_and_sheets(watch, file):
    odd = gun("Boltgun", '6"|1|-|Pistol'), gun("Hook and Line", '6"|2|-|Pistol')
    await watch.say(
        f"boss: /library add {file('odd.cat', catalogue(unit('X', foot('X'), *odd), name='Odd'))}"
    )
    sheet = "Unit,Count,BS,T,W,I,Ld,Sv,Weapons\nFiled,2,3,3,1,3,7,5+,Lobber (Slug); Hook and Line\n"
    await watch.say(f"""
        ann: /roster new game:firefight
        ann: {{name:Typed models:"Kin BS3 T3 W1 I3 Ld7 Sv5+ with twin-linked arc rifles, Boltgun"}}
        ann: /roster add unit:Rhino
        ann: /roster edit unit:Rhino field:Weapons value:2x Lobber
        ann: /roster import {file("sheet.csv", sheet)}
        ann: /roster import {file("names.csv", "Wagon")}
    """)

    async def profiles(name):
        return [weapon.profile for weapon in (await watch.unit(name)).kinds[0].weapons]

    frag, slug = '18" S3 AP6 Assault 1, Blast', '18" S6 AP4 Assault 1'
    assert await profiles("Typed") == [
        '30" S5 AP4 Rapid Fire, Twin-linked',
        '24" S4 AP5 Rapid Fire',
    ]
    assert await profiles("Rhino") == [frag, slug, frag, slug]
    assert await profiles("Filed") == [slug, '6" S2 AP- Pistol']
    assert "Library: Night Watch" in await watch.say("ann: /roster show unit:Wagon")
    await watch.say("boss: /library remove name:Far Wars")
    assert (await watch.say("ann: /roster edit unit:Rhino field:Weapons value:Lobber")).refused
    assert not (await watch.say("ann: /roster edit unit:Rhino field:BS value:2")).refused


def test_every_built_in_40k_unit_has_an_army():
    assert set(ARMY_OF) == {unit.name for unit in FIREFIGHTS.library}


def test_a_listings_counters_are_found_by_what_they_are():
    assert "squad" in kind_of("German MMC 4-6-7")
    assert "leader" in kind_of("Russian SMC 9-1")
    assert "squad" not in kind_of("German MMC 2-2-8 crew")
    assert not kind_of("Russian SMC 9-1 armor leader")


async def test_a_game_system_is_listed_by_its_weapons(watch):
    said = await watch.say("ann: /library list")
    assert ("weapon name" in said, ": 0 units" in said) == (True, False)


async def test_a_search_goes_by_name_alias_nation_and_army(watch):
    for query, found, not_found in (
        ("american M4A1", "M4A1:", "M4A3"),
        ("russian M4A1", "No unit for", "M4A1:"),
        ("hetzer", "JgdPz 38(t)", "Panther"),
        ("night watch", "Rhino (Night Watch)", "built in"),
        ("pak game:crews", "Pak 40", "(duel)"),
        ("orks", "Trukk: Orks", "Rhino"),
        ("40k squad", "Mortar Squad: Imperial Guard", "(duel)"),
    ):
        said = await watch.say(f"ann: /library search query:{query}")
        assert (found in said, not_found in said) == (True, False), query
