//! One edit of the real rules: what it does on the grid, what it costs, and its change of the policy.

use super::complexity::complexity;
use super::feature_space::FeatureSpace;
use super::loss::Loss;
use super::shape::{Outcome, Shape, each_situation};
use crate::policy::{Change, Place, PlaceRef, Policy, Rule};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Edit {
    /// The indices of the rules that it removes.
    pub removed: Vec<usize>,
    pub added: Vec<Rule>,
    pub moved: Option<Move>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Move {
    pub contact: String,
    pub group: String,
    pub joins: bool,
}

impl Edit {
    /// The complexity that it adds, which is negative if it makes the rules simpler.
    pub fn cost(&self, space: &FeatureSpace<'_>) -> f32 {
        let added: f32 = self.added.iter().map(|rule| complexity(space.snapshot, rule)).sum();
        let removed: f32 = self.removed_rules(space).map(|rule| complexity(space.snapshot, rule)).sum();
        added - removed
    }

    pub fn removed_rules<'a>(&'a self, space: &'a FeatureSpace<'_>) -> impl Iterator<Item = &'a Rule> {
        self.removed.iter().map(|&at| &space.policy().rules[at])
    }

    /// Calls `visit` with each row of the people `who` that it could change, and what the rules would then do there.
    pub fn each_row(
        &self,
        space: &FeatureSpace<'_>,
        loss: &Loss,
        who: &[String],
        mut visit: impl FnMut(usize, Outcome),
    ) {
        let rules = &space.policy().rules;
        let new: Vec<(&Rule, Shape)> = self.added.iter().map(|rule| (rule, space.shape(rule))).collect();
        let touched = new.iter().map(|(_, shape)| shape).chain(self.removed.iter().map(|&at| &space.shapes[at]));
        let situations = if self.moved.is_some() {
            space.everywhere()
        } else {
            touched.fold(0, |all, shape| all | shape.situations)
        };
        for person in space.named_by(who) {
            let names_them = |rule: &Rule| rule.who.iter().any(|who| self.names(space, who, person));
            let kept: Vec<usize> = match self.moved {
                Some(_) => (0..rules.len()).filter(|&at| names_them(&rules[at])).collect(),
                None => space.rules_of[person].iter().copied().filter(|at| !self.removed.contains(at)).collect(),
            };
            let new = new.iter().filter(|(rule, _)| names_them(rule)).map(|&(_, shape)| loss.confined(person, shape));
            let shapes: Vec<Shape> = kept.into_iter().map(|at| space.shapes[at]).chain(new).collect();
            each_situation(situations)
                .for_each(|situation| visit(space.row(person, situation), Outcome::of(&shapes, situation)));
        }
    }

    /// Whether a rule for `who` applies to `person` once the edit is made.
    fn names(&self, space: &FeatureSpace<'_>, who: &str, person: usize) -> bool {
        match &self.moved {
            Some(moved) if moved.group == who => moved.joins,
            _ => space.audience(who).is_some_and(|audience| space.covers[audience][person]),
        }
    }

    /// The edit as a change of the owner's policy, to which it first adds any unnamed place that it uses.
    pub fn change(&self, space: &FeatureSpace<'_>) -> Change {
        let unmarked = |place: &Place| Change::SetPlace { place: Place { kind: None, ..place.clone() } };
        let mut changes: Vec<Change> = self.new_places(space).map(unmarked).collect();
        let mut removed: Vec<Rule> = self.removed_rules(space).cloned().collect();
        for new in self.added.iter().cloned() {
            let is_forerunner = |old: &mut Rule| old.who.iter().any(|who| new.who.contains(who));
            let forerunner = removed.extract_if(.., is_forerunner).next();
            changes.push(match forerunner {
                Some(old) => Change::ReplaceRule { old, new },
                None => Change::AddRule { rule: new },
            });
        }
        changes.extend(removed.into_iter().map(|rule| Change::RemoveRule { rule }));
        changes.extend(self.moved.iter().map(|moved| moved.change(space.policy())));
        if changes.len() == 1 { changes.swap_remove(0) } else { Change::Together { changes } }
    }

    /// The unnamed places that its rules use.
    pub fn new_places<'a>(&'a self, space: &'a FeatureSpace<'_>) -> impl Iterator<Item = &'a Place> {
        let uses = |name: &str| self.added.iter().flat_map(Rule::places).any(|place| *place == PlaceRef::named(name));
        space.snapshot.unnamed.iter().filter(move |place| uses(&place.name))
    }
}

impl Move {
    fn change(&self, policy: &Policy) -> Change {
        let others = policy.groups_of(&self.contact).filter(|group| *group != self.group);
        let groups = others.chain(self.joins.then_some(self.group.as_str())).map(String::from).collect();
        Change::SetContact { name: self.contact.clone(), groups }
    }
}
