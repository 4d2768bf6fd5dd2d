history-title = Cambios
history-by-owner = { $time }
history-by-suggestion = { $time } · una sugerencia
history-by-undo = { $time } · un cambio deshecho
history-by-restore = { $time } · una restauración
rules-history-of-changes = Cambios anteriores
rules-history-detail = Cualquiera se puede deshacer
rules-draft-title = Empezar de nuevo con tus respuestas
rules-draft-detail = Un juego nuevo de reglas para revisar
rules-draft = Proponer
rules-waiting-detail = No se usa hasta que marques un lugar así en «Lugares».
rules-unmarked-detail = Menciona un tipo de lugar que aún tienes que marcar en «Lugares».
rules-sharing-has-ended = Se dejó de compartir.
rules-others-still-apply = Eso ha terminado, pero otras reglas siguen compartiendo con { $names }.
rules-remove-done = Se quitó la regla.
rules-undo-this-change = ¿Deshacer este cambio?
rules-undone = Se deshizo.
rules-empty-title = No hay reglas, así que no se comparte nada
rules-empty-text = Añade una, o elige abajo reglas ya hechas para un grupo.
rules-add-rule = Añadir una regla
rules-week-by-group = La semana, por grupo
rules-ready-made-label = Reglas ya hechas para { $name }
history-empty = Aún no se ha cambiado nada.
history-forgotten-place = Un lugar que ya se ha olvidado.

rule-form-show = Mostrar
rule-form-to-whom = A
rule-form-any-place-of-kind =
    { $kind ->
        [home] Cualquier casa mía
        [work] Cualquier lugar de trabajo
       *[school] Cualquier escuela
    }
rule-form-days = Días
rule-form-hide-me = Ocultar
rule-form-everyone = Todos los contactos
rule-form-when = Cuándo
rule-form-any-time = A cualquier hora
rule-form-certain-times = A ciertas horas
rule-form-where = Dónde
rule-form-anywhere = En cualquier lugar
rule-form-certain-places = En ciertos lugares
rule-form-only-at = Solo en
rule-form-except-at = Salvo en
rule-form-alter-suggestion = Ajustar la sugerencia
rule-form-change-this-rule = Cambiar esta regla
rule-form-new-rule = Nueva regla
rule-form-empty-window = Las dos horas son iguales. Para un día entero, elige de medianoche a medianoche.
rule-form-needs-people = Elige para quién es la regla.
rule-form-needs-day = Elige al menos un día.
rule-form-needs-place = Elige al menos un lugar.
rule-form-saved = Se guardó la regla.
rule-form-saved-without-place = Se guardó la regla. Menciona un tipo de lugar que aún tienes que marcar en «Lugares».
rule-form-unmarked-exception = Una de las excepciones es un tipo de lugar que aún tienes que marcar en «Lugares». Hasta entonces, esta regla sigue compartiendo allí.
rule-form-duplicate = Ya tienes esta regla.
rule-form-never-holds = Con estas excepciones no queda ningún lugar donde valga la regla.
rule-form-add-times = Añadir otros horarios
rule-form-overnight = Un horario puede pasar de la medianoche: el viernes de { $from } a { $to } termina el sábado.
rule-form-add-exceptions = Salvo en…
rule-form-note = Una zona mide cerca de { $area } de ancho, y una ciudad unos { $city }. Una regla que te oculta siempre tiene prioridad.
rule-form-remove = Quitar esta regla
