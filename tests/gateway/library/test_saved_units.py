import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bot.store.backup import back_up
from bot.table.libraries import servers


def rows(path, sql="SELECT saved_by, saved_at FROM library_files"):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


@pytest.fixture
async def saved(managed):
    said = await managed.say("""
        ann: /roster add unit:Shoota Boyz name:Mob
        ann: /firefight casualties unit:Mob models:2 Boy
        ann: /library save unit:Mob name:Ann's Mob
    """)
    assert said.title == "Saved Ann's Mob"
    return managed


async def test_a_saved_unit_is_for_every_table_at_full_strength(saved):
    said = await saved.say("!restart\n!channel next\nbob: /roster add unit:Ann's Mob")
    mob = await saved.unit("Ann's Mob")
    assert mob.standing == mob.model_count
    assert "Library: Saved units" in said
    assert (await saved.say("bob: /library remove name:Ann's Mob")).refused
    assert not (await saved.say("ann: /library remove name:Ann's Mob")).refused
    assert (await saved.say("bob: /roster add unit:Ann's Mob")).refused
    assert await saved.unit("Ann's Mob") == mob


async def test_only_ones_own_open_unit_is_saved_and_under_a_new_name(saved, monkeypatch):
    await saved.say("ann: /roster add unit:M4A1 name:Secret hidden:true")
    monkeypatch.setattr(servers, "MOST_SAVED_EACH", 1)
    for line, cause in {
        "bob: /library save unit:Mob name:Stolen": "belongs to ann",
        "ann: /library save unit:Secret": "is hidden",
        "ann: /library save unit:Mob name:ann's mob": "already has",
        "ann: /library save unit:Mob name:Panther": "already has",
        "ann: /library save unit:Mob name:4-6-7, LMG": "already has",
        "ann: /library save unit:Mob name:Second": "A player may save 1",
        "boss: /library remove name:Rhino": "is built in",
    }.items():
        said = await saved.say(line)
        assert (said.refused, cause in said) == (True, True), line


@pytest.mark.parametrize(
    "forgetting",
    [
        "!channel next\nann: /table forget\nann: [Forget me]",
        "boss: /table forget what:table\nboss: [Forget the table]",
    ],
)
async def test_forgetting_leaves_the_unit_but_not_who_saved_it(saved, forgetting):
    assert rows(saved.bot.database.path) == [(saved.member("ann").id, saved.channel.id)]
    await saved.say(forgetting)
    assert rows(saved.bot.database.path) == [(None, None)]


async def test_a_backup_has_libraries_and_the_purge_takes_them(saved, tmp_path):
    path, units = saved.bot.database.path, "SELECT name FROM library_units"
    back_up(path, tmp_path / "backup")
    assert rows(tmp_path / "backup", units) == [("Ann's Mob",)]
    await saved.say("boss: /table forget what:table\nboss: [Forget the table]")
    now = (await saved.table()).occasion.now
    for days, left in ((0, 1), (29, 1), (31, 0)):
        await saved.bot.tables.purge([], now + timedelta(days=days))
        assert len(rows(path, units)) == len((await saved.table()).libraries.items) == left


async def test_a_name_with_and_in_it_is_one_unit_of_a_firefight(saved):
    said = await saved.say("""
        ann: /library save unit:Mob name:Smash and Grab
        ann: /firefight start units:Smash and Grab vs Guardsmen and Veterans
    """)
    assert (said.refused, "Smash and Grab" in said, "Veterans" in said) == (False, True, True)
