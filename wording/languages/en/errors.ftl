### What has gone wrong, and what to do about it.

error-stale = The rules have changed since this was worked out. Look at it again.
error-cancelled = Cancelled. Nothing was changed.
error-busy = The database is busy with other work. Try again when that has finished.
error-disk-full = The disk is full. Free some space, and try again.
error-wrong-key = The key does not open this database. The file was left as it is.
error-damaged = The database is damaged. The file was left as it is, and a backup can be restored in its place.
error-too-new = This file was written by a newer Thereabouts. Update to open it.
error-io = A file could not be read or written. Check that it is there and that there is free space, and try again.

## Where it went wrong.

error-at-site = { $site }: { $error }
site-line = line { $number }
site-group = group “{ $name }”
site-place = place “{ $name }”
unknown-item = There is no { $item }.

## What is wrong with something that the owner has given.

problem-name-is-empty = Give it a name.
problem-name-is-too-long = A name can have at most { $most } characters.
problem-name-is-not-trimmed = The name “{ $name }” begins or ends with a space. Take that out.
problem-name-has-control-character = The name holds a control character, such as a line break. Take that out.
problem-name-is-reserved = The name “{ $name }” is reserved. Choose another.
problem-name-is-taken = The name “{ $name }” is already taken. Choose another.
problem-unknown-name = Nothing is called “{ $name }”.
problem-unknown-contact = No contact is called “{ $name }”.
problem-unknown-group = No group is called “{ $name }”.
problem-unknown-place = No place is called “{ $name }”.
problem-unknown-audience = “{ $name }” is not a contact, a group or anyone.
problem-unknown-id = This is no longer there.
problem-caution-out-of-range = Caution must be a number from 0.1 to 100.
problem-radius-out-of-range = A radius must be a number of metres from 1 to 1,000,000.
problem-rule-is-for-nobody = The rule is for nobody. Name a contact, a group or anyone.
problem-precision-is-nothing = Sharing takes exact, area or city.
problem-hide-rule-waits = Only a share rule can wait. Put hide rules under rules.
problem-window-is-empty = A window that ends when it begins is empty. For a whole day, choose midnight to midnight (00:00 to 24:00).
problem-window-leaves-the-day = A window must begin before 24:00, and end by then.
problem-place-is-hidden = A rule keeps “{ $name }” hidden. Change that rule first.
problem-merge-into-itself = A place cannot be merged into itself.
problem-undo-of-restore = A restore cannot be undone. Resume sharing to end its pause.
problem-nothing-to-undo = Nothing is left of this change to undo.
problem-undo-is-blocked = A later change stands in the way. Undo the later change first.
problem-end-is-not-after-start = It must end after it begins.
problem-end-is-past = Its end must lie in the future.
problem-time-is-in-the-future = That time is in the future. Check the clock.
problem-time-is-before-1990 = That time is before 1990. Check the clock.
problem-point-out-of-range = The position is out of range: lat runs from -90 to 90, and lon from -180 to 180.
problem-accuracy-out-of-range = The accuracy must be a number of metres, 0 or more.
problem-no-fresh-fix = There is no good location from the last 30 minutes to send.
problem-too-many-questions = At most { $most } questions can be asked in a day.
problem-hour-out-of-range = The hour for questions is a number from 0 to 23.
problem-retention-is-zero = History must be kept for at least one day.
problem-limit-is-zero = A limit on answers is 1 or more.
problem-answer-has-no-group = The answer needs a group.
problem-answer-allows-no-part = An answer for a part needs at least one allowed stretch or contact.
problem-outside-the-question = That is not within the time that the question is about.
problem-not-in-group = “{ $name }” is not in { $group }.
problem-too-few-answers = Your answers are not enough for that yet. Answer questions about a few more days first.
problem-not-paired = { $name } is not paired yet.
problem-not-confirmed = The pairing with { $name } is not confirmed yet. Compare codes first.
problem-already-paired = { $name } is already paired with a phone. If they have a new one, replace that pairing.
problem-no-code-yet = There is no code to compare yet.
problem-wrong-code = That is not this pairing’s code.
problem-invitation-is-own = This is your own invitation. Send it to the other person.
problem-invitation-is-broken = This is not a whole Thereabouts invitation link. Copy all of it.
problem-invitation-has-expired = This invitation has expired. Ask for a new one.
problem-invitation-relay-is-unusable = The invitation’s relay is not one that this device may call. Ask for an invitation with another.
problem-no-message = This holds no whole Thereabouts message. One begins with “tb1.”
problem-message-is-not-for-this-phone = This message is not for this phone, or has been read before.
problem-relay-is-no-address = A relay’s address looks like https://ntfy.example.org
problem-relay-is-not-https = A relay’s address must begin with https://
problem-relay-is-not-plain = A relay’s address holds no user, password, query or fragment.
problem-relay-is-too-long = A relay’s address can have at most { $most } characters.
problem-token-is-not-ascii = An access token is one word of plain letters, digits and signs.
problem-relay-awaits-consent = { $name } has moved to another relay. Say first whether to use it.
problem-relay-has-changed = That is not the relay that { $name } uses now.
problem-no-file = Name a file.
problem-folder-has-no-history = The folder holds no location history.
problem-no-such-folder = There is no such folder.
problem-file-is-empty = The file is empty.
problem-file-is-damaged = The file is damaged or cut short. Export or download it again.
problem-file-is-too-large = The file, or a part of it, is too large to read. Unpack it, or export less at a time.
problem-not-history = This is no location history in a known format (Google, GPX, KML, TCX, FIT, NMEA, GeoJSON, OwnTracks or CSV).
problem-unknown-packing = This file is encrypted, or packed in another way than zip, tar or gzip. Unpack it, and import what is in it.
problem-spreadsheet = This is a spreadsheet. Save it as CSV, and import that.
problem-archive-has-no-history = The archive holds no location history.
problem-no-time-column = The table has no column of times. Name one “time”.
problem-no-position-columns = The table has no columns of latitude and longitude. Name them “lat” and “lon”.
problem-ambiguous-date = “{ $text }” could have the day or the month first, and { $has_both_orders ->
        [yes] the file uses both orders
       *[no] no other date shows which
    }. Write dates like 2024-01-31.
problem-no-records = The file holds no locations or visits.
problem-several-devices = The files hold the histories of several people or devices: { $names }. Say which are yours.
problem-unknown-device = No person, device or file in this import is called “{ $name }”.
problem-all-skipped = { $count ->
        [one] Its only record was skipped: { $reasons }.
       *[other] All { $count } records were skipped: { $reasons }.
    }
problem-passphrase-is-too-short = A passphrase needs at least { $least } characters. Four random words do well.
problem-wrong-passphrase = The passphrase is wrong.
problem-not-a-backup = This is not a whole Thereabouts backup.
problem-install-is-not-empty = This install already holds history or rules, which a restore would replace.
problem-not-a-map = This is not a map file. Choose a PMTiles or MBTiles file.
problem-map-is-damaged = This map file is damaged or incomplete. Download it again.
problem-map-is-not-vector = This map file does not hold vector tiles (MVT). Maps made of pictures cannot be used.
problem-map-style-is-unknown = This map file’s layers are not ones that Thereabouts knows. Use a Protomaps or OpenMapTiles map.
problem-map-is-unsupported = This map file is of a kind that cannot be read. Try another.
problem-malformed = This could not be read. Check it, and try again.
problem-contact-is-outdated = { $name } has an older version of the app, which cannot do this. Once they have updated it, ask where they are, and this phone will know.
problem-phone-number-is-invalid = A phone number has digits, and may begin with +.
problem-nobody-to-tell = Choose at least one person whose phone is paired with yours.
problem-introduction-to-oneself = Choose two different people.
