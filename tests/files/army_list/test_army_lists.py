"""The shapes that army lists come in, on small lists of our own."""

import pytest

from bot.rules.errors import Invalid
from tests.support.rosters import (
    VERSIONS,
    army,
    foot,
    gun,
    hull,
    kit,
    models,
    pick,
    profile,
    read,
    squad,
    units,
    weapon,
    zipped,
)

LEADER = "Infantry (Character)|4|4|4|4|1|4|2|9|3+"
MELTA = '12"|8|1|Assault 1, Melta'
PISTOL = '12"|4|5|Pistol'
SERGEANT = pick("Sergeant", foot("Sergeant", LEADER), gun("Pistol", PISTOL), type="model")
WATCH = squad("Watch", SERGEANT, models(9, "Warden", gun("Rifle", number=9)))


def only(*selections):
    (unit,) = units(army(*selections)).values()
    return unit


def guesses(*selections):
    return " ".join(guess for entry in read(army(*selections)).entries for guess in entry.guesses)


def hero(*parts):
    return pick("Captain", foot("Captain", LEADER), *parts, type="model")


def wargear(name, text):
    return pick(name, profile(name, "Wargear Item", "Description", text))


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("pack", [bytes, lambda data: zipped({"any name.ros": data})])
def test_every_version_and_container_gives_the_same_unit(version, pack):
    watch = units(pack(army(WATCH, version=version)))["Watch"]
    assert kit(watch) == [(1, ["Pistol"]), (9, ["Rifle"])]
    warden = watch.kinds[1]
    stats = warden.bs, warden.toughness, warden.wounds, warden.initiative, warden.leadership
    assert (*stats, warden.save) == (4, 4, 1, 4, 8, 3)
    assert warden.weapons[0].profile == '24" S4 AP5 Rapid Fire'


def test_a_plain_list_has_no_guesses():
    assert guesses(WATCH, hero()) == ""


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("version", ["2.03", "json"])
def test_a_list_saved_again_in_another_encoding(encoding, version):
    text = "\r\n" + army(WATCH, version=version).decode().replace("Watch", "Élite")
    assert list(units(text.encode(encoding))) == ["Élite"]


@pytest.mark.parametrize(
    ("names", "values", "armour", "initiative"),
    [
        ("BS|F|S|R", "4|13|11|10", (13, 11, 10), None),
        ("WS|BS|STR|F|S|R|I|A", "4|4|6|12|11|10|3|2", (12, 11, 10), 3),
        ("WS|BS|S|F|S|R|I|A", "4|4|10|13|12|11|2|3", (13, 12, 11), 2),
        ("WS|BS|F|S|R|S|I|A", "4|4|13|12|11|10|2|3", (13, 12, 11), 2),
        ("WS|BS|S|Front|Side|Rear|I|A", "4|4|6|12|11|10|4|2", (12, 11, 10), 4),
        ("Unit Type|Move| bs |FRONT|Side|Rear|HP", "Vehicle|14|4|11|10|9|3", (11, 10, 9), None),
        ("HA|HP|F|Frontal|Lateral|Posterior|I|A", "5|4|6|12|11|10|4|2", (12, 11, 10), 4),
    ],
)
def test_each_data_sets_vehicles(names, values, armour, initiative):
    (kind,) = only(pick("Engine", profile("Engine", " Vehicle", names, values))).kinds
    assert (kind.bs, kind.armour, kind.initiative) == (4, armour, initiative)


def test_5th_edition_names():
    stats = profile("Scout", "Unit", "WS|BS|S|T|W|I|A|Ld|Sv", "3|3|4|4(5)|1|4|1|n/a|-/6")
    arm = profile("Burner", "Weapons", "Range|Str.|AP|Type|Notes", "Template*|4|5|Assaut 1|Pinning")
    (kind,) = only(pick("Scout", stats, pick("Burner", arm))).kinds
    assert (kind.toughness, kind.leadership, kind.save, kind.invulnerable) == (5, None, None, 6)
    assert kind.weapons[0].profile == "Template S4 AP5 Assault 1, Pinning"


def test_spanish_names_and_centimetres():
    stats = profile(
        "Guardia", "Unidad", "Tipo|HA|HP|F|R|H|I|A|L|S", "Infantería|2|3|5|4|2|6|1|7|5+"
    )
    arm = profile("Fusil", "Arma", "Alcance|F|FP|Tipo", "60 cm|3|-|Fuego rápido, Acoplada")
    (kind,) = only(pick("Guardia", stats, pick("Fusil", arm))).kinds
    read_as = kind.bs, kind.toughness, kind.wounds, kind.initiative, kind.leadership, kind.save
    assert read_as == (3, 4, 2, 6, 7, 5)
    assert kind.weapons[0].profile == '24" S3 AP- Rapid Fire, Twin-linked'


@pytest.mark.parametrize(
    ("names", "values", "why"),
    [
        ("M|WS|BS|S|T|W|A|Ld|Save", '6"|3+|3+|4|4|2|1|7|3+', "no Initiative"),
        ("M|T|SV|W|LD|OC", '6"|4|3+|2|6+|1', "no Initiative"),
        ("M|WS|BS|S|T|W|I|A|LD|CL|WP|IN|SAV", "7|4|4|4|4|1|4|1|7|7|7|7|3+", "no Rapid Fire"),
        ("M|WS|BS|S|T|W|I|A|Ld", "4|3|3|3|3|1|3|1|7", "No model in it has"),
        ("Move|Health|Save|Control", '5"|2|4+|1', "No model in it has"),
    ],
)
def test_other_editions_are_known_by_their_stats_whatever_they_are_called(names, values, why):
    other = army(pick("Them", profile("Them", "Unit", names, values)), system="7th Edition")
    with pytest.raises(Invalid, match=f"Sorry.*{why}"):
        read(other)


def test_stats_on_the_parent_go_to_the_models_named_for_them():
    bikes = squad(
        "Bike Squad",
        foot("Space Biker"),
        foot("Biker Sergeant", LEADER),
        pick("Biker Sergeant", gun("Pistol", PISTOL)),
        pick("Space Bikers w/ Rifle", gun("Rifle", number=3), number=3),
        pick("Biker Armour"),
    )
    assert kit(only(bikes)) == [(1, ["Pistol"]), (3, ["Rifle"])]
    assert [kind.leadership for kind in only(bikes).kinds] == [9, 8]


def test_a_squad_does_not_collapse_into_one_model():
    nine = pick("Warden", gun("Rifle", number=9), number=9, type="model")
    watch = squad("Watch", foot("Warden"), foot("Sergeant", LEADER), nine)
    assert kit(only(watch)) == [(1, []), (9, ["Rifle"])]
    assert "Sergeant has stats but is not listed" in guesses(watch)


def test_a_model_without_stats_takes_a_siblings_and_says_so():
    gunner = pick("Specialist", gun("Melta", MELTA), type="model")
    watch = squad("Watch", SERGEANT, models(4, "Warden", gun("Rifle", number=4)), gunner)
    assert [kind.leadership for kind in only(watch).kinds] == [9, 8, 8]
    assert "Specialist has no stats. Given those of Warden" in guesses(watch)


def test_a_profile_repeated_on_the_unit_adds_no_model():
    assert only(squad("Watch", foot("Warden"), models(5, "Warden"))).model_count == 5


def test_an_upgrade_with_stats_replaces_its_models_but_a_companion_joins_it():
    bike = pick("Bike", foot("Captain on Bike", "Bike|4|4|4|4(5)|1|4|2|9|3+"))
    drones = pick("Drone", foot("Drone", "Infantry|2|2|3|3|1|4|1|7|4+"), number=2)
    unit = only(hero(bike, drones, gun("Rifle")))
    assert kit(unit) == [(1, ["Rifle"]), (2, [])]
    assert (unit.kinds[0].toughness, unit.kinds[0].rules) == (5, ("Bike",))


def test_transports_and_retinues_are_units_of_their_own():
    mule = pick("Dedicated Transport", pick("Mule", hull("Mule"), gun("Turret gun")))
    guard = squad("Guard", models(3, "Veteran", gun("Rifle", number=3)), mule)
    found = units(army(hero("Fearless", guard)))
    assert {name: kit(unit) for name, unit in found.items()} == {
        "Captain": [(1, [])],
        "Guard": [(3, ["Rifle"])],
        "Mule": [(1, ["Turret gun"])],
    }
    assert found["Guard"].kinds[0].rules == ()


def test_a_platoon_is_its_squads_and_namesakes_are_numbered():
    assert list(units(army(squad("Platoon", WATCH, WATCH)))) == ["Watch", "Watch 2"]


def test_a_unit_taken_twice_is_two_units():
    twice = pick("Watch", models(10, "Warden", gun("Rifle", number=10)), number=2, type="unit")
    assert [kit(unit) for unit in units(army(twice)).values()] == [[(5, ["Rifle"])]] * 2


def test_a_squad_of_no_stated_size_is_asked_about():
    assert "gives no number of Warden" in guesses(squad("Watch Squad", foot("Warden")))


def test_a_weapon_profile_repeated_on_its_bearer_and_its_unit_is_one_gun():
    wardens = models(5, "Warden", weapon("Rifle"), gun("Rifle", number=5))
    assert kit(only(squad("Watch", weapon("Rifle"), wardens))) == [(5, ["Rifle"])]


def test_a_gun_that_is_only_named_finds_its_profile_on_the_unit():
    gunner = models(1, "Gunner", pick("Meltagun"))
    wardens = models(4, "Warden", pick("Rifles", number=4))
    watch = squad("Watch", weapon("Rifle"), weapon("Meltagun", MELTA), gunner, wardens)
    assert kit(only(watch)) == [(1, ["Meltagun"]), (4, ["Rifle"])]


def test_equal_models_merge():
    each = models(1, "Warden", gun("Rifle"))
    assert kit(only(squad("Watch", each, each, each))) == [(3, ["Rifle"])]


def test_guns_with_numbers_go_to_that_many_models():
    guns = gun("Rifle", number=7), gun("Meltagun", MELTA), gun("Flamer", "Template|4|5|Assault 1")
    unit = only(squad("Watch", SERGEANT, models(9, "Warden"), *guns))
    assert kit(unit) == [(1, ["Pistol"]), (7, ["Rifle"]), (1, ["Meltagun"]), (1, ["Flamer"])]
    assert unit.kinds[2].name == "Warden with Meltagun"


def test_a_gun_listed_once_is_the_squads_but_a_bought_special_is_one_models():
    watch = squad("Watch", models(5, "Warden"), gun("Meltagun", MELTA, points=10), gun("Rifle"))
    assert kit(only(watch)) == [(1, ["Rifle", "Meltagun"]), (4, ["Rifle"])]
    assert "Rifle is listed once. Given to 5 Warden." in guesses(watch)
    assert "Meltagun is listed once. Given to 1 Warden." in guesses(watch)


def test_a_missing_gun_is_asked_about_and_not_supplied():
    watch = squad("Watch", models(5, "Warden"))
    assert kit(only(watch)) == [(5, [])]
    assert guesses(watch) == "No gun is listed for 5 Warden."


def test_a_missing_stat_leaves_the_unit_out():
    blank = pick("Seer", foot("Seer", "Infantry|4|4|4||2|4|1|8|3+"))
    seer, ghost, watch = read(army(blank, pick("Ghost", type="model"), WATCH)).entries
    assert (seer.fault.column, seer.unit) == ("T", None)
    assert "no stats" in ghost.fault.problem
    assert watch.fault is None


def test_blank_wounds_are_asked_about():
    blank = pick("Seer", foot("Seer", "Infantry|4|4|4|4||4|1|8|3+"))
    assert "Not given for Seer, so taken: W (Wounds) as “1”." in guesses(blank)


def test_a_thrown_grenade_is_no_gun_but_a_launchers_round_and_a_nested_gun_are():
    unit = only(
        hero(
            gun("Frag Grenades", '8"|3|-|Assault 1, Blast'),
            pick("Grenade Launcher", weapon("Krak grenade", '24"|6|4|Assault 1')),
            pick("Claw", weapon("Claw", "-|x2|2|Melee"), gun("Meltagun", MELTA)),
        )
    )
    assert kit(unit) == [(1, ["Krak grenade", "Meltagun", "Frag Grenades", "Claw"])]
    assert [each.type for each in unit.kinds[0].weapons] == ["Assault"] * 2 + ["Melee"] * 2


def test_firing_modes_are_one_gun_and_a_combi_barrel_fires_once():
    combi = pick("Combi-melta", weapon("Meltagun", MELTA), weapon("Boltgun"))
    bolter, melta = only(hero(combi)).kinds[0].weapons
    assert (bolter.name, bolter.alternative, melta.alternative) == ("Boltgun", False, True)
    assert melta.traits == ("Melta", "One Shot")


def test_counts_in_names_and_rules_beside_profiles():
    array = pick("2x Rifle Array", weapon("Rifle"), "Twin Linked")
    guns = only(pick("Mule", hull("Mule"), array)).kinds[0].weapons
    assert [each.profile for each in guns] == ['24" S4 AP5 Rapid Fire, Twin-linked'] * 2


def test_a_gun_that_cannot_be_read_is_named():
    odd = hero(gun("Zapper", '24"|2D6|2|Assault 1'))
    assert kit(only(odd)) == [(1, [])]
    assert "A gun is left out. Zapper: Strength" in guesses(odd)


@pytest.mark.parametrize(
    ("text", "saves"),
    [
        ("Gives a 2+ armour save.", (2, None)),
        ("It has a +2 armour save and a 4+ Invulnerable save.", (2, 4)),
        ("An invulnerable save of 5+.", (3, 5)),
        ("A 4+ invulnerable save in close combat.", (3, None)),
        ("Gives a 4+ armour save.", (3, None)),
    ],
)
def test_saves_in_wargear_are_taken_as_guesses(text, saves):
    captain = hero(wargear("Heirloom", text))
    (kind,) = only(captain).kinds
    assert (kind.save, kind.invulnerable) == saves
    assert ("Heirloom" in guesses(captain)) == (saves != (3, None))


def test_what_is_ignored_is_reported():
    bunker = pick("Bunker", profile("Bunker", "Building", "Armour Value", "14"), type="model")
    reading = read(army(hero("Stubborn", "Wading", wargear("Map", "Helps.")), bunker))
    assert reading.entries[0].rows[0]["Rules"] == "Stubborn"
    assert reading.entries[0].ignored == ("Wading", "Map")
    assert "Bunker (not a fighting unit)" in reading.ignored


def test_a_huge_number_is_refused_before_any_model_is_made():
    (entry,) = read(army(squad("Horde", models(999_999_999, "Grunt")))).entries
    assert "at most 100 models" in entry.fault.problem


def gear(name, text):
    return pick(name, profile(name, "Wargear Item", "Description", text))


def test_a_transport_with_drones_is_split_from_its_team():
    skiff = pick("Skiff", hull("Skiff"), models(2, "Drone"), type="model")
    found = units(army(squad("Watch", models(6, "Warden"), skiff)))
    assert {name: unit.model_count for name, unit in found.items()} == {
        "Watch": 6,
        "Skiff": 1,
        "Drone": 2,
    }


def test_a_number_in_a_name_counts_the_models():
    scouts = pick("4 Scouts", foot("Scout"), gun("Rifle"))
    assert kit(units(army(squad("Patrol", scouts)))["Patrol"]) == [(4, ["Rifle"])]


def test_a_psychic_power_is_no_gun():
    seer = models(1, "Seer", gun("Pistol", PISTOL), pick("Psychic Powers", gun("Smite")))
    assert kit(units(army(seer))["Seer"]) == [(1, ["Pistol"])]


def test_a_combi_weapon_with_one_profile_fires_once():
    (weapon,) = units(army(models(1, "Chief", gun("Combi-melta", MELTA))))["Chief"].kinds[0].weapons
    assert "One Shot" in weapon.traits


@pytest.mark.parametrize(
    ("part", "guess"),
    [
        (gear("Plate", "Its Armour Save is improved to 2+."), "A 2+ save, from the text of Plate"),
        (gear("Shield", "A 6+ invulnerable save, increasing to 5+ in close combat."), "A 6+ inv"),
        (gear("Boon", "The model has +1 Toughness."), "+1 Toughness, which is not applied"),
        (gear("Kit", "His unit has Feel No Pain."), "Feel No Pain, which is not applied"),
        (pick("Upgrade one Warden", foot("Chief", LEADER)), "Chief may be one of the others"),
    ],
)
def test_what_changes_results_is_never_dropped_in_silence(part, guess):
    (entry,) = read(army(squad("Watch", models(5, "Warden", gun("Rifle", number=5)), part))).entries
    assert guess in " ".join(entry.guesses)


def test_a_save_in_the_text_of_a_rule():
    fiend = models(1, "Fiend")
    fiend["rules"] = [{"name": "Unreal", "description": "It has a 5+ invulnerable save."}]
    assert units(army(fiend, version="json"))["Fiend"].kinds[0].invulnerable == 5
