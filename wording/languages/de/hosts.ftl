host-unlock-prompt = Thereabouts entsperren
host-not-sent = Es wurde nichts gesendet
host-not-done = Das hat nicht geklappt

android-channel-logging = Aufzeichnung ist an
android-channel-contacts = Anfragen und Antworten
android-channel-questions = Fragen und Vorschläge
android-channel-problems = Probleme
android-channel-alarms = Hilferufe
android-channel-ongoing = Dein eigener Weg oder Hilferuf

android-logging-title = Dein Standort wird aufgezeichnet
android-logging-title-location-off = Aufzeichnung wartet: Der Standort des Handys ist aus
android-logging-text-sharing = Kontakte bekommen Antworten nach deinen Regeln.
android-logging-text-paused = Die Freigabe ist pausiert.
android-pause = Freigabe pausieren

android-stopped-text = Öffne die App, um sie wieder zu starten oder zu sehen, was fehlt.
android-not-sent-to = An { $name } wurde nichts gesendet
android-unlock-first = Entsperre zuerst das Handy.

android-tile-paused = Pausiert
android-tile-not-paused = Nicht pausiert

android-no-app = Keine App auf diesem Handy kann das.
android-file-not-read = Die Datei konnte nicht kopiert werden. Prüfe, ob auf dem Handy noch Platz ist.
android-file-not-saved = Die Datei wurde nicht gespeichert. Verlass dich nicht auf sie und versuch es noch einmal.
android-file-saved = Gespeichert.
android-old-webview = Thereabouts braucht ein neueres Android System WebView. Aktualisiere es und öffne die App dann noch einmal.
android-scan-prompt = Richte die Kamera auf den Code auf dem anderen Bildschirm.
android-no-camera = Die Kamera ist nicht erlaubt. Füge die Einladung ein, oder erlaube die Kamera in den Einstellungen des Handys.

ios-unlock-button = Entsperren
ios-keychain-locked = Entsperre das Handy einmal, damit Thereabouts seinen Schlüssel lesen kann.
ios-keychain-failed = Thereabouts konnte seinen Schlüssel nicht lesen. Starte das Handy neu und versuch es dann noch einmal.
ios-asleep-title = Thereabouts wacht nicht mehr auf
ios-asleep-text = Niemand bekommt eine Antwort, bis du die App öffnest. Wegwischen kann sie anhalten.
