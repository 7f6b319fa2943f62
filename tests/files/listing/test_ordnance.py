import pytest

from tests.support.listings import GUN, cells_of, one, over, read, says, under

MORTAR = {"gun_type": "MTR", "caliber": f"{over(44)}*", "range": "2-9", "target_size": "–"}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (
            {},
            {"Gun": "47L [0-90]", "ROF": "2", "Size": "1", "Gunshield": "yes", "Nation": "French"},
        ),
        ({"special": "T, LF [NT, 1 ROF, B10]"}, {"Mount": "T", "ROF": "2", "Breakdown": "B12"}),
        ({"special": "NT, no Gunshield, no IF"}, {"Gunshield": "no", "Gun": "47L [0-90] no IF"}),
        ({"overrides": "gt=AA|mount=ST"}, {"Gunshield": "no", "Mount": "ST"}),
        ({"special": "NT, “14” AP TK#†"}, {"AP To Kill": "14"}),
        ({"special": "NT, s4, S5<sup>3+</sup>, H7"}, {"Ammunition": "S4, S5 (1943), H7"}),
        ({"special": "NT, A6<sup>1</sup>"}, {"Ammunition": "A6 (1941), A0 (1942)"}),
        (MORTAR | {"caliber": f"{over(95)}*"}, {"Gun": "95* MTR [2-9]", "Gunshield": "no"}),
        ({"gun_type": "INF", "special": "4PP"}, {"Emplaced": "no", "Gunshield": "no"}),
        ({"piece": "itThump"}, {"Gun crew": "2-2-7 crew"}),
        (
            MORTAR | {"special": "3PP, WP5", "breakdown": "10", "overrides": "ignore"},
            {"Counters": "44mm mortar 2-9 WP5 ROF2 B10"},
        ),
        (MORTAR | {"caliber": over(51), "special": ""}, {"Counters": "51mm mortar 2-9 s0"}),
        (
            {"gun_type": "ATR", "caliber": f"{under(20)}L", "range": "1-10", "breakdown": "11"},
            {"Counters": "ATR 1-10 ROF2", "State": "Russian ATR"},
        ),
    ],
)
def test_a_value(given, expected):
    assert cells_of(one(GUN, **given)).items() >= expected.items()


@pytest.mark.parametrize(
    ("given", "note"),
    [
        ({"special": "NT, LF [40, 1 ROF], QSU"}, "LF [40, 1 ROF]; QSU"),
        ({"special": ""}, "no mount"),
        ({"gun_type": "RCL"}, "no backblast"),
        ({"range": "(5)†-60"}, "has a condition"),
        ({"rof_ife": "1 (or 2)"}, "Taken as the first"),
        (MORTAR | {"special": "s6<sup>4+</sup>"}, "in any year"),
    ],
)
def test_a_guess_or_a_gap_is_noted(given, note):
    assert says(one(GUN, **given), note)


def test_headings_and_blank_counters_are_reported_together():
    blank = dict.fromkeys(GUN, "")
    rows = (
        blank | {"count": "<b>#</b>", "name": "<b>Name</b>", "overrides": "ignore"},
        blank | {"count": "<b>RURITANIAN</b>", "overrides": "announce"},
        GUN | {"caliber": "8"},
        *[blank | {"name": "Generic AT", "gun_type": "AT"}] * 2,
    )
    assert read(*rows).unread == [
        ("Thumper (row 4)", "caliber: Umpire has no Gun as small as “8”."),
        ("rows 3, 5-6", "Headings, and counters with no values."),
    ]
