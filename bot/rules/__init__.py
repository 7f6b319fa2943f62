"""The games' rules. Pure: no Discord, SQL, files, clock or global randomness."""
