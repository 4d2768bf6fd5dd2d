//! What a change does to what people see.

use serde::{Deserialize, Serialize};

use super::{Person, Policy, Precision, Window};
use crate::Instant;

/// One way in which what some people see would change.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct Effect {
    /// Whom it concerns.
    pub who: Vec<Person>,
    /// What they would see then.
    pub precision: Precision,
    /// In which windows. None means at any time.
    pub when: Vec<Window>,
    /// If true, everywhere but at `places`; if false, at `places` and around `edges`.
    pub anywhere: bool,
    /// Names of places.
    pub places: Vec<String>,
    /// Names of places of which only a part is concerned.
    pub edges: Vec<String>,
    /// From when, if not at once.
    pub since: Option<Instant>,
    /// Until when, if not for good.
    pub until: Option<Instant>,
    /// Whether they would see more than before, and not less.
    #[serde(skip)]
    pub is_gain: bool,
    /// `who`, arranged for telling.
    #[serde(skip)]
    pub audience: Audience,
}

/// Some people, with contacts gathered under their groups.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    /// Every contact, in whichever group.
    Everyone,
    /// Not all of them.
    Several {
        /// The groups, and the contacts who are not told under one.
        parts: Vec<AudiencePart>,
    },
}

/// A group with those of its members who are concerned, or one contact.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Record)]
pub struct AudiencePart {
    /// The group or the contact.
    pub person: Person,
    /// The names of the members.
    pub members: Vec<String>,
}

impl Audience {
    pub(crate) fn of(who: &[Person], policy: &Policy) -> Self {
        if policy.people().iter().all(|person| who.contains(person)) {
            return Self::Everyone;
        }
        let members = |person: &Person| {
            let is_contact = matches!(person, Person::Contact { .. });
            let mut members = if is_contact { vec![] } else { policy.members_asked_as(person.name()) };
            members.retain(|name| who.contains(&Person::contact(name)));
            members
        };
        let told: Vec<String> = who.iter().flat_map(members).collect();
        let untold = who.iter().filter(|person| !told.iter().any(|name| name == person.name()));
        Self::Several {
            parts: untold.map(|person| AudiencePart { person: person.clone(), members: members(person) }).collect(),
        }
    }
}
