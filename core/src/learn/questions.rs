//! Chooses the occasions to ask about. The best are those whose answer would best separate the posterior samples that
//! disagree about hours and places that matter.

use std::collections::BTreeMap;

use jiff::SignedDuration;

use super::changepoints::DAILY_HAZARD;
use super::feature_space::FeatureSpace;
use super::first_sights::first_sights;
use super::posterior::Posterior;
use super::sample::{Exception, at_all_hours};
use super::shape::{ELSEWHERE, differing};
use super::sites::Sites;
use super::slots::{Slots, Totals};
use super::snapshot::EvidenceSnapshot;
use crate::audit::{Observation, Occasion};
use crate::policy::Person;
use crate::{Result, TaskHandle};

/// A stay is asked about for this long. After that the owner may not remember it.
pub const RECALLED_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);

/// The samples may all agree and still be wrong, so hours at a place that no answer covers get this much uncertainty
/// anyway.
const UNTOUCHED: f32 = 0.2;
/// A question must be expected to settle at least this fraction of one person's week. Fewer do as the rules converge.
const WORTH_ASKING: f32 = 0.001;
/// Once the rules have a good record, a question must settle this much. That takes a contradiction, or a new place that
/// the owner keeps going back to.
const WORTH_ASKING_WHEN_SETTLED: f32 = 0.008;
/// The record is good if the rules agreed with the first of these numbers of the latest answers, out of the second.
const GOOD_RECORD: [usize; 2] = [10, 12];
/// A good record lasts this long without a new answer. Then a few questions check that the rules still hold.
const RECORD_LASTS: SignedDuration = SignedDuration::from_hours(10 * 24);
/// A few samples always differ by chance, so a question seems to settle this much even where nothing is in doubt.
const SAMPLING_NOISE: f32 = 0.001;
/// How much it is worth to look for a change of mind that nothing hints at. It is set so that home or work is worth a
/// question after a week or two without one.
const CHECKING: f32 = 0.012;
/// Each of the first two visits to a place that may be private is worth asking about as if it took this fraction of the
/// week. What a private place gives away does not depend on the time spent there.
const PER_PRIVATE_VISIT: f32 = 0.03;
/// A place that is this surely kept from someone is known to be private.
const SURELY_PRIVATE: f32 = 0.98;
/// A question there is worth this fraction of what it would be elsewhere. The owner has said all there is to say.
const AT_PRIVATE_PLACE: f32 = 0.05;
/// A second question about one place on one day is worth this fraction of the first.
const AT_SAME_PLACE: f32 = 0.2;
/// Once the owner has answered about home or work, a question there is worth this fraction. They fill most of the week,
/// and would otherwise take most of the questions.
const AT_MAIN_PLACE: f32 = 0.4;
/// After this many days the owner recalls a stay half as well.
const RECALL_HALF_LIFE: f32 = 5.0;
/// A trip is recalled this well, compared with a stay.
const TRIP_RECALL: f32 = 0.5;
/// At most this many samples are compared, since every pair of them is.
const COMPARED: usize = 48;

/// What is still uncertain about one of the groups that questions ask about.
struct Uncertainty {
    /// For each sample and situation, the slots in which it gives each level.
    predictions: Vec<Vec<[Slots; 4]>>,
    /// The same by each sample's general rules alone.
    general_predictions: Vec<Vec<[Slots; 4]>>,
    /// For each pair of samples, the fraction of the owner's week in which they differ. Only the lower triangle is
    /// stored.
    distances: Vec<Vec<f32>>,
    /// Sets of samples that the questions chosen so far would not tell apart.
    clusters: Vec<Vec<usize>>,
    /// For each situation, the half-hours that are covered by answers or by the questions chosen so far.
    touched: Vec<Slots>,
    /// For each situation, the probability of each exception. It is zero once a chosen question is about that place.
    exceptions: Vec<Exception>,
    /// For each situation, the probability that it is no exception.
    by_the_rules: Vec<f32>,
    /// For each situation, the days since the latest answer or chosen question there.
    days_unasked: Vec<f32>,
}

/// Returns the indices of up to `most` of the `candidates`, most useful first. Each is chosen for what it adds to the
/// earlier ones. There are none once the rules have settled.
pub fn rank_questions(
    snapshot: &EvidenceSnapshot,
    candidates: &[Occasion],
    most: usize,
    task: &TaskHandle,
) -> Result<Vec<usize>> {
    let sites = Sites::new(snapshot)?;
    let space = FeatureSpace::new(snapshot, &sites);
    let posterior = Posterior::sample(&space, task)?;
    let exposure: Vec<Totals> = space.exposure.iter().map(Totals::of).collect();
    let is_asked = |person: &Person| {
        !matches!(person, Person::Contact { .. }) && snapshot.policy.is_worth_asking_about(person.name())
    };
    let asked = (0..space.people.len()).filter(|&person| is_asked(&space.people[person]));
    let mut uncertainties: Vec<Uncertainty> =
        asked.map(|person| Uncertainty::new(&space, &posterior, person, &exposure)).collect();
    let cell = |(at, occasion): (usize, &Occasion)| {
        let situation = space.situation_at(occasion.point, Observation::STINT_ACCURACY)?;
        Some((at, situation, Slots::during(occasion.span, &occasion.zone)))
    };
    let mut open: Vec<(usize, usize, Slots)> = candidates.iter().enumerate().filter_map(cell).collect();
    let is_settled = has_good_record(snapshot);
    let is_main = |situation: usize| space.main_places >> situation & 1 == 1;
    let at_main_places: Vec<usize> = open.iter().filter(|it| is_main(it.1)).map(|it| it.0).collect();
    let elsewhere = (0..candidates.len()).filter(|at| !at_main_places.contains(at)).collect();
    let mut chosen = first_sights(snapshot, &sites, candidates, elsewhere, !is_settled);
    chosen.truncate(most);
    let mut asked_today = vec![0; space.situations()];
    for (_, situation, slots) in open.extract_if(.., |(at, ..)| chosen.contains(at)) {
        uncertainties.iter_mut().for_each(|uncertainty| uncertainty.ask(situation, slots));
        asked_today[situation] += 1;
    }
    let mut worth_asking = WORTH_ASKING;
    if is_settled {
        // There are always new trips and places that are visited once, so questions about those would never stop.
        open.retain(|&(_, situation, _)| situation != ELSEWHERE && space.visits[situation] > 1);
        worth_asking = WORTH_ASKING_WHEN_SETTLED;
    }
    let is_private = |situation: usize| {
        let is_kept = |about: &Uncertainty| about.exceptions[situation][0] > SURELY_PRIVATE;
        !is_main(situation) && uncertainties.iter().any(is_kept)
    };
    let is_private: Vec<bool> = (0..space.situations()).map(is_private).collect();
    let is_answered = |situation| (0..space.people.len()).any(|it| !space.facts[space.row(it, situation)].is_empty());
    let is_familiar: Vec<bool> = (0..space.situations()).map(|at| is_main(at) && is_answered(at)).collect();
    while chosen.len() < most {
        task.check()?;
        let value = |&(at, situation, slots): &(usize, usize, Slots)| {
            let values = uncertainties.iter().map(|about| about.value(&space, situation, slots, &exposure[situation]));
            let tact = if is_private[situation] { AT_PRIVATE_PLACE } else { 1.0 };
            let is_repeat = situation != ELSEWHERE && asked_today[situation] > 0;
            let variety = if is_repeat { AT_SAME_PLACE } else { 1.0 };
            let interest = if is_familiar[situation] { AT_MAIN_PLACE } else { 1.0 };
            tact * variety * interest * recall(snapshot, &candidates[at]) * values.sum::<f32>()
        };
        let best = open.iter().map(value).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((nth, _)) = best.filter(|&(_, value)| value >= worth_asking) else { break };
        let (at, situation, slots) = open.remove(nth);
        uncertainties.iter_mut().for_each(|uncertainty| uncertainty.ask(situation, slots));
        asked_today[situation] += 1;
        chosen.push(at);
    }
    Ok(chosen)
}

fn has_good_record(snapshot: &EvidenceSnapshot) -> bool {
    let [agreed, of] = GOOD_RECORD;
    // An answer from the future was given under a wrong clock, and would otherwise count as the latest for months.
    let mut latest: Vec<_> = snapshot.outcomes.iter().copied().filter(|&(time, _)| time <= snapshot.now).collect();
    latest.sort_by_key(|&(time, _)| std::cmp::Reverse(time));
    latest.truncate(of);
    let is_recent = latest.first().is_some_and(|&(time, _)| snapshot.now - time < RECORD_LASTS);
    is_recent && latest.iter().filter(|&&(_, has_agreed)| has_agreed).count() >= agreed
}

/// How well the owner can be expected to remember an occasion, from 0 to 1.
fn recall(snapshot: &EvidenceSnapshot, occasion: &Occasion) -> f32 {
    // An old import has no recent stays, so ages are counted from the latest one.
    let latest = snapshot.routine.iter().map(|one| one.span.end).max().unwrap_or(snapshot.now);
    let days = (latest - occasion.span.end).as_secs_f32().max(0.0) / 86_400.0;
    0.5f32.powf(days / RECALL_HALF_LIFE) * if occasion.is_trip { TRIP_RECALL } else { 1.0 }
}

impl Uncertainty {
    fn new(space: &FeatureSpace<'_>, posterior: &Posterior, person: usize, exposure: &[Totals]) -> Self {
        let samples = posterior.samples.iter().step_by(posterior.samples.len().div_ceil(COMPARED));
        let situations = 0..space.situations();
        let general_predictions: Vec<Vec<[Slots; 4]>> =
            samples.clone().map(|sample| situations.clone().map(|at| sample.levels(person, at)).collect()).collect();
        let mut predictions = general_predictions.clone();
        for (sample, predictions) in samples.zip(&mut predictions) {
            for (at, prediction) in predictions.iter_mut().enumerate() {
                if let Some(level) = sample.exceptions[space.row(person, at)].iter().position(|&chance| chance > 0.5) {
                    *prediction = at_all_hours(level);
                }
            }
        }
        let mut exceptions: Vec<Exception> =
            situations.clone().map(|at| posterior.exception(space.row(person, at))).collect();
        let by_the_rules: Vec<f32> = exceptions.iter().map(|it| 1.0 - it.iter().sum::<f32>()).collect();
        // This situation is many places, and an answer about one of them settles no other.
        exceptions[ELSEWHERE] = [0.0; 4];
        let distance = |a: usize, b: usize| {
            situations
                .clone()
                .map(|at| by_the_rules[at] * exposure[at].sum(differing(&predictions[a][at], &predictions[b][at])))
                .sum()
        };
        let distances = (0..predictions.len()).map(|a| (0..a).map(|b| distance(a, b)).collect()).collect();
        let facts = |at: usize| space.facts[space.row(person, at)].iter().filter(|fact| fact.still_holds > 0.5);
        let touched = situations.clone().map(|at| facts(at).fold(Slots::NONE, |all, fact| all | fact.slots)).collect();
        let days_unasked = |at: usize| {
            let latest = facts(at).map(|fact| space.snapshot.observations[fact.source].given).max();
            latest.map_or(0.0, |given| (space.snapshot.now - given).as_secs_f32().max(0.0) / 86_400.0)
        };
        let days_unasked = situations.map(days_unasked).collect();
        let clusters = vec![(0..predictions.len()).collect()];
        Self { clusters, predictions, general_predictions, distances, touched, exceptions, by_the_rules, days_unasked }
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

    /// The error that an answer about these slots is expected to remove, as a fraction of the owner's week.
    fn value(&self, space: &FeatureSpace<'_>, situation: usize, slots: Slots, exposure: &Totals) -> f32 {
        let fresh = slots & !self.touched[situation];
        let unlike_any = fresh & !self.touched[situation].on_like_days();
        let novelty = 0.2 * exposure.sum(fresh) + exposure.sum(unlike_any.on_like_days());
        let about_the_rules =
            (self.spread(&self.clusters) - self.spread(&self.split(situation, slots)) - SAMPLING_NOISE).max(0.0);
        let [maybe_hidden, maybe_any] = self.doubt_about_exception(situation, slots);
        let part_of_the_week = exposure.sum(Slots::ALL);
        let for_privacy = PER_PRIVATE_VISIT * space.visits[situation].min(2) as f32;
        let caution = space.policy().caution as f32;
        let about_the_place = maybe_any * part_of_the_week
            + maybe_hidden * ((caution - 1.0).max(0.0) * part_of_the_week + caution * for_privacy);
        let about_a_change = CHECKING * DAILY_HAZARD * self.days_unasked[situation] * part_of_the_week;
        // An answer at a place that is an exception says nothing about the general rules.
        self.by_the_rules[situation] * (about_the_rules + UNTOUCHED * novelty) + about_the_place + about_a_change
    }

    /// How unsure it is whether the place is hidden by exception, and whether it is any exception. Only those count that
    /// an answer about these slots would reveal. The doubt is greatest after one answer that contradicts the rules, so
    /// that place is asked about again.
    fn doubt_about_exception(&self, situation: usize, slots: Slots) -> [f32; 2] {
        let revealed = |level: usize| {
            let differs =
                |prediction: &&Vec<[Slots; 4]>| 2 * (prediction[situation][level] & slots).count() < slots.count();
            let part = self.general_predictions.iter().filter(differs).count() as f32 / self.predictions.len() as f32;
            // Where most samples' rules give the same level anyway, an answer could not tell the exception from them.
            self.exceptions[situation][level] * (2.0 * part - 1.0).max(0.0) * self.by_the_rules[situation]
        };
        [revealed(0), (0..4).map(revealed).sum()]
    }

    fn ask(&mut self, situation: usize, slots: Slots) {
        self.clusters = self.split(situation, slots);
        self.touched[situation] |= slots;
        self.exceptions[situation] = [0.0; 4];
        self.days_unasked[situation] = 0.0;
    }
}
