## The list of people.

people-message-waits-for-you = A message waits for you to pass on
people-invited = Invited
people-compare-codes-to-finish = Compare codes to finish
people-tap-to-ask-where = Tap to ask where they are
people-nobody-yet = Nobody yet
people-one-that-came-by = One that came by another messenger
people-pair-with-someone-and = Pair with someone, and you can ask each other where you are.

## A contact's page.

# $ago is such as "15 min ago". A rough answer does not tell its exact age.
person-up-to = up to { $ago }
person-send-question =
    { $precision ->
        [exact] Send your exact location to { $name }?
        [area] Send your rough area to { $name }?
       *[city] Send your city to { $name }?
    }
person-on-its-way =
    { $precision ->
        [exact] Your exact location is on its way.
        [area] Your rough area is on its way.
       *[city] Your city is on its way.
    }
person-use-relay = Use { $relay }?
person-seen-exactly = Exact location, { $ago }
person-seen-roughly = Anywhere within the outline, { $ago }
person-somewhere-around-town = Somewhere around { $town }
person-on-map = On the map
person-see-yourself-as-name-does = See yourself as { $name } does
person-in-no-group = In no group
person-invitation-as-qr-code = The invitation as a QR code
person-invitation-link = The invitation link
person-sealed-message = The sealed message
person-keep-updated = Keep updated
person-when-you-arrive-or = When you arrive or leave, send what your rules allow.
person-your-location = Your location
person-where-name-was = Where { $name } was
person-your-request-has-not = Your request has not left yet.
person-asked-ago-no-answer = Asked { $ago }. No answer yet: their phone may be asleep, or not sharing.
person-you-asked-ago-and = You asked { $ago }, and no answer came.
person-send = Send
person-it-is-sent-once = It is sent once, whatever your rules say, and cannot be taken back.
person-now-and-whenever-you = Now, and whenever you arrive or leave, they are sent what they would get by asking.
person-keep-name-updated = Keep { $name } updated?
person-whoever-runs-it-will = Whoever runs it will see your internet address, and so roughly where you are.
person-use-it = Use it
person-map-app-and-company = The map app, and the company behind it, will learn this spot.
person-open-in-map-app = Open in the map app?
person-open = Open
person-pass-this-to-name = Pass this to { $name }
person-no-relay-joins-you = No relay joins you, so send it by any messenger. Only their phone can read it.
person-ive-sent-it = I’ve sent it
person-paste-reply = Paste a reply
person-whoever-runs-relay-would = Whoever runs { $relay } would see your internet address, and so roughly where you are, whatever your rules say. { $name } gets no answer until you choose.
person-dont-use-it = Don’t use it
person-let-name-scan-this = Let { $name } scan this
person-or-send-them-link = Or send them the link. It works once, within 12 hours.
person-withdraw-invitation = Withdraw the invitation
person-code-to-compare-appears = A code to compare appears here once { $name }’s phone has replied.
person-stop-pairing = Stop pairing
person-does-their-phone-show = Does their phone show this code?
person-compare-in-person-or = Compare in person or by voice. The same code means that nobody is in between.
person-what-name-could-then-see = What { $name } could then see
person-messages-to-them-go = Messages to them go through the relay { $relay }.
person-its-different = It’s different
person-its-same = It’s the same
person-waiting-for-name-to-confirm = Waiting for { $name } to confirm
person-code-is-code = The code is { $code }.
person-no-location-yet = No location yet
person-their-phone-answers-by = Their phone answers by their own rules.
person-ask-where-they-are = Ask where they are
person-send-my-location-now = Send my location now
person-use-their-relay-after-all = Use their relay after all
person-how-much-should-name-get = How much should { $name } get?
person-name-gets-nothing-until = { $name } gets nothing until your phones are paired.

## What a contact sees, and their name and groups.

contact-would-get =
    { $precision ->
        [exact] Right now they would get your exact location
        [area] Right now they would get your rough area
        [city] Right now they would get your city
       *[none] Right now they would get no answer
    }
contact-what-they-would-get = What they would get
contact-what-name-sees = What { $name } sees
contact-this-ends-your-pairing = This ends your pairing at once, and removes the rules that were for them alone. They are not told.
contact-name-has-been-removed = { $name } has been removed.
person-view-through-week = Through the week
person-edit-unpair-their-phone = Unpair their phone
person-edit-remove-name = Remove { $name }
outlook-nothing-no-rule-shares = Nothing. No rule shares your location with them.

## Pairing, and messages that go by hand.

pairing-name-is-taken = You already have someone called { $name }. Open them under People.
pairing-through-relay = Messages to { $name } go through the relay { $relay }.
pairing-their-groups = Their groups
pairing-use-their-relay-too = Use their relay too
pairing-you-have-none-without = You have none. Without one, messages go by hand.
pairing-accept-invitation = Accept an invitation
pairing-one-of-you-has = One of you has no relay, so you will pass messages on by hand.
pairing-pair-with-name = Pair with { $name }?
pairing-it-becomes-your-relay-too = It becomes your relay too.
pairing-they-see-nothing-until = They see nothing until you have compared a code.
pairing-neither-of-you-can = Neither of you can ask the other until you pair again. They are not told.
pairing-unpair-names-phone = Unpair { $name }’s phone?
pairing-unpair = Unpair
pairing-name-is-not-paired = { $name } is not paired, and gets nothing.
pairing-they-asked-where-you = They asked where you are. Your answer is ready.
pairing-they-asked-where-you-are = They asked where you are. Your rules share nothing.
pairing-here-is-their-answer = Here is their answer.
pairing-message-has-been-read = The message has been read.
pairing-that-message-was-read = That message was read before, or is too old.
pass-on-send-by-another-app = Send by another app
pass-on-copy = Copy
newcomer-link-that-they-sent = The link that they sent
newcomer-paste-it-here-or = Paste it here, or scan their code with the camera app
newcomer-this-phone-will-be-names = This phone will be { $name }’s.
newcomer-their-name = Their name
newcomer-name-and-groups-are = The name and the groups are for you alone. Before they get anything, you see what they could see and compare a code with them.
newcomer-make-invitation = Make an invitation
paste-without-relay-requests-and = Without a relay, requests and answers travel as sealed text through any messenger. A request is answered by your rules, as always.
paste-message-label = The message
paste-read-it = Read it

## A group, and ready-made rules.

group-fit = Fits { $percent }% of your answers
# $kinds is a list of place-as-object.
group-waits = Starts once you have marked { $kinds } under Places.
group-choose-one = Choose one of them.
# $who is the name of a group, or everyone-else.
group-start-title = What may { $who } see?
group-choose-ready-made-rules = Choose ready-made rules
group-who-is-in-it = Who is in it
group-its-people-stay-rules = Its people stay. The rules for it alone go.
group-has-been-removed = The group has been removed.
group-this-holds-for-every = This holds for every person you pair with, in a group or not. It is safest left at nothing.
group-pick-starting-point-your = Pick a starting point. Your answers will fine-tune it, and you can change it at any time.
group-use-these-rules = Use these rules
group-start-no-rule-is-made = No rule is made for them.
group-add-group = Add the group
group-what-they-can-see = What they can see
group-remove-this-group = Remove this group
