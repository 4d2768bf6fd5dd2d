today-paused-until = Nadie recibe respuesta hasta { $time }.
today-paused-until-resumed = Nadie recibe respuesta hasta que vuelvas a compartir.
today-names-can-see =
    { $count ->
        [one] { $names } puede verte
       *[other] { $names } pueden verte
    }
today-people-can-see = { $count } personas pueden verte
today-questions =
    { $count ->
        [one] { $count } pregunta
       *[other] { $count } preguntas
    }
share-hours =
    { $count ->
        [one] { $count } hora
       *[other] { $count } horas
    }
share-until = Compartiendo hasta { $time }.
share-with = Con
today-waiting-for-you = Pendiente
today-timed-heading = En curso
today-if-they-asked-now = Si preguntaran ahora
today-depends = Depende
today-depends-headline = Depende de dónde estés
today-nobody-can-see-you = Nadie puede verte
today-no-location = Aún no hay ninguna ubicación.
today-seen-at-place = En { $place }, { $ago }.
today-seen = Tu última ubicación es de { $ago }.
today-ended = Terminó
today-under-way = En curso
today-compare-codes = Compara los códigos con { $name }
today-questions-detail = Sobre dónde estuviste
today-suggestions-detail = Para tus reglas
today-backup-due = Es hora de una copia de seguridad
today-backup-detail = Sin ella, perder el teléfono es empezar de cero
today-new-relay-detail = Decide si quieres usarlo
today-logging-detail = Última ubicación { $ago }
today-disk-full = El almacenamiento está lleno
today-disk-full-detail = Puede que tu ubicación no se registre y que tus contactos no reciban respuesta. Libera espacio. Se reserva un poco para las peticiones de ayuda.
today-message-to-pass-on = Pásale un mensaje a { $name }
today-logging-is-off = El registro está desactivado
today-logging-off-detail = Nadie recibe respuesta
today-permission-detail = Toca para solucionarlo
today-logging-is-working = El registro funciona
today-no-live-location-here = Aquí no hay ubicación en tiempo real
today-waiting-for-location = Esperando una ubicación
today-logging-has-stopped = El registro se ha detenido
today-notifications-are-off = Las notificaciones están desactivadas
today-needs-notification = No se registra nada, la app cerrada no responde a nadie y no te enterarías de una llamada de ayuda
today-misses-calls = No te enterarías de una llamada de ayuda
today-calls-are-silenced = Las notificaciones de llamadas de ayuda están desactivadas
today-background-is-limited = El funcionamiento en segundo plano está limitado
today-may-be-stopped = Las respuestas pueden llegar tarde o no llegar. Toca para solucionarlo
today-answers-late = En reposo, este iPhone puede responder con horas de retraso
today-answers-late-detail = Toca para responder al momento
today-answers-late-battery = Es así mientras quede poca batería o esté activado el modo de bajo consumo
share-needs-people = Elige con quién compartir.
share-empty = Aún no hay nadie con quien compartir.
share-note = Reciben tu ubicación ahora y cuando pregunten. Una zona mide cerca de { $area } de ancho, y una ciudad unos { $city }. Si compartes un día como mucho, no hay límite de preguntas. Las reglas que te ocultan siguen teniendo prioridad.
share-confirm = Compartir
today-restored-note = Esto se restauró de una copia de seguridad. Antes de volver a compartir, revisa tus personas y tus reglas.
today-resume-sharing = Volver a compartir
today-pause = Pausar
today-pause-sharing = Pausar lo que compartes
today-pause-note = No se avisa a nadie. Las demás personas ven lo mismo que si el teléfono estuviera apagado.
today-until-i-resume = Hasta que vuelva a compartir
today-for-1-hour = Por 1 hora
today-for-8-hours = Por 8 horas

welcome-stays-here =
    { $is_phone ->
        [yes] Todo se queda en este teléfono
       *[no] Todo se queda en este equipo
    }
welcome-stays-here-detail = Tu historial, tus reglas y tus respuestas. No hay ninguna cuenta.
welcome-rules-answer = Te preguntan, y tus reglas responden
welcome-rules-answer-detail = De forma exacta, aproximada o nada. Solo la persona que preguntó puede leer la respuesta.
welcome-learns = Aprende lo que quieres
welcome-learns-detail = Unas pocas preguntas al día dan lugar a pequeñas sugerencias. Nada cambia si tú no lo aceptas.
welcome-relay-title = Cómo viajan los mensajes
welcome-finish = Terminar
welcome-intro = Deja que te pregunten dónde estás y responde con tus propias condiciones.
welcome-get-started = Empezar
welcome-invitation-waits = Tu invitación aparecerá tras unos pocos pasos.
welcome-without-invitation = Empezar sin ella
welcome-location-hint = El teléfono pregunta dos veces. Permite tu ubicación exacta, y luego permítela siempre.
welcome-not-now = Ahora no

permissions-location-is-not-allowed = La ubicación no está permitida
permissions-location-is-switched-off = La ubicación está desactivada
permissions-location-is-rough = Solo está permitida la ubicación aproximada
permissions-location-is-while-open = La ubicación solo está permitida con la app abierta
permissions-switched-off-detail = La ubicación está desactivada en todo el teléfono.
permissions-rough-detail = La ubicación aproximada no distingue tus lugares. Permite la exacta.
permissions-while-open-detail = Permite la ubicación siempre, para que funcione con la app cerrada.
permissions-location-detail = Thereabouts recoge tu ubicación para registrar tus estancias y responder a tus contactos, incluso cuando la app está cerrada o no se usa. Se queda en este teléfono, salvo que dejes que un contacto la vea.
permissions-location = Ubicación
permissions-notifications = Notificaciones
permissions-notifications-detail = Para las llamadas de ayuda y las respuestas de tus contactos, y para las preguntas del día.
permissions-running-in-background = Funcionar en segundo plano
permissions-background-detail = Para ahorrar batería, el teléfono puede detener Thereabouts mientras está cerrada. Tus contactos se quedarían sin respuesta.
permissions-allowed = Permitido
permissions-background-android-detail = Para ahorrar batería, el teléfono puede detener Thereabouts mientras está cerrada, y tus contactos se quedarían sin respuesta. Si se abre una lista de apps, busca Thereabouts y déjala sin restricciones.
permissions-notifications-android-detail = Thereabouts nunca trabaja a escondidas: solo registra y responde mientras su notificación está a la vista. Las llamadas de ayuda y las respuestas también llegan como notificaciones.
at-once = Responder al momento
at-once-otherwise = Un iPhone en reposo puede tardar horas en recibir una solicitud o una llamada de ayuda.
at-once-cost = Responder al momento mantiene la app despierta. Gasta más batería y muestra el símbolo de ubicación en lo alto de la pantalla. Se detiene mientras la batería está baja.
at-once-decline = Ahorrar batería

## What waits to leave, and the limit.

today-unsent = Tu ubicación para { $name } aún no ha salido
today-unsent-detail = Elegiste enviarla { $ago }
today-withdraw = Retirar
today-withdrawn = Se ha retirado y nunca se envió.
today-withdrawn-unconfirmed = No se volverá a intentar, pero puede que un intento anterior haya llegado.
today-withdrawn-too-late = Ya se había enviado.
today-limit-reached = Ya recibió todas las respuestas que permites por ahora
at-once-swiping = En ambos casos, cerrar la app deslizándola en el selector puede detenerla hasta que vuelvas a abrirla.
