-- What each agent has been given of an open annotation.
CREATE TABLE deliveries (
    annotation INTEGER NOT NULL REFERENCES annotations ON DELETE CASCADE,
    agent TEXT NOT NULL,
    -- A watch returned it. Other answers count only for the reply that they held.
    is_watch INTEGER NOT NULL,
    -- Its queue position then.
    position INTEGER NOT NULL,
    -- The user's latest reply that the answer held whole, or 0.
    turn INTEGER NOT NULL,
    took_claim INTEGER NOT NULL,
    -- The MCP request, so that an answer which never arrived can be taken back.
    call TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (annotation, agent, is_watch)
) STRICT, WITHOUT ROWID;

CREATE INDEX deliveries_by_call ON deliveries (agent, call);

-- The user's latest row in `replies`, or 0.
ALTER TABLE annotations ADD COLUMN user_turn INTEGER NOT NULL DEFAULT 0;
UPDATE annotations SET user_turn = (
    SELECT coalesce(max(turn), 0) FROM replies WHERE annotation = number AND author = 'user'
) WHERE last_reply IS NOT NULL;

-- When its agent took it, or last closed another of its claims.
ALTER TABLE annotations ADD COLUMN claimed_at INTEGER;
UPDATE annotations SET claimed_at = unixepoch() * 1000 WHERE status = 'acknowledged';
-- The conversation that took it, if its agent's calls name one.
ALTER TABLE annotations ADD COLUMN claim_conversation TEXT;

-- Agents have left it undone, and it wakes no more of them until the user acts.
ALTER TABLE annotations ADD COLUMN is_stuck INTEGER NOT NULL DEFAULT FALSE;
UPDATE annotations SET is_stuck = TRUE WHERE status = 'pending' AND lapses >= 2;
CREATE INDEX annotations_stuck ON annotations (project_id) WHERE is_stuck;

-- These two now hash the element's own words, and the page's path and query. Null fits any.
UPDATE annotations SET original_text = NULL, page = NULL;
