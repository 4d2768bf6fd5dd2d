## A relay in trouble: a title without a full stop, and what can be done. $time is a time of day, with the date unless it is today.

relay-own-no-connection = No se puede conectar con tu intermediario
relay-own-no-connection-advice = Revisa tu conexión a internet. Los mensajes esperan y salen en cuanto se pueda.
relay-own-not-a-relay = Responde algo que no es tu intermediario
relay-own-not-a-relay-advice = Puede que una red wifi pida iniciar sesión, o que la dirección esté mal.
relay-own-server-error = Tu intermediario está fallando
relay-own-wait-advice = Los mensajes esperan y se reintentan en breve.
relay-own-needs-token = Tu intermediario necesita un token de acceso
relay-own-token-rejected = Tu intermediario no acepta tu token de acceso
relay-own-token-advice = Pide un token válido a quien lo administra e introdúcelo.
relay-own-limited = Tu intermediario ha recibido demasiadas conexiones
relay-own-over-quota = Se ha agotado tu cupo de mensajes
relay-own-over-quota-advice = Los mensajes esperan hasta que se renueve. Todos en una misma red wifi comparten el cupo, así que quizá funcione con datos móviles. O elige otro intermediario.
relay-saving = Queda poco de tu cupo de mensajes
relay-saving-advice = Las novedades por { $relay } esperan y los trayectos se envían con menos frecuencia. Las respuestas, las llegadas y las peticiones de ayuda continúan. Un intermediario propio no tiene ese límite.
relay-only-for-help = Los últimos mensajes se guardan para pedir ayuda
relay-only-for-help-advice = Tu cupo en { $relay } está casi agotado, así que las respuestas, las preguntas y los trayectos esperan. Quizá funcione con datos móviles.
relay-theirs-failing = El intermediario de { $names } no acepta mensajes
relay-theirs-failing-advice = Tus mensajes esperan a { $relay } y saldrán cuando vuelva a funcionar.
relay-theirs-token-advice = { $relay } pide un token de acceso. Úsalo también como tu intermediario, o pide que cualquiera pueda enviar allí.
relay-theirs-over-quota-advice = Tu cupo en { $relay } se ha agotado. Quizá funcione con datos móviles.
relay-renewal = { $advice } El cupo se renueva a esta hora: { $time }.

## The check of the connection, and changing the relay.

relay-check-running = Comprobando la conexión…
relay-check-running-detail = Un mensaje de prueba va al intermediario y vuelve.
relay-check-passed = La conexión funciona
relay-check-passed-detail = Un mensaje de prueba fue al intermediario y volvió.
relay-check-failed-reach = La comprobación falló al conectar
relay-check-failed-post = La comprobación falló al enviar un mensaje
relay-check-failed-read = La comprobación falló al recoger el mensaje
relay-check-cause = { $title }. { $advice }
relay-check-not-kept = El intermediario no guarda los mensajes, así que un teléfono en reposo los perdería. Su caché de mensajes debe estar activada.
relay-check = Comprobar la conexión
relay-change = Cambiar el intermediario
relay-move-question = ¿Cambiar el intermediario?
relay-move-warning = Tu invitación para { $names } indica el intermediario anterior, así que dejará de funcionar. Vuelve a invitar después.
