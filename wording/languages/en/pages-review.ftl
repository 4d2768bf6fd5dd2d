## Review.

review-about-name = About { $name }
review-this-stay = This stay
review-looking-through-your-stays = Looking through your stays…
review-thats-all-for-today = That’s all for today
review-you-can-also-answer = You can also answer about any stay under Places.
review-ask-me-more = Ask me more
review-no-questions-yet = No questions yet
review-they-begin-once-you = They begin once you have stayed somewhere for a while.

## A question.

question-all-of-it = All of it
question-ends-too-early = Choose an end that is later than the start.
# How many questions.
question-left =
    { $count ->
        [one] { $count } left
       *[other] { $count } left
    }
question-on-way = On the way
question-some-times = Some times
question-some-people = Some people
question-which-part-for-who = Which part, for { $who }
question-who-among-who = Who among { $who }
question-you-said-that-you = You said that you weren’t there.
question-this-is-what-you-answered = This is what you answered.
question-would-you-have-shared-this = Would you have shared this?
question-only-partly = Only partly
question-thats-right = That’s right
question-save-my-answer = Save my answer
question-i-wasnt-there = I wasn’t there
question-skip = Skip

## Who asked.

log-trial =
    { $precision ->
        [exact] A trial: { $name } would have got your exact location
        [area] A trial: { $name } would have got your rough area
        [city] A trial: { $name } would have got your city
       *[none] A trial: { $name } would have got nothing
    }
log-asked-again =
    { $count ->
        [one] { $name } asked { $count } more time, and got nothing
       *[other] { $name } asked { $count } more times, and got nothing
    }
log-refused = { $name } asked, and got nothing
log-no-update = { $name } was sent no update
log-never-sent =
    { $precision ->
        [exact] Your exact location for { $name } was never sent
        [area] Your rough area for { $name } was never sent
       *[city] Your city for { $name } was never sent
    }
log-about-to-go =
    { $precision ->
        [exact] Your exact location is about to go to { $name }
        [area] Your rough area is about to go to { $name }
       *[city] Your city is about to go to { $name }
    }
log-answered =
    { $precision ->
        [exact] { $name } got your exact location
        [area] { $name } got your rough area
       *[city] { $name } got your city
    }
log-updated =
    { $precision ->
        [exact] { $name } was updated with your exact location
        [area] { $name } was updated with your rough area
       *[city] { $name } was updated with your city
    }
log-sent-by-owner =
    { $precision ->
        [exact] You sent { $name } your exact location
        [area] You sent { $name } your rough area
       *[city] You sent { $name } your city
    }
log-time-and-place = { $time } · at { $place }
log-right = Right
log-wrong = Wrong
log-see-everyone-who-asked = See everyone who asked
log-who-asked = Who asked
log-what-should-name-have-got = What should { $name } have got?
log-what-they-got = What they got
log-request = Request
log-nobody-has-asked-yet = Nobody has asked yet. Every request will be here, with what they got and why.
request-take-my-answer-back = Take my answer back

## Suggestions.

suggestions-puts-right =
    { $count ->
        [one] Would put right { $count } answer
       *[other] Would put right { $count } answers
    }
suggestions-goes-against =
    { $count ->
        [one] Would go against { $count } answer
       *[other] Would go against { $count } answers
    }
suggestions-draft-fit =
    { $count ->
        [one] From { $count } answer. In a trial they got { $percent }% right.
       *[other] From { $count } answers. In a trial they got { $percent }% right.
    }
suggestions-suggestions = Suggestions
suggestions-it-stays-away-until = It stays away until new answers speak for it.
suggestions-use-these-rules-instead = Use these rules instead?
suggestions-use-them = Use them
suggestions-who-now = { $who }, now
suggestions-who-after = { $who }, after
suggestions-alter-it-first = Alter it first
suggestions-dismiss = Dismiss
suggestions-looking-at-your-answers = Looking at your answers…
suggestions-nothing-to-suggest = Nothing to suggest
suggestions-come-when-your-answers = Suggestions come when your answers and your rules disagree.
suggestions-answer-some-questions = Answer some questions
