//! How a starting choice or a draft is applied to the owner's policy.

use crate::policy::{Change, Policy, Rule};

/// The change that replaces the lasting share rules of `groups` by `rules`. A rule that also names other people stays
/// in force for them, and all hide rules stay.
pub(super) fn in_place_of_own(policy: &Policy, groups: &[&str], rules: Vec<Rule>) -> Change {
    let is_own = |who: &String| groups.contains(&who.as_str());
    let earlier = policy.rules.iter().chain(&policy.waiting);
    let earlier = earlier.filter(|rule| !rule.hides() && !rule.is_timed() && rule.who.iter().any(is_own));
    let withdraw = |old: &Rule| match old.who.iter().filter(|who| !is_own(who)).cloned().collect::<Vec<_>>() {
        who if who.is_empty() => Change::RemoveRule { rule: old.clone() },
        who => Change::ReplaceRule { old: old.clone(), new: Rule { who, ..old.clone() } },
    };
    Change::Together { changes: earlier.map(withdraw).chain([Change::AddWaitingRules { rules }]).collect() }
}
