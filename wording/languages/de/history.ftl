erased-stays =
    { $count ->
        [one] { $count } Aufenthalt
       *[other] { $count } Aufenthalte
    }
erased-parts-of-stays =
    { $count ->
        [one] { $count } Aufenthalt, zum Teil
       *[other] { $count } Aufenthalte, zum Teil
    }
erased-fixes =
    { $count ->
        [one] { $count } Standort
       *[other] { $count } Standorte
    }
erased-answers =
    { $count ->
        [one] { $count } Antwort von dir
       *[other] { $count } Antworten von dir
    }
erased-logged-positions =
    { $count ->
        [one] { $count } Position in der Liste der Anfragen
       *[other] { $count } Positionen in der Liste der Anfragen
    }
erased-log-lines =
    { $count ->
        [one] { $count } Zeile in der Liste der Anfragen
       *[other] { $count } Zeilen in der Liste der Anfragen
    }
erased-places = Name und Umkreis von { $names }
erased-contacts = Dein Kontakt zu { $names }
erased-rule = Die Regel { $rule }
erased-others =
    { $count ->
        [one] { $count } kleiner Eintrag
       *[other] { $count } kleine Einträge
    }

erased-nothing = Es gibt keinen Verlauf zu löschen.
erasure-unfinished-title = Noch nicht alles gelöscht
erasure-unfinished = Das Löschen hat begonnen und konnte nicht beendet werden, wohl weil der Speicher voll ist. Der Rest wird gelöscht, sobald Platz frei ist, und gelangt in keinen Export und keine Sicherung.
kept-log = Im Protokoll bleibt stehen, wer wann gefragt hat.
kept-conventions = Deine Sprache und Einheiten bleiben, ebenso die Daten deiner Sicherungen, Exporte und Wiederherstellungen.
kept-place = Name und Umkreis von { $name } bleiben, weil eine Regel sie braucht, um den Ort zu verbergen.
kept-stays = Deine Aufenthalte an diesen Orten bleiben erhalten: { $names }.
kept-scraps = In der Datei können Reste bleiben, bis genug Platz frei ist, um sie neu aufzubauen.

skipped-no-position = keine Position
skipped-unreadable-position = unlesbare Position
skipped-position-out-of-range = ungültige Position
skipped-no-time = keine Zeit
skipped-no-time-of-day = ein Datum ohne Uhrzeit
skipped-unreadable-time = unlesbare Zeit
skipped-too-old = Datum vor 1990
skipped-in-the-future = Datum in der Zukunft
skipped-empty-visit = ein Besuch, dessen Ende nicht nach dem Anfang liegt
skipped-past-retention = älter, als du den Verlauf aufbewahrst
skipped-unreadable-file = eine unlesbare Datei im Archiv
skipped-broken-line = eine beschädigte Zeile
skipped-marked-invalid = in der Datei als ungültig markiert
skipped-saved-place = ein gespeicherter Ort oder eine geplante Route
skipped-virtual-ride = eine virtuelle Fahrt oder ein virtueller Lauf
skipped-other-device = von einer anderen Person oder einem anderen Gerät
skipped-with-count = { $reason } ({ $count })
left-out-record = Übersprungen: { $reason }.
left-out-rest = Unvollständig oder beschädigt. Was davor steht, wurde gelesen.
left-out-wrong-checksum = Gelesen, aber die Prüfsumme stimmt nicht. Teile können also falsch sein.
left-out-damaged = Nicht gelesen, da die Datei beschädigt ist.
left-out-too-large = Nicht gelesen, da die Datei in zu vielen Archiven steckt oder sie oder ein Teil davon zu groß ist.
left-out-unknown-format = Nicht gelesen, da das Format unbekannt oder die Datei verschlüsselt ist.
left-out-ambiguous-dates = Nicht gelesen, da im Datum der Tag oder der Monat vorn stehen kann.
left-out-other-device = „{ $name }“ wurde ausgelassen, da du es nicht gewählt hast oder es nicht dort war, wo du warst.
left-out-more =
    { $count ->
        [one] { $count } weiterer Hinweis wird nicht angezeigt.
       *[other] { $count } weitere Hinweise werden nicht angezeigt.
    }
