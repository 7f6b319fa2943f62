"""Real catalogues, which are not ours to commit. What is expected is from their guide."""

import random

import pytest

from bot.files.catalogue import muster
from bot.files.containers import parse_xml
from bot.rules.dice import Faces
from bot.rules.firefight.fight.procedure import firefight
from bot.rules.firefight.game import FIREFIGHTS
from tests.rules.firefight.armies import facing_off
from tests.support.catalogues import REAL, built, named, needs_real_catalogues, real
from tests.support.scripted import Scripted

pytestmark = needs_real_catalogues

ROOT_ENTRIES = {
    "Space Marines": 45,
    "Orks": 27,
    "Imperial Guard": 49,
    "Tyranids": 42,
    "Necrons": 26,
}


class Rolling(Scripted):
    def __init__(self):
        super().__init__()
        self._random = random.Random(1)

    def roll(self, name, count, sides=6, *, by, label=""):
        self.rolled.append(name)
        return Faces(self._random.randint(1, sides) for _ in range(count))


def guns(kind):
    return {weapon.name: weapon.profile for weapon in kind.weapons if weapon.type != "Melee"}


def stats(kind):
    return len(kind.figures), kind.bs, kind.toughness, kind.wounds, kind.initiative, kind.leadership


@pytest.mark.parametrize("army", ROOT_ENTRIES)
def test_every_root_entry_but_pask_fights(army):
    links = parse_xml((REAL / f"{army}.cat").read_text("utf-8")).findall("entryLinks/entryLink")
    found = real(army)
    assert len(links) == ROOT_ENTRIES[army]
    assert [name for name, _ in found.unread] == ["Knight Commander Pask"] * (
        army == "Imperial Guard"
    )
    assert len(found.units) >= len(links) - len(found.unread)
    enemy = FIREFIGHTS.from_library("Veterans").but(id=2)
    for each in found.units:
        play = Rolling()
        firefight(facing_off(built(each).but(id=1), enemy, range=4), play)
        assert play.rolled, each.entry.name


def test_tactical_squad():
    found = named(real("Space Marines"), "Tactical Squad")
    marines, sergeant = built(found).kinds
    assert (stats(marines), stats(sergeant)) == ((4, 4, 4, 1, 4, 8), (1, 4, 4, 1, 4, 9))
    for kind in (marines, sergeant):
        assert guns(kind) == {
            "Boltgun": '24" S4 AP5 Rapid Fire',
            "Bolt Pistol": '12" S4 AP5 Pistol',
        }
        assert kind.rules == ("And They Shall Know No Fear", "Combat Tactics", "Combat Squads")
        assert kind.save == 3
    assert muster.points(found.recipe, {}) == 90


def test_ork_boyz():
    found = named(real("Orks"), "Ork Boyz")
    (boys,) = built(found).kinds
    assert (stats(boys), boys.save) == ((10, 2, 4, 1, 2, 7), 6)
    assert set(boys.rules) == {"Mob Rule", "Furious Charge", "Waaagh!"}
    assert guns(boys) == {"Slugga": '12" S4 AP6 Pistol'}
    assert "has no default" in " ".join(found.entry.guesses)
    assert muster.points(found.recipe, {}) == 60


def test_dreadnought():
    found = named(real("Space Marines"), "Dreadnought")
    (kind,) = built(found).kinds
    assert (kind.is_walker, kind.bs, kind.armour, kind.initiative) == (True, 4, (12, 12, 10), 4)
    assert guns(kind) == {
        "Multi-melta": '24" S8 AP1 Heavy 1, Melta',
        "Storm Bolter": '24" S4 AP5 Assault 2',
    }
    assert muster.points(found.recipe, {}) == 105


def test_a_crusader_has_two_hurricane_bolters():
    (kind,) = built(named(real("Space Marines"), "Land Raider Crusader")).kinds
    assert [weapon.name for weapon in kind.weapons].count("Hurricane Bolter") == 2
