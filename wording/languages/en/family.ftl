## What a contact sees of the owner.

person-sees-heading = What they see of you
change = Change
sees-exact = { $name } may see where you are.
sees-area = { $name } may see your area.
sees-city = { $name } may see your city.
sees-work = { $name } may see you only at work.
sees-by-rules = { $name } may see what your rules allow.
sees-nothing = No lasting rule lets { $name } see you.
sees-hidden = A rule hides you from { $name }.
sees-paused = { $name } gets no answer during the pause.
sees-battery = Is told your battery’s level
choice-rules = What my rules say
choice-rules-detail = Your rules for them stay as they are.
choice-replace-question = Replace your rules for { $name }?
choice-rule-for-everyone = A rule for everyone shows { $name } more than that. Change it under Rules first.
choice-no-limit = No limit on asking
choice-no-limit-detail = By asking often, they can then follow your way.
updates = Send updates
# These three stand side by side.
updates-never = Never
updates-at-places = At chosen places
updates-every-stay = At every stay
updates-every-stay-note = Whenever you arrive or leave, they are sent what they would get by asking.
arrivals-allow = Let them see me there
arrivals-hidden = A rule hides you from { $name } at { $places }, so nothing would be told there.
arrivals-begun = { $name } is told of your arrivals at { $place }, as far as your rules allow.
workplace-title = Where do you work?
workplace-intro = { $name } sees you only at work, and so sees nothing until you have marked it.
workplace-missing = Mark your workplace, or they see nothing there
workplace-this-one = This one
picker-known = One of my places

## Share now.

share-now = Share now
share-how = How
# These two stand beside share-for-a-while.
share-once = Once
share-as-trip = As a trip
share-until-date = Until a date
first-day = First day
last-day = Last day
rule-form-add-dates = Only between dates

## Where a contact is, and their last week.

person-where-heading = Where they are
# $name is a point of interest.
person-street-near = { $street }, near { $name }
person-low-battery = Their battery was at { $percent }%. The phone may soon be off.
# A tag beside a name.
people-low-battery = Low battery
notice-low-battery = { $name }’s battery is at { $count }%
notice-low-battery-text = Their phone may soon stop answering.
person-asked-often = You have asked six times within the hour. Most phones answer no more than that, unless their owner has lifted the limit.
person-last-week = The last week
event-trip-began = Began a trip
event-trip-ended = Ended the trip
event-reached-goal = Reached the trip’s goal
event-help-over = Called off the call for help

## An arrival that the owner expects. $place is the contact’s own name for a place.

expect = Tell me if { $name } has not arrived
expect-place = At
expect-by = By
expect-days = Every week on these days, or else once
expect-note = Your phone goes by what { $name }’s phone tells it of that place. Silence can also mean a flat battery, no network or a pause.
expect-saved = Saved. The next deadline is { $time }.
expected-once = { $place } by { $time }
# $days is such as “on weekdays”.
expected-weekly = { $place } by { $time }, { $days }
expected-detail = You are told if no word comes
expect-not-told = { $name }’s phone is not known to tell of { $place }
notice-overdue = No word that { $name } has arrived
notice-overdue-text = Expected at { $place } by { $time }. Their phone may be off, paused or without a network.

## Proposals of arrivals and of a live trip.

propose-intro = Pick the place. { $name } sees its circle and its name, and can say yes or no.
propose-intro-expected = { $name }’s phone is not known to tell of { $place }, so no word would come. Pick the place: they see its circle and its name, and can say yes or no.
proposal-queued = Your proposal to { $name } has not left yet.
proposal-never-left = Your proposal to { $name } was never sent.
proposal-waits = Waiting for { $name } to agree to tell of { $place }.
proposal-yes = Yes
proposal-new-place = A yes adds this circle to your places as { $place }.
proposal-new-place-of-kind = A yes adds this circle to your places as { $place }, of the kind “{ $kind }”.
proposal-own-place = That is your place { $place }. They hear of it by their own name for it.
proposal-replaces-updates = Arrivals then take the place of updates at every stay.
propose-trip = Ask for a trip
trip-proposal-waits = You have asked for a live trip. Only { $name } can start it.
notice-trip-proposal = { $name } would like to follow your trip
trip-proposal-accept = Share my trip
