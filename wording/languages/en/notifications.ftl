### Notifications: a title without a full stop, and a line of text.

notice-questions =
    { $count ->
        [one] { $count } question about where you were
       *[other] { $count } questions about where you were
    }
notice-questions-text = Your answers teach your rules.
notice-suggestion = A suggestion for your rules
notice-suggestion-text = Nothing changes until you accept.
notice-refused = { $name } asked where you are
notice-refused-text = Nothing was shared.
notice-answer = { $name } shared a location
notice-answer-text = Open to see it.
notice-compare = Finish pairing with { $name }
notice-compare-text = Compare the code on both phones.
notice-new-relay = { $name } has a new relay
notice-new-relay-text = They get no answer until you have said whether to use it.
notice-stalled = Location logging has stopped
notice-stalled-text = Nobody gets an answer until it runs again.

## Buttons, which have room for about 20 letters.

notice-send-once = Send once
notice-share-for-an-hour = Share for an hour
