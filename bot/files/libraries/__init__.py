"""Files for a server's libraries. Each function here is one job for a worker.

uploads       an upload's files, each known by what it holds
battlescribe  a catalogue or a game system, read with the files that it links to
"""
