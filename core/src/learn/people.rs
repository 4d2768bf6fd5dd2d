//! The people whom the search tells apart. The search gets slower with each person, so a contact whom no rule or answer
//! names is represented by their group.

use std::collections::{BTreeMap, HashMap};

use super::sites::Sites;
use super::snapshot::EvidenceSnapshot;
use crate::policy::{ANYONE, Person};

/// At most this many contacts are told apart because answers name them. Answers about any others count for their group.
const MOST_SINGLED_OUT: usize = 12;

pub(super) struct DistinctPeople {
    /// One person for each group, in order, then one for a contact in no group, then the individual contacts.
    pub people: Vec<Person>,
    /// How many contacts each of `people` represents.
    pub headcount: Vec<f32>,
    /// For each person that the policy knows, the index in `people` of their representative.
    pub representatives: HashMap<Person, usize>,
}

impl DistinctPeople {
    pub fn new(snapshot: &EvidenceSnapshot, sites: &Sites) -> Self {
        let policy = sites.book.policy();
        let observations = &snapshot.observations;
        let mut told_apart: Vec<Person> = most_misjudged(snapshot, sites).into_iter().cloned().collect();
        told_apart.extend(ungrouped_in_need_of_names(snapshot));
        let representative = |person: &Person| {
            let Person::Contact { name } = person else { return person.clone() };
            let singled_out = told_apart.contains(person) || policy.rules.iter().any(|rule| rule.who.contains(name));
            match policy.groups_of(name).collect::<Vec<_>>()[..] {
                [] if !singled_out => Person::Ungrouped,
                [group] if !singled_out => Person::of_group(group),
                _ => person.clone(),
            }
        };
        let people: Vec<Person> =
            policy.people().into_iter().filter(|person| representative(person) == *person).collect();
        let with_representative = |person: Person| {
            let theirs = representative(&person);
            people.iter().position(|one| *one == theirs).map(|index| (person, index))
        };
        let representatives: HashMap<Person, usize> =
            policy.people().into_iter().filter_map(with_representative).collect();
        let count = |(index, person): (usize, &Person)| {
            let contacts = representatives
                .iter()
                .filter(|&(who, &at)| at == index && matches!(who, Person::Contact { .. }))
                .count();
            // An empty group still gets some weight, because its rules will apply to whoever joins it.
            (contacts as f32).max(if observations.iter().any(|one| one.person == *person) { 1.0 } else { 0.25 })
        };
        Self { headcount: people.iter().enumerate().map(count).collect(), people, representatives }
    }
}

/// A rule for everyone else would reach every group too. While some group has not been answered about, the answers about
/// everyone else can be followed only by rules that name those contacts.
fn ungrouped_in_need_of_names(snapshot: &EvidenceSnapshot) -> Vec<Person> {
    let policy = &snapshot.policy;
    let is_answered = |person: &Person| snapshot.observations.iter().any(|one| one.person == *person);
    let has_bystander = || policy.groups.iter().any(|group| !is_answered(&Person::of_group(&group.name)));
    let contacts = policy.members_asked_as(ANYONE);
    let are_needed = contacts.len() <= MOST_SINGLED_OUT && is_answered(&Person::Ungrouped) && has_bystander();
    contacts.into_iter().filter(|_| are_needed).map(Person::contact).collect()
}

/// The contacts whom answers name individually. If there are too many, it keeps those for whom the rules were most
/// often wrong.
fn most_misjudged<'a>(snapshot: &'a EvidenceSnapshot, sites: &Sites) -> Vec<&'a Person> {
    let mut mistakes: BTreeMap<&Person, u32> = BTreeMap::new();
    let observations = snapshot.observations.iter().zip(&sites.of_observations);
    for (one, &site) in observations.filter(|(one, _)| matches!(one.person, Person::Contact { .. })) {
        let given = sites.book.decide(&one.person, one.span.middle(), &one.zone, &sites.all[site]);
        *mistakes.entry(&one.person).or_default() += u32::from(given.precision != one.wanted);
    }
    let mut contacts: Vec<&Person> = mistakes.keys().copied().collect();
    contacts.sort_by_key(|contact| std::cmp::Reverse(mistakes[contact]));
    contacts.truncate(MOST_SINGLED_OUT);
    contacts
}
