form-field-is-missing = Wähle hier etwas aus oder trage etwas ein.
precision-label =
    { $precision ->
        [exact] Genau
        [area] Gegend
        [city] Stadt
       *[none] Nichts
    }
time-from = Von
time-to = Bis
count-of-suggestions =
    { $count ->
        [one] { $count } Vorschlag
       *[other] { $count } Vorschläge
    }
this-machine =
    { $is_phone ->
        [yes] Dieses Handy
       *[no] Dieser Computer
    }
rules-changed = Deine Regeln wurden geändert.
name-this-place = Diesen Ort benennen
saved = Gespeichert.
remove = Entfernen
forget-it = Vergessen
sharing-is-paused = Die Freigabe ist pausiert
new-relay-title = { $name } hat einen neuen Vermittler
import-your-history = Deinen Verlauf importieren
how-much = Wie viel
share-for-a-while = Auf Zeit
restore-backup = Sicherung wiederherstellen
backup = Sicherung
move-to-new-phone = Auf ein neues Handy umziehen
import-history = Verlauf importieren
take-it-back = Zurücknehmen
maps = Karten
remove-question = { $name } entfernen?
export-history = Verlauf exportieren
relay = Vermittler
save = Speichern
new-group = Neue Gruppe
groups = Gruppen
name-and-groups = Name und Gruppen
earlier = Früher
permissions = Berechtigungen
from-your-answers = Aus deinen Antworten
undo = Rückgängig
not-paired = Nicht gekoppelt
invitation-ran-out = Die Einladung ist abgelaufen
waiting-for-their-phone = Warten auf das andere Handy
paste-message = Nachricht einfügen
settings = Einstellungen
invite-someone = Jemanden einladen
accept = Annehmen
controls-just-this-once = Nur dieses Mal
controls-just-this-once-detail = Nicht daraus lernen.
name = Name
continue = Weiter
cancel = Abbrechen
ready-made-rules = Fertige Regeln
have-invitation = Ich habe eine Einladung
invite = Einladen
places = Orte
timeline = Zeitachse
your-places = Deine Orte

tab-today = Heute
tab-people = Personen
tab-review = Rückblick
tab-rules = Regeln
tab-places = Orte
trouble-error-title = Etwas ist schiefgegangen
trouble-not-here = Nicht gefunden
shell-waiting =
    { $count ->
        [one] { $count } wartet
       *[other] { $count } warten
    }
script-unreachable = Die App hat nicht geantwortet. Läuft sie noch?
script-reading = Die Datei wird gelesen …
script-copied = Kopiert.
script-not-copied = Markiere den Text und kopiere ihn von dort.
script-upload-failed = Die Datei ließ sich nicht lesen. Wähle sie noch einmal.
shell-back = Zurück
shell-sections = Bereiche
trouble-go-to-today = Zu „Heute“

sheet-confirm = Bestätigen
sheet-go-ahead = Fortfahren?
sheet-share-more = Mehr freigeben?
sheet-erased-heading = Das wird endgültig gelöscht:
effects-no-gain = Niemand würde mehr sehen als jetzt.

spot-at-place = Am Ort { $name }
spot-from-place =
    { $direction ->
        [n] { $distance } nördlich von { $name }
        [ne] { $distance } nordöstlich von { $name }
        [e] { $distance } östlich von { $name }
        [se] { $distance } südöstlich von { $name }
        [s] { $distance } südlich von { $name }
        [sw] { $distance } südwestlich von { $name }
        [w] { $distance } westlich von { $name }
       *[nw] { $distance } nordwestlich von { $name }
    }
spot-around-town = Im Raum { $town }
spot-unnamed = Ein Ort ohne Namen
spot-near = Nahe { $name }
spot-probably =
    { $kind ->
        [home] Vermutlich dein Zuhause
       *[work] Vermutlich deine Arbeit
    }
spot-network = WLAN „{ $name }“
map-stay-label = Wo du warst
map-trip-label = Dein Weg
map-zoom-in = Vergrößern
map-zoom-out = Verkleinern
map-open-in-map-app = In der Karten-App öffnen

week-description = Die Woche: In { $hours } ihrer 168 Stunden kann etwas freigegeben werden
legend-label = Die Farben der Woche
legend-at-some-places = An manchen Orten

working-erasing = Wird gelöscht
working-erased = Gelöscht
working-saved = Gespeichert
working-no-copy-left = Hier bleibt keine Kopie.
working-expired-title = Die Datei wurde entfernt
working-expired-text = Sie wurde nicht rechtzeitig gespeichert. Erstelle sie noch einmal.
working-failed-title = Das hat nicht geklappt
working-cancelled-title = Abgebrochen
working-cancelled-text = Es wurde nichts geändert.
working-progress = Fortschritt
working-note = Anfragen werden währenddessen weiter beantwortet.
working-save-file = Datei speichern
working-done = Fertig
working-go-back = Zurück

rescue-lost-key = Deine Daten sind mit einem Schlüssel gesperrt, den dieses Handy nicht mehr hat. Das kann nach dem Zurücksetzen passieren oder wenn die Dateien der App von einem anderen Handy kopiert wurden.
rescue-damaged = Die Datei mit deinen Daten ist beschädigt.
rescue-too-new = Deine Daten wurden von einer neueren Version von Thereabouts gespeichert. Aktualisiere die App, um sie zu öffnen.
rescue-unreadable = Deine Daten lassen sich gerade nicht lesen. Prüfe, ob das Handy freien Speicher hat, oder starte es neu.
rescue-title = Deine Daten lassen sich nicht öffnen
rescue-set-aside-text = Die alten Daten bleiben ungeöffnet auf diesem Handy. Danach kannst du eine Sicherung wiederherstellen oder neu anfangen.
rescue-set-aside-question = Die alten Daten beiseitelegen?
rescue-set-aside-confirm = Beiseitelegen
rescue-reassurance = Nichts wurde gelöscht, und nichts wird freigegeben.
rescue-try-again = Erneut versuchen
advanced = Erweitert
