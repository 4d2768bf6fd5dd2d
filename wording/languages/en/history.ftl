### Erasing and importing.

## What an erasure takes, as the items of a list.

erased-stays =
    { $count ->
        [one] { $count } stay
       *[other] { $count } stays
    }
erased-parts-of-stays =
    { $count ->
        [one] { $count } stay, in part
       *[other] { $count } stays, in part
    }
erased-fixes =
    { $count ->
        [one] { $count } location
       *[other] { $count } locations
    }
erased-answers =
    { $count ->
        [one] { $count } answer of yours
       *[other] { $count } answers of yours
    }
erased-logged-positions =
    { $count ->
        [one] { $count } position in the log of requests
       *[other] { $count } positions in the log of requests
    }
erased-log-lines =
    { $count ->
        [one] { $count } line of the log of requests
       *[other] { $count } lines of the log of requests
    }
erased-places = The name and circle of { $names }
erased-contacts = Your contact with { $names }
erased-rule = The rule { $rule }
erased-others =
    { $count ->
        [one] { $count } small record
       *[other] { $count } small records
    }

## What it leaves.

erased-nothing = There is no history to erase.
erasure-unfinished-title = Not all erased yet
erasure-unfinished = Erasing has begun and could not be finished, most likely because the disk is full. The rest goes once there is room, and gets into no export or backup.
kept-log = The log keeps its lines of who asked, and when.
kept-conventions = Your language and units stay, and so do the dates of your backups, exports and restores.
kept-place = The name and circle of { $name } stay, since a rule needs them to hide it.
kept-stays = Your stays at { $names } are kept.
kept-scraps = Scraps may be left in the file until there is room to rebuild it.

## Why a record of a file was skipped. Each follows a colon.

skipped-no-position = no position
skipped-unreadable-position = unreadable position
skipped-position-out-of-range = position out of range
skipped-no-time = no time
skipped-no-time-of-day = a date but no time of day
skipped-unreadable-time = unreadable time
skipped-too-old = dated before 1990
skipped-in-the-future = dated in the future
skipped-empty-visit = a visit that does not end after it starts
skipped-past-retention = older than you keep history for
skipped-unreadable-file = an unreadable file in the archive
skipped-broken-line = a broken line
skipped-marked-invalid = marked as invalid in the file
skipped-saved-place = a saved place or a planned route
skipped-virtual-ride = a virtual ride or run
skipped-other-device = from another person or device
skipped-with-count = { $reason } ({ $count })

## What an import left out. Each follows the name of a file, perhaps a line, and a colon.

left-out-record = Skipped: { $reason }.
left-out-rest = Cut short or damaged. What comes before was read.
left-out-wrong-checksum = Read, but its checksum is wrong, so parts of it may be too.
left-out-damaged = Not read, since it is damaged.
left-out-too-large = Not read, since it is packed in too many archives, or it or a part of it is too large.
left-out-unknown-format = Not read, since its format is unknown or it is encrypted.
left-out-ambiguous-dates = Not read, since its dates could have the day or the month first.
left-out-other-device = Left out “{ $name }”, which you did not choose or which was not where you were.
# Stands by itself, below the others.
left-out-more =
    { $count ->
        [one] { $count } more is not listed.
       *[other] { $count } more are not listed.
    }
