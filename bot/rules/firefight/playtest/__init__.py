"""One encounter, played thousands of times on the map by a battle's own procedures.

Each module may import only those above it, and `battle` with what that imports.

    tactics     what a unit does in each phase, with no player
    encounter   the set-up, and one game of it
    comparison  the same under a setting, each way
    tally       what is counted, its intervals, and whether two counts differ by more than chance
"""
