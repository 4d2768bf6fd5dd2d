//! Notices that the owner has changed their mind about someone, by Bayesian changepoint detection.
//!
//! A simple model predicts each answer from the earlier ones since the last change. Where a fresh start predicts a run
//! of answers much better than the long past does, the mind has probably changed. The rules play no part in this, so
//! accepting a suggestion does not alter the result.

use super::facts::Fact;
use super::shape::{ELSEWHERE, Situations};
use super::slots::Slots;
use crate::audit::{Basis, FollowUp, Observation};
use crate::policy::{Person, Precision};

/// The probability, each day, that the owner changes their mind about one person.
pub(super) const DAILY_HAZARD: f32 = 1.0 / 120.0;
/// A change is looked for among this many of a person's latest facts.
const WINDOW: usize = 96;
/// Outside that window, a fact's weight is halved for each this many later facts. Otherwise the answers from before a
/// change of mind would count fully again once the change had left the window.
const HALF_LIFE_IN_FACTS: f32 = 24.0;
/// A mind seldom changes in every respect, so the outdated facts of one row still weigh up to this much together.
const OUTDATED_WEIGHT: f32 = 0.2;
/// A refusal is compared with this many of the facts around it.
const NEIGHBOURS: usize = 24;

/// What the predictions need to know of a fact.
struct Case<'a> {
    nth: usize,
    observation: &'a Observation,
    situation: usize,
    /// Home and work are each a class of their own. All other places are one class.
    class: Option<usize>,
    slots: Slots,
    /// Its hours and those beside them, on all similar days.
    similar_slots: Slots,
}

impl Case<'_> {
    fn overlap(&self, other: &Self) -> f32 {
        (self.slots & other.similar_slots).count() as f32 / self.slots.count() as f32
    }
}

/// Sets `still_holds` and `outdated_weight` for the facts about one person, who has a row for each situation.
pub(super) fn mark_outdated_facts(
    facts: &mut [Vec<Fact>],
    observations: &[Observation],
    main_places: Situations,
    levels: usize,
) {
    let mut order: Vec<(usize, usize)> =
        (0..facts.len()).flat_map(|row| (0..facts[row].len()).map(move |nth| (row, nth))).collect();
    let observation = |&(row, nth): &(usize, usize)| &observations[facts[row][nth].source];
    order.sort_by_key(|place| observation(place).serial);
    let (older, latest) = order.split_at(order.len().saturating_sub(WINDOW));
    let case = |place @ &(situation, nth): &(usize, usize)| {
        let slots = facts[situation][nth].slots;
        let class = (main_places >> situation & 1 == 1).then_some(situation);
        let similar_slots = slots.widened().on_like_days();
        Case { nth, observation: observation(place), situation, class, slots, similar_slots }
    };
    let cases: Vec<Case<'_>> = latest.iter().map(case).collect();
    let unchanged = unchanged_since(&cases, levels);
    for (at, case) in cases.iter().enumerate() {
        facts[case.situation][case.nth].still_holds = if is_lone_refusal(&cases, at) { 1.0 } else { unchanged[at] };
    }
    for (later, &(row, nth)) in older.iter().rev().enumerate() {
        facts[row][nth].still_holds = unchanged[0];
        facts[row][nth].weight *= 0.5f32.powf(later as f32 / HALF_LIFE_IN_FACTS).max(0.05);
    }
    for row in facts {
        let total: f32 = row.iter().map(|fact| fact.weight).sum();
        row.iter_mut().for_each(|fact| fact.outdated_weight = OUTDATED_WEIGHT * fact.weight / (total + 2.0));
    }
}

/// For each case, the probability that the owner has not changed their mind since.
fn unchanged_since(cases: &[Case<'_>], levels: usize) -> Vec<f32> {
    // The entry at each index is the probability that the latest change came just before that case.
    let mut last_change: Vec<f64> = Vec::with_capacity(cases.len());
    for (at, case) in cases.iter().enumerate() {
        let hazard = match at.checked_sub(1).map(|before| cases[before].observation) {
            None => 1.0,
            Some(before) if before.serial == case.observation.serial => 0.0,
            Some(_) if case.observation.follow_up == Some(FollowUp::ChangedMind) => 1.0,
            Some(_) if only_tells_a_contact_apart(&cases[..at], case.observation) => 0.0,
            Some(before) => {
                let days = (case.observation.given - before.given).as_secs_f32() / 86_400.0;
                f64::from(DAILY_HAZARD * days).clamp(0.0, 0.2)
            }
        };
        last_change.iter_mut().for_each(|probability| *probability *= 1.0 - hazard);
        last_change.push(hazard);
        let mut prediction = Prediction::default();
        for start in (0..=at).rev() {
            if start < at {
                prediction.learn(case, &cases[start]);
            }
            last_change[start] *= f64::from(prediction.probability(levels));
        }
        let total: f64 = last_change.iter().sum();
        last_change.iter_mut().for_each(|probability| *probability /= total);
    }
    let running_total = |total: &mut f64, probability: f64| {
        *total += probability;
        Some(*total as f32)
    };
    last_change.into_iter().scan(0.0, running_total).collect()
}

/// Whether `observation` is about one contact, and contradicts no earlier answer about them. If it differs from the
/// answers about the rest of their group, that is no change of mind.
fn only_tells_a_contact_apart(earlier: &[Case<'_>], observation: &Observation) -> bool {
    let is_contradicted = |case: &Case<'_>| {
        case.observation.wanted != observation.wanted && case.observation.person == observation.person
    };
    matches!(observation.person, Person::Contact { .. }) && !earlier.iter().any(is_contradicted)
}

/// Predicts one answer from earlier ones: from those at the same place, failing them from those at similar places and
/// hours, and failing those from all. Each tier holds the weight of the answers that agree, and that of all.
#[derive(Default)]
struct Prediction {
    tiers: [(f32, f32); 3],
}

impl Prediction {
    /// How many answers each tier needs before it counts as much as the tier that it falls back on.
    const FALLBACK_WEIGHTS: [f32; 3] = [1.0, 0.7, 0.5];

    fn learn(&mut self, case: &Case<'_>, earlier: &Case<'_>) {
        let overlap = case.overlap(earlier);
        let is_same_place = case.situation == earlier.situation && case.situation != ELSEWHERE;
        let weights = [
            1.0,
            f32::from(case.class == earlier.class) * (0.05 + overlap),
            f32::from(is_same_place) * (0.1 + overlap),
        ];
        let agrees = f32::from(case.observation.wanted == earlier.observation.wanted);
        for ((agreeing, all), weight) in self.tiers.iter_mut().zip(weights) {
            *agreeing += weight * agrees;
            *all += weight;
        }
    }

    fn probability(&self, levels: usize) -> f32 {
        let by_chance = 1.0 / levels as f32;
        let refine = |fallback: f32, (&(agreeing, all), weight): (&(f32, f32), f32)| {
            (agreeing + weight * fallback) / (all + weight)
        };
        let intended = self.tiers.iter().zip(Self::FALLBACK_WEIGHTS).fold(by_chance, refine);
        (1.0 - Fact::SLIPS) * intended + Fact::SLIPS * by_chance
    }
}

/// Whether the case refuses a place at hours when other places were mostly allowed. That is about the place, so it
/// outlasts a change of mind about the person.
fn is_lone_refusal(cases: &[Case<'_>], at: usize) -> bool {
    let case = &cases[at];
    let Observation { wanted, basis, follow_up, .. } = *case.observation;
    if wanted != Precision::Nothing || basis != Basis::Whole || case.class.is_some() {
        return wanted == Precision::Nothing && follow_up == Some(FollowUp::AlwaysHere);
    }
    let around = cases.iter().skip(at.saturating_sub(NEIGHBOURS - 4)).take(NEIGHBOURS);
    let mut balance = 0.0;
    for other in around.filter(|other| other.class.is_none() && other.situation != case.situation) {
        let weight = 0.1 + case.overlap(other);
        balance += if other.observation.wanted == Precision::Nothing { -2.0 * weight } else { weight };
    }
    balance > 0.0 || follow_up == Some(FollowUp::AlwaysHere)
}
