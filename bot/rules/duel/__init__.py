"""Advanced Squad Leader: Gun Duels (C2.2401), every other attack, and the turn round them.

Each part may import only those above it, and what the games share in `bot.rules`.

    by_side                     a setting that gives each side its own value
    settings                    the table's choices, and the scenario's date
    units/                      vehicles, Guns and counters
    charts/                     To Hit, To Kill and the IFT, as printed
    orders, questions           players' choices
    shot/                       a shot's numbers, before any die
    resolution/                 its dice, and what they do
    gun_duel/                   who may duel, who is first, and the whole exchange
    close_combat/               Ambush, Melee, and infantry against vehicles
    smoke/                      grenades and dispensers
    rally/                      Rally, repair, and checks with no attack behind them
    overrun/                    the Overrun, and Reaction Fire
    chores                      the end of a phase or turn
    sheet/, library/            units as text, and those that come ready-made
    declarations/               what the players say, checked
    game                        all of that, as the table knows it
"""
