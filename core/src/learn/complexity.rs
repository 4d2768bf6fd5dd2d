//! The complexity term of the objective: what each part of a rule costs.

use super::feature_space::FeatureSpace;
use crate::policy::{Day, PlaceRef, Rule, Window};

// Complexity and deviation, in wrong answers: what a part must put right to earn its words.
pub(super) const RULE: f32 = 0.3;
const WINDOW: f32 = 0.2;
const ODD_DAYS: f32 = 0.3;
const NAME: f32 = 0.06;
pub(super) const STEP: f32 = 0.02;

pub(super) fn window_complexity(window: &Window) -> f32 {
    let days: Vec<Day> = window.each_day().collect();
    let usual = days == Day::ALL || days == Day::WEEKDAYS || days == Day::WEEKEND;
    (if window.is_all_day() { WINDOW / 2.0 } else { WINDOW }) + if usual { 0.0 } else { ODD_DAYS }
}

/// A kind is preferred to a name, since it holds for the next such place too. A place without a name is a last resort.
pub(super) fn place_complexity(space: &FeatureSpace<'_>, place: &PlaceRef) -> f32 {
    match place {
        PlaceRef::Named { name } if space.snapshot.unnamed.iter().any(|place| place.name == *name) => 6.0 * NAME,
        PlaceRef::Named { .. } => 1.5 * NAME,
        _ => NAME,
    }
}

pub(super) fn complexity(space: &FeatureSpace<'_>, rule: &Rule) -> f32 {
    let windows: f32 = rule.when.iter().map(window_complexity).sum();
    RULE + windows
        + NAME * rule.who.len() as f32
        + rule.places().map(|place| place_complexity(space, place)).sum::<f32>()
}
