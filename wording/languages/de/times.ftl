number = { $number }
midnight = Mitternacht
date-and-time = { $date } { $time }
span = { $date }, { $from } bis { $to }
just-now = gerade eben
ago = vor { $length }
days-ago =
    { $count ->
        [one] vor { $count } Tag
       *[other] vor { $count } Tagen
    }
# Without a full stop, since a length may end a sentence.
minutes = { $minutes } min
hours = { $hours } h
hours-and-minutes = { $hours } h { $minutes } min
days =
    { $count ->
        [one] { $count } Tag
       *[other] { $count } Tage
    }
metres = { $count } m
kilometres = { $count } km
feet = { $count } ft
miles = { $count } mi

any-time = jederzeit
window = { $days } von { $from } bis { $to }
window-all-day = { $days } ganztägig
every-day = jeden Tag
on-weekdays = unter der Woche
at-weekends = am Wochenende
on-one-day =
    { $day ->
        [mon] montags
        [tue] dienstags
        [wed] mittwochs
        [thu] donnerstags
        [fri] freitags
        [sat] samstags
       *[sun] sonntags
    }
on-a-run-of-days = { $first } bis { $last }
on-some-days = am { $days }
