"""One channel's game. It may import `bot.rules` and `bot.store`, and never Discord.

Each part may import only those above it.

    card                      what Umpire says, as data
    state/                    the stored documents, and an action's working copy
    rights, limits            who may do what; how much each may have
    dice/, record/            fair dice, and the log
    libraries/                the units that its server has added
    roster, settings          units and their owners; house rules
    orders, turns             standing orders; whose turn it is
    replay, procedures        open fights, and the `Play` that referees them
    stowaways                 hidden units aboard a vehicle, when its fight ends
    table                     all of that, as one action sees it
    sheets                    any unit as text, to be corrected
    tables, acts/             every table, under its lock; closing an action, undo and campaigns
"""
