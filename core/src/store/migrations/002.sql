-- The latest pause, and the new names that this version gave, as JSON.
ALTER TABLE policies ADD pause TEXT;
ALTER TABLE policies ADD renamings TEXT NOT NULL DEFAULT '[]';

-- When the contact was left out of the policy. Until an undo brings them back, the pairing is not used.
ALTER TABLE pairings ADD left_out INTEGER;
-- Whether the owner has agreed to call the contact's relay.
ALTER TABLE pairings ADD relay_consent TEXT NOT NULL DEFAULT '"agreed"';

-- Set while a search for unused zones runs, and cleared by any use meanwhile.
ALTER TABLE zones ADD may_be_unused INTEGER NOT NULL DEFAULT 0;

-- A fix or visit that several imports hold has a negative number in its import column. These are the imports that each
-- such number stands for.
CREATE TABLE holders (
    id INTEGER NOT NULL,
    import INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    PRIMARY KEY (id, import)
) STRICT, WITHOUT ROWID;

-- The gaps that an imported file states. The phone's own are marks.
CREATE TABLE imported_gaps (
    time INTEGER NOT NULL,
    import INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    PRIMARY KEY (time, import)
) STRICT, WITHOUT ROWID;

-- The values of an import column for which no finished import stands.
CREATE VIEW uncounted AS
    SELECT id FROM imports WHERE NOT finished
    UNION ALL
    SELECT holders.id FROM holders JOIN imports ON imports.id = import GROUP BY holders.id HAVING NOT max(finished);

DROP VIEW counted_fixes;
DROP VIEW counted_visits;
CREATE VIEW counted_fixes AS SELECT * FROM fixes WHERE import = 0 OR import NOT IN uncounted;
CREATE VIEW counted_visits AS SELECT * FROM visits WHERE import = 0 OR import NOT IN uncounted;
CREATE VIEW gaps AS
    SELECT time FROM marks WHERE is_gap
    UNION ALL
    SELECT time FROM imported_gaps WHERE import NOT IN uncounted;

-- Fixes at 0, 0 no longer make stints.
INSERT INTO uncut (start, end) SELECT min(time), max(time) FROM fixes WHERE lat = 0 AND lon = 0 HAVING count(*) > 0;
