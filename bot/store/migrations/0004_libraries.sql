-- A server's library is the files that share its name. A saved unit is a file of one unit.
-- Of two units with one name, the one in the file with the lower id has it.
CREATE TABLE library_files (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    key      TEXT NOT NULL,  -- a file with the same key takes its place
    body     TEXT NOT NULL,
    source   BLOB,           -- a BattleScribe file, to read again when one that it links to arrives
    saved_by INTEGER,        -- a saved unit's player and table, until either is forgotten
    saved_at INTEGER,
    UNIQUE (guild_id, key)
);
CREATE INDEX library_files_by_table ON library_files (saved_at) WHERE saved_at IS NOT NULL;

CREATE TABLE library_units (
    file_id  INTEGER NOT NULL REFERENCES library_files ON DELETE CASCADE,
    position INTEGER NOT NULL,
    game     TEXT NOT NULL,
    name     TEXT NOT NULL,
    army     TEXT NOT NULL,  -- or nation
    body     BLOB NOT NULL,  -- JSON, compressed with zlib
    PRIMARY KEY (file_id, position)
);
