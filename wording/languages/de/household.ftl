## Notifications. $place is the contact’s own name for a place.

notice-arrived = { $name } ist angekommen: { $place }
notice-left = { $name } ist gegangen: { $place }
notice-open-map = Öffne die App, um die Karte zu sehen.
notice-since = Seit { $time }. Öffne die App, um die Karte zu sehen.
notice-trip-began = { $name } ist unterwegs, und du kannst folgen
notice-trip-reached-goal = { $name } ist angekommen
notice-trip-ended = { $name } hat die Freigabe des Weges beendet
notice-call = { $name } ruft um Hilfe
notice-call-text = Es wurde kein Notruf abgesetzt.
notice-call-ended = { $name } hat den Hilferuf beendet
notice-past-call = { $name } hat um Hilfe gerufen
notice-past-call-text = Der Hilferuf begann { $ago }, und niemand hat Entwarnung gegeben. Versuche, die Person zu erreichen.
notice-proposal = { $name } möchte wissen, wann du ankommst
notice-introduction = { $name } möchte dir jemanden vorstellen
notice-own-trip = Dein Weg ist für { $names } freigegeben
notice-own-trip-text = Dein Standort wird gesendet, während du dich bewegst.
notice-own-call = Dein Hilferuf geht an { $names }
notice-not-reached = Dein Hilferuf hat { $names } nicht erreicht
notice-unheard = Niemand hat auf deinen Hilferuf geantwortet
notice-other-ways-text = Schicke eine SMS oder ruf jemanden an. Es wurde kein Notruf abgesetzt.
notice-put-away = Ausblenden
notice-stop-trip = Beenden
notice-call-off = Hilferuf beenden
notice-acknowledge = Gesehen

## People, and a contact’s page.

people-map-label = Wo alle waren
people-ask-everyone = Alle fragen
people-asked = Gefragt, noch keine Antwort
person-arrived = Angekommen: { $place }
person-left = Gegangen: { $place }
person-battery = Akku { $percent } %
person-on-the-way = Unterwegs
person-trip-until = Du kannst bis { $time } folgen.
person-trip-silent = Seit { $time } kam nichts mehr. Vielleicht ist der Weg zu Ende, oder das Handy hat kein Netz.
today-trip-silent = Nichts Neues vom Weg von { $name }
person-phone-number = Telefonnummer (optional)
person-phone-number-note = Für eine SMS oder einen Anruf, wenn ein Hilferuf nicht durchkommt. Sie wird an niemanden gesendet.
person-tell-battery = Akkustand mitteilen
person-tell-battery-detail = Mit dem genauen Standort, damit ein leerer Akku niemanden beunruhigt.
person-new-phone = Die Person hat ein neues Handy
pairing-replace-question = Ist das das neue Handy von { $name }?
pairing-replace-warning = Das alte Handy bekommt ab jetzt nichts mehr, auch keinen laufenden Weg oder Hilferuf. Nutzt es einen Vermittler, wird es darüber benachrichtigt. Deine Regeln für die Person bleiben und gelten, sobald ihr einen Code verglichen habt.
pairing-replace-hint = Wenn es jemand anderes ist, brich ab und wähle einen anderen Namen.
pairing-replace = Neues Handy nutzen
person-joined-advice = Wenn nichts kommt, bitte die Person, die App zu öffnen. Hilft das nicht, wurde der Link schon benutzt oder zurückgezogen, und du brauchst einen neuen.
person-use-another-invitation = Andere Einladung nutzen
invitation-message = Lass uns unsere Handys in Thereabouts koppeln. Falls du die App nicht hast, installiere sie zuerst. Kopiere dann diese ganze Nachricht, öffne die App und tippe auf „Ich habe eine Einladung“.

## The one question at the end of pairing.

choice-title = Was darf { $name } sehen?
choice-intro = Die Person bekommt es jetzt und bei jeder Anfrage. Du kannst es jederzeit ändern.
choice-exact = Wo ich bin
choice-exact-detail = Dein genauer Standort, jederzeit.
choice-area = Meine Gegend
choice-area-detail = Ein Quadrat, etwa { $area } breit.
choice-city = Meine Stadt
choice-city-detail = Ein Quadrat, etwa { $city } breit.
choice-work = Nur bei der Arbeit
choice-work-detail = Dein genauer Standort, an Orten, die du als Arbeit markiert hast.
choice-nothing = Noch nichts
choice-nothing-detail = Du kannst die Person trotzdem fragen.
choice-joins-group = { $detail } Kommt in die Gruppe { $group }.
choice-group-acquaintances = Bekannte
choice-more = Mehr Möglichkeiten
choice-join-group = In eine deiner Gruppen aufnehmen
choice-ready-made = Neue Gruppe mit fertigen Regeln
today-no-rule = Keine Regel gibt dich für die Person frei. Tippe, um zu wählen.

## Arrivals, and their lines of the log.

arrivals-label = Wenn ich hier ankomme oder gehe
arrivals-note = Die Person bekommt den Namen des Ortes und die Uhrzeit, und nur, solange deine Regeln dort den genauen Standort freigeben.
arrivals-no-places = Benenne Zuhause, Arbeit oder Schule, damit Ankünfte mitgeteilt werden
arrivals-not-visible = Deine Regeln geben { $name } gerade keinen genauen Standort für { $places }, dort würde also nichts mitgeteilt.
arrivals-propose-heading = Erfahren, wann { $name } ankommt
arrivals-propose = Um Mitteilung bitten
arrivals-proposal = { $name } möchte wissen, wann du hier ankommst: „{ $place }“
arrivals-dismiss = Nein, danke
log-arrival = { $name } wurde deine Ankunft mitgeteilt
log-departure = { $name } wurde mitgeteilt, dass du gegangen bist
log-trip =
    { $count ->
        [one] { $name } bekam { $count } Standort von deinem Weg
       *[other] { $name } bekam { $count } Standorte von deinem Weg
    }
log-help = Dein Hilferuf ging an { $name }
log-help-unsent = Dein Hilferuf an { $name } wurde nicht gesendet

## A live trip. $length is such as “30 min”.

trip-length = Wie lange
trip-until-place = Bis ich ankomme: { $place }
trip-for = Für { $length }
trip-note = Sie sehen, wie du dich bewegst, und den bisherigen Weg. Ein Weg zu einem Ort endet spätestens nach: { $length }. Während einer Pause oder nahe einem vor ihnen verborgenen Ort wird nichts gesendet.
trip-start = Starten
trip-running-until = Bis { $time }
trip-paused = Während der Pause wird nichts gesendet
trip-paused-title = Die Freigabe deines Weges für { $names } ist pausiert

## A call for help.

help = Um Hilfe rufen
help-not-set-up = Wähle vorab, wen du rufen willst
help-note = Das ist kein Notruf, und es braucht Netz auf deinem und dem anderen Handy. Bei Gefahr wähle die Notrufnummer.
help-call = Hilferuf an { $names }
help-call-note = Du hast { $count } Sekunden zum Abbrechen. Ohne Netz wartet der Hilferuf bis zu 12 Stunden. Sobald er gesendet ist, klingeln ihre Handys, und er wird eine Stunde lang wiederholt.
help-location = Dein genauer Standort wird mitgesendet, egal was deine Regeln sagen. Zuletzt bekannt: { $ago }.
help-who = Wen rufen
help-add-number = Telefonnummer von { $name } eintragen
help-countdown =
    { $count ->
        [one] Hilferuf in { $count } Sekunde
       *[other] Hilferuf in { $count } Sekunden
    }
help-calling = Du rufst um Hilfe
help-calling-until = Er wird wiederholt, bis du ihn beendest, längstens bis { $time }.
help-call-again = Noch einmal um Hilfe rufen
help-call-again-note = Ihre Handys klingeln wieder, und die Stunde beginnt von vorn.
help-unheard-detail = Er begann { $ago } und ist zu Ende. Vielleicht ist er nicht angekommen.
today-calling-detail = Dein genauer Standort geht an { $names }, egal was deine Regeln sagen.
today-calling-unreached = Er hat noch niemanden erreicht.
help-not-sent = Noch nicht gesendet
help-sent = Gesendet, noch nicht gesehen
help-seen = Hat ihn gesehen
help-no-location = Es gibt noch keinen Standort zum Senden. Findet dein Handy einen, wird er mitgesendet, egal was deine Regeln sagen.
help-heard-since = Er begann { $ago }. Es wurde kein Notruf abgesetzt.
help-acknowledged = Du hast gesagt, dass du ihn gesehen hast.
help-acknowledge-again = Noch einmal sagen
help-acknowledging = { $name } wird erfahren, dass du ihn gesehen hast.
help-last-heard = Zuletzt gehört: { $ago }.
help-called-off-detail = Er begann { $ago }.
people-past-call = Rief um Hilfe

## Why a call for help does not reach someone, and what to do.

help-not-paired = { $name } ist nicht gekoppelt, ein Hilferuf kommt also nicht an. Koppelt euch auf der Seite der Person, oder schreib eine SMS oder ruf an.
help-new-relay = { $name } hat einen neuen Vermittler. Ein Hilferuf wartet, bis du ihm auf der Seite der Person zustimmst.
help-by-hand = Dich und { $name } verbindet kein Vermittler. Gib den Hilferuf auf der Seite der Person weiter, oder schreib eine SMS oder ruf an.

## Getting help by the phone’s own text messages and dialler.

help-other-ways = Stattdessen SMS oder Anruf
help-write-text = SMS schreiben
help-text-note = Die SMS enthält schon deinen Standort (zuletzt bekannt: { $ago }). Du sendest sie selbst.
help-text-note-no-location = Es gibt keinen Standort für die SMS, schreib also dazu, wo du bist.
help-ring = { $name } anrufen
help-dial-elsewhere = Für den Notruf oder eine andere Nummer öffne die Telefon-App.
help-dial = Nummer wählen
help-copy-note = Ein Computer kann keine SMS senden und nicht anrufen. Kopiere das in einen Messenger, oder nimm ein Handy.
help-text = Ich brauche Hilfe.
help-text-location = Mein letzter bekannter Standort, { $ago } ({ $time }):
help-text-accuracy = Er kann um { $distance } abweichen.

## Introductions.

introduce = Zwei Personen vorstellen
introduce-detail = Sie koppeln sich, ohne einen Code zu scannen
introduce-first = Diese Person
introduce-second = Dieser Person vorstellen
introduce-note = Beide erfahren, wie du die andere Person nennst. Die zweite wird gefragt, sobald die erste angenommen hat, und beide wählen, was die andere sehen darf.
introduce-send = Vorstellen
introduce-done = { $name } wird zuerst gefragt.
introduction = Eine Vorstellung
introduction-title = { $introducer } möchte, dass du dich mit { $name } koppelst
introduction-note = Die Person sieht nichts, bis du gewählt hast, was sie sehen darf.
introduction-waiting = Warten, bis { $name } annimmt
introduction-waiting-text = Das Handy von { $introducer } gibt es weiter. Es gilt 12 Stunden.
introduction-vouches = { $introducer } bürgt dafür, dass das { $name } ist
introduction-vouches-detail = Um sicherzugehen, vergleicht diesen Code, wenn ihr euch trefft: { $code }
introduction-trust = Darauf vertrauen

## Today: what a contact is sent without asking.

today-told-arrivals = Ankünfte, soweit deine Regeln es erlauben: { $places }
today-kept-updated = Wird auf dem Laufenden gehalten

## What a change of a place ends.

arrivals-ended = { $name } erfährt keine Ankünfte mehr: { $place }.
trip-ended = Die Freigabe deines Weges für { $name } endet.
