import pytest

from bot.rules.duel.sheet.stacks import looks_like_counters
from bot.rules.duel.units.armies import Quality
from bot.rules.duel.units.counters import Kind, Nerve, State, Trait
from tests.support.listings import (
    LEADER,
    MALFUNCTIONED,
    SQUAD,
    WEAPON,
    cells_of,
    one,
    over,
    read,
    says,
)


def man(base, **cells):
    (counter,) = one(base, **cells).unit.troops
    return counter


@pytest.mark.parametrize(
    ("given", "kind"),
    [
        ({"piece": "xx537Hs|xx537S@ss"}, Kind.HALF_SQUAD),
        ({"piece": "xx537CSF"}, Kind.CREW),
        ({"piece": "xx537Csq"}, Kind.SQUAD),
        ({"piece": "xx237redS", "firepower": "2"}, Kind.SQUAD),
        ({"piece": "xx537S", "size": "half"}, Kind.HALF_SQUAD),
        ({"piece": "", "class": "crew"}, Kind.CREW),
    ],
)
def test_how_many_men(given, kind):
    assert man(SQUAD, **given).kind is kind


def test_a_squad_that_is_on_no_chart_brings_its_abilities():
    yes = dict.fromkeys(("assault_fire", "elr", "self_rally"), "yes")
    squad = man(SQUAD, morale="7/9", smoke="4", **{"class": "[E]"}, **yes)
    assert (squad.figures, squad.quality, squad.smoke_exponent) == ((5, 3, 7), Quality.ELITE, 4)
    assert squad.but(state=State.BROKEN).current_morale == 9
    assert squad.has_assault_fire(1939)
    assert squad.is_underlined
    assert squad.has(Trait.SELF_RALLY)
    assert man(SQUAD, **{"class": "C"}).nerve is Nerve.INEXPERIENCED


def test_a_squad_of_an_unknown_nation_takes_nothing_from_anothers_chart():
    """The Axis minors' 5-3-7 has a smoke exponent, and a broken morale of 6."""
    squad = man(SQUAD, nationality="zz")
    assert (squad.smoke_exponent, squad.but(state=State.BROKEN).current_morale) == (0, 7)


@pytest.mark.parametrize(
    ("code", "grade", "army"),
    [("ge", "ss", "SS"), ("am", "(M)", "USMC"), ("hu", "1", "Axis minor")],
)
def test_its_army(code, grade, army):
    assert man(SQUAD, nationality=code, **{"class": grade}).army == army


@pytest.mark.parametrize(
    ("base", "given", "note"),
    [
        (SQUAD, {"piece": "plain"}, "Taken as a squad"),
        (SQUAD, {"size": "stripedsquad"}, "Step Reduction"),
        (SQUAD, {"range": "(1)"}, "brackets"),
        (SQUAD, {"nationality": "ch"}, "the listing's 0. Umpire's chart has 2"),
        (SQUAD, {"nationality": "ge"}, "listed without Assault Fire"),
        (SQUAD, {"nationality": "ch"}, "listed as 1st line, and Umpire's chart has it as elite"),
        (WEAPON, {}, "Repair Number"),
        (WEAPON, {"counter": "FT", "value": "20", "range": "1"}, "every FT as 24-1"),
        (WEAPON, {"overrides": "extra=.50@E:1.0:2.0"}, ".50 cal"),
        (WEAPON, {"breakdown": "Q7"}, "Taken as B12"),
    ],
)
def test_a_guess_or_a_gap_is_noted(base, given, note):
    assert says(one(base, **given), note)


def test_single_men():
    rows = [{}, {"armor": "yes"}, {"values": "1-4-9"}, {"values": "2-2-9"}]
    rows += [{"values": "9", "broken": "yes"}, {"wounded": "yes"}, {"values": "Sniper"}]
    listing = read(*(LEADER | row for row in rows))
    assert {each.unit.name: cells_of(each)["Counters"] for each in listing.units} == {
        "Italian SMC 9-1": "9-1 Italian",
        "Italian SMC 9-1 armor leader": "9-1 Italian armor leader",
        "Italian SMC hero": "hero Italian",
    }
    assert [place for place, _ in listing.unread] == ["2-2-9 (row 5)", "rows 6-8"]


@pytest.mark.parametrize(
    ("given", "counters"),
    [
        ({"breakdown": "*B10"}, "MMG 5-9 B10 R4"),
        ({"counter": "dmHMG(x)", "rof": "1"}, "LMG 5-9 R4"),
        ({"counter": "ATR", "value": "1", "rof": ""}, "ATR 1-9 B12 R4"),
        ({"counter": "BAZ44(a)", "value": "8", "range": "4", "breakdown": "X9"}, "BAZ 44 B9"),
        (
            {"counter": "MTR", "value": f"{over(42)}&#x273D;", "range": "[1-7][*]", "rof": "1[*]"},
            "42mm mortar 1-7 ROF1 R4",
        ),
    ],
)
def test_a_weapon_takes_its_repair_number_from_the_next_row(given, counters):
    (listed,) = read(WEAPON | given, MALFUNCTIONED).units
    assert cells_of(listed)["Counters"] == counters


def test_a_carried_gun_is_a_gun():
    cells = cells_of(one(WEAPON, counter="INF", value=f"{over(37)}&#x273D;", range=""))
    assert cells.items() >= {"Type": "gun", "Gun": "37* no AP", "Emplaced": "no"}.items()


@pytest.mark.parametrize(("base", "column"), [(SQUAD, "firepower"), (WEAPON, "range")])
def test_a_row_that_lacks_one_figure_is_not_taken_for_a_marker(base, column):
    assert read(base | {column: ""}).unread[0][1].startswith(f"{column}: It must be")


@pytest.mark.parametrize("counter", ["BAZ61", "Catapult"])
def test_a_weapon_with_no_rules_is_refused_by_name(counter):
    assert read(WEAPON | {"counter": counter}).unread[0][0] == f"{counter} (row 2)"


@pytest.mark.parametrize("base", [SQUAD, LEADER, WEAPON])
@pytest.mark.parametrize("code", ["ge", ""])
def test_no_command_takes_a_name_for_counters(base, code):
    assert not looks_like_counters(one(base, nationality=code).unit.name)
