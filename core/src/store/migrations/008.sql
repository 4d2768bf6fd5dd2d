-- For each contact who has been paired, the channel for offers of new keys. It outlasts renewals, and backups hold it.
CREATE TABLE recoveries (
    contact INTEGER PRIMARY KEY,
    -- The topic that is read, or NULL while no offer from a backup is taken.
    inbox TEXT,
    channel BLOB NOT NULL,
    state TEXT NOT NULL
) STRICT;
CREATE INDEX recoveries_by_inbox ON recoveries (inbox);

-- New keys that wait for both owners to confirm their code.
CREATE TABLE candidates (
    inbox TEXT PRIMARY KEY,
    contact INTEGER NOT NULL REFERENCES recoveries ON DELETE CASCADE,
    pairing BLOB NOT NULL,
    origin TEXT NOT NULL
) STRICT;
CREATE INDEX candidates_by_contact ON candidates (contact);

-- Whatever has widened who holds the owner's data or pairings. An event is JSON, with names as text, since it has to
-- outlast the restore of a backup that does not know their ids.
CREATE TABLE safety_record (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL,
    event TEXT NOT NULL
) STRICT;
CREATE INDEX safety_record_by_time ON safety_record (time);

-- Backups from before now hold live keys, so an owner who has made one is offered a renewal.
INSERT INTO state SELECT 'renewal_offer', 'true' FROM state WHERE key = 'last_backup' AND value != 'null';
