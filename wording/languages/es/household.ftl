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
notice-past-call = { $name } pidió ayuda
notice-past-call-text = Empezó { $ago } y nadie ha dicho que todo esté bien. Intenta contactar con esa persona.
notice-proposal = { $name } quiere saber cuándo llegas
notice-introduction = { $name } quiere presentarte a alguien
notice-own-trip = Compartes tu trayecto con { $names }
notice-own-trip-text = Tu ubicación se envía mientras te mueves.
notice-own-call = Estás pidiendo ayuda a { $names }
notice-not-reached = Tu petición de ayuda no ha llegado a { $names }
notice-unheard = Nadie ha respondido a tu petición de ayuda
notice-other-ways-text = Envía un SMS o llama a alguien. No se ha llamado a ningún servicio de emergencias.
notice-put-away = Descartar
notice-stop-trip = Detener
notice-call-off = Retirar la petición
notice-acknowledge = Lo he visto

## People, and a contact’s page.

people-map-label = Dónde estaba cada persona
people-ask-everyone = Preguntar a todos
people-asked = Preguntado, aún sin respuesta
person-arrived = Llegó a { $place }
person-left = Salió de { $place }
person-battery = Batería al { $percent } %
person-on-the-way = En camino
person-trip-until = Puedes seguir el trayecto hasta esta hora: { $time }.
person-trip-silent = No llega nada desde esta hora: { $time }. Puede que el trayecto haya terminado o que su teléfono no tenga red.
today-trip-silent = Sin noticias del trayecto de { $name }
person-phone-number = Número de teléfono (opcional)
person-phone-number-note = Para enviarle un SMS o llamarle si una petición de ayuda no llega. No se envía a nadie.
person-tell-battery = Indicar mi nivel de batería
person-tell-battery-detail = Con la ubicación exacta, para que una batería agotada no alarme a nadie.
person-new-phone = Tiene un teléfono nuevo
pairing-replace-question = ¿Es el teléfono nuevo de { $name }?
pairing-replace-warning = Su teléfono anterior ya no recibirá nada, ni siquiera un trayecto o una petición de ayuda en curso. Si usa un intermediario, se le avisa. Tus reglas para esa persona se mantienen y valdrán cuando comparéis un código.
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

arrivals-label = Cuando llegue o salga de
arrivals-note = Recibe el nombre del lugar y la hora, y solo mientras tus reglas le dejen verte allí con exactitud.
arrivals-no-places = Nombra tu casa, trabajo o escuela para avisar de las llegadas
arrivals-not-visible = Ahora mismo tus reglas no dejan que { $name } te vea con exactitud en { $places }, así que allí no se avisaría.
arrivals-propose-heading = Saber cuándo llega { $name }
arrivals-propose = Pedir que me avise
arrivals-proposal = { $name } quiere saber cuándo llegas a «{ $place }»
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

trip-length = Cuánto tiempo
trip-until-place = Hasta llegar a { $place }
trip-for = Durante { $length }
trip-note = Ven cómo te mueves y el camino recorrido. Un trayecto a un lugar termina como mucho tras { $length }. No se envía nada durante una pausa ni cerca de un lugar que les ocultas.
trip-start = Empezar
trip-running-until = Hasta esta hora: { $time }
trip-paused = No se envía nada durante la pausa
trip-paused-title = El trayecto que compartes con { $names } está en pausa

## A call for help.

help = Pedir ayuda
help-not-set-up = Elige de antemano a quién avisar
help-note = Esto no llama a ningún servicio de emergencias, y necesita red en tu teléfono y en el suyo. Si hay peligro, llama al número de emergencias.
help-call = Pedir ayuda a { $names }
help-call-note = Tienes { $count } segundos para cancelar. Sin red, la petición espera hasta 12 horas. En cuanto sale, sus teléfonos suenan y se repite durante una hora.
help-location = Incluye tu ubicación exacta, digan lo que digan tus reglas. Última conocida: { $ago }.
help-who = A quién avisar
help-add-number = Añadir el teléfono de { $name }
help-countdown =
    { $count ->
        [one] Se pedirá ayuda en { $count } segundo
       *[other] Se pedirá ayuda en { $count } segundos
    }
help-calling = Estás pidiendo ayuda
help-calling-until = Se repite hasta que la retires, o hasta esta hora: { $time }.
help-call-again = Pedir ayuda de nuevo
help-call-again-note = Sus teléfonos vuelven a sonar y la hora empieza de nuevo.
help-unheard-detail = Empezó { $ago } y ha terminado. Puede que no haya llegado.
today-calling-detail = Tu ubicación exacta se envía a { $names }, digan lo que digan tus reglas.
today-calling-unreached = Aún no ha llegado a nadie.
help-not-sent = Aún no enviada
help-sent = Enviada, aún sin ver
help-seen = La ha visto
help-no-location = Aún no hay una ubicación que enviar. Si tu teléfono encuentra una, irá con la petición, digan lo que digan tus reglas.
help-heard-since = Empezó { $ago }. No se ha llamado a ningún servicio de emergencias.
help-acknowledged = Has indicado que la has visto.
help-acknowledge-again = Decírselo otra vez
help-acknowledging = Se avisará a { $name } de que la has visto.
help-last-heard = Último mensaje: { $ago }.
help-called-off-detail = Empezó { $ago }.
people-past-call = Pidió ayuda

## Why a call for help does not reach someone, and what to do.

help-not-paired = { $name } no tiene el teléfono vinculado, así que no le llegará una petición. Vincúlalo en su página, o envíale un SMS o llámale.
help-new-relay = { $name } tiene un intermediario nuevo. La petición espera hasta que lo aceptes en su página.
help-by-hand = Ningún intermediario te conecta con { $name }. Pásale la petición desde su página, o envíale un SMS o llámale.

## Getting help by the phone’s own text messages and dialler.

help-other-ways = O envía un SMS o llama
help-write-text = Escribir un SMS
help-text-note = El mensaje ya incluye tu ubicación (última conocida: { $ago }). Lo envías tú.
help-text-note-no-location = No hay una ubicación que poner en el mensaje, así que di dónde estás.
help-ring = Llamar a { $name }
help-dial-elsewhere = Para llamar a emergencias o a otro número, abre la app Teléfono.
help-dial = Marcar un número
help-copy-note = Un ordenador no puede enviar SMS ni llamar. Copia esto en cualquier app de mensajes o usa un teléfono.
help-text = Necesito ayuda.
help-text-location = Mi última ubicación conocida, { $ago } ({ $time }):
help-text-accuracy = Puede tener un error de { $distance }.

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

## What a change of a place ends.

arrivals-ended = { $name } deja de recibir avisos de llegada a { $place }.
trip-ended = Termina el trayecto que sigue { $name }.
