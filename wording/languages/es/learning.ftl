headline-what =
    { $precision ->
        [exact] mi ubicación exacta
        [area] mi zona aproximada
       *[city] mi ciudad
    }
headline-show = Mostrar { $what } a { $who }{ $at }{ $when }{ $except }
headline-also-show = Mostrar también { $what } a { $who }{ $at }{ $when }{ $except }
headline-show-only = Mostrar solo { $what } a { $who }{ $at }{ $when }{ $except }
headline-show-only-there = Mostrar { $what } a { $who } solo{ $at }{ $when }{ $except }
headline-show-instead = Pasar a mostrar { $what } a { $who }{ $at }{ $when }{ $except }
headline-stop-showing = Dejar de mostrar { $what } a { $who }{ $at }{ $when }{ $except }
headline-precision = Mostrar { $what } a { $who }, en vez de { $old }
headline-hide = Ocultarme a { $who }{ $at }{ $when }{ $except }
headline-hide-only-there = Ocultarme a { $who } solo{ $at }{ $when }{ $except }
headline-hide-instead = Pasar a ocultarme a { $who }{ $at }{ $when }{ $except }
headline-stop-hiding = Dejar de ocultarme a { $who }{ $at }{ $when }{ $except }
headline-hide-places = Ocultar { $places } a { $who }
headline-stop-hiding-places = Dejar de ocultar { $places } a { $who }
headline-and-more = { $first }, y { $what }{ $at }{ $when }{ $except }
headline-and-sometimes = { $first }, y a veces { $what }
headline-at-places = {" "}en { $count } lugares
headline-except-places = , salvo en { $count } lugares
headline-some-hours = a ciertas horas
headline-hours = { $days } { $from }–{ $to }
headline-daily-hours = a diario { $from }–{ $to }

edit-join = Añadir a { $name } al grupo { $group }
edit-leave = Sacar a { $name } del grupo { $group }
edit-add = Añadir las reglas { $rules }
edit-replace = Sustituir { $old } por { $new }
edit-remove =
    { $count ->
        [one] Quitar la regla { $rules }
       *[other] Quitar las reglas { $rules }
    }
edit-still-seeing-more = Otras reglas seguirían mostrando más que eso a { $who }.

example =
    { $precision ->
        [exact] { $occasion }: mostrarías tu ubicación exacta a { $who }.
        [area] { $occasion }: mostrarías tu zona aproximada a { $who }.
        [city] { $occasion }: mostrarías tu ciudad a { $who }.
       *[none] { $occasion }: no mostrarías nada a { $who }.
    }
example-at-place = { $when } en { $place }

spot-of-day = Sitio ({ $date })
spot-of-time = Sitio ({ $date }, { $time })
suggestions-name-the-spot = Ponle nombre a este sitio
usual-group-family = Familia
usual-group-friends = Amistades
usual-group-colleagues = Colegas

ready-made-share-nothing = No compartir nada
ready-made-always = Siempre
ready-made-only-at-labelled-places = Solo en lugares que conozco
ready-made-not-at-home-in-the-morning = No en casa por la mañana
ready-made-not-at-school-late-at-night = No en la escuela a altas horas de la noche
ready-made-weekdays-but-not-at-night = Entre semana, pero no de noche
ready-made-not-at-home = No en casa
ready-made-at-work-on-weekdays = En el trabajo entre semana
ready-made-only-at-work = Solo en el trabajo
ready-made-at-school-on-weekdays = En la escuela entre semana
ready-made-only-at-school = Solo en la escuela
ready-made-mined = Como el { $percent } % de las personas encuestadas
