## A relay in trouble: a title without a full stop, and what can be done. $time is a time of day, with the date unless it is today.

relay-own-no-connection = Your relay cannot be reached
relay-own-no-connection-advice = Check your internet connection. Messages wait, and leave when they can.
relay-own-not-a-relay = Something other than your relay is answering
relay-own-not-a-relay-advice = A Wi-Fi network may want you to sign in, or the address may be wrong.
relay-own-server-error = Your relay is out of order
relay-own-wait-advice = Messages wait, and are tried again shortly.
relay-own-needs-token = Your relay needs an access token
relay-own-token-rejected = Your relay does not accept your access token
relay-own-token-advice = Ask whoever runs it for a valid token, and enter that.
relay-own-limited = Your relay has had too many calls
relay-own-over-quota = Your allowance of messages is used up
relay-own-over-quota-advice = Messages wait until it is renewed. Everyone on one Wi-Fi network shares the allowance, so mobile data may work. Or choose another relay.
relay-saving = Your allowance of messages is running low
relay-saving-advice = Updates through { $relay } wait, and trips are slower. Answers, arrivals and calls for help go on. A relay of your own has no such limit.
relay-only-for-help = The last messages are kept for calls for help
relay-only-for-help-advice = Your allowance at { $relay } is nearly used up, so answers, requests and trips wait. Mobile data may work.
relay-theirs-failing = The relay of { $names } is not taking messages
relay-theirs-failing-advice = Your messages wait for { $relay }, and leave when it works again.
relay-theirs-token-advice = { $relay } wants an access token. Use it as your own relay too, or ask them to let anyone post.
relay-theirs-over-quota-advice = Your allowance at { $relay } is used up. Mobile data may work.
# $advice is one of the texts above. It is used only where the relay has given a time.
relay-renewal = { $advice } The allowance is renewed by { $time }.

## The check of the connection, and changing the relay.

relay-check-running = Checking the connection…
relay-check-running-detail = A test message goes to the relay and back.
relay-check-passed = The connection works
relay-check-passed-detail = A test message went to the relay and came back.
relay-check-failed-reach = The check failed at reaching the relay
relay-check-failed-post = The check failed at sending a message
relay-check-failed-read = The check failed at reading the message back
# A title and its advice from above.
relay-check-cause = { $title }. { $advice }
relay-check-not-kept = The relay does not keep messages, so a phone that is asleep would miss them. Its message cache must be on.
relay-check = Check the connection
relay-change = Change the relay
relay-move-question = Change the relay?
relay-move-warning = Your invitation for { $names } names the old relay, so it will stop working. Invite them again afterwards.
