"""Warhammer 40,000, 5th edition: the firefight house rule, and the turn round it.

Each part may import only those above it, and what the games share in `bot.rules`.

    measures, charts, orders, settings   printed numbers, and the players' standing choices
    units/            squads, vehicles, weapons and special rules
    board/            bases, templates and coherency on the map
    hits/             one model's fire: to hit, to wound, saves and allocation
    targeting/        who is in the fight, and who can fire at whom
    shooting/         one unit's volley, and what follows from it
    fight/            the firefight, step by step
    odds/             the chances of a volley and of a fight
    sheet/            units as text
    library, chores   ready-made units, and what expires with a phase or turn
    battle/           the whole turn: movement, shooting and assault
    playtest/         an encounter, played over and over with no players
    declarations/     what the players say, checked
    game              all of that, as the table knows it
"""
