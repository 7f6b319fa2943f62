-- A table is a channel, thread or forum post. Every body is a versioned JSON document.
CREATE TABLE tables (
    id        INTEGER PRIMARY KEY,
    guild_id  INTEGER NOT NULL,
    version   INTEGER NOT NULL,  -- counts commits
    remind_at REAL,              -- Unix time of the next reminder, if one is due
    body      TEXT NOT NULL
);
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX tables_by_reminder ON tables (remind_at) WHERE remind_at IS NOT NULL;

-- Units, open procedures, settings, standing orders and offers.
CREATE TABLE documents (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    key      TEXT NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (table_id, key)
);

CREATE TABLE log (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
);

-- Discord may deliver an interaction twice. Only the first is applied.
CREATE TABLE interactions (
    id       INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE
);
CREATE INDEX interactions_by_table ON interactions (table_id);

-- Servers that have removed the bot, and when.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    left_at  REAL NOT NULL
);

CREATE TABLE marks (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
