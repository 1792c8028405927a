-- What the page noted about an edit's element when the edit arrived, as JSON.
CREATE TABLE pins (
    annotation INTEGER PRIMARY KEY REFERENCES annotations ON DELETE CASCADE,
    pin TEXT NOT NULL
) STRICT;

-- A resolved edit that a page has yet to measure. Resolving again makes a row with a new number.
CREATE TABLE checks (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    annotation INTEGER NOT NULL UNIQUE REFERENCES resolutions ON DELETE CASCADE,
    -- When a source file was last saved. Null if none was since the annotation arrived.
    saved_at INTEGER,
    -- The change was made in a worktree that the page does not serve.
    awaits_merge INTEGER NOT NULL
) STRICT;

-- One look at the source files around an app. Annotations that arrive together share it.
CREATE TABLE scans (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id TEXT NOT NULL REFERENCES projects,
    -- The app's folder, from the project's root.
    folder TEXT NOT NULL,
    taken_at INTEGER NOT NULL,
    -- False if the project had more files than a scan holds.
    is_whole INTEGER NOT NULL
) STRICT;

CREATE INDEX scans_by_app ON scans (project_id, folder);

-- A row only where a scan differs from the one before it. A scan's files are the newest rows up to it.
CREATE TABLE scanned_files (
    project_id TEXT NOT NULL REFERENCES projects,
    folder TEXT NOT NULL,
    name TEXT NOT NULL,
    scan INTEGER NOT NULL,
    -- Null from the scan that no longer holds the file.
    version INTEGER REFERENCES file_versions,
    -- The file's change time in nanoseconds, or null if that cannot tell whether it has changed.
    changed_ns INTEGER,
    PRIMARY KEY (project_id, folder, name, scan)
) STRICT, WITHOUT ROWID;

CREATE INDEX scanned_files_by_version ON scanned_files (version);

ALTER TABLE annotations ADD COLUMN scan INTEGER;
-- Redline ended while it was reading this annotation's source, so it does not try again.
ALTER TABLE annotations ADD COLUMN is_unreadable INTEGER NOT NULL DEFAULT FALSE;
