//! Learning what the owner wants, and the small edits that bring the rules closer to it. Pure, and repeatable: the
//! work is bounded by a count, and chance has a fixed seed.
//!
//! 1. `space` cuts life into cells: a person, a situation (where the owner is) and a half-hour of the week.
//! 2. `posterior` draws policies that could have given the owner's answers. Their vote is the estimate of the wish,
//!    which reaches across nearby hours, like days and the members of a group as rules themselves do.
//! 3. `loss` turns that estimate into the expected dissatisfaction of each decision in each cell.
//! 4. `neighbours` finds the edits that lower dissatisfaction + complexity + deviation most.
//! 5. `guards` and `review` hold the best of them against the real rules and the real answers.
//!
//! `questions` asks where the committee disagrees. `defaults` holds the policies that an owner can start from.

mod complexity;
pub mod defaults;
mod edit;
mod facts;
mod feature_space;
mod fit_places;
mod fit_times;
mod gains;
mod guards;
mod loss;
mod merge;
mod metropolis;
mod neighbours;
mod people;
mod posterior;
mod prior;
mod proposal;
mod questions;
mod review;
mod routine;
mod shape;
mod slots;
mod snapshot;

#[cfg(test)]
mod tests;

pub use proposal::{Dismissal, Example, Proposal, Tally, Topic};
pub use questions::rank_questions;
pub use snapshot::EvidenceSnapshot;

use crate::policy::Wording;
use crate::{Result, TaskHandle};
use feature_space::FeatureSpace;
use loss::Loss;
use posterior::Posterior;
use proposal::Direction;

/// How many suggestions are offered at once.
const OFFERED: usize = 3;
/// How many of the best edits are held against the answers to find them, and how many against the real rules.
const CONSIDERED: usize = 400;
const EXAMINED: usize = 40;

/// The best few edits, best first and each on a topic of its own.
pub fn suggest(
    snapshot: &EvidenceSnapshot,
    dismissed: &[Dismissal],
    wording: &Wording,
    task: &TaskHandle,
) -> Result<Vec<Proposal>> {
    let space = FeatureSpace::new(snapshot)?;
    let loss = Loss::new(&space, &Posterior::sample(&space, task)?);
    task.report(0.6);
    let mut edits = neighbours::search(&space, &loss, task)?;
    edits.extend(merge::edits(&space));
    edits.sort_by(|a, b| b.score.total_cmp(&a.score));
    task.report(0.9);

    let mut found: Vec<(f32, review::Review, edit::Edit)> = vec![];
    let health_places = guards::HealthPlaces::new(snapshot);
    let mut examined = 0;
    for candidate in edits.into_iter().take(CONSIDERED) {
        let settled = found.get(OFFERED - 1).is_some_and(|(score, ..)| *score >= candidate.score);
        if settled || examined == EXAMINED {
            break;
        }
        let topic = Topic { who: candidate.edit.who(), direction: review::direction(&space, &loss, &candidate.edit) };
        let since = dismissed.iter().filter(|old| old.topic == topic).map(|old| old.serial).max();
        let outdone = found.iter().any(|(score, other, _)| other.topic == topic && *score >= candidate.score);
        if outdone || !review::has_support(&space, &candidate.edit, topic.direction, since) {
            continue;
        }
        task.check()?;
        examined += 1;
        let Some((edit, after)) = guards::admit(&space, &health_places, candidate.edit) else { continue };
        let score = if topic.direction == Direction::Plainer { -edit.cost(&space) } else { edit.score(&space, &loss) };
        let review = review::Review::new(&space, &edit, &after, topic);
        if score > 0.0 && review.is_supported(&space, &after, since, wording) {
            found.push((score, review, edit));
            keep_distinct(&mut found);
        }
    }
    task.report(1.0);
    let best = found.into_iter().take(OFFERED);
    Ok(best.map(|(_, review, edit)| review.proposal(&space, &edit, wording)).collect())
}

/// Sorts by score, and drops each edit that a better one makes needless.
fn keep_distinct(found: &mut Vec<(f32, review::Review, edit::Edit)>) {
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    for entry in std::mem::take(found) {
        if !found.iter().any(|(_, better, _)| better.covers(&entry.1)) {
            found.push(entry);
        }
    }
}
