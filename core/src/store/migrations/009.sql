-- Updates at every stay and arrivals at chosen places become one choice.
UPDATE contact_state SET value = json_set(json_remove(value, '$.keep_updated', '$.arrivals'), '$.updates', json(CASE
    WHEN json_array_length(value, '$.arrivals') > 0
        THEN json_object('at_places', json_object('places', value -> 'arrivals'))
    WHEN value ->> 'keep_updated' THEN '"every_stay"'
    ELSE '"never"'
END)) WHERE key = 'choices' AND value -> 'updates' IS NULL;

-- A contact can have several proposals waiting.
UPDATE contact_state SET value = json_set(json_remove(value, '$.proposal', '$.proposed'), '$.proposals', json_array(
    json_object('name', value ->> 'proposal', 'is_open', json('true'),
        'sent', coalesce(value ->> 'proposed', '1970-01-01T00:00:00Z'))
)) WHERE key = 'heard' AND value ->> 'proposal' IS NOT NULL;
