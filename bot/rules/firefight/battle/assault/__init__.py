"""The Assault phase.

Each module may import only those above it.

    contact         who is engaged with whom, and the moves that bring them together
    charge          who may charge, how far, and whether it gets home
    profiles        asking for a WS, S or A that a unit was stored without
    blades          one model's attacks, with the weapon that suits its target
    blows           a round of close combat, in Initiative order
    consolidation   the winners' move
    result          morale, No Retreat!, sweeping advances and piling in
    phase           all of it in order, with the firefights
"""
