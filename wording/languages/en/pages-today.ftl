## Today, and sharing for a while.

# $time is a time of day, with the date unless it is today.
today-paused-until = Nobody gets an answer until { $time }.
today-paused-until-resumed = Nobody gets an answer until you resume.
today-names-can-see =
    { $count ->
        [one] { $names } can see you
       *[other] { $names } can see you
    }
# Three or more.
today-people-can-see = { $count } people can see you
today-questions =
    { $count ->
        [one] { $count } question
       *[other] { $count } questions
    }
# Four of these stand side by side, with room for about 8 letters each.
share-hours =
    { $count ->
        [one] { $count } hour
       *[other] { $count } hours
    }
# $time is a time of day, with the date unless it is today.
share-until = Sharing until { $time }.
# Above the choice of people.
share-with = With
today-waiting-for-you = Waiting for you
# Above the sharing that ends by itself.
today-timed-heading = Going on now
today-if-they-asked-now = If they asked now
# A tag beside a contact: what they would get depends on where the owner is.
today-depends = Depends
today-depends-headline = It depends where you are
today-nobody-can-see-you = Nobody can see you
today-no-location = There is no location yet.
today-seen-at-place = At { $place }, { $ago }.
today-seen = Your latest location is from { $ago }.
# This and the next are the state of a long job, such as an import.
today-ended = Ended
today-under-way = Under way
today-compare-codes = Compare codes with { $name }
today-questions-detail = About where you were
today-suggestions-detail = For your rules
today-backup-due = Time for a backup
today-backup-detail = Without one, a lost phone means starting again
today-new-relay-detail = Choose whether to use it
today-logging-detail = Latest location { $ago }
today-disk-full = Storage is full
today-disk-full-detail = Your location may not be logged, and contacts may get no answer. Free some space. A little is kept for calls for help.
today-message-to-pass-on = Pass a message to { $name }
today-logging-is-off = Logging is off
today-logging-off-detail = Nobody gets an answer
today-permission-detail = Tap to put it right
today-logging-is-working = Logging is working
today-no-live-location-here = No live location here
today-waiting-for-location = Waiting for a location
today-logging-has-stopped = Logging has stopped
today-notifications-are-off = Notifications are off
today-needs-notification = Nothing is logged, the closed app answers nobody, and you would miss a call for help
today-misses-calls = You would miss a call for help
today-calls-are-silenced = Notifications of calls for help are off
today-background-is-limited = Running in the background is limited
today-may-be-stopped = Answers may come late, or not at all. Tap to put it right
today-answers-late = At rest, this iPhone may answer hours late
today-answers-late-detail = Tap to answer at once
today-answers-late-battery = That lasts while the battery is low or Low Power Mode is on
share-needs-people = Choose whom to share with.
share-empty = There is nobody to share with yet.
share-note = They get your location now, and when they ask. An area is about { $area } across, and a city about { $city }. A share of up to a day lifts their limit on asking. Rules that hide you still win.
share-confirm = Share
today-restored-note = This was restored from a backup. Check your people and rules before you resume.
today-resume-sharing = Resume sharing
# A button.
today-pause = Pause
today-pause-sharing = Pause sharing
today-pause-note = Nobody is told. To them it looks the same as a phone that is off.
today-until-i-resume = Until I resume
today-for-1-hour = For 1 hour
today-for-8-hours = For 8 hours

## The first run.

welcome-stays-here =
    { $is_phone ->
        [yes] It all stays on this phone
       *[no] It all stays on this computer
    }
welcome-stays-here-detail = Your history, your rules and your answers. There is no account.
welcome-rules-answer = People ask, and your rules answer
welcome-rules-answer-detail = Exactly, roughly or not at all. Only the person who asked can read the answer.
welcome-learns = It learns what you want
welcome-learns-detail = A few questions a day lead to small suggestions. Nothing changes unless you agree.
welcome-relay-title = How messages travel
welcome-finish = Finish
welcome-intro = Let people ask where you are, and answer on your own terms.
welcome-get-started = Get started
welcome-invitation-waits = Your invitation comes up after a few steps.
welcome-without-invitation = Start without it
welcome-location-hint = The phone asks twice. Allow your precise location, and then allow it all the time.
welcome-not-now = Not now

## Permissions.

permissions-location-is-not-allowed = Location is not allowed
permissions-location-is-switched-off = Location is switched off
permissions-location-is-rough = Only a rough location is allowed
permissions-location-is-while-open = Location is allowed only while the app is open
permissions-switched-off-detail = Location is switched off for the whole phone.
permissions-rough-detail = A rough location cannot tell your places apart. Allow the precise one.
permissions-while-open-detail = Allow location all the time, so that it works with the app closed.
permissions-location-detail = Thereabouts collects your location to log your stays and to answer your contacts, even when the app is closed or not in use. It stays on this phone, unless you let a contact see it.
permissions-location = Location
permissions-notifications = Notifications
permissions-notifications-detail = For a contact’s call for help, their answers, and the day’s questions.
permissions-running-in-background = Running in the background
permissions-background-detail = To save battery, the phone may stop Thereabouts while it is closed. Your contacts would then get no answer.
# A tag on a permission that has been given.
permissions-allowed = Allowed
permissions-background-android-detail = To save battery, the phone may stop Thereabouts while it is closed, and your contacts would get no answer. If a list of apps opens, find Thereabouts there and leave it unrestricted.
permissions-notifications-android-detail = Thereabouts never works unseen: it logs and answers only while its notification is on show. Calls for help and answers come as notifications too.
at-once = Answer at once
at-once-otherwise = A resting iPhone can take hours to hear a request, or a call for help.
at-once-cost = Answering at once keeps the app awake. That uses more battery, and shows the location sign at the top of the screen. It stops while the battery is low.
at-once-decline = Save battery

## What waits to leave, and the limit.

today-unsent = Your location for { $name } has not left yet
today-unsent-detail = You chose to send it { $ago }
# A button beside a location that has not left.
today-withdraw = Withdraw
today-withdrawn = It has been withdrawn, and was never sent.
today-withdrawn-unconfirmed = It is not tried again, but an earlier try may have got through.
today-withdrawn-too-late = It had already been sent.
today-limit-reached = Has had as many answers as you allow for now
at-once-swiping = Either way, swiping the app away in the app switcher can stop it until you open it again.
