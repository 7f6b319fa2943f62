"""The form of `/roster new`, filled in as codexes and players write a unit."""

import pytest

from bot.rules.errors import Invalid
from bot.rules.firefight.sheet.statline import read_statlines

TROOPER = "9 Trooper WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+"
ROWS = "Militiaman 3 3 3 3 1 3 1 7 –\nWarden 3 3 3 3 1 3 2 8 5+"


def outline(squad):
    return [(k.standing, k.name, k.attacks, k.leadership, k.save) for k in squad.kinds]


@pytest.mark.parametrize(
    "models",
    [
        f"WS BS S T W I A Ld Sv\n{ROWS}\nUnit composition: 9 Militiamen and 1 Warden",
        f"Unit Composition:\n• 1 Warden\n• 9 Militiamen\nType: Infantry\n{ROWS}",
        "Name\tLd\tA\tSv\tBS\tT\tI\n9 Militiaman\t7\t1\t−\t3\t3\t3\nWarden\t8\t2\t5+\t3\t3\t3",
    ],
)
def test_an_entry_as_a_codex_lays_it_out(models):
    squad = read_statlines("Militia", models, "Lasgun, flak armour")
    assert outline(squad) == [(9, "Militiaman", 1, 7, None), (1, "Warden", 2, 8, 5)]
    assert [weapon.name for weapon in squad.kinds[0].weapons] == ["Lasgun"]
    assert squad.ignored == ["flak armour"]


def test_wargear_and_rules_may_be_part_of_the_entry():
    entry = f"{TROOPER}\nWargear:\nLasgun\nFrag grenades and bosspole\nSpecial rules: Stubborn"
    (kind,) = read_statlines("Squad", entry).kinds
    assert [weapon.name for weapon in kind.weapons] == ["Lasgun", "Frag grenades"]
    assert (kind.rules, kind.ignored) == (("Stubborn", "bosspole"), [])


def test_a_line_gives_only_what_differs_from_the_one_above():
    squad = read_statlines("Platoon", f"{TROOPER}\n1 Sergeant Ld8\n1 Priest 4++")
    assert outline(squad)[1:] == [(1, "Sergeant", 1, 8, 5), (1, "Priest", 1, 8, 5)]
    assert [kind.invulnerable for kind in squad.kinds] == [None, None, 4]


def test_a_whole_line_takes_no_save_from_the_one_above():
    assert read_statlines("Squad", f"{TROOPER}\n1 Mule BS0 T3 I1 Ld5").kinds[1].save is None


def test_two_kinds_may_share_a_line():
    squad = read_statlines("Squad", "9 Troopers and 1 Chief BS3 T3 I3 Ld7")
    assert [(kind.standing, kind.name) for kind in squad.kinds] == [(9, "Troopers"), (1, "Chief")]


@pytest.mark.parametrize(
    "models",
    [
        "Strider WS5 BS4 S6 F12 S11 R10 I3 A2",
        "WS BS S F S R I A\nStrider 5 4 6 12 11 10 3 2",
        "WS BS S Front Side Rear I A\nStrider 5 4 6(10) 12 11 10 3 2(3)",
    ],
)
def test_a_walkers_strength_is_not_its_side(models):
    (kind,) = read_statlines("Strider", models).kinds
    assert (kind.ws, kind.bs, kind.strength, kind.initiative, kind.attacks) == (5, 4, 6, 3, 2)
    assert kind.armour == (12, 11, 10)


@pytest.mark.parametrize(
    "models",
    [
        "Mule BS4 11/11/10 Capacity 10 FP2",
        "BS F S R\nMule 4 11 11 10\nTransport capacity: Ten models\nFire points: 2",
    ],
)
def test_a_transports_role_and_seats(models):
    mule = read_statlines("Mule", models, rules="Tank, dedicated transport")
    assert (mule.role, mule.capacity, mule.fire_points) == ("Dedicated Transport", 10, 2)
    assert mule.kinds[0].rules == ("Tank",)


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ((f"{TROOPER} BS4",), "second BS"),
        (("Mule BS4 11/11/10 W3",), "no W"),
        ((f"{TROOPER} 3+",), "second Sv"),
        ((f"{TROOPER}\nChief 3 3 3 3 1 3 2 8",), "8 values, and I expect 9"),
        (("Trooper 5 3 3 3 3 1 3 1 7 5+",), "10 values"),
        ((f"{TROOPER}\n2 Chief x3",), "two counts"),
        ((f"{TROOPER}\nOptions: any model may run",), "cannot read “Options"),
        ((f"{TROOPER}\n1 Flamer",), "is a weapon, not a model"),
        ((f"{ROWS}\nComposition: 9 Militiamen",), "has no Warden"),
        ((f"{ROWS}\nComposition: 5-10 Militiamen",), "not a number of Militiaman or Warden"),
        ((f"{TROOPER}\nComposition: 4 Troopers",), "9 on its line, and 4"),
        ((f"{TROOPER} with Lasgun", "Laspistol"), "nobody has “Laspistol”"),
        ((TROOPER, "", "Troops, HQ"), "one battlefield role"),
    ],
)
def test_what_would_be_dropped_is_refused(fields, says):
    with pytest.raises(Invalid, match=says):
        read_statlines("Squad", *fields)
