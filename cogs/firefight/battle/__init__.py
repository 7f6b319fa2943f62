"""`/battle`: the whole turn round the firefight.

Each module may import only those above it, and what `cogs.firefight` has below it.

    turn                 the battle as it stands, and who may give which orders
    phrases, story       a note in words; a procedure's notes, episode by episode
    standing             whose turn it is, who holds what, and the score
    cards, odds          before the dice and after; the chances
    playtest             one encounter, many times
    giving, scenery      what the commands do
    forms, buttons       all of a player's units at once; what is likely to come next
    suggestions, view, cog
"""
