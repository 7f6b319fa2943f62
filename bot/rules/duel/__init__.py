"""Advanced Squad Leader: Gun Duels (C2.2401), and the shots that they are made of.

`units` and `counters` are what a roster holds; a `party` is one side as the players state it.
`shots` works out a shot's numbers, `standoff` who may duel and who is first, `exchange` rolls the
dice, and `aftermath` writes the result back.
"""
