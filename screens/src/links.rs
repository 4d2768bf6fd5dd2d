//! The addresses of pages that are about one thing. They hold its id, so that no name stays in a browser's history and
//! a link outlasts a new name.

use jiff::civil::Date;
use thereabouts_core::policy::Rule;
use thereabouts_core::track::StintId;
use thereabouts_core::{Directory, NameId};

/// The key of `anyone`, which has no id.
const ANYONE_KEY: i64 = 0;

pub struct Links(pub Directory);

impl Links {
    /// What stands for a contact, a group or `anyone` in an address or in the name of a field.
    pub fn key(&self, name: &str) -> i64 {
        self.0.people.get(name).map_or(ANYONE_KEY, |id| id.0)
    }

    pub fn place_key(&self, name: &str) -> i64 {
        self.0.places.get(name).map_or(ANYONE_KEY, |id| id.0)
    }

    pub fn person(&self, name: &str) -> String {
        person(NameId(self.key(name)))
    }

    pub fn person_view(&self, name: &str) -> String {
        format!("person-view?k={}", self.key(name))
    }

    pub fn person_edit(&self, name: &str) -> String {
        format!("person-edit?k={}", self.key(name))
    }

    pub fn choice(&self, name: &str) -> String {
        format!("choice?k={}", self.key(name))
    }

    /// The page or the form `page`, about the contact `name`.
    pub fn about(&self, page: &str, name: &str) -> String {
        format!("{page}?k={}", self.key(name))
    }

    pub fn group(&self, name: &str) -> String {
        format!("group?k={}", self.key(name))
    }

    pub fn ready_made_rules(&self, name: &str) -> String {
        format!("group-start?k={}", self.key(name))
    }

    pub fn place(&self, name: &str) -> String {
        format!("place?k={}", self.place_key(name))
    }
}

pub fn person(id: NameId) -> String {
    format!("person?k={}", id.0)
}

/// The offer to hide a place, after which the owner goes on to the page `next`.
pub fn hide_place(id: NameId, next: &str) -> String {
    format!("hide?k={}&next={}", id.0, encoded(next))
}

/// An address as the value of a field in another.
pub fn encoded(address: &str) -> String {
    url::form_urlencoded::byte_serialize(address.as_bytes()).collect()
}

pub fn unnamed_place(stint: StintId) -> String {
    format!("place?stay={}", stint.0)
}

pub fn day(date: Date) -> String {
    format!("timeline?day={date}")
}

/// The calendar of the month that `date` is in.
pub fn month(date: Date) -> String {
    format!("calendar?day={}", date.first_of_month())
}

pub fn rule_key(rule: &Rule) -> i64 {
    rule.id.map_or(0, |id| id.0)
}
