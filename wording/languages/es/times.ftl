number = { $number }
midnight = medianoche
date-and-time = { $date } { $time }
span = { $date }, de { $from } a { $to }
just-now = hace un momento
ago = hace { $length }
days-ago =
    { $count ->
        [one] hace { $count } día
       *[other] hace { $count } días
    }
minutes = { $minutes } min
hours = { $hours } h
hours-and-minutes = { $hours } h { $minutes } min
days =
    { $count ->
        [one] { $count } día
       *[other] { $count } días
    }
metres = { $count } m
kilometres = { $count } km
feet = { $count } ft
miles = { $count } mi

any-time = a cualquier hora
window = { $days } de { $from } a { $to }
window-all-day = { $days } durante todo el día
every-day = todos los días
on-weekdays = entre semana
at-weekends = los fines de semana
on-one-day =
    { $day ->
        [mon] los lunes
        [tue] los martes
        [wed] los miércoles
        [thu] los jueves
        [fri] los viernes
        [sat] los sábados
       *[sun] los domingos
    }
on-a-run-of-days = de { $first } a { $last }
on-some-days = los { $days }
