//! Six weeks of an owner with an untidy life. They answer three questions at most on the days when they open the app,
//! name some places, and accept the first suggestion unseen, up to three times.

use fastrand::Rng;
use jiff::SignedDuration;
use thereabouts_core::audit::Occasion;
use thereabouts_core::learn::EvidenceSnapshot;
use thereabouts_core::policy::{Change, Kind, Place};
use thereabouts_core::{Point, Result};

use crate::owner::{Owner, Score, UntidyOwner, at};
use crate::trial::{Asking, Install, QUESTIONS_A_DAY};

const EDITS_A_DAY: usize = 3;
/// The days after which the rules are scored: before the change of mind, and two weeks after it.
pub const SCORED_AFTER: [u32; 3] = [7, 21, UntidyOwner::LAST_DAY];

/// What became of one owner.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// For each of [`SCORED_AFTER`], the score on the stays away from home in the fortnight that follows.
    pub scores: Vec<Score>,
    /// How long ago each occasion that they were asked about had ended.
    pub question_ages: Vec<SignedDuration>,
    /// How many suggestions they accepted.
    pub accepted: usize,
}

/// Runs the six weeks.
pub fn by_untidy_audits(untidy: UntidyOwner, seed: u64, asking: Asking) -> Result<Outcome> {
    let UntidyOwner { mut owner, mut later_wish, opens } = untidy;
    let mut rng = Rng::with_seed(!seed);
    let mut install = Install::new(&owner);
    let mut outcome = Outcome::default();
    for day in 1..=UntidyOwner::LAST_DAY {
        if day == UntidyOwner::CHANGE_OF_MIND {
            std::mem::swap(&mut owner.wish, &mut later_wish);
        }
        if opens.contains(&day) {
            install.live_until(&owner, at(24.0 * f64::from(day) - 3.0));
            for occasion in install.answer_questions(&owner, &mut rng, asking, QUESTIONS_A_DAY)? {
                outcome.question_ages.push(install.snapshot.now - occasion.span.end);
                if rng.bool() {
                    name_if_familiar(&mut install.snapshot, &owner, occasion.point)?;
                }
            }
            outcome.accepted += install.accept_suggestions(EDITS_A_DAY)?;
        }
        if SCORED_AFTER.contains(&day) {
            outcome.scores.push(owner.score(&install.snapshot.policy, &stays_away(&owner, day))?);
        }
    }
    Ok(outcome)
}

/// The owner gives a place its name and kind, if they have been there before.
fn name_if_familiar(snapshot: &mut EvidenceSnapshot, owner: &Owner, point: Point) -> Result<()> {
    let visits = snapshot.routine.iter().filter(|one| one.point == point).count();
    if let Some(place) = owner.wish.policy().place_at(point).filter(|_| visits > 1) {
        snapshot.policy = snapshot.policy.changed(&Change::SetPlace { place: place.clone() }, snapshot.now)?;
    }
    Ok(())
}

/// Home is left out of the score, since it is most of the time and the easiest.
pub(crate) fn stays_away(owner: &Owner, after_day: u32) -> Vec<Occasion> {
    let fortnight = at(24.0 * f64::from(after_day))..at(24.0 * f64::from(after_day + UntidyOwner::SCORED_DAYS));
    let is_home = |place: &Place| place.kind == Some(Kind::Home);
    let is_away = |one: &&Occasion| !one.is_trip && !owner.wish.policy().place_at(one.point).is_some_and(is_home);
    owner.diary.iter().filter(|one| fortnight.contains(&one.span.start)).filter(is_away).cloned().collect()
}
