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
timeline-no-stay = Ese día no estuviste cinco minutos en ningún sitio.
timeline-only-rough = Las ubicaciones de ese día son demasiado imprecisas para dibujarlas.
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
place-health-note = Un lugar de salud se oculta a todos aquellos cuyas reglas excluyen los lugares de salud. Se te avisa si alguien aún pudiera verlo.
place-merge-with-another-place = Unir con otro lugar
place-unname = Quitar el nombre
place-forget-this-place = Olvidar este lugar

calendar-earlier = Un mes anterior
calendar-later = Un mes posterior
calendar-note = Los días en color tienen historial.
calendar-go-to-date = Ir a una fecha

add-place = Añadir un lugar
new-place-find = Nombre, coordenadas o enlace
new-place-move-map = Mueve el mapa hasta que el marcador quede sobre el lugar.
new-place-here = Aquí
new-place-no-location = Ahora mismo no se conoce tu ubicación.
new-place-nothing-found = Nada en tus mapas se llama así. Los números de portal no se encuentran, así que prueba solo con la calle.
new-place-only-towns = Nada se llama así. Busca primero la ciudad, obtén sus calles y vuelve a buscar.
new-place-link-has-no-position = Este enlace no contiene coordenadas. Copia las coordenadas desde tu app de mapas.
new-place-hide = Ocultarme allí
new-place-hide-detail = Añade una regla que te oculta allí de todos.
place-needs-position = Primero busca el lugar en el mapa o toca «Aquí».
place-drag-note = Arrastra los puntos para mover el círculo o cambiar su tamaño.

places-last-there = La última vez, el { $date }
places-more = Mostrar más ({ $count })
place-latest-stays = Últimas estancias
place-all-stays = Las { $count } estancias

import-days = Abarca del { $first } al { $last }.
import-one-day = Todo es del { $last }.
import-see-days = Ver tus días
import-name-home-and-work = Ponles nombre y tus reglas podrán mencionarlos
