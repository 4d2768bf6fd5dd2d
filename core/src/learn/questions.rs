//! Chooses the occasions to ask about. The best are those whose answer would best separate the posterior samples that
//! disagree about hours and places that matter.

use std::collections::BTreeMap;

use super::feature_space::FeatureSpace;
use super::posterior::Posterior;
use super::shape::Outcome;
use super::slots::{DAY, Slots, Totals, like_days};
use super::snapshot::EvidenceSnapshot;
use crate::audit::{Observation, Occasion};
use crate::policy::Person;
use crate::{Result, TaskHandle};

/// The samples may all agree and still be wrong, so hours at a place that no answer covers get this much uncertainty
/// anyway.
const UNTOUCHED: f32 = 0.2;
/// A question must be expected to settle at least this fraction of one person's week. Fewer do as the rules converge.
const WORTH_ASKING: f32 = 0.0005;
/// At most this many samples are compared, since every pair of them is.
const COMPARED: usize = 48;

/// What is still uncertain about one of the groups that questions ask about.
struct Uncertainty {
    /// For each sample and situation, the slots in which it gives each level.
    predictions: Vec<Vec<[Slots; 4]>>,
    /// For each pair of samples, the fraction of the owner's week in which they differ. Only the lower triangle is
    /// stored.
    distances: Vec<Vec<f32>>,
    /// Sets of samples that the questions chosen so far would not tell apart.
    clusters: Vec<Vec<usize>>,
    /// For each situation, the half-hours that are covered by answers or by the questions chosen so far.
    touched: Vec<Slots>,
}

/// Returns the indices of up to `most` of the `candidates`, most useful first. Each is chosen for what it adds to the
/// earlier ones. The best candidate is returned however little it adds, because an owner whose rules have converged can
/// still change their mind.
pub fn rank_questions(
    snapshot: &EvidenceSnapshot,
    candidates: &[Occasion],
    most: usize,
    task: &TaskHandle,
) -> Result<Vec<usize>> {
    let space = FeatureSpace::new(snapshot)?;
    let posterior = Posterior::sample(&space, task)?;
    let exposure: Vec<Totals> = space.exposure.iter().map(Totals::of).collect();
    let asked = (0..space.people.len()).filter(|&person| !matches!(space.people[person], Person::Contact { .. }));
    let mut uncertainties: Vec<Uncertainty> =
        asked.map(|person| Uncertainty::new(&space, &posterior, person, &exposure)).collect();
    let cell = |(at, occasion): (usize, &Occasion)| {
        Some((
            at,
            space.situation_at(occasion.point, Observation::STINT_ACCURACY)?,
            Slots::during(occasion.span, &occasion.zone),
        ))
    };
    let mut open: Vec<(usize, usize, Slots)> = candidates.iter().enumerate().filter_map(cell).collect();
    let mut chosen = vec![];
    while chosen.len() < most {
        task.check()?;
        let value = |&(at, situation, slots): &(usize, usize, Slots)| {
            // The owner remembers yesterday better than last week.
            let days = (snapshot.now - candidates[at].span.end).as_secs_f32() / 86_400.0;
            let recency = 0.7 + 0.3 / (1.0 + days.max(0.0));
            recency
                * uncertainties
                    .iter()
                    .map(|uncertainty| uncertainty.value(situation, slots, &exposure[situation]))
                    .sum::<f32>()
        };
        let best = open.iter().map(value).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((nth, _)) = best.filter(|&(_, value)| value >= WORTH_ASKING || chosen.is_empty()) else { break };
        let (at, situation, slots) = open.remove(nth);
        uncertainties.iter_mut().for_each(|uncertainty| uncertainty.ask(situation, slots));
        chosen.push(at);
    }
    Ok(chosen)
}

impl Uncertainty {
    fn new(space: &FeatureSpace<'_>, posterior: &Posterior, person: usize, exposure: &[Totals]) -> Self {
        let samples = posterior.samples.iter().step_by(posterior.samples.len().div_ceil(COMPARED));
        let situations = 0..space.situations();
        let predictions: Vec<Vec<[Slots; 4]>> = samples
            .map(|sample| situations.clone().map(|at| Outcome::of(&sample[person], at).levels()).collect())
            .collect();
        let differ =
            |a: &[Slots; 4], b: &[Slots; 4]| (1..4).fold(Slots::NONE, |all, level| all | (a[level] ^ b[level]));
        let distance = |a: usize, b: usize| {
            situations.clone().map(|at| exposure[at].sum(differ(&predictions[a][at], &predictions[b][at]))).sum()
        };
        let distances = (0..predictions.len()).map(|a| (0..a).map(|b| distance(a, b)).collect()).collect();
        let touched = situations
            .map(|at| space.facts[space.row(person, at)].iter().fold(Slots::NONE, |all, fact| all | fact.slots));
        Self { clusters: vec![(0..predictions.len()).collect()], predictions, distances, touched: touched.collect() }
    }

    /// The average distance of a sample from the others in its cluster.
    fn spread(&self, clusters: &[Vec<usize>]) -> f32 {
        let within = |cluster: &Vec<usize>| {
            let pairs = cluster.iter().enumerate().flat_map(|(nth, &a)| cluster[..nth].iter().map(move |&b| (a, b)));
            pairs.map(|(a, b)| self.distances[a][b]).sum::<f32>() / cluster.len() as f32
        };
        clusters.iter().map(within).sum::<f32>() / self.predictions.len() as f32
    }

    /// The clusters into which an answer about these slots would split the current ones. Owners ignore exceptions in a
    /// small part of a stint, so samples that differ by so little stay together.
    fn split(&self, situation: usize, slots: Slots) -> Vec<Vec<usize>> {
        let mut clusters: BTreeMap<(usize, [u32; 4]), Vec<usize>> = BTreeMap::new();
        for (nth, cluster) in self.clusters.iter().enumerate() {
            for &sample in cluster {
                let parts = self.predictions[sample][situation].map(|level| (level & slots).count());
                let whole = parts.map(|part| u32::from(part * 100 > slots.count() * 85));
                clusters
                    .entry((nth, if whole.contains(&1) { whole.map(|is| is * slots.count()) } else { parts }))
                    .or_default()
                    .push(sample);
            }
        }
        clusters.into_values().collect()
    }

    fn value(&self, situation: usize, slots: Slots, exposure: &Totals) -> f32 {
        let fresh = slots & !self.touched[situation];
        let unlike_any = fresh & !on_like_days(self.touched[situation]);
        let novelty = 0.2 * exposure.sum(fresh) + exposure.sum(on_like_days(unlike_any));
        self.spread(&self.clusters) - self.spread(&self.split(situation, slots)) + UNTOUCHED * novelty
    }

    fn ask(&mut self, situation: usize, slots: Slots) {
        self.clusters = self.split(situation, slots);
        self.touched[situation] |= slots;
    }
}

/// Extends slots on a weekday to all weekdays, and slots on a weekend day to both weekend days.
fn on_like_days(slots: Slots) -> Slots {
    let mut hours = [0u64; 7];
    slots.each(|slot| hours[like_days(slot).start] |= 1 << (slot % DAY));
    Slots::from_fn(|slot| hours[like_days(slot).start] >> (slot % DAY) & 1 == 1)
}
