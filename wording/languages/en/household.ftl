## Notifications. $place is the contact’s own name for a place.

notice-arrived = { $name } has arrived at { $place }
notice-left = { $name } has left { $place }
notice-open-map = Open to see the map.
notice-since = Since { $time }. Open to see the map.
notice-trip-began = { $name } is on the way, and you can follow
notice-trip-reached-goal = { $name } has arrived
notice-trip-ended = { $name } has ended the trip
notice-call = { $name } is calling for help
notice-call-text = No emergency service has been called.
notice-call-ended = { $name } has called off the call for help
# The call has run out or fallen silent, and was not called off.
notice-past-call = { $name } called for help
notice-past-call-text = It began { $ago }, and nobody has said that all is well. Try to reach them.
notice-proposal = { $name } would like to know when you arrive
notice-introduction = { $name } would like to introduce someone
notice-own-trip = { $names } can follow you
notice-own-trip-text = Your position is sent as you move.
notice-own-call = You are calling { $names } for help
notice-not-reached = Your call for help has not reached { $names }
notice-unheard = Nobody has answered your call for help
notice-other-ways-text = Send a text message or ring someone. No emergency service has been called.
# A button, which puts away a call for help that reached nobody.
notice-put-away = Dismiss
# A button.
notice-stop-trip = Stop
# A button.
notice-call-off = Call it off
# A button, which tells the one who calls for help.
notice-acknowledge = I’ve seen it

## People, and a contact’s page.

people-map-label = Where everyone was
people-ask-everyone = Ask everyone
# The state of a contact.
people-asked = Asked, no answer yet
person-arrived = Arrived at { $place }
person-left = Left { $place }
person-battery = Battery { $percent }%
person-on-the-way = On the way
person-trip-until = You can follow until { $time }.
person-trip-silent = Nothing has come since { $time }. The trip may be over, or their phone may have no network.
today-trip-silent = No news of { $name }’s trip
person-phone-number = Phone number (optional)
person-phone-number-note = For texting or ringing them when a call for help does not get through. It is sent to nobody.
# A switch.
person-tell-battery = Tell my battery’s level
person-tell-battery-detail = With an exact location, so that a flat battery is not taken for trouble.
person-new-phone = They have a new phone
pairing-replace-question = Is this { $name }’s new phone?
pairing-replace-warning = Their old phone gets nothing from now on, not even a trip or a call for help that is going on. If it uses a relay, it is told so. Your rules for them stay, and hold once you have compared a code.
pairing-replace-hint = If it is someone else, cancel and give them another name.
pairing-replace = Use the new phone
person-joined-advice = If nothing comes, ask them to open the app. If that does not help, the link was used or withdrawn, and you need a new one.
person-use-another-invitation = Use another invitation
# It goes before the link. The words in quotes are have-invitation.
invitation-message = Let’s pair our phones in Thereabouts. If you don’t have the app, install it first. Then copy this whole message, open the app and tap “I have an invitation”.

## The one question at the end of pairing.

choice-title = What may { $name } see?
choice-intro = They get it now, and whenever they ask. You can change it at any time.
choice-exact = Where I am
choice-exact-detail = Your exact location, at any time.
choice-area = My area
choice-area-detail = A square about { $area } across.
choice-city = My city
choice-city-detail = A square about { $city } across.
choice-work = Only at work
choice-work-detail = Your exact location, at places that you have marked as work.
choice-nothing = Nothing yet
choice-nothing-detail = You can still ask them.
# $detail is one of the sentences above.
choice-joins-group = { $detail } Joins the group { $group }.
# The name of a group.
choice-group-acquaintances = Acquaintances
choice-more = More choices
choice-join-group = Put them in one of your groups
choice-ready-made = Start a group from ready-made rules
today-no-rule = No rule lets them see you. Tap to choose.

## Arrivals, and their lines of the log.

arrivals-label = When I arrive at or leave
arrivals-note = They get the place’s name and the time, and only while your rules let them see exactly there.
arrivals-no-places = Name your home, work or school to have arrivals told
arrivals-not-visible = Your rules do not let { $name } see you exactly at { $places } right now, so nothing would be told there.
arrivals-propose-heading = Hear when { $name } arrives
arrivals-propose = Ask them to tell me
arrivals-proposal = { $name } would like to know when you get to “{ $place }”
arrivals-dismiss = No thanks
log-arrival = { $name } was told that you had arrived
log-departure = { $name } was told that you had left
log-trip =
    { $count ->
        [one] { $name } got { $count } position of your trip
       *[other] { $name } got { $count } positions of your trip
    }
log-help = Your call for help went to { $name }
log-help-unsent = Your call for help to { $name } has not been sent

## A live trip. $length is such as “30 min”.

trip-length = How long
trip-until-place = Until { $place }
trip-for = For { $length }
trip-note = They see you move, and the path so far. A trip to a place ends after { $length } at the latest. Nothing is sent during a pause, or near a place that is hidden from them.
trip-start = Start
trip-running-until = Until { $time }
trip-paused = Nothing is sent during the pause
trip-paused-title = Your trip for { $names } is paused

## A call for help.

help = Call for help
help-not-set-up = Choose beforehand whom to call
help-note = This calls no emergency service, and it needs a network on your phone and theirs. In danger, ring the emergency number.
help-call = Call { $names } for help
help-call-note = You have { $count } seconds to cancel. Without a network the call waits for up to 12 hours. Once it has left, their phones ring, and it repeats for an hour.
help-location = Your exact location goes with it, whatever your rules say. It was last known { $ago }.
help-who = Whom to call
help-add-number = Add { $name }’s phone number
help-countdown =
    { $count ->
        [one] Calling in { $count } second
       *[other] Calling in { $count } seconds
    }
help-calling = You are calling for help
help-calling-until = It repeats until you call it off, and until { $time } at the latest.
# A button. Their phones ring anew, and the hour begins again.
help-call-again = Call for help again
help-call-again-note = Their phones ring again, and the hour starts anew.
help-unheard-detail = It began { $ago } and has ended. It may not have reached them.
today-calling-detail = Your exact location goes to { $names }, whatever your rules say.
today-calling-unreached = It has reached nobody yet.
# This and the next two are how the call stands with one person.
help-not-sent = Not sent yet
help-sent = Sent, not seen yet
help-seen = Has seen it
help-no-location = There is no location to send yet. If your phone finds one, it goes with the call, whatever your rules say.
help-heard-since = It began { $ago }. No emergency service has been called.
help-acknowledged = You have said that you have seen it.
# A button, since the first word may have been lost on its way.
help-acknowledge-again = Tell them again
help-acknowledging = { $name } will be told that you have seen it.
help-last-heard = It was last heard { $ago }.
help-called-off-detail = It began { $ago }.
# A tag beside a name.
people-past-call = Called for help

## Why a call for help does not reach someone, and what to do.

help-not-paired = { $name } is not paired, so a call cannot reach them. Pair on their page, or text or ring them.
help-new-relay = { $name } has a new relay. A call waits until you agree to it on their page.
help-by-hand = No relay joins you and { $name }. Pass the call on from their page, or text or ring them.

## Getting help by the phone’s own text messages and dialler.

help-other-ways = Text or ring instead
help-write-text = Write a text message
help-text-note = The message is filled in with your location, last known { $ago }. You send it yourself.
help-text-note-no-location = There is no location to put in the message, so say where you are.
help-ring = Ring { $name }
help-dial-elsewhere = For an emergency service or another number, open the Phone app.
help-dial = Dial a number
help-copy-note = A computer cannot text or ring. Copy this into any messenger, or use a phone.
# This and the next two are the text message, which coordinates and a link to a map follow.
help-text = I need help.
help-text-location = My last known location, { $ago } ({ $time }):
help-text-accuracy = It may be off by { $distance }.

## Introductions.

introduce = Introduce two people
introduce-detail = They pair without scanning a code
# Above the choice of one person.
introduce-first = Introduce
# Above the choice of the other.
introduce-second = To
introduce-note = Each is told your name for the other. The second is asked once the first has accepted, and each chooses what the other may see.
introduce-send = Introduce them
introduce-done = { $name } will be asked first.
introduction = An introduction
introduction-title = { $introducer } would like you to pair with { $name }
introduction-note = They see nothing until you have chosen what they may see.
introduction-waiting = Waiting for { $name } to accept
introduction-waiting-text = { $introducer }’s phone passes it on. It lasts for 12 hours.
introduction-vouches = { $introducer } vouches that this is { $name }
introduction-vouches-detail = To be sure, compare this code when you meet: { $code }
# A button: the owner relies on the introducer.
introduction-trust = Take their word

## Today: what a contact is sent without asking.

today-told-arrivals = Arrivals, as far as your rules allow: { $places }
today-kept-updated = Is kept updated

## What a change of a place ends.

arrivals-ended = { $name } is no longer told of arrivals at { $place }.
trip-ended = The trip that { $name } follows ends.
