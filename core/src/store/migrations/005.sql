-- The cutter has changed, so all stints are cut again. A state stood for the six hours of samples before it.
INSERT INTO uncut (start, end) SELECT min(time) - 21600000, max(time) FROM checkpoints HAVING count(*) > 0;
DELETE FROM checkpoints;

-- Times that the owner has had forgotten, or had logging off for. A fix of such a time that comes late is not kept.
CREATE TABLE blackouts (end INTEGER NOT NULL, start INTEGER NOT NULL, PRIMARY KEY (end, start)) STRICT, WITHOUT ROWID;
-- Until now, each left only a gap.
INSERT OR IGNORE INTO blackouts (end, start)
    SELECT (SELECT min(fixes.time) FROM fixes WHERE fixes.time > marks.time), time FROM marks WHERE is_gap;
