import pytest

from bot.rules.dice import Expression, Faces, Term, TypedFaces, parse_expression
from bot.rules.errors import Invalid


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2d6", Expression((Term(2, 6),))),
        (" 2D8 + 1 ", Expression((Term(2, 8),), 1)),
        ("d10−2", Expression((Term(1, 10),), -2)),
        ("2d6-d4", Expression((Term(2, 6), Term(1, 4, -1)))),
        ("20d6 4+", Expression((Term(20, 6),), need=4)),
        ("3d6+1 5+", Expression((Term(3, 6),), 1, need=5)),
        ("DR", Expression((Term(2, 6),), coloured=True)),
        ("DR -1", Expression((Term(2, 6),), -1, coloured=True)),
        ("dr", Expression((Term(1, 6),))),
        ("3", Expression((), 3)),
    ],
)
def test_expressions(text, expected):
    assert parse_expression(text) == expected
    assert parse_expression(str(expected)) == expected


@pytest.mark.parametrize(
    "text",
    ["", "d", "2d", "2d6+", "2d6 3", "2d6x2", "d1", "100d6+101d6", "d6+d8 4+", "d6+10001", "٣d6"],
)
def test_bad_expressions_are_refused(text):
    with pytest.raises(Invalid):
        parse_expression(text)


def test_a_modifier_applies_to_each_die_when_counting_successes():
    assert parse_expression("4d6+1 5+").result([Faces((3, 4, 5, 1))]) == 2


def test_typed_dice_say_so():
    assert (str(Faces((4, 2))), str(TypedFaces((4, 2)))) == ("4,2", "4,2 (typed)")


def test_successes_are_never_counted_on_a_coloured_dr():
    assert str(parse_expression("DR-0 4+")) == "2D6 4+"


@pytest.mark.parametrize(
    ("text", "thrown", "faces", "shown"),
    [
        ("d66", (2, 6), (4, 2), (42,)),
        ("2D66", (4, 6), (1, 1, 6, 6), (11, 66)),
        ("d666", (3, 6), (1, 2, 3), (123,)),
        ("2d100", (2, 100), (7, 90), (7, 90)),
    ],
)
def test_a_d66_is_two_dice_as_tens_and_units(text, thrown, faces, shown):
    (term,) = parse_expression(text).terms
    assert (term.thrown, term.read(faces)) == (thrown, shown)
