-- What the project's folder keeps when it is moved, and a copy does not get: its inode, and its birth in nanoseconds.
-- Null until the folder is next read. The birth stays null on a file system that keeps none.
ALTER TABLE projects ADD COLUMN inode INTEGER;
ALTER TABLE projects ADD COLUMN born_ns INTEGER;
-- Where it has been, as a JSON list. Running agents and dev servers go on naming those paths.
ALTER TABLE projects ADD COLUMN former_roots TEXT NOT NULL DEFAULT '[]';
-- Its root no longer holds its folder, and where that went is not known.
ALTER TABLE projects ADD COLUMN is_missing INTEGER NOT NULL DEFAULT FALSE;

-- The dev server that was last seen on a port. Its pages may stay open after it stops.
CREATE TABLE last_servers (
    port INTEGER PRIMARY KEY,
    folder TEXT NOT NULL
) STRICT;
