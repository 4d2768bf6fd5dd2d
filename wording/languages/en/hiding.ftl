### Hidden places, their quiet zones, and the health places that only a map knows.

reason-at-health-spot = You seemed to be at a hospital or a practice on your map.
clause-lifts-zones = , near hidden places too
exposed-health-spots = The hospitals and practices on your maps would no longer be hidden from { $who }.
exposed-health-spot = Your map has { $name } there. A stop there would no longer be hidden from { $who }.
exposed-unnamed-health-spot = Your map has a hospital or a practice there. A stop there would no longer be hidden from { $who }.
exposed-zones = { $who } could follow you up to the door of a hidden place.

## Hiding a place.

hide-here = Hide this place
hide-title = Hide { $name }?
hide-default-name = Hidden place
hide-seen-by = Your rules let { $names } see you there.
hide-seen-by-nobody = Nobody can see you there at present. Hiding it keeps it so, whatever rules you add later.
hide-zone = The dashed circle is its quiet zone. While you pass through it, whoever may not see this place gets no exact location, and so cannot follow you to the door.
hide-places-in-zone = Also in its quiet zone: { $places }. Your rules hold there as usual, but no exact location is sent on the way.
hide-confirm = Hide it from everyone
hide-not-now = Not now
hide-done = { $name } is hidden from everyone.
hide-no-location = The phone does not know where you are yet. Try again in a moment.

## Today, while something is held back.

today-at-health-spot = Hidden: you seem to be at { $name }
today-at-unnamed-health-spot = Hidden: you seem to be at a hospital or a practice
today-at-health-spot-detail = If you say it is something else, { $names } will see you here from now on.
today-something-else = It is something else
today-something-else-name = Next to { $name }
today-something-else-unnamed = Next to a practice
today-something-else-done = Saved as the place { $name }.
today-in-zone = Held back: you are near a hidden place
today-in-zone-detail = No exact location goes to { $names } until you are clear of it or settle somewhere else.

## Trips and timed shares.

trip-held-back-title = { $names } cannot follow you here
trip-held-back = You are at or near a place that is hidden from them. The trip goes on once you are clear.
trip-in-zone-title = Part of this trip would not be seen
trip-in-zone = It starts or ends near { $places }. Nothing is sent on the way near a hidden place.
trip-lift-zones = Send near hidden places too
trip-lift-zones-detail = For this trip only. They could follow you up to the door.
show-health-places = Also at health places
show-health-places-for-now = This time only, for those who usually cannot see you there.
show-health-places-for-good = For a partner or a parent. Otherwise hospitals and practices are left out, if you have marked them or have their streets.

## The offer to owners whose rules were made without the exception.

health-offer = Leave out health places?
health-offer-detail = Some of your rules show a visit to a doctor.
health-offer-intro = These rules show you at a hospital or a practice too. Choose those that are to leave such places out.
health-offer-accept = Leave them out
health-offer-decline = Keep my rules as they are

## The protection needs streets.

streets-protect = Without streets, a hospital or a practice is hidden only once you have marked it.
today-needs-streets = Get streets to hide a first visit to a doctor
maps-spots-only = The streets are not on this device. Its hospitals and practices are still known.
exposed-door = { $who } would see you exactly in this circle, close to { $place }, which is hidden.
