"""What BattleScribe's army lists and catalogues both hold, in the firefight's terms.

Each part may import only those above it, `entries`, and the firefight's `units` and `sheet`.

    notes, naming     what was guessed or ignored; what a name says that it holds
    profiles          a model's or a weapon's values
    wargear           special rules, unit types, and saves that are only described
    selection         one choice, with all that is under it
    guns, place       its guns; its role and its seats
    blades            its close combat weapons and grenades
"""
