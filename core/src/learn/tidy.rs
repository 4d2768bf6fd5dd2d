//! Keeps the rules few. Each edit joins its new rules to those that the same people have, and drops what has become
//! needless, so that the owner is never asked to tidy up.

use std::collections::BTreeSet;

use super::edit::Edit;
use super::feature_space::FeatureSpace;
use super::fit_times::simplified;
use crate::policy::{Rule, Week};

/// An edit of the rules of one audience.
pub(super) struct OwnRules {
    pub who: String,
    /// Indices of rules that name the audience, and stop doing so.
    pub removed: Vec<usize>,
    pub added: Vec<Rule>,
}

impl OwnRules {
    /// Changes no decision.
    pub fn tidy(&mut self, space: &FeatureSpace<'_>) {
        let rules = &space.policy().rules;
        let mut pending: Vec<Rule> = self.added.drain(..).collect();
        while let Some(new) = pending.pop() {
            let as_own = |at: usize| Rule { who: new.who.clone(), id: None, ..rules[at].clone() };
            let is_kept = |at: &usize| {
                new.who == [self.who.as_str()] && rules[*at].who.contains(&self.who) && !self.removed.contains(at)
            };
            let kept: Vec<usize> = (0..rules.len()).filter(is_kept).collect();
            let with_added =
                self.added.iter().enumerate().find_map(|(nth, other)| Some((nth, united(space, other, &new)?)));
            if let Some((nth, both)) = with_added {
                self.added.remove(nth);
                pending.push(both);
            } else if let Some((at, both)) = kept.iter().find_map(|&at| Some((at, united(space, &as_own(at), &new)?))) {
                if both != as_own(at) {
                    self.removed.push(at);
                    pending.push(both);
                }
            } else {
                self.added.insert(0, new);
            }
        }
    }

    /// The edit for all of `audiences`. A rule that also names others stays for them, and audiences that get the same
    /// rule share it.
    pub fn joined(space: &FeatureSpace<'_>, audiences: Vec<Self>) -> Edit {
        let removed: BTreeSet<usize> = audiences.iter().flat_map(|own| own.removed.clone()).collect();
        let mut edit = Edit { removed: removed.into_iter().collect(), ..Edit::default() };
        let remnant = |&at: &usize| {
            let old = &space.policy().rules[at];
            let keeps = |who: &&String| !audiences.iter().any(|own| own.who == **who && own.removed.contains(&at));
            Rule { who: old.who.iter().filter(keeps).cloned().collect(), ..old.clone() }
        };
        let remnants: Vec<Rule> = edit.removed.iter().map(remnant).filter(|rule| !rule.who.is_empty()).collect();
        for rule in audiences.into_iter().flat_map(|own| own.added).chain(remnants) {
            add_or_join(&mut edit.added, Rule { id: None, ..rule });
        }
        edit
    }
}

/// Adds `rule` to `rules`. If one of them differs only in its audience, that rule's audience is extended instead.
pub(super) fn add_or_join(rules: &mut Vec<Rule>, rule: Rule) {
    match rules.iter_mut().find(|known| **known == Rule { who: known.who.clone(), ..rule.clone() }) {
        Some(known) => known.who = union(&known.who, &rule.who),
        None => rules.push(rule),
    }
}

/// The one rule that does what two rules for the same people do together, if there is one.
fn united(space: &FeatureSpace<'_>, a: &Rule, b: &Rule) -> Option<Rule> {
    if let Some((whole, _)) = [(a, b), (b, a)].into_iter().find(|(whole, part)| covers(space, whole, part)) {
        return Some(whole.clone());
    }
    if a.action != b.action || !is_same_set(&a.not_at, &b.not_at) {
        return None;
    }
    // The two lists that differ are not empty. An empty one sets no condition, so its rule would have covered the
    // other.
    match (Week::of(&a.when) == Week::of(&b.when), is_same_set(&a.at, &b.at)) {
        (false, true) => Some(Rule { when: simplified(union(&a.when, &b.when)), ..a.clone() }),
        (true, false) if !a.at.is_empty() && !b.at.is_empty() => Some(Rule { at: union(&a.at, &b.at), ..a.clone() }),
        _ => None,
    }
}

/// Whether `part` adds nothing to `whole`. A list of places never covers a rule that holds anywhere.
fn covers(space: &FeatureSpace<'_>, whole: &Rule, part: &Rule) -> bool {
    let holds_where_part_does = || {
        let [whole, part] = [whole, part].map(|rule| space.sites.holding(rule));
        whole.into_iter().zip(part).all(|(whole, part)| whole || !part)
    };
    whole.hides() == part.hides()
        && whole.action.precision() >= part.action.precision()
        && (whole.at.is_empty() || !part.at.is_empty())
        && Week::of(&part.when).without(&Week::of(&whole.when)).is_empty()
        && holds_where_part_does()
}

fn is_same_set<T: PartialEq>(a: &[T], b: &[T]) -> bool {
    a.iter().all(|item| b.contains(item)) && b.iter().all(|item| a.contains(item))
}

fn union<T: PartialEq + Clone>(a: &[T], b: &[T]) -> Vec<T> {
    a.iter().chain(b.iter().filter(|item| !a.contains(item))).cloned().collect()
}
