## The rules and their history.

# Of the changes to the rules.
history-title = History
history-by-owner = { $time }
history-by-suggestion = { $time } · a suggestion
history-by-undo = { $time } · an undo
history-by-restore = { $time } · a restore
rules-history-of-changes = History of changes
rules-history-detail = Any of them can be undone
rules-draft-title = Start over from your answers
rules-draft-detail = A fresh set of rules to look at
# A button that drafts new rules.
rules-draft = Draft
rules-waiting-detail = Not in use until you have marked such a place under Places.
rules-unmarked-detail = It names a kind of place that you have yet to mark under Places.
rules-sharing-has-ended = Sharing has ended.
rules-others-still-apply = That has ended, but other rules still share with { $names }.
rules-remove-done = The rule has been removed.
rules-undo-this-change = Undo this change?
rules-undone = Undone.
rules-empty-title = No rules, so nothing is shared
rules-empty-text = Add one, or choose ready-made rules for a group below.
rules-add-rule = Add a rule
rules-week-by-group = The week, by group
rules-ready-made-label = Ready-made rules for { $name }
history-empty = Nothing has been changed yet.
history-forgotten-place = A place that has since been forgotten.

## The form for a rule.

# Above the choice of how much to show.
rule-form-show = Show
# Above the choice of people.
rule-form-to-whom = To
rule-form-any-place-of-kind =
    { $kind ->
        [home] Any home place
        [work] Any work place
       *[school] Any school place
    }
rule-form-days = Days
# Takes the place of the fourth precision-label, with room for about 8 letters.
rule-form-hide-me = Hide me
rule-form-everyone = Everyone
rule-form-when = When
rule-form-any-time = Any time
rule-form-certain-times = Certain times
rule-form-where = Where
rule-form-anywhere = Anywhere
rule-form-certain-places = Certain places
rule-form-only-at = Only at
rule-form-except-at = Except at
rule-form-alter-suggestion = Alter the suggestion
rule-form-change-this-rule = Change this rule
rule-form-new-rule = New rule
rule-form-empty-window = The two times are the same. For a whole day, choose midnight to midnight.
rule-form-needs-people = Choose whom the rule is for.
rule-form-needs-day = Choose at least one day.
rule-form-needs-place = Choose at least one place.
rule-form-saved = The rule has been saved.
rule-form-saved-without-place = The rule has been saved. It names a kind of place that you have yet to mark under Places.
rule-form-unmarked-exception = One of the exceptions is a kind of place that you have yet to mark under Places. Until you do, this rule goes on sharing there.
rule-form-duplicate = You have this rule already.
rule-form-never-holds = These exceptions leave no place at which the rule would hold.
rule-form-add-times = Add other times
rule-form-overnight = A time can run past midnight: Friday from { $from } to { $to } ends on Saturday.
rule-form-add-exceptions = Except at…
rule-form-note = An area is about { $area } across, and a city about { $city }. A rule that hides you always wins.
rule-form-remove = Remove this rule
