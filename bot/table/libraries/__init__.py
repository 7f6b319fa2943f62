"""The units that a server has added, for all its tables. Each part may import only those above it.

documents   what is stored of a file, and of a unit
shelf       one server's libraries as they stand: which name means which unit
servers     every server's shelf, the changes to it, and their limits
"""
