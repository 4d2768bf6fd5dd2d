## Today, and sharing for a while.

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
share-hours =
    { $count ->
        [one] { $count } hour
       *[other] { $count } hours
    }
share-until = Sharing until { $time }.
# Above the choice of people.
share-with = With
# Above the choice of 1 to 24 hours.
share-for = For
today-waiting-for-you = Waiting for you
today-for-while = For a while
today-if-they-asked-now = If they asked now
today-depends = Depends
today-it-depends-where-you-are = It depends where you are
today-nobody-can-see-you = Nobody can see you
today-there-is-no-location-yet = There is no location yet.
today-at-place-ago = At { $place }, { $ago }.
today-your-latest-location-is = Your latest location is from { $ago }.
today-ended = Ended
today-under-way = Under way
today-compare-codes-with-name = Compare codes with { $name }
today-about-where-you-were = About where you were
today-for-your-rules = For your rules
today-time-for-backup = Time for a backup
today-your-history-is-nowhere-else = Your history is nowhere else
today-choose-whether-to-use-it = Choose whether to use it
today-end = End
today-latest-location-ago = Latest location { $ago }
today-logging-is-off = Logging is off
today-nobody-gets-answer = Nobody gets an answer
today-tap-to-put-it-right = Tap to put it right
today-logging-is-working = Logging is working
today-no-live-location-here = No live location here
today-waiting-for-location = Waiting for a location
today-logging-has-stopped = Logging has stopped
today-choose-whom-to-share-with = Choose whom to share with.
share-there-is-nobody-to = There is nobody to share with yet.
share-area-is-about-1 = An area is about 1 km across, and a city about 30 km. It ends by itself, and rules that hide you still win.
share-share = Share
today-this-was-restored-from = This was restored from a backup. Check your people and rules, and erase the old phone, before you resume.
today-resume-sharing = Resume sharing
today-pause = Pause
today-pause-sharing = Pause sharing
today-nobody-is-told-to = Nobody is told. To them it looks the same as a phone that is off.
today-until-i-resume = Until I resume
today-for-1-hour = For 1 hour
today-for-8-hours = For 8 hours

## The first run.

welcome-stays-here =
    { $is_phone ->
        [yes] It all stays on this phone
       *[no] It all stays on this computer
    }
welcome-your-history-your-rules = Your history, your rules and your answers. There is no account.
welcome-people-ask-and-your = People ask, and your rules answer
welcome-exactly-roughly-or-not = Exactly, roughly or not at all. Only the person who asked can read the answer.
welcome-it-learns-what-you-want = It learns what you want
welcome-few-questions-day-lead = A few questions a day lead to small suggestions. Nothing changes unless you agree.
welcome-who-might-ask = Who might ask?
welcome-let-it-work = Let it work
welcome-how-messages-travel = How messages travel
welcome-finish = Finish
welcome-let-people-ask-where = Let people ask where you are, and answer on your own terms.
welcome-get-started = Get started
welcome-groups-choose-groups-that-you = Choose the groups that you think of differently. You add the people later.
welcome-groups-another-group = Another group
welcome-groups-such-as-flatmates = Such as Flatmates

## Permissions.

permissions-location-is-not-allowed = Location is not allowed
permissions-location-is-switched-off = Location is switched off
permissions-only-rough-location-is-allowed = Only a rough location is allowed
permissions-location-is-allowed-only = Location is allowed only while the app is open
permissions-it-is-switched-off = It is switched off for the whole phone.
permissions-rough-one-cannot-tell = A rough one cannot tell your places apart. Allow the precise one.
permissions-now-allow-it-all = Now allow it all the time, so that it works with the app closed.
permissions-to-log-your-stays = To log your stays and to answer. It stays on this phone.
permissions-location = Location
permissions-notifications = Notifications
permissions-for-questions-answers-and = For questions, answers, and when someone was refused.
permissions-running-in-background = Running in the background
permissions-so-that-phone-does = So that the phone does not stop it.
permissions-allowed = Allowed
permissions-allow = Allow
permissions-iphone-hears-requests-only = An iPhone hears requests only when it wakes, so it may answer late. For people who should not have to wait, turn on “Keep updated”.
