"""Who is a model and what each carries, beyond the plain case: counts, blades, roles and seats."""

import pytest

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
)

CHIEF = pick("Chief", foot("Chief", "Infantry (Character)|5|4|3|4|1|4|2|9|3+"), type="model")
RIFLES = gun("Rifle", number=4)


def only(*selections):
    (unit,) = units(army(*selections)).values()
    return unit


def entry(selection):
    (found,) = read(army(selection)).entries
    return found


def mule(*parts):
    return pick("Mule", hull("Mule"), *parts, type="model")


@pytest.mark.parametrize(
    ("names", "values"),
    [
        ("WS|BS|S|T|W|I|A|Ld|Sv", "5|4|6|4|1|3|2(3)|8|3+"),
        ("Tipo|HA|HP|F|R|H|I|A|L|S", "Infantería|5|4|6|4|1|3|2|8|3+"),
        ("WS|BS|STR|F|S|R|I|A", "5|4|6|12|11|10|3|2"),
        ("WS|BS|S|F|S|R|I|A", "5|4|6(10)|12|11|10|3|2"),
        ("WS|BS|F|S|R|S|I|A", "5|4|12|11|10|6|3|2"),
        ("WS|BS|S|Front|Side|Rear|I|A", "5|4|6|12|11|10|3|2"),
        ("HA|HP|F|Frontal|Lateral|Posterior|I|A", "5|4|6|12|11|10|3|2"),
    ],
)
def test_each_data_sets_close_combat_stats(names, values):
    (kind,) = only(pick("One", profile("One", "Unit", names, values))).kinds
    assert (kind.ws, kind.strength, kind.attacks) == (5, 6, 2)


def test_random_attacks_are_asked_about():
    spawn = entry(pick("Spawn", foot("Spawn", "Beast|3|0|5|5|3|3|D6|10|-")))
    assert (spawn.fault, spawn.guesses) == (None, ("A “D6” cannot be read, so is left out.",))


@pytest.mark.parametrize(
    ("part", "sort", "strength"),
    [
        (gun("Power Fist", "-|x2|2|Melee, Unwieldy"), "power fist", 8),
        (gun("Power Axe", "-|+1|2|Melee"), "power weapon", 5),
        (
            pick("Power Fist", profile("Power Fist", "Melee Weapons", "Ability", "Slow.")),
            "power fist",
            8,
        ),
        (pick("Thunder hammer"), "thunder hammer", 8),
        (gun("Stick", "-|User|-|Melee"), "close combat weapon", 4),
    ],
)
def test_a_close_combat_weapon_with_a_profile_a_paragraph_or_only_a_name(part, sort, strength):
    (found,) = only(models(1, "Hero", part)).kinds[0].weapons
    assert (found.blade.sort, found.blade.strength(4)) == (sort, strength)


def test_grenades_are_everyones_and_a_fine_weapon_the_leaders():
    watch = squad(
        "Watch",
        CHIEF,
        models(4, "Warden", RIFLES),
        pick("Frag and Krak grenades"),
        pick("Power fist"),
    )
    grenades = ["Frag grenades", "Krak grenades"]
    assert kit(only(watch)) == [(1, [*grenades, "Power fist"]), (4, ["Rifle", *grenades])]
    assert entry(watch).guesses == ("Power fist is listed once. Given to 1 Chief.",)


def test_a_weapon_that_shoots_and_strikes_has_one_bearer():
    both = weapon("Spear - Shooting", '12"|5|5|Assault 1'), weapon("Spear (Melee)", "-|+1|-|Melee")
    watch = squad("Watch", models(4, "Warden"), pick("Spear", *both, number=2))
    assert kit(only(watch)) == [(2, ["Spear", "Spear (Melee)"]), (2, [])]


def test_army_rules_are_kept_from_rules_abilities_and_wargear():
    ability = profile("Synapse Creature", "Abilities", "Description", "Keeps order.")
    unknown = profile("Brooding", "Abilities", "Description", "Sulks.")
    found = entry(models(1, "Beast", "Living Metal", ability, unknown, pick("Toxin sacs")))
    assert found.cell("Rules") == "Living Metal, Synapse Creature, Toxin sacs"
    assert found.ignored == ("Brooding",)


@pytest.mark.parametrize("version", VERSIONS)
def test_the_role_and_a_transports_seats(version):
    seats = "10 Models. No riders.|Rear|Two models may fire from the hatch."
    carrier = mule(profile("Mule", "Transport", "Capacity|Access Points|Fire Points", seats))
    categories = ["Infantry", "Compulsory Troops:"] if version not in VERSIONS[:2] else []
    watch = pick("Watch", models(4, "Warden", RIFLES), carrier, type="unit", categories=categories)
    file = army(watch, version=version, category="Troops")
    found = [(unit.role, unit.capacity, unit.fire_points) for unit in units(file).values()]
    assert found == [("Troops", None, None), ("Dedicated Transport", 10, 2)]
    assert "No riders" in read(file).entries[1].ignored[0]


@pytest.mark.parametrize(
    ("part", "rifles"),
    [
        *((pick(name, weapon("Rifle")), 3) for name in ("Three Rifles", "Rifle x3", "Rifle (x3)")),
        (pick("Pair of Rifles", gun("Rifle")), 2),
        (pick("Two Rifles", gun("Rifle", number=2)), 2),
        (pick("Two Rifles", gun("Rifle"), gun("Rifle")), 2),
        (pick("2x Rifle", weapon("Rifle"), gun("Rifle")), 2),
        (pick("Two Rifles and a Burner", weapon("Rifle"), weapon("Burner")), 2),
        (pick("A Rifle and two Burners", gun("Rifle"), gun("Burner")), 1),
        (pick("Rifle Sponsons", gun("Rifle")), 2),
        (pick("Rifle", weapon("Rifle"), weapon("Rifle")), 2),
        (pick("30 Calibre Rifle", weapon("Rifle")), 1),
    ],
)
def test_a_count_in_a_name_is_counted_once(part, rifles):
    ((_, names),) = kit(only(mule(part)))
    assert names.count("Rifle") == rifles


def test_a_models_own_count_is_not_its_guns():
    assert kit(only(squad("Watch", pick("4 Wardens", foot("Warden"), weapon("Rifle"))))) == [
        (4, ["Rifle"])
    ]


def test_models_listed_apart_are_some_of_their_parents_number():
    gunner = pick("Warden with Burner", foot("Warden"), weapon("Burner"))
    found = only(
        squad("Watch", models(5, "Warden", gun("Pistol", '9"|4|5|Pistol', number=5), gunner))
    )
    assert kit(found) == [(4, ["Pistol"]), (1, ["Burner", "Pistol"])]


def test_a_gun_with_no_profile_has_umpires_own_as_a_guess():
    found = entry(models(1, "Hero", pick("Meltagun")))
    assert found.cell("Weapons") == 'Meltagun (12" S8 AP1 Assault 1, Melta)'
    assert "Given Umpire's own" in found.guesses[0]


def test_a_heading_that_says_twin_linked_is_of_the_gun_below():
    guns = only(mule(pick("2x Twin-linked Rifles", gun("Rifle")))).kinds[0].weapons
    assert [each.traits for each in guns] == [("Twin-linked",)] * 2


def test_what_a_name_lists_beside_its_one_profile_is_kept_or_reported():
    hammer = weapon("Thunder Hammer", "-|x2|2|Melee")
    hero = models(
        1,
        "Hero",
        pick("Thunder Hammer and Storm Shield", hammer),
        pick("Rifle & Pennant", weapon("Rifle")),
    )
    assert kit(only(hero)) == [(1, ["Rifle", "Thunder Hammer", "Storm Shield"])]
    assert entry(hero).ignored == ("Pennant",)


def test_profiles_that_a_name_does_not_list_are_modes_of_one_gun():
    both = pick("Rifle with launcher", weapon("Rifle"), weapon("Frag"), weapon("Krak"))
    assert [each.alternative for each in only(mule(both)).kinds[0].weapons] == [False, False, True]


def test_a_model_that_only_resembles_its_neighbour_is_a_guess():
    drones = squad("Drones", models(4, "Gun Drone", RIFLES), pick("Shield Drone", number=2))
    assert "Shield Drone has no stats. Given those of Gun Drone." in entry(drones).guesses
