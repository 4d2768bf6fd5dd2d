//! Predicts where the owner will be from where they have been.

use std::collections::HashMap;

use super::slots::{DAY, Profile, Slots, WEEK, like_days};
use crate::audit::Occasion;
use crate::policy::{Located, Rulebook};
use crate::{Metres, Point};

/// The fraction of future time that is spread evenly over all situations, to allow for hours and places not seen so
/// far.
const UNFORESEEN: f32 = 0.03;

/// Positions, grouped by the places that they are at.
pub(super) struct PositionGroups {
    /// Each distinct set of places, with the total weight of its positions. The first is "at no known place", whose
    /// weight is so large that it always gets a situation.
    pub weights: Vec<(Located, u64)>,
    /// For each position, the index of its group in `weights`.
    pub group_of: Vec<usize>,
}

impl PositionGroups {
    pub fn new(book: &Rulebook, positions: impl Iterator<Item = (Point, Metres, u64)>) -> Self {
        let mut groups = Self { weights: vec![(Located::elsewhere(), u32::MAX.into())], group_of: vec![] };
        let mut known = HashMap::from([(Located::elsewhere(), 0)]);
        let mut last = None;
        let mut group = 0;
        for (point, accuracy, weight) in positions {
            // The answers to one question are adjacent and have the same position, so skip the costly look-up for
            // repeats.
            if last.replace((point, accuracy)) != Some((point, accuracy)) {
                group = *known.entry(book.locate(point, Some(accuracy))).or_insert_with_key(|located| {
                    groups.weights.push((located.clone(), 0));
                    groups.weights.len() - 1
                });
            }
            groups.weights[group].1 += weight;
            groups.group_of.push(group);
        }
        groups
    }
}

/// For each situation, the fraction of the owner's time that is expected there in each half-hour. Every half-hour of
/// the week has the same total. It is divided among the situations by where the owner has been in that half-hour, and
/// at the same time on similar days.
pub(super) fn exposure<'a>(
    situations: usize,
    routine: impl Iterator<Item = (&'a Occasion, &'a Option<usize>)>,
) -> Vec<Profile> {
    let mut seen = vec![[0.0; WEEK]; situations];
    for (occasion, situation) in routine {
        if let Some(situation) = *situation {
            let slots = Slots::during(occasion.span, &occasion.zone);
            let part = (occasion.span.duration().as_secs_f32() / 1800.0 / slots.count() as f32).min(1.0);
            slots.each(|slot| seen[situation][slot] += part);
        }
    }
    let pooled = |seen: &Profile, slot: usize| {
        let on = |days: std::ops::Range<usize>| {
            days.clone().map(|day| seen[day * DAY + slot % DAY]).sum::<f32>() / days.len() as f32
        };
        seen[slot] + 2.0 * on(like_days(slot)) + 0.2 * on(0..7) + 1e-6
    };
    let mut exposure: Vec<Profile> = seen.iter().map(|seen| std::array::from_fn(|slot| pooled(seen, slot))).collect();
    for slot in 0..WEEK {
        let total: f32 = exposure.iter().map(|profile| profile[slot]).sum();
        for profile in &mut exposure {
            let part = (1.0 - UNFORESEEN) * profile[slot] / total + UNFORESEEN / situations as f32;
            profile[slot] = part / WEEK as f32;
        }
    }
    exposure
}
