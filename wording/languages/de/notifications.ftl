notice-questions =
    { $count ->
        [one] { $count } Frage dazu, wo du warst
       *[other] { $count } Fragen dazu, wo du warst
    }
notice-questions-text = Deine Regeln lernen aus deinen Antworten.
notice-suggestion = Ein Vorschlag für deine Regeln
notice-suggestion-text = Nichts ändert sich, bis du ihn annimmst.
notice-refused = { $name } hat gefragt, wo du bist
notice-refused-text = Es wurde nichts freigegeben.
notice-answer = { $name } hat einen Standort freigegeben
notice-answer-text = Öffne die App, um ihn zu sehen.
notice-compare = Kopplung mit { $name } abschließen
notice-compare-text = Vergleicht den Code auf beiden Handys.
notice-new-relay = { $name } hat einen neuen Vermittler
notice-new-relay-text = Die Person bekommt keine Antwort, bis du entschieden hast, ob du ihn nutzt.
notice-stalled = Die Standortaufzeichnung läuft nicht mehr
notice-stalled-text = Niemand bekommt eine Antwort, bis sie wieder läuft.

notice-send-once = Einmal senden
notice-share-for-an-hour = 1 Stunde freigeben
