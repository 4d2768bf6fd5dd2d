## Words that several pages use.

form-field-is-missing = Choose or fill in something here.
# Four of these stand side by side, with room for about 8 letters each.
precision-label =
    { $precision ->
        [exact] Exact
        [area] Area
        [city] City
       *[none] Nothing
    }
# The start and the end of a stretch of time.
time-from = From
time-to = To
count-of-suggestions =
    { $count ->
        [one] { $count } suggestion
       *[other] { $count } suggestions
    }
this-machine =
    { $is_phone ->
        [yes] This phone
       *[no] This computer
    }
rules-changed = Your rules have been changed.
name-this-place = Name this place
saved = Saved.
remove = Remove
# The button that confirms erasing a day or a place.
forget-it = Forget it
sharing-is-paused = Sharing is paused
new-relay-title = { $name } has a new relay
import-your-history = Import your history
# Above the choice of exact, area or city.
how-much = How much
share-for-a-while = For a while
restore-backup = Restore a backup
backup = Backup
move-to-new-phone = Move to a new phone
import-history = Import history
# A button that withdraws an import, or the answer to a question.
take-it-back = Take it back
maps = Maps
# $name is a contact, a group or a map file.
remove-question = Remove { $name }?
export-history = Export history
# The server that passes sealed messages between phones.
relay = Relay
save = Save
new-group = New group
groups = Groups
name-and-groups = Name and groups
# A link to older entries.
earlier = Earlier
permissions = Permissions
# Below a count of suggestions.
from-your-answers = From your answers
undo = Undo
not-paired = Not paired
invitation-ran-out = The invitation ran out
waiting-for-their-phone = Waiting for their phone
paste-message = Paste a message
settings = Settings
invite-someone = Invite someone
# A button, for a suggestion or an invitation.
accept = Accept
controls-just-this-once = Just this once
controls-just-this-once-detail = Don’t learn from this.
name = Name
continue = Continue
cancel = Cancel
ready-made-rules = Ready-made rules
have-invitation = I have an invitation
# A button.
invite = Invite
places = Places
timeline = Timeline
your-places = Your places

## Around every page.

# The five tabs have room for about 10 letters each.
tab-today = Today
tab-people = People
# The tab where the owner answers questions and checks who asked.
tab-review = Review
tab-rules = Rules
tab-places = Places
trouble-error-title = Something went wrong
trouble-not-here = Not here
# Read out after the name of a tab.
shell-waiting =
    { $count ->
        [one] { $count } waiting
       *[other] { $count } waiting
    }
script-unreachable = The app did not answer. Is it still running?
script-reading = Reading the file…
script-copied = Copied.
script-not-copied = Select the text, and copy it from there.
script-upload-failed = The file could not be read. Choose it again.
shell-back = Back
# Read out as the name of the tab bar.
shell-sections = Sections
trouble-go-to-today = Go to Today

## The sheet that asks before a change.

sheet-confirm = Confirm
sheet-go-ahead = Go ahead?
# Asks before a change that lets somebody see more.
sheet-share-more = Share more?
sheet-erased-heading = This erases for good:
effects-no-gain = Nobody would see more than they do now.

## Maps, and spots without a name.

spot-at-place = At { $name }
spot-from-place =
    { $direction ->
        [n] { $distance } north of { $name }
        [ne] { $distance } north-east of { $name }
        [e] { $distance } east of { $name }
        [se] { $distance } south-east of { $name }
        [s] { $distance } south of { $name }
        [sw] { $distance } south-west of { $name }
        [w] { $distance } west of { $name }
       *[nw] { $distance } north-west of { $name }
    }
# In or near a town.
spot-around-town = Around { $town }
spot-unnamed = A place without a name
spot-near = Near { $name }
# A place that is not named yet, and that the owner's stays suggest is their home or their work.
spot-probably =
    { $kind ->
        [home] Probably your home
       *[work] Probably your work
    }
spot-network = Wi-Fi “{ $name }”
map-stay-label = Where you were
map-trip-label = The way that you went
map-zoom-in = Zoom in
map-zoom-out = Zoom out
map-open-in-map-app = Open in the map app

## The picture of a week.

week-description = The week: something can be shared in { $hours } of its 168 hours
legend-label = The colours of the week
# Explains the thin bars, which mean that sharing depends on the place.
legend-at-some-places = At some places

## A long job.

# The title while it runs.
working-erasing = Erasing
working-erased = Erased
working-saved = Saved
working-no-copy-left = No copy is left here.
working-expired-title = The file has been removed
working-expired-text = It was not saved in time. Make it again.
working-failed-title = That did not work
working-cancelled-title = Cancelled
working-cancelled-text = Nothing was changed.
working-progress = Progress
working-note = Requests are still answered meanwhile.
working-save-file = Save the file
working-done = Done
working-go-back = Go back

## When the data will not open.

rescue-lost-key = Your data is locked with a key that this phone no longer has. That can happen after a reset, or when the app’s files were copied from another phone.
rescue-damaged = The file that holds your data is damaged.
rescue-too-new = Your data was saved by a newer version of Thereabouts. Update the app to open it.
rescue-unreadable = Your data cannot be read just now. Check that the phone has free space, or restart it.
rescue-title = Your data won’t open
rescue-set-aside-text = The old data stays on this phone, unopened. You can then restore a backup, or start afresh.
rescue-set-aside-question = Set the old data aside?
rescue-set-aside-confirm = Set it aside
rescue-reassurance = Nothing has been deleted, and nothing is being shared.
rescue-try-again = Try again
advanced = Advanced
