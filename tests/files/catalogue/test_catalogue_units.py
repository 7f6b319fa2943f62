"""What a catalogue's units come with, on invented files."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.catalogue import muster
from bot.rules.errors import Invalid
from tests.support.catalogues import (
    SYSTEM,
    WATCH,
    built,
    carried,
    catalogue,
    element,
    entry,
    foot,
    group,
    gun,
    having,
    info,
    limit,
    link,
    model,
    modifier,
    named,
    only,
    profile,
    read,
    role,
    rule,
    shared,
    unit,
    weapon,
)


def said(found):
    return " ".join((*found.entry.guesses, *found.entry.ignored))


def test_a_unit_comes_at_its_smallest_with_its_default_wargear():
    found = named(read(WATCH, SYSTEM), "Wardens")
    squad = built(found)
    assert carried(squad) == {"Warden": (4, ["Arc rifle"]), "Reeve": (1, ["Sidearm"])}
    reeve = squad.kinds[1]
    assert (reeve.ws, reeve.bs, reeve.strength, reeve.toughness) == (5, 4, 3, 4)
    assert (reeve.wounds, reeve.initiative, reeve.attacks, reeve.leadership) == (2, 4, 2, 9)
    assert (reeve.save, reeve.rules, squad.role) == (4, ("Stubborn",), "Troops")
    assert muster.points(found.recipe, {}) == 4 * 10 + 20
    assert not found.entry.guesses


def test_a_transport_is_a_unit_of_its_own_and_an_entry_without_stats_is_reported():
    found = read(WATCH, SYSTEM)
    wagon = built(named(found, "Wagon"))
    assert (wagon.capacity, wagon.fire_points, wagon.role) == (12, 2, "Dedicated Transport")
    assert wagon.kinds[0].armour == (12, 11, 10)
    assert found.unread == [("Banner", "The catalogue gives no stats for it.")]


def test_without_the_game_system_a_unit_says_what_it_lacks():
    wardens = named(read(WATCH), "Wardens")
    assert carried(built(wardens))["Warden"] == (4, [])
    assert "The files lack Arc rifle, so it is left out." in wardens.entry.guesses
    known = only(foot("Scout"), info("Boltgun"))
    assert built(known).kinds[0].weapons[0].profile == '24" S4 AP5 Rapid Fire'
    assert "Umpire's own is used" in said(known)


def test_a_walker_has_its_strength_apart_from_its_side_armour():
    (kind,) = built(only(profile("Walker Vehicle", "Strider", "4|3|6|12|11|10|2|2(3)"))).kinds
    assert (kind.strength, kind.armour, kind.initiative, kind.attacks) == (6, (12, 11, 10), 2, 2)


def arms(default=None, least=1):
    options = weapon("Dear", points=5), weapon("Free"), weapon("Also free")
    return group("Arms", *options, least=least, most=least or 1, default=default)


@pytest.mark.parametrize(
    ("choice", "guns", "is_guessed"),
    [
        (lambda: arms("e-Dear"), ["Dear"], False),
        (lambda: arms(), ["Free"], True),
        (lambda: arms("none"), ["Free"], True),
        (lambda: arms(least=2), ["Free", "Also free"], True),
        (lambda: arms("elsewhere"), ["Also free"], False),
        (lambda: arms(least=0), [], False),
        (lambda: weapon("Pair", least=2), ["Pair", "Pair"], False),
        (lambda: weapon("Secret", least=1, hidden="true"), [], False),
    ],
)
def test_a_groups_default_is_the_catalogues_or_else_is_said(choice, guns, is_guessed):
    namesake = shared(entry("Also free", id="elsewhere"))
    (found,) = read(catalogue(unit("Hero", foot("Hero"), choice()), namesake)).units
    assert carried(built(found)) == {"Hero": (1, guns)}
    assert ("has no default" in said(found)) == is_guessed


def test_the_rank_and_file_make_up_a_groups_minimum():
    leader, trooper = model("Chief", foot("Chief"), most=1), model("Kin", foot("Kin"), gun("Bow"))
    found = only(group("Mob", leader, trooper, least=10, most=30))
    assert carried(built(found)) == {"Kin": (10, ["Bow"])}
    assert not found.entry.guesses


def test_models_without_stats_have_their_units():
    found = only(foot("Kin"), foot("Chief", "5|5|5|5|1|5|1|9|3+"), gun("Bow"),
                 model("Kin", least=3), model("Chief", least=1))  # fmt: skip
    assert [(k.name, len(k.figures), k.bs) for k in built(found).kinds] == [
        ("Kin", 3, 3),
        ("Chief", 1, 5),
    ]


def test_a_profile_linked_twice_is_two_guns_and_two_of_one_name_are_ways_to_fire():
    modes = gun("Tube (Frag)", '48"|4|6|Heavy 1, Blast'), gun("Tube (Krak)", '48"|8|3|Heavy 1')
    found = only(profile("Vehicle", "Tank", "3|12|12|10"), gun("Side"), info("Side"), *modes)
    weapons = built(found).kinds[0].weapons
    assert sorted((w.name, w.alternative) for w in weapons) == [
        ("Side", False),
        ("Side", False),
        ("Tube (Frag)", False),
        ("Tube (Krak)", True),
    ]


@pytest.mark.parametrize(
    ("values", "expected", "note"),
    [
        ('36"|8|3|Ordnace 1, Large Blast', '36" S8 AP3 Ordnance 1, Large Blast', "Ordnace"),
        ('24"|6|3|Blast, Pinning', '24" S6 AP3 Assault 1, Blast, Pinning', "is taken as"),
        ('24"|5|D6|Assault 1', '24" S5 AP4 Assault 1', "D6 is taken as 4"),
        ('12"|3|5|Assault X', '12" S3 AP5 Assault 1', "Assault X"),
        (f'24"|4|5|Pistol, Lance ({"words " * 30})', '24" S4 AP5 Pistol, Lance', "(Odd)"),
    ],
)
def test_an_odd_profile_is_mended_and_said(values, expected, note):
    found = only(foot("Hero"), gun("Odd", values))
    assert built(found).kinds[0].weapons[0].profile == expected
    assert note in said(found)


@pytest.mark.parametrize(
    ("name", "prose", "expected"),
    [
        ("Power Fist", "", {"power": True, "times": 2}),
        (
            "Glaive",
            "A two-handed Master-crafted power weapon.",
            {"power": True, "two_handed": True},
        ),
        ("Fang", "No armour save may be taken against it.", {"power": True}),
        ("Saw", "It adds +1 S to the model's attacks.", {"power": False, "plus": 1}),
        ("Sting", "Its attacks are Poisoned 2+", {"poisoned": 2}),
        ("Arm", "An additional attack that ignores armour saves.", {"power": False}),
    ],
)
def test_a_close_combat_weapon_goes_by_its_name_or_its_text(name, prose, expected):
    found = only(foot("Hero"), profile("Melee Weapons", name, prose))
    blade = built(found).kinds[0].weapons[0].blade
    assert {key: getattr(blade, key) for key in expected} == expected
    assert (f"{name} is taken as" in said(found)) == bool(prose)


def test_a_save_in_the_text_of_wargear_is_applied_and_said():
    found = only(foot("Hero"), profile("Wargear", "Halo", "It confers a 4+ invulnerable save."))
    assert (built(found).kinds[0].save, built(found).kinds[0].invulnerable) == (5, 4)
    assert "text of Halo" in said(found)


def test_an_artillery_piece_is_its_crew():
    piece = entry("Piece", profile("Vehicle", "Piece", "|10|10|10"), foot("Crew"), info("Crew"),
                  gun("Mortar", '48"|5|5|Heavy 1'), least=1)  # fmt: skip
    found = only(rule("Artillery"), piece)
    assert list(carried(built(found)).values()) == [(1, ["Mortar"]), (1, [])]
    assert "10/10/10" in said(found)


def test_a_platoons_squads_are_units_that_share_its_role():
    staff = unit("Staff", model("Officer", foot("Officer"), least=1), least=1)
    line = unit("Line", model("Private", foot("Private"), least=8), least=2)
    found = read(catalogue(unit("Platoon", staff, line, role("Troops"))))
    sizes = {each.entry.name: (built(each).model_count, built(each).role) for each in found.units}
    assert sizes == {"Platoon": (8, "Troops"), "Staff": (1, "Troops"), "Line": (8, "Troops")}
    assert "made of Line and Staff" in said(named(found, "Platoon"))


def test_a_modifier_applies_unless_it_has_conditions_and_then_it_is_said():
    tough = modifier("increment", "T", 1), modifier("set", "BS", 9, having("Scope"))
    more = limit("min", 2, id="size"), modifier("set", "size", 4)
    found = only(model("Kin", foot("Kin", "4|3|3|4|1|3|1|7|5+", *tough), *more))
    (kind,) = built(found).kinds
    assert (len(kind.figures), kind.toughness, kind.bs) == (4, 5, 3)
    assert "what other choices change in Kin" in said(found)


def test_the_older_schema_has_values_in_attributes():
    values = zip("WS BS S T W I A Ld Sv".split(), "2 5 3 6 1 3 1 7 2+".split(), strict=True)  # noqa: SIM905
    cells = (element("characteristic", name=name, value=value) for name, value in values)
    (kind,) = built(only(element("profile", *cells, name="Old", profileTypeName="Unit"))).kinds
    assert (kind.bs, kind.toughness, kind.save) == (5, 6, 2)


def test_a_unit_that_no_sheet_can_hold_is_reported_with_the_cause():
    found = read(catalogue(unit("Blob", foot("Blob", "4|3|3|lots|1|3|1|7|5+"))))
    assert found.unread == [("Blob", "T: It must be a whole number from 1 to 10, not “lots”.")]


def test_weapons_are_named_whole_and_by_each_way_of_firing():
    found = read(catalogue(shared(gun("Odd", "far|hard|deep|Assault 1"))), SYSTEM)
    assert (found.weapons, found.odd_weapons) == ({}, ["Odd"])
    assert set(read(SYSTEM).weapons) == {"Arc rifle", "Lobber", "Lobber (Frag)", "Lobber (Slug)"}


def test_links_that_loop_or_multiply_end(monkeypatch):
    monkeypatch.setattr("bot.files.catalogue.options.MOST_OPTIONS", 200)
    loop = shared(entry("Loop", link("Loop"), gun("Bow"), least=1))
    (found,) = read(catalogue(unit("Hero", foot("Hero"), link("Loop")), loop)).units
    assert carried(built(found)) == {"Hero": (1, ["Bow"])}
    levels = (shared(entry(f"L{n}", *(link(f"L{n + 1}") for _ in range(9)))) for n in range(12))
    ((name, why),) = read(catalogue(unit("Hero", foot("Hero"), link("L0")), *levels)).unread
    assert (name, "over 200 options" in why) == ("Hero", True)


def test_too_many_units_refuse_the_file(monkeypatch):
    monkeypatch.setattr("bot.files.catalogue.units.MOST_UNITS", 2)
    with pytest.raises(Invalid, match="more than 2 units"):
        read(WATCH, SYSTEM)


WORDS = st.text("bcdfgkmpqvz", min_size=6, max_size=9).map(str.capitalize)
PLACES = {
    "rule": rule,
    "ability": lambda word: profile("Abilities", word, "Some words."),
    "wargear": lambda word: profile("Wargear", word, "Some words."),
    "power": lambda word: profile("Psychic Power", word, "Some words."),
    "blade": lambda word: profile("Melee Weapons", word, "Some words."),
    "unknown profile": lambda word: profile("Mystery", word, "1|2", columns="X|Y"),
    "second body": lambda word: foot(word),
    "gun": gun,
    "gun with no values": lambda word: gun(word, "|||"),
    "gun with odd values": lambda word: gun(word, "far|hard|deep|Assault 1"),
    "gun's rule": lambda word: gun(f"Gun {word[::-1]}", f'24"|4|5|Assault 1, {word}'),
    "gun's notes": lambda word: gun(word, '24"|4|5|Assault 1|It hums.'),
    "gun's column": lambda word: profile(
        "Weapons", word[::-1], '24"|4|5|Pistol|7', columns=f"Range|Str.|AP|Type|{word}"
    ),
    "broken link": info,
    "broken entry": link,
    "bare upgrade": lambda word: entry(word, least=1),
}


@settings(max_examples=40)
@given(
    st.dictionaries(WORDS, st.sampled_from(list(PLACES)), min_size=1, max_size=6),
    st.sampled_from(["unit", "model", "upgrade", "group"]),
)
def test_text_that_is_not_used_is_reported(words, where):
    parts = [PLACES[place](word) for word, place in words.items()]
    gear = entry("Kit", *parts, least=1), group("Arms", entry("Kit", gun("Bow")), *parts, least=1)
    own = {"unit": [], "model": parts, "upgrade": gear[:1], "group": gear[1:]}[where]
    found = only(model("Kin", foot("Kin"), *own, least=2), *(parts if where == "unit" else []))
    told = f"{said(found)} {built(found).model_dump_json()}"
    for word, place in words.items():
        assert word in told
        assert place != "gun's notes" or "It hums" in told
