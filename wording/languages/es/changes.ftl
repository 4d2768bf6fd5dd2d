contact-added = Se añadió el contacto { $name }.
contact-removed = Se quitó el contacto { $name }.
group-added = Se añadió el grupo { $name }.
group-removed = Se quitó el grupo { $name }.
member-added = Se añadió a { $name } al grupo { $group }.
member-removed = Se sacó a { $name } del grupo { $group }.
place-with-kind = { $name } ({ $kind })
place-added = Se añadió el lugar { $place }.
place-changed = Se cambió el lugar { $place }.
place-removed = Se quitó el lugar { $place }.
rule-added = Se añadió: { $rule }
rule-removed = Se quitó: { $rule }
waiting-rule-added = Se añadió, para cuando se conozca un lugar así: { $rule }
pause-begun = Pausar todo lo que se comparte{ $term }.
pause-ended = Se terminó la pausa.
caution-set = La cautela se fijó en { $caution }.
renamed = { $old } pasó a llamarse { $new }.
pairing-ended = La vinculación con { $name } termina para siempre.
pairing-shelved = { $name } no recibe nada. Si lo deshaces en un plazo de 30 días, la vinculación vuelve.
pairing-restored = Vuelve a haber vinculación con { $name }.

effect-gain =
    { $precision ->
        [exact] Tu ubicación exacta pasaría a ser visible para { $who } { $where },{ $when }{ $term }.
        [area] Tu zona aproximada pasaría a ser visible para { $who } { $where },{ $when }{ $term }.
       *[city] Tu ciudad pasaría a ser visible para { $who } { $where },{ $when }{ $term }.
    }
effect-loss =
    { $precision ->
        [area] Solo tu zona aproximada sería visible para { $who } { $where },{ $when }{ $term }.
        [city] Solo tu ciudad sería visible para { $who } { $where },{ $when }{ $term }.
       *[none] Tu ubicación quedaría oculta para { $who } { $where },{ $when }{ $term }.
    }
group-with-members = { $group } ({ $members })
takeover-from-named =
    { $count ->
        [one] { $place } se quedaría con { $count } estancia de { $from }. Al olvidar { $place }, también se borraría.
       *[other] { $place } se quedaría con { $count } estancias de { $from }. Al olvidar { $place }, también se borrarían.
    }
takeover-from-unnamed =
    { $count ->
        [one] { $place } se quedaría con { $count } estancia en otro lugar sin nombre. Al olvidar { $place }, también se borraría.
       *[other] { $place } se quedaría con { $count } estancias en otros lugares sin nombre. Al olvidar { $place }, también se borrarían.
    }
unhidden =
    { $in_part ->
        [yes] Una parte del lugar { $place } dejaría de estar oculta para { $who }.
       *[no] El lugar { $place } dejaría de estar oculto para { $who }.
    }

reach-anywhere = en cualquier lugar
reach-wherever = estés donde estés
reach-away = cuando estés fuera de { $names }
reach-away-and-edges = cuando estés fuera de { $names }, y también en parte de { $edges }
reach-edges = en parte de { $edges }
reach-places = en { $places }
reach-places-and-edges = en { $places } y en parte de { $edges }
