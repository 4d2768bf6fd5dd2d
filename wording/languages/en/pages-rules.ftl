## The rules and their history.

# Of the changes to the rules.
history-title = History
history-by-owner = { $time }
history-by-suggestion = { $time } · a suggestion
history-by-undo = { $time } · an undo
history-by-restore = { $time } · a restore
rules-history-of-changes = History of changes
rules-any-of-them-can = Any of them can be undone
rules-start-over-from-your-answers = Start over from your answers
rules-fresh-set-of-rules = A fresh set of rules to look at
rules-draft = Draft
rules-not-in-use-until = Not in use until you have marked such a place under Places.
rules-sharing-has-ended = Sharing has ended.
rules-rule-has-been-removed = The rule has been removed.
rules-undo-this-change = Undo this change?
rules-undone = Undone.
rules-no-rules-so-nothing = No rules, so nothing is shared
rules-add-one-or-choose = Add one, or choose ready-made rules for a group below.
rules-add-rule = Add a rule
rules-week-by-group = The week, by group
rules-ready-made-rules-for-name = Ready-made rules for { $name }
history-nothing-has-been-changed-yet = Nothing has been changed yet.
history-place-that-has-since = A place that has since been forgotten.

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
rule-form-two-times-are-same = The two times are the same. For a whole day, choose midnight to midnight.
rule-form-choose-whom-rule-is-for = Choose whom the rule is for.
rule-form-choose-at-least-one-day = Choose at least one day.
rule-form-choose-at-least-one-place = Choose at least one place.
rule-form-rule-has-been-saved = The rule has been saved.
rule-add-other-times = Add other times
rule-except-at = Except at…
rule-area-is-about-1 = An area is about 1 km across, and a city about 30 km. A rule that hides you always wins.
rule-remove-this-rule = Remove this rule
