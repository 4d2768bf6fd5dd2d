settings-caution =
    { $caution ->
        [1] Locker
        [2] Vorsichtig
        [4] Sehr vorsichtig
        [8] Streng
       *[other] { $caution }
    }
settings-retention =
    { $count ->
        [0] Für immer
        [one] { $count } Tag
       *[other] { $count } Tage
    }
settings-map-files =
    { $count ->
        [one] { $count } Datei
       *[other] { $count } Dateien
    }
settings-keep-only =
    { $count ->
        [one] Nur { $count } Tag aufbewahren?
       *[other] Nur { $count } Tage aufbewahren?
    }
settings-history = Verlauf
settings-version = Thereabouts { $version }.
settings-24-hours = 24 Stunden
settings-12-hours = 12 Stunden
settings-kilometres = Kilometer
settings-miles = Meilen
settings-language = Sprache
settings-clock = Uhrzeit
settings-distances = Entfernungen
settings-first-weekday = Die Woche beginnt am
settings-automatic = Automatisch
settings-caution-label = Vorschläge sind
settings-questions-a-day = Fragen pro Tag
settings-question-hour = Frag mich um
settings-log-my-location = Meinen Standort aufzeichnen
settings-logging-detail = Ist das aus, wird nichts aufgezeichnet, und niemand bekommt eine Antwort.
settings-keep-history = Verlauf aufbewahren
settings-lock-app = App sperren
settings-lock-detail = Nach dem Sperrcode des Handys fragen.
settings-location-is-allowed = Standortzugriff ist erlaubt
settings-no-backup = Noch keine
settings-last-backup = Die letzte war { $ago }
settings-learning = Lernen
settings-your-data = Deine Daten
settings-retention-warning = Was an Verlauf, Antworten und Anfragen älter ist, wird gelöscht, jetzt und künftig. Deine Regeln bleiben.
settings-retention-confirm = Den Rest löschen
settings-erase-warning = Auch deine Karten und Einstellungen werden gelöscht, und die Aufzeichnung wird ausgeschaltet. Niemand kann dich mehr fragen.
settings-erase-question = Alles löschen?
settings-erase-confirm = Alles löschen
settings-caution-note = Je vorsichtiger sie sind, desto schwerer wiegt eine falsche Freigabe gegenüber einer falschen Ablehnung.
settings-erase = Alles löschen

relay-choose-one = Wähle eine der drei Möglichkeiten.
relay-messages-go-by-hand = Nachrichten gibst du von Hand weiter
relay-no-relay = Kein Vermittler
relay-is-chosen = Der Vermittler ist gewählt
relay-is-working = Der Vermittler funktioniert
relay-intro = Ein Vermittler ist ein Server, der verschlüsselte Nachrichten zwischen Handys weiterreicht. Er sieht, wann und von welcher Internetadresse sie gesendet werden, aber nie einen Namen oder einen Standort.
relay-public-detail = Ein öffentlicher Vermittler, den andere betreiben. Er erlaubt nur eine bestimmte Zahl von Nachrichten pro Tag, die sich alle im selben WLAN teilen.
relay-terms-note = Ein Vermittler kann ausfallen und darf deshalb im Notfall nicht dein einziger Weg zu Hilfe sein. Hier stehen die Bedingungen von { $relay }:
relay-terms-open = Bedingungen lesen
relay-terms-share = In anderer App öffnen
relay-another-relay = Ein anderer Vermittler
relay-own-detail = Dein eigener ntfy-Server oder einer, dem du vertraust.
relay-address = Adresse
relay-token-label = Zugangstoken, falls nötig
relay-token-unchanged = Unverändert
relay-none-detail = Du gibst jede verschlüsselte Nachricht mit einem beliebigen Messenger weiter.

import-locations =
    { $count ->
        [one] { $count } Standort
       *[other] { $count } Standorte
    }
import-visits =
    { $count ->
        [one] { $count } Besuch
       *[other] { $count } Besuche
    }
import-added = Hinzugefügt: { $what }.
import-nothing-new = Es wurde nichts Neues hinzugefügt.
import-already-here =
    { $count ->
        [one] Schon vorhanden: { $count } Eintrag.
       *[other] Schon vorhanden: { $count } Einträge.
    }
import-skipped =
    { $count ->
        [one] { $count } Eintrag übersprungen: { $reason }.
       *[other] { $count } Einträge übersprungen: { $reason }.
    }
import-under-way = Wird importiert
import-done = Importiert
maps-adding = Karte wird hinzugefügt
maps-added = Karte hinzugefügt
maps-added-text = Sie wird überall gezeichnet, wo sie Straßen enthält.
maps-size-and-credit = { $megabytes } MB · { $credit }
export-is-ready = Deine Datei ist fertig
export-format = Format
export-period = Zeitraum
export-holds-stays =
    { $count ->
        [one] Sie enthält { $count } Aufenthalt und ist nicht verschlüsselt.
       *[other] Sie enthält { $count } Aufenthalte und ist nicht verschlüsselt.
    }
export-holds =
    { $count ->
        [one] Sie enthält { $count } Standort und ist nicht verschlüsselt.
       *[other] Sie enthält { $count } Standorte und ist nicht verschlüsselt.
    }
import-take-back = Zurücknehmen
import-intro = Beginne mit dem Verlauf, den du schon hast. Er wird hier gelesen und geht nirgendwo anders hin.
data-choose-file = Datei wählen
import-formats = Google Zeitachse und Takeout, Archive von Strava und Garmin, GPX, KML, TCX, FIT, NMEA, CSV und die Exporte anderer Tracker, auch gepackt.
import-whose = Was davon gehört zu dir?
import-whose-text = Die Datei enthält mehr als einen Verlauf. Was du nicht wählst, wird ausgelassen.
import-choose-one = Wähle mindestens eines.
import-these = Diese importieren
data-imported-so-far = Bisher importiert
import-take-back-question = Diesen Import zurücknehmen?
import-take-back-text = Deine Antworten bleiben, ebenso alles, was auch ein anderer Import enthält.
data-add-map-file = Kartendatei hinzufügen
maps-formats = Eine PMTiles- oder MBTiles-Datei deiner Stadt im Stil von Protomaps oder OpenMapTiles. Sie hilft auch beim Benennen deiner Orte.
data-your-maps = Deine Karten
maps-remove-done = Die Karte wurde entfernt.
export-week = Eine Woche
export-month = Ein Monat
export-all = Alles
export-under-way = Wird exportiert
export-intro = Deine Standorte und Aufenthalte als Datei, die andere Apps lesen können. Wer die Datei bekommt, kann sie auch lesen.
export-make-file = Datei erstellen

backup-passphrases-differ = Die beiden Passwörter sind verschieden.
backup-save-it = Speichere sie woanders. Bis dahin gibt es keine Sicherung.
backup-is-ready = Deine Sicherung ist fertig
restore-done = Wiederhergestellt
restore-is-paused = Die Freigabe ist pausiert, bis du deine Personen und Regeln geprüft hast. Jeder Kontakt muss diesem Handy zustimmen und dazu einen Code mit dir vergleichen.
restore-left-out = Kartendateien und die Einstellungen des Handys selbst, etwa seine Berechtigungen, waren nicht in der Sicherung.
backup-under-way = Wird gesichert
restore-choose-file = Sicherung wählen
restore-replace-question = Alles hier ersetzen?
restore-replace-confirm = Ersetzen
restore-under-way = Wird wiederhergestellt
move-back-up = Hier eine Sicherung erstellen
move-back-up-detail = Sie enthält deinen Verlauf, deine Regeln und deine Kontakte.
move-restore = Auf dem neuen Handy wiederherstellen
move-restore-detail = Wähle dort auf der ersten Seite „Sicherung wiederherstellen“.
move-erase = Die App-Daten auf diesem Handy löschen
move-erase-detail = Tu das zuletzt. Dieses Handy funktioniert mit jedem Kontakt weiter, bis die Person zugestimmt hat.
move-resume = Mit jedem Kontakt einen Code vergleichen
move-resume-detail = Ein Anruf genügt, und es gibt nichts zu scannen. Setze dann die Freigabe auf dem neuen Handy fort.
backup-intro = Dein Verlauf, deine Regeln und deine Kontakte in einer verschlüsselten Datei. Niemand kann sie ohne das Passwort öffnen, und niemand kann es dir wiederbeschaffen. Ein daraus wiederhergestelltes Handy kann eine Person erst fragen, wenn sie zugestimmt hat.
backup-passphrase = Passwort
backup-passphrase-again = Passwort wiederholen
backup-passphrase-hint = Mindestens 12 Zeichen. Vier zufällige Wörter eignen sich gut.
backup-make-backup = Sicherung erstellen
restore-intro = Das bringt deinen Verlauf, deine Regeln und deine Kontakte zurück. Die Freigabe ist zunächst pausiert, und jeder Kontakt wird gebeten, diesem Handy zuzustimmen.
restore-note = Eine Sicherung enthält keine Kartendateien und keine Einstellungen des Handys selbst, etwa seine Berechtigungen.
restore-passphrase-label = Das Passwort für { $name }
restore-confirm = Wiederherstellen
restore-choose-another-file = Andere Datei wählen

## The limit on answers.

settings-answers = Antworten
settings-answers-an-hour = Pro Person und Stunde
settings-answers-a-day = Pro Person und Tag

about = Über Thereabouts
licences = Lizenzen
diagnostics = Diagnose
diagnostics-detail = Zum Kopieren in einen Fehlerbericht
diagnostics-intro = Hier steht, wie die App gelaufen ist. Der Bericht enthält keinen Standort, Namen oder Schlüssel und geht nur dorthin, wo du ihn einfügst.
diagnostics-copy = Bericht kopieren
privacy = Datenschutz
privacy-intro = Thereabouts hat kein Konto, keine Werbung und keine Nutzungsanalyse. Wer die App entwickelt, erhält nichts von ihr.
privacy-kept-title = Was gespeichert wird
privacy-kept = Die App zeichnet deinen genauen Standort und die WLAN-Netze in deiner Nähe auf, auch wenn sie geschlossen ist, um deine Aufenthalte festzuhalten und deinen Kontakten zu antworten. Dieser Verlauf, deine Kontakte, deine Regeln und deine Antworten auf ihre Fragen bleiben auf deinem Gerät, auf einem Handy verschlüsselt. Die Kamera liest nur den Code einer Einladung, und kein Bild wird gespeichert.
privacy-shared-title = Was deine Kontakte bekommen
privacy-shared = Ein Kontakt bekommt deinen Standort nur, soweit deine Regeln es erlauben, oder wenn du ihn sendest oder um Hilfe rufst. Wenn du es wählst, erfährt er auch die Namen von Orten, an denen du ankommst, und deinen Akkustand. Jede Nachricht ist allein für diesen Kontakt verschlüsselt, der behalten kann, was er bekommen hat.
privacy-relay-title = Was ein Vermittler sieht
privacy-relay = Nachrichten laufen über Vermittler, denen du zugestimmt hast und die andere zu ihren eigenen Bedingungen betreiben. Ein Vermittler sieht deine Netzwerkadresse und wann Nachrichten kommen und gehen. Lesen kann er sie nicht.
privacy-maps-title = Was ein Kartenserver sieht
privacy-maps = Wenn du die Straßen einer Region lädst, erfährt der Server deine Netzwerkadresse und diese Region. Sonst wird er nie aufgerufen.
privacy-erasing-title = Löschen
privacy-erasing = Deine Daten bleiben, bis du sie löschst. Du kannst einen Tag oder einen Ort vergessen, die Aufbewahrung begrenzen, den Verlauf exportieren oder in den Einstellungen alles löschen. Exporte und Sicherungen landen nur dort, wo du sie speicherst.
