//! The policy as plain data, and looking things up in it by name.

use serde::{Deserialize, Serialize};

use super::names::{check_name, find, numbered, without_direction_marks};
use super::{ANYONE, Name, Pause, Person, Place, Rule};
use crate::{Instant, Point};

/// Who may see what, when and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, uniffi::Record)]
#[serde(default, deny_unknown_fields)]
pub struct Policy {
    /// How many times worse a wrong share is than a wrong refusal, when suggestions are weighed.
    pub caution: f64,
    /// Everyone who can be answered at all, paired or not.
    pub contacts: Vec<String>,
    /// Sets of contacts. They may overlap.
    #[serde(with = "groups_as_map")]
    pub groups: Vec<Group>,
    /// The places that the owner named or that a rule uses.
    pub places: Vec<Place>,
    /// The rules, whose order never matters.
    pub rules: Vec<Rule>,
    /// Share rules that are not in force yet. Each joins `rules` once a place of every kind that it names is known,
    /// since "not at home" with no home would share home.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<Rule>,
    /// The latest pause. It is no part of a policy file, and [`Change::Replace`](super::Change::Replace) leaves it as it is.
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
    /// Contacts and groups, which share one set of names.
    pub(crate) fn people_names(&self) -> impl Iterator<Item = &String> + Clone {
        self.contacts.iter().chain(self.groups.iter().map(|group| &group.name))
    }

    /// The names that one of the same sort as `name` must differ from.
    pub(crate) fn names_like(&self, name: &Name) -> Vec<&String> {
        match name {
            Name::People { .. } => self.people_names().collect(),
            Name::Place { .. } => self.places.iter().map(|place| &place.name).collect(),
        }
    }

    /// The policy's own spelling of a contact's or a group's name, or the spelling that a new one would get.
    pub fn spelling(&self, typed: &str) -> String {
        find(self.people_names(), typed).cloned().unwrap_or_else(|| without_direction_marks(typed))
    }

    /// The same for a place.
    pub fn place_spelling(&self, typed: &str) -> String {
        self.place(typed).map_or_else(|| without_direction_marks(typed), |place| place.name.clone())
    }

    /// Whether `name` is a contact. Here and below, a name that looks the same is the same.
    pub fn has_contact(&self, name: &str) -> bool {
        find(self.people_names(), name).is_some_and(|known| self.contacts.contains(known))
    }

    /// The group called `name`.
    pub fn group(&self, name: &str) -> Option<&Group> {
        let known = find(self.people_names(), name)?;
        self.groups.iter().find(|group| group.name == *known)
    }

    /// The names of the groups that `contact` is in.
    pub fn groups_of(&self, contact: &str) -> impl Iterator<Item = &str> {
        let contact = self.spelling(contact);
        self.groups.iter().filter(move |group| group.members.contains(&contact)).map(|group| group.name.as_str())
    }

    /// The contacts whom a question for `group` is about. For `anyone`, those in no group.
    pub fn members_asked_as(&self, group: &str) -> Vec<String> {
        match self.group(group) {
            Some(group) => group.members.clone(),
            None => self.contacts.iter().filter(|name| self.groups_of(name).next().is_none()).cloned().collect(),
        }
    }

    /// Whether a question about `group` is worth the owner's time. One about everyone else is not, while all their
    /// contacts are in groups.
    pub fn is_worth_asking_about(&self, group: &str) -> bool {
        group != ANYONE || self.groups.is_empty() || !self.members_asked_as(ANYONE).is_empty()
    }

    /// The place called `name`.
    pub fn place(&self, name: &str) -> Option<&Place> {
        let known = find(self.places.iter().map(|place| &place.name), name)?;
        self.places.iter().find(|place| place.name == *known)
    }

    /// Whether `name` is sound, and no other place has it.
    pub fn could_name_place(&self, name: &str) -> bool {
        check_name(name).is_ok() && self.place(name).is_none()
    }

    /// `wanted` if no place has that name, and otherwise the same with a number.
    pub fn free_place_name(&self, wanted: &str) -> String {
        let taken: Vec<String> = self.places.iter().map(|place| place.name.clone()).collect();
        if self.place(wanted).is_none() { wanted.into() } else { numbered(wanted, &taken) }
    }

    /// The place that `point` is at. One that lies within another comes before it, and otherwise the nearer middle.
    pub fn place_at(&self, point: Point) -> Option<&Place> {
        let holding: Vec<&Place> =
            self.places.iter().filter(|place| place.point().is_within(place.radius, point)).collect();
        let innermost = holding.iter().copied().filter(|place| !holding.iter().any(|other| place.encloses(other)));
        innermost.min_by(|a, b| a.point().distance(point).0.total_cmp(&b.point().distance(point).0))
    }

    /// The pause, while it holds.
    pub fn running_pause(&self, now: Instant) -> Option<Pause> {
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

impl Person {
    /// The groups under which questions ask about this person: a contact's own, or else everyone else.
    pub(crate) fn asked_as(&self, policy: &Policy) -> Vec<Self> {
        let Self::Contact { name } = self else { return vec![self.clone()] };
        let groups = policy.groups.iter().filter(|group| group.members.contains(name));
        let groups: Vec<Self> = groups.map(|group| Self::of_group(&group.name)).collect();
        if groups.is_empty() { vec![Self::Ungrouped] } else { groups }
    }

    /// All the names by which a rule takes this person in.
    pub(super) fn names_in<'a>(&'a self, policy: &'a Policy) -> impl Iterator<Item = &'a str> {
        let is_theirs = move |group: &&Group| matches!(self, Self::Contact { name } if group.members.contains(name));
        [ANYONE, self.name()].into_iter().chain(policy.groups.iter().filter(is_theirs).map(|group| group.name.as_str()))
    }

    /// Whether `who`, as a rule names someone, takes this person in.
    pub fn is_named_by(&self, who: &str, policy: &Policy) -> bool {
        let in_group = |name| policy.groups.iter().any(|group| group.name == who && group.members.contains(name));
        who == ANYONE || who == self.name() || matches!(self, Self::Contact { name } if in_group(name))
    }
}

/// Groups as a table of names, in the owner's order. A repeated name is kept, for validation to refuse.
mod groups_as_map {
    use serde::de::{MapAccess, Visitor};
    use serde::{Deserializer, Serializer};

    use super::Group;

    pub fn serialize<S: Serializer>(groups: &[Group], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(groups.iter().map(|group| (&group.name, &group.members)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Group>, D::Error> {
        deserializer.deserialize_map(Groups)
    }

    struct Groups;

    impl<'de> Visitor<'de> for Groups {
        type Value = Vec<Group>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a table of groups, each a list of contacts")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let entries = std::iter::from_fn(|| map.next_entry().transpose());
            entries.map(|entry| entry.map(|(name, members)| Group { name, members })).collect()
        }
    }
}
