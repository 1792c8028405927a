-- How often its claim has lapsed since the user last made it new work.
ALTER TABLE annotations ADD COLUMN lapses INTEGER NOT NULL DEFAULT 0;

CREATE INDEX annotations_claimed ON annotations (project_id, claim_agent) WHERE status = 'acknowledged';

-- Who gets a project's work, and when. A project with no row has the defaults.
CREATE TABLE dispatch (
    project_id TEXT PRIMARY KEY REFERENCES projects,
    is_paused INTEGER NOT NULL DEFAULT FALSE,
    -- Work up to this queue position has woken an agent.
    announced INTEGER NOT NULL DEFAULT 0,
    -- The listener that the user picked.
    picked TEXT,
    -- The listener that a hook woke last, until it waits again. Its process and time end that sooner.
    woken TEXT,
    woken_name TEXT,
    woken_pid INTEGER,
    woken_at INTEGER
) STRICT, WITHOUT ROWID;
