### Times, lengths and distances. The dates, clock times and names of days within them come from the locale.

number = { $number }
midnight = midnight
# "Tue 7 Apr 17:30", or with a weekday alone, "Wed 10:39".
date-and-time = { $date } { $time }
# "Tue 7 Apr, 20:48 to Wed 10:39".
span = { $date }, { $from } to { $to }
just-now = just now
# $length is one of the three messages with hours and minutes below.
ago = { $length } ago
days-ago =
    { $count ->
        [one] { $count } day ago
       *[other] { $count } days ago
    }
minutes = { $minutes } min
hours = { $hours } h
hours-and-minutes = { $hours } h { $minutes } min
days =
    { $count ->
        [one] { $count } day
       *[other] { $count } days
    }
metres = { $count } m
kilometres = { $count } km
feet = { $count } ft
miles = { $count } mi

## The times of the week at which a rule holds. $days is one of the six messages after these three.

any-time = at any time
window = { $days } from { $from } to { $to }
window-all-day = all day { $days }
every-day = every day
on-weekdays = on weekdays
at-weekends = at weekends
on-one-day =
    { $day ->
        [mon] on Mondays
        [tue] on Tuesdays
        [wed] on Wednesdays
        [thu] on Thursdays
        [fri] on Fridays
        [sat] on Saturdays
       *[sun] on Sundays
    }
on-a-run-of-days = on { $first } to { $last }
on-some-days = on { $days }
