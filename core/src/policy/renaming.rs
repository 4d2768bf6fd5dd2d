//! Giving something a new name, and spelling every mention of a name as the policy does.

use serde::{Deserialize, Serialize};

use super::names::{check_name, comparable, find, without_direction_marks};
use super::{Name, PlaceRef, Policy, Rule};
use crate::error::ensure;
use crate::{AgentError, Problem, Result};

/// A new name that has been given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Renaming {
    /// What it was called before.
    pub old: Name,
    pub new: String,
}

impl Policy {
    /// `rule` with its people and places spelt as this policy spells them.
    pub(super) fn respelt(&self, mut rule: Rule) -> Rule {
        for who in &mut rule.who {
            *who = self.spelling(who);
        }
        for place in rule.at.iter_mut().chain(&mut rule.not_at) {
            if let PlaceRef::Named { name } = place {
                *name = self.place_spelling(name);
            }
        }
        rule
    }

    /// Spells each name as `present` does, so that a file's "zoë" is still the Zoë who is paired, and then each
    /// mention like the name itself.
    pub(super) fn respell_like(&mut self, present: &Self) {
        let written = self.clone();
        for name in self.contacts.iter_mut().chain(self.groups.iter_mut().map(|group| &mut group.name)) {
            *name = present.spelling(name);
        }
        for place in &mut self.places {
            place.name = present.place_spelling(&place.name);
        }
        let respelt = |rules: Vec<Rule>| rules.into_iter().map(|rule| self.respelt(rule)).collect::<Vec<_>>();
        let rules = respelt(written.rules);
        let waiting = respelt(written.waiting);
        self.rules = rules;
        self.waiting = waiting;
        for (at, group) in written.groups.iter().enumerate() {
            self.groups[at].members = group.members.iter().map(|member| self.spelling(member)).collect();
        }
    }

    /// The renaming of `old` to `new`. It fails unless `old` exists and `new` is a valid name that is free.
    pub(super) fn renaming(&self, old: &Name, new: &str) -> Result<Renaming> {
        let names = self.names_like(old);
        let unknown = || AgentError::from(Problem::UnknownName { name: old.text().into() });
        let known = find(names.iter().copied(), old.text()).ok_or_else(unknown)?;
        let new = without_direction_marks(new);
        check_name(&new)?;
        let is_taken = names.iter().any(|name| *name != known && comparable(name) == comparable(&new));
        ensure!(!is_taken, Problem::NameIsTaken { name: new });
        Ok(Renaming { old: old.like(known), new })
    }

    /// Calls something by a new name wherever it is mentioned.
    pub(crate) fn rename(&mut self, old: &Name, new: &str) {
        let names: Vec<&mut String> = match old {
            Name::Place { .. } => self.places.iter_mut().map(|place| &mut place.name).collect(),
            Name::People { .. } => {
                let groups = self.groups.iter_mut().flat_map(|group| group.members.iter_mut().chain([&mut group.name]));
                self.contacts.iter_mut().chain(groups).collect()
            }
        };
        names.into_iter().filter(|name| *name == old.text()).for_each(|name| *name = new.into());
        self.rules.iter_mut().chain(&mut self.waiting).for_each(|rule| rule.rename(old, new));
    }
}

impl Rule {
    pub(crate) fn rename(&mut self, old: &Name, new: &str) {
        match old {
            _ if old.text() == new => {}
            Name::People { name } => replace(&mut self.who, name, new.into()),
            Name::Place { name } => {
                replace(&mut self.at, &PlaceRef::named(name), PlaceRef::named(new));
                replace(&mut self.not_at, &PlaceRef::named(name), PlaceRef::named(new));
            }
        }
    }
}

fn replace<T: PartialEq>(items: &mut Vec<T>, old: &T, new: T) {
    if let Some(at) = items.iter().position(|item| item == old).filter(|_| !items.contains(&new)) {
        items[at] = new;
    }
    items.retain(|item| item != old);
}
