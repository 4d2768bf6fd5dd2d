## The list of people.

people-message-to-pass-on = A message waits for you to pass on
# The state of a contact.
people-invited = Invited
people-compare-codes = Compare codes to finish
people-ask-hint = Tap to ask where they are
people-nobody-yet = Nobody yet
people-paste-detail = One that came by another messenger
people-empty-text = Pair with someone, and you can ask each other where you are.

## A contact's page.

# $ago is such as "15 min ago". A rough answer does not tell its exact age.
person-up-to = up to { $ago }
person-send-question =
    { $precision ->
        [exact] Send your exact location to { $name }?
        [area] Send your rough area to { $name }?
       *[city] Send your city to { $name }?
    }
person-relay-question = Use { $relay }?
person-seen-exactly = Exact location, { $ago }
# $ago is person-up-to.
person-seen-roughly = Anywhere within the outline, { $ago }
person-somewhere-around-town = Somewhere around { $town }
# Stands for a contact's whereabouts when no town is near.
person-on-map = On the map
person-view-link = See yourself as { $name } does
person-in-no-group = In no group
person-invitation-as-qr-code = The invitation as a QR code
person-invitation-link = The invitation link
person-sealed-message = The sealed message
person-map-label = Where { $name } was
person-request-queued = Your request has not left yet.
person-request-sent = Asked { $ago }. No answer yet: their phone may be asleep, or not sharing.
person-request-expired = You asked { $ago }, and no answer came.
person-send = Send
person-send-warning = It is sent once, whatever your rules say, and cannot be taken back.
# Follows person-relay-question.
person-relay-warning = Whoever runs it will see your internet address, and so roughly where you are.
person-relay-agree = Use it
person-map-app-warning = The map app, and the company behind it, will learn this spot.
person-map-app-question = Open in the map app?
# Confirms person-map-app-question.
person-open = Open
person-pass-on-title = Pass this to { $name }
person-pass-on-text = No relay can carry it, so send it by any messenger. Only their phone can read it.
person-pass-on-done = I’ve sent it
person-paste-reply = Paste a reply
person-new-relay-warning = Whoever runs { $relay } would see your internet address, and so roughly where you are, whatever your rules say. { $name } gets no answer until you choose.
person-relay-decline = Don’t use it
person-invitation-title = Let { $name } scan this
person-invitation-text = Or send them the link. It works once, within 12 hours.
person-withdraw-invitation = Withdraw the invitation
person-joined-text = A code to compare appears here once { $name }’s phone has replied.
person-stop-pairing = Stop pairing
person-compare-title = Does their phone show this code?
person-compare-text = Compare in person or by voice. The same code means that nobody is in between.
person-outlook-heading = What { $name } could then see
person-relay-note = Messages to them go through the relay { $relay }.
# This and the next answer person-compare-title.
person-code-differs = It’s different
person-code-matches = It’s the same
person-confirmed-title = Waiting for { $name } to confirm
person-confirmed-text = The code is { $code }.
person-no-location-yet = No location yet
person-no-location-text = Their phone answers by their own rules.
person-ask-where-they-are = Ask where they are
person-relay-reconsider = Use their relay after all
person-unpaired-text = { $name } gets nothing until your phones are paired.

## What a contact sees, and their name and groups.

contact-would-get =
    { $precision ->
        [exact] Right now they would get your exact location
        [area] Right now they would get your rough area
        [city] Right now they would get your city
       *[none] Right now they would get no answer
    }
contact-map-label = What they would get
contact-view-title = What { $name } sees
contact-remove-warning = This ends your pairing at once, and removes the rules that were for them alone. They are not told.
contact-remove-done = { $name } has been removed.
person-view-week-heading = Through the week
person-edit-unpair-their-phone = Unpair their phone
person-edit-remove = Remove { $name }
outlook-empty = Nothing. No rule shares your location with them.

## Pairing, and messages that go by hand.

pairing-through-relay = Messages to { $name } go through the relay { $relay }.
pairing-their-groups = Their groups
pairing-adopt-relay = Use their relay too
# The owner has no relay.
pairing-adopt-relay-detail = You have none. Without one, messages go by hand.
pairing-accept-invitation = Accept an invitation
pairing-by-hand = One of you has no relay, so you will pass messages on by hand.
pairing-join-question = Pair with { $name }?
pairing-adopt-relay-note = It becomes your relay too.
pairing-join-note = They see nothing until you have compared a code.
pairing-unpair-warning = Neither of you can ask the other until you pair again. They are not told.
pairing-unpair-question = Unpair { $name }’s phone?
pairing-unpair = Unpair
pairing-unpair-done = { $name } is not paired, and gets nothing.
paste-request-answered = They asked where you are. Your answer is ready.
paste-request-refused = They asked where you are. There is nothing to send.
paste-answer-read = Here is their answer.
paste-pairing-read = The message has been read.
paste-spent = That message was read before, or is too old.
pass-on-send-by-another-app = Send by another app
pass-on-copy = Copy
newcomer-link-label = The link that they sent
newcomer-scan = Scan their code
newcomer-link-placeholder = Paste it here, or scan their code with the camera app
# The phone that is about to be paired, not the owner's.
newcomer-known-contact = This phone will be { $name }’s.
newcomer-their-name = Their name
newcomer-note = The name and the groups are for you alone. Before they get anything, you see what they could see and compare a code with them.
newcomer-make-invitation = Make an invitation
paste-intro = Without a relay, requests and answers travel as sealed text through any messenger. A request is answered by your rules, as always.
paste-message-label = The message
paste-read-it = Read it

## A group, and ready-made rules.

group-fit =
    { $count ->
        [one] Fits { $percent }% of your only answer
       *[other] Fits { $percent }% of your { $count } answers
    }
# $kinds is a list of place-as-object.
group-waits = Starts once you have marked { $kinds } under Places.
group-choose-one = Choose one of them.
# $who is the name of a group, or everyone-else.
group-start-title = What may { $who } see?
group-choose-ready-made-rules = Choose ready-made rules
group-members = Who is in it
group-remove-text = Its people stay. The rules for it alone go.
group-remove-done = The group has been removed.
group-start-intro-everyone = This holds for every person you pair with, in a group or not. It is safest left at nothing.
group-start-intro = Pick a starting point. Your answers will fine-tune it, and you can change it at any time.
group-use-these-rules = Use these rules
group-start-no-rules = No rule is made for them.
group-add-group = Add the group
group-what-they-can-see = What they can see
group-remove-this-group = Remove this group
