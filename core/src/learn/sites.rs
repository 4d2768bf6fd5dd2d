//! The spots that rules can tell apart, and which of them each answer and each stay was at.

use std::collections::HashMap;

use super::shape::ELSEWHERE;
use super::snapshot::EvidenceSnapshot;
use crate::audit::Observation;
use crate::policy::{Clause, Kind, Located, Person, Place, PlaceRef, Probe, Rule, Rulebook};
use crate::{Metres, Point, Result};

/// A *site* is a distinct set of places that a position can be at. It is known by its index in `all`.
pub(super) struct Sites {
    /// The lasting rules, with the unnamed places among the places.
    pub book: Rulebook,
    pub all: Vec<Located>,
    /// For each site, how much it matters that the search tells it from others.
    pub weights: Vec<u64>,
    /// The site of each observation of the snapshot.
    pub of_observations: Vec<usize>,
    /// The site of each occasion of the routine.
    pub of_routine: Vec<usize>,
    known: HashMap<Located, usize>,
    /// For each group and contact, the indices of the observations about them.
    by_person: HashMap<Person, Vec<usize>>,
}

impl Sites {
    /// The site outside every place.
    pub const ELSEWHERE: usize = 0;

    pub fn new(snapshot: &EvidenceSnapshot) -> Result<Self> {
        let mut policy = snapshot.policy.lasting();
        policy.places.extend(snapshot.unnamed.iter().map(|place| Place { kind: None, ..place.clone() }));
        let mut sites = Self {
            book: Rulebook::new(policy.clone())?,
            all: vec![],
            weights: vec![],
            of_observations: vec![],
            of_routine: vec![],
            known: HashMap::new(),
            by_person: HashMap::new(),
        };
        for (source, one) in snapshot.observations.iter().enumerate() {
            sites.by_person.entry(one.person.clone()).or_default().push(source);
        }
        sites.add(Located::elsewhere(), u32::MAX.into());
        // A place that the owner has singled out must be told apart, however seldom they are there.
        let importance = |one: &Observation| if one.holds_at_all_hours() { 1000 } else { 4 };
        let answered = snapshot.observations.iter().map(|one| (one.point, one.accuracy, importance(one)));
        sites.of_observations = sites.add_positions(answered);
        let routine = snapshot.routine.iter().map(|occasion| (occasion.point, Observation::STINT_ACCURACY, 2));
        sites.of_routine = sites.add_positions(routine);
        sites.add_positions(policy.places.iter().map(|place| (place.point(), Observation::STINT_ACCURACY, 1)));
        // These are the spots that a preview compares, so the two agree on what an edit does where places overlap.
        let probes = Probe::all(&policy.places.iter().collect::<Vec<_>>());
        sites.add_positions(probes.iter().filter_map(|probe| Some((probe.point?, Metres(0.0), 0))));
        // A rule about a kind also speaks of the next place of that kind, and an edit must not lose sight of that.
        let is_in_rules = |kind: Kind| policy.rules.iter().flat_map(Rule::places).any(|place| *place == kind.into());
        let has_health_place = policy.places.iter().any(|place| place.kind == Some(Kind::Health));
        for kind in
            Kind::ALL.into_iter().filter(|&kind| is_in_rules(kind) || (kind == Kind::Health && has_health_place))
        {
            sites.add(Located::at_kind(kind), 0);
        }
        Ok(sites)
    }

    fn add(&mut self, located: Located, weight: u64) -> usize {
        let site = *self.known.entry(located).or_insert_with_key(|located| {
            self.all.push(located.clone());
            self.weights.push(0);
            self.all.len() - 1
        });
        self.weights[site] += weight;
        site
    }

    fn add_positions(&mut self, positions: impl Iterator<Item = (Point, Metres, u64)>) -> Vec<usize> {
        let mut last = None;
        let mut site = ELSEWHERE;
        let add = |(point, accuracy, weight)| {
            // The answers to one question are adjacent and have one position, so the costly look-up is made once.
            if last.replace((point, accuracy)) != Some((point, accuracy)) {
                site = self.add(self.book.locate(point, Some(accuracy)), 0);
            }
            self.weights[site] += weight;
            site
        };
        positions.map(add).collect()
    }

    /// The indices of the observations that are about `person`, oldest first.
    pub fn observations_about(&self, person: &Person) -> &[usize] {
        self.by_person.get(person).map_or(&[], Vec::as_slice)
    }

    /// The site at the middle of one of the book's places.
    pub fn at_middle_of(&self, place: &Place) -> usize {
        self.known.get(&self.book.locate(place.point(), Some(Metres(0.0)))).copied().unwrap_or(ELSEWHERE)
    }

    /// For each site, whether the places of `rule` hold there.
    pub fn holding(&self, rule: &Rule) -> Vec<bool> {
        let clause = Clause::new(rule, &self.book.policy().places);
        self.all.iter().map(|site| clause.holds_at(site)).collect()
    }
}

/// The ways for a rule to refer to the owner's places of `kind`, whether they are marked as such or only seem to be.
pub(super) fn marked_or_proposed(snapshot: &EvidenceSnapshot, kind: Kind) -> impl Iterator<Item = PlaceRef> {
    let proposed = snapshot.unnamed.iter().filter(move |place| place.kind == Some(kind));
    std::iter::once(kind.into()).chain(proposed.map(|place| PlaceRef::named(&place.name)))
}
