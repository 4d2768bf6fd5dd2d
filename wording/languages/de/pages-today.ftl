today-paused-until = Bis { $time } bekommt niemand eine Antwort.
today-paused-until-resumed = Niemand bekommt eine Antwort, bis du die Freigabe fortsetzt.
today-names-can-see =
    { $count ->
        [one] { $names } kann dich sehen
       *[other] { $names } können dich sehen
    }
today-people-can-see = { $count } Personen können dich sehen
today-questions =
    { $count ->
        [one] { $count } Frage
       *[other] { $count } Fragen
    }
share-hours =
    { $count ->
        [one] { $count } Std.
       *[other] { $count } Std.
    }
share-until = Freigegeben bis { $time }.
share-with = Für
today-waiting-for-you = Wartet auf dich
today-timed-heading = Läuft gerade
today-if-they-asked-now = Wenn sie jetzt fragen würden
today-depends = Je nach Ort
today-depends-headline = Es hängt davon ab, wo du bist
today-nobody-can-see-you = Niemand kann dich sehen
today-no-location = Es gibt noch keinen Standort.
today-seen-at-place = Du warst { $ago } am Ort { $place }.
today-seen = Dein letzter Standort wurde { $ago } erfasst.
today-ended = Beendet
today-under-way = Läuft
today-compare-codes = Codes mit { $name } vergleichen
today-questions-detail = Dazu, wo du warst
today-suggestions-detail = Für deine Regeln
today-backup-due = Zeit für eine Sicherung
today-backup-detail = Ohne sie fängst du von vorn an, wenn du dein Handy verlierst
today-new-relay-detail = Entscheide, ob du ihn nutzt
today-logging-detail = Letzter Standort { $ago }
today-disk-full = Der Speicher ist voll
today-disk-full-detail = Dein Standort wird vielleicht nicht aufgezeichnet, und Kontakte bekommen vielleicht keine Antwort. Schaffe Platz. Ein wenig bleibt für Hilferufe reserviert.
today-message-to-pass-on = Gib eine Nachricht an { $name } weiter
today-logging-is-off = Die Aufzeichnung ist aus
today-logging-off-detail = Niemand bekommt eine Antwort
today-permission-detail = Tippe, um das zu beheben
today-logging-is-working = Die Aufzeichnung läuft
today-no-live-location-here = Hier gibt es keinen Live-Standort
today-waiting-for-location = Warten auf einen Standort
today-logging-has-stopped = Die Aufzeichnung läuft nicht mehr
today-notifications-are-off = Benachrichtigungen sind aus
today-needs-notification = Nichts wird aufgezeichnet, die geschlossene App antwortet niemandem, und du würdest einen Hilferuf verpassen
today-misses-calls = Du würdest einen Hilferuf verpassen
today-calls-are-silenced = Benachrichtigungen über Hilferufe sind aus
today-background-is-limited = Das Laufen im Hintergrund ist eingeschränkt
today-may-be-stopped = Antworten kommen vielleicht spät oder gar nicht. Tippe, um das zu beheben
today-answers-late = In Ruhe antwortet dieses iPhone vielleicht erst nach Stunden
today-answers-late-detail = Tippe, um sofort zu antworten
today-answers-late-battery = Das gilt, solange der Akku schwach oder der Stromsparmodus an ist
share-needs-people = Wähle, für wen die Freigabe gilt.
share-empty = Es gibt noch niemanden, für den du etwas freigeben kannst.
share-note = Dein Standort geht jetzt und auf Anfrage hinaus. Eine Gegend ist etwa { $area } breit, eine Stadt etwa { $city }. Bei einer Freigabe bis zu einem Tag gilt kein Limit für Anfragen. Regeln, die dich verbergen, haben weiter Vorrang.
share-confirm = Freigeben
today-restored-note = Das wurde aus einer Sicherung wiederhergestellt. Prüfe deine Personen und Regeln, bevor du die Freigabe fortsetzt.
today-resume-sharing = Freigabe fortsetzen
today-pause = Pausieren
today-pause-sharing = Freigabe pausieren
today-pause-note = Niemand wird benachrichtigt. Für die anderen sieht es aus wie ein ausgeschaltetes Handy.
today-until-i-resume = Bis ich fortsetze
today-for-1-hour = Für 1 Stunde
today-for-8-hours = Für 8 Stunden

welcome-stays-here =
    { $is_phone ->
        [yes] Alles bleibt auf diesem Handy
       *[no] Alles bleibt auf diesem Computer
    }
welcome-stays-here-detail = Dein Verlauf, deine Regeln und deine Antworten. Es gibt kein Konto.
welcome-rules-answer = Andere fragen, deine Regeln antworten
welcome-rules-answer-detail = Genau, ungefähr oder gar nicht. Nur die Person, die gefragt hat, kann die Antwort lesen.
welcome-learns = Die App lernt, was du willst
welcome-learns-detail = Ein paar Fragen am Tag führen zu kleinen Vorschlägen. Ohne deine Zustimmung ändert sich nichts.
welcome-relay-title = Der Weg der Nachrichten
welcome-finish = Fertig
welcome-intro = Lass andere fragen, wo du bist, und antworte zu deinen Bedingungen.
welcome-get-started = Los geht’s
welcome-invitation-waits = Nach wenigen Schritten geht es mit deiner Einladung weiter.
welcome-without-invitation = Ohne sie beginnen
welcome-location-hint = Das Handy fragt zweimal. Erlaube deinen genauen Standort, und erlaube ihn dann immer.
welcome-not-now = Jetzt nicht

permissions-location-is-not-allowed = Standortzugriff ist nicht erlaubt
permissions-location-is-switched-off = Der Standort ist ausgeschaltet
permissions-location-is-rough = Nur ein ungefährer Standort ist erlaubt
permissions-location-is-while-open = Standortzugriff ist nur bei geöffneter App erlaubt
permissions-switched-off-detail = Der Standort ist für das ganze Handy ausgeschaltet.
permissions-rough-detail = Ein ungefährer Standort kann deine Orte nicht unterscheiden. Erlaube den genauen.
permissions-while-open-detail = Erlaube den Standort immer, damit es auch bei geschlossener App funktioniert.
permissions-location-detail = Thereabouts erfasst deinen Standort, um deine Aufenthalte aufzuzeichnen und deinen Kontakten zu antworten, auch wenn die App geschlossen ist oder nicht benutzt wird. Er bleibt auf diesem Handy, außer du lässt einen Kontakt ihn sehen.
permissions-location = Standort
permissions-notifications = Benachrichtigungen
permissions-notifications-detail = Für Hilferufe und Antworten deiner Kontakte und für die Fragen des Tages.
permissions-running-in-background = Im Hintergrund laufen
permissions-background-detail = Um Akku zu sparen, kann das Handy Thereabouts beenden, wenn die App geschlossen ist. Deine Kontakte bekämen dann keine Antwort.
permissions-allowed = Erlaubt
permissions-background-android-detail = Um Akku zu sparen, kann das Handy Thereabouts beenden, wenn die App geschlossen ist, und deine Kontakte bekämen keine Antwort. Falls sich eine Liste von Apps öffnet, suche dort Thereabouts und hebe die Einschränkung auf.
permissions-notifications-android-detail = Thereabouts arbeitet nie unbemerkt: Die App zeichnet nur auf und antwortet nur, solange ihre Benachrichtigung zu sehen ist. Auch Hilferufe und Antworten kommen als Benachrichtigung.
at-once = Sofort antworten
at-once-otherwise = Ein ruhendes iPhone bemerkt eine Anfrage oder einen Hilferuf manchmal erst nach Stunden.
at-once-cost = Für sofortige Antworten bleibt die App wach. Das braucht mehr Akku, und oben am Bildschirm ist das Standortsymbol zu sehen. Bei schwachem Akku setzt es aus.
at-once-decline = Akku sparen

## What waits to leave, and the limit.

today-unsent = Dein Standort für { $name } wurde noch nicht gesendet
today-unsent-detail = Du wolltest ihn { $ago } senden
today-withdraw = Zurückziehen
today-withdrawn = Er wurde zurückgezogen und nie gesendet.
today-withdrawn-unconfirmed = Es wird nicht mehr versucht, aber ein früherer Versuch kam vielleicht an.
today-withdrawn-too-late = Er war schon gesendet.
today-limit-reached = Hat vorerst so viele Antworten bekommen, wie du erlaubst
at-once-swiping = In beiden Fällen kann Wegwischen im App-Umschalter die App anhalten, bis du sie wieder öffnest.
