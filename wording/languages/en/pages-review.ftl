## Review.

# $name is a place.
review-place-link = About { $name }
review-unnamed-place-link = About this place
review-this-stay = This stay
review-searching = Looking through your stays…
review-done-title = That’s all for today
review-done-text = You can also answer about any stay under Places.
review-settled = Your rules have settled, so there are no questions today.
review-ask-me-more = Ask me more
review-no-questions-yet = No questions yet
review-empty-text = They begin once you have stayed somewhere for a while.

## A question.

# Stands beside question-some-times and question-some-people, with room for about 12 letters each.
question-all-of-it = All of it
question-ends-too-early = Choose an end that is later than the start.
# How many questions.
question-left =
    { $count ->
        [one] { $count } left
       *[other] { $count } left
    }
question-trip-title = On the way
question-some-times = Some times
question-some-people = Some people
# Only read out. $who is a group, or everyone-else with a capital, here and in the next.
question-scope-label = Which part, for { $who }
question-members-label = Who among { $who }
question-prompt-not-there = You said that you weren’t there.
question-prompt-answered = This is what you answered.
question-prompt = Would you have shared this?
question-only-partly = Only partly
question-change = Change
# Confirms the card as it was filled in, with what the rules do.
question-confirm = My rules are right
question-save-my-answer = Save my answer
question-not-there = I wasn’t there
question-skip = Skip
question-skipped = Skipped.
question-taken-back = Your answer has been taken back.
question-earlier-stay = You were here on { $date } too.
question-this-trip = This trip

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
        [exact] Your exact location is waiting to go to { $name }
        [area] Your rough area is waiting to go to { $name }
       *[city] Your city is waiting to go to { $name }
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
# This and the next are the owner's verdict on what a contact got.
log-right = Right
log-wrong = Wrong
log-see-everyone-who-asked = See all that was asked and sent
log-who-asked = Asked and sent
log-verdict-label = What should { $name } have got?
log-verdict-is-missing = Choose what they should have got.
log-map-label = What they got
# The title of the page about one request.
log-request = Request
log-empty = Nobody has asked yet. Every request will be here, with what they got and why.
request-take-my-answer-back = Take my answer back

## Suggestions.

suggestions-puts-right =
    { $count ->
        [one] Based on { $count } answer
       *[other] Based on { $count } answers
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
suggestions-draft-untried = You have answered about too few stays to tell how well they would do.
# Some of those answers follow it.
suggestions-draft-goes-against =
    { $count ->
        [one] They would go against { $count } answer:
       *[other] They would go against { $count } answers, such as:
    }
suggestions-title = Suggestions
# Shown when a suggestion has been dismissed.
suggestions-dismissed = It stays away until new answers speak for it.
suggestions-draft-question = Use these rules instead?
suggestions-draft-confirm = Use them
# Above a picture of the week. $who is a group, a contact or everyone-else, here and in the next.
suggestions-week-before = { $who }, now
suggestions-week-after = { $who }, after
suggestions-alter-it-first = Alter it first
suggestions-dismiss = Dismiss
suggestions-searching = Looking at your answers…
suggestions-nothing-to-suggest = Nothing to suggest
suggestions-empty-text = Suggestions come when your answers and your rules disagree.
suggestions-answer-some-questions = Answer some questions

## The log: answers that wait, or that no relay has confirmed.

log-unconfirmed =
    { $precision ->
        [exact] Your exact location may have reached { $name }
        [area] Your rough area may have reached { $name }
       *[city] Your city may have reached { $name }
    }
log-awaits-fix = The answer to { $name } is waiting for a location
log-former-contact = No longer a contact
log-former-namesake = An earlier contact, numbered to tell them from today’s { $name }
