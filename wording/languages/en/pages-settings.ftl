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
settings-suggestions-are = Suggestions are
settings-questions-day = Questions a day
settings-ask-me-at = Ask me at
settings-log-my-location = Log my location
settings-when-off-nothing-is = When off, nothing is recorded and nobody gets an answer.
settings-keep-history = Keep history
settings-lock-app = Lock the app
settings-ask-for-phones-own-code = Ask for the phone’s own code.
settings-location-is-allowed = Location is allowed
settings-none-yet = None yet
settings-last-was-ago = The last was { $ago }
settings-learning = Learning
settings-your-data = Your data
settings-older-history-answers-and = Older history, answers and requests are erased, now and from now on. Your rules stay.
settings-erase-rest = Erase the rest
settings-your-maps-and-settings = Your maps and settings go too, and logging is switched off. Nobody can ask you any more.
settings-erase-everything = Erase everything?
settings-erase-it-all = Erase it all
settings-more-careful-they-are = The more careful they are, the more a wrong share counts against a wrong refusal.
settings-erase-everything-label = Erase everything

## The relay.

relay-choose-one = Choose one of the three.
relay-messages-go-by-hand = Messages go by hand
relay-no-relay = No relay
relay-is-chosen = The relay is chosen
relay-is-working = The relay is working
relay-cannot-be-reached = The relay cannot be reached
relay-needs-access-token = The relay needs an access token
relay-is-turning-calls-away = The relay is turning calls away
relay-passes-sealed-messages-between = A relay passes sealed messages between phones. It sees when they are sent and from which internet address, but never a name or a location.
relay-free-public-relay-run = A free public relay, run by others. It allows 250 messages a day.
relay-another-relay = Another relay
relay-your-own-ntfy-server = Your own ntfy server, or one that you trust.
relay-address = Address
relay-access-token-if-it = Access token, if it needs one
relay-unchanged = Unchanged
relay-you-pass-each-sealed = You pass each sealed message on by any messenger.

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
export-holds =
    { $count ->
        [one] It holds { $count } location, and is not locked.
       *[other] It holds { $count } locations, and is not locked.
    }
data-take-back = Take back
data-start-from-history-that = Start from the history that you already have. It is read here, and goes nowhere else.
data-choose-file = Choose a file
data-google-timeline-and-takeout = Google Timeline and Takeout, GPX, KML, GeoJSON, Overland, OwnTracks and CSV, zipped or not.
data-imported-so-far = Imported so far
data-take-this-import-back = Take this import back?
data-your-answers-stay-and = Your answers stay, and so does what another import also holds.
data-loading-maps-from-internet = Loading maps from the internet would tell a server where you are, so streets are drawn from a file of your own.
data-add-map-file = Add a map file
data-pmtiles-or-mbtiles-file = A PMTiles or MBTiles file of your city, in the Protomaps or OpenMapTiles style. It also helps to name your places.
data-your-maps = Your maps
data-map-has-been-removed = The map has been removed.
data-week = A week
data-month = A month
data-all-of-it = All of it
data-exporting = Exporting
export-your-locations-and-stays = Your locations and stays, as a file that other apps can read. Anyone who gets the file can read it too.
export-make-file = Make the file

## Backups.

backup-passphrases-differ = The two passphrases differ.
backup-save-it = Save it somewhere else. Until you have, there is no backup.
backup-is-ready = Your backup is ready
restore-done = Restored
restore-is-paused = Sharing is paused until you have checked your people and rules.
restore-left-out = Map files and the phone’s own switches, such as its permissions, were not in the backup.
backup-backing-up = Backing up
backup-choose-backup = Choose the backup
backup-replace-everything-here = Replace everything here?
backup-replace-it = Replace it
backup-restoring = Restoring
backup-make-backup-here = Make a backup here
backup-it-holds-your-history = It holds your history, rules and pairings.
backup-restore-it-on-new-phone = Restore it on the new phone
backup-choose-restore-backup-on = Choose “Restore a backup” on its first screen.
backup-erase-this-phone = Erase this phone
backup-or-both-would-answer = Or both would answer, each from where it is.
backup-resume-on-new-phone = Resume on the new phone
backup-nobody-has-to-pair = Nobody has to pair with you again.
backup-your-history-rules-and = Your history, rules and pairings in one locked file. Nobody can open it without the passphrase, and nobody can recover that for you.
backup-passphrase = Passphrase
backup-same-again = The same again
backup-at-least-12-characters = At least 12 characters. Four random words do well.
backup-make-backup = Make a backup
restore-it-brings-back-your = It brings back your history, rules and pairings. Sharing starts paused.
restore-backup-holds-no-map = A backup holds no map files and none of the phone’s own switches, such as its permissions.
restore-passphrase-of-name = The passphrase of { $name }
restore-restore = Restore
restore-choose-another-file = Choose another file
