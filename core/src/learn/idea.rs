//! The kinds of edit. Each is an idea for some audiences, and leaves the rules of all others as they are.

use super::complexity::complexity;
use super::cut::cut;
use super::edit::{Edit, Move};
use super::feature_space::FeatureSpace;
use super::reach::Reach;
use super::tidy::OwnRules;
use crate::policy::{ANYONE, PlaceRef, Rule};

/// A hide rule that patches a share rule ranks as if it gained this fraction. Mending the share rule is easier to read.
const PATCH: f32 = 0.5;
/// Each unit of complexity in an idea's conditions lowers its rank by about this fraction.
const PER_CONDITION: f32 = 0.2;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Idea {
    /// Groups, contacts or `anyone`, as rules name them.
    pub who: Vec<String>,
    pub plan: Plan,
}

/// Rules in a plan take their audience from the idea. The policy's rules are known by their indices.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Plan {
    /// Puts `new` in the place of `old`. Either may be empty, so this also adds a rule or removes one.
    Rewrite { old: Vec<usize>, new: Vec<Rule> },
    /// Shows no more than the precision of `part` at its times and places, whichever rules reach there.
    Limit { part: Rule },
    /// Narrows a rule for all contacts to `heirs`.
    HandDown { old: usize, heirs: Vec<String> },
    /// Puts a contact in a group, or takes them out.
    Move(Move),
}

impl Idea {
    pub fn new(who: &str, plan: Plan) -> Self {
        Self { who: vec![who.into()], plan }
    }

    /// The edit as the search scores it, before it has exceptions and before it is tidied.
    pub fn sketch(&self, space: &FeatureSpace<'_>) -> Option<Edit> {
        self.edit_with(space, |_| {})
    }

    /// The edit as the owner is offered it.
    pub fn edit(&self, space: &FeatureSpace<'_>, reach: &Reach<'_>) -> Option<Edit> {
        self.edit_with(space, |own| {
            if matches!(self.plan, Plan::Rewrite { .. }) {
                own.added = own.added.drain(..).map(|rule| reach.with_exceptions(rule)).collect();
            }
            own.tidy(space);
        })
    }

    fn edit_with(&self, space: &FeatureSpace<'_>, finish: impl Fn(&mut OwnRules)) -> Option<Edit> {
        let rules = &space.policy().rules;
        let mut audiences = vec![];
        for who in &self.who {
            let (removed, added) = match &self.plan {
                Plan::Move(moved) => return Some(Edit { moved: Some(moved.clone()), ..Edit::default() }),
                Plan::Rewrite { old, .. } if old.iter().any(|&at| !rules[at].who.contains(who)) => return None,
                Plan::Rewrite { old, new } => {
                    (old.clone(), new.iter().map(|rule| Rule { who: vec![who.clone()], ..rule.clone() }).collect())
                }
                Plan::Limit { part } => cut(space, who, part)?,
                Plan::HandDown { old, heirs } => (vec![*old], vec![Rule { who: heirs.clone(), ..rules[*old].clone() }]),
            };
            let mut own = OwnRules { who: who.clone(), removed, added };
            finish(&mut own);
            audiences.push(own);
        }
        Some(OwnRules::joined(space, audiences))
    }

    /// Whether it gives all contacts a share rule where they had none.
    pub fn is_new_for_anyone(&self) -> bool {
        let is_new_share =
            matches!(&self.plan, Plan::Rewrite { old, new } if old.is_empty() && !new.iter().all(Rule::hides));
        is_new_share && self.who == [ANYONE]
    }

    /// The factor by which its net gain is multiplied for ranking. Of two edits with similar gains the plainer comes
    /// first, however large the gains are, since it is less likely to need correcting.
    pub fn plainness(&self, space: &FeatureSpace<'_>) -> f32 {
        let rules = match &self.plan {
            Plan::Rewrite { new, .. } => &new[..],
            Plan::Limit { part } => std::slice::from_ref(part),
            Plan::HandDown { .. } | Plan::Move(_) => &[],
        };
        let plain = |rule: &Rule| complexity(space.snapshot, &Rule::new(rule.action, ANYONE));
        let conditions: f32 = rules.iter().map(|rule| complexity(space.snapshot, rule) - plain(rule)).sum();
        let can_mend = |who: &String| space.audience(who).is_some_and(|audience| !space.sees_by_other_rules(audience));
        let is_patched =
            matches!(self.plan, Plan::Rewrite { .. }) && rules.iter().any(is_patch) && self.who.iter().any(can_mend);
        (if is_patched { PATCH } else { 1.0 }) / (1.0 + PER_CONDITION * conditions)
    }
}

/// Whether `rule` hides anything but whole named places.
fn is_patch(rule: &Rule) -> bool {
    let is_whole = rule.when.is_empty() && rule.not_at.is_empty();
    let is_at_named_places = !rule.at.is_empty() && rule.at.iter().all(PlaceRef::is_named);
    rule.hides() && !(is_whole && is_at_named_places)
}
