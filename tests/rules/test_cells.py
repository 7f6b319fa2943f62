import pytest

from bot.rules.cells import is_date, parse_flag, parse_number
from bot.rules.errors import Invalid


@pytest.mark.parametrize(("text", "number"), [("+1", 1), ("−2", -2), (" - 1.0", -1), ("0", 0)])
def test_a_modifier_may_have_a_sign(text, number):
    assert parse_number(text, "CAP", -3, 3) == number


def test_the_example_lies_within_the_range():
    with pytest.raises(Invalid, match=r"from -3 to 3, not “4”. Example: 3"):
        parse_number("4", "CAP", -3, 3)


def test_flags_are_read_as_spreadsheets_write_them():
    assert all(parse_flag(text, "Shield") for text in ("Yes", " TRUE", "x", "1.0"))
    assert not any(parse_flag(text, "Shield") for text in ("", "No", "FALSE", "0", "-"))
    with pytest.raises(Invalid, match="Shield: It must be yes or no"):
        parse_flag("varies", "Shield")


def test_full_width_digits_are_digits():
    assert parse_number("－１", "Size", -2, 2) == -1


def test_a_date_is_told_from_the_counters_it_was_made_of():
    assert is_date("2007-04-06 00:00:00")
    assert not is_date("4-6-7")


def test_a_column_formatted_as_scientific_still_holds_its_numbers():
    assert [parse_number(cell, "Count", -2, 99) for cell in ("1E+00", "-2.00E+00", "7.5E+01")] == [
        1,
        -2,
        75,
    ]
