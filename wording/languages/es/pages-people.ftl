people-message-to-pass-on = Hay un mensaje esperando a que lo pases
people-invited = Invitación creada
people-compare-codes = Compara los códigos para terminar
people-ask-hint = Toca para preguntar dónde está
people-nobody-yet = Nadie todavía
people-paste-detail = Uno que llegó por otra app de mensajes
people-empty-text = Vincúlate con alguien, y cada cual podrá preguntar dónde está la otra persona.

person-up-to = { $ago } como máximo
person-send-question =
    { $precision ->
        [exact] ¿Enviar tu ubicación exacta a { $name }?
        [area] ¿Enviar tu zona aproximada a { $name }?
       *[city] ¿Enviar tu ciudad a { $name }?
    }
person-relay-question = ¿Usar { $relay }?
person-seen-exactly = Ubicación exacta, { $ago }
person-seen-roughly = En cualquier punto dentro del contorno, { $ago }
person-somewhere-around-town = En algún lugar por { $town }
person-on-map = En el mapa
person-view-link = Mira cómo te ve { $name }
person-in-no-group = En ningún grupo
person-invitation-as-qr-code = La invitación como código QR
person-invitation-link = El enlace de invitación
person-sealed-message = El mensaje cifrado
person-map-label = Dónde estaba { $name }
person-request-queued = Tu solicitud aún no ha salido.
person-request-sent = Preguntaste { $ago }. Aún no hay respuesta: puede que su teléfono esté en reposo o no esté compartiendo.
person-request-expired = Preguntaste { $ago } y no llegó respuesta.
person-send = Enviar
person-send-warning = Se envía una vez, digan lo que digan tus reglas, y no se puede retirar.
person-relay-warning = Quien lo administre verá tu dirección de internet y, con ella, más o menos dónde estás.
person-relay-agree = Usarlo
person-map-app-warning = La app de mapas, y la empresa que hay detrás, conocerán este punto.
person-map-app-question = ¿Abrir en la app de mapas?
person-open = Abrir
person-pass-on-title = Pásale esto a { $name }
person-pass-on-text = Ningún intermediario puede llevarlo, así que envíalo por cualquier app de mensajes. Solo su teléfono puede leerlo.
person-pass-on-done = Ya lo envié
person-paste-reply = Pegar una respuesta
person-new-relay-warning = Quien administre { $relay } vería tu dirección de internet y, con ella, más o menos dónde estás, digan lo que digan tus reglas. { $name } no recibe respuesta hasta que decidas.
person-relay-decline = No usarlo
person-invitation-title = Pide a { $name } que escanee esto
person-invitation-text = O envíale el enlace. Sirve una sola vez, en un plazo de 12 horas.
person-withdraw-invitation = Retirar la invitación
person-joined-text = Cuando el teléfono de { $name } responda, aquí aparecerá un código para comparar.
person-stop-pairing = Cancelar la vinculación
person-compare-title = ¿Su teléfono muestra este código?
person-compare-text = Compáralo en persona o de viva voz. Si el código es el mismo, no hay nadie en medio.
person-outlook-heading = Lo que { $name } podría ver entonces
person-relay-note = Los mensajes para esta persona pasan por el intermediario { $relay }.
person-code-differs = Es distinto
person-code-matches = Es el mismo
person-confirmed-title = Esperando a que { $name } confirme
person-confirmed-text = El código es { $code }.
person-no-location-yet = Aún no hay ubicación
person-no-location-text = Su teléfono responde según sus propias reglas.
person-ask-where-they-are = Preguntar dónde está
person-relay-reconsider = Usar su intermediario después de todo
person-unpaired-text = { $name } no recibe nada hasta que su teléfono y el tuyo estén vinculados.

contact-would-get =
    { $precision ->
        [exact] Ahora mismo recibiría tu ubicación exacta
        [area] Ahora mismo recibiría tu zona aproximada
        [city] Ahora mismo recibiría tu ciudad
       *[none] Ahora mismo no recibiría respuesta
    }
contact-map-label = Lo que recibiría
contact-view-title = Lo que ve { $name }
contact-remove-warning = Esto termina la vinculación al instante y quita las reglas que eran solo para esta persona. No se le avisa.
contact-remove-done = Se quitó a { $name }.
person-view-week-heading = A lo largo de la semana
person-edit-unpair-their-phone = Desvincular su teléfono
person-edit-remove = Quitar a { $name }
outlook-empty = Nada. Ninguna regla le da acceso a tu ubicación.

pairing-through-relay = Los mensajes para { $name } pasan por el intermediario { $relay }.
pairing-their-groups = Sus grupos
pairing-adopt-relay = Usar también su intermediario
pairing-adopt-relay-detail = No tienes ninguno. Sin él, los mensajes se pasan a mano.
pairing-accept-invitation = Aceptar una invitación
pairing-by-hand = Uno de los dos teléfonos no tiene intermediario, así que los mensajes se pasarán a mano.
pairing-join-question = ¿Vincularte con { $name }?
pairing-adopt-relay-note = Pasa a ser también tu intermediario.
pairing-join-note = No ve nada hasta que compares un código con esa persona.
pairing-unpair-warning = Ni tú podrás preguntarle ni esa persona a ti hasta una nueva vinculación. No se le avisa.
pairing-unpair-question = ¿Desvincular el teléfono de { $name }?
pairing-unpair = Desvincular
pairing-unpair-done = { $name } no tiene vinculación y no recibe nada.
paste-request-answered = Preguntó dónde estás. Tu respuesta está lista.
paste-request-refused = Preguntó dónde estás. No hay nada que enviar.
paste-answer-read = Aquí está su respuesta.
paste-pairing-read = Se leyó el mensaje.
paste-spent = Ese mensaje ya se leyó, o es demasiado antiguo.
pass-on-send-by-another-app = Enviar con otra app
pass-on-copy = Copiar
newcomer-link-label = El enlace que te envió
newcomer-scan = Escanear su código
newcomer-link-placeholder = Pégalo aquí o escanea su código con la app de la cámara
newcomer-known-contact = Este teléfono será el de { $name }.
newcomer-their-name = Su nombre
newcomer-note = El nombre y los grupos son solo para ti. Antes de que reciba nada, ves lo que podría ver y comparas un código con esa persona.
newcomer-make-invitation = Crear una invitación
paste-intro = Sin intermediario, las solicitudes y las respuestas viajan como texto cifrado por cualquier app de mensajes. A una solicitud responden tus reglas, como siempre.
paste-message-label = El mensaje
paste-read-it = Leerlo

group-fit =
    { $count ->
        [one] Coincide con el { $percent } % de tu única respuesta
       *[other] Coincide con el { $percent } % de tus { $count } respuestas
    }
group-waits = Empieza cuando hayas marcado { $kinds } en «Lugares».
group-choose-one = Elige una de las opciones.
group-start-title = ¿Qué se puede mostrar a { $who }?
group-choose-ready-made-rules = Elegir reglas ya hechas
group-members = Quién está en él
group-remove-text = Sus personas se conservan. Las reglas que son solo para el grupo se quitan.
group-remove-done = Se quitó el grupo.
group-start-intro-everyone = Esto vale para toda persona con la que te vincules, esté o no en un grupo. Lo más seguro es no compartir nada.
group-start-intro = Elige un punto de partida. Tus respuestas lo irán afinando, y puedes cambiarlo cuando quieras.
group-use-these-rules = Usar estas reglas
group-start-no-rules = No se crea ninguna regla para estas personas.
group-add-group = Añadir el grupo
group-what-they-can-see = Lo que puede ver el grupo
group-remove-this-group = Quitar este grupo
