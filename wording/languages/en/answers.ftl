### Answers to questions, following them up, and how often the rules agreed with them.

## What an answer lets someone see. $precision is the message precision, $times a list of answer-times, and $answer a
## precision or a list of answer-stretches.

answer-stretches = { $precision } { $times }
answer-times = from { $from } to { $to }
answer-for-some = { $precision }, only for { $who }
answer-for-contact = { $name }: { $answer }

## After an answer that contradicts the rules. $who is a list of groups, which may end with everyone-else.

follow-up-title = When does this hold?
follow-up-text = Your answer for { $who } differs from your rules.
follow-up-always-here = Always here
follow-up-changed-mind = This has changed for { $who }
follow-up-just-once = Only this time
follow-up-changed = This has changed
# Above the choice of a follow-up, on a card that has been answered.
follow-up-label = When this holds for { $who }
follow-up-pass = Not sure
follow-up-note = Your rules stay as they are until you accept a suggestion.

## Week by week.

agreement =
    { $count ->
        [one] Your rules agreed with { $agreed } of { $count } answer
       *[other] Your rules agreed with { $agreed } of { $count } answers
    }
agreement-lately =
    { $count ->
        [one] In the last seven days, your rules agreed with { $agreed } of { $count } answer
       *[other] In the last seven days, your rules agreed with { $agreed } of { $count } answers
    }
agreement-days = { $first } to { $last }
agreement-share = { $percent }%
answers-title = Your answers
answers-weeks = Week by week
answers-note = Each answer is compared with the rules that you had when you gave it. A stay counts once, and only if they were right for everyone. You are asked most where they may be wrong.
answers-latest = Your latest answers
answers-empty = You have not answered anything yet.
# $answer is what was answered for a group, and $note is its follow-up.
answers-with-note = { $answer } ({ $note })
