-- Times are epoch milliseconds.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value ANY NOT NULL
) STRICT, WITHOUT ROWID;

-- Counts every time an annotation joins a queue. Watch cursors are values of it.
INSERT INTO settings VALUES ('queue_position', 0);

CREATE TABLE projects (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    root TEXT,
    remote TEXT,
    -- Git's common folder, which the worktrees of one repository share.
    repository TEXT,
    -- An unlinked project has these two in place of a root.
    origin TEXT UNIQUE,
    unlinked_because TEXT,
    open_count INTEGER NOT NULL DEFAULT 0,
    CHECK ((root IS NULL) != (origin IS NULL))
) STRICT;

CREATE INDEX projects_by_root ON projects (root);

CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects,
    -- The dev server's folder. Null in an unlinked project.
    folder TEXT,
    origin TEXT NOT NULL,
    -- A hash of the workspace id and the User-Agent.
    browser BLOB NOT NULL,
    user_agent TEXT NOT NULL,
    found_by TEXT NOT NULL,
    -- Set when it moved to a project that already had this browser. Its tokens then reach that session.
    merged_into TEXT REFERENCES sessions,
    last_seen_at INTEGER NOT NULL
) STRICT;

CREATE INDEX sessions_by_browser ON sessions (project_id, origin, browser);

-- Only what lists and rules read. The large parts are in `bodies`.
CREATE TABLE annotations (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    project_id TEXT NOT NULL REFERENCES projects,
    session_id TEXT NOT NULL REFERENCES sessions,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    is_open INTEGER NOT NULL AS (status IN ('pending', 'acknowledged')) STORED,
    created_at INTEGER NOT NULL,
    queue_position INTEGER NOT NULL,
    queued_at INTEGER NOT NULL,
    brief TEXT NOT NULL,
    -- It came through an ordinary link, and the project lacks its source file.
    misplaced INTEGER NOT NULL,
    claim_agent TEXT,
    claim_name TEXT,
    -- Hashes and bootstraps that recognise a resend.
    subject BLOB NOT NULL,
    original_text BLOB,
    first_bootstrap TEXT NOT NULL,
    last_bootstrap TEXT NOT NULL,
    sent_again_at INTEGER,
    follows TEXT,
    superseded_by TEXT
) STRICT;

CREATE INDEX annotations_all ON annotations (project_id);
CREATE INDEX annotations_open ON annotations (project_id) WHERE is_open;
CREATE INDEX annotations_queue ON annotations (project_id, queue_position) WHERE is_open;
CREATE INDEX annotations_by_subject ON annotations (session_id, subject);

CREATE TRIGGER count_inserted AFTER INSERT ON annotations BEGIN
    UPDATE projects SET open_count = open_count + new.is_open WHERE id = new.project_id;
END;

CREATE TRIGGER count_updated AFTER UPDATE OF status, project_id ON annotations BEGIN
    UPDATE projects SET open_count = open_count - old.is_open WHERE id = old.project_id;
    UPDATE projects SET open_count = open_count + new.is_open WHERE id = new.project_id;
END;

CREATE TRIGGER count_deleted AFTER DELETE ON annotations BEGIN
    UPDATE projects SET open_count = open_count - old.is_open WHERE id = old.project_id;
END;

CREATE TABLE bodies (
    annotation INTEGER PRIMARY KEY REFERENCES annotations ON DELETE CASCADE,
    -- The typed model, as JSON.
    content TEXT NOT NULL,
    -- The request, byte for byte. Never changed.
    raw BLOB NOT NULL
) STRICT;

CREATE TABLE history (
    annotation INTEGER NOT NULL REFERENCES annotations ON DELETE CASCADE,
    step INTEGER NOT NULL,
    status TEXT NOT NULL,
    at INTEGER NOT NULL,
    by TEXT NOT NULL,
    -- Null unless an agent took the step.
    agent TEXT,
    note TEXT,
    PRIMARY KEY (annotation, step)
) STRICT, WITHOUT ROWID;

CREATE TABLE idempotency_keys (
    project_id TEXT NOT NULL REFERENCES projects,
    key TEXT NOT NULL,
    body_hash BLOB NOT NULL,
    annotation_id TEXT NOT NULL,
    PRIMARY KEY (project_id, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE links (
    origin TEXT PRIMARY KEY,
    folder TEXT NOT NULL,
    forced INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE allowed_origins (
    origin TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;
