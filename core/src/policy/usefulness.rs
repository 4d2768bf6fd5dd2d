//! Rules that are sound but of no use: one that is there already, and one that can never hold.

use std::collections::HashSet;
use std::hash::Hash;

use super::outlook::Probe;
use super::{Kind, Located, Policy, Rule, Rulebook, is_same_time};
use crate::Result;

impl Rule {
    /// Whether it says what `other` says, in whatever order and with the week cut up in whatever way.
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        self.action == other.action
            && self.term() == other.term()
            && is_same_time(&self.when, &other.when)
            && is_same_set(&self.who, &other.who)
            && is_same_set(&self.at, &other.at)
            && is_same_set(&self.not_at, &other.not_at)
    }
}

impl Policy {
    /// Whether the exceptions of `rule` leave it any spot to hold at, among these places or at one that is added later.
    pub fn leaves_room_for(&self, rule: &Rule) -> Result<bool> {
        let alone = Rulebook::new(Self { rules: vec![rule.clone()], waiting: vec![], ..self.clone() })?;
        let probes = Probe::all(&self.places.iter().collect::<Vec<_>>());
        let holds_at_kind = |&kind: &Kind| alone.clauses.iter().any(|clause| clause.holds_at(&Located::at_kind(kind)));
        Ok(alone.holding_at(&probes).iter().any(|holds| holds.contains(0)) || Kind::ALL.iter().any(holds_at_kind))
    }
}

fn is_same_set<T: Eq + Hash>(these: &[T], those: &[T]) -> bool {
    these.iter().collect::<HashSet<_>>() == those.iter().collect()
}
