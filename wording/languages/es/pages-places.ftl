timeline-forget = ¿Olvidar el { $date }?
timeline-times = De { $from } a { $to } · { $length }
timeline-answered = Respondida
timeline-today = Hoy
timeline-map-label = El recorrido del día
timeline-day-before = El día anterior
timeline-choose-day = Elegir un día
timeline-day-after = El día siguiente
timeline-forget-this-day = Olvidar este día
timeline-empty-day = Este día no se registró nada.
timeline-no-history-yet = Aún no hay historial
timeline-empty-text = Aquí aparecerán tus días, y solo tú los verás.

places-proposed-kind =
    { $kind ->
        [home] ¿Es tu casa?
       *[work] ¿Es tu trabajo?
    }
places-not-named-yet = Aún sin nombre
places-no-places-yet = Aún no hay lugares
places-empty-text = Aquí aparece cada lugar donde te quedas cinco minutos. Ponle nombre y podrás usarlo en tus reglas.

place-kind-label =
    { $kind ->
        [home] Mi casa
        [work] Trabajo
        [school] Escuela
        [residence] Casa de otra persona
        [food] Comida o bebida
        [shop] Tienda
        [leisure] Ocio
        [health] Salud
       *[other] Otro
    }
place-stays =
    { $count ->
        [0] Aún no hay estancias
        [one] { $count } estancia · { $time }
       *[other] { $count } estancias · { $time }
    }
place-forget-named = ¿Olvidar { $name }?
place-forget-unnamed = ¿Olvidar este lugar?
place-radius = Radio
place-not-set = Sin definir
place-map-label = El lugar
place-kind = Tipo
place-merge-into = En realidad es parte de
place-merge-question = ¿Hacerlo parte de { $name }?
place-merge = Unir
place-merge-text = { $name } crece hasta abarcar los dos.
place-merged = Se unieron.
place-unname-question = ¿Quitar el nombre?
place-unname-text = Tu historial se conserva. Las reglas que solo valían ahí se quitan.
place-unname-done = Se quitó el nombre.
place-health-note = Una sugerencia nunca comparte lugares de salud, salvo que lo hayas permitido.
place-merge-with-another-place = Unir con otro lugar
place-unname = Quitar el nombre
place-forget-this-place = Olvidar este lugar
