review-place-link = Acerca de { $name }
review-unnamed-place-link = Acerca de este lugar
review-this-stay = Esta estancia
review-searching = Revisando tus estancias…
review-done-title = Eso es todo por hoy
review-done-text = También puedes responder sobre cualquier estancia en «Lugares».
review-settled = Tus reglas se han asentado, así que hoy no hay preguntas.
review-ask-me-more = Pregúntame más
review-no-questions-yet = Aún no hay preguntas
review-empty-text = Empiezan cuando hayas pasado un rato en algún lugar.

question-all-of-it = Todo
question-ends-too-early = Elige un final posterior al inicio.
question-left =
    { $count ->
        [one] Queda { $count }
       *[other] Quedan { $count }
    }
question-trip-title = De camino
question-some-times = A ratos
question-some-people = Según quién
question-scope-label = { $who }: qué parte
question-members-label = { $who }: quiénes
question-prompt-not-there = Dijiste que no estuviste ahí.
question-prompt-answered = Esto es lo que respondiste.
question-prompt = ¿Habrías compartido esto?
question-only-partly = Solo en parte
question-change = Cambiar
question-confirm = Mis reglas aciertan
question-save-my-answer = Guardar mi respuesta
question-not-there = No estuve ahí
question-skip = Omitir
question-skipped = Omitida.
question-taken-back = Se retiró tu respuesta.
question-earlier-stay = También estuviste aquí el { $date }.
question-this-trip = Este trayecto

log-trial =
    { $precision ->
        [exact] Una prueba: { $name } habría recibido tu ubicación exacta
        [area] Una prueba: { $name } habría recibido tu zona aproximada
        [city] Una prueba: { $name } habría recibido tu ciudad
       *[none] Una prueba: { $name } no habría recibido nada
    }
log-asked-again =
    { $count ->
        [one] { $name } preguntó { $count } vez más y no recibió nada
       *[other] { $name } preguntó { $count } veces más y no recibió nada
    }
log-refused = { $name } preguntó y no recibió nada
log-no-update = No se envió ninguna novedad a { $name }
log-never-sent =
    { $precision ->
        [exact] Tu ubicación exacta para { $name } nunca se envió
        [area] Tu zona aproximada para { $name } nunca se envió
       *[city] Tu ciudad para { $name } nunca se envió
    }
log-about-to-go =
    { $precision ->
        [exact] Tu ubicación exacta espera para enviarse a { $name }
        [area] Tu zona aproximada espera para enviarse a { $name }
       *[city] Tu ciudad espera para enviarse a { $name }
    }
log-answered =
    { $precision ->
        [exact] { $name } recibió tu ubicación exacta
        [area] { $name } recibió tu zona aproximada
       *[city] { $name } recibió tu ciudad
    }
log-updated =
    { $precision ->
        [exact] { $name } recibió automáticamente tu ubicación exacta
        [area] { $name } recibió automáticamente tu zona aproximada
       *[city] { $name } recibió automáticamente tu ciudad
    }
log-sent-by-owner =
    { $precision ->
        [exact] Enviaste tu ubicación exacta a { $name }
        [area] Enviaste tu zona aproximada a { $name }
       *[city] Enviaste tu ciudad a { $name }
    }
log-time-and-place = { $time } · en { $place }
log-right = Bien
log-wrong = Mal
log-see-everyone-who-asked = Ver todas las solicitudes y los envíos
log-who-asked = Solicitudes y envíos
log-verdict-label = ¿Qué debería haber recibido { $name }?
log-verdict-is-missing = Elige lo que debería haber recibido.
log-map-label = Lo que recibió
log-request = Solicitud
log-empty = Nadie ha preguntado todavía. Aquí estará cada solicitud, con lo que recibió la persona y por qué.
request-take-my-answer-back = Retirar mi respuesta

suggestions-puts-right =
    { $count ->
        [one] Se basa en { $count } respuesta
       *[other] Se basa en { $count } respuestas
    }
suggestions-goes-against =
    { $count ->
        [one] Iría en contra de { $count } respuesta
       *[other] Iría en contra de { $count } respuestas
    }
suggestions-draft-fit =
    { $count ->
        [one] A partir de { $count } respuesta. En una prueba acertaron el { $percent } %.
       *[other] A partir de { $count } respuestas. En una prueba acertaron el { $percent } %.
    }
suggestions-draft-untried = Has respondido sobre muy pocas estancias para saber si acertarían.
suggestions-draft-goes-against =
    { $count ->
        [one] Irían en contra de { $count } respuesta:
       *[other] Irían en contra de { $count } respuestas, por ejemplo:
    }
suggestions-title = Sugerencias
suggestions-dismissed = No volverá hasta que nuevas respuestas la respalden.
suggestions-draft-question = ¿Usar estas reglas en lugar de las actuales?
suggestions-draft-confirm = Usarlas
suggestions-week-before = { $who }, ahora
suggestions-week-after = { $who }, después
suggestions-alter-it-first = Ajustarla antes
suggestions-dismiss = Descartar
suggestions-searching = Revisando tus respuestas…
suggestions-nothing-to-suggest = Nada que sugerir
suggestions-empty-text = Las sugerencias llegan cuando tus respuestas y tus reglas no coinciden.
suggestions-answer-some-questions = Responder algunas preguntas

## The log: answers that wait, or that no relay has confirmed.

log-unconfirmed =
    { $precision ->
        [exact] Puede que tu ubicación exacta haya llegado a { $name }
        [area] Puede que tu zona aproximada haya llegado a { $name }
       *[city] Puede que tu ciudad haya llegado a { $name }
    }
log-awaits-fix = La respuesta a { $name } espera una ubicación
log-former-contact = Ya no es un contacto
log-former-namesake = Un contacto anterior, numerado para distinguirlo de { $name }
