//! Places that are exceptions to the owner's general rules: a clinic, or the one bar that Family should not see.
//!
//! Each row at a single place either follows the general rules, or has one level at all hours. The sampler never draws
//! this choice. It sums over it, so a lone refusal at one place neither bends the general rules nor is lost as a slip.

use super::facts::Fact;
use super::feature_space::FeatureSpace;
use super::sample::Exception;
use super::shape::{ELSEWHERE, each_situation};
use crate::policy::{Person, Precision};

/// The prior probability that a place is private. Refusals for different people at one place support each other by it.
const PRIVATE: f32 = 0.1;
/// The probability that a private place is kept from any one person.
const KEPT_FROM: f32 = 0.8;
/// How surely a place is an exception once the owner has said so. Later answers can still overturn it.
const DECLARED: f32 = 0.99;
/// Before any answers, the fraction of places at which one person gets one particular level for reasons of their own.
const USUAL_RATE: f32 = 0.03;
/// That guess weighs as much as this many answered places.
const USUAL_RATE_WEIGHT: f32 = 8.0;

pub(super) struct Exceptions<'a> {
    space: &'a FeatureSpace<'a>,
    /// For each row, the penalty of its facts if it had each level at all hours.
    constant_penalties: Vec<[f32; 4]>,
    /// For each person, the fraction of places at which they get each level by exception.
    rates: Vec<Exception>,
    /// For each row, the probability of each exception, given everything but the row's own facts.
    priors: Vec<Exception>,
    /// The same given its own facts too.
    pub posteriors: Vec<Exception>,
}

impl<'a> Exceptions<'a> {
    pub fn new(space: &'a FeatureSpace<'a>, constant_penalties: Vec<[f32; 4]>) -> Self {
        let none = vec![[0.0; 4]; constant_penalties.len()];
        let rates = vec![usual_rates(space); space.people.len()];
        Self { space, constant_penalties, rates, priors: none.clone(), posteriors: none }
    }

    /// The penalty of explaining the facts of `row` by an exception. It is infinite where there can be none.
    pub fn penalty(&self, row: usize) -> f32 {
        let prior = self.priors[row];
        let penalties = self.constant_penalties[row];
        let least = penalties.into_iter().fold(f32::MAX, f32::min);
        let likelihood: f32 = (0..4).map(|level| prior[level] * (least - penalties[level]).exp()).sum();
        least - (likelihood / (1.0 - prior.iter().sum::<f32>())).ln()
    }

    /// Recomputes all probabilities, given the penalty of each row under the general rules.
    pub fn update(&mut self, row_penalties: &[f32]) {
        let space = self.space;
        for situation in each_situation(space.single_places) {
            self.update_place(situation, row_penalties);
        }
        for person in (0..space.people.len()).filter(|_| space.single_places != 0) {
            // A place that the owner has yet to visit is as likely to be an exception as any other.
            self.posteriors[space.row(person, ELSEWHERE)] = with_privacy(self.rates[person], PRIVATE);
        }
    }

    fn update_place(&mut self, situation: usize, row_penalties: &[f32]) {
        let space = self.space;
        let rows = (0..space.people.len()).map(|person| space.row(person, situation));
        // How much better each exception explains a row's facts than the general rules do.
        let ratios = |row: usize| match space.facts[row].is_empty() {
            true => [1.0; 4],
            false => self.constant_penalties[row].map(|penalty| (row_penalties[row] - penalty).min(20.0).exp()),
        };
        let ratios: Vec<[f32; 4]> = rows.clone().map(ratios).collect();
        let for_privacy = |(rates, ratios): (&Exception, &[f32; 4])| {
            f64::from(likelihood(with_privacy(*rates, 1.0), *ratios) / likelihood(*rates, *ratios))
        };
        let for_privacy: Vec<f64> = self.rates.iter().zip(&ratios).map(for_privacy).collect();
        let odds = f64::from(PRIVATE / (1.0 - PRIVATE)) * for_privacy.iter().product::<f64>();
        for (person, row) in rows.enumerate() {
            let odds_by_others = odds / for_privacy[person];
            let private = (odds_by_others / (1.0 + odds_by_others)) as f32;
            let prior = declared(space, row).unwrap_or_else(|| with_privacy(self.rates[person], private));
            let total = likelihood(prior, ratios[person]);
            self.priors[row] = prior;
            self.posteriors[row] = std::array::from_fn(|level| prior[level] * ratios[person][level] / total);
            if let Some(group) = answered_group(space, person, situation) {
                self.posteriors[row] = self.posteriors[space.row(group, situation)];
            }
        }
    }

    /// Learns how often each person's places are exceptions. For someone who may see restaurants but not shops, half of
    /// the unnamed places are, and then a single answer about one is believed.
    pub fn estimate_rates(&mut self) {
        let space = self.space;
        for (person, rates) in self.rates.iter_mut().enumerate() {
            let mut counts = usual_rates(space).map(|rate| rate * USUAL_RATE_WEIGHT);
            let mut places = USUAL_RATE_WEIGHT;
            let rows = each_situation(space.single_places).map(|situation| space.row(person, situation));
            for row in rows.filter(|&row| !space.facts[row].is_empty()) {
                places += 1.0;
                for level in (0..4).filter(|&level| self.priors[row][level] > 0.0) {
                    let not_for_privacy = (rates[level] / self.priors[row][level]).min(1.0);
                    counts[level] += self.posteriors[row][level] * not_for_privacy;
                }
            }
            *rates = counts.map(|count| count / places);
        }
    }
}

fn usual_rates(space: &FeatureSpace<'_>) -> Exception {
    let mut rates = [0.0; 4];
    space.levels.iter().for_each(|&level| rates[level as usize] = USUAL_RATE);
    rates
}

/// The exception that the owner has declared by saying "always here". That speaks of this place alone, so it must not
/// count against the general rules.
fn declared(space: &FeatureSpace<'_>, row: usize) -> Option<Exception> {
    let is_always = |fact: &&Fact| space.snapshot.observations[fact.source].holds_at_all_hours();
    let wanted = space.facts[row].iter().rfind(is_always)?.wanted;
    Some(Precision::ALL.map(|level| if level == wanted { DECLARED } else { 0.0 }))
}

/// The probability of each exception at a place that is private with the probability `private`.
fn with_privacy(rates: Exception, private: f32) -> Exception {
    let kept = private * KEPT_FROM;
    let mut prior = rates.map(|rate| rate * (1.0 - kept));
    prior[0] += kept;
    prior
}

/// The likelihood of a row's facts, relative to their likelihood under the general rules.
fn likelihood(prior: Exception, ratios: [f32; 4]) -> f32 {
    1.0 + (0..4).map(|level| prior[level] * (ratios[level] - 1.0)).sum::<f32>()
}

/// For a contact about whom there is no answer at this place, a group of theirs about which there is one.
fn answered_group(space: &FeatureSpace<'_>, person: usize, situation: usize) -> Option<usize> {
    let is_answered = |person: usize| !space.facts[space.row(person, situation)].is_empty();
    if !matches!(space.people[person], Person::Contact { .. }) || is_answered(person) {
        return None;
    }
    let everyone_else = space.policy().groups.len();
    let mut groups = (0..everyone_else).filter(|&group| space.covers[group][person]).peekable();
    let otherwise = groups.peek().is_none().then_some(everyone_else);
    groups.chain(otherwise).find(|&group| is_answered(group))
}
