-- Every contact, group and place that there has been. No other table holds a name: a column holds the id, and JSON holds
-- "#" and the id. An id is 48 random bits, so that one which a host still holds, in a notification, names nobody else
-- after an erasure or a restore from another install.
CREATE TABLE names (
    id INTEGER PRIMARY KEY DEFAULT (1 + (random() & 0xffffffffffff)),
    is_place INTEGER NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (is_place, name)
) STRICT, WITHOUT ROWID;
INSERT INTO names (is_place, name)
    SELECT 0, value FROM policies, json_each(policy, '$.contacts')
    UNION SELECT 0, key FROM policies, json_each(policy, '$.groups')
    UNION SELECT 0, contact FROM pairings
    UNION SELECT 1, value ->> 'name' FROM policies, json_each(policy, '$.places');
CREATE VIEW people AS SELECT id, name FROM names WHERE is_place = 0;

-- The latest pause, the new names that this version gave, and the ids of its rules and waiting rules, as JSON.
ALTER TABLE policies ADD pause TEXT;
ALTER TABLE policies ADD renamings TEXT NOT NULL DEFAULT '[]';
ALTER TABLE policies ADD rule_ids TEXT NOT NULL DEFAULT '[]';
-- A random number by which a process knows that the policy in its cache is still the one in force.
ALTER TABLE policies ADD stamp INTEGER NOT NULL DEFAULT 0;
UPDATE policies SET stamp = random();

-- A line of the log has a contact's id, or else the name that a stranger gave.
DROP INDEX log_by_contact;
ALTER TABLE log RENAME contact TO stranger;
ALTER TABLE log ADD contact INTEGER NOT NULL DEFAULT 0;
UPDATE log SET contact = people.id, stranger = '' FROM people WHERE name = stranger;
CREATE INDEX log_by_contact ON log (contact, time);

-- A pairing and the cutter's state now begin with their version.
UPDATE checkpoints SET cutter = CAST(x'01' || cutter AS BLOB);

CREATE TABLE new_pairings (
    contact INTEGER PRIMARY KEY,
    inbox TEXT NOT NULL UNIQUE,
    pairing BLOB NOT NULL,
    -- Whether the owner has agreed to call the contact's relay.
    relay_consent TEXT NOT NULL,
    -- When the contact was left out of the policy. Until an undo brings them back, the pairing is not used.
    left_out INTEGER
) STRICT;
INSERT INTO new_pairings SELECT people.id, inbox, CAST(x'01' || pairing AS BLOB), '"agreed"', NULL
    FROM pairings JOIN people ON name = contact;

-- The next four tables are those of schema 1, with an id for the contact.
CREATE TABLE new_incoming (
    contact INTEGER NOT NULL REFERENCES new_pairings ON DELETE CASCADE,
    id BLOB NOT NULL,
    sent INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    reply_key BLOB,
    by_hand INTEGER NOT NULL,
    PRIMARY KEY (contact, id)
) STRICT, WITHOUT ROWID;
INSERT INTO new_incoming SELECT people.id, incoming.id, sent, expires, reply_key, by_hand
    FROM incoming JOIN people ON name = contact;

CREATE TABLE new_asks (
    id BLOB PRIMARY KEY,
    contact INTEGER NOT NULL REFERENCES new_pairings ON DELETE CASCADE,
    time INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    secret BLOB,
    is_sent INTEGER NOT NULL DEFAULT 0,
    is_overtaken INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO new_asks SELECT asks.id, people.id, time, expires, secret, is_sent, is_overtaken
    FROM asks JOIN people ON name = contact ORDER BY asks.rowid;

CREATE TABLE new_outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    contact INTEGER NOT NULL REFERENCES new_pairings ON DELETE CASCADE,
    route TEXT NOT NULL,
    text TEXT NOT NULL,
    made INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    entry INTEGER,
    ask BLOB
) STRICT;
INSERT INTO new_outbox SELECT outbox.id, people.id, route, text, made, expires, entry, ask
    FROM outbox JOIN people ON name = contact;

CREATE TABLE new_received (
    contact INTEGER PRIMARY KEY REFERENCES new_pairings ON DELETE CASCADE,
    sent INTEGER NOT NULL,
    made INTEGER NOT NULL,
    location TEXT NOT NULL,
    is_news INTEGER NOT NULL
) STRICT;
INSERT INTO new_received SELECT people.id, sent, made, location, is_news FROM received JOIN people ON name = contact;

DROP TABLE incoming;
DROP TABLE asks;
DROP TABLE outbox;
DROP TABLE received;
DROP TABLE pairings;
ALTER TABLE new_pairings RENAME TO pairings;
ALTER TABLE new_incoming RENAME TO incoming;
ALTER TABLE new_asks RENAME TO asks;
ALTER TABLE new_outbox RENAME TO outbox;
ALTER TABLE new_received RENAME TO received;
CREATE INDEX incoming_waiting ON incoming (sent) WHERE reply_key IS NOT NULL;
CREATE INDEX asks_by_contact ON asks (contact, time);
CREATE INDEX outbox_by_contact ON outbox (contact, route);

-- Suggestions were stored as English sentences. The next search finds them again.
DELETE FROM suggestions;

-- A clock and units that are not set now follow the system.
UPDATE state SET value = json_remove(value, '$.twelve_hour') WHERE key = 'settings' AND NOT value ->> 'twelve_hour';
UPDATE state SET value = json_remove(value, '$.miles') WHERE key = 'settings' AND NOT value ->> 'miles';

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
