"""Weapons as text. Each part may import only those above it.

profiles                one weapon's range, Strength, AP, type and rules
armoury, counts, modes  the usual ones by name; how many; several ways of firing
lists                   all that a model carries, read and written
kit                     wargear that is listed among them
"""
