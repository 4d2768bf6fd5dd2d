reason-at-health-spot = Du warst anscheinend in einem Krankenhaus oder einer Praxis auf deiner Karte.
clause-lifts-zones = , auch nahe verborgenen Orten
exposed-health-spots = Die Krankenhäuser und Praxen auf deinen Karten wären vor { $who } nicht mehr verborgen.
exposed-health-spot = Laut deiner Karte ist dort { $name }. Ein Halt dort wäre vor { $who } nicht mehr verborgen.
exposed-unnamed-health-spot = Laut deiner Karte ist dort ein Krankenhaus oder eine Praxis. Ein Halt dort wäre vor { $who } nicht mehr verborgen.
exposed-zones = Dein Weg wäre für { $who } bis zur Tür eines verborgenen Ortes zu sehen.

hide-here = Diesen Ort verbergen
hide-title = { $name } verbergen?
hide-default-name = Verborgener Ort
hide-seen-by = Nach deinen Regeln bist du dort für { $names } sichtbar.
hide-seen-by-nobody = Dort sieht dich zurzeit niemand. Verbirgst du den Ort, bleibt das so, egal was du später freigibst.
hide-zone = Der gestrichelte Kreis ist seine Ruhezone. Auf dem Weg hindurch bekommt niemand, vor dem er verborgen ist, deinen genauen Standort. So führt dein Weg nicht zur Tür.
hide-places-in-zone = Auch in seiner Ruhezone: { $places }. Dort wird wie üblich geantwortet, auf dem Weg dorthin aber nicht.
hide-confirm = Vor allen verbergen
hide-not-now = Jetzt nicht
hide-done = { $name } ist vor allen verborgen.
hide-no-location = Das Gerät weiß noch nicht, wo du bist. Versuch es gleich noch einmal.

today-at-health-spot = Verborgen: Du bist anscheinend hier: { $name }
today-at-unnamed-health-spot = Verborgen: Du bist anscheinend in einem Krankenhaus oder einer Praxis
today-at-health-spot-detail = Ist es etwas anderes, bist du hier ab jetzt für { $names } sichtbar.
today-something-else = Es ist etwas anderes
today-something-else-name = Neben { $name }
today-something-else-unnamed = Neben einer Praxis
today-something-else-done = Als Ort gespeichert: { $name }.
today-in-zone = Zurückgehalten: Du bist nahe einem verborgenen Ort
today-in-zone-detail = Bis du weit genug weg bist, geht kein genauer Standort an { $names }.

trip-held-back-title = Dein Weg ist hier für { $names } nicht zu sehen
trip-held-back = Du bist an oder nahe einem verborgenen Ort. Sobald du weit genug weg bist, geht es weiter.
trip-in-zone-title = Ein Teil dieses Weges wäre nicht zu sehen
trip-in-zone = Er beginnt oder endet nahe: { $places }. Auf dem Weg nahe einem verborgenen Ort wird nichts gesendet.
trip-lift-zones = Auch nahe verborgenen Orten senden
trip-lift-zones-detail = Nur für diesen Weg. Man könnte dir bis zur Tür folgen.
show-health-places = Auch an Gesundheitsorten
show-health-places-for-now = Nur dieses Mal. Sonst bleiben sie so verborgen wie bisher.
show-health-places-for-good = Für Partner oder Eltern. Sonst werden Krankenhäuser und Praxen ausgelassen.

health-offer = Gesundheitsorte auslassen?
health-offer-detail = Manche deiner Regeln zeigen einen Arztbesuch.
health-offer-intro = Diese Regeln zeigen dich auch im Krankenhaus oder in einer Praxis. Wähle die, die solche Orte auslassen sollen.
health-offer-accept = Auslassen
health-offer-decline = Meine Regeln so lassen

streets-protect = Ohne Straßen ist ein Krankenhaus oder eine Praxis erst verborgen, wenn du den Ort markiert hast.
today-needs-streets = Lade Straßen, um einen ersten Arztbesuch zu verbergen
maps-spots-only = Die Straßen sind nicht auf diesem Gerät. Die Krankenhäuser und Praxen sind weiter bekannt.
