"""SQLite: the connections, the one transaction helper, and numbered migrations."""
