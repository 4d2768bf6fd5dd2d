### What a change of the rules does.

contact-added = Added the contact { $name }.
contact-removed = Removed the contact { $name }.
group-added = Added the group { $name }.
group-removed = Removed the group { $name }.
member-added = Put { $name } in { $group }.
member-removed = Took { $name } out of { $group }.
place-with-kind = { $name } ({ $kind })
place-added = Added the place { $place }.
place-changed = Changed the place { $place }.
place-removed = Removed the place { $place }.
rule-added = Added: { $rule }
rule-removed = Removed: { $rule }
waiting-rule-added = Added, once such a place is known: { $rule }
# $term is empty, or clause-until.
pause-begun = Pause all sharing{ $term }.
pause-ended = Ended the pause.
caution-set = Set caution to { $caution }.
renamed = Renamed { $old } to { $new }.
pairing-ended = The pairing with { $name } ends for good.
pairing-shelved = { $name } gets nothing. An undo within 30 days brings the pairing back.
pairing-restored = { $name } is paired again.

## Who would see what. $who may be one person or many. $where is one of the reach messages. $when and $term are empty, or
## clauses as in a rule.

effect-gain =
    { $precision ->
        [exact] { $who } would newly see your exact location { $where },{ $when }{ $term }.
        [area] { $who } would newly see your rough area { $where },{ $when }{ $term }.
       *[city] { $who } would newly see your city { $where },{ $when }{ $term }.
    }
effect-loss =
    { $precision ->
        [area] { $who } would see only your rough area { $where },{ $when }{ $term }.
        [city] { $who } would see only your city { $where },{ $when }{ $term }.
       *[none] Your location would be hidden from { $who } { $where },{ $when }{ $term }.
    }
group-with-members = { $group } ({ $members })
takeover-from-named =
    { $count ->
        [one] { $place } would take over { $count } stay from { $from }. Forgetting { $place } would erase it too.
       *[other] { $place } would take over { $count } stays from { $from }. Forgetting { $place } would erase them too.
    }
takeover-from-unnamed =
    { $count ->
        [one] { $place } would take over { $count } stay at another place that has no name. Forgetting { $place } would erase it too.
       *[other] { $place } would take over { $count } stays at other places that have no name. Forgetting { $place } would erase them too.
    }
unhidden =
    { $in_part ->
        [yes] Part of { $place } would no longer be hidden from { $who }.
       *[no] { $place } would no longer be hidden from { $who }.
    }

## $places is a list of place-in-condition, and $names and $edges are lists of bare names.

reach-anywhere = anywhere
reach-wherever = wherever you are
# The sentence must say nothing of what is seen at these places. "Anywhere but at" would suggest the opposite there.
reach-away = when you are away from { $names }
reach-away-and-edges = when you are away from { $names }, and also in part of { $edges }
reach-edges = in part of { $edges }
reach-places = at { $places }
reach-places-and-edges = at { $places } and in part of { $edges }
