"""Army rules, as data over a small set of effects.

Each module may import only those above it.

    effects    what a rule can do, to what, for whom and when
    phrases    an effect in plain words
    codex      the rules that Umpire knows, in those words, and a club's own
    powers     rules that are put on a unit for a while
    in_force   what a model's rules do to a roll or a value
"""
