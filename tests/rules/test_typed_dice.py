import pytest

from bot.rules.errors import Invalid
from bot.rules.typed_dice import parse_typed, serves

HIT, KILL = ((4, 2), "TH"), ((3, 3), "TK")
TAIL = "   <Ann 2,3>      Axis SAN    [1 / 2   avg   6,00 (6,00)]    (01.37 - by random.org) <Hull>"


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("4,2 3,3", [((4, 2), ""), ((3, 3), "")]),
        ("1, 6; 5", [((1, 6), ""), ((5,), "")]),
        ("４，２", [((4, 2), "")]),
        ("TH 4,2 TK 3,3", [HIT, KILL]),
        ("to hit: 4,2, tk DR 3,3", [HIT, KILL]),
        (f"*** (TH DR) 4,2 ***{TAIL}\n*** (TK DR) 3,3 ***{TAIL}", [HIT, KILL]),
        ("*** (TH DR) 4,2 *** <Ann> Allied SAN [3 / avg 6.50 (7.01)]", [HIT]),
        ("(TH DR) 4,2 (TK DR) 3,3", [HIT, KILL]),
        ("*** (TH DR) 4,2 *** 6,6", [HIT, ((6, 6), "")]),
        ("6,6 *** (Other dr) 5 ***", [((6, 6), ""), ((5,), "")]),
    ],
)
def test_every_roll_is_read_in_order_with_its_label(text, rolls):
    assert parse_typed(text) == (tuple(rolls), ())


@pytest.mark.parametrize(
    ("text", "aside"),
    [
        (f"*** (TH DR) 4,2,5 *** - total with Light Dust: 8{TAIL}", "the Light Dust dr of 5"),
        ("*** (TH DR) 4,2,5 ***", "the dust dr of 5"),
        ("[20:15] *** (TH DR) 4,2 ***", "“[20:15]”"),
        ("*** (TH DR) 4,2 *** at last", "“at last”"),
    ],
)
def test_what_plays_no_part_is_set_aside(text, aside):
    assert parse_typed(text) == ((HIT,), (aside,))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "42",
        "7,1",
        "0,3",
        "four",
        "4,,2",
        "4,2 TK",
        "(TH DR) 4,2 then 6,6",
        "(X DR) 1,2",
    ],
)
def test_refusals(text):
    with pytest.raises(Invalid):
        parse_typed(text)


def test_a_larger_die_shows_more():
    assert parse_typed("1,20", sides=20).rolls[0].faces == (1, 20)


@pytest.mark.parametrize(
    ("label", "own", "other"),
    [
        ("TH", "To Hit", "To Kill"),
        ("TK", "To Kill", "Survival of the crew"),
        ("Rally", "Rally of the 4-6-7", "To Hit"),
        ("MC", "2MC for the 4-6-7", "PTC for the 4-6-7"),
        ("TC", "PAATC for the 4-6-7", "IFT"),
    ],
)
def test_a_label_serves_only_its_own_rolls(label, own, other):
    assert (serves(label, own), serves(label, other)) == (True, False)
