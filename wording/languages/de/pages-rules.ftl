history-title = Änderungen
history-by-owner = { $time }
history-by-suggestion = { $time } · ein Vorschlag
history-by-undo = { $time } · rückgängig gemacht
history-by-restore = { $time } · eine Wiederherstellung
rules-history-of-changes = Bisherige Änderungen
rules-history-detail = Jede lässt sich rückgängig machen
rules-draft-title = Mit deinen Antworten neu anfangen
rules-draft-detail = Ganz neue Regeln zum Ansehen
rules-draft = Entwerfen
rules-waiting-detail = Gilt erst, wenn du unter „Orte“ einen solchen Ort markiert hast.
rules-unmarked-detail = Sie nennt eine Art von Ort, die du unter „Orte“ noch markieren musst.
rules-sharing-has-ended = Die Freigabe ist beendet.
rules-others-still-apply = Das ist beendet, aber für { $names } gelten noch andere Freigaben.
rules-remove-done = Die Regel wurde entfernt.
rules-undo-this-change = Diese Änderung rückgängig machen?
rules-undone = Rückgängig gemacht.
rules-empty-title = Keine Regeln, also wird nichts freigegeben
rules-empty-text = Füge eine hinzu oder wähle unten fertige Regeln für eine Gruppe.
rules-add-rule = Regel hinzufügen
rules-week-by-group = Die Woche, nach Gruppen
rules-ready-made-label = Fertige Regeln für { $name }
history-empty = Bisher wurde nichts geändert.
history-forgotten-place = Ein Ort, der inzwischen vergessen wurde.

rule-form-show = Zeigen
rule-form-to-whom = Für
rule-form-any-place-of-kind =
    { $kind ->
        [home] Jedes eigene Zuhause
        [work] Jeder Arbeitsort
       *[school] Jede Schule
    }
rule-form-days = Tage
rule-form-hide-me = Verbergen
rule-form-everyone = Alle
rule-form-when = Wann
rule-form-any-time = Jederzeit
rule-form-certain-times = Bestimmte Zeiten
rule-form-where = Wo
rule-form-anywhere = Überall
rule-form-certain-places = Bestimmte Orte
rule-form-only-at = Nur an diesen Orten
rule-form-except-at = Außer an diesen Orten
rule-form-alter-suggestion = Vorschlag anpassen
rule-form-change-this-rule = Diese Regel ändern
rule-form-new-rule = Neue Regel
rule-form-empty-window = Die beiden Zeiten sind gleich. Wähle für einen ganzen Tag Mitternacht bis Mitternacht.
rule-form-needs-people = Wähle, für wen die Regel gilt.
rule-form-needs-day = Wähle mindestens einen Tag.
rule-form-needs-place = Wähle mindestens einen Ort.
rule-form-saved = Die Regel wurde gespeichert.
rule-form-saved-without-place = Die Regel wurde gespeichert. Sie nennt eine Art von Ort, die du unter „Orte“ noch markieren musst.
rule-form-unmarked-exception = Eine der Ausnahmen ist eine Art von Ort, die du unter „Orte“ noch markieren musst. Bis dahin teilt diese Regel dort weiterhin.
rule-form-duplicate = Diese Regel hast du schon.
rule-form-never-holds = Mit diesen Ausnahmen bleibt kein Ort, an dem die Regel gelten würde.
rule-form-add-times = Weitere Zeiten hinzufügen
rule-form-overnight = Eine Zeit kann über Mitternacht gehen: Freitag von { $from } bis { $to } endet am Samstag.
rule-form-add-exceptions = Außer an diesen Orten …
rule-form-note = Eine Gegend ist etwa { $area } breit, eine Stadt etwa { $city }. Eine Regel, die dich verbirgt, hat immer Vorrang.
rule-form-remove = Diese Regel entfernen
