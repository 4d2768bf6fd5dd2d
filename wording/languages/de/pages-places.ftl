timeline-forget = { $date } vergessen?
timeline-times = { $from } bis { $to } · { $length }
timeline-answered = Beantwortet
timeline-today = Heute
timeline-map-label = Der Weg des Tages
timeline-day-before = Der Tag davor
timeline-choose-day = Tag wählen
timeline-day-after = Der Tag danach
timeline-forget-this-day = Diesen Tag vergessen
timeline-empty-day = An diesem Tag wurde nichts aufgezeichnet.
timeline-no-history-yet = Noch kein Verlauf
timeline-empty-text = Hier erscheinen deine Tage, nur für dich sichtbar.

places-proposed-kind =
    { $kind ->
        [home] Ist das dein Zuhause?
       *[work] Ist das deine Arbeit?
    }
places-not-named-yet = Noch ohne Namen
places-no-places-yet = Noch keine Orte
places-empty-text = Hier erscheint jeder Ort, an dem du fünf Minuten bleibst. Gib ihm einen Namen, dann kannst du ihn in Regeln verwenden.

place-kind-label =
    { $kind ->
        [home] Mein Zuhause
        [work] Arbeit
        [school] Schule
        [residence] Zuhause von anderen
        [food] Essen oder Trinken
        [shop] Geschäft
        [leisure] Freizeit
        [health] Gesundheit
       *[other] Etwas anderes
    }
place-stays =
    { $count ->
        [0] Noch keine Aufenthalte
        [one] { $count } Aufenthalt · { $time }
       *[other] { $count } Aufenthalte · { $time }
    }
place-forget-named = { $name } vergessen?
place-forget-unnamed = Diesen Ort vergessen?
place-radius = Umkreis
place-not-set = Nicht festgelegt
place-map-label = Der Ort
place-kind = Art
place-merge-into = Gehört eigentlich zu
place-merge-question = Zu einem Teil von { $name } machen?
place-merge = Zusammenlegen
place-merge-text = Der Ort { $name } wächst, bis er beide umfasst.
place-merged = Zusammengelegt.
place-unname-question = Den Namen entfernen?
place-unname-text = Dein Verlauf bleibt. Regeln, die nur dort galten, entfallen.
place-unname-done = Der Name wurde entfernt.
place-health-note = Gesundheitsorte gibt ein Vorschlag nie frei, außer du hast es erlaubt.
place-merge-with-another-place = Mit anderem Ort zusammenlegen
place-unname = Namen entfernen
place-forget-this-place = Diesen Ort vergessen
