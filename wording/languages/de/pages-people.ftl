people-message-to-pass-on = Eine Nachricht wartet darauf, dass du sie weitergibst
people-invited = Eingeladen
people-compare-codes = Zum Abschluss Codes vergleichen
people-ask-hint = Tippe, um nach dem Standort zu fragen
people-nobody-yet = Noch niemand
people-paste-detail = Eine, die über einen anderen Messenger kam
people-empty-text = Kopple dein Handy mit dem einer anderen Person. Dann könnt ihr einander fragen, wo ihr seid.

person-up-to = höchstens { $ago }
person-send-question =
    { $precision ->
        [exact] Deinen genauen Standort an { $name } senden?
        [area] Deine ungefähre Gegend an { $name } senden?
       *[city] Deine Stadt an { $name } senden?
    }
person-relay-question = { $relay } nutzen?
person-seen-exactly = Genauer Standort, { $ago }
person-seen-roughly = Irgendwo innerhalb des Umrisses, { $ago }
person-somewhere-around-town = Irgendwo im Raum { $town }
person-on-map = Auf der Karte
person-view-link = So sieht dich { $name }
person-in-no-group = In keiner Gruppe
person-invitation-as-qr-code = Die Einladung als QR-Code
person-invitation-link = Der Einladungslink
person-sealed-message = Die verschlüsselte Nachricht
person-map-label = Wo { $name } war
person-request-queued = Deine Anfrage wurde noch nicht gesendet.
person-request-sent = Du hast { $ago } gefragt. Noch keine Antwort: Das andere Handy ruht vielleicht oder gibt nichts frei.
person-request-expired = Du hast { $ago } gefragt, und es kam keine Antwort.
person-send = Senden
person-send-warning = Das wird einmal gesendet, egal was deine Regeln sagen, und lässt sich nicht zurücknehmen.
person-relay-warning = Wer ihn betreibt, sieht deine Internetadresse und damit ungefähr, wo du bist.
person-relay-agree = Nutzen
person-map-app-warning = Die Karten-App und die Firma dahinter erfahren diese Stelle.
person-map-app-question = In der Karten-App öffnen?
person-open = Öffnen
person-pass-on-title = Gib das an { $name } weiter
person-pass-on-text = Kein Vermittler kann es zustellen, also schicke es mit einem beliebigen Messenger. Nur das Handy dieser Person kann es lesen.
person-pass-on-done = Ich habe es gesendet
person-paste-reply = Antwort einfügen
person-new-relay-warning = Wer { $relay } betreibt, würde deine Internetadresse sehen und damit ungefähr, wo du bist, egal was deine Regeln sagen. { $name } bekommt keine Antwort, bis du entscheidest.
person-relay-decline = Nicht nutzen
person-invitation-title = Lass { $name } das scannen
person-invitation-text = Oder schicke den Link. Er gilt einmal, innerhalb von 12 Stunden.
person-withdraw-invitation = Einladung zurückziehen
person-joined-text = Sobald das Handy von { $name } geantwortet hat, erscheint hier ein Code zum Vergleichen.
person-stop-pairing = Kopplung abbrechen
person-compare-title = Zeigt das andere Handy diesen Code?
person-compare-text = Vergleicht ihn persönlich oder am Telefon. Der gleiche Code bedeutet, dass niemand dazwischen ist.
person-outlook-heading = Was { $name } dann sehen könnte
person-relay-note = Nachrichten an diese Person laufen über den Vermittler { $relay }.
person-code-differs = Er ist anders
person-code-matches = Er ist gleich
person-confirmed-title = { $name } muss noch bestätigen
person-confirmed-text = Der Code ist { $code }.
person-no-location-yet = Noch kein Standort
person-no-location-text = Das andere Handy antwortet nach den Regeln dieser Person.
person-ask-where-they-are = Nach dem Standort fragen
person-relay-reconsider = Den Vermittler der Person doch nutzen
person-unpaired-text = { $name } bekommt nichts, bis eure Handys gekoppelt sind.

contact-would-get =
    { $precision ->
        [exact] Gerade bekäme die Person deinen genauen Standort
        [area] Gerade bekäme die Person deine ungefähre Gegend
        [city] Gerade bekäme die Person deine Stadt
       *[none] Gerade bekäme die Person keine Antwort
    }
contact-map-label = Was die Person bekäme
contact-view-title = Was { $name } sieht
contact-remove-warning = Das beendet eure Kopplung sofort und entfernt die Regeln, die nur für diese Person galten. Sie wird nicht benachrichtigt.
contact-remove-done = { $name } wurde entfernt.
person-view-week-heading = Im Lauf der Woche
person-edit-unpair-their-phone = Handy der Person entkoppeln
person-edit-remove = { $name } entfernen
outlook-empty = Nichts. Keine Regel gibt deinen Standort für sie frei.

pairing-through-relay = Nachrichten an { $name } laufen über den Vermittler { $relay }.
pairing-their-groups = Gruppen der Person
pairing-adopt-relay = Den Vermittler der Person mitnutzen
pairing-adopt-relay-detail = Du hast keinen. Ohne Vermittler gibst du Nachrichten von Hand weiter.
pairing-accept-invitation = Einladung annehmen
pairing-by-hand = Auf einer Seite fehlt ein Vermittler, daher gebt ihr Nachrichten von Hand weiter.
pairing-join-question = Mit { $name } koppeln?
pairing-adopt-relay-note = Er wird auch dein Vermittler.
pairing-join-note = Die Person sieht nichts, bis ihr einen Code verglichen habt.
pairing-unpair-warning = Ihr könnt einander nicht mehr fragen, bis ihr neu koppelt. Die Person wird nicht benachrichtigt.
pairing-unpair-question = Das Handy von { $name } entkoppeln?
pairing-unpair = Entkoppeln
pairing-unpair-done = { $name } ist nicht gekoppelt und bekommt nichts.
paste-request-answered = Die Person hat gefragt, wo du bist. Deine Antwort liegt bereit.
paste-request-refused = Die Person hat gefragt, wo du bist. Es gibt nichts zu senden.
paste-answer-read = Hier ist die Antwort.
paste-pairing-read = Die Nachricht wurde gelesen.
paste-spent = Diese Nachricht wurde schon gelesen oder ist zu alt.
pass-on-send-by-another-app = Mit anderer App senden
pass-on-copy = Kopieren
newcomer-link-label = Der Link, den du bekommen hast
newcomer-scan = Code scannen
newcomer-link-placeholder = Füge ihn hier ein oder scanne den Code mit der Kamera-App
newcomer-known-contact = Dieses Handy wird { $name } zugeordnet.
newcomer-their-name = Name der Person
newcomer-note = Name und Gruppen sind nur für dich. Bevor die Person etwas bekommt, siehst du, was sie sehen könnte, und ihr vergleicht einen Code.
newcomer-make-invitation = Einladung erstellen
paste-intro = Ohne Vermittler gehen Anfragen und Antworten als verschlüsselter Text über einen beliebigen Messenger. Eine Anfrage beantworten wie immer deine Regeln.
paste-message-label = Die Nachricht
paste-read-it = Lesen

group-fit =
    { $count ->
        [one] Passt zu { $percent } % deiner einzigen Antwort
       *[other] Passt zu { $percent } % deiner { $count } Antworten
    }
group-waits = Gilt, sobald du unter „Orte“ { $kinds } markiert hast.
group-choose-one = Wähle eine der Möglichkeiten.
group-start-title = Was darf für { $who } sichtbar sein?
group-choose-ready-made-rules = Fertige Regeln wählen
group-members = Wer dazugehört
group-remove-text = Die Personen darin bleiben. Regeln, die nur für die Gruppe gelten, entfallen.
group-remove-done = Die Gruppe wurde entfernt.
group-start-intro-everyone = Das gilt für jede Person, mit der du dich koppelst, ob in einer Gruppe oder nicht. Am sichersten ist es, nichts freizugeben.
group-start-intro = Wähle einen Ausgangspunkt. Deine Antworten verfeinern ihn, und du kannst ihn jederzeit ändern.
group-use-these-rules = Diese Regeln verwenden
group-start-no-rules = Für sie wird keine Regel angelegt.
group-add-group = Gruppe hinzufügen
group-what-they-can-see = Was sie sehen können
group-remove-this-group = Diese Gruppe entfernen
