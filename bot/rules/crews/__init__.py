"""Guns and their crews in Fire and Dice, after the author's article "Fighting the Guns".

The game's core dice rules are not in that article. Whatever fills a gap is marked as ours.
"""
