"""Text that the reader does not use is refused or reported."""

from hypothesis import given
from hypothesis import strategies as st

from bot.files.listing.row import DRAWING
from tests.support.listings import (
    VARIED,
    VEHICLE,
    read,
    unread_rows,
)

STRAY = "Qzj"


@st.composite
def with_stray_text(draw):
    row = draw(st.sampled_from(VARIED))
    column = draw(st.sampled_from([*(c for c in row if c not in DRAWING), "new"]))
    text = row.get(column, "")
    place = draw(st.integers(0, len(text)))
    form = draw(st.sampled_from(["{}", " {} ", ", {}, ", "|{}|", "/{}", "<{}>", "<sup>{}</sup>"]))
    return row | {column: text[:place] + form.format(STRAY) + text[place:]}


@given(with_stray_text())
def test_stray_text_anywhere(row):
    listing = read(row)
    reported = [text for each in listing.units for text in (each.unit.name, *each.notes)]
    assert unread_rows(listing) == [2] or STRAY.lower() in " ".join(reported).lower()


PLAUSIBLE = {
    "rof_ife": ["1", "1 (6)", "3 (8)"],
    "intensive_fire": ["", "•"],
    "breakdown": ["", "9", "<i>9</i>", "X9"],
    "target_size": ["", "-1", "+1"],
    "range": ["7", "8", "2-8"],
    "rof": ["", "3"],
}


def test_a_sound_value_that_a_unit_has_no_use_for():
    """Such as the IFE of an MG, or a light mortar's target size."""
    for row in VARIED:
        for column in PLAUSIBLE.keys() & row.keys():
            listings = [read(row | {column: value}) for value in PLAUSIBLE[column]]
            outcomes = [repr(listing) for listing in listings if listing.units]
            assert len(set(outcomes)) == len(outcomes), (row, column)


@given(st.lists(st.sets(st.sampled_from(list(VEHICLE)), max_size=12), min_size=1, max_size=3))
def test_every_row_is_a_unit_or_is_reported(blanked):
    listing = read(*(VEHICLE | dict.fromkeys(columns, "") | {"mp": "9"} for columns in blanked))
    rows = unread_rows(listing)
    assert len(listing.units) + len(set(rows)) == len(listing.units) + len(rows) == len(blanked)
