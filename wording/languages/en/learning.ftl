### Suggestions and ready-made rules.

## The headline of a suggestion. $what is headline-what. $at, $when and $except are empty, or clauses as in a rule.

headline-what =
    { $precision ->
        [exact] my exact location
        [area] my rough area
       *[city] my city
    }
headline-show = Show { $who } { $what }{ $at }{ $when }{ $except }
headline-also-show = Also show { $who } { $what }{ $at }{ $when }{ $except }
headline-show-only = Show { $who } only { $what }{ $at }{ $when }{ $except }
headline-show-only-there = Show { $who } { $what } only{ $at }{ $when }{ $except }
headline-show-instead = Instead, show { $who } { $what }{ $at }{ $when }{ $except }
headline-stop-showing = Stop showing { $who } { $what }{ $at }{ $when }{ $except }
headline-precision = Show { $who } { $what } instead of { $old }
headline-hide = Hide me from { $who }{ $at }{ $when }{ $except }
headline-hide-only-there = Hide me from { $who } only{ $at }{ $when }{ $except }
headline-hide-instead = Instead, hide me from { $who }{ $at }{ $when }{ $except }
headline-stop-hiding = Stop hiding me from { $who }{ $at }{ $when }{ $except }
headline-hide-places = Hide { $places } from { $who }
headline-stop-hiding-places = Stop hiding { $places } from { $who }
# $first is the headline of a coarser rule for the same people.
headline-and-more = { $first }, and { $what }{ $at }{ $when }{ $except }
headline-and-sometimes = { $first }, and sometimes { $what }
headline-at-places = {" "}at { $count } places
headline-except-places = , except at { $count } places
headline-some-hours = at certain hours
headline-hours = { $days } { $from }–{ $to }
headline-daily-hours = daily { $from }–{ $to }

## A suggested edit, without a full stop. $rules, $old and $new are lists of quoted rules.

edit-join = Put { $name } in { $group }
edit-leave = Take { $name } out of { $group }
edit-add = Add the rules { $rules }
edit-replace = Replace { $old } with { $new }
edit-remove =
    { $count ->
        [one] Remove the rule { $rules }
       *[other] Remove the rules { $rules }
    }
edit-still-seeing-more = Other rules would still show more than that to { $who }.

## One of the owner's answers, as evidence. $occasion is a time, or example-at-place.

example =
    { $precision ->
        [exact] { $occasion }: you would show { $who } your exact location.
        [area] { $occasion }: you would show { $who } your rough area.
        [city] { $occasion }: you would show { $who } your city.
       *[none] { $occasion }: you would show { $who } nothing.
    }
example-at-place = { $when } at { $place }

## Names that the owner is offered.

spot-of-day = Spot ({ $date })
spot-of-time = Spot ({ $date }, { $time })
suggestions-name-the-spot = Name this spot
usual-group-family = Family
usual-group-friends = Friends
usual-group-colleagues = Colleagues

## The titles of ready-made rules.

ready-made-share-nothing = Share nothing
ready-made-always = Always
ready-made-only-at-labelled-places = Only at places I know
ready-made-not-at-home-in-the-morning = Not at home in the morning
ready-made-not-at-school-late-at-night = Not at school late at night
ready-made-weekdays-but-not-at-night = Weekdays, but not at night
ready-made-not-at-home = Not at home
ready-made-at-work-on-weekdays = At work on weekdays
ready-made-only-at-work = Only at work
ready-made-at-school-on-weekdays = At school on weekdays
ready-made-only-at-school = Only at school
ready-made-mined = Like { $percent }% of those asked
