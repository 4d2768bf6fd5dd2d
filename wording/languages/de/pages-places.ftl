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
timeline-no-stay = An diesem Tag warst du nirgends fünf Minuten lang.
timeline-only-rough = Die Standorte dieses Tages sind zu ungenau für die Karte.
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
place-health-note = Ein Gesundheitsort ist vor allen verborgen, deren Regeln Gesundheitsorte auslassen. Du erfährst es, falls ihn noch jemand sehen würde.
place-merge-with-another-place = Mit anderem Ort zusammenlegen
place-unname = Namen entfernen
place-forget-this-place = Diesen Ort vergessen

calendar-earlier = Ein früherer Monat
calendar-later = Ein späterer Monat
calendar-note = Die farbigen Tage haben einen Verlauf.
calendar-go-to-date = Zu einem Datum springen

add-place = Ort hinzufügen
new-place-find = Name, Koordinaten oder Link
new-place-move-map = Verschiebe die Karte, bis die Nadel auf dem Ort steht.
new-place-here = Hier
new-place-no-location = Dein Standort ist gerade nicht bekannt.
new-place-nothing-found = Nichts auf deinen Karten heißt so. Hausnummern werden nicht gefunden, versuch es also nur mit der Straße.
new-place-only-towns = Nichts heißt so. Such zuerst die Stadt, lade ihre Straßen und such dann erneut.
new-place-link-has-no-position = Dieser Link enthält keine Koordinaten. Kopiere stattdessen die Koordinaten aus deiner Karten-App.
new-place-hide = Mich dort verbergen
new-place-hide-detail = Fügt eine Regel hinzu, die dich dort vor allen verbirgt.
place-needs-position = Such den Ort zuerst auf der Karte, oder tippe auf „Hier“.
place-drag-note = Zieh an den Punkten, um den Kreis zu verschieben oder seine Größe zu ändern.

places-last-there = Zuletzt am { $date }
places-more = Mehr anzeigen ({ $count })
place-latest-stays = Letzte Aufenthalte
place-all-stays = Alle { $count } Aufenthalte

import-days = Der Verlauf reicht von { $first } bis { $last }.
import-one-day = Alles stammt von { $last }.
import-see-days = Deine Tage ansehen
import-name-home-and-work = Benenne diese Orte, damit deine Regeln sie nennen können
