## Notifications. $place is the contact’s own name for a place.

notice-arrived = { $name } ha llegado a { $place }
notice-left = { $name } ha salido de { $place }
notice-open-map = Abre la app para ver el mapa.
notice-since = Hora: { $time }. Abre la app para ver el mapa.
notice-trip-began = { $name } está en camino y puedes seguir su trayecto
notice-trip-reached-goal = { $name } ha llegado
notice-trip-ended = { $name } ha terminado el trayecto
notice-call = { $name } pide ayuda
notice-call-text = No se ha llamado a ningún servicio de emergencias.
notice-call-ended = { $name } ha retirado la petición de ayuda
notice-proposal = { $name } quiere saber cuándo llegas
notice-introduction = { $name } quiere presentarte a alguien
notice-own-trip = Compartes tu trayecto con { $names }
notice-own-trip-text = Tu ubicación se envía mientras te mueves.
notice-own-call = Estás pidiendo ayuda a { $names }
notice-stop-trip = Detener
notice-call-off = Retirar la petición
notice-acknowledge = Lo he visto

## People, and a contact’s page.

people-map-label = Dónde estaba cada persona
people-ask-everyone = Preguntar a todos
people-asked-everyone = Has preguntado a { $names }.
people-asked = Preguntado, aún sin respuesta
people-older-version = Tiene una versión anterior de la app
people-older-version-detail = No muestra llegadas, trayectos, presentaciones ni tu batería, y una petición de ayuda no suena.
person-arrived = Llegó a { $place }
person-left = Salió de { $place }
person-battery = Batería al { $percent } %
person-on-the-way = En camino
person-trip-until = Puedes seguir el trayecto hasta esta hora: { $time }.
person-tell-battery = Indicar mi nivel de batería
person-tell-battery-detail = Con la ubicación exacta, para que una batería agotada no alarme a nadie.
person-new-phone = Tiene un teléfono nuevo
pairing-replace-question = ¿Es el teléfono nuevo de { $name }?
pairing-replace-warning = Su teléfono anterior ya no recibirá nada, ni siquiera un trayecto o una petición de ayuda en curso. Tus reglas para esa persona se mantienen y valdrán cuando comparéis un código.
pairing-replace-hint = Si es otra persona, cancela y ponle otro nombre.
pairing-replace = Usar el teléfono nuevo
person-joined-advice = Si no llega nada, pídele que abra la app. Si eso no sirve, el enlace ya se usó o se retiró, y necesitas uno nuevo.
person-use-another-invitation = Usar otra invitación
invitation-message = Vinculemos nuestros teléfonos en Thereabouts. Si no tienes la app, instálala primero. Luego copia todo este mensaje, abre la app y toca «Tengo una invitación».

## The one question at the end of pairing.

choice-title = ¿Qué puede ver { $name }?
choice-intro = Lo recibe ahora y cada vez que pregunte. Puedes cambiarlo cuando quieras.
choice-exact = Dónde estoy
choice-exact-detail = Tu ubicación exacta, en cualquier momento.
choice-area = Mi zona
choice-area-detail = Un cuadrado de cerca de { $area } de ancho.
choice-city = Mi ciudad
choice-city-detail = Un cuadrado de unos { $city } de ancho.
choice-work = Solo en el trabajo
choice-work-detail = Tu ubicación exacta, en los lugares que hayas marcado como trabajo.
choice-nothing = Nada por ahora
choice-nothing-detail = Aun así puedes preguntarle.
choice-joins-group = { $detail } Entra en el grupo { $group }.
choice-group-acquaintances = Conocidos
choice-more = Más opciones
choice-join-group = Añadir a uno de tus grupos
choice-ready-made = Crear un grupo con reglas ya hechas
today-no-rule = Ninguna regla le deja verte. Toca para elegir.

## Arrivals, and their lines of the log.

arrivals = Llegadas
arrivals-none = Avisar cuando llegues a un lugar
arrivals-label = Avisar a { $name } cuando llegue o salga de
arrivals-note = Recibe el nombre del lugar y la hora, y solo mientras tus reglas le dejen verte allí con exactitud. Sustituye a las demás novedades.
arrivals-no-places = Aún no tienes lugares con nombre.
arrivals-not-visible = Ahora mismo tus reglas no dejan que { $name } te vea con exactitud en { $places }, así que allí no se avisaría.
arrivals-propose-heading = Saber cuándo llega { $name }
arrivals-propose-label = ¿A qué lugar?
arrivals-propose = Pedir que me avise
arrivals-proposed = Se le preguntará a { $name }. Solo esa persona puede activarlo.
arrivals-proposal = { $name } quiere saber cuándo llegas a «{ $place }»
arrivals-choose-places = Elegir lugares
arrivals-dismiss = No, gracias
log-arrival = Se avisó a { $name } de tu llegada
log-departure = Se avisó a { $name } de tu salida
log-trip =
    { $count ->
        [one] { $name } recibió { $count } ubicación de tu trayecto
       *[other] { $name } recibió { $count } ubicaciones de tu trayecto
    }
log-help = Tu petición de ayuda se envió a { $name }
log-help-unsent = Tu petición de ayuda a { $name } no se ha enviado

## A live trip. $length is such as “30 min”.

trip = Compartir mi trayecto
trip-who = Quién puede seguirlo
trip-length = Cuánto tiempo
trip-until-place = Hasta llegar a { $place }
trip-for = Durante { $length }
trip-note = Ven cómo te mueves y el camino recorrido. Un trayecto a un lugar termina como mucho tras { $length }. No se envía nada durante una pausa ni cerca de un lugar que les ocultas.
trip-start = Empezar
trip-running-until = Hasta esta hora: { $time }
trip-paused = No se envía nada durante la pausa

## A call for help.

help = Pedir ayuda
help-not-set-up = Elige de antemano a quién avisar
help-note = Esto no llama a ningún servicio de emergencias, y necesita red en tu teléfono y en el suyo. Si hay peligro, llama al número de emergencias.
help-call = Pedir ayuda a { $names }
help-call-note = Tienes { $count } segundos para cancelar. Luego sus teléfonos suenan y reciben tu ubicación exacta, digan lo que digan tus reglas, una y otra vez durante una hora como mucho.
help-who = A quién avisar
help-outdated = { $name } tiene una versión anterior de la app. Recibiría tu ubicación, pero su teléfono no sonaría.
help-countdown =
    { $count ->
        [one] Se pedirá ayuda en { $count } segundo
       *[other] Se pedirá ayuda en { $count } segundos
    }
help-calling = Estás pidiendo ayuda
help-calling-until = Se repite hasta que la retires, o hasta esta hora: { $time }.
help-not-sent = Aún no enviada
help-sent = Enviada, aún sin ver
help-seen = La ha visto
help-no-location = Aún no hay una ubicación que enviar con ella.
help-heard-since = Empezó { $ago }. No se ha llamado a ningún servicio de emergencias.
help-acknowledged = Has indicado que la has visto.

## Introductions.

introduce = Presentar a dos personas
introduce-detail = Se vinculan sin escanear un código
introduce-first = Presentar a
introduce-second = A
introduce-note = Cada una sabrá cómo llamas a la otra. Se pregunta a la segunda cuando la primera acepta, y cada una elige qué puede ver la otra.
introduce-send = Presentarlas
introduce-done = Se preguntará primero a { $name }.
introduction = Una presentación
introduction-title = { $introducer } quiere que te vincules con { $name }
introduction-note = No ve nada hasta que elijas qué puede ver.
introduction-waiting = Esperando a que { $name } acepte
introduction-waiting-text = El teléfono de { $introducer } lo transmite. Vale durante 12 horas.
introduction-vouches = { $introducer } da fe de que es { $name }
introduction-vouches-detail = Para asegurarte, comparad este código cuando os veáis: { $code }
introduction-trust = Confiar en su palabra

## Today: what a contact is sent without asking.

today-told-arrivals = Llegadas, si tus reglas lo permiten: { $places }
today-kept-updated = Recibe novedades

## What a change of a place ends, and more of a call for help.

arrivals-ended = { $name } deja de recibir avisos de llegada a { $place }.
trip-ended = Termina el trayecto que sigue { $name }.
help-sent-to-outdated = Se envió tu ubicación. Su app, más antigua, no suena.
today-calling-detail = Tu ubicación exacta se envía a { $names }, digan lo que digan tus reglas.
