## A relay in trouble: a title without a full stop, and what can be done. $time is a time of day, with the date unless it is today.

relay-own-no-connection = Dein Vermittler ist nicht erreichbar
relay-own-no-connection-advice = Prüfe deine Internetverbindung. Nachrichten warten und werden gesendet, sobald es geht.
relay-own-not-a-relay = Es antwortet etwas anderes als dein Vermittler
relay-own-not-a-relay-advice = Vielleicht verlangt ein WLAN eine Anmeldung, oder die Adresse ist falsch.
relay-own-server-error = Dein Vermittler ist gestört
relay-own-wait-advice = Nachrichten warten, und es wird gleich noch einmal versucht.
relay-own-needs-token = Dein Vermittler braucht ein Zugangstoken
relay-own-token-rejected = Dein Vermittler nimmt dein Zugangstoken nicht an
relay-own-token-advice = Bitte die Person, die ihn betreibt, um ein gültiges Token und gib es ein.
relay-own-limited = Dein Vermittler hatte zu viele Verbindungen
relay-own-over-quota = Dein Kontingent an Nachrichten ist aufgebraucht
relay-own-over-quota-advice = Nachrichten warten, bis es erneuert wird. Alle im selben WLAN teilen sich das Kontingent, mit mobilen Daten geht es also vielleicht. Oder wähle einen anderen Vermittler.
relay-saving = Dein Kontingent an Nachrichten wird knapp
relay-saving-advice = Neuigkeiten über { $relay } warten, und Wege werden seltener gesendet. Antworten, Ankünfte und Hilferufe gehen weiter. Ein eigener Vermittler hat diese Grenze nicht.
relay-only-for-help = Die letzten Nachrichten bleiben für Hilferufe
relay-only-for-help-advice = Dein Kontingent bei { $relay } ist fast aufgebraucht, deshalb warten Antworten, Anfragen und Wege. Mit mobilen Daten geht es vielleicht.
relay-theirs-failing = Der Vermittler von { $names } nimmt keine Nachrichten an
relay-theirs-failing-advice = Deine Nachrichten warten auf { $relay } und werden gesendet, sobald er wieder funktioniert.
relay-theirs-token-advice = { $relay } verlangt ein Zugangstoken. Nutze ihn auch als deinen Vermittler, oder bitte darum, dass alle dort senden dürfen.
relay-theirs-over-quota-advice = Dein Kontingent bei { $relay } ist aufgebraucht. Mit mobilen Daten geht es vielleicht.
relay-renewal = { $advice } Das Kontingent wird bis { $time } erneuert.

## The check of the connection, and changing the relay.

relay-check-running = Die Verbindung wird geprüft …
relay-check-running-detail = Eine Testnachricht geht zum Vermittler und zurück.
relay-check-passed = Die Verbindung funktioniert
relay-check-passed-detail = Eine Testnachricht ging zum Vermittler und kam zurück.
relay-check-failed-reach = Die Prüfung scheiterte beim Verbinden
relay-check-failed-post = Die Prüfung scheiterte beim Senden einer Nachricht
relay-check-failed-read = Die Prüfung scheiterte beim Abholen der Nachricht
relay-check-cause = { $title }. { $advice }
relay-check-not-kept = Der Vermittler bewahrt keine Nachrichten auf, ein ruhendes Handy würde sie also verpassen. Sein Nachrichtenspeicher muss eingeschaltet sein.
relay-check = Verbindung prüfen
relay-change = Vermittler wechseln
relay-move-question = Vermittler wechseln?
relay-move-warning = Deine Einladung für { $names } nennt den alten Vermittler und wird ungültig. Lade danach noch einmal ein.
