"""BattleScribe's catalogues and game systems, as units of the firefight.

Each part may import only those above it, `bot.files.selections`, and the firefight's `units` and
`sheet`.

    recipe            a unit with all its options, as it is stored
    tree              the XML, with its links followed and its modifiers applied
    guns, blades      weapon profiles, and close combat weapons
    kit               what one entry brings
    defaults          the smallest legal choice
    options           an entry's recipe, and the units nested in it
    muster            a recipe and a player's picks, as rows of the sheet
    picker            what a player may choose, and what their answers come to
    units             a whole file
"""
