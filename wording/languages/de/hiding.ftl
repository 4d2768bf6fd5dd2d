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
hide-seen-by-nobody = Dort sieht dich zurzeit niemand. Verbirgst du den Ort, bleibt das so, auch wenn neue Regeln dazukommen.
hide-zone = Der gestrichelte Kreis ist die Ruhezone. Wer den Ort nicht sehen darf, bekommt auf deinem Weg hindurch keinen genauen Standort und kann dir so nicht bis zur Tür folgen.
hide-places-in-zone = Auch in der Ruhezone: { $places }. Dort gelten deine Regeln wie üblich, auf dem Weg dorthin wird aber kein genauer Standort gesendet.
hide-confirm = Vor allen verbergen
hide-not-now = Jetzt nicht
hide-done = { $name } ist vor allen verborgen.
hide-no-location = Das Gerät weiß noch nicht, wo du bist. Versuch es gleich noch einmal.

today-at-health-spot = Verborgen, denn du bist anscheinend hier: { $name }
today-at-unnamed-health-spot = Verborgen: Du bist anscheinend in einem Krankenhaus oder einer Praxis
today-at-health-spot-detail = Sagst du, dass es etwas anderes ist, bist du hier ab jetzt für { $names } sichtbar.
today-something-else = Es ist etwas anderes
today-something-else-name = Neben { $name }
today-something-else-unnamed = Neben einer Praxis
today-something-else-done = Als Ort gespeichert: { $name }.
today-in-zone = Zurückgehalten: Du bist nahe einem verborgenen Ort
today-in-zone-detail = An { $names } geht kein genauer Standort, bis du weit genug weg bist oder woanders bleibst.

trip-held-back-title = Hier für { $names } nicht zu sehen
trip-held-back = Dein Weg wird an und nahe verborgenen Orten nicht gesendet.
trip-in-zone-title = Ein Teil dieses Weges wäre nicht zu sehen
trip-in-zone = Nahe am Start oder Ziel: { $places }. In der Nähe eines verborgenen Ortes wird unterwegs nichts gesendet.
trip-lift-zones = Auch nahe verborgenen Orten senden
trip-lift-zones-detail = Nur für diesen Weg. Man könnte dir bis zur Tür folgen.
show-health-places = Auch an Gesundheitsorten
show-health-places-for-now = Nur dieses Mal, für alle, die dich dort sonst nicht sehen.
show-health-places-for-good = Für Partner oder Eltern. Sonst werden Krankenhäuser und Praxen ausgelassen, sofern du sie markiert oder die Straßen geladen hast.

health-offer = Gesundheitsorte auslassen?
health-offer-detail = Manche deiner Regeln zeigen einen Arztbesuch.
health-offer-intro = Diese Regeln zeigen dich auch im Krankenhaus oder in einer Praxis. Wähle, welche davon solche Orte auslassen sollen.
health-offer-accept = Auslassen
health-offer-decline = Meine Regeln so lassen

streets-protect = Ohne Straßen ist ein Krankenhaus oder eine Praxis erst verborgen, wenn du den Ort markiert hast.
today-needs-streets = Lade Straßen, um einen ersten Arztbesuch zu verbergen
maps-spots-only = Die Straßen sind nicht auf diesem Gerät. Die Krankenhäuser und Praxen sind weiter bekannt.
exposed-door = Für { $who } wärst du in diesem Kreis genau sichtbar, nahe einem verborgenen Ort: { $place }.
