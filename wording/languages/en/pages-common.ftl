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
your-rules-have-been-changed = Your rules have been changed.
name-this-place = Name this place
saved = Saved.
remove = Remove
forget-it = Forget it
sharing-is-paused = Sharing is paused
name-has-new-relay = { $name } has a new relay
import-your-history = Import your history
how-much = How much
share-for-while = Share for a while
restore-backup = Restore a backup
backup = Backup
move-to-new-phone = Move to a new phone
import-history = Import history
take-it-back = Take it back
maps = Maps
remove-name = Remove { $name }?
export-history = Export history
relay = Relay
save = Save
new-group = New group
groups = Groups
name-and-groups = Name and groups
earlier = Earlier
permissions = Permissions
next = Next
from-your-answers = From your answers
undo = Undo
not-paired-yet = Not paired yet
invitation-ran-out = The invitation ran out
waiting-for-their-phone = Waiting for their phone
paste-message = Paste a message
settings = Settings
invite-someone = Invite someone
accept = Accept
controls-just-this-once = Just this once
controls-dont-learn-from-this = Don’t learn from this.
name = Name
continue = Continue
cancel = Cancel
ready-made-rules = Ready-made rules
i-have-invitation = I have an invitation
invite = Invite
places = Places
timeline = Timeline
your-places = Your places

## Around every page.

# The five tabs have room for about 10 letters each.
tab-today = Today
tab-people = People
tab-review = Review
tab-rules = Rules
tab-places = Places
trouble-something-went-wrong = Something went wrong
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
shell-sections = Sections
trouble-go-to-today = Go to Today

## The sheet that asks before a change.

sheet-confirm = Confirm
sheet-go-ahead = Go ahead?
sheet-share-more = Share more?
sheet-this-erases-for-good = This erases for good:
effects-nobody-would-see-more = Nobody would see more than they do now.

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
spot-around-town = Around { $town }
spot-unnamed = A place without a name
spot-near = Near { $name }
spot-network = Wi-Fi “{ $name }”
map-where-you-were = Where you were
map-way-that-you-went = The way that you went
map-zoom-in = Zoom in
map-zoom-out = Zoom out
map-open-in-map-app = Open in the map app

## The picture of a week.

week-description = The week: something can be shared in { $hours } of its 168 hours
legend-colours-of-week = The colours of the week
legend-at-some-places = At some places

## A long job.

working-erasing = Erasing
working-erased = Erased
working-saved = Saved
working-no-copy-left = No copy is left here.
working-file-has-been-removed = The file has been removed
working-it-was-not-saved = It was not saved in time. Make it again.
working-that-did-not-work = That did not work
working-progress = Progress
working-requests-are-still-answered-meanwhile = Requests are still answered meanwhile.
working-save-file = Save the file
working-done = Done
working-go-back = Go back

## When the data will not open.

rescue-your-data-is-locked = Your data is locked with a key that this phone no longer has. That can happen after a reset, or when the app’s files were copied from another phone.
rescue-file-that-holds-your = The file that holds your data is damaged.
rescue-your-data-was-saved = Your data was saved by a newer version of Thereabouts. Update the app to open it.
rescue-your-data-cannot-be = Your data cannot be read just now. Check that the phone has free space.
rescue-your-data-wont-open = Your data won’t open
rescue-old-data-stays-on = The old data stays on this phone, unopened. You can then restore a backup, or start afresh.
rescue-set-old-data-aside = Set the old data aside?
rescue-set-it-aside = Set it aside
rescue-nothing-has-been-deleted = Nothing has been deleted, and nothing is being shared.
rescue-try-again = Try again
