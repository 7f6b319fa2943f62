"""VASL's counter listings, as units of the duel game: vehicles, ordnance, mmc, smc and sw.

A squad, a leader or a support weapon is a stack of one counter. A command joins stacks by commas,
so a weapon is manned and a leader directs when named with men. An armor leader is named with a
vehicle, and the rules put him in its crew.

Each part may import only those above it.

    grid, markup                a file's rows, and what a cell's HTML means
    row                         one row: its overrides, and an account of what was used
    nations, armour, guns       the columns that several listings share, or that go together
    ammunition
    vehicles, ordnance, men, weapons    a row of each listing, as a row of the duel's sheet
    naming                      names that differ
    reading                     the whole file
"""

from bot.files.listing.reading import Listed, Listing, is_listing, read_listing

__all__ = ["Listed", "Listing", "is_listing", "read_listing"]
