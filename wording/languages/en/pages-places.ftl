## The timeline.

timeline-forget = Forget { $date }?
timeline-times = { $from } to { $to } · { $length }
# A tag on a stay whose question the owner has answered.
timeline-answered = Answered
timeline-today = Today
timeline-map-label = The day’s path
timeline-day-before = The day before
timeline-choose-day = Choose a day
timeline-day-after = The day after
timeline-forget-this-day = Forget this day
timeline-empty-day = Nothing was logged on this day.
timeline-no-stay = You did not stay anywhere for five minutes on this day.
timeline-only-rough = This day’s locations are too rough to draw.
timeline-no-history-yet = No history yet
timeline-empty-text = Your days will appear here, for your eyes only.

## The list of places.

places-proposed-kind =
    { $kind ->
        [home] Is this home?
       *[work] Is this work?
    }
places-not-named-yet = Not named yet
places-no-places-yet = No places yet
places-empty-text = Wherever you stay for five minutes appears here. Name it, and your rules can speak of it.

## One place.

place-kind-label =
    { $kind ->
        [home] My home
        [work] Work
        [school] School
        [residence] Someone else’s home
        [food] Food or drink
        [shop] Shop
        [leisure] Leisure
        [health] Health
       *[other] Something else
    }
place-stays =
    { $count ->
        [0] No stays yet
        [one] { $count } stay · { $time }
       *[other] { $count } stays · { $time }
    }
place-forget-named = Forget { $name }?
place-forget-unnamed = Forget this place?
# Above a choice of distances.
place-radius = Reaches
# The first choice for place-kind.
place-not-set = Not set
place-map-label = The place
# Above the choice of place-kind-label.
place-kind = Kind
# Above a choice of neighbouring places.
place-merge-into = It is really part of
place-merge-question = Make it part of { $name }?
place-merge = Merge
place-merge-text = { $name } grows until it covers both.
place-merged = Merged.
place-unname-question = Take the name away?
place-unname-text = Your history stays. Rules that held only there go.
place-unname-done = The name has been removed.
place-health-note = A place marked Health is hidden from everyone whose rules leave out health places. You are told if anyone would still see it.
place-merge-with-another-place = Merge with another place
place-unname = Take the name away
place-forget-this-place = Forget this place

## The calendar.

calendar-earlier = An earlier month
calendar-later = A later month
calendar-note = The coloured days have history.
calendar-go-to-date = Go to a date

## Adding and moving a place.

add-place = Add a place
new-place-find = Name, coordinates or link
new-place-move-map = Move the map until the pin is on the place.
# A button that moves the map to where the owner is.
new-place-here = Here
new-place-no-location = Your location is not known just now.
new-place-nothing-found = Nothing on your maps has that name. House numbers cannot be found, so try the street alone.
new-place-only-towns = Nothing has that name. Find the town first and get its streets, and then search again.
new-place-link-has-no-position = This link holds no coordinates. Copy the coordinates from your map app instead.
new-place-hide = Hide me there
new-place-hide-detail = Adds a rule that hides you there from everyone.
place-needs-position = First find the place on the map, or tap Here.
place-drag-note = Drag the dots to move the circle or change its size.

## A place's stays.

places-last-there = Last there on { $date }
# The number of unnamed places that are left.
places-more = Show more ({ $count })
place-latest-stays = Latest stays
# There are always more than three.
place-all-stays = All { $count } stays

## After an import.

import-days = It runs from { $first } to { $last }.
import-one-day = It is all from { $last }.
import-see-days = See your days
import-name-home-and-work = Name these, and your rules can speak of them
