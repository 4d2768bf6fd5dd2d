-- What is kept for each contact, as JSON: the owner's choices, introductions, feeds, and what has been heard of theirs.
CREATE TABLE contact_state (
    key TEXT NOT NULL,
    contact INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (key, contact)
) STRICT, WITHOUT ROWID;

-- Each of these reads the fields that it knows, and passes over the rest.
INSERT INTO contact_state SELECT 'choices', contact, json_object(
    'arrivals', coalesce(ties -> 'watches', json('[]')),
    'tells_battery', coalesce(ties -> 'tells_battery', json('false')),
    'is_helper', coalesce(ties -> 'is_helper', json('false'))
) FROM pairings;
INSERT INTO contact_state SELECT 'introductions', contact, json_object(
    'vouched_by', ties -> 'vouched_by',
    'introduced', coalesce(ties -> 'introduced', json('[]')),
    'introductions', coalesce(ties -> 'introductions', json('[]'))
) FROM pairings;
INSERT INTO contact_state SELECT 'heard', contact, json_remove(
    iif(ties ->> 'their_call' IS NULL, ties, json_set(ties, '$.their_call.first', ties ->> '$.their_call.started')),
    '$.watches', '$.trip', '$.call', '$.vouched_by', '$.introduced', '$.introductions'
) FROM pairings;

-- A trip was known by the term of its shares, and is now known by their ids.
INSERT INTO contact_state SELECT 'feeds', contact, json_object(
    'watches', coalesce(ties -> 'watches', json('[]')),
    'trip', json(iif(ties ->> 'trip' IS NULL OR left_out IS NOT NULL, NULL, json_set(ties -> 'trip', '$.shares', json((
        SELECT json_group_array(rule_ids ->> rule.key)
        FROM (SELECT policy, rule_ids FROM policies ORDER BY version DESC LIMIT 1), json_each(policy, '$.rules') AS rule
        WHERE rule.value ->> 'action' = 'share'
            AND rule.value ->> 'since' = ties ->> '$.trip.started' AND rule.value ->> 'until' = ties ->> '$.trip.until'
    )))))
) FROM pairings;

-- There is one call for help, with its helpers.
INSERT INTO state SELECT 'calls', json_object('running', json_object(
    'started', min(ties ->> '$.call.started'),
    'first_left', min(iif(ties ->> '$.call.is_sent', ties ->> '$.call.started', NULL)),
    'helpers', json_group_array(json_object(
        'contact', contact,
        'last_owed', ties ->> '$.call.last_owed',
        'first_sent', iif(ties ->> '$.call.is_sent', ties ->> '$.call.started', NULL),
        'is_seen', ties -> '$.call.is_seen',
        'told_of', iif(ties ->> '$.call.last_owed' IS NULL, NULL, ties ->> '$.call.started')
    ))
)) FROM pairings WHERE ties ->> 'call' IS NOT NULL AND left_out IS NULL HAVING count(*) > 0;

ALTER TABLE pairings DROP ties;
-- The owner's own open invitation, where they have joined the contact's as well, and the topic that it reads.
ALTER TABLE pairings ADD spare BLOB;
ALTER TABLE pairings ADD spare_inbox TEXT;
CREATE INDEX pairings_by_spare_inbox ON pairings (spare_inbox);

CREATE TABLE new_outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- It is 0 for a last word that outlasts its pairing.
    contact INTEGER NOT NULL,
    -- The route, the content and the state are JSON. core/src/sending/item.rs describes the fields.
    route TEXT NOT NULL,
    content TEXT NOT NULL,
    made INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    request BLOB,
    reply_key BLOB,
    state TEXT NOT NULL
) STRICT;
INSERT INTO new_outbox SELECT id, contact, route,
    CASE
        WHEN content = '"answer"' THEN '{"answer":{"requests":1}}'
        WHEN content = '"message"' AND request IS NOT NULL THEN '"request"'
        WHEN content -> 'trip' IS NOT NULL THEN '"trip"'
        WHEN content -> 'help' IS NOT NULL THEN '"help"'
        ELSE content
    END,
    made, expires, request, reply_key,
    CASE
        WHEN content IN ('"message"', '"chosen"', '"trip_arrival"') THEN json_object(
            iif(may_have_left, 'tried', 'sealed'),
            json_object('line', entry, 'sealed', json_object(
                'text', text, 'time', strftime('%Y-%m-%dT%H:%M:%fZ', sealed / 1000.0, 'unixepoch')
            ))
        )
        WHEN entry IS NULL THEN '"new"'
        ELSE json_object(iif(may_have_left, 'tried', iif(is_ready, 'allowed', 'held')), json_object('line', entry))
    END
FROM outbox;
DROP TABLE outbox;
ALTER TABLE new_outbox RENAME TO outbox;
CREATE INDEX outbox_by_contact ON outbox (contact);

-- A quota is now the relay's to tell.
DELETE FROM state WHERE key = 'relay_conditions';
