"""One channel's game: roster, owners, settings, open procedures, log, undo and fair dice."""
