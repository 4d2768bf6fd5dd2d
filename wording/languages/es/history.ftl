erased-stays =
    { $count ->
        [one] { $count } estancia
       *[other] { $count } estancias
    }
erased-parts-of-stays =
    { $count ->
        [one] { $count } estancia, en parte
       *[other] { $count } estancias, en parte
    }
erased-fixes =
    { $count ->
        [one] { $count } ubicación
       *[other] { $count } ubicaciones
    }
erased-answers =
    { $count ->
        [one] { $count } respuesta tuya
       *[other] { $count } respuestas tuyas
    }
erased-logged-positions =
    { $count ->
        [one] { $count } posición de la lista de solicitudes
       *[other] { $count } posiciones de la lista de solicitudes
    }
erased-log-lines =
    { $count ->
        [one] { $count } línea de la lista de solicitudes
       *[other] { $count } líneas de la lista de solicitudes
    }
erased-places = El nombre y el círculo de { $names }
erased-contacts = Tu contacto con { $names }
erased-rule = La regla { $rule }
erased-others =
    { $count ->
        [one] { $count } registro pequeño
       *[other] { $count } registros pequeños
    }

erased-nothing = No hay historial que borrar.
erasure-unfinished-title = Aún no se ha borrado todo
erasure-unfinished = El borrado ha empezado y no se ha podido terminar, seguramente porque no queda espacio. El resto se borrará cuando lo haya, y no entrará en ninguna exportación ni copia de seguridad.
kept-log = El registro conserva quién preguntó y cuándo.
kept-conventions = Se conservan tu idioma y tus unidades, y también las fechas de tus copias de seguridad, exportaciones y restauraciones.
kept-place = El nombre y el círculo de { $name } se conservan, porque una regla los necesita para ocultar ese lugar.
kept-stays = Tus estancias en { $names } se conservan.
kept-scraps = Pueden quedar restos en el archivo hasta que haya espacio para reconstruirlo.

skipped-no-position = sin posición
skipped-unreadable-position = posición ilegible
skipped-position-out-of-range = posición no válida
skipped-no-time = sin fecha ni hora
skipped-no-time-of-day = con fecha pero sin hora
skipped-unreadable-time = fecha u hora ilegible
skipped-too-old = con fecha anterior a 1990
skipped-in-the-future = con fecha futura
skipped-empty-visit = una visita que no termina después de empezar
skipped-past-retention = de antes del periodo de historial que conservas
skipped-unreadable-file = un archivo ilegible dentro del comprimido
skipped-broken-line = una línea dañada
skipped-marked-invalid = con marca de no válido en el archivo
skipped-saved-place = un lugar guardado o una ruta planificada
skipped-virtual-ride = un recorrido virtual
skipped-other-device = de otra persona o de otro dispositivo
skipped-with-count = { $reason } ({ $count })
left-out-record = Se omitió: { $reason }.
left-out-rest = Incompleto o dañado. Se leyó lo anterior.
left-out-wrong-checksum = Se leyó, pero su suma de comprobación no coincide y puede contener errores.
left-out-damaged = No se leyó porque está dañado.
left-out-too-large = No se leyó porque está dentro de demasiados archivos comprimidos o es demasiado grande, entero o en parte.
left-out-unknown-format = No se leyó porque su formato es desconocido o está cifrado.
left-out-ambiguous-dates = No se leyó porque en sus fechas podría ir primero el día o el mes.
left-out-other-device = Se omitió «{ $name }», que no elegiste o que no estaba donde estabas tú.
left-out-more =
    { $count ->
        [one] Hay { $count } aviso más que no se muestra.
       *[other] Hay { $count } avisos más que no se muestran.
    }
