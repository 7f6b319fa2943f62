"""The whole turn round the firefight: Movement, Shooting and Assault, to the game's end.

Each part may import only those above it, and `fight`, `chores` and what they import.

    state, situation, notes   what a battle remembers; what a player orders; what is recorded
    field                     the units as one procedure changes them
    objectives                who holds what, and the score
    movement/                 moves, terrain, transports, characters, falling back
    shooting_phase            one unit's fire
    assault/                  charges, firefights, close combat and consolidation
    endings                   the end of a phase, a turn and the game
    procedure                 a player's orders, carried out
    odds                      the chances of a round of close combat
"""
