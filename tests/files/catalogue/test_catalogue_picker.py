"""Setting a unit's size and swapping its weapons."""

import pytest

from bot.files.catalogue import picker
from bot.rules.errors import Invalid
from tests.support.catalogues import (
    SYSTEM,
    WATCH,
    carried,
    entry,
    foot,
    group,
    gun,
    having,
    model,
    modifier,
    named,
    only,
    outfitted,
    profile,
    read,
    weapon,
)


@pytest.fixture(scope="module")
def wardens():
    return named(read(WATCH, SYSTEM), "Wardens")


def test_it_asks_the_size_then_who_then_their_gear(wardens):
    size, gunners, arms = picker.questions(wardens.recipe, {})
    assert (list(size.choices), size.picked) == (["5", "6", "7", "8", "9", "10"], ("5",))
    assert "2x Gunner with Torch" in gunners.choices
    assert (list(arms.choices), arms.picked) == (["Sidearm", "Maul"], ("Sidearm",))


def test_a_specialist_takes_a_troopers_place(wardens):
    squad = outfitted(wardens, {"size": "8"}, {"gunner": "Gunner with Lobber\nGunner with Torch"})
    assert carried(squad) == {
        "Warden": (5, ["Arc rifle"]),
        "Reeve": (1, ["Sidearm"]),
        "Gunner with Lobber": (1, ["Lobber (Frag)", "Lobber (Slug)"]),
        "Gunner with Torch": (1, ["Torch"]),
    }


def test_a_swap_can_be_taken_back(wardens):
    swap = {"reeve_arms": "Maul", "gunner": "Gunner with Torch"}
    assert carried(outfitted(wardens, swap))["Reeve"] == (1, ["Maul"])
    assert outfitted(wardens, swap, {"reeve_arms": "Sidearm", "gunner": ""}) == outfitted(wardens)


@pytest.mark.parametrize(
    ("answers", "problem"),
    [
        ({"size": "11"}, "from 5 to 10 models"),
        ({"size": "many"}, "whole number"),
        ({"gunner": "2x Gunner with Torch\nGunner with Lobber"}, "Take up to 2, not 3"),
        ({"reeve_arms": ""}, "Take 1, not 0"),
        ({"reeve_arms": "Axe"}, "no choice called"),
    ],
)
def test_an_illegal_choice_is_refused(wardens, answers, problem):
    with pytest.raises(Invalid, match=problem):
        outfitted(wardens, answers)


def test_a_weapon_team_takes_the_place_of_two():
    shifts = (modifier("set", limit, 9, having("Team")) for limit in ("min", "max"))
    members = model("Private", foot("Private")), model("Team", foot("Team"), gun("Big"), most=1)
    squad = outfitted(only(group("Squad", *members, *shifts, least=10, most=10)), {"squad": "Team"})
    assert carried(squad) == {"Private": (8, []), "Team": (1, ["Big"])}


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("One may replace its bow with", {"Kin with Net": (1, ["Net"]), "Kin": (2, ["Bow"])}),
        ("The entire mob may take", {"Kin": (3, ["Bow", "Net"])}),
    ],
)
def test_the_units_own_options_go_by_their_wording(heading, expected):
    found = only(
        model("Kin", foot("Kin"), gun("Bow"), least=3, most=3), group(heading, weapon("Net"))
    )
    (question,) = picker.questions(found.recipe, {})
    assert carried(outfitted(found, {question.key: "Net"})) == expected


def test_a_promotion_adds_no_model():
    chief = entry("Upgrade to Chief", foot("Chief", "5|5|3|4|1|3|2|9|3+"), most=1)
    found = only(model("Kin", foot("Kin"), gun("Bow"), least=5, most=5), chief)
    kinds = outfitted(found, {"options": "Upgrade to Chief"}).kinds
    assert [(len(kind.figures), kind.bs, len(kind.weapons)) for kind in kinds] == [
        (1, 5, 1),
        (4, 3, 1),
    ]


def test_an_option_under_a_gun_is_asked_once_the_gun_is_taken():
    linked = entry("Blaster", gun("Blaster"), entry("Twin-linked (as two choices)", most=1), most=1)
    found = only(foot("Suit"), linked)
    squad = outfitted(
        found, {"options": "Blaster"}, {"blaster_options": "Twin-linked (as two choices)"}
    )
    assert squad.kinds[0].weapons[0].traits == ("Twin-linked",)


def test_a_bike_adds_toughness_and_a_sponson_is_a_pair():
    (rider,) = outfitted(only(foot("Hero"), entry("Bike", most=1)), {"options": "Bike"}).kinds
    assert (rider.own_toughness, rider.toughness, rider.rules) == (4, 5, ("Bike",))
    tank = only(profile("Vehicle", "Tank", "3|12|12|10"), group("Sponsons", weapon("Guns"), most=1))
    assert carried(outfitted(tank, {"sponsons": "Guns"})) == {"Tank": (1, ["Guns", "Guns"])}


def test_no_picker_has_more_choices_than_discord_shows():
    found = only(foot("Hero"), group("Armoury", *(weapon(f"Gun {n}") for n in range(30)), most=2))
    asked = picker.questions(found.recipe, {})
    assert [len(question.choices) for question in asked] == [25, 10]
    assert carried(outfitted(found, {"armoury2": "2x Gun 29"})) == {"Hero": (1, ["Gun 29"] * 2)}
