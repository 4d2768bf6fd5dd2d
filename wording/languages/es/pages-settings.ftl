settings-caution =
    { $caution ->
        [1] Flexibles
        [2] Cautelosas
        [4] Muy cautelosas
        [8] Estrictas
       *[other] { $caution }
    }
settings-retention =
    { $count ->
        [0] Para siempre
        [one] { $count } día
       *[other] { $count } días
    }
settings-map-files =
    { $count ->
        [one] { $count } archivo
       *[other] { $count } archivos
    }
settings-keep-only =
    { $count ->
        [one] ¿Conservar solo { $count } día?
       *[other] ¿Conservar solo { $count } días?
    }
settings-history = Historial
settings-version = Thereabouts { $version }.
settings-24-hours = 24 horas
settings-12-hours = 12 horas
settings-kilometres = Kilómetros
settings-miles = Millas
settings-language = Idioma
settings-clock = Reloj
settings-distances = Distancias
settings-first-weekday = La semana empieza el
settings-automatic = Automático
settings-caution-label = Las sugerencias son
settings-questions-a-day = Preguntas al día
settings-question-hour = Hora de las preguntas
settings-log-my-location = Registrar mi ubicación
settings-logging-detail = Si está desactivado, no se registra nada y nadie recibe respuesta.
settings-keep-history = Conservar el historial
settings-lock-app = Bloquear la app
settings-lock-detail = Pedir el código del propio teléfono.
settings-location-is-allowed = La ubicación está permitida
settings-no-backup = Ninguna todavía
settings-last-backup = La última fue { $ago }
settings-learning = Aprendizaje
settings-your-data = Tus datos
settings-retention-warning = El historial, las respuestas y las solicitudes más antiguos se borran, ahora y en adelante. Tus reglas se conservan.
settings-retention-confirm = Borrar el resto
settings-erase-warning = También se borran tus mapas y ajustes, y el registro se desactiva. Ya nadie podrá preguntarte.
settings-erase-question = ¿Borrar todo?
settings-erase-confirm = Borrarlo todo
settings-caution-note = Cuanto más cautelosas son, más pesa compartir por error frente a negarse por error.
settings-erase = Borrar todo

relay-choose-one = Elige una de las tres opciones.
relay-messages-go-by-hand = Los mensajes se pasan a mano
relay-no-relay = Sin intermediario
relay-is-chosen = El intermediario está elegido
relay-is-working = El intermediario funciona
relay-intro = Un intermediario es un servidor que pasa mensajes cifrados entre teléfonos. Ve cuándo se envían y desde qué dirección de internet, pero nunca un nombre ni una ubicación.
relay-public-detail = Un intermediario público, administrado por terceros. Permite un número limitado de mensajes al día, que comparten todos en una misma red wifi.
relay-terms-note = Un intermediario puede fallar, así que no debe ser tu único medio de pedir ayuda en una emergencia. Las condiciones de { $relay } están aquí:
relay-terms-open = Leer las condiciones
relay-terms-share = Abrir en otra app
relay-another-relay = Otro intermediario
relay-own-detail = Tu propio servidor ntfy, o uno de tu confianza.
relay-address = Dirección
relay-token-label = Token de acceso, si lo necesita
relay-token-unchanged = Sin cambios
relay-none-detail = Tú pasas cada mensaje cifrado por cualquier app de mensajes.

import-locations =
    { $count ->
        [one] { $count } ubicación
       *[other] { $count } ubicaciones
    }
import-visits =
    { $count ->
        [one] { $count } visita
       *[other] { $count } visitas
    }
import-added = Se añadió lo siguiente: { $what }.
import-nothing-new = No se añadió nada nuevo.
import-already-here =
    { $count ->
        [one] Ya estaba aquí: { $count } registro.
       *[other] Ya estaban aquí: { $count } registros.
    }
import-skipped =
    { $count ->
        [one] Se omitió { $count } registro: { $reason }.
       *[other] Se omitieron { $count } registros: { $reason }.
    }
import-under-way = Importando
import-done = Importado
maps-adding = Añadiendo el mapa
maps-added = Mapa añadido
maps-added-text = Se dibuja allí donde tiene calles.
maps-size-and-credit = { $megabytes } MB · { $credit }
export-is-ready = Tu archivo está listo
export-format = Formato
export-period = Periodo
export-holds-stays =
    { $count ->
        [one] Contiene { $count } estancia y no está cifrado.
       *[other] Contiene { $count } estancias y no está cifrado.
    }
export-holds =
    { $count ->
        [one] Contiene { $count } ubicación y no está cifrado.
       *[other] Contiene { $count } ubicaciones y no está cifrado.
    }
import-take-back = Retirar
import-intro = Empieza con el historial que ya tienes. Se lee aquí y no va a ningún otro sitio.
data-choose-file = Elegir un archivo
import-formats = Cronología y Takeout de Google, archivos de Strava y Garmin, GPX, KML, TCX, FIT, NMEA, CSV y las exportaciones de otros rastreadores, comprimidos o no.
import-whose = ¿Cuáles son tuyos?
import-whose-text = El archivo contiene más de un historial. Lo que no elijas se omite.
import-choose-one = Elige al menos uno.
import-these = Importar estos
data-imported-so-far = Importado hasta ahora
import-take-back-question = ¿Retirar esta importación?
import-take-back-text = Tus respuestas se conservan, igual que lo que también esté en otra importación.
data-add-map-file = Añadir un archivo de mapa
maps-formats = Un archivo PMTiles o MBTiles de tu ciudad, al estilo de Protomaps u OpenMapTiles. También ayuda a poner nombre a tus lugares.
data-your-maps = Tus mapas
maps-remove-done = Se quitó el mapa.
export-week = Una semana
export-month = Un mes
export-all = Todo
export-under-way = Exportando
export-intro = Tus ubicaciones y estancias, en un archivo que otras apps pueden leer. Cualquiera que consiga el archivo también puede leerlo.
export-make-file = Crear el archivo

backup-passphrases-differ = Las dos contraseñas no coinciden.
backup-save-it = Guárdala en otro sitio. Hasta que lo hagas, no hay copia de seguridad.
backup-is-ready = Tu copia de seguridad está lista
restore-done = Restaurada
restore-is-paused = Compartir está en pausa hasta que revises tus personas y tus reglas. Cada contacto tiene que aceptar este teléfono comparando un código contigo.
restore-left-out = Los archivos de mapa y los ajustes del propio teléfono, como sus permisos, no estaban en la copia de seguridad.
backup-under-way = Creando la copia de seguridad
restore-choose-file = Elegir la copia de seguridad
restore-replace-question = ¿Reemplazar todo lo que hay aquí?
restore-replace-confirm = Reemplazar
restore-under-way = Restaurando
move-back-up = Crea aquí una copia de seguridad
move-back-up-detail = Contiene tu historial, tus reglas y tus contactos.
move-restore = Restáurala en el teléfono nuevo
move-restore-detail = Elige «Restaurar una copia de seguridad» en su primera pantalla.
move-erase = Borra los datos de la app en este teléfono
move-erase-detail = Hazlo al final. Sigue funcionando con cada contacto hasta que acepte.
move-resume = Compara un código con cada contacto
move-resume-detail = Basta una llamada y no hay nada que escanear. Después vuelve a compartir en el teléfono nuevo.
backup-intro = Tu historial, tus reglas y tus contactos en un solo archivo cifrado. Nadie puede abrirlo sin la contraseña, y nadie puede recuperarla por ti. Un teléfono en el que se restaure no puede preguntar a una persona hasta que esta acepte.
backup-passphrase = Contraseña
backup-passphrase-again = Repite la contraseña
backup-passphrase-hint = Al menos 12 caracteres. Cuatro palabras al azar funcionan bien.
backup-make-backup = Crear una copia de seguridad
restore-intro = Recupera tu historial, tus reglas y tus contactos. Compartir empieza en pausa, y se pide a cada contacto que acepte este teléfono.
restore-note = Una copia de seguridad no contiene archivos de mapa ni los ajustes del propio teléfono, como sus permisos.
restore-passphrase-label = La contraseña de { $name }
restore-confirm = Restaurar
restore-choose-another-file = Elegir otro archivo

## The limit on answers.

settings-answers = Respuestas
settings-answers-an-hour = A cada persona por hora
settings-answers-a-day = A cada persona por día

about = Acerca de Thereabouts
licences = Licencias
diagnostics = Diagnóstico
diagnostics-detail = Para copiar en un informe de error
diagnostics-intro = Muestra cómo ha funcionado la app. No contiene ninguna ubicación, nombre ni clave, y solo va adonde tú lo pegues.
diagnostics-copy = Copiar el informe
privacy = Política de privacidad
privacy-intro = Thereabouts no tiene cuentas, publicidad ni analítica. Quienes la hacen no reciben nada de ella.
privacy-kept-title = Qué guarda
privacy-kept = Registra tu ubicación exacta y las redes wifi que te rodean, también con la app cerrada, para anotar tus estancias y responder a tus contactos. Ese historial, tus contactos, tus reglas y tus respuestas a sus preguntas se quedan en tu dispositivo, y en un teléfono están cifrados. La cámara solo se usa para leer el código de una invitación, y no se guarda ninguna imagen.
privacy-shared-title = Qué reciben tus contactos
privacy-shared = Un contacto recibe tu ubicación solo en la medida en que tus reglas lo permiten, o cuando la envías o pides ayuda. Si así lo eliges, recibe también el nombre de los lugares a los que llegas y el nivel de tu batería. Cada mensaje se cifra solo para ese contacto, que puede conservar lo que ha recibido.
privacy-relay-title = Qué ve un intermediario
privacy-relay = Los mensajes pasan por intermediarios que has aceptado y que otros gestionan con sus propias condiciones. Un intermediario ve tu dirección de red y cuándo van y vienen los mensajes. No puede leerlos.
privacy-maps-title = Qué ve un servidor de mapas
privacy-maps = Cuando descargas las calles de una región, el servidor conoce tu dirección de red y esa región. No se le llama en ningún otro momento.
privacy-erasing-title = Borrado
privacy-erasing = Tus datos se conservan hasta que los borres. Puedes olvidar un día o un lugar, limitar cuánto tiempo se guarda el historial, exportarlo o borrarlo todo en Ajustes. Las exportaciones y las copias de seguridad solo van adonde tú las guardes.
