review-place-link = Mehr zum Ort { $name }
review-unnamed-place-link = Mehr zu diesem Ort
review-this-stay = Dieser Aufenthalt
review-searching = Deine Aufenthalte werden durchgesehen …
review-done-title = Das war alles für heute
review-done-text = Unter „Orte“ kannst du auch zu jedem anderen Aufenthalt antworten.
review-settled = Deine Regeln haben sich eingespielt, deshalb gibt es heute keine Fragen.
review-ask-me-more = Frag mich mehr
review-no-questions-yet = Noch keine Fragen
review-empty-text = Sie beginnen, sobald du eine Weile irgendwo geblieben bist.

question-all-of-it = Alles
question-ends-too-early = Wähle ein Ende, das nach dem Anfang liegt.
question-left =
    { $count ->
        [one] Noch { $count }
       *[other] Noch { $count }
    }
question-trip-title = Unterwegs
question-some-times = Zeitweise
question-some-people = Für manche
question-scope-label = { $who }: welcher Teil
question-members-label = { $who }: wer davon
question-prompt-not-there = Du hast gesagt, dass du nicht dort warst.
question-prompt-answered = So hast du geantwortet.
question-prompt = Hättest du das freigegeben?
question-only-partly = Nur teilweise
question-change = Ändern
question-confirm = Meine Regeln stimmen
question-save-my-answer = Antwort speichern
question-not-there = Ich war nicht dort
question-skip = Überspringen
question-skipped = Übersprungen.
question-taken-back = Deine Antwort wurde zurückgenommen.
question-earlier-stay = Hier warst du auch am { $date }.
question-this-trip = Dieser Weg

log-trial =
    { $precision ->
        [exact] Ein Test: { $name } hätte deinen genauen Standort bekommen
        [area] Ein Test: { $name } hätte deine ungefähre Gegend bekommen
        [city] Ein Test: { $name } hätte deine Stadt bekommen
       *[none] Ein Test: { $name } hätte nichts bekommen
    }
log-asked-again =
    { $count ->
        [one] { $name } hat noch { $count }-mal gefragt und nichts bekommen
       *[other] { $name } hat noch { $count }-mal gefragt und nichts bekommen
    }
log-refused = { $name } hat gefragt und nichts bekommen
log-no-update = An { $name } wurde nichts Neues gesendet
log-never-sent =
    { $precision ->
        [exact] Dein genauer Standort für { $name } wurde nie gesendet
        [area] Deine ungefähre Gegend für { $name } wurde nie gesendet
       *[city] Deine Stadt für { $name } wurde nie gesendet
    }
log-about-to-go =
    { $precision ->
        [exact] Dein genauer Standort wartet darauf, an { $name } gesendet zu werden
        [area] Deine ungefähre Gegend wartet darauf, an { $name } gesendet zu werden
       *[city] Deine Stadt wartet darauf, an { $name } gesendet zu werden
    }
log-answered =
    { $precision ->
        [exact] { $name } hat deinen genauen Standort bekommen
        [area] { $name } hat deine ungefähre Gegend bekommen
       *[city] { $name } hat deine Stadt bekommen
    }
log-updated =
    { $precision ->
        [exact] { $name } hat automatisch deinen genauen Standort bekommen
        [area] { $name } hat automatisch deine ungefähre Gegend bekommen
       *[city] { $name } hat automatisch deine Stadt bekommen
    }
log-sent-by-owner =
    { $precision ->
        [exact] Du hast { $name } deinen genauen Standort gesendet
        [area] Du hast { $name } deine ungefähre Gegend gesendet
       *[city] Du hast { $name } deine Stadt gesendet
    }
log-time-and-place = { $time } · am Ort { $place }
log-right = Richtig
log-wrong = Falsch
log-see-everyone-who-asked = Alles Gefragte und Gesendete ansehen
log-who-asked = Gefragt und gesendet
log-verdict-label = Was hätte { $name } bekommen sollen?
log-verdict-is-missing = Wähle, was die Person hätte bekommen sollen.
log-map-label = Was die Person bekommen hat
log-request = Anfrage
log-empty = Noch hat niemand gefragt. Hier steht dann jede Anfrage, was die Person bekommen hat und warum.
request-take-my-answer-back = Meine Antwort zurücknehmen

suggestions-puts-right =
    { $count ->
        [one] Beruht auf { $count } Antwort
       *[other] Beruht auf { $count } Antworten
    }
suggestions-goes-against =
    { $count ->
        [one] Würde { $count } Antwort widersprechen
       *[other] Würde { $count } Antworten widersprechen
    }
suggestions-draft-fit =
    { $count ->
        [one] Aus { $count } Antwort. Im Test lagen sie zu { $percent } % richtig.
       *[other] Aus { $count } Antworten. Im Test lagen sie zu { $percent } % richtig.
    }
suggestions-draft-untried = Du hast zu wenige Aufenthalte beantwortet, um zu sagen, wie gut sie wären.
suggestions-draft-goes-against =
    { $count ->
        [one] Sie würden { $count } Antwort widersprechen:
       *[other] Sie würden { $count } Antworten widersprechen, zum Beispiel:
    }
suggestions-title = Vorschläge
suggestions-dismissed = Er kommt erst wieder, wenn neue Antworten dafür sprechen.
suggestions-draft-question = Stattdessen diese Regeln verwenden?
suggestions-draft-confirm = Verwenden
suggestions-week-before = { $who }, jetzt
suggestions-week-after = { $who }, danach
suggestions-alter-it-first = Erst anpassen
suggestions-dismiss = Verwerfen
suggestions-searching = Deine Antworten werden durchgesehen …
suggestions-nothing-to-suggest = Keine Vorschläge
suggestions-empty-text = Vorschläge gibt es, wenn deine Antworten und deine Regeln nicht zusammenpassen.
suggestions-answer-some-questions = Ein paar Fragen beantworten

## The log: answers that wait, or that no relay has confirmed.

log-unconfirmed =
    { $precision ->
        [exact] Dein genauer Standort hat { $name } vielleicht erreicht
        [area] Deine ungefähre Gegend hat { $name } vielleicht erreicht
       *[city] Deine Stadt hat { $name } vielleicht erreicht
    }
log-awaits-fix = Die Antwort an { $name } wartet auf einen Standort
log-former-contact = Kein Kontakt mehr
log-former-namesake = Ein früherer Kontakt, nummeriert zur Unterscheidung von { $name }
