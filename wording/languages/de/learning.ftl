headline-what =
    { $precision ->
        [exact] meinen genauen Standort
        [area] meine ungefähre Gegend
       *[city] meine Stadt
    }
headline-show = Für { $who } { $what }{ $at }{ $when } freigeben{ $except }
headline-also-show = Zusätzlich für { $who } { $what }{ $at }{ $when } freigeben{ $except }
headline-show-only = Für { $who }{ $at }{ $when } nur { $what } freigeben{ $except }
headline-show-only-there = Für { $who } { $what } nur noch{ $at }{ $when } freigeben{ $except }
headline-show-instead = Stattdessen für { $who } { $what }{ $at }{ $when } freigeben{ $except }
headline-stop-showing = Für { $who } { $what }{ $at }{ $when } nicht mehr freigeben{ $except }
headline-precision = Für { $who } { $what } freigeben, nicht mehr { $old }
headline-hide = Mich für { $who }{ $at }{ $when } verbergen{ $except }
headline-hide-only-there = Mich für { $who } nur noch{ $at }{ $when } verbergen{ $except }
headline-hide-instead = Mich stattdessen für { $who }{ $at }{ $when } verbergen{ $except }
headline-stop-hiding = Mich für { $who }{ $at }{ $when } nicht mehr verbergen{ $except }
headline-hide-places = Für { $who } verbergen: { $places }
headline-stop-hiding-places = Für { $who } nicht mehr verbergen: { $places }
headline-and-more = { $first }, sowie { $what }{ $at }{ $when }{ $except }
headline-and-sometimes = { $first }, sowie manchmal { $what }
headline-at-places = {" "}an { $count } Orten
headline-except-places = , außer an { $count } Orten
headline-some-hours = zu bestimmten Zeiten
headline-hours = { $days } { $from }–{ $to }
headline-daily-hours = täglich { $from }–{ $to }

edit-join = { $name } in die Gruppe { $group } aufnehmen
edit-leave = { $name } aus der Gruppe { $group } nehmen
edit-add = Die Regeln { $rules } hinzufügen
edit-replace = { $old } durch { $new } ersetzen
edit-remove =
    { $count ->
        [one] Die Regel { $rules } entfernen
       *[other] Die Regeln { $rules } entfernen
    }
edit-still-seeing-more = Andere Regeln würden für { $who } weiterhin mehr freigeben.

example =
    { $precision ->
        [exact] { $occasion }: Du würdest für { $who } deinen genauen Standort freigeben.
        [area] { $occasion }: Du würdest für { $who } deine ungefähre Gegend freigeben.
        [city] { $occasion }: Du würdest für { $who } deine Stadt freigeben.
       *[none] { $occasion }: Du würdest für { $who } nichts freigeben.
    }
example-at-place = { $when } am Ort { $place }

spot-of-day = Stelle ({ $date })
spot-of-time = Stelle ({ $date }, { $time })
suggestions-name-the-spot = Diese Stelle benennen
usual-group-family = Familie
usual-group-friends = Freundeskreis
usual-group-colleagues = Arbeitsteam

ready-made-share-nothing = Nichts freigeben
ready-made-always = Immer
ready-made-only-at-labelled-places = Nur an Orten, die ich kenne
ready-made-not-at-home-in-the-morning = Nicht morgens zu Hause
ready-made-not-at-school-late-at-night = Nicht spätnachts in der Schule
ready-made-weekdays-but-not-at-night = Unter der Woche, aber nicht nachts
ready-made-not-at-home = Nicht zu Hause
ready-made-at-work-on-weekdays = Unter der Woche bei der Arbeit
ready-made-only-at-work = Nur bei der Arbeit
ready-made-at-school-on-weekdays = Unter der Woche in der Schule
ready-made-only-at-school = Nur in der Schule
ready-made-mined = Wie { $percent } % der Befragten
