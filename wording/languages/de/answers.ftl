answer-stretches = { $precision } { $times }
answer-times = von { $from } bis { $to }
answer-for-some = { $precision }, nur für { $who }
answer-for-contact = { $name }: { $answer }

follow-up-title = Wann gilt das?
follow-up-text = Deine Antwort für { $who } weicht von deinen Regeln ab.
follow-up-always-here = Immer an diesem Ort
follow-up-changed-mind = Das hat sich für { $who } geändert
follow-up-just-once = Nur dieses Mal
follow-up-changed = Das hat sich geändert
follow-up-label = Wann das für { $who } gilt
follow-up-pass = Weiß nicht
follow-up-note = Deine Regeln bleiben, wie sie sind, bis du einen Vorschlag annimmst.

agreement =
    { $count ->
        [one] Deine Regeln passten zu { $agreed } von { $count } Antwort
       *[other] Deine Regeln passten zu { $agreed } von { $count } Antworten
    }
agreement-lately =
    { $count ->
        [one] In den letzten sieben Tagen passten deine Regeln zu { $agreed } von { $count } Antwort
       *[other] In den letzten sieben Tagen passten deine Regeln zu { $agreed } von { $count } Antworten
    }
agreement-days = { $first } bis { $last }
agreement-share = { $percent } %
answers-title = Deine Antworten
answers-weeks = Woche für Woche
answers-note = Jede Antwort wird mit den Regeln verglichen, die du damals hattest. Ein Aufenthalt zählt einmal, und nur, wenn sie für alle stimmten. Gefragt wirst du vor allem dort, wo sie falsch sein könnten.
answers-latest = Deine letzten Antworten
answers-empty = Du hast noch nichts beantwortet.
answers-with-note = { $answer } ({ $note })
