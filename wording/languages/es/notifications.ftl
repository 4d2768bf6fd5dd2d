notice-questions =
    { $count ->
        [one] { $count } pregunta sobre dónde estuviste
       *[other] { $count } preguntas sobre dónde estuviste
    }
notice-questions-text = Tus reglas aprenden de tus respuestas.
notice-suggestion = Una sugerencia para tus reglas
notice-suggestion-text = Nada cambia hasta que la aceptes.
notice-refused = { $name } preguntó dónde estás
notice-refused-text = No se compartió nada.
notice-answer = { $name } compartió una ubicación
notice-answer-text = Abre la app para verla.
notice-compare = Termina la vinculación con { $name }
notice-compare-text = Compara el código en los dos teléfonos.
notice-new-relay = { $name } tiene un nuevo intermediario
notice-new-relay-text = No recibe respuesta hasta que decidas si quieres usarlo.
notice-stalled = El registro de ubicación se ha detenido
notice-stalled-text = Nadie recibe respuesta hasta que vuelva a funcionar.

notice-send-once = Enviar una vez
notice-share-for-an-hour = Compartir una hora
