//! Whom a draft tells apart, and the table that the answers give for each of them.

use std::collections::BTreeMap;

use super::bounds::Bounds;
use super::periods::periods_of;
use super::{Case, Parts, Period, Table, Tree};
use crate::audit::Observation;
use crate::learn::reach::Reach;
use crate::learn::sites::Sites;
use crate::learn::snapshot::EvidenceSnapshot;
use crate::policy::{Person, Policy, Precision};

/// At most this many contacts get a table of their own because they differ from their group.
const MOST_TOLD_APART: usize = 12;

pub(super) struct Wishes<'a> {
    policy: &'a Policy,
    /// The groups and contacts that answers are about.
    pub speakers: Vec<Person>,
    /// The periods of each speaker.
    pub periods: Vec<Vec<Period>>,
    /// Those who get a table: the groups that the answers speak for, and the contacts whom their group's table does not
    /// fit.
    pub people: Vec<Person>,
    /// Those of `people` whose share rules the draft takes the place of, as rules name them.
    pub audiences: Vec<String>,
    /// The bounds of each of `people`.
    bounds: Vec<Bounds>,
}

impl<'a> Wishes<'a> {
    pub fn new(snapshot: &'a EvidenceSnapshot, sites: &Sites, reach: &Reach<'_>) -> Self {
        let policy = &snapshot.policy;
        let mut answers: BTreeMap<&Person, Vec<&Observation>> = BTreeMap::new();
        snapshot.observations.iter().for_each(|one| answers.entry(&one.person).or_default().push(one));
        let everyone = policy.people();
        answers.retain(|person, _| everyone.contains(person));
        let (contacts, groups): (Vec<Person>, Vec<Person>) =
            everyone.iter().cloned().partition(|person| matches!(person, Person::Contact { .. }));
        let mut wishes = Self {
            policy,
            speakers: answers.keys().map(|&person| person.clone()).collect(),
            periods: answers.into_values().map(|answers| periods_of(snapshot, answers, Parts::SIX)).collect(),
            people: vec![],
            audiences: vec![],
            bounds: vec![],
        };
        wishes.add(groups.into_iter().filter(|group| reach.speaks_for(group)).collect(), sites, reach);
        let pooled = wishes.tables(&wishes.periods);
        let mut misfits: Vec<(usize, Person)> = vec![];
        for (contact, periods) in wishes.speakers.iter().zip(&wishes.periods).filter(|(it, _)| contacts.contains(it)) {
            let count = wishes.table_of(contact, &pooled).map_or(usize::MAX, |table| {
                wishes.cases(periods).filter(|case| table.get(case.cell) != case.class).count()
            });
            misfits.extend((count > 0).then(|| (count, contact.clone())));
        }
        misfits.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        wishes.add(misfits.into_iter().take(MOST_TOLD_APART).map(|(_, contact)| contact).collect(), sites, reach);
        wishes
    }

    fn add(&mut self, people: Vec<Person>, sites: &Sites, reach: &Reach<'_>) {
        // A rule for anyone reaches every group, so it is drafted only if the answers speak for them all.
        let has_every_group = self.policy.groups.iter().all(|group| people.contains(&Person::of_group(&group.name)));
        let audiences = people.iter().filter(|person| **person != Person::Ungrouped || has_every_group);
        self.audiences.extend(audiences.map(|person| person.name().into()));
        self.bounds.extend(people.iter().map(|person| Bounds::new(sites, reach, person, &self.audiences)));
        self.people.extend(people);
    }

    fn cases(&self, periods: &[Period]) -> impl Iterator<Item = Case> {
        periods.iter().filter_map(|period| period.tagged(self.policy.caution as f32))
    }

    /// Learns a table for each of `people` from `periods`, which are those of the speakers or a part of them.
    pub fn tables(&self, periods: &[Vec<Period>]) -> Vec<Table> {
        let learn = |(person, bounds): (&Person, &Bounds)| {
            let own_groups = person.asked_as(self.policy);
            let counts = |speaker: &Person| match person {
                Person::Contact { .. } => speaker == person || own_groups.contains(speaker),
                // A contact in several groups gets what any of them gets, so their answers do not show which it is.
                _ => {
                    speaker == person || (!self.people.contains(speaker) && speaker.asked_as(self.policy) == own_groups)
                }
            };
            let spoken = self.speakers.iter().zip(periods).filter(|(speaker, _)| counts(speaker));
            let cases: Vec<Case> = spoken.flat_map(|(_, periods)| self.cases(periods)).collect();
            bounds.confine(&Tree::learn(&cases, self.policy.caution as f32).table(Parts::SIX))
        };
        self.people.iter().zip(&self.bounds).map(learn).collect()
    }

    /// What `person` should get by `tables`: their own, or else the most that any of their groups gets.
    pub fn table_of(&self, person: &Person, tables: &[Table]) -> Option<Table> {
        let own = |person: &Person| self.people.iter().position(|it| it == person).map(|at| tables[at].clone());
        let by_groups =
            || person.asked_as(self.policy).iter().filter_map(own).reduce(|a, b| a.combined(&b, Precision::max));
        own(person).or_else(by_groups)
    }

    /// The table of each speaker.
    pub fn by_speaker(&self, tables: &[Table]) -> Vec<Table> {
        let nothing = || Table::new(Parts::SIX, |_| Precision::Nothing);
        self.speakers.iter().map(|speaker| self.table_of(speaker, tables).unwrap_or_else(nothing)).collect()
    }
}
