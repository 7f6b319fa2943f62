"""The Movement phase, and the moves that are made in the others.

Each module may import only those above it.

    pace         how far each type of unit goes, and what terrain does to it
    hazards      the dice for difficult and dangerous terrain
    moves        a move, a run, and a jet pack's second move
    characters   joining and leaving
    transports   embarking and disembarking
    fleeing      falling back and regrouping
"""
