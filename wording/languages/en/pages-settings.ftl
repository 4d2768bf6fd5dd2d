## Settings.

# These follow "Suggestions are".
settings-caution =
    { $caution ->
        [1] Relaxed
        [2] Careful
        [4] Very careful
        [8] Strict
       *[other] { $caution }
    }
settings-retention =
    { $count ->
        [0] For good
        [one] { $count } day
       *[other] { $count } days
    }
settings-map-files =
    { $count ->
        [one] { $count } file
       *[other] { $count } files
    }
settings-keep-only =
    { $count ->
        [one] Keep only { $count } day?
       *[other] Keep only { $count } days?
    }
# Of where the owner has been.
settings-history = History
settings-version = Thereabouts { $version }.
settings-24-hours = 24 hours
settings-12-hours = 12 hours
settings-kilometres = Kilometres
settings-miles = Miles
settings-language = Language
settings-clock = Clock
settings-distances = Distances
settings-first-weekday = Weeks begin on
# As the system has it.
settings-automatic = Automatic
settings-caution-label = Suggestions are
settings-questions-a-day = Questions a day
# Beside a choice of the hour for the day's questions.
settings-question-hour = Ask me at
settings-log-my-location = Log my location
settings-logging-detail = When off, nothing is recorded and nobody gets an answer.
# Beside the choice of settings-retention.
settings-keep-history = Keep history
settings-lock-app = Lock the app
settings-lock-detail = Ask for the phone’s own code.
settings-location-is-allowed = Location is allowed
# This and the next stand below "Backup".
settings-no-backup = None yet
settings-last-backup = The last was { $ago }
settings-learning = Learning
settings-your-data = Your data
settings-retention-warning = Older history, answers and requests are erased, now and from now on. Your rules stay.
settings-retention-confirm = Erase the rest
settings-erase-warning = Your maps and settings go too, and logging is switched off. Nobody can ask you any more.
settings-erase-question = Erase everything?
settings-erase-confirm = Erase it all
# Explains settings-caution. "They" are the suggestions.
settings-caution-note = The more careful they are, the more a wrong share counts against a wrong refusal.
settings-erase = Erase everything

## The relay.

relay-choose-one = Choose one of the three.
relay-messages-go-by-hand = Messages go by hand
relay-no-relay = No relay
relay-is-chosen = The relay is chosen
relay-is-working = The relay is working
relay-intro = A relay passes sealed messages between phones. It sees when they are sent and from which internet address, but never a name or a location.
relay-public-detail = A public relay, run by others. It allows only so many messages a day, shared by everyone on one Wi-Fi network.
# The address of the terms follows.
relay-terms-note = A relay can fail, so it must not be your only way to get help in an emergency. The terms of { $relay } are here:
relay-terms-open = Read the terms
relay-terms-share = Open in another app
relay-another-relay = Another relay
relay-own-detail = Your own ntfy server, or one that you trust.
relay-address = Address
relay-token-label = Access token, if it needs one
# Stands in the empty field when a token is already stored.
relay-token-unchanged = Unchanged
relay-none-detail = You pass each sealed message on by any messenger.

## Importing, exporting and map files.

import-locations =
    { $count ->
        [one] { $count } location
       *[other] { $count } locations
    }
import-visits =
    { $count ->
        [one] { $count } visit
       *[other] { $count } visits
    }
# $what is import-locations, or a list of that and import-visits.
import-added = Added { $what }.
import-nothing-new = Nothing new was added.
import-already-here =
    { $count ->
        [one] Already here: { $count } record.
       *[other] Already here: { $count } records.
    }
import-skipped =
    { $count ->
        [one] Skipped { $count } record: { $reason }.
       *[other] Skipped { $count } records: { $reason }.
    }
import-under-way = Importing
import-done = Imported
maps-adding = Adding the map
maps-added = Map added
maps-added-text = It is drawn wherever it has streets.
maps-size-and-credit = { $megabytes } MB · { $credit }
export-is-ready = Your file is ready
# Above the choice of GPX, GeoJSON and CSV.
export-format = As
# Above the choice of a week, a month and all of it.
export-period = How much
export-holds-stays =
    { $count ->
        [one] It holds { $count } stay, and is not locked.
       *[other] It holds { $count } stays, and is not locked.
    }
export-holds =
    { $count ->
        [one] It holds { $count } location, and is not locked.
       *[other] It holds { $count } locations, and is not locked.
    }
import-take-back = Take back
import-intro = Start from the history that you already have. It is read here, and goes nowhere else.
data-choose-file = Choose a file
import-formats = Google Timeline and Takeout, Strava and Garmin archives, GPX, KML, TCX, FIT, NMEA, CSV and the exports of other trackers, packed or not.
import-whose = Which of these are yours?
import-whose-text = The file holds more than one history. What you do not choose is left out.
import-choose-one = Choose at least one.
import-these = Import these
data-imported-so-far = Imported so far
import-take-back-question = Take this import back?
import-take-back-text = Your answers stay, and so does what another import also holds.
data-add-map-file = Add a map file
maps-formats = A PMTiles or MBTiles file of your city, in the Protomaps or OpenMapTiles style. It also helps to name your places.
data-your-maps = Your maps
maps-remove-done = The map has been removed.
# Stands beside export-month and export-all.
export-week = A week
export-month = A month
export-all = All of it
export-under-way = Exporting
export-intro = Your locations and stays, as a file that other apps can read. Anyone who gets the file can read it too.
export-make-file = Make the file

## Backups.

backup-passphrases-differ = The two passphrases differ.
backup-save-it = Save it somewhere else. Until you have, there is no backup.
backup-is-ready = Your backup is ready
restore-done = Restored
restore-is-paused = Sharing is paused until you have checked your people and rules. Each contact has to agree to this phone, by comparing a code with you.
restore-left-out = Map files and the phone’s own switches, such as its permissions, were not in the backup.
backup-under-way = Backing up
restore-choose-file = Choose the backup
restore-replace-question = Replace everything here?
restore-replace-confirm = Replace it
restore-under-way = Restoring
move-back-up = Make a backup here
move-back-up-detail = It holds your history, rules and contacts.
move-restore = Restore it on the new phone
move-restore-detail = Choose “Restore a backup” on its first screen.
move-erase = Erase this phone
# "Both" are the old phone and the new one.
move-erase-detail = Do it last. It works on with each contact until they have agreed.
move-resume = Compare a code with each contact
move-resume-detail = A phone call will do, and there is nothing to scan. Then resume sharing on the new phone.
backup-intro = Your history, rules and contacts in one locked file. Nobody can open it without the passphrase, and nobody can recover that for you. A phone that it is restored on can ask nobody until they have agreed.
backup-passphrase = Passphrase
backup-passphrase-again = The same again
backup-passphrase-hint = At least 12 characters. Four random words do well.
backup-make-backup = Make a backup
restore-intro = It brings back your history, rules and contacts. Sharing starts paused, and each contact is asked to agree to this phone.
restore-note = A backup holds no map files and none of the phone’s own switches, such as its permissions.
# $name is the backup's file name.
restore-passphrase-label = The passphrase of { $name }
restore-confirm = Restore
restore-choose-another-file = Choose another file

## The limit on answers.

settings-answers = Answers
# Followed by a number of answers.
settings-answers-an-hour = To each person in an hour
settings-answers-a-day = To each person in a day

## About the app. PRIVACY.md repeats the privacy policy.

about = About Thereabouts
licences = Licences
diagnostics = Diagnostics
diagnostics-detail = To copy into a bug report
diagnostics-intro = This shows how the app has been running. It holds no location, name or key, and goes nowhere unless you paste it there.
diagnostics-copy = Copy the report
privacy = Privacy policy
privacy-intro = Thereabouts has no account, no advertising and no analytics. Its makers receive nothing from it.
privacy-kept-title = What it keeps
privacy-kept = It records your precise location and the Wi-Fi networks around you, also while the app is closed, to log your stays and to answer your contacts. That history, your contacts, your rules and your answers to its questions stay on your device, and on a phone they are encrypted. The camera is used only to read an invitation’s code, and no picture is kept.
privacy-shared-title = What your contacts get
privacy-shared = A contact gets your location only as far as your rules allow, or when you send it or call for help. If you choose so, they also get the names of places where you arrive and your battery’s level. Each message is encrypted for that contact alone, who can keep what they were given.
privacy-relay-title = What a relay sees
privacy-relay = Messages pass through relays that you have agreed to, which others run under their own terms. A relay sees your network address and when messages come and go. It cannot read them.
privacy-maps-title = What a map server sees
privacy-maps = When you download a region’s streets, the server learns your network address and that region. It is called at no other time.
privacy-erasing-title = Erasing
privacy-erasing = Your data is kept until you erase it. You can forget a day or a place, limit how long history is kept, export it, or erase everything in Settings. Exports and backups go only where you save them.
