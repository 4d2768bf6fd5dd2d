contact-added = Kontakt { $name } hinzugefügt.
contact-removed = Kontakt { $name } entfernt.
group-added = Gruppe { $name } hinzugefügt.
group-removed = Gruppe { $name } entfernt.
member-added = { $name } in die Gruppe { $group } aufgenommen.
member-removed = { $name } aus der Gruppe { $group } genommen.
place-with-kind = { $name } ({ $kind })
place-added = Ort { $place } hinzugefügt.
place-changed = Ort { $place } geändert.
place-removed = Ort { $place } entfernt.
rule-added = Hinzugefügt: { $rule }
rule-removed = Entfernt: { $rule }
waiting-rule-added = Hinzugefügt für später, wenn ein solcher Ort bekannt ist: { $rule }
pause-begun = Alle Freigaben{ $term } pausieren.
pause-ended = Pause beendet.
caution-set = Vorsicht auf { $caution } gesetzt.
renamed = { $old } in { $new } umbenannt.
pairing-ended = Die Kopplung mit { $name } endet endgültig.
pairing-shelved = { $name } bekommt nichts. Machst du das innerhalb von 30 Tagen rückgängig, ist die Kopplung wieder da.
pairing-restored = { $name } ist wieder gekoppelt.

effect-gain =
    { $precision ->
        [exact] Für { $who } wäre künftig dein genauer Standort sichtbar: { $where },{ $when }{ $term }.
        [area] Für { $who } wäre künftig deine ungefähre Gegend sichtbar: { $where },{ $when }{ $term }.
       *[city] Für { $who } wäre künftig deine Stadt sichtbar: { $where },{ $when }{ $term }.
    }
effect-loss =
    { $precision ->
        [area] Für { $who } wäre nur noch deine ungefähre Gegend sichtbar: { $where },{ $when }{ $term }.
        [city] Für { $who } wäre nur noch deine Stadt sichtbar: { $where },{ $when }{ $term }.
       *[none] Für { $who } wäre dein Standort künftig verborgen: { $where },{ $when }{ $term }.
    }
group-with-members = { $group } ({ $members })
takeover-from-named =
    { $count ->
        [one] Der Ort { $place } würde { $count } Aufenthalt vom Ort { $from } übernehmen. Wenn du { $place } vergisst, wird auch er gelöscht.
       *[other] Der Ort { $place } würde { $count } Aufenthalte vom Ort { $from } übernehmen. Wenn du { $place } vergisst, werden auch sie gelöscht.
    }
takeover-from-unnamed =
    { $count ->
        [one] Der Ort { $place } würde { $count } Aufenthalt an einem anderen Ort ohne Namen übernehmen. Wenn du { $place } vergisst, wird auch er gelöscht.
       *[other] Der Ort { $place } würde { $count } Aufenthalte an anderen Orten ohne Namen übernehmen. Wenn du { $place } vergisst, werden auch sie gelöscht.
    }
unhidden =
    { $in_part ->
        [yes] Ein Teil des Ortes { $place } wäre für { $who } nicht mehr verborgen.
       *[no] Der Ort { $place } wäre für { $who } nicht mehr verborgen.
    }

reach-anywhere = überall
reach-wherever = egal wo du bist
reach-away = wenn du außerhalb von { $names } bist
reach-away-and-edges = wenn du außerhalb von { $names } bist, außerdem in einem Teil von { $edges }
reach-edges = in einem Teil von { $edges }
reach-places = { $places }
reach-places-and-edges = { $places } und in einem Teil von { $edges }
