//! Edits that merge two rules into one without changing any decision.
//!
//! Redundant rules are not handled here. The main search finds them, as removals that lose nothing.

use super::edit::{Edit, Scored};
use super::feature_space::FeatureSpace;
use super::fit_times::simplified;
use crate::policy::Rule;

pub(super) fn edits(space: &FeatureSpace<'_>) -> Vec<Scored> {
    let rules = &space.policy().rules;
    let pairs =
        rules.iter().enumerate().flat_map(|(at, first)| rules[at + 1..].iter().map(move |second| (first, second)));
    let merge = |(first, second): (&Rule, &Rule)| {
        let edit = Edit { removed: vec![first.clone(), second.clone()], ..Edit::add(merged(first, second)?) };
        Some(Scored { score: -edit.cost(space), edit })
    };
    pairs.filter_map(merge).collect()
}

/// The one rule that holds wherever either does, if they differ in one respect alone.
fn merged(a: &Rule, b: &Rule) -> Option<Rule> {
    fn same<T: PartialEq>(a: &[T], b: &[T]) -> bool {
        a.iter().all(|item| b.contains(item)) && b.iter().all(|item| a.contains(item))
    }
    /// An empty list means "no condition", so its union with any other list is empty too.
    fn union<T: PartialEq + Clone>(a: &[T], b: &[T]) -> Vec<T> {
        let both = a.iter().chain(b.iter().filter(|item| !a.contains(item))).cloned();
        if a.is_empty() || b.is_empty() { vec![] } else { both.collect() }
    }
    if a.action != b.action || !same(&a.not_at, &b.not_at) {
        return None;
    }
    match (same(&a.who, &b.who), same(&a.when, &b.when), same(&a.at, &b.at)) {
        (_, true, true) => Some(Rule { who: union(&a.who, &b.who), ..a.clone() }),
        (true, false, true) => Some(Rule { when: simplified(union(&a.when, &b.when)), ..a.clone() }),
        (true, true, false) => Some(Rule { at: union(&a.at, &b.at), ..a.clone() }),
        _ => None,
    }
}
