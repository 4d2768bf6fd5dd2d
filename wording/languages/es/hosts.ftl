host-unlock-prompt = Desbloquear Thereabouts
host-not-sent = No se envió nada
host-not-done = No ha funcionado

android-channel-logging = Registro activado
android-channel-contacts = Solicitudes y respuestas
android-channel-questions = Preguntas y sugerencias
android-channel-problems = Problemas
android-channel-alarms = Peticiones de ayuda
android-channel-ongoing = Tu propio trayecto o petición de ayuda

android-logging-title = Registrando tu ubicación
android-logging-title-location-off = Registro en espera: la ubicación del teléfono está desactivada
android-logging-text-sharing = Se responde a tus contactos según tus reglas.
android-logging-text-paused = Lo que compartes está en pausa.
android-pause = Pausar lo que compartes

android-stopped-text = Abre la app para reanudarlo o para ver qué le falta.
android-not-sent-to = No se envió nada a { $name }
android-unlock-first = Desbloquea primero el teléfono.

android-tile-paused = En pausa
android-tile-not-paused = Sin pausa

android-no-app = Ninguna app de este teléfono puede hacer eso.
android-file-not-read = No se pudo copiar el archivo. Comprueba que el teléfono tenga espacio libre.
android-file-not-saved = El archivo no se guardó. No cuentes con él y vuelve a intentarlo.
android-file-saved = Guardado.
android-old-webview = Thereabouts necesita una versión más reciente de Android System WebView. Actualízala y vuelve a abrir la app.
android-scan-prompt = Apunta la cámara al código de su pantalla.
android-no-camera = La cámara no está permitida. Pega la invitación, o permite la cámara en los ajustes del teléfono.

ios-unlock-button = Desbloquear
ios-keychain-locked = Desbloquea el teléfono una vez para que Thereabouts pueda leer su clave.
ios-keychain-failed = Thereabouts no pudo leer su clave. Reinicia el teléfono y vuelve a intentarlo.
ios-asleep-title = Thereabouts ha dejado de activarse
ios-asleep-text = Nadie recibe respuesta hasta que abras la app. Cerrarla deslizándola puede detenerla.
