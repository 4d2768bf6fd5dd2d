## The timeline.

timeline-forget = Forget { $date }?
timeline-times = { $from } to { $to } · { $length }
timeline-answered = Answered
timeline-today = Today
timeline-days-path = The day’s path
timeline-day-before = The day before
timeline-choose-day = Choose a day
timeline-day-after = The day after
timeline-forget-this-day = Forget this day
timeline-nothing-was-logged-on = Nothing was logged on this day.
timeline-no-history-yet = No history yet
timeline-your-days-will-appear = Your days will appear here, for your eyes only.

## The list of places.

places-is-this =
    { $kind ->
        [home] Is this home?
       *[work] Is this work?
    }
places-not-named-yet = Not named yet
places-no-places-yet = No places yet
places-wherever-you-stay-for = Wherever you stay for five minutes appears here. Name it, and your rules can speak of it.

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
place-not-set = Not set
place-place = The place
place-kind = Kind
place-it-is-really-part-of = It is really part of
place-make-it-part-of-name = Make it part of { $name }?
place-merge = Merge
place-name-grows-until-it = { $name } grows until it covers both.
place-merged = Merged.
place-take-name-away = Take the name away?
place-your-history-stays-rules = Your history stays. Rules that held only there go.
place-name-has-been-removed = The name has been removed.
place-health-places-are-never = Health places are never shared by a suggestion unless you have allowed it.
place-merge-with-another-place = Merge with another place
place-take-name-away-label = Take the name away
place-forget-this-place = Forget this place
