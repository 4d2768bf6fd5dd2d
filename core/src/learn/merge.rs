//! Edits that change no decision and leave fewer words: two rules that can be one.
//!
//! A rule that has become redundant is found by the search itself, as a removal that loses nothing.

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
    /// An empty list sets no condition, so it takes in any other.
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
