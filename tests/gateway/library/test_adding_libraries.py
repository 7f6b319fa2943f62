from bot.table.libraries import servers
from tests.support import listings
from tests.support.catalogues import SYSTEM, WATCH, carried, catalogue, foot, gun, profile, unit
from tests.support.gateway import height
from tests.support.rosters import zipped

CARDS = "Unit,Game,Role,Crew,AP,Hidden\nLong Tom,crews,ATG,6,D12,\nM4A1,crews,vehicle,,D8,\n"


async def test_a_catalogue_before_its_game_system_is_completed_by_it(managed, file):
    said = await managed.say(f"boss: /library add {file('w.catz', zipped({'w.cat': WATCH}))}")
    assert said.title == "Added Night Watch: 3 units, leaving 1 out"
    assert "needs its game system" in said.shown
    assert "Banner: The catalogue gives no stats" in said.shown
    assert height(said.posts[0]) <= 20
    said = await managed.say("ann: /roster add unit:Wardens name:Early")
    assert "lack Arc rifle" in said
    said = await managed.say(
        f"!restart\nboss: /library add {file('f.gstz', zipped({'f': SYSTEM}))}"
    )
    assert "Read again with it: Night Watch" in said
    await managed.say("ann: /roster add unit:Wardens name:Late")
    assert carried(await managed.unit("Early"))["Warden"] == (4, [])
    assert carried(await managed.unit("Late"))["Warden"] == (4, ["Arc rifle"])
    assert "Missing" not in await managed.say("ann: /library list name:Night Watch")


async def test_a_zip_of_every_kind_is_one_library(managed, file):
    files = {
        "data/watch.cat": WATCH.decode().replace("utf-8", "utf-16").encode("utf-16"),
        "data/far.gstz": zipped({"far.gst": SYSTEM}),
        "italian_vehicles.csv": listings.saved(listings.grid(listings.VEHICLE)),
        "cards.csv": CARDS + "Ambush,crews,ATG,4,D8,yes\nDud,crews,ATG,many,D8,\n",
        "logo.png": b"\x89PNG\r\n\x1a\n\0\0",
    }
    said = await managed.say(f"boss: /library add {file('all.zip', zipped(files))} name:Club")
    assert said.title == "Added Club: 6 units, leaving 4 out"
    for reported in ("Ambush: It is marked hidden", "Dud: row 5, Crew", "logo.png"):
        assert reported in said
    assert "Missing" not in said
    for fight in (
        "/duel check attacker:Badger defender:M4A1 range:2",
        "/gun card gun:Long Tom",
        "/firefight volley firer:Wardens target:Wagon range:6",
    ):
        assert not (await managed.say(f"ann: {fight}")).refused
    said = await managed.say("ann: /gun add name:Anton type:Long Tom crew:3")
    anton = await managed.unit("Anton")
    assert (str(anton.ap), anton.crew, "Library: Club" in said) == ("D12", 3, True)
    assert "Badger" in await managed.say("ann: /library search query:italian")
    await managed.say("ann: /roster add unit:M4A1")  # Another game's card leaves it unambiguous.
    assert (await managed.table()).roster.find_holding("M4A1").game == "duel"
    assert (await managed.say("boss: /library remove name:club")).title.endswith("of 6 units")
    assert (await managed.say("ann: /roster add unit:Badger")).refused


async def test_only_managers_add_and_remove(watch, file):
    for line in (f"/library add {file('c.csv', CARDS)}", "/library remove name:Night Watch"):
        said = await watch.say(f"ann: {line}")
        assert said.refused
        assert "can manage this server or this channel" in said


async def test_a_file_that_gives_nothing_is_refused_with_the_cause(managed, file):
    later = profile("Later", "Scout", '6"|3+|3+|4|4|1|1|7|4+')
    causes = {
        b"": "It is empty",
        WATCH[:-40]: "XML is damaged",
        b'<!DOCTYPE catalogue><catalogue name="x"/>': "DTD",
        b"<catalogue><entries/></catalogue>": "BattleScribe 1",
        catalogue(unit("Scout", later)): "later edition",
        b"Unit,Game,Role,Crew\nDud,crews,ATG,many": "Dud: row 2, Crew",
        zipped({"a.png": b"\0\1\2", "b.png": b"\0\1\2"}): "None of its 2 files",
    }
    for data, cause in causes.items():
        said = await managed.say(f"boss: /library add {file('upload', data)}")
        assert said.refused
        assert cause in said
    assert "No libraries" in await managed.say("boss: /library list")


async def test_a_newer_copy_replaces_the_older_and_no_roster_changes(watch, file):
    await watch.say("ann: /roster add unit:Wardens")
    before = await watch.unit("Wardens")
    newer = catalogue(unit("Wardens", foot("Warden"), gun("Pike")))
    said = await watch.say(f"boss: /library add {file('new.cat', newer)}")
    assert "replaces the older copy" in said
    assert await watch.unit("Wardens") == before
    assert "library has changed" in await watch.say("ann: [Size and weapons]")
    assert "Pike" in await watch.say("ann: /roster add unit:Wardens")
    assert (await watch.say("ann: /roster add unit:Wagon")).refused


async def test_a_file_may_outgrow_a_table_but_not_the_server(managed, file, monkeypatch):
    monkeypatch.setattr("bot.files.limits.MOST_UNITS", 1)
    monkeypatch.setattr(servers, "MOST_UNITS", 3)
    cards = file("cards.csv", CARDS)
    assert "2 units" in await managed.say(f"boss: /library add {cards}\nboss: /library add {cards}")
    said = await managed.say(f"boss: /library add {cards} name:More")
    assert said.refused
    assert "at most 3 units" in said
