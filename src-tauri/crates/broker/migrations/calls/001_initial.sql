-- In calls.db, so that its writes share no lock and no flush with the annotations.
CREATE TABLE calls (
    number INTEGER PRIMARY KEY,
    -- When it ended, in epoch milliseconds.
    at INTEGER NOT NULL,
    server TEXT NOT NULL,
    client TEXT NOT NULL,
    tool TEXT NOT NULL,
    duration_ms REAL NOT NULL,
    outcome TEXT NOT NULL
) STRICT;

CREATE INDEX calls_by_time ON calls (at);
