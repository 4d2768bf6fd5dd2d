-- Suggestions are described in a new form. The next search finds them again.
DELETE FROM suggestions;

-- Edits now tidy the rules themselves, so nothing is left to remember about suggestions that only did that.
UPDATE state SET value = (
    SELECT json_group_array(json(past.value) ORDER BY past.key) FROM json_each(state.value) AS past
    WHERE past.value ->> '$.topic.direction' != 'plainer'
) WHERE key = 'dismissals';
UPDATE state SET value = json_remove(value, '$.suggestion')
WHERE key = 'told' AND value ->> '$.suggestion.direction' = 'plainer';
