//! The complexity term of the objective: what each part of a rule costs.

use super::snapshot::EvidenceSnapshot;
use crate::policy::{Day, PlaceRef, Rule, Window};

// Costs are measured in wrong answers: each is how many answers that part of a rule must put right to be worth adding.
pub(super) const RULE: f32 = 0.3;
const WINDOW: f32 = 0.2;
const ODD_DAYS: f32 = 0.3;
const NAME: f32 = 0.06;

pub(super) fn window_complexity(window: &Window) -> f32 {
    let days: Vec<Day> = window.each_day().collect();
    let usual = days == Day::ALL || days == Day::WEEKDAYS || days == Day::WEEKEND;
    (if window.is_all_day() { WINDOW / 2.0 } else { WINDOW }) + if usual { 0.0 } else { ODD_DAYS }
}

/// A kind costs less than a name, because it also holds for the next place of that kind. A place that the owner has not
/// named costs the most.
pub(super) fn place_complexity(snapshot: &EvidenceSnapshot, place: &PlaceRef) -> f32 {
    match place {
        PlaceRef::Named { name } if snapshot.unnamed.iter().any(|place| place.name == *name) => 6.0 * NAME,
        PlaceRef::Named { .. } => 1.5 * NAME,
        _ => NAME,
    }
}

pub(super) fn complexity(snapshot: &EvidenceSnapshot, rule: &Rule) -> f32 {
    let windows: f32 = rule.when.iter().map(window_complexity).sum();
    RULE + windows
        + NAME * rule.who.len() as f32
        + rule.places().map(|place| place_complexity(snapshot, place)).sum::<f32>()
}
