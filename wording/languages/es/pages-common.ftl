form-field-is-missing = Elige o escribe algo aquí.
precision-label =
    { $precision ->
        [exact] Exacta
        [area] Zona
        [city] Ciudad
       *[none] Nada
    }
time-from = Desde
time-to = Hasta
count-of-suggestions =
    { $count ->
        [one] { $count } sugerencia
       *[other] { $count } sugerencias
    }
this-machine =
    { $is_phone ->
        [yes] Este teléfono
       *[no] Este equipo
    }
rules-changed = Se cambiaron tus reglas.
name-this-place = Poner nombre a este lugar
saved = Guardado.
remove = Quitar
forget-it = Olvidar
sharing-is-paused = Compartir está en pausa
new-relay-title = { $name } tiene un nuevo intermediario
import-your-history = Importa tu historial
how-much = Cuánto
share-for-a-while = Un rato
restore-backup = Restaurar una copia de seguridad
backup = Copia de seguridad
move-to-new-phone = Pasar a un teléfono nuevo
import-history = Importar historial
take-it-back = Retirar
maps = Mapas
remove-question = ¿Quitar «{ $name }»?
export-history = Exportar historial
relay = Intermediario
save = Guardar
new-group = Nuevo grupo
groups = Grupos
name-and-groups = Nombre y grupos
earlier = Anteriores
permissions = Permisos
from-your-answers = A partir de tus respuestas
undo = Deshacer
not-paired = Sin vincular
invitation-ran-out = La invitación ha caducado
waiting-for-their-phone = Esperando a su teléfono
paste-message = Pegar un mensaje
settings = Ajustes
invite-someone = Invitar a alguien
accept = Aceptar
controls-just-this-once = Solo esta vez
controls-just-this-once-detail = No aprender de esto.
name = Nombre
continue = Continuar
cancel = Cancelar
ready-made-rules = Reglas ya hechas
have-invitation = Tengo una invitación
invite = Invitar
places = Lugares
timeline = Cronología
your-places = Tus lugares

tab-today = Hoy
tab-people = Personas
tab-review = Repaso
tab-rules = Reglas
tab-places = Lugares
trouble-error-title = Algo salió mal
trouble-not-here = No se encontró
shell-waiting =
    { $count ->
        [one] { $count } pendiente
       *[other] { $count } pendientes
    }
script-unreachable = La app no respondió. ¿Sigue en marcha?
script-reading = Leyendo el archivo…
script-copied = Copiado.
script-not-copied = Selecciona el texto y cópialo desde ahí.
script-upload-failed = No se pudo leer el archivo. Elígelo de nuevo.
shell-back = Atrás
shell-sections = Secciones
trouble-go-to-today = Ir a «Hoy»

sheet-confirm = Confirmar
sheet-go-ahead = ¿Continuar?
sheet-share-more = ¿Compartir más?
sheet-erased-heading = Esto borra para siempre:
effects-no-gain = Nadie vería más que ahora.

spot-at-place = En { $name }
spot-from-place =
    { $direction ->
        [n] A { $distance } al norte de { $name }
        [ne] A { $distance } al noreste de { $name }
        [e] A { $distance } al este de { $name }
        [se] A { $distance } al sureste de { $name }
        [s] A { $distance } al sur de { $name }
        [sw] A { $distance } al suroeste de { $name }
        [w] A { $distance } al oeste de { $name }
       *[nw] A { $distance } al noroeste de { $name }
    }
spot-around-town = Por { $town }
spot-unnamed = Un lugar sin nombre
spot-near = Cerca de { $name }
spot-probably =
    { $kind ->
        [home] Probablemente tu casa
       *[work] Probablemente tu trabajo
    }
spot-network = Wifi «{ $name }»
map-stay-label = Dónde estuviste
map-trip-label = El camino que seguiste
map-zoom-in = Acercar
map-zoom-out = Alejar
map-open-in-map-app = Abrir en la app de mapas

week-description = La semana: se puede compartir algo en { $hours } de sus 168 horas
legend-label = Los colores de la semana
legend-at-some-places = En algunos lugares

working-erasing = Borrando
working-erased = Borrado
working-saved = Guardado
working-no-copy-left = Aquí no queda ninguna copia.
working-expired-title = Se quitó el archivo
working-expired-text = No se guardó a tiempo. Créalo de nuevo.
working-failed-title = No funcionó
working-cancelled-title = Cancelado
working-cancelled-text = No se cambió nada.
working-progress = Progreso
working-note = Mientras tanto se siguen respondiendo las solicitudes.
working-save-file = Guardar el archivo
working-done = Listo
working-go-back = Volver

rescue-lost-key = Tus datos están cifrados con una clave que este teléfono ya no tiene. Puede pasar después de restablecerlo, o si los archivos de la app se copiaron de otro teléfono.
rescue-damaged = El archivo que contiene tus datos está dañado.
rescue-too-new = Tus datos se guardaron con una versión más nueva de Thereabouts. Actualiza la app para abrirlos.
rescue-unreadable = Ahora mismo no se pueden leer tus datos. Comprueba que el teléfono tenga espacio libre, o reinícialo.
rescue-title = Tus datos no se abren
rescue-set-aside-text = Los datos antiguos se quedan en este teléfono, sin abrir. Después puedes restaurar una copia de seguridad o empezar de cero.
rescue-set-aside-question = ¿Apartar los datos antiguos?
rescue-set-aside-confirm = Apartarlos
rescue-reassurance = No se ha borrado nada y no se está compartiendo nada.
rescue-try-again = Reintentar
advanced = Avanzado
