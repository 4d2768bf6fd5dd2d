//! Rules, their meaning and their sentences. Pure: no database and no clock.
//!
//! A [`Policy`] is plain data, as the owner wrote it. A [`Rulebook`] is a policy that has been checked, so deciding by
//! one cannot fail.

mod change;
mod decision;
mod difference;
mod disclose;
mod file;
mod locate;
mod names;
mod outlook;
mod pause;
mod place;
mod preview;
mod renaming;
mod rule;
mod rulebook;
mod sentence;
mod validate;
mod week;
mod window;

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use change::Change;
pub(crate) use change::Revised;
pub use decision::{Decision, Reason};
pub use difference::Difference;
pub(crate) use disclose::{Authority, Disclosure, Whereabouts, disclose};
pub use disclose::{Location, cell};
pub use file::{parse_policy, policy_to_toml};
pub use locate::Located;
pub(crate) use locate::tag;
pub use names::Name;
pub(crate) use names::{check_name, comparable, with_note, without_direction_marks};
pub use outlook::{Override, WeekPicture, WeekSlot};
pub use pause::Pause;
pub use place::{Kind, Place, PlaceRef};
pub use preview::{Effect, Preview};
pub(crate) use renaming::Renaming;
pub use rule::{ANYONE, Action, Precision, Rule};
pub use rulebook::{Person, Rulebook, Ruling};
pub use sentence::{Wording, capitalised, list, plural};
pub(crate) use week::Week;
pub use window::{Day, TimeOfDay, Window};

/// Who may see what, when and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, uniffi::Record)]
#[serde(default, deny_unknown_fields)]
pub struct Policy {
    /// How many times worse a wrong share is than a wrong refusal, when suggestions are weighed.
    pub caution: f64,
    /// Everyone who can be answered at all, paired or not.
    pub contacts: Vec<String>,
    /// Sets of contacts. They may overlap.
    #[serde(with = "file::groups_as_map")]
    pub groups: Vec<Group>,
    /// The places that the owner named or that a rule uses.
    pub places: Vec<Place>,
    /// The rules, whose order never matters.
    pub rules: Vec<Rule>,
    /// Share rules that are not in force yet. Each joins `rules` once a place of every kind that it names is known,
    /// since "not at home" with no home would share home.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<Rule>,
    /// The latest pause. It is no part of a policy file, and [`Change::Replace`] leaves it as it is.
    #[serde(skip)]
    #[uniffi(default = None)]
    pub pause: Option<Pause>,
}

/// A named set of contacts.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct Group {
    /// Distinct from every contact's name.
    pub name: String,
    /// Names of contacts.
    pub members: Vec<String>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            caution: 2.0,
            contacts: vec![],
            groups: vec![],
            places: vec![],
            rules: vec![],
            waiting: vec![],
            pause: None,
        }
    }
}

impl Policy {
    /// Whether `name` is a contact. Here and below, a name that looks the same is the same.
    pub fn has_contact(&self, name: &str) -> bool {
        names::find(self.people_names(), name).is_some_and(|known| self.contacts.contains(known))
    }

    /// The group called `name`.
    pub fn group(&self, name: &str) -> Option<&Group> {
        let known = names::find(self.people_names(), name)?;
        self.groups.iter().find(|group| group.name == *known)
    }

    /// The names of the groups that `contact` is in.
    pub fn groups_of(&self, contact: &str) -> impl Iterator<Item = &str> {
        let contact = self.spelling(contact);
        self.groups.iter().filter(move |group| group.members.contains(&contact)).map(|group| group.name.as_str())
    }

    /// The place called `name`.
    pub fn place(&self, name: &str) -> Option<&Place> {
        let known = names::find(self.places.iter().map(|place| &place.name), name)?;
        self.places.iter().find(|place| place.name == *known)
    }

    /// The place that `point` is at. One that lies within another comes before it, and otherwise the nearer middle.
    pub fn place_at(&self, point: crate::Point) -> Option<&Place> {
        let holding = self.places.iter().filter(|place| place.point().is_within(place.radius, point));
        let innermost = holding.clone().filter(|place| !holding.clone().any(|other| place.encloses(other)));
        innermost.min_by(|a, b| a.point().distance(point).0.total_cmp(&b.point().distance(point).0))
    }

    /// The pause, while it holds.
    pub fn running_pause(&self, now: crate::Instant) -> Option<Pause> {
        self.pause.filter(|pause| pause.holds(now))
    }

    /// Whether a rule, in force or waiting, keeps `place` from someone by its name or by its kind.
    pub fn protects(&self, place: &Place) -> bool {
        self.rules.iter().chain(&self.waiting).any(|rule| rule.protects(place))
    }

    /// This policy without its timed rules and its pause: what learning looks at.
    #[must_use]
    pub fn lasting(&self) -> Self {
        let rules = self.rules.iter().filter(|rule| !rule.is_timed()).cloned().collect();
        Self { rules, pause: None, ..self.clone() }
    }

    /// Everyone whom a rule can tell apart: someone in each group alone, someone in no group, and each contact.
    pub fn people(&self) -> Vec<Person> {
        let members = self.groups.iter().map(|group| Person::Member { group: group.name.clone() });
        let contacts = self.contacts.iter().map(|name| Person::Contact { name: name.clone() });
        members.chain([Person::Ungrouped]).chain(contacts).collect()
    }
}
