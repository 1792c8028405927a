-- What the page captured of an element, and what the user attached to replies.
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    annotation INTEGER NOT NULL REFERENCES annotations ON DELETE CASCADE,
    role TEXT NOT NULL,
    media_type TEXT NOT NULL,
    -- Its size, and where the element is in it, as JSON.
    shape TEXT NOT NULL,
    size INTEGER NOT NULL,
    bytes BLOB NOT NULL
) STRICT;

CREATE INDEX pictures_by_annotation ON pictures (annotation, role);
CREATE INDEX pictures_captured ON pictures (id, size) WHERE role != 'attachment';

-- An agent's message that waits for no answer.
ALTER TABLE replies ADD COLUMN is_note INTEGER NOT NULL DEFAULT FALSE;
-- The ids of its pictures, as a JSON list.
ALTER TABLE replies ADD COLUMN attachments TEXT;

-- The check that was last asked for. Only its picture shows this resolution.
ALTER TABLE resolutions ADD COLUMN last_check INTEGER;

-- The annotation that asks to undo this one.
ALTER TABLE annotations ADD COLUMN undone_by TEXT;
-- Its agent resolved it, and no source file had changed.
ALTER TABLE annotations ADD COLUMN is_unchanged INTEGER NOT NULL DEFAULT FALSE;
-- The user knows its latest news.
ALTER TABLE annotations ADD COLUMN is_seen INTEGER NOT NULL DEFAULT FALSE;
UPDATE annotations SET is_seen = TRUE WHERE NOT is_open AND NOT awaits_answer;

-- `closed_at` is set only when an agent closes it.
ALTER TABLE annotations ADD COLUMN needs_user INTEGER AS (NOT is_seen AND (
    awaits_answer OR is_stuck
    OR status = 'pending' AND misplaced AND user_turn = 0
    OR status = 'resolved' AND (verdict IS 'partial' OR verdict IS 'not_found' OR verdict IS 'unknown' AND is_unchanged)
    OR status = 'resolved' AND verdict IS NULL AND sent_again_at IS NOT NULL
    OR status = 'dismissed' AND (closed_at IS NOT NULL OR sent_again_at IS NOT NULL)
)) VIRTUAL;

DROP INDEX annotations_asking;
CREATE INDEX annotations_needing_user ON annotations (project_id) WHERE needs_user;
