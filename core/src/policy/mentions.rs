//! Finding every name in a value. The store keeps an id in the place of each, so a new name changes no stored value.

use super::{PlaceRef, Policy, Reason, Renaming, Rule, Sort};

/// A value that mentions contacts, groups or places by name.
pub(crate) trait Mentions {
    /// Calls `visit` with each name, which it may change.
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String));
}

/// A bare name is that of a contact or a group.
impl Mentions for String {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        visit(Sort::People, self);
    }
}

impl<T: Mentions> Mentions for Vec<T> {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        self.iter_mut().for_each(|item| item.each_name(visit));
    }
}

impl<T: Mentions> Mentions for Option<T> {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        self.iter_mut().for_each(|item| item.each_name(visit));
    }
}

impl Mentions for PlaceRef {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        if let Self::Named { name } = self {
            visit(Sort::Place, name);
        }
    }
}

impl Mentions for Rule {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        self.who.each_name(visit);
        self.at.each_name(visit);
        self.not_at.each_name(visit);
    }
}

impl Mentions for Policy {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        self.contacts.each_name(visit);
        for group in &mut self.groups {
            group.name.each_name(visit);
            group.members.each_name(visit);
        }
        self.places.iter_mut().for_each(|place| visit(Sort::Place, &mut place.name));
        self.rules.each_name(visit);
        self.waiting.each_name(visit);
    }
}

impl Mentions for Reason {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        if let Self::Shared { rules } | Self::Hidden { rules } = self {
            rules.each_name(visit);
        }
    }
}

/// The old name is a fact about the past, and stays as it is.
impl Mentions for Renaming {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        visit(self.old.sort(), &mut self.new);
    }
}
