answer-stretches = { $precision } { $times }
answer-times = de { $from } a { $to }
answer-for-some = { $precision }, solo para { $who }
answer-for-contact = { $name }: { $answer }

follow-up-title = ¿Cuándo vale esto?
follow-up-text = Tu respuesta para { $who } no coincide con tus reglas.
follow-up-always-here = Siempre en este lugar
follow-up-changed-mind = Esto ha cambiado para { $who }
follow-up-just-once = Solo esta vez
follow-up-changed = Esto ha cambiado
follow-up-label = Cuándo vale para { $who }
follow-up-pass = No lo sé
follow-up-note = Tus reglas no cambian hasta que aceptes una sugerencia.

agreement =
    { $count ->
        [one] Tus reglas coincidieron con { $agreed } de { $count } respuesta
       *[other] Tus reglas coincidieron con { $agreed } de { $count } respuestas
    }
agreement-lately =
    { $count ->
        [one] En los últimos siete días, tus reglas coincidieron con { $agreed } de { $count } respuesta
       *[other] En los últimos siete días, tus reglas coincidieron con { $agreed } de { $count } respuestas
    }
agreement-days = Del { $first } al { $last }
agreement-share = { $percent } %
answers-title = Tus respuestas
answers-weeks = Semana a semana
answers-note = Cada respuesta se compara con las reglas que tenías al darla. Una estancia cuenta una vez, y solo si acertaron con todos. Se te pregunta sobre todo donde pueden fallar.
answers-latest = Tus últimas respuestas
answers-empty = Aún no has respondido nada.
answers-with-note = { $answer } ({ $note })
