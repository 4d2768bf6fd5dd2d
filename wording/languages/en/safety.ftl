### New keys, other phones in the owner's name, and the safety check.

## New keys, on either phone.

keys-their-new-phone = Does { $name } have a new phone?
keys-their-renewal = { $name } would like to renew your pairing
keys-check = Ask them in person or by voice, and compare the code. Agree only if the phone in their own hand shows it.
keys-compare = Compare the new code with { $name }
keys-waiting-for-them = Waiting for { $name } to agree
keys-waiting-for-their-phone = Waiting for { $name }’s phone
keys-old-ones-work = Until you have both agreed, everything goes on as before.
keys-none-work = Until you have both agreed, neither can ask the other, and a call for help cannot reach them.
keys-replaces-their-phone = Once you have both agreed, their former phone gets nothing. Your rules and choices for them stay.
keys-if-nothing-comes = If no code comes, invite them instead. Their app may be too old for this, or may take no more such offers.
keys-offer-again = Offer again
keys-invite-instead = Invite them instead
keys-stop = Do not go on
keys-declined = The new code was turned down. Nothing has changed.
keys-refused-note = { $name } has said that someone else has their backup. Pair a new phone of theirs by an invitation.

## Another phone in the owner's name.

other-phone-title = Another phone has told { $name } that it is yours
other-phone-text = If you are moving to a new phone, all is well. If not, someone has a copy of this one.
other-phone-not-me = That was not me
other-phone-refuse = Shut it out
other-phone-question = Shut out every backup?
other-phone-warning = Your contacts’ phones will turn down any phone that is restored from a backup of yours, your own too. A new phone of yours then pairs by invitation. Whoever has a backup and its passphrase can still read the history in it.
other-phone-done = That is on its way to { $names }.
displaced-title = { $name } now has another phone as yours
displaced-text = This phone can no longer reach them, not even to call for help. If the other is not yours, tell them and pair again.

## A contact's lost phone.

lost-phone = Their phone is lost
lost-question = Has { $name } lost their phone?
lost-warning = That phone gets nothing from now on, and is not told until another takes its place. Your rules and choices stay for their new one.
lost-confirm = Stop sharing with it
lost-note = Their lost phone gets nothing. If they restore a backup on a new one, you are asked to compare a code. Otherwise invite them.
introduction-whose-phone = Who is it?
introduction-someone-new = Someone new
introduction-new-phone-of = The new phone of { $name }
owner-check-failed = The phone’s lock was not passed, so nothing was done.

## The safety check.

safety = Safety check
safety-detail = See who has access, and end it
safety-leave = Leave this page quickly
safety-stop = Stop everything
safety-stop-note = This pauses sharing, and ends all updates and trips. Nobody is told, but someone who is used to seeing you can notice the silence. Think first of how they might react.
safety-stopped = Sharing is paused. Updates and trips have ended.
safety-call-goes-on = It goes on, even while paused, until you call it off.
safety-seeing = Who can see you
safety-sees-now = If they asked now: { $precision }
safety-hide = Hide me
safety-hidden = You are hidden from { $name }, who is not told.
safety-nobody = No rule lets a paired phone see you.
safety-unasked = Sent without being asked
safety-stop-updates = Stop
safety-pairings = Paired phones
safety-since = Since { $time }
safety-since-unknown = Paired before dates were kept
safety-compared = Code compared
safety-not-compared = Code not compared
safety-yet-to-confirm = Yet to confirm new codes
safety-renew = Renew all pairings
safety-renew-note = This shuts out any copy of this phone’s files, and any backup made with an earlier version. You compare a new code with each contact, and the copy stops working for them as you both confirm. Whoever holds a copy will notice.
safety-renewing = New codes are on offer to { $names }.
safety-record = What has happened
safety-record-earlier = Earlier
safety-cannot-be-taken-back = A file that has left cannot be taken back.
safety-paired = Paired with { $name }
safety-unpaired = Ended the pairing with { $name }
safety-renewed = Confirmed a new code with { $name }
safety-replaced = { $name }’s phone was replaced by another
safety-backup = A backup was made
safety-export = Your history was exported
safety-restore = A backup was restored
safety-relay = The relay became { $relay }
safety-no-relay = The relay was switched off
safety-widened = Your rules were changed to share more
safety-widened-for = A change let { $names } see more
safety-rule-added = Added: { $rules }

## Today.

today-if-not-you = { $time }. If you did not do that, look at the safety check.
today-renewal-offer = Your earlier backups can act as this phone
today-renewal-offer-detail = New ones cannot. If someone else may have one, renew your pairings.
today-renewal-decline = Nobody else has one
today-not-agreed = A call for help cannot reach { $names } yet
today-not-agreed-detail = Each of them has to agree to this phone first.
